// The rules of conversion. tests/hosts converts every host's own rectangles.
#include "support.hpp"

#include "hosts/look_alikes.hpp"

#include <onager/batch.hpp>
#include <onager/broadphase.hpp>
#include <onager/geometry.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace {

using box2 = onager::aabb<glm::vec2>;
using onager::from_aabb;
using onager::to_aabb;

struct pixels {
    int x, y, w, h;
};
struct room {
    float x, y, z, w, h, d;
};
struct interval {
    float min, max;
};
struct backwards {
    float height, width, y, x;
};
/// Its constructor takes two vectors, but they are not its corners.
struct built_from_center {
    built_from_center() = default;
    built_from_center(glm::vec2 center, glm::vec2 half) : min{center - half}, max{center + half} {}
    glm::vec2 min{}, max{};
};
struct centered {
    glm::vec2 mid, half;
};

} // namespace

template <>
struct onager::box_traits<centered> {
    static box2 get(const centered& b) { return box2::from_center_half_size(b.mid, b.half); }
    static centered make(const box2& b) { return {b.center(), b.size() / 2.F}; }
};

static_assert(onager::is_box<box2> && onager::is_box<pixels> && onager::is_box<centered>);
static_assert(!onager::is_box<room> && !onager::is_box<interval> && !onager::is_box<int>);
static_assert(!onager::is_box<glm::vec4> && !onager::is_box<godot::Vector2>);
static_assert(!onager::is_box<onager::circle<glm::vec2>> && !onager::is_box<std::vector<box2>>);
static_assert(onager::box_traits<pixels>::packed && !onager::box_traits<backwards>::packed);
static_assert(to_aabb(pixels{1, 2, 3, 4}) == onager::aabb<glm::ivec2>{{1, 2}, {4, 6}});

TEST_CASE("a rectangle is read and made by its fields' names") {
    const box2 box{{1, 2}, {4, 6}};
    CHECK(to_aabb(backwards{4, 3, 2, 1}) == box);
    CHECK(from_aabb<backwards>(box).height == 4);
    CHECK(from_aabb<backwards>(box).x == 1);
    CHECK(from_aabb<built_from_center>(box).min == box.min);
    CHECK(to_aabb(centered{{2.5F, 4}, {1.5F, 2}}) == box);
    CHECK(from_aabb<centered>(box).half == glm::vec2{1.5F, 2});
}

TEST_CASE("a conversion may change the vector type and the precision") {
    CHECK(to_aabb<glm::vec2>(pixels{1, 2, 3, 4}) == box2{{1, 2}, {4, 6}});
    CHECK(to_aabb<glm::dvec2>(box2{{1, 2}, {4, 6}}).max == glm::dvec2{4, 6});
    CHECK(from_aabb<raylib::Rectangle>(onager::aabb<glm::dvec2>{{0.1, 2}, {4, 6}}).x == 0.1F);
}

TEST_CASE("a negative size extends backwards, and an integer one stops at the limit") {
    CHECK(to_aabb(raylib::Rectangle{4, 2, -3, 4}) == box2{{1, 2}, {4, 6}});
    CHECK(to_aabb(pixels{2'000'000'000, 0, 2'000'000'000, 1}).max.x == 2'147'483'647);
}

TEST_CASE("an invalid box does not come back as one that covers something") {
    const box2 inverted{{4, 2}, {1, 6}};
    CHECK(to_aabb(from_aabb<raylib::Rectangle>(inverted)).size() == glm::vec2{0, 0});
    CHECK(!is_valid(to_aabb(from_aabb<built_from_center>(inverted))));
    CHECK(!from_aabb<unreal::FBox2D>(inverted).bIsValid);
    CHECK(!is_valid(to_aabb(unreal::FBox{{0, 0, 0}, {1, 1, 1}, 0})));
    CHECK(!is_valid(to_aabb(raylib::Rectangle{0, 0, test::nan<float>, 1})));
}

TEST_CASE_TEMPLATE("searches read rectangles as they read their boxes", Rect, raylib::Rectangle,
                   backwards, godot::Rect2, cocos2d::Rect, centered,
                   onager::aabb<raylib::Vector2>) {
    struct sprite {
        int id;
        Rect rect;
    };
    test::draws draw{7};
    for (const std::size_t count : {5U, 60U, 700U}) {
        std::vector<box2> boxes;
        std::vector<sprite> sprites;
        for (std::size_t i = 0; i < count; ++i) {
            const int side = count == 5 ? 4 : 60;
            boxes.push_back(box2::from_position_size(draw.grid_point<glm::vec2>(0, side),
                                                     draw.grid_point<glm::vec2>(0, 6)));
            sprites.push_back({0, from_aabb<Rect>(boxes.back())});
        }
        std::vector<std::pair<std::size_t, std::size_t>> expected, found;
        std::vector<std::uint32_t> near_first;
        for (std::uint32_t j = 0; j < count; ++j) {
            if (overlaps(boxes[0], boxes[j])) near_first.push_back(j);
            for (std::size_t i = 0; i < j; ++i) {
                if (overlaps(boxes[i], boxes[j])) expected.emplace_back(i, j);
            }
        }
        onager::pair_finder<glm::vec2> finder;
        for (const auto pair : finder.find(sprites, &sprite::rect)) {
            found.emplace_back(std::minmax(pair.first, pair.second));
        }
        REQUIRE(!expected.empty());
        CHECK(std::is_permutation(found.begin(), found.end(), expected.begin(), expected.end()));

        std::vector<std::uint32_t> hits(count);
        hits.resize(*onager::batch::overlapping(boxes[0], sprites, hits, &sprite::rect));
        CHECK(hits == near_first);

        onager::box_index<glm::vec2> index;
        REQUIRE(index.build(sprites, &sprite::rect));
        hits.assign(count, 0);
        hits.resize(*index.overlapping(boxes[0], hits));
        CHECK(hits == near_first);
    }
}

TEST_CASE("a register of sizes converts as one does, at the edges too") {
    constexpr int most = 2'147'483'647;
    const int whole[] = {-most - 1, -most, -5, 0, 3, most - 1, most};
    const float real[] = {-test::inf<float>, -5, 0, 3, 3e38F, test::inf<float>, test::nan<float>};
    const auto compare = [](const auto& numbers, auto example) {
        using Rect = decltype(example);
        std::vector<Rect> rects;
        for (const auto position : numbers) {
            for (const auto size : numbers) {
                rects.push_back({position, 0, size, 1});
                rects.push_back({0, position, -1, size});
            }
        }
        for (const Rect& query : rects) {
            std::vector<std::uint32_t> expected;
            for (std::uint32_t i = 0; i < rects.size(); ++i) {
                if (overlaps(to_aabb(query), to_aabb(rects[i]))) expected.push_back(i);
            }
            std::vector<std::uint32_t> hits(rects.size());
            hits.resize(*onager::batch::overlapping(to_aabb(query), rects, hits));
            CHECK(hits == expected);
        }
    };
    compare(whole, pixels{});
    compare(real, raylib::Rectangle{});
}
