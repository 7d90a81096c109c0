#include <numeric>

#include <QFile>

#include "core/files.h"
#include "core/threads.h"
#include "studies/forecast/forecast.h"
#include "studies/plant_twin/followed_log.h"
#include "studies/plant_twin/log_record.h"
#include "studies/plant_twin/parameter_fit.h"
#include "studies/plant_twin/state_filter.h"
#include "studies/plant_twin/twin_studies.h"
#include "studies/project/rerun.h"
#include "support/plant_logs.h"

namespace digestwin::testing {
namespace {

double cellOf(const Findings& findings, const char* sheet, const char* key, const std::string& row,
              const char* column) {
    return findings.sheet(sheet).where(key, row).numbers(column).at(0);
}

double fitted(const Findings& findings, const std::string& key, const char* column = "value") {
    return cellOf(findings, "parameters", "parameter", key, column);
}

TwinOptions twoFeedPlant(const std::string& csv) {
    TwinOptions options{.log = logOf(csv,
                                     [](Mapping& mapping) {
                                         mapping.reactors = {{"North", 400}, {"South", 600}};
                                         mapping.column("Slurry feed (m3/d)").role =
                                             Role::Feedstock;
                                         mapping.column("Whey feed (m3/d)").role = Role::Feedstock;
                                     }),
                        .scenario = presetNamed(kOpeningPreset)};
    options.scenario.methaneFraction = 0.6;
    return options;
}

void addRowForEachReactionModel() {
    QTest::addColumn<std::string>("preset");
    for (const char* preset : {"well-loaded", "buffered", "adm1-bsm2"})
        QTest::newRow(preset) << std::string(preset);
}

}  // namespace

class PlantTwinTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aReplayOfASavedRunGivesThatRun_data() { addRowForEachReactionModel(); }
    void aReplayOfASavedRunGivesThatRun() {
        QFETCH(const std::string, preset);
        Scenario plant = livelyPlant(preset, {"days=80", "T_swing=2"});
        plant.steadyStart = false;
        TwinOptions options = twinOptionsFor(toCsv(simulate(plant).run.table()), preset);
        options.scenario.steadyStart = false;
        const TiedTwin twin = tie(options);
        const auto replayed = replay(twin.scenario, twin.record);
        QVERIFY(replayed.size() >= 7);
        for (std::size_t i = 0; i < replayed.size(); ++i) {
            for (int day = 0; day < 80; ++day)
                VERIFY_NEAR(replayed[i][day] / twin.record.measured[i].values[day], 1.0, 2e-3);
        }
    }

    // The reference was solved by SciPy.
    void aReplayMatchesTheReferenceRun() {
        const Findings findings =
            replayLog({.log = readInputFile(fixture("three-tank/ordinary-expected.csv")),
                       .scenario = presetNamed(kReferencePreset)});
        QVERIFY(cellOf(findings, "errors", "column", kMethaneColumn, "r2") > 1 - 1e-6);
    }

    void lanesGiveWhatOneSolverGives() {
        for (const char* preset : {"well-loaded", "buffered"}) {
            std::vector<DaySolver> alone;
            std::vector<DaySolver> together;
            for (int i = 0; i < 11; ++i) {
                Scenario own = presetNamed(preset);
                own.parameters.set("mu_max2", 0.6 + 0.03 * i);
                // The last is stiff, and takes its pack out of the lanes.
                if (i == 10) own.parameters.set("K_s2", 0.1);
                alone.emplace_back(own, 1e-8);
                together.emplace_back(own, 1e-5);
            }
            std::vector<DaySolver*> pointers;
            for (DaySolver& solver : together) pointers.push_back(&solver);
            DayLanes lanes(pointers);
            for (int day = 0; day < 40; ++day) {
                const DayInput input{day, 4.0 + day % 3, 12, 33.0 + day % 4};
                lanes.advance(std::vector(alone.size(), input));
                for (std::size_t i = 0; i < alone.size(); ++i) {
                    QVERIFY(alone[i].advance(input));
                    VERIFY_NEAR(together[i].gasOf(0, false).biogasNlPerDay /
                                    alone[i].gasOf(0, false).biogasNlPerDay,
                                1.0, 2e-4);
                }
            }
        }
    }

