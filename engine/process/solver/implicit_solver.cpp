#include <array>
#include <vector>

#include <Eigen/Core>
#include <boost/numeric/odeint/stepper/rosenbrock4.hpp>
#include <unsupported/Eigen/AutoDiff>

#include "process/solver/controlled_solver.h"

namespace digestwin {
namespace {

/// LU factors without row exchanges, as is usual in stiff chemical kinetics. Eigen's always pivots,
/// which mixes a substrate's rounding error into a biomass that may be fifty orders of magnitude
/// smaller. A poor pivot only makes the step fail, and a shorter step strengthens the diagonal.
template <int Size>
class Factors {
public:
    using Matrix = Eigen::Matrix<double, Size, Size>;

    Factors() = default;

    explicit Factors(Matrix matrix) : lu_(std::move(matrix)) {
        for (int k = 0; k < Size; ++k) {
            lu_(k, k) = 1 / lu_(k, k);
            for (int i = k + 1; i < Size; ++i) {
                lu_(i, k) *= lu_(k, k);
                for (int j = k + 1; j < Size; ++j) lu_(i, j) -= lu_(i, k) * lu_(k, j);
            }
        }
    }

    void solveInPlace(Eigen::Matrix<double, Size, 1>& x) const {
        for (int i = 1; i < Size; ++i) {
            for (int j = 0; j < i; ++j) x[i] -= lu_(i, j) * x[j];
        }
        for (int i = Size - 1; i >= 0; --i) {
            for (int j = Size - 1; j > i; --j) x[i] -= lu_(i, j) * x[j];
            x[i] *= lu_(i, i);
        }
    }

private:
    Matrix lu_ = Matrix::Identity();  ///< With the reciprocals on its diagonal.
};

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
            solve(cascade.day.dilutionPerDay, k);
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

private:
    static constexpr int kStates = Cascade<Kinetics>::kStates;
    static constexpr int kVariables = Cascade<Kinetics>::kVariables;
    using Tanks = Eigen::Matrix<double, kVariables, Eigen::Dynamic>;
    using Block = Eigen::Matrix<double, kVariables, kVariables>;
    /// A value with its derivatives by each state, and last by time.
    using Dual = Eigen::AutoDiffScalar<Eigen::Matrix<double, kStates + 1, 1>>;

    static Eigen::Map<Tanks> view(state_type& values) {
        return {values.data(), kVariables, std::ssize(values) / kVariables};
    }

    static Eigen::Map<const Tanks> view(const state_type& values) {
        return {values.data(), kVariables, std::ssize(values) / kVariables};
    }

    /// Factorises shift I - J for each tank, and notes how its rates drift with the season.
    void factorise(const Cascade<Kinetics>& cascade, const state_type& state, double time,
                   double shift) {
        const auto tanks = view(state);
        factors_.resize(tanks.cols());
        drift_.resize(kVariables, tanks.cols());
        const Dual tFactor = cascade.day.season.tFactor(Dual(time, kStates + 1, kStates));
        std::array<Dual, kStates> x;
        std::array<Dual, kStates> upstream;  // Any constant has the same derivatives.
        upstream.fill(Dual(0.0));
        for (Eigen::Index tank = 0; tank < tanks.cols(); ++tank) {
            for (int i = 0; i < kStates; ++i) x[i] = Dual(tanks(i, tank), kStates + 1, i);
            const auto rates = cascade.tankRates(x, upstream, tFactor);
            Block matrix = shift * Block::Identity();
            for (int i = 0; i < kVariables; ++i) {
                const auto& derivatives = rates[i].derivatives();
                matrix.row(i).template head<kStates>() -= derivatives.template head<kStates>();
                drift_(i, tank) = derivatives[kStates];
            }
            factors_[tank] = Factors<kVariables>(matrix);
        }
    }

    /// Block forward substitution, in place.
    void solve(double dilutionPerDay, Tanks& k) const {
        for (Eigen::Index tank = 0; tank < k.cols(); ++tank) {
            Eigen::Matrix<double, kVariables, 1> known = k.col(tank);
            if (tank > 0) {
                known.template head<kStates>() +=
                    dilutionPerDay * k.col(tank - 1).template head<kStates>();
            }
            factors_[tank].solveInPlace(known);
            k.col(tank) = known;
        }
    }

    boost::numeric::odeint::default_rosenbrock_coefficients<double> coefficients_;
    std::vector<Factors<kVariables>> factors_;
    Tanks drift_;
    std::array<Tanks, 6> stages_;
};

template <class Kinetics>
class ImplicitSolver final : public DaySolver {
public:
    ImplicitSolver(const Kinetics& kinetics, std::size_t tanks, double tolerance)
        : solver_(kinetics, std::vector<double>(tanks * Cascade<Kinetics>::kVariables), tolerance) {
    }

    bool advance(const DayConditions& conditions, CascadeState& state, int mostSteps) override {
        return solver_.advance(conditions, state, mostSteps);
    }

private:
    ControlledSolver<Kinetics, CascadeRosenbrock<Kinetics>> solver_;
};

}  // namespace

std::unique_ptr<DaySolver> makeImplicitSolver(const AnyKinetics& kinetics,
                                              const CascadeState& shape, double tolerance) {
    return std::visit(
        [&]<class Kinetics>(const Kinetics& model) -> std::unique_ptr<DaySolver> {
            return std::make_unique<ImplicitSolver<Kinetics>>(model, shape.tanks(), tolerance);
        },
        kinetics);
}

}  // namespace digestwin
