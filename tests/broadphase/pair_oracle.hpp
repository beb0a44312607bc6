// The nested loops, written without the library, and scenes to compare them on.
#pragma once

#include "support.hpp"

#include <onager/broadphase/pair_finder.hpp>

#include <algorithm>
#include <vector>

namespace test {

template <class V>
using boxes = std::vector<onager::aabb<V>>;
using pair_vector = std::vector<onager::index_pair>;

template <class V>
bool is_proper(const onager::aabb<V>& box) {
    return glm::all(glm::lessThanEqual(box.min, box.max));
}

template <class V>
std::size_t improper_count(const boxes<V>& set) {
    return set.size() -
           static_cast<std::size_t>(std::count_if(set.begin(), set.end(), is_proper<V>));
}

/// Within `these` if `those` is null. The pairs come sorted. The boxes are copied to plain arrays
/// and ordered along x, so that the inner loop can stop early and is bearable unoptimised.
template <class V>
pair_vector by_loops(const boxes<V>& these, const boxes<V>* those = nullptr,
                     onager::edges rule = onager::edges::closed) {
    struct plain {
        double lo[3], hi[3];
        std::uint32_t index;
        bool is_second;
    };
    std::vector<plain> all;
    const auto copy = [&all](const boxes<V>& set, bool is_second) {
        for (std::uint32_t i = 0; i < set.size(); ++i) {
            plain box{{0, 0, 0}, {1, 1, 1}, i, is_second};
            for (int axis = 0; axis < V::length(); ++axis) {
                box.lo[axis] = static_cast<double>(set[i].min[axis]);
                box.hi[axis] = static_cast<double>(set[i].max[axis]);
            }
            if (is_proper(set[i])) all.push_back(box);
        }
    };
    copy(these, false);
    if (those != nullptr) copy(*those, true);
    std::sort(all.begin(), all.end(),
              [](const plain& a, const plain& b) { return a.lo[0] < b.lo[0]; });

    pair_vector found;
    const plain* const end = all.data() + all.size();
    for (const plain* a = all.data(); a != end; ++a) {
        for (const plain* b = a + 1; b != end && b->lo[0] <= a->hi[0]; ++b) {
            bool meet = those == nullptr || a->is_second != b->is_second;
            for (int k = 2; k >= 0 && meet; --k) {
                meet = rule == onager::edges::open ? a->lo[k] < b->hi[k] && b->lo[k] < a->hi[k]
                                                   : a->lo[k] <= b->hi[k] && b->lo[k] <= a->hi[k];
            }
            if (!meet) continue;
            const bool in_order = those != nullptr ? b->is_second : a->index < b->index;
            found.push_back({(in_order ? a : b)->index, (in_order ? b : a)->index});
        }
    }
    std::sort(found.begin(), found.end());
    return found;
}

inline pair_vector sorted(const onager::pair_list& found) {
    pair_vector copy(found.begin(), found.end());
    std::sort(copy.begin(), copy.end());
    return copy;
}

template <class Make>
auto generate(int count, Make make) {
    std::vector<decltype(make(0))> items;
    items.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        items.push_back(make(i));
    }
    return items;
}

/// Whole coordinates, so that many boxes only touch.
template <class V>
boxes<V> scattered(draws& random, int count, int field, int largest) {
    return generate(count, [&](int) {
        const V corner = random.grid_point<V>(0, field);
        return onager::aabb<V>{corner, corner + random.grid_point<V>(0, largest)};
    });
}

/// Crowds at scales a hundred times apart, which no one grid suits.
template <class V>
boxes<V> nested_crowds(draws& random, int count) {
    boxes<V> set = scattered<V>(random, count, V::length() == 2 ? 100 : 25, 3);
    for (std::size_t i = 0; i < set.size(); ++i) {
        const V scale(i % 3 == 0 ? 1 : i % 3 == 1 ? 100 : 10'000);
        set[i] = {set[i].min * scale, set[i].max * scale};
    }
    return set;
}

} // namespace test
