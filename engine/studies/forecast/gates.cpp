#include "studies/forecast/gates.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "learn/forecast/recurrent_forecaster.h"
#include "studies/forecast/fitted_forecast.h"
#include "studies/forecast/problem.h"

namespace digestwin {

GateViewer::GateViewer(const TrainingResult& result)
    : checkpoints_(result.checkpoints), calendar_(result.calendar), synthetic_(result.synthetic) {
    if (checkpoints_.empty()) throw InputError("This run trained no network, so it has no gates.");
    const ForecastOptions options = forecastOptionsOf(result);
    std::vector<std::string> notes;
    log_ = dailyLogOf(options, updateDaysOf(options), notes);
    firstDay_ = log_.firstDay + static_cast<int>(std::ranges::count(log_.target.lastKnown, -1));
}

Gates GateViewer::view(std::size_t checkpoint, int lastWindowDay) const {
    if (checkpoint >= checkpoints_.size())
        throw InputError("The checkpoints are numbered from 1 to {}.", checkpoints_.size());
    if (lastWindowDay < firstDay() || lastWindowDay > lastDay()) {
        throw InputError("A window can end from {} to {}, and not on {}.",
                         formatDay(firstDay(), calendar_), formatDay(lastDay(), calendar_),
                         formatDay(lastWindowDay, calendar_));
    }
    const RecurrentForecaster network(checkpoints_[checkpoint].model);
    const GateTrace trace = network.trace(LogView(log_, lastWindowDay - log_.firstDay));
    const int firstStep = 1 - network.windowDays();

    Gates gates{
        .title = fmt::format("{}; its window ends on {}{}", checkpoints_[checkpoint].name,
                             formatDay(lastWindowDay, calendar_), synthetic_ ? " (synthetic)" : ""),
        .sheet = {
            .id = "gates", .title = "Gates", .headings = {{"time", "Day"}, {"lstm_unit", "Unit"}}}};
    struct Part {
        const char* key;
        const char* title;
        const std::vector<float>& values;
    };
    for (std::size_t i = 0; i < trace.cell.size(); ++i) {
        const int step = static_cast<int>(i) / network.units();
        gates.sheet.rows.push_back({formatDay(lastWindowDay + firstStep + step, calendar_),
                                    static_cast<double>(i % network.units() + 1)});
    }
    for (const Part& part :
         {Part{"input", "Input gate", trace.input}, Part{"forget", "Forget gate", trace.forget},
          Part{"output", "Output gate", trace.output}, Part{"cell", "Cell state", trace.cell}}) {
        HeatMap map{static_cast<double>(firstStep),
                    network.units(),
                    {part.values.begin(), part.values.end()}};
        gates.sheet.headings.push_back({part.key, part.title});
        for (std::size_t i = 0; i < map.values.size(); ++i)
            gates.sheet.rows[i].emplace_back(map.values[i]);
        if (&part.values == &trace.cell) {
            for (const double value : map.values)
                map.highest = std::max(map.highest, std::abs(value));
            map.lowest = -map.highest;
        }
        gates.figures.push_back({.id = part.key,
                                 .title = part.title,
                                 .caption = gates.title,
                                 .x = {.label = "Days from the origin", .whole = true},
                                 .y = {"Unit"},
                                 .heatMap = std::move(map),
                                 .synthetic = synthetic_});
    }
    gates.means = {.finding = "Means over the units:", .headings = gates.sheet.headings};
    gates.means.headings.erase(gates.means.headings.begin() + 1);
    for (std::size_t i = 0; i < trace.cell.size(); i += network.units()) {
        const Sheet step = gates.sheet.where("time", gates.sheet.rows[i].front());
        gates.means.rows.push_back({step.rows.front().front()});
        for (const Sheet::Heading& heading : std::span(step.headings).subspan(2))
            gates.means.rows.back().emplace_back(meanOf(step.numbers(heading.key)));
    }
    return gates;
}

}  // namespace digestwin
