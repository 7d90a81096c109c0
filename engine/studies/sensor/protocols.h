#pragma once

#include "studies/sensor/frame.h"

namespace digestwin {

struct SensorFold {
    std::string name;
    SensorFrame::Places training;  ///< Ordered so that its thirds are held out in the same way.
    SensorFrame::Places test;      ///< In order. Some of its rows may have no target.
};

/// The folds of a study. A fold in time learns only from days that are a lab age before its first.
struct SensorSplits {
    /// Throws InputError if there are too few targets, or too many.
    SensorSplits(const SensorOptions& options, const SensorFrame& frame);

    int testFrom = 0;
    SensorFrame::Places before;          ///< All that may be known on that day.
    std::vector<SensorFold> validation;  ///< Within those.

    /// By protocol. With one reactor, that of Reactors is empty.
    std::array<std::vector<SensorFold>, kWords<Protocol>.size()> tests;
};

/// "Later time".
std::string titleOf(Protocol protocol);

}  // namespace digestwin
