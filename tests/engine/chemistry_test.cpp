// The buffered model and ADM1.
#include "process/chemistry.h"

#include <algorithm>

#include <QRegularExpression>

#include <hwy/targets.h>

#include "core/files.h"
#include "core/text.h"
#include "process/feed_description.h"
#include "process/kinetics.h"
#include "studies/codigestion/feedstock.h"
#include "studies/scenario_io.h"
#include "support/scenarios.h"

namespace digestwin::testing {
namespace {

Scenario buffered(const std::string& more) {
    return scenarioOfText(
        "model = 'buffered'\nstart = 'steady'\nfeed = 'constant'\n[parameters]\nseason_amplitude = "
        "0\n" +
        more);
}

const Episode& episodeOf(const SimulationResult& result, std::string_view check) {
    const auto found = std::ranges::find_if(result.episodes, [&](const Episode& e) {
        return e.place == "Tank 1" && e.check == check && !e.stable();
    });
    if (found == result.episodes.end()) throw std::runtime_error("No such warning");
    return *found;
}

/// One of each kind, though half of them are after the end.
void addRandomEvents(Scenario& scenario, const std::vector<const Parameter*>& free,
                     RandomStream& random) {
    for (std::size_t kind = 0; kind < Event::kKinds.size(); ++kind) {
        Event event = Event::of(static_cast<Event::Kind>(kind), 12 * random.uniform());
        if (event.takesKey()) {
            const Parameter& p = *free[random.permutation(free.size()).front()];
            if (p.whole) continue;
            event.key = p.key;
            event.value = p.valueAt(random.uniform());
        }
        scenario.schedule.add(event);
    }
}

Scenario randomScenario(int trial, RandomStream& random) {
    Scenario scenario(modelNamed(trial % 2 == 0 ? "buffered" : "adm1"));
    std::vector<const Parameter*> free;
    for (const Parameter& p : scenario.parameters.table()) {
        if (p.group == "Thresholds" || p.key == "T_design" || p.key == "T_response" ||
            p.key == "samples_per_day")
            continue;
        if (!p.fixedForRun && p.key != "volume") free.push_back(&p);
        // Half of the trials move a few sliders, and half move most.
        if (random.uniform() < (trial % 4 < 2 ? 0.1 : 0.7))
            scenario.parameters.set(p.key,
                                    p.valueAt(std::clamp(1.2 * random.uniform() - 0.1, 0.0, 1.0)));
    }
    scenario.parameters.set("days", 6);
    scenario.parameters.set("tanks", 1 + trial % 3);
    addRandomEvents(scenario, free, random);
    return scenario;
}

}  // namespace

class ChemistryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { hwy::DisableTargets(0); }

    // The alkalinity is worked out from a known pH, from 1 to 13.
    void theChargeBalanceIsSolvedAnywhere() {
        const ChargeBalance<3> balance{{4.94e-7, 1.11e-9, 1.74e-5}, 2.08e-14};
        RandomStream random(1, "charge");
        for (int trial = 0; trial < 5000; ++trial) {
            const double protons = std::pow(10, -1 - 12 * random.uniform());
            std::array<double, 3> totals{};
            double alkalinity = balance.water / protons - protons;
            for (std::size_t i = 0; i < totals.size(); ++i) {
                totals.at(i) = std::pow(10, -6 * random.uniform());
                alkalinity += totals.at(i) / (1 + protons / balance.constants.at(i));
            }
            VERIFY_NEAR(balance.protons(totals, alkalinity) / protons, 1.0, 1e-6);
        }
    }

    void withoutInhibitionItIsTheThreeTankModel_data() {
        QTest::addColumn<QString>("solver");
        for (const char* solver : {"default", "without AVX2", "implicit"})
            QTest::newRow(solver) << solver;
    }

    void withoutInhibitionItIsTheThreeTankModel() {
        QFETCH(const QString, solver);
        if (solver == "without AVX2") hwy::DisableTargets(HWY_AVX2);
        Scenario scenario = scenarioOfText(
            "model = 'buffered'\n[parameters]\nph_inhibition = 'off'\nammonia_inhibition = 'off'");
        attachFeedFile(scenario, fixture("three-tank/upsets-feed.csv"));
        const SimulationResult result =
            simulate(scenario, {.mostExplicitSteps = solver == "implicit" ? 0 : 1000});
        VERIFY_NEAR(worstError(result.run.table(),
                               readInputFile(fixture("three-tank/upsets-expected.csv")).table),
                    0.0, 1e-4);
        QCOMPARE(result.balances.size(), 3U);
        for (const Balance& balance : result.balances)
            VERIFY_NEAR(balance.relativeGap(), 0.0, 1e-9);
    }

