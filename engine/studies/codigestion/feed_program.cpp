#include "studies/codigestion/feed_program.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <numeric>
#include <utility>

#include <glpk.h>

#include "core/error.h"
#include "core/text.h"

namespace digestwin {
namespace {

/// GLPK's problem, whose columns and rows count from 1.
class Simplex {
public:
    using Terms = std::vector<std::pair<int, double>>;

    /// One bound of a row or a column, and another value for it.
    struct Side {
        bool ofRow;
        int index;
        bool upper = true;
        double other = kUnlimited;
    };

    int addColumn(double low, double high, double cost) {
        const int column = glp_add_cols(problem_.get(), 1);
        glp_set_col_bnds(problem_.get(), column, kindOf(low, high), low, high);
        glp_set_obj_coef(problem_.get(), column, cost);
        return column;
    }

    int addRow(const Terms& terms, double low, double high) {
        std::vector<int> columns{0};
        std::vector<double> factors{0};
        for (const auto& [column, factor] : terms) {
            columns.push_back(column);
            factors.push_back(factor);
        }
        const int row = glp_add_rows(problem_.get(), 1);
        glp_set_row_bnds(problem_.get(), row, kindOf(low, high), low, high);
        glp_set_mat_row(problem_.get(), row, static_cast<int>(terms.size()), columns.data(),
                        factors.data());
        return row;
    }

    void fixRow(int row, double value) {
        glp_set_row_bnds(problem_.get(), row, GLP_FX, value, value);
    }

    /// From the last solution, if any. False if there is no best one.
    bool solve() {
        glp_smcp options;
        glp_init_smcp(&options);
        options.msg_lev = GLP_MSG_OFF;
        options.meth = GLP_DUALP;
        options.it_lim = 200'000;
        return glp_simplex(problem_.get(), &options) == 0 &&
               glp_get_status(problem_.get()) == GLP_OPT;
    }

    [[nodiscard]] double value(int column) const {
        return glp_get_col_prim(problem_.get(), column);
    }

    /// How fast the objective would fall as that bound gave way.
    [[nodiscard]] double priceOf(const Side& side) const {
        const double dual =
            (side.ofRow ? glp_get_row_dual : glp_get_col_dual)(problem_.get(), side.index);
        return std::max(0.0, side.upper ? -dual : dual);
    }

    /// Swaps the bound with its other value.
    void exchange(Side& side) {
        const auto boundBy = [&](auto ofRow, auto ofColumn) {
            const double bound = (side.ofRow ? ofRow : ofColumn)(problem_.get(), side.index);
            return std::abs(bound) > 1e300 ? std::copysign(kUnlimited, bound) : bound;
        };
        double low = boundBy(glp_get_row_lb, glp_get_col_lb);
        double high = boundBy(glp_get_row_ub, glp_get_col_ub);
        std::swap(side.upper ? high : low, side.other);
        (side.ofRow ? glp_set_row_bnds : glp_set_col_bnds)(problem_.get(), side.index,
                                                           kindOf(low, high), low, high);
    }

private:
    static int kindOf(double low, double high) {
        if (low == high) return GLP_FX;
        if (std::isinf(low)) return std::isinf(high) ? GLP_FR : GLP_UP;
        return std::isinf(high) ? GLP_LO : GLP_DB;
    }

