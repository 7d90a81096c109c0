#include "studies/project/comparison.h"

#include <algorithm>

#include <QJsonArray>

#include <fmt/format.h>

#include "core/files.h"
#include "core/text.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

using Facts = std::map<std::string, std::string>;

std::string wordsOf(const QJsonValue& json) {
    if (json.isDouble()) return formatNumber(json.toDouble(), 6);
    if (json.isBool()) return json.toBool() ? "yes" : "no";
    std::vector<std::string> parts;
    for (const QJsonValue part : json.toArray()) parts.push_back(wordsOf(part));
    for (const QJsonValue part : json.toObject()) parts.push_back(wordsOf(part));
    return json.isString() ? json.toString().toStdString() : joined(parts);
}

Facts settingsOf(const RunRecord& run) {
    Facts facts;
    if (const auto scenario = run.scenario()) {
        for (const Parameter& parameter : scenario->parameters.table()) {
            facts[parameter.key] = parameter.format(scenario->parameters[parameter.key]);
        }
        for (const Event& event : scenario->schedule.events()) {
            facts[fmt::format("{} after day {}", event.label(), event.day)] =
                formatQuantity(event.value, event.unit(scenario->parameters), 6) +
                (event.durationDays > 0
                     ? fmt::format(", a {} of {:.4g} d", event.kindName(), event.durationDays)
                     : "");
        }
        facts["reaction model"] = scenario->model->name;
        facts["seed"] = std::to_string(scenario->seed);
        facts["start"] = scenario->steadyStart ? "steady" : "given";
        facts["feed"] = scenario->randomFeed ? "random" : "constant";
        if (scenario->recordedFeed)
            facts["feed"] = "file " + scenario->recordedFeed->sha256.substr(0, 8);
    }
    const QJsonValue manifest = run.summary().value("manifest");
    for (const QJsonObject& options :
         {manifest["options"].toObject(), manifest["options"]["settings"].toObject()}) {
        for (auto option = options.begin(); option != options.end(); ++option) {
            if (option.key() != "settings" && option.key() != "features")
                facts.emplace(option.key().toStdString(), wordsOf(*option));
        }
    }
    if (run.source) {
        facts["data"] = run.source->hash().substr(0, 8);
        facts["mapping"] = sha256(wordsOf(manifest["data"]["mapping_toml"])).substr(0, 8);
    }
    return facts;
}

Facts resultsOf(const RunRecord& run) {
    const QJsonObject json = run.summary();
    Facts facts;
    const auto add = [&](const char* name, const QJsonValue& value, const std::string& unit = {}) {
        if (value.isDouble()) facts[name] = formatQuantity(value.toDouble(), unit, 5);
    };
    const std::string unit = wordsOf(json["unit"]);
    add("Mean methane", json["mean_methane_NL_d"], "NL/d");
    add("Test days", json["test_days"]);
    add("Test R²", json["metrics"]["r2"]);
    add("Test RMSE", json["metrics"]["rmse"], unit);
    add("Test RMSE of persistence", json["persistence"]["rmse"], unit);
    add("Test MAE", json["metrics"]["mae"], unit);
    if (json.contains("warnings")) add("Warnings", json["warnings"].toArray().size());
    if (run.hasFindings()) facts["Result"] = run.headline();
    if (json.contains("model")) facts["Model"] = wordsOf(json["model"]);
    return facts;
}

void addRows(std::vector<std::vector<std::string>>& rows, const std::vector<Facts>& byRun,
             bool differencesOnly) {
    Facts all;
    for (const Facts& facts : byRun) all.insert(facts.begin(), facts.end());
    for (const auto& [name, first] : all) {
        std::vector<std::string> row{name};
        for (const Facts& facts : byRun) row.push_back(facts.contains(name) ? facts.at(name) : "");
        if (!differencesOnly || std::count(row.begin() + 1, row.end(), first) < std::ssize(byRun))
            rows.push_back(std::move(row));
    }
}

}  // namespace

std::vector<std::vector<std::string>> comparisonRows(std::span<const RunRecord> runs) {
    std::vector<std::vector<std::string>> rows{{""}};
    std::vector<Facts> results;
    std::vector<Facts> settings;
    for (const RunRecord& run : runs) {
        rows.front().push_back(fmt::format("Run {}", run.number));
        results.push_back(resultsOf(run));
        settings.push_back(settingsOf(run));
    }
    addRows(rows, results, false);
    addRows(rows, settings, runs.size() > 1);
    return rows;
}

Figure comparisonFigure(std::span<const RunRecord> runs) {
    Figure figure{.id = "comparison"};
    std::vector<std::string> others;
    for (const RunRecord& run : runs) {
        const Table table = run.table();
        const Column* predicted = table.find("predicted");
        const Column* column = predicted != nullptr ? predicted : table.find(kMethaneColumn);
        if (column == nullptr) continue;
        const Axis y{predicted != nullptr ? wordsOf(run.summary()["target"]) : "Methane",
                     column->unit};
        const Axis x = Axis::time(table.calendar);
        if (figure.series.empty()) {
            figure.title = predicted != nullptr ? y.label + ", predicted" : y.label;
            figure.x = x;
            figure.y = y;
        } else if (y.label != figure.y.label || y.unit != figure.y.unit ||
                   x.dates != figure.x.dates) {
            others.push_back(std::to_string(run.number));
            continue;
        }
        figure.synthetic |= table.synthetic;
        figure.series.push_back(lineOverDays(fmt::format("Run {}", run.number), table.days,
                                             column->values,
                                             static_cast<int>(figure.series.size())));
    }
    if (figure.series.empty() && !runs.empty() && runs.back().hasFindings()) {
        for (const Exhibit& exhibit : runs.back().findings().exhibits) {
            const auto* own = std::get_if<Figure>(&exhibit.content);
            if (own != nullptr && own->categories.empty() && !own->heatMap) return *own;
        }
    }
    if (!others.empty()) figure.title += fmt::format(" (run {} has other axes)", joined(others));
    return figure;
}

}  // namespace digestwin
