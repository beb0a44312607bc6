#include "hosts.hpp"

#include <onager/geometry.hpp>

#include <glm/gtc/matrix_transform.hpp>

#include <bitset>
#include <climits>
#include <ostream>

namespace {

using namespace test;
using glm::ivec2;
using glm::vec2;
using onager::aabb;
using onager::circle;
using onager::edges;
using box = aabb<vec2>;

constexpr aabb<plain2> unit{{0, 0}, {1, 1}};
static_assert(overlaps(unit, translate(unit, {1, 0})) && contains(expand(unit, 1), unit));
static_assert(intersection(unit, merge(unit, {3, 3})) == unit &&
              distance_squared(unit, {4, 5}) == 25);
static_assert(penetration(unit, translate(unit, {0, 0.75F}))->y == -0.25F);
static_assert(contains(unit, {0.5F, 0.5F}) && merge(unit, {3, 3}).max.x == 3);
#if !defined(__GNUC__) || defined(__clang__) || __GNUC__ >= 11 // needs a constexpr bit cast
static_assert(overlaps(circle<plain2>{{4, 5}, 5}, unit) && closest_point(unit, {7, -7}).x == 1);
static_assert(cast_ray(unit, {-1, 0}, {2, 0})->t == 0.5F);
static_assert(sweep(translate(unit, {3, 0}), {-4, 0}, unit)->box.min.x == 1);
#endif

TEST_CASE("braces are a point, also when the vector is an aggregate") {
    CHECK(distance(unit, {4, 5}) == 5);
    CHECK(distance(circle<plain2>{{1, 1}, 1}, {4, 5}) == 4);
    CHECK(contains(circle<plain2>{{1, 1}, 1}, {1, 2}));
}

TEST_CASE("the named constructors order their corners") {
    const box expected{{2, 2}, {6, 6}};
    CHECK(box::from_position_size({6, 6}, {-4, -4}) == expected);
    CHECK(box::from_corners({6, 2}, {2, 6}) == expected);
    CHECK(box::from_center_half_size({4, 4}, {-2, 2}) == expected);
    CHECK(expected.size() == vec2{4, 4});
    CHECK_FALSE(is_valid(box::from_corners({test::nan<float>, 0}, {1, 1})));
    CHECK_FALSE(is_valid(box::from_corners({1, 1}, {test::nan<float>, 0})));
}

TEST_CASE_TEMPLATE("touching boxes overlap only when closed", V, vec2, ivec2) {
    const aabb<V> a{{0, 0}, {3, 3}}, b{{3, 0}, {6, 3}};
    CHECK(overlaps(a, b));
    CHECK(intersection(a, b) == aabb<V>{{3, 0}, {3, 3}});
    CHECK(penetration(a, b) == V{0, 0});
    CHECK_FALSE(overlaps(a, b, edges::open));
    CHECK_FALSE(intersection(a, b, edges::open));
    CHECK_FALSE(penetration(a, b, edges::open));
}

TEST_CASE("integer boxes are exact at the limits") {
    const aabb<ivec2> all{{INT_MIN, INT_MIN}, {INT_MAX, INT_MAX}};
    const aabb<ivec2> corner{{INT_MAX - 1, INT_MAX - 1}, {INT_MAX, INT_MAX}};
    CHECK(contains(all, corner));
    CHECK_FALSE(contains(corner, ivec2{INT_MAX - 2, INT_MAX}));
    CHECK(intersection(all, corner) == corner);
    CHECK(penetration(corner, all) == ivec2{1, 0});
    CHECK(all.center() == ivec2{-1, -1});
    CHECK(all.size() == ivec2{INT_MAX, INT_MAX});
    CHECK(expand(all, 5) == all);
    CHECK(translate(corner, {9, 0}).min == ivec2{INT_MAX, INT_MAX - 1});
    CHECK(aabb<ivec2>::from_position_size(corner.min, {9, 9}) == corner);
    CHECK(aabb<glm::uvec2>::from_center_half_size({1, 1}, {3, 3}).min == glm::uvec2{0, 0});
}

/// The points of a half-unit grid that a small box holds.
std::bitset<169> points_in(const aabb<ivec2>& b, bool with_surface) {
    std::bitset<169> held;
    const int inset = with_surface ? 0 : 1;
    for (int x = 2 * b.min.x + inset; x <= 2 * b.max.x - inset; ++x) {
        for (int y = 2 * b.min.y + inset; y <= 2 * b.max.y - inset; ++y) {
            held.set(static_cast<std::size_t>(x) * 13 + static_cast<std::size_t>(y));
        }
    }
    return held;
}

TEST_CASE("predicates agree with sets of points") {
    draws draw{1};
    const auto any_box = [&] {
        const auto corner = draw.grid_point<ivec2>(0, 3);
        return aabb<ivec2>{corner, corner + draw.grid_point<ivec2>(1, 3)};
    };
    for (int i = 0; i < 2000; ++i) {
        const auto a = any_box(), b = any_box();
        const auto shared = points_in(a, true) & points_in(b, true);
        CHECK(overlaps(a, b) == shared.any());
        CHECK(overlaps(a, b, edges::open) == (points_in(a, false) & points_in(b, false)).any());
        CHECK(contains(a, b) == (shared == points_in(b, true)));
        CHECK(contains(a, b, edges::open) == (points_in(b, true) & ~points_in(a, false)).none());
        if (shared.none()) continue;
        CHECK(points_in(*intersection(a, b), true) == shared);
        int shortest = INT_MAX;
        for (int push = -6; push <= 6; ++push) {
            for (const ivec2 by : {ivec2{push, 0}, ivec2{0, push}}) {
                if (!overlaps(translate(a, by), b, edges::open))
                    shortest = std::min(shortest, std::abs(push));
            }
        }
        const ivec2 push = *penetration(a, b);
        CHECK(std::abs(push.x) + std::abs(push.y) == shortest);
        CHECK_FALSE(overlaps(translate(a, push), b, edges::open));
    }
}

TEST_CASE("infinite bounds work, and invalid boxes meet nothing") {
    const box everything{vec2{-inf<float>}, vec2{inf<float>}};
    const box floor{vec2{-inf<float>}, {inf<float>, 0}};
    const box small{{0, -1}, {1, 1}};
    CHECK(penetration(small, floor) == vec2{0, 1});
    CHECK(std::isfinite(penetration(small, everything)->x));
    CHECK(distance(floor, {1e30F, 2}) == 2);
    CHECK(everything.center() == vec2{0, 0});
    for (const box& bad : {box{{1, 0}, {0, 1}}, box{{0, 0}, {test::nan<float>, 1}},
                           box{{0, test::nan<float>}, {1, 1}}}) {
        CHECK_FALSE(overlaps(bad, everything));
        CHECK_FALSE(overlaps(everything, bad));
        CHECK_FALSE(contains(everything, bad));
        CHECK_FALSE(contains(bad, {0.5F, 0.5F}));
        CHECK_FALSE(overlaps(circle{vec2{0, 0}, 9}, bad));
        CHECK_FALSE(cast_ray(bad, {-1, 0.5F}, {1, 0.01F}));
        CHECK_FALSE(sweep(bad, {1, 1}, everything));
        CHECK(merge(bad, small) == small);
    }
}

TEST_CASE("a push clears the obstacle, after rounding too") {
    draws draw{4};
    for (int i = 0; i < 2000; ++i) {
        const box a{draw.vector<vec2>(-5, -0.1), draw.vector<vec2>(0.1, 5)};
        const box b{draw.vector<vec2>(-5, -0.1), draw.vector<vec2>(0.1, 5)};
        CHECK_FALSE(overlaps(translate(a, *penetration(a, b)), b, edges::open));
    }
}

TEST_CASE("expand stops at the centre") {
    CHECK(expand(box{{0, 0}, {2, 8}}, -3) == box{{1, 3}, {1, 5}});
    CHECK(expand(box{{0, 0}, {2, 8}}, {1, 0}) == box{{-1, 0}, {3, 8}});
}

TEST_CASE("a transformed box is the box around its transformed corners") {
    using glm::dvec3;
    draws draw{2};
    for (int i = 0; i < 100; ++i) {
        const auto b =
            aabb<dvec3>::from_corners(draw.vector<dvec3>(-9, 9), draw.vector<dvec3>(-9, 9));
        auto matrix = glm::translate(glm::dmat4{1}, draw.vector<dvec3>(-9, 9));
        matrix = glm::scale(glm::rotate(matrix, draw.between(0, 6), draw.of_length<dvec3>(1)),
                            dvec3{2, -1, 3});
        dvec3 low{inf<double>}, high{-inf<double>};
        for (int k = 0; k < 8; ++k) {
            const dvec3 corner = glm::mix(b.min, b.max, glm::bvec3{k & 1, k & 2, k & 4});
            low = glm::min(low, dvec3{matrix * glm::dvec4{corner, 1}});
            high = glm::max(high, dvec3{matrix * glm::dvec4{corner, 1}});
        }
        CHECK(close_to(transform(b, matrix).min, low));
        CHECK(close_to(transform(b, matrix).max, high));
    }
    const box strip{{0, 0}, {inf<float>, 1}};
    CHECK(transform(strip, glm::mat3{0, 1, 0, -1, 0, 0, 5, 6, 1}) == box{{4, 6}, {5, inf<float>}});
    CHECK(transform(strip, glm::mat2{2}).max.y == 2);
    CHECK(transform(strip, glm::translate(glm::mat4{1}, {1, 2, 3})).min == vec2{1, 2});
    CHECK(assertions_in([] {
              (void)transform(aabb<glm::vec3>{}, glm::perspective(1.F, 1.F, 1.F, 9.F));
          }) > 0);
}

TEST_CASE("spheres agree with exact integers, at any scale") {
    using glm::ivec3;
    using glm::vec3;
    draws draw{3};
    for (int i = 0; i < 3000; ++i) {
        const float scale = std::ldexp(1.F, draw.integer(-120, 120));
        const auto center = draw.grid_point<ivec3>(-4, 4), corner = draw.grid_point<ivec3>(-4, 2);
        const int radius = draw.integer(0, 6);
        int nearest = INT_MAX, farthest = 0;
        for (int k = 0; k < 27; ++k) {
            const ivec3 d = corner + ivec3{k % 3, k / 3 % 3, k / 9} - center;
            nearest = std::min(nearest, d.x * d.x + d.y * d.y + d.z * d.z);
            farthest = std::max(farthest, d.x * d.x + d.y * d.y + d.z * d.z);
        }
        const onager::sphere<vec3> ball{vec3{center} * scale, static_cast<float>(radius) * scale};
        const aabb<vec3> cube{vec3{corner} * scale, vec3{corner + 2} * scale};
        CHECK(overlaps(ball, cube) == (nearest <= radius * radius));
        CHECK(overlaps(cube, ball, edges::open) == (nearest < radius * radius));
        CHECK(contains(ball, cube) == (farthest <= radius * radius));
        CHECK(distance(cube, ball.center) / scale == about(std::sqrt(nearest), 1e-6));

        const ivec3 d = corner - center;
        const int apart = d.x * d.x + d.y * d.y + d.z * d.z;
        const onager::sphere<vec3> other{cube.min, scale};
        CHECK(overlaps(ball, other) == (apart <= (radius + 1) * (radius + 1)));
        CHECK(contains(ball, other) == (radius > 0 && apart <= (radius - 1) * (radius - 1)));
    }
}

TEST_CASE("circles are pushed out the short way") {
    const box b{{0, 0}, {10, 4}};
    CHECK(close_to(*penetration(circle{vec2{13, 8}, 10}, b), {3, 4}, 1e-6));
    CHECK(close_to(*penetration(b, circle{vec2{13, 8}, 10}), {-3, -4}, 1e-6));
    CHECK(penetration(circle{vec2{5, 3}, 2}, b) == vec2{0, 3});
    CHECK_FALSE(penetration(circle{vec2{13, 8}, 4.9F}, b));
    const circle c{vec2{0, 0}, 5};
    CHECK(penetration(circle{vec2{0, 6}, 2}, c) == vec2{0, 1});
    CHECK(penetration(c, c) == vec2{-10, 0});
    CHECK(close_to(closest_point(c, {6, 8}), {3, 4}, 1e-6));
    CHECK(closest_point(c, {1, 1}) == vec2{1, 1});
    CHECK(distance(c, circle{vec2{6, 8}, 1}) == 4);
    CHECK(distance(c, {0, 1}) == 0);
    CHECK(contains(b, circle{vec2{2, 2}, 2}));
    CHECK_FALSE(contains(b, circle{vec2{2, 2}, 2}, edges::open));
    for (const float bad : {-1.F, test::nan<float>}) {
        CHECK_FALSE(overlaps(c, circle{vec2{0, 0}, bad}));
        CHECK_FALSE(overlaps(circle{vec2{1, 1}, bad}, b));
    }
    CHECK_FALSE(overlaps(circle{vec2{test::nan<float>, 1}, 9}, b));
}

} // namespace
