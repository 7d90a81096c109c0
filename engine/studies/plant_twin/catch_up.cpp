// Catching up as a study: the filter, the what-ifs, and what they show.
#include <algorithm>

#include "core/qt_text.h"
#include "core/text.h"
#include "process/run.h"
#include "studies/manifest.h"
#include "studies/plant_twin/cautions.h"
#include "studies/plant_twin/exhibits.h"
#include "studies/plant_twin/twin_studies.h"
#include "studies/plant_twin/what_if.h"
#include "studies/plant_warnings.h"
#include "studies/simulation.h"

namespace digestwin {
namespace {

constexpr const char* kAhead = "What if";
constexpr const char* kHidden = "Hidden states";

void addUncorrected(Figure& figure, std::span<const int> days, std::span<const double> values) {
    figure.series.push_back(lineOverDays("Without the filter", days, values.last(days.size()), 2));
}

/// No ensemble can tell a chance from nothing, or from certainty.
std::string chanceInWords(double share, std::size_t members) {
    const double least = std::max(1.0, std::round(100 / static_cast<double>(members)));
    if (100 * share < least / 2) return fmt::format("under {} %", least);
    if (100 * share > 100 - least / 2) return fmt::format("over {} %", 100 - least);
    return fmt::format("{:.0f} %", 100 * share);
}

class Presenter {
public:
    Presenter(Findings& findings, const TiedTwin& twin, const CaughtUp& today,
              const std::vector<Branch>& branches)
        : findings_(findings),
          scenario_(twin.scenario),
          record_(twin.record),
          today_(today),
          branches_(branches),
          filtered_(daysOf(record_, {today.firstDay, record_.days()})),
          ahead_(daysOf(record_, {record_.days(),
                                  record_.days() +
                                      static_cast<int>(branches.front().warningChance.size())})) {}

    void addBranches() const {
        constexpr int kShownDays = 45;
        std::vector<Figure> figures;
        for (std::size_t i = 0; i < record_.measured.size(); ++i) {
            Figure& figure = figures.emplace_back(measuredFigure(
                record_, i, {std::max(0, record_.days() - kShownDays), record_.days()}));
            figure.id = fmt::format("ahead-{}", i + 1);
            figure.title += ", 50 and 90 % bands";
            addEach(figure, [&](const Branch& branch) { return branch.readings[i]; });
        }
        for (std::size_t i = 0; i < figures.size(); ++i)
            findings_.add(std::move(figures[i]), {.section = kAhead, .alternative = i > 0});

        Figure ratio{.id = "ahead-vfa-alk",
                     .title = "VFA/ALK of the worst tank, 50 and 90 % bands",
                     .x = Axis::time(record_.calendar),
                     .y = {.label = "VFA/ALK", .fromZero = true},
                     .guides = thresholdsOf(Run::kVfaOverAlkalinity, scenario_.parameters)};
        addEach(ratio, [](const Branch& branch) { return branch.vfaOverAlkalinity; });
        findings_.add(std::move(ratio), {.section = kAhead});
        findings_.add(risks(), {.section = kAhead, .row = 1, .width = 3});
        for (const auto& [id, state, chance] :
             {std::tuple("warning", "Warning", &Branch::warningChance),
              std::tuple("critical", "Critical", &Branch::criticalChance)}) {
            Figure figure{.id = fmt::format("{}-chance", id),
                          .title = fmt::format("Chance of having reached {}", state),
                          .x = Axis::time(record_.calendar),
                          .y = {.label = "Chance", .unit = "%", .fromZero = true}};
            for (const Branch& branch : branches_) {
                std::vector<double> percent = branch.*chance;
                for (double& value : percent) value *= 100;
                figure.series.push_back(
                    lineOverDays(branch.name, ahead_, percent, colourOf(branch)));
            }
            findings_.add(std::move(figure), {.section = kAhead,
                                              .row = 1,
                                              .width = 2,
                                              .alternative = chance == &Branch::criticalChance});
        }
    }

    void addFiltered() const {
        std::vector<Figure> figures;
        for (std::size_t i = 0; i < record_.measured.size(); ++i) {
            Figure& figure =
                figures.emplace_back(measuredFigure(record_, i, {today_.firstDay, record_.days()}));
            addUncorrected(figure, filtered_, today_.replayed[i]);
            today_.readings[i].draw(figure, filtered_, "Filtered", 1);
        }
        addOverlays(findings_, std::move(figures), "Filter");
        Figure factors{.id = "factors",
                       .title = "What the log does not explain",
                       .x = Axis::time(record_.calendar),
                       .y = {"Factor on the twin's own"}};
        constexpr std::array kNames{"Feed strength", "Feed buffer", "Activity"};
        for (std::size_t i = 0; i < kNames.size(); ++i)
            today_.factors.at(i).draw(factors, filtered_, kNames.at(i), static_cast<int>(i), false);
        findings_.add(std::move(factors), {.section = "Filter", .row = 1});
    }

