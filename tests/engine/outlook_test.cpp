#include <algorithm>

#include <QRegularExpression>

#include "core/text.h"
#include "studies/forecast/fitted_forecast.h"
#include "studies/forecast/gates.h"
#include "studies/project/project.h"
#include "support/forecasts.h"

namespace digestwin::testing {
namespace {

TrainingResult plannedModel() {
    ForecastOptions options = optionsFor(syntheticLog(kLogDays), 7, true);
    options.model = "linear";
    options.feedFacts["Feed (t/d)"].assumedVsPercent = 10;
    return trainForecast(options);
}

std::shared_ptr<const PlantLog> newer(const std::string& csv) {
    return std::make_shared<const PlantLog>(logOf(csv));
}

Table planOf(const Outlook& outlook, double amount) {
    Table plan = outlook.plan;
    std::ranges::fill(plan.columns.front().values, amount);
    return plan;
}

}  // namespace

class OutlookTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aStoredModelForecastsAsItDid_data() { addRowForEachModel(false); }

    // A model of the first 240 days is also the first test fold's in a study of all 300.
    void aStoredModelForecastsAsItDid() {
        QFETCH(const std::string, model);

        const Scratch scratch;
        ForecastOptions options = optionsFor(syntheticLog(kTestFrom));
        options.testFrom = "2021-07-20";
        options.model = model;
        const TrainingResult result = trainForecast(options);
        updateProject(scratch.path("p.dtw"),
                      [&](Project& project) { project.add(recordOf(result)); });
        const FittedForecast stored(openProject(scratch.path("p.dtw")).run(1).trainingResult());
        const Outlook outlook = stored.predict({newer(syntheticLog(250))});
        QCOMPARE(outlook.csv(), FittedForecast(result).predict({newer(syntheticLog(250))}).csv());
        if (model == "blend" || model == "ensemble") return;  // Their validation days differ.
        ForecastOptions whole = optionsFor(syntheticLog(kLogDays));
        whole.model = model;
        const TrainingResult backtest = trainForecast(whole);
        QCOMPARE(outlook.days.days, std::vector{backtest.testDays[10]});
        QCOMPARE(outlook.days.column("predicted").values.front(), backtest.predicted[10]);
    }

    // The log's gas is 50 times a store that moves 40 % of the way to the feed each day.
    void theForecastFollowsThePlanAsThePlantWould() {
        const FittedForecast model(plannedModel());
        const Outlook usual = model.predict({});
        QCOMPARE(formatDay(usual.days.days.front(), Calendar::Dates), "2021-10-31");
        QCOMPARE(usual.days.days.size(), 7U);
        VERIFY_CONTAINS(toQString(joined(usual.notes)), "repeats the week before");
        const Outlook low = model.predict({.plan = planOf(usual, 14)});
        const Outlook high = model.predict({.plan = planOf(usual, 24)});
        for (std::size_t day = 0; day < 7; ++day) {
            const auto at = [&](const Outlook& outlook, const char* name) {
                return outlook.days.column(name).values[day];
            };
            VERIFY_NEAR(at(high, "predicted") - at(low, "predicted"),
                        500 * (1 - std::pow(0.6, day + 1)), 50.0);
            QVERIFY(at(low, "lower") < at(low, "predicted") &&
                    at(low, "predicted") < at(low, "upper"));
            QCOMPARE(at(high, "outside_training"), 0);
        }
        QCOMPARE(
            model.predict({.plan = planOf(usual, 200)}).sheet.texts("outside_training").front(),
            "Feed (t/d)");
    }

    void newRowsAloneServeAsTheWholeLogDoes() {
        const FittedForecast model(plannedModel());
        const QStringList lines = toQString(syntheticLog(340)).split('\n');
        const Outlook whole = model.predict({newer(syntheticLog(340))});
        const Outlook rows =
            model.predict({newer((lines.first(1) + lines.sliced(301)).join('\n').toStdString())});
        QCOMPARE(rows.csv(), whole.csv());
        QCOMPARE(formatDay(whole.days.days.front(), Calendar::Dates), "2021-12-10");
        VERIFY_CONTAINS(toQString(joined(whole.notes)),
                        "On the 34 days that it could forecast since it was trained");
    }

