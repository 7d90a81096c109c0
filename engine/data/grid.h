#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace digestwin {

/// The cells of delimited text, trimmed and unquoted, without its empty rows.
class Grid {
public:
    static constexpr std::size_t kMostColumns = 2000;
    static constexpr std::size_t kMostCells = 50'000'000;

    struct Row {
        int line = 0;
        std::span<const std::string_view> cells;  ///< Up to the last that is not empty.

        std::string_view operator[](std::size_t column) const {
            return column < cells.size() ? cells[column] : std::string_view();
        }
    };

    /// Finds the separator: a tab, semicolon, bar or comma. Throws InputError for an unclosed
    /// quote, and past the limits.
    explicit Grid(std::string text);

    // The cells point into the text.
    Grid(const Grid&) = delete;
    Grid& operator=(const Grid&) = delete;

    [[nodiscard]] char separator() const { return separator_; }
    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

private:
    std::string text_;
    char separator_;
    std::vector<std::string_view> cells_;
    std::vector<Row> rows_;
};

}  // namespace digestwin
