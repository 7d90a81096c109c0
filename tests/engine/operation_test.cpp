// Events, temperatures, energy and synthetic logs.
#include <algorithm>

#include "core/files.h"
#include "core/text.h"
#include "learn/metrics.h"
#include "process/kinetics.h"
#include "studies/inspection.h"
#include "studies/project/rerun.h"
#include "studies/scenario_io.h"
#include "studies/surrogate.h"
#include "studies/twin/energy.h"
#include "studies/twin/synthetic_log.h"
#include "support/scenarios.h"

namespace digestwin::testing {
namespace {

/// One tank of 135 m3 at 4.5 m3/d, in which Z is a tracer.
Scenario quiet(const std::string& more) {
    return scenarioOfText(
        "start = 'steady'\nfeed = 'constant'\n[parameters]\ntanks = 1\nseason_amplitude = 0\ndays "
        "= 365\n" +
        more);
}

constexpr double kDilution = 4.5 / 135;

}  // namespace

class OperationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTenMinutePulseInAQuietYearIsNeverMissed() {
        RandomStream random(1, "pulses");
        for (int trial = 0; trial < 30; ++trial) {
            Scenario scenario(*allModels().at(trial % 3));
            scenario.randomFeed = false;
            scenario.parameters.set("days", 365);
            scenario.parameters.set("feeds_per_day", trial >= 27 ? 1 : 0);
            const SimulationResult before = simulate(scenario);
            const double day = 1 + 360 * random.uniform();
            scenario.schedule.add({day, "Q_in", 5000, Event::Kind::Pulse, 10.0 / 1440});
            const SimulationResult after = simulate(scenario);
            const double extraM3 = (5000 - scenario.parameters["Q_in"]) * 10 / 1440;
            VERIFY_NEAR((after.balances[Cod].fedKg - before.balances[Cod].fedKg) /
                            (extraM3 * last(after, Run::kFeedCod) / 1000),
                        1.0, 1e-6);
            // What the solver did not see would be missing from the balance.
            VERIFY_NEAR(after.balances[Cod].relativeGap(), 0.0, 1e-9);
            QVERIFY(after.balances[Cod].effluentKg > before.balances[Cod].effluentKg);
        }
    }

    void aPulseARampAndADoseFollowTheTracersClosedForms() {
        const auto tracerOn = [](int day, const std::string& event) {
            return simulate(quiet("[[events]]\n" + event)).run["Z"].series[0][day - 1];
        };
        VERIFY_NEAR(
            tracerOn(20, "day = 10.25\nkind = 'pulse'\nminutes = 720\nkey = 'Z_in'\nvalue = 160"),
            60 + 100 * (1 - std::exp(-kDilution / 2)) * std::exp(-kDilution * 9.25), 1e-5);
        VERIFY_NEAR(tracerOn(50, "day = 10\nkind = 'ramp'\ndays = 40\nkey = 'Z_in'\nvalue = 160"),
                    60 + 2.5 * (40 - (1 - std::exp(-kDilution * 40)) / kDilution), 0.01);
        VERIFY_NEAR(tracerOn(13,
                             "day = 10\nkind = 'feed stop'\ndays = 5\n[[events]]\nday = 11\nkind = "
                             "'bicarbonate dose'\nminutes = 5\nvalue = 40"),
                    100.0, 1e-5);
    }

