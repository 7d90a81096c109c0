#include "studies/forecast.h"

#include <algorithm>

#include <QJsonArray>
#include <QRegularExpression>

#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "core/threads.h"
#include "studies/manifest.h"
#include "studies/training_figures.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

constexpr int kDays = 300;
constexpr int kTestFrom = 240;

ForecastOptions optionsFor(const std::string& csv) {
    ForecastOptions options{.log = logOf(csv), .target = "Biogas (m3/d)", .feeds = {"Feed (t/d)"}};
    options.testFrom = formatDay(options.log.table.days.front() + kTestFrom, Calendar::Dates);
    return options;
}

}  // namespace

class ForecastTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void muscatineMeetsItsTargets() {
        if (muscatineLog().empty()) QSKIP(kNoPublicData);
        ForecastOptions options{.log = readInputFile(muscatineLog()),
                                .target = "Biogas",
                                .feeds = {"V-TWAS_gal", "V-PS_gal", "V-HSW_gal"},
                                .testFrom = "2022-08-26"};
        options.digesters = proposeDigesters(options.log, options.log.notes);
        const TrainingResult result = trainForecast(options);
        QCOMPARE(result.testDays.size(), 218U);
        VERIFY_NEAR(result.scoreOf(kPersistence).test.rmse, 29.91, 0.005);
        QVERIFY(result.scoreOf(result.model).test.rmse <= 25);
        QVERIFY(!result.synthetic);

