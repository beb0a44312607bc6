#include "hashes.hpp"

#include <onager/ballistics.hpp>

namespace hashes {

template <class V>
void feed(digest& hash, const onager::shot<V>& shot) {
    hash.add(shot.origin, shot.velocity, shot.acceleration, shot.duration, shot.end);
}

namespace {

/// Every eighth problem is scaled far up or down, which takes the solvers' careful paths.
template <class V>
void solve(section<V> of) {
    using T = typename V::value_type;
    draws<V> draw;
    for (int i = 0; i < 2000; ++i) {
        const T unit = i % 8 != 0 ? 1 : static_cast<T>(i % 16 == 0 ? 1e17 : 1e-17);
        const V start = draw.vector(-50, 50) * unit;
        const V end = draw.vector(-50, 50) * unit;
        const V gravity = draw.vector(-10, 10) * unit;
        const T speed = draw.between(0, 60) * unit;
        const T height = draw.between(0, 60) * unit;
        const T time = draw.between(0, 6);
        const auto angle = onager::degrees(draw.between(-90, 90));
        const onager::trajectory<V> target{end, draw.vector(-20, 20) * unit,
                                           draw.vector(-3, 3) * unit};

        of["launch_at_angle"].add(launch_at_angle(start, end, angle, gravity),
                                  launch_at_angle(start, end, onager::radians(time / 4), gravity));
        of["launch_arriving_at"].add(launch_arriving_at(start, end, angle, gravity));
        for (const onager::arc arc : {onager::arc::low, onager::arc::high}) {
            of["launch_at_speed"].add(launch_at_speed(start, end, speed, gravity, arc));
            of["launch_nearest"].add(launch_nearest(start, end, speed, gravity, arc));
        }
        of["launch_in_time"].add(onager::launch_in_time(start, end, time, gravity));
        of["launch_at_horizontal_speed"].add(
            onager::launch_at_horizontal_speed(start, end, speed, gravity));
        of["launch_with_least_speed"].add(onager::launch_with_least_speed(start, end, gravity));
        of["launch_with_apex"].add(onager::launch_with_apex(start, end, height, gravity));
        of["launch_lob"].add(onager::launch_lob(start, end, height, gravity));
        of["launch_over"].add(onager::launch_over(start, end, speed, height, gravity));
        of["launch_choosing_gravity"].add(
            onager::launch_choosing_gravity(start, end, speed, height, gravity));
        of["velocity_from"].add(velocity_from(end, angle, speed, gravity));
        of["jump_velocity"].add(onager::jump_velocity(height, gravity));

        for (const onager::shot<V>& shot : intercept(start, target, speed, gravity)) {
            of["intercept"].add(shot, shot.position_at_fraction(time / 6), bounding_box(shot));
        }
        of["intercept_in_time"].add(intercept_in_time(start, target, time, gravity));
        of["intercept_with_apex"].add(intercept_with_apex(start, target, height, gravity));
        for (const V point : samples(target.until(time), 5)) {
            of["samples"].add(point);
        }
    }
}

} // namespace

void solvers(digests& out) {
    for_each_vector(out, [](auto of) { solve(of); });
}

} // namespace hashes
