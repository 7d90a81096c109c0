#include <QSet>

#include "core/files.h"
#include "process/kinetics.h"
#include "process/scenario_file.h"
#include "studies/teaching/equations.h"
#include "studies/teaching/exercise.h"
#include "studies/teaching/learner.h"
#include "studies/teaching/lesson.h"
#include "studies/teaching/rate_curves.h"
#include "support/support.h"

namespace digestwin::testing {
namespace {

/// The example of the manual.
QString exampleLesson() {
    return toQString(readFile("docs/teaching.md")).section("```toml\n", 1).section("```", 0, 0);
}

std::vector<ClaimCheck> checksOf(const QString& text) {
    const Scratch scratch;
    const LessonStep step = loadLesson(scratch.write("mine.toml", text.toStdString())).steps.at(0);
    return checkStep(step, play(step.start), play(step.goal));
}

ParameterSet exerciseWith(const std::vector<std::string>& assignments) {
    ParameterSet settings(exerciseParameters());
    for (const std::string& assignment : assignments) settings.assign(assignment);
    return settings;
}

/// One column of a CSV file, with its heading.
QStringList cellsOf(const std::string& csv, const QString& heading) {
    QStringList cells = toQString(csv).trimmed().split('\n');
    const auto column =
        static_cast<int>(cells.front().left(cells.front().indexOf(heading)).count(','));
    for (QString& cell : cells) cell = cell.section(',', column, column);
    return cells;
}

}  // namespace

class TeachingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTrueClaimHoldsAndAFalseOneIsNamed() {
        QVERIFY(checksOf(exampleLesson()).at(0).holds);
        const ClaimCheck check = checksOf(exampleLesson().replace("near = 1.6", "near = 2")).at(0);
        QVERIFY(!check.holds);
        QCOMPARE(check.sentence,
                 "Line 12: CH4_Prod, ratio is 1.62, and not between 1.94 and 2.06.");
    }

    void mistakesAreNamedWithTheirLine() {
        const auto errorWith = [](const char* right, const char* wrong) {
            return errorOf([&] { checksOf(exampleLesson().replace(right, wrong)); });
        };
        VERIFY_CONTAINS(errorWith("task =", "tsak ="), "line 6: The key");
        VERIFY_CONTAINS(errorWith("explanation =", "# "), "line 4: A step needs `explanation`");
        VERIFY_CONTAINS(errorWith("Q_in = 54", "Qin = 54"), "Did you mean");
        VERIFY_CONTAINS(errorWith("Q_in = 54", "Q_in = -1"), "line 11: Q_in");
        VERIFY_CONTAINS(errorWith("Q_in = 54", "Q_in_cv = 0.1"), "the feed is constant");
        VERIFY_CONTAINS(errorWith("well-loaded", "loaded"), "line 15: There is no preset");
        VERIFY_CONTAINS(errorWith("near = 1.6", "tank = 1"), "line 12: A claim needs either");
        VERIFY_CONTAINS(errorWith("near = 1.6", "above = 2, below = 1"), "No number is");
        VERIFY_CONTAINS(errorWith("near", "tank = 2, near"), "Line 12: tank is 2");
        VERIFY_CONTAINS(errorWith("near", "day = 9999, near"), "the run ends on day 730");
        VERIFY_CONTAINS(errorWith("of = \"CH4_Prod", "of = \"R2"), "Line 12: There is no quantity");
        VERIFY_CONTAINS(errorWith("\"haldane", "\"shap"), "Line 4: There is no plot");
        VERIFY_CONTAINS(errorWith("[[steps]]", "[[steps]"), "line 4");
        VERIFY_CONTAINS(errorWith("summary", "format = 2\nsummary"), "a newer Digestwin");
    }

    void rateCurvesMeetTheirClosedForms() {
        Scenario scenario = presetNamed("well-loaded");
        scenario.parameters.set("season_amplitude", 0);
        scenario.schedule.add({100, "K_I", 100});
        const SimulationResult result = simulate(scenario);
        for (const auto& [day, inhibition] : {std::pair{100, 256.0}, {101, 100.0}}) {
            const Figure figure = rateFigure(result, RateLaw::Haldane, day);
            VERIFY_NEAR(std::ranges::max(figure.series.front().y),
                        0.74 / (1 + 2 * std::sqrt(9.28 / inhibition)), 1e-4);
        }
        const Figure monod = rateFigure(result, RateLaw::Monod, 50);
        QCOMPARE(monod.markers.size(), 3);
        for (std::size_t tank = 0; tank < 3; ++tank) {
            const double substrate = result.run["S1"].series[tank][49];
            QCOMPARE(monod.markers[tank].x, substrate);
            VERIFY_NEAR(monod.markers[tank].y, 1.2 * substrate / (7100 + substrate), 1e-12);
        }
    }

    void aSourTankLiesBelowTheCurve() {
        const SimulationResult result = simulate(presetNamed("souring"));
        VERIFY_NEAR(growthRateOf(result, RateLaw::Haldane, 0, 10), 0.1, 1e-4);  // Steady: D.
        QVERIFY(growthRateOf(result, RateLaw::Haldane, 0, 60) < 1e-4);
    }

