#include "data/mapping.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace digestwin {
namespace {

void requireWithin(std::optional<double> value, double least, double most,
                   const std::string& what) {
    if (!value || (*value >= least && *value <= most)) return;
    throw InputError("{} cannot be {}. Use a value from {} to {}.", what, *value,
                     formatNumber(least), formatNumber(most));
}

}  // namespace

const ColumnMapping* Mapping::find(std::string_view name) const {
    const auto found = std::ranges::find(columns, trimmed(name), &ColumnMapping::name);
    return found == columns.end() ? nullptr : &*found;
}

ColumnMapping& Mapping::column(std::string_view name) {
    if (const ColumnMapping* found = find(name)) return columns[found - columns.data()];
    std::vector<std::string> names(columns.size());
    std::ranges::transform(columns, names.begin(), &ColumnMapping::name);
    throw InputError("There is no column named {}. {}", inQuotes(name), suggestion(name, names));
}

ReadOptions Mapping::readOptions() const {
    ReadOptions options = read;
    std::vector<std::string> times;
    for (const ColumnMapping& mapped : columns) {
        if (mapped.role == Role::Time) times.push_back(mapped.name);
    }
    if (!times.empty()) options.timeColumns = times;
    return options;
}

void Mapping::validate() const {
    requireWithin(gasCelsius, -40, 80, "The gas temperature, in °C,");
    requireWithin(gasPressureHpa, 500, 20'000, "The absolute gas pressure, in hPa,");
    for (const ColumnMapping& mapped : columns) {
        requireWithin(mapped.rollover, 1, 1e15, "The rollover of " + inQuotes(mapped.name));
    }
    double shares = 0;
    for (const ReactorDescription& reactor : reactors) {
        requireWithin(reactor.volumeM3, 1e-6, 1e6,
                      "The volume of " + inQuotes(reactor.name) + ", in m³,");
        requireWithin(reactor.feedShare, 0, 1, "The feed share of " + inQuotes(reactor.name));
        shares += reactor.feedShare.value_or(0);
    }
    if (shares > 1.001)
        throw InputError("The feed shares add up to {}. Keep them to 1 in all.",
                         formatNumber(shares));
    for (const Exclusion& exclusion : exclusions) {
        if (exclusion.firstDay <= exclusion.lastDay) continue;
        throw InputError("The exclusion from {} ends before it begins.",
                         formatDay(exclusion.firstDay, exclusion.calendar));
    }
}

}  // namespace digestwin
