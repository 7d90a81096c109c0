#include <algorithm>
#include <cmath>

#include <torch/version.h>

#include "adam.h"
#include "dense.h"
#include "lstm_layer.h"
#include "tensors.h"

namespace digestwin::neural {
namespace {

/// Errors of more than this many typical ones count linearly, so that meter faults teach little.
constexpr double kOutlier = 2;

using neural::viewOf;

at::Tensor viewOf(const Sequences& sequences) {
    return viewOf(sequences.values, {-1, sequences.steps, sequences.width});
}

struct Weights {
    Weights(const Network& network, const Sequences& sequences)
        : outputs(sequences.outputs), recurrent(network.recurrent) {
        TORCH_CHECK(network.units % Network::kUnitBlock == 0 &&
                    network.weights.size() == network.weightCount(sequences.width));
        const std::int64_t units = network.units;
        const at::Tensor all = viewOf(network.weights, {-1});
        layer = all.slice(0, 0, -units - 1).view({-1, recurrent ? 4 * units : units});
        head = all.slice(0, -units - 1, -1);
        bias = all.slice(0, -1);
    }

    /// As outputs by sequences.
    [[nodiscard]] at::Tensor answer(const at::Tensor& inputs) const {
        const at::Tensor units =
            recurrent ? lstmLayer(inputs, layer, outputs).flatten(0, 1)
                      : at::addmm(layer[-1], inputs.flatten(1), layer.slice(0, 0, -1)).relu();
        return at::addmv(bias, units, head).view({outputs, -1});
    }

    std::int64_t outputs;
    bool recurrent;
    at::Tensor layer;
    at::Tensor head;
    at::Tensor bias;
};

/// Scores answers against their goals.
class Judge {
public:
    Judge(const Goals& goals, std::int64_t outputs, const Penalties& penalties)
        : penalties_(penalties) {
        const auto laidOut = [&](const std::vector<float>& values) {
            return viewOf(values, {-1, outputs}).t();
        };
        const at::Tensor targets = laidOut(goals.targets);
        goals_ = at::stack({targets.nan_to_num(), targets.isfinite().to(at::kFloat),
                            laidOut(goals.lowest), laidOut(goals.highest),
                            laidOut(goals.highestWhileSouring)});
    }

    struct Tally {
        double squares = 0;
        double count = 0;

        [[nodiscard]] double rmse() const { return std::sqrt(squares / std::max(count, 1.0)); }
    };

    /// The loss of the answers to some sequences. Adds their errors to `tally`.
    [[nodiscard]] at::Tensor loss(const at::Tensor& answers, const at::Tensor& sequences,
                                  Tally& tally) const {
        const std::vector<at::Tensor> goals = goals_.index_select(2, sequences).unbind();
        const at::Tensor& target = goals[0];
        const at::Tensor& known = goals[1];
        const at::Tensor answered = answers * known;
        tally.squares += at::mse_loss(answered.detach(), target, at::Reduction::Sum).item<double>();
        const auto count = known.sum().item<double>();
        tally.count += count;

        // Huber's loss is half the square of a small error, and so is each penalty.
        at::Tensor total = at::huber_loss(answered, target, at::Reduction::Mean, kOutlier);
        // The error is a mean over the known targets alone, so the penalties are scaled to match.
        const double share = count / static_cast<double>(known.numel());
        const auto pullTo = [&](const at::Tensor& allowed, double weight) {
            total = total.add(at::mse_loss(answers, allowed), share * weight / 2);
        };
        const at::Tensor fixed = answers.detach();
        if (penalties_.bounds > 0) pullTo(fixed.clamp(goals[2], goals[3]), penalties_.bounds);
        if (penalties_.souring > 0) pullTo(fixed.minimum(goals[4]), penalties_.souring);
        if (penalties_.size > 0) pullTo(at::zeros_like(fixed), penalties_.size);
        return total;
    }

private:
    Penalties penalties_;
    at::Tensor goals_;  ///< Kinds by outputs by sequences.
};

class TorchModule final : public NeuralModule {
public:
    [[nodiscard]] std::string libTorchVersion() const override { return TORCH_VERSION; }

