#pragma once

#include "studies/sensor/alarms.h"

namespace digestwin {

/// Writes a sensor's estimates as the rows of a sheet, each with its interval and its state.
class ReadoutWriter {
public:
    ReadoutWriter(const SensorFrame& frame, const AlarmRule& rule, bool readsHistory);

    /// From now on, a value is outside the training range unless it lies among those of `places`.
    void learntFrom(const SensorFrame& frame, const SensorFrame::Places& places);

    /// Returns the readings that are outside the training range, in words.
    std::string add(std::size_t place, double value, double halfWidth);

    [[nodiscard]] const Sheet& sheet() const { return sheet_; }

private:
    const SensorFrame& frame_;
    const AlarmRule& rule_;
    bool readsHistory_;
    std::vector<std::pair<double, double>> ranges_;  ///< Of each input, and then of the target.
    Sheet sheet_;
};

/// A date as text, or a day number.
Sheet::Cell cellOfDay(int day, Calendar calendar);

}  // namespace digestwin
