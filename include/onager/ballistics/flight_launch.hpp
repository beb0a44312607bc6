// The launches that hit under drag, or in an engine.
//
// Each takes the arguments of its namesake for a vacuum, with a model after the gravity: a
// `linear_drag<V>`, a `quadratic_drag<V>` or a `step_model`. Each fails as its namesake does, and
// with the model's own errors, which `fly_for` lists.
#pragma once

#include <onager/ballistics/aim_linear.hpp>
#include <onager/ballistics/aim_quadratic.hpp>
#include <onager/ballistics/flight.hpp>

namespace onager {
namespace detail {

/// One launch, from the caller's arguments to its velocity and time.
template <class Goal, class V, class Model>
result<launch<dimension_of<V>, real_of<V>>> aim_under(const Model& model, Goal goal, V start, V end,
                                                      vec_for<V> pull, bool pull_allowed) noexcept {
    using T = real_of<V>;
    if (!(all_finite(to_vec(start)) && all_finite(to_vec(end)) && all_finite(pull) &&
          is_finite(goal.value))) {
        return error::non_finite_input;
    }
    if (!pull_allowed) return error::negative_gravity;
    if (const error fault = fault_of_model(model); fault != error::none) return fault;

    const aim_problem<dimension_of<V>> problem{to_wide(end) - to_wide(start),
                                               gravity_along(convert<double>(pull)),
                                               static_cast<double>(epsilon<T>)};
    if (!all_zero(problem.offset) && !is_moderate(dot(problem.offset, problem.offset))) {
        return error::out_of_range;
    }
    if (const error fault = goal.fault_of(problem); fault != error::none) return fault;
    const aimed<dimension_of<V>> wide = aim(goal, problem, detail::medium_of<V>(model));
    if (!wide) return wide.error();
    if (!fits<T>(*wide)) return error::out_of_range;
    const launch<dimension_of<V>, T> answer{convert<T>(wide->velocity),
                                            static_cast<T>(wide->duration)};
    const error objection =
        objection_of(model, convert<double>(answer.velocity), problem.gravity.pull, wide->duration);
    if (objection != error::none) return objection;
    return answer;
}

/// `aim_under`, kept out of the way of a closed form that seldom needs it.
template <class Model, class... Arguments>
ONAGER_COLD auto aim_carefully(const Model& model, Arguments... arguments) noexcept {
    return detail::aim_under(model, arguments...);
}

/// A quick test that a finite launch needs no further check.
template <class V, class Point, class T>
ONAGER_INLINE bool surely_flies(const linear_drag<V>& drag, const Point& /*velocity*/,
                                const Point& /*gravity*/, T /*duration*/) noexcept {
    return drag.rate >= 0;
}
template <class Point, class T>
ONAGER_INLINE bool surely_flies(const step_model& engine, const Point& velocity,
                                const Point& gravity, T duration) noexcept {
    return engine && duration > 0 &&
           engine.is_well_within_limits(static_cast<double>(dot(velocity, velocity)),
                                        static_cast<double>(dot(gravity, gravity)),
                                        static_cast<double>(duration));
}

template <class V, class G, class Model>
ONAGER_INLINE result<flight<V, Model>>
flight_of(const launch<dimension_of<V>, scalar_of<V>>& answer, const V& start, const V& end,
          const G& gravity, const Model& model) noexcept {
    return built_by{[&] {
        return flight<V, Model>{start,
                                from_vec<V>(answer.velocity),
                                from_vec<V>(gravity.vector()),
                                model,
                                answer.duration,
                                end};
    }};
}

template <class Goal, class V, class G, class Model>
ONAGER_INLINE result<flight<V, Model>> solve_under(const Model& model, Goal goal, const V& start,
                                                   const V& end, const G& given) noexcept {
    const auto gravity = detail::gravity_of<V>(given);
    const auto answer =
        detail::aim_under(model, goal, start, end, gravity.vector(), gravity.is_allowed());
    if (!answer) return answer.error();
    return detail::flight_of(*answer, start, end, gravity, model);
}

} // namespace detail

/// The flight from `start` that is at `end` after `duration`. In an engine that may be between two
/// steps; a whole number of steps puts the body on the target at a step.
template <class V, class Model, class Gravity = V, detail::if_model<Model, V> = 0>
ONAGER_INLINE result<flight<V, Model>>
launch_in_time(const V& start, const detail::same_as<V>& end, detail::real_of<V> duration,
               const Gravity& gravity, const Model& model) noexcept {
    using namespace detail;
    const time_goal goal{static_cast<double>(duration)};
    if constexpr (std::is_same_v<Model, quadratic_drag<V>>) {
        return detail::solve_under(model, goal, start, end, gravity);
    } else {
        // The closed form, in the caller's precision. A bad input spoils one of the tests below.
        const auto down = detail::gravity_of<V>(gravity);
        const auto w = detail::weights_at<V>(model, duration);
        const vec_for<V> aim =
            to_vec(end) - to_vec(start) - detail::pull_in<V>(model, down.vector()) * w.drop;
        launch<dimension_of<V>, scalar_of<V>> answer{aim * (1 / w.carry), duration};
        const bool solved = is_moderate(w.carry) && is_finite(sum_of(answer.velocity)) &&
                            down.is_allowed() &&
                            surely_flies(model, answer.velocity, down.vector(), duration);
        if (!solved) {
            const auto careful =
                detail::aim_carefully(model, goal, start, end, down.vector(), down.is_allowed());
            if (!careful) return careful.error();
            answer = *careful;
        }
        return detail::flight_of(answer, start, end, down, model);
    }
}

/// The flight from `start` that hits `end`, with its launch velocity at `elevation`. In a crosswind
/// it heads upwind of the target, but never away from it. A wind may allow two such flights; under
/// linear drag this is the quicker.
///
/// Fails also with `defeated_by_wind`.
template <class V, class Angle, class Model, class Gravity = V, detail::if_model<Model, V> = 0>
result<flight<V, Model>> launch_at_angle(const V& start, const detail::same_as<V>& end,
                                         Angle elevation, const Gravity& gravity,
                                         const Model& model) noexcept {
    const auto degrees = static_cast<double>(detail::degrees_of<detail::real_of<V>>(elevation));
    return detail::solve_under(model, detail::angle_goal{degrees}, start, end, gravity);
}

/// The flight from `start` that hits `end`, leaving at `speed` over the ground. Near the greatest
/// range the two arcs merge, and past it this fails with `out_of_reach`.
template <class V, class Model, class Gravity = V, detail::if_model<Model, V> = 0>
result<flight<V, Model>> launch_at_speed(const V& start, const detail::same_as<V>& end,
                                         detail::real_of<V> speed, const Gravity& gravity,
                                         const Model& model, arc which = arc::low) noexcept {
    return detail::solve_under(model, detail::speed_goal{static_cast<double>(speed), which}, start,
                               end, gravity);
}

/// The flight from `start` that peaks `height` above it and comes down on `end`, under linear drag
/// or in an engine, where the peak is the highest step. With `end` at `start` it is a jump.
///
/// Fails also with `defeated_by_wind`, in an updraft that nothing falls through.
template <class V, class Model, class Gravity = V, detail::if_model<Model, V> = 0>
result<flight<V, Model>> launch_with_apex(const V& start, const detail::same_as<V>& end,
                                          detail::real_of<V> height, const Gravity& gravity,
                                          const Model& model) noexcept {
    static_assert(!std::is_same_v<Model, quadratic_drag<V>>,
                  "Onager: under quadratic drag, launch by time, angle or speed");
    return detail::solve_under(model, detail::apex_goal{static_cast<double>(height)}, start, end,
                               gravity);
}

} // namespace onager
