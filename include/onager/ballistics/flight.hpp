// A flight under drag, or in an engine.
#pragma once

#include <onager/ballistics/descent.hpp>
#include <onager/ballistics/landmarks.hpp>
#include <onager/ballistics/medium.hpp>
#include <onager/ballistics/sampling.hpp>
#include <onager/ballistics/solver.hpp>
#include <onager/ballistics/trajectory.hpp>

namespace onager {

template <class V, class Model>
struct flight;

namespace detail {

template <class V, class Model>
ONAGER_INLINE auto curve_of(const flight<V, Model>& path) noexcept {
    return curve_in(detail::medium_of<V>(path.model), to_wide(path.velocity),
                    to_wide(path.gravity));
}

template <class V>
ONAGER_INLINE linear_curve<dimension_of<V>, vacuum_response>
curve_of(const trajectory<V>& path) noexcept {
    return {{}, to_wide(path.velocity), to_wide(path.acceleration)};
}

/// What multiplies the launch velocity and the pull at `t`, as precisely as `V` needs.
template <class V>
ONAGER_INLINE weights<scalar_of<V>> weights_at(const linear_drag<V>& drag,
                                               scalar_of<V> t) noexcept {
    return drag_response<scalar_of<V>>{drag.rate}.at(t);
}
template <class V>
ONAGER_INLINE weights<scalar_of<V>> weights_at(const step_model& engine, scalar_of<V> t) noexcept {
    return engine.response().in<scalar_of<V>>().at(t);
}

/// G: gravity, and the push of the wind.
template <class V>
ONAGER_INLINE vec_for<V> pull_in(const linear_drag<V>& drag, const vec_for<V>& gravity) noexcept {
    return gravity + to_vec(drag.wind) * drag.rate;
}
template <class V>
ONAGER_INLINE vec_for<V> pull_in(const step_model&, const vec_for<V>& gravity) noexcept {
    return gravity;
}

} // namespace detail

/// A flight that ends, under a `Model`: a `linear_drag<V>`, a `quadratic_drag<V>` or a
/// `step_model`. `fly_for`, `fly_to_height` and the launches that take a model make these, and the
/// sampling calls take them as they take a `shot`.
///
/// Times count from the launch. The flight goes on past its `duration`; a negative time counts as
/// 0.
template <class V, class Model>
struct flight {
    using vector = V;
    using scalar = detail::real_of<V>;

    V origin;   ///< The position at time 0.
    V velocity; ///< The velocity at time 0: what to give the body.
    V gravity;
    Model model;
    scalar duration; ///< The flight time. In an engine it may end between two steps.
    V end;           ///< Where it ends: for a launch, exactly the target that was given.

    /// The position at time `t`; exactly `origin` at 0. In an engine the body goes straight from
    /// each step to the next. Under quadratic drag each call integrates from the launch.
    [[nodiscard]] ONAGER_INLINE V position_at(scalar t) const noexcept {
        using namespace detail;
        if constexpr (std::is_same_v<Model, quadratic_drag<V>>) {
            return cursor<flight>{*this}.position_at(t);
        } else {
            const weights<scalar> w = detail::weights_at<V>(model, maximum(scalar{0}, t));
            return from_vec<V>(
                to_vec(origin) +
                (to_vec(velocity) * w.carry + detail::pull_in<V>(model, to_vec(gravity)) * w.drop));
        }
    }

    /// The velocity at time `t`. In an engine it is the one that the body reports after a step, and
    /// changes evenly from each step to the next.
    [[nodiscard]] ONAGER_INLINE V velocity_at(scalar t) const noexcept {
        using namespace detail;
        const scalar time = maximum(scalar{0}, t);
        if constexpr (std::is_same_v<Model, quadratic_drag<V>>) {
            return from_wide<V>(curve_of(*this).at(static_cast<double>(time)).velocity);
        } else if constexpr (std::is_same_v<Model, step_model>) {
            const auto [keep, gain] = model.response().template in<scalar>().velocity_at(time);
            return from_vec<V>(to_vec(velocity) * keep + to_vec(gravity) * gain);
        } else {
            const weights<scalar> w = detail::weights_at<V>(model, time);
            return from_vec<V>(to_vec(velocity) * w.carry_rate +
                               detail::pull_in<V>(model, to_vec(gravity)) * w.drop_rate);
        }
    }

    /// The position at `fraction` of the flight time: exactly `origin` at 0 and exactly `end` at 1.
    [[nodiscard]] V position_at_fraction(scalar fraction) const noexcept {
        return fraction == 1 ? end : position_at(fraction * duration);
    }
};

namespace detail {

/// Integrates once for a whole run of samples.
template <class V>
class cursor<flight<V, quadratic_drag<V>>> {
public:
    explicit cursor(const flight<V, quadratic_drag<V>>& path) noexcept
        : origin_{to_wide(path.origin)}, curve_{curve_of(path)} {}

