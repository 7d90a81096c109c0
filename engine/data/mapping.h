#pragma once

#include <array>
#include <string_view>

#include "data/raw_table.h"

namespace digestwin {

// clang-format off
enum class Role : std::uint8_t {
    Other, Time, Reactor, Methane, Biogas, MethaneFraction, GasTemperature, GasPressure, Feedstock,
    Flow, Cod, DigesterTemperature, AmbientTemperature, Ph, LoadingRate, RetentionTime, TotalSolids,
    VolatileSolids, CarbonToNitrogen, Moisture, Vfa, Alkalinity, Tan, Pco2
};

/// The words for an enumeration's values, in files, on the command line and in the window.
template <class Enum>
inline constexpr auto kWords = nullptr;

template <>
inline constexpr auto kWords<Role> = std::to_array<std::string_view>({
    "other", "time", "reactor", "methane", "total biogas", "methane fraction", "gas temperature",
    "gas pressure", "feedstock", "flow", "COD", "digester temperature", "ambient temperature", "pH",
    "loading rate", "retention time", "TS", "VS", "C/N", "moisture", "VFA", "alkalinity", "TAN",
    "pCO2"});

/// How a day's value comes from the rows: as their mean, a meter's advance, or their sum.
enum class Readings : std::uint8_t { Detect, Rate, RunningTotal, PerEvent };
template <>
inline constexpr auto kWords<Readings> =
    std::to_array<std::string_view>({"detect", "rate", "running total", "per event"});

/// At what conditions a volume of gas is given. Dry and Saturated are at those of the meter.
enum class Basis : std::uint8_t { Unknown, Normal, Dry, Saturated };
template <>
inline constexpr auto kWords<Basis> =
    std::to_array<std::string_view>({"unknown", "normal", "dry", "saturated"});

enum class Duplicates : std::uint8_t { Ask, First, Last, Mean };
template <>
inline constexpr auto kWords<Duplicates> =
    std::to_array<std::string_view>({"ask", "first", "last", "mean"});

enum class EmptyDays : std::uint8_t { Ask, Zero, Missing };
template <>
inline constexpr auto kWords<EmptyDays> =
    std::to_array<std::string_view>({"ask", "zero", "missing"});

enum class Arrangement : std::uint8_t { Parallel, Series };
template <>
inline constexpr auto kWords<Arrangement> = std::to_array<std::string_view>({"parallel", "series"});

template <>
inline constexpr auto kWords<DateOrder> =
    std::to_array<std::string_view>({"detect", "dmy", "mdy", "ymd"});
template <>
inline constexpr auto kWords<DecimalMark> =
    std::to_array<std::string_view>({"detect", "point", "comma"});
// clang-format on

template <class Enum>
std::string_view wordOf(Enum value) {
    return kWords<Enum>.at(static_cast<std::size_t>(value));
}

constexpr bool isGas(Role role) {
    return role == Role::Methane || role == Role::Biogas;
}

constexpr bool isFeed(Role role) {
    return role == Role::Feedstock || role == Role::Flow;
}

constexpr bool describesFeed(Role role) {
    using enum Role;
    return role == Cod || role == TotalSolids || role == VolatileSolids ||
           role == CarbonToNitrogen || role == Moisture;
}

/// What describes the state of a digester or of its feed.
constexpr bool isProcessVariable(Role role) {
    using enum Role;
    return describesFeed(role) || role == DigesterTemperature || role == AmbientTemperature ||
           role == Ph || role == LoadingRate || role == RetentionTime || role == Vfa ||
           role == Alkalinity || role == Tan || role == Pco2 || role == MethaneFraction;
}

/// What one column means.
struct ColumnMapping {
    /// The owner of a column whose rows each belong to the reactor that the row names.
    static constexpr const char* kEachReactor = "each reactor";

    /// An owner that is left for `completed` to propose.
    static constexpr const char* kProposed = "?";

    std::string name;
    Role role = Role::Other;
    std::string unit;
    /// Empty for the whole plant. Else a reactor, or the feed column that this one describes.
    std::string owner;
    Readings readings = Readings::Detect;
    std::optional<double> rollover;  ///< Where a running total starts again from zero.
    Basis basis = Basis::Unknown;
    /// What the file said when `unit` was confirmed. If a later file says otherwise, it is right.
    std::string fileUnit;

    bool operator==(const ColumnMapping&) const = default;
};

struct ReactorDescription {
    std::string name;
    std::optional<double> volumeM3;
    std::optional<double>
        feedShare;  ///< Of the plant's feed, in parallel. By default, its volume's.

    bool operator==(const ReactorDescription&) const = default;
};

/// Days that the user has taken out of one daily column, or of all if `column` is empty.
struct Exclusion {
    std::string column;
    int firstDay = 0;
    int lastDay = 0;
    Calendar calendar = Calendar::Dates;

    bool operator==(const Exclusion&) const = default;
};

/// All that the user has said about a log. With it, next week's file reads without a question.
struct Mapping {
    ReadOptions read;  ///< Its time columns are those with the role Time.
    Duplicates duplicates = Duplicates::Ask;
    EmptyDays emptyDays = EmptyDays::Ask;
    std::vector<ColumnMapping> columns;

    Arrangement arrangement = Arrangement::Parallel;
    std::vector<ReactorDescription> reactors;  ///< In the order of flow.
    std::optional<double> gasCelsius;          ///< At the meter, where no column gives it.
    std::optional<double> gasPressureHpa;
    std::vector<Exclusion> exclusions;

    std::string licence;
    std::string citation;
    bool synthetic = false;

    /// Null if there is no such column.
    [[nodiscard]] const ColumnMapping* find(std::string_view name) const;

    /// Throws InputError if there is no such column.
    ColumnMapping& column(std::string_view name);

    /// `read`, with the time columns filled in if the columns have been mapped.
    [[nodiscard]] ReadOptions readOptions() const;

    /// Throws InputError for a number that is out of range.
    void validate() const;

    bool operator==(const Mapping&) const = default;
};

}  // namespace digestwin
