#include "learn/learners/gaussian_process.h"

#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>
#include <boost/math/special_functions/erf.hpp>

namespace digestwin {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;
using Eigen::MatrixXd;

constexpr std::size_t kMostSamples = 1200;
constexpr std::size_t kBlockRows = 128;

/// A column for each row, in units of the lengths over the root of five.
MatrixXd pointsOf(const FeatureRows& rows, const GaussianProcess::Kernel& kernel) {
    if (rows.width != kernel.lengths.size()) refuseModel(GaussianProcess::kKind);
    const Eigen::Index width = std::ssize(kernel.lengths);
    return Eigen::Map<const ArrayXXd>(rows.values.data(), width, std::ssize(rows.values) / width)
               .colwise() *
           (std::sqrt(5.0) / Eigen::Map<const ArrayXd>(kernel.lengths.data(), width));
}

ArrayXXd distancesBetween(const MatrixXd& a, const MatrixXd& b) {
    MatrixXd squares = -2 * a.transpose() * b;
    squares.colwise() += a.colwise().squaredNorm().transpose();
    squares.rowwise() += b.colwise().squaredNorm();
    return squares.array().max(0).sqrt();
}

MatrixXd covarianceAt(const ArrayXXd& distances, double variance) {
    return variance * (1 + distances + distances.square() / 3) * (-distances).exp();
}

}  // namespace

struct GaussianProcess::Posterior {
    Posterior(const Samples& samples, const Kernel& kernel)
        : points(pointsOf(samples.features, kernel)) {
        MatrixXd covariance = covarianceAt(distancesBetween(points, points), kernel.variance);
        covariance.diagonal().array() += kernel.noise;
        factor.compute(covariance);
        weights = factor.solve(
            Eigen::Map<const Eigen::VectorXd>(samples.targets.data(), std::ssize(samples.targets)));
    }

    /// Of the log marginal likelihood, by the logarithms of the lengths, the variance and the noise
    /// (Rasmussen and Williams 2006, equation 5.9).
    [[nodiscard]] ArrayXd gradient(const Kernel& kernel) const {
        const Eigen::Index count = weights.size();
        const ArrayXXd pull =
            weights * weights.transpose() - factor.solve(MatrixXd::Identity(count, count));
        const ArrayXXd distances = distancesBetween(points, points);
        const MatrixXd stretch = pull * kernel.variance / 3 * (1 + distances) * (-distances).exp();
        ArrayXd slopes(points.rows() + 2);
        slopes << 2 * (points.array().square().matrix() * stretch.rowwise().sum()).array() -
                      2 * ((points * stretch).array() * points.array()).rowwise().sum(),
            (pull * covarianceAt(distances, kernel.variance).array()).sum(),
            kernel.noise * pull.matrix().trace();
        return slopes / 2;
    }

    /// Calls use(covariances with the samples) for each block of rows.
    void forBlocks(const FeatureRows& rows, const Kernel& kernel, const auto& use) const {
        for (std::size_t from = 0; from < rows.size(); from += kBlockRows) {
            const FeatureRows block = rows.slice(from, std::min(from + kBlockRows, rows.size()));
            use(covarianceAt(distancesBetween(points, pointsOf(block, kernel)), kernel.variance));
        }
    }

    MatrixXd points;
    Eigen::LLT<MatrixXd> factor;
    Eigen::VectorXd weights;
};

void GaussianProcess::fit(const Samples& samples, const Monitor& monitor) {
    constexpr int kSteps = 40;
    const auto width = static_cast<Eigen::Index>(samples.features.width);
    const SampleSet few = samples.select(evenlySpaced(samples.size(), 200));
    // Rprop, which needs only the signs of the gradient, and so no scale.
    ArrayXd logs(width + 2);
    logs << ArrayXd::Constant(width, std::log(2.0 * static_cast<double>(width)) / 2), 0, -2;
    ArrayXd steps = ArrayXd::Constant(width + 2, 0.3);
    ArrayXd before = ArrayXd::Zero(width + 2);
    for (int step = 0; !fixed_; ++step) {
        monitor.throwIfCancelled();
        const ArrayXd values = logs.exp();
        kernel_ = {{values.begin(), values.end() - 2}, values[width], values[width + 1]};
        if (step == kSteps) break;
        const ArrayXd signs = Posterior(few, kernel_).gradient(kernel_).sign();
        steps = (signs * before < 0).select(steps / 2, (steps * 1.2).min(1));
        logs = (logs + steps * signs).min(5).max(-9);
        before = signs;
    }
    kept_ = samples.select(evenlySpaced(samples.size(), kMostSamples));
    posterior_ = std::make_shared<const Posterior>(kept_, kernel_);
}

std::vector<double> GaussianProcess::predict(const FeatureRows& rows) const {
    std::vector<double> means;
    posterior_->forBlocks(rows, kernel_, [&](const MatrixXd& covariances) {
        const Eigen::VectorXd block = covariances.transpose() * posterior_->weights;
        means.insert(means.end(), block.begin(), block.end());
    });
    return means;
}

std::vector<double> GaussianProcess::quantiles(const FeatureRows& rows,
                                               std::span<const double> levels) const {
    std::vector<double> all;
    posterior_->forBlocks(rows, kernel_, [&](const MatrixXd& covariances) {
        const MatrixXd explained = posterior_->factor.matrixL().solve(covariances);
        for (Eigen::Index row = 0; row < covariances.cols(); ++row) {
            const double mean = covariances.col(row).dot(posterior_->weights);
            const double variance =
                kernel_.noise + std::max(0.0, kernel_.variance - explained.col(row).squaredNorm());
            for (const double level : levels)
                all.push_back(mean + std::sqrt(2 * variance) * boost::math::erf_inv(2 * level - 1));
        }
    });
    return all;
}

// The numbers are the lengths, the variance and the noise. The parts are the rows and the targets.
SavedModel GaussianProcess::save() const {
    SavedModel saved{kKind, kernel_.lengths, {}, {{"rows", kept_.values}, {"rows", kept_.targets}}};
    saved.numbers.insert(saved.numbers.end(), {kernel_.variance, kernel_.noise});
    return saved;
}

GaussianProcess::GaussianProcess(const SavedModel& saved) : fixed_(true) {
    const std::vector<double>& n = saved.numbers;
    saved.require(n.size() > 2 && saved.parts.size() == 2 &&
                  std::ranges::all_of(n, [](double value) { return value > 0; }));
    kernel_ = {{n.begin(), n.end() - 2}, n[n.size() - 2], n.back()};
    kept_ = {saved.parts[0].numbers, n.size() - 2, saved.parts[1].numbers};
    saved.require(!kept_.targets.empty() && kept_.targets.size() <= kMostSamples &&
                  kept_.values.size() == kept_.width * kept_.targets.size());
    posterior_ = std::make_shared<const Posterior>(kept_, kernel_);
}

}  // namespace digestwin
