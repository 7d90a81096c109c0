#include <algorithm>

#include <QFile>

#include "core/text.h"
#include "data/catalogue.h"
#include "learn/metrics.h"
#include "learn/tabpfn/weight_cache.h"
#include "studies/project/project.h"
#include "studies/project/rerun.h"
#include "studies/sensor/alarms.h"
#include "studies/sensor/fitted_sensor.h"
#include "studies/sensor/soft_sensor.h"
#include "support/acid_plant.h"
#include "support/edition.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

using Change = std::function<void(SensorOptions&)>;

SensorOptions optionsOf(InputFile log, const Change& change = {}) {
    SensorOptions options{.log = std::make_shared<const InputFile>(std::move(log))};
    if (change) change(options);
    options.complete();
    return options;
}

Findings study(const std::string& csv, const Change& change = {}) {
    return softSensorStudy(optionsOf(logOf(csv), change))();
}

double scoreOf(const Findings& findings, const char* protocol, const char* model, const char* key) {
    return findings.sheet(std::string("leaderboard-") + protocol)
        .where("model", model)
        .numbers(key)
        .at(0);
}

}  // namespace

class SensorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theExampleIsLearntOnOtherReactors() {
        const CatalogueEntry& entry = catalogueEntry("example-reactors");
        const Findings findings = softSensorStudy(
            optionsOf(finishImport(beginImport(DatasetCache().find(entry), entry.mapping))))();
        QVERIFY(findings.table.synthetic && findings.figure("parity").synthetic);
        QVERIFY(scoreOf(findings, "reactors", "charge-residual", "r2") >= 0.9);
        QVERIFY(scoreOf(findings, "shuffled", "forest", "r2") >
                scoreOf(findings, "time", "forest", "r2"));
        VERIFY_CONTAINS(toQString(findings.sheet("leaderboard-time").finding),
                        hasNetworks() ? "TabPFN v2.5" : "no neural module");
        VERIFY_NEAR(findings.facts["coverage_percent"].toDouble(), 90.0, 7.0);
    }

    void muscatineMeetsItsTarget() {
        if (muscatineLog().empty()) QSKIP(kNoPublicData);
        const Findings findings =
            softSensorStudy(optionsOf(readInputFile(muscatineLog()), [](SensorOptions& o) {
                o.inputs = {"Dig1-pH", "Dig1-T_degF", "Biogas", "V-HSW_gal"};
                o.testFrom = "2022-08-26";
            }))();
        VERIFY_NEAR(findings.facts["persistence"]["rmse"].toDouble(), 435.0, 1.0);
        QVERIFY2(findings.facts["metrics"]["rmse"].toDouble() <= 375, findings.decision.c_str());
    }

    void anUpsetFarOutsideTheTrainingRangeIsFollowed() {
        const AcidPlant plant{.days = 200, .swing = 300, .upset = [](int day) {
                                  return 5000 * std::clamp((day - 186) / 8.0, 0.0, 1.0);
                              }};
        for (const std::vector<std::string>& inputs :
             {std::vector<std::string>{"pH", "pCO2 (bar)"}, {"pH", "pCO2 (bar)", "TAN (mg/L)"}}) {
            const Findings findings =
                study(plant.csv(), [&](SensorOptions& o) { o.inputs = inputs; });
            const double rmse = findings.facts["metrics"]["rmse"].toDouble();
            QVERIFY2(rmse < 0.5 * scoreOf(findings, "time", "persistence", "rmse"),
                     findings.decision.c_str());
            QVERIFY(rmse < 0.4 * scoreOf(findings, "time", "forest", "rmse"));
            const Sheet& estimates = findings.sheet("estimates");
            VERIFY_NEAR(estimates.numbers("predicted").back(), 6400.0, 900.0);
            QCOMPARE(estimates.texts("state").back(), "Critical");
            VERIFY_CONTAINS(toQString(estimates.texts("outside_training").back()), "pH is");
            const Sheet alarms = findings.sheet("alarms").where(
                "model", findings.facts["model"].toString().toStdString());
            QCOMPARE(alarms.numbers("caught").at(0), 1.0);
            QVERIFY(alarms.numbers("lead_days").at(0) >= 4);
        }
    }

    void nothingLaterOrYoungerThanTheLabAgeChangesAnEstimate_data() {
        QTest::addColumn<QString>("model");
        for (const char* model : {"", "anchored", "forest"})
            QTest::newRow(*model != 0 ? model : "default") << model;
    }

    void nothingLaterOrYoungerThanTheLabAgeChangesAnEstimate() {
        QFETCH(const QString, model);
        // The second fold begins on this day.
        constexpr int kDay = 87;
        const auto run = [&](bool spoilt) {
            const AcidPlant plant{.days = 110, .alter = [&](int day, AcidPlant::Day& read) {
                                      if (day % 9 == 6) read.tan = kMissing;
                                      if (spoilt && day > kDay) read.ph -= 0.4;
                                      if (spoilt && day > kDay - 7) read.vfa *= 3;
                                  }};
            return study(plant.csv(),
                         [&](SensorOptions& o) {
                             o.model = model.toStdString();
                             o.testFrom = "2021-03-22";
                             o.settings.set("smoothing", 5);
                             o.settings.set("lags", 2);
                         })
                .sheet("predictions");
        };
        const Sheet clean = run(false);
        const Sheet spoilt = run(true);
        for (const char* key : {"predicted", "upper"}) {
            const std::vector<double> before = clean.numbers(key);
            const std::vector<double> after = spoilt.numbers(key);
            QCOMPARE(std::ranges::mismatch(before, after).in1 - before.begin(), kDay - 80 + 1);
        }
    }

    void aHeldOutReactorTeachesNothingAndShapleyValuesAddUp() {
        std::string csv = AcidPlant{.days = 60, .reactors = 2}.csv();
        const auto run = [](const InputFile& log) {
            return softSensorStudy(optionsOf(log, [](SensorOptions& o) {
                o.model = "gaussian-process";
                o.protocol = Protocol::Reactors;
            }))();
        };
        InputFile log = logOf(csv);
        const Findings findings = run(log);
        for (double& vfa : log.table.columns[log.indexOf("VFA (mg/L)", "R2")].values) vfa *= 2;
        const auto predicted = [](const Findings& own, const char* reactor) {
            return own.sheet("predictions").where("reactor", reactor).numbers("predicted");
        };
        const Findings doubled = run(log);
        QCOMPARE(predicted(doubled, "R2"), predicted(findings, "R2"));
        QVERIFY(predicted(doubled, "R1") != predicted(findings, "R1"));

        const Sheet shap = findings.sheet("shap").where("reactor", "R1");
        double sum = 0;
        for (std::size_t column = 2; column < shap.headings.size(); ++column)
            sum += shap.numbersAt(column).at(7);
        VERIFY_NEAR(sum, predicted(findings, "R1").at(7), 1e-6);
        QCOMPARE(findings.sheet("importance").texts("input").front(), "pH");
    }

    void aStoredSensorEstimatesTypedReadingsAndNewRows() {
        const Scratch scratch;
        const Findings findings = study(AcidPlant{.days = 80}.csv());
        Project project;
        project.add(recordOf(findings));
        saveProject(project, scratch.path("p.dtw"));
        const RunRecord stored = openProject(scratch.path("p.dtw")).runs.at(0);
        QCOMPARE(stored.findings().figure("shap").series.at(0).spread,
                 findings.figure("shap").series.at(0).spread);
        QVERIFY(rerun(stored, requestOf(stored)).same);

        const FittedSensor sensor(stored.findings());
        // 120 mmol/L of cations, less the bicarbonate at this pH.
        const double expected = 60 * (120 - 27.1 * 0.35 * std::pow(10, 6.9 - 6.307));
        ReadoutOptions typed{
            .readings = {{"pH", "6,9"}, {"pCO2 (bar)", "0.35"}, {"TAN (mg/L)", "1400"}}};
        const SensorReadout sour = sensor.estimate(typed);
        VERIFY_NEAR(sour.estimates.numbers("predicted").at(0), expected, 0.1 * expected);
        QCOMPARE(sour.estimates.texts("time").at(0), "2021-03-22");
        QCOMPARE(sour.warnings.texts("state").at(0), "Critical");
        VERIFY_CONTAINS(toQString(sour.notes.at(0)), "Outside the training range");
        typed.readings["Alkalinity (mg/L)"] = "30000";
        QVERIFY(sensor.estimate(typed).severity == Severity::Stable);
        typed.readings["pH"] = "69";
        VERIFY_REFUSED(std::ignore = sensor.estimate(typed), "pH cannot be 69");

        const auto newer = std::make_shared<const PlantLog>(logOf(AcidPlant{.days = 110}.csv()));
        const Sheet later = sensor.estimate({newer}).estimates;
        QCOMPARE(later.rows.size(), 30U);
        QVERIFY(score(later.numbers("observed"), later.numbers("predicted")).r2 > 0.95);
    }

    void mistypedValuesTeachNothing() {
        const auto sour = [](const std::function<void(int, AcidPlant::Day&)>& alter,
                             const char* model) {
            const Findings findings = study(AcidPlant{.days = 80, .alter = alter}.csv(),
                                            [&](SensorOptions& o) { o.model = model; });
            const ReadoutOptions typed{
                .readings = {{"pH", "7"}, {"pCO2 (bar)", "0.35"}, {"TAN (mg/L)", "1400"}}};
            return std::pair(
                FittedSensor(findings).estimate(typed).estimates.numbers("predicted").at(0),
                findings.notes);
        };
        for (const char* model : {"", "charge-balance"}) {
            const auto [value, notes] = sour(
                [](int day, AcidPlant::Day& read) {
                    if (day == 20) read.vfa *= 100;
                    if (day == 60) read.tan *= 100;
                },
                model);
            VERIFY_NEAR(value / sour({}, model).first, 1.0, 0.15);
            for (const char* day : {"2021-01-21", "2021-03-02"})
                VERIFY_CONTAINS(toQString(joined(notes)), day);
        }
    }

    void anUpsetThatOnlyTheLaboratorySeesIsFollowedAndNamed() {
        const auto plant = [](int days) {
            return AcidPlant{
                .days = days,
                .alter = [](int day, AcidPlant::Day& read) { read.vfa += day >= 80 ? 9000 : 0; }}
                .csv();
        };
        const FittedSensor sensor(study(plant(80)));
        const auto after = [&](int days) {
            return sensor.estimate({std::make_shared<const PlantLog>(logOf(plant(days)))});
        };
        VERIFY_CONTAINS(toQString(after(83).notes.at(0)), "The laboratory found");
        const Sheet later = after(100).estimates;
        VERIFY_NEAR(later.numbers("predicted").back() / later.numbers("observed").back(), 1.0, 0.2);
    }

    void tabPfnJoinsOnceItHasWeights() {
        if (!hasNetworks()) QSKIP(kNoNetworks);
        const TabPfnCache cache;
        cache.add(*Source::ofFile(fixture("tabpfn/v2.ckpt")), false);
        const Findings findings =
            study(AcidPlant{.days = 60}.csv(), [](SensorOptions& o) { o.model = "tabpfn-v2"; });
        VERIFY_CONTAINS(toQString(findings.sheet("leaderboard-time").finding),
                        "Built with PriorLabs-TabPFN");
        QVERIFY(FittedSensor(findings).estimate({}).estimates.numbers("upper").at(0) > 0);
        QFile::remove(toQString(cache.pathOf(TabPfnVersion::V2)));
        VERIFY_REFUSED(std::ignore = FittedSensor(findings), "tabpfn get v2");
    }

    void aTunedModelNamesItsSettingsAndIsStored() {
        if (!hasNetworks()) QSKIP(kNoNetworks);
        const Findings findings =
            study(AcidPlant{.days = 50}.csv(), [](SensorOptions& o) { o.model = "fastai-mlp"; });
        VERIFY_CONTAINS(toQString(findings.sheet("tuning").texts("setting").at(0)), "ReLU units");
        const Sheet last = FittedSensor(findings).estimate({}).estimates;
        VERIFY_NEAR(last.numbers("predicted").at(0), last.numbers("observed").at(0), 400.0);
    }

    void alarmsAreCaughtMissedOrFalse() {
        const AcidPlant plant{.days = 100, .alter = [](int day, AcidPlant::Day& read) {
                                  read.vfa = day / 5 == 4 || day / 5 == 10 ? 3000 : 500;
                              }};
        const SensorOptions options = optionsOf(logOf(plant.csv()));
        std::vector<std::string> notes;
        const SensorFrame frame(options, notes);
        std::vector<double> sensed(100, 500);
        sensed[18] = sensed[80] = sensed[82] = 2000;
        const AlarmScore score(AlarmRule(options, frame, 0), frame,
                               frame.where([](auto&) { return true; }), sensed);
        QCOMPARE(score.cases.size(), 2U);
        QCOMPARE(score.cases[0].leadDays, 9.0);
        QVERIFY(!score.cases[1].alarmDay);
        QCOMPARE(score.falseAlarms, 1);
    }

    void aTableWithoutTimeInMolesIsBenchmarked() {
        const InputFile timed = logOf(AcidPlant{.days = 60}.csv());
        const auto at = [&](const char* name, int row) {
            return timed.table.columns[timed.indexOf(name, "R1")].values[row];
        };
        std::string csv = "pCO2,TAN (M),pH,TVFA (M)\n";
        for (int row = 0; row < 60; ++row)
            csv +=
                fmt::format("{},{},{},{}\n", at("pCO2 (bar)", row), at("TAN (mg/L)", row) / 14000,
                            at("pH", row), at("VFA (mg/L)", row) / 60000);
        const Findings findings = study(csv, [](SensorOptions& o) {
            o.protocol = Protocol::Shuffled;
            o.settings.assign("vfa_unit=mg/L");
        });
        QCOMPARE(findings.unit, "mg/L");
        VERIFY_NEAR(findings.sheet("predictions").numbers("observed").at(0), at("VFA (mg/L)", 0),
                    1e-6);
        QVERIFY(findings.facts["metrics"]["r2"].toDouble() > 0.95);
        QVERIFY(!findings.facts.contains("persistence"));
    }

    void badOptionsAreNamed() {
        const std::string csv = AcidPlant{.days = 60}.csv();
        const auto with = [&](const Change& change) { std::ignore = study(csv, change); };
        VERIFY_REFUSED(with([](SensorOptions& o) { o.inputs = {"VFA (mg/L)"}; }), "is the target");
        VERIFY_REFUSED(with([](SensorOptions& o) { o.inputs = {"pH", "pH"}; }), "named twice");
        VERIFY_REFUSED(with([](SensorOptions& o) { o.model = "forrest"; }), "forest");
        VERIFY_REFUSED(with([](SensorOptions& o) { o.testFrom = "2021-01-20"; }),
                       "too little data");
        VERIFY_REFUSED(with([](SensorOptions& o) { o.protocol = Protocol::Reactors; }),
                       "two or more");
        VERIFY_REFUSED(with([](SensorOptions& o) { o.model = "tabpfn-v2.5"; }), "cannot run");
        VERIFY_REFUSED(std::ignore = study("Day,pH\n1,7\n2,7.1\n"), "role VFA");

        std::stop_source stop;
        stop.request_stop();
        QVERIFY(softSensorStudy(optionsOf(logOf(csv)))({stop.get_token()}).outcome ==
                Outcome::Cancelled);
    }
};

DIGESTWIN_TEST(SensorTest)

}  // namespace digestwin::testing

#include "sensor_test.moc"
