// The commands that use a model which a project keeps.
#include <algorithm>
#include <ranges>

#include "commands.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "data/dates.h"
#include "inputs.h"
#include "printing.h"
#include "studies/forecast/fitted_forecast.h"
#include "studies/forecast/gates.h"
#include "studies/manifest.h"
#include "studies/project/project.h"

namespace digestwin::cli {
namespace {

TrainingResult storedForecast(const StoredRunArguments& arguments) {
    const Project project = openProject(arguments.project);
    for (const RunRecord& run : project.runs | std::views::reverse) {
        if (run.study() == "forecast" && run.number == arguments.run.value_or(run.number))
            return run.trainingResult();
    }
    throw InputError(
        "The project {} has no forecast{}. `forecast --project` stores one, and `runs` lists them.",
        inQuotes(arguments.project),
        arguments.run ? fmt::format(" as run {}", *arguments.run) : "");
}

}  // namespace

int runPredict(const CommonArguments& common, const PredictArguments& arguments) {
    const std::string& out = arguments.stored.out;
    requireOutputs(common, {out}, {arguments.stored.project, arguments.log, arguments.plan});
    const FittedForecast model(storedForecast(arguments.stored));
    OutlookOptions options;
    if (!arguments.log.empty()) {
        options.newerLog =
            model.readNewerLog(arguments.log, outranked(model.mapping().read, arguments.read));
    }
    if (!arguments.plan.empty()) {
        ReadOptions read = arguments.read;
        if (!arguments.log.empty()) read.sheets.clear();  // Those are the log's.
        options.plan = model.readPlan(arguments.plan, read);
    }

    const Outlook outlook = model.predict(options, progressPrinter());
    printNotes(outlook.notes);
    if (!out.empty()) writeFile(out, outlook.csv());
    fmt::print("{}", common.json ? toText(toJson(outlook))
                                 : outlook.title + "\n" + summaryOf(outlook.sheet));
    return 0;
}

int runGates(const CommonArguments& common, const GatesArguments& arguments) {
    requireOutputs(common, {arguments.stored.out}, {arguments.stored.project});
    const TrainingResult result = storedForecast(arguments.stored);
    const GateViewer viewer(result);
    const Gates gates =
        viewer.view(arguments.checkpoint - 1,
                    arguments.day.empty() ? viewer.lastDay()
                                          : parseDay(arguments.day, result.calendar, "--day"));
    if (!arguments.stored.out.empty())
        writeFile(arguments.stored.out, toCsv(gates.sheet, {}, result.synthetic));

    std::vector<std::string> names;
    Rows listed;
    for (const Checkpoint& checkpoint : result.checkpoints) {
        names.push_back(checkpoint.name);
        listed.push_back({std::to_string(names.size()), checkpoint.name});
    }
    fmt::print("{}", common.json ? toText({{"title", toQString(gates.title)},
                                           {"synthetic", result.synthetic},
                                           {"gates", recordsOf(gates.sheet)},
                                           {"checkpoints", toJson(names)}})
                                 : fmt::format("{}\n{}\nCheckpoints:\n{}", gates.title,
                                               summaryOf(gates.means), aligned(listed)));
    return 0;
}

}  // namespace digestwin::cli
