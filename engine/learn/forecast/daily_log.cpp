#include "learn/forecast/daily_log.h"

#include <cmath>

namespace digestwin {

Track::Track(Column column) : Column(std::move(column)) {
    int last = -1;
    for (int row = 0; row < std::ssize(values); ++row) {
        if (!std::isnan(values[row])) last = row;
        lastKnown.push_back(last);
    }
    // Weights fade by the calendar, so a gap or a weekly sample does not stretch the memory.
    for (std::size_t memory = 0; memory < means.size(); ++memory) {
        const double kept = std::exp(-1.0 / kMemoryDays.at(memory));
        double weight = 0;
        double mean = kMissing;
        for (const double value : values) {
            weight *= kept;
            if (!std::isnan(value)) {
                weight += 1;
                mean = std::isnan(mean) ? value : std::lerp(mean, value, 1 / weight);
            }
            means.at(memory).push_back(mean);
        }
    }
}

}  // namespace digestwin
