#include "studies/explore/diagram.h"

#include <atomic>
#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "core/threads.h"
#include "learn/metrics.h"
#include "studies/explore/margins.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

constexpr std::array kRegimes{"Working", "Depends on start", "Soured", "Washed out"};

const char* nameOf(const SteadyState& state) {
    return state.found ? kRegimes.at(static_cast<std::size_t>(state.regime)) : "Not found";
}

double percentAbove(double value, double own) {
    return 100 * (value / own - 1);
}

/// 1, 2 and 5 times the powers of ten, over most of the values.
std::vector<double> levelsFor(const std::vector<double>& values) {
    const double highest = quantileOf(values, 0.98);
    const double lowest = std::max(quantileOf(values, 0.05), highest / 100);
    std::vector<double> levels;
    for (int power = -3; power < 12; ++power) {
        for (const double first : {1, 2, 5}) {
            const double level = first * std::pow(10, power);
            if (level >= lowest && level <= highest) levels.push_back(level);
        }
    }
    return levels;
}

class Diagram {
public:
    Diagram(const DiagramOptions& options, const QJsonObject& json, const Monitor& monitor)
        : options_(options),
          monitor_(monitor),
          coldest_(options.settings.whole("season") == 1),
          plant_(options.scenario, coldest_ ? Season::Coldest : Season::Mean),
          winter_(options.scenario, Season::Coldest),
          volumeM3_(options.scenario.parameters["volume"]),
          retentionDays_(volumeM3_ / plant_.flowM3PerDay()),
          findings_(Findings::begin("diagram", json, nullptr, &options.scenario)) {}

    Findings draw() && {
        const std::string& name = options_.scenario.name;
        findings_.title =
            fmt::format("Operating diagram{}, in the {} season", name.empty() ? "" : " of " + name,
                        coldest_ ? "coldest" : "mean");
        monitor_.report("Finding the margins", 0);
        margins_ = marginsOf(plant_, monitor_.silent());
        winterMargins_ = coldest_ ? margins_ : marginsOf(winter_, monitor_.silent());
        bestFlow_ = winterMargins_.mostFlowM3PerDay / (1 + options_.settings["margin"] / 100);
        if (!std::isnan(bestFlow_)) bestFlow_ = bestFlowOf(winter_, bestFlow_, monitor_.silent());
        addDiagram();
        addMargins();
        addEquilibria();
        addBestFlow();
        if (!options_.scenario.schedule.events().empty())
            findings_.notes.emplace_back("The diagram leaves out the scenario's events.");
        findings_.notes.emplace_back(
            "The outcome is the first tank's, on a constant feed. A sudden or uneven load can sour "
            "a plant that would hold the same load if it were raised slowly.");
        return std::move(findings_);
    }

private:
    [[nodiscard]] const std::string& unit() const { return plant_.strengthParameter().unit; }

    /// Each cell's place, with no states yet.
    [[nodiscard]] HeatMap grid() const {
        const double points = options_.settings["points"];
        const auto upTo = [&](double most) { return DiagramOptions::Span(most / points, most); };
        // fmax passes over a margin that is missing.
        const double longest =
            std::fmax(2 * retentionDays_, 1.5 * volumeM3_ / margins_.mostFlowM3PerDay);
        const Parameter& parameter = plant_.strengthParameter();
        const double own = plant_.strength() > 0 ? plant_.strength() : parameter.standard;
        const double strongest = std::fmax(
            3 * own, margins_.mostStrength < 10 * own ? 1.25 * margins_.mostStrength : kMissing);
        const auto [left, right] = options_.retentionDays.value_or(upTo(longest));
        const auto [low, high] =
            options_.strength.value_or(upTo(std::min(strongest, parameter.maximum)));
        return {.firstX = left,
                .rows = static_cast<int>(points),
                .values = std::vector<double>(static_cast<std::size_t>(points * points)),
                .firstY = low,
                .stepX = (right - left) / (points - 1),
                .stepY = (high - low) / (points - 1)};
    }

