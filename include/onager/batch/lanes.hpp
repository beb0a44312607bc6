// SIMD lanes, with the operations of core/lane.hpp. This is the only header that knows xsimd.
#pragma once

#include <onager/batch/isa.hpp>
#include <onager/batch/x86.hpp>
#include <onager/core/lane.hpp>

#if ONAGER_SIMD
// xsimd does not compile under these two macros; the host gets them back.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <xsimd/xsimd.hpp>
#pragma pop_macro("max")
#pragma pop_macro("min")
#endif

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace onager::detail {
inline namespace ONAGER_ISA {

#if ONAGER_SIMD

#if defined(__AVX512F__)
using architecture = xsimd::avx2;
#elif defined(__AVX__) && !defined(__AVX2__)
using architecture = xsimd::sse4_2;
#elif ONAGER_SIMD_X86
using architecture = xsimd::default_arch;
#else
using architecture = xsimd::neon64;
#endif

/// The outcome of comparing two `lanes<T>`.
template <class T>
struct lane_mask {
    xsimd::batch_bool<T, architecture> raw;

    // clang-format off
    friend lane_mask operator&&(const lane_mask& a, const lane_mask& b) noexcept { return {a.raw & b.raw}; }
    friend lane_mask operator||(const lane_mask& a, const lane_mask& b) noexcept { return {a.raw | b.raw}; }
    friend lane_mask operator!(const lane_mask& a) noexcept { return {~a.raw}; }
    friend bool any(const lane_mask& mask) noexcept { return bits_of(mask) != 0; }
    friend bool all(const lane_mask& mask) noexcept { return bits_of(mask) == (1U << mask.raw.size) - 1; }
    // clang-format on

    friend unsigned bits_of(const lane_mask& mask) noexcept {
#if ONAGER_SIMD_X86
        if constexpr (sizeof(T) == 4) {
            return static_cast<unsigned>(x86::sign_bits(bits_as<x86::floats>(mask.raw)));
        } else {
            return static_cast<unsigned>(x86::sign_bits(bits_as<x86::doubles>(mask.raw)));
        }
#else
        T flags[decltype(raw)::size]; // xsimd 8 has no mask()
        using batch = xsimd::batch<T, architecture>;
        xsimd::select(mask.raw, batch(1), batch(0)).store_unaligned(flags);
        unsigned bits = 0;
        for (std::size_t i = 0; i < decltype(raw)::size; ++i) {
            bits |= (flags[i] != 0 ? 1U : 0U) << i;
        }
        return bits;
#endif
    }
};

/// A register of `T`. A raw xsimd batch would let look-up pick xsimd's own maths in formulas.
template <class T>
struct lanes {
    using scalar = T;
    using batch = xsimd::batch<T, architecture>;
    using mask = lane_mask<T>;
    static constexpr std::size_t width = batch::size;

    batch raw;

    lanes() = default;
    lanes(const batch& value) noexcept : raw{value} {}
    template <class Number, class = if_scalar<Number>>
    explicit lanes(Number value) noexcept : raw(static_cast<T>(value)) {}

    // clang-format off
    friend lanes operator+(const lanes& a, const lanes& b) noexcept { return a.raw + b.raw; }
    friend lanes operator-(const lanes& a, const lanes& b) noexcept { return a.raw - b.raw; }
    friend lanes operator*(const lanes& a, const lanes& b) noexcept { return a.raw * b.raw; }
    friend lanes operator/(const lanes& a, const lanes& b) noexcept { return a.raw / b.raw; }
    friend lanes operator&(const lanes& a, const lanes& b) noexcept { return a.raw & b.raw; }
    friend lanes operator|(const lanes& a, const lanes& b) noexcept { return a.raw | b.raw; }
    friend lanes operator>>(const lanes& a, int places) noexcept { return a.raw >> places; }
    friend lanes operator-(const lanes& a) noexcept { return -a.raw; }
    lanes& operator+=(const lanes& other) noexcept { return *this = *this + other; }
    lanes& operator-=(const lanes& other) noexcept { return *this = *this - other; }
    lanes& operator*=(const lanes& other) noexcept { return *this = *this * other; }
    lanes& operator/=(const lanes& other) noexcept { return *this = *this / other; }

    friend mask operator==(const lanes& a, const lanes& b) noexcept { return {a.raw == b.raw}; }
    friend mask operator!=(const lanes& a, const lanes& b) noexcept { return !(a == b); }
    friend mask operator<(const lanes& a, const lanes& b) noexcept { return {a.raw < b.raw}; }
    friend mask operator<=(const lanes& a, const lanes& b) noexcept { return {a.raw <= b.raw}; }
    friend mask operator>(const lanes& a, const lanes& b) noexcept { return b < a; }
    friend mask operator>=(const lanes& a, const lanes& b) noexcept { return b <= a; }

    friend lanes abs(const lanes& x) noexcept { return xsimd::abs(x.raw); }
    friend lanes whole_part(const lanes& x) noexcept { return xsimd::trunc(x.raw); }
    friend lanes sqrt(const lanes& x) noexcept { return xsimd::sqrt(x.raw); }
    friend lanes with_sign(const lanes& size, const lanes& sign) noexcept { return size | (sign ^ abs(sign)); }
    friend lanes operator^(const lanes& a, const lanes& b) noexcept { return a.raw ^ b.raw; }
    // clang-format on

    friend lanes select(const mask& where, const lanes& when_true,
                        const lanes& when_false) noexcept {
        return xsimd::select(where.raw, when_true.raw, when_false.raw);
    }

    friend lanes minimum(const lanes& a, const lanes& b) noexcept {
#if ONAGER_SIMD_X86
        if constexpr (std::is_floating_point_v<T>) return batch(x86::minimum(a.raw, b.raw));
#endif
        if constexpr (std::is_integral_v<T>) return (xsimd::min)(a.raw, b.raw);
        return select(a < b, a, b);
    }
    friend lanes maximum(const lanes& a, const lanes& b) noexcept {
#if ONAGER_SIMD_X86
        if constexpr (std::is_floating_point_v<T>) return batch(x86::maximum(a.raw, b.raw));
#endif
        if constexpr (std::is_integral_v<T>) return (xsimd::max)(a.raw, b.raw);
        return select(a > b, a, b);
    }

    /// Moving `first` to the least signed value turns the range into one signed comparison.
    template <class Word>
    friend mask has_bits_in(const lanes& x, Word keep, Word first, Word last) noexcept {
        using words = lanes<std::make_signed_t<Word>>;
        const Word shift = ~(~Word{0} >> 1) - first;
        const words shifted = (bits_as<words>(x) & words(keep)) + words(shift);
        return bits_as<mask>(shifted < words(last + shift));
    }
};

/// The widest lane type for `T`, which is `T` itself where there is no SIMD form.
template <class T>
using wide = std::conditional_t<std::is_same_v<T, float> || std::is_same_v<T, double> ||
                                    std::is_same_v<T, std::int32_t>,
                                lanes<T>, T>;

#else

template <class T>
using wide = T;

#endif

/// Reads `width_of<L>` scalars, at any alignment.
template <class L>
ONAGER_INLINE L load_lanes(const lane_scalar<L>* from) noexcept {
    if constexpr (width_of<L> == 1) {
        return *from;
    } else {
        return L::batch::load_unaligned(from);
    }
}

/// Writes `width_of<L>` scalars, at any alignment.
template <class L>
ONAGER_INLINE void store_lanes(lane_scalar<L>* to, const L& value) noexcept {
    if constexpr (width_of<L> == 1) {
        *to = value;
    } else {
        value.raw.store_unaligned(to);
    }
}

/// The lanes as an array.
template <class L>
ONAGER_INLINE std::array<lane_scalar<L>, width_of<L>> spill(const L& value) noexcept {
    return bits_as<std::array<lane_scalar<L>, width_of<L>>>(value);
}

/// The least of the lanes, in every lane. None may be NaN.
template <class L>
ONAGER_INLINE L least_lane(const L& value) noexcept {
#if ONAGER_SIMD_X86
    if constexpr (std::is_same_v<L, lanes<float>>)
        return typename L::batch(x86::least_in_block(x86::least_of_blocks(value.raw)));
#endif
    const auto scalars = spill(value);
    lane_scalar<L> least = scalars[0];
    for (const lane_scalar<L> scalar : scalars) {
        least = minimum(least, scalar);
    }
    return L(least);
}

/// `least_lane`, where the lanes repeat after four.
template <class L>
ONAGER_INLINE L least_of_four(const L& value) noexcept {
#if ONAGER_SIMD_X86
    if constexpr (std::is_same_v<L, lanes<float>>)
        return typename L::batch(x86::least_in_block(value.raw));
#endif
    return least_lane(value);
}

/// Rounds towards zero. `x` must fit in 32 bits.
template <class T>
ONAGER_INLINE if_scalar<T> whole_part(T x) noexcept {
    return static_cast<T>(static_cast<std::int32_t>(x));
}

/// One value a lane.
template <class L, class... T>
ONAGER_INLINE L lanes_of(T... values) noexcept {
    if constexpr (width_of<L> == 1) {
        return L(values...);
    } else {
        return typename L::batch{values...};
    }
}

/// The lanes `value_of(0)`, `value_of(1)` and so on.
template <class L, class F>
ONAGER_INLINE L generate_lanes(F value_of) noexcept {
    lane_scalar<L> values[width_of<L>];
    for (std::size_t lane = 0; lane < width_of<L>; ++lane) {
        values[lane] = value_of(lane);
    }
    return load_lanes<L>(values);
}

/// 0, 1, 2 and so on.
template <class L>
ONAGER_INLINE L lane_numbers() noexcept {
    static constexpr lane_scalar<L> numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return load_lanes<L>(numbers);
}

/// A register of 32-bit integers: the numbers in `part(0)`, followed if it is narrower by those in
/// `part(width_of<L>)` and so on, each rounded towards zero. They must fit.
template <class L, class Part>
ONAGER_INLINE wide<std::int32_t> truncate_lanes(Part part) noexcept {
    using words = wide<std::int32_t>;
#if ONAGER_SIMD_X86
    if constexpr (width_of<L> == width_of<words>) {
        return bits_as<words>(x86::truncate(part(0U).raw));
    } else {
        return bits_as<words>(x86::truncate(part(0U).raw, part(width_of<L>).raw));
    }
#else
    std::int32_t whole[width_of<words>];
    for (std::size_t first = 0; first < width_of<words>; first += width_of<L>) {
        const auto numbers = spill(part(first));
        for (std::size_t lane = 0; lane < width_of<L>; ++lane) {
            whole[first + lane] = static_cast<std::int32_t>(numbers[lane]);
        }
    }
    return load_lanes<words>(whole);
#endif
}

/// Calls `step(type_identity<L>{}, i)` to cover the items 0 to `count`: with the widest lanes while
/// a whole register remains, and then with `T` itself.
template <class T, class Step>
ONAGER_INLINE void for_each_block(std::size_t count, Step step) noexcept {
    constexpr std::size_t width = width_of<wide<T>>;
    const std::size_t whole = count - count % width;
    for (std::size_t i = 0; i < whole; i += width) {
        step(type_identity<wide<T>>{}, i);
    }
    if constexpr (width > 1) {
        for (std::size_t i = whole; i < count; ++i) {
            step(type_identity<T>{}, i);
        }
    }
}

} // namespace ONAGER_ISA
} // namespace onager::detail
