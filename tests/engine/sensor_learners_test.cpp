// The expected values are those of scikit-learn 1.9.1, XGBoost 3.4.2 and SciPy 1.17 on `wave`.
#include <algorithm>

#include "learn/boosted_trees.h"
#include "learn/learners/gaussian_process.h"
#include "learn/learners/linear_regression.h"
#include "learn/learners/multilayer.h"
#include "learn/learners/standardised.h"
#include "learn/metrics.h"
#include "learn/sensor/miss_forest.h"
#include "learn/sensor/series.h"
#include "learn/sensor/tuning.h"
#include "support/edition.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

SampleSet wave(int first, int count = 200) {
    SampleSet set{.width = 3};
    for (int whole = first; whole < first + count; ++whole) {
        const double i = whole;
        const double a = std::sin(0.37 * i * i);
        const double b = std::cos(0.7 * i + 0.011 * i * i);
        set.values.insert(set.values.end(), {a, b, std::sin(2.9 * i + 0.5)});
        set.targets.push_back(std::sin(2 * a) + b * b / 2 + 0.1 * std::sin(17.1 * i));
    }
    return set;
}

double largestGap(std::span<const double> a, std::span<const double> b) {
    double gap = a.size() == b.size() ? 0 : INFINITY;
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
        gap = std::abs(a[i] - b[i]) <= gap ? gap : std::abs(a[i] - b[i]);
    return gap;
}

std::vector<double> firstThree(Regressor&& regressor) {
    regressor.fit(wave(1), {});
    return regressor.predict(wave(201, 3).features());
}

double laterRmse(Regressor&& regressor) {
    regressor.fit(wave(1), {});
    const SampleSet later = wave(201);
    return score(later.targets, regressor.predict(later.features())).rmse;
}

RandomStream stream() {
    return {1, "test"};
}

}  // namespace

class SensorLearnersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void mutualInformationIsScikitLearns() {
        const SampleSet set = wave(1);
        const std::array expected{1.2085009171, 0.4248857594, 0.0552228175};
        for (std::size_t i = 0; i < expected.size(); ++i)
            VERIFY_NEAR(mutualInformation(set.features().column(i), set.targets), expected.at(i),
                        1e-9);
    }

    void mutualInformationOfNormalsHasItsClosedForm() {
        RandomStream random = stream();
        std::vector<double> a;
        std::vector<double> b;
        for (int i = 0; i < 4000; ++i)
            b.push_back(0.8 * a.emplace_back(random.normal()) + 0.6 * random.normal());
        a[5] = kMissing;
        VERIFY_NEAR(mutualInformation(a, b), -std::log(1 - 0.8 * 0.8) / 2, 0.04);
        VERIFY_NEAR(mutualInformation(a, std::vector(a.size(), 7.0)), 0.0, 0.04);
    }

    void exactLearnersAreScikitLearns() {
        QVERIFY(largestGap(firstThree(Standardised(std::make_unique<LinearRegression>())),
                           std::array{1.0521538993, -0.7342774786, -0.7820630736}) < 1e-9);
        QVERIFY(largestGap(firstThree(BoostedTrees(BoostedTrees::Plan(), stream())),
                           std::array{1.0901545, -0.57526296, -0.9880031}) < 1e-6);

        const SampleSet set = wave(1);
        const Samples samples = set;
        RandomStream random = stream();
        const RegressionTree tree(RegressionTree::Nursery(samples), std::vector(200, 1.0),
                                  {.leafWeight = 5}, random);
        const std::array atDepthFour{1.0770824247, -0.5576145814, -0.8044164789};
        for (int row = 0; row < 3; ++row)
            VERIFY_NEAR(tree.predict(wave(201 + row, 1).values, 4), atDepthFour.at(row), 1e-9);
    }

    void theGaussianProcessIsScikitLearns() {
        GaussianProcess fixed({{0.8, 1.2, 3}, 1.5, 0.02});
        fixed.fit(wave(1), {});
        const std::vector<double> quantiles =
            fixed.quantiles(wave(201, 3).features(), std::array{0.5, 0.8413447461});
        QVERIFY(largestGap(quantiles, std::array{1.2329221618, 1.2329221618 + 0.1660744963,
                                                 -0.5800730004, -0.5800730004 + 0.1677245846,
                                                 -1.0048030452, -1.0048030452 + 0.1799916571}) <
                1e-6);
        GaussianProcess fitted;
        fitted.fit(wave(1), {});
        VERIFY_NEAR(fitted.kernel().lengths[0], 2.07, 0.2);
        VERIFY_NEAR(fitted.kernel().lengths[1], 3.77, 0.4);
        QVERIFY(fitted.kernel().lengths[2] > 50);
        VERIFY_NEAR(fitted.kernel().noise, 0.00473, 0.0003);
    }

    void randomLearnersScoreAsScikitLearns() {
        // Its seeds give 0.114 to 0.116, 0.166 to 0.170, and a mean of 0.180 over twenty.
        VERIFY_NEAR(laterRmse(RandomForest(stream(), {300})), 0.115, 0.005);
        VERIFY_NEAR(
            laterRmse(RandomForest(
                stream(), {300, {.featureShare = RegressionTree::Limits::kRootOfFeatures}})),
            0.168, 0.012);
        if (!hasNetworks()) return;
        std::vector<double> errors;
        for (Seed seed = 0; seed < 10; ++seed)
            errors.push_back(laterRmse(Multilayer({{128, 64}}, {}, {seed, "test"})));
        VERIFY_NEAR(meanOf(errors), 0.180, 0.04);
    }

    void aNormalisedNetworkPredictsAsItWasTrained() {
        if (!hasNetworks()) QSKIP(kNoNetworks);
        QVERIFY(laterRmse(Multilayer({{64, 32}},
                                     {.epochs = 60,
                                      .batch = 64,
                                      .learningRate = 0.01,
                                      .dropout = 0.1,
                                      .batchNorm = true,
                                      .oneCycle = true},
                                     stream())) < 0.14);
    }

    void shortCutsThroughAGridChangeNoPrediction() {
        const SampleSet set = wave(1, 40);
        const SampleSet later = wave(201, 5);
        // A forest that is cut short draws its features in another order, so those are left out.
        for (const auto& [grid, count, checked] :
             {std::tuple(forestGrid(stream()), 36U, std::vector{0, 1, 7, 30}),
              std::tuple(boostingGrid(stream()), 72U, std::vector{6, 7, 23, 71})}) {
            const Grid::Predictions all = grid.tryAll(set, later.features(), {});
            QCOMPARE(all.size(), count);
            QCOMPARE(grid.settings.size(), count);
            for (const int setting : checked) {
                const auto learner = grid.make(setting);
                learner->fit(set, {});
                QVERIFY(largestGap(learner->predict(later.features()), all[setting]) < 1e-6);
            }
        }
        QCOMPARE(torchMlpGrid(stream()).settings.size(), 24U);
        QCOMPARE(realMlpGrid(stream()).settings.size(), 36U);
    }

    void tuningChoosesOnRowsThatItHeldOut() {
        // The deepest trees fit their own rows best, but noise is all that there is to fit.
        SampleSet noise = wave(1);
        RandomStream random = stream();
        for (double& target : noise.targets) target = random.normal();
        Tuned tuned({{"deep", "stumps"}, [](std::size_t setting) {
                         return std::make_unique<RandomForest>(
                             stream(), RandomForest::Plan{30, {setting == 0 ? 64 : 1}});
                     }});
        tuned.fit(noise, {});
        QCOMPARE(tuned.chosen(), "stumps");
    }

    void smoothingIsSavitzkyAndGolaysAtTheLastDay() {
        const std::vector days{1, 2, 3, 4, 5, 6, 7, 8};
        const std::array weights{5.0, -3.0, -6.0, -4.0, 3.0, 15.0, 32.0};
        for (std::size_t i = 0; i < weights.size(); ++i) {
            std::vector<double> pulse(days.size());
            pulse[i] = 42;
            pulse.back() = 1e6;
            VERIFY_NEAR(smoothedCausally(days, pulse, 7, 2)[6], weights.at(i), 1e-6);
        }
        const std::vector uneven{1, 2, 5, 6, 9, 10};
        const std::vector smooth =
            smoothedCausally(uneven, std::vector{1.0, 4.0, 25.0, kMissing, 81.0, 100.0}, 10, 2);
        QVERIFY(std::isnan(smooth[3]));
        VERIFY_NEAR(smooth.back(), 100.0, 1e-6);
    }

    void missForestBeatsTheMedianAndKeepsWhatIsThere() {
        const auto rowsOf = [](int first) {
            const SampleSet set = wave(first);
            std::vector<double> values;
            for (std::size_t row = 0; row < set.targets.size(); ++row)
                values.insert(values.end(),
                              {set.values[3 * row], set.values[3 * row + 1], set.targets[row]});
            return values;
        };
        std::vector<double> training = rowsOf(1);
        for (std::size_t i = 0; i < training.size(); i += 10) training[i] = kMissing;
        const MissForest imputer({training, 3}, 3, stream(), {});
        const std::vector<double> truth = rowsOf(201);
        std::vector<double> gappy = truth;
        for (std::size_t i = 2; i < gappy.size(); i += 3) gappy[i] = kMissing;
        const std::vector<double> filled = MissForest(imputer.save()).fill({gappy, 3});
        const FeatureRows rows{filled, 3};
        QCOMPARE(rows.column(0), (FeatureRows{truth, 3}.column(0)));
        QVERIFY(score(FeatureRows{truth, 3}.column(2), rows.column(2)).r2 > 0.9);
        QCOMPARE(imputer.fill({std::span(gappy).first(3), 3}).back(), filled[2]);
    }
};

DIGESTWIN_TEST(SensorLearnersTest)

}  // namespace digestwin::testing

#include "sensor_learners_test.moc"
