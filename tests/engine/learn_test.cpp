#include <algorithm>
#include <numeric>

#include "learn/boosted_trees.h"
#include "learn/lag_features.h"
#include "learn/metrics.h"
#include "learn/ridge.h"
#include "learn/stacked.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

constexpr std::size_t kWidth = 3;

/// Correlated features, and a target that is a known quadratic of them.
struct Problem {
    explicit Problem(double noise) {
        RandomStream random(5, "problem");
        for (int row = 0; row < 600; ++row) {
            const double a = random.normal();
            const double b = 100 + 10 * (a + random.normal());
            const double c = random.uniform();
            features.insert(features.end(), {a, b, c});
            targets.push_back(5 + 2 * a + 0.1 * a * b - 3 * c * c + noise * random.normal());
        }
    }

    [[nodiscard]] Samples samples() const { return {{features, kWidth}, targets}; }

    std::vector<double> features;
    std::vector<double> targets;
};

std::unique_ptr<BoostedTrees> trees(double learningRate = 0.1) {
    ParameterSet settings(boostingParameters());
    settings.set("learning_rate", learningRate);
    return std::make_unique<BoostedTrees>(settings, RandomStream(1, "trees"), 1);
}

/// The definition: the mean effect of revealing a feature, over all orders of revealing them.
std::vector<double> shapleyByEnumeration(const Regressor& model, const FeatureRows& background,
                                         std::span<const double> row) {
    std::vector<double> values(kWidth);
    std::array<std::size_t, kWidth> order{0, 1, 2};
    for (bool more = true; more; more = std::ranges::next_permutation(order).found) {
        std::vector<double> mixed(background.values.begin(), background.values.end());
        for (const std::size_t feature : order) {
            const double before = meanOf(model.predict({mixed, kWidth}));
            for (std::size_t i = feature; i < mixed.size(); i += kWidth) mixed[i] = row[feature];
            values[feature] += (meanOf(model.predict({mixed, kWidth})) - before) / 6;
        }
    }
    return values;
}

SurrogateSeries rampSeries() {
    SurrogateSeries series;
    for (int day = 0; day < 40; ++day) {
        series.flow.push_back(100 + day);
        series.substrate.push_back(200 + day);
        series.tFactor.push_back(day);
        series.methane.push_back(400 + day);
    }
    return series;
}

std::vector<double> rowOf(const LagFeatures& features, int day) {
    std::vector<double> row(features.columns.size());
    std::ranges::transform(features.columns, row.begin(),
                           [&](const auto& column) { return column[day]; });
    return row;
}

}  // namespace

class LearnTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // The example in scikit-learn's guide to regression metrics.
    void metricsMatchPublishedValues() {
        const Metrics metrics =
            score(std::vector{3.0, -0.5, 2.0, 7.0}, std::vector{2.5, 0.0, 2.0, 8.0});
        VERIFY_NEAR(metrics.r2, 0.9486, 1e-4);
        VERIFY_NEAR(metrics.rmse, std::sqrt(0.375), 1e-12);
        VERIFY_NEAR(metrics.mae, 0.5, 1e-12);
        VERIFY_NEAR(metrics.mapePercent, 32.74, 0.01);
        const Metrics flat = score(std::vector{0.0, 0.0}, std::vector{1.0, 1.0});
        QVERIFY(std::isnan(flat.r2) && std::isnan(flat.mapePercent));
    }

    void ridgeRecoversAQuadratic() {
        const Problem problem(0);
        Ridge ridge(Ridge::Terms::WithProducts);
        ridge.fit(problem.samples().slice(0, 500), {});
        const Samples unseen = problem.samples().slice(500, 600);
        VERIFY_NEAR(score(unseen.targets, ridge.predict(unseen.features)).rmse, 0.0, 1e-4);
    }

    void ridgeShrugsOffMissingAndWildValues() {
        const Problem problem(1);
        Ridge ridge(Ridge::Terms::Linear);
        ridge.fit(problem.samples(), {});
        const std::vector rows{kMissing, kMissing, kMissing, 1e9, 100.0, 0.5};
        const std::vector<double> predicted = ridge.predict({rows, kWidth});
        VERIFY_NEAR(predicted[0], meanOf(problem.targets), 1e-9);
        QVERIFY(predicted[1] < 3 * std::ranges::max(problem.targets));
    }

    void ridgeShapValuesMeetTheirDefinition() {
        const Problem problem(1);
        const FeatureRows rows = problem.samples().features;
        Ridge ridge(Ridge::Terms::WithProducts);
        ridge.fit(problem.samples(), {});
        const Attributions explained = ridge.explain(rows.slice(0, 5));
        for (std::size_t row = 0; row < 5; ++row) {
            const std::vector<double> expected =
                shapleyByEnumeration(ridge, rows, rows.slice(row, row + 1).values);
            for (std::size_t i = 0; i < kWidth; ++i)
                VERIFY_NEAR(explained.row(row)[i], expected[i], 1e-9);
        }
    }

    void shapValuesSumToThePrediction() {
        Problem problem(1);
        problem.features[1] = kMissing;
        const FeatureRows rows = problem.samples().features.slice(0, 50);
        std::vector<std::unique_ptr<Regressor>> models;
        models.push_back(trees());
        models.push_back(
            std::make_unique<Stacked>(std::make_unique<Ridge>(Ridge::Terms::Linear), trees()));
        for (const auto& model : models) {
            model->fit(problem.samples(), {});
            const std::vector<double> predicted = model->predict(rows);
            const Attributions explained = model->explain(rows);
            for (std::size_t row = 0; row < rows.size(); ++row) {
                const auto values = explained.row(row);
                // XGBoost works in single precision.
                VERIFY_NEAR(std::reduce(values.begin(), values.end(), explained.bases[row]),
                            predicted[row], 2e-4);
            }
        }
    }

    void treesKeepTheirBestRound() {
        const Problem problem(8);
        const auto model = trees(0.5);
        std::vector<Loss> losses;
        model->fit(problem.samples(),
                   {.onLoss = [&](const Loss& loss) { losses.push_back(loss); }});
        const Loss best = std::ranges::min(losses, {}, &Loss::validation);
        QCOMPARE(losses.back().round, best.round + 40);
        const Samples heldOut = problem.samples().slice(540, 600);
        VERIFY_NEAR(score(heldOut.targets, model->predict(heldOut.features)).rmse, best.validation,
                    1e-4);
    }

    void theRecipesHaveThePublishedFeatures() {
        QCOMPARE(rowOf(baseFeatures(rampSeries()), 30),
                 (std::vector<double>{230, 130, 229, 225, 220, 215, 210, 205, 200, 129, 125, 120,
                                      115, 110, 105, 100}));
        std::vector<double> expected{230, 130, 30, 30 * 230, 30 * 130};
        const auto addLags = [&](const auto& valueOn) {
            for (const int lag : {1, 2, 3, 5, 10, 15, 20}) expected.push_back(valueOn(30 - lag));
        };
        addLags([](int day) { return 200 + day; });
        addLags([](int day) { return 100 + day; });
        addLags([](int day) { return day; });
        addLags([](int day) { return day * (200 + day); });
        addLags([](int day) { return 400 + day; });
        QCOMPARE(rowOf(lagFeatures(rampSeries()), 30), expected);
    }

    void noRecipeSeesTheMethaneThatItPredicts() {
        SurrogateSeries changed = rampSeries();
        std::fill(changed.methane.begin() + 30, changed.methane.end(), -1);
        std::fill(changed.flow.begin() + 31, changed.flow.end(), -1);
        for (const auto features : {baseFeatures, lagFeatures, memoryFeatures}) {
            QCOMPARE(rowOf(features(changed), 30), rowOf(features(rampSeries()), 30));
        }
    }
};

DIGESTWIN_TEST(LearnTest)

}  // namespace digestwin::testing

#include "learn_test.moc"
