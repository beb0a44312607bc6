// Every short length, where the last few items share a register with nothing after them.

#include "hosts.hpp"

#include <onager/batch.hpp>

#include <algorithm>
#include <vector>

namespace {

namespace batch = onager::batch;
using glm::vec3;
using box = onager::aabb<vec3>;
using indices = std::vector<std::uint32_t>;

constexpr std::uint32_t longest = 26;
constexpr std::uint32_t untouched = 0xDEAD;

} // namespace

TEST_CASE("a list finds each lone box once, at any length and in any layout") {
    struct crate {
        int weight;
        box shape;
    };
    const box query{{0, 0, 0}, {1, 1, 1}};
    for (std::uint32_t count = 1; count <= longest; ++count) {
        for (std::uint32_t hit = 0; hit < count; ++hit) {
            std::vector<float> low(count, 5), high(count, 6);
            low[hit] = 0.5F;
            std::vector<box> boxes;
            std::vector<crate> crates;
            for (std::uint32_t i = 0; i < count; ++i) {
                boxes.push_back({vec3(low[i]), vec3(high[i])});
                crates.push_back({0, boxes.back()});
            }
            const auto check = [&](const auto& items) {
                indices out(count + 8, untouched);
                const onager::span room{out.data(), count};
                REQUIRE(*batch::overlapping(query, items, room) == 1);
                CHECK(out[0] == hit);
                REQUIRE(*batch::cast_segment_all(items, query.min, query.max, room) == 1);
                CHECK(out[0] == hit);
                CHECK(std::count(out.end() - 8, out.end(), untouched) == 8);
                const auto first = batch::cast_segment(items, query.min, query.max);
                REQUIRE(first);
                CHECK(first->index == hit);
            };
            check(boxes);
            check(batch::field(crates, &crate::shape));
            check(batch::boxes(batch::components(low, low, low),
                               batch::components(high, high, high)));
        }
    }
}

TEST_CASE("many arcs fill exactly their answers, at any length") {
    const vec3 guard{-1, -2, -3};
    for (std::uint32_t count = 0; count <= longest; ++count) {
        std::vector<onager::trajectory<vec3>> arcs;
        std::vector<float> times;
        for (std::uint32_t i = 0; i < count; ++i) {
            const auto n = static_cast<float>(i);
            arcs.emplace_back(vec3{n, 1, 2}, vec3{3, n, 5}, vec3{2, 4, 2 * n});
            times.push_back(n + 1);
        }
        std::vector<vec3> positions(count + 1, guard), velocities = positions;
        REQUIRE(*batch::positions_at(arcs, times, positions) == count);
        REQUIRE(*batch::velocities_at(arcs, times, velocities) == count);
        for (std::uint32_t i = 0; i < count; ++i) {
            const auto n = static_cast<float>(i);
            const float t = n + 1; // whole numbers, so the answers are exact
            CHECK(positions[i] ==
                  vec3{n + 3 * t + t * t, 1 + n * t + 2 * t * t, 2 + 5 * t + n * t * t});
            CHECK(velocities[i] == vec3{3 + 2 * t, n + 4 * t, 5 + 2 * n * t});
        }
        CHECK(positions[count] == guard);
        CHECK(velocities[count] == guard);
    }
}
