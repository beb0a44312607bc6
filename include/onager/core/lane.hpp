// The operations that formulas are written in.
//
// A formula is a template over a lane type `L`: a plain scalar, or the `lanes<T>` of
// batch/lanes.hpp, which has the same operations and is found by argument-dependent look-up.
// Comparing two lanes gives a `mask_of<L>`, which combines with `&&`, `||` and `!`.
#pragma once

#include <onager/core/angle.hpp>
#include <onager/core/compiler.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace onager::detail {

template <class L, class = void>
struct lane_traits {
    using scalar = L;
    static constexpr std::size_t width = 1;
};
template <class L>
struct lane_traits<L, std::void_t<decltype(L::width)>> {
    using scalar = typename L::scalar;
    static constexpr std::size_t width = L::width;
};

template <class L>
using lane_scalar = typename lane_traits<L>::scalar;
template <class L>
inline constexpr std::size_t width_of = lane_traits<L>::width;
template <class L>
using mask_of = decltype(std::declval<L>() < std::declval<L>());
template <class T>
using if_scalar = std::enable_if_t<std::is_arithmetic_v<T>, T>;

template <class T>
inline constexpr T epsilon = std::numeric_limits<T>::epsilon();
template <class T>
inline constexpr T highest = (std::numeric_limits<T>::max)();
template <class T>
inline constexpr T lowest = std::numeric_limits<T>::lowest();
template <class T>
inline constexpr T smallest_normal = (std::numeric_limits<T>::min)();

template <class T>
ONAGER_INLINE constexpr if_scalar<T> select(bool condition, T when_true, T when_false) noexcept {
    return condition ? when_true : when_false;
}

/// Like x86's instructions, these two give `b` when either operand is NaN.
template <class T>
ONAGER_INLINE constexpr if_scalar<T> minimum(T a, T b) noexcept {
    return a < b ? a : b;
}
template <class T>
ONAGER_INLINE constexpr if_scalar<T> maximum(T a, T b) noexcept {
    return a > b ? a : b;
}

template <class T>
ONAGER_INLINE if_scalar<T> abs(T x) noexcept {
    return std::abs(x);
}
template <class T>
ONAGER_INLINE if_scalar<T> sqrt(T x) noexcept {
#if defined(__SSE2__) && !defined(__NO_MATH_ERRNO__)
    // std::sqrt may set errno, which stops the compiler from hoisting or dropping it.
    if constexpr (std::is_same_v<T, float>) return _mm_cvtss_f32(_mm_sqrt_ss(_mm_set1_ps(x)));
    if constexpr (std::is_same_v<T, double>) return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set1_pd(x)));
#endif
    return std::sqrt(x);
}
/// `size`, which must not be negative, with the sign of `sign`.
template <class T>
ONAGER_INLINE if_scalar<T> with_sign(T size, T sign) noexcept {
    return std::copysign(size, sign);
}

/// `a && b && ...` with no branch, for tests whose outcome cannot be predicted.
template <class M, class... More>
ONAGER_INLINE constexpr M all_of(const M& first, const More&... more) noexcept {
    if constexpr (std::is_same_v<M, bool>) {
        return (int{first} & ... & int{more}) != 0;
    } else {
        return (first && ... && more);
    }
}

ONAGER_INLINE constexpr bool any(bool mask) noexcept {
    return mask;
}
ONAGER_INLINE constexpr bool all(bool mask) noexcept {
    return mask;
}
/// One bit a lane, the first lane lowest.
ONAGER_INLINE constexpr unsigned bits_of(bool mask) noexcept {
    return mask ? 1U : 0U;
}

/// The layout of a float or a double. Tests on the bits survive `-ffast-math`.
template <class T>
struct encoding {
    using word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

    static constexpr word power_of_two(int exponent) noexcept {
        return static_cast<word>(exponent + std::numeric_limits<T>::max_exponent - 1)
               << (std::numeric_limits<T>::digits - 1);
    }
    static constexpr word magnitude = ~word{0} >> 1;
    static constexpr word infinity = power_of_two(std::numeric_limits<T>::max_exponent);
    static constexpr int moderate_exponent = sizeof(T) == 4 ? 48 : 480;
};

/// `select` for a condition that cannot be predicted: compilers make a scalar one a branch.
template <class L>
ONAGER_INLINE L blend(const mask_of<L>& where, const L& when_true, const L& when_false) noexcept {
    if constexpr (width_of<L> == 1) {
        using word = typename encoding<L>::word;
        const word differing = bits_as<word>(when_true) ^ bits_as<word>(when_false);
        return bits_as<L>(bits_as<word>(when_false) ^ (differing & (word{0} - word{where})));
    } else {
        return select(where, when_true, when_false);
    }
}

/// Whether `first <= (bits of x & keep) < last`.
template <class T, class Word = typename encoding<if_scalar<T>>::word>
ONAGER_INLINE constexpr bool has_bits_in(T x, Word keep, Word first, Word last) noexcept {
    return (bits_as<Word>(x) & keep) - first < last - first;
}

template <class L, class E = encoding<lane_scalar<L>>>
ONAGER_INLINE constexpr mask_of<L> is_finite(const L& x) noexcept {
    return has_bits_in(x, E::magnitude, typename E::word{0}, E::infinity);
}

/// Finite or infinite, but not NaN.
template <class L, class E = encoding<lane_scalar<L>>>
ONAGER_INLINE constexpr mask_of<L> is_number(const L& x) noexcept {
    return has_bits_in(x, E::magnitude, typename E::word{0}, E::infinity + 1);
}

/// Positive, and within 2^-48 to 2^48 in float or 2^-480 to 2^480 in double, so that the product
/// or quotient of two such numbers keeps full precision. One test thus rules out NaN, infinity,
/// zero, negatives, overflow and underflow.
template <class L, class E = encoding<lane_scalar<L>>>
ONAGER_INLINE constexpr mask_of<L> is_moderate(const L& x) noexcept {
    return has_bits_in(x, ~typename E::word{0}, E::power_of_two(-E::moderate_exponent),
                       E::power_of_two(E::moderate_exponent));
}

/// The tangent of an angle in degrees, strictly between -90 and 90, to a few ulps. It is exact at
/// 0 and 45, and needs no maths library, so every platform gives the same bits.
template <class L>
ONAGER_INLINE L tangent_of_degrees(const L& degrees) noexcept {
    using T = lane_scalar<L>;
    // tan a = 1 / tan(90 - a), and in degrees that subtraction is exact.
    const L size = abs(degrees);
    const L rest = L(90) - size;
    const L x = minimum(size, rest) * L(radians_per_degree<T>);
    const L z = x * x;
    // Lambert's fraction, tan x = x / (1 - z / (3 - z / (5 - ...))), cut after 9 for float and
    // after 17 for double, and multiplied out to p / q.
    L p = x;
    L q = x;
    if constexpr (sizeof(T) == 4) {
        p = x * ((z - L(105)) * z + L(945));
        q = (L(15) * z - L(420)) * z + L(945);
    } else {
        p = x * ((((z - L(990)) * z + L(135135)) * z - L(4729725)) * z + L(34459425));
        q = (((L(45) * z - L(13860)) * z + L(945945)) * z - L(16216200)) * z + L(34459425);
    }
    // At 45 degrees both selections give p, so the quotient is exactly 1.
    return with_sign(select(size > rest, q, p), degrees) / select(size < rest, q, p);
}

} // namespace onager::detail
