#pragma once

#include <memory>

#include "studies/project/report_plan.h"
#include "studies/report/chapter.h"

namespace digestwin {

/// What a report says, in order, without saying how it is set.
struct Report {
    static constexpr const char* kUsualTitle = "Digestwin report";

    /// A longer table is cut, and says so.
    static constexpr std::size_t kMostRows = 1000;

    std::string title;
    bool letterPaper = false;
    std::vector<ReportBlock> blocks;  ///< A sheet's title and finding are passages before it.
};

/// Those that the project's plan chooses: by default all, and the twin if there are none, or
/// if it has a note or choices.
std::vector<int> reportedRuns(const Project& project);

/// Throws InputError if there is no chapter.
Report composeReport(const ReportPlan& plan,
                     std::span<const std::shared_ptr<const Chapter>> chapters);

/// All of them, with ids that name their runs. Throws InputError if there is no chapter.
std::vector<Figure> figuresOf(std::span<const std::shared_ptr<const Chapter>> chapters);

/// Whether a column holds numbers, which are set to the right.
bool holdsNumbers(const Sheet& sheet, std::size_t column);

}  // namespace digestwin
