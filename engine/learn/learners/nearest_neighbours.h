#pragma once

#include <cstdint>

#include "learn/regressor.h"

namespace digestwin {

/// The mean target of the five nearest samples. Its features must be z-scored.
class NearestNeighbours final : public Regressor {
public:
    static constexpr const char* kKind = "neighbours";

    enum class Weights : std::uint8_t { Uniform, Distance };

    explicit NearestNeighbours(Weights weights) : weights_(weights) {}
    explicit NearestNeighbours(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override;

private:
    Weights weights_;
    std::vector<double> targets_;
    std::vector<double> features_;
};

}  // namespace digestwin
