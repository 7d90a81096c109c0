#pragma once

#include <array>

#include "learn/ridge.h"
#include "learn/sensor/charge_balance.h"

namespace digestwin {

/// A row of what is known about a day, for the sensors that start from the laboratory. It is a
/// block of four values for the target, and one for each input. Any value may be missing.
struct History {
    static constexpr std::size_t kBlock = 4;

    /// The target's block has the anchor, which is the last value that may be used, and then its
    /// fading means as they stood on that day.
    static constexpr std::array kTargetHalfLives{2.0, 7.0, 45.0};

    /// An input's block.
    enum Place : std::uint8_t { Today, RecentMean, AtAnchor, MeanAtAnchor };
    static constexpr double kRecentHalfLife = 3;
    static constexpr double kAnchorHalfLife = 7;
};

/// Persistence: the anchor of a History, or without one, the median of the training targets.
class LastValue final : public Regressor {
public:
    static constexpr const char* kKind = "last-value";

    LastValue() = default;
    explicit LastValue(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override { return {kKind, {median_}}; }

private:
    double median_ = 0;
};

/// The anchor of a History, and its change since.
///
/// Chemistry implies a change: by the charge balance, or with pH alone, as the bicarbonate that was
/// lost. That counts by the share that held in training, however large it is. On a plant whose pH
/// follows its alkalinity, and not its VFA, the share is none.
///
/// The rest is the mean of two robust linear models. Each of their terms is held within its
/// training range, so the sensor follows the laboratory to any level. They know nothing of an
/// anchor above all training targets, and fade out by half as much again.
class Anchored final : public Regressor {
public:
    static constexpr const char* kKind = "anchored";

    /// `unitsPerMmol` turns mmol/L into the target's unit, and is zero if the target is no VFA.
    Anchored(const ChemistryPlaces& places, double unitsPerMmol)
        : places_(places), unitsPerMmol_(unitsPerMmol) {}
    explicit Anchored(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override;

private:
    enum View : std::uint8_t {
        Levels,  ///< The anchor, each input, and its change since the anchor's day.
        Trends,  ///< Only differences from fading means.
    };

    /// The inputs at that place of each row.
    static SampleSet inputsAt(const FeatureRows& rows, History::Place place);

    /// In the target's unit, and but for a constant. Missing where chemistry says nothing.
    [[nodiscard]] std::vector<double> acidAt(const FeatureRows& rows, History::Place place) const;
    [[nodiscard]] std::vector<double> impliedChanges(const FeatureRows& rows) const;

    /// The anchors, with their share of those.
    [[nodiscard]] std::vector<double> startsOf(const FeatureRows& rows) const;
    [[nodiscard]] SampleSet termsOf(const FeatureRows& rows, View view) const;

    ChemistryPlaces places_;
    double unitsPerMmol_ = 0;
    double usualPco2_ = 1;
    double acidShare_ = 0;
    double highest_ = 0;  ///< Of the training targets.
    std::optional<IonRegression> balance_;
    LastValue last_;
    std::array<Ridge, 2> changes_{Ridge(Ridge::Terms::Linear), Ridge(Ridge::Terms::Linear)};
};

}  // namespace digestwin
