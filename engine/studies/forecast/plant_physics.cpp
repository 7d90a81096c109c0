#include "studies/forecast/plant_physics.h"

#include <algorithm>
#include <cmath>

#include "core/conventions.h"
#include "core/error.h"
#include "core/text.h"
#include "data/feeds.h"
#include "data/quality.h"

namespace digestwin {
namespace {

using Values = std::valarray<double>;

/// Gas that is not given at normal conditions is taken as this warm, and wet, to be generous.
constexpr double kWarmGasCelsius = 40;

Track trackOf(const Values& values) {
    return Track({.values = {std::begin(values), std::end(values)}});
}

class Potentials {
public:
    Potentials(const ForecastOptions& options, std::size_t target, std::vector<std::string>& notes)
        : options_(options), log_(options.log), target_(log_.meanings[target]), notes_(notes) {}

    /// Sets the potential of the load and of each chosen feed, or notes why it cannot.
    void fill(PlantPhysics& physics, const std::string& unit, std::span<const std::size_t> chosen) {
        const double gasPerNm3 = gasPerNm3Methane(unit, "least_methane_share");
        if (std::isnan(gasPerNm3)) {
            cannot("the gas has no known unit of volume, such as m3/d");
            return;
        }

        const std::vector<Feed> feeds = feedsOf(log_, options_.log.mapping, target_.reactor);
        std::vector<Track> perFeed(chosen.size());
        std::vector<std::string> unknown;
        Values total = filled(feeds.empty() ? kMissing : 0);
        for (const Feed& feed : feeds) {
            const Column& column = log_.table.columns[feed.column];
            const Values perUnit = methanePerM3(feed) * feed.m3PerUnit * gasPerNm3;
            if (isAllMissing(perUnit)) unknown.push_back(inQuotes(column.name));
            const Values amount = daily(possibleValues(column, Role::Feedstock));
            Values own = amount * perUnit;
            own[amount == 0.0] = 0;  // A day without this feed needs no sample.
            total += own;
            const auto place = std::ranges::find(chosen, feed.column);
            if (place != chosen.end()) perFeed[place - chosen.begin()] = trackOf(perUnit);
        }
        const Values logged = loggedMethane() * gasPerNm3;
        for (std::size_t row = 0; row < total.size(); ++row) {
            if (std::isnan(total[row])) total[row] = logged[row];
        }

        if (feeds.empty() && isAllMissing(total)) {
            cannot(
                "the log has no VS or COD load: no feed, and no loading rate with a reactor's "
                "volume");
        } else if (!unknown.empty() && isAllMissing(logged)) {
            cannot(fmt::format("there is no VS or COD load of {}. That takes the feed's unit, and "
                               "a column of its strength or an assumed VS",
                               joined(unknown)),
                   unknown.size() < feeds.size() ? " on some days" : "");
        }
        physics.potential = trackOf(total);
        physics.potentialPerFeed = std::move(perFeed);
    }

    std::optional<CurveSpans> spansOf(const std::string& feed, const std::string& unit) {
        const auto entry = options_.feedstocks.find(feed);
        if (entry == options_.feedstocks.end()) return std::nullopt;
        const auto own = parseUnit(log_.table.columns[options_.columnOf(feed)].unit);
        const bool amount =
            own && (own->dimension == Dimension::Mass || own->dimension == Dimension::Volume) &&
            (own->substance.empty() || own->substance == "vs");
        double gas = gasPerNm3Methane(unit, "methane_share");
        if (!amount || std::isnan(gas)) {
            notes_.push_back(
                fmt::format("The library's {} is not used for {}, as that takes the units of the "
                            "feed and of the gas.",
                            inQuotes(entry->second.name), inQuotes(feed)));
            return std::nullopt;
        }
        notes_.push_back(fmt::format("The Gompertz model takes {} as the library's {}.",
                                     inQuotes(feed), inQuotes(entry->second.name)));
        if (own->substance == "vs") gas *= 100 / entry->second.vsPercent();
        const auto curve = [&](double Feedstock::Fact::* member) {
            const GompertzCurve perTonne = entry->second.curvePerTonne(member);
            return GompertzCurve{gas * perTonne.potential, gas * perTonne.rate, perTonne.lagDays};
        };
        return CurveSpans{curve(&Feedstock::Fact::value), curve(&Feedstock::Fact::low),
                          curve(&Feedstock::Fact::high)};
    }

