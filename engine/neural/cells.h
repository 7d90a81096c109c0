#pragma once

#include <cstddef>

// All that an LSTM step does but multiply by its weights, in one pass over its numbers.
namespace digestwin::neural {

/// One step of a batch. Each array has a row for each sequence.
struct CellStep {
    std::ptrdiff_t rows = 0;
    std::ptrdiff_t units = 0;
    float* gates = nullptr;  ///< The input, forget, candidate and output gates, side by side.
    const float* cellBefore = nullptr;
    float* cell = nullptr;
};

/// Turns the gates' sums into their values, and writes the cell and the output, whose rows are
/// `outputStride` apart.
void advanceCells(const CellStep& step, float* output, std::ptrdiff_t outputStride);

/// Turns the gates' values into the gradients of their sums, and `cellGradient` into that of the
/// step before.
void rewindCells(const CellStep& step, const float* outputGradient, float* cellGradient);

}  // namespace digestwin::neural
