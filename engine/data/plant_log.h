#pragma once

#include <valarray>

#include "core/units.h"
#include "data/mapping.h"

namespace digestwin {

/// What a daily column is.
struct Meaning {
    Role role = Role::Other;
    std::string reactor;  ///< Empty for the whole plant.
    std::string source;   ///< The file's column. Empty if this one is derived.

    [[nodiscard]] bool derived() const { return source.empty(); }

    /// Whether it bears on a reactor, or on the whole plant if that name is empty.
    [[nodiscard]] bool reaches(std::string_view other) const {
        return other.empty() || reactor.empty() || reactor == other;
    }

    bool operator==(const Meaning&) const = default;
};

/// Days of one column, or of all if `column` is empty, that deserve a look. A flag changes nothing.
struct QualityFlag {
    std::string column;
    std::string problem;
    int firstDay = 0;
    int lastDay = 0;
    double value = kMissing;

    static constexpr std::array kHeadings{"Column", "From", "To", "Value", "Problem"};

    [[nodiscard]] std::vector<std::string> cells(Calendar calendar) const;
};

/// A log with one row a day. Measured columns keep the file's units, and derived ones are in SI.
struct PlantLog {
    Table table;
    std::vector<Meaning> meanings;  ///< For each column.
    bool timed = true;              ///< Otherwise the "days" only number the rows.
    std::vector<std::string> notes;

    /// Throws InputError if the column is absent, or there is one for each reactor and `reactor`
    /// names none of them.
    [[nodiscard]] std::size_t indexOf(std::string_view name, std::string_view reactor = {}) const;

    /// The measured columns of a role that belong to exactly that reactor.
    [[nodiscard]] std::vector<std::size_t> measured(Role role, std::string_view reactor) const;

    /// A column in SI, if its unit is of that dimension.
    [[nodiscard]] std::optional<std::valarray<double>> inSi(std::size_t column,
                                                            Dimension dimension) const;

    /// With every unit that can be converted in SI.
    [[nodiscard]] Table inSi() const;

    /// Throws InputError, for a study that needs lags, if the log has no time.
    void requireTime() const;

    bool operator==(const PlantLog&) const = default;
};

/// What only the making of a log can tell.
struct PreparationRecord {
    std::vector<QualityFlag> flags;
    Table beforeExclusions;
};

/// Applies a completed mapping. Throws a Question where the mapping leaves a choice that matters.
PlantLog prepare(const RawTable& raw, const Mapping& mapping, PreparationRecord* record = nullptr);

/// A column's values as its role reads them: a dash is zero in a feed, and missing elsewhere.
/// They lie in the column, or else in `storage`.
const std::vector<double>& valuesOf(const RawColumn& column, Role role,
                                    std::vector<double>& storage, std::vector<std::string>& notes);

}  // namespace digestwin
