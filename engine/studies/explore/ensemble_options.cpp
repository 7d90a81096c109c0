#include "studies/explore/ensemble_options.h"

#include <charconv>
#include <cmath>

#include "core/named.h"
#include "core/qt_text.h"
#include "process/run.h"
#include "studies/explore/sobol.h"
#include "studies/manifest.h"

namespace digestwin {
namespace {

constexpr std::array<std::string_view, 3> kDesignStudies{"ensemble", "sobol", "sweep"};
constexpr std::size_t kMostOutputs = 16;
constexpr std::size_t kMostRuns = 1'000'000;
constexpr std::size_t kMostSideBySide = 100'000;

ParameterTable parametersOf(Design design) {
    // clang-format off
    ParameterTable table{
        {.key = "statistic", .symbol = "Take the", .group = "A run's result", .maximum = 3,
         .help = "What stands for a run's days", .whole = true,
         .words = {"mean", "last", "highest", "lowest"}},
        {.key = "from_day", .symbol = "From day", .unit = "d", .group = "A run's result",
         .standard = 1, .minimum = 1, .maximum = 100000, .scale = Scale::Log,
         .help = "The first day that counts for it", .whole = true}};
    const Parameter members{
        .key = "members", .symbol = design == Design::Sobol ? "Samples" : "Members",
        .group = "Runs", .standard = design == Design::Sobol ? 512 : 256.0,
        .minimum = design == Design::Sobol ? 8 : 1.0, .maximum = kMostRuns, .scale = Scale::Log,
        .help = design == Design::Sobol ? "Each takes two runs, and one more for each parameter"
                                        : "Number of runs",
        .whole = true};
    const Parameter points{
        .key = "points", .symbol = "Points", .group = "Runs",
        .standard = 25, .minimum = 2, .maximum = 200, .scale = Scale::Log,
        .help = "Values of each parameter, from its lowest to its highest", .whole = true};
    const Parameter feed{
        .key = "feeds", .symbol = "Feeds", .group = "Runs",
        .help = "Whether each member draws its own random feed, or all have the scenario's",
        .whole = true, .words = {"own", "same"}};
    // clang-format on
    if (design == Design::MonteCarlo) table.insert(table.begin(), feed);
    table.insert(table.begin(), design == Design::Sweep ? points : members);
    return table;
}

void requireUsable(const Range& range, const Scenario& scenario) {
    const Parameter& parameter = scenario.parameters.describe(range.key);
    if (!Range::canVary(range.key))
        throw InputError("{} cannot vary, as all members have the same rows.", range.key);
    if (parameter.group == "Thresholds" || range.key.starts_with("chp_"))
        throw InputError("Varying {} would have no effect, as it does not act on the tanks.",
                         range.key);
    parameter.check(range.low);
    parameter.check(range.high);
    if (!(range.low < range.high))
        throw InputError("The lowest {} must be below the highest.", range.key);
    if (range.logarithmic && (range.low <= 0 || parameter.whole)) {
        throw InputError("{} can only vary by ratios if it is above zero, and not a whole number.",
                         range.key);
    }
    if (const std::string reason = scenario.whyUnused(range.key); !reason.empty())
        throw InputError("Varying {} would have no effect, as {}.", range.key, reason);
}

}  // namespace

std::vector<Output> outputsOf(const Scenario& scenario) {
    const RollingForcing none(scenario);
    const auto tanks = static_cast<std::size_t>(scenario.tanks());
    std::vector<Output> outputs;
    for (const Quantity& quantity :
         evaluate(scenario, none.current(), {.tanks = tanks}, 1).quantities) {
        const std::optional<Extreme> extreme = extremeOf(*scenario.model, quantity.key);
        if (!extreme) continue;
        Quantity whole = quantity;
        whole.perTank = false;
        const bool several = quantity.perTank && tanks > 1;
        const char* which = *extreme == Extreme::Lowest ? ", lowest tank" : ", highest tank";
        outputs.push_back({whole.columnName(), quantity.label + (several ? which : ""),
                           quantity.unit, Probe{quantity.key}});
        for (std::size_t tank = 0; several && tank < tanks; ++tank) {
            outputs.push_back({quantity.columnName(tank),
                               fmt::format("{}, tank {}", quantity.label, tank + 1), quantity.unit,
                               Probe{quantity.key, tank}});
        }
    }
    return outputs;
}

Shard Shard::parse(std::string_view text) {
    Shard shard{0, 0};
    const char* end = text.data() + text.size();
    const char* at = std::from_chars(text.data(), text.data() + text.size(), shard.number).ptr;
    if (at == end || *at != '/' || std::from_chars(at + 1, end, shard.count).ptr != end ||
        shard.number < 1 || shard.number > shard.count)
        throw InputError("A shard is K/N, with K from 1 to N, and not {}.", inQuotes(text));
    return shard;
}

std::string_view studyOf(Design design) {
    return kDesignStudies.at(static_cast<std::size_t>(design));
}

const ParameterTable& ensembleParameters(Design design) {
    static const std::array kTables{parametersOf(Design::MonteCarlo), parametersOf(Design::Sobol),
                                    parametersOf(Design::Sweep)};
    return kTables.at(static_cast<std::size_t>(design));
}

void EnsembleOptions::validate() const {
    scenario.validate();
    const std::size_t most = mostRangesOf(design);
    if (ranges.empty() && design != Design::MonteCarlo)
        throw InputError("Name a parameter to vary.");
    if (ranges.size() > most)
        throw InputError("This study varies {} parameters at most, not {}.", most, ranges.size());
    for (const Range& range : ranges) {
        requireUsable(range, scenario);
        if (std::ranges::count(ranges, range.key, &Range::key) > 1)
            throw InputError("{} is varied twice. Give it one range.", range.key);
    }
    if (outputs().size() > kMostOutputs)
        throw InputError("An ensemble records {} outputs at most.", kMostOutputs);
    if (settings.whole("from_day") > scenario.days()) {
        throw InputError("from_day is {}, but the runs end on day {}.", settings.whole("from_day"),
                         scenario.days());
    }
    if (runs() > kMostRuns) {
        throw InputError("That is {} runs, above the limit of {}. Take fewer members.", runs(),
                         kMostRuns);
    }
    if (std::cmp_greater(shard.count, runs()))
        throw InputError("{} runs cannot be cut into {} shards.", runs(), shard.count);
    if (const auto [first, end] = ownRuns();
        design == Design::MonteCarlo && end - first > kMostSideBySide) {
        throw InputError("One process runs {} members at most. Cut the study into more shards.",
                         kMostSideBySide);
    }
}

std::vector<Output> EnsembleOptions::outputs() const {
    const std::vector<Output> all = outputsOf(scenario);
    std::vector<Output> chosen;
    for (const std::string_view key :
         {Run::kMethane, Run::kVfaOverAlkalinity, Run::kBiogas, Run::kPh}) {
        const auto found = std::ranges::find(
            all, key, [](const Output& output) { return std::string_view(output.probe.key); });
        if (found != all.end()) chosen.push_back(*found);
    }
    for (const std::string& name : moreOutputs) {
        if (std::ranges::count(chosen, name, &Output::name) == 0)
            chosen.push_back(named(all, name, &Output::name, "output"));
    }
    return chosen;
}

bool EnsembleOptions::ownFeeds() const {
    return design == Design::MonteCarlo && settings.whole("feeds") == 0 && scenario.drawsFeed();
}

std::size_t EnsembleOptions::pointsOf(std::size_t range) const {
    const Range& own = ranges[range];
    const bool whole = scenario.parameters.describe(own.key).whole;
    return static_cast<std::size_t>(whole ? std::min(settings["points"], own.high - own.low + 1)
                                          : settings["points"]);
}

std::size_t EnsembleOptions::runs() const {
    if (design == Design::Sweep) return pointsOf(0) * (ranges.size() > 1 ? pointsOf(1) : 1);
    return settings.whole("members") * (design == Design::Sobol ? runsPerSample(ranges.size()) : 1);
}

std::pair<std::size_t, std::size_t> EnsembleOptions::ownRuns() const {
    const std::size_t groups = (runs() + Batch::kGroup - 1) / Batch::kGroup;
    const auto edge = [&](std::size_t number) {
        return std::cmp_less(groups, shard.count)
                   ? number * runs() / shard.count
                   : std::min(runs(), number * groups / shard.count * Batch::kGroup);
    };
    return {edge(shard.number - 1), edge(shard.number)};
}

std::vector<Member> EnsembleOptions::members(std::size_t first, std::size_t end) const {
    EvenPoints points(ranges.size() * (design == Design::Sobol ? 2 : 1), scenario.seed);
    std::vector<Member> members;
    for (std::size_t run = first; run < end; ++run) {
        Member member =
            design == Design::Sobol ? saltelliPoint(points, ranges.size(), run) : points.at(run);
        for (std::size_t i = ranges.size(), left = run; i-- > 0;) {
            const Range& range = ranges[i];
            const bool whole = scenario.parameters.describe(range.key).whole;
            if (design == Design::Sweep) {
                const std::size_t count = pointsOf(i);
                const double value =
                    range.at(static_cast<double>(left % count) / static_cast<double>(count - 1));
                member[i] = whole ? std::round(value) : value;
                left /= count;
            } else {
                member[i] = whole ? std::floor(std::lerp(range.low, range.high + 1, member[i]))
                                  : range.at(member[i]);
            }
        }
        members.push_back(std::move(member));
    }
    return members;
}

QJsonObject toJson(const EnsembleOptions& options) {
    std::vector<std::string> ranges;
    for (const Range& range : options.ranges) ranges.push_back(range.text());
    return {{"settings", toJson(options.settings)},
            {"vary", toJson(ranges)},
            {"outputs", toJson(options.moreOutputs)},
            {"shard", toQString(fmt::format("{}/{}", options.shard.number, options.shard.count))}};
}

std::optional<Design> designOf(const QJsonObject& manifest) {
    const auto* found = std::ranges::find(kDesignStudies, textOf(manifest["study"]));
    if (found == kDesignStudies.end()) return std::nullopt;
    return static_cast<Design>(found - kDesignStudies.begin());
}

EnsembleOptions ensembleOptionsOf(const QJsonObject& manifest, Scenario scenario) {
    const std::optional<Design> design = designOf(manifest);
    if (!design) throw InputError("This is no manifest of an ensemble.");
    const QJsonValue json = manifest["options"];
    EnsembleOptions options(std::move(scenario), *design);
    readSettings(json["settings"], options.settings);
    for (const std::string& text : textsOf(json["vary"]))
        options.ranges.push_back(Range::parse(text));
    options.moreOutputs = textsOf(json["outputs"]);
    options.shard = Shard::parse(textOf(json["shard"]));
    return options;
}

}  // namespace digestwin
