// A moving box against another.
#pragma once

#include <onager/geometry/hit.hpp>
#include <onager/geometry/slabs.hpp>

#include <optional>

namespace onager {
namespace detail {

template <class V>
ONAGER_INLINE constexpr mover<dimension_of<V>, real_of<V>>
sweep_mover(const aabb<V>& box, const vec_for<V>& motion) noexcept {
    auto start = to_bounds(box);
    return {start, motion, 1, edges::open, {start.lo + motion, start.hi + motion}};
}

template <glm::length_t N, class T>
ONAGER_INLINE constexpr bounds<N, T> moved(const bounds<N, T>& box, const vec<N, T>& by) noexcept {
    return {box.lo + by, box.hi + by};
}

/// Sets the face of `box` that `normal` opposes exactly on the obstacle's, since `motion * t` may
/// round to either side of it. The far face follows, so the box keeps its size.
template <glm::length_t N, class T>
ONAGER_INLINE constexpr bounds<N, T> resting_on(const bounds<N, T>& obstacle,
                                                const vec<N, T>& normal, const bounds<N, T>& box,
                                                const vec<N, T>& size) noexcept {
    const auto low = [](T n, T old, T extent, T lo, T hi) {
        return n == 0 ? old : n > 0 ? hi : lo - extent;
    };
    const auto high = [](T n, T old, T extent, T lo, T hi) {
        return n == 0 ? old : n > 0 ? hi + extent : lo;
    };
    return {each_axis(low, normal, box.lo, size, obstacle.lo, obstacle.hi),
            each_axis(high, normal, box.hi, size, obstacle.lo, obstacle.hi)};
}

/// `b_motion` is null when `b` is still, which spares the arithmetic.
template <class V>
ONAGER_INLINE constexpr std::optional<box_hit<V>>
sweep_boxes(const aabb<V>& a, const vec_for<V>& motion, const aabb<V>& b,
            const same_as<vec_for<V>>* b_motion) noexcept {
    auto m = sweep_mover(a, b_motion ? motion - *b_motion : motion);
    auto obstacle = to_bounds(b);
    auto through = pass(m, obstacle);
    if (!through.hits || !is_valid(m)) return std::nullopt;

    auto touch = first_touch_of(m, obstacle, through);
    auto stopped = m.box;
    if (touch.t > 0) {
        if (b_motion) obstacle = moved(obstacle, *b_motion * touch.t);
        stopped =
            resting_on(obstacle, touch.normal, moved(m.box, motion * touch.t), m.box.hi - m.box.lo);
    }
    return box_hit<V>{{touch.t, from_vec<V>(touch.normal), touch.started_inside, touch.faces},
                      from_bounds<V>(stopped)};
}

} // namespace detail

/// The first contact of `a`, as it moves by `motion`, with `b`; t runs from 0 to 1.
///
/// Only motion that would penetrate is a hit: sliding along a face, leaving it, brushing a corner
/// and ending exactly in touch are not. Boxes that start overlapped hit at t = 0, with
/// `started_inside` set. It misses when a box is invalid or the motion is not finite.
template <class V>
[[nodiscard]] constexpr std::optional<box_hit<V>>
sweep(const aabb<V>& a, const detail::same_as<V>& motion, const aabb<V>& b) noexcept {
    return detail::sweep_boxes(a, detail::to_vec(motion), b, nullptr);
}

/// `sweep` while `b` moves by `b_motion` over the same time.
template <class V>
[[nodiscard]] constexpr std::optional<box_hit<V>>
sweep(const aabb<V>& a, const detail::same_as<V>& motion, const aabb<V>& b,
      const detail::same_as<V>& b_motion) noexcept {
    const auto other = detail::to_vec(b_motion);
    return detail::sweep_boxes(a, detail::to_vec(motion), b, &other);
}

} // namespace onager
