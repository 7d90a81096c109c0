#pragma once

#include <ATen/core/Tensor.h>

// An LSTM layer as one autograd operation. At the size of a plant log, torch::nn::LSTM spends most
// of its time between its operations, and it does not show its gates.
namespace digestwin::neural {

/// All that the layer computed for a batch, each as steps by sequences by values.
struct Unrolled {
    at::Tensor read;   ///< What each step read: its inputs, the outputs before it, and 1.
    at::Tensor gates;  ///< Input, forget, candidate and output, side by side.
    at::Tensor cells;  ///< Before each step. This and `read` also have the state after the last.
};

/// `inputs` is sequences by steps by values, and `weights` is laid out as in Network.
Unrolled unroll(const at::Tensor& inputs, const at::Tensor& weights);

/// The outputs of the `last` steps, as steps by sequences by units. Gradients reach `weights`, in
/// one backward pass.
at::Tensor lstmLayer(const at::Tensor& inputs, const at::Tensor& weights, std::int64_t last);

}  // namespace digestwin::neural
