#include "data/quality.h"

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "core/units.h"

namespace digestwin {
namespace {

/// The days on which a column has a value.
struct Present {
    std::vector<int> days;
    std::vector<double> values;
};

double medianOf(std::vector<double>& values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

bool isConcentration(Role role) {
    using enum Role;
    constexpr std::array kRoles{Cod,        TotalSolids, VolatileSolids,  Vfa,
                                Alkalinity, Tan,         MethaneFraction, Ph};
    return std::ranges::count(kRoles, role) > 0;
}

bool isImpossible(double value, Role role, const std::optional<Unit>& unit) {
    using enum Role;
    if (role == Other || role == GasPressure) return false;
    if (role == Ph) return value < 0 || value > 14;
    if (role != DigesterTemperature && role != AmbientTemperature && role != GasTemperature) {
        return value < 0 ||
               (unit && unit->dimension == Dimension::Percent && unit->toSi(value) > 100);
    }
    if (!unit || unit->dimension != Dimension::Temperature) return false;
    return unit->toSi(value) > 80 || unit->toSi(value) < (role == DigesterTemperature ? 0 : -60);
}

/// The typical distance of the values from their median, as a standard deviation.
double spreadOf(std::vector<double>& values, double median) {
    for (double& value : values) value = std::abs(value - median);
    return 1.4826 * medianOf(values);
}

/// For each value, what is wrong with it, or null.
std::vector<const char*> problemsOf(const Present& present, Role role,
                                    const std::optional<Unit>& unit) {
    constexpr std::size_t kNeighbours = 10;
    constexpr double kDeviations = 6;
    const std::vector<double>& values = present.values;
    std::vector<double> window = values;
    const double overallSpread = spreadOf(window, medianOf(window));

    std::vector<const char*> problems(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (isImpossible(values[i], role, unit)) {
            problems[i] = "Impossible value";
        } else if (values[i] == 0 && isConcentration(role)) {
            problems[i] = "Zero concentration: no sample?";
        }
        // Feed is the operator's choice, and may jump as it likes.
        if (problems[i] != nullptr || values.size() < kNeighbours || isFeed(role) ||
            role == Role::Other)
            continue;
        const auto around = std::span(values).subspan(i - std::min(i, kNeighbours));
        window.assign(
            around.begin(),
            around.begin() + std::min<std::ptrdiff_t>(std::ssize(around), 2 * kNeighbours + 1));
        const double median = medianOf(window);
        const double distance = std::abs(values[i] - median);
        if (isGas(role) && values[i] < 0.2 * median) {
            problems[i] = "Far too little gas: meter fault?";
        } else if (overallSpread > 0 && distance > kDeviations * overallSpread &&
                   distance > kDeviations * spreadOf(window, median)) {
            problems[i] = "Outlier";
        }
    }
    return problems;
}

void flagRepeats(const std::string& column, const Present& present, Role role,
                 std::vector<QualityFlag>& flags) {
    // A controlled temperature, a rounded pH or a set feed repeats by nature.
    const bool steadyByNature = role == Role::DigesterTemperature || role == Role::Ph ||
                                isFeed(role) || role == Role::Other;
    const std::size_t suspicious = steadyByNature ? 14 : 4;
    for (std::size_t first = 0, end = 0; first < present.values.size(); first = end) {
        while (end < present.values.size() && present.values[end] == present.values[first]) ++end;
        if (end - first < suspicious || present.values[first] == 0) continue;
        flags.push_back({column, fmt::format("Stuck or repeated: {} equal readings", end - first),
                         present.days[first], present.days[end - 1], present.values[first]});
    }
}

void flagColumn(const Column& column, const std::vector<int>& days, Role role,
                std::vector<QualityFlag>& flags) {
    Present present;
    for (std::size_t row = 0; row < days.size(); ++row) {
        if (std::isnan(column.values[row])) continue;
        present.days.push_back(days[row]);
        present.values.push_back(column.values[row]);
    }
    if (present.days.empty()) return;
    const std::vector<const char*> problems = problemsOf(present, role, parseUnit(column.unit));
    for (std::size_t i = 0; i < problems.size(); ++i) {
        if (problems[i] == nullptr) continue;
        if (i == 0 || problems[i - 1] != problems[i])
            flags.push_back({column.name, problems[i], present.days[i], 0, present.values[i]});
        flags.back().lastDay = present.days[i];
    }
    flagRepeats(column.name, present, role, flags);

    // Laboratory columns are sparse by nature, but gas and feed are due on every row.
    for (std::size_t row = 0; row < days.size() && (isGas(role) || isFeed(role)); ++row) {
        if (!std::isnan(column.values[row])) continue;
        if (row == 0 || !std::isnan(column.values[row - 1]))
            flags.push_back({column.name, "Gap: no value", days[row]});
        flags.back().lastDay = days[row];
    }
}

}  // namespace

std::vector<double> possibleValues(const Column& column, Role role) {
    const std::optional<Unit> unit = parseUnit(column.unit);
    std::vector<double> values = column.values;
    std::ranges::replace_if(
        values,
        [&](double value) {
            return isImpossible(value, role, unit) || (value == 0 && isConcentration(role));
        },
        kMissing);
    return values;
}

std::vector<QualityFlag> qualityFlags(const PlantLog& log, std::vector<QualityFlag> earlier,
                                      const Monitor& monitor) {
    std::vector<QualityFlag> flags = std::move(earlier);
    const std::vector<int>& days = log.table.days;
    for (std::size_t row = 1; row < days.size(); ++row) {
        if (days[row] - days[row - 1] > 1)
            flags.push_back({"", "Gap: no rows", days[row - 1] + 1, days[row] - 1});
    }
    for (std::size_t i = 0; i < log.meanings.size(); ++i) {
        monitor.report("Checking",
                       static_cast<double>(i) / static_cast<double>(log.meanings.size()));
        if (!log.meanings[i].derived())
            flagColumn(log.table.columns[i], days, log.meanings[i].role, flags);
    }
    std::ranges::stable_sort(flags, {}, &QualityFlag::firstDay);
    return flags;
}

}  // namespace digestwin
