#pragma once

#include <variant>

#include "core/figure.h"
#include "core/monitor.h"
#include "core/sheet.h"

namespace digestwin {

struct Project;

/// Plain text, in which a line break is kept.
struct Passage {
    enum class Kind : std::uint8_t { Title, Chapter, Heading, Body, Aside, Code };

    Kind kind = Kind::Body;
    std::string text;
};

using ReportBlock = std::variant<Passage, Sheet, Figure>;

/// All that a report can say of one run.
struct Chapter {
    struct Part {
        std::string
            id;  ///< The same in every version, as a project keeps the user's choices by it.
        std::string title;
        bool usual = true;  ///< It is in the report unless the user takes it out.
        ReportBlock content;
    };

    int run = 0;
    std::string title;
    std::string origin;    ///< What made it, and when.
    std::string headline;  ///< The main result in a few words.
    std::string decision;
    std::vector<Part> parts;
};

/// Of a stored run, or for ReportPlan::kTwin of the project's scenario. Throws InputError, which
/// names the run, if there is none or it cannot be read.
Chapter chapterOf(const Project& project, int run, const Monitor& monitor = {});

}  // namespace digestwin
