// SIMD lanes, with the operations of core/lane.hpp. This is the only header that knows xsimd.
#pragma once

#include <onager/batch/isa.hpp>
#include <onager/batch/simd128.hpp>
#include <onager/batch/x86.hpp>
#include <onager/core/debug_speed.hpp>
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
#elif defined(__wasm_simd128__)
using architecture = xsimd::wasm;
#else
using architecture = xsimd::neon64;
#endif

/// The bare register that holds `raw`, which is lanes or a mask, as floats of the size of `T`.
template <class T, class Raw>
ONAGER_INLINE auto as_native(const Raw& raw) noexcept {
    if constexpr (sizeof(T) == 4) {
        return bits_as<native::floats>(raw);
    } else {
        return bits_as<native::doubles>(raw);
    }
}

/// The outcome of comparing two `lanes<T>`.
template <class T>
struct lane_mask {
    xsimd::batch_bool<T, architecture> raw;

    // clang-format off
    ONAGER_INLINE friend lane_mask operator&&(const lane_mask& a, const lane_mask& b) noexcept { return {a.raw & b.raw}; }
    ONAGER_INLINE friend lane_mask operator||(const lane_mask& a, const lane_mask& b) noexcept { return {a.raw | b.raw}; }
    ONAGER_INLINE friend lane_mask operator!(const lane_mask& a) noexcept { return {~a.raw}; }
    ONAGER_INLINE friend bool any(const lane_mask& mask) noexcept { return bits_of(mask) != 0; }
    ONAGER_INLINE friend bool all(const lane_mask& mask) noexcept { return bits_of(mask) == (1U << mask.raw.size) - 1; }
    // clang-format on

