#pragma once

#include <vector>

#include <ATen/ATen.h>
#include <ATen/Parallel.h>

namespace digestwin::neural {

/// The engine's pool has the other cores. The setting belongs to the calling thread.
inline void keepToThisThread() {
    if (at::get_num_threads() != 1) at::set_num_threads(1);
}

/// Shares the values, which LibTorch only reads.
inline at::Tensor viewOf(const std::vector<float>& values, at::IntArrayRef sizes) {
    return at::from_blob(const_cast<float*>(values.data()), {std::ssize(values)}).view(sizes);
}

inline std::vector<float> valuesOf(const at::Tensor& tensor) {
    const at::Tensor dense = tensor.contiguous();
    return {dense.data_ptr<float>(), dense.data_ptr<float>() + dense.numel()};
}

}  // namespace digestwin::neural