    void rowsAfterTheLastGasAreThePlan() {
        const FittedForecast model(plannedModel());
        const Outlook outlook = model.predict(
            {newer("Date,Biogas (m3/d),Feed (t/d)\n2021-10-31,900,10\n2021-11-01,,33\n")});
        QCOMPARE(outlook.plan.columns.front().values.front(), 33);
    }

    void aFeedThatTheModelLacksIsNamed() {
        const FittedForecast model(plannedModel());
        Table plan = planOf(model.predict({}), 5);
        plan.columns.push_back({"Maize", "", plan.columns.front().values});
        VERIFY_CONTAINS(toQString(joined(model.predict({.plan = plan}).notes)),
                        "'Maize', which is no feed");
        const auto log =
            newer("Date,Biogas (m3/d),Feed (t/d),Whey feed (t/d)\n2021-10-31,900,10,4\n");
        VERIFY_CONTAINS(toQString(joined(model.predict({log}).notes)),
                        "'Whey feed (t/d)', which is no feed");
    }

    void itsOwnOutputCanBeItsPlan() {
        const Scratch scratch;
        const FittedForecast model(plannedModel());
        const Outlook first = model.predict({.plan = planOf(model.predict({}), 17.5)});
        QCOMPARE(model.predict({.plan = model.readPlan(scratch.write("plan.csv", first.csv()), {})})
                     .csv(),
                 first.csv());
    }

    void aPlanIsReadAsTheLogWas() {
        const Scratch scratch;
        const QString dayFirst =
            toQString(syntheticLog(kLogDays))
                .replace(QRegularExpression(R"((\d{4})-(\d\d)-(\d\d))"), R"(\3/\2/\1)");
        ForecastOptions options = optionsFor(dayFirst.toStdString(), 2, true);
        options.model = "linear";
        const FittedForecast model(trainForecast(options));
        const auto plan = [&](const std::string& rows) {
            return model.readPlan(scratch.write("plan.csv", "Date,Feed (t/d)\n" + rows), {});
        };
        QCOMPARE(model.predict({.plan = plan("01/11/2021,7\n")}).plan.columns.front().values.back(),
                 7);
        VERIFY_REFUSED(plan("31/10/2021,7\n01/11/2021,about 9\n"), "'about 9' on line 3");
    }

    void whatDoesNotFitTheModelIsNamed() {
        const FittedForecast model(plannedModel());
        const Outlook usual = model.predict({});
        const auto refusal = [&](const OutlookOptions& options) {
            return errorOf([&] { QVERIFY(!model.predict(options).title.empty()); });
        };
        VERIFY_CONTAINS(refusal({newer("Date,Biogas (m3/d)\n2021-11-01,5\n")}),
                        "no column 'Feed (t/d)'");
        VERIFY_CONTAINS(refusal({newer("Day,Biogas (m3/d),Feed (t/d)\n301,5,5\n")}), "has dates");
        VERIFY_CONTAINS(refusal({.plan = planOf(usual, -1)}), "cannot be negative");
        VERIFY_CONTAINS(refusal({newer(syntheticLog(340)), planOf(usual, 5)}),
                        "no amount from 2021-12-10");
        const FittedForecast unplanned(trainForecast(optionsFor(syntheticLog(kLogDays))));
        VERIFY_REFUSED(QVERIFY(!unplanned.predict({.plan = usual.plan}).title.empty()),
                       "a plan would change nothing");
    }

    void theGatesCoverTheChosenWindow() {
        if (!hasNetworks()) QSKIP(kNoNetworks);
        ForecastOptions options = optionsFor(syntheticLog(kLogDays), 2);
        options.model = kLstm;
        options.settings.set("window", 5);
        const GateViewer viewer(recordOf(trainForecast(options)).trainingResult());
        const Gates gates = viewer.view(0, viewer.firstDay() + 100);
        QCOMPARE(gates.sheet.rows.size(), 6U * 32);
        QCOMPARE(gates.sheet.texts("time").front(), "2021-04-10");
        QVERIFY(gates.sheet.numbers("forget") !=
                viewer.view(0, viewer.lastDay()).sheet.numbers("forget"));
        VERIFY_REFUSED(QVERIFY(!viewer.view(0, viewer.lastDay() + 1).title.empty()),
                       "A window can end");
    }
};

DIGESTWIN_TEST(OutlookTest)

}  // namespace digestwin::testing

#include "outlook_test.moc"
