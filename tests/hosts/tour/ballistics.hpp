// Every call of ballistics.hpp that works on parabolas.
#pragma once

#include "scene.hpp"

#include <array>

namespace tour {

template <class V>
void visit_launches(const scene<V>& s) {
    NOTE_CALL(launch_at_angle, s.start, s.target, onager::degrees(50.F), s.gravity);
    NOTE_CALL(launch_at_speed, s.start, s.target, 20, s.gravity, arc::high);
    NOTE_CALL(launch_in_time, s.start, s.target, 2, s.gravity);
    NOTE_CALL(launch_at_horizontal_speed, s.start, s.target, 8, s.gravity);
    NOTE_CALL(launch_with_least_speed, s.start, s.target, s.gravity);
    NOTE_CALL(launch_with_apex, s.start, s.target, 9, s.gravity);
    NOTE_CALL(launch_lob, s.start, s.target, 3, s.gravity);
    NOTE_CALL(launch_arriving_at, s.start, s.target, onager::radians(-1.0), s.gravity);
    NOTE_CALL(launch_over, s.start, s.target, 8, 9, s.gravity);
    NOTE_CALL(launch_choosing_gravity, s.start, s.target, 8, 9, s.gravity);
    NOTE_CALL(launch_nearest, s.start, s.target, 10, s.gravity);
    NOTE_CALL(in_reach, s.start, s.target, 20, s.gravity);
    NOTE_CALL(velocity_from, s.onward, onager::degrees(30), 20, s.gravity);
    NOTE_CALL(jump_velocity, 5, s.gravity);
    NOTE(TOUR_CALL(design_jump, 2.F, 0.5F)->speed);
    NOTE(TOUR_CALL(greatest_range, 10.F, 20, s.gravity)->range);
    NOTE(TOUR_CALL(greatest_range_on_slope, 10.F, onager::degrees(20), s.gravity)->elevation);

    // Only the start names the vector type.
    if constexpr (dimension_of<V> == 2) {
        NOTE_CALL(launch_at_speed, s.start, {21, 7}, 20, 9.8);
        NOTE_CALL(launch_at_speed, s.start, {21, 7}, 20, {0, -10});
    } else {
        NOTE_CALL(launch_at_speed, s.start, {21, 7, 9}, 20, {0, 0, -10});
    }

    const auto timed = TOUR_CALL(launch_in_time, s.start, s.target, 2, s.gravity);
    EXPECT(timed && aabb{s.zero, timed->velocity} == aabb{s.zero, s.at(10, 12.5, 3)});
    const auto weak = TOUR_CALL(launch_at_speed, s.start, s.target, 5, s.gravity);
    EXPECT(weak.error() == error::out_of_reach && *TOUR_CALL(describe, weak.error()) == 'T');
}

template <class V>
void visit_moving_targets(const scene<V>& s) {
    const trajectory<V> truck{s.target, s.at(-3, 0, 1), s.zero};
    const auto shots = TOUR_CALL(intercept, s.start, truck, 25, s.gravity);
    EXPECT(shots.size() == 2);
    for (const shot<V> each : shots) {
        NOTE(each, shots.front(), shots.back());
    }
    NOTE(TOUR_CALL(intercept, s.start, truck, 25, s.gravity, s.start)[0]);
    NOTE_CALL(intercept_in_time, s.start, truck, 2, s.gravity);
    NOTE_CALL(intercept_with_apex, s.start, truck, 9, s.gravity);
}

template <class V>
void visit_landmarks(const scene<V>& s) {
    const shot<V> hop = s.path.until(2);
    NOTE(hop, s.path.position_at(1), s.path.velocity_at(1), hop.position_at_fraction(0.25));
    NOTE_CALL(apex, s.path);
    NOTE_CALL(highest_point, hop);
    NOTE_CALL(bounding_box, hop);
    const auto times = TOUR_CALL(times_at_height, s.path, 3);
    NOTE(times.rising, times.falling);
}

template <class V>
void visit_arc_casts(const scene<V>& s) {
    const plane ground{s.zero, s.at(0, 1, 0)};
    const circle<V> pellet{s.zero, 0.5};
    NOTE_CALL(cast_arc, s.wall, s.path, 9);
    NOTE_CALL(cast_arc, s.wall, s.path, 9, s.shell);
    NOTE_CALL(cast_arc, ground, s.path, 9);
    NOTE_CALL(cast_arc, ground, s.path, 9, s.shell);
    NOTE_CALL(cast_arc, ground, s.path, 9, pellet);
    NOTE_CALL(cast_arc, s.dome, s.path, 9);
    NOTE_CALL(cast_arc, s.dome, s.path, 9, pellet);

    const std::array<aabb<V>, 2> level{s.wall, s.floor};
    NOTE_CALL(is_clear, s.path.until(2), level);
    NOTE_CALL(launch_past, s.start, s.target, 20, s.gravity, level, s.shell);

    std::array<bounce<V>, 4> bounces{};
    const auto outcome = TOUR_CALL(predict_bounces, s.path, 4, level, {0.5, 0.125}, bounces);
    EXPECT(outcome && outcome->impacts >= 2);
    NOTE(outcome->why, outcome->t, outcome->position, outcome->velocity, outcome->last_leg);
    NOTE(bounces[1].t, bounces[1].leg, bounces[1].normal, bounces[1].velocity, bounces[1].index);
    NOTE(TOUR_CALL(predict_throw, s.path, 6, level, {0, 0.125})->position);
}

template <class V>
void visit_ballistics(const scene<V>& s) {
    tour::visit_launches(s);
    tour::visit_moving_targets(s);
    tour::visit_landmarks(s);
    tour::visit_arc_casts(s);
}

} // namespace tour
