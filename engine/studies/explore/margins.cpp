#include "studies/explore/margins.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <boost/math/tools/minima.hpp>

namespace digestwin {
namespace {

constexpr double kReach = 1000;

/// Going from `own` towards `bad` while `good` holds, or else towards `fallback` until it does,
/// the good side of the first change.
double edgeOf(const std::function<bool(double)>& good, double own, double bad, double fallback) {
    constexpr double kStride = 1.1;
    const bool goodNow = good(own);
    const double end = goodNow ? bad : fallback;
    double near = own;
    double far = own;
    do {
        if (far == end || far == 0) return kMissing;
        near = far;
        far = end > own ? std::min(end, near * kStride) : std::max(end, near / kStride);
    } while (good(far) == goodNow);
    while (std::abs(far - near) > 1e-6 * near) {
        const double middle = std::midpoint(near, far);
        (good(middle) == goodNow ? near : far) = middle;
    }
    return goodNow ? near : far;
}

}  // namespace

Margins marginsOf(const SteadyPlant& plant, const Monitor& monitor) {
    const double flow = plant.flowM3PerDay();
    const double strength = plant.strength();
    const auto at = [&](double someFlow, double someStrength) {
        monitor.throwIfCancelled();
        return plant.at(someFlow, someStrength);
    };
    const auto worksOn = [&](double some) { return at(flow, some).works(); };
    const double weakest = strength / kReach;
    const double strongest = std::max(strength, plant.strengthParameter().maximum);
    return {.now = at(flow, strength),
            .mostFlowM3PerDay = edgeOf([&](double some) { return at(some, strength).works(); },
                                       flow, flow * kReach, flow / kReach),
            .mostStrength = edgeOf(worksOn, strength, strongest, weakest),
            .leastStrength = edgeOf(worksOn, strength, weakest, strongest),
            .mostSafeFlowM3PerDay =
                edgeOf([&](double some) { return at(some, strength).regime == Regime::Working; },
                       flow, flow * kReach, flow / kReach)};
}

double bestFlowOf(const SteadyPlant& plant, double mostM3PerDay, const Monitor& monitor) {
    const auto loss = [&](double flow) {
        monitor.throwIfCancelled();
        const SteadyState state = plant.at(flow, plant.strength());
        return state.works() ? -state.methaneNlPerDay : 0;
    };
    // It starts from the upper end, and keeps that unless it finds better.
    return boost::math::tools::brent_find_minima(loss, mostM3PerDay / 100, mostM3PerDay, 14).first;
}

}  // namespace digestwin