    void addDiagram() {
        HeatMap map = grid();
        std::vector<SteadyState> cells(map.values.size());
        std::atomic<int> done = 0;
        parallelRanges(cells.size(), [&](std::size_t cell) {
            monitor_.throwIfCancelled();
            const auto [days, strength] = map.middleOf(cell);
            cells[cell] = plant_.at(volumeM3_ / days, strength);
            if (const int count = ++done; count % map.rows == 0)
                monitor_.report("Finding steady states", 1.0 * count / map.rows / map.rows);
        });

        Sheet sheet{.id = "grid",
                    .title = "Every point",
                    .headings = {{"retention_d", "Retention time (d)"},
                                 {plant_.strengthParameter().key, withUnit("Strength", unit())},
                                 {"outcome", "Outcome"},
                                 {"CH4_Prod_L_d", "Methane (NL/d)"},
                                 {"VFA_ALK", "VFA/ALK of the first tank"}}};
        HeatMap methane = map;
        int lost = 0;
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            const SteadyState& state = cells[cell];
            const auto [days, strength] = map.middleOf(cell);
            const auto known = [&](double value) { return state.found ? value : kMissing; };
            sheet.rows.push_back({days, strength, nameOf(state), known(state.methaneNlPerDay),
                                  known(state.vfaOverAlkalinity)});
            map.values[cell] = known(static_cast<double>(state.regime));
            methane.values[cell] = state.works() ? state.methaneNlPerDay : kMissing;
            lost += state.found ? 0 : 1;
        }
        if (lost > 0) {
            findings_.notes.push_back(
                fmt::format("No steady state was found at {} points, which are left empty.", lost));
        }
        map.shading = HeatMap::Shading::Classes;
        map.classes = {kRegimes.begin(), kRegimes.end()};
        map.classColours = {2, 1, 5, 0};
        Figure figure{.id = "diagram",
                      .title = "Outcome, with methane in NL/d",
                      .x = {"Retention time", "d"},
                      .y = {"Feed strength " + plant_.strengthParameter().key, unit()},
                      .heatMap = std::move(map),
                      .markers = {{retentionDays_, plant_.strength(), "Now"}}};
        if (!std::isnan(bestFlow_))
            figure.markers.push_back({volumeM3_ / bestFlow_, plant_.strength(), "Best"});
        if (const double most = margins_.mostFlowM3PerDay; !std::isnan(most)) {
            figure.markers.push_back(
                {volumeM3_ / most, plant_.strength(),
                 fmt::format("Limit: {:+.0f} % flow", percentAbove(most, plant_.flowM3PerDay()))});
        }
        for (const double level : levelsFor(methane.values))
            figure.contours.push_back(contourOf(methane, level));
        findings_.add(std::move(figure), {.section = "Diagram"});
        findings_.add(std::move(sheet), {.printed = false});
    }

    /// As in "fails at 25 % more flow".
    static std::string verdictOn(const Margins& margins, double flow) {
        const double percent = percentAbove(margins.mostFlowM3PerDay, flow);
        if (std::isnan(percent))
            return margins.now.works() ? "works at any flow" : "does not work at any flow";
        return fmt::format(fmt::runtime(margins.now.works() ? "fails at {} % more flow"
                                                            : "needs {} % less flow to work"),
                           formatNumber(std::abs(percent), 3));
    }

    void addMargins() {
        const double flow = plant_.flowM3PerDay();
        Sheet sheet{.id = "margins",
                    .title = "Margins",
                    .finding = "Each moves alone and slowly.",
                    .headings = {{"limit", "Limit"},
                                 {"now", "Now"},
                                 {"value", "At the limit"},
                                 {"margin_percent", "Change (%)"},
                                 {"coldest_value", "In the coldest season"},
                                 {"coldest_margin_percent", "Change (%)"}}};
        const auto add = [&](const std::string& label, double own, double Margins::* limit) {
            auto& row = sheet.rows.emplace_back(std::vector<Sheet::Cell>{label, own});
            for (const Margins* margins : {&margins_, &winterMargins_}) {
                const bool holds = limit == &Margins::mostSafeFlowM3PerDay
                                       ? margins->now.regime == Regime::Working
                                       : margins->now.works();
                const double value = margins->*limit;
                row.emplace_back(value);
                if (std::isnan(value)) row.back() = holds ? "no limit" : "none found";
                row.emplace_back(percentAbove(value, own));
            }
        };
        add("Most flow (m³/d)", flow, &Margins::mostFlowM3PerDay);
        add("Most flow that recovers from an upset", flow, &Margins::mostSafeFlowM3PerDay);
        add(withUnit("Strongest feed", unit()), plant_.strength(), &Margins::mostStrength);
        add(withUnit("Weakest feed", unit()), plant_.strength(), &Margins::leastStrength);
        findings_.add(std::move(sheet), {.section = "Margins"});

        findings_.headline =
            fmt::format("{}; it {}", nameOf(margins_.now), verdictOn(margins_, flow));
        findings_.decision = fmt::format(
            "At a retention time of {} d: {}. The plant {}{}.", formatNumber(retentionDays_, 3),
            nameOf(margins_.now), verdictOn(margins_, flow),
            coldest_ ? "" : ", and in the coldest season it " + verdictOn(winterMargins_, flow));
        QJsonObject& facts = findings_.facts;
        facts["outcome"] = nameOf(margins_.now);
        facts["retention_d"] = retentionDays_;
        facts["methane_NL_d"] = margins_.now.methaneNlPerDay;
        facts["least_retention_d"] = volumeM3_ / margins_.mostFlowM3PerDay;
        facts["coldest_least_retention_d"] = volumeM3_ / winterMargins_.mostFlowM3PerDay;
    }

    void addEquilibria() {
        Sheet sheet{.id = "steady-states",
                    .title = "Steady states at the present point",
                    .finding = "A disturbance of the first tank fades if its growth is negative.",
                    .headings = {{"state", "State"},
                                 {"outcome", "Outcome"},
                                 {"stability", "Stability"},
                                 {"growth_per_d", "Growth (1/d)"},
                                 {"CH4_Prod_L_d", "Methane (NL/d)"},
                                 {"VFA_ALK", "VFA/ALK"},
                                 {"pH", "pH"}}};
        for (const auto& [name, state, growth] :
             plant_.equilibriaAt(plant_.flowM3PerDay(), plant_.strength())) {
            sheet.rows.push_back({name, nameOf(state), growth < 0 ? "stable" : "unstable", growth,
                                  state.methaneNlPerDay, state.vfaOverAlkalinity, state.ph});
        }
        findings_.add(std::move(sheet), {.section = "Margins", .row = 1});
    }

    void addBestFlow() {
        if (std::isnan(bestFlow_)) return;
        constexpr std::size_t kPoints = 80;
        const double limit = winterMargins_.mostFlowM3PerDay;
        Series curve{.name = "Methane"};
        curve.x = curve.y = std::vector<double>(kPoints);
        parallelRanges(kPoints, [&](std::size_t i) {
            monitor_.throwIfCancelled();
            curve.x[i] = 1.25 * limit * static_cast<double>(i + 1) / kPoints;
            const SteadyState state = winter_.at(curve.x[i], winter_.strength());
            curve.y[i] = state.found ? state.methaneNlPerDay : kMissing;
        });
        const SteadyState best = winter_.at(bestFlow_, winter_.strength());
        findings_.add(
            Figure{.id = "best-flow",
                   .title = "Steady methane in the coldest season",
                   .caption = "Scenario: " + options_.scenario.name,
                   .x = {"Feed flow", "m3/d"},
                   .y = {.label = "Methane", .unit = "NL/d", .fromZero = true},
                   .series = {std::move(curve)},
                   .bands = {{limit, 1.25 * limit, "Fails"}},
                   .markers = {{winter_.flowM3PerDay(), winterMargins_.now.methaneNlPerDay, "Now"},
                               {bestFlow_, best.methaneNlPerDay, "Best"}}},
            {.section = "Best flow"});
        findings_.decision += fmt::format(
            " With {} % of flow in hand in the coldest season, {} m³/d gives the most methane: "
            "{} NL/d, against {} at the present flow{}.{}",
            formatNumber(options_.settings["margin"]), formatNumber(bestFlow_, 3),
            formatNumber(best.methaneNlPerDay), formatNumber(winterMargins_.now.methaneNlPerDay),
            winterMargins_.now.methaneNlPerDay > best.methaneNlPerDay ? ", which lacks that margin"
                                                                      : "",
            best.regime == Regime::Working ? "" : " If it soured there, it would not recover.");
        findings_.facts["best_flow_m3_d"] = bestFlow_;
        findings_.facts["best_methane_NL_d"] = best.methaneNlPerDay;
    }

    const DiagramOptions& options_;
    const Monitor& monitor_;
    bool coldest_;
    SteadyPlant plant_, winter_;
    double volumeM3_, retentionDays_;
    Margins margins_, winterMargins_;
    double bestFlow_ = kMissing;
    Findings findings_;
};

