#pragma once

#include "studies/teaching/claim.h"

// The TOML format of docs/teaching.md, and the lessons that are built in, which are files in it.
namespace digestwin {

/// All of its text is plain.
struct LessonStep {
    std::string title;
    std::string task;  ///< What to drag.
    std::string watch;
    std::string question;
    std::string explanation;

    Scene start;
    Scene goal;              ///< Once the task is done.
    ParameterTable sliders;  ///< Their ranges are cut down to what the step needs.
    std::vector<std::string> plots;
    int day = 0;  ///< Where the scrubber starts.
    std::vector<Claim> claims;
    int line = 0;
};

struct Lesson {
    std::string path;
    std::string text;  ///< The file, to save a copy of.
    std::string title;
    std::string summary;
    std::vector<LessonStep> steps;
};

/// Throws InputError with the line of the first fault. Those in plots and claims show only in a
/// run.
Lesson loadLesson(const std::string& path);

/// The paths of those that are built in, in the order of a course.
std::vector<std::string> lessonPaths();

/// "washout" for ":/lessons/2-washout.toml".
std::string lessonNameOf(const std::string& path);

struct ClaimCheck {
    bool holds = false;
    std::string sentence;  ///< With the line of the claim, what it says, and what was measured.
};

/// `before` and `after` are the results of the step's start and goal. Throws InputError, with the
/// line, if the step names a plot or a quantity that they lack.
std::vector<ClaimCheck> checkStep(const LessonStep& step, const SceneResult& before,
                                  const SceneResult& after);

}  // namespace digestwin
