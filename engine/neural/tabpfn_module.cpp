#include <ATen/CPUGeneratorImpl.h>
#include <c10/core/InferenceMode.h>

#include "attention.h"
#include "learn/tabpfn/network.h"
#include "tensors.h"

// The state is tokens by rows by the width, with the target as the last token of each row. It is
// worked on in blocks of rows.
namespace digestwin::neural {
namespace {

using Attention = TabPfnNetwork::Attention;

constexpr double kMissingFlag = -2;

at::Tensor tensorOf(const FloatArray& array) {
    return viewOf(array.values, array.shape);
}

at::Tensor through(const TabPfnNetwork::Dense& dense, at::Tensor state) {
    for (const TabPfnNetwork::Linear& layer : dense) {
        if (&layer != &dense.front()) at::gelu_(state);
        state = at::linear(state, tensorOf(layer.weights),
                           layer.bias.shape.empty() ? at::Tensor() : tensorOf(layer.bias));
    }
    return state;
}

/// Adds the product of `inputs` and `weights` to the state, which it uses up, and normalises that.
at::Tensor addAndNormalise(const at::Tensor& state, const at::Tensor& inputs,
                           const at::Tensor& weights) {
    const std::int64_t width = state.size(-1);
    state.view({-1, width}).addmm_(inputs.view({-1, weights.size(0)}), weights);
    return at::layer_norm(state, width);
}

/// Some of the heads' queries (0), keys (1) or values (2), as tokens by rows by heads by their
/// size.
at::Tensor project(const Attention& attention, const at::Tensor& state, int part,
                   std::int64_t heads) {
    const at::Tensor weights = tensorOf(attention.in)[part].narrow(0, 0, heads);
    return at::linear(state, weights.flatten(0, 1)).unflatten(-1, {heads, -1});
}

/// Each is groups by members by heads by their size.
struct Memory {
    at::Tensor keys;
    at::Tensor values;
};

/// Within each group, each head of `queries` attends to its own head of the memory, or to the only
/// one.
void attendInPlace(const at::Tensor& queries, const Memory& memory) {
    const auto headOf = [](const at::Tensor& all, std::int64_t group, std::int64_t head) {
        return HeadRows{
            all.data_ptr<float>() + group * all.stride(0) + head % all.size(2) * all.stride(2),
            all.size(1), all.stride(1)};
    };
    for (std::int64_t group = 0; group < queries.size(0); ++group) {
        for (std::int64_t head = 0; head < queries.size(2); ++head) {
            attend(headOf(queries, group, head), headOf(memory.keys, group, head),
                   headOf(memory.values, group, head), queries.size(3));
        }
    }
}

std::int64_t headsOf(const Attention& attention) {
    return attention.in.shape[1];
}

at::Tensor mixHeads(const Attention& attention, const at::Tensor& state, const at::Tensor& heads) {
    return addAndNormalise(state, heads, tensorOf(attention.out).flatten(0, 1));
}

/// Uses up the state, and returns its tokens from `firstToken` on.
at::Tensor acrossRows(const Attention& attention, const at::Tensor& state,
                      std::int64_t firstToken) {
    const at::Tensor in = tensorOf(attention.in);
    const at::Tensor all =
        at::linear(state, in.flatten(0, 2)).unflatten(-1, in.sizes().slice(0, 3));
    const std::vector<at::Tensor> parts = all.transpose(0, 1).unbind(2);
    attendInPlace(parts[0].slice(1, firstToken), {parts[1], parts[2]});
    return mixHeads(attention, state.slice(0, firstToken), all.slice(0, firstToken).select(2, 0));
}

/// The rest of a layer.
at::Tensor downColumns(const TabPfnNetwork::Layer& layer, at::Tensor state, const Memory& memory) {
    const at::Tensor queries = project(layer.downColumn, state, 0, headsOf(layer.downColumn));
    attendInPlace(queries, memory);
    state = mixHeads(layer.downColumn, state, queries);
    at::Tensor units = at::linear(state, tensorOf(layer.dense.front().weights));
    return addAndNormalise(state, at::gelu_(units), tensorOf(layer.dense.back().weights).t());
}

/// The keys and values of the blocks, with each head's lying together.
Memory memoryOf(const Attention& attention, const std::vector<at::Tensor>& blocks,
                std::int64_t heads, const std::function<void()>& afterBlock) {
    std::int64_t rows = 0;
    for (const at::Tensor& block : blocks) rows += block.size(1);
    const auto room = [&] {
        return at::empty({blocks.front().size(0), heads, rows, attention.in.shape[2]})
            .transpose(1, 2);
    };
    Memory memory{room(), room()};
    std::int64_t first = 0;
    for (const at::Tensor& block : blocks) {
        memory.keys.narrow(1, first, block.size(1)).copy_(project(attention, block, 1, heads));
        memory.values.narrow(1, first, block.size(1)).copy_(project(attention, block, 2, heads));
        first += block.size(1);
        afterBlock();
    }
    return memory;
}

class Context final : public TabPfnContext {
public:
    Context(const TabPfnNetwork& network, const TokenRows& rows, const std::vector<float>& targets,
            const std::function<void(double)>& onProgress)
        : network_(network),
          columns_(through(network.column, columnCodes(rows.tokens)).unsqueeze(1)) {
        std::vector<at::Tensor> blocks = blocksOf(rows, targets, [&] { onProgress(0); });
        const auto steps = static_cast<double>(3 * blocks.size() * network.layers.size());
        double done = 0;
        const std::function<void()> afterBlock = [&] { onProgress(++done / steps); };
        for (const TabPfnNetwork::Layer& layer : network.layers) {
            for (at::Tensor& block : blocks) {
                block = acrossRows(layer.acrossRow, block, firstTokenNeededOf(layer));
                afterBlock();
            }
            // Other rows attend with the first head's keys and values alone, so they need no more.
            const bool last = &layer == &network.layers.back();
            const Memory all = memoryOf(layer.downColumn, blocks,
                                        last ? 1 : headsOf(layer.downColumn), afterBlock);
            memories_.push_back(
                {all.keys.narrow(2, 0, 1).clone(), all.values.narrow(2, 0, 1).clone()});
            if (last) break;
            for (at::Tensor& block : blocks) {
                block = downColumns(layer, block, all);
                afterBlock();
            }
        }
    }

