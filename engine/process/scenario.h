#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/random.h"
#include "core/table.h"
#include "process/model.h"
#include "process/schedule.h"

namespace digestwin {

/// Daily values of some of the feed quantities or of T_tank, from day 1, as a file gave them.
struct RecordedFeed {
    std::string path;
    std::string sha256;
    Table table;  ///< Its columns are named by the quantities' keys.
    std::vector<std::string> notes;
};

/// Everything that decides a run. A plain value: running it never changes it.
struct Scenario {
    explicit Scenario(const Model& reactionModel)
        : model(&reactionModel), parameters(reactionModel.parameters) {}

    std::string name;
    std::string description;
    const Model* model;
    ParameterSet parameters;
    Schedule schedule;
    Seed seed = kDefaultSeed;
    bool randomFeed = true;    ///< Otherwise each feed quantity stays at its mean.
    bool steadyStart = false;  ///< Let the start states settle on the mean feed before day 0.
    std::shared_ptr<const RecordedFeed> recordedFeed;  ///< Takes the place of what it covers.

    // These only matter when a plant's log drives the tanks.
    std::map<std::string, double> feedStrengths;  ///< By the log's column.
    std::optional<double> methaneFraction;        ///< Of its total biogas.

    [[nodiscard]] int days() const { return parameters.whole("days"); }
    [[nodiscard]] int tanks() const { return parameters.whole("tanks"); }

    [[nodiscard]] int rowsPerDay() const { return parameters.whole("samples_per_day"); }

    /// Null unless a file gives it.
    [[nodiscard]] const Column* recorded(std::string_view key) const {
        return recordedFeed ? recordedFeed->table.find(key) : nullptr;
    }

    /// Once a file gives the flow, nothing is drawn.
    [[nodiscard]] bool drawsFeed() const { return randomFeed && recorded("Q_in") == nullptr; }

    /// The value that `key` has after `day`, or that it is on its way to.
    [[nodiscard]] double valueAfter(std::string_view key, int day) const;

    /// Sets the feed from values of feedDescriptionParameters(). Throws InputError, and changes
    /// nothing, if the model cannot take it.
    void describeFeed(const ParameterSet& values);

    /// Why the parameter `key` has no effect on this scenario, or empty if it has.
    [[nodiscard]] std::string whyUnused(std::string_view key) const;

    /// Throws InputError if the parts, each valid by itself, do not fit together.
    void validate() const;

    bool operator==(const Scenario&) const = default;
};

}  // namespace digestwin
