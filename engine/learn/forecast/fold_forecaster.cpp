#include "learn/forecast/fold_forecaster.h"

#include <algorithm>

#include "learn/forecast/gompertz_forecaster.h"
#include "learn/metrics.h"
#include "learn/shapley.h"

namespace digestwin {
namespace {

constexpr int kGasDays = 6;
constexpr int kFeedDays = 10;

/// The feature rows of the days after an origin. The first feature is the last gas, or error.
class Steps {
public:
    Steps(const LogView& view, bool hybrid) : view_(view), outlook_(view), hybrid_(hybrid) {
        for (int row = view.origin() - kGasDays + 1; row <= view.origin(); ++row) {
            const int measured = view.target().lastKnownRow(row);
            recent_.insert(recent_.begin(),
                           measured < 0 ? kMissing : view.target()[measured] - baseAt(measured));
        }
    }

    /// What the learners' answer is added to.
    [[nodiscard]] double baseAt(int row) const { return hybrid_ ? outlook_.gasAt(row) : 0; }

    [[nodiscard]] std::vector<double> rowAt(int lead) const {
        const int row = view_.origin() + lead;
        std::vector<double> features(recent_.begin(), recent_.begin() + kGasDays);
        std::array<double, kFeedDays> totals{};
        for (std::size_t feed = 0; feed < view_.feedCount(); ++feed) {
            features.push_back(outlook_.amountAt(row, feed));
            for (int back = 0; back < kFeedDays; ++back)
                totals.at(back) += outlook_.amountAt(row - back, feed);
        }
        features.insert(features.end(), {meanOf(totals), deviationOf(totals)});
        return features;
    }

    /// Returns the forecast of the next day, which then counts as its gas.
    double advance(int lead, const FoldEnsemble& ensemble) {
        const std::vector<double> row = rowAt(lead);
        const double base = baseAt(view_.origin() + lead);
        const double gas = std::max(0.0, base + ensemble.predict({row, row.size()}).front());
        recent_.insert(recent_.begin(), gas - base);
        return gas;
    }

private:
    const LogView& view_;
    GompertzOutlook outlook_;
    bool hybrid_;
    std::vector<double> recent_;  ///< The latest first.
};

}  // namespace

FoldForecaster::FoldForecaster(const SavedModel& saved)
    : ensemble_(saved.parts.empty() ? saved : saved.parts.front()) {
    if (saved.parts.size() > 1) gompertz_ = loadForecaster(saved.parts.back());
}

SavedModel FoldForecaster::save() const {
    SavedModel saved{.kind = kKind, .parts = {ensemble_.save()}};
    if (gompertz_) saved.parts.push_back(gompertz_->save());
    return saved;
}

void FoldForecaster::fit(const LogView& history, const Monitor& monitor) {
    constexpr int kLongestHistoryDays = 2000;
    std::vector<double> features;
    std::vector<double> targets;
    std::vector<double> persistence;
    const int last = history.target().lastKnownRow(history.origin());
    forEachPastOrigin(history, last - kLongestHistoryDays,
                      [&](const LogView& outcomes, const LogView& view) {
                          const double outcome = outcomes.target()[view.origin() + 1];
                          if (std::isnan(outcome)) return;
                          const Steps steps(view, gompertz_ != nullptr);
                          const double base = steps.baseAt(view.origin() + 1);
                          std::ranges::copy(steps.rowAt(1), std::back_inserter(features));
                          targets.push_back(outcome - base);
                          persistence.push_back(view.lastTarget() - base);
                      });
    ensemble_.fit({{features, features.size() / targets.size()}, targets}, persistence, monitor);
}

Path FoldForecaster::forecast(const LogView& view) const {
    if (ensemble_.empty())
        return gompertz_ ? gompertz_->forecast(view) : Persistence().forecast(view);
    Steps steps(view, gompertz_ != nullptr);
    Path path;
    for (int lead = 1; lead <= view.horizon(); ++lead)
        path.push_back(steps.advance(lead, ensemble_));
    return path;
}

ExplainedForecast FoldForecaster::explain(const LogView& view) const {
    Steps steps(view, gompertz_ != nullptr);
    for (int lead = 1; lead < view.horizon() && !ensemble_.empty(); ++lead)
        steps.advance(lead, ensemble_);
    const std::vector<double> row = steps.rowAt(view.horizon());

    std::vector<Contribution> players{{gompertz_ ? "Gompertz error of the last six days"
                                                 : view.target().name() + ", last six days",
                                       0, row.front(), view.target().unit()}};
    std::vector<std::size_t> playerOf(kGasDays, 0);
    for (std::size_t feed = 0; feed < view.feedCount(); ++feed) {
        playerOf.push_back(players.size());
        players.push_back({view.feed(feed).name() + "(t)", 0,
                           view.feed(feed).heldAt(view.origin() + view.horizon()),
                           view.feed(feed).unit()});
    }
    playerOf.resize(row.size(), players.size());
    players.push_back({"Total feed over ten days", 0, row[row.size() - 2]});

    ExplainedForecast result = gompertz_ ? gompertz_->explain(view) : ExplainedForecast();
    if (!ensemble_.empty()) {
        const Attributions shapley =
            shapleyOfRow(row, playerOf, std::array{kMissing},
                         [&](const FeatureRows& rows) { return ensemble_.predict(rows); });
        result.base += shapley.bases.front();
        for (std::size_t i = 0; i < players.size(); ++i) players[i].shap = shapley.values[i];
    } else if (!gompertz_) {
        players.front().shap = view.lastTarget();
    }
    for (Contribution& player : players) result.add(std::move(player));
    result.floorAtZero();
    return result;
}

}  // namespace digestwin
