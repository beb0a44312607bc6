// Every call of broadphase.hpp.
#pragma once

#include "scene.hpp"

#include <cstdint>
#include <vector>

namespace tour {

/// Stands for the set of pairs, in whatever order.
inline std::uint32_t digest_of(const pair_list& pairs) {
    EXPECT(pairs && pairs.size() > 0 && pairs.invalid_count() == 0);
    std::uint32_t sum = 0;
    for (const auto [first, second] : pairs) {
        sum += (first + 1) * (second + 7) + first;
    }
    return sum % 997; // small, so that a comparison with a tolerance sees any change
}

template <class V>
void visit_pair_finder(const scene<V>& s) {
    const std::vector<actor<V>> actors = s.crowd();
    const std::vector<aabb<V>> level{s.wall, s.floor, s.neighbour};
    const auto filtered = TOUR_CALL(with_filters, actors, &actor<V>::box, &actor<V>::filter);

    pair_finder<V> finder;
    finder.set_pair_limit(finder.pair_limit() / 2);
    NOTE(digest_of(finder.find(level)));
    NOTE(digest_of(finder.find(actors, &actor<V>::box)));
    NOTE(digest_of(finder.find(actors, level, &actor<V>::box, {})));
    finder.set_edges(edges::open);
    NOTE(digest_of(finder.find(filtered)));
    NOTE(digest_of(finder.find(filtered, filtered, rules::box2d{})));
}

template <class V>
void visit_box_index(const scene<V>& s) {
    const std::vector<actor<V>> actors = s.crowd();
    box_index<V> index;
    NOTE(index.build(actors, &actor<V>::box, &actor<V>::filter));
    NOTE(index.refit(actors, &actor<V>::box, &actor<V>::filter));
    NOTE(index.size(), index.invalid_count());

    std::vector<std::uint32_t> found(actors.size());
    const auto lists_some = [&](result<std::size_t> count) {
        for (std::size_t i = 0; count && i < *count; ++i) {
            NOTE(found[i]);
        }
        return count && *count > 0;
    };
    EXPECT(lists_some(index.overlapping(s.wall, found, 3)));
    EXPECT(lists_some(index.overlapping(s.dome, found)));
    EXPECT(lists_some(index.containing(actors[9].box.center(), found)));
    EXPECT(lists_some(index.cast_ray_all(s.start, s.onward, found)));
    EXPECT(lists_some(index.cast_segment_all(s.start, s.target, found)));
    EXPECT(lists_some(index.sweep_all(s.crate, s.onward, found)));
    EXPECT(index.cast_ray_any(s.start, s.onward) && index.cast_segment_any(s.start, s.target));
    NOTE(index.cast_ray(s.start, s.onward));
    NOTE(index.cast_segment(s.start, s.target));
    NOTE(index.sweep(s.crate, s.onward));
    NOTE(index.cast_arc(s.path, 3));
    NOTE(index.cast_arc(s.path, 3, s.shell));

    const auto closest = index.nearest(s.start);
    EXPECT(closest);
    if (closest) NOTE(closest->index, closest->distance, closest->point);

    index.clear_category(9);
    index.for_each_overlapping(
        actors[9].box, [](std::uint32_t i, const aabb<V>& box) { NOTE(i, box); }, 7);
}

template <class V>
void visit_broadphase(const scene<V>& s) {
    tour::visit_pair_finder(s);
    tour::visit_box_index(s);
}

} // namespace tour
