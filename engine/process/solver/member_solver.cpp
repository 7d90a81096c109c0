// Highway compiles this file once for each instruction set, and picks one at run time.
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSE2 | HWY_NEON | HWY_EMU128))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/member_solver.cpp"

#include "process/solver/member_solver.h"

#include <array>
#include <bit>
#include <cstring>
#include <vector>

#include <boost/numeric/odeint/stepper/runge_kutta_cash_karp54.hpp>
#include <hwy/foreach_target.h>

#include "process/solver/cascade.h"
#include "process/solver/lanes-inl.h"
#include "process/solver/step_plan.h"

HWY_BEFORE_NAMESPACE();
namespace digestwin::HWY_NAMESPACE {
namespace {

namespace odeint = boost::numeric::odeint;

/// One variable of several members.
using Pack = Lanes<hn::CappedTag<float, MemberSolver::kMostLanes>>;

/// Copies a struct of nothing but doubles into one lane of the same struct of packs.
template <template <class> class Constants>
void setLane(Constants<Pack>& packs, std::size_t lane, const Constants<double>& plain) {
    constexpr std::size_t kCount = sizeof(plain) / sizeof(double);
    static_assert(sizeof(packs) == kCount * sizeof(Pack));
    std::byte* place = reinterpret_cast<std::byte*>(&packs) + lane * sizeof(float);
    for (const double value : std::bit_cast<std::array<double, kCount>>(plain)) {
        const auto single = static_cast<float>(value);
        std::memcpy(place, &single, sizeof single);
        place += sizeof(Pack);
    }
}

/// Odeint's Cash-Karp table. Its own stepper would round each step's increment to the size of the
/// state, and would pass every stage through memory once more.
struct CashKarp {
    static constexpr int error_order_value = 4;  // NOLINT(readability-identifier-naming): Odeint's.
    static constexpr std::size_t kStages = 6;
    using Row = std::array<float, kStages>;

    static Row rowOf(const auto& coefficients) {
        Row row{};
        std::ranges::copy(coefficients, row.begin());
        return row;
    }

    std::array<Row, kStages> a{Row{},
                               rowOf(odeint::rk54_ck_coefficients_a1<float>()),
                               rowOf(odeint::rk54_ck_coefficients_a2<float>()),
                               rowOf(odeint::rk54_ck_coefficients_a3<float>()),
                               rowOf(odeint::rk54_ck_coefficients_a4<float>()),
                               rowOf(odeint::rk54_ck_coefficients_a5<float>())};
    Row b = rowOf(odeint::rk54_ck_coefficients_b<float>());
    Row error = rowOf(odeint::rk54_ck_coefficients_db<float>());
    Row c = rowOf(odeint::rk54_ck_coefficients_c<float>());
};

template <class Kinetics>
class LaneSolver final : public MemberSolver {
public:
    LaneSolver(std::size_t tanks, double tolerance)
        : tolerance_(tolerance), tanks_(tanks), x_(tanks * kStates) {
        for (std::size_t i = 0; i < kStates; ++i) {
            const double trace = Kinetics::model().states[i].trace;
            negligible_[i] = Pack(trace > 0 ? trace * tolerance : 1e-30);
            least_[i] = Pack(trace > 0 ? 1e-15 : kLeastBiomass / 2);
            if (trace == 0) biomass_.push_back(i);
        }
    }

    [[nodiscard]] std::size_t lanes() const override { return Pack::kWidth; }

    void seat(std::size_t lane, const AnyKinetics& kinetics,
              std::span<const double> states) override {
        setLane<Kinetics::template Rates>(rates_, lane, std::get<Kinetics>(kinetics));
        for (std::size_t i = 0; i < states.size(); ++i) {
            Tank& tank = tanks_[i / kStates];
            const float x = tank.at[now_].x[i % kStates][lane] = static_cast<float>(states[i]);
            tank.at[now_].carry[i % kStates][lane] = static_cast<float>(states[i] - x);
        }
    }

    void unseat(std::size_t lane, std::span<double> states) override {
        for (std::size_t i = 0; i < states.size(); ++i) {
            Point& point = tanks_[i / kStates].at[now_];
            states[i] = double{point.x[i % kStates][lane]} + double{point.carry[i % kStates][lane]};
        }
    }

    void startMeters() override { metering_ = true; }

    void report(std::size_t lane, CascadeState& state) override {
        for (std::size_t tank = 0; tank < tanks_.size(); ++tank) {
            Point& point = tanks_[tank].at[now_];
            for (std::size_t i = 0; i < kStates; ++i) state.at(tank, i) = point.x[i][lane];
            for (std::size_t i = 0; i < point.gas.size(); ++i)
                state.at(tank, kStates + i) = point.gas[i][lane];
        }
    }

