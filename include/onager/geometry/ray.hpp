// Rays and segments against boxes, circles and spheres.
#pragma once

#include <onager/geometry/circle.hpp>
#include <onager/geometry/hit.hpp>
#include <onager/geometry/slabs.hpp>

#include <optional>

namespace onager {
namespace detail {

/// A point that overflowed, pulled back to the greatest numbers.
template <glm::length_t N, class T>
ONAGER_INLINE constexpr vec<N, T> finite_part(const vec<N, T>& point) noexcept {
    return clamp_to(bounds<N, T>{vec<N, T>(lowest<T>), vec<N, T>(highest<T>)}, point);
}

template <class V>
using mover_for = mover<dimension_of<V>, real_of<V>>;

template <class V>
ONAGER_INLINE constexpr mover_for<V> ray_mover(const V& origin, const V& direction,
                                               edges rule) noexcept {
    auto start = to_vec(origin);
    return {{start, start}, to_vec(direction), highest<scalar_of<V>>, rule, {start, start}};
}

template <class V>
ONAGER_INLINE constexpr mover_for<V> segment_mover(const V& from, const V& to,
                                                   edges rule) noexcept {
    return {
        {to_vec(from), to_vec(from)}, to_vec(to) - to_vec(from), 1, rule, {to_vec(to), to_vec(to)}};
}

template <glm::length_t N, class T>
ONAGER_INLINE constexpr bool is_valid_ray(const mover<N, T>& ray) noexcept {
    return all_finite(ray.motion) && all_finite(ray.box.lo);
}

/// Describes a ray's passage that hits.
template <class V, glm::length_t N, class T>
ONAGER_INLINE constexpr point_hit<V> point_hit_of(const mover<N, T>& ray,
                                                  const bounds<N, T>& obstacle,
                                                  const passage<N, T>& through) noexcept {
    auto touch = first_touch_of(ray, obstacle, through);
    const auto onto_face = [&touch](T coordinate, T normal, T lo, T hi) {
        return normal == 0 || touch.started_inside ? coordinate : normal < 0 ? lo : hi;
    };
    auto rounded = clamp_to(obstacle, finite_part(ray.box.lo + ray.motion * touch.t));
    auto point = each_axis(onto_face, rounded, touch.normal, obstacle.lo, obstacle.hi);
    return point_hit<V>{{touch.t, from_vec<V>(touch.normal), touch.started_inside, touch.faces},
                        from_vec<V>(point)};
}

template <class V>
ONAGER_INLINE constexpr std::optional<point_hit<V>> cast_point(const aabb<V>& box,
                                                               const mover_for<V>& ray) noexcept {
    auto obstacle = to_bounds(box);
    auto through = pass(ray, obstacle);
    if (!through.hits || !is_valid_ray(ray)) return std::nullopt;
    return point_hit_of<V>(ray, obstacle, through);
}

/// The binary exponent of a vector that is not zero, or 0 where a double holds its fourth power
/// with room to spare, as it does any float's.
template <glm::length_t N, class T>
ONAGER_INLINE int extreme_exponent_of([[maybe_unused]] const vec<N, T>& v) noexcept {
    if constexpr (sizeof(T) == 4) {
        return 0;
    } else {
        const T size = greatest_of(maximum(v, -v));
        return size > 0x1p-100 && size < 0x1p100 ? 0 : std::ilogb(size);
    }
}

ONAGER_INLINE double times_two_to(int exponent, double x) noexcept {
    return exponent == 0 ? x : std::ldexp(x, exponent);
}

/// Whether a ray from `offset` misses a sphere at the origin by more than rounding could hide: the
/// textbook discriminant, with a ray that points away taken as one that points past.
template <glm::length_t N, class T>
ONAGER_INLINE bool clearly_misses(const vec<N, T>& offset, const vec<N, T>& motion,
                                  T radius) noexcept {
    const T speed2 = dot(motion, motion);
    const T away2 = dot(offset, offset);
    const T behind = dot(offset, motion);
    const T twice_ahead = abs(behind) - behind;
    const T clearance = away2 * (1 - 64 * epsilon<T>)-radius * radius;
    return twice_ahead * twice_ahead < 4 * speed2 * clearance && is_moderate(speed2) &&
           is_moderate(away2);
}

template <class V>
ONAGER_INLINE std::optional<point_hit<V>> cast_point(const circle<V>& target,
                                                     const mover_for<V>& ray) noexcept {
    using T = scalar_of<V>;
    auto center = to_vec(target.center);
    auto offset = ray.box.lo - center;
    if (clearly_misses(offset, ray.motion, target.radius)) return std::nullopt;
    if (!is_valid_ray(ray) || !all_finite(offset) || !(target.radius >= 0)) return std::nullopt;
    if (is_within(offset, target.radius, ray.rule)) {
        const bool inside = is_within(offset, target.radius, edges::open);
        return point_hit<V>{{0, from_vec<V>(radial_way_out(offset, T{0}).normal), inside, 0},
                            from_vec<V>(ray.box.lo)};
    }
    if (all_zero(ray.motion) || all_zero(offset)) return std::nullopt;

    // In double, and scaled by powers of two, small whole numbers stay exact and nothing overflows.
    const int space = extreme_exponent_of(offset);
    const int pace = extreme_exponent_of(ray.motion);
    auto from = convert<double>(offset) * times_two_to(-space, 1);
    auto along = convert<double>(ray.motion) * times_two_to(-pace, 1);
    const double radius = times_two_to(-space, static_cast<double>(target.radius));

    // b^2 - 4ac as r^2 |d|^2 - |o x d|^2, which does not lose a small sphere far away.
    const double speed2 = dot(along, along);
    const double ahead = -dot(from, along);
    const double room = radius * radius * speed2 - cross_squared(from, along);
    if (!(ahead > 0 && (ray.rule == edges::closed ? room >= 0 : room > 0))) return std::nullopt;
    const double scaled_t = maximum((ahead - sqrt(room)) / speed2, 0.0);
    const double t = times_two_to(space - pace, scaled_t);

    // Before its closest approach a segment is nearest at its end, which then decides.
    auto limit = static_cast<double>(ray.limit);
    const bool stops_short = times_two_to(space - pace, ahead / speed2) > limit;
    if (stops_short && !meet(to_ball(target), ray.end.lo, ray.rule)) return std::nullopt;

    auto radial = from + along * scaled_t;
    auto normal = convert<T>(radial_way_out(all_zero(radial) ? -along : radial, 0.0).normal);
    return point_hit<V>{{static_cast<T>(minimum(t, limit)), from_vec<V>(normal), false, 1},
                        from_vec<V>(finite_part(center + normal * target.radius))};
}

} // namespace detail

/// The first point of `origin + direction * t`, for t from 0 on, that is in the shape, which is a
/// box or a circle. `direction` need not be a unit vector, and a zero one tests the origin alone.
///
/// Touching counts, so a ray that starts on the surface hits at t = 0 whichever way it points; with
/// `edges::open` it must get inside. It misses when the shape is invalid or the ray is not finite.
template <class V>
[[nodiscard]] ONAGER_INLINE constexpr std::optional<point_hit<V>>
cast_ray(const aabb<V>& box, const detail::same_as<V>& origin, const detail::same_as<V>& direction,
         edges rule = edges::closed) noexcept {
    return detail::cast_point(box, detail::ray_mover(origin, direction, rule));
}
template <class V>
[[nodiscard]] ONAGER_INLINE std::optional<point_hit<V>>
cast_ray(const circle<V>& target, const detail::same_as<V>& origin,
         const detail::same_as<V>& direction, edges rule = edges::closed) noexcept {
    return detail::cast_point(target, detail::ray_mover(origin, direction, rule));
}

/// `cast_ray` from `from`, where t is 0, as far as `to`, where it is 1.
template <class V>
[[nodiscard]] ONAGER_INLINE constexpr std::optional<point_hit<V>>
cast_segment(const aabb<V>& box, const detail::same_as<V>& from, const detail::same_as<V>& to,
             edges rule = edges::closed) noexcept {
    return detail::cast_point(box, detail::segment_mover(from, to, rule));
}
template <class V>
[[nodiscard]] ONAGER_INLINE std::optional<point_hit<V>>
cast_segment(const circle<V>& target, const detail::same_as<V>& from, const detail::same_as<V>& to,
             edges rule = edges::closed) noexcept {
    return detail::cast_point(target, detail::segment_mover(from, to, rule));
}

} // namespace onager
