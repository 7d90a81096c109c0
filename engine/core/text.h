#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace digestwin {

constexpr bool isDigit(char c) {
    return c >= '0' && c <= '9';
}

std::string_view trimmed(std::string_view text);

/// Lower case, letters and digits only, so that "Q_in (m³/d)" and "q_in_m3_d" compare equal.
std::string folded(std::string_view text);

/// User's text in quotes for a message, cut short if it is long.
std::string inQuotes(std::string_view text);

/// With each byte that is not UTF-8 replaced.
std::string validText(std::string_view text);

std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");

/// "Did you mean ...?" if one of `known` is close to `wrong`, and otherwise a list of them.
std::string suggestion(std::string_view wrong, std::span<const std::string> known);

/// The whole of `text` as a finite number with a decimal point.
std::optional<double> parseNumber(std::string_view text);

/// A number as a person types it, with a decimal point or comma. Throws InputError, naming
/// `field`, for anything else and for "2,500", which is 2.5 to some and 2500 to others.
double parseTypedNumber(std::string_view text, std::string_view field);

/// Rounded for reading, without an exponent at everyday sizes. A missing value is a dash.
std::string formatNumber(double value, int significantDigits = 4);

/// "m3/d" as "m³/d".
std::string typesetUnit(const std::string& unit);

/// "4.5 m³/d", or the bare number where there is no unit.
std::string formatQuantity(double value, const std::string& unit, int significantDigits = 4);

}  // namespace digestwin
