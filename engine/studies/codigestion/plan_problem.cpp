#include "studies/codigestion/plan_problem.h"

#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include "core/named.h"
#include "core/toml_reader.h"

namespace digestwin {
namespace {

constexpr int kFormat = 1;

void require(bool allowed, std::string_view what, double value, std::string_view range) {
    if (!allowed) throw InputError("{} is {}. It must be {}.", what, formatNumber(value), range);
}

}  // namespace

const ParameterTable& planParameters() {
    // clang-format off
    static const ParameterTable kTable{
        {.key = "surplus_weight", .symbol = "Surplus", .group = "Against a shortfall",
         .standard = 0.5, .minimum = 0, .maximum = 2,
         .help = "What a unit of gas above the demand counts for, where a unit short counts 1"},
        {.key = "cost_weight", .symbol = "Cost", .group = "Against a shortfall",
         .standard = 0.1, .minimum = 0, .maximum = 2,
         .help = "What the cost of a unit of gas from the dearest feed counts for"},
    };
    // clang-format on
    return kTable;
}

const std::array<FeedLimits::Field, 6>& FeedLimits::fields() {
    static constexpr std::array<Field, 6> kFields{
        {{"least", "Least a day", &FeedLimits::least},
         {"most", "Most a day", &FeedLimits::most},
         {"change", "Largest change", &FeedLimits::change},
         {"stock", "Stock", &FeedLimits::stock},
         {"price", "Price", &FeedLimits::price},
         {"vs_percent", "VS (%)", &FeedLimits::vsPercent}}};
    return kFields;
}

void PlanProblem::validate() const {
    constexpr double kLargest = 1e15;
    if (demand.empty()) throw InputError("A plan needs the demand of at least one day.");
    for (const double gas : demand)
        require(gas >= 0 && gas < kLargest, "A day's demand", gas, "a number from 0 up");
    require(loadingLimit > 0, "The loading limit", loadingLimit, "above 0");
    require(std::isnan(volumeM3) || volumeM3 > 0, "The volume", volumeM3, "above 0");
    if (std::isfinite(loadingLimit) && std::isnan(volumeM3))
        throw InputError("A loading limit needs the digesters' volume.");
    for (const FeedLimits& feed : feeds) {
        const auto of = [&](std::string_view what) {
            return fmt::format("The {} of {}", what, inQuotes(feed.name));
        };
        require(feed.least >= 0 && feed.least < kLargest, of("least daily amount"), feed.least,
                "from 0 up");
        require(feed.most >= feed.least, of("most daily amount"), feed.most,
                "no less than its least");
        require(feed.change >= 0, of("largest change"), feed.change, "from 0 up");
        require(feed.stock >= feed.least * static_cast<double>(demand.size()), of("stock"),
                feed.stock, "enough for its least amount on every day");
        require(std::abs(feed.price) < kLargest, of("price"), feed.price, "an everyday number");
        require(std::isnan(feed.vsPercent) || (feed.vsPercent >= 0 && feed.vsPercent <= 100),
                of("VS"), feed.vsPercent, "from 0 to 100 %");
    }
}

PlanProblem planProblemFromToml(const std::string& text, const std::string& file,
                                PlanProblem problem) {
    TomlReader::read(file, text, [&](TomlReader& reader, const toml::table& root) {
        reader.requireFormat(root, kFormat);
        reader.allowOnly(root, {"format", "demand", "loading_limit", "volume_m3", "surplus_weight",
                                "cost_weight", "feeds"});
        if (auto demand = reader.numbers(root, "demand"); !demand.empty())
            problem.demand = std::move(demand);
        problem.loadingLimit = reader.number(root, "loading_limit").value_or(kUnlimited);
        problem.volumeM3 = reader.number(root, "volume_m3").value_or(problem.volumeM3);
        for (const Parameter& weight : planParameters())
            problem.weights.set(weight.key,
                                reader.number(root, weight.key).value_or(weight.standard));
        std::set<std::string> listed;
        std::vector<std::string> keys{"name"};
        for (const FeedLimits::Field& field : FeedLimits::fields()) keys.emplace_back(field.key);
        for (const toml::table* table : reader.sections(root, "feeds")) {
            reader.allowOnly(*table, keys);
            const FeedLimits& known = named(problem.feeds, reader.text(*table, "name").value_or(""),
                                            &FeedLimits::name, "feed of the model named");
            if (!listed.insert(known.name).second)
                throw InputError("{} is listed twice.", inQuotes(known.name));
            FeedLimits feed = known;
            for (const FeedLimits::Field& field : FeedLimits::fields())
                feed.*field.member = reader.number(*table, field.key).value_or(feed.*field.member);
            problem.feeds[&known - problem.feeds.data()] = std::move(feed);
        }
        reader.leaveLines();
        problem.validate();
    });
    return problem;
}

std::string toToml(const PlanProblem& problem) {
    std::string text =
        fmt::format("format = {}\ndemand = [{}]\n", kFormat, fmt::join(problem.demand, ", "));
    const auto add = [&](std::string_view key, double value) {
        if (!std::isnan(value)) text += fmt::format("{} = {}\n", key, value);
    };
    add("loading_limit", problem.loadingLimit);
    add("volume_m3", problem.volumeM3);
    for (const Parameter& weight : planParameters()) add(weight.key, problem.weights[weight.key]);
    for (const FeedLimits& feed : problem.feeds) {
        text += fmt::format("\n[[feeds]]\nname = {}\n", tomlText(feed.name));
        for (const FeedLimits::Field& field : FeedLimits::fields())
            add(field.key, feed.*field.member);
    }
    return text;
}

}  // namespace digestwin