    /// The longest of the reactors', on each day.
    [[nodiscard]] Track retentionDays() const {
        constexpr double kLongest = 120;
        Values longest = filled(kMissing);
        for (std::size_t i = 0; i < log_.meanings.size(); ++i) {
            const auto days = log_.inSi(i, Dimension::Time);
            if (!days || !bears(i, Role::RetentionTime)) continue;
            const Values own = daily(*days);
            for (std::size_t row = 0; row < own.size(); ++row) {
                if (own[row] > 0)
                    longest[row] = std::fmax(longest[row], std::min(own[row], kLongest));
            }
        }
        return trackOf(longest);
    }

    /// The worst of the digesters', on each day.
    [[nodiscard]] Track vfaOverAlkalinity() const {
        std::vector<DigesterColumns> digesters = options_.digesters;
        std::erase_if(digesters, [&](const DigesterColumns& digester) {
            return !log_.meanings[log_.indexOf(digester.vfa)].reaches(target_.reactor);
        });
        std::vector<std::string> notes;  // The study's own audit has them.
        const Table ratios = vfaOverAlkalinityOf(log_, digesters, notes);
        Values worst = filled(kMissing);
        for (const Column& ratio : ratios.columns) {
            const Values own = daily(ratio.values);
            for (std::size_t row = 0; row < own.size(); ++row)
                worst[row] = std::fmax(worst[row], own[row]);
        }
        return trackOf(worst);
    }

private:
    static bool isAllMissing(const Values& values) {
        return std::ranges::all_of(values, [](double value) { return std::isnan(value); });
    }

    void cannot(const std::string& reason, std::string_view when = {}) {
        notes_.push_back(fmt::format("{} has no ceiling{}: it cannot be computed, as {}.",
                                     options_.gasName(), when, reason));
    }

    [[nodiscard]] bool bears(std::size_t column, Role role) const {
        return log_.meanings[column].role == role && log_.meanings[column].reaches(target_.reactor);
    }

    [[nodiscard]] Values filled(double value) const {
        return Values(value, log_.table.days.back() - log_.table.days.front() + 1);
    }

    template <class Rows>
    [[nodiscard]] Values daily(const Rows& rows) const {
        const std::vector<double> values =
            log_.table.daily({.values = {std::begin(rows), std::end(rows)}});
        return {values.data(), values.size()};
    }

    [[nodiscard]] double gasPerNm3Methane(const std::string& unitName, const char* share) const {
        const auto unit = parseUnit(unitName);
        if (!unit || unit->dimension != Dimension::Volume) return kMissing;
        const ColumnMapping* mapped = options_.log.mapping.find(target_.source);
        const bool normal = unit->normal || (mapped != nullptr && mapped->basis == Basis::Normal);
        return 1 / unit->scale /
               (normal ? 1 : normalGasFactor(kWarmGasCelsius, kNormalPressureHpa, true)) /
               (options_.gas == GasKind::Biogas ? options_.settings[share] : 1);
    }

