// Highway includes this once for each instruction set, so its guard toggles.
#if defined(DIGESTWIN_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef DIGESTWIN_LANES_INL_H
#undef DIGESTWIN_LANES_INL_H
#else
#define DIGESTWIN_LANES_INL_H
#endif

#include <array>

#include <hwy/highway.h>
// These must follow it.
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace digestwin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A number in each SIMD lane. It holds them plainly, so that templates compiled for the baseline
/// processor pass it correctly even where they are not inlined.
template <class Tag>
class Lanes {
public:
    using Value = hn::TFromD<Tag>;
    static constexpr std::size_t kWidth = hn::MaxLanes(Tag());

    Lanes() = default;
    ~Lanes() = default;
    // The default would copy in halves, and a whole load of two half stores stalls.
    Lanes(const Lanes& other) : Lanes(other.vector()) {}
    Lanes& operator=(const Lanes& other) {
        store(other, values_.data());
        return *this;
    }
    explicit Lanes(double value) : Lanes(hn::Set(Tag(), static_cast<Value>(value))) {}
    explicit Lanes(hn::Vec<Tag> vector) { hn::StoreU(vector, Tag(), values_.data()); }

    [[nodiscard]] hn::Vec<Tag> vector() const { return hn::LoadU(Tag(), values_.data()); }
    Value& operator[](std::size_t lane) { return values_[lane]; }

    static Lanes load(const Value* values) { return Lanes(hn::LoadU(Tag(), values)); }
    static void store(const Lanes& a, Value* values) { hn::StoreU(a.vector(), Tag(), values); }
    static Lanes abs(const Lanes& a) { return Lanes(hn::Abs(a.vector())); }
    static double sum(const Lanes& a) { return hn::ReduceSum(Tag(), a.vector()); }

    static Lanes max(const Lanes& a, const Lanes& b) {
        return Lanes(hn::Max(a.vector(), b.vector()));
    }

    /// For tanks in two or four lanes.
    static Lanes upstream(const Lanes& previous, const Lanes& pack) {
        // The shift works within blocks of two lanes, so each block is set beside the one before
        // it.
        const auto blocksBefore =
            kWidth == 2 ? previous.vector()
                        : hn::ConcatLowerUpper(Tag(), pack.vector(), previous.vector());
        return Lanes(hn::CombineShiftRightBytes<sizeof(Value)>(Tag(), pack.vector(), blocksBefore));
    }

private:
    alignas(kWidth * sizeof(Value)) std::array<Value, kWidth> values_;
};

template <class Tag>
Lanes<Tag> operator-(const Lanes<Tag>& a) {
    return Lanes<Tag>(hn::Neg(a.vector()));
}
template <class Tag>
Lanes<Tag> operator+(const Lanes<Tag>& a, const Lanes<Tag>& b) {
    return Lanes<Tag>(hn::Add(a.vector(), b.vector()));
}
template <class Tag>
Lanes<Tag> operator-(const Lanes<Tag>& a, const Lanes<Tag>& b) {
    return Lanes<Tag>(hn::Sub(a.vector(), b.vector()));
}
template <class Tag>
Lanes<Tag> operator*(const Lanes<Tag>& a, const Lanes<Tag>& b) {
    return Lanes<Tag>(hn::Mul(a.vector(), b.vector()));
}
template <class Tag>
Lanes<Tag> operator/(const Lanes<Tag>& a, const Lanes<Tag>& b) {
    return Lanes<Tag>(hn::Div(a.vector(), b.vector()));
}
template <class Tag>
Lanes<Tag> operator+(double a, const Lanes<Tag>& b) {
    return Lanes<Tag>(a) + b;
}
template <class Tag>
Lanes<Tag> operator*(double a, const Lanes<Tag>& b) {
    return Lanes<Tag>(a) * b;
}
template <class Tag>
Lanes<Tag> operator/(double a, const Lanes<Tag>& b) {
    return Lanes<Tag>(a) / b;
}
template <class Tag>
Lanes<Tag> max(const Lanes<Tag>& a, const Lanes<Tag>& b) {
    return Lanes<Tag>::max(a, b);
}
template <class Tag>
Lanes<Tag> sqrt(const Lanes<Tag>& a) {
    return Lanes<Tag>(hn::Sqrt(a.vector()));
}
template <class Tag>
Lanes<Tag> exp(const Lanes<Tag>& a) {
    return Lanes<Tag>(hn::Exp(Tag(), a.vector()));
}
template <class Tag>
Lanes<Tag> log(const Lanes<Tag>& a) {
    return Lanes<Tag>(hn::Log(Tag(), a.vector()));
}
template <class Tag>
double largest(const Lanes<Tag>& a) {
    return hn::ReduceMax(Tag(), a.vector());
}

}  // namespace digestwin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
