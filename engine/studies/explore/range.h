#pragma once

#include <utility>

#include "core/parameter.h"

namespace digestwin {

/// The two ends of "LOW:HIGH". Throws InputError, naming `field`, unless the first is the lower.
std::pair<double, double> parseSpan(std::string_view text, const std::string& field);

/// The values that a parameter takes in an ensemble.
struct Range {
    std::string key;
    double low = 0;
    double high = 0;
    bool logarithmic = false;

    /// From "KEY=LOW:HIGH", which may end in ":log".
    static Range parse(std::string_view text);

    /// A share of the value each way, in round numbers that the parameter allows.
    static Range around(const Parameter& parameter, double value, double share);

    /// All members have the same rows.
    static bool canVary(std::string_view key) { return key != "days" && key != "samples_per_day"; }

    [[nodiscard]] std::string text() const;

    /// `share` runs from 0 to 1.
    [[nodiscard]] double at(double share) const;
};

}  // namespace digestwin
