#pragma once

#include <QJsonObject>

#include "core/monitor.h"
#include "core/sheet.h"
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

    // Of a forecast, on the test days.
    double unflaggedRmse = kMissing;
    double coveragePercent = kMissing;  ///< Of its 90 % interval,
    double intervalWidth = kMissing;    ///< and the mean width of that.
};

/// Scores the whole, and each of its consecutive folds that has five days or more.
ModelScore scoreModel(std::string model, std::span<const double> observed,
                      std::span<const double> predicted, std::span<const std::size_t> foldSizes);

/// The SHAP values of some of the test days.
struct Explanation {
    struct Rank {
        std::size_t feature;
        double size;  ///< The mean absolute SHAP value.
    };

    std::vector<std::string> features;
    std::vector<std::string> units;     ///< Of each feature's value.
    std::vector<std::size_t> testRows;  ///< For each row of `attributions`.
    Attributions attributions;
    std::vector<double> values;  ///< The features' own, laid out as their SHAP values are.

    /// The largest first.
    [[nodiscard]] std::vector<Rank> ranking() const;

    // For each row.
    [[nodiscard]] std::vector<double> shapOf(std::size_t feature) const;
    [[nodiscard]] std::vector<double> valuesOf(std::size_t feature) const;
};

/// A trained network, kept to be looked into.
struct Checkpoint {
    std::string name;
    SavedModel model;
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
    std::vector<Column>
        details;  ///< Of a forecast: `lower`, `upper`, and then its audit and flags.

    Explanation explanation;
    std::vector<Loss> losses;
    std::vector<Sheet> sheets;  ///< Some of those that kSheetIds lists.
    std::vector<Checkpoint> checkpoints;
    PlantAudit audit;
    std::vector<std::string> notes;
    QJsonObject manifest;

    // What a project needs to keep it: the scenario or the file that it learned from, and the
    // model.
    std::optional<Scenario> scenario;
    std::shared_ptr<const Source> source;
    std::function<SavedModel()> saveModel;

    [[nodiscard]] const ModelScore& scoreOf(std::string_view name) const;

    /// Null if it has no such sheet.
    [[nodiscard]] const Sheet* sheet(std::string_view id) const;

    /// With the target's unit beside it, if it has errors or gas.
    [[nodiscard]] std::string csvOf(const Sheet& own) const;

    /// With the caption and the synthetic mark of a figure of the chosen model.
    [[nodiscard]] Figure labelled(Figure figure) const;

    /// The scores as text, with a row of headings.
    [[nodiscard]] std::vector<std::vector<std::string>> scoreRows() const;

    [[nodiscard]] Table predictionsTable() const;

    /// A row for each day that was explained: the prediction, the base value, and each feature.
    [[nodiscard]] Table shapTable() const;

    /// The features' own values on the same days.
    [[nodiscard]] Table featureTable() const;
};

inline constexpr const char* kPersistence = "persistence";

inline constexpr std::array kSheetIds{
    "leaderboard", "folds",        "weights",         "audit",          "importance",  "epochs",
    "windows",     "window-seeds", "ablation",        "ablation-seeds", "calibration", "shares",
    "learners",    "comparison",   "comparison-days", "noise",          "free-run"};

/// XGBoost's gain by feature, the largest first. Features of one name count as one.
Sheet importanceSheet(const std::vector<std::string>& features, const std::vector<double>& gains);

/// With its sheets, but for those that have a row for each day or epoch.
QJsonObject toJson(const TrainingResult& result);

/// A monitor that also keeps each loss in `losses`.
Monitor recordingLosses(const Monitor& monitor, std::vector<Loss>& losses);

}  // namespace digestwin
