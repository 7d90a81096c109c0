#include "commands.h"

#include <QFileInfo>

#include "core/error.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "printing.h"
#include "studies/forecast.h"
#include "studies/manifest.h"
#include "studies/scenario_io.h"
#include "studies/surrogate.h"

namespace digestwin::cli {
namespace {

/// So that bad input touches no output, every output is checked before the work starts.
void requireOutputs(const std::vector<std::string>& outputs,
                    const std::vector<std::string>& inputs) {
    std::vector<QString> seen;
    for (const std::string& output : outputs) {
        if (output.empty()) continue;
        for (const std::string& input : inputs) requireDistinct(output, input);
        const QString whole = QFileInfo(toQString(output)).absoluteFilePath();
        if (std::ranges::count(seen, whole) > 0) {
            throw InputError("{} is named for two outputs. Give each its own file.",
                             inQuotes(output));
        }
        seen.push_back(whole);
        requireWritable(output);
    }
}

Scenario scenarioOf(const CommonArguments& common, const ScenarioArguments& arguments) {
    Scenario scenario =
        !arguments.file.empty()
            ? loadScenario(arguments.file, common.read)
            : presetNamed(arguments.preset.empty() ? kReferencePreset : arguments.preset);
    scenario.seed = common.seed.value_or(scenario.seed);
    return scenario;
}

std::string feedPathOf(const Scenario& scenario) {
    return scenario.recordedFeed ? scenario.recordedFeed->path : "";
}

InputFile dataOf(const CommonArguments& common, const TrainingArguments& arguments) {
    InputFile file = readInputFile(arguments.data, common.read);
    file.licence = arguments.licence;
    file.citation = arguments.citation;
    return file;
}

int finishTraining(const CommonArguments& common, const TrainingArguments& arguments,
                   const TrainingResult& result) {
    if (!arguments.predictions.empty())
        writeFile(arguments.predictions, toCsv(result.predictionsTable()));
    if (!arguments.shap.empty()) writeFile(arguments.shap, toCsv(result.shapTable()));
    if (!common.manifest.empty()) writeFile(common.manifest, toText(result.manifest));
    printNotes(result.notes);
    fmt::print("{}", common.json ? toText(toJson(result)) : summaryOf(result));
    return 0;
}

}  // namespace

int runSimulate(const CommonArguments& common, const SimulateArguments& arguments) {
    Scenario scenario = scenarioOf(common, arguments.scenario);
    if (!arguments.feed.empty()) attachFeedFile(scenario, arguments.feed, common.read);
    for (const std::string& assignment : common.assignments) {
        const std::string key = scenario.parameters.assign(assignment);
        if (const std::string reason = scenario.whyUnused(key); !reason.empty()) {
            throw InputError("Setting {} would have no effect, as {}.", key, reason);
        }
    }
    if (arguments.days) scenario.parameters.assign("days=" + *arguments.days);
    requireRunFile(scenario, arguments.out);
    requireOutputs({arguments.out, common.manifest},
                   {arguments.scenario.file, feedPathOf(scenario)});

    const SimulationResult result = simulate(scenario);
    printNotes(result.notes);
    if (result.outcome != Outcome::Completed) return 1;
    saveRun(result, arguments.out);
    if (!common.manifest.empty()) writeFile(common.manifest, toText(manifestOf(result)));
    fmt::print("{}", common.json ? toText(toJson(result)) : summaryOf(result));
    return 0;
}

int runSurrogate(const CommonArguments& common, const SurrogateArguments& arguments) {
    const TrainingArguments& training = arguments.training;
    const Scenario scenario = scenarioOf(common, arguments.scenario);
    SurrogateOptions options{
        .data = scenario, .recipe = recipeNamed(arguments.recipe), .seed = scenario.seed};
    if (!training.data.empty()) options.data = dataOf(common, training);
    for (const std::string& assignment : common.assignments) {
        if (options.recipe.settings.assign(assignment) == "days" &&
            (!training.data.empty() || scenario.recordedFeed)) {
            throw InputError("Setting days would have no effect, as the days come from a file.");
        }
    }
    requireOutputs({training.predictions, training.shap, common.manifest},
                   {training.data, arguments.scenario.file, feedPathOf(scenario)});
    return finishTraining(common, training, trainSurrogate(options, progressPrinter()));
}

int runForecast(const CommonArguments& common, const ForecastArguments& arguments) {
    const TrainingArguments& training = arguments.training;
    ForecastOptions options = arguments.options;
    options.seed = common.seed.value_or(options.seed);
    for (const std::string& assignment : common.assignments) options.settings.assign(assignment);
    if (arguments.horizon) options.settings.assign("horizon=" + *arguments.horizon);
    if (arguments.vfa.size() != arguments.alkalinity.size()) {
        throw InputError(
            "There are {} --vfa and {} --alkalinity columns. Give one of each for a digester.",
            arguments.vfa.size(), arguments.alkalinity.size());
    }
    for (std::size_t i = 0; i < arguments.vfa.size(); ++i) {
        options.digesters.push_back({arguments.vfa[i], arguments.alkalinity[i]});
    }
    options.log = dataOf(common, training);
    requireOutputs({training.predictions, training.shap, common.manifest}, {training.data});
    return finishTraining(common, training, trainForecast(options, progressPrinter()));
}

int runParameters() {
    fmt::print("{}", parameterReference());
    return 0;
}

}  // namespace digestwin::cli
