#include "learn/ridge.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include <Eigen/Eigenvalues>

namespace digestwin {
namespace {

/// Solves (gram + penalty I) w = moment for the penalty with the best cross-validation score. Only
/// the lower half of `gram` is read.
Eigen::VectorXd penalisedWeights(const Eigen::MatrixXd& gram, const Eigen::VectorXd& moment,
                                 double squaredTargets, double rows) {
    // Plain GCV overfits small samples; Kim and Gu (2004) count each degree of freedom 1.4 times.
    constexpr double kFreedomCost = 1.4;
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> eigen(gram);
    const Eigen::ArrayXd spectrum = eigen.eigenvalues().array().max(0.0);
    const Eigen::ArrayXd projected = (eigen.eigenvectors().transpose() * moment).array();

    double bestScore = std::numeric_limits<double>::infinity();
    Eigen::ArrayXd best = Eigen::ArrayXd::Zero(spectrum.size());
    for (int halfDecade = -16; halfDecade <= 6; ++halfDecade) {
        const double penalty = rows * std::pow(10.0, halfDecade / 2.0);
        const Eigen::ArrayXd weights = projected / (spectrum + penalty);
        const double spare = rows - 1 - kFreedomCost * (spectrum / (spectrum + penalty)).sum();
        const double residual =
            squaredTargets - (weights * (2 * projected - spectrum * weights)).sum();
        const double score = std::max(residual, 0.0) / (spare * spare);
        if (spare > 0 && score <= bestScore) {
            bestScore = score;
            best = weights;
        }
    }
    return eigen.eigenvectors() * best.matrix();
}

}  // namespace

Ridge::Scaling Ridge::scalingOf(const FeatureRows& rows, std::size_t feature) {
    std::vector<double> present;
    for (std::size_t i = feature; i < rows.values.size(); i += rows.width) {
        if (!std::isnan(rows.values[i])) present.push_back(rows.values[i]);
    }
    if (present.empty()) return {};
    const Eigen::Map<const Eigen::ArrayXd> values(present.data(), std::ssize(present));
    const double mean = values.mean();
    const double deviation = std::sqrt((values - mean).square().mean());
    const double margin = (values.maxCoeff() - values.minCoeff()) / 2;
    // A feature that varies only by rounding is a constant.
    return {mean, deviation > 1e-9 * std::abs(mean) + 1e-100 ? 1 / deviation : 0,
            values.minCoeff() - margin, values.maxCoeff() + margin};
}

void Ridge::standardise(const FeatureRows& rows, std::size_t row, std::vector<double>& z) const {
    z.assign(rows.width + 1, 1.0);
    for (std::size_t i = 0; i < rows.width; ++i) {
        const double value = rows.values[row * rows.width + i];
        const Scaling& s = scalings_.at(i);
        z[i] = std::isnan(value)
                   ? 0
                   : (std::clamp(value, s.lowest, s.highest) - s.mean) * s.inverseDeviation;
    }
}

void Ridge::listTerms(std::size_t width) {
    model_.clear();
    for (std::size_t i = 0; i < width; ++i) {
        for (std::size_t j = terms_ == Terms::Linear ? width : i; j <= width; ++j)
            model_.push_back({i, j});
    }
}

// The mean target, the count of features, four numbers for each feature, and two for each term.
SavedModel Ridge::save() const {
    SavedModel saved{kKind, {meanTarget_, static_cast<double>(scalings_.size())}};
    for (const Scaling& s : scalings_)
        saved.numbers.insert(saved.numbers.end(),
                             {s.mean, s.inverseDeviation, s.lowest, s.highest});
    for (const Term& term : model_)
        saved.numbers.insert(saved.numbers.end(), {term.mean, term.weight});
    return saved;
}

Ridge::Ridge(const SavedModel& saved) : terms_(Terms::Linear) {
    const std::vector<double>& n = saved.numbers;
    saved.require(n.size() > 2 && n[1] >= 1 && n[1] <= 1000);
    meanTarget_ = n[0];
    const auto width = static_cast<std::size_t>(n[1]);
    if (n.size() > 2 + 6 * width) terms_ = Terms::WithProducts;
    listTerms(width);
    saved.require(n.size() == 2 + 4 * width + 2 * model_.size());
    std::size_t at = 2;
    for (; scalings_.size() < width; at += 4)
        scalings_.push_back({n[at], n[at + 1], n[at + 2], n[at + 3]});
    for (Term& term : model_) {
        term.mean = n[at++];
        term.weight = n[at++];
    }
}

void Ridge::fit(const Samples& samples, const Monitor& monitor) {
    const std::size_t width = samples.features.width;
    scalings_.clear();
    for (std::size_t i = 0; i < width; ++i) scalings_.push_back(scalingOf(samples.features, i));
    listTerms(width);
    const auto rows = static_cast<double>(samples.size());
    meanTarget_ = std::reduce(samples.targets.begin(), samples.targets.end()) / rows;

    // Block by block, so that memory does not grow with the rows.
    constexpr std::size_t kBlockRows = 256;
    const Eigen::Index terms = std::ssize(model_);
    Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(terms, terms);
    Eigen::VectorXd moment = Eigen::VectorXd::Zero(terms);
    Eigen::VectorXd sums = Eigen::VectorXd::Zero(terms);
    double squaredTargets = 0;
    Eigen::MatrixXd block;
    std::vector<double> z;
    for (std::size_t from = 0; from < samples.size(); from += kBlockRows) {
        monitor.throwIfCancelled();
        const Samples part = samples.slice(from, std::min(from + kBlockRows, samples.size()));
        block.resize(terms, std::ssize(part.targets));
        for (Eigen::Index row = 0; row < block.cols(); ++row) {
            standardise(part.features, row, z);
            for (Eigen::Index k = 0; k < terms; ++k)
                block(k, row) = z[model_[k].first] * z[model_[k].second];
            const double target = part.targets[row] - meanTarget_;
            moment += target * block.col(row);
            sums += block.col(row);
            squaredTargets += target * target;
        }
        gram.selfadjointView<Eigen::Lower>().rankUpdate(block);
    }
    gram -= sums * sums.transpose() / rows;

    const Eigen::VectorXd weights = penalisedWeights(gram, moment, squaredTargets, rows);
    for (Eigen::Index k = 0; k < terms; ++k) {
        model_[k].mean = sums[k] / rows;
        model_[k].weight = weights[k];
    }
}

std::vector<double> Ridge::predict(const FeatureRows& rows) const {
    std::vector<double> predictions;
    std::vector<double> z;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        standardise(rows, row, z);
        double sum = meanTarget_;
        for (const Term& term : model_)
            sum += term.weight * (z[term.first] * z[term.second] - term.mean);
        predictions.push_back(sum);
    }
    return predictions;
}

// Each feature has a mean of zero, so the Shapley value of either factor of a product is half of
// the product's departure from its own mean.
Attributions Ridge::explain(const FeatureRows& rows) const {
    Attributions result{rows.width, std::vector(rows.size(), meanTarget_),
                        std::vector<double>(rows.values.size())};
    std::vector<double> z;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        standardise(rows, row, z);
        const auto values = std::span(result.values).subspan(row * rows.width, rows.width);
        for (const Term& term : model_) {
            const double half = term.weight * (z[term.first] * z[term.second] - term.mean) / 2;
            values[term.first] += half;
            values[term.second < rows.width ? term.second : term.first] += half;
        }
    }
    return result;
}

}  // namespace digestwin
