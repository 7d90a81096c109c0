#include "core/parameter.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/named.h"
#include "core/text.h"

namespace digestwin {
namespace {

/// A logarithmic range that starts at zero is linear over its first thousandth.
double logOffset(const Parameter& parameter) {
    return parameter.minimum > 0 ? 0 : parameter.maximum / 1000;
}

}  // namespace

double Parameter::parse(std::string_view text) const {
    if (words.empty() || parseNumber(text)) return parseTypedNumber(text, key);
    const std::string_view& word =
        named(words, trimmed(text), std::identity(), (key + " called").c_str());
    return static_cast<double>(&word - words.data());
}

std::string Parameter::format(double value) const {
    return words.empty() ? formatQuantity(value, unit, 6)
                         : std::string(words.at(static_cast<std::size_t>(value)));
}

void Parameter::check(double value) const {
    const bool inRange = value >= minimum && value <= maximum;
    if (!inRange || (whole && value != std::floor(value))) {
        throw InputError("{} cannot be {}. Use a {} from {} to {}.", key, value,
                         whole ? "whole number" : "value", formatNumber(minimum),
                         formatQuantity(maximum, unit));
    }
}

double Parameter::positionOf(double value) const {
    if (scale == Scale::Linear) return (value - minimum) / (maximum - minimum);
    const double offset = logOffset(*this);
    return std::log((value + offset) / (minimum + offset)) /
           std::log((maximum + offset) / (minimum + offset));
}

double Parameter::valueAt(double position) const {
    const double offset = logOffset(*this);
    const double exact =
        scale == Scale::Linear
            ? std::lerp(minimum, maximum, position)
            : (minimum + offset) * std::pow((maximum + offset) / (minimum + offset), position) -
                  offset;
    const double rounded =
        whole ? std::round(exact) : parseNumber(fmt::format("{:.3g}", exact)).value_or(exact);
    return std::clamp(rounded, minimum, maximum);
}

ParameterSet::ParameterSet(const ParameterTable& table) : table_(&table) {
    for (const Parameter& parameter : table) values_.push_back(parameter.standard);
}

std::size_t ParameterSet::indexOf(std::string_view key) const {
    const auto found = std::ranges::find(*table_, key, &Parameter::key);
    if (found != table_->end()) return found - table_->begin();
    std::vector<std::string> keys(table_->size());
    std::ranges::transform(*table_, keys.begin(), &Parameter::key);
    throw InputError("There is no parameter {}. {}", inQuotes(key), suggestion(key, keys));
}

const Parameter& ParameterSet::describe(std::string_view key) const {
    return (*table_)[indexOf(key)];
}

double ParameterSet::operator[](std::string_view key) const {
    return values_[indexOf(key)];
}

void ParameterSet::set(std::string_view key, double value) {
    describe(key).check(value);
    values_[indexOf(key)] = value;
}

std::string ParameterSet::assign(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
        throw InputError("{} has no value. Write it as KEY=VALUE.", inQuotes(assignment));
    }
    const std::string& key = describe(trimmed(assignment.substr(0, equals))).key;
    set(key, describe(key).parse(assignment.substr(equals + 1)));
    return key;
}

}  // namespace digestwin
