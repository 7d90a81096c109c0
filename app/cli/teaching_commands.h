#pragma once

#include "arguments.h"

namespace digestwin::cli {

struct LessonArguments {
    std::string lesson;  ///< The name of one that is built in, or a file.
    std::string copy;
};

struct ExerciseArguments {
    SimulateArguments simulation;
    std::vector<std::string> settings;  ///< KEY=VALUE
    std::string key;
};

int runLesson(const CommonArguments& common, const LessonArguments& arguments);
int runExercise(const CommonArguments& common, const ExerciseArguments& arguments);

}  // namespace digestwin::cli
