#pragma once

#include <array>
#include <limits>

#include "studies/teaching/scene.h"

namespace digestwin {

/// Something that a step says will happen, as a number with its bounds. See docs/teaching.md.
struct Claim {
    /// How the days from `firstDay` to `lastDay` become one number.
    enum class Take : std::uint8_t { Last, Mean, Least, Most, DayOfLeast, DayOfMost, Swing, Onset };
    static constexpr auto kTakes = std::to_array<std::string_view>(
        {"last", "mean", "least", "most", "day of least", "day of most", "swing", "onset"});

    /// After the step's change, before it, or the first over the second.
    enum class When : std::uint8_t { After, Before, Ratio };
    static constexpr auto kWhens = std::to_array<std::string_view>({"after", "before", "ratio"});

    static constexpr int kLastTank = -1;

    std::string of;
    int tank = 0;  ///< From 0.
    int firstDay = 1;
    int lastDay = std::numeric_limits<int>::max();
    Take take = Take::Last;
    When when = When::After;
    double above = -std::numeric_limits<double>::infinity();
    double below = std::numeric_limits<double>::infinity();
    int line = 0;  ///< Of the lesson's file.

    /// Throws InputError if the results have nothing of that name.
    [[nodiscard]] double measure(const SceneResult& before, const SceneResult& after) const;

    [[nodiscard]] bool admits(double value) const { return value > above && value < below; }

    /// As "X2 of tank 1, mean, ratio".
    [[nodiscard]] std::string subject() const;

    /// As "from 2 to 3".
    [[nodiscard]] std::string bounds() const;
};

}  // namespace digestwin