    void setConditions(std::optional<std::size_t> lane, const Conditions& conditions) override {
        const auto set = [&](Pack& pack, double value) {
            if (lane) {
                pack[*lane] = static_cast<float>(value);
            } else {
                pack = Pack(value);
            }
        };
        set(dilution_, conditions.dilutionPerDay);
        for (std::size_t i = 0; i < kStates; ++i) set(feed_[i], conditions.feedStates[i]);
        for (std::size_t i = 0; i < season_.terms.size(); ++i)
            set(season_.terms[i], conditions.season.terms[i]);
    }

    void scaleInflow(std::optional<std::size_t> state, const Values& factors) override {
        Pack& pack = state ? feed_[*state] : dilution_;
        pack = pack * Pack::load(factors.data());
    }

    // Flattening draws the model and the controller into this instruction set.
    HWY_FLATTEN std::optional<std::size_t> advance(double from, double to, int mostSteps) override {
        if constexpr (Kinetics::kLastOnlyFlows) {
            if (lastIsLevel()) return cross<kStates - 1>(from, to, mostSteps);
        }
        return cross<kStates>(from, to, mostSteps);
    }

    HWY_FLATTEN void read(std::span<const Tap> taps, std::span<Values> values) override {
        for (std::size_t tank = 0; tank < tanks_.size(); ++tank) {
            for (std::size_t i = 0; i < kStates; ++i)
                x_[tank * kStates + i] = tanks_[tank].at[now_].x[i];
        }
        tapped_.resize(taps.size());
        readTaps<Rates, Pack>(taps, rates_, x_, season_.tFactor(Pack(1.0)), tapped_);
        for (std::size_t i = 0; i < taps.size(); ++i) Pack::store(tapped_[i], values[i].data());
    }

private:
    static constexpr std::size_t kStates = Kinetics::kStates;
    static constexpr std::size_t kStages = CashKarp::kStages;
    using Rates = Kinetics::template Rates<Pack>;
    using State = std::array<Pack, kStates>;

    /// What a step's estimated error may be, in tolerances. The estimate is of the fourth-order
    /// solution, and the step takes the fifth, which is far better unless stiffness keeps the steps
    /// short. The benchmark checks the true error.
    static double allowance(double stepDays) { return std::clamp(40 * stepDays, 1.0, 8.0); }

    using Gases = std::array<Pack, Kinetics::kGases>;

    struct Point {
        State x;
        State carry;  ///< What rounding took from it.
        Gases gas;    ///< Since the span began.
    };

    struct Tank {
        std::array<Point, 3> at;
        std::array<State, kStages> slopes;
        std::array<Gases, kStages> gasRates;
    };

    /// Whether the last state is that of the feed in every tank.
    [[nodiscard]] bool lastIsLevel() const {
        Pack gap(0.0);
        for (const Tank& tank : tanks_)
            gap = gap + Pack::abs(tank.at[now_].x.back() - feed_.back());
        return Pack::sum(gap) == 0;
    }

    /// Only the first `Moving` states of each tank can change.
    template <std::size_t Moving>
    std::optional<std::size_t> cross(double from, double to, int mostSteps) {
        StepPlan<CashKarp> plan(from, to, openingStep_);
        // The span's start is kept, and the steps go to and fro between the two other points.
        std::size_t here = now_;
        std::size_t next = (now_ + 1) % 3;
        Pack norms(0.0);
        for (Tank& tank : tanks_) tank.at[now_].gas.fill(Pack(0.0));
        for (int attempt = 0; attempt < mostSteps; ++attempt) {
            norms = step<Moving>(here, next, static_cast<float>(plan.time()),
                                 static_cast<float>(plan.step()));
            const double norm = largest(norms);
            if (!plan.accepts(norm)) continue;
            here = std::exchange(next, 3 - now_ - next);
            if (plan.moveOn(norm)) continue;
            const std::optional<std::size_t> starved = starvedLane(here);
            if (!starved) now_ = here;
            return starved;
        }
        return laneOfLargest(norms);
    }

