#include "commands.h"
#include "core/files.h"
#include "core/named.h"
#include "inputs.h"
#include "printing.h"
#include "process/feed_description.h"
#include "store/hdf5.h"
#include "studies/manifest.h"
#include "studies/project/project.h"
#include "studies/project/rerun.h"
#include "studies/scenario_io.h"
#include "studies/twin/synthetic_log.h"

namespace digestwin::cli {
namespace {

Scenario scenarioOf(const CommonArguments& common, const ScenarioArguments& arguments,
                    const ReadOptions& read) {
    Scenario scenario =
        !arguments.file.empty()
            ? loadScenario(arguments.file, read)
            : presetNamed(arguments.preset.empty() ? kReferencePreset : arguments.preset);
    scenario.seed = common.seed.value_or(scenario.seed);
    scenario.randomFeed |= arguments.randomFeed;
    return scenario;
}

Scenario scenarioOf(const CommonArguments& common, const SimulateArguments& arguments) {
    Scenario scenario = scenarioOf(common, arguments.scenario, arguments.read);
    if (!arguments.feed.empty()) attachFeedFile(scenario, arguments.feed, arguments.read);
    if (!arguments.feedstock.empty() || !arguments.description.empty()) {
        ParameterSet description = arguments.feedstock.empty()
                                       ? ParameterSet(feedDescriptionParameters())
                                       : named(libraryIn(arguments.library), arguments.feedstock,
                                               &Feedstock::name, "feedstock")
                                             .description();
        for (const std::string& assignment : arguments.description) description.assign(assignment);
        scenario.describeFeed(description);
    }
    std::vector<std::string> keys(common.assignments.size());
    std::ranges::transform(common.assignments, keys.begin(),
                           std::bind_front(&ParameterSet::assign, &scenario.parameters));
    for (const std::string& key : keys) {
        if (const std::string reason = scenario.whyUnused(key); !reason.empty()) {
            throw InputError("Setting {} would have no effect, as {}.", key, reason);
        }
    }
    if (arguments.days) scenario.parameters.assign("days=" + *arguments.days);
    return scenario;
}

const Scenario* scenarioIn(const StudyRequest& request) {
    const auto* surrogate = std::get_if<SurrogateOptions>(&request);
    return surrogate != nullptr ? std::get_if<Scenario>(&surrogate->data)
                                : std::get_if<Scenario>(&request);
}

const InputFile* logIn(const StudyRequest& request) {
    if (const auto* forecast = std::get_if<ForecastOptions>(&request)) return &forecast->log;
    const auto* surrogate = std::get_if<SurrogateOptions>(&request);
    return surrogate != nullptr ? std::get_if<InputFile>(&surrogate->data) : nullptr;
}

/// The name of a table, and its file.
std::pair<std::string, std::string> tableRequest(const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos || equals + 1 == assignment.size())
        throw InputError("--table takes NAME=FILE, and not {}.", inQuotes(assignment));
    const auto itself = [](std::string_view id) { return id; };
    return {named(kSheetIds, assignment.substr(0, equals), itself, "table"),
            assignment.substr(equals + 1)};
}

void requireStudyOutputs(const CommonArguments& common, const StudyRequest& request,
                         const Outputs& outputs, std::vector<std::string> inputs) {
    const auto* simulated = std::get_if<Scenario>(&request);
    if (simulated != nullptr
            ? !(outputs.predictions + outputs.shap).empty() || !outputs.tables.empty()
            : !outputs.run.empty()) {
        throw InputError(
            "A simulation is written with --out, and a trained model's results with --predictions, "
            "--shap and --table.");
    }
    if (simulated != nullptr && !outputs.run.empty()) requireRunFile(*simulated, outputs.run);
    if (const Scenario* scenario = scenarioIn(request);
        scenario != nullptr && scenario->recordedFeed)
        inputs.push_back(scenario->recordedFeed->path);
    if (const InputFile* log = logIn(request)) inputs.push_back(log->source->path());
    std::vector<std::string> files{outputs.run, outputs.predictions, outputs.shap};
    for (const std::string& table : outputs.tables) files.push_back(tableRequest(table).second);
    requireOutputs(common, files, inputs);
}

void writeOutputs(const SimulationResult& result, const Outputs& outputs) {
    if (!outputs.run.empty()) saveRun(result, outputs.run);
}

void writeOutputs(const TrainingResult& result, const Outputs& outputs) {
    // All are found before any is written.
    std::vector<std::pair<std::string, std::string>> tables;
    for (const std::string& table : outputs.tables) {
        const auto [id, file] = tableRequest(table);
        const Sheet* sheet = result.sheet(id);
        if (sheet == nullptr) {
            throw InputError(
                "This run has no table {}. The window study and the ablation need --full-study, "
                "epochs need a network, and the stress tests are a surrogate's.",
                inQuotes(id));
        }
        tables.emplace_back(file, result.csvOf(*sheet));
    }
    for (const auto& [file, csv] : tables) writeFile(file, csv);
    if (!outputs.predictions.empty())
        writeFile(outputs.predictions, toCsv(result.predictionsTable(), result.unit));
    if (!outputs.shap.empty()) writeFile(outputs.shap, toCsv(result.shapTable(), result.unit));
}

/// Writes, stores and prints. `rerun`, if given, is added to the summary.
int finish(const CommonArguments& common, const StudyRequest& request, const StudyResult& finished,
           const Outputs& outputs, const Rerun* rerun = nullptr) {
    return std::visit(
        [&](const auto& result) {
            printNotes(result.notes);
            if (result.outcome != Outcome::Completed) return 1;
            QJsonObject json = toJson(result);
            writeOutputs(result, outputs);
            if (!common.manifest.empty())
                writeFile(common.manifest, toText(json.value("manifest").toObject()));
            std::string ending;
            if (rerun != nullptr) {
                json["same_as_stored"] = rerun->same;
                ending += "\n" + rerun->verdict + "\n";
            }
            if (!common.project.empty()) {
                updateProject(common.project, [&](Project& project) {
                    const Scenario* scenario = std::get_if<Scenario>(&request);
                    // The user's own scenario is never replaced, but a new project opens on this
                    // one.
                    if (scenario != nullptr && project.runs.empty() &&
                        project.scenario == Project().scenario)
                        project.scenario = *scenario;
                    if (const InputFile* log = logIn(request);
                        log != nullptr && !project.holds(*log))
                        project.add(std::make_shared<const InputFile>(*log));
                    json["run"] = project.add(
                        rerun != nullptr && rerun->record ? *rerun->record : recordOf(finished));
                });
                ending +=
                    fmt::format("\nStored as run {} of {}.\n", json["run"].toInt(), common.project);
            }
            fmt::print("{}", common.json ? toText(json) : summaryOf(result) + ending);
            return 0;
        },
        finished);
}

int runAndFinish(const CommonArguments& common, const StudyRequest& request, const Outputs& outputs,
                 std::vector<std::string> inputs) {
    requireStudyOutputs(common, request, outputs, std::move(inputs));
    return finish(common, request, runStudy(request, progressPrinter()), outputs);
}

/// The forecast's own options also say what their columns are, unless the mapping already does.
void assignRoles(Mapping& mapping, const ForecastOptions& options) {
    const auto assign = [&](const std::string& name, Role role, bool (*fits)(Role)) {
        if (mapping.find(name) != nullptr && !fits(mapping.column(name).role) &&
            mapping.column(name).role != Role::Time)
            mapping.column(name).role = role;
    };
    for (const std::string& name : options.feeds)
        assign(name, Role::Feedstock, [](Role role) { return role != Role::Other; });
    assign(options.target, options.gas == GasKind::Methane ? Role::Methane : Role::Biogas, isGas);
}

/// Takes the feeds and the inputs by role, where none are named.
void takeByRole(ForecastOptions& options) {
    const std::size_t target = options.columnOf(options.target);
    const auto unnamed = [&](std::vector<std::string> columns,
                             const std::vector<std::string>& others) {
        std::erase_if(columns, [&](const std::string& column) {
            return std::ranges::any_of(others, [&](const std::string& other) {
                return options.columnOf(other) == options.columnOf(column);
            });
        });
        columns.resize(
            std::min(columns.size(), ForecastOptions::kMostColumns -
                                         std::min(others.size(), ForecastOptions::kMostColumns)));
        return columns;
    };
    if (options.feeds.empty())
        options.feeds = unnamed(feedsFor(options.log, target), options.inputs);
    if (options.inputs.empty())
        options.inputs = unnamed(inputsFor(options.log, target), options.feeds);
}

void readFeedFacts(const std::vector<std::string>& assignments,
                   std::optional<double> FeedFacts::* fact, ForecastOptions& options) {
    for (const std::string& assignment : assignments) {
        const auto [feed, number] = splitAssignment(assignment, options.log.mapping);
        options.feedFacts[feed].*fact =
            parseTypedNumber(number, "The number for " + inQuotes(feed));
    }
}

}  // namespace

