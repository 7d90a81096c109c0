#include "learn/tabpfn/weights.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "learn/tabpfn/checkpoint.h"

namespace digestwin {
namespace {

// Several times those of the released networks. They bound the work that a file can ask for.
constexpr std::size_t kMostTensors = 400;
constexpr std::int64_t kMostWidth = 512;
constexpr std::int64_t kMostUnits = 4096;
constexpr std::int64_t kMostBars = 20'000;
constexpr std::int64_t kMostThinkingRows = 512;

/// What one size of a shape may be.
struct Size {
    Size(std::int64_t exactly) : least(exactly), most(exactly) {}
    Size(std::int64_t from, std::int64_t to) : least(from), most(to) {}

    std::int64_t least;
    std::int64_t most;

    [[nodiscard]] bool allows(std::int64_t size) const { return size >= least && size <= most; }
};

/// The tensors that have not been taken yet.
class Tensors {
public:
    explicit Tensors(TorchArchive& checkpoint) : checkpoint_(checkpoint) {
        const Pickled* all = checkpoint.root().find("state_dict");
        if (all == nullptr || all->kind != Pickled::Kind::Mapping ||
            all->items.size() > 2 * kMostTensors)
            throw InputError("It is not a checkpoint of TabPFN v2 or v2.5.");
        for (std::size_t i = 0; i < all->items.size(); i += 2)
            left_[all->items[i]->text] = all->items[i + 1];
    }

    [[nodiscard]] bool has(const std::string& name) const { return left_.contains(name); }

    FloatArray take(const std::string& name, std::initializer_list<Size> sizes) {
        if (!has(name)) throw InputError("It lacks the tensor {}.", inQuotes(name));
        FloatArray array = checkpoint_.read(*left_.extract(name).mapped());
        if (!std::ranges::equal(sizes, array.shape, &Size::allows)) misshapen(name);
        return array;
    }

    TabPfnNetwork::Linear linear(const std::string& name, Size outputs, Size inputs, bool biased) {
        TabPfnNetwork::Linear taken{take(name + ".weight", {outputs, inputs})};
        if (biased) taken.bias = take(name + ".bias", {taken.weights.shape[0]});
        return taken;
    }

    TabPfnNetwork::Dense twoLayers(const std::string& first, const std::string& second,
                                   Size outputs, Size inputs, bool biased) {
        TabPfnNetwork::Dense dense{linear(first, {1, kMostUnits}, inputs, biased)};
        dense.push_back(linear(second, outputs, dense.front().weights.shape[0], biased));
        return dense;
    }

    TabPfnNetwork::Attention attention(const std::string& name, std::int64_t width) {
        FloatArray in =
            take(name + "._w_qkv", {3, {1, width}, {1, TabPfnNetwork::kMostHeadSize}, width});
        const std::int64_t heads = in.shape[1];
        const std::int64_t size = in.shape[2];
        if (heads * size != width) misshapen(name);
        return {std::move(in), take(name + "._w_out", {heads, size, width})};
    }

    /// A network with a part left out would answer wrongly, and give no sign of it.
    void requireAllTaken() const {
        for (const auto& [name, tensor] : left_) {
            if (!name.starts_with("criterion."))
                throw InputError("It has a tensor that TabPFN v2 and v2.5 lack: {}.",
                                 inQuotes(name));
        }
    }

    [[noreturn]] static void misshapen(const std::string& name) {
        throw InputError("The shape of {} does not fit the network.", inQuotes(name));
    }

private:
    TorchArchive& checkpoint_;
    std::map<std::string_view, const Pickled*> left_;
};

/// v2 was released before its architecture had a name.
TabPfnVersion versionOf(const Pickled& root) {
    const Pickled* name = root.find("architecture_name");
    if (name == nullptr) return TabPfnVersion::V2;
    if (name->text == "base") return TabPfnVersion::V25;
    throw InputError("It is of the architecture {}, and only the released v2 and v2.5 can be run.",
                     inQuotes(name->text));
}

/// Zero where there is none.
std::int64_t settingOf(const Pickled& root, std::string_view key) {
    const Pickled* settings = root.find("config");
    const Pickled* value = settings != nullptr ? settings->find(key) : nullptr;
    return value != nullptr ? value->whole : 0;
}

/// It follows five or six steps that have no weights.
TabPfnNetwork::Dense featureEncoderOf(Tensors& tensors, std::int64_t width) {
    const Size inputs(2, 32);
    const std::string name =
        tensors.has("encoder.6.layer.weight") ? "encoder.6.layer" : "encoder.5.layer";
    TabPfnNetwork::Dense dense =
        tensors.has("encoder.5.mlp.0.weight")
            ? tensors.twoLayers("encoder.5.mlp.0", "encoder.5.mlp.2", width, inputs, false)
            : TabPfnNetwork::Dense{tensors.linear(name, width, inputs, false)};
    if (dense.front().weights.shape[1] % 2 != 0) Tensors::misshapen("encoder");
    return dense;
}

TabPfnNetwork networkOf(Tensors& tensors, TabPfnVersion version, std::int64_t bars) {
    TabPfnNetwork network;
    network.target = {tensors.linear("y_encoder.1.layer", {4, kMostWidth}, 2, true)};
    const std::int64_t width = network.target.front().weights.shape[0];
    network.features = featureEncoderOf(tensors, width);
    network.column = {
        tensors.linear("feature_positional_embedding_embeddings", width, width / 4, true)};
    if (version == TabPfnVersion::V25) {
        network.thinkingRows =
            tensors.take("add_thinking_tokens.row_token_values", {{1, kMostThinkingRows}, width});
    }
    for (int index = 0;; ++index) {
        const std::string layer = fmt::format("transformer_encoder.layers.{}.", index);
        if (index > 0 && !tensors.has(layer + "mlp.linear1.weight")) break;
        network.layers.push_back(
            {tensors.attention(layer + "self_attn_between_features", width),
             tensors.attention(layer + "self_attn_between_items", width),
             tensors.twoLayers(layer + "mlp.linear1", layer + "mlp.linear2", width, width, false)});
    }
    network.head =
        tensors.twoLayers("decoder_dict.standard.0", "decoder_dict.standard.2", bars, width, true);
    tensors.requireAllTaken();
    return network;
}

}  // namespace

std::string nameOf(TabPfnVersion version) {
    return version == TabPfnVersion::V2 ? "v2" : "v2.5";
}

TabPfnWeights readTabPfnWeights(std::string_view bytes) {
    TorchArchive checkpoint(bytes);
    Tensors tensors(checkpoint);
    const TabPfnVersion version = versionOf(checkpoint.root());
    if (settingOf(checkpoint.root(), "max_num_classes") != 0)
        throw InputError("It is a classifier. Choose the file with 'regressor' in its name.");

    const std::vector<float> borders = tensors.take("criterion.borders", {{3, kMostBars}}).values;
    requireIntact(std::ranges::is_sorted(borders));
    TabPfnNetwork network = networkOf(tensors, version, std::ssize(borders) - 1);
    network.columnSeed = settingOf(checkpoint.root(), "seed");
    return {version, std::move(network), BarDistribution(borders)};
}

}  // namespace digestwin
