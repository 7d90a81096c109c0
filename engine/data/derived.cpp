#include "data/derived.h"

#include <algorithm>
#include <cmath>
#include <valarray>

#include <fmt/format.h>

#include "core/text.h"
#include "data/feeds.h"

namespace digestwin {
namespace {

/// A value for each day. A missing part makes that day's result missing.
using Values = std::valarray<double>;

class Deriver {
public:
    Deriver(PlantLog& log, const Mapping& mapping)
        : log_(log), mapping_(mapping), measured_(log.meanings.size()) {}

    void deriveGas() {
        for (std::size_t i = 0; i < measured_; ++i) {
            const Meaning gas = log_.meanings[i];
            if (!isGas(gas.role)) continue;
            const std::string name = log_.table.columns[i].name;
            std::string unit = log_.table.columns[i].unit;
            Values volume = asWritten(i);
            if (const auto normal = atNormalConditions(i)) {
                volume = *normal;
                unit = "Nm3/d";
                add(fmt::format("{}, derived at normal conditions", name), unit, gas.role,
                    gas.reactor, volume);
            }
            const auto share =
                gas.role == Role::Biogas ? find(Role::MethaneFraction, gas.reactor) : std::nullopt;
            if (!share) continue;
            if (const Values shares = fraction(*share);
                std::ranges::none_of(shares, [](double s) { return s > 0.01; })) {
                noteOnce(fmt::format(
                    "{} is never above 1 %, so no methane is derived from it. Check its unit.",
                    inQuotes(log_.meanings[*share].source)));
                continue;
            }
            add(fmt::format("Methane, derived from {}", name), unit, Role::Methane, gas.reactor,
                volume * fraction(*share));
        }
    }

    void deriveLoads() {
        // Reactors without a stated share of the feed divide the rest by their volumes.
        double restOfFeed = 1;
        double restOfVolume = 0;
        for (const ReactorDescription& reactor : mapping_.reactors) {
            restOfFeed -= reactor.feedShare.value_or(0);
            restOfVolume += reactor.feedShare ? 0 : reactor.volumeM3.value_or(kMissing);
        }
        const bool series = mapping_.arrangement == Arrangement::Series;
        for (const ReactorDescription& reactor : mapping_.reactors) {
            if (!reactor.volumeM3) continue;
            const double volume = *reactor.volumeM3;
            const std::vector<Stream> feeds = streamsOf(
                reactor.name,
                series ? 1 : reactor.feedShare.value_or(restOfFeed * volume / restOfVolume));
            if (feeds.empty()) continue;
            Values flow = filled(0);
            for (const Stream& feed : feeds) flow += feed.m3PerDay;
            add(fmt::format("Retention time, derived [{}]", reactor.name), "d", Role::RetentionTime,
                reactor.name, volume / flow);
            // What reaches a later reactor of a series is no longer the feed.
            if (series && &reactor != &mapping_.reactors.front()) continue;
            addLoad(feeds, Role::VolatileSolids, reactor.name, volume);
            addLoad(feeds, Role::Cod, reactor.name, volume);
        }
    }

private:
    /// The part of a feed that one reactor gets.
    struct Stream {
        Feed feed;
        Values m3PerDay;
    };

    [[nodiscard]] Values filled(double value) const {
        Values values(log_.table.days.size());
        return values = value;
    }

    [[nodiscard]] Values asWritten(std::size_t column) const {
        return {log_.table.columns[column].values.data(), log_.table.days.size()};
    }

    /// The measured column of that role and reactor, if there is exactly one.
    [[nodiscard]] std::optional<std::size_t> find(Role role, const std::string& reactor) const {
        const std::vector<std::size_t> columns = log_.measured(role, reactor);
        return columns.size() == 1 ? std::optional(columns.front()) : std::nullopt;
    }

    /// From 0 to 1, whether the column is in percent or not.
    [[nodiscard]] Values fraction(std::size_t column) const {
        const std::vector<double>& written = log_.table.columns[column].values;
        const bool percent =
            std::ranges::count_if(written, [](double v) { return v > 1; }) >
            std::ranges::count_if(written, [](double v) { return v > 0 && v <= 1; });
        Values share = log_.inSi(column, Dimension::Percent)
                           .value_or(asWritten(column) * (percent ? 1.0 : 100.0)) /
                       100.0;
        share[share < 0.0 || share > 1.0] = kMissing;
        return share;
    }

    [[nodiscard]] std::optional<Values> condition(Role role, Dimension dimension,
                                                  const std::string& reactor,
                                                  std::optional<double> stated) const {
        for (const std::string& owner : {reactor, std::string()}) {
            const auto column = find(role, owner);
            if (auto values = column ? log_.inSi(*column, dimension) : std::nullopt) return values;
        }
        return stated ? std::optional(filled(*stated)) : std::nullopt;
    }

