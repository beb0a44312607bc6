// The notable points of a flight: its apex, where it crosses a height, and its bounding box.
#pragma once

#include <onager/ballistics/trajectory.hpp>
#include <onager/geometry/aabb.hpp>

#include <optional>

namespace onager {

/// A moment of a flight.
template <class V>
struct waypoint {
    scalar_of<V> t; ///< The time since the launch.
    V position;
};

/// When a flight is at some height. Each time is empty if it never comes, or came before launch.
template <class T>
struct height_crossings {
    std::optional<T> rising;
    std::optional<T> falling;
};

namespace detail {

/// The vertical part of a flight, with up against gravity.
template <class T>
struct climb {
    T speed;
    T gravity;
};

/// Empty when there is no gravity to say which way is up, or the flight is not finite.
template <class V>
ONAGER_INLINE std::optional<climb<scalar_of<V>>> climb_of(const trajectory<V>& path) noexcept {
    const auto pull = to_vec(path.acceleration);
    const scalar_of<V> gravity = length(pull);
    const scalar_of<V> speed = -dot(to_vec(path.velocity), pull / gravity);
    if (gravity == 0 || !is_finite(speed)) return std::nullopt;
    return climb<scalar_of<V>>{speed, gravity};
}

/// A time from the launch on. Adding 0 turns -0 into 0.
template <class T>
ONAGER_INLINE std::optional<T> if_ahead(T t) noexcept {
    return t >= 0 && is_finite(t) ? std::optional<T>{t + 0} : std::nullopt;
}

} // namespace detail

/// Where the flight stops rising, with up against its acceleration. Empty when it starts out
/// descending, has no acceleration, or is not finite.
template <class V>
[[nodiscard]] std::optional<waypoint<V>> apex(const trajectory<V>& path) noexcept {
    const auto climb = detail::climb_of(path);
    const auto t = climb ? detail::if_ahead(climb->speed / climb->gravity) : std::nullopt;
    if (!t) return std::nullopt;
    const auto position = detail::to_parabola(path).position_at(*t);
    if (!detail::all_finite(position)) return std::nullopt;
    return waypoint<V>{*t, detail::from_vec<V>(position)};
}

/// The highest point that a shot reaches: its apex, its end if it lands still rising, or its origin
/// if it never rises.
template <class V>
[[nodiscard]] waypoint<V> highest_point(const shot<V>& flight) noexcept {
    const std::optional<waypoint<V>> top = onager::apex(flight);
    if (!top) return {0, flight.origin};
    return top->t < flight.duration ? *top : waypoint<V>{flight.duration, flight.end};
}

/// When the flight is `height` above its origin, with up against its acceleration; a negative
/// height is below. Within rounding of the apex both times are the same. A shot's duration is no
/// limit. Both are empty with no acceleration, or when an input is not finite.
template <class V>
[[nodiscard]] height_crossings<scalar_of<V>> times_at_height(const trajectory<V>& path,
                                                             scalar_of<V> height) noexcept {
    using T = scalar_of<V>;
    const auto climb = detail::climb_of(path);
    if (!climb) return {};
    // h = u t - g t^2/2 has the roots q/g and 2h/q, with q = u + sign(u) sqrt(u^2 - 2gh): neither
    // form cancels. In double, no float input overflows.
    const auto u = static_cast<double>(climb->speed);
    const auto g = static_cast<double>(climb->gravity);
    const auto h = static_cast<double>(height);
    const double discriminant = u * u - 2 * g * h;
    // A height worked out from the apex may round to either side of it, and by more far from 0.
    const auto origin = detail::to_vec(path.origin);
    const auto remoteness =
        static_cast<double>(detail::greatest_of(detail::maximum(origin, -origin)));
    const double slack = 4 * static_cast<double>(detail::epsilon<T>) * u * u;
    const double far_slack = 2 * static_cast<double>(detail::epsilon<T>) * g * remoteness;
    if (!detail::is_finite(discriminant) || discriminant < -slack - far_slack) return {};
    const bool two_roots = discriminant > slack;
    const double q = u + detail::with_sign(two_roots ? detail::sqrt(discriminant) : 0, u);
    const auto one = static_cast<T>(q / g);
    const auto other = two_roots ? static_cast<T>(2 * h / q) : one;
    return {detail::if_ahead(detail::minimum(one, other)),
            detail::if_ahead(detail::maximum(one, other))};
}

/// The smallest box around the whole shot: around its ends, and the point where each coordinate
/// turns. It has no margin, so a sample beside a turn may round to just outside it. It is invalid
/// when the shot holds a NaN.
template <class V>
[[nodiscard]] constexpr aabb<V> bounding_box(const shot<V>& flight) noexcept {
    using T = scalar_of<V>;
    const auto path = detail::to_parabola(flight);
    const auto turning = [&flight](T origin, T velocity, T acceleration) {
        const T t = acceleration == 0 ? 0 : -velocity / acceleration;
        const detail::parabola<T> axis{origin, velocity, acceleration};
        return axis.position_at(t > 0 && t < flight.duration ? t : T{0});
    };
    const auto turn = detail::each_axis(turning, path.origin, path.velocity, path.acceleration);
    const auto end = detail::to_vec(flight.end);
    return detail::from_bounds<V>({detail::minimum(detail::minimum(path.origin, turn), end),
                                   detail::maximum(end, detail::maximum(path.origin, turn))});
}

} // namespace onager
