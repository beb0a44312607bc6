#include "support.hpp"

#include <onager/geometry.hpp>

namespace {

using namespace test;
using glm::vec2;
using onager::aabb;
using onager::edges;
using box = aabb<vec2>;

TEST_CASE("a segment along a face hits when closed, whatever the sign of its zero") {
    const box b{{0, 0}, {4, 4}};
    for (const float zero : {0.F, -0.F}) {
        const auto hit = cast_ray(b, {-2, 4}, {8, zero});
        CHECK(hit->t == 0.25F);
        CHECK(hit->normal == vec2{-1, 0});
        CHECK_FALSE(cast_ray(b, {-2, 4}, {8, zero}, edges::open));
    }
    CHECK(cast_segment(b, {-2, 4}, {6, 4})->point == vec2{0, 4});
}

TEST_CASE("a ray that grazes a corner hits") {
    const auto hit = cast_ray(box{{1, 0}, {2, 41}}, {0, 0}, {1, 41});
    REQUIRE(hit);
    CHECK(hit->t == 1);
}

TEST_CASE("rays that start on or in a box") {
    const box b{{0, 0}, {4, 4}};
    for (const vec2 to : {vec2{-6, 2}, vec2{9, 2}, vec2{4, 9}, vec2{4, 2}}) {
        const auto hit = cast_segment(b, {4, 2}, to);
        CHECK(hit->t == 0);
        CHECK_FALSE(std::signbit(hit->t));
        CHECK(hit->normal == vec2{1, 0});
        CHECK_FALSE(hit->started_inside);
    }
    const auto inside = cast_ray(b, {2, 3}, {1, 0});
    CHECK(inside->started_inside);
    CHECK(inside->normal == vec2{0, 1});
    CHECK(inside->point == vec2{2, 3});
    CHECK_FALSE(cast_ray(b, {5, 2}, {0, 0}));
}

TEST_CASE("casts accept infinite bounds, and miss on what is not finite") {
    const box floor{vec2{-inf<float>}, {inf<float>, 0}};
    CHECK(cast_ray(floor, {3, 2}, {1, -1})->point == vec2{5, 0});
    CHECK(sweep(box{{0, 1}, {1, 2}}, {7, -2}, floor)->box == box{{3.5, 0}, {4.5, 1}});
    for (const float bad : {test::nan<float>, inf<float>}) {
        CHECK_FALSE(cast_ray(floor, {bad, 2}, {0, -1}));
        CHECK_FALSE(cast_ray(floor, {0, 2}, {bad, -1}));
        CHECK_FALSE(sweep(box{{0, 1}, {1, 2}}, {bad, -2}, floor));
    }
}

TEST_CASE("known sweeps") {
    const auto through = sweep(box{{0, 0}, {2, 4}}, {0, 40}, box{{-5, 20}, {5, 23}});
    CHECK(through->t == 0.4F);
    CHECK(through->normal == vec2{0, -1});

    const auto both = sweep(box{{0, 0}, {1, 1}}, {10, 0}, box{{5, -6}, {6, -5}}, {0, 12});
    CHECK(both->t == 5 / 12.F);
    CHECK(both->normal == vec2{0, 1});

    CHECK_FALSE(sweep(box{{0, 0}, {2, 2}}, {-1, 3}, box{{2, 2}, {5, 5}}));

    const box inner{{1, 1}, {2, 2}}, outer{{0, 0}, {10, 3}};
    const auto stuck = sweep(inner, {-0.5F, 0}, outer);
    CHECK(stuck->started_inside);
    CHECK(stuck->normal * 2.F == penetration(inner, outer));

    CHECK(sweep(box{{-1, 0}, {0, 1}}, {21, 0}, box{{3, 0}, {4, 1}})->box == box{{2, 0}, {3, 1}});
}

TEST_CASE("rounding lets nothing through") {
    // Entered and left at the same rounded time.
    CHECK(sweep(box{{0, 0}, {1e-3F, 1}}, {2e6F, 0}, box{{1e6F, 0}, {1e6F, 1}}));
    // The gap rounds to the whole motion, yet the end is inside.
    CHECK(sweep(box{{-1001, 0}, {-1000, 1}}, {1000, 0}, box{{-1e-5F, 0}, {1, 1}}));
    CHECK_FALSE(sweep(box{{-1001, 0}, {-1000, 1}}, {1000, 0}, box{{0, 0}, {1, 1}}));
}

TEST_CASE_TEMPLATE("casts agree with stepping in exact integers", V, vec2, glm::dvec3) {
    // Motions of at most 4 meet faces only at twelfths, so 24 steps see every event and what
    // lies between them.
    using I = glm::vec<V::length(), int>;
    constexpr int steps = 24;
    draws draw{1};
    int hits = 0;
    for (int i = 0; i < 20000; ++i) {
        const bool is_ray = i % 2 == 0;
        const edges rule = is_ray && i % 4 == 0 ? edges::closed : edges::open;
        const I low = draw.grid_point<I>(-3, 3), motion = draw.grid_point<I>(-4, 4);
        const I high = is_ray ? low : low + draw.grid_point<I>(1, 2);
        const I b_low = draw.grid_point<I>(-2, 0), b_high = b_low + draw.grid_point<I>(1, 3);
        const auto meets = [&](int step) {
            const I under = high * steps + motion * step - b_low * steps;
            const I over = b_high * steps - low * steps - motion * step;
            return glm::all(
                glm::greaterThanEqual(glm::min(under, over), I{rule == edges::closed ? 0 : 1}));
        };
        int first = 0;
        while (first <= steps && !meets(first))
            ++first;

        const aabb<V> b{b_low, b_high};
        std::optional<onager::hit<V>> hit;
        aabb<V> stopped{};
        if (const auto point = cast_segment(b, low, low + motion, rule); point && is_ray) {
            hit = *point;
            stopped = {point->point, point->point};
        } else if (const auto swept = sweep(aabb<V>{low, high}, motion, b); swept && !is_ray) {
            hit = *swept;
            stopped = swept->box;
        }
        REQUIRE(hit.has_value() == (first <= steps));
        if (!hit) continue;
        ++hits;
        CHECK(hit->t == about((first - first % 2) / double{steps}, 1e-7));
        CHECK(hit->started_inside == overlaps(aabb<V>{low, high}, b, edges::open));
        CHECK(glm::length(hit->normal) == 1);
        if (hit->started_inside) continue;
        // The mover rests exactly on the face that the normal names.
        const bool upper = glm::dot(hit->normal, V{1}) > 0;
        CHECK(glm::dot(hit->normal, upper ? stopped.min - b.max : stopped.max - b.min) == 0);
        if (hit->t > 0) CHECK(glm::dot(hit->normal, V{motion}) < 0);
    }
    CHECK(hits > 2000);
}

TEST_CASE("a segment's own end decides whether it touches") {
    draws draw{2};
    for (int i = 0; i < 500; ++i) {
        const vec2 from{draw.between(-90, -1), 0}, to{draw.between(1, 3), 0};
        const box wall{{to.x, -9}, {9, 9}};
        CHECK(cast_segment(wall, from, to));
        CHECK_FALSE(cast_segment(wall, from, to, edges::open));
        CHECK_FALSE(cast_segment(wall, from, {std::nextafter(to.x, 0.F), 0}));
    }
    const onager::circle c{vec2{0, 0}, 5};
    for (int i = 0; i < 500; ++i) {
        const vec2 rim{3, 4}, from = rim + draw.grid_point<vec2>(1, 30);
        CHECK(cast_segment(c, from, rim)->t == about(1, 1e-6));
        CHECK_FALSE(cast_segment(c, from, rim, edges::open));
        const vec2 tangent = vec2{-4, 3} * from.x;
        CHECK(cast_ray(c, rim - tangent, tangent));
        CHECK_FALSE(cast_ray(c, rim - tangent, tangent, edges::open));
    }
}

TEST_CASE("a hit holds no infinity or NaN") {
    constexpr float most = std::numeric_limits<float>::max();
    CHECK(cast_ray(box{{0, -1}, {1, inf<float>}}, {1e30F, 0}, {-3, 1e20F})->point.y == most);
    const auto hit = cast_ray(onager::circle{vec2{-most, most}, most}, {-1, 0}, {-1e20F, 1e20F});
    CHECK(glm::length(hit->normal) == about(1, 1e-6));
}

TEST_CASE("rays against circles") {
    const onager::circle c{vec2{10, 0}, 5};
    const auto hit = cast_ray(c, {0, 3}, {2, 0});
    CHECK(hit->t == about(3, 1e-6));
    CHECK(close_to(hit->normal, {-0.8, 0.6}, 1e-6));
    CHECK(close_to(hit->point, {6, 3}, 1e-6));
    CHECK(cast_ray(c, {0, 5}, {1, 0})->t == 10);
    CHECK_FALSE(cast_ray(c, {0, 5}, {1, 0}, edges::open));
    CHECK_FALSE(cast_ray(c, {0, 0}, {-1, 0}));
    CHECK_FALSE(cast_segment(c, {0, 0}, {4, 0}));
    CHECK(cast_segment(c, {0, 0}, {5, 0})->t == 1);
    CHECK(cast_ray(c, {5, 0}, {-1, 0})->t == 0);
    CHECK(cast_ray(c, {10, 1}, {1, 0})->started_inside);
    CHECK(cast_ray(c, {10, 1}, {1, 0})->normal == vec2{0, 1});
    // Far and small, where b^2 - 4ac has no digits left.
    const onager::circle speck{vec2{1e5F, 0}, 0.01F};
    CHECK(cast_ray(speck, {0, 0.009F}, {1, 0}));
    CHECK_FALSE(cast_ray(speck, {0, 0.011F}, {1, 0}));
}

} // namespace
