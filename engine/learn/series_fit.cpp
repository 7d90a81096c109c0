#include "learn/series_fit.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include <Eigen/Cholesky>

#include "learn/least_squares.h"
#include "learn/metrics.h"

namespace digestwin {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kLeastNoise = 2e-4;
constexpr double kHuber = 2;  ///< Beyond so many times its noise, an error counts linearly.
constexpr double kNormalQuantile = 1.96;

/// Errors may last for one of so many parts of the days. So few parts call for a wider interval,
/// by Kiefer and Vogelsang's quantile.
constexpr int kParts = 8;
constexpr double kQuantileOfParts = 2.34;

constexpr double kWidestHalfInterval = std::numbers::ln2;

double stepAt(double value, const Bound& bound) {
    return bound.logarithmic ? value : (bound.high - bound.low) / 4;
}

double moved(double value, double steps, const Bound& bound) {
    return std::clamp(
        bound.logarithmic ? value * std::exp(steps) : value + steps * stepAt(value, bound),
        bound.low, bound.high);
}

double stepsBetween(double from, double to, const Bound& bound) {
    return bound.logarithmic ? std::log(to / from) : (to - from) / stepAt(from, bound);
}

/// The errors and their slopes by a step. The solver comes back to the last point, so that is kept.
class Surface {
public:
    explicit Surface(const SeriesProblem& problem) : problem_(problem) {}

    const VectorXd& errors(const VectorXd& values) {
        if (!isAt(errorsPoint_, values)) solve(values, problem_.slopesAreCheap);
        return errors_;
    }

    const MatrixXd& slopes(const VectorXd& values) {
        if (!isAt(slopesPoint_, values)) solve(values, true);
        return slopes_;
    }

    /// The last ones, which will do for a point nearby.
    [[nodiscard]] const MatrixXd& slopes() const { return slopes_; }

private:
    static bool isAt(const VectorXd& point, const VectorXd& values) {
        return point.size() > 0 &&
               ((point - values).array().abs() <= 1e-12 * values.array().abs()).all();
    }

    void solve(const VectorXd& values, bool withSlopes) {
        // Far above the error of a model that is itself solved numerically.
        constexpr double kNudge = 1e-2;
        const Index count = withSlopes ? values.size() : 0;
        const bool known = isAt(errorsPoint_, values);
        std::vector<SeriesProblem::Point> points(count + (known ? 0 : 1),
                                                 {values.begin(), values.end()});
        for (Index i = 0; i < count; ++i) {
            const Bound& bound = problem_.bounds[i];
            const bool high = stepsBetween(bound.low, values[i], bound) >
                              stepsBetween(values[i], bound.high, bound);
            points[i][i] = moved(values[i], high ? -kNudge : kNudge, bound);
        }
        const std::vector<std::vector<double>> solved = problem_.errorsAt(points);
        const auto column = [&](std::size_t i) {
            return Eigen::Map<const VectorXd>(solved[i].data(), std::ssize(solved[i]));
        };
        if (!known) errors_ = column(count);
        errorsPoint_ = values;
        if (!withSlopes) return;
        slopes_.resize(errors_.size(), count);
        for (Index i = 0; i < count; ++i)
            slopes_.col(i) =
                (column(i) - errors_) / stepsBetween(values[i], points[i][i], problem_.bounds[i]);
        slopesPoint_ = values;
    }

    const SeriesProblem& problem_;
    VectorXd errorsPoint_, errors_, slopesPoint_;
    MatrixXd slopes_;
};

VectorXd guessesOf(const SeriesProblem& problem) {
    return VectorXd::NullaryExpr(std::ssize(problem.bounds),
                                 [&](Index i) { return problem.bounds[i].guess; });
}

/// For each sample, a summary of the values of its series.
VectorXd bySeries(const SeriesProblem& problem, const VectorXd& values,
                  double (*summary)(std::span<const double>)) {
    std::vector<std::vector<double>> series;
    for (Index i = 0; i < values.size(); ++i) {
        series.resize(std::max(series.size(), problem.samples[i].series + 1));
        series[problem.samples[i].series].push_back(values[i]);
    }
    std::vector<double> summaries(series.size());
    std::ranges::transform(series, summaries.begin(), summary);
    return VectorXd::NullaryExpr(values.size(),
                                 [&](Index i) { return summaries[problem.samples[i].series]; });
}

/// Errors that last carry less evidence than their number suggests. This is by about what factor.
double lastingOf(const SeriesProblem& problem, const VectorXd& errors) {
    const VectorXd fresh =
        bySeries(problem, errors, scatterOf)
            .cwiseMax(kLeastNoise)
            .cwiseQuotient(bySeries(problem, errors, robustSizeOf).cwiseMax(kLeastNoise));
    return std::clamp(static_cast<double>(errors.size()) / fresh.squaredNorm(), 1.0, 20.0);
}

class Fitter {
public:
    Fitter(const SeriesProblem& problem, const Monitor& monitor)
        : problem_(problem), monitor_(monitor), surface_(problem), best_(guessesOf(problem)) {}

