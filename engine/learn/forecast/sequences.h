#pragma once

#include "learn/forecast/forecaster.h"
#include "learn/neural_module.h"

namespace digestwin {

/// Turns a view into what a recurrent network reads.
///
/// There is a step for each day of the window, and one for each further day up to the eve of the
/// horizon. A step holds its day's measurements, as departures from their level at the origin, and
/// what is known of the next day: its weekday, its planned feed and the baseline's forecast. It
/// also says how near the ceiling and a Warning are, so that the physics terms can be learnt. From
/// the origin's step on, the network answers for that next day. What is not known is zero.
class SequenceEncoder {
public:
    SequenceEncoder() = default;

    /// Learns the scale of each column from `history`.
    SequenceEncoder(const LogView& history, int windowDays);

    SequenceEncoder(int windowDays, std::vector<double> scales)
        : windowDays_(windowDays), scales_(std::move(scales)) {}

    [[nodiscard]] int windowDays() const { return windowDays_; }
    [[nodiscard]] const std::vector<double>& scales() const { return scales_; }

    /// With no sequence yet.
    [[nodiscard]] Sequences shapeFor(const LogView& view) const;

    void append(const LogView& view, const Path& baseline, Sequences& sequences) const;

    /// What a reader would call the values of a step. Those from one column share a name.
    static std::vector<Contribution> describe(const LogView& view);

private:
    int windowDays_ = 1;
    std::vector<double> scales_;  ///< Of the target, each feed and each input.
};

}  // namespace digestwin
