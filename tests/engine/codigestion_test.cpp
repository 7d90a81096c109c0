#include <algorithm>

#include "core/text.h"
#include "learn/fold_ensemble.h"
#include "learn/learners/feature_elimination.h"
#include "learn/learners/forests.h"
#include "learn/learners/nearest_neighbours.h"
#include "learn/learners/perceptron.h"
#include "learn/metrics.h"
#include "learn/ridge.h"
#include "studies/codigestion/planner.h"
#include "support/forecasts.h"
#include "support/gompertz_plant.h"

namespace digestwin::testing {
namespace {

ForecastOptions gompertzOptions(const std::string& csv, int horizon = 1) {
    ForecastOptions options = planningOptionsFor(logOf(csv), horizon, builtInFeedstocks());
    options.model = kGompertz;
    return options;
}

/// Six features, of which the target follows the second and the fifth.
struct Problem {
    explicit Problem(Seed seed, int count = 400) {
        RandomStream random(seed, "learners");
        for (int row = 0; row < count; ++row) {
            for (int feature = 0; feature < 6; ++feature) features.push_back(random.normal());
            targets.push_back(0.8 * features[6 * row + 1] + 0.5 * std::tanh(features[6 * row + 4]));
        }
    }

    [[nodiscard]] Samples samples() const { return {{features, 6}, targets}; }

    std::vector<double> features;
    std::vector<double> targets;
};

}  // namespace

class CodigestionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCurvesSlopesAreItsDifferences() {
        RandomStream random(1, "curves");
        for (int trial = 0; trial < 50; ++trial) {
            const GompertzCurve curve{50 + 300 * random.uniform(), 5 + 50 * random.uniform(),
                                      3 * random.uniform()};
            const double day = 12 * random.uniform();
            std::size_t slope = 0;
            for (const auto member :
                 {&GompertzCurve::potential, &GompertzCurve::rate, &GompertzCurve::lagDays}) {
                GompertzCurve moved = curve;
                moved.*member += 1e-6;
                ++slope;
                VERIFY_NEAR((moved.cumulative(day) - curve.cumulative(day)) / 1e-6,
                            curve.withSlopes(day).at(slope), 1e-3);
            }
        }
    }

    // A parameter counts as identifiable where the calibration itself says so.
    void calibrationRecoversWhatTheDataDetermine() {
        const GompertzPlant plant(18, 818, 0.002);
        const TrainingResult result = trainForecast(gompertzOptions(plant.csv()));
        int determined = 0;
        for (std::size_t i = 0; i < plant.feeds.size(); ++i) {
            const Sheet own =
                result.sheet("calibration")->where("feed", GompertzPlant::feedName(i));
            const std::array truth{plant.feeds[i].potential, plant.feeds[i].rate,
                                   plant.feeds[i].lag};
            for (std::size_t p = 0; p < truth.size(); ++p) {
                if (own.texts("the_data")[p] != "determine it") continue;
                ++determined;
                VERIFY_NEAR(own.numbers("value")[p], truth.at(p),
                            p == 2 ? 0.5 : 0.25 * truth.at(p));
                VERIFY_NEAR(own.numbers("value")[p], truth.at(p),
                            4 * own.numbers("standard_error")[p]);
            }
        }
        QVERIFY2(determined >= 15, qPrintable(QString::number(determined)));
        QCOMPARE(result.sheet("calibration")
                     ->where("feed", GompertzPlant::feedName(15))
                     .texts("the_data"),
                 std::vector<std::string>(3, "leave it open"));
        QVERIFY(result.scoreOf(kGompertz).test.mapePercent < 1);

        const Sheet& shares = *result.sheet("shares");
        double sum = 0;
        for (std::size_t feed = 1; feed <= 18; ++feed) sum += shares.numbersAt(feed).back();
        VERIFY_NEAR(sum, result.predicted.back(), 1e-6);
    }

    void missingFeedIsNotTakenAsZero() {
        ForecastOptions options = gompertzOptions(GompertzPlant(2, 300, 0.002).csv());
        std::ranges::fill(std::span(options.log.table.columns[1].values).subspan(270, 10),
                          kMissing);
        const TrainingResult result = trainForecast(options);
        // The feed is over half of the gas, and its usual amount is near the gap's only on average.
        const auto overGap = [](const std::vector<double>& gas) {
            return meanOf(std::span(gas).subspan(30, 10));
        };
        VERIFY_NEAR(overGap(result.predicted) / overGap(result.observed), 1.0, 0.2);
    }

