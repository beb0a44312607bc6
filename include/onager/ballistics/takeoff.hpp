// Starting velocities that have no target: from an aim, and for a jump.
#pragma once

#include <onager/ballistics/wide.hpp>
#include <onager/core/angle.hpp>

namespace onager {
namespace detail {

/// The speed sqrt(2 g h), against a pull of size g.
template <glm::length_t N, class W>
ONAGER_INLINE vec<N, W> against(const vec<N, W>& pull, W size, W height) noexcept {
    return pull * -sqrt(2 * height / size);
}

template <class V>
ONAGER_COLD result<V> jump_carefully(scalar_of<V> height, V gravity) noexcept {
    const auto g = detail::wide_gravity<V>(gravity, is_finite(height));
    if (!g) return g.error();
    if (height < 0) return error::apex_too_low;
    const auto velocity = against(g->pull, g->size, static_cast<double>(height));
    if (!fits<scalar_of<V>>(velocity)) return error::out_of_range;
    return from_wide<V>(velocity);
}

} // namespace detail

/// The velocity of size `speed` that points `elevation` above the horizontal, from -90 to 90
/// degrees, and over the ground along `heading`. Only the direction of the horizontal part of
/// `heading` counts, and at exactly 90 or -90 degrees it need have none. `gravity` says which way
/// is up: a vector, or in 2D the size of a pull along -y.
///
/// Fails with `no_horizontal_distance`, `angle_out_of_range`, `speed_not_positive`, `zero_gravity`,
/// `negative_gravity`, `non_finite_input` or `out_of_range`.
template <class V, class Angle, class Gravity = V>
ONAGER_INLINE result<V> velocity_from(const V& heading, Angle elevation, detail::real_of<V> speed,
                                      const Gravity& gravity) noexcept {
    using namespace detail;
    using T = scalar_of<V>;
    const T tilt = degrees_of<T>(elevation);
    const auto s = static_cast<double>(speed);
    auto towards = to_wide(heading);
    auto g =
        detail::wide_gravity<V>(gravity, all_finite(towards) && is_finite(tilt) && is_finite(s));
    if (!g) return g.error();
    if (s <= 0) return error::speed_not_positive;
    if (detail::abs(tilt) > 90) return error::angle_out_of_range;
    if (detail::abs(tilt) == 90) return from_wide<V>(g->upward * (tilt > 0 ? s : -s));

    // What is left of a steep heading is not quite level, so it is levelled twice.
    auto parts = g->split(towards);
    auto level = g->split(parts.level).level;
    const double across = detail::length(level);
    if (across <= 4 * static_cast<double>(epsilon<T>) * detail::abs(parts.up)) {
        return error::no_horizontal_distance;
    }
    const auto slope = static_cast<double>(tangent_of_degrees(tilt));
    const double ground_speed = s / detail::sqrt(1 + slope * slope);
    auto velocity = g->raise(level / across, slope) * ground_speed;
    if (!fits<T>(velocity)) return error::out_of_range;
    return from_wide<V>(velocity);
}

/// The velocity, straight against `gravity`, of a jump that peaks at `height`.
///
/// Fails with `apex_too_low` when `height` is negative, `zero_gravity`, `non_finite_input` or
/// `out_of_range`.
template <class V, class = std::enable_if_t<is_vector<V>>>
ONAGER_INLINE result<V> jump_velocity(detail::real_of<V> height, const V& gravity) noexcept {
    auto pull = detail::to_vec(gravity);
    const scalar_of<V> size_squared = detail::dot(pull, pull);
    if (!detail::is_moderate(size_squared) || !detail::is_moderate(height)) {
        return detail::jump_carefully(height, gravity);
    }
    return detail::from_vec<V>(detail::against(pull, detail::sqrt(size_squared), height));
}

/// The two numbers that make a jump. Both are sizes.
template <class T>
struct jump_design {
    T gravity;
    T speed; ///< At take-off.
};

/// The gravity and speed of a jump that peaks at `height` after `time_to_apex`, in the precision of
/// `height`.
///
/// Fails with `apex_too_low` when `height` is not positive, `duration_not_positive`,
/// `non_finite_input` or `out_of_range`.
template <class Number, class T = detail::real_for<Number>>
constexpr result<jump_design<T>> design_jump(Number height,
                                             detail::same_as<T> time_to_apex) noexcept {
    const auto h = static_cast<T>(height);
    if (!detail::is_finite(h) || !detail::is_finite(time_to_apex)) return error::non_finite_input;
    if (h <= 0) return error::apex_too_low;
    if (time_to_apex <= 0) return error::duration_not_positive;
    // The speed falls evenly to zero, so it starts at twice its mean.
    const T speed = h / time_to_apex * 2;
    const T gravity = speed / time_to_apex;
    if (!detail::is_finite(gravity) || gravity < detail::smallest_normal<T>) {
        return error::out_of_range;
    }
    return jump_design<T>{gravity, speed};
}

} // namespace onager
