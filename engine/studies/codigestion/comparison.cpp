#include "studies/codigestion/comparison.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.h"
#include "learn/forecast/fold_forecaster.h"
#include "learn/forecast/gompertz_forecaster.h"
#include "learn/neural_module.h"

namespace digestwin {
namespace {

constexpr std::array kCompared{kGompertz, kFoldEnsemble, kHybrid};

Sheet calibrationSheet(const DailyLog& log, Calendar calendar) {
    const Calibration& last = log.gompertz.calibrations.back();
    Sheet sheet{.id = "calibration",
                .title = "Calibration",
                .finding = fmt::format(
                    "On the {} days to {}, with {} % removed a day. Gas is in {} for a day's tonne "
                    "or m³, or else for one of the feed's own unit.",
                    kCalibrationDays, formatDay(log.firstDay + last.origin, calendar),
                    formatNumber(100 * last.removal, 2),
                    log.target.unit.empty() ? "the target's unit" : typesetUnit(log.target.unit)),
                .headings = {{"feed", "Feed"},
                             {"parameter", "Parameter"},
                             {"value", "Value"},
                             {"standard_error", "±"},
                             {"low", "From"},
                             {"high", "To"},
                             {"the_data", "The data"}}};
    for (std::size_t i = 0; i < last.feeds.size(); ++i) {
        const auto& [curve, spans, deviations] = last.feeds[i];

        for (const auto& [name, member] : {std::pair("P_max", &GompertzCurve::potential),
                                           std::pair("R_max", &GompertzCurve::rate),
                                           std::pair("lag", &GompertzCurve::lagDays)}) {
            const double margin =
                0.01 * std::min(curve.*member, spans.high.*member - spans.low.*member);
            const bool bounded = curve.*member > spans.high.*member - margin ||
                                 curve.*member < spans.low.*member + margin;
            const char* verdict =
                deviations.*member < (member == &GompertzCurve::lagDays ? 0.2 : 0.1 * curve.*member)
                    ? "determine it"
                    : "leave it open";
            sheet.rows.push_back({log.feeds[i].name, name, curve.*member, deviations.*member,
                                  spans.low.*member, spans.high.*member,
                                  bounded ? "press on its span" : verdict});
        }
    }
    return sheet;
}

Sheet sharesSheet(const DailyLog& log, const Scorer& scorer, Calendar calendar) {
    Sheet sheet{.id = "shares",
                .title = "Each feed's share of the Gompertz forecast",
                .headings = {{"time", "Day"}}};
    for (const Track& feed : log.feeds) sheet.headings.push_back({feed.name, feed.name});
    for (const int row : scorer.testRows()) {
        const GompertzOutlook outlook(LogView(log, row - log.horizon));
        sheet.rows.push_back({formatDay(log.firstDay + row, calendar)});
        for (std::size_t feed = 0; feed < log.feeds.size(); ++feed)
            sheet.rows.back().emplace_back(outlook.shareAt(row, feed));
    }
    return sheet;
}

void recordLearners(const Tournament& tournament, TrainingResult& result) {
    Sheet sheet{
        .id = "learners",
        .title = "The learners' folds",
        .finding =
            "These models are fitted twice: before validation, and as here, before the test.",
        .headings = {{"model", "Model"},
                     {"fold", "Fold"},
                     {"learners", "Learners"},
                     {"rmse", "RMSE"},
                     {"persistence_rmse", "Of persistence"},
                     {"kept", "Kept"}}};
    bool any = false;
    for (const Tournament::Entrant& entrant : tournament.entrants()) {
        const auto* model = dynamic_cast<const FoldForecaster*>(entrant.fits.back().get());
        if (model == nullptr) continue;
        any = true;
        double fold = 0;
        for (const FoldEnsemble::Verdict& verdict : model->ensemble().verdicts())
            sheet.rows.push_back({entrant.name, ++fold, joined(verdict.learners), verdict.rmse,
                                  verdict.persistenceRmse, verdict.kept() ? "yes" : "no"});
        if (!model->ensemble().empty()) continue;
        result.notes.push_back(fmt::format("No fold of {} beat persistence, so it only repeats {}.",
                                           entrant.name,
                                           entrant.name == kHybrid ? kGompertz : kPersistence));
    }
    if (!any) return;
    if (!whyNoNeuralModule().empty())
        result.notes.emplace_back(
            "Without the neural module, the folds have no MLP among their learners.");
    result.sheets.push_back(std::move(sheet));
}

void recordComparison(const Tournament& tournament, const Scorer& scorer, TrainingResult& result) {
    const auto metricsOf = [&](const std::string& model) { return result.scoreOf(model).test; };
    const double gompertz = metricsOf(kGompertz).mapePercent;
    Sheet sheet{.id = "comparison",
                .title = "The three models, with and without offset",
                .headings = {{"model", "Model"},
                             {"mape_percent", "MAPE (%)"},
                             {"offset_mape_percent", "With offset"},
                             {"cut_percent", "Cut (%)"},
                             {"offset_cut_percent", "With offset"},
                             {"mae", withUnit("MAE", result.unit)},
                             {"offset_mae", "With offset"}}};
    Sheet days{.id = "comparison-days",
               .title = "The three models by day",
               .headings = {{"time", "Day"}, {"observed", "Observed"}}};
    for (std::size_t day = 0; day < result.testDays.size(); ++day)
        days.rows.push_back(
            {formatDay(result.testDays[day], result.calendar), result.observed[day]});
    for (const std::string model : kCompared) {
        const Metrics plain = metricsOf(model);
        const Metrics offset = metricsOf(model + kOffsetSuffix);
        sheet.rows.push_back({model, plain.mapePercent, offset.mapePercent,
                              skillPercent(plain.mapePercent, gompertz),
                              skillPercent(offset.mapePercent, gompertz), plain.mae, offset.mae});
        for (const std::string& name : {model, model + kOffsetSuffix}) {
            days.headings.push_back({name, name});
            auto row = days.rows.begin();
            for (const double gas :
                 scorer.predicted(tournament[name].forecasts, tournament.log().horizon))
                (row++)->emplace_back(gas);
        }
    }
    const Metrics last = metricsOf(kPersistence);
    sheet.finding = fmt::format(
        "The hybrid cuts the Gompertz model's MAPE by {} %, or by {} % with its offset. Hansen and "
        "others (2020) report 53 and 66 % "
        "on their own plant, one day ahead. Persistence has a MAPE of {} % and an MAE of {}.",
        formatNumber(sheet.numbers("cut_percent").back(), 2),
        formatNumber(sheet.numbers("offset_cut_percent").back(), 2),
        formatNumber(last.mapePercent, 3), formatQuantity(last.mae, result.unit));
    sheet.rows.push_back({kPersistence, last.mapePercent, kMissing,
                          skillPercent(last.mapePercent, gompertz), kMissing, last.mae, kMissing});
    result.sheets.push_back(std::move(sheet));
    result.sheets.push_back(std::move(days));
}

}  // namespace

void recordCodigestion(const Tournament& tournament, const Scorer& scorer, TrainingResult& result) {
    if (tournament.log().gompertz.calibrations.empty()) return;
    result.sheets.push_back(calibrationSheet(tournament.log(), result.calendar));
    result.sheets.push_back(sharesSheet(tournament.log(), scorer, result.calendar));
    recordLearners(tournament, result);
    if (tournament.options().codigestion) recordComparison(tournament, scorer, result);
}

std::vector<Figure> codigestionFiguresOf(const TrainingResult& result) {
    std::vector<Figure> figures;
    const Axis time = Axis::time(result.calendar);
    const Axis gas{result.targetLabel, result.unit};
    const Series observed = lineOverDays("Observed", result.testDays, result.observed, 6);
    if (const Sheet* shares = result.sheet("shares")) {
        std::vector<Column> feeds;
        for (const Sheet::Heading& heading : std::span(shares->headings).subspan(1))
            feeds.push_back({heading.label, {}, shares->numbersAt(feeds.size() + 1)});
        figures.push_back({.id = "shares",
                           .title = shares->title,
                           .x = time,
                           .y = {.label = gas.label, .unit = gas.unit, .fromZero = true},
                           .series = stackOverDays(result.testDays, std::move(feeds))});
        figures.back().series.push_back(observed);
    }
    if (const Sheet* days = result.sheet("comparison-days")) {
        Figure overTime{.id = "comparison",
                        .title = "The three models",
                        .x = time,
                        .y = gas,
                        .series = {observed}};
        for (const std::string model : kCompared) {
            const int colour = static_cast<int>(overTime.series.size()) - 1;
            overTime.series.push_back(
                lineOverDays(model, result.testDays, days->numbers(model), colour));
            figures.push_back(
                {.id = "parity-" + model,
                 .title = model,
                 .x = {"Observed", result.unit},
                 .y = {"Predicted", result.unit},
                 .series = {{"Plain", result.observed, days->numbers(model), Mark::Points, colour},
                            {"With offset", result.observed, days->numbers(model + kOffsetSuffix),
                             Mark::Points, 3}},
                 .guides = {{Guide::Kind::Diagonal}}});
        }
        figures.push_back(std::move(overTime));
    }
    return figures;
}

}  // namespace digestwin
