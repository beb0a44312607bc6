// The exact first hit of a flight on a plane.
#pragma once

#include <onager/ballistics/surface_hit.hpp>
#include <onager/geometry/circle.hpp>

#include <optional>

namespace onager {

/// A plane in 3D or a line in 2D, with solid ground behind it. One whose normal is zero, or that is
/// not finite, is invalid, and every cast misses it.
template <class V>
struct plane {
    V point;  ///< Any point on it.
    V normal; ///< Points out of the ground. It need not be a unit vector.
};

template <class V>
plane(V, V) -> plane<V>;

namespace detail {

/// Casts `shape`, with its corners rounded outwards by `radius`, at a plane. It works in double.
template <class V>
ONAGER_INLINE std::optional<arc_hit<V>>
cast_at_plane(const plane<V>& ground, const trajectory<V>& path, scalar_of<V> max_time,
              const aabb<V>& shape, scalar_of<V> radius) noexcept {
    using T = scalar_of<V>;
    using dvec = vec_for<V, double>;
    // The normal is not made a unit vector, so that a flight along the plane stays exactly on it.
    dvec n = to_wide(ground.normal);
    if constexpr (sizeof(T) == 8) n *= moderating_factor(dot(n, n));
    // A projectile's size only moves the plane out.
    const auto lowest_face = [](double along, double lo, double hi) {
        return lo == 0 && hi == 0 ? 0 : along == 0 ? 0 : along * (along > 0 ? lo : hi);
    };
    const double below = (radius == 0 ? 0 : static_cast<double>(radius) * length(n)) -
                         sum_of(each_axis(lowest_face, n, to_wide(shape.min), to_wide(shape.max)));
    dvec anchor = to_wide(ground.point);
    const auto height_of = [&](const dvec& p) { return dot(p - anchor, n) - below; };

    parabola<dvec> flight = convert<double>(to_parabola(path));
    double h = height_of(flight.origin);
    double v = dot(flight.velocity, n);
    double a = dot(flight.acceleration, n);
    if (!(is_finite(h + v + a) && is_number(max_time) && max_time >= 0 && dot(n, n) > 0 &&
          is_valid(shape) && radius >= 0)) {
        return std::nullopt;
    }
    if (h < 0) return hit_from_inside(path, n / length(n));
    if constexpr (sizeof(T) == 8) {
        const double unit = moderating_factor(abs(v) + abs(a));
        h *= unit;
        v *= unit;
        a *= unit;
    }

    // The first root of h + v t + a t^2/2 is 2h/q on the way in, and q/-a after turning. It is
    // compared with the limit before the division, which a miss then need not wait for.
    const double discriminant = v * v - 2 * a * h;
    const double q = abs(v) + sqrt(abs(discriminant));
    const double above = blend(v < 0, 2 * h, q);
    const double rate = blend(v < 0, q, -a);
    const auto limit = static_cast<double>(minimum(max_time, highest<T>));
    if (!(minimum(maximum(discriminant, -a), limit * rate - above) > 0)) return std::nullopt;

    const double t = above / rate;
    const double n_size = sqrt(dot(n, n));
    dvec normal = n / n_size;
    dvec reached = flight.position_at(t);
    dvec point = reached - normal * (height_of(reached) / n_size);
    const double size =
        dot(magnitudes(point) + magnitudes(anchor), magnitudes(normal)) + abs(below) / n_size;
    return surface_hit<V>(flight, t, point, normal, size,
                          [&](const vec_for<V>& p) { return height_of(convert<double>(p)) < 0; });
}

} // namespace detail

/// `cast_arc` against a plane, under the same rules as against a box. A start behind the plane is a
/// start inside. The hit's `point` is never behind it.
template <class V>
[[nodiscard]] ONAGER_INLINE std::optional<arc_hit<V>>
cast_arc(const plane<V>& ground, const detail::same_as<trajectory<V>>& path,
         detail::real_of<V> max_time) noexcept {
    return detail::cast_at_plane(ground, path, max_time, detail::point_shape<V>(), 0);
}

/// The same for a projectile that is a box or a sphere, measured from the point that follows
/// `path`. An invalid one misses.
template <class V>
[[nodiscard]] ONAGER_INLINE std::optional<arc_hit<V>>
cast_arc(const plane<V>& ground, const detail::same_as<trajectory<V>>& path,
         detail::real_of<V> max_time, const aabb<V>& shape) noexcept {
    return detail::cast_at_plane(ground, path, max_time, shape, 0);
}
template <class V>
[[nodiscard]] ONAGER_INLINE std::optional<arc_hit<V>>
cast_arc(const plane<V>& ground, const detail::same_as<trajectory<V>>& path,
         detail::real_of<V> max_time, const circle<V>& shape) noexcept {
    return detail::cast_at_plane(ground, path, max_time, {shape.center, shape.center},
                                 shape.radius);
}

} // namespace onager
