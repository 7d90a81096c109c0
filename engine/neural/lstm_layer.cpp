#include "lstm_layer.h"

#include <ATen/native/CPUBlas.h>
#include <torch/csrc/autograd/custom_function.h>

#include "cells.h"

namespace digestwin::neural {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

float* valuesAt(const at::Tensor& tensor, std::int64_t step) {
    return tensor.data_ptr<float>() + step * tensor.stride(0);
}

CellStep cellStep(const Unrolled& unrolled, std::int64_t step) {
    return {.rows = unrolled.cells.size(1),
            .units = unrolled.cells.size(2),
            .gates = valuesAt(unrolled.gates, step),
            .cellBefore = valuesAt(unrolled.cells, step),
            .cell = valuesAt(unrolled.cells, step + 1)};
}

/// One step of `left` times `right`, by LibTorch's kernel for small matrices.
void multiply(const at::Tensor& left, std::int64_t step, const at::Tensor& right, float* product,
              bool add) {
    at::native::cpublas::brgemm(left.size(1), right.size(1), right.size(0), left.size(2),
                                right.size(1), right.size(1), add, valuesAt(left, step),
                                right.data_ptr<float>(), product);
}

class LstmFunction : public torch::autograd::Function<LstmFunction> {
public:
    static at::Tensor forward(AutogradContext* context, const at::Tensor& inputs,
                              const at::Tensor& weights, std::int64_t last) {
        const Unrolled unrolled = unroll(inputs, weights);
        context->save_for_backward({unrolled.read, unrolled.gates, unrolled.cells, weights});
        return unrolled.read.narrow(0, -last, last)
            .narrow(2, inputs.size(2), unrolled.cells.size(2))
            .clone(at::MemoryFormat::Contiguous);
    }

    static variable_list backward(AutogradContext* context, const variable_list& gradients) {
        const variable_list saved = context->get_saved_variables();
        const Unrolled unrolled{saved[0], saved[1], saved[2]};
        const std::int64_t steps = unrolled.gates.size(0);
        const std::int64_t units = unrolled.cells.size(2);
        const std::int64_t last = gradients.front().size(0);
        const at::Tensor recurrent = saved[3].narrow(0, -1 - units, units).t().contiguous();

        const at::Tensor ofOutputs = at::empty({steps, unrolled.cells.size(1), units});
        ofOutputs.narrow(0, -last, last).copy_(gradients.front());
        const at::Tensor ofCells = at::zeros({unrolled.cells.size(1), units});
        for (std::int64_t step = steps - 1; step >= 0; --step) {
            rewindCells(cellStep(unrolled, step), valuesAt(ofOutputs, step),
                        ofCells.data_ptr<float>());
            if (step == 0) break;
            multiply(unrolled.gates, step, recurrent, valuesAt(ofOutputs, step - 1),
                     step - 1 >= steps - last);
        }
        const at::Tensor read = unrolled.read.narrow(0, 0, steps).flatten(0, 1);
        return {{}, read.t().mm(unrolled.gates.flatten(0, 1)), {}};
    }
};

}  // namespace

Unrolled unroll(const at::Tensor& inputs, const at::Tensor& weights) {
    const std::int64_t rows = inputs.size(0);
    const std::int64_t steps = inputs.size(1);
    const std::int64_t width = inputs.size(2);
    const std::int64_t units = weights.size(1) / 4;
    Unrolled unrolled{at::zeros({steps + 1, rows, weights.size(0)}),
                      at::empty({steps, rows, 4 * units}), at::zeros({steps + 1, rows, units})};
    unrolled.read.narrow(0, 0, steps).narrow(2, 0, width).copy_(inputs.transpose(0, 1));
    unrolled.read.select(2, -1).fill_(1);
    for (std::int64_t step = 0; step < steps; ++step) {
        multiply(unrolled.read, step, weights, valuesAt(unrolled.gates, step), false);
        advanceCells(cellStep(unrolled, step), valuesAt(unrolled.read, step + 1) + width,
                     weights.size(0));
    }
    return unrolled;
}

at::Tensor lstmLayer(const at::Tensor& inputs, const at::Tensor& weights, std::int64_t last) {
    return LstmFunction::apply(inputs, weights, last);
}

}  // namespace digestwin::neural
