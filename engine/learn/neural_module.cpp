#include "learn/neural_module.h"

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

const NeuralModule& neuralModule() {
    if (loaded().module == nullptr) throw InputError("{}", loaded().failure);
    return *loaded().module;
}

const std::string& whyNoNeuralModule() {
    return loaded().failure;
}

}  // namespace digestwin