    /// Nm3 from one m3 of the feed: by its latest COD or VS, or else by the assumed VS.
    Values methanePerM3(const Feed& feed) {
        const std::string& name = log_.table.columns[feed.column].name;
        FeedFacts facts;
        for (const auto& [column, given] : options_.feedFacts) {
            if (column == name || column == log_.meanings[feed.column].source) facts = given;
        }
        const double yield = facts.yieldNlPerGVs.value_or(options_.settings["vs_yield"]);
        const Values byCod = (feed.cod ? daily(*feed.cod) : filled(kMissing)) * kMethaneNlPerGCod;
        const Values byVs =
            (feed.volatileSolids ? daily(*feed.volatileSolids) : filled(kMissing)) * yield;

        // A laboratory logs the load itself, as in "g VS/d", and a tonne of that is a thousand kg.
        const std::string substance =
            parseUnit(log_.table.columns[feed.column].unit).value_or(Unit()).substance;
        if (feed.weighed && (substance == "vs" || substance == "cod"))
            return filled(1000 * (substance == "vs" ? yield : kMethaneNlPerGCod));

        const double assumed = facts.assumedVsPercent.value_or(kMissing) * 10 * yield;
        Values methane = filled(assumed);
        int assumedDays = 0;
        for (std::size_t row = 0, sampled = 0; row < methane.size(); ++row) {
            if (!std::isnan(byCod[row]) || !std::isnan(byVs[row])) sampled = row;
            const double sample = std::isnan(byCod[sampled]) ? byVs[sampled] : byCod[sampled];
            if (!std::isnan(sample) &&
                static_cast<int>(row - sampled) <= options_.settings.whole("strength_age")) {
                methane[row] = sample;
            } else if (facts.assumedVsPercent) {
                ++assumedDays;
            }
        }
        if (assumedDays > 0) {
            notes_.push_back(fmt::format("For the ceiling, {} is assumed to be {} % VS on {} days.",
                                         inQuotes(name), facts.assumedVsPercent.value_or(0),
                                         assumedDays));
        }
        return methane;
    }

    /// Nm3 a day, from the logged loading rates and the volumes of their reactors.
    [[nodiscard]] Values loggedMethane() const {
        std::optional<Values> total;
        for (std::size_t i = 0; i < log_.meanings.size(); ++i) {
            const auto rate = log_.inSi(i, Dimension::Loading);
            if (!rate || !bears(i, Role::LoadingRate) || log_.meanings[i].derived()) continue;
            double volumeM3 = 0;
            for (const ReactorDescription& reactor : options_.log.mapping.reactors) {
                if (log_.meanings[i].reaches(reactor.name))
                    volumeM3 += reactor.volumeM3.value_or(kMissing);
            }
            const bool cod =
                parseUnit(log_.table.columns[i].unit).value_or(Unit()).substance == "cod";
            total = Values(total.value_or(filled(0)) +
                           daily(*rate) * (volumeM3 > 0 ? volumeM3 : kMissing) *
                               (cod ? kMethaneNlPerGCod : options_.settings["vs_yield"]));
        }
        return total.value_or(filled(kMissing));
    }

    const ForecastOptions& options_;
    const PlantLog& log_;
    const Meaning& target_;
    std::vector<std::string>& notes_;
};

}  // namespace

std::vector<std::optional<CurveSpans>> curveSpansOf(const ForecastOptions& options,
                                                    std::size_t target, const std::string& unit,
                                                    std::vector<std::string>& notes) {
    for (const auto& [feed, entry] : options.feedstocks) {
        entry.validate();
        if (std::ranges::count(options.feeds, feed) == 0)
            throw InputError("{} is no feed of this forecast, so it takes no feedstock. {}",
                             inQuotes(feed), suggestion(feed, options.feeds));
    }
    Potentials potentials(options, target, notes);
    std::vector<std::optional<CurveSpans>> spans;
    for (const std::string& feed : options.feeds) spans.push_back(potentials.spansOf(feed, unit));
    return spans;
}

PlantPhysics physicsOf(const ForecastOptions& options, std::size_t target, const std::string& unit,
                       std::span<const std::size_t> feeds, std::vector<std::string>& notes) {
    for (const auto& [feed, facts] : options.feedFacts) {
        facts.validate(feed);
        if (!isFeed(options.log.meanings[options.columnOf(feed)].role))
            throw InputError("{} is no feed, so it takes no yield or assumed VS.", inQuotes(feed));
    }
    Potentials potentials(options, target, notes);
    PlantPhysics physics{.retentionDays = potentials.retentionDays(),
                         .usualRetentionDays = options.settings["retention_days"],
                         .vfaOverAlkalinity = potentials.vfaOverAlkalinity(),
                         .warningRatio = StabilityLimits(options.settings).warning};
    potentials.fill(physics, unit, feeds);
    return physics;
}

}  // namespace digestwin
