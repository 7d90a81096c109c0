#include "learn/forecast/physics_limits.h"

#include <cmath>

namespace digestwin {
namespace {

/// Missing if no planned feed has a known strength.
double plannedPotential(const LogView& view, int row) {
    double sum = kMissing;
    for (std::size_t feed = 0; feed < view.feedCount(); ++feed) {
        const double potential = view.feed(feed)[row] * view.potentialPerFeed(feed);
        if (!std::isnan(potential)) sum = std::isnan(sum) ? potential : sum + potential;
    }
    return sum;
}

/// The load of the last week at `row`, against that at `origin`. By amount if its strength is
/// unknown.
double loadGrowth(const LogView& view, int origin, int row) {
    double before = view.potential().meanAt(origin, Memory::Week);
    double after = view.potential().meanAt(row, Memory::Week);
    if (std::isnan(before)) {
        before = after = 0;
        for (std::size_t feed = 0; feed < view.feedCount(); ++feed) {
            before += view.feed(feed).meanAt(origin, Memory::Week);
            after += view.feed(feed).meanAt(row, Memory::Week);
        }
    }
    return before > 0 ? after / before : 1;
}

}  // namespace

Path ceilingsOf(const LogView& view) {
    const KnownSeries potential = view.potential();
    const int days = std::max(1, static_cast<int>(std::lround(view.retentionDays())));
    double largest = 0;
    int known = 0;
    for (int row = view.origin() - days + 1; row <= view.origin(); ++row) {
        if (std::isnan(potential[row])) continue;
        largest = std::max(largest, potential[row]);
        ++known;
    }
    Path ceilings(view.horizon(), kMissing);
    for (int lead = 1; lead <= view.horizon() && 2 * known >= days && largest > 0; ++lead) {
        largest = std::fmax(largest, plannedPotential(view, view.origin() + lead));
        ceilings[lead - 1] = largest;
    }
    return ceilings;
}

double souringLimit(const LogView& hindsight, int origin, int row) {
    constexpr int kSampleLifeDays = 7;
    const KnownSeries ratio = hindsight.vfaOverAlkalinity();
    const double then = ratio.heldAt(row, kSampleLifeDays);
    const bool worsened =
        then >= hindsight.warningRatio() && then > ratio.heldAt(origin, kSampleLifeDays);
    if (!worsened) return kMissing;
    return hindsight.target().heldAt(origin) * loadGrowth(hindsight, origin, row);
}

}  // namespace digestwin
