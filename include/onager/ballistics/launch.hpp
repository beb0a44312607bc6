// The launch that hits a target at a given angle, or at a given speed.
#pragma once

#include <onager/ballistics/solver.hpp>
#include <onager/core/angle.hpp>

namespace onager {

/// A speed that reaches a target does so on two arcs.
enum class arc {
    low, ///< The flat, quick one.
    high ///< The steep, slow one.
};

namespace detail {

struct by_angle {
    static constexpr error unreachable = error::above_aim_line;

    /// With the target x across and y up, the aim line passes x tan a above the start. The shot
    /// must drop from there to the target: g T^2/2 = x tan a - y.
    template <glm::length_t N, class L, class Gravity>
    ONAGER_INLINE static attempted<N, L> attempt(const vec<N, L>& offset, const Gravity& gravity,
                                                 const L& degrees) noexcept {
        split_offset<N, L> target = gravity.split(offset);
        const L rise = target.across * tangent_of_degrees(degrees);
        const L drop = rise - target.up;
        const L duration = sqrt(abs(drop) * (L(2) / gravity.size));
        // The aim point over T equals d/T - g T/2, but keeps the angle when those terms cancel.
        vec<N, L> velocity = gravity.raise(target.level, rise) * (L(1) / duration);

        const mask_of<L> usual = is_moderate(target.across + abs(target.up)) &&
                                 is_moderate(L(90) - abs(degrees)) && is_moderate(gravity.size);
        return {{velocity, duration}, usual && is_moderate(drop), usual && drop <= L(0)};
    }

    template <glm::length_t N>
    [[nodiscard]] special_case<N> special(const vec<N, double>& offset,
                                          const vector_gravity<N, double>& gravity,
                                          double degrees) const noexcept {
        if (abs(degrees) > 90) return error::angle_out_of_range;
        if (all_zero(gravity.pull)) return error::zero_gravity;
        if (all_zero(offset)) return error::same_point;
        if (abs(degrees) < 90) return std::nullopt;

        // Every fast enough vertical shot hits, so take the slowest: one that just reaches a
        // target above, or a plain drop onto one below.
        const split_offset<N, double> target = gravity.split(offset);
        const double height = abs(target.up);
        if (!is_moderate(gravity.size) || !is_moderate(target.across + height)) {
            return error::out_of_range;
        }
        if (target.across > in_line * height) return error::off_vertical_line;
        if (target.up > 0 && degrees < 0) return error::above_aim_line;
        const double duration = sqrt(2 * height / gravity.size);
        const double speed = target.up > 0 ? gravity.size * duration : 0;
        return launch<N, double>{gravity.raise(target.level / duration, speed), duration};
    }

    /// How far off the vertical, over its height, a target may be by rounding alone.
    double in_line;
};

struct by_speed {
    static constexpr error unreachable = error::out_of_reach;

    /// |d/T - g T/2| = s gives |g|^2 T^4/4 - b T^2 + |d|^2 = 0, with b = s^2 + g.d. Its
    /// discriminant b^2 - |g|^2 |d|^2 and both roots are written in forms that do not cancel.
    template <glm::length_t N, class L, class Gravity>
    [[nodiscard]] ONAGER_INLINE attempted<N, L>
    attempt(const vec<N, L>& offset, const Gravity& gravity, const L& speed) const noexcept {
        const L s2 = speed * abs(speed); // keeps the sign, to fail the test below
        const L d2 = dot(offset, offset);
        const L along = gravity.along(offset);
        const L b = s2 + along;
        const L discriminant = s2 * (b + along) - gravity.across_squared(offset);
        const L sum = b + sqrt(maximum(discriminant, L(0)));
        const L t2 = which == arc::low ? (d2 + d2) / sum : sum * (L(2) / gravity.size_squared());

        // The least speed that reaches the target must do so after rounding too.
        const mask_of<L> reaches = discriminant >= s2 * s2 * L(-4 * epsilon<lane_scalar<L>>);
        const mask_of<L> usual = is_moderate(s2) && is_moderate(d2) && gravity.is_allowed();
        return {launch_lasting_root_of(t2, offset, gravity), usual && reaches && is_moderate(t2),
                usual && !reaches && is_finite(discriminant)};
    }

    template <glm::length_t N>
    [[nodiscard]] special_case<N> special(const vec<N, double>& offset,
                                          const vector_gravity<N, double>& gravity,
                                          double speed) const noexcept {
        if (speed <= 0) return error::speed_not_positive;
        if (all_zero(offset)) return error::same_point;
        if (which == arc::high && all_zero(gravity.pull)) return error::zero_gravity;
        return std::nullopt;
    }

    arc which;
};

template <class T>
inline constexpr by_angle angle_solver{4 * static_cast<double>(epsilon<T>)};

} // namespace detail

/// The shot from `start` that hits `end`, leaving at `elevation` above the horizontal, from -90 to
/// 90 degrees. `gravity` is a vector, or in 2D the size of a pull along -y. At exactly 90 or -90
/// degrees every fast enough shot hits, and this gives the slowest.
///
/// Fails with `above_aim_line`, `off_vertical_line`, `angle_out_of_range`, `same_point`,
/// `zero_gravity`, `negative_gravity`, `non_finite_input` or `out_of_range`.
template <class V, class Angle, class Gravity = V>
ONAGER_INLINE result<shot<V>> launch_at_angle(const V& start, const detail::same_as<V>& end,
                                              Angle elevation, const Gravity& gravity) noexcept {
    using T = detail::real_of<V>;
    return detail::solve(detail::angle_solver<T>, start, end, gravity,
                         detail::degrees_of<T>(elevation));
}

/// The shot from `start` that hits `end`, leaving at `speed`. `gravity` is a vector, or in 2D the
/// size of a pull along -y. At the limit of reach the two arcs are one. With no gravity the low arc
/// is the straight line, and there is no high one.
///
/// Fails with `out_of_reach`, `speed_not_positive`, `same_point`, `zero_gravity`,
/// `negative_gravity`, `non_finite_input` or `out_of_range`.
template <class V, class Gravity = V>
ONAGER_INLINE result<shot<V>> launch_at_speed(const V& start, const detail::same_as<V>& end,
                                              detail::real_of<V> speed, const Gravity& gravity,
                                              arc which = arc::low) noexcept {
    return detail::solve(detail::by_speed{which}, start, end, gravity, speed);
}

} // namespace onager
