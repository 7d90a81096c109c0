#include "dense.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "adam.h"
#include "tensors.h"

namespace digestwin::neural {
namespace {

constexpr double kNormEpsilon = 1e-5;

struct Layers {
    /// Each layer's weights, and then its biases.
    explicit Layers(const DenseNetwork& network) : tanh(network.tanh) {
        for (std::size_t layer = 0; layer < network.layers.size(); ++layer) {
            const at::Tensor all = viewOf(network.layers[layer], {-1, network.widthOf(layer)});
            parameters.insert(parameters.end(), {all.slice(0, 0, -1).clone(), all[-1].clone()});
        }
    }

    /// `between` may change the output of each hidden layer, and is told the place of the next.
    [[nodiscard]] at::Tensor answer(at::Tensor values, const auto& between) const {
        for (std::size_t at = 0;; at += 2) {
            values = at::addmm(parameters[at + 1], values, parameters[at]);
            if (at + 2 == parameters.size()) return values;
            values = between(tanh ? values.tanh_() : values.relu_(), at + 2);
        }
    }

    /// Makes the normalisation of each layer's outputs over all rows a part of the next layer.
    void absorbNorms(const at::Tensor& rows) {
        std::ignore = answer(rows, [&](const at::Tensor& units, std::size_t next) {
            const auto [variance, mean] = at::var_mean(units, {0}, /*unbiased=*/false);
            parameters[next] = parameters[next] * (variance + kNormEpsilon).rsqrt().unsqueeze(1);
            parameters[next + 1] = parameters[next + 1] - at::matmul(mean, parameters[next]);
            return units;
        });
    }

    bool tanh;
    std::vector<at::Tensor> parameters;
};

/// A mask for each step would cost more than the step, so each is a stretch of one long draw.
class Dropout {
public:
    Dropout(double share, std::int64_t largest, const Draws& draws) : draws_(draws) {
        if (share == 0) return;
        std::vector<float> masks(3 * largest);
        for (float& mask : masks)
            mask = draws.uniform() < share ? 0 : static_cast<float>(1 / (1 - share));
        masks_ = at::tensor(masks);
    }

    at::Tensor operator()(const at::Tensor& units) const {
        if (!masks_.defined()) return units;
        const auto room = static_cast<double>(masks_.numel() - units.numel());
        return units * masks_.as_strided(units.sizes(), units.strides(),
                                         static_cast<std::int64_t>(draws_.uniform() * room));
    }

private:
    const Draws& draws_;
    at::Tensor masks_;
};

/// Smith's one cycle, as fastai has it: up from a 25th in the first quarter, and then down.
double cycleFactor(double progress) {
    const auto ease = [](double from, double to, double share) {
        return std::lerp(from, to, (1 - std::cos(std::numbers::pi * share)) / 2);
    };
    return progress < 0.25 ? ease(0.04, 1, 4 * progress) : ease(1, 1e-5, (progress - 0.25) / 0.75);
}

}  // namespace

DenseNetwork trainDense(const DenseNetwork& start, const std::vector<float>& rows,
                        const std::vector<float>& targets, const DenseTraining& training,
                        const Draws& draws) {
    constexpr double kLeastGain = 2e-4;
    constexpr int kPatience = 10;
    keepToThisThread();
    const std::int64_t count = std::ssize(targets);
    const at::Tensor inputs = viewOf(rows, {count, -1});
    const at::Tensor goals = viewOf(targets, {count, 1});
    Layers layers(start);
    Adam optimiser(layers.parameters, training.weightDecay, training.oneCycle);
    const Dropout dropout(training.dropout,
                          std::int64_t{training.batch} * std::ranges::max(start.hidden), draws);
    const auto between = [&](const at::Tensor& units, std::size_t /*next*/) {
        return dropout(training.batchNorm
                           ? at::batch_norm(units, {}, {}, {}, {}, true, 0, kNormEpsilon, false)
                           : units);
    };

    // Of even size, as a last batch of a few rows could not be normalised.
    const std::int64_t batches = (count + training.batch - 1) / training.batch;
    const auto steps = static_cast<double>(training.epochs * batches);
    double best = INFINITY;
    for (int epoch = 0, step = 0, stale = 0; epoch < training.epochs && stale <= kPatience;
         ++epoch) {
        const std::vector<std::size_t> order = draws.permutation(targets.size());
        const at::Tensor shuffled =
            at::tensor(std::vector<std::int64_t>(order.begin(), order.end()));
        const auto inputParts = inputs.index_select(0, shuffled).tensor_split(batches);
        const auto goalParts = goals.index_select(0, shuffled).tensor_split(batches);
        double mean = 0;
        for (std::int64_t batch = 0; batch < batches; ++batch, ++step) {
            draws.throwIfCancelled();
            const at::Tensor loss =
                at::mse_loss(layers.answer(inputParts[batch], between), goalParts[batch]);
            mean += *loss.data_ptr<float>() / static_cast<double>(batches);
            optimiser.descend(
                loss, training.learningRate * (training.oneCycle ? cycleFactor(step / steps) : 1));
        }
        stale = training.oneCycle || mean < best - kLeastGain ? 0 : stale + 1;
        best = std::min(best, mean);
    }

    const at::NoGradGuard noGradients;
    if (training.batchNorm) layers.absorbNorms(inputs);
    DenseNetwork trained = start;
    for (std::size_t layer = 0; layer < trained.layers.size(); ++layer) {
        trained.layers[layer] = valuesOf(
            at::cat({layers.parameters[2 * layer].flatten(), layers.parameters[2 * layer + 1]}));
    }
    return trained;
}

std::vector<float> runDense(const DenseNetwork& network, const std::vector<float>& rows) {
    keepToThisThread();
    const at::NoGradGuard noGradients;
    const Layers layers(network);
    const std::int64_t width = layers.parameters.front().size(0);
    return valuesOf(layers.answer(viewOf(rows, {std::ssize(rows) / width, width}),
                                  [](const at::Tensor& units, std::size_t) { return units; }));
}

}  // namespace digestwin::neural
