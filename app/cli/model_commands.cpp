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
#include "studies/codigestion/planner.h"
#include "studies/forecast/gates.h"
#include "studies/manifest.h"
#include "studies/project/project.h"

namespace digestwin::cli {
namespace {

TrainingResult storedForecast(const StoredRunArguments& arguments, bool forPlanning = false) {
    const Project project = openProject(arguments.project);
    for (const RunRecord& run : project.runs | std::views::reverse) {
        const bool wanted = arguments.run ? run.number == *arguments.run
                                          : !forPlanning || Planner::suits(run.summary());
        if (run.study() == "forecast" && wanted) return run.trainingResult();
    }
    if (forPlanning && !arguments.run) {
        throw InputError(
            "The project {} has no model to plan by. Store one with `forecast --model "
            "gompertz-hybrid --feed-plan --horizon DAYS --project`.",
            inQuotes(arguments.project));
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

int runPlan(const CommonArguments& common, const PlanArguments& arguments) {
    const bool number = !arguments.demand.empty() &&
                        arguments.demand.find_first_not_of("0123456789.,+-eE") == std::string::npos;
    const auto flat =
        number ? std::optional(parseTypedNumber(arguments.demand, "--demand")) : std::nullopt;
    requireOutputs(
        common, {arguments.stored.out, arguments.saveProblem},
        {arguments.stored.project, arguments.log, arguments.problem, flat ? "" : arguments.demand});
    const FittedForecast model(Planner::suitable(storedForecast(arguments.stored, true)));
    const Planner planner(
        model,
        arguments.log.empty()
            ? nullptr
            : model.readNewerLog(arguments.log, outranked(model.mapping().read, arguments.read)),
        progressPrinter());
    PlanProblem problem = planner.proposal();
    if (!arguments.problem.empty())
        problem = planProblemFromToml(readTextFile(arguments.problem), arguments.problem, problem);
    if (flat) {
        std::ranges::fill(problem.demand, *flat);
    } else if (!arguments.demand.empty()) {
        problem.demand = planner.readDemand(arguments.demand,
                                            {arguments.read.dateOrder, arguments.read.decimalMark});
    }

    const FeedPlan plan = planner.solve(problem);
    printNotes(plan.notes);
    if (!arguments.saveProblem.empty()) writeFile(arguments.saveProblem, toToml(problem));
    if (!arguments.stored.out.empty()) writeFile(arguments.stored.out, plan.csv());
    fmt::print("{}",
               common.json ? toText(toJson(plan)) : plan.title + "\n" + summaryOf(plan.sheet()));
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
