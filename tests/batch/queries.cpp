// The arrays here are exactly as long as their items, so AddressSanitizer sees any stray access.
#include "hosts.hpp"

#include <onager/batch.hpp>

#include <algorithm>
#include <vector>

namespace {

using namespace test;
using glm::vec2;
using onager::aabb;
using onager::edges;
using onager::error;
using indices = std::vector<std::uint32_t>;
namespace batch = onager::batch;

constexpr std::size_t counts[] = {0, 1, 3, 4, 7, 8, 9, 17, 64, 511, 1100};

/// Checks that `list(out)` gives exactly the items that pass `single`.
template <class Item, class List, class Single>
void compare(const std::vector<Item>& items, List list, Single single) {
    indices out(items.size()), expected;
    for (std::uint32_t i = 0; i < items.size(); ++i) {
        if (single(items[i])) expected.push_back(i);
    }
    out.resize(*list(out));
    CHECK(out == expected);
}

/// Mostly on a grid, where boxes touch and times tie; some inverted, unbounded or NaN.
template <class V>
std::vector<aabb<V>> draw_boxes(draws& draw, std::size_t count, int spread) {
    using T = typename V::value_type;
    std::vector<aabb<V>> boxes(count);
    for (aabb<V>& box : boxes) {
        box.min = draw.grid_point<V>(-spread, spread);
        box.max = box.min + draw.grid_point<V>(draw.integer(0, 9) ? 0 : -1, 4);
        if (draw.integer(0, 30) == 0)
            box.max[draw.integer(0, 1)] = draw.integer(0, 1) ? inf<T> : test::nan<T>;
    }
    return boxes;
}

TEST_CASE_TEMPLATE("one shape against many equals single calls", V, vec2, glm::vec3, glm::dvec2,
                   glm::ivec2) {
    draws draw{1};
    for (const std::size_t count : counts) {
        for (int round = 0; round < 8; ++round) {
            const auto boxes = draw_boxes<V>(draw, count, round < 4 ? 4 : 30);
            const aabb<V> query = draw_boxes<V>(draw, 1, 2)[0];
            const edges rule = round % 2 ? edges::open : edges::closed;
            compare(
                boxes,
                [&](indices& out) { return batch::overlapping(query, boxes, out, {}, rule); },
                [&](const aabb<V>& box) { return overlaps(query, box, rule); });
            compare(
                boxes,
                [&](indices& out) { return batch::containing(query.min, boxes, out, {}, rule); },
                [&](const aabb<V>& box) { return contains(box, query.min, rule); });
            if constexpr (std::is_floating_point_v<typename V::value_type>) {
                const onager::circle ball{query.min, static_cast<typename V::value_type>(round)};
                compare(
                    boxes,
                    [&](indices& out) { return batch::overlapping(ball, boxes, out, {}, rule); },
                    [&](const aabb<V>& box) { return overlaps(ball, box, rule); });
            }
        }
    }
}

template <class V, class Hit, class Single>
void compare_first(const std::vector<aabb<V>>& boxes, const std::optional<Hit>& found,
                   Single single) {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const auto hit = single(boxes[i]);
        if (hit && (!best || comes_before(*hit, *single(boxes[*best])))) best = i;
    }
    REQUIRE(found.has_value() == best.has_value());
    if (!found) return;
    CHECK(found->index == *best);
    CHECK(found->t == single(boxes[*best])->t);
}

TEST_CASE_TEMPLATE("one cast against many equals single calls", V, vec2, glm::vec3, glm::dvec3) {
    using T = typename V::value_type;
    draws draw{2};
    for (const std::size_t count : counts) {
        for (int round = 0; round < 40; ++round) {
            // Sevenths far from the origin round, which is where the quick estimate could err.
            auto boxes = draw_boxes<V>(draw, count + 1, round % 3 ? 20 : 5);
            const T unit = round % 4 ? 1 : T(1) / 7;
            const V shift{T(round % 8 ? 0 : 1000)};
            for (aabb<V>& box : boxes) {
                box = {box.min * unit + shift, box.max * unit + shift};
            }
            const aabb<V> mover = boxes.back();
            boxes.pop_back();
            boxes.shrink_to_fit();
            const V from = mover.min, motion = draw.grid_point<V>(-3, 3) * T(7) * unit;
            const edges rule = round % 5 ? edges::closed : edges::open;

            const auto ray = [&](const aabb<V>& box) { return cast_ray(box, from, motion, rule); };
            const auto segment = [&](const aabb<V>& box) {
                return cast_segment(box, from, from + motion, rule);
            };
            const auto swept = [&](const aabb<V>& box) { return sweep(mover, motion, box); };
            compare(
                boxes,
                [&](indices& out) {
                    return batch::cast_ray_all(boxes, from, motion, out, {}, rule);
                },
                ray);
            compare(
                boxes,
                [&](indices& out) {
                    return batch::cast_segment_all(boxes, from, from + motion, out, {}, rule);
                },
                segment);
            compare(
                boxes, [&](indices& out) { return batch::sweep_all(mover, motion, boxes, out); },
                swept);
            compare_first(boxes, batch::cast_ray(boxes, from, motion, {}, rule), ray);
            compare_first(boxes, batch::cast_segment(boxes, from, from + motion, {}, rule),
                          segment);
            compare_first(boxes, batch::sweep(mover, motion, boxes), swept);
        }
    }
}

