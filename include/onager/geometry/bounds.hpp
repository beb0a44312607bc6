// The box that formulas work on, and the comparisons that every predicate is made of.
#pragma once

#include <onager/core/vec.hpp>

namespace onager {

/// Whether shapes that only touch count as meeting.
enum class edges {
    closed, ///< They do. This is the default.
    open    ///< They do not: every comparison is strict.
};

namespace detail {

/// A box of lanes.
template <glm::length_t N, class L>
struct bounds {
    vec<N, L> lo;
    vec<N, L> hi;
};

template <glm::length_t N, class L>
bounds(vec<N, L>, vec<N, L>) -> bounds<N, L>;

template <class L, glm::length_t N, class T>
ONAGER_INLINE constexpr bounds<N, L> convert(const bounds<N, T>& box) noexcept {
    return {convert<L>(box.lo), convert<L>(box.hi)};
}

/// Neither inverted nor NaN.
template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> is_valid(const bounds<N, L>& box) noexcept {
    return unless_nan(all_at_most(box.lo, box.hi), box.lo, box.hi);
}

/// `a <= b` on every axis, or `a < b` when open.
template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> all_before(const vec<N, L>& a, const vec<N, L>& b,
                                              edges rule) noexcept {
    return rule == edges::closed ? all_at_most(a, b) : all_less(a, b);
}

/// The overlap test proper, for boxes already known to be valid.
template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> valid_boxes_meet(const bounds<N, L>& a, const bounds<N, L>& b,
                                                    edges rule) noexcept {
    return all_of(all_before(a.lo, b.hi, rule), all_before(b.lo, a.hi, rule));
}

template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> meet(const bounds<N, L>& a, const bounds<N, L>& b,
                                        edges rule) noexcept {
    return valid_boxes_meet(a, b, rule) && is_valid(b) && is_valid(a);
}

/// No point lies between inverted bounds, so this needs no test for them.
template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> meet(const bounds<N, L>& box, const vec<N, L>& point,
                                        edges rule) noexcept {
    return unless_nan(all_of(all_before(box.lo, point, rule), all_before(point, box.hi, rule)),
                      box.lo, box.hi, point);
}

template <glm::length_t N, class L>
ONAGER_INLINE constexpr vec<N, L> clamp_to(const bounds<N, L>& box,
                                           const vec<N, L>& point) noexcept {
    return minimum(box.hi, maximum(box.lo, point));
}

} // namespace detail
} // namespace onager
