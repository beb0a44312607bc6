// Every call and view of batch.hpp.
#pragma once

#include "scene.hpp"

#include <cstdint>
#include <vector>

namespace tour {

inline constexpr std::size_t batch_size = 19; // whole registers and a tail, at any width

template <class V>
void visit_batch_launches(const scene<V>& s) {
    using T = scalar_of<V>;
    std::vector<V> ends;
    for (std::size_t i = 0; i < batch_size; ++i) {
        const auto n = static_cast<double>(i);
        ends.push_back(s.at(15 + n, 7 - n, n / 2));
    }
    std::vector<V> out(batch_size, s.zero);
    std::vector<T> times(batch_size);
    std::vector<T> pulls(batch_size);
    std::vector<error> errors(batch_size);
    const std::vector<T> fifty(batch_size, 50);
    const std::vector<T> steep(batch_size, -1);
    const V& g = s.gravity;

    const auto all_solved = [&](result<std::size_t> solved) {
        for (std::size_t i = 0; i < batch_size; ++i) {
            NOTE(out[i], times[i]);
        }
        return solved && *solved == batch_size;
    };
    EXPECT(all_solved(
        batch::launch_at_angle(s.start, ends, batch::in_degrees(fifty), g, out, times, errors)));
    EXPECT(
        all_solved(batch::launch_at_speed(s.start, ends, fifty, g, arc::low, out, times, errors)));
    EXPECT(all_solved(batch::launch_in_time(s.start, ends, 2, g, out, times, errors)));
    EXPECT(all_solved(batch::launch_at_horizontal_speed(s.start, ends, 8, g, out, times, errors)));
    EXPECT(all_solved(batch::launch_with_least_speed(s.start, ends, g, out, times, errors)));
    EXPECT(all_solved(batch::launch_with_apex(s.start, ends, 9, g, out, times, errors)));
    EXPECT(all_solved(batch::launch_lob(s.start, ends, 3, g, out, times, errors)));
    EXPECT(all_solved(
        batch::launch_arriving_at(s.start, ends, batch::in_radians(steep), g, out, times, errors)));
    EXPECT(all_solved(batch::launch_over(s.start, ends, 8, 9, g, out, times, errors)));
    EXPECT(all_solved(
        batch::launch_choosing_gravity(s.start, ends, 8, 9, g, out, times, pulls, errors)));
    NOTE(pulls.front(), pulls.back());
}

template <class V>
void visit_batch_sampling(const scene<V>& s) {
    using T = scalar_of<V>;
    std::vector<V> points(batch_size, s.zero);
    const auto note_points = [&](result<std::size_t> written) {
        NOTE(written);
        for (const V& point : points) {
            NOTE(point);
        }
    };
    note_points(batch::sample(s.path.until(2), points));
    note_points(batch::sample_every(s.path.until(2), 0.125, points));

    std::vector<trajectory<V>> paths;
    paths.reserve(points.size());
    for (const V& point : points) {
        paths.emplace_back(s.start, point, s.gravity);
    }
    note_points(batch::velocities_at(paths, 2, points));

    std::vector<T> xs(batch_size);
    std::vector<T> ys(batch_size);
    std::vector<T> zs(batch_size);
    const auto sparks = batch::trajectories(s.start, points, s.gravity);
    if constexpr (dimension_of<V> == 2) {
        NOTE(batch::positions_at(sparks, 1, batch::components(xs, ys)));
    } else {
        NOTE(batch::positions_at(sparks, 1, batch::components(xs, ys, zs)));
    }
    NOTE(xs[1], ys[9], zs[18]);

    std::vector<waypoint<V>> marks(batch_size, {0, s.zero});
    NOTE(batch::positions_at(s.path, xs, batch::field(marks, &waypoint<V>::position)));
    NOTE(marks[2], marks[18]);
}

template <class V>
void visit_batch_queries(const scene<V>& s) {
    const std::vector<actor<V>> actors = s.crowd();
    std::vector<aabb<V>> level;
    std::vector<V> corners;
    for (const actor<V>& each : actors) {
        level.push_back(each.box);
        corners.push_back(each.box.min);
    }
    std::vector<std::uint32_t> found(actors.size());
    const auto lists_some = [&](result<std::size_t> count) {
        for (std::size_t i = 0; count && i < *count; ++i) {
            NOTE(found[i]);
        }
        return count && *count > 0;
    };
    const auto box_of = &actor<V>::box;
    const auto filter_of = &actor<V>::filter;
    const V inside = actors[9].box.center();

    EXPECT(lists_some(batch::overlapping(s.wall, level, found)));
    EXPECT(lists_some(batch::overlapping(s.dome, actors, found, box_of, edges::open)));
    EXPECT(lists_some(batch::overlapping(s.wall, corners, found)));
    EXPECT(lists_some(batch::overlapping(s.wall, batch::boxes(s.zero, corners), found)));
    EXPECT(lists_some(batch::containing(inside, batch::circles(corners, 3), found)));
    EXPECT(lists_some(batch::cast_ray_all(level, s.start, s.onward, found)));
    EXPECT(lists_some(batch::cast_segment_all(level, s.start, s.target, found)));
    EXPECT(lists_some(batch::sweep_all(s.crate, s.onward, level, found)));
    EXPECT(lists_some(batch::cast_arc_all(level, s.path, 3, found)));
    NOTE(batch::cast_ray(level, s.start, s.onward));
    NOTE(batch::cast_segment(level, s.start, s.target));
    NOTE(batch::sweep(s.crate, s.onward, level));
    NOTE(batch::cast_arc(level, s.path, 3));

    const std::vector<std::uint64_t> bits(actors.size(), 2);
    EXPECT(lists_some(batch::interacting(actors[0].filter, actors, found, filter_of)));
    EXPECT(
        lists_some(batch::responding(actors[0].filter, actors, found, filter_of, rules::box2d{})));
    EXPECT(
        lists_some(batch::notified(actors[0].filter, batch::filters(bits, bits, bits, 0), found)));
}

template <class V>
void visit_batch(const scene<V>& s) {
    tour::visit_batch_launches(s);
    tour::visit_batch_sampling(s);
    tour::visit_batch_queries(s);
}

} // namespace tour
