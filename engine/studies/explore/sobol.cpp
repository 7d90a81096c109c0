#include "studies/explore/sobol.h"

#include <algorithm>
#include <cmath>

#include <boost/random/sobol.hpp>

#include "learn/metrics.h"

namespace digestwin {
namespace {

using Sample = std::span<const double>;

/// For each factor its first-order index, and then for each its total one.
std::vector<double> estimate(std::span<const Sample> samples, std::size_t factors) {
    const auto count = static_cast<double>(samples.size());
    double mean = 0;
    for (const Sample& runs : samples) mean += (runs[0] + runs[1]) / (2 * count);
    double squares = 0;
    std::vector<double> indices(2 * factors);
    for (const Sample& runs : samples) {
        squares += (std::pow(runs[0] - mean, 2) + std::pow(runs[1] - mean, 2)) / 2;
        for (std::size_t i = 0; i < factors; ++i) {
            const double change = runs[2 + i] - runs[0];
            indices[i] += (runs[1] - mean) * change;
            indices[factors + i] += change * change / 2;
        }
    }
    // Any less would be the solver's own error.
    const bool varies = squares > count * std::pow(1e-5 * mean, 2);
    for (double& index : indices) index = varies ? index / squares : kMissing;
    return indices;
}

}  // namespace

struct EvenPoints::Engine {
    boost::random::sobol_engine<std::uint32_t, 32> sequence;
    std::vector<std::uint32_t> shifts;
};

EvenPoints::EvenPoints(std::size_t dimensions, Seed seed)
    : engine_(std::make_unique<Engine>(
          Engine{decltype(Engine::sequence)(std::max<std::size_t>(dimensions, 1))})) {
    RandomStream random(seed, "even points");
    for (std::size_t i = 0; i < dimensions; ++i)
        engine_->shifts.push_back(static_cast<std::uint32_t>(random.uniform() * 0x1p32));
}

EvenPoints::~EvenPoints() = default;

std::vector<double> EvenPoints::at(std::size_t index) {
    // Boost leaves out the first point, which is all zeros.
    if (index > 0) engine_->sequence.seed(static_cast<std::uint32_t>(index - 1));
    std::vector<double> point;
    for (const std::uint32_t shift : engine_->shifts)
        point.push_back(((index > 0 ? engine_->sequence() ^ shift : shift) + 0.5) * 0x1p-32);
    return point;
}

std::vector<double> saltelliPoint(EvenPoints& points, std::size_t factors, std::size_t run) {
    const std::vector<double> both = points.at(run / runsPerSample(factors));
    const std::size_t place = run % runsPerSample(factors);
    std::vector<double> point(factors);
    for (std::size_t i = 0; i < factors; ++i)
        point[i] = both[place == 1 || place == 2 + i ? factors + i : i];
    return point;
}

std::vector<SobolIndex> sobolIndicesOf(std::span<const double> results, std::size_t factors,
                                       Seed seed, const Monitor& monitor) {
    constexpr int kResamples = 100;
    std::vector<Sample> samples;
    for (std::size_t first = 0; first < results.size(); first += runsPerSample(factors)) {
        const Sample runs = results.subspan(first, runsPerSample(factors));
        if (std::ranges::none_of(runs, [](double value) { return std::isnan(value); }))
            samples.push_back(runs);
    }
    RandomStream random(seed, "bootstrap of Sobol indices");
    std::vector<std::vector<double>> resampled(2 * factors);
    std::vector<Sample> drawn(samples.size());
    for (int round = 0; round < kResamples; ++round) {
        monitor.throwIfCancelled();
        const auto count = static_cast<double>(samples.size());
        for (Sample& sample : drawn)
            sample = samples[static_cast<std::size_t>(random.uniform() * count)];
        const std::vector<double> again = estimate(drawn, factors);
        for (std::size_t i = 0; i < again.size(); ++i) resampled[i].push_back(again[i]);
    }
    const std::vector<double> found = estimate(samples, factors);
    std::vector<SobolIndex> indices;
    for (std::size_t i = 0; i < factors; ++i) {
        indices.push_back({found[i], 1.96 * deviationOf(resampled[i]), found[factors + i],
                           1.96 * deviationOf(resampled[factors + i])});
    }
    return indices;
}

}  // namespace digestwin
