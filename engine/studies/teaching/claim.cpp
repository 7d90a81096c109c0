#include "studies/teaching/claim.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "core/named.h"
#include "studies/teaching/rate_curves.h"

namespace digestwin {
namespace {

using Values = std::vector<double>;

double correlationOf(const Values& a, const Values& b) {
    const auto count = static_cast<double>(a.size());
    const double products = std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    return (products - count * meanOf(a) * meanOf(b)) /
           ((count - 1) * deviationOf(a) * deviationOf(b));
}

std::map<std::string, double> numbersOf(const TrainingResult& model) {
    const Explanation& explanation = model.explanation;
    double gap = 0;
    for (std::size_t row = 0; row < explanation.testRows.size(); ++row) {
        const std::span shap = explanation.attributions.row(row);
        const double sum =
            std::reduce(shap.begin(), shap.end(), explanation.attributions.bases[row]);
        gap = std::max(gap, std::abs(sum - model.predicted[explanation.testRows[row]]));
    }
    const Metrics& own = model.scores.back().test;
    const Metrics& baseline = model.scores.front().test;
    std::map<std::string, double> numbers{{"R2", own.r2},
                                          {"RMSE", own.rmse},
                                          {"persistence R2", baseline.r2},
                                          {"skill", skillPercent(own.rmse, baseline.rmse)},
                                          {"SHAP base", explanation.attributions.bases.front()},
                                          {"SHAP gap", gap}};
    int place = 0;
    for (const auto& [feature, size] : explanation.ranking()) {
        const std::string& name = explanation.features[feature];
        numbers["SHAP size of " + name] = size;
        numbers["SHAP rank of " + name] = ++place;
        numbers["SHAP trend of " + name] =
            correlationOf(explanation.valuesOf(feature), explanation.shapOf(feature));
    }
    return numbers;
}

using OnDay = std::function<double(int day)>;

std::map<std::string, OnDay> seriesOf(const SimulationResult& twin, std::size_t tank) {
    std::map<std::string, OnDay> series;
    for (const Quantity& quantity : twin.run.quantities) {
        series[quantity.key] = [&quantity, tank](int day) {
            return quantity.series[quantity.perTank ? tank : 0][day - 1];
        };
    }
    series["D"] = [&twin](int day) { return twin.run.biomassLossPerDay[day - 1]; };
    using enum Episode::Kind;
    for (const auto& [name, kind] : {std::pair{"VFA/ALK warning", Stability},
                                     {"pH warning", Ph},
                                     {"washout warning", Washout}}) {
        series[name] = [&twin, tank, wanted = kind](int day) {
            return std::ranges::any_of(twin.episodes, [&](const Episode& episode) {
                return episode.kind == wanted && !episode.stable() && episode.firstDay <= day &&
                       day <= episode.lastDay && episode.place == tankName(tank);
            });
        };
    }
    if (!hasRateCurves(*twin.scenario.model)) return series;
    series["mu1"] = std::bind_front(growthRateOf, std::cref(twin), RateLaw::Monod, tank);
    series["mu2"] = std::bind_front(growthRateOf, std::cref(twin), RateLaw::Haldane, tank);
    series["Haldane peak"] = [&twin](int day) {
        return std::ranges::max(rateFigure(twin, RateLaw::Haldane, day).series.front().y);
    };
    return series;
}

double reduced(const Values& values, Claim::Take take, int firstDay) {
    const auto dayOf = [&](Values::const_iterator at) {
        return at == values.end() ? kMissing : static_cast<double>(at - values.begin() + firstDay);
    };
    const auto least = std::ranges::min_element(values);
    const auto most = std::ranges::max_element(values);
    using enum Claim::Take;
    switch (take) {
    case Last: return values.back();
    case Mean: return meanOf(values);
    case Least: return *least;
    case Most: return *most;
    case DayOfLeast: return dayOf(least);
    case DayOfMost: return dayOf(most);
    case Swing: return 100 * (*most - *least) / meanOf(values);
    case Onset: return dayOf(std::ranges::find_if(values, [](double value) { return value != 0; }));
    }
    return kMissing;
}

double measureIn(const SceneResult& result, const Claim& claim) {
    const int tanks = result.scene.scenario.tanks();
    if (claim.tank >= tanks)
        throw InputError("tank is {}, but there are only {} tanks.", claim.tank + 1, tanks);
    std::map<std::string, OnDay> series =
        seriesOf(result.twin, claim.tank == Claim::kLastTank ? tanks - 1 : claim.tank);
    if (result.model) {
        for (const auto& [name, number] : numbersOf(*result.model))
            series[name] = [value = number](int) { return value; };
    }
    const OnDay& onDay =
        named(series, claim.of, [](const auto& entry) { return entry.first; }, "quantity").second;
    const int days = result.twin.run.days;
    if (claim.firstDay > days)
        throw InputError("It is about day {}, but the run ends on day {}.", claim.firstDay, days);
    const int lastDay = std::min(claim.lastDay, days);
    const int firstDay = claim.take == Claim::Take::Last ? lastDay : claim.firstDay;
    Values values;
    for (int day = firstDay; day <= lastDay; ++day) values.push_back(onDay(day));
    return reduced(values, claim.take, firstDay);
}

}  // namespace

double Claim::measure(const SceneResult& before, const SceneResult& after) const {
    if (when == When::Ratio) return measureIn(after, *this) / measureIn(before, *this);
    return measureIn(when == When::Before ? before : after, *this);
}

std::string Claim::subject() const {
    std::string text = of;
    if (tank != 0)
        text += tank == kLastTank ? " of the last tank" : fmt::format(" of tank {}", tank + 1);
    if (take != Take::Last) text += fmt::format(", {}", kTakes.at(static_cast<std::size_t>(take)));
    if (firstDay == lastDay) text += fmt::format(", on day {}", firstDay);
    if (when != When::After) text += fmt::format(", {}", kWhens.at(static_cast<std::size_t>(when)));
    return text;
}

std::string Claim::bounds() const {
    if (std::isinf(above)) return "below " + formatNumber(below);
    if (std::isinf(below)) return "above " + formatNumber(above);
    return fmt::format("between {} and {}", formatNumber(above), formatNumber(below));
}

}  // namespace digestwin
