#include "core/csv.h"

#include <array>
#include <charconv>
#include <cmath>

#include "core/table.h"

namespace digestwin {
namespace {

std::string csvText(std::string_view text) {
    const bool formula =
        !text.empty() && std::string_view("=+-@\t\r").find(text.front()) != std::string_view::npos;
    if (!formula && text.find_first_of(",;\"\t\r\n") == std::string_view::npos) {
        return std::string(text);
    }
    std::string cell = formula ? "\"'" : "\"";
    for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
    return cell + '"';
}

}  // namespace

CsvWriter::CsvWriter(std::span<const std::string> headings, std::string_view unit, bool synthetic) {
    for (const std::string& heading : headings) add(heading);
    if (!unit.empty()) add("unit");
    if (synthetic) add(Table::kSyntheticColumn);
    endRow();
    ending_ = (unit.empty() ? "" : csvText(unit) + ',') + (synthetic ? "1," : "");
}

void CsvWriter::add(double number) {
    std::array<char, 32> digits{};
    const auto written = std::to_chars(digits.data(), std::to_address(digits.end()), number,
                                       std::chars_format::general, 10);
    addPlain({digits.data(), std::isnan(number) ? digits.data() : written.ptr});
}

void CsvWriter::add(std::string_view text) {
    addPlain(csvText(text));
}

void CsvWriter::addPlain(std::string_view text) {
    csv_ += text;
    csv_ += ',';
}

void CsvWriter::endRow() {
    csv_ += ending_;
    csv_.back() = '\n';
}

}  // namespace digestwin
