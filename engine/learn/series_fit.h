#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/monitor.h"
#include "core/random.h"
#include "learn/bound.h"

// Fits a few numbers to several series with gaps, whose noise is not known. A number is judged in
// steps: a step is a factor e of a logarithmic one, and a quarter of the range of any other.
namespace digestwin {

struct SeriesProblem {
    using Point = std::vector<double>;

    struct Sample {
        std::size_t series = 0;
        int day = 0;
    };

    std::vector<Bound> bounds;
    std::vector<Sample> samples;  ///< In order of day.

    /// Whether several points cost about as much as one. Then each comes with those for its slopes.
    bool slopesAreCheap = false;

    /// For each point, the error at each sample. Points come together, to be solved side by side.
    /// If slopes are cheap, all are compared with the last.
    std::function<std::vector<std::vector<double>>(std::span<const Point>)> errorsAt;
};

struct Sensitivity {
    double effect = 0;    ///< Of a step: its root mean square over the samples, in their noise.
    double ownShare = 0;  ///< What is left of that once those proposed before it have imitated it.
    bool proposed = false;

    /// By how many standard errors the data would move it, were it fitted with those that are kept.
    double urge = 0;
};

/// At the guesses. Proposes numbers one by one, each time the one that the others can imitate
/// least, for as long as the data would pin it down. The first `kept` come first.
std::vector<Sensitivity> rankSensitivities(const SeriesProblem& problem, std::size_t most,
                                           std::size_t kept = 0);

struct SeriesFit {
    struct Estimate {
        double value = 0;
        double lower = 0;  ///< Of the 95 % interval, within the bounds.
        double upper = 0;
        bool atBound = false;
        bool determined = false;  ///< It is inside its bounds, and known to a factor of two.
    };

    std::vector<Estimate> estimates;
    std::vector<std::vector<double>> correlations;
    int agreeingStarts = 0;  ///< Those that ended as well as the best.
};

/// Minimises a pseudo-Huber loss from the guesses and from random starts about them, and weighs
/// each series by its own errors. The intervals allow for errors that last for months.
SeriesFit fitSeries(const SeriesProblem& problem, int starts, RandomStream random,
                    const Monitor& monitor = {});

/// The part of a series' errors that does not last from one sample to the next.
double scatterOf(std::span<const double> errors);

}  // namespace digestwin
