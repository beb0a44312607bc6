// Follows a projectile from one impact to the next.
#pragma once

#include <onager/ballistics/bounce.hpp>
#include <onager/ballistics/slide_course.hpp>
#include <onager/core/result.hpp>

#include <cstddef>
#include <optional>

namespace onager::detail {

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

/// Whether a prediction ends when the bounces die out.
enum class once_settled { stop, slide };

/// Each leg is a parabola. With gravity along an axis a slide is one too: it is straight, and
/// friction slows it steadily.
template <class V, class Boxes>
class bouncer {
    using T = real_of<V>;
    using vector = vec_for<V>;
    using outcome = result<bounce_outcome<V>>;

public:
    bouncer(const trajectory<V>& path, const Boxes& boxes, const bounciness& surface,
            span<bounce<V>> bounces, const aabb<V>& shape) noexcept
        : boxes_{boxes}, course_{boxes, shape}, surface_{surface}, bounces_{bounces},
          gravity_{path.acceleration}, flight_{path} {}

    outcome follow(T max_time, once_settled then) noexcept {
        while (count_ < max_bounces) {
            const T left = maximum(static_cast<T>(static_cast<double>(max_time) - now_), T{0});
            const stretch leg =
                ground_ ? start_slide(left)
                        : stretch{left, course_.first_hit(arc_mover_of(flight_, left)), {}, false};
            if (leg.hit) {
                if (leg.hit->started_inside) return ended(bounce_end::started_inside, 0);
                if (!bounce_off(*leg.hit)) return error::out_of_range;
                if (ground_ && then == once_settled::stop) return ended(bounce_end::settled, 0);
            } else if (leg.edge) {
                slide_off(*leg.edge, leg.duration);
            } else if (leg.stops) {
                return ended(bounce_end::settled, leg.duration, vector{});
            } else {
                now_ = static_cast<double>(max_time);
                return ended(bounce_end::time_up, left);
            }
        }
        return ended(bounce_end::too_many_bounces, 0);
    }

private:
    struct ground {
        vector normal;
        double friction;
        std::size_t index;
    };

    /// How long a leg lasts if it hits nothing, and what may end it, soonest first.
    struct stretch {
        T duration;
        std::optional<obstacle_hit<V>> hit;
        std::optional<ledge<V>> edge;
        bool stops;
    };

    stretch start_slide(T left) noexcept {
        const vector velocity = detail::to_vec(flight_.velocity);
        const T speed = length(velocity);
        if (speed == 0) return {0, {}, {}, true};
        const vector heading = velocity / speed;
        const T pull = -dot(detail::to_vec(gravity_), ground_->normal);
        const T brake = static_cast<T>(minimum(ground_->friction * static_cast<double>(pull),
                                               static_cast<double>(highest<T>)));
        flight_.acceleration = from_vec<V>(heading * -brake);

        const bool stops = speed <= brake * left;
        const T duration = stops ? speed / brake : left;
        const auto is_alike = [this](std::size_t i) {
            return boxes_.surface_of(i, surface_).friction == ground_->friction;
        };
        stretch leg{
            duration, course_.first_hit_along(arc_mover_of(flight_, duration), ground_->normal),
            course_.ledge_of(detail::to_vec(flight_.origin), ground_->index, ground_->normal,
                             heading, duration * (speed - brake * duration / 2), is_alike),
            stops};
        if (!leg.edge) return leg;
        // A wall often stands right at the edge, so the two are compared by place, which is exact.
        const vector back = detail::to_vec(leg.edge->facing);
        if (leg.hit &&
            dot(detail::to_vec(leg.hit->point) - detail::to_vec(leg.edge->point), back) < 0) {
            leg.hit.reset();
        }
        // From distance = speed t - brake t^2 / 2.
        const T steady = leg.edge->distance / speed;
        const T slowing = detail::sqrt(maximum(1 - 2 * brake * steady / speed, T{0}));
        leg.duration = minimum(2 * steady / (1 + slowing), duration);
        return leg;
    }

    void slide_off(const ledge<V>& edge, T duration) noexcept {
        const arc_hit<V> end{{{duration, edge.facing, false, 1}, edge.point},
                             flight_.velocity_at(duration)};
        const V point = course_.restart_of(end, to_parabola(flight_), false);
        now_ += static_cast<double>(duration);
        go_on({static_cast<T>(now_),
               {flight_, duration, point},
               from_vec<V>(ground_->normal),
               end.velocity,
               edge.index});
        ground_.reset();
    }

