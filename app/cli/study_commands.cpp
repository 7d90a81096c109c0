#include "commands.h"
#include "core/files.h"
#include "core/named.h"
#include "inputs.h"
#include "printing.h"
#include "process/feed_description.h"
#include "running.h"
#include "studies/manifest.h"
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

}  // namespace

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

namespace {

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
    requireOutputs(common, {out}, filesReadFor(simulation, scenario));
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
    if (!arguments.twin.empty()) options.twin = loadScenario(arguments.twin);
    const FeedstockLibrary library = libraryIn(arguments.library);
    options.matchFeedstocks(library);
    for (const std::string& assignment : arguments.feedstocks) {
        const auto [feed, name] = splitAssignment(assignment, {});
        options.chooseFeedstock(feed, name, library);
    }
    return runAndFinish(common, options, arguments.outputs,
                        {arguments.log.mapping, arguments.library, arguments.twin});
}

}  // namespace digestwin::cli
