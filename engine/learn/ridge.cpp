#include "learn/ridge.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/metrics.h"
#include "learn/penalised_weights.h"

namespace digestwin {
namespace {

/// How many rows are worth one independent row. Forecasts that overlap share their errors.
double overlapOf(const std::vector<double>& errors) {
    const double echo = std::inner_product(errors.begin() + 1, errors.end(), errors.begin(), 0.0) /
                        std::inner_product(errors.begin(), errors.end(), errors.begin(), 1e-100);
    const double kept = std::clamp(echo, 0.0, 0.9);
    return (1 + kept) / (1 - kept);
}

/// Draws the lowest and the highest hundredth in to the rest, in no order.
void trimTails(std::vector<double>& values) {
    const std::ptrdiff_t tail = std::ssize(values) / 100;
    std::ranges::nth_element(values, values.begin() + tail);
    std::fill_n(values.begin(), tail, values[tail]);
    std::ranges::nth_element(values, values.begin() + tail, std::greater());
    std::fill_n(values.begin(), tail, values[tail]);
}

}  // namespace

Ridge::Scaling Ridge::scalingOf(const FeatureRows& rows, std::size_t feature, bool robust) {
    std::vector<double> present;
    for (std::size_t i = feature; i < rows.values.size(); i += rows.width) {
        if (!std::isnan(rows.values[i])) present.push_back(rows.values[i]);
    }
    if (present.empty()) return {};
    if (robust) trimTails(present);
    const Eigen::Map<const Eigen::ArrayXd> values(present.data(), std::ssize(present));
    const double mean = values.mean();
    const double deviation = std::sqrt((values - mean).square().mean());
    const double margin = robust ? 0 : (values.maxCoeff() - values.minCoeff()) / 2;
    // What has varied on only a few days, as a new feedstock has, would be fitted to their noise.
    const double telling =
        std::pow((values - mean).square().sum(), 2) / (values - mean).square().square().sum();
    if (robust && telling < std::min(25.0, static_cast<double>(rows.size()) / 10)) return {};
    // A feature that varies only by rounding is a constant.
    return {mean, deviation > 1e-9 * std::abs(mean) + 1e-100 ? 1 / deviation : 0,
            values.minCoeff() - margin, values.maxCoeff() + margin};
}

void Ridge::standardise(const FeatureRows& rows, std::size_t row, std::vector<double>& z) const {
    if (rows.width != scalings_.size()) refuseModel(kKind);
    z.assign(rows.width + 1, 1.0);
    for (std::size_t i = 0; i < rows.width; ++i) {
        const double value = rows.values[row * rows.width + i];
        const Scaling& s = scalings_[i];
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
    for (std::size_t i = 0; i < width; ++i)
        scalings_.push_back(scalingOf(samples.features, i, !samples.groups.empty()));
    listTerms(width);
    std::vector<double> trust(samples.size(), 1.0);
    solve(samples, trust, 1, monitor);

    constexpr int kRobustRounds = 2;
    constexpr double kOutlier = 2.5;
    for (int round = 0; round < kRobustRounds && !samples.groups.empty(); ++round) {
        std::vector<double> errors = predict(samples.features);
        std::ranges::transform(errors, samples.targets, errors.begin(), std::minus());
        const double limit = kOutlier * robustSizeOf(errors);
        std::ranges::transform(errors, trust.begin(), [&](double error) {
            return std::abs(error) > limit ? limit / std::abs(error) : 1;
        });
        for (double& error : errors) error = std::clamp(error, -limit, limit);
        solve(samples, trust, overlapOf(errors), monitor);
    }
}

void Ridge::solve(const Samples& samples, std::span<const double> trust, double overlap,
                  const Monitor& monitor) {
    const Eigen::Index terms = std::ssize(model_);
    NormalEquations sums{.gram = Eigen::MatrixXd::Zero(terms, terms),
                         .moment = Eigen::VectorXd::Zero(terms),
                         .rows = std::reduce(trust.begin(), trust.end())};
    meanTarget_ =
        std::transform_reduce(trust.begin(), trust.end(), samples.targets.begin(), 0.0) / sums.rows;

    // Block by block, so that memory does not grow with the rows.
    constexpr std::size_t kBlockRows = 256;
    Eigen::VectorXd totals = Eigen::VectorXd::Zero(terms);
    Eigen::MatrixXd block;
    std::vector<double> z;
    for (std::size_t from = 0; from < samples.size(); from += kBlockRows) {
        monitor.throwIfCancelled();
        const Samples part = samples.slice(from, std::min(from + kBlockRows, samples.size()));
        block.resize(terms, std::ssize(part.targets));
        for (Eigen::Index row = 0; row < block.cols(); ++row) {
            standardise(part.features, row, z);
            const double root = std::sqrt(trust[from + row]);
            for (Eigen::Index k = 0; k < terms; ++k)
                block(k, row) = root * z[model_[k].first] * z[model_[k].second];
            const double target = root * (part.targets[row] - meanTarget_);
            sums.moment += target * block.col(row);
            totals += root * block.col(row);
            sums.squaredTargets += target * target;
        }
        sums.gram.selfadjointView<Eigen::Lower>().rankUpdate(block);
    }
    sums.gram -= totals * totals.transpose() / sums.rows;

    const Eigen::VectorXd weights = samples.groups.empty()
                                        ? crossValidatedWeights(sums)
                                        : groupedWeights(sums, samples.groups, overlap);
    for (Eigen::Index k = 0; k < terms; ++k) {
        model_[k].mean = totals[k] / sums.rows;
        model_[k].weight = weights[k];
    }
}

std::vector<double> Ridge::importances() const {
    std::vector<double> sizes(scalings_.size());
    for (const Term& term : model_) sizes[term.first] += std::abs(term.weight);
    return sizes;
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
