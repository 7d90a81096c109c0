#include "learn/forecast/training_range.h"

#include <cmath>

namespace digestwin {

TrainingRange::TrainingRange(const LogView& history) {
    for (const KnownSeries& column : history.columns()) {
        auto& [least, most] = limits_.emplace_back(INFINITY, -INFINITY);
        for (int row = 0; row <= history.origin(); ++row) {
            least = std::fmin(least, column[row]);
            most = std::fmax(most, column[row]);
        }
    }
}

std::vector<std::string> TrainingRange::leftBy(const LogView& view, int lead) const {
    std::vector<std::string> names;
    auto limits = limits_.begin();
    for (const KnownSeries& column : view.columns()) {
        const auto [least, most] = *limits++;
        bool outside = false;
        for (int row = view.origin(); row <= view.origin() + lead; ++row) {
            const double value = column.heldAt(row, LogView::kInputLifeDays);
            outside |= value < least || value > most;
        }
        if (outside) names.push_back(column.name());
    }
    return names;
}

}  // namespace digestwin
