#pragma once

#include <Eigen/Core>

#include "learn/forecast/log_view.h"

// Only sources of this layer include this.
namespace digestwin {

/// A plant's feeds as the feed response and the Gompertz model take them, followed day by day.
///
/// Masses and volumes are in tonnes and cubic metres, and count as one kind, so that their yields
/// can be compared. A day without an amount has what is usual of late on its weekday. An amount far
/// above all that came before is cut back, as it is more likely a slip than a meal.
class Diet {
public:
    explicit Diet(const LogView& first);

    /// Moves on to the view's origin, and returns that day's amounts.
    Eigen::ArrayXd advance(const LogView& view);

    /// A column for each day from the origin's morrow to the horizon.
    [[nodiscard]] Eigen::ArrayXXd ahead(const LogView& view) const;

    [[nodiscard]] const Eigen::ArrayXd& sizes() const { return sizes_; }

    /// The most that each feed's next amount may count as.
    [[nodiscard]] Eigen::ArrayXd limits() const;

    // Each feed's mean so far, and its largest amount, which slowly fades.
    [[nodiscard]] const Eigen::ArrayXd& usual() const { return usual_; }
    [[nodiscard]] const Eigen::ArrayXd& peaks() const { return peaks_; }

    /// For each feed, the usual total of its kind,
    [[nodiscard]] Eigen::ArrayXd kindTotals() const { return (kin_ * usual_.matrix()).array(); }

    /// and the share of the feeds that are of its kind.
    [[nodiscard]] Eigen::ArrayXd kindShares() const { return kin_.rowwise().mean().array(); }

private:
    [[nodiscard]] Eigen::ArrayXd amountsOn(const LogView& view, int row) const;

    Eigen::ArrayXd sizes_;  ///< Of each feed's unit.
    Eigen::MatrixXd kin_;   ///< 1 where two feeds are of one kind.
    Eigen::ArrayXd usual_;
    Eigen::ArrayXd peaks_;
    int days_ = 0;
};

}  // namespace digestwin
