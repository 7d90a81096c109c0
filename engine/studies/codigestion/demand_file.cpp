#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "data/question.h"
#include "studies/codigestion/planner.h"
#include "studies/newer_rows.h"

namespace digestwin {
namespace {

/// What turns a column of gas into the unit of the model's.
double conversionOf(const Column& column, const std::string& wanted) {
    const auto bracket = column.name.find_first_of("([");
    const std::string stated = column.unit.empty() && bracket != std::string::npos
                                   ? column.name.substr(bracket)
                                   : column.unit;
    if (stated.empty() || wanted.empty() || folded(stated) == folded(wanted)) return 1;
    const auto from = parseUnit(stated);
    const auto to = parseUnit(wanted);
    if (!from || !to || from->dimension != to->dimension || from->normal != to->normal)
        throw InputError("The demand is in {}, and the model's gas in {}.", stated, wanted);
    return from->scale / to->scale;
}

}  // namespace

std::vector<double> Planner::readDemand(const std::string& path, const ReadOptions& read) const {
    const InputFile file = finishImport(beginLike(model_.log(), path, {.read = read}));
    return inContext(inQuotes(path), [&] {
        const Table& table = file.table;
        const auto headed = std::ranges::find_if(
            table.columns, [](const Column& c) { return folded(c.name).starts_with("demand"); });
        if (headed == table.columns.end() && table.columns.size() != 1)
            throw InputError("It needs one column of numbers, or one that is headed 'Demand'.");
        const Column& column = headed == table.columns.end() ? table.columns.front() : *headed;
        file.requireTime();
        const int first = present_.plan.days.front();
        const bool counted = table.calendar == Calendar::DayNumbers && table.days.front() == 1;
        if (!counted && (table.calendar != present_.plan.calendar || table.days.front() != first)) {
            throw InputError(
                "The demand must start on {}, the day after the log's last gas, or count its days "
                "from 1.",
                formatDay(first, present_.plan.calendar));
        }
        std::vector<double> demand = table.daily(column);
        const double factor = conversionOf(column, present_.log.target.unit);
        for (int day = 0; day < std::ssize(demand); ++day) {
            demand[day] *= factor;
            if (std::isnan(demand[day]))
                throw InputError("It has no demand for day {}.",
                                 formatDay(table.days.front() + day, table.calendar));
        }
        return demand;
    });
}

}  // namespace digestwin