void validate(const DiagramOptions& options) {
    constexpr double kShortestDays = 1e-3;
    constexpr double kLongestDays = 1e5;
    options.scenario.validate();
    const SteadyPlant plant(options.scenario, Season::Mean);
    if (plant.flowM3PerDay() == 0)
        throw InputError("The plant has no retention time, as Q_in is 0. Give it a flow.");
    if (const auto& span = options.retentionDays;
        span && (span->first < kShortestDays || span->second > kLongestDays)) {
        throw InputError("The retention time must lie between {} and {} days.", kShortestDays,
                         kLongestDays);
    }
    if (const auto& span = options.strength) {
        for (const double end : {span->first, span->second}) plant.strengthParameter().check(end);
    }
    for (const auto& span : {options.retentionDays, options.strength}) {
        if (span && !(span->first < span->second))
            throw InputError("An axis of the diagram must start below its end.");
    }
}

constexpr std::array kSpans{std::pair("retention_d", &DiagramOptions::retentionDays),
                            std::pair("strength", &DiagramOptions::strength)};

}  // namespace

const ParameterTable& diagramParameters() {
    // clang-format off
    static const ParameterTable kTable{
        {.key = "season", .symbol = "Season", .group = "Diagram",
         .help = "Whether to draw it at the mean temperature and T_factor, or at the lowest",
         .whole = true, .words = {"mean", "coldest"}},
        {.key = "points", .symbol = "Points", .group = "Diagram",
         .standard = 100, .minimum = 2, .maximum = 300,
         .help = "Points along each axis", .whole = true},
        {.key = "margin", .symbol = "Margin", .unit = "%", .group = "Best flow",
         .standard = 25, .minimum = 0, .maximum = 200,
         .help = "How much more than the best flow the plant must bear in the coldest season"}};
    // clang-format on
    return kTable;
}

