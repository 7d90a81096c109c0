#include <algorithm>
#include <numeric>

#include "core/random.h"
#include "learn/forecast/conformal.h"
#include "learn/forecast/ensemble.h"
#include "learn/forecast/feed_response.h"
#include "learn/forecast/physics_limits.h"
#include "learn/metrics.h"
#include "learn/ridge.h"
#include "learn/shapley.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

Track trackOf(std::vector<double> values) {
    return Track({.values = std::move(values)});
}

/// The share of rows from `from` that the band of persistence's forecasts covers.
double coverageOf(const std::vector<double>& gas, int from) {
    const DailyLog log{.target = trackOf(gas)};
    Forecasts forecasts(log);
    forecasts.fill(Persistence(), 0, log.rows(), {});
    const std::vector<double> halfWidths = ConformalBand().follow(forecasts, 1);
    std::vector<double> hits;
    for (int row = from; row < log.rows(); ++row)
        hits.push_back(std::abs(forecasts.errorAt(row, 1)) <= halfWidths[row] ? 1 : 0);
    return meanOf(hits);
}

}  // namespace

class ForecastPartsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aViewEndsAtItsOrigin() {
        DailyLog log{.target = trackOf({1, kMissing, 3, 4, 5, 6}),
                     .feeds = {trackOf({1, 2, 3, 4, 5, 6})},
                     .inputs = {trackOf({1, 2, 3, 4, 5, 6})},
                     .horizon = 2};
        const LogView view(log, 2);
        QVERIFY(std::isnan(view.target()[3]) && std::isnan(view.feed(0)[3]));
        QCOMPARE(view.target().heldAt(5), 3);
        QCOMPARE(view.target().heldAt(1), 1);
        QVERIFY(std::isnan(view.target().heldAt(1, 1)));
        // Two days apart, the older value weighs 1/e in the two-day mean.
        VERIFY_NEAR(view.target().meanAt(5, Memory::Days), (3 + std::exp(-1)) / (1 + std::exp(-1)),
                    1e-12);
        QCOMPARE(view.rewoundTo(5).origin(), 2);
        log.feedPlanKnown = true;
        QCOMPARE(view.feed(0)[4], 5);
        QVERIFY(std::isnan(view.feed(0)[5]) && std::isnan(view.input(0)[3]));
    }

    // In the game where a product needs all its factors, each factor has an equal share of it.
    void shapleyValuesMatchAClosedForm() {
        for (const std::size_t players : {3U, 8U, 20U}) {
            const bool exact = players <= 8;
            const Attributions values = shapleyValues(players, [&](std::span<const Coalition> all) {
                std::vector<double> worth;
                for (const Coalition& in : all) {
                    worth.push_back(7 + (in[0] ? 2 : 0) + (in[1] && in[2] ? 10 : 0) +
                                    (exact && in[0] && in[1] && in[2] ? 3 : 0));
                }
                return worth;
            });
            const double third = exact ? 1 : 0;
            QCOMPARE(values.bases.front(), 7);
            VERIFY_NEAR(values.values[0], 2 + third, 1e-12);
            VERIFY_NEAR(values.values[2], 5 + third, 1e-12);
            VERIFY_NEAR(std::reduce(values.values.begin(), values.values.end()), 12 + 3 * third,
                        1e-12);
        }
    }

    // Independent errors are best weighed by the inverses of their variances.
    void ensembleWeightsMatchTheirClosedForm() {
        const std::vector<std::vector<double>> errors{{1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0},
                                                      {0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2, 0},
                                                      {0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2}};
        VERIFY_NEAR(Ensemble::bestWeights(errors)[0], 2.0 / 3, 1e-9);
        VERIFY_NEAR(Ensemble::bestWeights({errors[0], errors[1]})[0], 0.8, 1e-12);
        QCOMPARE(Ensemble::bestWeights({std::vector(12, 1.0), std::vector(12, 2.0)}),
                 (std::vector{1.0, 0.0}));
        QCOMPARE(Ensemble::bestWeights({{1}, {5}}), (std::vector{0.5, 0.5}));
    }

    void aBandCoversNineDaysInTenAsTheNoiseChanges() {
        RandomStream random(3, "band");
        for (const double growth : {0.0, 0.004, -0.004}) {
            std::vector<double> gas;
            for (int day = 0; day < 2000; ++day)
                gas.push_back(1e6 + std::exp(growth * day) * std::pow(random.normal(), 3));
            VERIFY_NEAR(coverageOf(gas, 100), 0.9, 0.02);
        }
    }

    // Of 19 errors, the 18th smallest bounds the next with a chance of 18 in 20.
    void aBandIsTheConformalQuantile() {
        SavedModel saved{ConformalBand::kKind, {kIntervalLevel, 0}};
        for (int size = 19; size > 11; --size) saved.numbers.push_back(size);
        QVERIFY(std::isnan(ConformalBand(saved).halfWidth()));
        for (int size = 11; size > 0; --size) saved.numbers.push_back(size);
        QCOMPARE(ConformalBand(saved).halfWidth(), 18);
    }

    void theFeedResponseFindsTheYieldsOfAFirstOrderPlant() {
        RandomStream random(4, "first order");
        std::vector<double> gas;
        std::array<std::vector<double>, 2> feeds;
        double stored = 0;
        for (int day = 0; day < 400; ++day) {
            feeds[0].push_back(20 * random.uniform());
            feeds[1].push_back(day < 300 ? 0 : 20 * random.uniform());
            stored = std::lerp(80 * feeds[0].back(), stored, std::exp(-1 / 3.0));
            gas.push_back(stored + 30 * feeds[1].back() + random.normal());
        }
        DailyLog log{.target = trackOf(gas),
                     .feeds = {trackOf(feeds[0]), trackOf(feeds[1])},
                     .horizon = 7,
                     .feedPlanKnown = true};
        log.response = feedResponseOf(log);
        // Within a few times the meter's noise, or 1 % a month after the second feed has come.
        for (const auto& [origin, tolerance] :
             {std::pair(250, 5.0), std::pair(330, 10.0), std::pair(390, 5.0)})
            VERIFY_NEAR(LogView(log, origin).responsePath().back(), gas[origin + 7], tolerance);
    }

    void groupedRidgeIgnoresNoiseOutliersAndWhatItHasHardlySeen() {
        RandomStream random(5, "groups");
        std::vector<double> features;
        std::vector<double> targets;
        std::vector<int> groups(22, 1);
        groups.front() = 0;
        groups.back() = 2;
        for (int row = 0; row < 300; ++row) {
            for (int i = 0; i < 21; ++i) features.push_back(2 * random.uniform() - 1);
            features.push_back(row >= 292 ? row - 291 : 0);
            targets.push_back(3 * features[features.size() - 22] + 0.1 * random.normal() +
                              (row % 50 == 0 ? 100 : 0) + features.back());
        }
        Ridge ridge(Ridge::Terms::Linear);
        ridge.fit({{features, 22}, targets, groups}, {});
        std::vector<double> row(22, 0.9);
        row.front() = 0.5;
        row.back() = 1000;
        VERIFY_NEAR(ridge.predict({row, 22}).front(), 1.5, 0.15);
    }

    void theCeilingIsTheLargestLoadOfTheRetentionTime() {
        DailyLog log{
            .target = trackOf(std::vector(9, 1.0)),
            .feeds = {trackOf({1, 1, 1, 1, 1, 1, 1, 9, 1})},
            .horizon = 3,
            .physics = {.potential = trackOf({50, 10, 30, 0, 0, kMissing, kMissing, kMissing, 99}),
                        .potentialPerFeed = {trackOf({10, 10, 10, 10, 10, 10, 77, 77, 77})},
                        .usualRetentionDays = 4}};
        QCOMPARE(ceilingsOf(LogView(log, 3)), (Path{50, 50, 50}));
        QCOMPARE(ceilingsOf(LogView(log, 5)), (Path{30, 30, 30}));
        QVERIFY(std::isnan(ceilingsOf(LogView(log, 7)).front()));
        log.feedPlanKnown = true;
        QCOMPARE(ceilingsOf(LogView(log, 5)), (Path{30, 90, 90}));
    }

    void aYieldMayNotRiseOnlyWhileStabilityWorsensPastWarning() {
        const DailyLog log{
            .target = trackOf({100, 110, 120, 130}),
            .feeds = {trackOf({5, 5, 5, 5})},
            .physics = {.vfaOverAlkalinity = trackOf({0.1, 0.2, 0.4, 0.35}), .warningRatio = 0.3}};
        const LogView hindsight(log, 3);
        QVERIFY(std::isnan(souringLimit(hindsight, 0, 1)) &&
                std::isnan(souringLimit(hindsight, 2, 3)));
        QCOMPARE(souringLimit(hindsight, 1, 2), 110);
    }
};

DIGESTWIN_TEST(ForecastPartsTest)

}  // namespace digestwin::testing

#include "forecast_parts_test.moc"
