#include "running.h"

#include "commands.h"
#include "core/files.h"
#include "core/named.h"
#include "inputs.h"
#include "printing.h"
#include "store/hdf5.h"
#include "studies/manifest.h"
#include "studies/project/project.h"

namespace digestwin::cli {
namespace {

const Scenario* scenarioIn(const StudyRequest& request) {
    if (const auto* study = std::get_if<Study>(&request))
        return study->scenario ? &*study->scenario : nullptr;
    const auto* surrogate = std::get_if<SurrogateOptions>(&request);
    return surrogate != nullptr ? std::get_if<Scenario>(&surrogate->data)
                                : std::get_if<Scenario>(&request);
}

const InputFile* logIn(const StudyRequest& request) {
    if (const auto* study = std::get_if<Study>(&request)) return study->log.get();
    if (const auto* forecast = std::get_if<ForecastOptions>(&request)) return &forecast->log;
    const auto* surrogate = std::get_if<SurrogateOptions>(&request);
    return surrogate != nullptr ? std::get_if<InputFile>(&surrogate->data) : nullptr;
}

/// The name of a table, and its file.
std::pair<std::string, std::string> tableRequest(const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos || equals + 1 == assignment.size())
        throw InputError("--table takes NAME=FILE, and not {}.", inQuotes(assignment));
    return {assignment.substr(0, equals), assignment.substr(equals + 1)};
}

void requireStudyOutputs(const CommonArguments& common, const StudyRequest& request,
                         const Outputs& outputs, std::vector<std::string> inputs) {
    const auto* simulated = std::get_if<Scenario>(&request);
    const bool trained = simulated == nullptr && !std::holds_alternative<Study>(request);
    if (trained ? !outputs.run.empty()
                : !outputs.shap.empty() || (simulated != nullptr && (!outputs.predictions.empty() ||
                                                                     !outputs.tables.empty()))) {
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
    for (const std::string& table : outputs.tables) {
        const auto [id, file] = tableRequest(table);
        if (trained) named(kSheetIds, id, std::identity(), "table");
        files.push_back(file);
    }
    requireOutputs(common, files, inputs);
}

void writeOutputs(const SimulationResult& result, const Outputs& outputs) {
    if (!outputs.run.empty()) saveRun(result, outputs.run);
}

void writeOutputs(const Findings& findings, const Outputs& outputs) {
    // All are found before any is written.
    std::vector<std::pair<std::string, const Sheet*>> tables;
    for (const std::string& table : outputs.tables) {
        const auto [id, file] = tableRequest(table);
        tables.emplace_back(file, &findings.sheet(id));
    }
    for (const auto& [file, sheet] : tables) writeFile(file, findings.csvOf(*sheet));
    for (const std::string& file : {outputs.run, outputs.predictions}) {
        if (!file.empty()) writeFile(file, findings.csv());
    }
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

}  // namespace

int runAndFinish(const CommonArguments& common, const StudyRequest& request, const Outputs& outputs,
                 std::vector<std::string> inputs) {
    requireStudyOutputs(common, request, outputs, std::move(inputs));
    return finish(common, request, runStudy(request, progressPrinter()), outputs);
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
