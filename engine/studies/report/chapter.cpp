#include "studies/report/chapter.h"

#include <algorithm>

#include "audit/stability.h"
#include "core/text.h"
#include "data/question.h"
#include "studies/episode_rows.h"
#include "studies/forecast/fitted_forecast.h"
#include "studies/manifest.h"
#include "studies/project/project.h"
#include "studies/project/rerun.h"
#include "studies/report/provenance.h"
#include "studies/report/run_figures.h"
#include "studies/simulation_figures.h"
#include "studies/twin/energy.h"

namespace digestwin {
namespace {

using Parts = std::vector<Chapter::Part>;

void addPart(Parts& parts, Figure figure, bool usual) {
    parts.push_back({"figure/" + figure.id, figure.title, usual, std::move(figure)});
}

void addPart(Parts& parts, Sheet sheet, bool usual, const char* kind = "table/") {
    if (!sheet.rows.empty() || !sheet.finding.empty())
        parts.push_back({kind + sheet.id, sheet.title, usual, std::move(sheet)});
}

void addNotes(Parts& parts, const std::vector<std::string>& notes) {
    if (!notes.empty())
        parts.push_back(
            {"notes", "Notes of the study", true, Passage{.text = joined(notes, "\n")}});
}

Sheet sheetOfTexts(Sheet sheet, const std::vector<std::vector<std::string>>& rows) {
    for (const std::string& label : rows.front()) sheet.headings.push_back({folded(label), label});
    for (const auto& row : std::span(rows).subspan(1))
        sheet.rows.emplace_back(row.begin(), row.end());
    return sheet;
}

Sheet warningsSheet(std::vector<Episode> episodes, Calendar calendar, bool checked) {
    Sheet sheet{.id = "warnings", .title = "Warnings"};
    if (const auto state = plantStability(episodes))
        sheet.finding = fmt::format("At the latest values, the plant is {}. ", nameOf(*state));
    std::erase_if(episodes, std::mem_fn(&Episode::stable));
    std::ranges::reverse(episodes);
    sheet.finding += checked ? fmt::format("Warnings, the latest first: {}.", episodes.size())
                             : "These data have nothing that the checks look at.";
    return sheetOfTexts(std::move(sheet), episodeRows(episodes, calendar));
}

Parts partsOf(const SimulationResult& result) {
    Parts parts;
    const std::array telling = tellingQuantities(result);
    for (Figure& figure : allFiguresOf(result)) {
        const bool usual = std::ranges::count(telling, figure.id) > 0;
        addPart(parts, std::move(figure), usual);
    }
    addPart(parts, warningsSheet(result.episodes, Calendar::DayNumbers, true), true);
    addPart(parts, result.balanceSheet(), true);
    addPart(parts, energyOf(result), false);
    addNotes(parts, result.notes);
    return parts;
}

void addOutlook(Parts& parts, const TrainingResult& result, const Monitor& monitor) {
    try {
        Outlook outlook = FittedForecast(result).predict({}, monitor);
        outlook.sheet.finding +=
            (outlook.sheet.finding.empty() ? "" : " ") + joined(outlook.notes, " ");
        addPart(parts, std::move(outlook.sheet), true);
        addPart(parts, std::move(outlook.figure), true);
    } catch (const InputError& error) {
        // The evidence for a model stands, also where the model cannot run.
        addPart(parts, {.id = "outlook", .title = "The days ahead", .finding = error.what()}, true);
    }
}

Parts partsOf(const TrainingResult& result, const Monitor& monitor) {
    constexpr std::array<std::string_view, 6> kUsual{"prediction", "parity", "histogram",
                                                     "residuals",  "shap",   "stability"};
    Parts parts;
    addPart(
        parts,
        sheetOfTexts({.id = "scores",
                      .title = "Scores on the test days",
                      .finding = fmt::format(
                          "{} days, from {} to {}. The figures are of {}.", result.testDays.size(),
                          formatDay(result.testDays.front(), result.calendar),
                          formatDay(result.testDays.back(), result.calendar), result.model)},
                     result.scoreRows()),
        true);
    const auto placeOf = [&](const Figure& figure) { return std::ranges::find(kUsual, figure.id); };
    std::vector<Figure> figures = allFiguresOf(result);
    std::ranges::stable_sort(figures, {}, placeOf);
    for (Figure& figure : figures) {
        const bool usual = placeOf(figure) != kUsual.end();
        addPart(parts, std::move(figure), usual);
    }
    if (result.manifest["study"] == "forecast") addOutlook(parts, result, monitor);
    addPart(parts,
            warningsSheet(result.audit.episodes, result.calendar, !result.audit.figures.empty()),
            true);
    for (const Sheet& sheet : result.sheets) addPart(parts, sheet, false);
    addNotes(parts, result.notes);
    return parts;
}

Parts partsOf(const Findings& findings) {
    Parts parts;
    for (const auto& [content, place] : findings.exhibits) {
        const bool shown = !place.section.empty() && !place.alternative;
        if (const auto* sheet = std::get_if<Sheet>(&content)) {
            addPart(parts, *sheet, shown && (place.printed || sheet->id == "warnings"));
        } else {
            addPart(parts, std::get<Figure>(content), shown);
        }
    }
    addNotes(parts, findings.notes);
    return parts;
}

/// Sets what the run was made from before and after its results.
void addProvenance(Parts& parts, const QJsonObject& manifest, const Scenario* scenario) {
    Parts before;
    addPart(before, sourcesSheet(manifest, scenario), true, "source/");
    addPart(before, splitSheet(manifest), true, "source/");
    parts.insert(parts.begin(), before.begin(), before.end());
    if (scenario != nullptr) {
        addPart(parts, eventsSheet(manifest, *scenario), true, "source/");
        addPart(parts, parametersSheet(manifest, *scenario), true, "source/");
    }
    parts.push_back({"manifest", "Manifest", true,
                     Passage{Passage::Kind::Code, manifestText(manifest, scenario)}});
}

Chapter chapterOfRun(const RunRecord& run, const Monitor& monitor) {
    const QJsonObject summary = run.summary();
    const QJsonObject manifest = summary["manifest"].toObject();
    const std::optional<Scenario> scenario = run.scenario();
    Chapter chapter{.run = run.number,
                    .title = fmt::format("Run {}: {}", run.number, run.title()),
                    .origin = fmt::format("Study: {}. Made on {} (UTC) by Digestwin {}.",
                                          run.study(), run.created().substr(0, 10),
                                          textOf(manifest["versions"]["digestwin"])),
                    .headline = run.headline(),
                    .decision = textOf(summary["decision"])};
    if (summary["synthetic"].toBool()) chapter.origin += " Its data are synthetic.";
    if (run.hasFindings()) {
        chapter.parts = partsOf(run.findings());
    } else if (run.study() == "simulate") {
        // A project keeps a simulation's days, but not what its figures and warnings are made from.
        const Rerun again = rerun(run, requestOf(run), monitor);
        monitor.throwIfCancelled();
        chapter.parts = partsOf(std::get<SimulationResult>(again.result));
        chapter.decision = run.headline() + ".";
        if (!again.same)
            chapter.decision += " What follows is of a rerun of its scenario. " + again.verdict;
    } else {
        chapter.parts = partsOf(run.trainingResult(), monitor);
    }
    addProvenance(chapter.parts, manifest, scenario ? &*scenario : nullptr);
    return chapter;
}

Chapter chapterOfTwin(const Scenario& scenario, const Monitor& monitor) {
    const SimulationResult result = simulate(scenario, {}, monitor);
    monitor.throwIfCancelled();
    if (result.run.days == 0) throw InputError("{}", joined(result.notes, " "));
    const RunRecord run = recordOf(result);
    Chapter chapter{.run = ReportPlan::kTwin,
                    .title = "The twin: " + run.title(),
                    .origin = "The project's scenario as it stands. Its data are synthetic.",
                    .headline = run.headline(),
                    .decision = run.headline() + ".",
                    .parts = partsOf(result)};
    addProvenance(chapter.parts, manifestOf(result), &scenario);
    return chapter;
}

}  // namespace

Chapter chapterOf(const Project& project, int run, const Monitor& monitor) {
    if (run == ReportPlan::kTwin)
        return inContext("The twin", [&] { return chapterOfTwin(project.scenario, monitor); });
    const RunRecord& stored = project.run(run);
    return inContext(fmt::format("Run {}", run), [&] { return chapterOfRun(stored, monitor); });
}

}  // namespace digestwin
