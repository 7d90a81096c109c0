#pragma once

#include <vector>

#include <ATen/ATen.h>
#include <torch/csrc/autograd/autograd.h>

namespace digestwin::neural {

/// LibTorch's fused Adam. torch::optim::Adam makes some thirty small calls where this makes one.
class Adam {
public:
    /// The decay is added to the gradient, or if it is decoupled, shrinks the weights (AdamW).
    Adam(std::vector<at::Tensor> parameters, double weightDecay, bool decoupled)
        : parameters_(std::move(parameters)), weightDecay_(weightDecay), decoupled_(decoupled) {
        for (const at::Tensor& parameter : parameters_) {
            means_.push_back(at::zeros_like(parameter));
            squares_.push_back(at::zeros_like(parameter));
            parameter.requires_grad_();
        }
    }

    void descend(const at::Tensor& loss, double rate) {
        const std::vector<at::Tensor> gradients = torch::autograd::grad({loss}, parameters_);
        const at::NoGradGuard noGradients;
        ++*steps_.data_ptr<float>();
        const auto step = [&](const auto& fused) {
            fused(parameters_, gradients, means_, squares_, at::TensorList(),
                  std::vector(parameters_.size(), steps_), rate, /*beta1=*/0.9, /*beta2=*/0.999,
                  weightDecay_, /*eps=*/1e-8, /*amsgrad=*/false, /*maximize=*/false);
        };
        if (decoupled_) {
            step([](const auto&... arguments) { at::_fused_adamw_(arguments...); });
        } else {
            step([](const auto&... arguments) { at::_fused_adam_(arguments...); });
        }
    }

private:
    std::vector<at::Tensor> parameters_;
    std::vector<at::Tensor> means_;
    std::vector<at::Tensor> squares_;
    at::Tensor steps_ = at::zeros({});
    double weightDecay_;
    bool decoupled_;
};

}  // namespace digestwin::neural
