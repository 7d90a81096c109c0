#include <algorithm>

#include <hwy/targets.h>

#include "learn/metrics.h"
#include "process/scenario_file.h"
#include "studies/input_file.h"
#include "studies/scenario_io.h"
#include "studies/simulation.h"
#include "support/scenarios.h"

namespace digestwin::testing {
namespace {

Scenario reference(std::initializer_list<std::pair<const char*, double>> values = {}) {
    Scenario scenario = presetNamed(kReferencePreset);
    for (const auto& [key, value] : values) scenario.parameters.set(key, value);
    return scenario;
}

}  // namespace

class ProcessTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { hwy::DisableTargets(0); }

    void agreesWithAnIndependentSolver_data() {
        QTest::addColumn<QString>("run");
        QTest::addColumn<QString>("solver");
        for (const char* run : {"ordinary", "upsets"}) {
            for (const char* solver : {"default", "without AVX2", "implicit"}) {
                QTest::addRow("%s, %s", run, solver) << run << solver;
            }
        }
    }

    void agreesWithAnIndependentSolver() {
        QFETCH(const QString, run);
        QFETCH(const QString, solver);
        if (solver == "without AVX2") hwy::DisableTargets(HWY_AVX2);
        Scenario scenario = reference();
        attachFeedFile(scenario, fixture("three-tank/" + run.toStdString() + "-feed.csv"));
        const SimulationResult result = solver == "implicit"
                                            ? simulate(scenario, {.mostExplicitSteps = 0})
                                            : simulate(scenario);
        QCOMPARE(result.implicitDays, solver == "implicit" ? 400 : 0);
        const Table expected =
            readInputFile(fixture("three-tank/" + run.toStdString() + "-expected.csv")).table;
        QCOMPARE(expected.columns.size(), 16U);
        VERIFY_NEAR(worstError(result.run.table(), expected), 0.0, 1e-4);
        VERIFY_NEAR(result.balances[Cod].relativeGap(), 0.0, 1e-6);
    }

    // In a chemostat growth equals dilution, which gives S1 directly, and S2 from a quadratic.
    void oneTankSettlesOnTheClosedForm() {
        Scenario scenario =
            reference({{"tanks", 1}, {"Q_in", 27}, {"season_amplitude", 0}, {"days", 5}});
        scenario.randomFeed = false;
        scenario.steadyStart = true;
        const SimulationResult result = simulate(scenario);

        const double dilution = 0.2;
        const double s1 = 7100 * dilution / (1.2 - dilution);
        const double b = 256 * (0.74 / dilution - 1);
        const double s2 = (b - std::sqrt(b * b - 4 * 9.28 * 256)) / 2;
        const double x1 = (2500 - s1) / 42140;
        const double x2 = (10 - s2 + 636.25 * x1) / 268;
        const double methane = 245.8125 * dilution * x2 * 135 * 22.414;
        VERIFY_NEAR(last(result, "S1") / s1, 1.0, 1e-5);
        VERIFY_NEAR(last(result, "S2") / s2, 1.0, 1e-5);
        VERIFY_NEAR(last(result, "X1") / x1, 1.0, 1e-5);
        VERIFY_NEAR(last(result, Run::kMethane) / methane, 1.0, 1e-5);
        VERIFY_NEAR(last(result, Run::kVfaOverAlkalinity), 1.2 * s2 / 60, 1e-6);
    }

    // A step through n equal tanks follows the Erlang distribution.
    void theTracerFollowsTheClosedForm() {
        Scenario scenario = reference({{"tanks", 7}, {"days", 30}});
        scenario.randomFeed = false;
        scenario.schedule.add({10, "Z_in", 160});
        const SimulationResult result = simulate(scenario);
        const double turnovers = 4.5 * 7 / 135 * 20;
        double term = std::exp(-turnovers);
        double notYet = 0;
        for (int tank = 0; tank < 7; ++tank) {
            notYet += term;
            term *= turnovers / (tank + 1);
            QCOMPARE(result.run["Z"].series[tank][9], 60.0);
            VERIFY_NEAR(last(result, "Z", tank), 160 - 100 * notYet, 1e-4);
        }
    }

    void tanksDownstreamDoNotChangeThoseBefore() {
        const auto tanksOf = [](int tanks) {
            Table table =
                simulate(reference({{"tanks", tanks}, {"volume", 45 * tanks}, {"days", 200}}))
                    .run.table();
            std::erase_if(table.columns,
                          [](const Column& column) { return column.name == "CH4_Prod_L_d"; });
            return table;
        };
        const Table many = tanksOf(11);
        for (const int tanks : {1, 3, 4, 5})
            VERIFY_NEAR(worstError(many, tanksOf(tanks), 1e-6), 0.0, 1e-4);
    }

