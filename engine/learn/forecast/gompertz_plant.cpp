#include "learn/forecast/gompertz_plant.h"

#include <cmath>
#include <utility>

#include "learn/forecast/diet.h"
#include "learn/least_squares.h"

namespace digestwin {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr Bound kRemoval{0.03, 0, 0.15};

/// The gas at each age, and its derivatives by the potential, the rate, the lag and the removal. It
/// ends once all but a hundred-thousandth has come.
template <class Scalar>
auto responseOf(const GompertzCurve& curve, double removal) {
    Eigen::Matrix<Scalar, kGompertzMemoryDays, 5> response;
    std::array<double, 4> before{};
    const double byAge = -1 / (1 - removal);
    double left = 1;
    int age = 0;
    for (;
         age < kGompertzMemoryDays && left * (curve.potential - before[0]) > 1e-5 * curve.potential;
         ++age) {
        const std::array after = curve.withSlopes(age + 1);
        for (int i = 0; i < 4; ++i) {
            // Traces are dropped, as a float's smallest numbers are slow.
            const double gas = left * (after[i] - std::exchange(before[i], after[i]));
            response(age, i) = std::abs(gas) < 1e-20 ? 0 : static_cast<Scalar>(gas);
        }
        response(age, 4) = static_cast<Scalar>(age * byAge) * response(age, 0);

        left *= 1 - removal;
    }
    return Eigen::Matrix<Scalar, Eigen::Dynamic, 5, 0, kGompertzMemoryDays, 5>(
        response.topRows(age));
}

CurveSpans wideSpans(double yield) {
    return {
        {1.2 * yield, yield / 4, 0.5}, {yield / 100, yield / 500, 0}, {30 * yield, 30 * yield, 10}};
}

/// One calibration: the days of its window that have gas, and what was fed before each.
class Window {
public:
    Window(const LogView& view, const GompertzRoll& roll) {
        const std::size_t feeds = view.feedCount();
        std::vector<int> rows;
        for (int row = std::max(0, view.origin() + 1 - kCalibrationDays); row <= view.origin();
             ++row) {
            if (!std::isnan(view.target()[row])) rows.push_back(row);
        }
        gas_ = VectorXd::NullaryExpr(std::ssize(rows),
                                     [&](Index i) { return view.target()[rows[i]]; });
        for (std::size_t feed = 0; feed < feeds; ++feed) {
            Eigen::MatrixXf eaten =
                MatrixXd::NullaryExpr(gas_.size(), kGompertzMemoryDays, [&](Index i, Index age) {
                    return roll.amountAt(rows[i] - static_cast<int>(age), feed, view.origin());
                }).cast<float>();
            if (eaten.isZero(0)) continue;
            fed_.push_back(feed);
            eaten_.push_back(std::move(eaten));
        }
    }

