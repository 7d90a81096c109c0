#include "studies/forecast/leaderboard.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "core/text.h"
#include "data/quality.h"

namespace digestwin {

std::vector<bool> flaggedRows(const DailyLog& log) {
    PlantLog alone{.table = {.columns = {{log.target.name, log.target.unit}}},
                   .meanings = {{Role::Biogas, {}, log.target.name}}};
    for (int row = 0; row < log.rows(); ++row) {
        if (std::isnan(log.target.values[row])) continue;
        alone.table.days.push_back(row);
        alone.table.columns.front().values.push_back(log.target.values[row]);
    }
    std::vector<bool> flagged(log.rows());
    for (const QualityFlag& flag : qualityFlags(alone)) {
        if (!flag.column.empty())
            std::fill(flagged.begin() + flag.firstDay, flagged.begin() + flag.lastDay + 1, true);
    }
    return flagged;
}

Scorer::Scorer(const DailyLog& log, const Split& split)
    : log_(log),
      validationRows_(joinedFolds(split.validation).rows),
      testRows_(joinedFolds(split.test).rows),
      flagged_(flaggedRows(log)) {
    for (const Fold& fold : split.test) foldSizes_.push_back(fold.rows.size());
}

bool Scorer::flagged(int row, int lead) const {
    return flagged_[row] || flagged_[log_.target.lastKnown[row - lead]];
}

std::vector<double> Scorer::observed() const {
    std::vector<double> values;
    for (const int row : testRows_) values.push_back(log_.target.values[row]);
    return values;
}

std::vector<double> Scorer::predicted(const Forecasts& forecasts, int lead) const {
    std::vector<double> values;
    for (const int row : testRows_) values.push_back(forecasts.at(row, lead));
    return values;
}

std::vector<Interval> Scorer::intervals(const Forecasts& forecasts, int lead) const {
    const std::vector<double> halfWidths = ConformalBand().follow(forecasts, lead);
    std::vector<Interval> all;
    for (const int row : testRows_)
        all.push_back(Interval::around(forecasts.at(row, lead), halfWidths[row]));
    return all;
}

ModelScore Scorer::score(const std::string& model, const Forecasts& forecasts, int lead) const {
    const std::vector<double> outcomes = observed();
    ModelScore result = scoreModel(model, outcomes, predicted(forecasts, lead), foldSizes_);
    result.validationRmse = forecasts.rmse(lead, validationRows_);

    std::vector<int> unflagged = testRows_;
    std::erase_if(unflagged, [&](int row) { return flagged(row, lead); });
    result.unflaggedRmse = forecasts.rmse(lead, unflagged);

    std::vector<double> hits;
    std::vector<double> widths;
    auto outcome = outcomes.begin();
    for (const Interval& interval : intervals(forecasts, lead)) {
        const double gas = *outcome++;
        if (std::isnan(interval.lower)) continue;
        hits.push_back(interval.covers(gas) ? 100 : 0);
        widths.push_back(interval.upper - interval.lower);
    }
    result.coveragePercent = meanOf(hits);
    result.intervalWidth = meanOf(widths);
    return result;
}

Sheet leaderboardOf(const Tournament& tournament, const Scorer& scorer, int updateDays) {
    const DailyLog& log = tournament.log();
    const auto flagged = std::ranges::count_if(
        scorer.testRows(), [&](int row) { return scorer.flagged(row, log.horizon); });
    Sheet sheet{.id = "leaderboard",
                .title = "Leaderboard",
                .finding = fmt::format(
                    "Errors are in {}. Skill is the cut in RMSE against persistence. \"Unflagged\" "
                    "leaves out "
                    "the test days whose gas, or last gas before it, has a quality flag: {} of {}.",
                    log.target.unit.empty() ? "the target's unit" : typesetUnit(log.target.unit),
                    flagged, scorer.testRows().size()),
                .headings = {{"model", "Model"},
                             {"horizon", "Days ahead"},
                             {"validation_rmse", "Validation RMSE"},
                             {"rmse", "Test RMSE"},
                             {"fold_rmse_sd", "± over folds"},
                             {"skill_percent", "Skill (%)"},
                             {"unflagged_rmse", "Unflagged"},
                             {"mae", "MAE"},
                             {"coverage_percent", "90 % covers (%)"},
                             {"interval_width", "Its width"}}};
    for (int lead = log.horizon; lead > 0; lead -= updateDays) {
        const double baseline = tournament[kPersistence].forecasts.rmse(lead, scorer.testRows());
        for (const Tournament::Entrant& entrant : tournament.entrants()) {
            const ModelScore score = scorer.score(entrant.name, entrant.forecasts, lead);
            sheet.rows.push_back({entrant.name, 1.0 * lead, score.validationRmse, score.test.rmse,
                                  deviationOf(score.foldRmse),
                                  skillPercent(score.test.rmse, baseline), score.unflaggedRmse,
                                  score.test.mae, score.coveragePercent, score.intervalWidth});
        }
    }
    return sheet;
}

Sheet foldSheetOf(const Tournament& tournament) {
    const DailyLog& log = tournament.log();
    Sheet sheet{.id = "folds",
                .title = "Folds",
                .finding =
                    "Each model is refitted for each fold, on all that was known at its first "
                    "origin; the fold ensembles and the offsets only for a period's first. Under "
                    "each model is its RMSE on that fold.",
                .headings = {{"period", "Period"},
                             {"trained_to", "Trained to"},
                             {"from", "From"},
                             {"to", "To"},
                             {"days", "Days"}}};
    for (const Tournament::Entrant& entrant : tournament.entrants())
        sheet.headings.push_back({entrant.name, entrant.name});
    const auto day = [&](int row) {
        return formatDay(log.firstDay + row, tournament.options().log.table.calendar);
    };
    for (const Fold& fold : tournament.folds()) {
        const bool test = sheet.rows.size() >= tournament.split().validation.size();
        sheet.rows.push_back({test ? "test" : "validation", day(fold.firstOrigin),
                              day(fold.rows.front()), day(fold.rows.back()),
                              static_cast<double>(fold.rows.size())});
        for (const Tournament::Entrant& entrant : tournament.entrants())
            sheet.rows.back().emplace_back(entrant.forecasts.rmse(log.horizon, fold.rows));
    }
    return sheet;
}

bool clearlyBeatsPersistence(const Tournament& tournament, std::string_view model) {
    const int rows = tournament.log().rows();
    std::vector<double> gains = tournament.validationErrors(kPersistence, rows);
    const std::vector<double> errors = tournament.validationErrors(model, rows);
    const auto squares = [](const std::vector<double>& all) {
        return std::inner_product(all.begin(), all.end(), all.begin(), 0.0);
    };
    if (squares(errors) >= squares(gains)) return false;
    std::ranges::transform(gains, errors, gains.begin(), [](double baseline, double own) {
        return std::abs(baseline) - std::abs(own);
    });
    const double gain = meanOf(gains);

    // Forecasts less than a horizon apart share their errors: Newey and West's (1987) variance.
    const std::vector<int> days = joinedFolds(tournament.split().validation).rows;
    const int horizon = tournament.log().horizon;
    double variance = 0;
    for (std::size_t i = 0; i < days.size(); ++i) {
        for (std::size_t j = i; j < days.size() && days[j] - days[i] < horizon; ++j) {
            const double weight = i == j ? 1 : 2 * (1 - 1.0 * (days[j] - days[i]) / horizon);
            variance += weight * (gains[i] - gain) * (gains[j] - gain);
        }
    }
    // That variance is too small when validation is only a few horizons long.
    const double margin = 1 + 4.0 * horizon / (days.back() - days.front() + 1);
    return gain > margin * std::sqrt(std::max(0.0, variance)) / static_cast<double>(days.size());
}

}  // namespace digestwin
