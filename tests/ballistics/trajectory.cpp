#include "hosts.hpp"

#include <onager/ballistics.hpp>
#include <onager/geometry/predicates.hpp>

#include <array>
#include <vector>

namespace {

using namespace test;
using glm::dvec2;
using glm::vec2;
using onager::error;

constexpr onager::trajectory<plain2> tossed{{1, 2}, {10, 10}, {0, -10}};
static_assert(tossed.position_at(1).y == 7 && tossed.velocity_at(2).y == -10);
static_assert(onager::bounding_box(tossed.until(2)).max.y == 7);

TEST_CASE("a tween starts and ends exactly") {
    draws draw{1};
    for (int i = 0; i < 200; ++i) {
        const auto start = draw.vector<vec2>(-100, 100), end = draw.vector<vec2>(-100, 100);
        const auto shot = *onager::launch_at_speed(start, end, 100, 9.8, onager::arc::high);
        CHECK(shot.position_at_fraction(0) == start);
        CHECK(shot.position_at_fraction(1) == end);
        CHECK(shot.position_at_fraction(0.5F).x ==
              about(static_cast<double>(start.x + end.x) / 2, 1e-4));
    }
}

TEST_CASE("the apex is where a flight stops rising against its gravity") {
    const onager::trajectory<dvec2> screen{{0, 0}, {3, -20}, {0, 10}};
    CHECK(onager::apex(screen)->t == 2);
    CHECK(onager::apex(screen)->position == dvec2{6, -20});
    CHECK(onager::highest_point(screen.until(5)).t == 2);
    CHECK(onager::highest_point(screen.until(1)).position == dvec2{3, -15});

    const onager::trajectory<dvec2> diving{{1, 1}, {3, -4}, {0, -10}};
    CHECK_FALSE(onager::apex(diving));
    CHECK(onager::highest_point(diving.until(1)).position == dvec2{1, 1});
    CHECK_FALSE(onager::apex(onager::trajectory<dvec2>{{0, 0}, {1, 1}, {0, 0}}));
    CHECK_FALSE(onager::apex(onager::trajectory<dvec2>{{test::nan<double>, 0}, {1, 1}, {0, -1}}));
}

TEST_CASE("times at a height") {
    const onager::trajectory<dvec2> path{{5, 5}, {3, 4}, {0, -9.8}};
    CHECK_FALSE(onager::times_at_height(path, 2).rising);
    CHECK_FALSE(onager::times_at_height(path, 2).falling);
    CHECK_FALSE(onager::times_at_height(path, -2).rising);
    CHECK(*onager::times_at_height(path, -2).falling == about(1.1662928825));
    CHECK(*onager::times_at_height(path, 0).rising == 0);
    CHECK(*onager::times_at_height(path, 0).falling == about(8 / 9.8));
    CHECK(*onager::times_at_height(path, 16 / 19.6).falling == about(4 / 9.8, 1e-7));
    CHECK_FALSE(onager::times_at_height(path, test::nan<double>).falling);

    const onager::trajectory<vec2> bullet{{0, 0}, {0, 900}, {0, -0.001F}};
    CHECK(*onager::times_at_height(bullet, 9).rising == about(0.01, 1e-8));
    CHECK(*onager::times_at_height(onager::trajectory<vec2>{{0, 0}, {1, 0}, {0, -1}}, 0).falling ==
          0);
}

TEST_CASE("a flight reaches the height of its own apex") {
    draws draw{3};
    for (int i = 0; i < 500; ++i) {
        const onager::trajectory<vec2> path{
            {0, i % 2 ? 17.2F : 0}, {1, draw.between(1, 9)}, {0, -9.8F}};
        const auto times =
            onager::times_at_height(path, onager::apex(path)->position.y - path.origin.y);
        REQUIRE(times.rising);
        if (path.origin.y == 0) CHECK(times.rising == times.falling);
    }
}

TEST_CASE("the bounding box is what dense samples reach") {
    draws draw{2};
    for (int i = 0; i < 200; ++i) {
        using glm::dvec3;
        const onager::trajectory path{draw.vector<dvec3>(-9, 9), draw.vector<dvec3>(-9, 9),
                                      draw.vector<dvec3>(-9, 9)};
        dvec3 low = path.origin, high = path.origin;
        for (int k = 0; k <= 2000; ++k) {
            const double t = k / 1000.0;
            const dvec3 point = path.origin + path.velocity * t + path.acceleration * (t * t / 2);
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
        CHECK(close_to(onager::bounding_box(path.until(2)).min, low, 1e-5));
        CHECK(close_to(onager::bounding_box(path.until(2)).max, high, 1e-5));
    }
}

TEST_CASE("samples by count have exact ends and no drift") {
    const auto shot =
        *onager::launch_at_angle(vec2{0.1F, 0.2F}, {100.3F, 7.7F}, onager::degrees(50), 9.8);
    std::vector<vec2> points(100001);
    CHECK(*onager::sample(shot, points) == points.size());
    CHECK(points.front() == shot.origin);
    CHECK(points.back() == shot.end);
    CHECK(points[99000].x == about(0.1 + 100.2 * 0.99, 1e-6));
    const auto lazy = onager::samples(shot, points.size());
    CHECK(std::equal(lazy.begin(), lazy.end(), points.begin(), points.end(),
                     [](vec2 a, vec2 b) { return close_to(a, b, 1e-6); }));
    CHECK(onager::samples(shot, 0).empty());
    CHECK(onager::samples(shot, 1)[0] == shot.origin);
    CHECK(onager::samples(shot, 2)[1] == shot.end);
}

TEST_CASE("samples by step end on the end, once") {
    const onager::trajectory<vec2> path{{0, 0}, {1, 0}, {0, -1}};
    for (int steps = 1; steps < 500; ++steps) {
        const auto duration = static_cast<float>(steps / 60.0);
        CHECK(onager::samples_every(path.until(duration), 1 / 60.F).size() == steps + 1);
    }
    std::array<vec2, 5> points{};
    CHECK(*onager::sample_every(path.until(1.25F), 0.5F, points) == 4);
    CHECK(points[2] == vec2{1, -0.5});
    CHECK(points[3].x == 1.25F);
    CHECK(onager::samples_every(path.until(1.25F), 0.5F).time_of(3) == 1.25F);
    CHECK(onager::samples_every(path.until(1), 1e30F).size() == 2);
    CHECK(onager::samples_every(path.until(0), 1).size() == 1);
}

TEST_CASE("bad sampling requests are refused and write nothing") {
    const auto shot = onager::trajectory<vec2>{{1, 1}, {1, 0}, {0, -1}}.until(1);
    std::array<vec2, 3> points{};
    CHECK(onager::sample_every(shot, 0.25F, points).error() == error::output_too_short);
    CHECK(onager::sample_every(shot, 0, points).error() == error::step_not_positive);
    CHECK(onager::sample(shot.until(-1), points).error() == error::negative_duration);
    CHECK(onager::sample(shot.until(inf<float>), points).error() == error::non_finite_input);
    CHECK(points[0] == vec2{0, 0});
    CHECK(onager::samples_every(shot, test::nan<float>).error() == error::non_finite_input);
    CHECK(onager::samples_every(shot, 1e-30F).error() == error::too_many_samples);
    CHECK(onager::samples(shot, static_cast<std::size_t>(-1)).error() == error::too_many_samples);
    CHECK(onager::samples_every(shot, -1).empty());
}

} // namespace
