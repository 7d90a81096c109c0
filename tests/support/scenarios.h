#pragma once

#include <algorithm>

#include <fmt/format.h>

#include "process/scenario_file.h"
#include "studies/simulation.h"
#include "support/support.h"

namespace digestwin::testing {

inline Scenario scenarioOfText(const std::string& toml) {
    return scenarioFromToml(toml, "test.toml", {});
}

/// The largest relative difference over the columns of `expected`, beyond an absolute floor.
inline double worstError(const Table& actual, const Table& expected, double floor = 1e-9) {
    double worst = 0;
    for (const Column& column : expected.columns) {
        const std::vector<double>& values = actual.column(column.name).values;
        for (std::size_t row = 0; row < column.values.size(); ++row) {
            const double error = std::abs(values.at(row) - column.values[row]);
            if (!(error <= floor)) worst = std::max(error / std::abs(column.values[row]), worst);
        }
    }
    return worst;
}

/// The first value that is negative or not finite, in words.
inline std::string unphysical(const SimulationResult& result) {
    for (const Column& column : result.finest().table().columns) {
        for (const double value : column.values) {
            if (!std::isfinite(value) || value < 0)
                return fmt::format("{} is {}. ", column.name, value);
        }
    }
    return {};
}

inline double last(const SimulationResult& result, std::string_view key, std::size_t tank = 0) {
    return result.run[key].series[tank].back();
}

}  // namespace digestwin::testing
