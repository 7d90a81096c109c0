#include <array>
#include <vector>

#include <Eigen/Core>
#include <boost/numeric/odeint/stepper/rosenbrock4.hpp>
#include <unsupported/Eigen/AutoDiff>

#include "process/solver/controlled_solver.h"
#include "process/solver/sparse_factors.h"

namespace digestwin {
namespace {

/// Odeint's rosenbrock4 (Hairer and Wanner's RODAS) on the structure of a cascade. Odeint's own
/// factorises one dense uBLAS matrix for all tanks. As nothing flows upstream, a small matrix for
/// each tank is enough, and the cost grows in step with their number. The Jacobian is exact, by
/// automatic differentiation, which is what keeps the COD balance closed.
template <class Kinetics>
class CascadeRosenbrock {
public:
    // NOLINTBEGIN(readability-identifier-naming): the names of Odeint's error stepper concept.
    using state_type = std::vector<double>;
    static constexpr int error_order_value = 3;

    void do_step(const Cascade<Kinetics>& cascade, const state_type& in, double time,
                 state_type& out, double step, state_type& error) {
        // NOLINTEND(readability-identifier-naming)
        const auto& c = coefficients_;
        factorise(cascade, in, time, 1 / (c.gamma * step));
        const auto x = view(in);
        auto trial = view(out);
        auto& [k1, k2, k3, k4, k5, k6] = stages_;
        const auto stage = [&](Tanks& k, double when, const auto& correction) {
            cascade(out, error, time + when * step);
            k = view(error) + correction;
            solve(k);
        };
        // Odeint's table has d4 with the wrong sign; RODAS has -0.0362.
        const double d4 = -std::abs(c.d4);
        const double rate = 1 / step;

        trial = x;
        stage(k1, 0, step * c.d1 * drift_);
        trial = x + c.a21 * k1;
        stage(k2, c.c2, step * c.d2 * drift_ + rate * c.c21 * k1);
        trial = x + c.a31 * k1 + c.a32 * k2;
        stage(k3, c.c3, step * c.d3 * drift_ + rate * (c.c31 * k1 + c.c32 * k2));
        trial = x + c.a41 * k1 + c.a42 * k2 + c.a43 * k3;
        stage(k4, c.c4, step * d4 * drift_ + rate * (c.c41 * k1 + c.c42 * k2 + c.c43 * k3));
        trial = x + c.a51 * k1 + c.a52 * k2 + c.a53 * k3 + c.a54 * k4;
        stage(k5, 1, rate * (c.c51 * k1 + c.c52 * k2 + c.c53 * k3 + c.c54 * k4));
        trial += k5;
        stage(k6, 1, rate * (c.c61 * k1 + c.c62 * k2 + c.c63 * k3 + c.c64 * k4 + c.c65 * k5));
        trial += k6;
        view(error) = k6;
    }

    /// Of third order, at a share of the last step.
    void interpolate(const state_type& in, const state_type& out, double share,
                     state_type& between) const {
        const auto& c = coefficients_;
        const auto& [k1, k2, k3, k4, k5, k6] = stages_;
        const double bow = share * (1 - share);
        view(between) = (1 - share) * view(in) + share * view(out) +
                        bow * (c.d21 + share * c.d31) * k1 + bow * (c.d22 + share * c.d32) * k2 +
                        bow * (c.d23 + share * c.d33) * k3 + bow * (c.d24 + share * c.d34) * k4 +
                        bow * (c.d25 + share * c.d35) * k5;
    }

private:
    static constexpr int kStates = Cascade<Kinetics>::kStates;
    static constexpr int kVariables = Cascade<Kinetics>::kVariables;
    static constexpr int kGases = Kinetics::kGases;
    static constexpr int kMeters = kVariables - kStates;
    using Tanks = Eigen::Matrix<double, kVariables, Eigen::Dynamic>;
    using Vector = Eigen::Matrix<double, kStates, 1>;

    struct Block {
        SparseFactors<kStates> factors;
        Eigen::Matrix<double, kMeters, kStates, Eigen::RowMajor> meters;  ///< Their slopes.
    };

    /// A value with its derivatives by each state, and last by time.
    using Dual = Eigen::AutoDiffScalar<Eigen::Matrix<double, kStates + 1, 1>>;