    std::unique_ptr<glp_prob, decltype(&glp_delete_prob)> problem_{glp_create_prob(),
                                                                   glp_delete_prob};
};

}  // namespace

/// Gas is in units of the largest demand, and each feed in the amount that gives so much.
class FeedSolver::Program {
public:
    Program(const PlanProblem& problem, const LinearPlant& plant)
        : problem_(problem),
          plant_(plant),
          days_(problem.demand.size()),
          gasUnit_(std::max({std::ranges::max(problem.demand), plant.baseGas.front(), 1e-9})) {
        double dearest = 0;
        for (std::size_t feed = 0; feed < problem.feeds.size(); ++feed) {
            const double yield =
                std::reduce(plant.responses[feed].begin(), plant.responses[feed].end());
            units_.push_back(gasUnit_ / std::max(yield, 1e-12 * gasUnit_));
            if (problem.feeds[feed].most > 0)
                dearest = std::max(dearest, std::abs(problem.feeds[feed].price) * units_.back());
        }
        for (std::size_t feed = 0; feed < problem.feeds.size(); ++feed)
            addFeed(feed, dearest > 0 ? problem.weights["cost_weight"] * problem.feeds[feed].price *
                                            units_[feed] / dearest
                                      : 0);
        std::vector<double> demand = problem.demand;
        for (std::size_t day = 0; day < plant.baseGas.size(); ++day) {
            if (day >= days_) demand.push_back(demand[day - std::min<std::size_t>(7, days_)]);
            addDay(day, demand[day]);
        }
    }

    FeedAmounts solve(std::span<const double> correction) {
        for (std::size_t day = 0; day < gasRows_.size(); ++day) {
            const auto [row, wanted] = gasRows_[day];
            simplex_.fixRow(row,
                            (wanted - correction[std::min(day, correction.size() - 1)]) / gasUnit_);
        }
        if (!simplex_.solve()) {
            throw InputError(
                "No plan fits these limits. The least amounts may be over the loading limit, or a "
                "feed with a gate fee may need a most daily amount.");
        }
        FeedAmounts amounts(columns_.size());
        for (std::size_t feed = 0; feed < columns_.size(); ++feed) {
            for (const int column : std::span(columns_[feed]).first(days_)) {
                const double amount = simplex_.value(column);
                amounts[feed].push_back(amount < 1e-12 ? 0 : amount * units_[feed]);
            }
        }
        return amounts;
    }

    /// Those with the largest shadow prices are lifted one at a time.
    std::vector<std::string> bindingLimits() {
        constexpr std::size_t kMostTried = 8;
        std::vector<std::pair<double, std::string>> ranked;
        for (const auto& [name, sides] : limits_) {
            double price = 0;
            for (const Simplex::Side& side : sides) price += simplex_.priceOf(side);
            if (price > 1e-6) ranked.emplace_back(price, name);
        }
        std::ranges::sort(ranked, std::greater());
        ranked.resize(std::min(ranked.size(), kMostTried));
        const double before = miss();
        for (auto& [gain, name] : ranked) {
            std::vector<Simplex::Side> sides = limits_[name];
            for (Simplex::Side& side : sides) simplex_.exchange(side);
            gain = simplex_.solve() ? before - miss() : 0;
            for (Simplex::Side& side : sides) simplex_.exchange(side);
        }
        std::ranges::sort(ranked, std::greater());
        std::vector<std::string> names;
        for (const auto& [gain, name] : ranked) {
            if (gain > 1e-6 && gain > 0.1 * ranked.front().first) names.push_back(name);
        }
        return names;
    }

private:
    [[nodiscard]] double miss() const {
        double sum = 0;
        for (const int column : misses_) sum += simplex_.value(column);
        return sum;
    }

    void addFeed(std::size_t feed, double cost) {
        const FeedLimits& limits = problem_.feeds[feed];
        const double unit = units_[feed];
        std::vector<int>& columns = columns_.emplace_back();
        Simplex::Terms total;
        for (std::size_t day = 0; day < plant_.baseGas.size(); ++day) {
            const double given =
                day < days_ && !plant_.given.empty() ? plant_.given[feed][day] : kMissing;
            const bool open = !(given >= 0);
            columns.push_back(simplex_.addColumn((open ? limits.least : given) / unit,
                                                 (open ? limits.most : given) / unit,
                                                 day < days_ ? cost : 0));
            if (open && limits.most > 0)
                sidesOf(limits, "most daily amount").push_back({false, columns.back()});
            if (open && limits.least > 0)
                sidesOf(limits, "least daily amount").push_back({false, columns.back(), false, 0});
            if (day < days_ && open) total.emplace_back(columns.back(), 1);
            if (limits.most > 0) addChange(feed, day);
        }
        if (std::isfinite(limits.stock))
            sidesOf(limits, "stock")
                .push_back({true, simplex_.addRow(total, -kUnlimited, limits.stock / unit)});
    }

