#include "studies/twin/energy.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "core/text.h"

namespace digestwin {
namespace {

constexpr double kKwhPerNlMethane = 9.97e-3;  ///< Its lower heating value.
constexpr double kBoilerShare = 0.9;

struct Month {
    const char* name;
    int length;
    double days = 0;
    double methaneKwh = 0;
    double feedKwh = 0;
    double wallKwh = 0;
    double warmingKwh = 0;  ///< What the contents gain.
};

std::vector<Month> monthsOf(const SimulationResult& result) {
    std::vector<Month> months{{"Jan", 31}, {"Feb", 28}, {"Mar", 31}, {"Apr", 30},
                              {"May", 31}, {"Jun", 30}, {"Jul", 31}, {"Aug", 31},
                              {"Sep", 30}, {"Oct", 31}, {"Nov", 30}, {"Dec", 31}};
    std::vector<std::size_t> ofDay;
    for (std::size_t month = 0; month < months.size(); ++month)
        ofDay.insert(ofDay.end(), months[month].length, month);
    std::ranges::rotate(ofDay, ofDay.begin() + result.scenario.parameters.whole("first_day") - 1);
    const int first = result.run.days - result.startUpDays >= kDaysPerYear ? result.startUpDays : 0;
    const std::vector<double> methane = result.run.meteredMethaneNl();
    double celsius = result.forcing->stretches().front().celsius;
    for (const Stretch& stretch : result.forcing->stretches()) {
        const double rise = stretch.celsius - std::exchange(celsius, stretch.celsius);
        if (stretch.day < first || stretch.day >= result.run.days) continue;
        Month& month = months[ofDay[stretch.day % kDaysPerYear]];
        month.days += stretch.days();
        month.methaneKwh += kKwhPerNlMethane * methane[stretch.day] * stretch.days();
        const Climate& climate = result.forcing->epochOf(stretch).climate;
        if (!climate.heated()) continue;
        month.feedKwh +=
            stretch.days() * climate.feedHeat(celsius, stretch.middle(), stretch.flowM3PerDay);
        month.wallKwh += stretch.days() * climate.wallHeat(celsius, stretch.middle());
        month.warmingKwh += rise * climate.kwhPerKelvin();
    }
    std::erase_if(months, [](const Month& month) { return month.days == 0; });
    return months;
}

std::string verdictOf(const Sheet& sheet) {
    if (sheet.rows.empty()) return {};
    const std::vector<double> needed = sheet.numbers("heating");
    if (std::ranges::max(needed) == 0) return "The tanks are not heated, or need no heat.";
    const std::vector<double> net = sheet.numbers("net_heat");
    const std::vector<double> methane = sheet.numbers("methane");
    const std::vector<std::string> names = sheet.texts("month");
    std::vector<std::string> cold;
    std::vector<std::string> hopeless;
    for (std::size_t month = 0; month < net.size(); ++month) {
        if (net[month] < 0) cold.push_back(names[month]);
        if (kBoilerShare * methane[month] < needed[month]) hopeless.push_back(names[month]);
    }
    const std::size_t worst = std::ranges::min_element(net) - net.begin();
    const std::string margin = formatQuantity(std::abs(net[worst]), "kWh/d", 3);
    const auto when = [&](const std::vector<std::string>& months) {
        return months.size() == names.size() ? "any month of the run" : joined(months);
    };
    if (cold.empty())
        return fmt::format(
            "The CHP unit's heat covers the heating in every month of the run. The tightest is {}, "
            "with {} to spare.",
            names[worst], margin);
    return fmt::format(
        "The CHP unit's heat does not cover the heating in {}. The worst is {}, {} short. All the "
        "gas in a boiler {}.",
        when(cold), names[worst], margin,
        hopeless.empty() ? "would cover it" : "would not do so in " + when(hopeless));
}

}  // namespace

Sheet energyOf(const SimulationResult& result) {
    Sheet sheet{.id = "energy",
                .title = "Energy of a mean day, in kWh",
                .headings = {{"month", "Month"},
                             {"methane", "Methane"},
                             {"chp_power", "Power"},
                             {"chp_heat", "CHP heat"},
                             {"feed_heat", "For feed"},
                             {"wall_heat", "For walls"},
                             {"heating", "Heating"},
                             {"net_heat", "Net heat"}}};
    for (const Month& month : monthsOf(result)) {
        const double methane = month.methaneKwh / month.days;
        const double heat = methane * result.scenario.parameters["chp_heat"];
        const double heating =
            std::max(0.0, month.feedKwh + month.wallKwh + month.warmingKwh) / month.days;
        sheet.rows.push_back(
            {month.name, methane, methane * result.scenario.parameters["chp_power"], heat,
             month.feedKwh / month.days, month.wallKwh / month.days, heating, heat - heating});
    }
    sheet.finding = verdictOf(sheet);
    return sheet;
}

Figure energyFigure(const Sheet& energy) {
    Figure figure{.id = "energy",
                  .title = "Heat by month",
                  .x = {.label = "Month", .names = energy.texts("month")},
                  .y = {.label = "Heat", .unit = "kWh/d", .fromZero = true},
                  .synthetic = true};

    std::vector<double> places(energy.rows.size());
    std::iota(places.begin(), places.end(), 0);
    figure.series = {{"From the CHP unit", places, energy.numbers("chp_heat"), Mark::Line, 0},
                     {"Heating", places, energy.numbers("heating"), Mark::Line, 1}};
    return figure;
}

}  // namespace digestwin
