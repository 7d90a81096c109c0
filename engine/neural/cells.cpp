// Highway compiles this file once for each instruction set, and picks one at run time.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE2 | HWY_NEON | HWY_EMU128))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cells.cpp"

#include "cells.h"

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "learn/neural_module.h"

// It must follow highway.h.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace digestwin::neural::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, Network::kUnitBlock>;
using Lanes = hn::Vec<Tag>;

constexpr Tag kTag;
constexpr auto kLanes = static_cast<std::ptrdiff_t>(hn::MaxLanes(kTag));

HWY_INLINE Lanes all(float value) {
    return hn::Set(kTag, value);
}

HWY_INLINE Lanes at(const float* values) {
    return hn::LoadU(kTag, values);
}

HWY_INLINE Lanes sigmoid(Lanes x) {
    return all(1) / (all(1) + hn::Exp(kTag, hn::Clamp(hn::Neg(x), all(-30), all(30))));
}

HWY_INLINE Lanes tanh(Lanes x) {
    return hn::MulSub(all(2), sigmoid(x + x), all(1));
}

// In loops without a chain from one turn to the next, so that the processor overlaps them.
void advance(const CellStep& step, float* output, std::ptrdiff_t outputStride) {
    const std::ptrdiff_t units = step.units;
    for (std::ptrdiff_t block = 0; block < 4 * step.rows; ++block) {
        float* gate = step.gates + block * units;
        for (std::ptrdiff_t unit = 0; unit < units; unit += kLanes) {
            const Lanes sum = at(gate + unit);
            hn::StoreU(block % 4 == 2 ? tanh(sum) : sigmoid(sum), kTag, gate + unit);
        }
    }
    for (std::ptrdiff_t row = 0; row < step.rows; ++row) {
        for (std::ptrdiff_t unit = 0; unit < units; unit += kLanes) {
            const float* gates = step.gates + 4 * row * units + unit;
            const std::ptrdiff_t own = row * units + unit;
            const Lanes cell = hn::MulAdd(at(gates + units), at(step.cellBefore + own),
                                          at(gates) * at(gates + 2 * units));
            hn::StoreU(cell, kTag, step.cell + own);
            hn::StoreU(at(gates + 3 * units) * tanh(cell), kTag,
                       output + row * outputStride + unit);
        }
    }
}

void rewind(const CellStep& step, const float* outputGradient, float* cellGradient) {
    const std::ptrdiff_t units = step.units;
    for (std::ptrdiff_t row = 0; row < step.rows; ++row) {
        for (std::ptrdiff_t unit = 0; unit < units; unit += kLanes) {
            float* gates = step.gates + 4 * row * units + unit;
            const std::ptrdiff_t own = row * units + unit;
            const Lanes input = at(gates);
            const Lanes forget = at(gates + units);
            const Lanes candidate = at(gates + 2 * units);
            const Lanes output = at(gates + 3 * units);
            const Lanes squashed = tanh(at(step.cell + own));
            const Lanes ofOutput = at(outputGradient + own) * output;
            const Lanes ofCell =
                hn::MulAdd(ofOutput, all(1) - squashed * squashed, at(cellGradient + own));
            hn::StoreU(ofCell * candidate * input * (all(1) - input), kTag, gates);
            hn::StoreU(ofCell * at(step.cellBefore + own) * forget * (all(1) - forget), kTag,
                       gates + units);
            hn::StoreU(ofCell * input * (all(1) - candidate * candidate), kTag, gates + 2 * units);
            hn::StoreU(ofOutput * squashed * (all(1) - output), kTag, gates + 3 * units);
            hn::StoreU(ofCell * forget, kTag, cellGradient + own);
        }
    }
}

}  // namespace
}  // namespace digestwin::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace digestwin::neural {

HWY_EXPORT(advance);
HWY_EXPORT(rewind);

void advanceCells(const CellStep& step, float* output, std::ptrdiff_t outputStride) {
    HWY_DYNAMIC_DISPATCH(advance)(step, output, outputStride);
}

void rewindCells(const CellStep& step, const float* outputGradient, float* cellGradient) {
    HWY_DYNAMIC_DISPATCH(rewind)(step, outputGradient, cellGradient);
}

}  // namespace digestwin::neural
#endif