    /// Feeds that were not given keep their curves. Returns the typical error that is left.
    double calibrate(Calibration& calibration, double noise) const {
        if (fed_.empty() || gas_.isZero(0)) return noise;
        noise = std::isnan(noise) ? 0.1 * gas_.mean() : std::max(noise, 0.005 * gas_.mean());
        const Index last = 3 * std::ssize(fed_);
        LeastSquares problem{
            .model =
                [&](const VectorXd& values, Eigen::Ref<VectorXd> residuals, MatrixXd* derivatives) {
                    evaluate(values, residuals, derivatives);
                    residuals /= noise;
                    if (derivatives != nullptr) *derivatives /= noise;
                },
            .residuals = gas_.size(),
            // From the last result, and afresh, as that may lie in a hollow that the plant has
            // left.
            .starts = {VectorXd::Constant(last + 1, calibration.removal),
                       VectorXd::Constant(last + 1, kRemoval.guess)},
            .pull = 1,
            .tolerance = 0.02};
        for (const std::size_t feed : fed_) {
            const auto& [guess, low, high] = calibration.feeds[feed].spans;
            const GompertzCurve& curve = calibration.feeds[feed].curve;
            problem.starts[1].segment<3>(std::ssize(problem.bounds)) << guess.potential, guess.rate,
                guess.lagDays;
            problem.starts[0].segment<3>(std::ssize(problem.bounds)) << curve.potential, curve.rate,
                curve.lagDays;
            problem.bounds.insert(problem.bounds.end(),
                                  {{guess.potential, low.potential, high.potential, true},
                                   {guess.rate, low.rate, high.rate, true},
                                   {guess.lagDays, low.lagDays, high.lagDays}});
        }
        problem.bounds.push_back(kRemoval);

        const auto [values, deviations, freedom] = problem.solve();
        for (Calibration::Feed& feed : calibration.feeds)
            feed.deviations = Calibration::Feed().deviations;
        for (Index i = 0; i < last; i += 3) {
            Calibration::Feed& feed = calibration.feeds[fed_[i / 3]];
            feed.curve = {values[i], values[i + 1], values[i + 2]};
            feed.deviations = {deviations[i], deviations[i + 1], deviations[i + 2]};
        }
        calibration.removal = values[last];
        VectorXd errors(gas_.size());
        evaluate(values, errors, nullptr);
        // A fit to few days is closer than the noise.

        return errors.norm() /
               std::sqrt(std::max(1.0, static_cast<double>(errors.size()) - freedom));
    }

private:
    void evaluate(const VectorXd& values, Eigen::Ref<VectorXd> errors,
                  MatrixXd* derivatives) const {
        const Index last = values.size() - 1;
        errors = -gas_;
        if (derivatives != nullptr) derivatives->col(last).setZero();
        for (Index i = 0; i < last; i += 3) {
            const auto response =
                responseOf<float>({values[i], values[i + 1], values[i + 2]}, values[last]);
            const auto summed = [&](Index column) {
                Eigen::Matrix<float, Eigen::Dynamic, 1, 0, kCalibrationDays> sum(gas_.size());
                sum.noalias() = eaten_[i / 3].leftCols(response.rows()) * response.col(column);
                return sum;
            };
            errors += summed(0).cast<double>();
            if (derivatives == nullptr) continue;
            for (Index slope = 0; slope < 3; ++slope)
                derivatives->col(i + slope) = summed(1 + slope).cast<double>();
            derivatives->col(last) += summed(4).cast<double>();
        }
    }

    VectorXd gas_;
    std::vector<std::size_t> fed_;
    std::vector<Eigen::MatrixXf> eaten_;  ///< For each of `fed_`, each day's amounts by age.
};

}  // namespace

GompertzRoll gompertzRollOf(const DailyLog& log,
                            const std::vector<std::optional<CurveSpans>>& spans, int everyDays,
                            const Monitor& monitor) {
    Diet diet(LogView(log, 0));
    GompertzRoll roll{{diet.sizes().begin(), diet.sizes().end()}};
    Calibration calibration{.feeds = std::vector<Calibration::Feed>(log.feeds.size()),
                            .removal = kRemoval.guess};
    std::vector<bool> settled(log.feeds.size());
    double noise = kMissing;
    for (int origin = 0; origin < log.rows(); ++origin) {
        const LogView view(log, origin);
        std::ranges::copy(diet.advance(view), std::back_inserter(roll.amounts));
        std::ranges::copy(diet.limits(), std::back_inserter(roll.limits));
        if (std::isnan(view.lastTarget())) continue;
        if (!roll.calibrations.empty() && origin - calibration.origin < everyDays) continue;
        monitor.report("Calibrating", 1.0 * origin / log.rows());

        // Wide spans are about the yield of the feed's kind, until that has been seen for a month.
        const Eigen::ArrayXd yields =
            view.target().meanAt(origin, Memory::Month) * diet.kindShares() / diet.kindTotals();
        for (Index feed = 0; feed < yields.size(); ++feed) {
            if (settled[feed]) continue;
            const bool seen = yields[feed] > 0 && std::isfinite(yields[feed]);
            const CurveSpans own = spans.at(feed).value_or(wideSpans(seen ? yields[feed] : 1e-9));
            calibration.feeds[feed] = {own.guess, own};
            settled[feed] = spans[feed] || (seen && diet.usual()[feed] > 0 && origin >= 30);
        }
        calibration.origin = origin;
        noise = Window(view, roll).calibrate(calibration, noise);
        calibration.responses.assign(log.feeds.size(), {});
        for (std::size_t feed = 0; feed < log.feeds.size(); ++feed) {
            std::ranges::copy(
                responseOf<double>(calibration.feeds[feed].curve, calibration.removal).col(0),
                calibration.responses[feed].begin());
        }
        roll.calibrations.push_back(calibration);
    }
    return roll;
}

}  // namespace digestwin
