#include "learn/sensor/series.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "core/random.h"
#include "learn/learners/linear_regression.h"
#include "learn/metrics.h"

namespace digestwin {
namespace {

constexpr std::size_t kNeighbours = 3;

using Point = std::array<double, 2>;

/// To the third nearest other point, by the larger of the two differences. They are in order.
double reachOf(std::span<const Point> points, std::size_t own) {
    std::array<double, kNeighbours> nearest{INFINITY, INFINITY, INFINITY};
    for (const std::ptrdiff_t step : {-1, 1}) {
        for (std::size_t other = own + step; other < points.size(); other += step) {
            const double along = std::abs(points[other][0] - points[own][0]);
            if (along >= nearest.back()) break;
            nearest.back() = std::min(nearest.back(),
                                      std::max(along, std::abs(points[other][1] - points[own][1])));
            std::ranges::sort(nearest);
        }
    }
    return nearest.back();
}

}  // namespace

double mutualInformation(std::span<const double> a, std::span<const double> b) {
    constexpr std::size_t kMostPairs = 5000;
    std::vector<double> pairs;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (!std::isnan(a[i] + b[i])) pairs.insert(pairs.end(), {a[i], b[i]});
    }
    if (pairs.size() < 16) return kMissing;
    const std::vector<double> scores = ZScores::of({pairs, 2})({pairs, 2});
    RandomStream random(kDefaultSeed, "ties");
    std::vector<Point> points;
    std::array<std::vector<double>, 2> sorted;
    for (const std::size_t row : evenlySpaced(pairs.size() / 2, kMostPairs)) {
        Point& point = points.emplace_back();
        for (const std::size_t axis : {0, 1})
            sorted.at(axis).push_back(point.at(axis) =
                                          scores[2 * row + axis] + 1e-10 * random.normal());
    }
    std::ranges::sort(points);
    for (std::vector<double>& values : sorted) std::ranges::sort(values);

    std::vector<double> digamma{kMissing, -std::numbers::egamma};
    while (digamma.size() <= points.size())
        digamma.push_back(digamma.back() + 1 / static_cast<double>(digamma.size() - 1));
    double sum = 0;
    for (std::size_t own = 0; own < points.size(); ++own) {
        const double reach = reachOf(points, own);
        for (const std::size_t axis : {0, 1}) {
            const auto offset = [&](double value) { return value - points[own].at(axis); };
            const auto within = std::ranges::lower_bound(sorted.at(axis), reach, {}, offset) -
                                std::ranges::upper_bound(sorted.at(axis), -reach, {}, offset);
            sum += digamma[std::max<std::ptrdiff_t>(within, 1)];
        }
    }
    return std::max(0.0, digamma[points.size()] + digamma[kNeighbours] -
                             sum / static_cast<double>(points.size()));
}

std::vector<double> smoothedCausally(std::span<const int> days, std::span<const double> values,
                                     int window, int degree) {
    std::vector<double> smooth(values.begin(), values.end());
    const std::vector<double> today(degree);
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (std::isnan(values[row])) continue;
        SampleSet recent{.width = today.size()};
        for (std::size_t past = std::ranges::upper_bound(days, days[row] - window) - days.begin();
             past <= row; ++past) {
            if (std::isnan(values[past])) continue;
            recent.targets.push_back(values[past]);
            for (int power = 1; power <= degree; ++power)
                recent.values.push_back(std::pow(days[row] - days[past], power));
        }
        if (std::ssize(recent.targets) <= degree + 1) continue;
        LinearRegression polynomial;
        polynomial.fit(recent, {});
        smooth[row] = polynomial.predict({today, today.size()}).front();
    }
    return smooth;
}

std::vector<double> fadingMeans(std::span<const int> days, std::span<const double> values,
                                double halfLifeDays) {
    std::vector<double> means;
    double mean = kMissing;
    double weight = 0;
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (row > 0) weight *= std::exp2((days[row - 1] - days[row]) / halfLifeDays);
        if (!std::isnan(values[row]))
            mean = ++weight == 1 ? values[row] : mean + (values[row] - mean) / weight;
        means.push_back(mean);
    }
    return means;
}

}  // namespace digestwin
