#pragma once

#include <array>
#include <complex>

namespace digestwin {

/// Equation 10 over one day, as a Taylor polynomial: a sine at every stage would cost as much as
/// all the tanks' rates. At the shortest period allowed, 30 days, it is off by less than 4e-9.
class SeasonOfDay {
public:
    SeasonOfDay() = default;

    /// `level` multiplies it, and `phase` is on the unit circle.
    SeasonOfDay(double level, double amplitude, std::complex<double> phase, double radiansPerDay)
        : terms_{level} {
        const std::array<double, 4> derivatives{phase.imag(), phase.real(), -phase.imag(),
                                                -phase.real()};
        double scale = level * amplitude;
        for (std::size_t n = 0; n < terms_.size(); ++n) {
            terms_[n] += scale * derivatives[n % 4];
            scale *= radiansPerDay * (1.0 / static_cast<double>(n + 1));
        }
    }

    /// `time` runs from 0 to 1 over the day.
    template <class Number>
    [[nodiscard]] Number tFactor(const Number& time) const {
        Number sum(terms_.back());
        for (std::size_t n = terms_.size() - 1; n-- > 0;) sum = sum * time + terms_[n];
        return sum;
    }

private:
    std::array<double, 7> terms_{1};
};

}  // namespace digestwin
