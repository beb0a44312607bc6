// Arcs against boxes, planes and spheres.
#include "arc_scene.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

using namespace onager;
using namespace aiming;
using glm::dvec2;
using glm::vec3;

namespace {

bool hits_at(const std::optional<arc_hit<dvec2>>& found, double t, dvec2 normal) {
    return found && found->t == about(t) && found->normal.x == about(normal.x) &&
           found->normal.y == about(normal.y);
}

/// Checks a cast against `depth`, which is positive inside the obstacle: the flight is on the
/// surface and heading in at the hit, and at none of many earlier times is it inside. Gives whether
/// there was a hit.
template <class V, class Depth>
bool agrees_with(Depth depth, const std::optional<arc_hit<V>>& found, const trajectory<V>& path,
                 real max_time, real size) {
    const real until = found ? wide(found->t) : max_time;
    const real noise = 16 * ulp<V> * (size + travel(path, until));
    if (found && found->started_inside) {
        CHECK((found->t == 0 && depth(wide(path.origin)) > 0));
        return true;
    }
    real deepest = -1;
    for (int k = 0; k <= 128; ++k)
        deepest = std::max(deepest, depth(place(path, until * k / 128)));
    CHECK(deepest <= noise);
    if (!found) return false;
    const exact normal = wide(found->normal);
    const real speeds = norm(wide(path.velocity)) + norm(wide(path.acceleration)) * until;
    CHECK(std::abs(depth(place(path, until))) <= noise);
    CHECK(norm(wide(found->point) - place(path, until)) <= noise);
    CHECK(norm(wide(found->velocity) - pace(path, until)) <= 4 * ulp<V> * speeds);
    CHECK(std::abs(norm(normal) - 1) < 4 * ulp<V>);
    CHECK(inner(normal, pace(path, until)) <= 64 * ulp<V> * speeds);
    CHECK(std::abs(depth(wide(found->point) + normal * size) + size) <= noise);
    return true;
}

template <class V>
trajectory<V> some_flight(draws& draw, double size, double time) {
    trajectory<V> path{draw.within<V>(size), draw.within<V>(size / time),
                       draw.within<V>(size / time / time)};
    for (glm::length_t k = 0; k < V::length(); ++k) {
        if (draw.integer(0, 2) == 0) path.acceleration[k] = 0;
    }
    return path;
}

} // namespace

TEST_CASE("an arc hits a box that its samples miss") {
    const box2 post{{4, 0}, {4.1, 3.22}};
    const auto found = cast_arc(post, toss, 2);
    REQUIRE(hits_at(found, 0.4, {-1, 0}));
    CHECK(found->point.x == 4);
    CHECK(found->point.y == about(3.2));
    CHECK(found->velocity == dvec2{10, 6});
    CHECK((found->faces == 1 && !found->started_inside));
    for (int k = 0; k <= 8; ++k)
        CHECK_FALSE(contains(post, toss.position_at(k * 0.25)));
}

TEST_CASE("an arc that only touches a box does not hit it") {
    CHECK_FALSE(cast_arc(ground, toss, 1.9));
    CHECK_FALSE(cast_arc(ground, toss, 2));
    CHECK(hits_at(cast_arc(ground, toss, 2.1), 2, {0, 1}));
    CHECK_FALSE(cast_arc(box2{{-1, -1}, {1, 0}}, toss, forever));
    CHECK_FALSE(cast_arc(ground, {{0, 0}, {10, 0}, {-1, 0}}, forever));
    CHECK_FALSE(cast_arc(ground, {{0, 0}, {10, -0.0}, {-0.0, -0.0}}, forever));
    CHECK_FALSE(cast_arc(box2{{0, 5}, {20, 6}}, toss, forever));
    CHECK_FALSE(cast_arc(box2{{15, 0}, {20, 0}}, toss, forever));
}

TEST_CASE("arcs that start on or in a box") {
    CHECK(hits_at(cast_arc(ground, {{0, 0}, {10, 0}, {0, -10}}, 1), 0, {0, 1}));
    CHECK(hits_at(cast_arc(ground, {{0, 0}, {0, -1}, {0, 10}}, 1), 0, {0, 1}));
    const auto inside = cast_arc(ground, {{0, -0.75}, {0, 1}, {0, -10}}, 0);
    REQUIRE(hits_at(inside, 0, {0, -1}));
    CHECK((inside->started_inside && inside->faces == 0 && inside->point == dvec2{0, -0.75}));
}

