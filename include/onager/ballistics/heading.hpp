// Which way a projectile points, for arrows and rockets.
#pragma once

#include <onager/ballistics/flight.hpp>
#include <onager/core/angle.hpp>

#include <cmath>

namespace onager {
namespace detail {

template <class Path>
ONAGER_COLD result<typename Path::vector> heading_carefully(const Path& path,
                                                            typename Path::scalar t) noexcept {
    using V = typename Path::vector;
    if (!is_finite(t)) return error::non_finite_input;
    vec_for<V, double> along = to_wide(path.velocity_at(t));
    if (all_zero(along))
        along = curve_of(path).at(maximum(0.0, static_cast<double>(t))).acceleration;
    if (!all_finite(along)) return error::non_finite_input;
    if (all_zero(along)) return error::no_heading;
    along /= greatest_of(maximum(along, -along));
    return from_wide<V>(along / length(along));
}

} // namespace detail

/// The unit vector along a `trajectory`, `shot` or `flight` at time `t`. Where the body is still
/// for an instant, as at the top of a vertical shot, it is the way that the body goes next.
///
/// Fails with `no_heading` or `non_finite_input`.
template <class Path, class V = typename Path::vector>
ONAGER_INLINE result<V> heading_at(const Path& path, typename Path::scalar t) noexcept {
    const auto velocity = detail::to_vec(path.velocity_at(t));
    const scalar_of<V> squared = detail::dot(velocity, velocity);
    if (detail::is_moderate(squared) && detail::is_finite(t)) {
        return detail::from_vec<V>(velocity / detail::sqrt(squared));
    }
    const result<V> unusual = detail::heading_carefully(Path{path}, t);
    if (!unusual) return unusual.error();
    return *unusual;
}

/// In 2D, the same as an angle from +x towards +y, from -180 to 180 degrees: a sprite's rotation.
template <class Path, class T = typename Path::scalar>
result<angle<T, angle_unit::radians>> rotation_at(const Path& path,
                                                  typename Path::scalar t) noexcept {
    static_assert(dimension_of<typename Path::vector> == 2,
                  "Onager: one angle is no rotation in 3D; use heading_at");
    const auto heading = onager::heading_at(path, t);
    if (!heading) return heading.error();
    const auto unit = detail::to_vec(*heading);
    return radians(std::atan2(unit.y, unit.x));
}

} // namespace onager
