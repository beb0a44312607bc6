// What a prediction of bounces takes and gives.
#pragma once

#include <onager/ballistics/trajectory.hpp>

#include <cstddef>

namespace onager {

/// How a projectile comes off a surface.
struct bounciness {
    /// The share of the speed into the surface that comes back out, from 0 to 1.
    double restitution = 0;
    /// Coulomb's coefficient, not negative. A bounce takes this times its change in normal speed
    /// off the speed along the surface, down to zero.
    double friction = 0;
};

/// One impact, or in `predict_throw` also the end of a slide at an edge.
template <class V>
struct bounce {
    scalar_of<V> t;    ///< The time since the launch.
    shot<V> leg;       ///< The flight from the last impact, or the launch. Its `end` is this one.
    V normal;          ///< Of the face that was hit.
    V velocity;        ///< Just after the impact.
    std::size_t index; ///< Which box was hit.
};

/// Why a prediction stopped.
enum class bounce_end {
    settled,         ///< The bounces died out. In `predict_throw`, the slide has ended too.
    time_up,         ///< It is still moving at `max_time`.
    started_inside,  ///< It started inside a box, and has not moved.
    too_many_bounces ///< It is still bouncing after `max_bounces`.
};

/// The most impacts that one prediction follows.
inline constexpr std::size_t max_bounces = 1024;

/// How a prediction ended.
template <class V>
struct bounce_outcome {
    bounce_end why;
    scalar_of<V> t;      ///< When.
    V position;          ///< Where.
    V velocity;          ///< The velocity then; once settled, it lies along the surface.
    shot<V> last_leg;    ///< The flight or slide from the last impact to there, if any.
    std::size_t impacts; ///< How many there were.
    std::size_t written; ///< How many of those the output had room for.
};

} // namespace onager
