// Under -ffast-math the optimiser takes every number to be finite. Onager must still refuse those
// that are not, and give the same answers to those that are.
#include "tour/tour.hpp"

#include <cstdint>
#include <cstring>
#include <vector>

#ifndef __FAST_MATH__
#error "Build this file with -ffast-math"
#endif

namespace tour {
namespace {

using V = glm::vec2;

/// Hidden from the optimiser, as a number from a game's data is.
float from_bits(std::uint32_t bits) {
    const volatile std::uint32_t hidden = bits;
    const std::uint32_t read = hidden;
    float number = 0;
    std::memcpy(&number, &read, sizeof number);
    return number;
}

void refuse_in_solvers(const scene<V>& s, float bad) {
    const V lost{bad, 1};
    const error cause = error::non_finite_input;
    EXPECT(launch_at_angle(s.start, lost, degrees(45), s.gravity).error() == cause);
    EXPECT(launch_at_angle(s.start, s.target, degrees(bad), s.gravity).error() == cause);
    EXPECT(launch_at_speed(s.start, s.target, bad, s.gravity).error() == cause);
    EXPECT(launch_at_speed(s.start, s.target, 30, bad).error() == cause);
    EXPECT(launch_in_time(s.start, s.target, bad, s.gravity).error() == cause);
    EXPECT(launch_with_least_speed(lost, s.target, s.gravity).error() == cause);
    EXPECT(launch_with_apex(s.start, s.target, bad, s.gravity).error() == cause);
    EXPECT(launch_lob(s.start, s.target, 1, lost).error() == cause);
    EXPECT(launch_over(s.start, s.target, 8, bad, s.gravity).error() == cause);
    EXPECT(launch_nearest(s.start, lost, 10, s.gravity).error() == cause);
    EXPECT(velocity_from(lost, degrees(30), 20, s.gravity).error() == cause);
    EXPECT(intercept(s.start, {s.target, lost, s.zero}, 25, s.gravity).error() == cause);
    EXPECT(launch_in_time(s.start, lost, 2, s.gravity, linear_drag<V>{1}).error() == cause);
    EXPECT(launch_in_time(s.start, s.target, 2, s.gravity, linear_drag{1, lost}).error() == cause);
    EXPECT(!step_model::godot(bad) && !samples_every(s.path.until(2), bad));
    EXPECT(!cast_ray(s.wall, lost, s.onward) && !cast_ray(s.dome, lost, s.onward));
    EXPECT(!sweep(s.crate, lost, s.wall) && !cast_arc(s.wall, {s.start, lost, s.gravity}, 9));
    EXPECT(move_and_slide(s.crate, lost, onager::span{&s.wall, 1}).error() == cause);

    world<V> arena;
    EXPECT(arena.add(body<V>::platform(s.crate, lost)).error() == cause);
    EXPECT(arena.add(body<V>::wall({s.zero, lost})).error() == cause);
    EXPECT(arena.set_gravity(lost).error() == cause && arena.step(bad).error() == cause);

    std::vector<V> ends(batch_size, s.target);
    ends[2] = ends.back() = lost;
    std::vector<V> velocities(batch_size);
    std::vector<float> times(batch_size);
    std::vector<error> errors(batch_size);
    const auto solved =
        batch::launch_at_speed(s.start, ends, 30, s.gravity, arc::low, velocities, times, errors);
    EXPECT(*solved == batch_size - 2 && errors[2] == cause && errors.back() == cause);
}

/// A NaN in each bound in turn, of boxes that would otherwise meet everything.
void miss_in_searches(const scene<V>& s, float nan) {
    const aabb<V> all{{-99, -99}, {99, 99}};
    std::vector<aabb<V>> boxes(43, all);
    for (std::size_t i = 2; i < boxes.size(); ++i) {
        (i % 4 < 2 ? boxes[i].min : boxes[i].max)[static_cast<int>(i % 2)] = nan;
        EXPECT(!is_valid(boxes[i]) && !overlaps(boxes[i], s.wall) && !contains(boxes[i], s.start));
        EXPECT(!overlaps(s.ball, boxes[i]) && !cast_ray(boxes[i], s.start, s.onward));
        EXPECT(!sweep(s.crate, s.onward, boxes[i]) && !cast_arc(boxes[i], s.path, 9));
    }
    EXPECT(!is_valid(aabb<V>::from_position_size(s.start, {nan, 1})));

    std::vector<std::uint32_t> found(boxes.size());
    EXPECT(*batch::overlapping(s.wall, boxes, found) == 2);
    EXPECT(*batch::cast_ray_all(boxes, s.start, s.onward, found) == 2);
    struct rectangle {
        float x, y, w, h;
    };
    std::vector<rectangle> rectangles(43, {0, 0, 99, 99});
    rectangles[1].x = rectangles[6].y = rectangles[9].w = rectangles[42].h = nan;
    EXPECT(*batch::overlapping(s.wall, rectangles, found) == 39);
    pair_finder<V> finder;
    const pair_list pairs = finder.find(boxes);
    EXPECT(pairs.size() == 1 && pairs.invalid_count() == 41);
    box_index<V> index;
    EXPECT(index.build(boxes) && index.invalid_count() == 41);
    EXPECT(*index.overlapping(s.wall, found) == 2 && !index.nearest({nan, 0}));
}

} // namespace

void visit_hosts() {
    const scene<V> s;
    const float nan = from_bits(0x7FC0'0000);
    for (const float bad : {nan, from_bits(0x7F80'0000), from_bits(0xFF80'0000)}) {
        refuse_in_solvers(s, bad);
    }
    miss_in_searches(s, nan);
    visit_vector<V>("glm::vec2 under -ffast-math");
}

} // namespace tour
