// The box index as a caller meets it: its answers on a small level, its outputs and its memory.
#include "counting_allocator.hpp"
#include "support.hpp"

#include <onager/broadphase/box_index.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>
#include <thread>
#include <vector>

using glm::vec2;
using onager::error;
using rect = onager::aabb<vec2>;
using indices = std::vector<std::uint32_t>;

namespace {

enum layer { ground, glass };

struct block {
    rect bounds;
    onager::filter<std::uint16_t> filter;
};

/// Two floor tiles, and a pane of glass standing on the second.
const std::vector<block> room{{{{0, -1}, {4, 0}}, {onager::layers(ground)}},
                              {{{4, -1}, {8, 0}}, {onager::layers(ground)}},
                              {{{6, 0}, {7, 3}}, {onager::layers(glass)}}};

onager::box_index<vec2> indexed_room() {
    onager::box_index<vec2> index;
    REQUIRE(index.build(room, &block::bounds, &block::filter));
    return index;
}

template <class V>
std::vector<onager::aabb<V>> swarm(std::size_t count, double field) {
    test::draws random{1};
    std::vector<onager::aabb<V>> boxes(count);
    for (auto& each : boxes) {
        each =
            onager::aabb<V>::from_position_size(random.vector<V>(0, field), random.vector<V>(0, 2));
    }
    return boxes;
}

using test::counting_allocator;

template <class V>
using counted_index = onager::box_index<V, counting_allocator<char>>;

} // namespace

TEST_CASE("the index finds hits in a room, by category") {
    const auto index = indexed_room();

    const auto pane = index.cast_ray({0, 2}, {4, -1});
    REQUIRE(pane);
    CHECK(pane->index == 2);
    CHECK(pane->t == 1.5F);
    CHECK(pane->point == vec2{6, 0.5F});
    CHECK(pane->normal == vec2{-1, 0});
    CHECK(index.cast_ray({0, 2}, {4, -1}, onager::layers(ground))->point == vec2{8, 0});
    CHECK(index.cast_ray({0, 2}, {4, -1}, room[0].filter.category)->index == 1);
    CHECK_FALSE(index.cast_ray({0, 2}, {4, -1}, 0));
    CHECK_FALSE(index.cast_segment_any({0, 2}, {5, 2}));

    // It lands on the seam: the first tile's face comes before the second's corner.
    const auto landing = index.sweep({{2, 1}, {3, 2}}, {2, -2});
    REQUIRE(landing);
    CHECK(landing->index == 0);
    CHECK(landing->box == rect{{3, 0}, {4, 1}});

    const auto lob = index.cast_arc({{1, 0}, {2, 10}, {0, -10}}, 5);
    REQUIRE(lob);
    CHECK(lob->index == 1);
    CHECK(lob->point == vec2{5, 0});
    CHECK(lob->velocity == vec2{2, -10});

    const auto closest = index.nearest({10, 7});
    REQUIRE(closest);
    CHECK(closest->index == 2);
    CHECK(closest->distance == 5);
    CHECK(closest->point == vec2{7, 3});
    CHECK_FALSE(index.nearest({10, 7}, {}, 4.9F));
    CHECK_FALSE(index.nearest({test::inf<float>, 0}));
    CHECK_FALSE(index.nearest({test::nan<float>, 0}));
}

TEST_CASE("boxes given no category have category 1") {
    onager::box_index<vec2> index;
    REQUIRE(index.build(room, [](const block& each) { return each.bounds; }));
    CHECK(index.cast_ray_any({0, 2}, {1, 0}, 1));
    CHECK_FALSE(index.cast_ray_any({0, 2}, {1, 0}, 2));
}

TEST_CASE("a list goes to a range or to a function") {
    const auto index = indexed_room();
    const rect all{{-9, -9}, {9, 9}};

    indices out(3);
    CHECK(*index.overlapping(all, out) == 3);
    CHECK(out == indices{0, 1, 2});
    CHECK(index.overlapping(all, onager::span{out.data(), 2}).error() == error::output_too_short);
    CHECK(*index.containing({4, 0}, onager::span{out.data(), 2}) == 2);

    indices seen;
    index.overlapping(onager::circle<vec2>{{5, 1}, 1}, [&](std::uint32_t i) { seen.push_back(i); });
    std::sort(seen.begin(), seen.end());
    CHECK(seen == indices{1, 2});

    int calls = 0;
    index.overlapping(all, [&](std::uint32_t) { return ++calls < 2; });
    CHECK(calls == 2);
}