DiagramOptions::DiagramOptions(Scenario plant)
    : scenario(std::move(plant)), settings(diagramParameters()) {
    if (scenario.model->states.size() > 10) settings.set("points", 40);
}

Study diagramStudy(const DiagramOptions& options) {
    validate(options);
    QJsonObject json{{"settings", toJson(options.settings)}};
    for (const auto& [key, field] : kSpans) {
        if (const auto& span = options.*field) json[key] = QJsonArray{span->first, span->second};
    }
    return {.work = [options, json](
                        const Monitor& monitor) { return Diagram(options, json, monitor).draw(); },
            .scenario = options.scenario};
}

DiagramOptions diagramOptionsOf(const QJsonValue& json, Scenario scenario) {
    DiagramOptions options(std::move(scenario));
    readSettings(json["settings"], options.settings);
    for (const auto& [key, field] : kSpans) {
        if (const QJsonValue span = json[key]; span.isArray())
            options.*field = {span[0].toDouble(), span[1].toDouble()};
    }
    return options;
}

Scenario atOperatingPoint(Scenario scenario, double retentionDays, double strength) {
    const std::array values{scenario.parameters["volume"] / retentionDays, strength};
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::string& key = scenario.model->feeds[i].key;
        if (const std::string reason = scenario.whyUnused(key); !reason.empty())
            throw InputError("The twin cannot take this point, as {}.", reason);
        scenario.parameters.set(key,
                                parseNumber(fmt::format("{:.3g}", values[i])).value_or(values[i]));
    }
    return scenario;
}

}  // namespace digestwin
