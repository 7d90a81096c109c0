#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

// All that the engine and the neural module know of each other about TabPFN. A change to any type
// here needs a new number in the name of the factory.
namespace digestwin {

/// Its last index runs fastest. Without a shape, it is absent.
struct FloatArray {
    std::vector<std::int64_t> shape;
    std::vector<float> values;
};

/// The weights of either version. Their shapes agree with each other.
struct TabPfnNetwork {
    static constexpr int kMostHeadSize = 128;

    struct Linear {
        FloatArray weights;  ///< Outputs by inputs.
        FloatArray bias;     ///< May be absent.
    };

    /// With GELU between each and the next.
    using Dense = std::vector<Linear>;

    struct Attention {
        FloatArray in;   ///< Queries, keys and values, by heads, by a head's size, by the width.
        FloatArray out;  ///< Heads, by a head's size, by the width.
    };

    struct Layer {
        Attention acrossRow;
        Attention downColumn;
        Dense dense;
    };

    // Each makes a token of its values, and then as many flags for those that are missing.
    Dense features;
    Dense target;

    /// Tells the tokens of a row apart, by a row of the table or else by normal draws.
    Dense column;
    FloatArray columnTable;
    std::uint64_t columnSeed = 0;

    FloatArray thinkingRows;  ///< Rows by the width. May be absent.
    std::vector<Layer> layers;
    Dense head;

    [[nodiscard]] std::int64_t featuresPerToken() const {
        return features.front().weights.shape[1] / 2;
    }
};

/// Rows one after another, each of whole tokens. No value is missing.
struct TokenRows {
    std::int64_t tokens = 1;
    std::vector<float> values;
};

/// What the network keeps of the rows that it learns from.
class TabPfnContext {
public:
    virtual ~TabPfnContext() = default;

    /// A logit for each bar of each row. Memory grows with the rows, so give it a block at a time.
    [[nodiscard]] virtual std::vector<float> logits(
        const TokenRows& rows, const std::function<void()>& throwIfCancelled) const = 0;
};

/// Every call works on the calling thread alone, and several threads may call at once.
class TabPfnModule {
public:
    static constexpr const char* kFactory = "digestwinTabPfn1";

    /// So many rows fill the kernels' lanes, and stay in the processor's cache.
    static constexpr std::int64_t kBlockRows = 96;

    virtual ~TabPfnModule() = default;

    /// The network must outlive the context. The targets have a mean of zero. `onProgress` is
    /// called after each block of rows, and may throw.
    [[nodiscard]] virtual std::unique_ptr<const TabPfnContext> read(
        const TabPfnNetwork& network, const TokenRows& rows, const std::vector<float>& targets,
        const std::function<void(double fraction)>& onProgress) const = 0;
};

/// From the neural module. Throws InputError if that cannot be loaded.
const TabPfnModule& tabPfnModule();

}  // namespace digestwin
