#pragma once

#include <algorithm>
#include <optional>

#include "core/monitor.h"
#include "core/table.h"
#include "learn/gompertz.h"

// A plant's gas as the sum of each feed's Gompertz curve over its last 60 days, less what is
// removed each day (Hansen and others 2020). Amounts are as Diet has them: in tonnes or m3 if they
// can be.
namespace digestwin {

struct DailyLog;

inline constexpr int kGompertzMemoryDays = 60;
inline constexpr int kCalibrationDays = 90;

/// The library's word on a feed, in the target's unit for one tonne.
struct CurveSpans {
    GompertzCurve guess;
    GompertzCurve low;
    GompertzCurve high;
};

struct Calibration {
    struct Feed {
        GompertzCurve curve;
        CurveSpans spans;

        /// The standard errors. Missing if it was not fed.
        GompertzCurve deviations{kMissing, kMissing, kMissing};
    };

    int origin = 0;
    std::vector<Feed> feeds;
    double removal = 0;  ///< The share of a tank's contents that leaves it each day.

    /// For each feed, the gas that one unit gives at each age.
    std::vector<std::array<double, kGompertzMemoryDays>> responses;
};

/// What rolling calibration made of a log. Each origin's part holds only what was known there.
struct GompertzRoll {
    std::vector<double> sizes;  ///< Of each feed's unit.
    std::vector<double>
        amounts;  ///< For each row, each feed, with those that are missing filled in.
    std::vector<double> limits;  ///< For each row, the most that a later amount may count as.
    std::vector<Calibration> calibrations;

    /// Before the log, the plant is taken to have been fed as in its first week.
    [[nodiscard]] double amountAt(int row, std::size_t feed, int origin) const {
        return amounts[std::min(row >= 0 ? row : (row % 7 + 7) % 7, origin) * sizes.size() + feed];
    }
};

/// Calibrates on the previous 90 days, from the last result, every `everyDays` days. A feed without
/// spans gets wide ones about the yield of its kind.
GompertzRoll gompertzRollOf(const DailyLog& log,
                            const std::vector<std::optional<CurveSpans>>& spans, int everyDays,
                            const Monitor& monitor = {});

}  // namespace digestwin
