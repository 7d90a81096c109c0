#include "studies/codigestion/feed_plan.h"

#include <algorithm>

#include "core/qt_text.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

Table joinedTables(const FeedPlan& plan) {
    Table whole = plan.gas;
    std::ranges::copy(plan.feed.columns, std::back_inserter(whole.columns));
    return whole;
}

}  // namespace

std::string FeedPlan::csv() const {
    return toCsv(joinedTables(*this), gas.columns.front().unit);
}

Sheet FeedPlan::sheet() const {
    const Table whole = joinedTables(*this);
    Sheet sheet{.id = "plan", .title = title, .finding = verdict, .headings = {{"time", "Day"}}};
    for (const int day : whole.days) sheet.rows.push_back({formatDay(day, whole.calendar)});
    for (const Column& column : whole.columns) {
        sheet.headings.push_back({column.name, column.name});
        for (std::size_t row = 0; row < sheet.rows.size(); ++row)
            sheet.rows[row].emplace_back(column.values[row]);
    }
    return sheet;
}

std::vector<Figure> FeedPlan::figures() const {
    const auto line = [&](const char* name, const char* column, int colour) {
        return lineOverDays(name, gas.days, gas.column(column).values, colour);
    };
    const std::string& unit = feed.columns.front().unit;
    const bool oneUnit =
        std::ranges::count(feed.columns, unit, &Column::unit) == std::ssize(feed.columns);
    return {{.id = "plan-gas",
             .title = "Expected gas and demand",
             .caption = title,
             .x = Axis::time(gas.calendar),
             .y = {gasName, gas.columns.front().unit},
             .series = {areaOverDays("90 % interval", gas.days, gas.column("lower").values,
                                     gas.column("upper").values, 1),
                        line("Demand", "demand", 0), line("Expected", "expected", 1),
                        line("Gompertz", "gompertz", 2)},
             .synthetic = gas.synthetic},
            {.id = "plan-feed",
             .title = "Planned feed",
             .caption = title,
             .x = Axis::time(gas.calendar),
             .y = {.label = oneUnit ? "Feed" : "Feed, each in its own unit",
                   .unit = oneUnit ? unit : "",
                   .fromZero = true},
             .series = stackOverDays(feed.days, feed.columns),
             .synthetic = gas.synthetic}};
}

QJsonObject toJson(const FeedPlan& plan) {
    return {{"title", toQString(plan.title)},  {"unit", toQString(plan.gas.columns.front().unit)},
            {"synthetic", plan.gas.synthetic}, {"verdict", toQString(plan.verdict)},
            {"binding", toJson(plan.binding)}, {"days", recordsOf(plan.sheet())},
            {"notes", toJson(plan.notes)}};
}

}  // namespace digestwin