    void theDefaultsAndBernardsModelMeetTheirCheckPoints() {
        const SimulationResult usual = simulate(buffered("days = 1"));
        VERIFY_NEAR(last(usual, Run::kPh), 7.158, 0.001);
        VERIFY_NEAR(last(usual, Run::kVfaOverAlkalinity), 0.038, 0.0005);
        VERIFY_NEAR(last(usual, Run::kMethane), 4376.0, 1.0);
        VERIFY_NEAR(last(usual, Run::kMethane) / last(usual, Run::kBiogas), 0.699, 0.001);

        const SimulationResult bernard = simulate(presetNamed("bernard-buffered"));
        const double perMmol = 135'000 * 0.022414;
        for (const auto& [key, value] : std::initializer_list<std::pair<const char*, double>>{
                 {"X1", 0.16991},
                 {"X2", 0.6451},
                 {"S1", 1420},
                 {"S2", 3.4543},
                 {"C", 52.62},
                 {"CH4", 58.446 * perMmol},
                 {"Biogas", (58.446 + 25.00) * perMmol},
                 {"pH", 7.073}})
            VERIFY_NEAR(last(bernard, key) / value, 1.0, 2e-4);
    }

    void anOverloadSoursTheFirstTankAndTheWarningComesFirst() {
        const SimulationResult result = simulate(presetNamed("souring"));
        const auto dayOf = [](auto row, const std::vector<double>& rows) {
            return static_cast<double>(row - rows.begin() + 1) / 8 - 20;
        };
        const std::vector<double>& ratio = result.finest()[Run::kVfaOverAlkalinity].series[0];
        const std::vector<double>& methane = result.finest()[Run::kTankMethane].series[0];
        VERIFY_NEAR(dayOf(std::ranges::find_if(ratio, [](double r) { return r >= 0.3; }), ratio),
                    3.15, 0.13);
        VERIFY_NEAR(dayOf(std::ranges::max_element(methane), methane), 4.9, 0.13);
        QVERIFY(episodeOf(result, "VFA/ALK").firstDay < 20 + 4.9);
        QVERIFY(methane.back() < 1e-3 * std::ranges::max(methane));
        VERIFY_NEAR(last(result, Run::kPh), 4.22, 0.01);
        VERIFY_CONTAINS(toQString(episodeOf(result, "Low pH").limitedBy), "low pH");
        QVERIFY(episodeOf(result, "Yield falling").firstDay >
                episodeOf(result, "VFA/ALK").firstDay);
    }

    void bicarbonateRescuesItSooner() {
        Scenario scenario = presetNamed("rescue");
        const auto recovery = [&] {
            const SimulationResult result = simulate(scenario);
            return std::max(episodeOf(result, "VFA/ALK").lastDay,
                            episodeOf(result, "Low pH").lastDay) -
                   20;
        };
        QCOMPARE(recovery(), 9);
        scenario.schedule.remove(Event(scenario.schedule.events().back()));
        QCOMPARE(scenario.schedule.events().back().key, "S1_in");
        VERIFY_NEAR(1.0 * recovery(), 28.0, 1.0);
    }

    void ammoniaInhibitsWhileThePhLooksFine() {
        const SimulationResult result = simulate(presetNamed("ammonia"));
        const auto [lowest, highest] =
            std::ranges::minmax(std::span(result.run[Run::kPh].series[0]).subspan(20));
        QVERIFY(lowest > 7.2 && highest < 7.6);
        VERIFY_NEAR(last(result, Run::kTankMethane) / result.run[Run::kTankMethane].series[0][0],
                    0.53, 0.02);
        QVERIFY(episodeOf(result, "Free ammonia").firstDay < episodeOf(result, "VFA/ALK").firstDay);
        VERIFY_CONTAINS(toQString(episodeOf(result, "VFA/ALK").limitedBy), "free ammonia");
        // It is slowed, and not lost.
        QCOMPARE(std::ranges::count(result.episodes, Episode::Kind::Washout, &Episode::kind), 0);
    }

    void anUnheatedDigesterSlumpsInWinter() {
        const Run run = simulate(presetNamed("unheated")).run;
        const auto year = std::span(run[Run::kMethane].series[0]).subspan(365);
        QVERIFY(std::ranges::min(year) < 0.7 * std::ranges::max(year));
        QVERIFY(std::ranges::min_element(year) - year.begin() < 60 ||
                std::ranges::min_element(year) - year.begin() > 335);
    }

    void adm1ReachesThePublishedSteadyState() {
        const std::string file = publicData("adm1/steady_state_rosen_jeppsson.csv");
        if (file.empty()) QSKIP(kNoPublicData);
        const Table table =
            simulate(scenarioOfText("preset = 'adm1-bsm2'\n[parameters]\ndays = 200")).run.table();
        int compared = 0;
        for (const QString& line :
             toQString(readFile(file)).split('\n', Qt::SkipEmptyParts).sliced(1)) {
            const QStringList cells = line.split(',');
            if (cells[0] == "Q" || cells[0] == "T") continue;
            VERIFY_NEAR(table.column(cells[0].toStdString()).values.back() / cells[3].toDouble(),
                        1.0, 1e-3);
            ++compared;
        }
        QCOMPARE(compared, 44);
    }