        // The plant's own ratio, rounded to two decimals, checks ours.
        for (const char* digester : {"Dig1", "Dig2"}) {
            const Table& table = options.log.table;
            const std::vector<double> logged =
                table.daily(table.column(std::string(digester) + "-FOS-TAC"));
            int episodes = 0;
            for (const Episode& episode : result.audit.episodes) {
                if (episode.place != digester || episode.worst.severity != Severity::Critical)
                    continue;
                VERIFY_NEAR(episode.worst.value, logged[episode.worst.day - table.days.front()],
                            0.0051);
                ++episodes;
            }
            QVERIFY(episodes > 0);
        }
    }

    void aMissingTargetIsNotImputedAndLagsFollowTheCalendar() {
        const auto inGap = [](int day) { return day % 40 >= 10 && day % 40 < 13; };
        const std::string blanks = syntheticLog(kDays, [&](int day, double& gas, double&) {
            if (inGap(day)) gas = kMissing;
        });
        const QStringList withoutRows =
            toQString(blanks).split('\n').filter(QRegularExpression("^[^,]*,[^,]"));
        ForecastOptions options = optionsFor(blanks);
        options.feeds.clear();
        const TrainingResult result = trainForecast(options);
        QCOMPARE(result.testDays.size(), 60U - 6);
        options.log = optionsFor(withoutRows.join('\n').toStdString()).log;
        QCOMPARE(options.log.table.days.size(), 300U - 24);
        QCOMPARE(trainForecast(options).predicted, result.predicted);
    }

    void biogasIsNeverCalledMethane() {
        ForecastOptions options = optionsFor(syntheticLog(kDays));
        const TrainingResult result = trainForecast(options);
        std::string everything = toText(toJson(result)) + toCsv(result.shapTable());
        for (const Figure& figure : figuresOf(result))
            everything += figure.title + figure.x.label + figure.y.label;
        VERIFY_CONTAINS(toQString(everything), "Total biogas");
        QVERIFY(!toQString(everything)
                     .remove("methane ceiling")
                     .contains("methane", Qt::CaseInsensitive));
        options.gas = GasKind::Methane;
        VERIFY_REFUSED(trainForecast(options), "never reported as methane");
    }

    void laterMeasurementsChangeNoEarlierForecast_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<int>("horizon");
        QTest::addColumn<int>("lastKnown");
        std::vector<std::string> models = forecastModels();
        models.emplace_back();
        for (const std::string& model : models) {
            for (const auto& [horizon, lastKnown] :
                 {std::pair(1, 255), std::pair(7, kTestFrom - 7)}) {
                QTest::addRow("'%s', %d days", model.c_str(), horizon)
                    << toQString(model) << horizon << lastKnown;
            }
        }
    }

    void laterMeasurementsChangeNoEarlierForecast() {
        QFETCH(const QString, model);
        QFETCH(const int, horizon);
        QFETCH(const int, lastKnown);
        const auto forecast = [&](double factor) {
            ForecastOptions options =
                optionsFor(syntheticLog(kDays, [&](int day, double& gas, double& feed) {
                    gas *= day > lastKnown ? factor : 1;
                    feed *= day > lastKnown ? factor : 1;
                }));
            options.model = model.toStdString();
            options.settings.set("horizon", horizon);
            return trainForecast(options);
        };
        const TrainingResult before = forecast(1);
        const TrainingResult after = forecast(3);
        const int issued = lastKnown + horizon - kTestFrom + 1;
        QVERIFY(std::equal(before.predicted.begin(), before.predicted.begin() + issued,
                           after.predicted.begin()));
        QVERIFY(before.predicted[issued] != after.predicted[issued]);
        for (const ModelScore& score : before.scores)
            QCOMPARE(after.scoreOf(score.model).validationRmse, score.validationRmse);
    }

    void aKnownFeedPlanHelpsAndIsStated() {
        ForecastOptions options = optionsFor(syntheticLog(kDays));
        const TrainingResult past = trainForecast(options);
        options.feedPlanKnown = true;
        const TrainingResult planned = trainForecast(options);
        QVERIFY(past.scoreOf(past.model).test.rmse < 0.6 * past.scoreOf(kPersistence).test.rmse);
        QVERIFY(planned.scoreOf(planned.model).test.rmse <
                0.6 * past.scoreOf(past.model).test.rmse);
        VERIFY_CONTAINS(toQString(past.title), "from the past alone");
        VERIFY_CONTAINS(toQString(planned.title), "with the feed plan known");
    }

    void aSyntheticLogStaysLabelled() {
        ForecastOptions options = optionsFor(syntheticLog(kDays));
        options.log.table.synthetic = true;
        const TrainingResult result = trainForecast(optionsFor(toCsv(options.log.table)));
        VERIFY_CONTAINS(toQString(result.title), "synthetic");
        VERIFY_CONTAINS(toQString(toCsv(result.predictionsTable())), "Synthetic");
    }

    // The gas alternates while the models learn, and then holds still for long spells.
    void aModelThatLosesToPersistenceIsNotPromoted() {
        ForecastOptions options = optionsFor(syntheticLog(kDays, [](int day, double& gas, double&) {
            gas = (day < 140 ? day : day / 25) % 2 == 0 ? 500 : 900;
        }));
        const TrainingResult result = trainForecast(options);
        QCOMPARE(result.model, kPersistence);
        QCOMPARE(result.predicted, result.persistence);
        QCOMPARE(result.scoreOf(kPersistence).foldRmse.size(), 2U);
        options.model = "linear";
        VERIFY_CONTAINS(toQString(trainForecast(options).decision), "is not promoted");
    }

    void theSameOptionsGiveTheSameNumbersOnAnyThreads() {
        const std::string csv = syntheticLog(kDays);
        ForecastOptions options = optionsFor(csv);
        options.model = "xgboost";
        setThreadBudget(4);
        const TrainingResult first = trainForecast(options);
        setThreadBudget(1);
        QCOMPARE(toJson(trainForecast(options)), toJson(first));
        QCOMPARE(first.manifest["data"]["sha256"].toString(), toQString(sha256(csv)));
        QCOMPARE(first.manifest["split"]["test_folds"][0]["from"].toString(),
                 toQString(options.testFrom));
        options.seed = 2;
        QVERIFY(trainForecast(options).predicted != first.predicted);
    }

    void shapValuesSumToEachForecast() {
        // The stoppages drive some forecasts to their floor of zero.
        ForecastOptions options = optionsFor(syntheticLog(kDays, [](int day, double& gas, double&) {
            if (day > 250 && day < 290) gas = 0;
        }));
        for (const std::string& model : forecastModels()) {
            options.model = model;
            const Table shap = trainForecast(options).shapTable();
            QCOMPARE(shap.days.size(), 60U);
            for (std::size_t row = 0; row < shap.days.size(); ++row) {
                double sum = 0;
                for (const Column& column : std::span(shap.columns).subspan(1))
                    sum += column.values[row];
                VERIFY_NEAR(sum, shap.column("predicted").values[row], 2e-3);
                QVERIFY(shap.column("predicted").values[row] >= 0);
            }
        }
    }

    void sparseAndShortLogsAreForecastOrRefused() {
        RandomStream random(6, "sparse logs");
        int forecast = 0;
        for (int trial = 0; trial < 40; ++trial) {
            const double share = random.uniform();
            ForecastOptions options =
                optionsFor(syntheticLog(60 + 8 * trial, [&](int, double& gas, double&) {
                    if (random.uniform() > share) gas = kMissing;
                }));
            options.testFrom.clear();
            options.settings.set("horizon", 1 + trial % 30);
            options.settings.set("rounds", 5);
            TrainingResult result;
            const QString error = errorOf([&] { result = trainForecast(options); });
            if (error.contains("too little data")) continue;
            QCOMPARE(error, "no error");
            for (const ModelScore& score : result.scores)
                QVERIFY(std::isfinite(score.test.rmse + score.validationRmse));
            ++forecast;
        }
        QVERIFY(forecast >= 10);
    }

    void eachReactorIsForecastFromItsOwnRows() {
        const ForecastOptions alone = optionsFor(syntheticLog(kDays));
        std::string csv;
        for (const QString& line :
             toQString(syntheticLog(kDays)).remove("D1 ").split('\n', Qt::SkipEmptyParts)) {
            const std::string row = line.toStdString();
            csv += csv.empty() ? row + ",Reactor\n"
                               : fmt::format("{},{},1,1,1,R2\n{},R1\n", row.substr(0, 10),
                                             row.size() * 7 % 13 + 50, row);
        }
        ForecastOptions mixed = optionsFor(csv);
        VERIFY_REFUSED(trainForecast(mixed), "Name one of them: R2, R1");
        mixed.reactor = "R1";
        QCOMPARE(trainForecast(mixed).predicted, trainForecast(alone).predicted);
    }

    void aLogWithoutTimeIsNotForecast() {
        const ForecastOptions options{.log = logOf("Feed,Biogas\n1,5\n2,4\n"), .target = "Biogas"};
        VERIFY_REFUSED(trainForecast(options), "No column gives the time");
    }

    void aBadChoiceIsNamed() {
        const auto refusal = [](const std::function<void(ForecastOptions&)>& spoil) {
            ForecastOptions options = optionsFor(syntheticLog(kDays));
            spoil(options);
            return errorOf([&] { trainForecast(options); });
        };
        VERIFY_CONTAINS(refusal([](auto& o) { o.target = "biogas m3/d"; }),
                        "Did you mean 'Biogas (m3/d)'?");
        VERIFY_CONTAINS(refusal([](auto& o) { o.feeds.push_back(o.target); }), "chosen twice");
        VERIFY_CONTAINS(refusal([](auto& o) { o.model = "oracle"; }), "no model 'oracle'");
        VERIFY_CONTAINS(refusal([](auto& o) { o.testFrom = "01/02/2021"; }),
                        "cannot be '01/02/2021'");
        VERIFY_CONTAINS(refusal([](auto& o) { o.testFrom = "2021-01-20"; }), "too little data");
        VERIFY_CONTAINS(refusal([](auto& o) { o.testFrom = "2030-01-01"; }), "too little data");
        VERIFY_CONTAINS(refusal([](auto& o) { o.unit = "ft3/min"; }), "converts nothing");
    }
};

DIGESTWIN_TEST(ForecastTest)

}  // namespace digestwin::testing

#include "forecast_test.moc"
