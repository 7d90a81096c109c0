#include "studies/explore/diagram.h"

#include <QJsonArray>

#include "studies/explore/margins.h"
#include "studies/project/rerun.h"
#include "support/scenarios.h"

namespace digestwin::testing {
namespace {

double monod(double substrate) {
    return 1.2 * substrate / (7100 + substrate);
}

/// Constant, and long enough to settle.
Scenario steadyRun(Scenario scenario, double flow, double strength) {
    scenario = atOperatingPoint(scenario, scenario.parameters["volume"] / flow, strength);
    scenario.randomFeed = scenario.steadyStart = false;
    scenario.parameters.set("season_amplitude", 0);
    scenario.parameters.set("days", 3000);
    return scenario;
}

}  // namespace

class DiagramTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theBestFlowStartsAsTheDiagramHasIt() {
        Scenario scenario = presetNamed("ammonia");
        scenario.schedule = {};
        scenario.parameters.set("days", 2);
        DiagramOptions options(scenario);
        options.settings.set("points", 2);
        const double flow = diagramStudy(options)().facts["best_flow_m3_d"].toDouble();
        scenario.parameters.set("Q_in", flow);
        const SteadyPlant plant(scenario, Season::Mean);
        VERIFY_NEAR(simulate(scenario).run[Run::kVfaOverAlkalinity].series.front().front(),
                    plant.at(flow, plant.strength()).vfaOverAlkalinity, 1e-3);
    }

    void washoutFollowsTheClosedForm_data() {
        QTest::addColumn<int>("tanks");
        QTest::newRow("one tank") << 1;
        QTest::newRow("the first of three") << 3;
    }

    /// The acidogens wash out below a retention time of tanks / mu1(S1_in).
    void washoutFollowsTheClosedForm() {
        QFETCH(const int, tanks);
        DiagramOptions options(presetNamed("swine-farm"));
        options.scenario.parameters.set("tanks", tanks);
        options.settings.set("points", 50);
        options.retentionDays = {0.5 * tanks, 10.0 * tanks};
        options.strength = {500, 8000};
        const Findings findings = diagramStudy(options)();
        const HeatMap map = findings.figure("diagram").heatMap.value_or(HeatMap());
        int washedOut = 0;
        for (std::size_t cell = 0; cell < map.values.size(); ++cell) {
            const auto [days, strength] = map.middleOf(cell);
            const auto regime = static_cast<Regime>(static_cast<int>(map.values[cell]));
            const bool expected = days < tanks / monod(strength);
            washedOut += expected ? 1 : 0;
            // Just above it on a strong feed, only the methanogens cannot stay.
            if (expected || tanks / days < 0.37) QCOMPARE(regime == Regime::WashedOut, expected);
        }
        QVERIFY(washedOut > 300 && washedOut < 1500);
        VERIFY_NEAR(findings.facts["least_retention_d"].toDouble() * monod(2500) / tanks, 1.0,
                    1e-4);
        VERIFY_NEAR(findings.facts["coldest_least_retention_d"].toDouble() * 0.85 * monod(2500),
                    1.0 * tanks, 1e-4 * tanks);
    }

    /// With Haldane's mu2, the tank can work if D is below its peak, and recovers from souring if
    /// D is below its value at all the VFA that the feed gives. See Benyahia et al. 2012.
    void bistabilityFollowsTheClosedForm() {
        Scenario scenario = presetNamed("swine-farm");
        scenario.parameters.set("Z_in", 1000);
        const SteadyPlant plant(scenario, Season::Mean);
        const auto haldane = [](double vfa) { return 0.74 * vfa / (9.28 + vfa + vfa * vfa / 256); };
        RandomStream random(1, "points");
        std::array<int, 4> seen{};
        for (int trial = 0; trial < 600; ++trial) {
            const double dilution = 0.02 + 0.6 * random.uniform();
            const double strength = 45'000 + 100'000 * random.uniform();
            const double vfa = 10 + 636.25 / 42140 * (strength - 7100 / (1.2 / dilution - 1));
            const Regime unlessSafe =
                dilution < haldane(std::sqrt(9.28 * 256)) ? Regime::DependsOnStart : Regime::Soured;
            const Regime expected = dilution < haldane(vfa) ? Regime::Working : unlessSafe;
            const SteadyState state = plant.at(45 * dilution, strength);
            QVERIFY(state.found);
            QCOMPARE(state.regime, expected);
            ++seen.at(static_cast<std::size_t>(expected));
        }
        QVERIFY(seen[0] > 30 && seen[1] > 30 && seen[2] > 30);
    }

    void aSteadyStateIsWhereARunEnds() {
        for (const char* preset : {"well-loaded", "buffered", "adm1-bsm2"}) {
            const SteadyPlant plant(presetNamed(preset), Season::Mean);
            const SteadyState state = plant.at(plant.flowM3PerDay(), plant.strength());
            const SimulationResult run =
                simulate(steadyRun(presetNamed(preset), plant.flowM3PerDay(), plant.strength()));
            QVERIFY(state.works());
            VERIFY_NEAR(state.methaneNlPerDay / last(run, "CH4_Prod"), 1.0, 1e-5);
            VERIFY_NEAR(state.vfaOverAlkalinity / last(run, "VFA_ALK"), 1.0, 1e-4);
        }
    }

