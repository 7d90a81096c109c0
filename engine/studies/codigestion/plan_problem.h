#pragma once

#include <array>
#include <limits>
#include <string>
#include <vector>

#include "core/parameter.h"
#include "core/table.h"

namespace digestwin {

/// How much a surplus and the cost of the feed count, against a shortfall.
const ParameterTable& planParameters();

inline constexpr double kUnlimited = std::numeric_limits<double>::infinity();

/// Amounts are in the unit of the feed's column.
struct FeedLimits {
    std::string name;
    double least = 0;            ///< A day.
    double most = kUnlimited;    ///< A day.
    double change = kUnlimited;  ///< From one day to the next.
    double stock = kUnlimited;   ///< Over all the days.
    double price = 0;            ///< Of one unit. A gate fee is negative.
    double vsPercent = kMissing;

    struct Field {
        const char* key;
        const char* label;
        double FeedLimits::* member;
    };

    static const std::array<Field, 6>& fields();
};

struct PlanProblem {
    std::vector<double> demand;        ///< For each day after the log, in the gas's own unit.
    std::vector<FeedLimits> feeds;     ///< For each feed of the model.
    double loadingLimit = kUnlimited;  ///< kg VS a day for each m3.
    double volumeM3 = kMissing;
    ParameterSet weights{planParameters()};

    /// Throws InputError for a number that is out of range, or limits that contradict each other.
    void validate() const;
};

/// What the text says outranks `problem`.
PlanProblem planProblemFromToml(const std::string& text, const std::string& file,
                                PlanProblem problem);

std::string toToml(const PlanProblem& problem);

}  // namespace digestwin
