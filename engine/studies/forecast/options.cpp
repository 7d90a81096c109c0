#include "studies/forecast/options.h"

#include <algorithm>

#include "core/conventions.h"
#include "core/error.h"
#include "core/named.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "learn/boosted_trees.h"
#include "learn/forecast/recurrent_forecaster.h"
#include "process/scenario_file.h"
#include "studies/manifest.h"
#include "studies/plant_twin/twin_options.h"

namespace digestwin {
namespace {

std::vector<std::string> columnsFor(const PlantLog& log, std::size_t target,
                                    bool (*wanted)(const Meaning&)) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < log.meanings.size(); ++i) {
        const Meaning& meaning = log.meanings[i];
        if (i != target && wanted(meaning) && meaning.reaches(log.meanings[target].reactor))
            names.push_back(log.table.columns[i].name);
    }
    return names;
}

}  // namespace

const ParameterTable& forecastParameters() {
    static const ParameterTable kTable = [] {
        // clang-format off
        ParameterTable table{
            {.key = "horizon", .symbol = "Horizon", .unit = "d", .group = "Forecast",
             .standard = 1, .minimum = 1, .maximum = 30,
             .help = "Days from the last measurement used to the day forecast", .whole = true},
            {.key = "vs_yield", .symbol = "Yield", .unit = "NL/g", .group = "Ceiling",
             .standard = kFatNlPerG, .minimum = 0.05, .maximum = 1.1,
             .help = "Most methane from a gram of VS, for a feed with no yield of its own",
             .source = "that of fat, which no feed exceeds"},
            {.key = "least_methane_share", .symbol = "CH_4 share", .group = "Ceiling",
             .standard = 0.5, .minimum = 0.3, .maximum = 0.8,
             .help = "Turns a methane ceiling into one for total biogas",
             .source = "that of carbohydrate"},
            {.key = "strength_age", .symbol = "Sample age", .unit = "d", .group = "Ceiling",
             .standard = 14, .minimum = 0, .maximum = 365,
             .help = "Days for which a feed's VS or COD is carried forward", .whole = true},
            {.key = "retention_days", .symbol = "Retention", .unit = "d", .group = "Ceiling",
             .standard = 30, .minimum = 1, .maximum = 120,
             .help = "Days over which the largest load counts, if the log gives no retention time",
             .whole = true},
            {.key = "recalibration_days", .symbol = "Calibrate", .unit = "d", .group = "Co-digestion",
             .standard = 7, .minimum = 1, .maximum = 90,
             .help = "Days between calibrations of the Gompertz model", .whole = true},
            {.key = "methane_share", .symbol = "CH_4 share", .group = "Co-digestion",
             .standard = 0.58, .minimum = 0.3, .maximum = 0.8,
             .help = "Turns the library's methane yields into total biogas"},
            {.key = "ensemble_folds", .symbol = "Folds", .group = "Co-digestion",
             .standard = 25, .minimum = 3, .maximum = 50,
             .help = "Folds of the fold ensemble and the hybrid", .source = "Hansen and others 2020",
             .whole = true},
        };
        // clang-format on
        for (const ParameterTable* more : {&stabilityParameters(), &chemistryParameters(),
                                           &boostingParameters(), &networkParameters()})
            std::ranges::copy(*more, std::back_inserter(table));
        return table;
    }();
    return kTable;
}

void FeedFacts::validate(const std::string& feed) const {
    const auto require = [&](std::optional<double> value, std::string_view what, double most,
                             std::string_view unit) {
        if (!value) return;
        if (*value > 0 && *value <= most) return;
        throw InputError("The {} of {} is {}. It must be above 0, and at most {} {}.", what,
                         inQuotes(feed), *value, most, unit);
    };
    require(yieldNlPerGVs, "methane yield", 1.1, "NL/g VS");
    require(assumedVsPercent, "assumed VS", 100, "%");
}

void ForecastOptions::matchFeedstocks(const FeedstockLibrary& library) {
    for (const std::string& feed : feeds) {
        if (const Feedstock* entry = feedstockInHeading(library, feed))
            feedstocks.emplace(feed, *entry);
    }
}

void ForecastOptions::chooseFeedstock(const std::string& feed, const std::string& name,
                                      const FeedstockLibrary& library) {
    feedstocks.erase(feed);
    if (name != kNoFeedstock)
        feedstocks[feed] = named(library, name, &Feedstock::name, "feedstock");
}

std::string ForecastOptions::gasName() const {
    return gas == GasKind::Methane ? "Methane" : "Total biogas";
}

std::optional<GasKind> gasKindOf(Role role) {
    if (!isGas(role)) return std::nullopt;
    return role == Role::Methane ? GasKind::Methane : GasKind::Biogas;
}

