#include "learn/gompertz.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <Eigen/Cholesky>
#include <boost/math/distributions/students_t.hpp>

#include "learn/least_squares.h"

namespace digestwin {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

/// The curve at a time, and then its derivative by each parameter.
using Curve = std::function<VectorXd(const VectorXd& parameters, double days)>;

BatchFit fitCurve(const Curve& curve, std::span<const double> days, std::span<const double> gas,
                  const std::vector<Bound>& bounds, const std::vector<VectorXd>& starts) {
    const Index count = std::ssize(days);
    const Index free = std::ssize(bounds);
    const double scale = std::ranges::max(gas);
    const LeastSquares::Model model = [&](const VectorXd& values, Eigen::Ref<VectorXd> residuals,
                                          Eigen::MatrixXd* derivatives) {
        for (Index i = 0; i < count; ++i) {
            const VectorXd point = curve(values, days[i]);
            residuals[i] = (point[0] - gas[i]) / scale;
            if (derivatives != nullptr) derivatives->row(i) = point.tail(free) / scale;
        }
    };
    const VectorXd best = LeastSquares{model, count, bounds, starts, 0, 1e-14}.solve().values;
    VectorXd residuals(count);
    Eigen::MatrixXd derivatives(count, free);
    model(best, residuals, &derivatives);
    const double least = residuals.squaredNorm();
    const auto spare = static_cast<double>(count - free);
    const VectorXd variances = least / spare *
                               (derivatives.transpose() * derivatives)
                                   .ldlt()
                                   .solve(Eigen::MatrixXd::Identity(free, free))
                                   .diagonal();
    const double t = boost::math::quantile(boost::math::students_t(spare), 0.975);
    BatchFit fit{.rmse = scale * std::sqrt(least / static_cast<double>(count))};
    for (Index i = 0; i < free; ++i) {
        const double margin = t * std::sqrt(variances[i]);
        // What has run to a bound of zero is zero.
        fit.parameters.push_back({best[i] < 1e-9 * bounds[i].high ? 0 : best[i],
                                  std::max(0.0, best[i] - margin), best[i] + margin});
    }
    for (const double day : days) fit.fitted.push_back(curve(best, day)[0]);
    return fit;
}

}  // namespace

std::array<double, 4> GompertzCurve::withSlopes(double days) const {
    const double perPotential = 1 / potential;
    const double pace = rate * std::numbers::e * perPotential;
    // Beyond this the curve is zero to the last digit, and the slopes would be 0 times infinity.
    const double inner = std::exp(std::min(pace * (lagDays - days) + 1, 50.0));
    const double share = std::exp(-inner);
    const double byExponent = -potential * share * inner;
    const double exponent = pace * (lagDays - days);
    return {potential * share, share - byExponent * exponent * perPotential,
            byExponent * exponent / rate, byExponent * pace};
}

BatchFit fitGompertz(std::span<const double> days, std::span<const double> gas) {
    const double most = std::ranges::max(gas);
    const double span = days.back();
    std::vector<VectorXd> starts;
    for (const double share : {0.03, 0.15, 0.5})
        starts.emplace_back(Eigen::Vector3d(most, most / (share * span), share * span / 3));
    return fitCurve(
        [](const VectorXd& p, double day) -> VectorXd {
            return Eigen::Vector4d(GompertzCurve{p[0], p[1], p[2]}.withSlopes(day).data());
        },
        days, gas,
        {{most, most / 10, most * 20, true},
         {most, most / span / 100, most / span * 1000, true},
         {0, 0, span}},
        starts);
}

BatchFit fitFirstOrder(std::span<const double> days, std::span<const double> gas) {
    const double most = std::ranges::max(gas);
    const double span = days.back();
    return fitCurve(
        [](const VectorXd& p, double day) -> VectorXd {
            const double left = std::exp(-p[1] * day);
            return Eigen::Vector3d(p[0] * (1 - left), 1 - left, p[0] * day * left);
        },
        days, gas, {{most, most / 10, most * 20, true}, {1, 0.01 / span, 1000 / span, true}},
        {Eigen::Vector2d(most, 5 / span)});
}

}  // namespace digestwin