    V position_at(scalar_of<V> t) noexcept {
        return from_wide<V>(origin_ + curve_.at(maximum(0.0, static_cast<double>(t))).position);
    }

private:
    vec_for<V, double> origin_;
    integrated_curve<dimension_of<V>> curve_;
};

template <class V, class Model>
ONAGER_INLINE error fault_of_launch(const trajectory<V>& path, const Model& model,
                                    scalar_of<V> limit) noexcept {
    const bool finite = all_finite(to_vec(path.origin)) && all_finite(to_vec(path.velocity)) &&
                        all_finite(to_vec(path.acceleration)) && is_finite(limit);
    return finite ? fault_of_model(model) : error::non_finite_input;
}

/// The flight along `curve` until `duration`, when it is at `offset` from its origin.
template <class V, class Model, class Curve>
ONAGER_INLINE result<flight<V, Model>> cut(const trajectory<V>& path, const Model& model,
                                           const Curve& curve, double duration,
                                           vec_for<V, double> offset) noexcept {
    const error objection =
        objection_of(model, to_wide(path.velocity), to_wide(path.acceleration), duration);
    if (objection != error::none) return objection;
    vec_for<V, double> end = to_wide(path.origin) + offset;
    if (curve.gave_up()) return error::not_converged;
    if (!fits<scalar_of<V>>(end) || duration > static_cast<double>(highest<scalar_of<V>>)) {
        return error::out_of_range;
    }
    return built_by{[&] {
        return flight<V, Model>{path.origin,
                                path.velocity,
                                path.acceleration,
                                model,
                                static_cast<scalar_of<V>>(duration),
                                from_wide<V>(end)};
    }};
}

} // namespace detail

/// The first `duration` of a flight under `model`, for a body that starts as `path` does.
///
/// Fails with `negative_duration`, `non_finite_input`, `out_of_range` or the model's own error:
/// `negative_drag`; `tolerance_out_of_range` or `not_converged`; `over_speed_cap`, `too_many_steps`
/// or the `error()` of a refused `step_model`.
template <class V, class Model, detail::if_model<Model, V> = 0>
result<flight<V, Model>> fly_for(const trajectory<V>& path, detail::real_of<V> duration,
                                 const Model& model) noexcept {
    using namespace detail;
    if (const error fault = fault_of_launch(path, model, duration); fault != error::none) {
        return fault;
    }
    if (duration < 0) return error::negative_duration;
    auto curve =
        curve_in(detail::medium_of<V>(model), to_wide(path.velocity), to_wide(path.acceleration));
    const auto t = static_cast<double>(duration);
    return cut(path, model, curve, t, curve.at(t).position);
}

/// The same flight, until it first comes down through `height` above its origin, with up against
/// gravity. So 0 is a landing on level ground, and a negative height is below.
///
/// Fails as `fly_for` does, and with `never_descends` or `zero_gravity`.
template <class V, class Model, detail::if_model<Model, V> = 0>
result<flight<V, Model>> fly_to_height(const trajectory<V>& path, detail::real_of<V> height,
                                       const Model& model) noexcept {
    using namespace detail;
    if (const error fault = fault_of_launch(path, model, height); fault != error::none)
        return fault;
    const vec_for<V, double> gravity = to_wide(path.acceleration);
    const double size = length(gravity);
    if (size == 0) return error::zero_gravity;
    auto curve = curve_in(detail::medium_of<V>(model), to_wide(path.velocity), gravity);
    vec_for<V, double> up = gravity / -size;
    const auto level = static_cast<double>(height);
    constexpr double precision = static_cast<double>(epsilon<scalar_of<V>>) / 4;
    if (auto down = quick_descent(curve, up, level, precision)) {
        return cut(path, model, curve, down->t, down->position);
    }
    const result<double> duration = time_of_descent(curve, up, level, size, precision);
    if (!duration) return duration.error();
    return cut(path, model, curve, *duration, curve.at(*duration).position);
}

/// The highest point that a flight reaches, with up against gravity: where it stops rising, or one
/// of its ends. With no gravity it is the origin.
template <class V, class Model>
[[nodiscard]] waypoint<V> highest_point(const flight<V, Model>& path) noexcept {
    using namespace detail;
    const vec_for<V, double> origin = to_wide(path.origin);
    const vec_for<V, double> up = -to_wide(path.gravity);
    const double at_end = dot(to_wide(path.end) - origin, up);
    auto curve = curve_of(path);
    if (const auto t = curve.top(up, 0, static_cast<double>(path.duration))) {
        const vec_for<V, double> top = curve.at(*t).position;
        if (dot(top, up) > maximum(at_end, 0.0)) {
            return {static_cast<scalar_of<V>>(*t), from_wide<V>(origin + top)};
        }
    }
    return at_end > 0 ? waypoint<V>{path.duration, path.end} : waypoint<V>{0, path.origin};
}

} // namespace onager
