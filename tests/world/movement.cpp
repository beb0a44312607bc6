#include "stage.hpp"

#include <vector>

namespace {

using namespace test;
using glm::vec2;
using onager::error;

/// The slide among a range, which must equal that among an index and that in a world.
onager::slide<vec2> slid(const box2& mover, vec2 motion, const std::vector<box2>& walls) {
    const auto plain = onager::move_and_slide(mover, motion, walls);
    onager::box_index<vec2> index;
    REQUIRE(index.build(walls));
    const auto indexed = onager::move_and_slide(mover, motion, index);
    REQUIRE((plain && indexed));
    CHECK(plain->box == indexed->box);
    CHECK(plain->stop_count == indexed->stop_count);

    stage w;
    for (const box2& wall : walls)
        w.wall('w', wall);
    const onager::body_id id = w.mover('m', mover, motion);
    w.run();
    CHECK(w.box(id) == plain->box);
    return *plain;
}

TEST_CASE("a box slides over the seam of a floor and of a wall") {
    const auto on_floor =
        slid(box(0, 0, 1, 1), {0.5F, -0.125F}, {box(1, -1, 2, 0), box(0, -1, 1, 0)});
    CHECK(on_floor.box == box(0.5F, 0, 1.5F, 1));
    REQUIRE(on_floor.touches().size() == 1);
    CHECK(on_floor.touches()[0].index == 1);
    CHECK(on_floor.stopped_by({0, 1}));
    CHECK(!on_floor.stopped_by({-1, 0}));
    CHECK(on_floor.clip({3, -4}) == vec2{3, 0});
    CHECK(on_floor.clip({3, 4}) == vec2{3, 4});

    const auto on_wall = slid(box(0, 1, 1, 2), {0.25F, -0.5F}, {box(1, 0, 2, 1), box(1, 1, 2, 2)});
    CHECK(on_wall.box == box(0, 0.5F, 1, 1.5F));
}

TEST_CASE("a slide stops exactly at a wall that neither end overlaps") {
    const auto far_wall = slid(box(0, 0, 2, 4), {0, 40}, {box(-5, 20, 5, 23)});
    CHECK(far_wall.box == box(0, 16, 2, 20));
    CHECK(far_wall.touches()[0].t == 0.4F);
    CHECK(far_wall.touches()[0].normal == vec2{0, -1});
    CHECK(slid(box(-1, 0, 0, 1), {21, 0}, {box(3, 0, 4, 1)}).box == box(2, 0, 3, 1));
}

TEST_CASE("corners that touch and part do not stop a slide") {
    const auto past = slid(box(0, 0, 2, 2), {-1, 3}, {box(2, 2, 5, 5)});
    CHECK(past.box == box(-1, 3, 1, 5));
    CHECK(past.touches().empty());
}

TEST_CASE("a slide into a corner reports both walls, in order") {
    const auto in_corner = slid(box(0, 1, 1, 2), {4, -4}, {box(3, 0, 4, 9), box(-9, -1, 9, 0)});
    CHECK(in_corner.box == box(2, 0, 3, 1));
    REQUIRE(in_corner.touches().size() == 2);
    CHECK(in_corner.touches()[0].t == 0.25F);
    CHECK(in_corner.touches()[1].t == 0.5F);
    CHECK(in_corner.touches()[1].index == 0);
}

TEST_CASE("a box that starts inside is pushed out the shortest way, however it is buried") {
    const auto out = slid(box(1, 1, 2, 2), {-0.5F, 0}, {box(0, 0, 10, 3)});
    CHECK(out.started_inside);
    CHECK(out.box == box(-1.5F, 1, -0.5F, 2));

    const auto cornered = slid(box(-0.25F, -0.5F, 1, 1), {}, {box(-9, -9, 9, 0), box(-9, 0, 0, 9)});
    CHECK(cornered.box == box(0, 0, 1.25F, 1.5F));

    std::vector<box2> rock;
    for (int i = 0; i < 1600; ++i) {
        const vec2 low{i % 40, i / 40};
        rock.push_back({low, low + 1.F});
    }
    CHECK(slid(box(20.25F, 28.25F, 21, 29), {}, rock).box == box(20.25F, 40, 21, 40.75F));
}

TEST_CASE("a slide takes a projection, a mask and endless obstacles") {
    struct tile {
        int kind;
        box2 extent;
    };
    const std::vector<tile> tiles{{1, box(2, 0, 3, 1)},
                                  {2, box(5, -inf<float>, inf<float>, inf<float>)},
                                  {2, box(1, test::nan<float>, 2, 1)}};
    CHECK(onager::move_and_slide(box(0, 0, 1, 1), {9, 0}, tiles, &tile::extent)->box.max.x == 2);
    onager::box_index<vec2> index;
    REQUIRE(index.build(tiles, &tile::extent, &tile::kind));
    CHECK(onager::move_and_slide(box(0, 0, 1, 1), {9, 0}, index, 2)->box.max.x == 5);
    CHECK(onager::move_and_slide(box(6, 0, 7, 1), {}, index)->box.max.x == 5);
}

TEST_CASE("a slide refuses bad input") {
    const std::vector everything{box(-inf<float>, -inf<float>, inf<float>, inf<float>)};
    const auto fault = [&](const box2& mover, vec2 motion) {
        return onager::move_and_slide(mover, motion, everything).error();
    };
    CHECK(fault(box(0, 0, 1, 1), {test::nan<float>, 0}) == error::non_finite_input);
    CHECK(fault(box(0, 0, inf<float>, 1), {}) == error::non_finite_input);
    CHECK(fault(box(1, 0, 0, 1), {}) == error::inverted_box);
    CHECK(fault(box(0, 0, 3e38F, 1), {}) == error::out_of_range);
    CHECK(fault(box(0, 0, 1, 1), {}) == error::no_way_out);
}

TEST_CASE_TEMPLATE("a box never leaves a room of tiles or enters one", V, glm::vec2, glm::vec3,
                   glm::dvec3) {
    using T = typename V::value_type;
    draws random{3};
    for (int round = 0; round < 30; ++round) {
        const T unit = static_cast<T>(random.decades(-3, 3));
        const V origin = random.vector<V>(-100, 100) * unit;
        std::vector<onager::aabb<V>> tiles;
        for (int i = 0; i < (V::length() == 2 ? 49 : 343); ++i) {
            const V cell{glm::ivec3{i % 7, i / 7 % 7, i / 49}};
            const bool is_edge = glm::any(glm::equal(glm::abs(cell - T{3}), V{3}));
            if (is_edge || (cell != V{3} && random.integer(0, 5) == 0)) {
                tiles.push_back({origin + cell * unit, origin + (cell + T{1}) * unit});
            }
        }
        const V half = random.grid_point<V>(0, 2) * (unit / 4);
        auto mover = onager::aabb<V>::from_center_half_size(origin + T{3.5} * unit, half);
        for (int move = 0; move < 200; ++move) {
            const V motion =
                move % 2 == 0
                    ? random.grid_point<V>(-2, 2) * unit
                    : random.of_length<V>(static_cast<double>(unit) * random.decades(-7, 9));
            const auto moved = onager::move_and_slide(mover, motion, tiles);
            REQUIRE(moved);
            CHECK((move == 0 || !moved->started_inside));
            mover = moved->box;
            for (const auto& tile : tiles) {
                if (onager::overlaps(mover, tile, onager::edges::open)) FAIL("inside a tile");
            }
            REQUIRE(onager::contains(onager::aabb<V>{origin, origin + T{7} * unit}, mover));
            CHECK(glm::distance(mover.size(), half * T{2}) < unit / 1000);
        }
    }
}

} // namespace