    void eventsCombineAndAreSaved() {
        const Scenario scenario = quiet(
            "[[events]]\nday = 0\nkind = 'ramp'\ndays = 100\nkey = 'Q_in'\nvalue = 14.5\n"
            "[[events]]\nday = 20\nkind = 'pulse'\ndays = 2\nkey = 'Q_in'\nvalue = 1\n"
            "[[events]]\nday = 30.5\nkind = 'feed stop'\ndays = 1\n"
            "[[events]]\nday = 40\nkind = 'heater failure'\ndays = 1\n"
            "[[events]]\nday = 50\nkey = 'Q_in'\nvalue = 3\n"
            "[[events]]\nday = 90\nkind = 'toxic shock'\ndays = 2\nvalue = 1\n");
        const Run run = simulate(scenario).run;
        for (const auto& [day, flow] :
             {std::pair(20, 6.45), std::pair(21, 1.0), std::pair(23, 6.75), std::pair(31, 7.55 / 2),
              std::pair(50, 9.45), std::pair(200, 3.0)})
            VERIFY_NEAR(run["Q_in"].series[0][day - 1], flow, 1e-9);
        QCOMPARE(run[Run::kMethane].series[0][90], 0.0);
        QVERIFY(run[Run::kMethane].series[0][92] > run[Run::kMethane].series[0][89]);
        QVERIFY(scenarioOfText(toToml(scenario)) == scenario);
        VERIFY_REFUSED(quiet("[[events]]\nday = 1\nkind = 'feed stop'"), "cannot last 0 days");
        VERIFY_REFUSED(quiet("[[events]]\nday = 1\ndays = 2\nkey = 'Q_in'\nvalue = 1"),
                       "Make it a ramp or a pulse");
        VERIFY_REFUSED(quiet("heater = 'broken'"), "heater cannot be 'broken'");
    }

