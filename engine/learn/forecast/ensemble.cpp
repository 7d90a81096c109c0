#include "learn/forecast/ensemble.h"

#include <algorithm>

namespace digestwin {

Ensemble::Ensemble(const SavedModel& saved) : weights_(saved.numbers) {
    saved.require(!saved.parts.empty() && saved.parts.size() == weights_.size());
    for (const SavedModel& part : saved.parts) members_.push_back(loadForecaster(part));
}

SavedModel Ensemble::save() const {
    SavedModel saved{kKind, weights_};
    for (const auto& member : members_) saved.parts.push_back(member->save());
    return saved;
}

// Moves the best amount of weight between two members, and again between the next two.
std::vector<double> Ensemble::bestWeights(const std::vector<std::vector<double>>& errors) {
    constexpr std::size_t kFewestDays = 10;
    constexpr std::size_t kMoves = 60;
    const std::size_t count = errors.size();
    std::vector<double> weights(count, 1 / static_cast<double>(count));
    for (std::size_t move = 0; move < kMoves && errors.front().size() >= kFewestDays; ++move) {
        const std::size_t from = move % count;
        const std::size_t to = (from + 1 + move / count % (count - 1)) % count;
        double along = 0;
        double apart = 0;
        for (std::size_t day = 0; day < errors.front().size(); ++day) {
            double error = 0;
            for (std::size_t i = 0; i < count; ++i) error += weights[i] * errors[i][day];
            const double difference = errors[from][day] - errors[to][day];
            along += error * difference;
            apart += difference * difference;
        }
        const double moved = apart > 0 ? std::clamp(along / apart, -weights[to], weights[from]) : 0;
        weights[from] -= moved;
        weights[to] += moved;
    }
    return weights;
}

Path Ensemble::forecast(const LogView& view) const {
    Path path(view.horizon());
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (weights_[i] == 0) continue;
        std::ranges::transform(path, members_[i]->forecast(view), path.begin(),
                               [&](double sum, double gas) { return sum + weights_[i] * gas; });
    }
    return path;
}

ExplainedForecast Ensemble::explain(const LogView& view) const {
    ExplainedForecast sum;
    for (std::size_t i = 0; i < members_.size(); ++i) {
        ExplainedForecast own = members_[i]->explain(view);
        sum.base += weights_[i] * own.base;
        for (Contribution& part : own.parts) {
            part.shap *= weights_[i];
            sum.add(std::move(part));
        }
    }
    return sum;
}

}  // namespace digestwin
