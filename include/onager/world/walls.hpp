// Keeping a box out of still obstacles.
//
// `walls(region, visit)` stands for the obstacles. It calls `visit(box, index)` for each one that
// meets `region`, and perhaps for others.
#pragma once

#include <onager/world/meeting.hpp>

#include <cstddef>
#include <optional>

namespace onager::detail::sim {

/// `target`, held back from any wall that it would end in or has passed straight through, coming
/// from `start`. Walls that `start` is in do not count.
template <glm::length_t N, class T, class Walls>
bounds<N, T> confined(const bounds<N, T>& start, bounds<N, T> target, const vec<N, T>& size,
                      const Walls& walls) {
    const bounds<N, T> from = solid(start);
    for (glm::length_t round = 0; round <= N; ++round) {
        bool is_clear = true;
        walls(hull(from, solid(target)), [&](const bounds<N, T>& wall, std::size_t) {
            gaps<N, T> before = gaps_between(from, wall);
            gaps<N, T> after = gaps_between(solid(target), wall);
            face crossed{};
            int sides_clear = 0;
            bool ends_inside = true;
            for (int i = 0; i < 2 * N; ++i) {
                const face side = face_on(i / 2, i % 2 != 0);
                const bool was_clear = before.at(side) >= 0;
                if (after.at(side) >= 0) {
                    if (was_clear || before.at(side.opposite()) < 0) return;
                    ends_inside = false;
                } else if (was_clear) {
                    if (sides_clear++ == 0 || after.at(side) > after.at(crossed)) crossed = side;
                }
            }
            if (sides_clear == 0 || (sides_clear > 1 && !ends_inside)) return;
            target = stopped(start, target, size, wall, crossed);
            is_clear = false;
        });
        if (is_clear) return target;
    }
    return start;
}

/// The nearest place, by distance along the axes, where `box` is in no wall.
///
/// To get out of a wall the box must clear one of its faces, so a best-first search over those
/// moves finds it. A box that is buried deep outgrows the search, which then only pushes straight
/// on from the places it has.
template <glm::length_t N, class T, class Walls>
bounds<N, T> freed(const bounds<N, T>& box, const vec<N, T>& size, const Walls& walls) {
    struct place {
        bounds<N, T> box;
        T distance;
        unsigned taken; ///< A bit for each way it has moved. It never moves back.
        int last;
    };
    constexpr std::size_t capacity = 64;
    place open[capacity];
    open[0] = {box, 0, 0, 0};
    bool may_branch = true;
    for (std::size_t count = 1;;) {
        std::size_t best = 0;
        for (std::size_t i = 1; i < count; ++i) {
            if (open[i].distance < open[best].distance) best = i;
        }
        const place here = open[best];
        const bounds<N, T> body = solid(here.box);
        std::optional<bounds<N, T>> inside;
        walls(body, [&](const bounds<N, T>& wall, std::size_t) {
            if (!inside && valid_boxes_meet(body, wall, edges::open)) inside = wall;
        });
        if (!inside) return here.box;

        may_branch = may_branch && count + std::size_t{2} * N <= capacity;
        bool is_first = true;
        for (int way = 0; way < 2 * N; ++way) {
            if (may_branch ? (here.taken >> (way ^ 1) & 1) != 0 : way != here.last) continue;
            const bounds<N, T> out =
                seated(here.box, size, *inside, face_on(way / 2, way % 2 != 0));
            const T distance = sum_of(maximum(out.lo - box.lo, box.lo - out.lo));
            open[is_first ? best : count++] = {out, distance, here.taken | 1U << way, way};
            is_first = false;
        }
    }
}

/// Where a box is when it strikes a face of `wall` at `part` of its chord.
template <glm::length_t N, class T, class Walls>
bounds<N, T> landed(const chord<N, T>& path, T part, const vec<N, T>& size,
                    const bounds<N, T>& wall, face side, const Walls& walls) {
    bounds<N, T> there = stopped(path.from, path.at(part), size, wall, side);
    return are_same(there, path.from) ? there : confined(path.from, there, size, walls);
}

} // namespace onager::detail::sim