TEST_CASE("a refused build or refit changes nothing") {
    auto index = indexed_room();
    const std::vector<rect> two(2, rect{{20, 20}, {21, 21}});
    CHECK(index.refit(two).error() == error::length_mismatch);
    CHECK(index.build(two, {}, indices(3)).error() == error::length_mismatch);
    CHECK(index.build(onager::span{two.data(), std::size_t{1} << 31}).error() ==
          error::too_many_items);
    CHECK(index.size() == 3);
    CHECK(index.cast_ray({0, 2}, {1, 0})->index == 2);
}

TEST_CASE("an index copies, moves and empties") {
    onager::box_index<vec2> index;
    CHECK_FALSE(index.cast_ray({0, 2}, {1, 0}));
    REQUIRE(index.build(swarm<vec2>(2000, 100)));
    const std::size_t expected = index.cast_ray({50, -1}, {0.1F, 1})->index;

    const auto copy = index;
    auto moved = std::move(index);
    CHECK(copy.cast_ray({50, -1}, {0.1F, 1})->index == expected);
    CHECK(moved.cast_ray({50, -1}, {0.1F, 1})->index == expected);
    CHECK_FALSE(index.cast_ray({50, -1}, {0.1F, 1})); // NOLINT(bugprone-use-after-move)

    REQUIRE(moved.build(std::vector<rect>{}));
    CHECK(moved.size() == 0);
    CHECK_FALSE(moved.nearest({0, 0}));
}

TEST_CASE_TEMPLATE("the index holds under 128 bytes a box, and reuses them", V, vec2, glm::vec3) {
    for (const std::size_t count : {1'500U, 5'500U, 20'000U}) {
        const auto boxes = swarm<V>(count, 1.5 * std::pow(count, 1.0 / V::length()));
        const indices categories(count, 4);
        test::accounts log;
        {
            counted_index<V> index{counting_allocator<char>{&log}};
            REQUIRE(index.build(boxes, {}, categories));
            CHECK(log.bytes > count * sizeof boxes[0]);
            CHECK(log.bytes < count * 128);

            const int calls = log.calls;
            REQUIRE(index.refit(boxes, {}, categories));
            REQUIRE(index.build(boxes, {}, categories));
            CHECK(index.cast_ray_any(V{0}, V{1}));
            CHECK(log.calls == calls);
        }
        CHECK(log.bytes == 0);
    }
}

TEST_CASE("an allocator that throws leaves an empty index that still works") {
    const auto boxes = swarm<vec2>(1000, 60);
    for (int failing = 0; failing < 8; ++failing) {
        test::accounts log{0, failing};
        counted_index<vec2> index{counting_allocator<char>{&log}};
        CHECK_THROWS_AS(static_cast<void>(index.build(boxes)), std::bad_alloc);
        CHECK(index.size() == 0);
        CHECK_FALSE(index.cast_ray_any({0, 0}, {1, 1}));
        REQUIRE(index.build(boxes));
        CHECK(index.cast_ray_any({0, 0}, {1, 1}));
    }
}

TEST_CASE("threads may query one index at once") {
    onager::box_index<vec2> index;
    REQUIRE(index.build(swarm<vec2>(3000, 200)));
    const auto survey = [&index](std::vector<std::size_t>& answers) {
        test::draws random{2};
        for (int i = 0; i < 2000; ++i) {
            const auto from = random.vector<vec2>(0, 200);
            const auto hit = index.cast_segment(from, random.vector<vec2>(0, 200));
            answers.push_back(hit ? hit->index : index.size());
            answers.push_back(index.nearest(from)->index);
            index.overlapping(rect{from, from + 4.F},
                              [&](std::uint32_t k) { answers.push_back(k); });
        }
    };
    std::vector<std::size_t> alone;
    survey(alone);

    std::vector<std::vector<std::size_t>> together(4);
    std::vector<std::thread> threads;
    threads.reserve(together.size());
    for (auto& answers : together) {
        threads.emplace_back(survey, std::ref(answers));
    }
    for (std::size_t i = 0; i < threads.size(); ++i) {
        threads[i].join();
        CHECK(together[i] == alone);
    }
}

TEST_CASE("a box whose category is cleared is hidden from queries with a mask") {
    const std::vector<rect> row{{{0, 0}, {1, 1}}, {{2, 0}, {3, 1}}, {{4, 0}, {5, 1}}};
    onager::box_index<vec2> index;
    REQUIRE(index.build(row, {}, std::vector{1, 1, 2}));
    index.clear_category(0);
    CHECK(index.cast_ray({-1, 0.5F}, {1, 0}, 1)->index == 1);
    CHECK(index.cast_ray({-1, 0.5F}, {1, 0})->index == 0);

    indices seen;
    const auto note = [&](std::uint32_t i, const rect& box) {
        CHECK(box == row[i]);
        seen.push_back(i);
    };
    index.for_each_overlapping({{0, 0}, {9, 9}}, note, 1);
    CHECK(seen == indices{1});
}