    void onlyTheLeaksLetALearnerSeeLaterGas() {
        Scenario scenario = presetNamed("swine-farm");
        scenario.parameters.set("days", 300);
        const SimulationResult result = simulate(scenario);
        SimulationResult changed = result;
        std::ranges::find(changed.run.quantities, Run::kMethane, &Quantity::key)->series[0][279] *=
            3;
        const auto movedOnDay280 = [&](const char* assignment) {
            ParameterSet settings(learnerParameters());
            settings.set("gas_lags", 2);
            settings.assign(assignment);
            const TrainingResult before = trainLearner(result, settings);
            const auto row =
                std::ranges::lower_bound(before.testDays, 280) - before.testDays.begin();
            return before.predicted.at(row) != trainLearner(changed, settings).predicted.at(row);
        };
        QVERIFY(!movedOnDay280("gas_mean=trailing"));
        QVERIFY(movedOnDay280("gas_mean=centred"));
        QVERIFY(movedOnDay280("split=shuffled days"));
    }

    void equationsNameRealParametersAndAllThatReact() {
        for (const Model* model : allModels()) {
            const std::vector<Equation> equations = equationsOf(*model);  // It throws for others.
            for (const Parameter& parameter : model->parameters) {
                const bool reacts = parameter.group == "Kinetics" ||
                                    (parameter.group == "Stoichiometry" && model->name != "adm1");
                QVERIFY2(!reacts || !equationsUsing({parameter.key}, equations).empty(),
                         parameter.key.c_str());
            }
        }
        Model lacking = defaultModel();
        std::erase_if(lacking.parameters, [](const Parameter& own) { return own.key == "K_I"; });
        VERIFY_REFUSED(equationsOf(lacking), "There is no parameter");
    }

    void aHandoutShowsAFaultOnlyInThePlantsResponse() {
        Scenario scenario = presetNamed("buffered");
        scenario.parameters.set("days", 200);
        const auto exercise = [&](const std::string& fault, int day) {
            return exerciseOf(
                scenario, exerciseWith({"fault=" + fault, "fault_day=" + std::to_string(day)}), 7);
        };
        const std::string later = exercise("toxin", 150).handout;
        for (const std::string fault : {"toxin", "unlogged load", "lost volume", "chill"}) {
            const auto [handout, key] = exercise(fault, 90);
            // The heading and the days before the fault are those of any other exercise.
            QCOMPARE(toQString(handout).split('\n').first(91),
                     toQString(later).split('\n').first(91));
            for (const char* setting : {"Date", "Feed flow", "Feed COD", "Digester temp"})
                QCOMPARE(cellsOf(handout, setting), cellsOf(later, setting));
            QVERIFY(cellsOf(handout, "VFA").first(120) != cellsOf(later, "VFA").first(120));
            QVERIFY(logOf(handout).table.synthetic);

            VERIFY_CONTAINS(toQString(key), "from 2021-04-01");
            const Scenario replayed = scenarioFromToml(key, "key.toml", {});
            QCOMPARE(replayed.schedule.events().at(0).day, 90);
            QCOMPARE(replayed.seed, 7);
        }
    }

    void surprisesDifferAndOwnEventsAreHidden() {
        Scenario scenario = presetNamed("well-loaded");
        QSet<QString> faults;
        for (Seed variant = 1; variant <= 16; ++variant) {
            const std::string key = exerciseOf(scenario, exerciseWith({}), variant).key;
            faults << toQString(scenarioFromToml(key, "key.toml", {}).schedule.events().at(0).key);
        }
        QCOMPARE(faults.size(), 4);

        const ParameterSet own = exerciseWith({"fault=own events", "lab_noise=0", "gaps=0"});
        VERIFY_REFUSED(exerciseOf(scenario, own, 1), "no events to hide");
        const Exercise exercise = exerciseOf(presetNamed("overload"), own, 1);
        QCOMPARE(cellsOf(exercise.handout, "Feed COD").at(71), "3140");
        VERIFY_CONTAINS(toQString(exercise.key), "S1_in to 40000 mg/L, from 2021-03-02 on");
    }

    void aFaultThatCannotBeFoundIsRefused() {
        const Scenario scenario = presetNamed("well-loaded");
        VERIFY_REFUSED(
            exerciseOf(scenario, exerciseWith({"fault=toxin", "size=5", "lab_noise=20"}), 1),
            "lost in the noise");
        VERIFY_REFUSED(exerciseOf(scenario, exerciseWith({"fault_day=730"}), 1), "ends on day 730");
        VERIFY_REFUSED(exerciseOf(presetNamed("unheated"), exerciseWith({"fault=chill"}), 1),
                       "the heater is off");
    }
};

DIGESTWIN_TEST(TeachingTest)

}  // namespace digestwin::testing

#include "teaching_test.moc"
