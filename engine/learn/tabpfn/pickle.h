#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace digestwin {

/// One value of a pickle. Values may share their items, and even hold themselves.
struct Pickled {
    enum class Kind : std::uint8_t {
        Other,  ///< None, a truth value, a real number or a long integer.
        Whole,
        Text,
        Sequence,  ///< A tuple or a list.
        Mapping,   ///< Its items are keys and values in turn.
        Name,      ///< Of a function or a class, as "module\nname".
        Call,      ///< Of the name in its text. Its one item is the sequence of arguments.
        Stored,    ///< Its one item says where the archive has the numbers.
    };

    Kind kind = Kind::Other;
    std::int64_t whole = 0;
    std::string_view text;
    std::vector<const Pickled*> items;

    /// Null unless this is a mapping with that key.
    [[nodiscard]] const Pickled* find(std::string_view key) const;
};

/// Reads the part of Python's pickle format that `torch.save` writes for tensors and settings.
/// A pickle is a program, but here a call is only noted down: nothing is looked up or run.
class Pickle {
public:
    /// With these, time and memory are bounded. Nothing recurses, so depth costs nothing more.
    static constexpr std::size_t kMostBytes = std::size_t{1} << 22U;
    static constexpr int kMostSteps = 200'000;

    static constexpr std::string_view kTensor = "torch._utils\n_rebuild_tensor_v2";
    static constexpr std::string_view kFloats = "torch\nFloatStorage";

    /// Throws InputError for any other construct.
    explicit Pickle(std::string bytes);
    Pickle(const Pickle&) = delete;
    Pickle& operator=(const Pickle&) = delete;

    [[nodiscard]] const Pickled& root() const { return *root_; }

private:
    std::string bytes_;
    std::deque<Pickled> values_;
    const Pickled* root_;
};

/// Throws InputError unless the condition holds.
void requireIntact(bool condition);

}  // namespace digestwin
