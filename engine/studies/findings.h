#pragma once

#include <functional>
#include <variant>

#include <QJsonObject>

#include "core/figure.h"
#include "core/monitor.h"
#include "core/sheet.h"
#include "learn/saved_model.h"
#include "process/scenario.h"
#include "studies/input_file.h"

namespace digestwin {

/// Where an exhibit stands among the others.
struct Placement {
    std::string section;  ///< A tab in the window. Without one, it is not shown there.
    int row = 0;          ///< Of the section.
    int width = 1;        ///< Its share of the row.
    bool alternative =
        false;            ///< It shares a card with the one before, and is chosen by its title.
    bool printed = true;  ///< Whether a sheet is short enough for the summary and the JSON.
};

struct Exhibit {
    std::variant<Figure, Sheet> content;
    Placement place;

    [[nodiscard]] const std::string& id() const;
    [[nodiscard]] const std::string& title() const;
};

/// What a study found, in a form that is shown, printed, stored and repeated in one way. Unless it
/// is Completed, only `outcome` is set.
struct Findings {
    Outcome outcome = Outcome::Completed;
    std::string title;
    std::string headline;  ///< The main result in a few words, for the list of runs.
    std::string decision;  ///< The same in a few sentences.
    QJsonObject facts;     ///< For scripts. They join the JSON summary.

    Table table;       ///< The main result by day, if it has one. `synthetic` marks all exhibits.
    std::string unit;  ///< If given, a file of the table repeats it.
    std::vector<Exhibit> exhibits;
    std::vector<std::string> notes;

    QJsonObject manifest;
    std::optional<Scenario> scenario;
    std::shared_ptr<const Source> source;
    std::optional<SavedModel> model;

    /// With the manifest of a study of a log, a scenario or both. It is synthetic if its log is, or
    /// if it has none.
    static Findings begin(std::string_view study, const QJsonObject& options, const InputFile* log,
                          const Scenario* scenario);

    /// Set `title` first: it is the caption of a figure that has none. Each id must be its own.
    void add(Figure figure, Placement place);
    void add(Sheet sheet, Placement place);

    // Each throws InputError if there is no such exhibit.
    [[nodiscard]] const Figure& figure(std::string_view id) const;
    [[nodiscard]] const Sheet& sheet(std::string_view id) const;

    /// With the unit beside it, if a heading names that.
    [[nodiscard]] std::string csvOf(const Sheet& own) const;

    /// The table, or if it has no days, the first sheet.
    [[nodiscard]] std::string csv() const;
};

/// A study with its options, ready to run.
struct Study {
    /// It may throw Cancelled.
    std::function<Findings(const Monitor&)> work;

    // What it reads, so that no output replaces it, and a project keeps it.
    std::shared_ptr<const InputFile> log;
    std::optional<Scenario> scenario;

    Findings operator()(const Monitor& monitor = {}) const;
};

/// With its facts, and the rows of its printed sheets under `tables`.
QJsonObject toJson(const Findings& findings);

QJsonArray toJson(const std::vector<Exhibit>& exhibits);

/// Throws InputError if they are damaged.
std::vector<Exhibit> exhibitsOf(const QJsonArray& json);

}  // namespace digestwin
