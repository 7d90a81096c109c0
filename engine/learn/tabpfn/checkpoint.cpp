#include "learn/tabpfn/checkpoint.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "core/error.h"

namespace digestwin {
namespace {

using enum Pickled::Kind;

static_assert(std::endian::native == std::endian::little, "Checkpoints have the low byte first.");

constexpr std::string_view kPickle = "/data.pkl";
constexpr std::size_t kMostDimensions = 4;

template <class Value>
Value intact(std::optional<Value> value) {
    requireIntact(value.has_value());
    return std::move(value).value();  // NOLINT(bugprone-unchecked-optional-access)
}

void requireWithinLimit(bool condition) {
    if (!condition)
        throw InputError("It holds over {} MiB, which is the limit.",
                         TorchArchive::kMostBytes >> 20U);
}

ZipArchive archiveOf(std::string_view bytes) {
    requireWithinLimit(bytes.size() <= TorchArchive::kMostBytes);
    ZipArchive archive = intact(ZipArchive::open(bytes));
    requireWithinLimit(archive.unpacksWithin(TorchArchive::kMostBytes));
    return archive;
}

/// It has the name that the file had when it was written.
std::string folderOf(const ZipArchive& archive) {
    const std::string name = intact(archive.nameEnding(kPickle));
    return name.substr(0, name.size() - kPickle.size());
}

const Pickled& itemOf(const Pickled& value, std::size_t index, Pickled::Kind kind) {
    requireIntact(index < value.items.size() && value.items[index]->kind == kind);
    return *value.items[index];
}

/// They have 31 bits at most, so that the product of two cannot overflow.
std::vector<std::int64_t> countsOf(const Pickled& sequence) {
    requireIntact(sequence.items.size() <= kMostDimensions);
    std::vector<std::int64_t> counts;
    for (std::size_t i = 0; i < sequence.items.size(); ++i) {
        counts.push_back(itemOf(sequence, i, Whole).whole);
        requireIntact(counts.back() >= 0);
    }
    return counts;
}

}  // namespace

TorchArchive::TorchArchive(std::string_view bytes)
    : archive_(archiveOf(bytes)),
      folder_(folderOf(archive_)),
      pickle_(intact(archive_.read(folder_ + std::string(kPickle)))) {
    requireIntact(archive_.read(folder_ + "/byteorder").value_or("little") == "little");
}

// It is ("storage", the type, a key, the device, the count).
std::string_view TorchArchive::storage(const Pickled& stored) {
    const Pickled& place = itemOf(stored, 0, Sequence);
    if (itemOf(place, 1, Name).text != Pickle::kFloats)
        throw InputError("Its weights are not in single precision.");
    // Digits alone, or one entry could be unpacked under many spellings.
    const std::string_view key = itemOf(place, 2, Text).text;
    requireIntact(key.find_first_not_of("0123456789") == std::string_view::npos);
    if (!storages_.contains(key))
        storages_[key] = intact(archive_.read(fmt::format("{}/data/{}", folder_, key)));
    return storages_[key];
}

// The arguments are the storage, the offset, the shape and the strides.
FloatArray TorchArchive::read(const Pickled& tensor) {
    requireIntact(tensor.kind == Call && tensor.text == Pickle::kTensor);
    const Pickled& arguments = itemOf(tensor, 0, Sequence);
    const std::string_view bytes = storage(itemOf(arguments, 0, Stored));
    const std::int64_t offset = itemOf(arguments, 1, Whole).whole;
    FloatArray array{countsOf(itemOf(arguments, 2, Sequence))};
    const std::vector<std::int64_t> strides = countsOf(itemOf(arguments, 3, Sequence));
    requireIntact(offset >= 0 && !strides.empty() && strides.size() == array.shape.size());

    std::int64_t count = 1;
    std::int64_t last = offset;
    for (std::size_t axis = 0; axis < strides.size(); ++axis) {
        count *= array.shape[axis];
        requireIntact(count > 0);
        requireWithinLimit(count <= valuesLeft_);
        last += (array.shape[axis] - 1) * strides[axis];
    }
    requireIntact(std::cmp_less(last, bytes.size() / sizeof(float)));
    valuesLeft_ -= count;

    array.values.resize(count);
    const std::int64_t length = array.shape.back();
    for (std::int64_t line = 0; line < count / length; ++line) {
        std::int64_t from = offset;
        for (std::int64_t rest = line, axis = std::ssize(strides) - 2; axis >= 0; --axis) {
            from += rest % array.shape[axis] * strides[axis];
            rest /= array.shape[axis];
        }
        for (std::int64_t i = 0; i < length; ++i) {
            std::memcpy(&array.values[line * length + i],
                        &bytes[(from + i * strides.back()) * sizeof(float)], sizeof(float));
        }
    }
    if (!std::ranges::all_of(array.values, [](float value) { return std::isfinite(value); }))
        throw InputError("Some of its weights are not numbers.");
    return array;
}

}  // namespace digestwin
