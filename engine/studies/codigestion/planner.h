#pragma once

#include "studies/codigestion/feed_plan.h"
#include "studies/codigestion/feed_program.h"
#include "studies/forecast/fitted_forecast.h"

namespace digestwin {

/// Plans the feed by a forecast study's Gompertz model or hybrid, from the end of its log.
class Planner {
public:
    explicit Planner(FittedForecast model, std::shared_ptr<const PlantLog> newerLog = {},
                     const Monitor& monitor = {});

    /// Whether a stored run's summary is that of a study of such a model, with the feed plan known.
    static bool suits(const QJsonObject& summary);

    /// Throws InputError unless it is such a study.
    static TrainingResult suitable(TrainingResult result);

    [[nodiscard]] const FittedForecast& model() const { return model_; }

    /// The most days that it can plan.
    [[nodiscard]] int horizon() const { return present_.log.horizon; }

    /// The recent gas as the demand, within the amounts and changes of the last 90 days.
    [[nodiscard]] PlanProblem proposal() const;

    /// A day's demand from each row of a table. If it has the log's kind of days, they must fit.
    [[nodiscard]] std::vector<double> readDemand(const std::string& path,
                                                 const ReadOptions& read) const;

    /// Solves the linear program, and again with the hybrid's correction to the last solution.
    [[nodiscard]] FeedPlan solve(const PlanProblem& given) const;

    /// What these amounts would give, and which limits they break.
    [[nodiscard]] FeedPlan evaluate(const PlanProblem& given, const FeedAmounts& amounts) const;

private:
    /// A stock and a price are of kg, say, where the feed is in kg/h.
    [[nodiscard]] PlanProblem perUnitOfFeed(PlanProblem problem) const;
    [[nodiscard]] LinearPlant linearPlantOf(const PlanProblem& problem) const;
    [[nodiscard]] std::vector<double> loadingPerUnit(const PlanProblem& problem) const;
    [[nodiscard]] double amountAt(int row, std::size_t feed) const;
    void noteBrokenLimits(const PlanProblem& problem, FeedPlan& plan) const;

    FittedForecast model_;
    FittedForecast::Present present_;
    std::string title_;
};

/// The study that gives a planner, of a log's first column of gas and its feeds by role. Throws
/// InputError if it has none.
ForecastOptions planningOptionsFor(InputFile log, int days, const FeedstockLibrary& library);

}  // namespace digestwin