    /// Returns each lane's squared error norm, which is large if it is not finite.
    template <std::size_t Moving>
    Pack step(std::size_t from, std::size_t to, float time, float step) {
        const CashKarp table;
        std::array<Pack, kStages> tFactors;
        for (std::size_t s = 0; s < kStages; ++s)
            tFactors[s] = season_.tFactor(Pack(time + table.c[s] * step));
        [&]<std::size_t... Stage>(std::index_sequence<Stage...>) {
            (stage<Moving, Stage>(from, table.a[Stage], step, tFactors[Stage]), ...);
        }(std::make_index_sequence<kStages>());

        const Pack tolerance = allowance(step) * tolerance_;
        Pack sum(0.0);
        for (Tank& tank : tanks_) {
            const Point& before = tank.at[from];
            Point& after = tank.at[to];
            for (std::size_t i = 0; metering_ && i < after.gas.size(); ++i) {
                after.gas[i] = before.gas[i];
                for (std::size_t s = 0; s < kStages; ++s)
                    after.gas[i] = after.gas[i] + (step * table.b[s]) * tank.gasRates[s][i];
            }
            for (std::size_t i = Moving; i < kStates; ++i) {
                after.x[i] = before.x[i];
                after.carry[i] = before.carry[i];
            }
            for (std::size_t i = 0; i < Moving; ++i) {
                // Kahan's compensated sum.
                const Pack added = before.carry[i] + Pack(step) * weighted(tank, i, table.b);
                const Pack x = before.x[i] + added;
                // Going negative counts as error. The scale need not wait for the step.
                const Pack ratio = max(-x, Pack::abs(Pack(step) * weighted(tank, i, table.error))) *
                                   (1.0 / (negligible_[i] + tolerance * before.x[i]));
                sum = sum + ratio * ratio;
                after.carry[i] = added - (x - before.x[i]);
                after.x[i] = max(x, least_[i]);
            }
        }
        const auto large = Pack(1e30).vector();
        return Pack(hn::IfThenElse(hn::Lt(sum.vector(), large), sum.vector(), large));
    }

    template <std::size_t Moving, std::size_t Stage>
    void stage(std::size_t from, const CashKarp::Row& row, float step, const Pack& tFactor) {
        std::array<Pack, Stage> weights;
        for (std::size_t s = 0; s != Stage; ++s) weights[s] = Pack(step * row[s]);
        State upstream = feed_;
        for (Tank& tank : tanks_) {
            State x = tank.at[from].x;
            for (std::size_t i = 0; i < Moving; ++i) {
                for (std::size_t s = 0; s != Stage; ++s)
                    x[i] = x[i] + weights[s] * tank.slopes[s][i];
            }
            const auto reaction = rates_.react(x, tFactor);
            if (metering_) tank.gasRates[Stage] = reaction.gasNlPerDay;
            for (std::size_t i = 0; i < Moving; ++i) {
                tank.slopes[Stage][i] =
                    changeOf(rates_, i, dilution_, upstream[i], x[i], reaction.change[i]);
            }
            upstream = x;
        }
    }

    static Pack weighted(const Tank& tank, std::size_t i, const CashKarp::Row& row) {
        Pack sum = row[0] * tank.slopes[0][i];
        for (std::size_t s = 1; s < kStages; ++s) {
            if (row[s] != 0) sum = sum + row[s] * tank.slopes[s][i];
        }
        return sum;
    }

    static std::size_t laneOfLargest(Pack values) {
        return std::max_element(&values[0], &values[0] + Pack::kWidth) - &values[0];
    }

    [[nodiscard]] std::optional<std::size_t> starvedLane(std::size_t point) const {
        Pack negated(-1.0);
        for (const Tank& tank : tanks_) {
            for (const std::size_t i : biomass_) negated = max(negated, -tank.at[point].x[i]);
        }
        if (largest(negated) < -kLeastBiomass) return std::nullopt;
        return laneOfLargest(negated);
    }

    Rates rates_;
    SeasonTerms<Pack> season_;
    Pack dilution_, tolerance_;
    State feed_, negligible_, least_;
    std::vector<std::size_t> biomass_;
    std::vector<Tank> tanks_;
    std::size_t now_ = 0;  ///< Which of a tank's points.
    std::vector<Pack> x_, tapped_;
    double openingStep_ = kFirstStepDays;
    bool metering_ = false;
};

std::unique_ptr<MemberSolver> makeSolver(const AnyKinetics& kinetics, std::size_t tanks,
                                         double tolerance) {
    return std::visit(
        [&]<class Kinetics>(const Kinetics&) -> std::unique_ptr<MemberSolver> {
            if constexpr (Kinetics::kStiff) {
                return nullptr;
            } else {
                return std::make_unique<LaneSolver<Kinetics>>(tanks, tolerance);
            }
        },
        kinetics);
}

}  // namespace
}  // namespace digestwin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace digestwin {

HWY_EXPORT(makeSolver);

std::unique_ptr<MemberSolver> makeMemberSolver(const AnyKinetics& kinetics, std::size_t tanks,
                                               double tolerance) {
    if (tolerance < MemberSolver::kTightestTolerance) return nullptr;
    return HWY_DYNAMIC_DISPATCH(makeSolver)(kinetics, tanks, tolerance);
}

}  // namespace digestwin
#endif