    /// A run whose flow is raised slowly holds just inside the margin, and fails just beyond it.
    void theMarginIsWhereARunFails() {
        for (const char* preset : {"well-loaded", "buffered", "adm1-bsm2"}) {
            const SteadyPlant plant(presetNamed(preset), Season::Mean);
            const double limit = marginsOf(plant).mostFlowM3PerDay;
            for (const double share : {0.96, 1.04}) {
                Scenario scenario =
                    steadyRun(presetNamed(preset), plant.flowM3PerDay(), plant.strength());
                scenario.schedule.add({200, "Q_in", share * limit, Event::Kind::Ramp, 1000});
                QCOMPARE(last(simulate(scenario), "VFA_ALK") > 0.5, share > 1);
            }
        }
    }

    void eachEquilibriumHasItsStability() {
        const std::vector<Equilibrium> light =
            SteadyPlant(presetNamed("swine-farm"), Season::Mean).equilibriaAt(4.5, 2500);
        QVERIFY(light[0].growthPerDay < 0 && light[1].growthPerDay > 0);
        // Without biomass, the methanogens would invade fastest, on the feed's own VFA.
        VERIFY_NEAR(light[2].growthPerDay, 0.74 * 10 / (19.28 + 100.0 / 256) - 0.1, 1e-5);
        QCOMPARE(light[2].state.methaneNlPerDay, 0);

        const SteadyPlant buffered(presetNamed("buffered"), Season::Mean);
        const std::vector<Equilibrium> both = buffered.equilibriaAt(4.5, 12'000);
        QCOMPARE(both[0].state.regime, Regime::DependsOnStart);
        QVERIFY(both[0].growthPerDay < 0 && both[1].growthPerDay < 0 && both[1].state.ph < 5);
    }

    void theBestFlowKeepsItsMarginInTheCold() {
        for (const double margin : {0, 25}) {
            DiagramOptions options(presetNamed("swine-farm"));
            options.scenario.parameters.set("tanks", 1);
            options.settings.set("points", 4);
            options.settings.set("margin", margin);
            const Findings findings = diagramStudy(options)();
            const double most = 135 * 0.85 * monod(2500) / (1 + margin / 100);
            const SteadyPlant winter(options.scenario, Season::Coldest);
            double methane = 0;
            for (int step = 1; step <= 200; ++step)
                methane = std::max(methane, winter.at(most * step / 200, 2500).methaneNlPerDay);
            QVERIFY(findings.facts["best_flow_m3_d"].toDouble() <= 1.0001 * most);
            VERIFY_NEAR(findings.facts["best_methane_NL_d"].toDouble() / methane, 1.0, 1e-3);
        }
    }

    void aContourLiesOnItsLevel() {
        HeatMap map{.firstX = 1, .rows = 20, .firstY = 2, .stepX = 0.5, .stepY = 0.25};
        for (std::size_t cell = 0; cell < 400; ++cell)
            map.values.push_back(map.middleOf(cell).first * map.middleOf(cell).second);
        const Contour contour = contourOf(map, 20.1);
        QVERIFY(contour.x.size() > 40);
        for (std::size_t i = 0; i < contour.x.size(); ++i)
            VERIFY_NEAR(contour.x[i] * contour.y[i], 20.1, 1e-9);
    }

    void everyPresetHasAWholeDiagramThatIsStoredAndRepeated() {
        for (const std::string& preset : presetNames()) {
            DiagramOptions options(presetNamed(preset));
            options.settings.set("points", preset.starts_with("adm1") ? 4 : 12);
            const Findings findings = diagramStudy(options)();
            QVERIFY2(findings.sheet("grid").where("outcome", "Not found").rows.empty(),
                     preset.c_str());
            if (preset != "buffered") continue;
            const RunRecord stored = recordOf(findings);
            QCOMPARE(toJson(stored.findings().exhibits), toJson(findings.exhibits));
            QVERIFY(rerun(stored, requestOf(stored)).same);
        }
    }

    void badOptionsAreRefused() {
        DiagramOptions options(presetNamed("swine-farm"));
        options.retentionDays = {0, 10};
        VERIFY_REFUSED(diagramStudy(options), "retention time must lie");
        options.retentionDays.reset();
        options.strength = {0, 1e9};
        VERIFY_REFUSED(diagramStudy(options), "S1_in cannot be");
        options.scenario.parameters.set("Q_in", 0);
        VERIFY_REFUSED(diagramStudy(options), "Q_in is 0");
    }
};

DIGESTWIN_TEST(DiagramTest)

}  // namespace digestwin::testing

#include "diagram_test.moc"
