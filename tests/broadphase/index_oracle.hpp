// Compares every query of a box index with the single-box calls run over all the boxes.
#pragma once

#include "support.hpp"

#include <onager/broadphase/box_index.hpp>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

namespace test {

template <class V>
struct level {
    using box = onager::aabb<V>;
    using T = onager::scalar_of<V>;
    using indices = std::vector<std::uint32_t>;

    std::vector<box> boxes;
    std::vector<std::uint64_t> categories;
    onager::box_index<V> index;
    static constexpr std::uint64_t wanted_bits = onager::layers(3, 63);
    bool is_masked = false;
    onager::category_mask wanted;
    onager::edges rule = onager::edges::closed;
    int finds = 0; ///< How many queries found something, so that a test can show it is not idle.

    explicit level(std::vector<box> all) : boxes{std::move(all)} {
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            categories.push_back(i % 11 == 10 ? 0 : std::uint64_t{1} << (i * i % 5 * 15 + 3));
        }
        REQUIRE(index.build(boxes, {}, categories));
    }

    /// Varies the mask and the rule from one round of queries to the next.
    void choose_options(int round) {
        is_masked = round % 3 == 2;
        wanted = is_masked ? wanted_bits : onager::category_mask{};
        rule = round % 4 == 3 ? onager::edges::open : onager::edges::closed;
    }

    void check_counts() const {
        const auto invalid = [](const box& b) { return !onager::is_valid(b); };
        CHECK(index.size() == boxes.size());
        CHECK(index.invalid_count() ==
              static_cast<std::size_t>(std::count_if(boxes.begin(), boxes.end(), invalid)));
    }

    void check_box(const box& query) {
        CHECK(listed([&](indices& out) { return index.overlapping(query, out, wanted, rule); }) ==
              where([&](const box& b) { return onager::overlaps(query, b, rule); }));
    }

    void check_point(const V& point) {
        CHECK(listed([&](indices& out) { return index.containing(point, out, wanted, rule); }) ==
              where([&](const box& b) { return onager::contains(b, point, rule); }));
    }

    void check_circle(const onager::circle<V>& query) {
        CHECK(listed([&](indices& out) { return index.overlapping(query, out, wanted, rule); }) ==
              where([&](const box& b) { return onager::overlaps(query, b, rule); }));
    }

    void check_nearest(const V& point, T limit) {
        const auto away = [&](std::uint32_t i) { return onager::distance(boxes[i], point); };
        const indices in_range = where([&](const box& b) {
            const T distance = onager::distance(b, point);
            return onager::is_valid(b) && std::isfinite(distance) && distance <= limit;
        });
        const auto best = std::min_element(in_range.begin(), in_range.end(),
                                           [&](auto a, auto b) { return away(a) < away(b); });
        const auto found = index.nearest(point, wanted, limit);
        REQUIRE(found.has_value() == (best != in_range.end()));
        if (!found) return;
        // The two may be compiled with different fused operations, unless the sums are exact.
        CHECK(std::abs(found->distance - away(*best)) <=
              away(*best) * 4 * std::numeric_limits<T>::epsilon());
        if (!may_fuse || found->distance == 0) CHECK(found->index == *best);
        CHECK(found->point == onager::closest_point(boxes[found->index], point));
    }

    void check_ray(const V& origin, const V& direction) {
        const auto cast = [&](const box& b) {
            return onager::cast_ray(b, origin, direction, rule);
        };
        const indices hit = check_first(index.cast_ray(origin, direction, wanted, rule), cast);
        CHECK(index.cast_ray_any(origin, direction, wanted, rule) == !hit.empty());
        CHECK(listed([&](indices& out) {
                  return index.cast_ray_all(origin, direction, out, wanted, rule);
              }) == hit);
    }

    void check_segment(const V& from, const V& to) {
        const auto cast = [&](const box& b) { return onager::cast_segment(b, from, to, rule); };
        const indices hit = check_first(index.cast_segment(from, to, wanted, rule), cast);
        CHECK(index.cast_segment_any(from, to, wanted, rule) == !hit.empty());
        CHECK(listed([&](indices& out) {
                  return index.cast_segment_all(from, to, out, wanted, rule);
              }) == hit);
    }

    void check_sweep(const box& mover, const V& motion) {
        const auto cast = [&](const box& b) { return onager::sweep(mover, motion, b); };
        const indices hit = check_first(index.sweep(mover, motion, wanted), cast);
        CHECK(listed([&](indices& out) { return index.sweep_all(mover, motion, out, wanted); }) ==
              hit);
    }

    void check_arc(const onager::trajectory<V>& path, T limit) {
        check_first(index.cast_arc(path, limit, wanted),
                    [&](const box& b) { return onager::cast_arc(b, path, limit); });
    }
    void check_arc(const onager::trajectory<V>& path, T limit, const box& shape) {
        check_first(index.cast_arc(path, limit, shape, wanted),
                    [&](const box& b) { return onager::cast_arc(b, path, limit, shape); });
    }

private:
#if defined(__FMA__) || defined(__aarch64__)
    static constexpr bool may_fuse = true;
#else
    static constexpr bool may_fuse = false;
#endif

    template <class Test>
    indices where(Test holds) {
        indices all;
        for (std::uint32_t i = 0; i < boxes.size(); ++i) {
            if ((!is_masked || (wanted_bits & categories[i]) != 0) && holds(boxes[i]))
                all.push_back(i);
        }
        finds += !all.empty();
        return all;
    }

    template <class Query>
    [[nodiscard]] indices listed(Query query) const {
        indices out(boxes.size());
        out.resize(*query(out));
        return out;
    }

    /// Gives all the boxes that are hit.
    template <class Hit, class Cast>
    indices check_first(const std::optional<Hit>& found, Cast cast) {
        indices hit = where([&](const box& b) { return cast(b).has_value(); });
        REQUIRE(found.has_value() == !hit.empty());
        if (!found) return hit;
        const std::uint32_t first = *std::min_element(hit.begin(), hit.end(), [&](auto a, auto b) {
            return onager::comes_before<V>(*cast(boxes[a]), *cast(boxes[b]));
        });
        const auto expected = *cast(boxes[first]);
        CHECK(found->index == first);
        CHECK(found->t == expected.t);
        CHECK(found->normal == expected.normal);
        CHECK(found->faces == expected.faces);
        CHECK(found->started_inside == expected.started_inside);
        return hit;
    }
};

} // namespace test