    void addChange(std::size_t feed, std::size_t day) {
        // Of plans that are as good, the steadiest is taken. A change over its limit is a last
        // resort.
        constexpr double kUnrest = 0.005;
        constexpr double kLastResort = 1000;
        const FeedLimits& limits = problem_.feeds[feed];
        Simplex::Terms step{{columns_[feed][day], 1}};
        if (day > 0) step.emplace_back(columns_[feed][day - 1], -1);
        for (const double sign : {1.0, -1.0}) {
            step.emplace_back(simplex_.addColumn(0, limits.change / units_[feed], kUnrest), sign);
            sidesOf(limits, "largest change").push_back({false, step.back().first});
            if (std::isfinite(limits.change) && day < days_)
                step.emplace_back(simplex_.addColumn(0, kUnlimited, kLastResort), sign);
        }
        const double before = day == 0 ? plant_.lastAmounts[feed] / units_[feed] : 0;
        simplex_.addRow(step, before, before);
    }

    std::vector<Simplex::Side>& sidesOf(const FeedLimits& feed, const char* limit) {
        return limits_[fmt::format("the {} of {}", limit, inQuotes(feed.name))];
    }

    void addDay(std::size_t day, double demand) {
        const double weight = day < days_ ? 1 : 0.25;
        Simplex::Terms gas{
            {simplex_.addColumn(0, kUnlimited, weight), 1},
            {simplex_.addColumn(0, kUnlimited, weight * problem_.weights["surplus_weight"]), -1}};
        if (day < days_) misses_.insert(misses_.end(), {gas[0].first, gas[1].first});
        Simplex::Terms loading;
        // What has been fed cannot be held to a limit.
        const bool fed = day < days_ &&
                         std::ranges::any_of(
                             plant_.given, [&](const auto& amounts) { return amounts[day] >= 0; });
        for (std::size_t feed = 0; feed < columns_.size(); ++feed) {
            for (std::size_t age = 0; age <= day; ++age) {
                const double factor = plant_.responses[feed].at(age) * units_[feed] / gasUnit_;
                if (factor > 1e-6) gas.emplace_back(columns_[feed][day - age], factor);
            }
            if (std::isfinite(problem_.loadingLimit * plant_.loadingPerUnit[feed]) && !fed)
                loading.emplace_back(columns_[feed][day], plant_.loadingPerUnit[feed] *
                                                              units_[feed] / problem_.loadingLimit);
        }
        gasRows_.emplace_back(simplex_.addRow(gas, 0, 0), demand - plant_.baseGas[day]);
        if (!loading.empty())
            limits_["the loading limit"].push_back(
                {true, simplex_.addRow(loading, -kUnlimited, 1)});
    }

    const PlanProblem& problem_;
    const LinearPlant& plant_;
    std::size_t days_;
    double gasUnit_;
    Simplex simplex_;
    std::vector<double> units_;
    std::vector<std::vector<int>> columns_;  ///< Of each feed on each day.
    std::map<std::string, std::vector<Simplex::Side>> limits_;
    std::vector<int> misses_;
    std::vector<std::pair<int, double>> gasRows_;  ///< With the gas that new feed is to give.
};

FeedSolver::FeedSolver(const PlanProblem& problem, const LinearPlant& plant)
    : program_(std::make_unique<Program>(problem, plant)) {}

FeedSolver::~FeedSolver() = default;

FeedAmounts FeedSolver::solve(std::span<const double> correction) {
    return program_->solve(correction);
}

std::vector<std::string> FeedSolver::bindingLimits() {
    return program_->bindingLimits();
}

}  // namespace digestwin
