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

/// The anchor of a History, and the mean of two robust linear models of the change since. Each of
/// their terms is held within its training range, so the sensor follows the laboratory to any
/// level.
///
/// Where the pH falls below what it learnt from, chemistry takes over: of the bicarbonate that is
/// then lost, the same share counts as acid as did in training. On a plant whose pH follows its
/// alkalinity, and not its VFA, that share is none.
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

    /// In the target's unit, if the usual pCO2 is that of most digesters.
    [[nodiscard]] double bicarbonateAt(std::span<const double> row, History::Place place) const;

    /// The anchors, with the acid of a fall in pH.
    [[nodiscard]] std::vector<double> startsOf(const FeatureRows& rows) const;
    [[nodiscard]] SampleSet termsOf(const FeatureRows& rows, View view) const;

    ChemistryPlaces places_;
    double unitsPerMmol_ = 0;
    double usualPco2_ = 1;
    double leastBicarbonate_ = 0;
    double acidShare_ = 0;
    LastValue last_;
    std::array<Ridge, 2> changes_{Ridge(Ridge::Terms::Linear), Ridge(Ridge::Terms::Linear)};
};

}  // namespace digestwin
