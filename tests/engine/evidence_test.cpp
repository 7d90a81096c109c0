// The rules of evidence of docs/learning.md, each over every forecaster.
#include <algorithm>

#include <QJsonArray>
#include <QRegularExpression>

#include "core/files.h"
#include "core/threads.h"
#include "studies/evidence_figures.h"
#include "studies/explanation_figures.h"
#include "studies/forecast/fitted_forecast.h"
#include "studies/manifest.h"
#include "studies/project/rerun.h"
#include "studies/training_figures.h"
#include "support/forecasts.h"

namespace digestwin::testing {
namespace {

TrainingResult trained(ForecastOptions options, const std::string& model) {
    options.model = model;
    return trainForecast(options);
}

std::vector<Figure> everyFigureOf(const TrainingResult& result) {
    std::vector<Figure> figures = figuresOf(result);
    std::ranges::move(evidenceFiguresOf(result), std::back_inserter(figures));
    figures.insert(figures.end(),
                   {beeswarmFigure(result), dependenceFigure(result, 0), waterfallFigure(result, 0),
                    FittedForecast(result).predict({}).figure});
    return figures;
}

/// A reactor that learns from another too, with every measurement after `lastKnown` changed, but
/// feed only after `lastPlanned`. Its own gas is never blanked, so that there is still a test.
ForecastOptions changedAfter(int lastKnown, int lastPlanned, double factor, int horizon,
                             bool plan) {
    RandomStream random(3, "two reactors");
    std::string csv = "Day,Reactor,Biogas (m3/d),Feed (t/d),VS (%),VFA (mg/L),Alkalinity (mg/L)\n";
    for (int day = 0; day < kLogDays; ++day) {
        for (const char* reactor : {"A", "B"}) {
            const double feed = (day % 7 < 5 ? 24 : 10) + 2 * random.normal();
            csv += fmt::format("{},{},{:.1f},{:.1f},{:.2f},{:.0f},4000\n", day, reactor,
                               50 * feed + 20 * random.normal(), feed, 1.5 + random.uniform() / 5,
                               800 + 800 * random.uniform());
        }
    }
    ForecastOptions options = optionsFor(csv, horizon, plan);
    options.reactor = "A";
    options.poolReactors = true;
    options.inputs = {"VFA (mg/L)"};
    for (Column& column : options.log.table.columns) {
        const int last = column.name.starts_with("Feed") ? lastPlanned : lastKnown;
        const bool target = column.name == "Biogas (m3/d) [A]";
        for (double& value : std::span(column.values).subspan(last + 1))
            value *= target && std::isnan(factor) ? 2 : factor;
    }
    return options;
}

}  // namespace

class EvidenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addRowForEachModel(); }

    void aMissingTargetIsNotImputedAndLagsFollowTheCalendar() {
        QFETCH_GLOBAL(const std::string, model);
        const std::string blanks = syntheticLog(kLogDays, [](int day, double& gas, double& feed) {
            if (day % 40 >= 10 && day % 40 < 13) gas = feed = kMissing;
        });
        const QStringList withoutRows =
            toQString(blanks).split('\n').filter(QRegularExpression("^[^,]*,[^,]"));
        ForecastOptions options = optionsFor(blanks);
        options.digesters.clear();
        const TrainingResult result = trained(options, model);
        QCOMPARE(result.testDays.size(), 60U - 6);
        options.log = logOf(withoutRows.join('\n').toStdString());
        QCOMPARE(options.log.table.days.size(), 300U - 24);
        QCOMPARE(trained(options, model).predicted, result.predicted);
    }

    void lagsNeverCrossReactors() {
        QFETCH_GLOBAL(const std::string, model);
        std::string csv;
        for (const QString& line :
             toQString(syntheticLog(kLogDays)).remove("D1 ").split('\n', Qt::SkipEmptyParts)) {
            const std::string row = line.toStdString();
            csv += csv.empty() ? row + ",Reactor\n"
                               : fmt::format("{},{},1,1,1,R2\n{},R1\n", row.substr(0, 10),
                                             row.size() * 7 % 13 + 50, row);
        }
        ForecastOptions mixed = optionsFor(csv);
        VERIFY_REFUSED(trained(mixed, model), "Name one of them: R2, R1");
        mixed.reactor = "R1";
        QCOMPARE(trained(mixed, model).predicted,
                 trained(optionsFor(syntheticLog(kLogDays)), model).predicted);
    }

    void biogasIsNeverCalledMethane() {
        QFETCH_GLOBAL(const std::string, model);
        ForecastOptions options = optionsFor(syntheticLog(kLogDays));
        options.feedFacts["Feed (t/d)"].assumedVsPercent = 3;
        const TrainingResult result = trained(options, model);
        QJsonObject json = toJson(result);
        json.remove("manifest");  // It lists the settings, some of which are methane yields.
        std::string everything = toText(json) + toCsv(result.shapTable()) +
                                 toCsv(result.predictionsTable()) +
                                 toText(toJson(FittedForecast(result).predict({})));
        for (const Sheet& sheet : result.sheets) everything += toText(toJson(sheet));
        for (const Figure& figure : everyFigureOf(result)) {
            everything += figure.title + figure.caption + figure.x.label + figure.y.label;
            for (const Series& series : figure.series) everything += series.name;
        }
        VERIFY_CONTAINS(toQString(everything), "Biogas ceiling");
        QVERIFY(!toQString(everything).contains("methane", Qt::CaseInsensitive));
        options.gas = GasKind::Methane;
        VERIFY_REFUSED(trained(options, model), "never reported as methane");
    }

    void laterMeasurementsChangeNoEarlierForecast_data() {
        QTest::addColumn<int>("horizon");
        QTest::addColumn<bool>("plan");
        QTest::addColumn<int>("lastKnown");
        QTest::addColumn<double>("factor");
        QTest::newRow("1 day") << 1 << false << 255 << 3.0;
        QTest::newRow("1 day, blanked") << 1 << false << 255 << kMissing;
        QTest::newRow("3 days, from the first origin") << 3 << false << kTestFrom - 3 << 3.0;
        QTest::newRow("3 days with a plan") << 3 << true << 265 << 3.0;
    }

    void laterMeasurementsChangeNoEarlierForecast() {
        QFETCH_GLOBAL(const std::string, model);
        QFETCH(const int, horizon);
        QFETCH(const bool, plan);
        QFETCH(const int, lastKnown);
        QFETCH(const double, factor);
        const int lastPlanned = lastKnown + (plan ? horizon : 0);
        const TrainingResult before =
            trained(changedAfter(lastKnown, lastPlanned, 1, horizon, plan), model);
        const TrainingResult after =
            trained(changedAfter(lastKnown, lastPlanned, factor, horizon, plan), model);
        const int issued = lastKnown + horizon - kTestFrom + 1;
        for (const char* name :
             {"predicted", "lower", "upper", "ceiling", "corrected", "outside_training"}) {
            const auto issuedOf = [&](const TrainingResult& result) {
                std::vector<double> values = result.predictionsTable().column(name).values;
                values.resize(issued);
                return values;
            };
            QCOMPARE(issuedOf(after), issuedOf(before));
        }
        QVERIFY(before.predicted[issued] != after.predicted[issued]);
        QCOMPARE(after.model, before.model);
        for (const ModelScore& score : before.scores)
            QCOMPARE(after.scoreOf(score.model).validationRmse, score.validationRmse);
        if (before.sheet("weights") != nullptr)
            QCOMPARE(after.sheet("weights")->rows, before.sheet("weights")->rows);
        VERIFY_CONTAINS(toQString(before.title),
                        plan ? "with the feed plan known" : "from the past alone");
    }

    void aSyntheticLogStaysLabelled() {
        QFETCH_GLOBAL(const std::string, model);
        Table table = logOf(syntheticLog(kLogDays)).table;
        table.synthetic = true;
        const TrainingResult result = trained(optionsFor(toCsv(table)), model);
        const Outlook outlook = FittedForecast(result).predict({});
        VERIFY_CONTAINS(toQString(result.title), "synthetic");
        VERIFY_CONTAINS(toQString(outlook.title), "synthetic");
        for (const std::string& csv :
             {toCsv(result.predictionsTable()), toCsv(result.shapTable()), outlook.csv()})
            VERIFY_CONTAINS(toQString(csv), "Synthetic");
        QVERIFY(std::ranges::all_of(everyFigureOf(result), &Figure::synthetic));
    }

    // Nothing can foretell a random walk better than its last value. This one often rests, so that
    // a lucky guess at its drift does not pay either.
    void aModelThatDoesNotBeatPersistenceIsNotPromoted() {
        QFETCH_GLOBAL(const std::string, model);
        RandomStream random(8, "walk");
        double level = 5000;
        const TrainingResult result = trained(
            optionsFor(syntheticLog(kLogDays,
                                    [&](int day, double& gas, double&) {
                                        gas = level += day % 3 == 0 ? 0 : 50 * random.normal();
                                    })),
            model);
        QCOMPARE(result.scoreOf(kPersistence).foldRmse.size(), 2U);
        QCOMPARE(result.scoreOf(result.model).foldRmse.size(), 2U);
        if (model.empty() || model == kPersistence) {
            QCOMPARE(result.predicted, result.persistence);
        } else {
            VERIFY_CONTAINS(toQString(result.decision), "is not promoted");
        }
    }

    void theManifestGivesTheSameNumbersOnAnyThreads() {
        QFETCH_GLOBAL(const std::string, model);
        const std::string csv = syntheticLog(kLogDays);
        ForecastOptions options = optionsFor(csv, 2, true);
        options.feedFacts["Feed (t/d)"] = {0.4, 3};
        options.baseline = "feed-response";
        options.seed = 5;
        setThreadBudget(4);
        const TrainingResult first = trained(options, model);
        const RunRecord stored = recordOf(first);
        setThreadBudget(1);
        const Rerun again = rerun(stored, requestOf(stored));
        setThreadBudget(2);
        QVERIFY(again.same);
        QCOMPARE(toText(toJson(std::get<TrainingResult>(again.result))), toText(toJson(first)));
        QCOMPARE(first.manifest["data"]["sha256"].toString(), toQString(sha256(csv)));
        QCOMPARE(first.manifest["split"]["test_folds"][0]["from"].toString(),
                 toQString(options.testFrom));
    }

    void shapValuesSumToEachForecast() {
        QFETCH_GLOBAL(const std::string, model);
        // The stoppages drive some forecasts to their floor of zero.
        const Table shap = trained(optionsFor(syntheticLog(kLogDays,
                                                           [](int day, double& gas, double&) {
                                                               if (day > 250 && day < 290) gas = 0;
                                                           }),
                                              2, true),
                                   model)
                               .shapTable();
        QCOMPARE(shap.days.size(), 60U);
        for (std::size_t row = 0; row < shap.days.size(); ++row) {
            double sum = 0;
            for (const Column& column : std::span(shap.columns).subspan(1))
                sum += column.values[row];
            VERIFY_NEAR(sum, shap.column("predicted").values[row], 2e-3);
            QVERIFY(shap.column("predicted").values[row] >= 0);
        }
    }
};

DIGESTWIN_TEST(EvidenceTest)

}  // namespace digestwin::testing

#include "evidence_test.moc"
