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

/// Within `these` if `those` is null. The pairs come sorted.
template <class V>
pair_vector by_loops(const boxes<V>& these, const boxes<V>* those = nullptr,
                     onager::edges rule = onager::edges::closed) {
    const boxes<V>& others = those != nullptr ? *those : these;
    const auto before = [rule](const V& a, const V& b) {
        return glm::all(rule == onager::edges::open ? glm::lessThan(a, b)
                                                    : glm::lessThanEqual(a, b));
    };
    pair_vector found;
    for (std::uint32_t i = 0; i < these.size(); ++i) {
        const onager::aabb<V> a = these[i];
        for (std::uint32_t j = those != nullptr ? 0 : i + 1; j < others.size(); ++j) {
            const onager::aabb<V>& b = others[j];
            if ((int{a.min.x > b.max.x} | int{b.min.x > a.max.x}) != 0) continue; // only for speed
            if (before(a.min, b.max) && before(b.min, a.max) && is_proper(a) && is_proper(b)) {
                found.push_back({i, j});
            }
        }
    }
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
