// Distance along a flight.
#pragma once

#include <onager/ballistics/flight.hpp>
#include <onager/ballistics/ruler.hpp>

#include <cmath>

namespace onager {
namespace detail {

/// A flight's fields are public, so the calls that search along one check them all first.
template <class V>
ONAGER_INLINE error fault_of_path(const shot<V>& path) noexcept {
    const error fault = fault_of_launch(path, linear_drag<V>{}, path.duration);
    return fault != error::none ? fault : fault_of(path);
}

template <class V, class Model>
error fault_of_path(const flight<V, Model>& path) noexcept {
    const trajectory<V> start{path.origin, path.velocity, path.gravity};
    error fault = fault_of_launch(start, path.model, path.duration);
    if (fault == error::none) fault = fault_of(path);
    if (fault != error::none) return fault;
    return objection_of(path.model, to_wide(path.velocity), to_wide(path.gravity),
                        static_cast<double>(path.duration));
}

/// How far a distance may be off, as a share of the flight's length.
template <class T>
inline constexpr double ruler_tolerance = sizeof(T) == 4 ? 1e-6 : 1e-10;

template <class Flight>
auto ruler_of(const Flight& path) noexcept {
    // The legs' errors add up, and a finer ruler has more legs.
    using T = typename Flight::scalar;
    return ruler<decltype(curve_of(path))>{curve_of(path), static_cast<double>(path.duration),
                                           ruler_tolerance<T> * (sizeof(T) == 4 ? 0.6 : 0.1)};
}

template <class T>
struct measured {
    T length;
    bool is_precise; ///< False for a hairpin, which costs a few ulps more, and for extreme speeds.
};

/// The integral of |v + g t| from 0 to T. With S the sum of the speeds at both ends, m the sum of
/// their parts along g over S, and y = (S + |g|T)/(S - |g|T), it is
///     T S/4 (1 + m^2 + (1 - m^2) 2y ln y/(y^2 - 1)).
/// Unlike the usual difference of two asinh, that holds for no gravity and for vertical shots.
template <glm::length_t N, class T>
ONAGER_INLINE measured<T> parabola_length(const vec<N, T>& velocity, const vec<N, T>& gravity,
                                          T duration) noexcept {
    const vec<N, T> gained = gravity * duration;
    const vec<N, T> last = velocity + gained;
    const T sum = sqrt(dot(velocity, velocity)) + sqrt(dot(last, last));
    const T gain = sqrt(dot(gained, gained));
    if (gain <= sum * epsilon<T>) return {duration * sum / 2, is_moderate(sum * sum + gain)};
    const T y = (sum + gain) / maximum(sum - gain, sum * epsilon<T> / 16);
    // Over one denominator, with m^2 = part/whole.
    const T part = dot(velocity + last, gained) * dot(velocity + last, gained);
    const T whole = (gain * sum) * (gain * sum);
    const T below = (y - 1) * (y + 1);
    const T scale = duration * sum / 4 * (1 / (whole * below));
    const T straight = (whole + part) * below * scale;
    const T bent = (whole - part) * 2 * y * scale;
    return {straight + bent * std::log(y), y < 16 && is_moderate(whole)};
}

/// For a flight with no fault.
template <class V>
ONAGER_INLINE double wide_length(const shot<V>& path) noexcept {
    return parabola_length(to_wide(path.velocity), to_wide(path.acceleration),
                           static_cast<double>(path.duration))
        .length;
}
template <class V, class Model>
double wide_length(const flight<V, Model>& path) noexcept {
    return ruler_of(path).length();
}

/// More than the flight's speed ever is, since no model's acceleration grows.
template <class Flight>
ONAGER_INLINE double speed_bound(const Flight& path) noexcept {
    const auto start = curve_of(path).at(0);
    const auto size = [](const auto& v) { return sum_of(maximum(v, -v)); };
    return size(start.velocity) + size(start.acceleration) * static_cast<double>(path.duration);
}

/// Also refuses a flight whose speeds and distances are too extreme to multiply in double.
template <class Flight>
ONAGER_INLINE error fault_of_measuring(const Flight& path) noexcept {
    if (const error fault = fault_of_path(path); fault != error::none) return fault;
    const double speed = speed_bound(path);
    const double distance = speed * static_cast<double>(path.duration);
    const bool fits = distance == 0 || (is_moderate(speed * speed * speed * speed) &&
                                        is_moderate(distance * distance));
    return fits ? error::none : error::out_of_range;
}

template <class T>
ONAGER_INLINE bool is_length_in(double whole) noexcept {
    return is_finite(whole) && whole <= static_cast<double>(highest<T>);
}

template <class Flight>
result<double> checked_length(const Flight& path) noexcept {
    if (const error fault = fault_of_measuring(path); fault != error::none) return fault;
    const double whole = wide_length(path);
    if (!is_length_in<typename Flight::scalar>(whole)) return error::out_of_range;
    return whole;
}

/// The time at a distance along a flight with no fault; its duration, if that is past the end.
template <class V, class Model>
double time_along(const flight<V, Model>& path, double distance) noexcept {
    return ruler_of(path).time_at(distance);
}

/// For one distance, a search on the closed form is quicker than a ruler. Each step takes the speed
/// to change evenly, which leaves an error of about |g|^2 step^3/(6 speed).
template <class V>
double time_along(const shot<V>& path, double distance) noexcept {
    const auto curve = curve_of(path);
    const auto duration = static_cast<double>(path.duration);
    const double allowed = distance * ruler_tolerance<scalar_of<V>>;
    double t = 0;
    double left = distance;
    for (int round = 0; round < 5; ++round) {
        const vec_for<V, double> v = curve.velocity + curve.pull * t;
        const double speed = sqrt(dot(v, v));
        const double squared = dot(v, v) + 2 * left * dot(v, curve.pull) / (speed + 0x1p-250);
        if (!(squared > 0)) break;
        const double step = 2 * left / (speed + sqrt(squared));
        t += step;
        if (!(t > 0)) break;
        if (dot(curve.pull, curve.pull) * abs(step * step * step) < allowed * speed)
            return minimum(t, duration);
        left = distance - parabola_length(curve.velocity, curve.pull, t).length;
    }
    return ruler_of(path).time_at(distance);
}

} // namespace detail

/// The distance that a `shot` or a `flight` covers. For a shot it is a closed form, and in an
/// engine the sum of the steps. Under drag it is right to 1e-6 of itself in float and 1e-10 in
/// double, beyond a `quadratic_drag`'s own tolerance.
///
/// Fails with `negative_duration`, `non_finite_input`, `out_of_range` or the model's own error.
template <class Flight, class T = typename Flight::scalar>
ONAGER_INLINE result<T> arc_length(const Flight& path) noexcept {
    using namespace detail;
    if constexpr (std::is_same_v<Flight, shot<typename Flight::vector>>) {
        const auto [whole, is_precise] =
            parabola_length(to_vec(path.velocity), to_vec(path.acceleration), path.duration);
        if (is_precise && is_moderate(path.duration) &&
            is_finite(sum_of(to_vec(path.origin) + to_vec(path.end)))) {
            return whole;
        }
    }
    const result<double> whole = checked_length(path);
    if (!whole) return whole.error();
    return static_cast<T>(*whole);
}

/// When a `shot` or a `flight` has covered `distance`, from 0 to its `arc_length`. The point at
/// that time is right to 1e-6 of the length in float and 1e-10 in double.
///
/// Fails as `arc_length` does, and with `distance_out_of_range`.
template <class Flight, class T = typename Flight::scalar>
result<T> time_at_distance(const Flight& path, typename Flight::scalar distance) noexcept {
    using namespace detail;
    if (!is_finite(distance)) return error::non_finite_input;
    if (const error fault = fault_of_measuring(path); fault != error::none) return fault;
    if (distance <= 0) return distance == 0 ? result<T>{T{0}} : error::distance_out_of_range;
    const auto wanted = static_cast<double>(distance);
    const double t = time_along(path, wanted);
    if (t < static_cast<double>(path.duration) * 0.999) return static_cast<T>(t);
    const double whole = wide_length(path);
    if (wanted > whole * (1 + ruler_tolerance<T>)) return error::distance_out_of_range;
    return distance >= static_cast<T>(whole) ? path.duration : static_cast<T>(t);
}

} // namespace onager
