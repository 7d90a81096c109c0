#pragma once

#include "learn/forecast/forecaster.h"
#include "studies/forecast/options.h"
#include "studies/plant_twin/plant_record.h"

namespace digestwin {

/// The twin, calibrated on the gas of the history. For a forecast it runs through the weeks before
/// the origin and on to the horizon, and adds as much of its recent error as usually lasts.
class TwinForecaster final : public Forecaster {
public:
    static constexpr const char* kKind = "twin";

    /// Takes the plant's volume and the columns' units from the options, and none of their values.
    explicit TwinForecaster(const ForecastOptions& options);
    explicit TwinForecaster(const SavedModel& saved);

    void fit(const LogView& history, const Monitor& monitor) override;
    [[nodiscard]] Path forecast(const LogView& view) const override;
    [[nodiscard]] ExplainedForecast explain(const LogView& view) const override;
    [[nodiscard]] SavedModel save() const override;

private:
    /// The twin's own gas, and its correction, on each day up to the horizon.
    [[nodiscard]] std::pair<Path, Path> partsOf(const LogView& view) const;

    /// The rows from `first` up to `end`. After the origin, it has the feed that is expected.
    [[nodiscard]] PlantRecord recordOf(const LogView& view, int first, int end) const;

    void assumeWhatIsUnknown(const LogView& history, int first);
    void learnCorrections(std::span<const double> errors, int horizon);

    Scenario scenario_;
    Seed seed_ = kDefaultSeed;
    bool methane_ = false;
    bool gasAtEndOfDay_ = false;
    double perTwinUnit_ = kMissing;
    double volumeM3_ = kMissing;  ///< Of the plant.
    std::vector<double> m3PerUnit_;
    std::vector<Role> sampled_;

    double usualGas_ = 0;
    double largestError_ = 0;             ///< One beyond it is taken for a fault of the meter.
    std::vector<double> largestAmounts_;  ///< Of each feed. More is cut back, as a likely slip.
    std::vector<double> usualStates_;
    std::vector<double> lasting_;  ///< For each lead, the shares of the last and of the mean error.
};

/// Adds the temperature and the feeds' samples, and notes what the twin has to assume.
void addTwinInputs(const ForecastOptions& options, PlantPhysics& physics,
                   std::vector<std::string>& notes);

}  // namespace digestwin
