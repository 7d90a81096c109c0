#include "learn/learners/multilayer.h"

#include <cmath>

namespace digestwin {

// The numbers are the hidden widths, and each part has a layer's weights.
SavedModel Multilayer::save() const {
    SavedModel saved{
        kKind, {network_.hidden.begin(), network_.hidden.end()}, network_.tanh ? "tanh" : "relu"};
    for (const std::vector<float>& layer : network_.layers)
        saved.parts.push_back({"layer", {layer.begin(), layer.end()}});
    return saved;
}

Multilayer::Multilayer(const SavedModel& saved) : network_{.tanh = saved.bytes == "tanh"} {
    saved.require(saved.parts.size() == saved.numbers.size() + 1);
    for (const double width : saved.numbers) {
        saved.require(width >= 1 && width <= 1e6);
        network_.hidden.push_back(static_cast<int>(width));
    }
    for (const SavedModel& layer : saved.parts) network_.layers.push_back(toSingle(layer.numbers));
}

void Multilayer::fit(const Samples& samples, const Monitor& monitor) {
    network_.layers.clear();
    std::size_t inputs = samples.features.width;
    while (network_.layers.size() <= network_.hidden.size()) {
        const std::size_t outputs = network_.widthOf(network_.layers.size());
        // Glorot and Bengio 2010.
        const double widest = std::sqrt(6 / static_cast<double>(inputs + outputs));
        for (float& weight : network_.layers.emplace_back((inputs + 1) * outputs))
            weight = static_cast<float>((2 * random_.uniform() - 1) * widest);
        inputs = outputs;
    }
    network_ = neuralModule().train(
        network_, toSingle(samples.features.values), toSingle(samples.targets), training_,
        {.permutation = [&](std::size_t count) { return random_.permutation(count); },
         .uniform = [&] { return random_.uniform(); },
         .throwIfCancelled = [&] { monitor.throwIfCancelled(); }});
}

std::vector<double> Multilayer::predict(const FeatureRows& rows) const {
    for (std::size_t layer = 0; layer < network_.layers.size(); ++layer) {
        const std::size_t inputs = layer == 0 ? rows.width : network_.widthOf(layer - 1);
        if (network_.layers[layer].size() != (inputs + 1) * network_.widthOf(layer))
            refuseModel(kKind);
    }
    const std::vector<float> answers = neuralModule().run(network_, toSingle(rows.values));
    return {answers.begin(), answers.end()};
}

}  // namespace digestwin
