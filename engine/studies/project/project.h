#pragma once

#include <functional>

#include "studies/input_file.h"
#include "studies/project/report_plan.h"
#include "studies/project/run_record.h"

namespace digestwin {

/// All of a user's work. Its large parts are shared and never changed, so a copy is cheap.
struct Project {
    static constexpr const char* kSuffix = "dtw";

    /// With the scenario that the window opens on.
    Project();

    Scenario scenario;
    std::vector<std::shared_ptr<const InputFile>> logs;
    std::vector<RunRecord> runs;
    ReportPlan report;
    Node foreign;  ///< What else the file held at its root, which is kept.

    /// Takes the place of a log of the same bytes, whose mapping it then changes.
    void add(std::shared_ptr<const InputFile> log);

    [[nodiscard]] bool holds(const InputFile& log) const;

    /// Returns its number.
    int add(RunRecord run);

    /// Throws InputError if there is no such run.
    [[nodiscard]] const RunRecord& run(int number) const;
};

// The layout is in docs/project-file.md. Each InputError names the file, and leaves it as it was.

Project openProject(const std::string& path);

/// Whole or not at all. It never replaces a project from a newer version.
void saveProject(const Project& project, const std::string& path);

/// Opens the project or starts one, changes it and saves it, while other programs wait their turn.
void updateProject(const std::string& path, const std::function<void(Project&)>& change);

/// By its contents, whatever its name.
bool isProjectFile(const std::string& path);

/// So that a study can fail before it starts.
void requireUpdatable(const std::string& path);

}  // namespace digestwin
