// The exact first hit of a flight on a circle or a sphere.
#pragma once

#include <onager/ballistics/approach.hpp>
#include <onager/ballistics/surface_hit.hpp>
#include <onager/geometry/circle.hpp>

#include <cmath>
#include <optional>

namespace onager {
namespace detail {

/// When a flight that starts outside a sphere around the origin, or `touching` it, first enters.
template <class T, glm::length_t N>
ONAGER_INLINE std::optional<double> time_of_entry(parabola<vec<N, double>> offset, double radius,
                                                  bool touching, double limit) noexcept {
    // Only the times when it may be in a box around the sphere are searched. Most misses have none.
    vec<N, double> around(radius * 1.015625 + greatest_of(magnitudes(offset.origin)) * 0x1p-30);
    time_window<double> window = window_of(offset, limit, bounds<N, double>{-around, around});
    if (window.is_empty()) return std::nullopt;
    const double start = window.from;
    offset = {offset.position_at(start), offset.velocity_at(start), offset.acceleration};

    const double start_squared = dot(offset.origin, offset.origin);
    approach<N> f = approach_of(offset, radius * radius, 0, 0);
    if (touching || f.expanded.c[0] <= 0) {
        f.radius_squared = start_squared;
        f.expanded.c[0] = 0;
        // The first term that is not zero says which way the flight leaves the surface.
        for (const double c : f.expanded.c) {
            if (c < 0) return start;
            if (c > 0) break;
        }
    }
    for (const root& crossing :
         positive_roots(f.expanded, f, window.to - start, last_step<T>, true)) {
        if (crossing.direction < 0) return start + crossing.t;
    }
    return std::nullopt;
}

} // namespace detail

/// `cast_arc` against a circle or a sphere, under the same rules as against a box. The hit's
/// `point` is never inside it.
template <class V>
[[nodiscard]] std::optional<arc_hit<V>> cast_arc(const circle<V>& target,
                                                 const detail::same_as<trajectory<V>>& path,
                                                 detail::real_of<V> max_time) noexcept {
    using namespace detail;
    using T = scalar_of<V>;
    using dvec = vec_for<V, double>;
    parabola<dvec> flight = convert<double>(to_parabola(path));
    dvec center = to_wide(target.center);
    dvec start = flight.origin - center;
    const auto radius = static_cast<double>(target.radius);
    if (!(is_valid(arc_mover_of(path, max_time)) && all_finite(start) && is_number(radius) &&
          radius > 0)) {
        return std::nullopt;
    }
    const auto is_in = [&target](const vec_for<V>& p, edges rule) {
        return meet(to_ball(target), p, rule);
    };
    const bool touching = is_in(to_vec(path.origin), edges::closed);
    if (touching && is_in(to_vec(path.origin), edges::open)) {
        return hit_from_inside(path, radial_way_out(start, radius).normal);
    }

    // A unit of length that keeps the quartic's coefficients, and their products, in range.
    const double extent = greatest_of(magnitudes(start));
    const double unit = sizeof(T) == 4 || is_moderate(extent * extent * extent * extent)
                            ? 1
                            : std::ldexp(1.0, -std::ilogb(extent));
    parabola<dvec> offset{start * unit, flight.velocity * unit, flight.acceleration * unit};
    const double limit = minimum(static_cast<double>(minimum(max_time, highest<T>)), end_of_time);
    std::optional<double> t = time_of_entry<T>(offset, radius * unit, touching, limit);
    if (!t || *t >= limit) return std::nullopt;

    dvec normal = radial_way_out(offset.position_at(*t), 0.0).normal;
    dvec point = *t > 0 ? center + normal * radius : flight.origin;
    return surface_hit<V>(flight, *t, point, normal, greatest_of(magnitudes(center)) + radius,
                          [&](const vec_for<V>& p) { return is_in(p, edges::open); });
}

/// The same for a projectile that is a sphere, measured from the point that follows `path`. An
/// invalid one misses.
template <class V>
[[nodiscard]] std::optional<arc_hit<V>>
cast_arc(const circle<V>& target, const detail::same_as<trajectory<V>>& path,
         detail::real_of<V> max_time, const circle<V>& shape) noexcept {
    if (target.radius < 0 || shape.radius < 0) return std::nullopt;
    const V center =
        detail::from_vec<V>(detail::to_vec(target.center) - detail::to_vec(shape.center));
    return onager::cast_arc(circle<V>{center, target.radius + shape.radius}, path, max_time);
}

} // namespace onager
