// Where a projectile goes as it bounces among boxes.
#pragma once

#include <onager/ballistics/obstacle_course.hpp>
#include <onager/core/result.hpp>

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

/// One impact.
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
    settled,         ///< The bounces died out; from here on the projectile rests or slides.
    time_up,         ///< It is in the air at `max_time`.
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
    shot<V> last_leg;    ///< The flight from the last impact to there. Only `time_up` has any.
    std::size_t impacts; ///< How many there were.
    std::size_t written; ///< How many of those the output had room for.
};

namespace detail {

/// The velocity after a bounce on a face with a unit `normal` along an axis.
template <glm::length_t N, class T>
vec<N, T> rebound(const vec<N, T>& velocity, const vec<N, T>& normal,
                  const bounciness& surface) noexcept {
    const T into = maximum(-dot(velocity, normal), T{0});
    const T out = into * static_cast<T>(surface.restitution);
    const vec<N, T> along = velocity - normal * dot(velocity, normal);
    const T sliding = length(along);
    const double loss = surface.friction * static_cast<double>(into + out);
    const T kept = loss < static_cast<double>(sliding) ? 1 - static_cast<T>(loss) / sliding : T{0};
    return along * kept + normal * out;
}

/// `predict_bounces` among any source of obstacles.
template <class V, class Boxes>
result<bounce_outcome<V>> bounce_among(const trajectory<V>& path, real_of<V> max_time,
                                       const Boxes& boxes, const bounciness& surface,
                                       span<bounce<V>> bounces, const aabb<V>& shape) noexcept {
    using T = scalar_of<V>;
    if (!(is_valid(arc_mover_of(path, 0)) && is_finite(max_time) &&
          is_finite(surface.restitution) && is_finite(surface.friction))) {
        return error::non_finite_input;
    }
    if (max_time <= 0) return error::duration_not_positive;
    if (surface.restitution < 0 || surface.restitution > 1 || surface.friction < 0) {
        return error::material_out_of_range;
    }
    if (!onager::is_valid(shape)) return error::invalid_shape;

    const obstacle_course<V, Boxes> course{boxes, shape};
    trajectory<V> flight = path;
    double now = 0;
    std::size_t count = 0;
    vec_for<V> last_normal(T{0});
    const auto ended = [&](bounce_end why, T more) -> result<bounce_outcome<V>> {
        const shot<V> leg = flight.until(more);
        const V velocity = flight.velocity_at(more);
        if (!all_finite(to_vec(leg.end)) || !all_finite(to_vec(velocity))) {
            return error::out_of_range;
        }
        const T t = why == bounce_end::time_up ? max_time : static_cast<T>(now);
        return bounce_outcome<V>{
            why, t, leg.end, velocity, leg, count, minimum(count, bounces.size())};
    };

    while (count < max_bounces) {
        const T left = maximum(static_cast<T>(static_cast<double>(max_time) - now), T{0});
        const auto found = course.first_hit(arc_mover_of(flight, left));
        if (!found) return ended(bounce_end::time_up, left);
        if (found->started_inside) return ended(bounce_end::started_inside, 0);

        const auto normal = to_vec(found->normal);
        auto velocity = rebound(to_vec(found->velocity), normal, surface);
        if (!all_finite(velocity) || !all_finite(to_vec(found->point))) return error::out_of_range;
        now += static_cast<double>(found->t);
        // The next hop lasts 2 out/pull.
        const T out = dot(velocity, normal);
        const T pull = -dot(to_vec(flight.acceleration), normal);
        const bool too_brief = 2 * out <= pull * static_cast<T>(now) * epsilon<T>;
        // In a corner, rounding would keep a rattle of a few ulps going.
        const T grain = 64 * epsilon<T> * greatest_of(magnitudes(to_vec(found->point)));
        const bool too_low = count > 0 && normal != last_normal && out * out <= pull * grain;
        const bool settled = pull > 0 && (too_brief || too_low);
        // In a gap that it just fits, the projectile would rattle for ever and take no time.
        const bool wedged = found->t == 0 && normal == -last_normal;
        if (settled || wedged) velocity -= normal * out;
        last_normal = normal;

        const V point = course.restart_of(*found, to_parabola(flight), out == 0 && !settled);
        if (count < bounces.size()) {
            bounces[count] = {static_cast<T>(now),
                              {flight, found->t, point},
                              found->normal,
                              from_vec<V>(velocity),
                              found->index};
        }
        ++count;
        flight = {point, from_vec<V>(velocity), flight.acceleration};
        if (settled) return ended(bounce_end::settled, 0);
    }
    return ended(bounce_end::too_many_bounces, 0);
}

} // namespace detail

/// Follows a projectile from the start of `path` as it bounces among `boxes`, until the bounces die
/// out or `max_time`, which must be finite. The first impacts go to `bounces`, as many as fit; the
/// outcome does not depend on that room, and it may be none. `shape` is the projectile's box,
/// measured from the point that follows `path`. Invalid boxes are ignored.
///
/// The bounces have died out when gravity holds the projectile to a face and the next hop is too
/// small to tell from rounding. What follows, a rest or a slide, is not predicted.
///
/// Fails with `material_out_of_range`, `invalid_shape`, `duration_not_positive`, `non_finite_input`
/// or `out_of_range`.
template <class V>
result<bounce_outcome<V>>
predict_bounces(const trajectory<V>& path, detail::real_of<V> max_time,
                detail::same_as<span<const aabb<V>>> boxes, const bounciness& surface,
                detail::same_as<span<bounce<V>>> bounces = {},
                const detail::same_as<aabb<V>>& shape = detail::point_shape<V>()) noexcept {
    return detail::bounce_among(path, max_time, detail::box_array<V>{boxes}, surface, bounces,
                                shape);
}

} // namespace onager
