#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <type_traits>

#include "core/conventions.h"

// Acids, bases and dissolved gas, generic in the number type. Concentrations are in mol/L.
namespace digestwin {

/// The constants of equilibrium at a temperature, from those at 35 °C by van 't Hoff's equation.
struct Equilibria {
    double water = 2.0787710559543604e-14;
    double carbonicAcid = 4.937073397534363e-7;
    double ammonium = 1.1102866527080678e-9;

    // Henry's constants, in mol/L/bar.
    double carbonDioxide = 0.027146692900075386;
    double methane = 0.0011619027336733539;
    double hydrogen = 0.0007384654293536963;

    [[nodiscard]] Equilibria at(double celsius) const {
        const double warmth = (1 / (kZeroCelsius + 35) - 1 / (kZeroCelsius + celsius)) / 8.3145;
        const auto shift = [&](double joulesPerMol) { return std::exp(joulesPerMol * warmth); };
        return {water * shift(55900),          carbonicAcid * shift(7646), ammonium * shift(51965),
                carbonDioxide * shift(-19410), methane * shift(-14240),    hydrogen * shift(-4180)};
    }
};

/// Of a pack of numbers. Packs of several bring their own.
inline double largest(double number) {
    return number;
}

/// Alkalinity = the sum of the acids' bases + OH- - H+. The first two acids are carbonic acid and
/// ammonium, and the others are fatty acids.
template <std::size_t Acids, class Constant = double>
struct ChargeBalance {
    std::array<Constant, Acids> constants;
    Constant water;

    template <class Number>
    [[nodiscard]] Number base(std::size_t acid, const Number& total, const Number& protons) const {
        return constants[acid] * total / (constants[acid] + protons);
    }

    /// The root, with its derivatives if the numbers have any.
    template <class Number>
    [[nodiscard]] Number protons(const std::array<Number, Acids>& totals,
                                 const Number& alkalinity) const {
        if constexpr (requires { alkalinity.value(); }) {
            std::array<double, Acids> values{};
            for (std::size_t i = 0; i < Acids; ++i) values[i] = totals[i].value();
            const double root = protons(values, alkalinity.value());
            Number excess = (water / root - root) - alkalinity;
            for (std::size_t i = 0; i < Acids; ++i) excess += base(i, 1.0, root) * totals[i];
            return root + excess * (1 / excessAndSlope(values, alkalinity.value(), root)[1]);
        } else {
            return rootOf(totals, alkalinity);
        }
    }

private:
    /// The excess of base, and how fast it falls as the protons rise.
    template <class Number>
    [[nodiscard]] std::array<Number, 2> excessAndSlope(const std::array<Number, Acids>& totals,
                                                       const Number& alkalinity,
                                                       const Number& protons) const {
        const Number inverse = 1.0 / protons;
        Number excess = water * inverse - protons - alkalinity;
        Number slope = 1.0 + water * inverse * inverse;
        for (std::size_t i = 0; i < Acids; ++i) {
            const Number share = 1.0 / (constants[i] + protons);
            const Number own = constants[i] * totals[i] * share;
            excess = excess + own;
            slope = slope + own * share;
        }
        return {excess, slope};
    }

    /// The excess is convex and falls, so Newton's method cannot fail from the left of the root,
    /// and from its right only needs to be kept above zero.
    template <class Number>
    [[nodiscard]] Number rootOf(const std::array<Number, Acids>& totals,
                                const Number& alkalinity) const {
        using std::max;
        // About the relative error that is left. Single precision would never reach the smaller.
        constexpr double kSquaredStride = std::is_same_v<Constant, double> ? 1e-11 : 1e-7;
        Number bicarbonate = alkalinity;
        for (std::size_t i = 2; i < Acids; ++i) bicarbonate = bicarbonate - totals[i];
        bicarbonate = max(bicarbonate, Number(1e-4));
        Number root = max(Number(1e-8), constants[0] * (totals[0] - bicarbonate) / bicarbonate);
        for (int round = 0; round < 80; ++round) {
            const auto [excess, slope] = excessAndSlope(totals, alkalinity, root);
            const Number stride = excess / (slope * root);
            root = root * max(1.0 + stride, Number(0.2));
            if (!(largest(stride * stride) > kSquaredStride)) break;
        }
        return root;
    }
};

/// BSM2's Hill term, which falls from about 1 at the upper pH to about 0 at the lower.
template <class Constant>
struct HillTerm {
    Constant power;
    Constant offset;

    template <class Number>
    Number operator()(const Number& logProtons) const {
        using std::exp;
        return 1.0 / (1.0 + exp(offset + power * logProtons));
    }
};

struct PhInhibition : HillTerm<double> {
    PhInhibition(double lower, double upper) : HillTerm{3 / (upper - lower), 0} {
        offset = power * std::numbers::ln10 * (upper + lower) / 2;
    }
};

/// It rounds to 1 at any pH.
inline constexpr HillTerm<double> kNoPhInhibition{0, -40};

}  // namespace digestwin