    static Eigen::Map<Tanks> view(state_type& values) {
        return {values.data(), kVariables, std::ssize(values) / kVariables};
    }

    static Eigen::Map<const Tanks> view(const state_type& values) {
        return {values.data(), kVariables, std::ssize(values) / kVariables};
    }

    /// Factorises shift I - J for each tank, and notes how its rates drift with the season. The
    /// flows are linear, and nothing depends on a meter, so only the reactions need derivatives.
    void factorise(const Cascade<Kinetics>& cascade, const state_type& state, double time,
                   double shift) {
        const auto tanks = view(state);
        const Kinetics& kinetics = cascade.kinetics;
        blocks_.resize(tanks.cols());
        drift_.setZero(kVariables, tanks.cols());
        inverseShift_ = 1 / shift;
        for (int i = 0; i < kStates; ++i)
            flows_[i] = cascade.conditions.dilutionPerDay * kinetics.flowShare(i);
        const Dual tFactor = cascade.conditions.season.tFactor(Dual(time, kStates + 1, kStates));
        std::array<Dual, kStates> x;
        for (Eigen::Index tank = 0; tank < tanks.cols(); ++tank) {
            for (int i = 0; i < kStates; ++i) x[i] = Dual(tanks(i, tank), kStates + 1, i);
            const auto [change, gas] = kinetics.react(x, tFactor);
            const auto slopesOf = [&](const Dual& rate, int variable) {
                drift_(variable, tank) = rate.derivatives()[kStates];
                return rate.derivatives().template head<kStates>();
            };
            Eigen::Matrix<double, kStates, kStates, Eigen::RowMajor> matrix;
            for (int i = 0; i < kStates; ++i) matrix.row(i) = -slopesOf(change[i], i);
            matrix.diagonal().array() += shift + flows_.array();
            auto& [factors, meters] = blocks_[tank];
            factors.compute(matrix);
            for (int i = 0; i < kGases; ++i) meters.row(i) = slopesOf(gas[i], kStates + i);
            for (int i = kGases; i < kMeters; ++i)
                meters.row(i) = flows_.cwiseProduct(Vector(kinetics.contents()[i - kGases].data()));
        }
    }

    /// Block forward substitution, in place.
    void solve(Tanks& k) const {
        for (Eigen::Index tank = 0; tank < k.cols(); ++tank) {
            Vector known = k.col(tank).template head<kStates>();
            if (tank > 0) known += flows_.cwiseProduct(k.col(tank - 1).template head<kStates>());
            blocks_[tank].factors.solveInPlace(known);
            k.col(tank).template head<kStates>() = known;
            auto meters = k.col(tank).template tail<kMeters>();
            meters = inverseShift_ * (meters + blocks_[tank].meters.lazyProduct(known));
        }
    }

    boost::numeric::odeint::default_rosenbrock_coefficients<double> coefficients_;
    std::vector<Block> blocks_;
    Vector flows_;
    double inverseShift_ = 0;
    Tanks drift_;
    std::array<Tanks, 6> stages_;
};

template <class Kinetics>
class ImplicitSolver final : public SpanSolver {
public:
    ImplicitSolver(const Kinetics& kinetics, std::size_t tanks, double tolerance)
        : solver_(kinetics, std::vector<double>(tanks * Cascade<Kinetics>::kVariables), tolerance) {
    }

    bool advance(const Conditions& conditions, CascadeState& state, int mostSteps,
                 const Watch& watch) override {
        return solver_.advance(conditions, state, mostSteps, watch);
    }

    [[nodiscard]] std::size_t hardestState() const override { return solver_.hardestState(); }

private:
    ControlledSolver<Kinetics, CascadeRosenbrock<Kinetics>> solver_;
};

}  // namespace

std::unique_ptr<SpanSolver> makeImplicitSolver(const AnyKinetics& kinetics,
                                               const CascadeState& shape, double tolerance) {
    return std::visit(
        [&]<class Kinetics>(const Kinetics& model) -> std::unique_ptr<SpanSolver> {
            // In a model that is always stiff, the estimate is of states that soon forget their
            // errors. Those that last are some thirty times smaller.
            return std::make_unique<ImplicitSolver<Kinetics>>(
                model, shape.tanks(), Kinetics::kStiff ? 30 * tolerance : tolerance);
        },
        kinetics);
}

}  // namespace digestwin
