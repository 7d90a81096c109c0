#pragma once

#include <algorithm>
#include <array>

#include "process/solver/pack.h"
#include "process/solver/span_solver.h"

namespace digestwin {

/// How fast the state `i` of a tank changes, by its flow and its reactions.
template <class Rates, class Constant, class Number>
Number changeOf(const Rates& rates, std::size_t i, const Constant& dilutionPerDay,
                const Number& upstream, const Number& x, const Number& reacted) {
    return rates.flowShare(i) * dilutionPerDay * (upstream - x) + reacted;
}

/// Equations 1 to 4 for tanks in series, as an Odeint system.
///
/// Its state is a flat range of packs: the variables of the first few tanks, then those
/// of the next, and so on.
template <class Kinetics>
struct Cascade {
    static constexpr std::size_t kStates = Kinetics::kStates;
    static constexpr std::size_t kVariables = kVariablesOf<Kinetics>;

    Kinetics kinetics;
    Conditions conditions;

    template <class Number>
    [[nodiscard]] std::array<Number, kVariables> tankRates(
        const std::array<Number, kStates>& x, const std::array<Number, kStates>& upstream,
        const Number& tFactor) const {
        const auto reaction = kinetics.react(x, tFactor);
        std::array<Number, kVariables> rates;
        for (std::size_t i = 0; i < kStates; ++i) {
            rates[i] = changeOf(kinetics, i, conditions.dilutionPerDay, upstream[i], x[i],
                                reaction.change[i]);
        }
        std::ranges::copy(reaction.gasNlPerDay, rates.begin() + kStates);
        for (std::size_t element = 0; element < Kinetics::kElements; ++element)
            rates[kStates + Kinetics::kGases + element] =
                conditions.dilutionPerDay * flowingContent(kinetics, element, x);
        return rates;
    }

    template <class State>
    void operator()(const State& state, State& rates, double time) const {
        using Pack = State::value_type;
        const Pack tFactor(conditions.season.tFactor(time));
        std::array<Pack, kStates> x;
        for (std::size_t i = 0; i < kStates; ++i) x[i] = Pack(conditions.feedStates[i]);
        for (std::size_t first = 0; first < state.size(); first += kVariables) {
            std::array<Pack, kStates> upstream;
            for (std::size_t i = 0; i < kStates; ++i) {
                upstream[i] = PackOf<Pack>::upstream(x[i], state[first + i]);
                x[i] = state[first + i];
            }
            const auto tanks = tankRates(x, upstream, tFactor);
            for (std::size_t i = 0; i < kVariables; ++i) rates[first + i] = tanks[i];
        }
    }
};

}  // namespace digestwin