    [[nodiscard]] Network train(const Network& start, const Sequences& sequences,
                                const Goals& goals,
                                const NetworkTraining& training) const override {
        keepToThisThread();
        Weights weights(start, sequences);
        for (at::Tensor* own : {&weights.layer, &weights.head, &weights.bias}) *own = own->clone();
        Adam optimiser({weights.layer, weights.head, weights.bias}, /*weightDecay=*/0.1,
                       /*decoupled=*/true);

        const at::Tensor inputs = viewOf(sequences);
        const Judge judge(goals, sequences.outputs, training.penalties);
        const auto lossOf = [&](const at::Tensor& chosen, Judge::Tally& tally) {
            return judge.loss(weights.answer(inputs.index_select(0, chosen)), chosen, tally);
        };
        const at::Tensor heldOut =
            at::arange(static_cast<std::int64_t>(training.validationFrom), inputs.size(0));
        const auto validate = [&](Judge::Tally& tally) {
            const at::NoGradGuard noGradients;
            return lossOf(heldOut, tally).item<double>();
        };

        Network best = start;
        Judge::Tally untrained;
        double bestLoss = validate(untrained);
        for (int epoch = 1, bestEpoch = 0;
             epoch <= training.epochs && epoch <= bestEpoch + training.patience; ++epoch) {
            const std::vector<std::size_t> order = training.permutation(training.validationFrom);
            Judge::Tally learnt;
            for (const at::Tensor& batch :
                 at::tensor(std::vector<std::int64_t>(order.begin(), order.end()))
                     .split(training.batch)) {
                training.throwIfCancelled();
                optimiser.descend(lossOf(batch, learnt), training.learningRate);
            }
            Judge::Tally validated;
            if (const double loss = validate(validated); loss < bestLoss) {
                bestLoss = loss;
                bestEpoch = epoch;
                const at::NoGradGuard noGradients;
                best.weights =
                    valuesOf(at::cat({weights.layer.flatten(), weights.head, weights.bias}));
            }
            training.onEpoch({epoch, learnt.rmse(), validated.rmse()});
        }
        return best;
    }

    [[nodiscard]] std::vector<float> run(const Network& network,
                                         const Sequences& sequences) const override {
        keepToThisThread();
        const at::NoGradGuard noGradients;
        return valuesOf(Weights(network, sequences).answer(viewOf(sequences)).t());
    }

    [[nodiscard]] DenseNetwork train(const DenseNetwork& start, const std::vector<float>& rows,
                                     const std::vector<float>& targets,
                                     const DenseTraining& training,
                                     const Draws& draws) const override {
        return trainDense(start, rows, targets, training, draws);
    }

    [[nodiscard]] std::vector<float> run(const DenseNetwork& network,
                                         const std::vector<float>& rows) const override {
        return runDense(network, rows);
    }

    [[nodiscard]] GateTrace trace(const Network& network,
                                  const Sequences& sequences) const override {
        keepToThisThread();
        const Unrolled unrolled =
            unroll(viewOf(sequences).narrow(0, 0, 1), Weights(network, sequences).layer);
        const std::vector<at::Tensor> gates = unrolled.gates.chunk(4, 2);
        return {.input = valuesOf(gates[0]),
                .forget = valuesOf(gates[1]),
                .output = valuesOf(gates[3]),
                .cell = valuesOf(unrolled.cells.slice(0, 1))};
    }
};

}  // namespace
}  // namespace digestwin::neural

extern "C" C10_EXPORT const digestwin::NeuralModule* digestwinNeural2() {
    static const digestwin::neural::TorchModule kModule;
    return &kModule;
}
