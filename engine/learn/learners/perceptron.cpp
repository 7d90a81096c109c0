#include "learn/learners/perceptron.h"

#include <cmath>

namespace digestwin {
namespace {

Sequences sequencesOf(const FeatureRows& rows) {
    return {.width = static_cast<int>(rows.width), .values = toSingle(rows.values)};
}

}  // namespace

Perceptron::Perceptron(const SavedModel& saved) {
    network_.weights = toSingle(saved.numbers);
}

void Perceptron::fit(const Samples& samples, const Monitor& monitor) {
    const Sequences sequences = sequencesOf(samples.features);
    const std::vector<float> unbounded(samples.size(), INFINITY);
    network_ = neuralModule().train(
        untrained(network_, sequences.width, random_), sequences,
        {toSingle(samples.targets), unbounded, unbounded, unbounded},
        {.epochs = 100,
         .patience = 10,
         .batch = 128,
         .learningRate = 0.005,
         .validationFrom = samples.holdOutStart(),
         .permutation = [&](std::size_t count) { return random_.permutation(count); },
         .throwIfCancelled = [&] { monitor.throwIfCancelled(); },
         .onEpoch = [](const Loss&) {}});
}

std::vector<double> Perceptron::predict(const FeatureRows& rows) const {
    const Sequences sequences = sequencesOf(rows);
    if (network_.weights.size() != network_.weightCount(sequences.width)) refuseModel(kKind);
    const std::vector<float> answers = neuralModule().run(network_, sequences);
    return {answers.begin(), answers.end()};
}

}  // namespace digestwin