int runSimulate(const CommonArguments& common, const SimulateArguments& arguments) {
    if (arguments.outputs.run.empty() && common.project.empty())
        throw InputError("Say where the run goes, with --out or --project.");
    return runAndFinish(common, scenarioOf(common, arguments), arguments.outputs,
                        {arguments.scenario.file, arguments.library});
}

int runSynthesize(const CommonArguments& common, const SynthesizeArguments& arguments) {
    const SimulateArguments& simulation = arguments.simulation;
    const Scenario scenario = scenarioOf(common, simulation);
    ParameterSet settings(syntheticLogParameters());
    for (const std::string& assignment : arguments.settings) settings.assign(assignment);
    const std::string& out = simulation.outputs.run;
    requireOutputs(common, {out},
                   {simulation.scenario.file, simulation.library,
                    scenario.recordedFeed ? scenario.recordedFeed->path : ""});
    writeFile(out, syntheticLogOf(scenario, settings, progressPrinter()));
    fmt::print("{}", common.json ? toText({{"days", scenario.days()},
                                           {"synthetic", true},
                                           {"settings", toJson(settings)},
                                           {"data", toJson(scenario)}})
                                 : fmt::format("Wrote {} days of synthetic data to {}.\n",
                                               scenario.days(), out));
    return 0;
}

