// Flights among many boxes: aiming past them, bouncing and sliding.
#include "arc_scene.hpp"

#include <algorithm>
#include <array>
#include <vector>

using namespace onager;
using namespace aiming;
using glm::dvec2;
using glm::vec3;

namespace {

std::vector<box2> tiles(double thickness) {
    std::vector<box2> row;
    for (int x = -5; x < 50; ++x)
        row.push_back({{x, -thickness}, {x + 1, 0}});
    return row;
}

} // namespace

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

TEST_CASE("a throw slides the textbook distance, whatever the floor is made of") {
    for (const auto& level : {std::vector<box2>{ground}, tiles(1), tiles(0)}) {
        // It lands at t = 2 and x = 20 with a speed of 10 - 0.25 * 10, and slows at 2.5.
        const auto rest = predict_throw(toss, 9, level, {0, 0.25});
        CHECK((rest->why == bounce_end::settled && rest->velocity == dvec2{0, 0}));
        CHECK((rest->t == about(5) && rest->position.x == about(31.25) && rest->impacts == 1));
        const auto early = predict_throw(toss, 3, level, {0, 0.25});
        CHECK((early->why == bounce_end::time_up && early->position.x == about(26.25)));
        CHECK((early->t == 3 && early->velocity.x == about(5)));
    }
}

TEST_CASE("a slide falls from a ledge, and comes back from a wall") {
    const std::vector<box2> level{ground, {{-5, 0}, {4, 5}}, {{20, 0}, {21, 9}}};
    const path2 push{{0, 5}, {4, 0}, {0, -10}};
    std::array<bounce<dvec2>, 4> legs{};
    const auto dropped = predict_throw(push, 3, level, {0, 0}, legs);
    REQUIRE(dropped->impacts == 3);
    CHECK((legs[1].t == about(1) && legs[1].leg.end == dvec2{4, 5} && legs[1].index == 1));
    CHECK((legs[2].t == about(2) && legs[2].leg.end.x == about(8) && legs[2].index == 0));
    CHECK((dropped->position.x == about(12) && dropped->position.y == 0));

    const auto back = predict_throw(path2{{12, 0}, {4, 0}, {0, -10}}, 3, level, {0.5, 0});
    CHECK((back->position.x == about(18) && back->velocity.x == about(-2)));
    CHECK(predict_throw(path2{{0, 9}, {}, {1, -10}}, 3, level, {}).error() ==
          error::slanted_gravity);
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
        const bool slides = i % 3 == 1 && surface.friction > 0;
        const auto outcome = slides ? predict_throw(path, 1000, level, surface, bounces, shape)
                                    : predict_bounces(path, 1000, level, surface, bounces, shape);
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
        if (slides) {
            // It is at rest, on something.
            const aabb<V> last = expand(translate(shape, outcome->position), T{1} / 4096);
            CHECK(outcome->velocity == V{});
            CHECK(std::any_of(level.begin(), level.end(), [&](const aabb<V>& box) {
                return overlaps(box, last) && box.max.y + shape.max.y == outcome->position.y;
            }));
        }
        CHECK(deepest < 64 * ulp<V>);
        CHECK(gain < 1024 * ulp<V>);
        CHECK(contains(aabb<V>{V{T{-8}}, V{T{8}}}, outcome->position));
    }
}
