// A host's rectangle or box, through conversion and through each kind of search.
#pragma once

#include "transcript.hpp"

#include <cstdint>
#include <vector>

namespace tour {

template <class Rect>
struct sprite {
    int id;
    Rect rect;
};

/// `rect` must reach from (1, 2, 3) to (4, 6, 8), and be made by the host's own means.
template <class V, class Rect>
void convert_rectangle(const Rect& rect) {
    static_assert(is_box<Rect> && !is_vector<Rect>);
    const aabb<V> box{tour::vector_at<V>(1, 2, 3), tour::vector_at<V>(4, 6, 8)};
    EXPECT(onager::to_aabb<V>(rect) == box);
    EXPECT(onager::to_aabb<V>(TOUR_CALL(to_aabb, rect)) == box);
    EXPECT(onager::to_aabb<V>(onager::from_aabb<Rect>(box)) == box);
}

/// `convert_rectangle`, and then a row of them in which each overlaps only the next.
template <class V, class Rect>
void visit_rectangle(const Rect& rect) {
    tour::convert_rectangle<V>(rect);
    const aabb<V> box = onager::to_aabb<V>(rect);
    std::vector<sprite<Rect>> row;
    for (int i = 0; i < 50; ++i) {
        const aabb<V> moved = onager::translate(box, tour::vector_at<V>(2 * i, 0, 0));
        row.push_back({i, onager::from_aabb<Rect>(moved)});
    }
    const auto rect_of = &sprite<Rect>::rect;

    pair_finder<V> finder;
    const pair_list pairs = finder.find(row, rect_of);
    EXPECT(pairs.size() == 49);
    for (const auto [first, second] : pairs) {
        EXPECT(second == first + 1);
    }

    std::vector<std::uint32_t> found(row.size());
    const V point = tour::vector_at<V>(23, 3, 4);
    EXPECT(*batch::containing(point, row, found, rect_of) == 2 && found[0] == 10);

    box_index<V> index;
    EXPECT(index.build(row, rect_of));
    EXPECT(*index.containing(point, found) == 2 && found[1] == 11);

    // From behind the row, up to the first of them.
    if constexpr (std::is_floating_point_v<scalar_of<V>>) {
        const aabb<V> behind = onager::translate(box, tour::vector_at<V>(-9, 0, 0));
        const auto moved =
            onager::move_and_slide(behind, tour::vector_at<V>(20, 0, 0), row, rect_of);
        EXPECT(moved && moved->box == onager::translate(box, tour::vector_at<V>(-3, 0, 0)));
    }
}

} // namespace tour
