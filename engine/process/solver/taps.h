#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "process/assays.h"

namespace digestwin {

/// One number to read from a cascade: a gas, else an assay, else a state.
struct Tap {
    std::size_t gases = 0;  ///< It adds up the first so many, in NL/d from a litre of each tank.
    std::optional<Assay> assay;
    std::size_t state = 0;
    std::optional<std::size_t> tank;  ///< Without one, the highest of all, or else the lowest.
    bool lowest = false;

    /// Of the tanks before the one at `place`, and that one.
    template <class Number>
    [[nodiscard]] Number joined(const Number& before, const Number& own, std::size_t place) const {
        using std::max;
        if (gases > 0) return before + own;
        if (tank) return place <= *tank ? own : before;
        return lowest ? -max(-before, -own) : max(before, own);
    }
};

/// `states` are tank after tank, and `values` has a place for each tap.
template <class Rates, class Number>
void readTaps(std::span<const Tap> taps, const Rates& rates, std::span<const Number> states,
              const Number& tFactor, std::span<Number> values) {
    const std::size_t tanks = states.size() / Rates::kStates;
    for (std::size_t tank = 0; tank < tanks; ++tank) {
        std::array<Number, Rates::kStates> x;
        for (std::size_t i = 0; i < x.size(); ++i) x[i] = states[tank * x.size() + i];
        const auto made = rates.react(x, tFactor).gasNlPerDay;
        const auto seen = rates.solutes(x);
        for (std::size_t i = 0; i < taps.size(); ++i) {
            const Tap& tap = taps[i];
            Number found = tap.assay ? assayOf(seen, *tap.assay) : x[tap.state];
            if (tap.gases > 0) found = made[0];
            for (std::size_t gas = 1; gas < std::min(tap.gases, made.size()); ++gas)
                found = found + made[gas];
            values[i] = tank == 0 ? found : tap.joined(values[i], found, tank);
        }
    }
}

}  // namespace digestwin
