#include "process/scenario_file.h"

#include <algorithm>
#include <limits>
#include <sstream>

#include <QDir>
#include <QFileInfo>

#include <toml++/toml.h>

#include "core/error.h"
#include "core/files.h"
#include "core/qt_text.h"
#include "core/text.h"
#include "process/kinetics.h"

namespace digestwin {
namespace {

constexpr int kFormat = 1;
constexpr std::size_t kLargestBytes = 4U << 20U;

/// Reads one document, and remembers the line that it has reached for the message of a fault.
class Reader {
public:
    Reader(std::string path, FeedLoader loadFeed)
        : path_(std::move(path)), loadFeed_(std::move(loadFeed)) {}

    Scenario read(const std::string& text) {
        try {
            return scenarioOf(toml::parse(text));
        } catch (const toml::parse_error& error) {
            throw InputError("{}, line {}: {}.", inQuotes(path_), error.source().begin.line,
                             error.description());
        } catch (const InputError& error) {
            throw InputError("{}{}: {}", inQuotes(path_),
                             line_ > 0 ? fmt::format(", line {}", line_) : "", error.what());
        }
    }

private:
    Scenario scenarioOf(const toml::table& root) {
        if (const auto format = whole(root, "format", 1000); format > kFormat) {
            throw InputError("This is format {}, from a newer Digestwin. Update to open it.",
                             format.value_or(0));
        }
        allowOnly(root, {"format", "name", "description", "preset", "model", "seed", "start",
                         "feed", "feed_file", "parameters", "events"});
        const auto preset = text(root, "preset");
        Scenario scenario = preset ? presetNamed(*preset) : Scenario(defaultModel());
        if (const auto model = text(root, "model"); model && *model != scenario.model->name) {
            scenario = Scenario(modelNamed(*model));
        }
        scenario.name = text(root, "name")
                            .value_or(QFileInfo(toQString(path_)).completeBaseName().toStdString());
        scenario.description = text(root, "description").value_or("");
        scenario.seed = static_cast<Seed>(
            whole(root, "seed", std::numeric_limits<Seed>::max()).value_or(scenario.seed));
        scenario.steadyStart = isFirst(root, "start", "steady", "given", scenario.steadyStart);
        scenario.randomFeed = isFirst(root, "feed", "random", "constant", scenario.randomFeed);
        if (const auto file = text(root, "feed_file")) {
            const QDir folder = QFileInfo(toQString(path_)).absoluteDir();
            loadFeed_(scenario, folder.filePath(toQString(*file)).toStdString());
        }
        if (const auto* values = get<toml::table>(root, "parameters", "a table, [parameters]")) {
            for (const auto& [key, node] : *values) {
                scenario.parameters.set(key.str(), number(key.str(), node));
            }
        }
        if (const auto* events = get<toml::array>(root, "events", "a list of tables, [[events]]")) {
            scenario.schedule = {};
            for (const toml::node& node : *events) addEvent(scenario, node);
        }
        line_ = 0;
        scenario.validate();
        return scenario;
    }

    void addEvent(Scenario& scenario, const toml::node& node) {
        line_ = node.source().begin.line;
        const toml::table* fields = node.as_table();
        if (fields != nullptr) allowOnly(*fields, {"day", "key", "value"});
        if (fields == nullptr || fields->size() != 3) {
            throw InputError("An event needs a day, a key and a value.");
        }
        Event event{.day = static_cast<int>(whole(*fields, "day", 1'000'000).value_or(0)),
                    .key = text(*fields, "key").value_or("")};
        const Parameter& parameter = scenario.parameters.describe(event.key);
        event.value = number(event.key, fields->at("value"));
        parameter.check(event.value);
        if (const Event* other = scenario.schedule.inEffect(event.key, event.day);
            other != nullptr && other->day == event.day) {
            throw InputError("{} has two events on day {}. Remove one.", event.key, event.day);
        }
        scenario.schedule.add(std::move(event));
    }

