#include "printing.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <memory>

#include <fmt/format.h>

#include "audit/stability.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "process/feed_description.h"
#include "process/kinetics.h"
#include "studies/codigestion/plan_problem.h"
#include "studies/episode_rows.h"
#include "studies/forecast/options.h"
#include "studies/plant_twin/twin_options.h"
#include "studies/recipe.h"
#include "studies/sensor/options.h"
#include "studies/teaching/exercise.h"
#include "studies/teaching/learner.h"
#include "studies/twin/energy.h"
#include "studies/twin/synthetic_log.h"

namespace digestwin::cli {

std::string aligned(const Rows& rows) {
    std::vector<qsizetype> widths(rows.front().size());
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], toQString(row[i]).size());
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t i = 0; i + 1 < row.size(); ++i)
            text += fmt::format("  {:{}}", row[i], widths[i]);
        text += "  " + row.back() + "\n";
    }
    return text;
}

namespace {

std::string warningsOf(std::vector<Episode> episodes, Calendar calendar) {
    constexpr std::size_t kMostRows = 20;
    if (episodes.empty()) return {};
    const auto state = plantStability(episodes);
    const std::string latest =
        state ? fmt::format("\nLatest stability, the worst being {}:\n{}", nameOf(*state),
                            aligned(episodeRows(latestStability(episodes), calendar)))
              : "";
    std::erase_if(episodes, std::mem_fn(&Episode::stable));
    if (episodes.empty()) return latest + "\nNo warnings.\n";
    const std::size_t shown = std::min(episodes.size(), kMostRows);
    return fmt::format("{}\nWarnings{}:\n{}", latest,
                       shown < episodes.size() ? fmt::format(", the last {} of {} (--json has all)",
                                                             shown, episodes.size())
                                               : "",
                       aligned(episodeRows(std::span(episodes).last(shown), calendar)));
}

/// With a column of values for each of `variants`.
std::string markdownTable(const std::vector<std::pair<std::string, ParameterSet>>& variants) {
    std::string headings = "| Key |";
    std::string rule = "|---|---|---|---|";
    for (const auto& variant : variants) {
        headings += fmt::format(" {} |", variant.first);
        rule += "---|";
    }
    std::string text = fmt::format("{} Range | Unit | Meaning |\n{}\n", headings, rule);
    for (const Parameter& p : variants.front().second.table()) {
        text += fmt::format("| `{}` |", p.key);
        for (const auto& variant : variants)
            text += fmt::format(" {} |", p.words.empty() ? formatNumber(variant.second[p.key], 7)
                                                         : p.format(variant.second[p.key]));
        text += fmt::format(
            " {} | {} | {}.{} |\n",
            p.words.empty() ? formatNumber(p.minimum) + " to " + formatNumber(p.maximum)
                            : joined(std::vector<std::string>(p.words.begin(), p.words.end())),
            typesetUnit(p.unit), p.help, p.source.empty() ? "" : " Source: " + p.source + ".");
    }
    return text;
}

}  // namespace

std::string summaryOf(const Findings& findings) {
    std::string text =
        fmt::format("{}{}\n{}\n", findings.title,
                    findings.table.synthetic ? " (synthetic data)" : "", findings.decision);
    std::vector<std::string> others;
    for (const auto& [content, place] : findings.exhibits) {
        const auto* sheet = std::get_if<Sheet>(&content);
        if (sheet == nullptr) continue;
        if (place.printed) {
            text += "\n" + sheet->title + ". " + summaryOf(*sheet);
        } else {
            others.push_back(sheet->id);
        }
    }
    return others.empty() ? text : text + "\n--table also writes " + joined(others) + ".\n";
}

std::string summaryOf(const Inspection& inspection) {
    constexpr std::size_t kMostFlags = 20;
    const RawTable& raw = *inspection.import.raw;
    Rows columns{{"Column", "Role", "Unit", "Belongs to", "Values", "Sum"}};
    for (std::size_t i = 0; i < raw.columns.size(); ++i) {
        const ColumnMapping& column = inspection.import.mapping.columns[i];
        const auto [count, sum] = inspection.summaries[i];
        columns.push_back({column.name, std::string(wordOf(column.role)), column.unit, column.owner,
                           count > 0 ? std::to_string(count) : "",
                           count > 0 ? formatNumber(sum, 7) : ""});
    }
    std::string text = fmt::format("{}\n\n{}", inspection.extent(), aligned(columns));
    if (!inspection.log) return text;

    const InputFile& log = *inspection.log;
    for (std::size_t i = 0; i < log.meanings.size(); ++i) {
        if (log.meanings[i].derived()) text += fmt::format("  + {}\n", log.table.columns[i].name);
    }
    Rows flags;
    flags.emplace_back(QualityFlag::kHeadings.begin(), QualityFlag::kHeadings.end());
    for (const QualityFlag& flag : inspection.flags) {
        if (flags.size() <= kMostFlags) flags.push_back(flag.cells(log.table.calendar));
    }
    if (flags.size() > 1) {
        text += fmt::format("\nQuality, {} of {} flags (--json has all):\n{}", flags.size() - 1,
                            inspection.flags.size(), aligned(flags));
    }
    return text + warningsOf(inspection.audit.episodes, log.table.calendar);
}

