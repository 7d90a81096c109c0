// Highway compiles this file once for each instruction set, and picks one at run time.
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE2 | HWY_NEON | HWY_EMU128))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "attention.cpp"

#include "attention.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "learn/tabpfn/network.h"

// Each lane works for one query, so nothing is summed across lanes, and keys and values are read as
// they lie. The keys come in batches whose scores stay in the nearest cache, and the softmax is
// rescaled from batch to batch (Milakov and Gimelshein 2018).
HWY_BEFORE_NAMESPACE();
namespace digestwin::neural::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
using Lanes = hn::Vec<Tag>;

constexpr Tag kTag;
constexpr auto kLanes = static_cast<std::ptrdiff_t>(hn::MaxLanes(kTag));
constexpr std::ptrdiff_t kBatch = 96;

/// Taylor's, of two to a power.
constexpr auto kSeries = [] {
    std::array<float, 7> terms{1};
    for (std::size_t i = 1; i < terms.size(); ++i)
        terms[i] = terms[i - 1] * std::numbers::ln2_v<float> / static_cast<float>(i);
    return terms;
}();

/// Of a power that is not positive, to about 2e-7. The floor keeps slow, subnormal numbers out.
/// hn::Exp2 takes three times as long, as it serves any power.
HWY_INLINE Lanes twoTo(Lanes power) {
    // Adding this rounds to a whole number, and leaves that in the lowest bits.
    const Lanes rounder = hn::Set(kTag, 0x1.8p23F);
    power = hn::Max(hn::Set(kTag, -64), power);
    const Lanes rounded = power + rounder;
    const Lanes rest = power - (rounded - rounder);
    Lanes series = hn::Set(kTag, kSeries.back());
    HWY_UNROLL(6)
    for (std::size_t term = kSeries.size() - 1; term > 0; --term)
        series = hn::MulAdd(series, rest, hn::Set(kTag, kSeries[term - 1]));
    constexpr hn::RebindToUnsigned<Tag> kBits;
    return hn::BitCast(kTag,
                       hn::BitCast(kBits, series) + hn::ShiftLeft<23>(hn::BitCast(kBits, rounded)));
}

struct Factors {
    const float* values;
    std::ptrdiff_t rows;
    std::ptrdiff_t columns;
    std::ptrdiff_t rowStride;
    std::ptrdiff_t columnStride;
};

/// A tile of Wide vectors of queries.
template <int Wide>
struct Tile {
    static constexpr std::ptrdiff_t kQueries = Wide * kLanes;

    /// A number for each query.
    struct alignas(kLanes * sizeof(float)) Line {
        std::array<float, kQueries> values;

        [[nodiscard]] HWY_INLINE Lanes at(int part) const {
            return hn::LoadU(kTag, &values[part * kLanes]);
        }
        HWY_INLINE void set(int part, Lanes lanes) {
            hn::StoreU(lanes, kTag, &values[part * kLanes]);
        }
    };

    /// The product of `factors` and `lines`, added to `out` or in place of it. The sums of so many
    /// rows at a time stay in registers.
    template <bool Adding, int Rows = 6>
    static void multiply(Factors factors, const Line* lines, Line* out) {
        for (; factors.rows >= Rows; factors.rows -= Rows, out += Rows) {
            multiplyRows<Adding, Rows>(factors, lines, out);
            factors.values += Rows * factors.rowStride;
        }
        if constexpr (Rows > 1) multiply<Adding, (Rows + 1) / 3>(factors, lines, out);
    }

    template <bool Adding, int Rows>
    static HWY_INLINE void multiplyRows(const Factors& factors, const Line* lines, Line* out) {
        std::array<Lanes, std::size_t{Rows} * Wide> sums;
        HWY_UNROLL(12)
        for (int i = 0; i < Rows * Wide; ++i)
            sums[i] = Adding ? out[i / Wide].at(i % Wide) : hn::Zero(kTag);
        for (std::ptrdiff_t k = 0; k < factors.columns; ++k) {
            std::array<Lanes, Wide> line;
            HWY_UNROLL(2)
            for (int part = 0; part < Wide; ++part) line[part] = lines[k].at(part);
            HWY_UNROLL(12)
            for (int i = 0; i < Rows * Wide; ++i) {
                const float factor =
                    factors.values[i / Wide * factors.rowStride + k * factors.columnStride];
                sums[i] = hn::MulAdd(hn::Set(kTag, factor), line[i % Wide], sums[i]);
            }
        }
        HWY_UNROLL(12)
        for (int i = 0; i < Rows * Wide; ++i) out[i / Wide].set(i % Wide, sums[i]);
    }

