// Where a projectile goes as it bounces and slides among boxes.
#pragma once

#include <onager/ballistics/bouncer.hpp>

namespace onager {

/// Follows a projectile from the start of `path` as it bounces among `boxes`, until the bounces die
/// out or `max_time`, which must be finite. The first impacts go to `bounces`, as many as fit; the
/// outcome does not depend on that room, and it may be none. `shape` is the projectile's box,
/// measured from the point that follows `path`. Invalid boxes are ignored.
///
/// The bounces have died out when gravity holds the projectile to a face and the next hop is too
/// small to tell from rounding. It may slide on from there, which `predict_throw` follows.
///
/// Fails with `material_out_of_range`, `invalid_shape`, `duration_not_positive`, `non_finite_input`
/// or `out_of_range`.
template <class V>
result<bounce_outcome<V>>
predict_bounces(const trajectory<V>& path, detail::real_of<V> max_time,
                detail::same_as<detail::box_array<V>> boxes, const bounciness& surface,
                detail::same_as<span<bounce<V>>> bounces = {},
                const detail::same_as<aabb<V>>& shape = detail::point_shape<V>()) noexcept {
    return detail::bounce_among(path, max_time, boxes, surface, bounces, shape,
                                detail::once_settled::stop);
}

/// `predict_bounces` that goes on after the bounces die out: the projectile slides, slowed by
/// friction, glances off walls and falls from edges. So unless `why` is `too_many_bounces`, the
/// outcome's `position` is where it is at `max_time`, and `settled` means that it is at rest.
///
/// Also fails with `slanted_gravity`, unless the acceleration is zero or along one axis.
template <class V>
result<bounce_outcome<V>>
predict_throw(const trajectory<V>& path, detail::real_of<V> max_time,
              detail::same_as<detail::box_array<V>> boxes, const bounciness& surface,
              detail::same_as<span<bounce<V>>> bounces = {},
              const detail::same_as<aabb<V>>& shape = detail::point_shape<V>()) noexcept {
    return detail::bounce_among(path, max_time, boxes, surface, bounces, shape,
                                detail::once_settled::slide);
}

} // namespace onager
