#include "learn/neural_module.h"

#include <cmath>

#include <QCoreApplication>
#include <QDir>
#include <QLibrary>

#include "core/error.h"
#include "learn/edition.h"
#include "learn/tabpfn/network.h"

namespace digestwin {
namespace {

constexpr const char* kModuleName = "digestwin-neural";

struct Loaded {
    const NeuralModule* module = nullptr;
    const TabPfnModule* tabPfn = nullptr;
    std::string failure;
};

template <class Module>
const Module* madeBy(QLibrary& library) {
    const auto factory = reinterpret_cast<const Module* (*)()>(library.resolve(Module::kFactory));
    return factory != nullptr ? factory() : nullptr;
}

const Loaded& loaded() {
    static const Loaded kLoaded = []() -> Loaded {
        if (const std::string lack = whatThisEditionLacks(); !lack.empty())
            return {.failure = lack};
        QLibrary library(QCoreApplication::applicationDirPath() + "/" + kModuleName);
        if (const auto* module = madeBy<NeuralModule>(library)) {
            if (const auto* tabPfn = madeBy<TabPfnModule>(library)) return {module, tabPfn};
        }
        return {nullptr, nullptr,
                fmt::format("The neural module (LibTorch) cannot be loaded, so Digestwin cannot "
                            "train or run networks. The loader says: {}",
                            library.errorString().toStdString())};
    }();
    return kLoaded;
}

}  // namespace

std::string whatThisEditionLacks() {
    const QDir folder(QCoreApplication::applicationDirPath());
    if (!folder.entryList({QString(kModuleName) + ".*"}).isEmpty()) return {};
    return "This edition of Digestwin has no neural module (LibTorch), so it cannot train or run "
           "the LSTM, the MLPs or TabPFN.";
}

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

const TabPfnModule& tabPfnModule() {
    neuralModule();
    return *loaded().tabPfn;
}

const std::string& whyNoNeuralModule() {
    return loaded().failure;
}

}  // namespace digestwin
