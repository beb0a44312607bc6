// Circles and spheres, against points, boxes and each other.
#pragma once

#include <onager/geometry/predicates.hpp>

#include <optional>

namespace onager {

/// A disc in 2D or a ball in 3D, of floats or doubles. One with a negative radius or a NaN is
/// invalid, and every predicate and cast misses it.
template <class V>
struct circle {
    V center;
    detail::real_of<V> radius;
};

template <class V, class T>
circle(V, T) -> circle<V>;

/// The same type under its 3D name. Before C++20 it needs its `<V>` written out.
template <class V>
using sphere = circle<V>;

namespace detail {

/// A circle of lanes.
template <glm::length_t N, class L>
struct ball {
    vec<N, L> center;
    L radius;
};

template <glm::length_t N, class L>
ball(vec<N, L>, L) -> ball<N, L>;

template <class V>
ONAGER_INLINE constexpr ball<dimension_of<V>, scalar_of<V>> to_ball(const circle<V>& c) noexcept {
    return {to_vec(c.center), c.radius};
}

template <class L, glm::length_t N, class T>
ONAGER_INLINE constexpr ball<N, L> convert(const ball<N, T>& c) noexcept {
    return {convert<L>(c.center), L(c.radius)};
}

/// Whether `|offset| <= radius`, or `<` when open.
template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> is_within(const vec<N, L>& offset, const L& radius,
                                             edges rule) noexcept {
    const auto compare = [rule](const vec<N, L>& v, const L& r) {
        return rule == edges::closed ? dot(v, v) <= r * r : dot(v, v) < r * r;
    };
    if (all(is_moderate(radius))) return unless_nan(compare(offset, radius), offset);

    // The square of an extreme radius would overflow or vanish. A power of two rescales exactly.
    using T = lane_scalar<L>;
    constexpr T up = static_cast<T>(sizeof(T) == 4 ? 0x1p100 : 0x1p700);
    const L scale = select(is_moderate(radius), L(1), select(radius < L(1), L(up), L(1 / up)));
    return unless_nan(compare(offset * scale, radius * scale) && radius >= L(0), offset,
                      vec<N, L>(radius));
}

template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> meet(const ball<N, L>& c, const vec<N, L>& point,
                                        edges rule) noexcept {
    return is_within(point - c.center, c.radius, rule);
}

template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> meet(const ball<N, L>& c, const bounds<N, L>& box,
                                        edges rule) noexcept {
    return meet(c, clamp_to(box, c.center), rule) && is_valid(box);
}

template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> meet(const bounds<N, L>& box, const ball<N, L>& c,
                                        edges rule) noexcept {
    return meet(c, box, rule);
}

template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> meet(const ball<N, L>& a, const ball<N, L>& b,
                                        edges rule) noexcept {
    return all_of(is_within(b.center - a.center, a.radius + b.radius, rule),
                  minimum(a.radius, b.radius) >= L(0));
}

/// The way out of a sphere of `radius` for a point at `offset` from its centre. From the centre
/// itself all ways tie, and as for boxes -x wins.
template <glm::length_t N, class T>
ONAGER_INLINE way_out<N, T> radial_way_out(const vec<N, T>& offset, T radius) noexcept {
    const T away = length(offset);
    const bool has_direction = away > 0 && is_finite(away);
    vec<N, T> normal = has_direction ? offset / away : first_axis_of(vec<N, T>(T{-1}));
    return {normal, minimum(maximum(radius - away, T{0}), highest<T>)};
}

} // namespace detail

/// The smallest box around the circle; invalid when the circle is.
template <class V>
[[nodiscard]] constexpr aabb<V> bounding_box(const circle<V>& c) noexcept {
    auto center = detail::to_vec(c.center);
    return detail::from_bounds<V>({center - c.radius, center + c.radius});
}

/// Whether the shapes share a point. Touching counts, unless `rule` is `edges::open`, which asks
/// that the distance be strictly less than the radius.
template <class V>
[[nodiscard]] ONAGER_INLINE constexpr bool overlaps(const circle<V>& c, const aabb<V>& box,
                                                    edges rule = edges::closed) noexcept {
    return detail::meet(detail::to_ball(c), detail::to_bounds(box), rule);
}
template <class V>
[[nodiscard]] ONAGER_INLINE constexpr bool overlaps(const aabb<V>& box, const circle<V>& c,
                                                    edges rule = edges::closed) noexcept {
    return onager::overlaps(c, box, rule);
}
template <class V>
[[nodiscard]] ONAGER_INLINE constexpr bool overlaps(const circle<V>& a, const circle<V>& b,
                                                    edges rule = edges::closed) noexcept {
    return detail::meet(detail::to_ball(a), detail::to_ball(b), rule);
}

/// Whether all of the second shape is in the first. It may touch the surface, unless `rule` is
/// `edges::open`.
template <class V>
[[nodiscard]] constexpr bool contains(const circle<V>& c, const detail::same_as<V>& point,
                                      edges rule = edges::closed) noexcept {
    return detail::meet(detail::to_ball(c), detail::to_vec(point), rule);
}
template <class V, class W>
[[nodiscard]] constexpr bool contains(const circle<V>& c, const circle<W>& inner,
                                      edges rule = edges::closed) noexcept {
    return inner.radius >= 0 &&
           onager::contains(circle<V>{c.center, c.radius - inner.radius}, inner.center, rule);
}
template <class V, class W>
[[nodiscard]] constexpr bool contains(const circle<V>& c, const aabb<W>& inner,
                                      edges rule = edges::closed) noexcept {
    auto center = detail::to_vec(c.center);
    auto box = detail::to_bounds(inner);
    auto farthest = detail::maximum(center - box.lo, box.hi - center);
    return is_valid(inner) && detail::is_within(farthest, c.radius, rule);
}
template <class V, class W>
[[nodiscard]] constexpr bool contains(const aabb<V>& box, const circle<W>& inner,
                                      edges rule = edges::closed) noexcept {
    return inner.radius >= 0 && onager::contains(box, bounding_box(inner), rule);
}

/// The shortest push that takes the first shape out of the second: zero when they touch, and empty
/// when `overlaps` is false.
template <class V>
[[nodiscard]] ONAGER_INLINE std::optional<V> penetration(const circle<V>& c, const aabb<V>& box,
                                                         edges rule = edges::closed) noexcept {
    if (!onager::overlaps(c, box, rule)) return std::nullopt;
    auto center = detail::to_vec(c.center);
    auto offset = center - detail::clamp_to(detail::to_bounds(box), center);
    // With its centre in the box, a circle leaves as its bounding box would.
    if (detail::all_zero(offset)) return onager::penetration(bounding_box(c), box);
    auto way = detail::radial_way_out(offset, c.radius);
    return detail::from_vec<V>(way.normal * way.depth);
}
template <class V>
[[nodiscard]] ONAGER_INLINE std::optional<V> penetration(const aabb<V>& box, const circle<V>& c,
                                                         edges rule = edges::closed) noexcept {
    std::optional<V> push = onager::penetration(c, box, rule);
    if (!push) return std::nullopt;
    return detail::from_vec<V>(-detail::to_vec(*push));
}
template <class V>
[[nodiscard]] ONAGER_INLINE std::optional<V> penetration(const circle<V>& a, const circle<V>& b,
                                                         edges rule = edges::closed) noexcept {
    if (!onager::overlaps(a, b, rule)) return std::nullopt;
    auto offset = detail::to_vec(a.center) - detail::to_vec(b.center);
    auto way = detail::radial_way_out(offset, a.radius + b.radius);
    return detail::from_vec<V>(way.normal * way.depth);
}

/// The point of a valid circle nearest to `point`, which is `point` itself when it is inside.
template <class V>
[[nodiscard]] V closest_point(const circle<V>& c, const detail::same_as<V>& point) noexcept {
    if (onager::contains(c, point)) return point;
    auto center = detail::to_vec(c.center);
    auto way = detail::radial_way_out(detail::to_vec(point) - center, c.radius);
    return detail::from_vec<V>(center + way.normal * c.radius);
}

/// The distance between the nearest points of two valid shapes; zero when they overlap.
template <class V, class W>
[[nodiscard]] scalar_of<V> distance(const circle<V>& c, const aabb<W>& box) noexcept {
    return detail::maximum(scalar_of<V>{0}, onager::distance(box, c.center) - c.radius);
}
template <class V, class W>
[[nodiscard]] scalar_of<V> distance(const aabb<V>& box, const circle<W>& c) noexcept {
    return onager::distance(c, box);
}
template <class V>
[[nodiscard]] scalar_of<V> distance(const circle<V>& c, const detail::same_as<V>& point) noexcept {
    return onager::distance(c, aabb<V>{point, point});
}
template <class V>
[[nodiscard]] scalar_of<V> distance(const circle<V>& a, const circle<V>& b) noexcept {
    return onager::distance(circle<V>{a.center, a.radius + b.radius}, b.center);
}

} // namespace onager
