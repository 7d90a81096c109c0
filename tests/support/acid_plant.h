#pragma once

#include <cmath>
#include <functional>

#include <fmt/format.h>

#include "core/calendar.h"
#include "core/random.h"

namespace digestwin::testing {

/// A seeded log of digesters whose pH follows from their VFA by the charge balance.
struct AcidPlant {
    struct Day {
        double vfa = 0;  ///< mg/L
        double ph = 0;
        double pco2 = 0;
        double tan = 0;
    };

    int days = 150;
    int reactors = 1;
    double swing = 900;                             ///< Of the VFA, in mg/L.
    std::function<double(int day)> upset;           ///< More VFA, which the pH shows.
    std::function<void(int day, Day& read)> alter;  ///< Changes what is written alone.

    static constexpr int kFirstDay = 18628;  // 2021-01-01.

    [[nodiscard]] std::string csv() const {
        std::string text = "Date,Reactor,pH,pCO2 (bar),TAN (mg/L),VFA (mg/L),Alkalinity (mg/L)\n";
        RandomStream random(5, "acid plant");
        const auto cell = [](double value) {
            return std::isnan(value) ? "" : fmt::format("{:.6g}", value);
        };
        for (int day = 0; day < days; ++day) {
            for (int reactor = 0; reactor < reactors; ++reactor) {
                Day own{.vfa = 1400 + swing * std::sin(day / 6.0 + reactor) + 60 * random.normal() +
                               (upset ? upset(day) : 0),
                        .pco2 = 0.35 + 0.02 * random.normal(),
                        .tan = 1400 + 100 * std::sin(day / 17.0)};
                const double bicarbonate = own.tan / 14 + 20 - own.vfa / 60;
                own.ph =
                    6.307 + std::log10(bicarbonate / 27.1 / own.pco2) + 0.005 * random.normal();
                if (alter) alter(day, own);
                text += fmt::format("{},R{},{},{},{},{},6000\n",
                                    formatDay(kFirstDay + day, Calendar::Dates), reactor + 1,
                                    cell(own.ph), cell(own.pco2), cell(own.tan), cell(own.vfa));
            }
        }
        return text;
    }
};

}  // namespace digestwin::testing
