#include "teaching_commands.h"

#include <random>

#include <QJsonArray>
#include <QJsonObject>

#include "commands.h"
#include "core/files.h"
#include "core/named.h"
#include "core/qt_text.h"
#include "inputs.h"
#include "printing.h"
#include "studies/manifest.h"
#include "studies/teaching/exercise.h"
#include "studies/teaching/lesson.h"

namespace digestwin::cli {
namespace {

int listLessons(const CommonArguments& common) {
    Rows rows{{"Name", "Title"}};
    QJsonObject titles;
    for (const std::string& path : lessonPaths()) {
        const auto& row =
            rows.emplace_back(std::vector{lessonNameOf(path), loadLesson(path).title});
        titles[toQString(row.front())] = toQString(row.back());
    }
    fmt::print("{}", common.json ? toText({{"lessons", titles}}) : aligned(rows));
    return 0;
}

int checkLesson(const CommonArguments& common, const Lesson& lesson) {
    std::string text;
    QJsonArray claims;
    int failed = 0;
    for (const LessonStep& step : lesson.steps) {
        text += step.title + "\n";
        for (const auto& [holds, sentence] : checkStep(step, play(step.start), play(step.goal))) {
            failed += holds ? 0 : 1;
            text += fmt::format("  {:5} {}\n", holds ? "true" : "FALSE", sentence);
            claims.append(QJsonObject{{"holds", holds}, {"finding", toQString(sentence)}});
        }
    }
    text += fmt::format("{} of {} claims hold.\n", claims.size() - failed, claims.size());
    fmt::print("{}", common.json ? toText({{"failed", failed}, {"claims", claims}}) : text);
    return failed == 0 ? 0 : 1;
}

}  // namespace

int runLesson(const CommonArguments& common, const LessonArguments& arguments) {
    if (arguments.lesson.empty()) return listLessons(common);
    const Lesson lesson =
        loadLesson(fileSuffix(arguments.lesson).empty()
                       ? std::string(named(lessonPaths(), arguments.lesson, lessonNameOf, "lesson"))
                       : arguments.lesson);
    if (arguments.copy.empty()) return checkLesson(common, lesson);
    requireOutputs(common, {arguments.copy}, {lesson.path});
    writeFile(arguments.copy, lesson.text);
    fmt::print("{}", common.json ? toText({{"copy", toQString(arguments.copy)}})
                                 : fmt::format("Wrote {}.\n", arguments.copy));
    return 0;
}

int runExercise(const CommonArguments& common, const ExerciseArguments& arguments) {
    const SimulateArguments& simulation = arguments.simulation;
    const Scenario scenario = scenarioOf(common, simulation);
    ParameterSet settings(exerciseParameters());
    for (const std::string& assignment : arguments.settings) settings.assign(assignment);
    const std::string& out = simulation.outputs.run;
    requireOutputs(common, {out, arguments.key}, filesReadFor(simulation, scenario));
    const Seed variant = common.seed.value_or(std::random_device()());
    const Exercise exercise = exerciseOf(scenario, settings, variant, progressPrinter());
    writeFile(arguments.key, exercise.key);
    writeFile(out, exercise.handout);
    fmt::print("{}", common.json ? toText({{"seed", qint64{variant}}, {"synthetic", true}})
                                 : fmt::format("Hand out {}, and keep {}.\n", out, arguments.key));
    return 0;
}

}  // namespace digestwin::cli
