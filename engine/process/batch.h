#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "process/integrate.h"

namespace digestwin {

/// One run of a batch: its value for each of the batch's keys.
using Member = std::vector<double>;

/// Something to record of each member at the end of each day, in the unit that a Run has it in.
struct Probe {
    /// A state's key, or one of Run's: methane, biogas, VFA/ALK, VFA, alkalinity, pH, TAN or NH3.
    std::string key;

    /// Gas is the whole plant's. Anything else is of this tank, or without one the highest of all
    /// tanks; of pH and alkalinity, the lowest.
    std::optional<std::size_t> tank;
};

enum class Extreme : std::uint8_t { Highest, Lowest };

/// Which tank a probe of that key reads if it names none. None if the key cannot be probed.
std::optional<Extreme> extremeOf(const Model& model, std::string_view key);

struct BatchOptions {
    std::vector<std::string> keys;  ///< The parameters that differ between members.
    std::vector<Probe> probes;

    /// Whether each member draws a feed of its own, if the scenario draws any.
    bool ownFeeds = false;
    std::size_t firstMember = 0;  ///< Numbers those feeds, for a batch that is part of a study.

    SolverOptions solver;
};

/// What the members showed on some days. One that has stalled shows kMissing.
struct BatchDays {
    std::size_t members = 0;
    std::size_t probes = 0;
    int days = 0;
    std::vector<float> values;

    /// For each member. `day` counts from 0 within these.
    [[nodiscard]] std::span<float> at(int day, std::size_t probe) {
        return std::span(values).subspan((day * probes + probe) * members, members);
    }
};

/// Many runs of one scenario, which move on together, so that no run's past need be kept.
///
/// Members share SIMD lanes where they can, and threads. One that is stiff, fed in pulses or washed
/// out is solved alone, as `integrate` would. The results do not depend on the number of threads.
class Batch {
public:
    /// Neighbours in a group of this many take the same steps, so a study that is cut between
    /// groups gives the same results as the whole.
    static constexpr std::size_t kGroup = 8;

    /// Days to a call of `advance`, for a caller who is free to choose.
    static constexpr int kUsualDays = 32;

    /// Throws InputError if a member's scenario is not valid, and Cancelled. The monitor is only
    /// asked whether to stop.
    Batch(const Scenario& scenario, std::vector<Member> members, BatchOptions options,
          const Monitor& monitor = {});
    Batch(const Batch&) = delete;
    Batch& operator=(const Batch&) = delete;
    ~Batch();

    /// The days that are done, and those of the scenario that are left.
    [[nodiscard]] int day() const;
    [[nodiscard]] int daysLeft() const;

    /// Moves all members on by so many days, or as many as are left. The readings last until the
    /// next call, and may be rearranged. Throws Cancelled.
    BatchDays& advance(int days = kUsualDays);

private:
    class Runs;
    std::unique_ptr<Runs> runs_;
};

}  // namespace digestwin
