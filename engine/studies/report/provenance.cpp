#include "studies/report/provenance.h"

#include <algorithm>

#include <QFileInfo>
#include <QJsonDocument>

#include <fmt/format.h>

#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "process/scenario_file.h"
#include "studies/explore/range.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

Sheet listOf(std::string id, std::string title) {
    return {.id = std::move(id), .title = std::move(title), .headings = {{"what"}, {"value"}}};
}

/// Then a log drives the scenario, whose own feed, events and days do not count.
bool hasLog(const QJsonObject& manifest) {
    return manifest["data"]["file"].isString();
}

std::string describe(const QJsonValue& part) {
    if (!part.isArray()) return part.toVariant().toString().toStdString();
    const QJsonArray folds = part.toArray();
    if (folds.isEmpty()) return "none";
    if (!folds.first().isObject()) return joined(textsOf(folds), "; ");
    return fmt::format("{}, from {} to {}, each after all that trained it", folds.size(),
                       describe(folds.first()["from"]), describe(folds.last()["to"]));
}

}  // namespace

Sheet sourcesSheet(const QJsonObject& manifest, const Scenario* scenario) {
    Sheet sheet = listOf("sources", "Data");
    const QJsonValue data = manifest["data"];
    if (hasLog(manifest)) {
        sheet.rows = {{"File", fileName(textOf(data["file"]))},
                      {"Licence", textOf(data["licence"])},
                      {"Citation", textOf(data["citation"])},
                      {"SHA-256", textOf(data["sha256"])}};
    }
    if (scenario == nullptr) return sheet;
    sheet.rows.push_back({"Reaction model", scenario->model->name});
    if (hasLog(manifest)) return sheet;
    sheet.rows.insert(sheet.rows.begin(), {{"Source", "Synthetic: simulated by Digestwin"},
                                           {"Scenario", scenario->name}});
    if (!scenario->description.empty())
        sheet.rows.push_back({"Description", scenario->description});
    sheet.rows.push_back({"Start", scenario->steadyStart ? "steady on the mean feed" : "as given"});
    if (const auto& feed = scenario->recordedFeed) {
        sheet.rows.push_back({"Feed file", fileName(feed->path)});
        sheet.rows.push_back({"Its SHA-256", feed->sha256});
    }
    if (scenario->drawsFeed())
        sheet.rows.push_back(
            {"Feed", fmt::format("drawn at random, from seed {}", scenario->seed)});
    return sheet;
}

Sheet splitSheet(const QJsonObject& manifest) {
    constexpr auto kParts = std::to_array<std::pair<const char*, const char*>>(
        {{"train_from", "First training day"},
         {"validation_from", "First validation day"},
         {"validation", "Validation folds"},
         {"validation_folds", "Validation folds"},
         {"test_from", "First test day"},
         {"test_to", "Last test day"},
         {"time", "Test folds in later time"},
         {"test_folds", "Test folds"},
         {"reactors", "Reactors held out together"},
         {"horizon", "Days ahead"}});
    Sheet sheet = listOf("split", "Split");
    for (const auto& [key, name] : kParts) {
        if (const QJsonValue part = manifest["split"][key]; !part.isUndefined())
            sheet.rows.push_back({name, describe(part)});
    }
    return sheet;
}

Sheet parametersSheet(const QJsonObject& manifest, const Scenario& scenario) {
    Sheet sheet{.id = "parameters",
                .title = "Parameters of the scenario",
                .headings = {{"key", "Key"}, {"value", "Value"}, {"help", "Meaning"}}};
    constexpr std::array<std::string_view, 7> kOfTheLog{
        "Feed", "Plant", "Operation", "Season", "Temperature", "Heat and power", "Start states"};
    if (hasLog(manifest)) sheet.finding = "The log gives the feed, the temperature and the days.";
    std::vector<Range> varied;
    for (const std::string& text : textsOf(manifest["options"]["vary"]))
        varied.push_back(Range::parse(text));
    for (const Parameter& parameter : scenario.parameters.table()) {
        std::string value = parameter.format(scenario.parameters[parameter.key]);
        if (const auto range = std::ranges::find(varied, parameter.key, &Range::key);
            range != varied.end()) {
            value = fmt::format("varied, {} to {}", formatNumber(range->low, 6),
                                parameter.format(range->high));
        } else if (!scenario.whyUnused(parameter.key).empty() ||
                   (hasLog(manifest) && std::ranges::count(kOfTheLog, parameter.group) > 0)) {
            continue;
        }
        sheet.rows.push_back({parameter.key, value, parameter.help});
    }
    return sheet;
}

Sheet eventsSheet(const QJsonObject& manifest, const Scenario& scenario) {
    Sheet sheet{.id = "events",
                .title = "Events of the scenario",
                .headings = {{"day", "Day"},
                             {"kind", "Kind"},
                             {"key", "Key"},
                             {"value", "Value"},
                             {"days", "Lasts (d)"}}};
    if (hasLog(manifest)) return sheet;
    for (const Event& event : scenario.schedule.events()) {
        const Parameter& parameter = scenario.parameters.describe(event.key);
        const std::string value =
            parameter.words.empty()
                ? formatQuantity(event.value, event.unit(scenario.parameters), 6)
                : parameter.format(event.value);
        sheet.rows.push_back({formatNumber(event.day, 7), std::string(event.kindName()),
                              event.takesKey() ? event.key : "", event.takesValue() ? value : "",
                              event.durationDays > 0 ? event.durationDays : kMissing});
    }
    return sheet;
}

std::string manifestText(const QJsonObject& manifest, const Scenario* scenario) {
    QJsonObject data = manifest["data"].toObject();
    if (data.contains("file")) data["file"] = toQString(fileName(textOf(data["file"])));
    if (scenario != nullptr && scenario->recordedFeed) {
        const QString folder = QFileInfo(toQString(scenario->recordedFeed->path)).absolutePath();
        data["scenario_toml"] = toQString(toToml(*scenario, folder.toStdString()));
    }
    std::vector<std::string> lines;
    for (const QString& key : manifest.keys()) {
        const QJsonObject part{{key, key == "data" ? data : manifest[key]}};
        lines.push_back(
            QJsonDocument(part).toJson(QJsonDocument::Compact).mid(1).chopped(1).toStdString());
    }
    return "{" + joined(lines, ",\n") + "}";
}

}  // namespace digestwin
