#pragma once

#include <span>

#include "data/plant_log.h"

namespace digestwin {

/// One column's values for one reactor, in order of time. None is missing.
struct ReadingList {
    struct Reading {
        double time = 0;
        double value = 0;
        int line = 0;
    };

    const ColumnMapping& column;
    std::string name;  ///< Of the daily column that they make.
    Calendar calendar = Calendar::Dates;
    std::vector<Reading> readings;

    /// Whether most days have several readings, at different times.
    [[nodiscard]] bool subDaily() const;

    /// The user's choice, or else the one that is safe. Throws a Question if none is.
    [[nodiscard]] Readings kind(Duplicates rule) const;

    /// Leaves one reading for each time. Throws a Question if two differ and `rule` is Ask.
    void mergeDuplicates(Duplicates rule);
};

struct DayValue {
    int day = 0;
    double value = 0;
};

// Each gives the days that have a value, in order.

/// Gas and feed are weighted by the time about each reading, and negative readings among several
/// are left out, with a flag.
std::vector<DayValue> dailyMeans(const ReadingList& list, std::vector<QualityFlag>& flags);

/// The advance from midnight to midnight, interpolated between readings up to 36 hours apart. A
/// counter that starts again each day gives its last reading.
std::vector<DayValue> dailyAdvances(const ReadingList& list, std::vector<QualityFlag>& flags);

/// Throws a Question if a day between the first and the last has no event, and `emptyDays` is Ask.
std::vector<DayValue> dailySums(const ReadingList& list, EmptyDays emptyDays,
                                std::vector<QualityFlag>& flags);

}  // namespace digestwin
