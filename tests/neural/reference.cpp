#include "reference.h"

#include <torch/nn/modules/linear.h>
#include <torch/nn/modules/rnn.h>
#include <torch/optim/adamw.h>

namespace digestwin::testing {
namespace {

std::vector<float> valuesOf(const torch::Tensor& tensor) {
    const torch::Tensor dense = tensor.detach().contiguous();
    return {dense.data_ptr<float>(), dense.data_ptr<float>() + dense.numel()};
}

struct Reference {
    Reference(const Network& network, const Sequences& sequences)
        : lstm(torch::nn::LSTMOptions(sequences.width, network.units).batch_first(true)),
          head(network.units, 1),
          inputs(torch::tensor(sequences.values).view({-1, sequences.steps, sequences.width})),
          outputs(sequences.outputs) {
        const torch::NoGradGuard noGradients;
        const std::int64_t units = network.units;
        const torch::Tensor all = torch::tensor(network.weights);
        const torch::Tensor layer = all.slice(0, 0, -units - 1).view({-1, 4 * units});
        parameter("weight_ih_l0").copy_(layer.slice(0, 0, sequences.width).t());
        parameter("weight_hh_l0").copy_(layer.slice(0, sequences.width, -1).t());
        parameter("bias_ih_l0").copy_(layer[-1]);
        parameter("bias_hh_l0").zero_().set_requires_grad(false);
        head->weight.copy_(all.slice(0, -units - 1, -1));
        head->bias.copy_(all.slice(0, -1));
    }

    [[nodiscard]] torch::Tensor parameter(const char* name) const {
        return lstm->named_parameters()[name];
    }

    torch::Tensor answers() {
        return head(std::get<0>(lstm(inputs)).slice(1, -outputs)).squeeze(2);
    }

    torch::nn::LSTM lstm;
    torch::nn::Linear head;
    torch::Tensor inputs;
    std::int64_t outputs;
};

}  // namespace

ReferenceRun referenceRun(const Network& network, const Sequences& sequences) {
    Reference reference(network, sequences);
    const torch::Tensor cells = std::get<1>(std::get<1>(reference.lstm(reference.inputs)));
    return {valuesOf(reference.answers()), valuesOf(cells[0][0])};
}

Network referenceTraining(const Network& start, const Sequences& sequences, const Goals& goals,
                          const NetworkTraining& training) {
    Reference reference(start, sequences);
    const std::vector parameters{
        reference.parameter("weight_ih_l0"), reference.parameter("weight_hh_l0"),
        reference.parameter("bias_ih_l0"), reference.head->weight, reference.head->bias};
    torch::optim::AdamW optimiser(
        parameters, torch::optim::AdamWOptions(training.learningRate).weight_decay(0.1));
    const auto learnt = [&](const torch::Tensor& all) {
        return all.view({-1, reference.outputs})
            .slice(0, 0, static_cast<std::int64_t>(training.validationFrom));
    };
    const auto goal = [&](const std::vector<float>& values) {
        return learnt(torch::tensor(values));
    };
    for (int epoch = 0; epoch < training.epochs; ++epoch) {
        const torch::Tensor y = learnt(reference.answers().contiguous());
        const torch::Tensor error =
            ((y - goal(goals.targets).nan_to_num()) * goal(goals.targets).isfinite()).abs();
        const auto excess = [](const torch::Tensor& over) { return over.relu().square(); };
        const torch::Tensor loss =
            (error.square() - excess(error - 2)) /
                goal(goals.targets).isfinite().to(torch::kFloat).mean() +
            training.penalties.bounds *
                (excess(y - goal(goals.highest)) + excess(goal(goals.lowest) - y)) +
            training.penalties.souring * excess(y - goal(goals.highestWhileSouring)) +
            training.penalties.size * y.square();
        optimiser.zero_grad();
        (loss.mean() / 2).backward();
        optimiser.step();
    }
    return {start.units, true,
            valuesOf(torch::cat({parameters[0].t().flatten(), parameters[1].t().flatten(),
                                 parameters[2], parameters[3].flatten(), parameters[4]}))};
}

}  // namespace digestwin::testing
