#pragma once

#include <memory>
#include <span>
#include <vector>

#include "process/scenario.h"

namespace digestwin {

class MemberSolver;

/// What holds over one day.
struct DayInput {
    int day = 0;  ///< From 0, for the season and the climate.
    double flowM3PerDay = 0;
    double codGPerL = 0;        ///< Of the feed, whose make-up is otherwise the scenario's.
    double celsius = kMissing;  ///< If missing, the scenario's.
    double buffer = 1;          ///< Multiplies what the feed brings besides COD.
    double activity = 1;        ///< Multiplies the rates, as the season does.
};

struct GasFlow {
    double methaneNlPerDay = 0;
    double biogasNlPerDay = 0;  ///< Only methane, in a model without chemistry.
};

/// Carries a scenario's tanks from any state through days that are only known as they come. The
/// scenario's own feed pattern and events play no part.
class DaySolver {
public:
    /// At the scenario's start states.
    DaySolver(const Scenario& scenario, double tolerance);
    ~DaySolver();
    DaySolver(DaySolver&&) noexcept;
    DaySolver& operator=(DaySolver&&) noexcept;

    /// False if it stalls.
    bool advance(const DayInput& input);

    /// The first tank's, then the second's, and so on.
    [[nodiscard]] std::vector<double> states() const;
    void setStates(std::span<const double> states);

    /// The last day's total, or else the rate at its end.
    [[nodiscard]] GasFlow gasOf(std::size_t tank, bool atEndOfDay) const;
    [[nodiscard]] Observation<> observe(std::size_t tank) const;

private:
    friend class DayLanes;
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Moves a few DaySolvers of one model and size on together: in SIMD lanes, where they take the
/// same steps, for as long as none is stiff or washed out. Nothing else may move them meanwhile.
class DayLanes {
public:
    /// So many fill the widest lanes.
    static constexpr std::size_t kBestCount = 8;

    /// False for a model that is always stiff, whose solvers each go alone.
    static bool serves(const Scenario& scenario);

    explicit DayLanes(std::vector<DaySolver*> solvers);
    ~DayLanes();
    DayLanes(const DayLanes&) = delete;
    DayLanes& operator=(const DayLanes&) = delete;

    /// With an input for each.
    void advance(std::span<const DayInput> inputs);

    /// Such a one has stayed where it was.
    [[nodiscard]] bool stalled(std::size_t solver) const { return stalled_[solver]; }

private:
    bool advanceInLanes(MemberSolver& lanes, std::size_t first, std::span<const DayInput> inputs);

    std::vector<DaySolver*> solvers_;
    std::vector<std::unique_ptr<MemberSolver>> packs_;  ///< Null where they go alone.
    std::size_t width_ = 1;                             ///< Of a pack.
    std::vector<bool> stalled_;
    bool seated_ = false;
};

/// The COD of a scenario's feed in g/L, as a line over its first quantity after the flow.
struct FeedCod {
    explicit FeedCod(const Scenario& scenario);

    [[nodiscard]] double at(double quantity) const { return fixed + slope * quantity; }
    [[nodiscard]] double quantityFor(double codGPerL) const {
        return codGPerL > fixed && slope > 0 ? (codGPerL - fixed) / slope : 0;
    }

    double fixed = 0;
    double slope = 0;
};

}  // namespace digestwin
