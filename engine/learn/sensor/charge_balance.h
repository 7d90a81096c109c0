#pragma once

#include <optional>

#include "learn/learners/linear_regression.h"

namespace digestwin {

/// In mmol/L at 35 °C, with the constants of ADM1.
double bicarbonateOf(double ph, double pco2Bar);

/// Where the readings of the acid-base chemistry stand among a sensor's inputs.
struct ChemistryPlaces {
    std::optional<std::size_t> ph;
    std::optional<std::size_t> pco2;
    std::optional<std::size_t> tan;

    [[nodiscard]] bool complete() const { return ph && pco2 && tan; }

    /// Takes them from the first three numbers, as `numbers` gives them.
    static ChemistryPlaces of(const SavedModel& saved);
    [[nodiscard]] std::vector<double> numbers() const;
};

/// VFA = a ammonium - b bicarbonate + other ions, as a liquid has no net charge. The three
/// constants are fitted, so they also take in the units, the temperature and the ions' activities.
class IonRegression final : public Regressor {
public:
    static constexpr const char* kKind = "charge-balance";

    /// They must be complete.
    explicit IonRegression(const ChemistryPlaces& places) : places_(places) {}
    explicit IonRegression(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override {
        return {kKind, places_.numbers(), {}, {line_.save()}};
    }

private:
    [[nodiscard]] std::vector<double> ionsOf(const FeatureRows& rows) const;

    ChemistryPlaces places_;
    LinearRegression line_;
};

}  // namespace digestwin
