#include "studies/codigestion/feed_program.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <numeric>

#include <glpk.h>

#include "core/error.h"
#include "core/text.h"

namespace digestwin {
namespace {

/// GLPK's problem, whose columns and rows count from 1.
class Program {
public:
    using Terms = std::vector<std::pair<int, double>>;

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

    // How the objective would change with the bound that holds.
    [[nodiscard]] double columnPrice(int column) const {
        return glp_get_col_dual(problem_.get(), column);
    }
    [[nodiscard]] double rowPrice(int row) const { return glp_get_row_dual(problem_.get(), row); }

private:
    static int kindOf(double low, double high) {
        if (low == high) return GLP_FX;
        if (std::isinf(low)) return GLP_UP;
        return std::isinf(high) ? GLP_LO : GLP_DB;
    }

    std::unique_ptr<glp_prob, decltype(&glp_delete_prob)> problem_{glp_create_prob(),
                                                                   glp_delete_prob};
};

/// Gas is in units of the largest demand, and each feed in the amount that gives so much.
class FeedProgram {
public:
    FeedProgram(const PlanProblem& problem, const LinearPlant& plant)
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

    FeedSolution solve(std::span<const double> correction) {
        for (std::size_t day = 0; day < gasRows_.size(); ++day) {
            const auto [row, wanted] = gasRows_[day];
            program_.fixRow(row,
                            (wanted - correction[std::min(day, correction.size() - 1)]) / gasUnit_);
        }
        if (!program_.solve()) {
            throw InputError(
                "No plan fits these limits. The least amounts may be over the loading limit, or a "
                "feed with a gate fee may need a most daily amount.");
        }
        FeedSolution solution;
        std::map<std::string, double> harm;
        for (const auto& [row, name] : limits_) harm[name] += std::abs(program_.rowPrice(row));
        for (std::size_t feed = 0; feed < columns_.size(); ++feed) {
            const FeedLimits& limits = problem_.feeds[feed];
            std::vector<double>& amounts = solution.amounts.emplace_back();
            for (const int column : std::span(columns_[feed]).first(days_)) {
                amounts.push_back(
                    std::clamp(program_.value(column) * units_[feed], limits.least, limits.most));
                const double price = program_.columnPrice(column);
                if (price < 0 && limits.most > 0)
                    harm["the most daily amount of " + inQuotes(limits.name)] -= price;
                if (price > 0 && limits.least > 0)
                    harm["the least daily amount of " + inQuotes(limits.name)] += price;
            }
        }
        // A limit that only costs money is not what keeps the gas from the demand.
        std::erase_if(harm, [](const auto& entry) { return entry.second < 0.25; });
        for (const auto& [name, size] : harm) solution.binding.push_back(name);
        std::ranges::stable_sort(solution.binding, std::greater(),
                                 [&](const std::string& name) { return harm[name]; });
        return solution;
    }

private:
    void addFeed(std::size_t feed, double cost) {
        // Of plans that are as good, the steadiest is taken. A change over its limit is a last
        // resort.
        constexpr double kUnrest = 0.005;
        constexpr double kLastResort = 1000;
        const FeedLimits& limits = problem_.feeds[feed];
        const double unit = units_[feed];
        std::vector<int>& columns = columns_.emplace_back();
        Program::Terms total;
        for (std::size_t day = 0; day < plant_.baseGas.size(); ++day) {
            columns.push_back(program_.addColumn(limits.least / unit, limits.most / unit,
                                                 day < days_ ? cost : 0));
            if (day < days_) total.emplace_back(columns.back(), 1);
            if (limits.most == 0) continue;
            Program::Terms step{{columns.back(), 1}};
            if (day > 0) step.emplace_back(columns[day - 1], -1);
            for (const double sign : {1.0, -1.0}) {
                step.emplace_back(program_.addColumn(0, limits.change / unit, kUnrest), sign);
                if (std::isfinite(limits.change) && day < days_)
                    step.emplace_back(program_.addColumn(0, kUnlimited, kLastResort), sign);
            }
            const double before = day == 0 ? plant_.lastAmounts[feed] / unit : 0;
            const int row = program_.addRow(step, before, before);
            if (std::isfinite(limits.change) && day < days_)
                limits_.emplace_back(row, "the largest change of " + inQuotes(limits.name));
        }
        if (std::isfinite(limits.stock))
            limits_.emplace_back(program_.addRow(total, -kUnlimited, limits.stock / unit),
                                 "the stock of " + inQuotes(limits.name));
    }

    void addDay(std::size_t day, double demand) {
        const double weight = day < days_ ? 1 : 0.25;
        Program::Terms gas{
            {program_.addColumn(0, kUnlimited, weight), 1},
            {program_.addColumn(0, kUnlimited, weight * problem_.weights["surplus_weight"]), -1}};
        Program::Terms loading;
        for (std::size_t feed = 0; feed < columns_.size(); ++feed) {
            if (problem_.feeds[feed].most == 0) continue;
            for (std::size_t age = 0; age <= day; ++age) {
                const double factor = plant_.responses[feed].at(age) * units_[feed] / gasUnit_;
                if (factor > 1e-6) gas.emplace_back(columns_[feed][day - age], factor);
            }
            if (std::isfinite(problem_.loadingLimit))
                loading.emplace_back(columns_[feed][day], plant_.loadingPerUnit[feed] *
                                                              units_[feed] / problem_.loadingLimit);
        }
        gasRows_.emplace_back(program_.addRow(gas, 0, 0), demand - plant_.baseGas[day]);
        if (loading.empty()) return;
        const int row = program_.addRow(loading, -kUnlimited, 1);
        if (day < days_) limits_.emplace_back(row, "the loading limit");
    }

    const PlanProblem& problem_;
    const LinearPlant& plant_;
    std::size_t days_;
    double gasUnit_;
    Program program_;
    std::vector<double> units_;
    std::vector<std::vector<int>> columns_;  ///< Of each feed on each day.
    std::vector<std::pair<int, std::string>> limits_;
    std::vector<std::pair<int, double>> gasRows_;  ///< With the gas that new feed is to give.
};

}  // namespace

FeedSolver feedSolverOf(const PlanProblem& problem, const LinearPlant& plant) {
    return std::bind_front(&FeedProgram::solve, std::make_shared<FeedProgram>(problem, plant));
}

}  // namespace digestwin
