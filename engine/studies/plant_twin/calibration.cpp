// The calibration as a study: the split, the fit, and what it shows.
#include <algorithm>

#include "core/qt_text.h"
#include "core/text.h"
#include "data/dates.h"
#include "studies/manifest.h"
#include "studies/plant_twin/exhibits.h"
#include "studies/plant_twin/parameter_fit.h"
#include "studies/plant_twin/twin_studies.h"

namespace digestwin {
namespace {

int firstLaterDay(const std::string& given, const PlantRecord& record) {
    if (given.empty()) return record.days() * 4 / 5;
    if (given == TwinOptions::kNoLaterDays) return record.days();
    const int day = parseDay(given, record.calendar, "The first later day") - record.firstDay;
    if (day <= 0 || day >= record.days())
        throw InputError("The first later day is {}, but the log runs from {} to {}.", given,
                         formatDay(record.firstDay, record.calendar),
                         formatDay(record.firstDay + record.days() - 1, record.calendar));
    return day;
}

/// With the mean and the variation of the last weeks' feed, and their temperature.
Scenario onRecentFeed(Scenario scenario, const PlantRecord& record) {
    constexpr int kRecentDays = 56;
    const DrivenTwin twin(scenario, record);
    const FeedCod cod(scenario);
    std::vector<double> flows;
    std::vector<double> strengths;
    std::vector<double> celsius;
    double load = 0;
    for (int day = std::max(0, record.days() - kRecentDays); day < record.days(); ++day) {
        const DayInput input = twin.inputOn(day);
        flows.push_back(input.flowM3PerDay);
        celsius.push_back(input.celsius);
        if (input.flowM3PerDay > 0) strengths.push_back(cod.quantityFor(input.codGPerL));
        load += input.flowM3PerDay * input.codGPerL;
    }
    const std::vector<FeedQuantity>& feeds = scenario.model->feeds;
    const double flow = meanOf(flows);
    for (const auto& [key, value] : std::initializer_list<std::pair<std::string, double>>{
             {feeds[0].key, flow},
             {feeds[0].variationKey, deviationOf(flows) / flow},
             {feeds[1].key, flow > 0
                                ? cod.quantityFor(load / flow / static_cast<double>(flows.size()))
                                : kMissing},
             {feeds[1].variationKey, deviationOf(strengths) / meanOf(strengths)},
             {"T_tank", meanOf(celsius)}}) {
        if (!std::isnan(value)) setNearest(scenario.parameters, key, value);
    }
    return scenario;
}

std::string verdictOf(const ParameterFit& result, std::size_t index) {
    constexpr double kCloseCorrelation = 0.9;
    const SeriesFit::Estimate& estimate = result.fit.estimates[index];
    if (estimate.determined) return "determined";
    if (estimate.atBound) return "at a bound";
    std::vector<double> others = result.fit.correlations[index];
    others[index] = 0;
    const auto closest = std::ranges::max_element(others, {}, [](double r) { return std::abs(r); });
    return std::abs(*closest) < kCloseCorrelation
               ? "not determined"
               : "not determined: trades off with " + result.fitted[closest - others.begin()].key;
}

Sheet estimatesOf(const ParameterFit& result, const Scenario& before, int starts) {
    Sheet sheet{.id = "parameters",
                .title = "Parameters",
                .finding = fmt::format(
                    "A parameter is determined if its 95 % interval is within a factor of two. Of "
                    "{} starts, {} ended as well as the best.",
                    starts, result.fit.agreeingStarts),
                .headings = {{"parameter", "Parameter"},
                             {"unit", "Unit"},
                             {"before", "Before"},
                             {"value", "Fitted"},
                             {"lower", "95 % from"},
                             {"upper", "to"},
                             {"verdict", "Verdict"}}};
    for (std::size_t i = 0; i < result.fitted.size(); ++i) {
        const Parameter& parameter = result.fitted[i];
        const SeriesFit::Estimate& estimate = result.fit.estimates[i];
        sheet.rows.push_back({parameter.key, typesetUnit(parameter.unit),
                              twinValue(before, parameter.key), estimate.value, estimate.lower,
                              estimate.upper, verdictOf(result, i)});
    }
    return sheet;
}

void addCorrelations(Findings& findings, const ParameterFit& result) {
    Sheet sheet{.id = "correlations",
                .title = "Correlations",
                .finding = "Near 1 or -1, one parameter can make up for the other.",
                .headings = {{"parameter", "Parameter"}}};
    Figure figure{.id = "correlation-map",
                  .title = "Correlations",
                  .heatMap = HeatMap{
                      .rows = static_cast<int>(result.fitted.size()), .lowest = -1, .firstY = 0}};
    for (std::size_t i = 0; i < result.fitted.size(); ++i) {
        const Parameter& parameter = result.fitted[i];
        sheet.headings.push_back({parameter.key, std::to_string(i + 1)});
        sheet.rows.push_back({fmt::format("{}. {}", i + 1, parameter.key)});
        figure.x.names.push_back(std::to_string(i + 1));
        figure.y.names.push_back(fmt::format("{}. {}", i + 1, parameter.key));
        for (const double correlation : result.fit.correlations[i]) {
            sheet.rows.back().emplace_back(std::round(1000 * correlation) / 1000);
            figure.heatMap->values.push_back(correlation);
        }
    }
    findings.add(std::move(figure), {.section = "Parameters", .row = 1});
    findings.add(std::move(sheet), {.section = "Parameters", .row = 1});
}

void addSensitivities(Findings& findings, const ParameterFit& result) {
    Sheet sheet{.id = "sensitivities",
                .title = "Sensitivities",
                .finding =
                    "The effect is that of a factor of 2.7, in units of the measurements' scatter. "
                    "Its own share is what those proposed before it cannot imitate.",
                .headings = {{"parameter", "Parameter"},
                             {"effect", "Effect"},
                             {"own_share_percent", "Its own (%)"},
                             {"proposed", "Proposed"},
                             {"fitted", "Fitted"}}};
    Figure figure{.id = "sensitivity-bars",
                  .title = "Sensitivities",
                  .y = {"Effect, in units of the scatter"},
                  .series = {{.name = "Effect", .mark = Mark::Bars}}};
    for (const auto& [parameter, sensitivity] : result.ranked) {
        const bool fitted = std::ranges::count(result.fitted, parameter.key, &Parameter::key) > 0;
        sheet.rows.push_back({parameter.key, sensitivity.effect, 100 * sensitivity.ownShare,
                              sensitivity.proposed ? "yes" : "no", fitted ? "yes" : "no"});
        figure.categories.push_back(parameter.key);
        figure.series.front().y.push_back(sensitivity.effect);
    }
    findings.add(std::move(figure), {.section = "Sensitivities", .width = 2});
    findings.add(std::move(sheet), {.section = "Sensitivities", .width = 3});
}

/// Also fills the facts that name them, and notes the trusts.
std::string sentenceOnParameters(Findings& findings, const ParameterFit& result) {
    std::vector<std::string> open;
    std::size_t count = 0;
    for (std::size_t i = 0; i < result.fitted.size(); ++i) {
        const std::string& key = result.fitted[i].key;
        if (std::ranges::count(trustParameters(), key, &Parameter::key) > 0) {
            findings.notes.push_back(
                fmt::format("{} is fitted as well: the twin follows {:.0f} % of that input's "
                            "day-to-day changes, as the measurements do not bear out the rest.",
                            key, 100 * result.fit.estimates[i].value));
            continue;
        }
        ++count;
        if (!result.fit.estimates[i].determined) open.push_back(key);
    }
    std::vector<std::string> left;
    for (const auto& [parameter, sensitivity] : result.ranked) {
        if (!sensitivity.proposed &&
            std::ranges::count(result.fitted, parameter.key, &Parameter::key) == 0)
            left.push_back(parameter.key);
    }
    findings.facts["undetermined"] = toJson(open);
    findings.facts["not_identifiable"] = toJson(left);
    std::string text =
        fmt::format("The data determine {} of the {} fitted parameters{}.", count - open.size(),
                    count, open.empty() ? "" : ", but not " + joined(open));
    if (!left.empty())
        text +=
            fmt::format(" They cannot identify {} as well, which keep their values.", joined(left));
    return text;
}

}  // namespace

Findings calibrateTwin(const TwinOptions& options, const Monitor& monitor) {
    const TiedTwin twin = tie(options);
    const PlantRecord& record = twin.record;
    FitPlan plan{.endDay = firstLaterDay(options.testFrom, record),
                 .starts = options.settings.whole("starts"),
                 .seed = options.seed};
    std::ranges::transform(options.fit, std::back_inserter(plan.requests), FitRequest::parse);
    const std::vector<std::vector<double>> before = replay(twin.scenario, record, monitor);
    const ParameterFit result = fitParameters(twin.scenario, record, plan, monitor);
    const std::vector<std::vector<double>> after = replay(result.scenario, record, monitor);

    Findings findings = beginFindings(kCalibrationStudy, "Calibration on", options, twin);
    findings.scenario = onRecentFeed(result.scenario, record);
    findings.scenario->name = "Twin of " + options.log.name();
    findings.scenario->description =
        fmt::format("Calibrated on the days up to {}, and fed as in the log's last eight weeks.",
                    formatDay(record.firstDay + plan.endDay - 1, record.calendar));
    tabulate(findings, record, after);

    const DaySpan fitted{0, plan.endDay};
    const DaySpan later{plan.endDay, record.days()};
    Sheet errors{.id = "errors",
                 .title = "Errors",
                 .finding =
                     "Each is an RMSE. The fit never saw the later days, and the twin sees no "
                     "measurement on them. Persistence is the sample before, so it sees them all.",
                 .headings = {{"column", "Column"},
                              {"unit", "Unit"},
                              {"samples", "Fitted samples"},
                              {"rmse_before", "Before the fit"},
                              {"rmse", "After"},
                              {"later_samples", "Later samples"},
                              {"later_rmse_before", "Before the fit"},
                              {"later_rmse", "After"},
                              {"later_persistence_rmse", "Persistence"}}};
    std::vector<Figure> figures;
    for (std::size_t i = 0; i < after.size(); ++i) {
        const Measured& measured = record.measured[i];
        Figure& figure = figures.emplace_back(measuredFigure(record, i, {0, record.days()}));
        figure.series.push_back(lineOverDays("Calibrated twin", findings.table.days, after[i], 1));
        if (later.first < later.end)
            figure.guides = {
                {Guide::Kind::Vertical, record.firstDay + later.first - 0.5, "Later days"}};
        auto& row = errors.rows.emplace_back(
            std::vector<Sheet::Cell>{measured.name, typesetUnit(measured.unit)});
        for (const DaySpan span : {fitted, later}) {
            const Metrics own = Errors(record, i, after[i], span).metrics;
            row.insert(row.end(), {static_cast<double>(own.count),
                                   Errors(record, i, before[i], span).metrics.rmse, own.rmse});
        }
        row.emplace_back(Errors(record, i, persistenceOf(measured), later).metrics.rmse);
    }

    const Measured& first = record.measured.front();
    const bool tested = errors.numbers("later_samples").front() > 0;
    const std::string rmse =
        formatQuantity(errors.numbers(tested ? "later_rmse" : "rmse").front(), first.unit, 3);
    findings.headline = fmt::format("{} RMSE {}", tested ? "Later" : "Fitted", rmse);
    findings.decision = fmt::format(
        "On {}, the RMSE of {} is {}, against {} before the fit. {}",
        tested ? "the later days, from " + formatDay(record.firstDay + later.first, record.calendar)
               : "the fitted days, with no later ones to check it",
        inQuotes(first.name), rmse,
        formatNumber(errors.numbers(tested ? "later_rmse_before" : "rmse_before").front(), 3),
        sentenceOnParameters(findings, result));
    if (tested &&
        errors.numbers("later_rmse").front() > errors.numbers("later_rmse_before").front())
        findings.decision += " The fit is worse there than the twin was, so do not apply it.";
    for (std::size_t i = 0; i < after.size(); ++i) {
        const Measured& measured = record.measured[i];
        if (const double bias = Errors(record, i, after[i], fitted).bias;
            std::abs(bias) > 0.4 * meanOf(measured.values))
            findings.decision +=
                fmt::format(" The twin's {} is still {} off on average.", inQuotes(measured.name),
                            formatQuantity(std::abs(bias), measured.unit, 3));
    }
    findings.facts["twin_runs"] = result.runs;
    if (result.fit.agreeingStarts == 1 && plan.starts > 1)
        findings.notes.emplace_back(
            "No other start ended as well as the best, so a better fit may exist. Try more "
            "starts.");

    addOverlays(findings, std::move(figures), "Fit");
    findings.add(estimatesOf(result, twin.scenario, plan.starts), {.section = "Parameters"});
    addCorrelations(findings, result);
    addSensitivities(findings, result);
    findings.add(std::move(errors), {.section = "Errors"});
    addInputs(findings, record, "Fit");
    return findings;
}

}  // namespace digestwin
