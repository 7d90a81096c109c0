#pragma once

#include <span>
#include <vector>

#include "core/table.h"

namespace digestwin {

/// A forecasting problem. Each column has a value, or kMissing, for every day from `firstDay`.
struct DailyLog {
    int firstDay = 0;
    Column target;
    std::vector<Column> feeds;
    std::vector<Column> inputs;
    int horizon = 1;
    bool feedPlanKnown = false;
};

/// A series as far as it is known, indexed by the row of its log.
class KnownSeries {
public:
    KnownSeries(const Column& column, int lastRow)
        : name_(&column.name), values_(std::span(column.values).first(lastRow + 1)) {}

    [[nodiscard]] const std::string& name() const { return *name_; }

    /// kMissing before the start, and after the last row that is known.
    double operator[](int row) const {
        return row >= 0 && row < std::ssize(values_) ? values_[row] : kMissing;
    }

    /// The mean of what is known of the `count` rows that end at `lastRow`.
    [[nodiscard]] double mean(int lastRow, int count) const;

    /// The last value that is not missing, among the last `count` rows.
    [[nodiscard]] double latest(int count) const;
    [[nodiscard]] double latest() const { return latest(static_cast<int>(values_.size())); }

private:
    const std::string* name_;
    std::span<const double> values_;
};

/// All that is known at the end of the origin's day. It is the only way in which a Forecaster sees
/// a log, so none can see the future.
class LogView {
public:
    LogView(const DailyLog& log, int originRow) : log_(&log), origin_(originRow) {}

    [[nodiscard]] int origin() const { return origin_; }
    [[nodiscard]] int horizon() const { return log_->horizon; }
    [[nodiscard]] bool feedPlanKnown() const { return log_->feedPlanKnown; }
    [[nodiscard]] int forecastDay() const { return log_->firstDay + origin_ + horizon(); }

    [[nodiscard]] KnownSeries target() const { return {log_->target, origin_}; }
    [[nodiscard]] std::vector<KnownSeries> inputs() const;

    /// Up to the day of the forecast if the feed plan is known.
    [[nodiscard]] std::vector<KnownSeries> feeds() const;

    /// The view from an origin that is no later than this one.
    [[nodiscard]] LogView rewoundTo(int originRow) const;

private:
    const DailyLog* log_;
    int origin_;
};

}  // namespace digestwin
