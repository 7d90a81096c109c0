#pragma once

#include <ranges>
#include <vector>

#include <Eigen/Core>

namespace digestwin {

/// LU factors without row exchanges, as is usual in stiff chemical kinetics. Eigen's always pivots,
/// which mixes a substrate's rounding error into a biomass that may be fifty orders of magnitude
/// smaller. A poor pivot only makes the step fail, and a shorter step strengthens the diagonal.
template <int Size>
class SparseFactors {
public:
    /// From the last state to the first, as the solubles, which act on most, come first in a model.
    /// The matrix is used up.
    void compute(Eigen::Matrix<double, Size, Size, Eigen::RowMajor>& matrix) {
        down_.clear();
        up_.clear();
        for (int k = Size - 1; k >= 0; --k) {
            const double inverse = inverses_[k] = 1 / matrix(k, k);
            const std::size_t first = up_.size();
            for (int j = 0; j < k; ++j) {
                if (matrix(k, j) != 0) up_.push_back({k, j, inverse * matrix(k, j)});
            }
            for (int i = 0; i < k; ++i) {
                const double factor = matrix(i, k);
                if (factor == 0) continue;
                down_.push_back({i, k, inverse * factor});
                for (const Entry& entry : up_ | std::views::drop(first))
                    matrix(i, entry.column) -= factor * entry.value;
            }
        }
    }

    [[nodiscard]] bool hasPositiveDeterminant() const { return (inverses_ < 0).count() % 2 == 0; }

    void solveInPlace(Eigen::Matrix<double, Size, 1>& x) const {
        for (const Entry& entry : down_) x[entry.row] -= entry.value * x[entry.column];
        x.array() *= inverses_;
        for (auto entry = up_.rbegin(); entry != up_.rend();) {
            const int row = entry->row;
            double sum = x[row];
            for (; entry != up_.rend() && entry->row == row; ++entry)
                sum -= entry->value * x[entry->column];
            x[row] = sum;
        }
    }

private:
    struct Entry {
        int row;
        int column;
        double value;
    };

    std::vector<Entry> down_, up_;  ///< Those that are not zero, in the order of elimination.
    Eigen::Array<double, Size, 1> inverses_ = Eigen::Array<double, Size, 1>::Ones();
};

}  // namespace digestwin
