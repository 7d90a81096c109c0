#pragma once

#include <cstdint>

#include "learn/regressor.h"

namespace digestwin {

/// Ridge regression on standardised features, with its penalty from generalised cross-validation.
///
/// Where the samples group their features, the fit is made for a plant's log, with linear terms
/// only: each group has a penalty of its own, rows with large errors count less (Huber's loss), and
/// each feature is held within the middle 98 % of its training values.
///
/// A missing value counts as the training mean. A value far outside the training range is drawn
/// back to half that range beyond it, so that one mistyped cell cannot give a wild prediction.
/// Its SHAP values are exact, with the training rows as the background.
class Ridge final : public Regressor {
public:
    enum class Terms : std::uint8_t { Linear, WithProducts };

    static constexpr const char* kKind = "ridge";

    explicit Ridge(Terms terms) : terms_(terms) {}
    explicit Ridge(const SavedModel& saved);

    void fit(const Samples& samples, const Monitor& monitor) override;
    [[nodiscard]] std::vector<double> predict(const FeatureRows& rows) const override;
    [[nodiscard]] Attributions explain(const FeatureRows& rows) const override;
    [[nodiscard]] SavedModel save() const override;

    /// The sizes of its weights.
    [[nodiscard]] std::vector<double> importances() const override;

private:
    struct Scaling {
        double mean = 0;
        double inverseDeviation = 0;
        double lowest = 0;
        double highest = 0;
    };

    /// The product of two features, or one feature alone if `second` is the count of features.
    struct Term {
        std::size_t first = 0;
        std::size_t second = 0;
        double mean = 0;
        double weight = 0;
    };

    static Scaling scalingOf(const FeatureRows& rows, std::size_t feature, bool robust);

    void listTerms(std::size_t width);

    /// Fits the weights, with each row counting as much as its trust.
    void solve(const Samples& samples, std::span<const double> trust, double overlap,
               const Monitor& monitor);

    /// The standardised features of a row, and then 1.
    void standardise(const FeatureRows& rows, std::size_t row, std::vector<double>& z) const;

    Terms terms_;
    std::vector<Scaling> scalings_;
    std::vector<Term> model_;
    double meanTarget_ = 0;
};

}  // namespace digestwin