TEST_CASE("arcs against flat, infinite and invalid boxes") {
    CHECK(hits_at(cast_arc(box2{{0, 0}, {30, 0}}, toss, 3), 2, {0, 1}));
    CHECK(hits_at(cast_arc(box2{{0, 3.75}, {30, 3.75}}, toss, 3), 0.5, {0, -1}));
    CHECK(hits_at(cast_arc(box2{{10, 3.75}, {30, 3.75}}, toss, 3), 1.5, {0, 1}));
    CHECK(hits_at(cast_arc(box2{{10, 0}, {10, 9}}, toss, 3), 1, {-1, 0}));
    CHECK(hits_at(cast_arc(box2{{-forever, -forever}, {forever, 0}}, toss, forever), 2, {0, 1}));
    CHECK(hits_at(cast_arc(box2{{-forever, 3.75}, {forever, forever}}, toss, 3), 0.5, {0, -1}));
    CHECK(cast_arc(box2{{20, -1}, {30, 0}}, toss, 3)->faces == 2);
    for (const double x : {bad, forever}) {
        CHECK_FALSE(cast_arc(box2{{x, -1}, {100, 0}}, toss, 3));
        CHECK_FALSE(cast_arc(box2{{-100, x}, {100, 0}}, toss, 3));
        CHECK_FALSE(cast_arc(crate, {{x, 0}, {0, 0}, {0, 0}}, 3));
        CHECK_FALSE(cast_arc(crate, {{0, 0}, {x, 0}, {0, 0}}, 3));
        CHECK_FALSE(cast_arc(crate, {{0, 0}, {0, 0}, {x, 0}}, 3));
        CHECK_FALSE(cast_arc(crate, toss, -x));
    }
}

TEST_CASE("a box that flies stops in touch, and can fly on from there") {
    const box2 shape{{-0.1, -0.3}, {0.1, 0.3}};
    const box2 floor{{-100, -1}, {100, 0.1}};
    const auto found = cast_arc(floor, {{0, 5.4}, {1, 0}, {0, -10}}, 9, shape);
    REQUIRE(hits_at(found, 1, {0, 1}));
    CHECK(hits_at(cast_arc(floor, {found->point, {1, 5}, {0, -10}}, 9, shape), 1, {0, 1}));
    CHECK(hits_at(cast_arc(box2{{6, 0}, {7, 3}}, toss, 2, crate), 0.5, {-1, 0}));
    CHECK_FALSE(cast_arc(box2{{6, 0}, {7, 3}}, toss, 2));
    CHECK_FALSE(cast_arc(box2{{6, 3}, {5.5, 4}}, toss, 2, crate));
    CHECK_FALSE(cast_arc(ground, toss, 9, box2{{0.1, 0}, {0, 0}}));
}

TEST_CASE_TEMPLATE("arcs against boxes agree with sampling, at any scale", V, vec3, dvec2) {
    using T = scalar_of<V>;
    draws draw{1};
    int hits = 0;
    for (int i = 0; i < 6000; ++i) {
        CAPTURE(i);
        const double size = i % 2 == 0 ? 4 : draw.decades(-25, 25);
        const double time = i % 2 == 0 ? 1 : draw.decades(-4, 4);
        auto box = aabb<V>::from_corners(draw.within<V>(size), draw.within<V>(size * 2));
        auto path = some_flight<V>(draw, size, time);
        if (i % 2 == 0) { // whole numbers, so that ties and touches are common
            box.min = draw.grid_point<V>(-4, 2);
            box.max = box.min + draw.grid_point<V>(1, 6);
            path = {V{}, draw.grid_point<V>(-4, 4), draw.grid_point<V>(-2, 2)};
        }
        if (i % 3 == 0) { // gravity along one axis, where the cast has a path of its own
            const auto up = static_cast<glm::length_t>(i / 6 % V::length());
            const T pull = path.acceleration[up];
            path.acceleration = V{};
            path.acceleration[up] = pull;
        }
        const auto max_time = static_cast<T>(4 * time);
        const auto found = cast_arc(box, path, max_time);
        const auto depth = [&box](const exact& p) { return depth_in(box, p); };
        if (!agrees_with(depth, found, path, wide(max_time), wide(size))) continue;
        ++hits;
        CHECK(contains(box, found->point));
        CHECK(contains(box, found->point, edges::open) == found->started_inside);
        const V beside = found->point - found->normal * T{0.5};
        if (i % 2 == 0 && depth(wide(beside)) > 0.01L) { // on a face, well away from its edges
            CHECK(depth(place(path, wide(found->t) + 1e-3L)) > 0);
        }
    }
    CHECK(hits > 900);
}

