#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <toml++/toml.h>

#include "core/error.h"
#include "core/text.h"

// For source files only, as toml++ stays out of the layers' interfaces.
namespace digestwin {

/// Typed access to a TOML document, which names the file and the line in every InputError.
class TomlReader {
public:
    /// Returns build(reader, root).
    template <class Build>
    static auto read(const std::string& name, const std::string& text, const Build& build) {
        constexpr std::size_t kLargestBytes = 4U << 20U;
        TomlReader reader;
        try {
            if (text.size() > kLargestBytes) throw InputError("It is over the limit of 4 MiB.");
            return build(reader, toml::table(toml::parse(text)));
        } catch (const toml::parse_error& error) {
            throw InputError("{}, line {}: {}.", inQuotes(name), error.source().begin.line,
                             error.description());
        } catch (const InputError& error) {
            throw InputError("{}{}: {}", inQuotes(name),
                             reader.line_ > 0 ? fmt::format(", line {}", reader.line_) : "",
                             error.what());
        }
    }

    /// Refuses a `format` above `newest`.
    void requireFormat(const toml::table& root, int newest);
    void allowOnly(const toml::table& table, const std::vector<std::string>& known);

    void atLineOf(const toml::node& node) { line_ = node.source().begin.line; }

    /// Errors from here on are about the document as a whole.
    void leaveLines() { line_ = 0; }

    // Each gives nothing if the key is absent.
    std::optional<std::string> text(const toml::table& table, std::string_view key);
    std::optional<double> number(const toml::table& table, std::string_view key);
    std::optional<bool> flag(const toml::table& table, std::string_view key);
    std::optional<std::int64_t> whole(const toml::table& table, std::string_view key,
                                      std::int64_t most);
    const toml::table* section(const toml::table& table, std::string_view key);
    std::vector<const toml::table*> sections(const toml::table& table, std::string_view key);
    std::vector<std::string> texts(const toml::table& table, std::string_view key);

    std::vector<double> numbers(const toml::table& table, std::string_view key);

    /// The place of the key's word among `words`.
    std::optional<std::size_t> choice(const toml::table& table, std::string_view key,
                                      std::span<const std::string_view> words);

private:
    const toml::node* find(const toml::table& table, std::string_view key,
                           bool (toml::node::*isKind)() const noexcept, std::string_view kind);

    toml::source_index line_ = 0;
};

/// As a TOML string, in its quotes.
std::string tomlText(std::string_view text);

}  // namespace digestwin
