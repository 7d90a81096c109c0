#include "studies/codigestion/planner.h"

#include <algorithm>

#include "core/text.h"
#include "learn/metrics.h"
#include "support/forecasts.h"
#include "support/gompertz_plant.h"

namespace digestwin::testing {
namespace {

Planner plannerOf(const GompertzPlant& plant, int days, const char* model = kGompertz) {
    ForecastOptions options = planningOptionsFor(logOf(plant.csv()), days, {});
    options.model = model;
    options.settings.set("ensemble_folds", 5);
    return Planner(FittedForecast(trainForecast(options)));
}

/// How far the plant's true gas is from the demand, on average.
double trueMissOf(GompertzPlant plant, const FeedAmounts& amounts,
                  const std::vector<double>& demand) {
    const auto first = static_cast<int>(plant.feeds.front().amounts.size());
    for (std::size_t feed = 0; feed < amounts.size(); ++feed)
        std::ranges::copy(amounts[feed], std::back_inserter(plant.feeds[feed].amounts));
    std::vector<double> gas;
    for (int day = 0; day < std::ssize(demand); ++day) gas.push_back(plant.gasOn(first + day));
    return score(demand, gas).mae;
}

struct Solved {
    FeedAmounts amounts;
    std::vector<std::string> binding;
};

/// Two feeds whose gas all comes on the day of feeding: 10 and 20 from a unit.
Solved solvedInstantly(const PlanProblem& problem) {
    LinearPlant plant{std::vector<double>(7 + LinearPlant::kTailDays), {}, {5, 0}, {}, {0.1, 0.4}};
    for (const double gas : {10, 20})
        plant.responses.emplace_back(kGompertzMemoryDays).front() = gas;
    FeedSolver solver(problem, plant);
    return {solver.solve(std::array{0.0}), solver.bindingLimits()};
}

PlanProblem twoFeeds() {
    return {std::vector<double>(7, 100),
            {{.name = "Cheap", .price = 1}, {.name = "Dear", .price = 5}}};
}

}  // namespace

class PlannerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPlanMissesAtMostHalfAsMuchAsConstantFeeding() {
        const GompertzPlant plant(18, 818, 0.01);
        const Planner planner = plannerOf(plant, 14, kHybrid);
        PlanProblem problem = planner.proposal();
        for (int day = 0; day < 14; ++day)
            problem.demand[day] *= 1 + 0.15 * std::sin(2 * std::numbers::pi * day / 14);
        FeedAmounts planned;
        for (const Column& feed : planner.solve(problem).feed.columns)
            planned.push_back(feed.values);

        // The best constant feeding of the recent mixture, chosen with hindsight.
        double constant = INFINITY;
        for (int percent = 70; percent <= 130; ++percent) {
            FeedAmounts amounts;
            for (const GompertzPlant::Feed& feed : plant.feeds)
                amounts.emplace_back(14, meanOf(std::span(feed.amounts).last(28)) * percent / 100);
            constant = std::min(constant, trueMissOf(plant, amounts, problem.demand));
        }
        const double ratio = trueMissOf(plant, planned, problem.demand) / constant;
        qInfo("The plan's miss over that of constant feeding: %.2f", ratio);
        QVERIFY(ratio <= 0.5);
    }

    void theCheapFeedComesFirstUntilItsStockEnds() {
        PlanProblem problem = twoFeeds();
        VERIFY_NEAR(meanOf(solvedInstantly(problem).amounts[0]), 10.0, 1e-9);
        problem.feeds[0].stock = 42;
        const Solved solution = solvedInstantly(problem);
        VERIFY_NEAR(meanOf(solution.amounts[0]), 6.0, 1e-9);
        VERIFY_NEAR(meanOf(solution.amounts[1]), 2.0, 1e-9);
        QVERIFY(solution.binding.empty());
    }

    void theLimitThatBindsIsNamed() {
        const auto binding = [](const std::function<void(PlanProblem&)>& limit) {
            PlanProblem problem = twoFeeds();
            problem.feeds[1].most = 0;
            limit(problem);
            return joined(solvedInstantly(problem).binding);
        };
        QCOMPARE(binding([](auto& p) { p.feeds[0].most = 8; }), "the most daily amount of 'Cheap'");
        QCOMPARE(binding([](auto& p) { p.feeds[0].least = 12; }),
                 "the least daily amount of 'Cheap'");
        QCOMPARE(binding([](auto& p) { p.feeds[0].stock = 30; }), "the stock of 'Cheap'");
        QCOMPARE(binding([](auto& p) { p.feeds[0].change = 1; }), "the largest change of 'Cheap'");
        QCOMPARE(binding([](auto& p) { p.loadingLimit = 0.5; }), "the loading limit");
    }