    void pulsedFeedingGivesTheDaysFeedAndShowsWithinIt() {
        const Scratch scratch;
        const SimulationResult result = simulate(presetNamed("pulsed-feed"));
        VERIFY_NEAR(last(result, "Q_in"), 170.0, 1e-9);
        const auto lastDay = [&](std::string_view key) {
            return std::span(result.finest()[key].series[0]).last(96);
        };
        QCOMPARE(std::ranges::count(lastDay("Q_in"), 0.0), 96 - 4 * 2);
        QVERIFY(std::ranges::max(lastDay(Run::kMethane)) >
                1.1 * std::ranges::min(lastDay(Run::kMethane)));
        VERIFY_NEAR(meanOf(lastDay(Run::kMethane)) / last(result, Run::kMethane), 1.0, 1e-9);
        saveRun(result, scratch.path("run.csv"));
        const QStringList lines =
            toQString(readFile(scratch.path("run.csv"))).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 1 + 7 * 96);
        QVERIFY(lines[24].startsWith("0.25,"));
    }

    // 135 m3 in a cylinder as tall as wide have 145.7 m2.
    void aFailedHeaterCoolsByNewtonsLawAndCostsGas() {
        const std::string weather = "T_air_swing = 0\nT_feed_swing = 0\nU_wall = 2\n";
        const Run run =
            simulate(quiet(weather + "[[events]]\nday = 10\nkind = 'heater failure'\ndays = 20"))
                .run;
        const double walls = 2 * 145.7 * 86400 / 4.187e6;
        const double settled = (4.5 * 14 + walls * 10) / (4.5 + walls);
        const double celsius = settled + (35 - settled) * std::exp(-(4.5 + walls) / 135 * 19.5);
        VERIFY_NEAR(run[Run::kTemperature].series[0][29], celsius, 0.01);
        VERIFY_NEAR(run[Run::kTFactor].series[0][29], std::exp(0.055 * (celsius - 35)), 1e-3);
        QCOMPARE(run[Run::kTemperature].series[0][60], 35.0);

        const std::vector<double> gas =
            simulate(scenarioOfText("preset = 'adm1-bsm2'\n[[events]]\nday = 200\nkind = 'heater "
                                    "failure'\ndays = 60"))
                .run[Run::kMethane]
                .series[0];
        QVERIFY(gas[255] < gas[220] && gas[220] < 0.99 * gas[199]);
    }

    void theCardinalCurveMeetsItsPoints() {
        const Climate climate(quiet("T_response = 'mesophilic'\nT_design = 36").parameters);
        QCOMPARE(climate.response(15) + climate.response(45) + climate.response(60), 0.0);
        QVERIFY(climate.response(35.9) < 1 && climate.response(36.1) < 1);
        VERIFY_NEAR(climate.response(25), 2000.0 / (21 * 222), 1e-12);
        VERIFY_REFUSED(quiet("T_response = 'mesophilic'\nT_design = 55"), "Hardly anything grows");
    }

    void aTemperatureFollowsTheYearOrAFile() {
        const Scratch scratch;
        const std::vector<double> year =
            simulate(quiet("T_swing = 5\ncoldest_day = 30.5")).run[Run::kTemperature].series[0];
        QCOMPARE(year[30], 30.0);
        VERIFY_NEAR(std::ranges::max(year), 40.0, 1e-3);
        Scenario scenario = presetNamed("buffered");
        attachFeedFile(scenario, scratch.write("t.csv", "Day,Temperature (°F)\n1,95\n2,86\n"));
        const Run run = simulate(scenario).run;
        VERIFY_NEAR(run[Run::kTemperature].series[0][1], 30.0, 1e-9);
        QVERIFY(run["Q_in"].series[0][0] != run["Q_in"].series[0][1]);
        VERIFY_REFUSED(attachFeedFile(scenario, scratch.write("t.csv", "Day,T_tank\n1,95\n")),
                       "T_tank cannot be 95");
        VERIFY_REFUSED(attachFeedFile(scenario, scratch.write("t.csv", "Day,Temp F\n1,68\n")),
                       "is not clear");

        Scenario unheated = presetNamed("unheated");
        attachFeedFile(
            unheated,
            scratch.write(
                "t.csv",
                "Date,Inlet temp (°C),Digester temp (°C)\n2023-07-10,12,31\n2023-07-11,12,32\n"));
        const SimulationResult july = simulate(unheated);
        QCOMPARE(last(july, Run::kTemperature), 32.0);
        QCOMPARE(energyOf(july).texts("month"), std::vector<std::string>{"Jul"});
    }

    void theEnergyIsThatOfAHandCalculation() {
        const SimulationResult result =
            simulate(quiet("S1_in = 50000\nT_air_swing = 0\nT_feed_swing = 0"));
        const Sheet energy = energyOf(result);
        QCOMPARE(energy.rows.size(), 12U);
        const double kwh = last(result, Run::kMethane) / 1000 * 35.9 / 3.6;
        const double needed = 4.5 * 4.187 / 3.6 * 21 + 0.6 * 145.7 * 25 * 24 / 1000;
        VERIFY_NEAR(energy.numbers("chp_power")[5] / (0.38 * kwh), 1.0, 1e-3);
        VERIFY_NEAR(energy.numbers("net_heat")[5], 0.45 * kwh - needed, 0.3);
        VERIFY_CONTAINS(toQString(energy.finding), "covers the heating in every month");
        VERIFY_CONTAINS(toQString(energyOf(simulate(quiet("S1_in = 29000"))).finding),
                        "does not cover the heating in Jan, Feb");
    }

    void aLogHasWarningsForPhAmmoniaAndYield() {
        std::string csv = "Day,D1 pH,D1 TAN (g/L),D1 temperature (degC),Feed (t/d),Biogas (m3/d)\n";
        for (int day = 1; day <= 120; ++day) {
            const double ph = day > 110 ? 6.6 : 7.6;
            const int feed = day % 7 == 0 ? 0 : 10 + day / 20;
            csv += fmt::format("{},{},{},38,{},{}\n", day, day == 30 ? 0 : ph, day == 50 ? 4 : 1,
                               feed, feed * (day > 90 ? 30 : 50));
        }
        const Inspection inspection = inspect(beginImport(Source::ofBytes("log.csv", csv), {}));
        const std::vector<Episode>& episodes = inspection.audit.episodes;
        QCOMPARE(episodes.size(), 3U);
        QCOMPARE(joined(episodes[0].cells(Calendar::DayNumbers), "|"),
                 "Warning|D1|Free ammonia|50|50|207 mg/L|Warning above 100 mg/L, Critical above "
                 "600 mg/L|");
        QVERIFY(episodes[1].check == "Yield falling" && episodes[1].firstDay < 97);
        VERIFY_NEAR(episodes[1].worst.value, 60.0, 4.0);
        QVERIFY(episodes[2].check == "Low pH" && episodes[2].firstDay == 111);
    }

    void eachPhIsPairedWithItsOwnAmmonia() {
        const auto places = [](const std::string& csv) {
            std::vector<std::string> found;
            for (const Episode& episode :
                 inspect(beginImport(Source::ofBytes("log.csv", csv), {})).audit.episodes)
                found.push_back(episode.place + ": " + episode.check);
            return joined(found);
        };
        QCOMPARE(places("Day,pH 1,pH 2,TAN 1 (mg/L),TAN 2 (g/kg)\n1,7.2,8,500,4.5\n"),
                 "pH 2: Free ammonia");
        QCOMPARE(places("Day,pH feed,pH,Feed TAN (mg/L)\n1,4.5,8,9000\n"), "");
        QCOMPARE(places("Day,pH,NH3-N (mg/L)\n1,8,4500\n"), "Digester 1: Free ammonia");
        QCOMPARE(places("Day,pH,Free ammonia (mg/L)\n1,7,900\n"),
                 "Free ammonia (mg/L): Free ammonia");
    }

    void aToxinIsNamedAndWhatDoesNothingIsNoted() {
        const std::string shock = "[[events]]\nkind = 'toxic shock'\n";
        const SimulationResult result = simulate(scenarioOfText(
            "preset = 'adm1-bsm2'\n" + shock + "day = 200\ndays = 5\nvalue = 1\n" + shock +
            "day = 201\ndays = 3\nvalue = 0.1\n" + shock + "day = 400\ndays = 3\nvalue = 0.1\n"));
        QCOMPARE(std::ranges::find(result.episodes, false, &Episode::stable)->limitedBy,
                 "a toxin, to 0 %");
        VERIFY_CONTAINS(toQString(joined(result.notes)), "day 400 has no effect");
    }

    void aSyntheticLogImportsAsAPlantsWould() {
        Scenario scenario = presetNamed("adm1-bsm2");
        scenario.randomFeed = true;
        ParameterSet settings(syntheticLogParameters());
        settings.set("reactors", 2);
        settings.set("gaps", 20);
        const std::string csv = syntheticLogOf(scenario, settings);
        QCOMPARE(syntheticLogOf(scenario, settings), csv);
        const InputFile log = logOf(csv);
        QVERIFY(log.table.synthetic);
        for (const Role role :
             {Role::Flow, Role::Cod, Role::Biogas, Role::Methane, Role::Ph, Role::Pco2, Role::Tan,
              Role::Vfa, Role::Alkalinity, Role::DigesterTemperature})
            QCOMPARE(log.measured(role, "R2").size(), 1U);
        const auto present = [&](const char* name) {
            return static_cast<double>(std::ranges::count_if(
                log.table.column(name).values, [](double value) { return value > 0; }));
        };
        VERIFY_NEAR(present("VFA (mg/L) [R1]"), 0.8 * 53, 9.0);
        VERIFY_NEAR(present("pH [R1]"), 0.8 * 365, 45.0);
        std::vector<double> ratios = log.table.column("Methane (Nm3/d) [R1]").values;
        std::ranges::transform(ratios, simulate(scenario).run[Run::kMethane].series[0],
                               ratios.begin(), std::divides());
        std::erase_if(ratios, [](double ratio) { return std::isnan(ratio); });
        VERIFY_NEAR(1000 * meanOf(ratios), 1.0, 0.004);
        VERIFY_NEAR(1000 * deviationOf(ratios), 0.02, 0.003);
    }

    void everyModelIsLearntStoredAndRepeated() {
        for (const char* preset : {"buffered", "adm1-thermophilic"}) {
            const Scenario scenario = presetNamed(preset);
            SurrogateOptions options{.data = scenario, .recipe = recipeNamed("auto")};
            options.recipe.settings.set("days", 1000);
            const TrainingResult result = trainSurrogate(options);
            QVERIFY(result.scoreOf("auto").test.r2 > 0.95);
            const RunRecord stored = recordOf(simulate(scenario));
            QVERIFY(stored.scenario() == scenario && rerun(stored, requestOf(stored)).same);
        }
    }
};

DIGESTWIN_TEST(OperationTest)

}  // namespace digestwin::testing

#include "operation_test.moc"
