#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "core/monitor.h"
#include "core/random.h"

// All that the engine and the neural module know of each other. A change to any type here needs a
// new number in the name of the factory.
namespace digestwin {

/// Sequences of equal length, one after another, each step by step. No value is missing.
struct Sequences {
    int steps = 1;
    int width = 1;
    int outputs = 1;  ///< The network answers at each of this many last steps.
    std::vector<float> values;

    [[nodiscard]] std::size_t size() const { return values.size() / steps / width; }
};

/// What the answers should be. Each list has a value for each output of each sequence.
struct Goals {
    std::vector<float> targets;  ///< NaN where there is none.
    std::vector<float> lowest;
    std::vector<float> highest;              ///< Infinite where there is no bound.
    std::vector<float> highestWhileSouring;  ///< Infinite unless stability worsens.
};

/// The weights of the loss terms beside the error.
struct Penalties {
    double bounds = 0;   ///< On an answer outside `lowest` to `highest`.
    double souring = 0;  ///< On an answer above `highestWhileSouring`.
    double size = 0;     ///< On the answer itself.
};

/// One layer of LSTM cells, or of rectified units, and a linear head on their outputs.
struct Network {
    static constexpr int kUnitBlock = 16;

    int units = 0;          ///< A multiple of kUnitBlock.
    bool recurrent = true;  ///< Otherwise its sequences have one step.

    /// A row for each input, each recurrent unit and the bias, with any input, forget, candidate
    /// and output gates side by side. Then the head's weights, and its bias.
    std::vector<float> weights;

    [[nodiscard]] std::size_t weightCount(int inputs) const {
        const std::size_t count = units;
        return (recurrent ? (inputs + count + 1) * 4 : inputs + 1) * count + count + 1;
    }
};

/// What training asks of its caller.
struct Draws {
    std::function<std::vector<std::size_t>(std::size_t count)> permutation;
    std::function<double()> uniform;
    std::function<void()> throwIfCancelled;
};

/// Layers of rectified or tanh units, and one linear output.
struct DenseNetwork {
    std::vector<int> hidden;
    bool tanh = false;

    /// Each has a row of weights for each of its inputs, and one of biases.
    std::vector<std::vector<float>> layers;

    [[nodiscard]] int widthOf(std::size_t layer) const {
        return layer < hidden.size() ? hidden[layer] : 1;
    }
};

/// Adam on the squared error. It stops once ten epochs have hardly lowered that.
struct DenseTraining {
    int epochs = 200;
    int batch = 200;  ///< At most.
    double learningRate = 1e-3;
    double weightDecay = 0;
    double dropout = 0;
    bool batchNorm = false;  ///< After each activation.
    bool oneCycle = false;   ///< AdamW for all epochs, at a rate that rises and falls.
};

struct NetworkTraining {
    int epochs = 1;
    int patience = 1;
    int batch = 32;
    double learningRate = 0;
    Penalties penalties;
    std::size_t validationFrom = 0;  ///< The sequences from here on only decide when to stop.

    std::function<std::vector<std::size_t>(std::size_t count)> permutation;
    std::function<void()> throwIfCancelled;
    std::function<void(const Loss&)> onEpoch;  ///< In the unit of the targets.
};

/// Each has a value for each unit at each step.
struct GateTrace {
    std::vector<float> input;
    std::vector<float> forget;
    std::vector<float> output;
    std::vector<float> cell;
};

/// Every call works on the calling thread alone, and several threads may call at once.
class NeuralModule {
public:
    static constexpr const char* kFactory = "digestwinNeural2";

    virtual ~NeuralModule() = default;

    [[nodiscard]] virtual std::string libTorchVersion() const = 0;

    /// Returns the network of the epoch with the best validation loss, which may be `start`.
    [[nodiscard]] virtual Network train(const Network& start, const Sequences& sequences,
                                        const Goals& goals,
                                        const NetworkTraining& training) const = 0;

    /// The outputs of each sequence in turn.
    [[nodiscard]] virtual std::vector<float> run(const Network& network,
                                                 const Sequences& sequences) const = 0;

    [[nodiscard]] virtual DenseNetwork train(const DenseNetwork& start,
                                             const std::vector<float>& rows,
                                             const std::vector<float>& targets,
                                             const DenseTraining& training,
                                             const Draws& draws) const = 0;

    [[nodiscard]] virtual std::vector<float> run(const DenseNetwork& network,
                                                 const std::vector<float>& rows) const = 0;

    /// Of the first sequence.
    [[nodiscard]] virtual GateTrace trace(const Network& network,
                                          const Sequences& sequences) const = 0;
};

/// With weights as PyTorch starts them, but a head of zero, so that it first answers zero.
Network untrained(Network network, int inputs, RandomStream& random);

std::vector<float> toSingle(std::span<const double> values);

/// Loads the module on first use, and never unloads it. Throws InputError if it cannot.
const NeuralModule& neuralModule();

/// Empty if the module can be loaded, and else a sentence for the user.
const std::string& whyNoNeuralModule();

}  // namespace digestwin
