#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace digestwin {

/// A table of results for a reader: rows of numbers and words that need not be days.
struct Sheet {
    using Cell = std::variant<double, std::string>;

    struct Heading {
        std::string key;    ///< For files and scripts.
        std::string label;  ///< For a reader, with its unit.
    };

    std::string id;
    std::string title;
    std::string finding;  ///< What it shows, in a sentence or two.
    std::vector<Heading> headings;
    std::vector<std::vector<Cell>> rows;

    // Each throws InputError unless there is such a column of that type.
    [[nodiscard]] std::vector<double> numbers(std::string_view key) const;
    [[nodiscard]] std::vector<std::string> texts(std::string_view key) const;

    [[nodiscard]] std::vector<double> numbersAt(std::size_t column) const;

    /// The rows that have `value` under `key`.
    [[nodiscard]] Sheet where(std::string_view key, const Cell& value) const;

    [[nodiscard]] std::vector<std::string> labels() const;

    /// A row, rounded for reading.
    [[nodiscard]] std::vector<std::string> cells(std::size_t row) const;
};

/// As a Table is written, under the keys.
std::string toCsv(const Sheet& sheet, std::string_view unit, bool synthetic);

/// "RMSE (m³/d)", or the bare label where there is no unit.
std::string withUnit(const std::string& label, const std::string& unit);

}  // namespace digestwin
