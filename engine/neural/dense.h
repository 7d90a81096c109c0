#pragma once

#include "learn/neural_module.h"

// As NeuralModule describes them.
namespace digestwin::neural {

DenseNetwork trainDense(const DenseNetwork& start, const std::vector<float>& rows,
                        const std::vector<float>& targets, const DenseTraining& training,
                        const Draws& draws);

std::vector<float> runDense(const DenseNetwork& network, const std::vector<float>& rows);

}  // namespace digestwin::neural
