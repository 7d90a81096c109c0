#include <algorithm>
#include <map>

#include <QCoreApplication>
#include <QLoggingCategory>

#include <CLI/CLI.hpp>

#include "commands.h"
#include "core/text.h"
#include "core/threads.h"
#include "explore_commands.h"
#include "inputs.h"
#include "printing.h"
#include "process/scenario_file.h"
#include "studies/explore/diagram.h"
#include "studies/forecast/forecast.h"
#include "studies/manifest.h"
#include "studies/sensor/models.h"
#include "teaching_commands.h"
#include "twin_commands.h"

namespace digestwin::cli {
namespace {

constexpr int kBadInput = 2;

/// An option that takes one of a few words.
template <class Value>
CLI::Option* addChoice(CLI::App& app, const std::string& name, Value& value,
                       const std::map<std::string, Value>& words, const std::string& help) {
    return app
        .add_option_function<std::string>(
            name, [&value, words](const std::string& word) { value = words.at(word); }, help)
        ->check(CLI::IsMember(words));
}

/// The first word of such an enumeration is its default, which needs no option.
template <class Enum>
void addChoice(CLI::App& app, const std::string& name, Enum& value, const std::string& help) {
    std::map<std::string, Enum> words;
    for (std::size_t i = 1; i < kWords<Enum>.size(); ++i)
        words.emplace(kWords<Enum>.at(i), static_cast<Enum>(i));
    addChoice(app, name, value, words, help);
}

template <class Value>
void addRepeated(CLI::App& app, const std::string& name, std::vector<Value>& values,
                 const std::string& help) {
    app.add_option(name, values, help + "; may be repeated")->allow_extra_args(false);
}

void addEverywhere(CLI::App& app, CommonArguments& common) {
    app.add_flag("--json", common.json, "Print one JSON object in place of the summary");
    app.add_option("--seed", common.seed, "Fix all random draws");
    app.add_option_function<int>(
           "--threads", [](int threads) { setThreadBudget(std::min(threads, threadBudget())); },
           "Use at most this many threads")
        ->check(CLI::Range(1, 4096));
}

void addProject(CLI::App& app, CommonArguments& common) {
    app.add_option("--project", common.project,
                   "Also store it in this project, which is created if need be");
}

void addStudy(CLI::App& app, CommonArguments& common, bool settable = true) {
    addProject(app, common);
    app.add_option("--manifest", common.manifest, "Write the run's manifest to this JSON file");
    if (settable)
        addRepeated(app, "--set", common.assignments, "KEY=VALUE, as `parameters` lists them");
}

void addReading(CLI::App& app, ReadOptions& read) {
    addRepeated(app, "--sheet", read.sheets, "A sheet of a workbook");
    addChoice(app, "--date-order", read.dateOrder, "How to read a date such as 01/02/2024");
    addChoice(app, "--decimal", read.decimalMark, "How to read a number such as 1,204");
    app.add_option("--encoding", read.encoding,
                   "Such as windows-1252, if the headings come out wrong");
}

void addLog(CLI::App& app, LogArguments& log) {
    app.add_option("--mapping", log.mapping, "A mapping that `inspect` or the window saved");
    addReading(app, log.read);
    addRepeated(app, "--role", log.roles, "COLUMN=ROLE");
    addRepeated(app, "--basis", log.bases, "COLUMN=normal, dry or saturated, for a gas");
    addRepeated(app, "--running-total", log.runningTotals, "COLUMN[=ROLLOVER] is a running meter");
    addRepeated(app, "--per-event", log.perEvent, "A column whose rows add up to a day's amount");
    addRepeated(app, "--rate", log.rates, "A column whose rows are averaged");
    addChoice(app, "--empty-days", log.emptyDays, "What a day without events is");
    addChoice(app, "--duplicates", log.duplicates, "Which to keep of two rows for one time");
    app.add_option("--licence", log.licence, "The data's licence, for the manifest");
    app.add_option("--citation", log.citation, "The data's citation, for the manifest");
}

void addScenario(CLI::App& app, ScenarioArguments& scenario) {
    CLI::Option* preset =
        app.add_option("--preset", scenario.preset, "One of " + joined(presetNames()));
    app.add_option("--scenario", scenario.file, "A TOML scenario file")->excludes(preset);
    app.add_flag("--random-feed", scenario.randomFeed,
                 "Draw the feed, also if the scenario holds it constant");
}

void addRunOutput(CLI::App& app, Outputs& outputs) {
    app.add_option("--out", outputs.run,
                   "Write every day of a simulation to this .csv or .h5 file");
}

void addTrainingOutputs(CLI::App& app, Outputs& outputs) {
    app.add_option("--predictions", outputs.predictions, "Write each test day to this CSV file");
    app.add_option("--shap", outputs.shap, "Write the SHAP values to this CSV file");
    addRepeated(app, "--table", outputs.tables,
                "NAME=FILE writes a table as CSV: " +
                    joined(std::vector<std::string>(kSheetIds.begin(), kSheetIds.end())));
}

void addSimulation(CLI::App& app, SimulateArguments& arguments) {
    addScenario(app, arguments.scenario);
    app.add_option("--feed", arguments.feed,
                   "A file of daily feed or temperature, which also sets the days");
    app.add_option("--feedstock", arguments.feedstock, "Feed this entry of the library");
    app.add_option("--library", arguments.library,
                   "A feedstock library; by default the built-in one");
    addRepeated(app, "--describe", arguments.description,
                "KEY=VALUE of the feed's VS, COD, make-up or TAN");
    app.add_option("--days", arguments.days, "The length of the run");
    addReading(app, arguments.read);
}

void addOptions(CLI::App& app, CommonArguments& common, SimulateArguments& arguments) {
    addSimulation(app, arguments);
    addRunOutput(app, arguments.outputs);
    addStudy(app, common);
}

void addOptions(CLI::App& app, CommonArguments& common, SynthesizeArguments& arguments) {
    addSimulation(app, arguments.simulation);
    addRepeated(app, "--set", common.assignments, "KEY=VALUE of the scenario");
    addRepeated(app, "--log", arguments.settings, "KEY=VALUE of the log, such as reactors=3");
    app.add_option("--out", arguments.simulation.outputs.run, "Write the log to this CSV file")
        ->required();
}

void addOptions(CLI::App& app, CommonArguments& common, ExerciseArguments& arguments) {
    addSimulation(app, arguments.simulation);
    addRepeated(app, "--set", common.assignments, "KEY=VALUE of the scenario");
    addRepeated(app, "--exercise", arguments.settings, "KEY=VALUE of the fault or the log");
    app.add_option("--out", arguments.simulation.outputs.run,
                   "Write the students' log to this CSV file")
        ->required();
    app.add_option("--key", arguments.key, "Write the answer to this TOML file")->required();
}

void addOptions(CLI::App& app, CommonArguments& /*common*/, LessonArguments& arguments) {
    CLI::Option* lesson =
        app.add_option("lesson", arguments.lesson, "A lesson's name, or its file");
    app.add_option("--copy", arguments.copy, "Write a copy to edit, in place of checking it")
        ->needs(lesson);
}

/// An option that stands for KEY=VALUE of a study's own settings.
CLI::Option* addSetting(CLI::App& app, const std::string& key, std::vector<std::string>& settings,
                        const std::string& help) {
    std::string name = "--" + key;
    std::ranges::replace(name, '_', '-');
    return app.add_option_function<std::string>(
        name, [key, &settings](const std::string& text) { settings.push_back(key + "=" + text); },
        help);
}

void addOptions(CLI::App& app, CommonArguments& common, EnsembleArguments& arguments) {
    std::vector<std::string>& settings = arguments.settings;
    addSimulation(app, arguments.simulation);
    addRepeated(app, "--vary", arguments.ranges, "KEY=LOW:HIGH, or KEY=LOW:HIGH:log");
    CLI::Option* sobol =
        app.add_flag("--sobol", arguments.sobol, "Rank what varies by its indices");
    CLI::Option* sweep =
        app.add_flag("--sweep", arguments.sweep, "Run a grid of one or two parameters")
            ->excludes(sobol);
    addSetting(app, "members", settings, "The runs, or with --sobol the samples")->excludes(sweep);
    addSetting(app, "points", settings, "A sweep's values of each parameter")->needs(sweep);
    addSetting(app, "feeds", settings, "own or same: whether each member draws its own feed")
        ->excludes(sobol, sweep);
    addSetting(app, "statistic", settings, "mean, last, highest or lowest of a run's days");
    addSetting(app, "from_day", settings, "The first day that counts for the statistic");
    addRepeated(app, "--output", arguments.outputs, "Also record this column of `simulate`");
    app.add_option("--shard", arguments.shard, "K/N does only the Kth of N parts, from 1");
    app.add_option("--out", arguments.simulation.outputs.run,
                   "Write the daily quantiles, indices or runs as CSV, or as .h5 for `merge`");
    addRepeated(app, "--table", arguments.simulation.outputs.tables, "runs=FILE lists the runs");
    addStudy(app, common);
}

void addOptions(CLI::App& app, CommonArguments& common, MergeArguments& arguments) {
    app.add_option("shards", arguments.shards, "The .h5 files of all the shards")->required();
    app.add_option("--out", arguments.outputs.run, "Write the result as `ensemble` would, as CSV");
    addRepeated(app, "--table", arguments.outputs.tables, "runs=FILE lists the runs");
    addStudy(app, common, false);
}

void addOptions(CLI::App& app, CommonArguments& common, DiagramArguments& arguments) {
    addSimulation(app, arguments.simulation);
    app.add_option("--retention", arguments.retention, "LOW:HIGH, in days");
    app.add_option("--strength", arguments.strength, "LOW:HIGH of S1_in, or of ADM1's strength");
    for (const Parameter& setting : diagramParameters())
        addSetting(app, setting.key, arguments.settings, setting.help);
    app.add_option("--out", arguments.simulation.outputs.run, "Write every point to this CSV file");
    addRepeated(app, "--table", arguments.simulation.outputs.tables,
                "NAME=FILE writes margins or steady-states as CSV");
    addStudy(app, common);
}

void addOptions(CLI::App& app, CommonArguments& common, SurrogateArguments& arguments) {
    app.add_option("--recipe", arguments.recipe, "auto, base or lag");
    addScenario(app, arguments.scenario);
    app.add_option("--data", arguments.log.file, "A run that `simulate` wrote")
        ->excludes("--preset", "--scenario");
    addTrainingOutputs(app, arguments.outputs);
    addStudy(app, common);
    addLog(app, arguments.log);
}

void addOptions(CLI::App& app, CommonArguments& common, ForecastArguments& arguments) {
    ForecastOptions& options = arguments.options;
    app.add_option("file", arguments.log.file, "The plant's log")->required();
    app.add_option("--target", options.target, "The column of gas to forecast")->required();
    addChoice(app, "--gas", options.gas,
              {{"methane", GasKind::Methane}, {"biogas", GasKind::Biogas}},
              "What the target measures")
        ->required();
    app.add_option("--reactor", options.reactor,
                   "Whose rows to use, in a log with rows for several");
    app.add_option("--unit", options.unit, "The target's unit, if its heading states none");
    addRepeated(app, "--feed-column", options.feeds, "A column of feed; by default, by role");
    addRepeated(app, "--input", options.inputs,
                "Another column to forecast from; by default, the process variables by role");
    app.add_flag("--named-only", arguments.namedOnly, "Take no feed or input by its role");
    app.add_flag("--pool-reactors", options.poolReactors,
                 "Also learn from the log's other reactors");
    addRepeated(app, "--yield", arguments.yields,
                "COLUMN=NL of methane from a g of that feed's VS, for the ceiling");
    addRepeated(app, "--assume-vs", arguments.assumedVs,
                "COLUMN=PERCENT of that feed that is VS, where no sample says");
    addRepeated(app, "--vfa", arguments.vfa, "A digester's column of VFA; by default, by role");
    addRepeated(app, "--alkalinity", arguments.alkalinity,
                "The same digester's column of alkalinity");
    app.add_option("--horizon", arguments.horizon, "Days ahead, from 1 to 30");
    app.add_flag("--feed-plan", options.feedPlanKnown, "The feed is known up to the day forecast");
    app.add_option("--test-from", options.testFrom,
                   "The first test day; by default the last fifth is tested");
    app.add_option("--model", options.model,
                   "One of " + joined(forecastModels()) + "; by default the best on validation");
    app.add_option("--baseline", options.baseline,
                   "The model that physics-residual corrects; by default linear");
    app.add_option("--twin", arguments.twin, "The scenario file that the twin model starts from");
    app.add_flag("--codigestion", options.codigestion,
                 "Also run the fold ensemble, the Gompertz hybrid and their offsets");
    app.add_option("--library", arguments.library,
                   "A feedstock library; by default the built-in one");
    addRepeated(app, "--feedstock", arguments.feedstocks,
                "COLUMN=NAME of its library entry, or none; by default, by its heading");
    app.add_flag("--full-study", options.fullStudy, "Also run the window study and the ablation");
    addTrainingOutputs(app, arguments.outputs);
    addStudy(app, common);
    addLog(app, arguments.log);
}

void addOptions(CLI::App& app, CommonArguments& common, TwinArguments& arguments) {
    app.add_option("file", arguments.log.file, "The plant's log")->required();
    addScenario(app, arguments.scenario);
    app.remove_option(app.get_option("--random-feed"));
    app.add_option("--reactor", arguments.reactor, "One of several that have gas of their own");
    addRepeated(app, "--measured", arguments.measured,
                "A column to compare the twin with; by default, by role");
    addRepeated(app, "--strength", arguments.strengths,
                "COLUMN=g of COD from a litre of that feed, or from a g of its logged COD or VS");
    app.add_option("--methane-fraction", arguments.methaneFraction,
                   "Of the total biogas, for a model that only gives methane");
    addChoice(app, "--flagged", arguments.flagged, "What becomes of values with a quality flag");
    app.add_option("--out", arguments.outputs.run, "Write each day to this CSV file");
    addRepeated(app, "--table", arguments.outputs.tables, "NAME=FILE writes a table as CSV");
    addStudy(app, common);
    addLog(app, arguments.log);
}

void addOptions(CLI::App& app, CommonArguments& common, CalibrateArguments& arguments) {
    addRepeated(app, "--fit", arguments.fit,
                "KEY[=LOW:HIGH] or strength:COLUMN; by default, what the data can identify");
    app.add_option("--test-from", arguments.testFrom,
                   "The first day that only checks the fit, or none; by default the last fifth do");
    app.add_option("--save", arguments.save, "Write the calibrated twin to this scenario file");
    addOptions(app, common, arguments.twin);
}

void addOptions(CLI::App& app, CommonArguments& common, CatchUpArguments& arguments) {
    addRepeated(app, "--what-if", arguments.whatIfs,
                "load=+30%, COLUMN=-50%, strength=+10% or KEY=VALUE, joined by ;");
    app.add_flag("--follow", arguments.follow, "Do it again whenever the file grows");
    addOptions(app, common, arguments.twin);
}

void addOptions(CLI::App& app, CommonArguments& common, RerunArguments& arguments) {
    app.add_option("file", arguments.file, "A project, a manifest, or what --json printed")
        ->required();
    app.add_option("--run", arguments.run, "The number of a project's run; by default its last");
    addRunOutput(app, arguments.outputs);
    addTrainingOutputs(app, arguments.outputs);
    addStudy(app, common, false);
}

void addStoredRun(CLI::App& app, StoredRunArguments& stored) {
    app.add_option("project", stored.project, "A project with such a model in it")->required();
    app.add_option("--run", stored.run, "The number of that run; by default the last");
    app.add_option("--out", stored.out, "Write the result to this CSV file");
}

void addOptions(CLI::App& app, CommonArguments& /*common*/, PredictArguments& arguments) {
    addStoredRun(app, arguments.stored);
    app.add_option("--log", arguments.log, "The log with new rows appended, or those rows alone");
    app.add_option("--plan", arguments.plan,
                   "A table of the coming days' feed, with the log's headings");
    addReading(app, arguments.read);
}

void addOptions(CLI::App& app, CommonArguments& common, SoftSensorArguments& arguments) {
    SensorOptions& options = arguments.options;
    app.add_option("file", arguments.log.file, "The plant's log")->required();
    app.add_option("--target", options.target, "The column to estimate; by default the first VFA");
    addRepeated(app, "--input", options.inputs,
                "A column to estimate it from; by default pH, pCO2 and TAN");
    app.add_option("--alkalinity", options.alkalinity,
                   "The column for VFA/ALK; by default, by role");
    addRepeated(app, "--reactor", options.reactors,
                "Use this reactor; by default all that have the target");
    app.add_flag("--pool-reactors", options.poolReactors,
                 "Also use the other reactors' own columns, by their roles");
    app.add_option("--lab-age", arguments.labAge,
                   "The least age in days of a laboratory value that it may use; 7 by default");
    app.add_option("--test-from", options.testFrom,
                   "The first test day; by default the last fifth is tested");
    app.add_option("--model", options.model,
                   "One of " + joined(sensorModelNames()) + "; by default the best on validation");
    addChoice(app, "--protocol", options.protocol,
              {{"time", Protocol::Time},
               {"reactors", Protocol::Reactors},
               {"shuffled", Protocol::Shuffled}},
              "What is held out for the predictions; by default later time");
    app.add_flag("--full-study", options.fullStudy, "Also tune the forest, XGBoost and three MLPs");
    app.add_option("--predictions", arguments.outputs.predictions,
                   "Write each test day to this CSV file");
    addRepeated(app, "--table", arguments.outputs.tables,
                "NAME=FILE writes a table as CSV, such as estimates or shap");
    addStudy(app, common);
    addLog(app, arguments.log);
}

void addOptions(CLI::App& app, CommonArguments& /*common*/, EstimateArguments& arguments) {
    addStoredRun(app, arguments.stored);
    app.add_option("--log", arguments.log, "The log with new rows appended, or those rows alone");
    addRepeated(app, "--reading", arguments.readings, "COLUMN=VALUE of an input or the alkalinity");
    app.add_option("--day", arguments.options.day, "The day of the readings; by default the next");
    app.add_option("--reactor", arguments.options.reactor,
                   "Their reactor, if the sensor has several");
    app.add_option("--lab", arguments.options.labValue, "A laboratory value that the log lacks");
    app.add_option("--lab-day", arguments.options.labDay, "The day of its sample");
    addReading(app, arguments.read);
}

void addOptions(CLI::App& app, CommonArguments& /*common*/, PlanArguments& arguments) {
    addStoredRun(app, arguments.stored);
    app.add_option("--problem", arguments.problem, "A TOML file of the demand, limits and prices");
    app.add_option("--demand", arguments.demand,
                   "One number for every day, or a table with a row a day");
    app.add_option("--save-problem", arguments.saveProblem,
                   "Write the problem to this TOML file, to be edited");
    app.add_option("--log", arguments.log, "The log with new rows appended, or those rows alone");
    addReading(app, arguments.read);
}

void addOptions(CLI::App& app, CommonArguments& /*common*/, BmpArguments& arguments) {
    app.add_option("volumes", arguments.volumes,
                   "A table of the time, and each bottle's cumulative methane")
        ->required();
    app.add_option("--bottles", arguments.bottles,
                   "A table of each bottle's substrate, inoculum and VS")
        ->required();
    app.add_option("--out", arguments.out, "Write the fits to this CSV file");
    app.add_option("--add-to", arguments.library,
                   "Add the substrates to this library, which starts as the built-in one");
    addReading(app, arguments.read);
}

void addOptions(CLI::App& app, CommonArguments& /*common*/, FeedstocksArguments& arguments) {
    app.add_option("--library", arguments.library, "A library file; by default the built-in one");
    app.add_option("--out", arguments.out, "Write it to this TOML file, to be edited");
}

void addOptions(CLI::App& app, CommonArguments& /*common*/, GatesArguments& arguments) {
    addStoredRun(app, arguments.stored);
    app.add_option("--checkpoint", arguments.checkpoint,
                   "The number of a network; by default the first");
    app.add_option("--day", arguments.day, "The last day of the window; by default the log's");
}

void addOptions(CLI::App& app, CommonArguments& common, InspectArguments& arguments) {
    app.add_option("file", arguments.log.file, "The plant's log: CSV, TSV or xlsx")->required();
    CLI::Option* out =
        app.add_option("--out", arguments.out, "Write the daily table to this CSV file");
    app.add_flag("--si", arguments.si, "Convert the daily table to SI units")->needs(out);
    app.add_option("--save-mapping", arguments.saveMapping, "Write the mapping to this TOML file");
    addRepeated(app, "--set", common.assignments, "KEY=VALUE of a warning's threshold");
    addProject(app, common);
    addLog(app, arguments.log);
}

void addOptions(CLI::App& app, CommonArguments& /*common*/, DatasetsArguments& arguments) {
    CLI::Option* name =
        app.add_option("name", arguments.name, "Get this one, and print where it is");
    app.add_option("--from", arguments.copy, "Take this local copy, and download nothing")
        ->needs(name);
}

void addOptions(CLI::App& app, CommonArguments& /*common*/, TabPfnArguments& arguments) {
    app.add_option("action", arguments.action, "By default, status")
        ->check(CLI::IsMember({"status", "get", "add"}));
    app.add_option("what", arguments.subject,
                   "To get: v2. To add: a checkpoint, the column table, or the makers' wheel");
    app.add_flag("--accept-terms", arguments.termsAccepted, "Accept v2.5's non-commercial terms");
}

void addOptions(CLI::App& app, CommonArguments& /*common*/, RunsArguments& arguments) {
    app.add_option("project", arguments.project, "The project file")->required();
    addRepeated(app, "--compare", arguments.compare,
                "The number of a run to set beside the others");
}

int run(int argc, char** argv) {
    CLI::App app("Digestwin: a digital twin for anaerobic digesters", "digestwin-cli");
    app.set_version_flag("--version", std::string(programVersion()));
    app.require_subcommand(0, 1);
    CommonArguments common;
    addEverywhere(app, common);

    std::map<const CLI::App*, std::function<int()>> commands;
    const auto add = [&]<class Arguments>(
                         const char* name, const char* help,
                         int (*command)(const CommonArguments&, const Arguments&)) {
        const auto arguments = std::make_shared<Arguments>();
        CLI::App& added = *app.add_subcommand(name, help);
        addOptions(added, common, *arguments);
        addEverywhere(added, common);
        commands[&added] = [&common, command, arguments] { return command(common, *arguments); };
    };
    add("simulate", "Run the tanks, and save every day", runSimulate);
    add("synthesize", "Write a noisy plant log of a scenario", runSynthesize);
    add("ensemble", "Run many members: daily quantiles, Sobol indices or a sweep", runEnsemble);
    add("merge", "Join the shards of an ensemble", runMerge);
    add("diagram", "Map where the plant works, and find its margins and best flow", runDiagram);
    add("surrogate", "Learn the twin's methane from its feed", runSurrogate);
    add("inspect", "Read a plant's log, and say what it holds", runInspect);
    add("forecast", "Forecast the gas of a plant's log", runForecast);
    add("predict", "Forecast the days after a log ends, by a stored model", runPredict);
    add("gates", "Show the gates of a stored LSTM over a window", runGates);
    add("soft-sensor", "Learn to estimate VFA between laboratory samples", runSoftSensor);
    add("estimate", "Estimate VFA from new readings, by a stored soft sensor", runEstimate);
    add("plan", "Find the feed that meets a demand, by a stored Gompertz model", runPlan);
    add("replay", "Drive the twin with a plant's log, beside its measurements", runReplay);
    add("calibrate", "Fit the twin to a plant's log", runCalibrate);
    add("catch-up", "Bring the twin up to a log's last row, and try what-ifs", runCatchUp);
    add("bmp", "Fit the curves of a batch test", runBmp);
    add("feedstocks", "List a feedstock library", runFeedstocks);
    add("datasets", "List the public datasets and the examples, or get one", runDatasets);
    add("tabpfn", "Say which weights of TabPFN are here, or get them", runTabPfn);
    add("lesson", "List the lessons, or check that one does what it claims", runLesson);
    add("exercise", "Hide a fault in a noisy plant log, and write its key", runExercise);
    add("runs", "List or compare the runs of a project", runRuns);
    add("rerun", "Repeat a run from its manifest", runRerun);
    commands[app.add_subcommand("parameters", "List the keys of --set")] = [] {
        fmt::print("{}", parameterReference());
        return 0;
    };

    try {
        app.parse(argc, app.ensure_utf8(argv));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : kBadInput;
    }
    if (app.get_subcommands().empty()) throw InputError("Name a command. --help lists them.");
    try {
        return commands.at(app.get_subcommands().front())();
    } catch (const Question& question) {
        throw InputError("{}", withRemedy(question));
    }
}

}  // namespace
}  // namespace digestwin::cli

int main(int argc, char** argv) {
    try {
        // Qt would remark on a "C" locale, and standard error is for our own messages.
        QLoggingCategory::setFilterRules("default.warning=false");
        const QCoreApplication application(argc, argv);  // Downloads need its event loop.
        const int code = digestwin::cli::run(argc, argv);
        if (std::fflush(stdout) != 0) throw std::runtime_error("Cannot write to standard output.");
        return code;
    } catch (const std::exception& error) {
        fmt::print(stderr, "digestwin-cli: {}\n", error.what());  // As UTF-8, also on Windows.
        const bool badInput = dynamic_cast<const digestwin::InputError*>(&error) != nullptr;
        return badInput ? digestwin::cli::kBadInput : 1;
    }
}