    void theRandomFeedIsThePublishedOne() {
        const Run run = simulate(reference({{"days", 30'000}})).run;
        const std::vector<double>& flow = run["Q_in"].series.front();
        const std::vector<double>& substrate = run["S1_in"].series.front();
        VERIFY_NEAR(meanOf(flow), 4.5, 0.025);
        VERIFY_NEAR(deviationOf(flow), 1.0, 0.02);
        VERIFY_NEAR(meanOf(substrate), 2500.0, 12);
        VERIFY_NEAR(deviationOf(substrate), 500.0, 10);
        QCOMPARE(std::ranges::min(flow), 1.0);
        QCOMPARE(std::ranges::max(flow), 8.0);
        QCOMPARE(std::ranges::min(substrate), 1000.0);
        QCOMPARE(std::ranges::max(substrate), 4000.0);
    }

    void anEventLeavesThePastAsItWas() {
        Scenario scenario = reference({{"days", 100}});
        const Table before = simulate(scenario).run.table();
        scenario.schedule.add({60, "mu_max2", 0.3});
        scenario.schedule.add({60, "season_period", 30});
        scenario.schedule.add({60, "volume", 200});
        const SimulationResult result = simulate(scenario);
        const Table after = result.run.table();
        for (const Column& column : before.columns) {
            QVERIFY(std::equal(column.values.begin(), column.values.begin() + 60,
                               after.column(column.name).values.begin()));
        }
        QVERIFY(after.column("S2_tank1_mmol_L").values[60] >
                1.2 * before.column("S2_tank1_mmol_L").values[60]);
        // The season carries on from where it was, at its new pace.
        const double turn = 2 * std::acos(-1.0);
        VERIFY_NEAR(after.column("Temp_Factor").values[60],
                    1 + 0.15 * std::sin(turn * (60.0 / 365 + 1.0 / 30)), 1e-8);
        VERIFY_NEAR(result.balances[Cod].relativeGap(), 0.0, 1e-6);
    }

    // SciPy's DOP853 on the logarithm of X1 gives 193.85 days. Biomass that was clamped to zero
    // would
    // never return, and one that was solved to an absolute tolerance would return months early.
    void biomassRegrowsOnTimeAfterAWashout() {
        Scenario scenario = presetNamed("washout");
        scenario.parameters.set("season_amplitude", 0);
        const SimulationResult result = simulate(scenario);
        const std::vector<double>& acidogens = result.run["X1"].series.front();
        const auto back = std::find_if(acidogens.begin() + 120, acidogens.end(),
                                       [](double x) { return x > 0.02; });
        QCOMPARE(back - acidogens.begin() + 1 - 120, 194);
    }

    void aStiffRunSwitchesSolverAndStaysAccurate() {
        const Scenario scenario =
            reference({{"K_s2", 0.1}, {"mu_max2", 5}, {"S1_in", 100'000}, {"days", 20}});
        const SimulationResult result = simulate(scenario);
        QVERIFY(result.implicitDays >= 15);
        const SimulationResult slow =
            simulate(scenario, {.relativeTolerance = 1e-9, .mostExplicitSteps = 10'000'000});
        QCOMPARE(slow.implicitDays, 0);
        VERIFY_NEAR(worstError(result.run.table(), slow.run.table(), 1e-4), 0.0, 1e-4);
    }

    void noSliderPositionGivesANegativeOrUndefinedState() {
        RandomStream random(2, "slider positions");
        for (int trial = 0; trial < 600; ++trial) {
            Scenario scenario = reference();
            for (const Parameter& parameter : scenario.parameters.table()) {
                if (parameter.group == "Thresholds" || parameter.key == "T_design" ||
                    parameter.key == "T_response")
                    continue;
                // A third of the positions are at an end of the slider.
                scenario.parameters.set(
                    parameter.key,
                    parameter.valueAt(std::clamp(1.5 * random.uniform() - 0.25, 0.0, 1.0)));
            }
            scenario.parameters.set("days", 25);
            if (trial % 20 != 0) scenario.parameters.set("tanks", 1 + trial % 6);
            const std::string trace = toToml(scenario);
            const SimulationResult result = simulate(scenario);
            QVERIFY2(result.outcome == Outcome::Completed, trace.c_str());
            QVERIFY2(unphysical(result).empty(), (unphysical(result) + trace).c_str());
        }
    }

    void codClosesAndNoCeilingIsPassedWhateverTheKinetics() {
        RandomStream random(3, "kinetics");
        for (int trial = 0; trial < 200; ++trial) {
            Scenario scenario = reference({{"days", 80}, {"tanks", 1 + trial % 5}});
            for (const Parameter& parameter : scenario.parameters.table()) {
                if (parameter.group == "Kinetics" || parameter.group == "Feed" ||
                    parameter.group == "Start states") {
                    scenario.parameters.set(parameter.key, parameter.valueAt(random.uniform()));
                }
            }
            scenario.schedule.add({40, "Q_in", trial % 2 == 0 ? 0 : 4.5});
            const SimulationResult result = simulate(scenario);
            VERIFY_NEAR(result.balances[Cod].relativeGap(), 0.0, 1e-6);
            QVERIFY2(
                std::ranges::count(result.episodes, Episode::Kind::Ceiling, &Episode::kind) == 0,
                toToml(scenario).c_str());
        }
    }

    void cancellingIsAnOutcome() {
        std::stop_source stop;
        stop.request_stop();
        QVERIFY(simulate(reference(), {}, {.stop = stop.get_token()}).outcome ==
                Outcome::Cancelled);
    }
};

DIGESTWIN_TEST(ProcessTest)

}  // namespace digestwin::testing

#include "process_test.moc"
