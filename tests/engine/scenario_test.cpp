#include <algorithm>

#include "process/scenario_file.h"
#include "studies/scenario_io.h"
#include "studies/simulation.h"
#include "support/support.h"

namespace digestwin::testing {

class ScenarioTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSavedScenarioComesBackWhole() {
        const Scratch scratch;
        Scenario scenario = presetNamed("overload");
        scenario.name = "Plant \"Süd\" \\ <b>\n2";
        scenario.seed = 4'000'000'000;
        scenario.parameters.set("K_s2", 1.0 / 3);
        scenario.schedule.add({7, "mu_max1", 2});
        saveScenario(scenario, scratch.path("a.toml"));
        QVERIFY(loadScenario(scratch.path("a.toml")) == scenario);
    }

    void aFeedFileIsFoundBesideItsScenario() {
        const Scratch scratch;
        scratch.write("feed.csv",
                      "Day;Q_in (m³/d);S1_in (mg/L);Z_in\n1;4,5;2500;80\n2;0;3000;80\n");
        const Scenario scenario =
            loadScenario(scratch.write("a.toml", "\ufefffeed_file = \"feed.csv\"\r\n"));
        const Run run = simulate(scenario).run;
        QCOMPARE(run["Q_in"].series.front(), (std::vector{4.5, 0.0}));
        QCOMPARE(run["Z"].series.back().back(), 80.0);
        VERIFY_CONTAINS(toQString(toToml(scenario, scratch.path(""))), "feed_file = \"feed.csv\"");
    }

    void aFaultIsNamedWithItsLine_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* text, const char* message) {
            QTest::newRow(message) << text << message;
        };
        row("\n[parameters]\nmu_max3 = 1", "line 3: There is no parameter 'mu_max3'");
        row("[parameters]\nK_I = 0", "line 2: K_I cannot be 0");
        row("[parameters]\nK_I = nan", "K_I cannot be nan");
        row("[parameters]\nK_I = '5'", "K_I must be a number");
        row("[parameters]\nK_I = 1,5", "a.toml', line 2");
        row("volume = 100", "The key 'volume' is unknown here");
        row("preset = 'pig'", "There is no preset 'pig'");
        row("model = 'adm9'", "There is no model 'adm9'");
        row("feed = 'sometimes'", "feed cannot be 'sometimes'");
        row("seed = -1", "seed cannot be -1");
        row("format = 2", "newer Digestwin");
        row("feed_file = 'absent.csv'", "absent.csv");
        row("[[events]]\nday = 5\nkey = 'Q_in'", "A step needs a day, and a key, and a value");
        row("[[events]]\nday = 5\nkey = 'tanks'\nvalue = 2", "tanks cannot change during a run");
        row("events = [{day=5,key='K1',value=9}, {day=5,key='K1',value=8}]", "two events on day 5");
        row("[parameters]\nvfa_alk_warning = 0.9", "is above vfa_alk_critical");
        row("[parameters]\ndays = 100000\ntanks = 100", "above the limit");
    }

    void aFaultIsNamedWithItsLine() {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        const Scratch scratch;
        VERIFY_REFUSED(loadScenario(scratch.write("a.toml", text.toStdString())), message);
    }

    void aFaultyFeedIsNamedAndChangesNothing() {
        const Scratch scratch;
        Scenario scenario = presetNamed(kReferencePreset);
        const auto attach = [&](const std::string& rows,
                                const std::string& header = "Time,Q_in_m3_d,S1_in_mg_L\n") {
            attachFeedFile(scenario, scratch.write("feed.csv", header + rows));
        };
        VERIFY_REFUSED(attach("1,4,2500\n3,4,2500\n"), "'Q_in_m3_d' on day 2: It has no value");
        VERIFY_REFUSED(attach("1,4,2500\n2,-4,2500\n"), "on day 2: Q_in cannot be -4");
        VERIFY_REFUSED(attach("5,4,2500\n"), "starts on day 5");
        VERIFY_REFUSED(attach("1,4000,2500\n", "Time,Q_in (L/d),S1_in\n"), "must be in m3/d");
        VERIFY_REFUSED(attach("1,4,2500\n", "Time,Q_in,COD\n"), "no column S1_in_mg_L");
        QVERIFY(scenario == presetNamed(kReferencePreset));
    }

    void theSeasonAndEachKineticSliderShowOnTheOpeningPreset() {
        const Scenario opening = presetNamed(kOpeningPreset);
        const Run before = simulate(opening).run;
        int checked = 0;
        for (const Parameter& parameter : opening.parameters.table()) {
            if (parameter.group != "Kinetics" && parameter.group != "Season") continue;
            // A quarter of the slider's length, one way or the other, moves the first tank by a
            // tenth.
            double largest = 0;
            for (const double shift : {-0.25, 0.25}) {
                Scenario moved = opening;
                const double position = parameter.positionOf(opening.parameters[parameter.key]);
                moved.parameters.set(parameter.key,
                                     parameter.valueAt(std::clamp(position + shift, 0.0, 1.0)));
                const Run after = simulate(moved).run;
                for (const std::string_view key :
                     {std::string_view("S1"), Run::kVfaOverAlkalinity}) {
                    for (int row = 0; row < before.days; ++row) {
                        largest = std::max(
                            largest,
                            std::abs(after[key].series[0][row] / before[key].series[0][row] - 1));
                    }
                }
            }
            QVERIFY2(largest >= 0.1, parameter.key.c_str());
            ++checked;
        }
        QCOMPARE(checked, 7);
    }
};

DIGESTWIN_TEST(ScenarioTest)

}  // namespace digestwin::testing

#include "scenario_test.moc"
