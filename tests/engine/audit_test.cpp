#include <algorithm>
#include <numeric>

#include "audit/baselines.h"
#include "audit/methane_ceiling.h"
#include "audit/stability.h"
#include "process/scenario_file.h"
#include "studies/plant_warnings.h"
#include "studies/scenario_io.h"
#include "studies/simulation.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

StabilityLimits usualLimits() {
    return StabilityLimits(ParameterSet(stabilityParameters()));
}

std::vector<Episode> warningsOf(const Scenario& scenario) {
    std::vector<Episode> episodes = simulate(scenario).episodes;
    std::erase_if(episodes, [](const Episode& episode) { return episode.stable(); });
    return episodes;
}

std::vector<int> daysFor(const std::vector<double>& values) {
    std::vector<int> days(values.size());
    std::iota(days.begin(), days.end(), 1);
    return days;
}

bool has(const std::vector<Episode>& episodes, std::string_view place, std::string_view check) {
    return std::ranges::any_of(
        episodes, [&](const Episode& e) { return e.place == place && e.check == check; });
}

}  // namespace

class AuditTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theThresholdsBelongToWarning() {
        QVERIFY(stabilityOf(0.299, usualLimits()) == Severity::Stable);
        QVERIFY(stabilityOf(0.3, usualLimits()) == Severity::Warning);
        QVERIFY(stabilityOf(0.5, usualLimits()) == Severity::Warning);
        QVERIFY(stabilityOf(0.501, usualLimits()) == Severity::Critical);
    }

    void daysJoinIntoEpisodesAcrossShortGaps() {
        std::vector ratios{0.1, 0.35, kMissing, 0.6, 0.4, 0.2, 0.31};
        ratios.resize(20, kMissing);
        ratios.push_back(0.32);
        const std::vector<Episode> episodes =
            stabilityEpisodes("T", daysFor(ratios), ratios, usualLimits());
        QCOMPARE(episodes.size(), 5U);
        QCOMPARE(episodes[1].cells(Calendar::DayNumbers),
                 (std::vector<std::string>{"Critical", "T", "VFA/ALK", "2", "5", "0.6",
                                           "Warning from 0.3, Critical above 0.5", ""}));
        QVERIFY(episodes[2].stable());
        QCOMPARE(episodes[4].firstDay, 21);
    }

    void aRiseBelowTheThresholdIsStillNews() {
        std::vector ratios(40, 0.05);
        ratios[30] = 0.15;
        const std::vector<Episode> episodes = departureEpisodes("T", daysFor(ratios), ratios);
        QCOMPARE(episodes.size(), 1U);
        QCOMPARE(episodes.front().firstDay, 31);
        QCOMPARE(episodes.front().worst.threshold, 0.1);
    }

    void healthyRunsRaiseNothing() {
        Scenario ordinary = presetNamed(kReferencePreset);
        attachFeedFile(ordinary, fixture("three-tank/ordinary-feed.csv"));
        QCOMPARE(warningsOf(ordinary).size(), 0U);
        for (const char* preset : {kReferencePreset, kOpeningPreset}) {
            Scenario scenario = presetNamed(preset);
            scenario.parameters.set("days", 30'000);
            QCOMPARE(warningsOf(scenario).size(), 0U);
        }
    }

    // The acidogens of the first tank wash out below a retention time of 3 / mu1(S1_in) = 9.6 days.
    void washoutBeginsAtTheClosedForm() {
        Scenario scenario = presetNamed(kReferencePreset);
        scenario.randomFeed = false;
        scenario.parameters.set("season_amplitude", 0);
        scenario.parameters.set("Q_in", 135 / 9.7);
        QCOMPARE(warningsOf(scenario).size(), 0U);
        scenario.parameters.set("Q_in", 135 / 9.5);
        const std::vector<Episode> warnings = warningsOf(scenario);
        QVERIFY(has(warnings, "Tank 1", "Washout of acidogens"));
        QVERIFY(!has(warnings, "Tank 1", "Washout of methanogens"));
        QVERIFY(!has(warnings, "Tank 1", "VFA/ALK"));
    }

    void aWashoutLastsUntilTheBiomassIsBackAndSparesAReseededTank() {
        const SimulationResult result = simulate(presetNamed("washout"));
        for (const Episode& episode : result.episodes) {
            if (episode.check != "Washout of acidogens") continue;
            const int tank = episode.place.back() - '1';
            const std::vector<double>& biomass = result.run["X1"].series[tank];
            QVERIFY(episode.lastDay > 200 && biomass[episode.lastDay - 1] < 1e-3 &&
                    biomass[episode.lastDay] >= 1e-3);
            QVERIFY(tank == 0 || biomass[episode.firstDay - 1] < biomass[59] / 2);
        }
        Scenario marginal = presetNamed(kReferencePreset);
        marginal.parameters.set("Q_in", 16);
        // Ten years of random feed about the threshold are one episode for each tank.
        QCOMPARE(std::ranges::count(warningsOf(marginal), "Washout of acidogens", &Episode::check),
                 3);
    }

    void oneDayOfFloodIsNoWashout() {
        Scenario scenario = presetNamed(kReferencePreset);
        scenario.schedule.add({200, "Q_in", 45});
        scenario.schedule.add({201, "Q_in", 4.5});
        // The gas does fall behind the load.
        for (const Episode& episode : warningsOf(scenario))
            QCOMPARE(episode.check, "Yield falling");
    }

    void eachPresetShowsWhatItIsNamedFor() {
        const std::vector<Episode> washout = warningsOf(presetNamed("washout"));
        QVERIFY(has(washout, "Tank 1", "Washout of acidogens"));
        QVERIFY(has(washout, "Tank 3", "Washout of methanogens"));

        const std::vector<Episode> overload = warningsOf(presetNamed("overload"));
        QCOMPARE(overload.size(), 1U);
        QVERIFY(overload.front().worst.severity == Severity::Critical);
        QVERIFY(overload.front().firstDay > 60 && overload.front().lastDay < 100);

        for (const char* preset : {"bernard", kReferencePreset}) {
            Scenario vfaRich = presetNamed(preset);
            vfaRich.parameters.set("S2_in", 200);
            const std::vector<Episode> warnings = warningsOf(vfaRich);
            const bool impossibleYields = vfaRich.name == "bernard";
            QCOMPARE(has(warnings, "Tank 1", "Methane above its ceiling"), impossibleYields);
            QCOMPARE(has(warnings, "Tank 1", "Total methane above its ceiling"), impossibleYields);
            QCOMPARE(std::abs(simulate(vfaRich).balances[Cod].relativeGap()) > 0.1,
                     impossibleYields);
        }
    }

    void theCeilingRemembersOneRetentionTime() {
        const std::vector load{1000.0, 100.0, 100.0, 100.0, 100.0, 100.0};
        const std::vector methane(6, 50.0);
        const std::vector gain(6, 0.0);
        const std::vector dilution(6, 0.25);
        const std::vector<Episode> episodes = ceilingEpisodes("T", {methane, load, gain, dilution});
        QCOMPARE(episodes.size(), 1U);
        QCOMPARE(episodes.front().firstDay, 5);
        VERIFY_NEAR(episodes.front().worst.threshold, 35.0, 0.05);
    }

    void aLogsUnitsAreConvertedOrRefused() {
        const auto ratioOf = [](const std::string& vfa, double value) {
            const InputFile log = logOf("Day," + vfa + ",Alkalinity (g/L as CaCO3),VFA/ALK\n1," +
                                        std::to_string(value) + ",3,9\n");
            std::vector<std::string> notes;
            const PlantAudit audit =
                auditPlant(log, proposeDigesters(log, notes), warningLimits(), notes);
            return audit.episodes.empty() ? -1 : audit.episodes.front().worst.value;
        };
        QCOMPARE(ratioOf("VFA (mmol/L)", 20), 0.4);
        QCOMPARE(ratioOf("VFA (mM)", 20), 0.4);
        QCOMPARE(ratioOf("VFA_gL", 1.2), 0.4);
        QCOMPARE(ratioOf("VFA (mg COD/L)", 1280), 0.4);
        QCOMPARE(ratioOf("VFA (drops/L)", 20), -1.0);
        std::vector<std::string> notes;
        VERIFY_REFUSED(auditPlant(logOf("Day,odd (%),alk\n1,2,3\n"), {{"odd (%)", "alk"}},
                                  warningLimits(), notes),
                       "'odd (%)' is in %");
    }

    void thePlantShowsItsWorstReactor() {
        const InputFile log = logOf("Day,Reactor,VFA,Alk\n1,A,100,1000\n1,B,600,1000\n");
        std::vector<std::string> notes;
        const std::vector<Episode> episodes =
            auditPlant(log, proposeDigesters(log, notes), warningLimits(), notes).episodes;
        QVERIFY(episodes.at(0).place == "A" && episodes.at(0).stable());
        QVERIFY(plantStability(episodes) == Severity::Critical);
    }
};

DIGESTWIN_TEST(AuditTest)

}  // namespace digestwin::testing

#include "audit_test.moc"
