#pragma once

#include <array>
#include <complex>

namespace digestwin {

template <class Constant>
struct SeasonTerms {
    std::array<Constant, 7> terms;

    /// `time` runs from 0 to 1 over the day.
    template <class Number>
    [[nodiscard]] Number tFactor(const Number& time) const {
        Number sum(terms.back());
        for (std::size_t n = terms.size() - 1; n-- > 0;) sum = sum * time + terms[n];
        return sum;
    }
};

/// Equation 10 over one day, as a Taylor polynomial: a sine at every stage would cost as much as
/// all the tanks' rates. At the shortest period allowed, 30 days, it is off by less than 4e-9.
struct SeasonOfDay : SeasonTerms<double> {
    explicit SeasonOfDay(double level = 1) : SeasonTerms{{level}} {}

    /// `level` multiplies it, and `phase` is on the unit circle.
    SeasonOfDay(double level, double amplitude, std::complex<double> phase, double radiansPerDay)
        : SeasonOfDay(level) {
        const std::array<double, 4> derivatives{phase.imag(), phase.real(), -phase.imag(),
                                                -phase.real()};
        double scale = level * amplitude;
        for (std::size_t n = 0; n < terms.size(); ++n) {
            terms[n] += scale * derivatives[n % 4];
            scale *= radiansPerDay * (1.0 / static_cast<double>(n + 1));
        }
    }
};

}  // namespace digestwin