    // A tonne of maize has 0.351 x 0.965 t of VS, at 180 to 540 Nm3 each.
    void aLibraryEntryBoundsItsFeed() {
        GompertzPlant plant(2, 200, 0.002);
        const std::string csv =
            toQString(plant.csv()).replace("Feed 1", "Maize feed").toStdString();
        const TrainingResult result = trainForecast(gompertzOptions(csv));
        VERIFY_CONTAINS(toQString(joined(result.notes)), "as the library's 'Maize'");
        const Sheet& sheet = *result.sheet("calibration");
        VERIFY_NEAR(sheet.numbers("low").front(), 0.351 * 0.965 * 180, 1e-9);
        VERIFY_NEAR(sheet.numbers("high").front(), 0.351 * 0.965 * 540, 1e-9);
        for (std::size_t row = 0; row < sheet.rows.size(); ++row)
            QVERIFY(sheet.numbers("low")[row] <= sheet.numbers("value")[row] &&
                    sheet.numbers("value")[row] <= sheet.numbers("high")[row]);
    }

    void theHybridBeatsGompertzOnMuscatine() {
        if (muscatineLog().empty()) QSKIP(kNoPublicData);
        ForecastOptions options = planningOptionsFor(readInputFile(muscatineLog()), 1, {});
        options.testFrom = "2022-08-26";
        const TrainingResult result = trainForecast(options);
        QCOMPARE(result.testDays.size(), 218U);
        QVERIFY(result.scoreOf(kHybrid).test.mae <= 16);
        QVERIFY(result.scoreOf(kHybrid).test.mae < result.scoreOf(kGompertz).test.mae);
    }

    void theComparisonHasEachModelWithAndWithoutOffset() {
        ForecastOptions options = optionsFor(syntheticLog(kLogDays), 1, true);
        options.codigestion = true;
        const TrainingResult result = trainForecast(options);
        QCOMPARE(result.scores.size(), runnableModels().size() - 1);  // All but the twin.
        const Sheet& days = *result.sheet("comparison-days");
        const Sheet hybrid = result.sheet("comparison")->where("model", kHybrid);
        QCOMPARE(hybrid.numbers("offset_mape_percent").front(),
                 score(result.observed, days.numbers("gompertz-hybrid-offset")).mapePercent);
        const auto offsetOn = [&](std::size_t day) {
            return days.numbers("gompertz-offset")[day] - days.numbers(kGompertz)[day];
        };
        QVERIFY(offsetOn(0) != 0);
        VERIFY_NEAR(offsetOn(59), offsetOn(0), 1e-9);
    }

    void neighboursAreTheNearestFive() {
        const std::vector<double> places{0, 1, 2, 3, 4, 50, 60};
        const std::vector<double> query{0.5, 3};
        NearestNeighbours uniform(NearestNeighbours::Weights::Uniform);
        uniform.fit({{places}, places}, {});
        VERIFY_NEAR(uniform.predict({query}).front(), 2.0, 1e-12);
        NearestNeighbours weighted(NearestNeighbours::Weights::Distance);
        weighted.fit({{places}, places}, {});
        VERIFY_NEAR(weighted.predict({query}).front(),
                    (1 / 0.5 + 2 / 1.5 + 3 / 2.5 + 4 / 3.5) / (4 + 1 / 1.5 + 1 / 2.5 + 1 / 3.5),
                    1e-9);
        VERIFY_NEAR(weighted.predict({query}).back(), 3.0, 1e-6);
    }

    void eachLearnerLearnsAndIsStoredExactly() {
        const Problem training(1);
        const Problem test(2);
        const RandomStream random(1, "learner");
        const auto elimination = std::make_shared<FeatureElimination>(
            [] { return std::make_unique<Ridge>(Ridge::Terms::Linear); });
        std::vector<std::shared_ptr<Regressor>> learners{
            std::make_shared<NearestNeighbours>(NearestNeighbours::Weights::Distance),
            std::make_shared<RandomForest>(random, RandomForest::Plan{30, {.leafWeight = 3}}),
            std::make_shared<AdaBoost>(random), elimination};
        if (hasNetworks()) learners.push_back(std::make_shared<Perceptron>(random));
        for (const auto& learner : learners) {
            learner->fit(training.samples(), {});
            const std::vector<double> predicted = learner->predict(test.samples().features);
            QVERIFY2(score(test.targets, predicted).r2 > 0.8, learner->save().kind.c_str());
            QCOMPARE(loadRegressor(learner->save())->predict(test.samples().features), predicted);
        }
        QCOMPARE(elimination->kept().size(), 3U);
        QVERIFY(std::ranges::includes(elimination->kept(), std::array{1U, 4U}));
    }

    void aFoldIsKeptOnlyIfItBeatsPersistence() {
        const Problem problem(3, 200);
        FoldEnsemble beaten(5, RandomStream(1, "folds"));
        beaten.fit(problem.samples(), problem.targets, {});
        QVERIFY(beaten.empty());
        FoldEnsemble winning(5, RandomStream(1, "folds"));
        winning.fit(problem.samples(), std::vector<double>(200), {});
        QCOMPARE(std::ranges::count(winning.verdicts(), true, &FoldEnsemble::Verdict::kept), 5);
        const Problem test(4);
        QVERIFY(score(test.targets, winning.predict(test.samples().features)).r2 > 0.95);
    }
};

DIGESTWIN_TEST(CodigestionTest)

}  // namespace digestwin::testing

#include "codigestion_test.moc"
