#pragma once

#include <string>

#include "learn/forecast/log_view.h"

namespace digestwin {

/// The least and the most of each column on the days that a model learnt from.
class TrainingRange {
public:
    explicit TrainingRange(const LogView& history);

    /// The columns whose last value at the origin, or planned value up to `lead` days after it,
    /// lies outside.
    [[nodiscard]] std::vector<std::string> leftBy(const LogView& view, int lead) const;

private:
    std::vector<std::pair<double, double>> limits_;
};

}  // namespace digestwin