TEST_CASE("arcs against planes") {
    const plane<dvec2> floor{{7, 0}, {0, 3}};
    const double diagonal = std::sqrt(0.5);
    CHECK(hits_at(cast_arc(floor, toss, forever), 2, {0, 1}));
    CHECK(cast_arc(floor, toss, 3)->point == dvec2{20, 0});
    CHECK_FALSE(cast_arc(floor, toss, 2));
    CHECK_FALSE(cast_arc(plane<dvec2>{{0, 5}, {0, -1}}, toss, forever));
    CHECK_FALSE(cast_arc(plane<dvec2>{{0, 0}, {-1, 3}}, {{3, 1}, {6, 2}, {-3, -1}}, forever));
    CHECK(hits_at(cast_arc(floor, {{0, 0}, {1, 0}, {0, -1}}, 1), 0, {0, 1}));
    CHECK(cast_arc(floor, {{0, -1}, {0, 9}, {0, 0}}, 1)->started_inside);
    for (const double size : {1e-300, 1e-100, 1.0, 1e100, 1e300}) {
        const plane<dvec2> slope{{0, 0}, {size, size}};
        CHECK(hits_at(cast_arc(slope, toss, 9), 4, {diagonal, diagonal}));
    }

    const path2 drop{{0, 6}, {0, 0}, {0, -10}};
    CHECK(hits_at(cast_arc(floor, drop, 9, crate), 1, {0, 1}));
    CHECK(hits_at(cast_arc(floor, drop, 9, circle<dvec2>{{0, 1}, 2}), 1, {0, 1}));
    CHECK(
        hits_at(cast_arc(plane<dvec2>{{0, -1}, {1, 1}}, drop, 9, crate), 1, {diagonal, diagonal}));

    CHECK_FALSE(cast_arc(plane<dvec2>{{0, 0}, {0, 0}}, drop, 9));
    CHECK_FALSE(cast_arc(plane<dvec2>{{bad, 0}, {0, 1}}, drop, 9));
    CHECK_FALSE(cast_arc(plane<dvec2>{{0, 0}, {0, forever}}, drop, 9));
    CHECK_FALSE(cast_arc(floor, drop, bad));
    CHECK_FALSE(cast_arc(floor, drop, 9, circle<dvec2>{{0, 0}, -1}));
    CHECK_FALSE(cast_arc(floor, drop, 9, box2{{1, 0}, {0, 0}}));
}