    void addStates() const {
        const Model& model = *scenario_.model;
        Sheet sheet{.id = "today",
                    .title = "States on " + lastDay(),
                    .finding = "The middle of the ensemble, and the range that holds 90 % of it.",
                    .headings = {{"state", "State"},
                                 {"tank", "Tank"},
                                 {"unit", "Unit"},
                                 {"value", "Filtered"},
                                 {"lower", "From"},
                                 {"upper", "to"},
                                 {"unfiltered", "Without the filter"}}};
        bool first = true;
        for (std::size_t i = 0; i < today_.states.size(); ++i) {
            const std::size_t tank = i / model.states.size();
            const std::size_t own = i % model.states.size();
            const StateVariable& state = model.states[own];
            const Fan& spread = today_.states[i];
            sheet.rows.push_back({state.key, static_cast<double>(tank + 1), state.unit,
                                  spread.p50.back(), spread.p05.back(), spread.p95.back(),
                                  today_.replayedStates[i].back()});
            if (std::ranges::count(model.populations, own, &Population::state) == 0) continue;
            Figure figure{.id = fmt::format("{}-tank{}", state.key, tank + 1),
                          .title = fmt::format("{}, {}", state.label, tankName(tank)),
                          .x = Axis::time(record_.calendar),
                          .y = {state.label, state.unit}};
            addUncorrected(figure, filtered_, today_.replayedStates[i]);
            spread.draw(figure, filtered_, "Filtered", 1);
            findings_.add(std::move(figure),
                          {.section = kHidden, .alternative = !std::exchange(first, false)});
        }
        findings_.add(std::move(sheet), {.section = kHidden, .row = 1});
    }

    void tabulate() const {
        Table& table = findings_.table;
        table.days = ahead_;
        for (const Branch& branch : branches_) {
            const auto add = [&](std::string_view what, const std::string& unit, const Fan& own) {
                own.addColumns(table, fmt::format("{}: {}", branch.name, what), unit);
            };
            for (std::size_t i = 0; i < branch.readings.size(); ++i)
                add(record_.measured[i].name, record_.measured[i].unit, branch.readings[i]);
            add("VFA/ALK", {}, branch.vfaOverAlkalinity);
            table.columns.push_back({branch.name + ": warning chance", {}, branch.warningChance});
            table.columns.push_back({branch.name + ": critical chance", {}, branch.criticalChance});
        }
    }

    void decide() const {
        const std::size_t members = today_.members.size();
        findings_.decision = fmt::format("In the {} days after {}, the chance of reaching",
                                         ahead_.size(), lastDay());
        for (const Branch& branch : branches_) {
            const std::string warning = chanceInWords(branch.warningChance.back(), members);
            const std::string critical = chanceInWords(branch.criticalChance.back(), members);
            findings_.decision +=
                &branch == &branches_.front()
                    ? fmt::format(" Warning is {}, and Critical {}.", warning, critical)
                    : fmt::format(" With {}, it is {} and {}.", branch.name, warning, critical);
            findings_.headline = fmt::format("{}: Warning {}", branch.name, warning);
        }
        findings_.facts["last_day"] = dayToJson(filtered_.back(), record_.calendar);
    }

private:
    [[nodiscard]] std::string lastDay() const {
        return formatDay(filtered_.back(), record_.calendar);
    }

    [[nodiscard]] int colourOf(const Branch& branch) const {
        return 1 + static_cast<int>(&branch - branches_.data());
    }

    void addEach(Figure& figure, const std::function<Fan(const Branch&)>& fanOf) const {
        for (const Branch& branch : branches_)
            fanOf(branch).draw(figure, ahead_, branch.name, colourOf(branch), false);
    }

    [[nodiscard]] Sheet risks() const {
        const Measured& first = record_.measured.front();
        Sheet sheet{.id = "what-ifs",
                    .title = fmt::format("The next {} days", ahead_.size()),
                    .finding = fmt::format(
                        "The share of {} members in which some tank gets there. The feed is "
                        "otherwise as in the last four weeks.",
                        today_.members.size()),
                    .headings = {{"what_if", "What if"},
                                 {"warning_percent", "Warning (%)"},
                                 {"critical_percent", "Critical (%)"},
                                 {"first_by", "First by"},
                                 {"mean", withUnit(kindOf(first), first.unit)}}};
        for (const Branch& branch : branches_)
            sheet.rows.push_back({branch.name, 100 * branch.warningChance.back(),
                                  100 * branch.criticalChance.back(), branch.cause,
                                  meanOf(branch.readings.front().p50)});
        return sheet;
    }

    Findings& findings_;
    const Scenario& scenario_;
    const PlantRecord& record_;
    const CaughtUp& today_;
    const std::vector<Branch>& branches_;
    std::vector<int> filtered_;
    std::vector<int> ahead_;
};

}  // namespace

Findings catchUp(const TwinOptions& options, const Monitor& monitor) {
    constexpr std::size_t kMostWhatIfs = 5;
    if (options.whatIfs.size() > kMostWhatIfs)
        throw InputError("There are {} what-ifs. Give {} at most.", options.whatIfs.size(),
                         kMostWhatIfs);
    const TiedTwin twin = tie(options);
    std::vector<WhatIf> whatIfs{{"", twin.scenario, twin.record}};
    for (const std::string& text : options.whatIfs) {
        WhatIf whatIf(text, twin.scenario, twin.record);
        if (std::ranges::count(whatIfs, whatIf.name, &WhatIf::name) == 0)
            whatIfs.push_back(std::move(whatIf));
    }
    const ParameterSet& settings = options.settings;
    const CaughtUp today = filterStates(twin.scenario, twin.record,
                                        {settings.whole("members"), settings.whole("filter_days"),
                                         settings["drift"] / 100, options.seed},
                                        monitor);
    std::vector<Branch> branches;
    for (const WhatIf& whatIf : whatIfs) {
        monitor.report("Trying each what-if",
                       static_cast<double>(branches.size()) / static_cast<double>(whatIfs.size()));
        branches.push_back(
            branchFrom(today, whatIf, twin.record, settings.whole("ahead"), monitor));
    }

    Findings findings = beginFindings(kCatchUpStudy, "The days after", options, twin);
    const Presenter presenter(findings, twin, today, branches);
    presenter.addBranches();
    presenter.addFiltered();
    presenter.addStates();
    presenter.tabulate();
    presenter.decide();
    addCautions(findings, options, twin, today, whatIfs, branches.front());
    return findings;
}

}  // namespace digestwin