    void allowOnly(const toml::table& table, const std::vector<std::string>& known) {
        for (const auto& [key, node] : table) {
            if (std::ranges::find(known, key.str()) != known.end()) continue;
            line_ = node.source().begin.line;
            throw InputError("The key {} is unknown here. {}{}", inQuotes(key.str()),
                             suggestion(key.str(), known),
                             node.is_number() ? " Model values go under [parameters]." : "");
        }
    }

    /// Null if the key is absent.
    template <class Type>
    auto get(const toml::table& table, std::string_view key, std::string_view kind)
        -> decltype(table.get_as<Type>(key)) {
        const toml::node* node = table.get(key);
        if (node == nullptr) return nullptr;
        line_ = node->source().begin.line;
        if (!node->is<Type>()) throw InputError("{} must be {}.", key, kind);
        return node->as<Type>();
    }

    std::optional<std::string> text(const toml::table& table, std::string_view key) {
        const auto* value = get<std::string>(table, key, "text in quotes");
        return value != nullptr ? std::optional(value->get()) : std::nullopt;
    }

    std::optional<std::int64_t> whole(const toml::table& table, std::string_view key,
                                      std::int64_t most) {
        const std::string kind = fmt::format("a whole number from 0 to {}", most);
        const auto* value = get<std::int64_t>(table, key, kind);
        if (value == nullptr) return std::nullopt;
        if (value->get() < 0 || value->get() > most) {
            throw InputError("{} cannot be {}. Use {}.", key, value->get(), kind);
        }
        return value->get();
    }

    double number(std::string_view key, const toml::node& node) {
        line_ = node.source().begin.line;
        if (const auto value = node.value<double>()) return *value;
        throw InputError("{} must be a number, without quotes or a unit.", key);
    }

    bool isFirst(const toml::table& table, std::string_view key, std::string_view first,
                 std::string_view second, bool otherwise) {
        const auto word = text(table, key);
        if (!word) return otherwise;
        if (*word != first && *word != second) {
            throw InputError("{} cannot be {}. Use '{}' or '{}'.", key, inQuotes(*word), first,
                             second);
        }
        return *word == first;
    }

    std::string path_;
    FeedLoader loadFeed_;
    toml::source_index line_ = 0;
};

std::string tomlText(const std::string& text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value<std::string>(text),
                                toml::format_flags::allow_unicode_strings);
    return out.str();
}

}  // namespace

Scenario readScenarioFile(const std::string& path, const FeedLoader& loadFeed) {
    const std::string bytes = readFile(path);
    if (bytes.size() > kLargestBytes) {
        throw InputError("{} is too large for a scenario: the limit is {} MiB.", inQuotes(path),
                         kLargestBytes >> 20U);
    }
    return Reader(path, loadFeed).read(decodeText(bytes));
}

// Written line by line, because toml++ would sort the keys and drop the units.
std::string toToml(const Scenario& scenario, const std::string& folder) {
    std::string text = fmt::format(
        "format = {}\nname = {}\ndescription = {}\nmodel = {}\nseed = {}\nstart = {}\nfeed = {}\n",
        kFormat, tomlText(scenario.name), tomlText(scenario.description),
        tomlText(scenario.model->name), scenario.seed,
        tomlText(scenario.steadyStart ? "steady" : "given"),
        tomlText(scenario.randomFeed ? "random" : "constant"));
    if (scenario.recordedFeed) {
        QString path = QFileInfo(toQString(scenario.recordedFeed->path)).absoluteFilePath();
        if (!folder.empty()) path = QDir(toQString(folder)).relativeFilePath(path);
        text += fmt::format("feed_file = {}\n", tomlText(path.toStdString()));
    }
    text += "\n[parameters]\n";
    for (const Parameter& parameter : scenario.parameters.table()) {
        text += fmt::format("{} = {}{}{}\n", parameter.key, scenario.parameters[parameter.key],
                            parameter.unit.empty() ? "" : "  # ", parameter.unit);
    }
    for (const Event& event : scenario.schedule.events()) {
        text += fmt::format("\n[[events]]\nday = {}\nkey = {}\nvalue = {}\n", event.day,
                            tomlText(event.key), event.value);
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
    return readScenarioFile(":/presets/" + name + ".toml", {});
}

}  // namespace digestwin
