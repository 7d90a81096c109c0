#include "studies/project/rerun.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "process/scenario_file.h"
#include "studies/explore/diagram.h"
#include "studies/explore/ensemble.h"
#include "studies/forecast/forecast.h"
#include "studies/manifest.h"
#include "studies/plant_twin/twin_studies.h"
#include "studies/scenario_io.h"
#include "studies/sensor/soft_sensor.h"

namespace digestwin {
namespace {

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
    return importedLog(data, stored != nullptr ? stored->source : nullptr);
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

/// A run's table, and the numbers of its findings' sheets.
std::vector<Column> numbersOf(const RunRecord& run) {
    Table table = run.table();
    table.columns.push_back({.values = {table.days.begin(), table.days.end()}});
    if (!run.hasFindings()) return table.columns;
    for (const Exhibit& exhibit : run.findings().exhibits) {
        const auto* sheet = std::get_if<Sheet>(&exhibit.content);
        for (std::size_t i = 0; sheet != nullptr && i < sheet->headings.size(); ++i) {
            Column column{sheet->id + "/" + sheet->headings[i].key};
            for (const auto& row : sheet->rows) {
                if (const auto* number = std::get_if<double>(&row[i]))
                    column.values.push_back(*number);
            }
            table.columns.push_back(std::move(column));
        }
    }
    return table.columns;
}

/// Of any stored value, as a share of the largest in its column. Infinite if a row or a column is
/// gone.
double largestDifference(const std::vector<Column>& before, const std::vector<Column>& now) {
    double largest = 0;
    for (const Column& column : before) {
        const auto again = std::ranges::find(now, column.name, &Column::name);
        if (again == now.end() || again->values.size() != column.values.size()) return INFINITY;
        double size = 0;
        double difference = 0;
        for (std::size_t row = 0; row < column.values.size(); ++row) {
            size = std::max(size, std::abs(column.values[row]));
            difference = std::max(difference, std::abs(column.values[row] - again->values[row]));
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
    if (study == "forecast")
        return forecastOptionsOf(manifest["options"], logIn(manifest["data"], stored));
    if (study == SensorOptions::kStudy)
        return softSensorStudy(
            sensorOptionsOf(manifest["options"], logIn(manifest["data"], stored)));
    if (study == "diagram")
        return diagramStudy(
            diagramOptionsOf(manifest["options"], scenarioIn(manifest["data"], stored)));
    if (designOf(manifest))
        return ensembleStudy(ensembleOptionsOf(manifest, scenarioIn(manifest["data"], stored)));
    if (std::ranges::count(kTwinStudies, study) > 0)
        return twinStudyOf(manifest, logIn(manifest["data"], stored));
    throw InputError("This is no manifest of a study that this Digestwin has: it names {}.",
                     inQuotes(study));
}

StudyResult runStudy(const StudyRequest& request, const Monitor& monitor) {
    if (const auto* scenario = std::get_if<Scenario>(&request))
        return simulate(*scenario, {}, monitor);
    if (const auto* options = std::get_if<SurrogateOptions>(&request))
        return trainSurrogate(*options, monitor);
    if (const auto* study = std::get_if<Study>(&request)) return (*study)(monitor);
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
    const double difference = largestDifference(numbersOf(stored), numbersOf(*again.record));
    // Another version or processor may round its last digits in another way.
    again.same = difference < 1e-12;
    again.verdict =
        again.same
            ? fmt::format("The rerun gave {} of run {}.",
                          difference == 0 ? "exactly the numbers" : "to twelve digits the numbers",
                          stored.number)
            : fmt::format("The rerun differs from run {}, by up to {} of a column's largest value.",
                          stored.number, formatNumber(difference, 2));
    const std::string version = textOf(stored.summary().value("manifest")["versions"]["digestwin"]);
    if (!again.same && version != programVersion())
        again.verdict += fmt::format(" That run was made by Digestwin {}.", version);
    return again;
}

}  // namespace digestwin
