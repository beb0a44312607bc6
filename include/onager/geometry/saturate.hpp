// Box arithmetic that stops at the limits of an integer type instead of overflowing.
#pragma once

#include <onager/core/vec.hpp>

#include <type_traits>

namespace onager::detail {

template <class T>
ONAGER_INLINE constexpr if_scalar<T> saturating_add(T a, T b) noexcept {
    if constexpr (std::is_integral_v<T>) {
        if (b > 0 ? a > highest<T> - b : a < lowest<T> - b) return b > 0 ? highest<T> : lowest<T>;
    }
    return static_cast<T>(a + b);
}

template <class T>
ONAGER_INLINE constexpr if_scalar<T> saturating_subtract(T a, T b) noexcept {
    if constexpr (std::is_integral_v<T>) {
        if (b > 0 ? a < lowest<T> + b : a > highest<T> + b) return b > 0 ? lowest<T> : highest<T>;
    }
    return static_cast<T>(a - b);
}

/// Halfway from `lo` to `hi`. Integers round down.
template <class T>
ONAGER_INLINE constexpr if_scalar<T> halfway(T lo, T hi) noexcept {
    if constexpr (std::is_integral_v<T>) {
        return static_cast<T>((lo & hi) + ((lo ^ hi) >> 1));
    } else {
        return lo == -hi ? 0 : lo / 2 + hi / 2; // an axis unbounded both ways has its middle at 0
    }
}

template <glm::length_t N, class T>
ONAGER_INLINE constexpr vec<N, T> saturating_add(const vec<N, T>& a, const vec<N, T>& b) noexcept {
    return each_axis([](T p, T q) { return saturating_add(p, q); }, a, b);
}

template <glm::length_t N, class T>
ONAGER_INLINE constexpr vec<N, T> saturating_subtract(const vec<N, T>& a,
                                                      const vec<N, T>& b) noexcept {
    return each_axis([](T p, T q) { return saturating_subtract(p, q); }, a, b);
}

template <glm::length_t N, class T>
ONAGER_INLINE constexpr vec<N, T> halfway(const vec<N, T>& lo, const vec<N, T>& hi) noexcept {
    return each_axis([](T p, T q) { return halfway(p, q); }, lo, hi);
}

} // namespace onager::detail
