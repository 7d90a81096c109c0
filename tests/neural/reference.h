#pragma once

#include "learn/neural_module.h"

// The same network from LibTorch's own nn::LSTM and autograd, which share no code with our layer.
namespace digestwin::testing {

struct ReferenceRun {
    std::vector<float> answers;
    std::vector<float> lastCell;  ///< Of the first sequence.
};

ReferenceRun referenceRun(const Network& network, const Sequences& sequences);

/// The weights after each epoch is one step of AdamW on all the training sequences.
Network referenceTraining(const Network& start, const Sequences& sequences, const Goals& goals,
                          const NetworkTraining& training);

}  // namespace digestwin::testing
