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

// It must follow highway.h.
#include <hwy/contrib/math/math-inl.h>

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
constexpr int kRows = TabPfnNetwork::kHeadBlock;
constexpr std::ptrdiff_t kBatch = 96;

/// A tile of Wide vectors of queries.
template <int Wide>
struct Tile {
    static constexpr std::ptrdiff_t kQueries = Wide * kLanes;

    /// A number for each query.
    struct alignas(64) Line {
        std::array<float, kQueries> values;

        [[nodiscard]] HWY_INLINE Lanes at(int part) const {
            return hn::LoadU(kTag, &values[part * kLanes]);
        }
        HWY_INLINE void set(int part, Lanes lanes) {
            hn::StoreU(lanes, kTag, &values[part * kLanes]);
        }
    };

    /// out[row] = the sum over k of factors[row * rowStride + k * stride] * lines[k], with or
    /// without what it held. All its sums stay in registers.
    template <int Rows, bool Adding>
    static HWY_INLINE void multiply(const float* factors, std::ptrdiff_t rowStride,
                                    std::ptrdiff_t stride, const Line* lines, std::ptrdiff_t count,
                                    Line* out) {
        std::array<Lanes, std::size_t{Rows} * Wide> sums;
        HWY_UNROLL(12)
        for (int i = 0; i < Rows * Wide; ++i)
            sums[i] = Adding ? out[i / Wide].at(i % Wide) : hn::Zero(kTag);
        for (std::ptrdiff_t k = 0; k < count; ++k) {
            HWY_UNROLL(12)
            for (int i = 0; i < Rows * Wide; ++i) {
                sums[i] = hn::MulAdd(hn::Set(kTag, factors[i / Wide * rowStride + k * stride]),
                                     lines[k].at(i % Wide), sums[i]);
            }
        }
        HWY_UNROLL(12)
        for (int i = 0; i < Rows * Wide; ++i) out[i / Wide].set(i % Wide, sums[i]);
    }

    /// Of a power that is not positive. The floor keeps slow, subnormal numbers out.
    static HWY_INLINE Lanes twoTo(Lanes power) {
        return hn::Exp2(kTag, hn::Max(power, hn::Set(kTag, -64)));
    }

    /// Turns a batch's scores into weights, and brings the earlier sums to their scale.
    void weigh(std::ptrdiff_t count, std::ptrdiff_t size) {
        for (int part = 0; part < Wide; ++part) {
            Lanes peak = highest.at(part);
            for (std::ptrdiff_t key = 0; key < count; ++key)
                peak = hn::Max(peak, scores[key].at(part));
            const Lanes shrink = twoTo(highest.at(part) - peak);
            highest.set(part, peak);
            for (std::ptrdiff_t i = 0; i < size; ++i) sums[i].set(part, sums[i].at(part) * shrink);
            Lanes sum = total.at(part) * shrink;
            for (std::ptrdiff_t key = 0; key < count; ++key) {
                const Lanes weight = twoTo(scores[key].at(part) - peak);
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
            const float* batch = keys.values + first * keys.stride;
            std::ptrdiff_t key = 0;
            for (; key + kRows <= count; key += kRows) {
                multiply<kRows, false>(batch + key * keys.stride, keys.stride, 1, queries.data(),
                                       size, &scores[key]);
            }
            for (; key < count; ++key)
                multiply<1, false>(batch + key * keys.stride, 0, 1, queries.data(), size,
                                   &scores[key]);
            weigh(count, size);
            for (std::ptrdiff_t i = 0; i < size; i += kRows) {
                multiply<kRows, true>(values.values + first * values.stride + i, 1, values.stride,
                                      scores.data(), count, &sums[i]);
            }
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
    while (queries.count > kLanes) queries = attendFirst<3>(queries, keys, values, size);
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