std::vector<std::string> feedsFor(const PlantLog& log, std::size_t target) {
    return columnsFor(log, target, [](const Meaning& meaning) { return isFeed(meaning.role); });
}

std::vector<std::string> inputsFor(const PlantLog& log, std::size_t target) {
    // A derived retention time only repeats the feed.
    std::vector<std::string> inputs = columnsFor(log, target, [](const Meaning& meaning) {
        return isProcessVariable(meaning.role) &&
               (!meaning.derived() || meaning.role != Role::RetentionTime);
    });
    const std::size_t feeds = std::min(feedsFor(log, target).size(), ForecastOptions::kMostColumns);
    inputs.resize(std::min(inputs.size(), ForecastOptions::kMostColumns - feeds));
    return inputs;
}

QJsonObject toJson(const ForecastOptions& options) {
    QJsonArray digesters;
    for (const DigesterColumns& digester : options.digesters) {
        digesters.append(QJsonObject{{"vfa", toQString(digester.vfa)},
                                     {"alkalinity", toQString(digester.alkalinity)}});
    }
    QJsonObject yields;
    QJsonObject assumed;
    for (const auto& [feed, facts] : options.feedFacts) {
        if (facts.yieldNlPerGVs) yields[toQString(feed)] = *facts.yieldNlPerGVs;
        if (facts.assumedVsPercent) assumed[toQString(feed)] = *facts.assumedVsPercent;
    }
    QJsonObject entries;
    for (const auto& [feed, entry] : options.feedstocks)
        entries[toQString(feed)] = toQString(toToml({entry}));
    QJsonObject json{{"target", toQString(options.target)},
                     {"reactor", toQString(options.reactor)},
                     {"gas", options.gas == GasKind::Methane ? "methane" : "biogas"},
                     {"unit", toQString(options.unit)},
                     {"feed_columns", toJson(options.feeds)},
                     {"inputs", toJson(options.inputs)},
                     {"digesters", digesters},
                     {"feed_yields", yields},
                     {"assumed_vs", assumed},
                     {"feedstocks", entries},
                     {"codigestion", options.codigestion},
                     {"feed_plan", options.feedPlanKnown},
                     {"pool_reactors", options.poolReactors},
                     {"full_study", options.fullStudy},
                     {"test_from", toQString(options.testFrom)},
                     {"model", toQString(options.model)},
                     {"baseline", toQString(options.baseline)},
                     {"settings", toJson(options.settings)},
                     {"seed", qint64{options.seed}}};
    if (options.twin) json["twin_toml"] = toQString(toToml(*options.twin));
    return json;
}

ForecastOptions forecastOptionsOf(const QJsonValue& json, InputFile log) {
    ForecastOptions options{.log = std::move(log),
                            .target = textOf(json["target"]),
                            .reactor = textOf(json["reactor"]),
                            .gas = json["gas"] == "methane" ? GasKind::Methane : GasKind::Biogas,
                            .unit = textOf(json["unit"]),
                            .feeds = textsOf(json["feed_columns"]),
                            .inputs = textsOf(json["inputs"]),
                            .feedPlanKnown = json["feed_plan"].toBool(),
                            .poolReactors = json["pool_reactors"].toBool(),
                            .fullStudy = json["full_study"].toBool(),
                            .codigestion = json["codigestion"].toBool(),
                            .testFrom = textOf(json["test_from"]),
                            .model = textOf(json["model"]),
                            .seed = seedIn(json)};
    if (json["baseline"].isString()) options.baseline = textOf(json["baseline"]);
    if (json["twin_toml"].isString()) options.twin = twinFromToml(textOf(json["twin_toml"]));
    for (const QJsonValue digester : json["digesters"].toArray())
        options.digesters.push_back({textOf(digester["vfa"]), textOf(digester["alkalinity"])});
    for (const auto& [key, fact] : {std::pair("feed_yields", &FeedFacts::yieldNlPerGVs),
                                    std::pair("assumed_vs", &FeedFacts::assumedVsPercent)}) {
        const QJsonObject byFeed = json[key].toObject();
        for (const QString& feed : byFeed.keys())
            options.feedFacts[feed.toStdString()].*fact = byFeed[feed].toDouble();
    }
    const QJsonObject entries = json["feedstocks"].toObject();
    for (const QString& feed : entries.keys()) {
        for (Feedstock& entry :
             feedstocksFromToml(textOf(entries[feed]), "the manifest's feedstock"))
            options.feedstocks[feed.toStdString()] = std::move(entry);
    }
    readSettings(json["settings"], options.settings);
    return options;
}

}  // namespace digestwin
