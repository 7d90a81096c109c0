#include "studies/simulation_figures.h"

#include <algorithm>
#include <cmath>

#include "studies/plant_warnings.h"

namespace digestwin {
namespace {

constexpr std::size_t kMostLines = 6;

Series overDays(const Run& run, std::string name, std::vector<double> values, int colour) {
    std::vector<double> days(values.size());
    for (std::size_t row = 0; row < days.size(); ++row)
        days[row] = static_cast<double>(row + 1) / run.rowsPerDay;
    return {
        .name = std::move(name), .x = std::move(days), .y = std::move(values), .colour = colour};
}

std::vector<double> difference(std::vector<double> now, const std::vector<double>& before) {
    now.resize(std::min(now.size(), before.size()));
    std::ranges::transform(now, before, now.begin(), std::minus());
    return now;
}

}  // namespace

std::vector<std::size_t> spreadOfTanks(std::size_t tanks, std::size_t most) {
    std::vector<std::size_t> chosen(std::min(tanks, most));
    for (std::size_t i = 1; i < chosen.size(); ++i)
        chosen[i] = i * (tanks - 1) / (chosen.size() - 1);
    return chosen;
}

std::array<std::string_view, 6> tellingQuantities(const SimulationResult& result) {
    const Model& model = *result.scenario.model;
    const auto varies = [&](std::string_view key) {
        const std::vector<double>& values = result.finest()[key].series.front();
        return std::ranges::any_of(
            values, [&](double value) { return std::abs(value - values.front()) > 1e-9 * value; });
    };
    const auto either = [&](std::string_view usual, std::string_view other) {
        return !varies(usual) && varies(other) ? other : usual;
    };
    const std::string_view warmth = varies(Run::kTemperature) ? Run::kTemperature : Run::kTFactor;
    return {Run::kMethane,
            varies(warmth) || result.run.ledgers.size() == 1 ? warmth : Run::kTankMethane,
            either("Q_in", Run::kFeedCod),
            model.highlights.front(),
            Run::kVfaOverAlkalinity,
            model.highlights.back()};
}

Figure figureOf(const SimulationResult& result, std::string_view quantityKey,
                const Comparison& comparison) {
    // Runs with other rows are compared by the day.
    const bool daily = comparison.pinned != nullptr &&
                       comparison.pinned->finest().rowsPerDay != result.finest().rowsPerDay;
    const auto shownOf = [&](const SimulationResult& own) -> const Run& {
        return daily ? own.run : own.finest();
    };
    const Run& run = shownOf(result);
    const Quantity& quantity = run[quantityKey];
    const Quantity* pinned =
        comparison.pinned != nullptr ? shownOf(*comparison.pinned).find(quantityKey) : nullptr;
    const bool subtract = pinned != nullptr && comparison.difference;
    Figure figure{.id = quantity.key,
                  .title = subtract ? quantity.label + ", less the pinned run" : quantity.label,
                  .caption = "Scenario: " + result.scenario.name,
                  .x = Axis::time(Calendar::DayNumbers),
                  .y = {.label = subtract ? "Δ " + quantity.label : quantity.label,
                        .unit = quantity.unit,
                        .fromZero = !subtract && quantityKey != Run::kTFactor &&
                                    quantityKey != Run::kPh && quantityKey != Run::kTemperature},
                  .synthetic = true};

    int colour = 0;
    for (const std::size_t tank : spreadOfTanks(quantity.series.size(), kMostLines)) {
        const std::string name = quantity.perTank ? tankName(tank) : quantity.label;
        const bool comparable = pinned != nullptr && tank < pinned->series.size();
        if (!subtract) figure.series.push_back(overDays(run, name, quantity.series[tank], colour));
        if (comparable && subtract) {
            figure.series.push_back(overDays(
                run, "Δ " + name, difference(quantity.series[tank], pinned->series[tank]), colour));
        } else if (comparable) {
            figure.series.push_back(overDays(run, name + ", pinned", pinned->series[tank], colour));
            figure.series.back().reference = true;
        }
        ++colour;
    }

    if (result.startUpDays > 0) {
        figure.bands.push_back({0, static_cast<double>(result.startUpDays), "start-up"});
    }
    for (const Event& event : result.scenario.schedule.events()) {
        figure.guides.push_back({Guide::Kind::Vertical, event.day, event.label()});
        if (event.durationDays > 0) figure.bands.push_back({event.day, event.endDay()});
    }
    if (subtract) {
        figure.guides.push_back({Guide::Kind::Horizontal, 0});
    } else {
        std::ranges::copy(thresholdsOf(quantityKey, result.scenario.parameters),
                          std::back_inserter(figure.guides));
    }
    return figure;
}

}  // namespace digestwin