    // The closed form of one tank at a steady state.
    void parallelDigestersAreOneTankAndBiogasIsNotMethane() {
        TwinOptions options =
            twoFeedPlant(twoFeedLog(400, [](int, auto& cells) { cells[2] = ""; }));
        options.scenario.feedStrengths = {{"Slurry feed (m3/d)", 20}};
        const Findings findings = replayLog(options);
        QCOMPARE(findings.scenario.value_or(options.scenario).parameters["volume"], 1000.0);
        QCOMPARE(findings.scenario.value_or(options.scenario).tanks(), 1);
        const double d = 40.0 / 1000;
        const double s1In = (30 * 20 + 10 * 30) / 40.0 - 0.64;
        const double s1 = 7.1 * d / (1.2 - d);
        const double b = 1 - 0.74 / d;
        const double s2 = 128 * (-b - std::sqrt(b * b - 4 * 9.28 / 256));
        const double methaneNm3 =
            40 * (10 + 636.25 / 42.14 * (s1In - s1) - s2) * 245.8125 / 268 * 22.414e-3;
        VERIFY_NEAR(findings.table.column("Biogas (Nm3/d), twin").values.back(), methaneNm3 / 0.6,
                    0.05);

        options.scenario.methaneFraction.reset();
        VERIFY_REFUSED(replayLog(options), "State the gas's methane fraction");
        options.scenario = presetNamed("buffered");
        QCOMPARE(replayLog(options).figure("measured-1").y.label, "Total biogas");
    }

    void gapsAreBridgedAndLongOnesWarmUp() {
        const Findings findings = replayLog(twoFeedPlant(twoFeedLog(400, [](int day, auto& cells) {
            if ((day >= 100 && day < 103) || (day >= 200 && day < 230)) cells[0] = "";
        })));
        const Sheet& gaps = findings.sheet("gaps");
        QCOMPARE(gaps.numbers("days"), (std::vector<double>{50, 3, 30, 30}));
        QCOMPARE(gaps.texts("reason").back(), "warm-up");
        VERIFY_NEAR(findings.table.column("Feed_m3_d").values[101], 40.0, 1e-9);
        QCOMPARE(findings.sheet("errors").numbers("samples").front(), 400.0 - 113);
        QCOMPARE(findings.figure("feed").series.back().x.size(), 33U);
        QCOMPARE(findings.figure("measured-1").bands.size(), 4U);
    }

    void flaggedInputsAreConfirmedFirst() {
        TwinOptions options = twoFeedPlant(twoFeedLog(200, [](int day, auto& cells) {
            if (day == 120) cells[0] = "3000";
        }));
        VERIFY_REFUSED(replayLog(options), "Far above its usual high");
        options.flagged = Flagged::Keep;
        QCOMPARE(replayLog(options).table.column("Feed_m3_d").values[120], 3010.0);
        options.flagged = Flagged::Drop;
        VERIFY_NEAR(replayLog(options).table.column("Feed_m3_d").values[120], 40.0, 1e-9);
    }

    // Every input and measurement is noisy and has gaps, and the feed's COD is sampled weekly.
    void intervalsHoldTheTruth() {
        const std::map<std::string, double> truth{{"mu_max1", 1.5},
                                                  {"mu_max2", 0.6},
                                                  {"Z_in", 75},
                                                  {"season_amplitude", 0.1},
                                                  {"strength:Feed flow (m3/d)", 1}};
        std::map<std::string, int> held;
        std::map<std::string, double> squares;
        for (Seed seed = 1; seed <= 100; ++seed) {
            Scenario plant = livelyPlant(
                "well-loaded", {"mu_max1=1.5", "mu_max2=0.6", "Z_in=75", "season_amplitude=0.1"});
            plant.seed = seed;
            TiedTwin twin = tie(twinOptionsFor(noisyLogOf(plant), "well-loaded"));
            twin.scenario.feedStrengths.begin()->second = 0.7;
            FitPlan plan{.endDay = twin.record.days(), .starts = 1};
            for (const auto& [key, value] : truth) plan.requests.push_back({key});
            const ParameterFit result = fitParameters(twin.scenario, twin.record, plan);
            auto estimate = result.fit.estimates.begin();
            for (const auto& [key, value] : truth) {
                held[key] += estimate->lower <= value && value <= estimate->upper ? 1 : 0;
                squares[key] += std::pow(estimate++->value / value - 1, 2) / 100;
            }
        }
        for (const auto& [key, count] : held)
            qInfo("%s: held %d times, off by %.1f %%", key.c_str(), count,
                  100 * std::sqrt(squares[key]));
        for (const auto& [key, count] : held) {
            QVERIFY2(count >= 88, key.c_str());
            QVERIFY2(std::sqrt(squares[key]) < (key == "season_amplitude" ? 0.15 : 0.06),
                     key.c_str());
        }
    }

