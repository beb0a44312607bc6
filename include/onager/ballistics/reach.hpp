// What a speed can reach, and the best shot at what it cannot.
#pragma once

#include <onager/ballistics/launch.hpp>
#include <onager/ballistics/roots.hpp>
#include <onager/ballistics/wide.hpp>

#include <cmath>
#include <optional>
#include <type_traits>

namespace onager {

/// The longest shot that a speed allows.
template <class T>
struct longest_shot {
    T range;                                 ///< The distance along the ground.
    angle<T, angle_unit::radians> elevation; ///< The launch angle that gives it.
    T duration;                              ///< The flight time.
};

namespace detail {

/// The size of gravity, from a number or a vector.
template <class W, class Gravity>
ONAGER_INLINE W size_of_gravity(const Gravity& given) noexcept {
    if constexpr (std::is_arithmetic_v<Gravity>) {
        return static_cast<W>(given);
    } else {
        // A float whose square is out of range is not moderate, and goes on to double.
        auto pull = convert<W>(to_vec(given));
        return sizeof(W) == 4 ? sqrt(dot(pull, pull)) : length(pull);
    }
}

struct from_height {
    static constexpr error impossible = error::out_of_reach;

    /// Every shot lands at the speed w. The range is |v0 x v1|/g, so it is greatest when the two
    /// velocities are perpendicular.
    template <class W>
    ONAGER_INLINE static std::optional<longest_shot<W>> longest(W s, W g, W height) noexcept {
        const W w2 = s * s + 2 * g * height;
        if (w2 < 0) return std::nullopt;
        const W w = sqrt(w2);
        const W range = s * w / g;
        const W duration = sqrt(s * s + w2) / g;
        return longest_shot<W>{range, radians(w > 0 ? std::atan(s / w) : pi<W> / 2), duration};
    }
};

struct on_slope {
    static constexpr error impossible = error::angle_out_of_range;