    std::optional<Values> atNormalConditions(std::size_t column) {
        const Meaning gas = log_.meanings[column];
        const std::string name = inQuotes(log_.table.columns[column].name);
        const Basis basis = mapping_.find(gas.source)->basis;
        if (basis == Basis::Unknown &&
            (mapping_.gasCelsius || find(Role::GasTemperature, gas.reactor))) {
            log_.notes.push_back(name +
                                 " can be converted to normal conditions once its basis is given "
                                 "as dry or saturated.");
        }
        if (basis != Basis::Dry && basis != Basis::Saturated) return std::nullopt;
        auto volume = log_.inSi(column, Dimension::Volume);
        const auto celsius = condition(Role::GasTemperature, Dimension::Temperature, gas.reactor,
                                       mapping_.gasCelsius);
        const auto pressure =
            condition(Role::GasPressure, Dimension::Pressure, gas.reactor, mapping_.gasPressureHpa);
        if (!volume || !celsius || !pressure ||
            parseUnit(log_.table.columns[column].unit).value_or(Unit()).normal) {
            log_.notes.push_back(
                name +
                " is not converted to normal conditions. That takes a unit of actual volume, and "
                "the gas's temperature and pressure with their units.");
            return std::nullopt;
        }
        // No plant meters its gas at half an atmosphere, so a lower pressure is a gauge's.
        constexpr double kLowestAbsoluteHpa = 500;
        bool gauge = false;
        for (std::size_t row = 0; row < volume->size(); ++row) {
            const bool low = (*pressure)[row] < kLowestAbsoluteHpa;
            gauge |= low;
            (*volume)[row] *=
                normalGasFactor((*celsius)[row], (*pressure)[row] + (low ? kNormalPressureHpa : 0),
                                basis == Basis::Saturated);
        }
        if (gauge)
            log_.notes.push_back(
                "For " + name +
                ", a pressure below 500 hPa is taken as that much above one atmosphere.");
        return volume;
    }

    /// Empty if one of the feeds cannot be converted.
    std::vector<Stream> streamsOf(const std::string& reactor, double shareOfPlant) {
        std::vector<Stream> streams;
        for (const Feed& feed : feedsOf(log_, mapping_, reactor)) {
            const Meaning& meaning = log_.meanings[feed.column];
            const double share = meaning.reactor.empty() ? shareOfPlant : 1;
            if (std::isnan(feed.m3PerUnit * share)) {
                noteOnce(
                    std::isnan(feed.m3PerUnit)
                        ? fmt::format("No retention time is derived, as the unit of {} is unknown.",
                                      inQuotes(meaning.source))
                        : "A retention time needs the reactor's feed share, or the volume of every "
                          "reactor.");
                return {};
            }
            if (feed.weighed)
                noteOnce(
                    "For retention times and loading rates, a tonne of feed is taken as one m³.");
            streams.push_back({feed, asWritten(feed.column) * feed.m3PerUnit * share});
        }
        return streams;
    }

    void addLoad(const std::vector<Stream>& streams, Role role, const std::string& reactor,
                 double volumeM3) {
        Values load = filled(0);
        for (const auto& [feed, m3PerDay] : streams) {
            auto strength = role == Role::Cod ? feed.cod : feed.volatileSolids;
            if (!strength) return;
            (*strength)[m3PerDay == 0.0] = 0;  // A day without this feed needs no measurement.
            load += m3PerDay * *strength;
        }
        add(fmt::format("{} loading rate, derived [{}]", wordOf(role), reactor), "kg/m3/d",
            Role::LoadingRate, reactor, load / volumeM3);
    }

    void add(std::string name, std::string unit, Role role, const std::string& reactor,
             const Values& values) {
        Column column{std::move(name), std::move(unit), {std::begin(values), std::end(values)}};
        std::ranges::replace_if(
            column.values, [](double value) { return std::isinf(value); }, kMissing);
        log_.table.columns.push_back(std::move(column));
        log_.meanings.push_back({role, reactor});
    }

    void noteOnce(const std::string& note) {
        if (std::ranges::count(log_.notes, note) == 0) log_.notes.push_back(note);
    }

    PlantLog& log_;
    const Mapping& mapping_;
    std::size_t measured_;
};

}  // namespace

void addDerivedColumns(PlantLog& log, const Mapping& mapping) {
    Deriver deriver(log, mapping);
    deriver.deriveGas();
    deriver.deriveLoads();
}

}  // namespace digestwin
