#include "process/scenario_file.h"

#include <algorithm>
#include <limits>

#include <QDir>
#include <QFileInfo>

#include "core/error.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "process/feed_description.h"
#include "process/kinetics.h"
#include "process/scenario_tables.h"

namespace digestwin {
namespace {

constexpr int kFormat = 1;
constexpr std::array<std::string_view, 2> kStarts{"given", "steady"};
constexpr std::array<std::string_view, 2> kFeeds{"constant", "random"};

std::string tomlValue(const Parameter& parameter, double value) {
    return parameter.words.empty() ? fmt::to_string(value) : tomlText(parameter.format(value));
}

void addEvent(TomlReader& reader, const toml::table& fields, Scenario& scenario) {
    const auto kind =
        static_cast<Event::Kind>(reader.choice(fields, "kind", Event::kKinds).value_or(0));
    Event event = Event::of(kind, reader.number(fields, "day").value_or(0));
    std::vector<std::string> needed{"day"};
    if (event.takesKey()) needed.emplace_back("key");
    if (event.takesValue()) needed.emplace_back("value");
    std::vector<std::string> known = needed;
    known.insert(known.end(), {"kind", "days", "minutes"});
    reader.allowOnly(fields, known);
    if (!std::ranges::all_of(needed, [&](const std::string& key) { return fields.contains(key); }))
        throw InputError("A {} needs a {}.", event.kindName(), joined(needed, ", and a "));
    event.key = reader.text(fields, "key").value_or(event.key);
    if (event.takesValue())
        event.value = valueIn(reader, fields, "value", scenario.parameters.describe(event.key));
    event.durationDays = reader.number(fields, "days").value_or(0) +
                         reader.number(fields, "minutes").value_or(0) / (24 * 60);
    event.check(scenario.parameters);
    if (scenario.schedule.rivalOf(event) != nullptr)
        throw InputError("{} has two events on day {}. Remove one.", event.key, event.day);
    scenario.schedule.add(std::move(event));
}

}  // namespace

double valueIn(TomlReader& reader, const toml::table& table, std::string_view key,
               const Parameter& parameter) {
    if (parameter.words.empty() || !table[key].is_string())
        return reader.number(table, key).value_or(0);
    return static_cast<double>(reader.choice(table, key, parameter.words).value_or(0));
}

void readValues(TomlReader& reader, const toml::table& values, ParameterSet& parameters) {
    for (const auto& [key, node] : values) {
        reader.atLineOf(node);
        parameters.set(key.str(),
                       valueIn(reader, values, key.str(), parameters.describe(key.str())));
    }
}

Scenario scenarioIn(TomlReader& reader, const toml::table& root, const std::string& path,
                    const FeedLoader& loadFeed) {
    const QFileInfo file(toQString(path));
    reader.requireFormat(root, kFormat);
    reader.allowOnly(
        root, {"format", "name", "description", "preset", "model", "seed", "start", "feed",
               "feed_file", "feedstock", "parameters", "events", "methane_fraction", "strengths"});
    const auto preset = reader.text(root, "preset");
    Scenario scenario = preset ? presetNamed(*preset) : Scenario(defaultModel());
    if (const auto model = reader.text(root, "model"); model && *model != scenario.model->name) {
        if (preset)
            throw InputError("The preset {} is of the {} model. Remove `preset` or `model`.",
                             inQuotes(*preset), scenario.model->name);
        scenario = Scenario(modelNamed(*model));
    }
    scenario.name = reader.text(root, "name").value_or(file.completeBaseName().toStdString());
    scenario.description = reader.text(root, "description").value_or("");
    scenario.seed = static_cast<Seed>(
        reader.whole(root, "seed", std::numeric_limits<Seed>::max()).value_or(scenario.seed));
    if (const auto start = reader.choice(root, "start", kStarts))
        scenario.steadyStart = *start == 1;
    if (const auto feed = reader.choice(root, "feed", kFeeds)) scenario.randomFeed = *feed == 1;
    if (const auto feedFile = reader.text(root, "feed_file")) {
        loadFeed(scenario, file.absoluteDir().filePath(toQString(*feedFile)).toStdString());
    }
    if (const toml::table* values = reader.section(root, "feedstock")) {
        ParameterSet description(feedDescriptionParameters());
        readValues(reader, *values, description);
        scenario.describeFeed(description);
    }
    if (const toml::table* values = reader.section(root, "parameters"))
        readValues(reader, *values, scenario.parameters);
    scenario.methaneFraction = reader.number(root, "methane_fraction");
    if (const toml::table* values = reader.section(root, "strengths")) {
        for (const auto& [column, node] : *values)
            scenario.feedStrengths[std::string(column.str())] =
                reader.number(*values, column.str()).value_or(0);
    }
    if (root.contains("events")) scenario.schedule = {};
    for (const toml::table* fields : reader.sections(root, "events"))
        addEvent(reader, *fields, scenario);
    reader.leaveLines();
    scenario.validate();
    return scenario;
}

Scenario scenarioFromToml(const std::string& text, const std::string& path,
                          const FeedLoader& loadFeed) {
    return TomlReader::read(path, text, [&](TomlReader& reader, const toml::table& root) {
        return scenarioIn(reader, root, path, loadFeed);
    });
}

// Written line by line, because toml++ would sort the keys and drop the units.
std::string toToml(const Scenario& scenario, const std::string& folder) {
    std::string text = fmt::format(
        "format = {}\nname = {}\ndescription = {}\nmodel = {}\nseed = {}\nstart = {}\nfeed = {}\n",
        kFormat, tomlText(scenario.name), tomlText(scenario.description),
        tomlText(scenario.model->name), scenario.seed,
        tomlText(kStarts.at(scenario.steadyStart ? 1 : 0)),
        tomlText(kFeeds.at(scenario.randomFeed ? 1 : 0)));
    if (scenario.recordedFeed) {
        QString path = QFileInfo(toQString(scenario.recordedFeed->path)).absoluteFilePath();
        if (!folder.empty()) path = QDir(toQString(folder)).relativeFilePath(path);
        text += fmt::format("feed_file = {}\n", tomlText(path.toStdString()));
    }
    if (scenario.methaneFraction)
        text += fmt::format("methane_fraction = {}\n", *scenario.methaneFraction);
    if (!scenario.feedStrengths.empty()) text += "\n[strengths]\n";
    for (const auto& [column, strength] : scenario.feedStrengths)
        text += fmt::format("{} = {}\n", tomlText(column), strength);
    text += "\n[parameters]\n";
    for (const Parameter& parameter : scenario.parameters.table()) {
        text += fmt::format("{} = {}{}{}\n", parameter.key,
                            tomlValue(parameter, scenario.parameters[parameter.key]),
                            parameter.unit.empty() ? "" : "  # ", parameter.unit);
    }
    for (const Event& event : scenario.schedule.events()) {
        text += fmt::format("\n[[events]]\nday = {}\n", event.day);
        if (event.kind != Event::Kind::Step)
            text += fmt::format("kind = {}\ndays = {}\n", tomlText(event.kindName()),
                                event.durationDays);
        if (event.takesKey()) text += fmt::format("key = {}\n", tomlText(event.key));
        if (event.takesValue())
            text += fmt::format("value = {}\n",
                                tomlValue(scenario.parameters.describe(event.key), event.value));
    }
    return text;
}

std::vector<std::string> presetNames() {
    std::vector<std::string> names;
    for (const QFileInfo& file : QDir(":/presets").entryInfoList(QDir::Files, QDir::Name)) {
        names.push_back(file.completeBaseName().toStdString());
    }
    return names;
}

Scenario presetNamed(const std::string& name) {
    const std::vector<std::string> names = presetNames();
    if (std::ranges::find(names, name) == names.end()) {
        throw InputError("There is no preset {}. {}", inQuotes(name), suggestion(name, names));
    }
    const std::string path = ":/presets/" + name + ".toml";
    return scenarioFromToml(readFile(path), path, {});
}

}  // namespace digestwin