    void eachModelIsCalibrated_data() { addRowForEachReactionModel(); }
    void eachModelIsCalibrated() {
        QFETCH(const std::string, preset);
        const bool adm1 = preset == "adm1-bsm2";
        const std::string key = adm1 ? "k_m_ac" : "mu_max2";
        const double truth = adm1 ? 10 : 0.55;
        TwinOptions options =
            twinOptionsFor(noisyLogOf(livelyPlant(preset, {fmt::format("{}={}", key, truth),
                                                           adm1 ? "days=120" : "days=300"}),
                                      {"lab_days=1", "lab_noise=2", "sensor_noise=1"}),
                           preset);
        options.fit = {key};
        options.settings.set("starts", adm1 ? 1 : 3);
        const Findings findings = calibrateTwin(options);
        VERIFY_NEAR(fitted(findings, key) / truth, 1.0, 0.02);
        QCOMPARE(findings.scenario.value_or(options.scenario).parameters[key],
                 fitted(findings, key));
        const auto later = [&](const char* column) {
            return cellOf(findings, "errors", "column", "VFA (mg/L)", column);
        };
        QVERIFY(later("later_rmse") < later("later_rmse_before") / 3);
    }

    void itSaysWhatTheDataCannotDetermine() {
        TwinOptions options = twinOptionsFor(
            noisyLogOf(livelyPlant("swine-farm", {"days=500", "mu_max2=0.5"})), "swine-farm");
        const Findings proposed = calibrateTwin(options);
        const Sheet& ranks = proposed.sheet("sensitivities");
        QVERIFY(std::ranges::is_sorted(ranks.numbers("effect"), std::greater()));
        QCOMPARE(ranks.where("parameter", "K_I").texts("fitted").front(), "no");
        VERIFY_CONTAINS(toQString(proposed.decision), "cannot identify");

        // Far below K_s2, only the ratio of the two counts.
        options.fit = {"mu_max2", "K_s2", "K_I=10:4000", "Z_in=70:90"};
        const Findings forced = calibrateTwin(options);
        const std::vector<std::string> verdicts = forced.sheet("parameters").texts("verdict");
        QCOMPARE(verdicts[0], "not determined: trades off with K_s2");
        QVERIFY(verdicts[2].starts_with("not determined"));
        QCOMPARE(verdicts[3], "at a bound");
        QVERIFY(fitted(forced, "Z_in") >= 70);
        QVERIFY(forced.sheet("correlations").numbers("K_s2").front() > 0.95);
    }

    void meterFaultsHardlyMoveTheFit() {
        TwinOptions options =
            twinOptionsFor(noisyLogOf(livelyPlant("well-loaded", {})), "well-loaded");
        options.fit = {"strength:Feed flow (m3/d)"};
        const double clean = fitted(calibrateTwin(options), options.fit.front());
        std::vector<double>& gas =
            options.log.table.columns[options.log.indexOf("Methane (Nm3/d)")].values;
        for (std::size_t day = 0; day < gas.size(); day += 20) gas[day] *= 0.05;
        // Least squares would move it by 8 %.
        VERIFY_NEAR(fitted(calibrateTwin(options), options.fit.front()) / clean, 1.0, 0.02);
    }

