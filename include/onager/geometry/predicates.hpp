// Boxes against boxes and points. All but distances and pushes are exact, for integers too.
#pragma once

#include <onager/geometry/aabb.hpp>

#include <optional>
#include <type_traits>

namespace onager {
namespace detail {

/// `v` with only its first non-zero component kept.
template <glm::length_t N, class T>
constexpr vec<N, T> first_axis_of(vec<N, T> v) noexcept {
    if constexpr (N == 3) v.z = v.x != 0 || v.y != 0 ? T{0} : v.z;
    v.y = v.x != 0 ? T{0} : v.y;
    return v;
}

/// A way out of a box: `depth` along `normal`.
template <glm::length_t N, class T>
struct way_out {
    vec<N, T> normal;
    T depth;
};

/// The shortest push that takes `a` out of `b`, which it meets. Ties go to the lowest axis, and
/// there to the negative side. Depths stop at the type's limit, so they are never infinite.
template <glm::length_t N, class T>
ONAGER_INLINE constexpr way_out<N, T> shortest_way_out(const bounds<N, T>& a,
                                                       const bounds<N, T>& b) noexcept {
    vec<N, T> back = saturating_subtract(a.hi, b.lo);
    vec<N, T> forth = saturating_subtract(b.hi, a.lo);
    vec<N, T> depths = minimum(minimum(back, forth), vec_of_all<N>(highest<T>));
    const T depth = least_of(depths);
    const auto side = [depth](T along, T backwards, T forwards) {
        return along != depth ? T{0} : forwards < backwards ? T{1} : T{-1};
    };
    return {first_axis_of(each_axis(side, depths, back, forth)), depth};
}

/// From `a` to the nearest point of `b` on each axis, without sign; zero where they overlap.
template <glm::length_t N, class T>
constexpr vec<N, T> gap_between(const bounds<N, T>& a, const bounds<N, T>& b) noexcept {
    return maximum(vec_of_all<N>(T{0}), maximum(a.lo - b.hi, b.lo - a.hi));
}

} // namespace detail

/// Whether the boxes share a point. Touching counts, unless `rule` is `edges::open`.
template <class V>
[[nodiscard]] ONAGER_INLINE constexpr bool overlaps(const aabb<V>& a, const aabb<V>& b,
                                                    edges rule = edges::closed) noexcept {
    return detail::meet(detail::to_bounds(a), detail::to_bounds(b), rule);
}

/// Whether the point is in the box. The surface counts, unless `rule` is `edges::open`.
template <class V>
[[nodiscard]] ONAGER_INLINE constexpr bool
contains(const aabb<V>& box, const detail::same_as<V>& point, edges rule = edges::closed) noexcept {
    return detail::meet(detail::to_bounds(box), detail::as_vec(point), rule);
}

/// Whether all of `inner` is in `box`. It may touch the surface, unless `rule` is `edges::open`.
template <class V, class W>
[[nodiscard]] ONAGER_INLINE constexpr bool contains(const aabb<V>& box, const aabb<W>& inner,
                                                    edges rule = edges::closed) noexcept {
    auto outside = detail::to_bounds(box);
    auto inside = detail::to_bounds(inner);
    return detail::all_before(outside.lo, inside.lo, rule) &&
           detail::all_before(inside.hi, outside.hi, rule) && is_valid(inner) && is_valid(box);
}

/// The part that the boxes share: flat when they touch, and empty when `overlaps` is false.
template <class V>
[[nodiscard]] ONAGER_INLINE constexpr std::optional<aabb<V>>
intersection(const aabb<V>& a, const aabb<V>& b, edges rule = edges::closed) noexcept {
    auto p = detail::to_bounds(a);
    auto q = detail::to_bounds(b);
    if (!detail::meet(p, q, rule)) return std::nullopt;
    return detail::from_bounds<V>({detail::maximum(p.lo, q.lo), detail::minimum(p.hi, q.hi)});
}

/// The shortest push that takes `a` out of `b`: zero when they touch, and empty when `overlaps` is
/// false. It lies along one axis; ties go to the lowest, and there to the negative side. A push
/// too long for the type stops at its greatest value.
template <class V>
[[nodiscard]] ONAGER_INLINE constexpr std::optional<V>
penetration(const aabb<V>& a, const aabb<V>& b, edges rule = edges::closed) noexcept {
    using T = scalar_of<V>;
    static_assert(std::is_signed_v<T>, "Onager: a push needs a signed scalar");
    auto p = detail::to_bounds(a);
    auto q = detail::to_bounds(b);
    if (!detail::meet(p, q, rule)) return std::nullopt;
    auto way = detail::shortest_way_out(p, q);
    if constexpr (std::is_floating_point_v<T>) {
        // A depth that was rounded down would leave `a` a hair inside.
        auto push = way.normal * way.depth;
        if (detail::valid_boxes_meet({p.lo + push, p.hi + push}, q, edges::open)) {
            way.depth = detail::minimum(way.depth * (1 + detail::epsilon<T>), detail::highest<T>);
        }
    }
    return detail::from_vec<V>(way.normal * way.depth);
}

/// The point of a valid box nearest to `point`, which is `point` itself when it is inside.
template <class V>
[[nodiscard]] constexpr V closest_point(const aabb<V>& box,
                                        const detail::same_as<V>& point) noexcept {
    return detail::from_vec<V>(detail::clamp_to(detail::to_bounds(box), detail::to_vec(point)));
}

/// The distance between the nearest points of two valid boxes; zero when they overlap.
template <class V>
[[nodiscard]] detail::real_of<V> distance(const aabb<V>& a, const aabb<V>& b) noexcept {
    return detail::length(detail::gap_between(detail::to_bounds(a), detail::to_bounds(b)));
}

/// The distance from a valid box to a point; zero when it is inside.
template <class V>
[[nodiscard]] detail::real_of<V> distance(const aabb<V>& box,
                                          const detail::same_as<V>& point) noexcept {
    return onager::distance(box, aabb<V>{point, point});
}

/// The distance from a box or a circle to a point in braces. A `W` cannot keep the braces from the
/// two-shape forms here, because those would then tie with `glm::distance`.
template <template <class> class Shape, class V>
[[nodiscard]] detail::real_of<V>
distance(const Shape<V>& shape,
         const scalar_of<V> (&point)[std::size_t{dimension_of<V>}]) noexcept {
    if constexpr (dimension_of<V> == 2) {
        return distance(shape, detail::from_vec<V>({point[0], point[1]}));
    } else {
        return distance(shape, detail::from_vec<V>({point[0], point[1], point[2]}));
    }
}

/// The square of `distance`, which needs no square root.
template <class V, class W>
[[nodiscard]] constexpr detail::real_of<V> distance_squared(const aabb<V>& a,
                                                            const aabb<W>& b) noexcept {
    auto gap = detail::gap_between(detail::to_bounds(a), detail::to_bounds(b));
    return detail::dot(gap, gap);
}

/// The square of `distance`, which needs no square root.
template <class V>
[[nodiscard]] constexpr detail::real_of<V>
distance_squared(const aabb<V>& box, const detail::same_as<V>& point) noexcept {
    return onager::distance_squared(box, aabb<V>{point, point});
}

} // namespace onager
