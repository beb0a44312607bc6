// One vector with its axes across the lanes of a register, for the arithmetic of a single query.
#pragma once

#include <onager/batch/lanes.hpp>
#include <onager/core/vec.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace onager::detail {
inline namespace ONAGER_ISA {

/// A register that holds x, y, z, z and then repeats, or a plain vector where registers are too
/// narrow for that. Both have the arithmetic operators, `minimum` and `maximum`, and are filled
/// from a scalar by their constructor.
template <glm::length_t N, class T>
using axis_lanes = std::conditional_t<(width_of<wide<T>> >= N), wide<T>, vec<N, T>>;

template <glm::length_t N, class T, std::size_t... Lane>
ONAGER_INLINE wide<T> repeat_axes(const vec<N, T>& v, std::index_sequence<Lane...>) noexcept {
    return lanes_of<wide<T>>((Lane % 4 == 0 ? v.x : Lane % 4 == 1 ? v.y : v[N - 1])...);
}

template <glm::length_t N, class T>
ONAGER_INLINE axis_lanes<N, T> to_across(const vec<N, T>& v) noexcept {
    if constexpr (std::is_same_v<axis_lanes<N, T>, vec<N, T>>) {
        return v;
    } else {
        return repeat_axes(v, std::make_index_sequence<width_of<wide<T>>>{});
    }
}

template <glm::length_t N, class A>
ONAGER_INLINE auto from_across(const A& a) noexcept {
    if constexpr (width_of<A> == 1) {
        return a;
    } else {
        lane_scalar<A> scalars[width_of<A>];
        store_lanes(scalars, a);
        return vec<N, lane_scalar<A>>(
            vec<3, lane_scalar<A>>(scalars[0], scalars[1], scalars[N - 1]));
    }
}

/// Applies a formula over lanes to every axis.
template <class F, class A, class... More>
ONAGER_INLINE A on_axes(F f, const A& a, const More&... more) noexcept {
    if constexpr (width_of<A> == 1) {
        return each_axis(f, a, more...);
    } else {
        return f(a, more...);
    }
}

/// The absolute value of each axis.
template <class A>
ONAGER_INLINE A sizes_of(const A& a) noexcept {
    return on_axes([](const auto& x) { return abs(x); }, a);
}

/// The least of the axes, on every axis.
template <class A>
ONAGER_INLINE A least_across(const A& a) noexcept {
    if constexpr (width_of<A> == 1) {
        return A(least_of(a));
    } else {
        return least_of_four(a);
    }
}

template <glm::length_t N, class A>
ONAGER_INLINE auto sum_across(const A& a) noexcept {
    return sum_of(from_across<N>(a));
}

template <class A>
ONAGER_INLINE auto x_of(const A& a) noexcept {
    return from_across<2>(a).x;
}

} // namespace ONAGER_ISA
} // namespace onager::detail
