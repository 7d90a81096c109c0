#include "studies/surrogate.h"

#include <QJsonArray>

#include "studies/simulation.h"
#include "studies/training_figures.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

SurrogateOptions shortRun(const char* recipe = "auto") {
    SurrogateOptions options{.recipe = recipeNamed(recipe)};
    options.recipe.settings.set("days", 1500);
    return options;
}

}  // namespace

class SurrogateTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    // The published result is an R2 of 0.979. This is the slowest test, at about a minute.
    void lagReachesThePublishedScoreAndAutoQuartersItsError() {
        SurrogateOptions options{.recipe = recipeNamed("lag")};
        options.recipe.settings.set("explained_days", 4);
        const TrainingResult lag = trainSurrogate(options);
        const TrainingResult automatic = trainSurrogate({});
        QCOMPARE(lag.explanation.features.size(), 40U);
        QCOMPARE(lag.testDays.size(), (10'000U - 100 - 20) / 5);
        QCOMPARE(lag.testDays, automatic.testDays);
        QVERIFY(lag.scoreOf("lag").test.r2 >= 0.97);
        QVERIFY(automatic.scoreOf("auto").test.rmse <= lag.scoreOf("lag").test.rmse / 4);

        for (const TrainingResult* result : {&lag, &automatic}) {
            const Table shap = result->shapTable();
            QVERIFY(!shap.days.empty());
            for (std::size_t row = 0; row < shap.days.size(); ++row) {
                double sum = 0;
                for (const Column& column : std::span(shap.columns).subspan(1))
                    sum += column.values[row];
                // Thousands of trees are summed in single precision.
                VERIFY_NEAR(sum / shap.column("predicted").values[row], 1.0, 2e-5);
            }
        }
    }

    void baseUsesThePublishedDataset() {
        const TrainingResult result = trainSurrogate({.recipe = recipeNamed("base")});
        QCOMPARE(result.explanation.features.size(), 16U);
        QCOMPARE(result.manifest["split"]["train_from"].toInt(), 50 + 30 + 1);
        QCOMPARE(result.testDays.back(), 30'000);
        VERIFY_CONTAINS(result.manifest["data"]["scenario_toml"].toString(),
                        "season_amplitude = 0\n");
        const double r2 = result.scoreOf("base").test.r2;
        QVERIFY(r2 > 0.5 && r2 < 0.8);
    }

    void aSavedRunGivesTheSameSurrogate() {
        const Scratch scratch;
        SurrogateOptions options = shortRun();
        const TrainingResult direct = trainSurrogate(options);
        Scenario scenario = presetNamed(kReferencePreset);
        scenario.parameters.set("days", 1500);
        saveRun(simulate(scenario), scratch.path("run.h5"));
        options.data = readInputFile(scratch.path("run.h5"));
        QCOMPARE(trainSurrogate(options).predicted, direct.predicted);
    }

    void theTestDaysTeachItNothing() {
        Scenario scenario = presetNamed(kReferencePreset);
        scenario.parameters.set("days", 1500);
        for (const char* recipe : {"auto", "base"}) {
            SurrogateOptions options = shortRun(recipe);
            InputFile file{{.table = simulate(scenario).run.table()}};
            options.data = file;
            const TrainingResult before = trainSurrogate(options);
            for (Column& column : file.table.columns) {
                std::fill(column.values.begin() + before.testDays.front(), column.values.end(), 7);
            }
            options.data = file;
            QCOMPARE(trainSurrogate(options).predicted.front(), before.predicted.front());
        }
    }

    void everyFigureAndTableSaysSynthetic() {
        const TrainingResult result = trainSurrogate(shortRun());
        QVERIFY(result.predictionsTable().synthetic && result.shapTable().synthetic);
        QVERIFY(toJson(result)["synthetic"].toBool());
        QCOMPARE(figuresOf(result).size(), 6U);
        for (const Figure& figure : figuresOf(result)) QVERIFY(figure.synthetic);
    }

    void noiseAndFreeRunningCostWhatTheyShould() {
        SurrogateOptions options;
        options.recipe.settings.set("days", 3000);
        const TrainingResult result = trainSurrogate(options);
        const double exact = result.scoreOf("auto").test.rmse;
        const Sheet& noise = *result.sheet("noise");
        VERIFY_NEAR(noise.numbers("rmse").front() / exact, 1.0, 1e-3);
        QVERIFY(std::ranges::is_sorted(noise.numbers("rmse")) &&
                noise.numbers("rmse").back() > 10 * exact);
        // Independent errors add in squares.
        const double expected =
            std::hypot(result.scoreOf(kPersistence).test.rmse, 0.2 * meanOf(result.observed));
        VERIFY_NEAR(noise.numbers("persistence_rmse").back() / expected, 1.0, 0.1);

        const std::vector<double> free = result.sheet("free-run")->numbers("rmse");
        QCOMPARE(free.size(), 30U);
        VERIFY_NEAR(free.front() / exact, 1.0, 0.4);
        QVERIFY(free.back() > 1.5 * free.front());

        // The base recipe reads no methane.
        options.recipe = recipeNamed("base");
        options.recipe.settings.set("days", 600);
        const std::vector<double> deaf = trainSurrogate(options).sheet("noise")->numbers("rmse");
        QCOMPARE(deaf.back(), deaf.front());
    }

    void dataWithNothingToLearnAreRefused() {
        SurrogateOptions options = shortRun();
        Scenario scenario = presetNamed(kOpeningPreset);
        scenario.parameters.set("mu_max2", 0.1);
        options.data = scenario;
        VERIFY_REFUSED(trainSurrogate(options), "makes no methane");
        options.recipe.settings.set("days", 200);
        options.recipe.settings.set("dropped_days", 150);
        VERIFY_REFUSED(trainSurrogate(options), "Only 30 days are left");
    }

    void cancellingStopsAtTheNextRound() {
        std::stop_source stop;
        int rounds = 0;
        const Monitor monitor{.stop = stop.get_token(), .onLoss = [&](const Loss&) {
                                  if (++rounds == 3) stop.request_stop();
                              }};
        QVERIFY(trainSurrogate(shortRun("lag"), monitor).outcome == Outcome::Cancelled);
        QCOMPARE(rounds, 3);
    }
};

DIGESTWIN_TEST(SurrogateTest)

}  // namespace digestwin::testing

#include "surrogate_test.moc"
