#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/random.h"
#include "core/table.h"
#include "process/model.h"

namespace digestwin {

/// From the end of `day` on, the parameter `key` has `value`. Row `day` + 1 is the first to differ.
struct Event {
    int day = 0;
    std::string key;
    double value = 0;

    bool operator==(const Event&) const = default;
};

/// Events in order of their day, with one at most for each day and key.
class Schedule {
public:
    [[nodiscard]] const std::vector<Event>& events() const { return events_; }

    /// Replaces an event of the same day and key.
    void add(Event event);
    void remove(const Event& event);

    /// The last event on `key` up to and including `day`, or null.
    [[nodiscard]] const Event* inEffect(std::string_view key, int day) const;

    bool operator==(const Schedule&) const = default;

private:
    std::vector<Event> events_;
};

/// Daily values of some of the feed quantities, from day 1, as a file gave them.
struct RecordedFeed {
    std::string path;
    std::string sha256;
    Table table;  ///< Its columns are named by the quantities' keys.
    std::vector<std::string> notes;
};

/// Everything that decides a run. A plain value: running it never changes it.
struct Scenario {
    static constexpr int kMostTankDays = 3'000'000;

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

    [[nodiscard]] int days() const { return parameters.whole("days"); }
    [[nodiscard]] int tanks() const { return parameters.whole("tanks"); }

    /// The value that `key` has after `day`.
    [[nodiscard]] double valueAfter(std::string_view key, int day) const;

    /// Why the parameter `key` has no effect on this scenario, or empty if it has.
    [[nodiscard]] std::string whyUnused(std::string_view key) const;

    /// Throws InputError if the parts, each valid by itself, do not fit together.
    void validate() const;

    bool operator==(const Scenario&) const = default;
};

}  // namespace digestwin
