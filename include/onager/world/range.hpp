// The coordinates that movement accepts.
#pragma once

#include <onager/core/error.hpp>
#include <onager/world/chord.hpp>

namespace onager::detail::sim {

template <glm::length_t N, class T>
constexpr error fault_in(const vec<N, T>& v) noexcept {
    return all_finite(v) ? error::none : error::non_finite_input;
}

template <glm::length_t N, class T>
constexpr error fault_in(const bounds<N, T>& box) noexcept {
    if (!all_finite(box.lo) || !all_finite(box.hi)) return error::non_finite_input;
    if (!all_at_most(box.lo, box.hi)) return error::inverted_box;
    return maximum(-least_of(box.lo), greatest_of(box.hi)) <= farthest<T> ? error::none
                                                                          : error::out_of_range;
}

template <glm::length_t N, class T>
ONAGER_INLINE constexpr vec<N, T> within_range(const vec<N, T>& v) noexcept {
    return each_axis([](T x) { return within_range(x); }, v);
}

} // namespace onager::detail::sim