    /// Turns a batch's scores into weights, and brings the earlier sums to their scale.
    void weigh(std::ptrdiff_t count, std::ptrdiff_t size) {
        const Line before = highest;
        Line peak = highest;
        for (std::ptrdiff_t key = 0; key < count; ++key) {
            HWY_UNROLL(2)
            for (int part = 0; part < Wide; ++part)
                peak.set(part, hn::Max(peak.at(part), scores[key].at(part)));
        }
        highest = peak;
        for (int part = 0; part < Wide; ++part) {
            const Lanes shrink = twoTo(before.at(part) - peak.at(part));
            for (std::ptrdiff_t i = 0; i < size; ++i) sums[i].set(part, sums[i].at(part) * shrink);
            Lanes sum = total.at(part) * shrink;
            for (std::ptrdiff_t key = 0; key < count; ++key) {
                const Lanes weight = twoTo(scores[key].at(part) - peak.at(part));
                scores[key].set(part, weight);
                sum += weight;
            }
            total.set(part, sum);
        }
    }

    void attend(const HeadRows& own, const HeadRows& keys, const HeadRows& values,
                std::ptrdiff_t size) {
        const float scale = std::numbers::log2e_v<float> / std::sqrt(static_cast<float>(size));
        for (std::ptrdiff_t i = 0; i < size; ++i) {
            queries[i] = sums[i] = {};
            for (std::ptrdiff_t query = 0; query < own.count; ++query)
                queries[i].values[query] = scale * own.values[query * own.stride + i];
        }
        total = {};
        highest.values.fill(hwy::LowestValue<float>());

        for (std::ptrdiff_t first = 0; first < keys.count; first += kBatch) {
            const std::ptrdiff_t count = std::min(kBatch, keys.count - first);
            multiply<false>({keys.values + first * keys.stride, count, size, keys.stride, 1},
                            queries.data(), scores.data());
            weigh(count, size);
            multiply<true>({values.values + first * values.stride, size, count, 1, values.stride},
                           scores.data(), sums.data());
        }

        for (std::ptrdiff_t query = 0; query < own.count; ++query) {
            const float share = 1 / total.values[query];
            for (std::ptrdiff_t i = 0; i < size; ++i)
                own.values[query * own.stride + i] = share * sums[i].values[query];
        }
    }

    std::array<Line, TabPfnNetwork::kMostHeadSize> queries;
    std::array<Line, TabPfnNetwork::kMostHeadSize> sums;
    std::array<Line, kBatch> scores;
    Line highest;
    Line total;
};

/// Returns the queries that are left.
template <int Wide>
HeadRows attendFirst(const HeadRows& queries, const HeadRows& keys, const HeadRows& values,
                     std::ptrdiff_t size) {
    const std::ptrdiff_t count = std::min(queries.count, Tile<Wide>::kQueries);
    Tile<Wide> tile;
    tile.attend({queries.values, count, queries.stride}, keys, values, size);
    return {queries.values + count * queries.stride, queries.count - count, queries.stride};
}

void attendAll(HeadRows queries, const HeadRows& keys, const HeadRows& values,
               std::ptrdiff_t size) {
    while (queries.count > kLanes) queries = attendFirst<2>(queries, keys, values, size);
    if (queries.count > 0) attendFirst<1>(queries, keys, values, size);
}

}  // namespace
}  // namespace digestwin::neural::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace digestwin::neural {

HWY_EXPORT(attendAll);

void attend(const HeadRows& queries, const HeadRows& keys, const HeadRows& values,
            std::ptrdiff_t size) {
    HWY_DYNAMIC_DISPATCH(attendAll)(queries, keys, values, size);
}

}  // namespace digestwin::neural
#endif
