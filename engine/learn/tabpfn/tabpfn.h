#pragma once

#include "core/random.h"
#include "learn/regressor.h"
#include "learn/tabpfn/weights.h"

namespace digestwin {

struct TabPfnOptions {
    /// Of more samples, it takes this many at random. Time grows with up to the square of it.
    std::size_t contextRows = 1000;
    Seed seed = kDefaultSeed;

    /// Predicting takes a millisecond or more a row, and throws Cancelled from when this is
    /// stopped.
    std::stop_token stop;
};

/// A pretrained transformer that learns by reading its samples (Hollmann et al. 2025). No feature
/// may be missing. Several threads may predict at once.
class TabPfn final : public Regressor {
public:
    static constexpr const char* kKind = "tabpfn";
    static constexpr std::size_t kMostContextRows = 10'000;
    static constexpr std::size_t kMostFeatures = 50;

    explicit TabPfn(std::shared_ptr<const TabPfnWeights> weights, TabPfnOptions options = {});

    /// Takes the weights from the user's cache, and reads the samples again, which takes as long as
    /// `fit`. If the same weights are not there, it throws an InputError that says how to get them.
    explicit TabPfn(const SavedModel& saved);
    ~TabPfn() override;

    void fit(const Samples& samples, const Monitor& monitor) override;

    /// The mean of each row's distribution.
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] std::vector<double> quantiles(const FeatureRows& rows,
                                                std::span<const double> levels) const override;

    /// With the samples and the name of the weights, but not the weights.
    [[nodiscard]] SavedModel save() const override;

    /// Gives each row in turn the probabilities of the weights' bars.
    void forEachDistribution(const FeatureRows& rows,
                             const std::function<void(std::span<const double>)>& visit) const;

private:
    struct Fitted;

    std::shared_ptr<const TabPfnWeights> weights_;
    TabPfnOptions options_;
    std::unique_ptr<const Fitted> fitted_;
};

}  // namespace digestwin
