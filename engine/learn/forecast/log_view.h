#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "learn/forecast/daily_log.h"

namespace digestwin {

/// A series as far as it is known, indexed by the row of its log. What is not known is kMissing.
class KnownSeries {
public:
    KnownSeries(const Track& track, int lastRow)
        : track_(&track), lastRow_(std::min(lastRow, static_cast<int>(track.values.size()) - 1)) {}

    [[nodiscard]] const std::string& name() const { return track_->name; }
    [[nodiscard]] const std::string& unit() const { return track_->unit; }

    [[nodiscard]] std::span<const double> values() const {
        return std::span(track_->values).first(std::max(0, lastRow_ + 1));
    }

    double operator[](int row) const {
        return row >= 0 && row <= lastRow_ ? track_->values[row] : kMissing;
    }

    /// The last row up to `row` that has a value, or -1.
    [[nodiscard]] int lastKnownRow(int row) const {
        const int known = std::min(row, lastRow_);
        return known < 0 ? -1 : track_->lastKnown[known];
    }

    /// The last value up to `row`, unless it is `days` old or more.
    [[nodiscard]] double heldAt(int row, int days = std::numeric_limits<int>::max()) const {
        const int last = lastKnownRow(row);
        return last >= 0 && row - last < days ? track_->values[last] : kMissing;
    }

    /// The exponential mean of the values up to `row`.
    [[nodiscard]] double meanAt(int row, Memory memory) const {
        const int known = std::min(row, lastRow_);
        return known < 0 ? kMissing : track_->means.at(static_cast<std::size_t>(memory))[known];
    }

private:
    const Track* track_;
    int lastRow_;
};

/// All that is known at the end of the origin's day. It is the only way in which a Forecaster sees
/// a log, so none can see the future.
class LogView {
public:
    /// An input that is this old counts as missing.
    static constexpr int kInputLifeDays = 14;

    LogView(const DailyLog& log, int originRow) : log_(&log), origin_(originRow) {}

    [[nodiscard]] int origin() const { return origin_; }
    [[nodiscard]] int horizon() const { return log_->horizon; }
    [[nodiscard]] bool feedPlanKnown() const { return log_->feedPlanKnown; }
    [[nodiscard]] int weekdayAt(int row) const { return weekdayOf(log_->firstDay + row); }

    // Among those that are learnt from together.
    [[nodiscard]] int reactor() const { return log_->reactor; }
    [[nodiscard]] int reactorCount() const { return log_->reactorCount; }

    [[nodiscard]] KnownSeries target() const { return {log_->target, origin_}; }
    [[nodiscard]] double lastTarget() const { return target().heldAt(origin_); }

    [[nodiscard]] std::size_t inputCount() const { return log_->inputs.size(); }
    [[nodiscard]] KnownSeries input(std::size_t index) const {
        return {log_->inputs[index], origin_};
    }

    /// A feed is known up to the horizon if the feed plan is.
    [[nodiscard]] std::size_t feedCount() const { return log_->feeds.size(); }
    [[nodiscard]] KnownSeries feed(std::size_t index) const {
        return {log_->feeds[index], origin_ + (feedPlanKnown() ? horizon() : 0)};
    }

    /// A day's feed: as logged or planned, or else as it has been of late on that weekday.
    [[nodiscard]] double expectedFeed(std::size_t index, int row) const;

    /// The target, each feed and each input.
    [[nodiscard]] std::vector<KnownSeries> columns() const;

    // PlantPhysics says what these are.
    [[nodiscard]] KnownSeries potential() const { return {log_->physics.potential, origin_}; }
    [[nodiscard]] double potentialPerFeed(std::size_t index) const;
    [[nodiscard]] double retentionDays() const;
    [[nodiscard]] KnownSeries vfaOverAlkalinity() const {
        return {log_->physics.vfaOverAlkalinity, origin_};
    }
    [[nodiscard]] double warningRatio() const { return log_->physics.warningRatio; }
    [[nodiscard]] KnownSeries celsius() const { return {log_->physics.celsius, origin_}; }
    [[nodiscard]] KnownSeries samples(std::size_t feed) const {
        return {log_->physics.samples.at(feed), origin_};
    }

    // FeedResponse says what these are.
    [[nodiscard]] std::span<const double> responsePath() const;
    [[nodiscard]] std::span<const double> responseShares() const;

    // GompertzRoll says what these are. Amounts after the origin are the expected ones.
    [[nodiscard]] const Calibration& calibration() const;
    [[nodiscard]] double amountAt(int row, std::size_t index) const;

    /// The view from an origin that is no later than this one.
    [[nodiscard]] LogView rewoundTo(int originRow) const {
        return {*log_, std::min(originRow, origin_)};
    }

    /// This view, and then the other reactors' from the same origin.
    [[nodiscard]] std::vector<LogView> withSiblings() const;

private:
    const DailyLog* log_;
    int origin_;
};

}  // namespace digestwin
