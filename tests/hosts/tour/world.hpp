// Every call of world.hpp.
#pragma once

#include "scene.hpp"

#include <vector>

namespace tour {

template <class V>
void note_contact(const contact<V>& c) {
    NOTE(c.a.tag, c.b.tag, c.normal, c.time, c.impulse, c.surface_velocity, c.reason);
}

template <class V>
void visit_world_queries(const scene<V>& s, const onager::world<V>& arena) {
    const auto note_body = [&](body_id id) { NOTE(arena.tag(id)); };
    std::vector<body_id> found(8);
    NOTE(arena.overlapping(s.wall, found));
    arena.overlapping(s.dome, note_body);
    arena.containing(s.wall.center(), note_body);
    NOTE(arena.cast_ray(s.start, s.onward));
    NOTE(arena.cast_segment(s.start, s.target));
    NOTE(arena.sweep(s.crate, s.onward));
    NOTE(arena.cast_arc(s.path, 3));
    NOTE(arena.cast_arc(s.path, 3, s.shell));

    std::vector<bounce<V>> bounces(1);
    NOTE(arena.predict_bounces(s.path, 2, {0.5, 0}, bounces)->position);
    NOTE(arena.predict_throw(s.path, 6, {0, 0.125})->position);
    NOTE(arena.nearest(s.target)->point);
    NOTE(arena.tag(arena.body_at(bounces[0].index)));
}

template <class V>
void visit_world_steps(const scene<V>& s) {
    onager::world<V> arena;
    arena.set_pair_limit(100);
    arena.set_iteration_limit(8);
    if constexpr (dimension_of<V> == 2) EXPECT(arena.set_gravity(10));
    EXPECT(arena.set_gravity(s.gravity));
    const body_id ground = arena.add(body<V>::wall(s.floor, {2}, 1));
    arena.add(body<V>::wall(s.wall, {2}, 2));
    const body_id lift =
        arena.add(body<V>::platform(onager::translate(s.crate, s.target), s.start, {2}, 3));
    tour::visit_world_queries(s, arena);

    body<V> thrown;
    thrown.box = s.crate;
    thrown.velocity = s.onward;
    thrown.tag = 4;
    const body_id id = arena.add(thrown);

    arena.on_begin = [](const contact<V>& c) { tour::note_contact<V>(*c.between(2, 1)); };
    arena.on_pre_solve = [](contact<V>& c) { return c.depth == 0; };
    arena.on_post_solve = [](const contact<V>& c) { tour::note_contact(c); };
    arena.on_separate = arena.on_post_solve;
    for (int frame = 0; frame < 6; ++frame) {
        NOTE(arena.step(0.125));
        NOTE(arena.box(id), arena.velocity(id));
        for (const auto& event : arena.events()) {
            NOTE(event.is_begin(), event.normal);
        }
    }
    for (const auto& touch : arena.contacts()) {
        tour::note_contact(touch);
    }
    // It has hit the wall, and slid down to the floor.
    EXPECT(arena.ground(id) == ground && vector_traits<V>::get(arena.box(id).max, 0) == 9);

    EXPECT(arena.set_velocity(id, s.start) && arena.teleport(id, s.neighbour));
    EXPECT(arena.teleport(id, s.target) && arena.set_filter(id, {4}));
    EXPECT(arena.set_enabled(lift, false) && !arena.is_enabled(lift));
    EXPECT(arena.remove(ground) && !arena.contains(ground) && arena.size() == 3);
    NOTE(arena.step(0.125));
    NOTE(arena.gravity(), arena.get(id).velocity);
    for (const body_id each : arena.bodies()) {
        NOTE(arena.try_box(each));
    }
}

template <class V>
void visit_sliding(const scene<V>& s) {
    const std::vector<aabb<V>> level{s.wall, s.floor};
    const V motion = s.at(20, -4, 1);
    const auto moved = TOUR_CALL(move_and_slide, s.crate, motion, level);
    EXPECT(moved && moved->touches().size() == 2 && moved->stopped_by(s.at(0, 1, 0)));
    NOTE(moved->box, moved->clip(motion), moved->touches()[0].normal, moved->touches()[1].t);

    box_index<V> index;
    EXPECT(index.build(level));
    NOTE(TOUR_CALL(move_and_slide, s.crate, motion, index)->box);
}

template <class V>
void visit_world(const scene<V>& s) {
    tour::visit_world_steps(s);
    tour::visit_sliding(s);
}

} // namespace tour