    /// The aim a is halfway between the slope and straight up. Then T = s/(g sin a), and as for any
    /// shot at the least speed, R = g T^2/2.
    template <class W>
    ONAGER_INLINE static std::optional<longest_shot<W>> longest(W s, W g, W degrees) noexcept {
        if (degrees <= -90 || degrees > 90) return std::nullopt;
        const W aim = (90 + degrees) * (radians_per_degree<W> / 2);
        const W duration = s / (g * std::sin(aim));
        return longest_shot<W>{g * duration * duration / 2, radians(aim), duration};
    }
};

/// Names the error, or works in double, where no float input overflows.
template <class Ground, class T>
ONAGER_COLD result<longest_shot<T>> longest_carefully(double s, double g, double ground) noexcept {
    if (!is_finite(s) || !is_finite(g) || !is_finite(ground)) return error::non_finite_input;
    if (g <= 0) return g < 0 ? error::negative_gravity : error::zero_gravity;
    if (s <= 0) return error::speed_not_positive;
    if (!is_moderate(s * s) || !is_moderate(g)) return error::out_of_range;
    const std::optional<longest_shot<double>> wide = Ground::longest(s, g, ground);
    if (!wide) return Ground::impossible;
    if (!fits<T>(launch<2, double>{{wide->range, 0}, wide->duration})) return error::out_of_range;
    return longest_shot<T>{static_cast<T>(wide->range), wide->elevation,
                           static_cast<T>(wide->duration)};
}

template <class Ground, class T, class Gravity>
ONAGER_INLINE result<longest_shot<T>> longest_over(T speed, const Gravity& gravity,
                                                   T ground) noexcept {
    const T g = size_of_gravity<T>(gravity);
    if (is_moderate(speed * abs(speed)) && is_moderate(g) && is_finite(ground)) {
        auto found = Ground::longest(speed, g, ground);
        if (found && is_finite(found->range + found->duration))
            return built_by{[&] {
                return longest_shot<T>{found->range, found->elevation, found->duration};
            }};
    }
    return longest_carefully<Ground, T>(
        static_cast<double>(speed), size_of_gravity<double>(gravity), static_cast<double>(ground));
}

} // namespace detail

/// Whether a shot from `start` that leaves at `speed` can hit `end`: by the test of
/// `launch_at_speed`, except that the same point is in reach. When false, `error()` says why.
template <class V, class Gravity = V>
ONAGER_INLINE result<void> in_reach(const V& start, const detail::same_as<V>& end,
                                    detail::real_of<V> speed, const Gravity& gravity) noexcept {
    auto g = detail::gravity_of<V>(gravity);
    auto offset = detail::to_vec(end) - detail::to_vec(start);
    if (detail::is_moderate(speed * detail::abs(speed)) && detail::is_moderate(g.size_squared()) &&
        detail::is_moderate(detail::dot(offset, offset)) && g.is_allowed()) {
        const bool beyond = detail::by_speed{arc::low}.attempt(offset, g, speed).unreachable;
        return beyond ? error::out_of_reach : error::none;
    }
    const error cause = onager::launch_at_speed(start, end, speed, gravity).error();
    return cause == error::same_point ? error::none : cause;
}

/// `launch_at_speed` when `end` is in reach. When it is not, the shot at `speed` that passes
/// nearest to it; that shot's `end` is its nearest point.
///
/// Fails as `launch_at_speed` does, but never with `out_of_reach`.
template <class V, class Gravity = V>
result<shot<V>> launch_nearest(const V& start, const detail::same_as<V>& end,
                               detail::real_of<V> speed, const Gravity& gravity,
                               arc which = arc::low) noexcept {
    using namespace detail;
    if (onager::in_reach(start, end, speed, gravity).error() != error::out_of_reach) {
        return onager::launch_at_speed(start, end, speed, gravity, which);
    }
    auto g = gravity_along(convert<double>(detail::gravity_of<V>(gravity).vector()));

    // With H = s^2/2g, the shot whose elevation has the cotangent p touches the boundary of what
    // is in reach at (2Hp, H - Hp^2). That is nearest to (x, y) when H p^3 + (H + y) p = x.
    const auto s = static_cast<double>(speed);
    auto target = g.split(to_wide(end) - to_wide(start));
    const double top = s * s / (2 * g.size);
    double p = 0;
    if (target.across > 0) {
        polynomial<3> f{{-1, (top + target.up) / target.across, 0, top / target.across}};
        const double bound = beyond_roots(f);
        // The aim of the slowest shot that does reach, halfway between the target and straight up.
        const double guess =
            (detail::sqrt(target.across * target.across + target.up * target.up) - target.up) /
            target.across;
        p = root_bracket{0, bound, 1, minimum(guess, bound)}.close_on(f, last_step<scalar_of<V>>);
    }
    auto level = target.across > 0 ? target.level * (p / target.across) : target.level * 0.0;
    const double cosecant = detail::sqrt(1 + p * p);
    return detail::shot_from(start, {g.raise(level, 1.0) * (s / cosecant), s * cosecant / g.size},
                             g.pull, to_wide(start) + g.raise(level * 2.0, 1 - p * p) * top);
}

/// The longest shot at `speed` from `height` above level ground. `gravity` is a size or a vector.
/// A negative height is ground above the start. The result has the precision of `speed`.
///
/// Fails with `out_of_reach` when the shot cannot climb to the ground, `speed_not_positive`,
/// `zero_gravity`, `negative_gravity`, `non_finite_input` or `out_of_range`.
template <class Number, class Gravity, class T = detail::real_for<Number>>
ONAGER_INLINE result<longest_shot<T>> greatest_range(Number speed, detail::same_as<T> height,
                                                     const Gravity& gravity) noexcept {
    return detail::longest_over<detail::from_height>(static_cast<T>(speed), gravity, height);
}

/// The longest shot at `speed` from a point on ground that rises at `slope` in the direction of
/// fire, above -90 and up to 90 degrees; downhill is negative. The range is measured along the
/// slope, and the elevation from the horizontal.
///
/// Fails with `angle_out_of_range`, `speed_not_positive`, `zero_gravity`, `negative_gravity`,
/// `non_finite_input` or `out_of_range`.
template <class Number, class Angle, class Gravity, class T = detail::real_for<Number>>
ONAGER_INLINE result<longest_shot<T>> greatest_range_on_slope(Number speed, Angle slope,
                                                              const Gravity& gravity) noexcept {
    return detail::longest_over<detail::on_slope>(static_cast<T>(speed), gravity,
                                                  detail::degrees_of<T>(slope));
}

} // namespace onager
