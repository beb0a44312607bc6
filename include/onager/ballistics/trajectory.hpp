// Flight under constant acceleration.
#pragma once

#include <onager/core/vec.hpp>

namespace onager {

template <class V>
struct shot;

namespace detail {

/// A trajectory of lanes. `P` is a vector, or one component alone.
template <class P>
struct parabola {
    P origin;
    P velocity;
    P acceleration;

    /// p(t) = p0 + (v0 + a t/2) t
    template <class L>
    [[nodiscard]] ONAGER_INLINE constexpr P position_at(const L& t) const noexcept {
        return origin + (velocity + acceleration * L(0.5F) * t) * t;
    }

    /// v(t) = v0 + a t
    template <class L>
    [[nodiscard]] ONAGER_INLINE constexpr P velocity_at(const L& t) const noexcept {
        return velocity + acceleration * t;
    }
};

template <class L, glm::length_t N, class T>
ONAGER_INLINE constexpr parabola<vec<N, L>> convert(const parabola<vec<N, T>>& path) noexcept {
    return {convert<L>(path.origin), convert<L>(path.velocity), convert<L>(path.acceleration)};
}

template <glm::length_t N, class T>
ONAGER_INLINE constexpr bool all_finite(const parabola<vec<N, T>>& path) noexcept {
    return all_finite(path.origin) && all_finite(path.velocity) && all_finite(path.acceleration);
}

template <class Trajectory>
ONAGER_INLINE constexpr auto to_parabola(const Trajectory& path) noexcept {
    return parabola<decltype(to_vec(path.origin))>{detail::as_vec(path.origin),
                                                   detail::as_vec(path.velocity),
                                                   detail::as_vec(path.acceleration)};
}

} // namespace detail

/// A flight with no end. Times count from the launch, in the caller's units, and may be negative.
template <class V>
struct trajectory {
    using vector = V;
    using scalar = detail::real_of<V>;

    V origin;       ///< The position at time 0.
    V velocity;     ///< The velocity at time 0.
    V acceleration; ///< Gravity, as a vector.

    trajectory() = default;
    /// Not an aggregate, because there a bare number for gravity would become its x.
    constexpr trajectory(const V& start, const V& initial_velocity, const V& gravity) noexcept
        : origin(start), velocity(initial_velocity), acceleration(gravity) {}

    /// The position at time `t`; exactly `origin` at 0.
    [[nodiscard]] constexpr V position_at(scalar t) const noexcept {
        return detail::from_vec<V>(detail::to_parabola(*this).position_at(t));
    }

    /// The velocity at time `t`.
    [[nodiscard]] constexpr V velocity_at(scalar t) const noexcept {
        return detail::from_vec<V>(detail::to_parabola(*this).velocity_at(t));
    }

    /// The part of the flight from time 0 to `t`, which should not be negative.
    [[nodiscard]] constexpr shot<V> until(scalar t) const noexcept {
        return {*this, t, position_at(t)};
    }
};

/// A flight that ends. The launches and `trajectory::until` make these.
template <class V>
struct shot : trajectory<V> {
    scalar_of<V> duration; ///< The flight time.
    V end;                 ///< Where it ends: for a launch, exactly the target that was given.

    /// The position at `fraction` of the flight time: exactly `origin` at 0 and exactly `end` at 1.
    /// It follows the arc beyond both, for easings that overshoot.
    [[nodiscard]] constexpr V position_at_fraction(scalar_of<V> fraction) const noexcept {
        return fraction == 1 ? end : this->position_at(fraction * duration);
    }
};

} // namespace onager
