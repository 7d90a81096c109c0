#include "learn/sensor/anchored.h"

#include <algorithm>
#include <cmath>

#include "learn/metrics.h"

namespace digestwin {
namespace {

constexpr double kUsualPco2Bar = 0.35;

double valueOf(std::span<const double> row, std::size_t input, History::Place place) {
    const std::size_t at = (input + 1) * History::kBlock + place;
    if (at >= row.size()) refuseModel(Anchored::kKind);
    return row[at];
}

}  // namespace

LastValue::LastValue(const SavedModel& saved) {
    saved.require(saved.numbers.size() == 1);
    median_ = saved.numbers.front();
}

void LastValue::fit(const Samples& samples, const Monitor& /*monitor*/) {
    median_ = quantileOf({samples.targets.begin(), samples.targets.end()}, 0.5);
}

std::vector<double> LastValue::predict(const FeatureRows& rows) const {
    std::vector<double> anchors = rows.column(0);
    std::ranges::replace_if(anchors, [](double value) { return std::isnan(value); }, median_);
    return anchors;
}

Anchored::Anchored(const SavedModel& saved) : places_(ChemistryPlaces::of(saved)) {
    saved.require(saved.numbers.size() == 7 && saved.parts.size() == 3);
    unitsPerMmol_ = saved.numbers[3];
    usualPco2_ = saved.numbers[4];
    leastBicarbonate_ = saved.numbers[5];
    acidShare_ = saved.numbers[6];
    last_ = LastValue(saved.parts[0]);
    changes_ = {Ridge(saved.parts[1]), Ridge(saved.parts[2])};
}

SavedModel Anchored::save() const {
    SavedModel saved{kKind,
                     places_.numbers(),
                     {},
                     {last_.save(), changes_[Levels].save(), changes_[Trends].save()}};
    saved.numbers.insert(saved.numbers.end(),
                         {unitsPerMmol_, usualPco2_, leastBicarbonate_, acidShare_});
    return saved;
}

void Anchored::fit(const Samples& samples, const Monitor& monitor) {
    last_.fit(samples, monitor);
    if (places_.pco2)
        usualPco2_ =
            quantileOf(samples.features.column((*places_.pco2 + 1) * History::kBlock), 0.5);
    std::vector<double> bicarbonates;
    double together = 0;
    double alone = 0;
    for (std::size_t at = 0; at < samples.size(); ++at) {
        const std::span row = samples.features.row(at);
        const double lost = bicarbonateAt(row, History::AtAnchor) -
                            bicarbonates.emplace_back(bicarbonateAt(row, History::Today));
        const double product = lost * (samples.targets[at] - row.front());
        if (std::isnan(product)) continue;
        together += product;
        alone += lost * lost;
    }
    leastBicarbonate_ = quantileOf(bicarbonates, 0.02);
    acidShare_ = alone > 0 ? std::clamp(together / alone, 0.0, 1.0) : 0;
    std::vector<double> changes = startsOf(samples.features);
    std::ranges::transform(samples.targets, changes, changes.begin(), std::minus());
    for (const View view : {Levels, Trends}) {
        const SampleSet terms = termsOf(samples.features, view);
        // In one group, for the robust fit with one penalty.
        changes_.at(view).fit({terms.features(), changes, std::vector<int>(terms.width)}, monitor);
    }
}

std::vector<double> Anchored::predict(const FeatureRows& rows) const {
    std::vector<double> sums = startsOf(rows);
    for (const View view : {Levels, Trends}) {
        if (sums.empty()) break;
        std::ranges::transform(sums, changes_.at(view).predict(termsOf(rows, view).features()),
                               sums.begin(),
                               [](double sum, double change) { return sum + change / 2; });
    }
    return sums;
}

double Anchored::bicarbonateAt(std::span<const double> row, History::Place place) const {
    if (!places_.ph) return kMissing;
    const double pco2 = places_.pco2 ? valueOf(row, *places_.pco2, place) / usualPco2_ : 1;
    return unitsPerMmol_ * bicarbonateOf(valueOf(row, *places_.ph, place),
                                         kUsualPco2Bar * (std::isfinite(pco2) ? pco2 : 1));
}

std::vector<double> Anchored::startsOf(const FeatureRows& rows) const {
    std::vector<double> starts = last_.predict(rows);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const auto bicarbonate = [&](History::Place place) {
            return std::min(bicarbonateAt(rows.row(row), place), leastBicarbonate_);
        };
        const double lost = bicarbonate(History::AtAnchor) - bicarbonate(History::Today);
        if (!std::isnan(lost)) starts[row] += acidShare_ * lost;
    }
    return starts;
}

SampleSet Anchored::termsOf(const FeatureRows& rows, View view) const {
    using enum History::Place;
    std::vector<double> terms;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const std::span row = rows.row(at);
        const std::span means = row.subspan(1, History::kTargetHalfLives.size());
        if (view == Levels) {
            terms.push_back(row.front());
        } else {
            for (const double mean : means) terms.push_back(mean - row.front());
            // A spike falls back faster than a dip fills.
            terms.push_back(std::max(row.front() - means.back(), 0.0));
        }
        const auto add = [&](const auto& signal) {
            const double then = signal(view == Levels ? AtAnchor : MeanAtAnchor);
            terms.insert(terms.end(), {signal(Today) - then,
                                       view == Levels ? signal(Today) : signal(RecentMean) - then});
        };
        for (std::size_t input = 0; input + 1 < rows.width / History::kBlock; ++input)
            add([&](History::Place place) { return valueOf(row, input, place); });
        if (places_.pco2) add([&](History::Place place) { return bicarbonateAt(row, place); });
    }
    const std::size_t width = terms.size() / rows.size();
    return {std::move(terms), width};
}

}  // namespace digestwin
