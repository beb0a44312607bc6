#include "hits.hpp"

#include <onager/broadphase.hpp>

namespace hashes {

/// In the order given.
static void feed(digest& hash, const onager::pair_list& pairs) {
    hash.add(pairs.error(), pairs.size());
    for (const auto [first, second] : pairs) {
        hash.add(first, second);
    }
}

namespace {

enum class scene { even, with_giants, nested_clusters };

/// Between them, the scenes lead the pair finder to its grid, its giants' pass and its tree.
template <class V>
std::vector<onager::aabb<V>> boxes_of(scene kind, std::size_t count, draws<V>& draw) {
    return draw.many(count, [&] {
        const bool giant = kind == scene::with_giants && draw.below(50) == 0;
        const auto box = draw.box(V::length() == 2 ? 200 : 50, giant ? 60 : 5);
        if (kind != scene::nested_clusters) return box;
        const auto unit = static_cast<typename V::value_type>(1U << draw.below(30));
        return onager::aabb<V>{box.min * unit, box.max * unit};
    });
}

template <class V>
void find_pairs(section<V> of, const std::vector<onager::aabb<V>>& boxes, draws<V>& draw) {
    const auto others = boxes_of(scene::with_giants, boxes.size() / 3, draw);
    const auto filters = draw.many(boxes.size(), [&] {
        return onager::filter<>{1U << draw.below(2), draw.below(3)};
    });
    onager::pair_finder<V> finder;
    of["find in one set"].add(finder.find(boxes));
    of["find in two sets"].add(finder.find(boxes, others));
    of["find with filters"].add(finder.find(onager::with_filters(boxes, filters)));
}

template <class V>
void query_index(section<V> of, const std::vector<onager::aabb<V>>& boxes, draws<V>& draw) {
    onager::box_index<V> index;
    digest& hash = of["box_index casts"];
    digest& order = of["box_index order"];
    hash.add(index.build(boxes));
    for (int i = 0; i < 100; ++i) {
        const auto box = draw.box(50, 20);
        const V motion = draw.vector(-30, 30);
        hash.add(index.cast_ray(box.min, motion), index.sweep(box, motion));
        index.overlapping(box, [&](std::uint32_t found) { order.add(found); });
    }
}

template <class V>
void search(section<V> of) {
    draws<V> draw;
    for (const scene kind : {scene::even, scene::with_giants, scene::nested_clusters}) {
        for (const std::size_t count : {7U, 30U, 61U, 250U, 1003U, 6000U}) {
            const auto boxes = boxes_of(kind, count, draw);
            find_pairs(of, boxes, draw);
            query_index(of, boxes, draw);
        }
    }
}

} // namespace

void broad_phase(digests& out) {
    for_each_vector(out, [](auto of) { search(of); });
}

} // namespace hashes
