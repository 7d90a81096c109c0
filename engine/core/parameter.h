#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace digestwin {

enum class Scale : std::uint8_t { Linear, Log };

/// One adjustable number. Sliders, `--set`, scenario files and the reference page all come from it.
struct Parameter {
    std::string key;
    std::string symbol;  ///< What follows an underscore is a subscript.
    std::string unit;
    std::string group;
    double standard = 0;
    double minimum = 0;
    double maximum = 1;
    Scale scale = Scale::Linear;
    std::string help;
    std::string source;
    bool whole = false;        ///< Only whole numbers.
    bool fixedForRun = false;  ///< No event can change it.

    /// If any, it is a choice, and these name the values from 0.
    std::vector<std::string_view> words;

    /// A number as a person types it, or one of the words. Throws InputError for anything else.
    [[nodiscard]] double parse(std::string_view text) const;

    /// With its unit, or as a word.
    [[nodiscard]] std::string format(double value) const;

    /// Throws InputError unless `value` is allowed.
    void check(double value) const;

    /// Where `value` lies on a slider, from 0 to 1.
    [[nodiscard]] double positionOf(double value) const;

    /// The inverse of positionOf, rounded to a number that is easy to read.
    [[nodiscard]] double valueAt(double position) const;
};

using ParameterTable = std::vector<Parameter>;

/// A valid value for each parameter of a table, which must outlive it.
class ParameterSet {
public:
    explicit ParameterSet(const ParameterTable& table);

    [[nodiscard]] const ParameterTable& table() const { return *table_; }

    /// An unknown key, here and below, throws InputError.
    [[nodiscard]] const Parameter& describe(std::string_view key) const;
    [[nodiscard]] double operator[](std::string_view key) const;
    [[nodiscard]] int whole(std::string_view key) const { return static_cast<int>((*this)[key]); }

    void set(std::string_view key, double value);

    /// Applies "KEY=VALUE", and returns the key.
    std::string assign(std::string_view assignment);

    bool operator==(const ParameterSet&) const = default;

private:
    [[nodiscard]] std::size_t indexOf(std::string_view key) const;

    const ParameterTable* table_;
    std::vector<double> values_;
};

}  // namespace digestwin
