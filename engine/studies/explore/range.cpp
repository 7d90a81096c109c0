#include "studies/explore/range.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/error.h"
#include "core/text.h"

namespace digestwin {

std::pair<double, double> parseSpan(std::string_view text, const std::string& field) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos)
        throw InputError("{} takes LOW:HIGH, and not {}.", field, inQuotes(text));
    const double low = parseTypedNumber(text.substr(0, colon), "The lowest " + field);
    const double high = parseTypedNumber(text.substr(colon + 1), "The highest " + field);
    if (low >= high) {
        throw InputError("The lowest {}, {}, must be below the highest, {}.", field, low, high);
    }
    return {low, high};
}

Range Range::parse(std::string_view text) {
    constexpr std::string_view kLog = ":log";
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        throw InputError("{} has no range. Write it as KEY=LOW:HIGH.", inQuotes(text));
    Range range{.key = std::string(trimmed(text.substr(0, equals))),
                .logarithmic = text.ends_with(kLog)};
    if (range.logarithmic) text.remove_suffix(kLog.size());
    std::tie(range.low, range.high) = parseSpan(text.substr(equals + 1), range.key);
    return range;
}

Range Range::around(const Parameter& parameter, double value, double share) {
    double reach = share * (value != 0 ? std::abs(value) : parameter.maximum);
    if (parameter.whole) reach = std::max(reach, 1.0);
    const auto allowed = [&](double wanted) {
        return parameter.valueAt(
            parameter.positionOf(std::clamp(wanted, parameter.minimum, parameter.maximum)));
    };
    return {parameter.key, allowed(value - reach), allowed(value + reach)};
}

std::string Range::text() const {
    return fmt::format("{}={}:{}{}", key, low, high, logarithmic ? ":log" : "");
}

double Range::at(double share) const {
    return logarithmic ? std::clamp(low * std::pow(high / low, share), low, high)
                       : std::lerp(low, high, share);
}

}  // namespace digestwin