int runSurrogate(const CommonArguments& common, const SurrogateArguments& arguments) {
    const Scenario scenario = scenarioOf(common, arguments.scenario, arguments.log.read);
    const bool fromFile = !arguments.log.file.empty();
    SurrogateOptions options{
        .data = scenario, .recipe = recipeNamed(arguments.recipe), .seed = scenario.seed};
    if (fromFile) options.data = finishImport(beginImport(arguments.log));
    for (const std::string& assignment : common.assignments) {
        if (options.recipe.settings.assign(assignment) == "days" &&
            (fromFile || scenario.recordedFeed)) {
            throw InputError("Setting days would have no effect, as the days come from a file.");
        }
    }
    return runAndFinish(common, options, arguments.outputs,
                        {arguments.scenario.file, arguments.log.mapping});
}

int runForecast(const CommonArguments& common, const ForecastArguments& arguments) {
    ForecastOptions options = arguments.options;
    options.seed = common.seed.value_or(options.seed);
    for (const std::string& assignment : common.assignments) options.settings.assign(assignment);
    if (arguments.horizon) options.settings.assign("horizon=" + *arguments.horizon);
    if (arguments.vfa.size() != arguments.alkalinity.size()) {
        throw InputError(
            "There are {} --vfa and {} --alkalinity columns. Give one of each for a digester.",
            arguments.vfa.size(), arguments.alkalinity.size());
    }
    Import import = beginImport(arguments.log);
    assignRoles(import.mapping, options);
    options.log = finishImport(import);
    for (std::size_t i = 0; i < arguments.vfa.size(); ++i)
        options.digesters.push_back({arguments.vfa[i], arguments.alkalinity[i]});
    if (options.digesters.empty())
        options.digesters = proposeDigesters(options.log, options.log.notes);
    if (!arguments.namedOnly) takeByRole(options);
    readFeedFacts(arguments.yields, &FeedFacts::yieldNlPerGVs, options);
    readFeedFacts(arguments.assumedVs, &FeedFacts::assumedVsPercent, options);
    const FeedstockLibrary library = libraryIn(arguments.library);
    options.matchFeedstocks(library);
    for (const std::string& assignment : arguments.feedstocks) {
        const auto [feed, name] = splitAssignment(assignment, {});
        options.chooseFeedstock(feed, name, library);
    }
    return runAndFinish(common, options, arguments.outputs,
                        {arguments.log.mapping, arguments.library});
}

int runRerun(const CommonArguments& common, const RerunArguments& arguments) {
    if (!isHdf5(readFile(arguments.file))) {
        if (arguments.run)
            throw InputError("--run picks a run of a project, and {} is none.",
                             inQuotes(arguments.file));
        const StudyRequest request = inContext(inQuotes(arguments.file), [&] {
            const QJsonObject json = parseJson(readTextFile(arguments.file));
            return requestOf(json.contains("manifest") ? json["manifest"].toObject() : json);
        });
        return runAndFinish(common, request, arguments.outputs, {arguments.file});
    }
    const Project project = openProject(arguments.file);
    if (project.runs.empty())
        throw InputError("The project {} has no runs.", inQuotes(arguments.file));
    const RunRecord& stored = project.run(arguments.run.value_or(project.runs.back().number));
    const StudyRequest request = requestOf(stored);
    requireStudyOutputs(common, request, arguments.outputs, {arguments.file});
    const Rerun again = rerun(stored, request, progressPrinter());
    return finish(common, request, again.result, arguments.outputs, &again);
}

}  // namespace digestwin::cli
