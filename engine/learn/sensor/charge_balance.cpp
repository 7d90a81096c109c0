#include "learn/sensor/charge_balance.h"

#include <cmath>

namespace digestwin {

double bicarbonateOf(double ph, double pco2Bar) {
    constexpr double kHenryMmolPerLBar = 27.1;
    constexpr double kPka = 6.307;
    return kHenryMmolPerLBar * pco2Bar * std::pow(10, ph - kPka);
}

ChemistryPlaces ChemistryPlaces::of(const SavedModel& saved) {
    saved.require(saved.numbers.size() >= 3);
    const auto place = [&](std::size_t i) {
        const double number = saved.numbers[i];
        return number >= 0 && number < 1e6 ? std::optional(static_cast<std::size_t>(number))
                                           : std::nullopt;
    };
    return {place(0), place(1), place(2)};
}

std::vector<double> ChemistryPlaces::numbers() const {
    std::vector<double> all;
    for (const auto& place : {ph, pco2, tan})
        all.push_back(place ? static_cast<double>(*place) : -1);
    return all;
}

IonRegression::IonRegression(const SavedModel& saved) : places_(ChemistryPlaces::of(saved)) {
    saved.require(saved.parts.size() == 1);
    line_ = LinearRegression(saved.parts.front());
}

void IonRegression::fit(const Samples& samples, const Monitor& monitor) {
    line_.fit({{ionsOf(samples.features), 2}, samples.targets}, monitor);
}

std::vector<double> IonRegression::predict(const FeatureRows& rows) const {
    return line_.predict({ionsOf(rows), 2});
}

std::vector<double> IonRegression::ionsOf(const FeatureRows& rows) const {
    constexpr double kAmmoniumPka = 8.955;
    std::vector<double> ions;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const auto reading = [&](const std::optional<std::size_t>& place) {
            if (!place || *place >= rows.width) refuseModel(kKind);
            return rows.row(row)[*place];
        };
        const double ph = reading(places_.ph);
        ions.insert(ions.end(), {reading(places_.tan) / (1 + std::pow(10, ph - kAmmoniumPka)),
                                 bicarbonateOf(ph, reading(places_.pco2))});
    }
    return ions;
}

}  // namespace digestwin
