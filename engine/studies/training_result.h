#pragma once

#include <QJsonObject>

#include "core/monitor.h"
#include "core/table.h"
#include "learn/metrics.h"
#include "learn/samples.h"
#include "learn/saved_model.h"
#include "process/scenario.h"
#include "studies/plant_warnings.h"

namespace digestwin {

struct ModelScore {
    std::string model;
    Metrics test;
    std::vector<double> foldRmse;      ///< Over consecutive parts of the test days.
    double validationRmse = kMissing;  ///< Where a choice was made on days before the test.
};

/// Scores the whole, and each of its consecutive folds that has five days or more.
ModelScore scoreModel(std::string model, std::span<const double> observed,
                      std::span<const double> predicted, std::span<const std::size_t> foldSizes);

/// The SHAP values of some of the test days.
struct Explanation {
    std::vector<std::string> features;
    std::vector<std::size_t> testRows;  ///< For each row of `attributions`.
    Attributions attributions;

    /// Each feature with its mean absolute value, the largest first.
    [[nodiscard]] std::vector<std::pair<std::string, double>> ranking() const;
};

/// What a surrogate or a forecast study found. Unless it is Completed, only `outcome` is set.
struct TrainingResult {
    Outcome outcome = Outcome::Completed;
    std::string title;
    std::string targetLabel;  ///< Methane, or total biogas.
    std::string unit;
    bool synthetic = false;
    Calendar calendar = Calendar::DayNumbers;

    std::string model;  ///< The one whose predictions are below.
    std::string decision;
    std::vector<ModelScore> scores;  ///< Persistence comes first.

    std::vector<int> testDays;
    std::vector<double> observed;
    std::vector<double> predicted;
    std::vector<double> persistence;

    Explanation explanation;
    std::vector<Loss> losses;
    PlantAudit audit;
    std::vector<std::string> notes;
    QJsonObject manifest;

    // What a project needs to keep it: the scenario or the file that it learned from, and the
    // model.
    std::optional<Scenario> scenario;
    std::shared_ptr<const Source> source;
    std::function<SavedModel()> saveModel;  ///< A forecast's is that of its last fold.

    [[nodiscard]] const ModelScore& scoreOf(std::string_view name) const;

    /// The scores as text, with a row of headings.
    [[nodiscard]] std::vector<std::vector<std::string>> scoreRows() const;

    [[nodiscard]] Table predictionsTable() const;

    /// A row for each day that was explained: the prediction, the base value, and each feature.
    [[nodiscard]] Table shapTable() const;
};

inline constexpr const char* kPersistence = "persistence";

QJsonObject toJson(const TrainingResult& result);

/// A monitor that also keeps each loss in `losses`.
Monitor recordingLosses(const Monitor& monitor, std::vector<Loss>& losses);

}  // namespace digestwin
