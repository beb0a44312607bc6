// Every call of geometry.hpp.
#pragma once

#include "scene.hpp"

// GLM's matrices undefine these two, and the rest of the tour must still meet them.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <glm/mat4x4.hpp>
#pragma pop_macro("max")
#pragma pop_macro("min")

namespace tour {

template <class V>
void visit_boxes(const scene<V>& s) {
    NOTE(aabb<V>::from_corners(s.target, s.start));
    NOTE(aabb<V>::from_position_size(s.start, s.target));
    NOTE(aabb<V>::from_center_half_size(s.target, s.start));
    NOTE(s.crate.size(), s.crate.center(), s.crate == s.wall, s.crate != s.wall);
    NOTE(aabb{s.start, s.target});
    NOTE_CALL(is_valid, s.crate);
    NOTE_CALL(merge, s.crate, s.wall);
    NOTE_CALL(merge, s.crate, s.target);
    NOTE_CALL(expand, s.crate, s.start);
    NOTE_CALL(expand, s.crate, 2);
    NOTE_CALL(translate, s.crate, s.target);
    NOTE_CALL(transform, s.crate, glm::mat4{0, 1, 0, 0, -2, 0, 0, 0, 0, 0, 3, 0, 4, 5, 6, 1});

    NOTE_CALL(overlaps, s.crate, s.neighbour);
    NOTE_CALL(overlaps, s.wall, s.floor, edges::open);
    NOTE_CALL(contains, s.crate, s.start);
    NOTE_CALL(contains, s.crate, s.neighbour);
    NOTE_CALL(intersection, s.crate, s.neighbour);
    NOTE_CALL(penetration, s.crate, s.neighbour);
    NOTE_CALL(closest_point, s.crate, s.target);
    NOTE_CALL(distance, s.crate, s.wall);
    NOTE_CALL(distance, s.crate, s.target);
    NOTE_CALL(distance_squared, s.crate, s.wall);
    NOTE_CALL(distance_squared, s.crate, s.target);

    EXPECT(TOUR_CALL(distance, s.crate, s.wall) == 7);
}

template <class V>
void visit_circles(const scene<V>& s) {
    const sphere<V> pebble{s.at(2, 3.25, 4), 0.25};
    NOTE_CALL(bounding_box, circle{s.start, 2});
    NOTE_CALL(overlaps, s.ball, s.crate);
    NOTE_CALL(overlaps, s.wall, s.ball);
    NOTE_CALL(overlaps, s.ball, pebble);
    NOTE_CALL(contains, s.ball, pebble.center);
    NOTE_CALL(contains, s.ball, pebble);
    NOTE_CALL(contains, s.dome, s.crate);
    NOTE_CALL(contains, s.neighbour, pebble);
    NOTE_CALL(penetration, s.ball, s.crate);
    NOTE_CALL(penetration, s.crate, s.ball);
    NOTE_CALL(penetration, s.ball, pebble);
    NOTE_CALL(closest_point, s.ball, s.target);
    NOTE_CALL(distance, s.ball, s.wall);
    NOTE_CALL(distance, s.wall, s.ball);
    NOTE_CALL(distance, s.ball, s.target);
    NOTE_CALL(distance, s.ball, s.dome);
}

template <class V>
void visit_casts(const scene<V>& s) {
    NOTE_CALL(cast_ray, s.wall, s.start, s.onward);
    NOTE_CALL(cast_ray, s.dome, s.start, s.onward);
    NOTE_CALL(cast_segment, s.wall, s.start, s.target);
    NOTE_CALL(cast_segment, s.dome, s.start, s.target);
    NOTE_CALL(sweep, s.crate, s.onward, s.wall, s.start);

    const auto swept = TOUR_CALL(sweep, s.crate, s.onward, s.wall);
    const auto ray = TOUR_CALL(cast_ray, s.wall, s.start, s.at(16, 1, 1));
    NOTE(swept);
    EXPECT(swept && ray && ray->t == scalar_of<V>{0.5} && TOUR_CALL(comes_before, *swept, *ray));
}

template <class V>
void visit_geometry(const scene<V>& s) {
    tour::visit_boxes(s);
    tour::visit_circles(s);
    tour::visit_casts(s);
}

} // namespace tour