TEST_CASE("arcs against spheres") {
    const circle<dvec2> ball{{0, 0}, 5};
    CHECK(hits_at(cast_arc(ball, {{3, 9}, {0, 0}, {0, -10}}, forever), 1, {0.6, 0.8}));
    CHECK(hits_at(cast_arc(ball, {{-9, 3}, {1, 0}, {0, 0}}, forever), 5, {-0.8, 0.6}));
    CHECK_FALSE(cast_arc(ball, {{-9, 3}, {1, 0}, {0, 0}}, 5));
    CHECK_FALSE(cast_arc(ball, {{-9, 5}, {1, 0}, {0, 0}}, forever));
    CHECK(cast_arc(ball, {{1, 0}, {9, 0}, {0, 0}}, 1)->started_inside);

    // From the top: up and back, straight in, and along it at more and at less than orbital speed.
    CHECK(hits_at(cast_arc(ball, {{0, 5}, {0, 10}, {0, -10}}, 9), 2, {0, 1}));
    CHECK(hits_at(cast_arc(ball, {{0, 5}, {0, -1}, {0, 0}}, 9), 0, {0, 1}));
    CHECK_FALSE(cast_arc(ball, {{0, 5}, {8, 0}, {0, -10}}, forever));
    CHECK(hits_at(cast_arc(ball, {{0, 5}, {7, 0}, {0, -10}}, 9), 0, {0, 1}));

    const circle<dvec2> speck{{1e6, -5e4}, 1e-5};
    const path2 long_shot{{0, 0}, {1e4, 0}, {0, -10}};
    CHECK(cast_arc(speck, long_shot, forever)->normal.x == doctest::Approx(-0.995).epsilon(1e-3));
    CHECK_FALSE(cast_arc(circle<dvec2>{{1e6, -5e4 + 1.1e-5}, 1e-5}, long_shot, forever));
    for (const double k : {1e-200, 1e200}) {
        const path2 drop{{3 * k, 9 * k}, {0, 0}, {0, -10 * k}};
        CHECK(hits_at(cast_arc(circle<dvec2>{{0, 0}, 5 * k}, drop, 9), 1, {0.6, 0.8}));
    }

    const path2 drop{{2, 9}, {0, 0}, {0, -10}};
    const circle<dvec2> pebble{{1, 0}, 2};
    CHECK(hits_at(cast_arc(circle<dvec2>{{0, 0}, 3}, drop, 9, pebble), 1, {0.6, 0.8}));
    CHECK_FALSE(cast_arc(ball, drop, 9, circle<dvec2>{{0, 0}, -1}));
    CHECK_FALSE(cast_arc(circle<dvec2>{{0, 0}, -5}, drop, 9));
    CHECK_FALSE(cast_arc(circle<dvec2>{{0, 0}, bad}, drop, 9));
    CHECK_FALSE(cast_arc(ball, {{2, 9}, {bad, 0}, {0, -10}}, 9));
}

TEST_CASE_TEMPLATE("arcs against planes and spheres agree with sampling", V, vec3, dvec2) {
    using T = scalar_of<V>;
    draws draw{2};
    int plane_hits = 0;
    int sphere_hits = 0;
    for (int i = 0; i < 3000; ++i) {
        CAPTURE(i);
        const double size = draw.decades(-20, 20);
        const double time = draw.decades(-4, 4);
        const auto path = some_flight<V>(draw, size, time);
        const auto max_time = static_cast<T>(4 * time);
        // A flight that goes on outwards from a hit is not inside.
        const auto rebound_of = [](const arc_hit<V>& found) {
            return trajectory<V>{found.point, found.normal, V{}};
        };

        const plane<V> wall{draw.within<V>(size), draw.within<V>(draw.decades(-9, 9))};
        const circle<V> shape{draw.within<V>(size / 8), static_cast<T>(size / 8 * (i % 2))};
        const auto behind = [&](const exact& p) {
            const exact from = wide(wall.point) - wide(shape.center) - p;
            return inner(from, wide(wall.normal)) / norm(wide(wall.normal)) + wide(shape.radius);
        };
        const auto on_wall = cast_arc(wall, path, max_time, shape);
        if (agrees_with(behind, on_wall, path, wide(max_time), wide(size)) && on_wall->t > 0) {
            ++plane_hits;
            CHECK_FALSE(cast_arc(wall, rebound_of(*on_wall), max_time, shape));
        }

        const double radius = size * draw.decades(-3, 0);
        const V passed{place(path, wide(draw.between(0, 5 * time)))};
        const circle<V> ball{passed + draw.within<V>(radius * 1.5), static_cast<T>(radius)};
        const auto within = [&](const exact& p) {
            return wide(ball.radius) - norm(p - wide(ball.center));
        };
        const auto on_ball = cast_arc(ball, path, max_time);
        if (agrees_with(within, on_ball, path, wide(max_time), wide(size)) && on_ball->t > 0) {
            ++sphere_hits;
            CHECK_FALSE(cast_arc(ball, rebound_of(*on_ball), max_time));
        }
        const circle<V> planted{passed, ball.radius};
        CHECK(cast_arc(planted, path, test::inf<T>));
    }
    CHECK(plane_hits > 400);
    CHECK(sphere_hits > 400);
}