    /// Weighs and solves in turn, which is how a robust loss is minimised by least squares.
    void settle() {
        constexpr int kMostRounds = 8;
        for (int round = 0; round < kMostRounds; ++round) {
            weigh();
            const VectorXd before = std::exchange(best_, descend(best_));
            const VectorXd steps = VectorXd::NullaryExpr(best_.size(), [&](Index i) {
                return stepsBetween(before[i], best_[i], problem_.bounds[i]);
            });
            // Within about half a standard error.
            if ((weights_.asDiagonal() * (surface_.slopes() * steps)).squaredNorm() < 0.3 * unit())
                break;
        }
    }

    /// Returns how many of them, and the guesses, end as well as the best.
    int tryStarts(int starts, RandomStream& random) {
        constexpr double kFarthestSteps = 1.4;
        std::vector<double> costs{costOf(best_)};
        for (int start = 1; start < starts; ++start) {
            monitor_.report("Fitting", 1.0 * start / starts);
            VectorXd from = guessesOf(problem_);
            for (Index i = 0; i < from.size(); ++i)
                from[i] =
                    moved(from[i], kFarthestSteps * (2 * random.uniform() - 1), problem_.bounds[i]);
            const VectorXd end = descend(from);
            const double cost = costOf(end);
            if (cost < std::ranges::min(costs) - unit()) best_ = end;
            costs.push_back(cost);
        }
        const double least = std::ranges::min(costs);
        const double margin = 4 * unit();
        if (least < costs.front() - unit()) settle();
        return static_cast<int>(
            std::ranges::count_if(costs, [&](double cost) { return cost <= least + margin; }));
    }

    SeriesFit result() {
        const auto [plain, lasting] = covariances();
        const VectorXd deviations = plain.diagonal().cwiseSqrt();
        SeriesFit fit;
        for (Index i = 0; i < best_.size(); ++i) {
            const Bound& bound = problem_.bounds[i];
            const double half = std::max(kNormalQuantile * deviations[i],
                                         kQuantileOfParts * std::sqrt(lasting(i, i)));
            const double range = stepsBetween(bound.low, bound.high, bound);
            const bool atBound = std::min(stepsBetween(bound.low, best_[i], bound),
                                          stepsBetween(best_[i], bound.high, bound)) <
                                 std::clamp(half, 0.01 * range, 0.05 * range);
            const bool narrow =
                half < kWidestHalfInterval &&
                (bound.logarithmic || 2 * half * stepAt(best_[i], bound) < std::abs(best_[i]));
            fit.estimates.push_back({best_[i], moved(best_[i], -half, bound),
                                     moved(best_[i], half, bound), atBound, !atBound && narrow});
            const VectorXd row = plain.col(i).cwiseQuotient(deviations) / deviations[i];
            fit.correlations.emplace_back(row.begin(), row.end());
        }
        return fit;
    }

private:
    void weigh() {
        const VectorXd& errors = surface_.errors(best_);
        noise_ = bySeries(problem_, errors, robustSizeOf).cwiseMax(kLeastNoise);
        const Eigen::ArrayXd sized = errors.cwiseQuotient(noise_);
        weights_ = (1 + (sized / kHuber).square()).rsqrt().sqrt() / noise_.array();
        unit_ = lastingOf(problem_, errors);
    }

    /// The rise in cost of a move by one standard error.
    [[nodiscard]] double unit() const { return unit_; }

    double costOf(const VectorXd& values) {
        return surface_.errors(values).cwiseProduct(weights_).squaredNorm();
    }

    VectorXd descend(const VectorXd& start) {
        const auto model = [&](const VectorXd& values, Eigen::Ref<VectorXd> residuals,
                               MatrixXd* derivatives) {
            monitor_.throwIfCancelled();
            if (derivatives != nullptr) {
                *derivatives = weights_.asDiagonal() * surface_.slopes(values);
                for (Index i = 0; i < values.size(); ++i)
                    derivatives->col(i) /= stepAt(values[i], problem_.bounds[i]);
            }
            residuals = surface_.errors(values).cwiseProduct(weights_);
        };
        return LeastSquares{.model = model,
                            .residuals = weights_.size(),
                            .bounds = problem_.bounds,
                            .starts = {start},
                            .pull = 1,
                            .tolerance = 0.1 * unit(),
                            .mostIterations = 40,
                            .withDeviations = false}
            .solve()
            .values;
    }