    void laterDaysAndThreadsDoNotChangeTheFit() {
        TwinOptions options =
            twinOptionsFor(noisyLogOf(livelyPlant("well-loaded", {"days=300"})), "well-loaded");
        const Findings findings = calibrateTwin(options);
        for (Column& column : options.log.table.columns) {
            for (double& value : std::span(column.values).subspan(240))
                value *= column.name.starts_with("Feed flow") ? 1 : 1.3;
        }
        const int threads = threadBudget();
        setThreadBudget(1);
        const Findings changed = calibrateTwin(options);
        setThreadBudget(threads);
        QCOMPARE(changed.sheet("parameters").numbers("value"),
                 findings.sheet("parameters").numbers("value"));
        QVERIFY(changed.sheet("errors").numbers("later_rmse") !=
                findings.sheet("errors").numbers("later_rmse"));
    }

    void badRequestsAreRefused() {
        TwinOptions options = twoFeedPlant(twoFeedLog(100));
        for (const auto& [fit, message] : {std::pair("tanks", "whole values"),
                                           {"S1_in", "comes from the log"},
                                           {"K_s1=1:9", "cannot be"},
                                           {"K_s1=900:100", "must be below"},
                                           {"K_s1=3", "takes LOW:HIGH"},
                                           {"strength:Milk", "no feed"}}) {
            options.fit = {fit};
            VERIFY_REFUSED(calibrateTwin(options), message);
        }
        options.fit.clear();
        options.testFrom = "2030-01-01";
        VERIFY_REFUSED(calibrateTwin(options), "the log runs from");
        for (const auto& [whatIf, message] : {std::pair("load=30", "with its sign"),
                                              {"load=-120%", "cannot change"},
                                              {"Q_in=3", "cannot set"},
                                              {"more", "is no change"}}) {
            options.whatIfs = {whatIf};
            VERIFY_REFUSED(catchUp(options), message);
        }
        VERIFY_REFUSED(replayLog(twoFeedPlant(twoFeedLog(10))), "needs 14");
    }

    // The feed gets stronger, and no sample says so.
    void theFilterTracksUnmeasuredBiomass_data() { addRowForEachReactionModel(); }
    void theFilterTracksUnmeasuredBiomass() {
        QFETCH(const std::string, preset);
        Scenario plant = livelyPlant(preset, {"days=160"});
        const std::string strength = plant.model->feeds[1].key;
        plant.schedule.add({80, strength, 1.3 * plant.parameters[strength], Event::Kind::Ramp, 20});
        TwinOptions options = twinOptionsFor(noisyLogOf(plant), preset);
        options.log = logOf(*options.log.source->bytes(), [](Mapping& mapping) {
            mapping.column("Feed COD (mg/L)").role = Role::Other;
        });
        const TiedTwin twin = tie(options);
        const CaughtUp today =
            filterStates(twin.scenario, twin.record, {.members = 30, .days = 100});
        const Run run = simulate(plant).run;
        for (const Population& population : plant.model->populations) {
            const std::vector<double>& truth =
                run[plant.model->states[population.state].key].series.front();
            const Fan& filtered = today.states[population.state];
            double own = 0;
            double alone = 0;
            int inside = 0;
            for (int day = 60; day < 100; ++day) {
                const double real = truth[60 + day];
                own += std::abs(filtered.p50[day] / real - 1) / 40;
                alone += std::abs(today.replayedStates[population.state][day] / real - 1) / 40;
                inside += filtered.p05[day] <= real && real <= filtered.p95[day] ? 1 : 0;
            }
            qInfo("%s: off by %.1f %%, against %.1f %%; in its band on %d of 40 days",
                  population.name.c_str(), 100 * own, 100 * alone, inside);
            QVERIFY(own < 0.04 && own < alone / 4);
        }
    }

