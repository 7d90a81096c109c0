#include "studies/surrogate_stress.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/text.h"
#include "learn/forecast/log_view.h"
#include "learn/metrics.h"

namespace digestwin {
namespace {

constexpr int kFreeDays = 30;

/// The longest memory of any recipe has faded to a few millionths over this many days.
constexpr int kLeadInDays = 150;

SurrogateSeries sliceOf(const SurrogateSeries& series, int from, int to) {
    const auto slice = [&](const std::vector<double>& values) {
        return values.empty() ? values : std::vector(values.begin() + from, values.begin() + to);
    };
    return {slice(series.flow), slice(series.substrate), slice(series.tFactor),
            slice(series.methane)};
}

/// Days without an observation are left out.
double rmseOf(std::vector<double> errors) {
    for (double& error : errors) error *= error;
    return std::sqrt(meanOf(errors));
}

}  // namespace

Sheet noiseSheetOf(const SurrogateUnderTest& surrogate, RandomStream random,
                   const Monitor& monitor) {
    const std::vector<double>& truth = surrogate.series.methane;
    const int from = std::max(0, surrogate.rows.front() - kLeadInDays);
    const int to = surrogate.rows.back() + 1;
    std::vector<double> draws(to - from);
    std::ranges::generate(draws, [&] { return random.normal(); });

    Sheet sheet{.id = "noise",
                .title = "With a noisy meter",
                .headings = {{"noise_percent", "Noise (%)"},
                             {"rmse", withUnit("RMSE", surrogate.unit)},
                             {"persistence_rmse", "Of persistence"}}};
    for (const double percent : {0, 1, 2, 5, 10, 20}) {
        monitor.report("Adding noise", percent / 20);
        SurrogateSeries noisy = sliceOf(surrogate.series, from, to);
        std::ranges::transform(
            noisy.methane, draws, noisy.methane.begin(),
            [&](double gas, double draw) { return gas * (1 + draw * percent / 100); });
        const LagFeatures features = surrogate.recipe.features(noisy);
        const Track measured({.values = noisy.methane});
        std::vector<double> rows;
        std::vector<double> carried;
        for (const int row : surrogate.rows) {
            features.appendRow(row - from, rows);
            carried.push_back(KnownSeries(measured, row).heldAt(row - from - 1) - truth[row]);
        }
        std::vector<double> errors = surrogate.regressor.predict({rows, features.names.size()});
        std::ranges::transform(errors, surrogate.rows, errors.begin(),
                               [&](double predicted, int row) { return predicted - truth[row]; });
        sheet.rows.push_back({percent, rmseOf(errors), rmseOf(carried)});
    }
    sheet.finding = fmt::format(
        "The surrogate learnt from exact methane. With 5 % of synthetic noise on the lagged "
        "methane, "
        "its RMSE goes from {} to {}.",
        formatNumber(sheet.numbers("rmse").front()),
        formatQuantity(sheet.where("noise_percent", 5.0).numbers("rmse").front(), surrogate.unit));
    return sheet;
}

Sheet freeRunSheetOf(const SurrogateUnderTest& surrogate, const Monitor& monitor) {
    constexpr std::size_t kMostRuns = 60;
    const std::vector<double>& truth = surrogate.series.methane;
    struct FreeRun {
        int start;  ///< In the whole series.
        int leadIn;
        SurrogateSeries series;
        double lastMeasured;
    };
    std::vector<FreeRun> runs;
    const std::size_t spacing = 1 + surrogate.rows.size() / kMostRuns;
    for (std::size_t i = 0; i < surrogate.rows.size(); i += spacing) {
        const int start = surrogate.rows[i];
        const int leadIn = std::min(start, kLeadInDays);
        if (start + kFreeDays > std::ssize(truth) || std::isnan(truth[start - 1])) continue;
        runs.push_back({start, leadIn, sliceOf(surrogate.series, start - leadIn, start + kFreeDays),
                        truth[start - 1]});
    }

    Sheet sheet{.id = "free-run",
                .title = "On its own predictions",
                .finding = fmt::format("The test is too short for a run of {} days.", kFreeDays),
                .headings = {{"day", "Day"},
                             {"rmse", withUnit("RMSE", surrogate.unit)},
                             {"persistence_rmse", "Of persistence"}}};
    if (runs.empty()) return sheet;
    for (int day = 0; day < kFreeDays; ++day) {
        monitor.report("Running free", 1.0 * day / kFreeDays);
        std::vector<double> rows;
        for (const FreeRun& run : runs)
            surrogate.recipe.features(run.series).appendRow(run.leadIn + day, rows);
        std::vector<double> errors = surrogate.regressor.predict({rows, rows.size() / runs.size()});
        std::vector<double> carried;
        for (std::size_t i = 0; i < runs.size(); ++i) {
            runs[i].series.methane[runs[i].leadIn + day] = errors[i];
            errors[i] -= truth[runs[i].start + day];
            carried.push_back(runs[i].lastMeasured - truth[runs[i].start + day]);
        }
        sheet.rows.push_back({day + 1.0, rmseOf(errors), rmseOf(carried)});
    }
    sheet.finding = fmt::format(
        "Over {} runs that are given the feed but no methane, the RMSE goes from {} on the first "
        "day "
        "to {} on day {}.",
        runs.size(), formatNumber(sheet.numbers("rmse").front()),
        formatQuantity(sheet.numbers("rmse").back(), surrogate.unit), kFreeDays);
    return sheet;
}

}  // namespace digestwin
