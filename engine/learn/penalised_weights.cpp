#include "learn/penalised_weights.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

namespace digestwin {
namespace {

// Plain scores overfit small samples; Kim and Gu (2004) count each degree of freedom 1.4 times.
constexpr double kFreedomCost = 1.4;

}  // namespace

Eigen::VectorXd crossValidatedWeights(const NormalEquations& sums) {
    const auto& [gram, moment, squaredTargets, rows] = sums;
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

Eigen::VectorXd groupedWeights(const NormalEquations& sums, std::span<const int> groups,
                               double overlap) {
    constexpr int kRounds = 8;
    const Eigen::MatrixXd gram = sums.gram.selfadjointView<Eigen::Lower>();
    const Eigen::Index terms = gram.rows();
    const Eigen::Map<const Eigen::ArrayXi> groupOf(groups.data(), terms);
    Eigen::ArrayXd penalties = Eigen::ArrayXd::Constant(terms, 10);
    for (int round = 0;; ++round) {
        const Eigen::LLT<Eigen::MatrixXd> factors(gram +
                                                  penalties.matrix().asDiagonal().toDenseMatrix());
        Eigen::VectorXd weights = factors.solve(sums.moment);
        const double residual = sums.squaredTargets - weights.dot(2 * sums.moment - gram * weights);
        if (round == kRounds || !(residual > 0)) return weights;

        const Eigen::MatrixXd root =
            factors.matrixL().solve(Eigen::MatrixXd::Identity(terms, terms));
        const Eigen::ArrayXd freedom =
            1 - penalties * root.colwise().squaredNorm().transpose().array();
        const double noise =
            overlap * kFreedomCost * residual / std::max(1.0, sums.rows - freedom.sum());
        for (int group = 0; group <= groupOf.maxCoeff(); ++group) {
            const Eigen::ArrayXd member = (groupOf == group).cast<double>();
            const double penalty = noise * ((member * freedom).sum() + 1e-9) /
                                   ((member * weights.array().square()).sum() + 1e-16 * noise);
            penalties = (member > 0).select(std::clamp(penalty, 0.01 * sums.rows, 1e7), penalties);
        }
    }
}

}  // namespace digestwin