    [[nodiscard]] std::vector<float> logits(
        const TokenRows& rows, const std::function<void()>& throwIfCancelled) const override {
        keepToThisThread();
        const c10::InferenceMode inference;
        // A target to be predicted is given as the mean, and flagged.
        const at::Tensor features = featuresOf(rows);
        at::Tensor state = embed(features, at::zeros({features.size(1)}), kMissingFlag);
        auto memory = memories_.begin();
        for (const TabPfnNetwork::Layer& layer : network_.layers) {
            throwIfCancelled();
            state = downColumns(
                layer, acrossRows(layer.acrossRow, state, firstTokenNeededOf(layer)), *memory++);
        }
        return valuesOf(through(network_.head, state));
    }

private:
    /// Only LibTorch's generator, here a private one, gives the draws of the makers' package.
    [[nodiscard]] at::Tensor columnCodes(std::int64_t tokens) const {
        if (!network_.columnTable.shape.empty())
            return tensorOf(network_.columnTable).narrow(0, 0, tokens);
        return at::randn({tokens, network_.column.front().weights.shape[1]},
                         at::detail::createCPUGenerator(network_.columnSeed));
    }

    /// The head reads the target's token alone.
    [[nodiscard]] std::int64_t firstTokenNeededOf(const TabPfnNetwork::Layer& layer) const {
        return &layer == &network_.layers.back() ? -1 : 0;
    }

    [[nodiscard]] at::Tensor featuresOf(const TokenRows& rows) const {
        return viewOf(rows.values, {-1, rows.tokens, network_.featuresPerToken()}).transpose(0, 1);
    }

    [[nodiscard]] at::Tensor embed(const at::Tensor& features, const at::Tensor& targets,
                                   double flag) const {
        const at::Tensor flagged = at::stack({targets, at::full_like(targets, flag)}, -1);
        return at::cat(
            {through(network_.features, at::cat({features, at::zeros_like(features)}, -1)) +
                 columns_,
             through(network_.target, flagged.unsqueeze(0))});
    }

    [[nodiscard]] std::vector<at::Tensor> blocksOf(const TokenRows& rows,
                                                   const std::vector<float>& targets,
                                                   const std::function<void()>& afterBlock) const {
        constexpr std::int64_t kRows = TabPfnModule::kBlockRows;
        std::vector<at::Tensor> blocks;
        if (!network_.thinkingRows.shape.empty())
            blocks.push_back(tensorOf(network_.thinkingRows).repeat({rows.tokens + 1, 1, 1}));
        for (std::int64_t first = 0; first < std::ssize(targets); first += kRows) {
            blocks.push_back(embed(featuresOf(rows).slice(1, first, first + kRows),
                                   viewOf(targets, {-1}).slice(0, first, first + kRows), 0));
            afterBlock();
        }
        return blocks;
    }

    const TabPfnNetwork& network_;
    at::Tensor columns_;
    std::vector<Memory> memories_;  ///< Of each layer.
};

class TorchTabPfn final : public TabPfnModule {
public:
    [[nodiscard]] std::unique_ptr<const TabPfnContext> read(
        const TabPfnNetwork& network, const TokenRows& rows, const std::vector<float>& targets,
        const std::function<void(double)>& onProgress) const override {
        keepToThisThread();
        const c10::InferenceMode inference;
        return std::make_unique<Context>(network, rows, targets, onProgress);
    }
};

}  // namespace
}  // namespace digestwin::neural

extern "C" C10_EXPORT const digestwin::TabPfnModule* digestwinTabPfn1() {
    static const digestwin::neural::TorchTabPfn kModule;
    return &kModule;
}
