// Arcs against boxes, planes and spheres; aiming past obstacles; bounces.
#include "aim_support.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

using namespace onager;
using namespace aiming;
using glm::dvec2;
using glm::vec3;

namespace {

using box2 = aabb<dvec2>;
using path2 = trajectory<dvec2>;

constexpr double bad = test::nan<double>;
constexpr double forever = test::inf<double>;
const path2 toss{{0, 0}, {10, 10}, {0, -10}};
const box2 ground{{-100, -1}, {100, 0}};
const box2 crate{{-1, -1}, {1, 1}};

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
real depth_in(const aabb<V>& box, const exact& p) {
    real depth = test::inf<real>;
    for (glm::length_t k = 0; k < V::length(); ++k) {
        depth = std::min({depth, p[k] - wide(box.min[k]), wide(box.max[k]) - p[k]});
    }
    return depth;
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

std::vector<box2> tiles(double thickness) {
    std::vector<box2> row;
    for (int x = -5; x < 50; ++x)
        row.push_back({{x, -thickness}, {x + 1, 0}});
    return row;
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

TEST_CASE("launch_past takes the first arc that is clear") {
    const dvec2 start{0, 0};
    const dvec2 end{20, 0};
    const dvec2 low = launch_at_speed(start, end, 20, 10, arc::low)->velocity;
    const dvec2 high = launch_at_speed(start, end, 20, 10, arc::high)->velocity;
    std::vector<box2> level{ground, {{9, bad}, {11, 99}}};
    CHECK(launch_past(start, end, 20, 10, level)->velocity == low);
    level.push_back({{10, 0}, {10, 1}});
    CHECK(launch_past(start, end, 20, 10, level)->velocity == low);
    level.push_back({{10, 1.5}, {10, 3}});
    CHECK(launch_past(start, end, 20, 10, level)->velocity == low);
    const box2 shell{{-0.25, 0}, {0.25, 0.5}};
    CHECK(launch_past(start, end, 20, 10, level, shell)->velocity == high);
    level.push_back({{10, 1}, {10, 1.5}});
    CHECK(launch_past(start, end, 20, 10, level)->velocity == high);
    CHECK(launch_past(dvec2{0, 2}, {20, 2}, 20, 0, level).error() == error::blocked);
    level.push_back({{18, 4}, {22, 5}});
    CHECK(launch_past(start, end, 20, 10, level).error() == error::blocked);
    CHECK(launch_past(start, end, 1, 10, level).error() == error::out_of_reach);
    CHECK(launch_past(start, end, 20, 10, level, {{1, 1}, {0, 0}}).error() == error::invalid_shape);
    CHECK_FALSE(is_clear(path2{{0, 9}, {bad, 0}, {0, 0}}.until(1), level));
}

TEST_CASE("the ground that a shot lands on does not block it") {
    draws draw{3};
    for (int i = 0; i < 1000; ++i) {
        const vec3 start = draw.within<vec3>(50);
        const vec3 end = draw.within<vec3>(50) + vec3{150, 0, 0};
        const std::array<aabb<vec3>, 2> pads{aabb<vec3>{start - 1.F, start + vec3{1, 0, 1}},
                                             aabb<vec3>{end - 1.F, end + vec3{1, 0, 1}}};
        CHECK(is_clear(*launch_lob(start, end, 3, {0, -9.8F, 0}), pads));
    }
}

TEST_CASE("bounces on a floor die out, whatever it is made of") {
    for (const auto& level : {std::vector<box2>{ground}, tiles(1), tiles(0)}) {
        std::array<bounce<dvec2>, 3> first{};
        const auto outcome = predict_bounces(toss, 10, level, {0.5, 0}, first);
        REQUIRE(outcome);
        CHECK(outcome->why == bounce_end::settled);
        CHECK(outcome->t == about(4));
        CHECK(outcome->position.x == about(40));
        CHECK(outcome->position.y == 0);
        CHECK(outcome->velocity == dvec2{10, 0});
        CHECK((outcome->written == 3 && outcome->impacts < 64));
        CHECK((first[0].t == 2 && first[1].t == 3 && first[2].t == 3.5));
        CHECK((first[1].leg.origin == dvec2{20, 0} && first[1].leg.end == dvec2{30, 0}));
        CHECK((first[1].normal == dvec2{0, 1} && first[1].velocity == dvec2{10, 2.5}));
        CHECK(contains(level[first[1].index], first[1].leg.end));
    }
}

TEST_CASE("a point does not slip between tiles") {
    const std::array<aabb<vec3>, 4> quarters{
        aabb<vec3>{{-50, -1, -50}, {0, 0, 0}}, aabb<vec3>{{0, -1, -50}, {50, 0, 0}},
        aabb<vec3>{{-50, -1, 0}, {0, 0, 50}}, aabb<vec3>{{0, -1, 0}, {50, 0, 50}}};
    for (const float along : {0.F, 3.F}) {
        const trajectory<vec3> drop{{0, 5, 0}, {along, 0, 0}, {0, -10, 0}};
        const auto outcome = predict_bounces(drop, 9, quarters, {0.5, 0});
        CHECK(outcome->why == bounce_end::settled);
        CHECK(outcome->t == doctest::Approx(3));
        CHECK_FALSE(is_clear(drop.until(2), quarters));
        // With a quarter gone it slides down a face.
        CHECK(is_clear(drop.until(2), span{quarters.data(), 3}));
    }
}

TEST_CASE("a point does not slip between boxes that share only an edge") {
    for (const double thickness : {0.0, 1.0}) {
        const std::vector<box2> corner{{{0, -thickness}, {20, 0}}, {{20, 0}, {20 + thickness, 9}}};
        const auto outcome = predict_bounces(toss, 9, corner, {0.5, 0});
        CHECK(outcome->why == bounce_end::settled);
        CHECK(outcome->position.x == about(10));
        CHECK_FALSE(is_clear(toss.until(4), corner));
        CHECK(is_clear(toss.until(4), span{corner.data(), 1}));
    }
}

TEST_CASE("friction, walls and the ways a prediction ends") {
    const std::vector<box2> level{ground, {{25, 0}, {26, 50}}};
    std::array<bounce<dvec2>, 2> first{};
    const auto rough = predict_bounces(toss, 9, level, {0.5, 0.4}, first);
    CHECK(first[0].velocity.x == about(4));
    CHECK(first[1].velocity.x == about(1));
    CHECK(rough->position.x == about(24.5));
    CHECK(rough->velocity == dvec2{0, 0});

    const auto back = predict_bounces(toss, 9, level, {0.5, 0}, first);
    CHECK((first[1].t == 2.5 && first[1].index == 1 && first[1].velocity == dvec2{-5, 0}));
    CHECK(back->position.x == about(17.5));

    const auto dead = predict_bounces(path2{{20, 20}, {10, 0}, {0, -10}}, 9, level, {0, 0});
    CHECK((dead->why == bounce_end::settled && dead->impacts == 2));
    CHECK((dead->position.x == about(25) && dead->position.y == 0));

    const auto early = predict_bounces(toss, 2.25, level, {0.5, 0});
    CHECK((early->why == bounce_end::time_up && early->t == 2.25 && early->impacts == 1));
    CHECK((early->last_leg.duration == 0.25 && early->position == dvec2{22.5, 0.9375}));

    const path2 drop{{0, 5}, {0, 0}, {0, -10}};
    const auto endless = predict_bounces(drop, 1e9, level, {1, 0});
    CHECK((endless->why == bounce_end::too_many_bounces && endless->impacts == max_bounces));
    CHECK(predict_bounces(toss, 9, level, {}, {}, crate)->why == bounce_end::started_inside);
    CHECK(predict_bounces(drop, 9, level, {0.5, 0}, {}, crate)->position == dvec2{0, 1});
    CHECK(predict_bounces(path2{{0, 0}, {0, 0}, {0, -10}}, 9, level, {1, 0})->t == 0);

    const std::vector<box2> shaft{ground, {{-2, 0}, {-1, 9}}, {{1, 0}, {2, 9}}};
    const auto fitted =
        predict_bounces(path2{{0, 6}, {1, 0}, {0, -10}}, 99, shaft, {0.9, 0}, {}, crate);
    CHECK((fitted->why == bounce_end::settled && fitted->position == dvec2{0, 1}));

    CHECK(predict_bounces(toss, 0, level, {}).error() == error::duration_not_positive);
    CHECK(predict_bounces(toss, forever, level, {}).error() == error::non_finite_input);
    CHECK(predict_bounces(toss, 9, level, {bad, 0}).error() == error::non_finite_input);
    CHECK(predict_bounces(toss, 9, level, {1.5, 0}).error() == error::material_out_of_range);
    CHECK(predict_bounces(toss, 9, level, {0.5, -1}).error() == error::material_out_of_range);
    CHECK(predict_bounces(toss, 9, level, {}, {}, {{1, 1}, {0, 0}}).error() ==
          error::invalid_shape);
    CHECK(predict_bounces(toss, 1e200, {}, {}).error() == error::out_of_range);
}

TEST_CASE_TEMPLATE("nothing escapes a closed room, enters a box or gains energy", V, vec3, dvec2) {
    using T = scalar_of<V>;
    draws draw{4};
    std::vector<bounce<V>> bounces(max_bounces);
    for (int i = 0; i < 2000; ++i) {
        CAPTURE(i);
        std::vector<aabb<V>> level;
        for (glm::length_t k = 0; k < V::length(); ++k) {
            // The walls meet at their edges alone, and in some rooms they are flat.
            for (const T side : {T{-1}, T{1}}) {
                V inner_corner{-8 * side};
                V outer_corner{8 * side};
                inner_corner[k] = 8 * side;
                outer_corner[k] = (i % 5 < 2 ? 8 : 9) * side;
                level.push_back(aabb<V>::from_corners(inner_corner, outer_corner));
            }
        }
        for (int k = 0; k < 6; ++k) {
            const V corner = draw.grid_point<V>(-8, 6);
            level.push_back({corner, corner + draw.grid_point<V>(1, 4)});
        }
        trajectory<V> path{draw.grid_point<V>(-7, 7), draw.grid_point<V>(-12, 12), V{}};
        path.acceleration.y = -8;
        if (i % 3 == 0) path = {draw.within<V>(7), draw.within<V>(20), draw.within<V>(10)};
        const auto shape = aabb<V>::from_center_half_size(V{}, V{static_cast<T>(i % 2) / 2});
        const bounciness surface{draw.integer(0, 3) / 4.0, draw.integer(0, 2) / 4.0};
        const auto outcome = predict_bounces(path, 1000, level, surface, bounces, shape);
        REQUIRE(outcome);
        if (outcome->why == bounce_end::started_inside) {
            CHECK(outcome->t == 0);
            continue;
        }
        CHECK(outcome->why == bounce_end::settled);

        const auto energy_of = [&](const V& position, const V& velocity) {
            return inner(wide(velocity), wide(velocity)) / 2 -
                   inner(wide(path.acceleration), wide(position));
        };
        real energy = energy_of(path.origin, path.velocity);
        real deepest = -1;
        real gain = 0;
        for (const bounce<V>& impact : span{bounces.data(), outcome->written}) {
            const exact middle = place(impact.leg, wide(impact.leg.duration) / 2);
            for (const aabb<V>& box : level) {
                deepest = std::max(deepest, depth_in(expand(box, shape.max), middle));
            }
            gain = std::max(gain, energy_of(impact.leg.end, impact.velocity) - energy);
            energy = energy_of(impact.leg.end, impact.velocity);
        }
        CHECK(deepest < 64 * ulp<V>);
        CHECK(gain < 1024 * ulp<V>);
        CHECK(contains(aabb<V>{V{T{-8}}, V{T{8}}}, outcome->position));
    }
}
