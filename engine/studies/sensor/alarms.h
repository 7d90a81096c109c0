#pragma once

#include "audit/warning.h"
#include "core/conventions.h"
#include "core/sheet.h"
#include "studies/sensor/frame.h"

namespace digestwin {

/// When VFA is a cause for alarm: by VFA/ALK, or without alkalinity, above the overload threshold.
class AlarmRule {
public:
    AlarmRule(const SensorOptions& options, const SensorFrame& frame, double overload);

    [[nodiscard]] bool byRatio() const { return mgPerUnit_ > 0; }

    /// None if a value that it needs is missing.
    [[nodiscard]] std::optional<Finding> judge(int day, double vfa, double alkalinity) const;

    /// One for each spell of findings that are not Stable, and up to a week apart.
    [[nodiscard]] std::vector<Episode> episodesOf(const std::string& reactor,
                                                  std::vector<Finding> findings) const;

private:
    double mgPerUnit_;
    StabilityLimits limits_;
    Episode heading_;
};

/// A sensor's alarms beside the episodes that the laboratory found.
struct AlarmScore {
    struct Case {
        Episode episode;
        std::optional<int> alarmDay;  ///< If an alarm stood in it, or in the week before.
        double leadDays = kMissing;   ///< Over the day on which its first sample could be used.
    };

    std::vector<Case> cases;
    std::vector<Episode> alarms;
    int falseAlarms = 0;  ///< With samples to judge them by, and no episode within a week.

    /// `values` has the sensor's for each of `places`, which are in order.
    AlarmScore(const AlarmRule& rule, const SensorFrame& frame, const SensorFrame::Places& places,
               std::span<const double> values);
};

/// The rows of the warnings.
Sheet sheetOf(const std::vector<Episode>& episodes, Calendar calendar);

}  // namespace digestwin
