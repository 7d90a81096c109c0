#include "learn/neural_module.h"

#include <cmath>

#include <QCoreApplication>
#include <QLibrary>

#include "core/error.h"

namespace digestwin {
namespace {

struct Loaded {
    const NeuralModule* module = nullptr;
    std::string failure;
};

const Loaded& loaded() {
    static const Loaded kLoaded = []() -> Loaded {
        QLibrary library(QCoreApplication::applicationDirPath() + "/digestwin-neural");
        using Factory = const NeuralModule* (*)();
        if (const auto factory = reinterpret_cast<Factory>(library.resolve(NeuralModule::kFactory)))
            return {factory()};
        return {nullptr,
                fmt::format("This Digestwin has no neural module (LibTorch), so it cannot train or "
                            "run networks. The loader says: {}",
                            library.errorString().toStdString())};
    }();
    return kLoaded;
}

}  // namespace

Network untrained(Network network, int inputs, RandomStream& random) {
    const double widest = 1 / std::sqrt(network.recurrent ? network.units : inputs);
    network.weights.assign(network.weightCount(inputs), 0);
    for (float& weight :
         std::span(network.weights).first(network.weights.size() - network.units - 1))
        weight = static_cast<float>((2 * random.uniform() - 1) * widest);
    return network;
}

std::vector<float> toSingle(std::span<const double> values) {
    std::vector<float> singles;
    for (const double value : values) singles.push_back(static_cast<float>(value));
    return singles;
}

const NeuralModule& neuralModule() {
    if (loaded().module == nullptr) throw InputError("{}", loaded().failure);
    return *loaded().module;
}

const std::string& whyNoNeuralModule() {
    return loaded().failure;
}

}  // namespace digestwin
