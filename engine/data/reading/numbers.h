#pragma once

#include <optional>
#include <string_view>

namespace digestwin {

/// A cell's value if the decimal mark is a point, and if it is a comma. The other mark, a space or
/// an apostrophe may group the thousands.
struct NumberReadings {
    std::optional<double> withPoint;
    std::optional<double> withComma;

    [[nodiscard]] bool any() const { return withPoint || withComma; }
};

NumberReadings readNumber(std::string_view cell);

/// Empty, a dash, or a word such as "NA", "n.d." or "#N/A".
bool meansMissing(std::string_view cell);

/// A dash alone, which is how an accounting format shows zero.
bool isDash(std::string_view cell);

}  // namespace digestwin
