// Every call of ballistics.hpp that samples a flight, or aims through drag or an engine.
#pragma once

#include "scene.hpp"

#include <type_traits>
#include <vector>

namespace tour {

template <class V, class Flight>
void visit_sampling(const scene<V>& s, const Flight& path) {
    for (const V point : TOUR_CALL(samples, path, 3)) {
        NOTE(point);
    }
    const auto every = TOUR_CALL(samples_every, path, 0.375);
    NOTE(every.size(), every[1], every.time_of(2));

    std::vector<V> points(64, s.zero);
    NOTE(TOUR_CALL(sample, path, points), points[5]);
    NOTE(TOUR_CALL(sample_every, path, 0.375, points), points[2]);
    NOTE(TOUR_CALL(sample_spaced, path, 3, points, 1), points[3]);
    NOTE(TOUR_CALL(sample_within, path, 0.25, points), points[0]);
    NOTE_CALL(sample_evenly, path, 3, [](const waypoint<V>& point) { NOTE(point); });
    NOTE_CALL(arc_length, path);
    NOTE_CALL(time_at_distance, path, 5);
    NOTE_CALL(heading_at, path, 1);
    if constexpr (dimension_of<V> == 2) NOTE_CALL(rotation_at, path, 1);
}

template <class V, class Model>
void visit_model(const scene<V>& s, const Model& model) {
    NOTE_CALL(launch_in_time, s.start, s.target, 2, s.gravity, model);
    NOTE_CALL(launch_at_angle, s.start, s.target, onager::degrees(50), s.gravity, model);
    NOTE_CALL(launch_at_speed, s.start, s.target, 25, s.gravity, model, arc::high);
    if constexpr (!std::is_same_v<Model, quadratic_drag<V>>) {
        NOTE_CALL(launch_with_apex, s.start, s.target, 9, s.gravity, model);
    }
    NOTE_CALL(fly_to_height, s.path, -2, model);

    const auto flown = TOUR_CALL(fly_for, s.path, 2, model);
    NOTE(flown, flown->position_at(1), flown->velocity_at(1), flown->position_at_fraction(0.25));
    NOTE_CALL(highest_point, *flown);
    tour::visit_sampling(s, *flown);
}

template <class V>
void visit_flight(const scene<V>& s) {
    const V wind = s.at(-2, 0, 1);
    tour::visit_sampling(s, s.path.until(2));
    tour::visit_model(s, linear_drag{0.25, wind});
    tour::visit_model(s, quadratic_drag<V>::with_terminal_speed(40, 10, wind));
    tour::visit_model(s, step_model::box2d_2(1 / 64.0, 0.125).with_speed_cap(200));
    NOTE(linear_drag<V>::with_terminal_speed(40, 10).wind, quadratic_drag{0.5, wind}.wind);

    const double h = 1 / 64.0;
    for (const step_model& engine :
         {step_model::box2d_3(h), step_model::chipmunk(h), step_model::bullet(h),
          step_model::physx(h, 0.5), step_model::jolt(h), step_model::godot(h),
          step_model::godot_jolt(h), step_model::semi_implicit_euler(h),
          step_model::explicit_euler(h)}) {
        NOTE_CALL(fly_for, s.path, 2, engine);
    }
}

} // namespace tour
