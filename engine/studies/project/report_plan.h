#pragma once

#include <map>
#include <string>

#include "store/node.h"

namespace digestwin {

/// What a user chose and wrote for a project's report. Whatever it does not name is as usual.
struct ReportPlan {
    /// Stands for the twin's scenario as it is now, among the numbers of runs.
    static constexpr int kTwin = 0;

    /// Stands for a whole chapter, among the ids of its parts.
    static constexpr const char* kWhole = "";

    struct Chapter {
        std::string note;
        std::map<std::string, bool> chosen;

        bool operator==(const Chapter&) const = default;
    };

    std::string title;
    std::string notes;
    bool letterPaper = false;  ///< In place of A4.
    std::map<int, Chapter> chapters;

    [[nodiscard]] bool chooses(int run, const std::string& part, bool usual) const;
    [[nodiscard]] std::string noteOn(int run) const;

    bool operator==(const ReportPlan&) const = default;
};

Node nodeOf(const ReportPlan& plan);

/// Throws InputError if it is damaged.
ReportPlan reportPlanOf(const Node& node);

}  // namespace digestwin
