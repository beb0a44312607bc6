// The shapes and flights that every part of the tour uses. In 2D, z is dropped.
#pragma once

#include "transcript.hpp"

#include <vector>

namespace tour {

template <class V>
struct actor {
    int health;
    aabb<V> box;
    onager::filter<> filter;
};

template <class V>
struct scene {
    static V at(double x, double y, double z) { return tour::vector_at<V>(x, y, z); }

    V zero = at(0, 0, 0);
    V start = at(1, 2, 3);
    V target = at(21, 7, 9);
    V gravity = at(0, -10, 0);
    V onward = at(20, 1, 2);
    trajectory<V> path{start, at(10, 12, 1), gravity};

    aabb<V> crate{at(0, 1, 2), at(2, 4, 6)};
    aabb<V> neighbour{at(1.5, 2, 1), at(5, 6, 7)};
    aabb<V> wall{at(9, 0, -20), at(11, 9.5, 20)};
    aabb<V> floor{at(-90, -3, -80), at(90, 0, 80)};
    aabb<V> shell{at(-0.25, -0.5, -0.125), at(0.25, 0.5, 0.125)};
    circle<V> ball{at(2.5, 3, 4), 1};
    circle<V> dome{at(15, 5, 5), 5};

    /// Enough boxes for whole registers and a tail, and for a search that is more than a loop.
    static std::vector<actor<V>> crowd() {
        std::vector<actor<V>> actors;
        for (int i = 0; i < 203; ++i) {
            const double x = 4 + i * 7 % 41;
            const double y = i * 5 % 17;
            const double z = i * 3 % 7;
            actors.push_back({i, {at(x, y, z), at(x + 1.5, y + 2.25, z + 3)}, {1 << i % 3, 3}});
        }
        return actors;
    }
};

} // namespace tour
