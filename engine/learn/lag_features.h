#pragma once

#include <string>
#include <vector>

namespace digestwin {

/// The series that a surrogate learns from, on the same consecutive days. Any value may be missing.
struct SurrogateSeries {
    std::vector<double> flow;
    std::vector<double> substrate;
    std::vector<double> tFactor;
    std::vector<double> methane;
};

/// Named features, each with a value for every day of the series.
struct LagFeatures {
    std::vector<std::string> names;
    std::vector<std::vector<double>> columns;
    int longestLag = 0;  ///< The first day that has all of them.

    void appendRow(int day, std::vector<double>& values) const {
        for (const auto& column : columns) values.push_back(column[day]);
    }
};

/// As "Q_in(t−2)", where t is the day that is predicted.
std::string lagName(std::string_view series, int lag);

/// Equation 11: flow and substrate, today and at seven lags.
LagFeatures baseFeatures(const SurrogateSeries& series);

/// Equation 12: also T_factor, its products with the feed, and lagged methane.
LagFeatures lagFeatures(const SurrogateSeries& series);

/// Flow, load and methane over the last two days, and their fading means over 2, 5 and 12 days,
/// which stand in for the states of the tanks.
LagFeatures memoryFeatures(const SurrogateSeries& series);

}  // namespace digestwin
