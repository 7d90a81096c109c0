#include <algorithm>
#include <map>

#include <CLI/CLI.hpp>

#include "commands.h"
#include "core/error.h"
#include "core/text.h"
#include "core/threads.h"
#include "process/scenario_file.h"
#include "studies/forecast.h"
#include "studies/manifest.h"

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

void addRepeated(CLI::App& app, const std::string& name, std::vector<std::string>& values,
                 const std::string& help) {
    app.add_option(name, values, help + "; may be repeated")->allow_extra_args(false);
}

void addCommon(CLI::App& app, CommonArguments& common) {
    app.add_flag("--json", common.json, "Print one JSON object in place of the summary");
    app.add_option("--seed", common.seed, "Fix all random draws");
    app.add_option_function<int>(
           "--threads", [](int threads) { setThreadBudget(std::min(threads, threadBudget())); },
           "Use at most this many threads")
        ->check(CLI::Range(1, 4096));
    addRepeated(app, "--set", common.assignments, "KEY=VALUE, as `parameters` lists them");
    app.add_option("--manifest", common.manifest, "Write the run's manifest to this JSON file");
    addChoice(app, "--date-order", common.read.dateOrder,
              {{"dmy", DateOrder::DayFirst},
               {"mdy", DateOrder::MonthFirst},
               {"ymd", DateOrder::YearFirst}},
              "How to read a date such as 01/02/2024");
    addChoice(app, "--decimal", common.read.decimalMark,
              {{"point", DecimalMark::Point}, {"comma", DecimalMark::Comma}},
              "How to read a number such as 1,204");
}

void addScenario(CLI::App& app, ScenarioArguments& scenario) {
    CLI::Option* preset =
        app.add_option("--preset", scenario.preset, "One of " + joined(presetNames()));
    app.add_option("--scenario", scenario.file, "A TOML scenario file")->excludes(preset);
}

void addTraining(CLI::App& app, TrainingArguments& training) {
    app.add_option("--predictions", training.predictions, "Write each test day to this CSV file");
    app.add_option("--shap", training.shap, "Write the SHAP values to this CSV file");
    app.add_option("--licence", training.licence, "The data's licence, for the manifest");
    app.add_option("--citation", training.citation, "The data's citation, for the manifest");
}

void addSimulate(CLI::App& app, SimulateArguments& arguments) {
    addScenario(app, arguments.scenario);
    app.add_option("--feed", arguments.feed, "A file of daily feed, which also sets the days");
    app.add_option("--days", arguments.days, "The length of the run");
    app.add_option("--out", arguments.out, "The .csv or .h5 file to write")->required();
}

void addSurrogate(CLI::App& app, SurrogateArguments& arguments) {
    app.add_option("--recipe", arguments.recipe, "auto, base or lag");
    addScenario(app, arguments.scenario);
    app.add_option("--data", arguments.training.data, "A run that `simulate` wrote")
        ->excludes("--preset", "--scenario");
    addTraining(app, arguments.training);
}

void addForecast(CLI::App& app, ForecastArguments& arguments) {
    ForecastOptions& options = arguments.options;
    app.add_option("file", arguments.training.data, "The plant's log")->required();
    app.add_option("--target", options.target, "The column of gas to forecast")->required();
    addChoice(app, "--gas", options.gas,
              {{"methane", GasKind::Methane}, {"biogas", GasKind::Biogas}},
              "What the target measures")
        ->required();
    app.add_option("--unit", options.unit, "The target's unit, if its heading states none");
    addRepeated(app, "--feed-column", options.feeds, "A column of feed");
    addRepeated(app, "--input", options.inputs, "Another column to forecast from");
    addRepeated(app, "--vfa", arguments.vfa, "A digester's column of VFA");
    addRepeated(app, "--alkalinity", arguments.alkalinity,
                "The same digester's column of alkalinity");
    app.add_option("--horizon", arguments.horizon, "Days ahead, from 1 to 30");
    app.add_flag("--feed-plan", options.feedPlanKnown, "The feed is known up to the day forecast");
    app.add_option("--test-from", options.testFrom,
                   "The first test day; by default the last fifth is tested");
    app.add_option("--model", options.model,
                   "One of " + joined(forecastModels()) + "; by default the best on validation");
    addTraining(app, arguments.training);
}

int run(int argc, char** argv) {
    CLI::App app("Digestwin: a digital twin for anaerobic digesters", "digestwin-cli");
    app.set_version_flag("--version", std::string(programVersion()));
    app.require_subcommand(0, 1);

    CommonArguments common;
    SimulateArguments simulate;
    SurrogateArguments surrogate;
    ForecastArguments forecast;
    addCommon(app, common);
    const auto command = [&](const char* name, const char* help) -> CLI::App& {
        CLI::App& added = *app.add_subcommand(name, help);
        addCommon(added, common);
        return added;
    };
    addSimulate(command("simulate", "Run the tanks, and save every day"), simulate);
    addSurrogate(command("surrogate", "Learn the twin's methane from its feed"), surrogate);
    addForecast(command("forecast", "Forecast the gas of a plant's log"), forecast);
    app.add_subcommand("parameters", "List the keys of --set");

    try {
        app.parse(argc, app.ensure_utf8(argv));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : kBadInput;
    }
    if (app.got_subcommand("simulate")) return runSimulate(common, simulate);
    if (app.got_subcommand("surrogate")) return runSurrogate(common, surrogate);
    if (app.got_subcommand("forecast")) return runForecast(common, forecast);
    if (app.got_subcommand("parameters")) return runParameters();
    throw InputError(
        "Name a command: simulate, surrogate, forecast or parameters. --help has more.");
}

}  // namespace
}  // namespace digestwin::cli

int main(int argc, char** argv) {
    try {
        const int code = digestwin::cli::run(argc, argv);
        if (std::fflush(stdout) != 0) throw std::runtime_error("Cannot write to standard output.");
        return code;
    } catch (const std::exception& error) {
        std::cerr << "digestwin-cli: " << error.what() << '\n';
        const bool badInput = dynamic_cast<const digestwin::InputError*>(&error) != nullptr;
        return badInput ? digestwin::cli::kBadInput : 1;
    }
}