TEST_CASE("a sliding box does not catch on the seams of tiles") {
    const auto slide = [](aabb<vec2> box, vec2 motion, const std::vector<aabb<vec2>>& tiles) {
        while (const auto hit = batch::sweep(box, motion, tiles)) {
            box = hit->box;
            motion = (motion - hit->normal * glm::dot(motion, hit->normal)) * (1 - hit->t);
        }
        return box.min + motion;
    };
    CHECK(slide({{0, 0}, {1, 1}}, {0.5, -0.125}, {{{1, -1}, {2, 0}}, {{0, -1}, {1, 0}}}) ==
          vec2{0.5, 0});
    CHECK(slide({{0, 1}, {1, 2}}, {0.25, -0.5}, {{{1, 0}, {2, 1}}, {{1, 1}, {2, 2}}}) ==
          vec2{0, 0.5});
}

TEST_CASE("shapes come from members, getters, pointers, components and unpacked vectors") {
    struct enemy {
        char name;
        aabb<vec2> box;
        [[nodiscard]] aabb<vec2> hit_box() const { return box; }
    };
    draws draw{3};
    const auto boxes = draw_boxes<vec2>(draw, 45, 4);
    std::vector<enemy> enemies;
    std::vector<aabb<backwards2>> backwards;
    std::vector<float> x0, y0, x1, y1;
    std::vector<vec2> points;
    std::vector<onager::circle<vec2>> circles;
    for (const aabb<vec2>& box : boxes) {
        enemies.push_back({'e', box});
        backwards.push_back({{box.min.y, box.min.x}, {box.max.y, box.max.x}});
        x0.push_back(box.min.x);
        y0.push_back(box.min.y);
        x1.push_back(box.max.x);
        y1.push_back(box.max.y);
        points.push_back(box.min);
        circles.push_back({box.min, box.max.x});
    }
    std::vector<const enemy*> pointers(enemies.size());
    std::transform(enemies.begin(), enemies.end(), pointers.begin(),
                   [](const enemy& e) { return &e; });

    const aabb<vec2> query{{-1, 0}, {1, 3}};
    const auto check_form = [&](const auto& items, const auto& shapes, auto... projection) {
        compare(
            items,
            [&](indices& out) { return batch::overlapping(query, shapes, out, projection...); },
            [&](const auto& item) { return overlaps(query, item); });
    };
    check_form(boxes, enemies, &enemy::box);
    check_form(boxes, enemies, &enemy::hit_box);
    check_form(boxes, pointers, &enemy::box);
    check_form(boxes, backwards);
    check_form(boxes, batch::boxes(batch::components(x0, y0), batch::components(x1, y1)));
    check_form(circles, circles);
    check_form(circles, batch::circles(points, x1));
    compare(
        points, [&](indices& out) { return batch::overlapping(query, points, out); },
        [&](vec2 point) { return contains(query, point); });

    indices out(44, 7);
    CHECK(batch::overlapping(query, boxes, out).error() == error::output_too_short);
    CHECK(batch::sweep_all(query, {1, 1}, boxes, out).error() == error::output_too_short);
    x1.pop_back();
    CHECK(batch::overlapping(query, batch::circles(points, x1), out).error() ==
          error::length_mismatch);
    CHECK(out == indices(44, 7));
}

TEST_CASE_TEMPLATE("one filter against many equals evaluate", Bits, std::uint8_t, std::uint16_t,
                   std::uint32_t, std::uint64_t) {
    using filter = onager::filter<Bits>;
    draws draw{4};
    const auto any_filter = [&] {
        const auto bits = [&] { return draw.bits() & onager::layers(0, 5, sizeof(Bits) * 8 - 1); };
        return filter{bits(), bits(), bits(), draw.integer(-1, 1)};
    };
    for (const std::size_t count : counts) {
        std::vector<filter> others(count);
        std::generate(others.begin(), others.end(), any_filter);
        std::vector<Bits> categories, collisions, contacts;
        std::vector<std::int32_t> groups;
        for (const filter& f : others) {
            categories.push_back(f.category);
            collisions.push_back(f.collision);
            contacts.push_back(f.contact);
            groups.push_back(f.group);
        }
        const auto columns = batch::filters(categories, collisions, contacts, groups);
        for (int round = 0; round < 6; ++round) {
            const filter query = any_filter();
            const onager::rules::cocos2dx cocos;
            const onager::rules::chipmunk chipmunk;
            compare(
                others, [&](indices& out) { return batch::interacting(query, others, out); },
                [&](const filter& f) { return evaluate(query, f).any(); });
            compare(
                others,
                [&](indices& out) { return batch::responding(query, others, out, {}, chipmunk); },
                [&](const filter& f) { return evaluate(query, f, chipmunk).responds(); });
            compare(
                others,
                [&](indices& out) { return batch::notified(query, columns, out, {}, cocos); },
                [&](const filter& f) { return evaluate(query, f, cocos).notified(); });
        }
    }
}

} // namespace
