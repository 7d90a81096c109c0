#include "data/derived.h"

#include <algorithm>
#include <cmath>
#include <valarray>

#include <fmt/format.h>

#include "core/text.h"
#include "core/units.h"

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
            const std::vector<Feed> feeds = feedsOf(
                reactor.name,
                series ? 1 : reactor.feedShare.value_or(restOfFeed * volume / restOfVolume));
            if (feeds.empty()) continue;
            Values flow = filled(0);
            for (const Feed& feed : feeds) flow += feed.m3PerDay;
            add(fmt::format("Retention time, derived [{}]", reactor.name), "d", Role::RetentionTime,
                reactor.name, volume / flow);
            // What reaches a later reactor of a series is no longer the feed.
            if (series && &reactor != &mapping_.reactors.front()) continue;
            addLoad(feeds, Role::VolatileSolids, reactor.name, volume);
            addLoad(feeds, Role::Cod, reactor.name, volume);
        }
    }

private:
    struct Feed {
        std::size_t column;
        Values m3PerDay;
    };

    [[nodiscard]] Values filled(double value) const {
        Values values(log_.table.days.size());
        return values = value;
    }

    [[nodiscard]] Values asWritten(std::size_t column) const {
        return {log_.table.columns[column].values.data(), log_.table.days.size()};
    }

    [[nodiscard]] std::optional<Values> inSi(std::size_t column, Dimension dimension) const {
        const auto unit = parseUnit(log_.table.columns[column].unit);
        if (!unit || unit->dimension != dimension) return std::nullopt;
        return Values(asWritten(column) * unit->scale + unit->offset);
    }

    /// The measured column of that role and reactor, if there is exactly one.
    [[nodiscard]] std::optional<std::size_t> find(Role role, const std::string& reactor,
                                                  const std::string* feed = nullptr) const {
        std::optional<std::size_t> found;
        for (std::size_t i = 0; i < measured_; ++i) {
            const Meaning& meaning = log_.meanings[i];
            if (meaning.role != role || meaning.reactor != reactor) continue;
            if (feed != nullptr && mapping_.find(meaning.source)->owner != *feed) continue;
            if (found) return std::nullopt;
            found = i;
        }
        return found;
    }

    /// From 0 to 1, whether the column is in percent or not.
    [[nodiscard]] Values fraction(std::size_t column) const {
        const std::vector<double>& written = log_.table.columns[column].values;
        const bool percent =
            std::ranges::count_if(written, [](double v) { return v > 1; }) >
            std::ranges::count_if(written, [](double v) { return v > 0 && v <= 1; });
        Values share =
            inSi(column, Dimension::Percent).value_or(asWritten(column) * (percent ? 1.0 : 100.0)) /
            100.0;
        share[share < 0.0 || share > 1.0] = kMissing;
        return share;
    }

    [[nodiscard]] std::optional<Values> condition(Role role, Dimension dimension,
                                                  const std::string& reactor,
                                                  std::optional<double> stated) const {
        for (const std::string& owner : {reactor, std::string()}) {
            const auto column = find(role, owner);
            if (auto values = column ? inSi(*column, dimension) : std::nullopt) return values;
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
        auto volume = inSi(column, Dimension::Volume);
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

    /// The flow columns if there are any, as they are the total, and else the feedstocks. Empty if
    /// one of them cannot be converted.
    std::vector<Feed> feedsOf(const std::string& reactor, double shareOfPlant) {
        const auto reaches = [&](const Meaning& m, Role role) {
            return m.role == role && (m.reactor.empty() || m.reactor == reactor);
        };
        const bool hasFlow = std::ranges::any_of(
            log_.meanings, [&](const Meaning& m) { return reaches(m, Role::Flow); });
        std::vector<Feed> feeds;
        for (std::size_t i = 0; i < measured_; ++i) {
            if (!reaches(log_.meanings[i], hasFlow ? Role::Flow : Role::Feedstock)) continue;
            const auto tonnes = inSi(i, Dimension::Mass);
            const auto flow = tonnes ? tonnes : inSi(i, Dimension::Volume);
            const double share = log_.meanings[i].reactor.empty() ? shareOfPlant : 1;
            if (!flow || std::isnan(share)) {
                noteOnce(flow ? "A retention time needs the reactor's feed share, or the volume of "
                                "every reactor."
                              : fmt::format(
                                    "No retention time is derived, as the unit of {} is unknown.",
                                    inQuotes(log_.meanings[i].source)));
                return {};
            }
            if (tonnes)
                noteOnce(
                    "For retention times and loading rates, a tonne of feed is taken as one m³.");
            feeds.push_back({i, *flow * share});
        }
        return feeds;
    }

    /// In kg/m3, from the column that describes the feed, or from the only one if there is one
    /// feed.
    [[nodiscard]] std::optional<Values> strengthOf(const Feed& feed, Role role,
                                                   bool onlyFeed) const {
        const Meaning& meaning = log_.meanings[feed.column];
        auto column = find(role, meaning.reactor, &meaning.source);
        if (!column && onlyFeed) column = find(role, meaning.reactor);
        if (!column) return std::nullopt;
        if (const auto mgPerL = inSi(*column, Dimension::Concentration))
            return Values(*mgPerL / 1000.0);
        const auto percent = inSi(*column, Dimension::Percent);
        if (!percent) return std::nullopt;
        const std::string basis =
            parseUnit(log_.table.columns[*column].unit).value_or(Unit()).substance;
        if (role == Role::TotalSolids || (basis != "ts" && basis != "dm"))
            return Values(*percent * 10.0);
        const auto solids = strengthOf(feed, Role::TotalSolids, onlyFeed);
        return solids ? std::optional(Values(*solids * *percent / 100.0)) : std::nullopt;
    }

    void addLoad(const std::vector<Feed>& feeds, Role role, const std::string& reactor,
                 double volumeM3) {
        Values load = filled(0);
        for (const Feed& feed : feeds) {
            auto strength = strengthOf(feed, role, feeds.size() == 1);
            if (!strength) return;
            // Zero stands for "not measured", and a day without this feed needs no measurement.
            (*strength)[*strength <= 0.0] = kMissing;
            (*strength)[feed.m3PerDay == 0.0] = 0;
            load += feed.m3PerDay * *strength;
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