    void whatIfsBranchFromToday() {
        TwinOptions options =
            twinOptionsFor(noisyLogOf(livelyPlant("buffered", {"days=200"})), "buffered");
        options.whatIfs = {"load=+30%", "strength=+600%", "heater=off; T_feed=2"};
        const Findings findings = catchUp(options);
        const Sheet& risks = findings.sheet("what-ifs");
        QCOMPARE(risks.numbers("critical_percent")[0], 0.0);
        QVERIFY(risks.numbers("critical_percent")[2] > 90);
        QCOMPARE(risks.texts("first_by")[2], "VFA/ALK");
        VERIFY_NEAR(risks.numbers("mean")[1] / risks.numbers("mean")[0], 1.3, 0.05);
        const Table& ahead = findings.table;
        QCOMPARE(ahead.days.front(), options.log.table.days.back() + 1);
        QCOMPARE(ahead.days.size(), 30U);
        QVERIFY(ahead.column("heater=off; T_feed=2: VFA/ALK_p50").values.back() >
                1.5 * ahead.column("As now: VFA/ALK_p50").values.back());

        // The plant goes on, and the band holds it.
        const std::vector<double> truth =
            simulate(livelyPlant("buffered", {"days=230"})).run[Run::kMethane].series.front();
        int inside = 0;
        for (int day = 0; day < 30; ++day)
            inside += ahead.column("As now: Methane (Nm3/d)_p05").values[day] <=
                                  truth[200 + day] / 1000 &&
                              ahead.column("As now: Methane (Nm3/d)_p95").values[day] >=
                                  truth[200 + day] / 1000
                          ? 1
                          : 0;
        QVERIFY(inside >= 24);
    }

    void aCatchUpLeadsWithWhatTheLaboratoryFound() {
        TwinOptions options =
            twinOptionsFor(noisyLogOf(livelyPlant("buffered", {"days=120"})), "buffered");
        QVERIFY(!toQString(catchUp(options).decision).contains("already"));
        options.flagged = Flagged::Drop;
        options.log.table.columns[options.log.indexOf("VFA (mg/L)")].values.back() = 9000;
        std::ranges::fill(
            std::span(options.log.table.columns[options.log.indexOf("Methane (Nm3/d)")].values)
                .last(10),
            kMissing);
        const QString decision = toQString(catchUp(options).decision);
        QVERIFY2(decision.startsWith("Digester 1 is already Critical"), qPrintable(decision));
        QVERIFY2(decision.contains("has no value since"), qPrintable(decision));
    }

    void eachStudyIsStoredAndRepeated() {
        TwinOptions options =
            twinOptionsFor(noisyLogOf(livelyPlant("well-loaded", {"days=120"})), "well-loaded");
        options.whatIfs = {"load=+30%"};
        for (const char* study : kTwinStudies) {
            const RunRecord stored = recordOf(twinStudy(study, options)());
            QVERIFY(rerun(stored, requestOf(stored)).same);
        }
        const Scenario calibrated = calibrateTwin(options).scenario.value_or(options.scenario);
        QVERIFY(!calibrated.feedStrengths.empty());
        QVERIFY(twinFromToml(toToml(calibrated)) == calibrated);

        const std::stop_source stop;
        stop.request_stop();
        QCOMPARE(twinStudy(kCalibrationStudy, options)({.stop = stop.get_token()}).outcome,
                 Outcome::Cancelled);
    }

    void aFollowedLogIsReadOnceItStandsStill() {
        const Scratch scratch;
        const std::string path = scratch.write("log.csv", twoFeedLog(20));
        FollowedLog followed(std::make_shared<const InputFile>(readInputFile(path)));
        QVERIFY(!followed.poll() && !followed.poll());
        writeFile(path, twoFeedLog(21));
        QVERIFY(!followed.poll());
        QCOMPARE(followed.poll()->table.days.size(), 21U);
        QVERIFY(!followed.poll());
        QFile::remove(toQString(path));
        QVERIFY(!followed.poll());
        VERIFY_REFUSED(followed.poll(), "log.csv");
        QVERIFY(!followed.poll());
    }

    void onMuscatineTheTwinBeatsPersistence() {
        if (muscatineLog().empty()) QSKIP(kNoPublicData);
        ForecastOptions options{.log = readInputFile(muscatineLog()),
                                .target = "Biogas",
                                .feedPlanKnown = true,
                                .testFrom = "2022-08-26",
                                .model = kTwin};
        options.feeds = feedsFor(options.log, options.columnOf(options.target));
        options.settings.set("horizon", 7);
        options.settings.set("rounds", 5);
        const TrainingResult result = trainForecast(options);
        QCOMPARE(result.testDays.size(), 218U);
        QVERIFY(result.scoreOf(kTwin).test.rmse < result.scoreOf(kPersistence).test.rmse);
    }
};

DIGESTWIN_TEST(PlantTwinTest)

}  // namespace digestwin::testing

#include "plant_twin_test.moc"
