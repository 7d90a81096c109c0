#include "core/toml_reader.h"

#include <algorithm>
#include <sstream>

namespace digestwin {

const toml::node* TomlReader::find(const toml::table& table, std::string_view key,
                                   bool (toml::node::*isKind)() const noexcept,
                                   std::string_view kind) {
    const toml::node* node = table.get(key);
    if (node == nullptr) return nullptr;
    line_ = node->source().begin.line;
    if (!(node->*isKind)()) throw InputError("{} must be {}.", key, kind);
    return node;
}

void TomlReader::requireFormat(const toml::table& root, int newest) {
    if (const auto format = whole(root, "format", 1000).value_or(0); format > newest) {
        throw InputError("This is format {}, from a newer Digestwin. Update to open it.", format);
    }
}

void TomlReader::allowOnly(const toml::table& table, const std::vector<std::string>& known) {
    line_ = table.source().begin.line;
    for (const auto& [key, node] : table) {
        if (std::ranges::find(known, key.str()) != known.end()) continue;
        line_ = node.source().begin.line;
        throw InputError("The key {} is unknown here. {}", inQuotes(key.str()),
                         suggestion(key.str(), known));
    }
}

std::optional<std::string> TomlReader::text(const toml::table& table, std::string_view key) {
    const toml::node* node = find(table, key, &toml::node::is_string, "text in quotes");
    return node != nullptr ? node->value<std::string>() : std::nullopt;
}

std::optional<double> TomlReader::number(const toml::table& table, std::string_view key) {
    const toml::node* node =
        find(table, key, &toml::node::is_number, "a number, without quotes or a unit");
    return node != nullptr ? node->value<double>().value_or(std::numeric_limits<double>::infinity())
                           : std::optional<double>();
}

std::optional<bool> TomlReader::flag(const toml::table& table, std::string_view key) {
    const toml::node* node = find(table, key, &toml::node::is_boolean, "true or false");
    return node != nullptr ? node->value<bool>() : std::nullopt;
}

std::optional<std::int64_t> TomlReader::whole(const toml::table& table, std::string_view key,
                                              std::int64_t most) {
    const std::string kind = fmt::format("a whole number from 0 to {}", most);
    const toml::node* node = find(table, key, &toml::node::is_integer, kind);
    if (node == nullptr) return std::nullopt;
    const std::int64_t value = node->as_integer()->get();
    if (value < 0 || value > most) throw InputError("{} cannot be {}. Use {}.", key, value, kind);
    return value;
}

const toml::table* TomlReader::section(const toml::table& table, std::string_view key) {
    const toml::node* node =
        find(table, key, &toml::node::is_table, fmt::format("a table, [{}]", key));
    return node != nullptr ? node->as_table() : nullptr;
}

std::vector<const toml::table*> TomlReader::sections(const toml::table& table,
                                                     std::string_view key) {
    const std::string kind = fmt::format("a list of tables, [[{}]]", key);
    std::vector<const toml::table*> tables;
    if (const toml::node* list = find(table, key, &toml::node::is_array, kind)) {
        for (const toml::node& item : *list->as_array()) {
            if (!item.is_table()) throw InputError("{} must be {}.", key, kind);
            tables.push_back(item.as_table());
        }
    }
    return tables;
}

std::vector<std::string> TomlReader::texts(const toml::table& table, std::string_view key) {
    constexpr std::string_view kKind = "a list of texts in quotes";
    std::vector<std::string> items;
    if (const toml::node* list = find(table, key, &toml::node::is_array, kKind)) {
        for (const toml::node& item : *list->as_array()) {
            if (!item.is_string()) throw InputError("{} must be {}.", key, kKind);
            items.push_back(item.as_string()->get());
        }
    }
    return items;
}

std::vector<double> TomlReader::numbers(const toml::table& table, std::string_view key) {
    std::vector<double> items;
    if (const toml::node* list = find(table, key, &toml::node::is_array, "a list of numbers")) {
        for (const toml::node& item : *list->as_array())
            items.push_back(
                item.value<double>().value_or(std::numeric_limits<double>::quiet_NaN()));
    }
    return items;
}

std::optional<std::size_t> TomlReader::choice(const toml::table& table, std::string_view key,
                                              std::span<const std::string_view> words) {
    const auto word = text(table, key);
    if (!word) return std::nullopt;
    const auto found = std::ranges::find(words, *word);
    if (found != words.end()) return found - words.begin();
    throw InputError("{} cannot be {}. {}", key, inQuotes(*word),
                     suggestion(*word, std::vector<std::string>(words.begin(), words.end())));
}

std::string tomlText(std::string_view text) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value<std::string>(std::string(text)),
                                toml::format_flags::allow_unicode_strings);
    return out.str();
}

}  // namespace digestwin
