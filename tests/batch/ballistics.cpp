// The arrays here are exactly as long as their items, so AddressSanitizer sees any stray access.
#include "hosts.hpp"

#include <onager/batch.hpp>

#include <vector>

namespace {

using namespace test;
using onager::error;
namespace batch = onager::batch;

/// Contraction may differ between a single call and a batch.
constexpr double rounding = 2e-4;

TEST_CASE_TEMPLATE("batch launches equal single ones, bad items included", V, glm::vec2, glm::vec3,
                   glm::dvec3) {
    using T = typename V::value_type;
    draws draw{1};
    V gravity{1};
    gravity.y = -10;
    for (std::size_t count = 0; count < 40; ++count) {
        std::vector<V> ends(count), velocities(count);
        std::vector<onager::angle<T>> angles(count);
        std::vector<T> speeds(count), durations(count);
        std::vector<error> errors(count);
        for (std::size_t i = 0; i < count; ++i) {
            const V unusual[] = {V{test::nan<T>}, V{0}, V{inf<T>}, gravity * T(-1),
                                 gravity * T(1e20)};
            ends[i] = draw.integer(0, 3) ? draw.vector<V>(-30, 30) : unusual[draw.integer(0, 4)];
            angles[i] = onager::degrees(draw.integer(0, 5) ? draw.between(-60, 100) : 90);
            speeds[i] = static_cast<T>(draw.between(-2, 30));
        }
        const auto compare = [&](onager::result<std::size_t> solved, auto single) {
            std::size_t expected = 0;
            for (std::size_t i = 0; i < count; ++i) {
                const onager::result<onager::shot<V>> shot = single(i);
                expected += bool{shot};
                CHECK(errors[i] == shot.error());
                CHECK(durations[i] ==
                      about(static_cast<double>(shot ? shot->duration : 0), rounding));
                if (durations[i] < 1000)
                    CHECK(close_to(velocities[i], shot ? shot->velocity : V{0}, rounding));
            }
            CHECK(*solved == expected);
        };
        compare(batch::launch_at_angle(V{0}, ends, angles, gravity, velocities, durations, errors),
                [&](std::size_t i) {
                    return onager::launch_at_angle(V{0}, ends[i], angles[i], gravity);
                });
        const auto which = count % 2 ? onager::arc::low : onager::arc::high;
        velocities = ends; // in place
        compare(batch::launch_at_speed(V{0}, velocities, speeds, gravity, which, velocities,
                                       durations, errors),
                [&](std::size_t i) {
                    return onager::launch_at_speed(V{0}, ends[i], speeds[i], gravity, which);
                });
    }
}

TEST_CASE("a launch reads and writes components, members and unpacked vectors") {
    struct turret {
        int id;
        backwards2 position, velocity;
        float time;
    };
    constexpr std::size_t count = 19;
    std::vector<turret> turrets(count);
    std::vector<float> xs(count), ys(count), radians(count, std::atan(1.F));
    std::vector<error> errors(count);
    for (std::size_t i = 0; i < count; ++i) {
        turrets[i].position.x = static_cast<float>(i);
        xs[i] = static_cast<float>(i) - 10;
    }
    const auto times = batch::field(turrets, &turret::time);
    CHECK(*batch::launch_at_angle(batch::field(turrets, &turret::position),
                                  batch::components(xs, ys), batch::in_radians(radians), 9.8,
                                  batch::field(turrets, &turret::velocity), times,
                                  errors) == count);
    CHECK(*batch::launch_at_angle(glm::vec2{0}, glm::vec2{10, 0},
                                  std::vector(count, onager::radians(radians[0])), {0, -9.8F},
                                  batch::components(xs, ys), times, errors) == count);
    for (std::size_t i = 0; i < count; ++i) {
        CHECK(close_to(glm::vec2{turrets[i].velocity.x, turrets[i].velocity.y}, {-7, 7}, 1e-6));
        CHECK(close_to(glm::vec2{xs[i], ys[i]}, {7, 7}, 1e-6));
        CHECK(turrets[i].time == about(10 / 7.0, 1e-6));
    }
}

TEST_CASE("arrays that do not fit are refused, and nothing is written") {
    using glm::vec2;
    const std::vector<vec2> nine(9, vec2{5, 0}), eight(8);
    std::vector<vec2> out(9);
    std::vector<float> times(9), few(8);
    std::vector<error> errors(9);
    const auto cause = [&](const auto& starts, auto&& velocities, auto&& durations,
                           onager::span<error> codes) {
        return batch::launch_at_speed(starts, nine, 20, 10, onager::arc::low, velocities, durations,
                                      codes)
            .error();
    };
    CHECK(cause(eight, out, times, errors) == error::length_mismatch);
    CHECK(cause(nine, out, few, errors) == error::output_too_short);
    CHECK(cause(nine, out, times, {errors.data(), 8}) == error::output_too_short);
    CHECK(cause(nine, batch::components(times, few), times, errors) == error::output_too_short);
    const auto shot = onager::trajectory<vec2>{{1, 1}, {1, 1}, {0, -1}}.until(9);
    CHECK(batch::positions_at(shot, times, onager::span{out.data(), 8}).error() ==
          error::output_too_short);
    CHECK(batch::sample_every(shot, 1, out).error() == error::output_too_short);
    CHECK(out == std::vector<vec2>(9));
}

TEST_CASE_TEMPLATE("batch sampling equals single calls", V, glm::vec2, glm::vec3, glm::dvec2,
                   glm::dvec3) {
    using T = typename V::value_type;
    draws draw{2};
    for (const std::size_t count : {1U, 2U, 7U, 8U, 9U, 31U, 300U, 301U, 302U}) {
        std::vector<onager::trajectory<V>> paths(count);
        std::vector<T> times(count);
        for (std::size_t i = 0; i < count; ++i) {
            paths[i] = {draw.vector<V>(-9, 9), draw.vector<V>(-9, 9), draw.vector<V>(-9, 9)};
            times[i] = static_cast<T>(draw.between(0, 2));
        }
        std::vector<V> storage(count + count % 4);
        const onager::span out{storage.data() + count % 4, count}; // at every alignment
        const auto compare = [&](onager::result<std::size_t> written, auto single) {
            CHECK(*written == count);
            for (std::size_t i = 0; i < count; ++i) {
                CHECK(close_to(out[i], single(i), 1e-5));
            }
        };
        const auto shot = paths[0].until(2);
        compare(batch::positions_at(shot, times, out),
                [&](std::size_t i) { return shot.position_at(times[i]); });
        compare(batch::positions_at(paths, 1.5, out),
                [&](std::size_t i) { return paths[i].position_at(T(1.5)); });
        compare(batch::velocities_at(paths, times, out),
                [&](std::size_t i) { return paths[i].velocity_at(times[i]); });
        compare(batch::sample(shot, out),
                [&](std::size_t i) { return onager::samples(shot, count)[i]; });
        CHECK(out[0] == shot.origin);
        if (count > 1) CHECK(out[count - 1] == shot.end);
    }
}

TEST_CASE("particles in components fall under one gravity") {
    std::vector<float> xs(11, 1), ys(11, 2), x_out(11), y_out(11);
    const auto particles =
        batch::trajectories(glm::vec2{0, 5}, batch::components(xs, ys), glm::vec2{0, -4});
    CHECK(*batch::positions_at(particles, 3, batch::components(x_out, y_out)) == 11);
    CHECK(x_out == std::vector<float>(11, 3));
    CHECK(y_out == std::vector<float>(11, -7));
}

} // namespace
