// The batch launches by pace and by shape, and one arc against many boxes, beside the single calls.
#include "support.hpp"

#include <onager/batch/aim.hpp>
#include <onager/batch/cast_arc.hpp>
#include <onager/batch/views.hpp>

#include <algorithm>
#include <vector>

using namespace onager;
using glm::dvec2;
using glm::vec3;

TEST_CASE_TEMPLATE("each batch launch gives what its single call does", V, vec3, dvec2) {
    using T = scalar_of<V>;
    constexpr std::size_t count = 203;
    test::draws draw{1};
    std::vector<V> starts;
    std::vector<V> ends;
    std::vector<T> a;
    std::vector<T> b;
    for (std::size_t i = 0; i < count; ++i) {
        // Some are too large for the quick path in float, and some are refused.
        const double scale = i % 11 == 0 ? 1e17 : 1;
        starts.push_back(draw.vector<V>(-30 * scale, 30 * scale));
        ends.push_back(i % 17 == 3 ? starts.back() : draw.vector<V>(-30 * scale, 30 * scale));
        a.push_back(i % 13 == 5 ? test::nan<T> : static_cast<T>(draw.between(-5, 30) * scale));
        b.push_back(static_cast<T>(draw.between(-40, 60) * scale));
    }
    V pull{};
    pull.y = T{-10};
    std::vector<V> velocities(count);
    std::vector<T> durations(count);
    std::vector<T> gravities(count);
    std::vector<error> errors(count);

    const auto compare = [&](const result<std::size_t>& solved, auto single) {
        std::size_t successes = 0;
        for (std::size_t i = 0; i < count; ++i) {
            CAPTURE(i);
            const result<shot<V>> expected = single(i);
            CHECK(errors[i] == expected.error());
            CHECK(test::close_to(velocities[i], expected ? expected->velocity : V{}, 1e-4));
            CHECK(test::close_to(dvec2{durations[i], 0}, {expected ? expected->duration : 0, 0},
                                 1e-4));
            successes += expected ? 1U : 0U;
        }
        REQUIRE(solved);
        CHECK(*solved == successes);
        CHECK((successes > 40 && successes < count));
    };
    using I = std::size_t;
    compare(batch::launch_in_time(starts, ends, a, pull, velocities, durations, errors),
            [&](I i) { return launch_in_time(starts[i], ends[i], a[i], pull); });
    compare(batch::launch_at_horizontal_speed(starts, ends, a, pull, velocities, durations, errors),
            [&](I i) { return launch_at_horizontal_speed(starts[i], ends[i], a[i], pull); });
    compare(batch::launch_with_least_speed(starts, ends, pull, velocities, durations, errors),
            [&](I i) { return launch_with_least_speed(starts[i], ends[i], pull); });
    compare(batch::launch_with_apex(starts, ends, a, pull, velocities, durations, errors),
            [&](I i) { return launch_with_apex(starts[i], ends[i], a[i], pull); });
    compare(batch::launch_lob(starts[1], ends, a, pull, velocities, durations, errors),
            [&](I i) { return launch_lob(starts[1], ends[i], a[i], pull); });
    compare(batch::launch_arriving_at(starts, ends, batch::in_degrees(b), pull, velocities,
                                      durations, errors),
            [&](I i) { return launch_arriving_at(starts[i], ends[i], degrees(b[i]), pull); });
    compare(batch::launch_over(starts, ends, a, b, pull, velocities, durations, errors),
            [&](I i) { return launch_over(starts[i], ends[i], a[i], b[i], pull); });
    compare(batch::launch_choosing_gravity(starts, ends, a, b, pull, velocities, durations,
                                           gravities, errors),
            [&](I i) {
                const auto flight = launch_choosing_gravity(starts[i], ends[i], a[i], b[i], pull);
                CHECK(test::close_to(pull / T{10} * gravities[i],
                                     flight ? flight->acceleration : V{}, 1e-4));
                return flight;
            });

    gravities.pop_back();
    CHECK(batch::launch_choosing_gravity(starts, ends, a, b, pull, velocities, durations, gravities,
                                         errors)
              .error() == error::output_too_short);
    b.pop_back();
    CHECK(batch::launch_over(starts, ends, a, b, pull, velocities, durations, errors).error() ==
          error::length_mismatch);
}

TEST_CASE_TEMPLATE("one arc against many boxes gives what single casts do", V, vec3, dvec2) {
    using T = scalar_of<V>;
    test::draws draw{2};
    int hits = 0;
    for (int round = 0; round < 400; ++round) {
        CAPTURE(round);
        std::vector<aabb<V>> boxes(
            static_cast<std::size_t>(draw.integer(0, round < 8 ? 1500 : 70)));
        for (aabb<V>& box : boxes) {
            box.min = draw.grid_point<V>(-8, 6);
            box.max = box.min + draw.grid_point<V>(0, 4);
            const int oddity = draw.integer(0, 30);
            if (oddity == 0) box.min.y = test::nan<T>;
            if (oddity == 1) box.min.y = -test::inf<T>;
            if (oddity == 2) std::swap(box.min, box.max);
        }
        trajectory<V> path{draw.grid_point<V>(-3, 3), draw.grid_point<V>(-6, 6), V{}};
        path.acceleration.y = -2;
        if (round % 2 == 0) path.acceleration = draw.grid_point<V>(-2, 2);
        if (round % 50 == 49) path.velocity.x = test::nan<T>;
        const T max_time = round % 3 == 0 ? test::inf<T> : 3;

        std::vector<std::uint32_t> expected;
        std::optional<indexed<arc_hit<V>>> first;
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            const auto found = cast_arc(boxes[i], path, max_time);
            if (!found) continue;
            expected.push_back(i);
            if (!first || comes_before(*found, *first)) first = indexed<arc_hit<V>>{*found, i};
        }
        std::vector<std::uint32_t> listed(boxes.size());
        const auto count = batch::cast_arc_all(boxes, path, max_time, listed);
        REQUIRE(count);
        listed.resize(*count);
        CHECK(listed == expected);

        const auto found = batch::cast_arc(boxes, path, max_time);
        REQUIRE(found.has_value() == first.has_value());
        if (!found) continue;
        ++hits;
        CHECK((found->index == first->index && found->t == first->t));
    }
    CHECK(hits > 100);
}