    ONAGER_INLINE friend unsigned bits_of(const lane_mask& mask) noexcept {
        return native::mask_bits(as_native<T>(mask.raw)); // xsimd 8 has no mask()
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
    ONAGER_INLINE lanes(const batch& value) noexcept : raw{value} {}
    template <class Number, class = if_scalar<Number>>
    ONAGER_INLINE explicit lanes(Number value) noexcept : raw(static_cast<T>(value)) {}

    // GCC leaves a friend that a class defines out of ONAGER_OPTIMISE_BEGIN. So ours are inlined
    // by force, and xsimd's are avoided through its compound assignments.
    // clang-format off
    ONAGER_INLINE friend lanes operator+(const lanes& a, const lanes& b) noexcept { return batch(a.raw) += b.raw; }
    ONAGER_INLINE friend lanes operator-(const lanes& a, const lanes& b) noexcept { return batch(a.raw) -= b.raw; }
    ONAGER_INLINE friend lanes operator*(const lanes& a, const lanes& b) noexcept { return batch(a.raw) *= b.raw; }
    ONAGER_INLINE friend lanes operator&(const lanes& a, const lanes& b) noexcept { return batch(a.raw) &= b.raw; }
    ONAGER_INLINE friend lanes operator|(const lanes& a, const lanes& b) noexcept { return batch(a.raw) |= b.raw; }
    ONAGER_INLINE friend lanes operator>>(const lanes& a, int places) noexcept { return batch(a.raw) >>= places; }
    ONAGER_INLINE friend lanes operator-(const lanes& a) noexcept { return -a.raw; }
    ONAGER_INLINE lanes& operator+=(const lanes& other) noexcept { return *this = *this + other; }
    ONAGER_INLINE lanes& operator-=(const lanes& other) noexcept { return *this = *this - other; }
    ONAGER_INLINE lanes& operator*=(const lanes& other) noexcept { return *this = *this * other; }
    ONAGER_INLINE lanes& operator/=(const lanes& other) noexcept { return *this = *this / other; }

    ONAGER_INLINE friend mask operator==(const lanes& a, const lanes& b) noexcept { return {a.raw == b.raw}; }
    ONAGER_INLINE friend mask operator!=(const lanes& a, const lanes& b) noexcept { return !(a == b); }
    ONAGER_INLINE friend mask operator<(const lanes& a, const lanes& b) noexcept { return {a.raw < b.raw}; }
    ONAGER_INLINE friend mask operator<=(const lanes& a, const lanes& b) noexcept { return {a.raw <= b.raw}; }
    ONAGER_INLINE friend mask operator>(const lanes& a, const lanes& b) noexcept { return b < a; }
    ONAGER_INLINE friend mask operator>=(const lanes& a, const lanes& b) noexcept { return b <= a; }

    ONAGER_INLINE friend lanes abs(const lanes& x) noexcept { return xsimd::abs(x.raw); }
    ONAGER_INLINE friend lanes whole_part(const lanes& x) noexcept { return xsimd::trunc(x.raw); }
    ONAGER_INLINE friend lanes with_sign(const lanes& size, const lanes& sign) noexcept { return size | (sign ^ abs(sign)); }
    ONAGER_INLINE friend lanes operator^(const lanes& a, const lanes& b) noexcept { return batch(a.raw) ^= b.raw; }
    // clang-format on

    // For floats on NEON, xsimd's own forms of these two are estimates.
    ONAGER_INLINE friend lanes operator/(const lanes& a, const lanes& b) noexcept {
        return bits_as<lanes>(native::divide(as_native<T>(a), as_native<T>(b)));
    }
    ONAGER_INLINE friend lanes sqrt(const lanes& x) noexcept {
        return bits_as<lanes>(native::sqrt(as_native<T>(x)));
    }

    ONAGER_INLINE friend lanes select(const mask& where, const lanes& when_true,
                                      const lanes& when_false) noexcept {
        return xsimd::select(where.raw, when_true.raw, when_false.raw);
    }

    ONAGER_INLINE friend lanes minimum(const lanes& a, const lanes& b) noexcept {
        if constexpr (std::is_integral_v<T>) {
            return (xsimd::min)(a.raw, b.raw);
        } else {
            return bits_as<lanes>(native::minimum(as_native<T>(a), as_native<T>(b)));
        }
    }
    ONAGER_INLINE friend lanes maximum(const lanes& a, const lanes& b) noexcept {
        if constexpr (std::is_integral_v<T>) {
            return (xsimd::max)(a.raw, b.raw);
        } else {
            return bits_as<lanes>(native::maximum(as_native<T>(a), as_native<T>(b)));
        }
    }

    template <class Word>
    ONAGER_INLINE friend mask has_bits_in(const lanes& x, Word keep, Word first,
                                          Word last) noexcept {
        if constexpr (sizeof(T) == 8 && !fast_math) {
            // SSE2 cannot compare 64-bit integers, and positive numbers are in the order of their
            // bits.
            const lanes kept = x & lanes(bits_as<T>(keep));
            const mask is_low = kept <= lanes(bits_as<T>(last - 1));
            return first == 0 ? is_low : is_low && kept > lanes(bits_as<T>(first - 1));
        } else {
            // Moving `first` to the least signed value turns the range into one signed comparison.
            using words = lanes<std::make_signed_t<Word>>;
            const Word shift = ~(~Word{0} >> 1) - first;
            const words shifted = (bits_as<words>(x) & words(keep)) + words(shift);
            return bits_as<mask>(shifted < words(last + shift));
        }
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
    return least_lane(value);
}

#if ONAGER_SIMD
ONAGER_INLINE lanes<float> least_of_four(const lanes<float>& value) noexcept {
    native::floats x = as_native<float>(value);
    x = native::minimum(x, native::shuffle<2, 3, 0, 1>(x, x));
    return bits_as<lanes<float>>(native::minimum(x, native::shuffle<1, 0, 3, 2>(x, x)));
}
ONAGER_INLINE lanes<float> least_lane(const lanes<float>& value) noexcept {
    return least_of_four(bits_as<lanes<float>>(native::least_of_blocks(as_native<float>(value))));
}
#endif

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

template <class L, class F, std::size_t... Lane>
ONAGER_INLINE L generate_lanes(F value_of, std::index_sequence<Lane...>) noexcept {
    return lanes_of<L>(value_of(Lane)...);
}

/// The lanes `value_of(0)`, `value_of(1)` and so on.
template <class L, class F>
ONAGER_INLINE L generate_lanes(F value_of) noexcept {
    return generate_lanes<L>(value_of, std::make_index_sequence<width_of<L>>{});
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
#if ONAGER_SIMD
    using words = wide<std::int32_t>;
    using T = lane_scalar<L>;
    if constexpr (width_of<L> == width_of<words>) {
        return bits_as<words>(native::truncate(as_native<T>(part(0U))));
    } else {
        return bits_as<words>(
            native::truncate(as_native<T>(part(0U)), as_native<T>(part(width_of<L>))));
    }
#else
    return static_cast<std::int32_t>(part(0U));
#endif
}

/// The lanes of the batch calls. Unoptimised, a register's operation costs more than its scalars'.
template <class T>
using batch_lanes = std::conditional_t<stays_unoptimised, T, wide<T>>;

/// Calls `step(lane type, i)` to cover the items 0 to `count`: with `L` while a whole register
/// remains, and then with `T` itself.
template <class T, class L = wide<T>, class Step>
ONAGER_INLINE void for_each_block(std::size_t count, Step step) noexcept {
    constexpr std::size_t width = width_of<L>;
    const std::size_t whole = count - count % width;
    for (std::size_t i = 0; i < whole; i += width) {
        step(type_identity<L>{}, i);
    }
    if constexpr (width > 1) {
        for (std::size_t i = whole; i < count; ++i) {
            step(type_identity<T>{}, i);
        }
    }
}

} // namespace ONAGER_ISA
} // namespace onager::detail
