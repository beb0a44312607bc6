// Aiming past boxes.
#pragma once

#include <onager/ballistics/launch.hpp>
#include <onager/ballistics/obstacle_course.hpp>

namespace onager {

/// Whether a shot gets from its origin to its end without entering any of `boxes`. It may start on
/// one and land on one. `shape` is the projectile's box, measured from the point that follows the
/// shot. Invalid boxes are ignored; false when the shape is invalid or the shot is not finite.
template <class V>
[[nodiscard]] bool
is_clear(const shot<V>& flight, detail::same_as<detail::box_array<V>> boxes,
         const detail::same_as<aabb<V>>& shape = detail::point_shape<V>()) noexcept {
    // The last part is cast backwards from the exact end. Cast forwards, it would hit the ground
    // that it lands on whenever rounding made it early.
    const scalar_of<V> part = flight.duration * scalar_of<V>{0.625};
    const auto out = detail::arc_mover_of(flight, part);
    const decltype(out) back{
        {detail::to_vec(flight.end), -out.path.velocity_at(flight.duration), out.path.acceleration},
        part};
    if (!detail::is_valid(out) || !detail::is_valid(back) || !is_valid(shape)) return false;
    const detail::obstacle_course<V> course{boxes, shape};
    return !course.first_hit(out) && !course.first_hit(back);
}

/// The low arc of `launch_at_speed` if it `is_clear` of `boxes`, or else the high one.
///
/// Fails with `blocked`, `invalid_shape`, or as `launch_at_speed` does.
template <class V, class Gravity = V>
result<shot<V>>
launch_past(const V& start, const detail::same_as<V>& end, detail::real_of<V> speed,
            const Gravity& gravity, detail::same_as<detail::box_array<V>> boxes,
            const detail::same_as<aabb<V>>& shape = detail::point_shape<V>()) noexcept {
    if (!is_valid(shape)) return error::invalid_shape;
    result<shot<V>> low = onager::launch_at_speed(start, end, speed, gravity, arc::low);
    if (!low || onager::is_clear(*low, boxes, shape)) return low;
    result<shot<V>> high = onager::launch_at_speed(start, end, speed, gravity, arc::high);
    if (high && onager::is_clear(*high, boxes, shape)) return high;
    return error::blocked;
}

} // namespace onager