    /// False if the numbers overflow.
    bool bounce_off(const obstacle_hit<V>& found) noexcept {
        const bounciness surface = boxes_.surface_of(found.index, surface_);
        const vector normal = detail::to_vec(found.normal);
        const vector place = detail::to_vec(found.point);
        vector velocity = rebound(detail::to_vec(found.velocity), normal, surface);
        if (!all_finite(velocity) || !all_finite(place)) return false;
        now_ += static_cast<double>(found.t);
        // The next hop lasts 2 out/pull.
        const T out = dot(velocity, normal);
        const T pull = -dot(detail::to_vec(gravity_), normal);
        const bool too_brief = 2 * out <= pull * static_cast<T>(now_) * epsilon<T>;
        // In a corner, rounding would keep a rattle of a few ulps going.
        const T grain = 64 * epsilon<T> * greatest_of(magnitudes(place));
        const bool too_low = count_ > 0 && normal != last_normal_ && out * out <= pull * grain;
        const bool settles = pull > 0 && (too_brief || too_low);
        // In a gap that it just fits, the projectile would rattle for ever and take no time.
        const bool wedged = found.t == 0 && normal == -last_normal_;
        if (settles || wedged) velocity -= normal * out;
        if (settles) ground_ = {normal, surface.friction, found.index};

        const V point = course_.restart_of(found, to_parabola(flight_), out == 0 && !settles);
        go_on({static_cast<T>(now_),
               {flight_, found.t, point},
               found.normal,
               from_vec<V>(velocity),
               found.index});
        return true;
    }

    void go_on(const bounce<V>& from) noexcept {
        if (count_ < bounces_.size()) bounces_[count_] = from;
        ++count_;
        last_normal_ = detail::to_vec(from.normal);
        flight_ = {from.leg.end, from.velocity, gravity_};
    }

    [[nodiscard]] outcome ended(bounce_end why, T more) const noexcept {
        return ended(why, more, detail::to_vec(flight_.velocity_at(more)));
    }
    [[nodiscard]] outcome ended(bounce_end why, T more, const vector& velocity) const noexcept {
        const shot<V> leg = flight_.until(more);
        if (!all_finite(detail::to_vec(leg.end)) || !all_finite(velocity))
            return error::out_of_range;
        const T t = static_cast<T>(now_) + (why == bounce_end::time_up ? 0 : more);
        return bounce_outcome<V>{
            why, t, leg.end, from_vec<V>(velocity), leg, count_, minimum(count_, bounces_.size())};
    }

    Boxes boxes_;
    slide_course<V, Boxes> course_;
    bounciness surface_;
    span<bounce<V>> bounces_;
    V gravity_;
    trajectory<V> flight_; ///< From the last impact.
    std::optional<ground> ground_;
    vector last_normal_{};
    double now_ = 0;
    std::size_t count_ = 0;
};

/// `predict_bounces` or `predict_throw`, among any source of obstacles.
template <class V, class Boxes>
result<bounce_outcome<V>> bounce_among(const trajectory<V>& path, real_of<V> max_time,
                                       const Boxes& boxes, const bounciness& surface,
                                       span<bounce<V>> bounces, const aabb<V>& shape,
                                       once_settled then) noexcept {
    if (!(is_valid(arc_mover_of(path, 0)) && is_finite(max_time) &&
          is_finite(surface.restitution) && is_finite(surface.friction))) {
        return error::non_finite_input;
    }
    if (max_time <= 0) return error::duration_not_positive;
    if (surface.restitution < 0 || surface.restitution > 1 || surface.friction < 0) {
        return error::material_out_of_range;
    }
    if (!onager::is_valid(shape)) return error::invalid_shape;
    const auto is_pulled = [](real_of<V> a) { return a != 0 ? 1 : 0; };
    if (then == once_settled::slide &&
        sum_of(each_axis(is_pulled, detail::to_vec(path.acceleration))) > 1) {
        return error::slanted_gravity;
    }
    return bouncer<V, Boxes>{path, boxes, surface, bounces, shape}.follow(max_time, then);
}

} // namespace onager::detail
