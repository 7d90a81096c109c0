#include "studies/project/rerun.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "data/mapping_file.h"
#include "process/scenario_file.h"
#include "studies/forecast.h"
#include "studies/manifest.h"
#include "studies/scenario_io.h"

namespace digestwin {
namespace {

std::string textOf(const QJsonValue& json) {
    return json.toString().toStdString();
}

void requireUnchanged(const std::string& path, const std::string& now, const QJsonValue& then) {
    if (now == textOf(then)) return;
    throw InputError("{} has changed since the run: its SHA-256 was {}.", inQuotes(path),
                     textOf(then));
}

Scenario scenarioIn(const QJsonValue& data, const RunRecord* stored) {
    if (auto scenario = stored != nullptr ? stored->scenario() : std::nullopt) return *scenario;
    if (!data["scenario_toml"].isString()) throw InputError("The manifest has no scenario.");
    return scenarioFromToml(textOf(data["scenario_toml"]), "the manifest's scenario",
                            [&](Scenario& scenario, const std::string& path) {
                                attachFeedFile(scenario, path);
                                requireUnchanged(path, scenario.recordedFeed->sha256,
                                                 data["feed_sha256"]);
                            });
}

InputFile logIn(const QJsonValue& data, const RunRecord* stored) {
    const auto source =
        stored != nullptr && stored->source ? stored->source : Source::ofFile(textOf(data["file"]));
    requireUnchanged(source->path(), source->hash(), data["sha256"]);
    return finishImport(beginImport(
        source, mappingFromToml(textOf(data["mapping_toml"]), "the manifest's mapping")));
}

Seed seedIn(const QJsonValue& options) {
    return static_cast<Seed>(options["seed"].toInteger(kDefaultSeed));
}

SurrogateOptions surrogateOf(const QJsonValue& data, const QJsonValue& json,
                             const RunRecord* stored) {
    SurrogateOptions options{.recipe = recipeNamed(textOf(json["recipe"])), .seed = seedIn(json)};
    readSettings(json["settings"], options.recipe.settings);
    if (data["file"].isString()) {
        options.data = logIn(data, stored);
    } else {
        options.data = scenarioIn(data, stored);
    }
    return options;
}

ForecastOptions forecastOf(const QJsonValue& data, const QJsonValue& json,
                           const RunRecord* stored) {
    ForecastOptions options{.log = logIn(data, stored),
                            .target = textOf(json["target"]),
                            .reactor = textOf(json["reactor"]),
                            .gas = json["gas"] == "methane" ? GasKind::Methane : GasKind::Biogas,
                            .unit = textOf(json["unit"]),
                            .feeds = textsOf(json["feed_columns"]),
                            .inputs = textsOf(json["inputs"]),
                            .feedPlanKnown = json["feed_plan"].toBool(),
                            .testFrom = textOf(json["test_from"]),
                            .model = textOf(json["model"]),
                            .seed = seedIn(json)};
    for (const QJsonValue digester : json["digesters"].toArray())
        options.digesters.push_back({textOf(digester["vfa"]), textOf(digester["alkalinity"])});
    readSettings(json["settings"], options.settings);
    return options;
}

/// Of any value, as a share of the largest in its column. Infinite if the tables differ in shape.
double largestDifference(const Table& before, const Table& now) {
    if (before.days != now.days || before.columns.size() != now.columns.size()) return INFINITY;
    double largest = 0;
    for (std::size_t i = 0; i < before.columns.size(); ++i) {
        double size = 0;
        double difference = 0;
        for (std::size_t row = 0; row < before.days.size(); ++row) {
            size = std::max(size, std::abs(before.columns[i].values[row]));
            difference = std::max(
                difference, std::abs(before.columns[i].values[row] - now.columns[i].values[row]));
        }
        if (difference > 0) largest = std::max(largest, difference / size);
    }
    return largest;
}

}  // namespace

StudyRequest requestOf(const QJsonObject& manifest, const RunRecord* stored) {
    const std::string study = textOf(manifest["study"]);
    if (study == "simulate") return scenarioIn(manifest["data"], stored);
    if (study == "surrogate") return surrogateOf(manifest["data"], manifest["options"], stored);
    if (study == "forecast") return forecastOf(manifest["data"], manifest["options"], stored);
    throw InputError("This is no manifest of a study that this Digestwin has: it names {}.",
                     inQuotes(study));
}

StudyResult runStudy(const StudyRequest& request, const Monitor& monitor) {
    if (const auto* scenario = std::get_if<Scenario>(&request))
        return simulate(*scenario, {}, monitor);
    if (const auto* options = std::get_if<SurrogateOptions>(&request))
        return trainSurrogate(*options, monitor);
    return trainForecast(std::get<ForecastOptions>(request), monitor);
}

Outcome outcomeOf(const StudyResult& result) {
    return std::visit([](const auto& study) { return study.outcome; }, result);
}

StudyRequest requestOf(const RunRecord& stored) {
    return requestOf(stored.summary()["manifest"].toObject(), &stored);
}

Rerun rerun(const RunRecord& stored, const StudyRequest& request, const Monitor& monitor) {
    Rerun again{runStudy(request, monitor)};
    if (outcomeOf(again.result) != Outcome::Completed) {
        again.verdict = "The rerun did not finish.";
        return again;
    }
    again.record = recordOf(again.result);
    const double difference = largestDifference(stored.table(), again.record->table());
    again.same = difference == 0;
    again.verdict =
        again.same
            ? fmt::format("The rerun gave exactly the numbers of run {}.", stored.number)
            : fmt::format("The rerun differs from run {}, by up to {} of a column's largest value.",
                          stored.number, formatNumber(difference, 2));
    return again;
}

}  // namespace digestwin