std::string summaryOf(const SimulationResult& result) {
    const Sheet energy = energyOf(result);
    return fmt::format(
        "{}: {} days of synthetic data by the {} model, tanks: {}\n{}\nMean methane: {}\n{}\n{}. "
        "{}{}",
        result.scenario.name, result.run.days, result.scenario.model->name, result.scenario.tanks(),
        result.scenario.description, formatQuantity(result.meanMethaneNlPerDay(), "NL/d"),
        summaryOf(result.balanceSheet()), energy.title, summaryOf(energy),
        warningsOf(result.episodes, Calendar::DayNumbers));
}

std::string summaryOf(const Sheet& sheet) {
    Rows rows{sheet.labels()};
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) rows.push_back(sheet.cells(row));
    return sheet.finding + "\n" + aligned(rows);
}

std::string summaryOf(const TrainingResult& result) {
    constexpr std::size_t kMostFeatures = 8;
    Rows shap;
    for (const auto& [feature, size] : result.explanation.ranking()) {
        if (shap.size() < kMostFeatures)
            shap.push_back(
                {result.explanation.features[feature], formatQuantity(size, result.unit)});
    }
    std::string evidence;
    if (const Sheet* leaderboard = result.sheet("leaderboard")) {
        const Sheet own = leaderboard->where("model", result.model);
        evidence += "\nThe chosen model by horizon. " + summaryOf(own);
    }
    if (const Sheet* audit = result.sheet("audit")) evidence += "\n" + audit->finding + "\n";
    for (const char* id : {"windows", "ablation", "comparison", "noise"}) {
        if (const Sheet* sheet = result.sheet(id))
            evidence += "\n" + sheet->title + ". " + summaryOf(*sheet);
    }
    if (const Sheet* free = result.sheet("free-run")) evidence += "\n" + free->finding + "\n";
    return fmt::format(
        "{}\nTest days: {} to {}\n\n{}\n{}\n{}\nMean |SHAP| over {} test days:\n{}{}", result.title,
        formatDay(result.testDays.front(), result.calendar),
        formatDay(result.testDays.back(), result.calendar), aligned(result.scoreRows()),
        result.decision, evidence, result.explanation.testRows.size(), aligned(shap),
        warningsOf(result.audit.episodes, result.calendar));
}

std::string parameterReference() {
    std::vector<std::pair<std::string, ParameterSet>> byRecipe;
    for (const Recipe& recipe : recipes())
        byRecipe.emplace_back("`" + recipe.name + "`", recipe.settings);
    std::string text =
        "# Parameters\n\nThe keys of `--set` and of scenario files. `digestwin-cli parameters` "
        "writes this page.\n";
    const auto add = [&](const std::string& heading, const ParameterTable& table) {
        text += fmt::format("\n## {}\n\n{}", heading,
                            markdownTable({{"Default", ParameterSet(table)}}));
    };
    ParameterTable listed;
    for (const Model* model : allModels()) {
        ParameterTable own = model->parameters;
        std::erase_if(own, [&](const Parameter& p) {
            return std::ranges::any_of(listed, [&](const Parameter& q) {
                return p.key == q.key && p.standard == q.standard;
            });
        });
        add(fmt::format("The model `{}`{}", model->name,
                        listed.empty() ? "" : ", where it differs"),
            own);
        std::ranges::copy(own, std::back_inserter(listed));
    }
    add("A feed's description: `--describe` and `[feedstock]`", feedDescriptionParameters());
    add("A synthetic log: `--log`", syntheticLogParameters());
    text += "\n## Surrogate\n\n" + markdownTable(byRecipe);
    add("Forecast", forecastParameters());
    add("Soft sensor", sensorParameters());
    add("`replay`, `calibrate` and `catch-up`", plantTwinParameters());
    add("A feed plan's problem file", planParameters());
    add("A lesson's learner", learnerParameters());
    add("An exercise: `--exercise`", exerciseParameters());
    return text;
}

void printNotes(const std::vector<std::string>& notes) {
    for (const std::string& note : notes) fmt::print(stderr, "Note: {}\n", note);
}

Monitor progressPrinter() {
    using Clock = std::chrono::steady_clock;
    auto last = std::make_shared<std::atomic<Clock::time_point>>(Clock::now());
    return {.onProgress = [last](const std::string& stage, double fraction) {
        if (Clock::now() - last->load() < std::chrono::seconds(3)) return;
        *last = Clock::now();
        fmt::print(stderr, "{}: {:.0f} %\n", stage, 100 * fraction);
    }};
}

}  // namespace digestwin::cli