    /// The sandwich of an M-estimator, in steps: for independent errors, and as Newey and West
    /// have it for errors that last.
    std::pair<MatrixXd, MatrixXd> covariances() {
        constexpr double kVagueSteps = 3;  ///< What is known without any data.

        const MatrixXd slopes = noise_.cwiseInverse().asDiagonal() * surface_.slopes(best_);
        const Eigen::ArrayXd sized = surface_.errors(best_).cwiseQuotient(noise_);
        const Eigen::ArrayXd damping = (1 + (sized / kHuber).square()).rsqrt();
        const VectorXd pulls = sized * damping;
        const Index count = best_.size();
        const MatrixXd vague = MatrixXd::Identity(count, count) / (kVagueSteps * kVagueSteps);
        const auto summed = [&](const VectorXd& factors) -> MatrixXd {
            return slopes.transpose() * bySeries(problem_, factors, meanOf).asDiagonal() * slopes +
                   vague;
        };
        const MatrixXd bread = summed(damping.cube()).llt().solve(MatrixXd::Identity(count, count));

        // Bartlett's weights are those of sums over every window of days.
        const int first = problem_.samples.front().day;
        const int days = problem_.samples.back().day - first + 1;
        const int width = std::max(1, days / kParts);
        MatrixXd windows = MatrixXd::Zero(count, days + width);
        for (Index i = 0; i < pulls.size(); ++i) {
            const int day = problem_.samples[i].day - first;
            windows.col(day) += pulls[i] * slopes.row(i).transpose();
            windows.col(day + width) -= pulls[i] * slopes.row(i).transpose();
        }
        for (Index day = 1; day < windows.cols(); ++day) windows.col(day) += windows.col(day - 1);
        const auto samples = static_cast<double>(pulls.size());
        const double spare = samples / std::max(1.0, samples - static_cast<double>(count));
        return {spare * bread * summed(pulls.cwiseAbs2()) * bread,
                spare * bread * (windows * windows.transpose() / width + vague) * bread};
    }

    const SeriesProblem& problem_;
    const Monitor& monitor_;
    Surface surface_;
    VectorXd best_, noise_, weights_;
    double unit_ = 1;
};

}  // namespace

double scatterOf(std::span<const double> errors) {
    if (errors.size() < 3) return robustSizeOf(errors);
    std::vector<double> changes(errors.size());
    std::adjacent_difference(errors.begin(), errors.end(), changes.begin());
    return robustSizeOf(std::span(changes).subspan(1)) / std::numbers::sqrt2;
}

std::vector<Sensitivity> rankSensitivities(const SeriesProblem& problem, std::size_t most,
                                           std::size_t kept) {
    // The standard error that it would have, with room for errors that last and for those to come.
    constexpr double kLargestErrorSteps = 0.1;
    constexpr double kLeastOwnShare = 0.03;
    Surface surface(problem);
    const VectorXd guesses = guessesOf(problem);
    MatrixXd left = surface.slopes(guesses);
    const VectorXd noise =
        bySeries(problem, surface.errors(guesses), scatterOf).cwiseMax(kLeastNoise);
    left.array().colwise() /= noise.array();
    const VectorXd errors =
        surface.errors(guesses).cwiseQuotient(noise).cwiseMax(-2 * kHuber).cwiseMin(2 * kHuber);
    // Once some are fitted, what is left of the errors shows how long they last.
    const double lasting = kept > 0 ? std::sqrt(lastingOf(problem, surface.errors(guesses))) : 1;
    const VectorXd whole = left.colwise().norm();

    std::vector<Sensitivity> ranks(problem.bounds.size());
    for (std::size_t turn = 0;; ++turn) {
        Index next = -1;
        double largest = lasting / kLargestErrorSteps;
        for (Index i = 0; i < whole.size(); ++i) {
            if (ranks[i].proposed) continue;
            const double own = left.col(i).norm();
            ranks[i].effect = whole[i] / std::sqrt(static_cast<double>(left.rows()));
            ranks[i].ownShare = whole[i] > 0 ? own / whole[i] : 0;
            if (turn == kept && own > 1) ranks[i].urge = std::abs(left.col(i).dot(errors)) / own;
            if (own > largest && ranks[i].ownShare > kLeastOwnShare) {
                largest = own;
                next = i;
            }
        }
        if (turn < kept) next = static_cast<Index>(turn);
        if (next < 0 || turn >= std::max(most, kept)) return ranks;
        ranks[next].proposed = true;
        const VectorXd direction = left.col(next).normalized();
        left -= direction * (direction.transpose() * left);
    }
}

SeriesFit fitSeries(const SeriesProblem& problem, int starts, RandomStream random,
                    const Monitor& monitor) {
    monitor.report("Fitting", 0);
    Fitter fitter(problem, monitor);
    fitter.settle();
    const int agreeing = fitter.tryStarts(starts, random);
    SeriesFit fit = fitter.result();
    fit.agreeingStarts = agreeing;
    return fit;
}

}  // namespace digestwin
