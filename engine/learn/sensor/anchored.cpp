#include "learn/sensor/anchored.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/metrics.h"

namespace digestwin {
namespace {

constexpr double kUsualPco2Bar = 0.35;

/// Through zero, with the outer twentieths of each drawn in, as an anchor may be mistyped.
double slopeOf(std::vector<double> x, std::vector<double> y) {
    for (std::vector<double>* values : {&x, &y}) {
        const double lowest = quantileOf(*values, 0.05);
        const double highest = quantileOf(*values, 0.95);
        for (double& value : *values) value = std::clamp(value, lowest, highest);
    }
    double together = 0;
    double alone = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        if (std::isnan(x[i] + y[i])) continue;
        together += x[i] * y[i];
        alone += x[i] * x[i];
    }
    return alone > 0 ? together / alone : 0;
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
    saved.require(saved.numbers.size() == 7 && saved.parts.size() >= 3);
    unitsPerMmol_ = saved.numbers[3];
    usualPco2_ = saved.numbers[4];
    acidShare_ = saved.numbers[5];
    highest_ = saved.numbers[6];
    last_ = LastValue(saved.parts[0]);
    changes_ = {Ridge(saved.parts[1]), Ridge(saved.parts[2])};
    if (saved.parts.size() > 3) balance_.emplace(saved.parts[3]);
}

SavedModel Anchored::save() const {
    SavedModel saved{kKind,
                     places_.numbers(),
                     {},
                     {last_.save(), changes_[Levels].save(), changes_[Trends].save()}};
    saved.numbers.insert(saved.numbers.end(), {unitsPerMmol_, usualPco2_, acidShare_, highest_});
    if (balance_) saved.parts.push_back(balance_->save());
    return saved;
}

void Anchored::fit(const Samples& samples, const Monitor& monitor) {
    constexpr std::size_t kFewestComplete = 10;
    last_.fit(samples, monitor);
    highest_ = std::ranges::max(samples.targets);
    const SampleSet today = inputsAt(samples.features, History::Today);
    if (places_.pco2) usualPco2_ = quantileOf(today.features().column(*places_.pco2), 0.5);
    std::vector<std::size_t> complete;
    for (std::size_t row = 0; places_.complete() && row < samples.size(); ++row) {
        const std::span own = today.features().row(row);
        if (!std::isnan(std::reduce(own.begin(), own.end()))) complete.push_back(row);
    }
    if (complete.size() >= kFewestComplete)
        balance_.emplace(places_).fit(Samples{today.features(), samples.targets}.select(complete),
                                      monitor);

    std::vector<double> changes = samples.features.column(0);
    std::ranges::transform(samples.targets, changes, changes.begin(), std::minus());
    acidShare_ = std::clamp(slopeOf(impliedChanges(samples.features), changes), 0.0, 1.0);
    std::ranges::transform(samples.targets, startsOf(samples.features), changes.begin(),
                           std::minus());
    // What follows a mistyped anchor would outweigh all else in the first round.
    const double wildest =
        3 * std::max(std::abs(quantileOf(changes, 0.05)), std::abs(quantileOf(changes, 0.95)));
    for (double& change : changes) change = std::clamp(change, -wildest, wildest);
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
        const std::vector<double> changes =
            changes_.at(view).predict(termsOf(rows, view).features());
        for (std::size_t row = 0; row < sums.size(); ++row) {
            const double anchor = rows.row(row).front();
            const double trust =
                highest_ > 0 && anchor > highest_ ? std::max(0.0, 3 - 2 * anchor / highest_) : 1;
            sums[row] += trust * changes[row] / 2;
        }
    }
    return sums;
}

SampleSet Anchored::inputsAt(const FeatureRows& rows, History::Place place) {
    if (rows.width % History::kBlock != 0) refuseModel(kKind);
    SampleSet inputs{.width = rows.width / History::kBlock - 1};
    for (std::size_t at = place; at < rows.values.size(); at += History::kBlock) {
        if (at % rows.width >= History::kBlock) inputs.values.push_back(rows.values[at]);
    }
    return inputs;
}

std::vector<double> Anchored::acidAt(const FeatureRows& rows, History::Place place) const {
    const SampleSet inputs = inputsAt(rows, place);
    if (balance_) return balance_->predict(inputs.features());
    std::vector<double> acid(rows.size(), kMissing);
    if (!places_.ph) return acid;
    if (std::max(*places_.ph, places_.pco2.value_or(0)) >= inputs.width) refuseModel(kKind);
    for (std::size_t row = 0; row < acid.size(); ++row) {
        const std::span own = inputs.features().row(row);
        const double pco2 = places_.pco2 ? own[*places_.pco2] / usualPco2_ : 1;
        acid[row] =
            -unitsPerMmol_ *
            bicarbonateOf(own[*places_.ph], kUsualPco2Bar * (std::isfinite(pco2) ? pco2 : 1));
    }
    return acid;
}

std::vector<double> Anchored::impliedChanges(const FeatureRows& rows) const {
    std::vector<double> changes = acidAt(rows, History::Today);
    std::ranges::transform(changes, acidAt(rows, History::AtAnchor), changes.begin(), std::minus());
    return changes;
}

std::vector<double> Anchored::startsOf(const FeatureRows& rows) const {
    std::vector<double> starts = last_.predict(rows);
    std::ranges::transform(starts, impliedChanges(rows), starts.begin(),
                           [&](double anchor, double change) {
                               return std::isnan(change) ? anchor : anchor + acidShare_ * change;
                           });
    return starts;
}

SampleSet Anchored::termsOf(const FeatureRows& rows, View view) const {
    using enum History::Place;
    std::array<std::vector<double>, History::kBlock> acid;
    for (const History::Place place : {Today, RecentMean, AtAnchor, MeanAtAnchor})
        acid.at(place) = acidAt(rows, place);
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
        for (std::size_t block = History::kBlock; block < rows.width; block += History::kBlock)
            add([&](History::Place place) { return row[block + place]; });
        if (!places_.pco2) continue;
        add([&](History::Place place) { return acid.at(place)[at]; });
        // So that the noise of the anchor's own readings can be taken out again.
        terms.push_back(acid[AtAnchor][at] - acid[MeanAtAnchor][at]);
    }
    const std::size_t width = terms.size() / rows.size();
    return {std::move(terms), width};
}

}  // namespace digestwin