    void randomProblemsKeepTheirLimits() {
        const Planner planner = plannerOf(GompertzPlant(4, 200, 0.01), 10);
        RandomStream random(2, "problems");
        for (int trial = 0; trial < 40; ++trial) {
            PlanProblem problem = planner.proposal();
            for (double& gas : problem.demand) gas *= 2 * random.uniform();
            for (FeedLimits& feed : problem.feeds) {
                feed.stock = 10 * feed.most * random.uniform();
                feed.change = feed.most;
                feed.price = 20 * random.uniform() - 5;
                feed.vsPercent = 20;
            }
            problem.volumeM3 = 3000;
            problem.loadingLimit = 1 + 6 * random.uniform();
            const FeedPlan plan =
                planner.solve(planProblemFromToml(toToml(problem), "p", planner.proposal()));
            QVERIFY(std::ranges::max(plan.gas.column("loading").values) <
                    problem.loadingLimit + 1e-6);
            for (std::size_t feed = 0; feed < 4; ++feed) {
                const std::vector<double>& amounts = plan.feed.columns[feed].values;
                QVERIFY(10 * meanOf(amounts) < problem.feeds[feed].stock + 1e-6);
                QVERIFY(std::ranges::min(amounts) >= 0 &&
                        std::ranges::max(amounts) < problem.feeds[feed].most + 1e-9);
            }
            QVERIFY(!toQString(joined(plan.notes)).contains("breaks"));
        }
    }

    void anEditShowsItsGasAndWhatItBreaks() {
        const Scratch scratch;
        const Planner planner = plannerOf(GompertzPlant(2, 200, 0.002), 7);
        const PlanProblem problem = planner.proposal();
        const FeedPlan plan = planner.solve(problem);
        const Outlook same = planner.model().predict(
            {.plan = planner.model().readPlan(scratch.write("plan.csv", plan.csv()), {})});
        VERIFY_NEAR(same.days.column("predicted").values.back(),
                    plan.gas.column("expected").values.back(), 1e-3);

        FeedAmounts amounts{plan.feed.columns[0].values, plan.feed.columns[1].values};
        amounts[0][2] += 100;
        const FeedPlan edited = planner.evaluate(problem, amounts);
        QCOMPARE(edited.gas.column("expected").values[1], plan.gas.column("expected").values[1]);
        VERIFY_CONTAINS(toQString(edited.verdict), "is over");
        VERIFY_CONTAINS(toQString(joined(edited.notes)), "the most daily amount of 'Feed 1 (t/d)'");
    }

    void whatIsFedOrUnsaidStaysAsItIs() {
        ForecastOptions options =
            planningOptionsFor(logOf(toQString(GompertzPlant(2, 200, 0.002).csv() + "201,,3.5,\n")
                                         .replace("2 (t/d)", "2 (kg/h)")
                                         .toStdString()),
                               7, {});
        options.model = kGompertz;
        const Planner planner(FittedForecast(trainForecast(options)));
        const PlanProblem problem = planProblemFromToml(
            "[[feeds]]\nname = 'Feed 2 (kg/h)'\nprice = -5", "p", planner.proposal());
        QCOMPARE(problem.feeds[1].most, planner.proposal().feeds[1].most);
        const FeedPlan plan = planner.solve(problem);
        QCOMPARE(plan.feed.columns[0].values[0], 3.5);
        QCOMPARE(plan.gas.column("cost").values[1], -5 * 24 * plan.feed.columns[1].values[1]);
    }

    void aBadProblemIsNamed() {
        const Scratch scratch;
        const Planner planner = plannerOf(GompertzPlant(2, 200, 0.002), 7);
        const auto refusal = [&](const std::string& toml) {
            return errorOf([&] {
                QVERIFY(!planner.solve(planProblemFromToml(toml, "p.toml", planner.proposal()))
                             .title.empty());
            });
        };
        VERIFY_CONTAINS(refusal("demand = [1, 1, 1, 1, 1, 1, 1, 1]"), "the model sees 7");
        VERIFY_CONTAINS(refusal("demand = [1, -1]"), "from 0 up");
        VERIFY_CONTAINS(refusal("loading_limit = 3"), "needs the digesters' volume");
        VERIFY_CONTAINS(refusal("loading_limit = 3\nvolume_m3 = 900"), "needs the VS of");
        VERIFY_CONTAINS(refusal("[[feeds]]\nname = 'Feed 1'"), "Choose from: Feed 1 (t/d)");
        VERIFY_CONTAINS(refusal("[[feeds]]\nname = 'Feed 1 (t/d)'\nleast = 5\nstock = 9"),
                        "enough for its least");

        const auto demand = [&](const std::string& csv) {
            return planner.readDemand(scratch.write("demand.csv", csv), {});
        };
        QCOMPARE(demand("Day;Demand\n201;5,5\n202;6\n"), (std::vector{5.5, 6.0}));
        QCOMPARE(demand("Day,Gas\n1,5\n2,6\n"), (std::vector{5.0, 6.0}));
        QCOMPARE(demand("Day,Demand (Nm³/h)\n1,5\n2,6\n"), (std::vector{120.0, 144.0}));
        VERIFY_REFUSED(demand("Day,Demand\n1,5\n3,6\n"), "no demand for day 2");
        VERIFY_REFUSED(demand("Day,Demand (MWh el)\n1,5\n2,6\n"), "The demand is in");
        VERIFY_REFUSED(demand("Day,Demand\n205,5\n206,6\n"), "must start on 201");
        VERIFY_REFUSED(demand("Day,Demand (kWh)\n1,5\n2,6\n"), "The demand is in kWh");
    }
};

DIGESTWIN_TEST(PlannerTest)

}  // namespace digestwin::testing

#include "planner_test.moc"
