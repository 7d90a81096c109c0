#pragma once

#include <span>
#include <string>
#include <string_view>

namespace digestwin {

/// Comma-separated UTF-8 with ten significant digits. A missing value is empty, and a spreadsheet
/// shows text as it is, and never runs it as a formula.
class CsvWriter {
public:
    /// With `unit`, a column of that name repeats it. Synthetic data get their column too.
    CsvWriter(std::span<const std::string> headings, std::string_view unit, bool synthetic);

    void add(double number);
    void add(std::string_view text);

    /// For text of our own that needs no care, as a date.
    void addPlain(std::string_view text);

    void endRow();

    std::string take() { return std::move(csv_); }

private:
    std::string csv_;
    std::string ending_;
};

}  // namespace digestwin