    void adm1FollowsAnIndependentSolver() {
        const std::string feed = publicData("adm1/daily_averages.csv");
        if (feed.empty()) QSKIP(kNoPublicData);
        Scenario scenario = presetNamed("adm1-bsm2");
        attachFeedFile(scenario, feed);
        const Table expected = readInputFile(publicData("adm1/dynamic-expected.csv")).table;
        QCOMPARE(expected.columns.size(), 31U);
        VERIFY_NEAR(worstError(simulate(scenario).run.table(), expected, 1e-12), 0.0, 5e-3);
    }

    // A flow that never repeats to the last digit makes the solver stop on every day.
    void adm1sInterpolatedRowsAreThoseOfSingleDays() {
        const Scenario strides = scenarioOfText(
            "preset = 'adm1-bsm2'\n[parameters]\ntanks = 2\nvolume = 6800\ndays = 100");
        Scenario days = strides;
        days.randomFeed = true;
        days.parameters.set("Q_in_cv", 1e-12);
        days.parameters.set("strength_cv", 0);
        const SimulationResult result = simulate(strides);
        VERIFY_NEAR(
            worstError(result.run.table(), simulate(days, {.relativeTolerance = 1e-9}).run.table()),
            0.0, 1e-4);
        for (const Balance& balance : result.balances)
            VERIFY_NEAR(balance.relativeGap(), 0.0, 1e-9);
    }

    // Saturated gas at 55 C and 1 atm is 0.703 of its volume when normal.
    void adm1sGasIsPhysicalWhenThermophilic() {
        const SimulationResult result = simulate(presetNamed("adm1-thermophilic"));
        QVERIFY(std::ranges::all_of(result.episodes, &Episode::stable));
        const double wetLitres = 1000 * last(result, "q_gas") * 1.013 / last(result, "P_gas");
        const double vapourBar =
            last(result, "P_gas") - last(result, "p_gas_ch4") - last(result, "p_gas_co2");
        VERIFY_NEAR(vapourBar, 0.1576, 0.002);
        VERIFY_NEAR(last(result, Run::kBiogas) / wetLitres,
                    (last(result, "P_gas") - 0.1576) / (1.01325 - 0.1576) * 0.703, 0.005);
        VERIFY_NEAR(last(result, "CH4_share"), 60.0, 8.0);
        for (const Balance& balance : result.balances)
            VERIFY_NEAR(balance.relativeGap(), 0.0, 1e-9);
    }

    // At a long retention, a described feed gives nearly its batch yield, less what biomass keeps.
    void aFeedstockGivesAboutItsYieldInEveryModel() {
        for (const Model* model : allModels()) {
            for (const Feedstock& entry : builtInFeedstocks()) {
                ParameterSet description = entry.description();
                description.set("vs", 30);
                description.set("tan", 0.8);
                Scenario scenario(*model);
                scenario.describeFeed(description);
                scenario.steadyStart = true;
                scenario.randomFeed = false;
                const double flow = scenario.parameters["volume"] / 150;
                for (const auto& [key, value] : {std::pair("Q_in", flow), std::pair("days", 1.0),
                                                 std::pair("season_amplitude", 0.0)})
                    scenario.parameters.set(key, value);
                VERIFY_NEAR(last(simulate(scenario), Run::kMethane) / (30 * flow) /
                                entry.facts[Feedstock::Yield].value,
                            0.92, 0.08);
            }
        }
    }

    void randomScenariosStayPhysicalAndBalanced() {
        RandomStream random(4, "scenarios");
        for (int trial = 0; trial < 160; ++trial) {
            const Scenario scenario = randomScenario(trial, random);
            const std::string trace = toToml(scenario);
            const SimulationResult result = simulate(scenario);
            QVERIFY2(result.outcome == Outcome::Completed, (joined(result.notes) + trace).c_str());
            QVERIFY2(unphysical(result).empty(), (unphysical(result) + trace).c_str());
            // The buffered model's yields can be set to lose COD and carbon, but not nitrogen. What
            // is left is from states that are lifted back to zero, within ADM1's tolerance of 3e-5.
            for (const Balance& balance : std::span(result.balances).last(trial % 2 == 0 ? 1 : 3))
                VERIFY_NEAR(balance.relativeGap(), 0.0, 3e-5);
        }
    }

    void aRunThatCannotGoOnSaysWhenAndWhy() {
        Scenario scenario = scenarioOfText(
            "preset = 'adm1-bsm2'\nstart = 'steady'\n[[events]]\nday = 30\nkey = 'S_su_in'\nvalue "
            "= 200");
        const SimulationResult result = simulate(scenario, {.mostImplicitSteps = 80});
        QVERIFY(result.outcome == Outcome::Stalled && result.run.days >= 30 &&
                unphysical(result).empty());
        QVERIFY2(toQString(result.notes.back())
                     .contains(QRegularExpression(
                         QString("stopped on day %1: .* keep '.+ S_").arg(result.run.days + 1))),
                 result.notes.back().c_str());
    }
};

DIGESTWIN_TEST(ChemistryTest)

}  // namespace digestwin::testing

#include "chemistry_test.moc"
