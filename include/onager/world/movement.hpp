// Moving one box among still ones, without a world.
#pragma once

#include <onager/batch/overlaps.hpp>
#include <onager/broadphase/box_index.hpp>
#include <onager/world/range.hpp>
#include <onager/world/walls.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace onager {

/// An obstacle that stopped a sliding box on one axis.
template <class V>
struct slide_touch {
    std::size_t index;    ///< Which obstacle.
    V normal;             ///< Its outward unit normal.
    detail::real_of<V> t; ///< When, as a fraction of the motion.
};

/// Where `move_and_slide` left a box, and what it touched.
template <class V>
struct slide {
    aabb<V> box;         ///< It touches what stopped it exactly, and is inside no obstacle.
    bool started_inside; ///< Whether it was first pushed out, the shortest way.
    std::array<slide_touch<V>, std::size_t{dimension_of<V>}> stops;
    std::size_t stop_count;

    /// What stopped it, earliest first: at most one obstacle for each axis.
    [[nodiscard]] span<const slide_touch<V>> touches() const& noexcept {
        return {stops.data(), stop_count};
    }
    void touches() && = delete; // Onager: keep the slide in a variable first

    /// Whether a face with this normal stopped it: `stopped_by({0, 1})` means that it landed.
    [[nodiscard]] bool stopped_by(const V& normal) const noexcept {
        for (const slide_touch<V>& touch : touches()) {
            if (detail::dot(detail::to_vec(touch.normal), detail::to_vec(normal)) > 0) return true;
        }
        return false;
    }

    /// `velocity` without its parts that point into what stopped the box.
    [[nodiscard]] V clip(const V& velocity) const noexcept {
        auto kept = detail::to_vec(velocity);
        for (const slide_touch<V>& touch : touches()) {
            const auto normal = detail::to_vec(touch.normal);
            kept -= normal * detail::minimum(detail::dot(kept, normal), scalar_of<V>{0});
        }
        return detail::from_vec<V>(kept);
    }
};

namespace detail::sim {
inline namespace ONAGER_ISA {

/// Calls `visit(i)` for each index below `count` that `list(first, length, indices)` lists, which
/// is a batch call on that part of an array. `visit` may change the array.
template <class List, class Visit>
ONAGER_INLINE void for_each_listed(std::size_t first, std::size_t count, List list, Visit visit) {
    constexpr std::size_t most = 512;
    std::uint32_t indices[most];
    for (; first < count; first += most) {
        const std::size_t found = *list(first, minimum(most, count - first), span{indices});
        for (std::size_t i = 0; i < found; ++i) {
            visit(first + indices[i]);
        }
    }
}

/// Remembers the few walls near a path, so that the many are searched only once.
template <glm::length_t N, class T, class Walls>
class nearby_walls {
public:
    nearby_walls(const Walls& all, const bounds<N, T>& region) : all_{all}, region_{region} {
        all(region, [this](const bounds<N, T>& box, std::size_t index) {
            if (count_ < capacity) walls_[count_] = {box, index};
            ++count_;
        });
    }

    template <class Visit>
    void operator()(const bounds<N, T>& region, Visit visit) const {
        if (count_ > capacity || !are_same(hull(region, region_), region_))
            return all_(region, visit);
        for (std::size_t i = 0; i < count_; ++i) {
            visit(walls_[i].box, walls_[i].index);
        }
    }

private:
    static constexpr std::size_t capacity = 32;
    struct wall {
        bounds<N, T> box;
        std::size_t index;
    };

    const Walls& all_;
    bounds<N, T> region_;
    std::size_t count_ = 0;
    wall walls_[capacity];
};

template <class V, class Walls>
result<slide<V>> slide_among(const aabb<V>& box, const V& by, const Walls& all) {
    static constexpr glm::length_t N = dimension_of<V>;
    using T = real_of<V>;
    const bounds<N, T> start = to_bounds(box);
    if (const error fault = fault_in(start); fault != error::none) return fault;
    if (const error fault = fault_in(to_vec(by)); fault != error::none) return fault;

    const vec<N, T> size = start.hi - start.lo;
    vec<N, T> motion = within_range(to_vec(by));
    chord<N, T> path{start, advanced(start, size, motion)};
    const nearby_walls<N, T, Walls> walls{all, hull(solid(path.from), solid(path.to))};
    slide<V> moved{box, false, {}, 0};
    for (T elapsed = 0;;) {
        meeting<T> first{meeting_kind::apart, {}, 0, too_late<T>, 0};
        bounds<N, T> struck{};
        std::size_t struck_index = 0;
        bool is_inside = false;
        const chord<N, T> body{solid(path.from), solid(path.to)};
        walls(hull(body.from, body.to), [&](const bounds<N, T>& wall, std::size_t index) {
            meeting<T> met =
                meet(gaps_between(body.from, wall), gaps_between(body.to, wall), motion);
            is_inside = is_inside || met.kind == meeting_kind::overlapped;
            if (met.kind != meeting_kind::strikes ||
                comes_before(first.enter, first.faces, met.enter, met.faces) ||
                (met.enter == first.enter && met.faces == first.faces && index > struck_index)) {
                return;
            }
            first = met;
            struck = wall;
            struck_index = index;
        });
        if (is_inside && !moved.started_inside) {
            moved.started_inside = true;
            path.from = freed(path.from, size, walls);
            if (fault_in(path.from) != error::none) return error::no_way_out;
            path.to = advanced(path.from, size, motion);
            continue;
        }
        if (first.kind == meeting_kind::apart) break;

        path.from = landed(path, first.enter, size, struck, first.side, walls);
        elapsed += (1 - elapsed) * first.enter;
        motion *= 1 - first.enter;
        motion[first.side.axis] = 0;
        path.keep_to(motion);
        moved.stops[moved.stop_count++] = {
            struck_index, from_vec<V>(first.side.template normal<N, T>()), elapsed};
    }
    moved.box = from_bounds<V>(path.to);
    return moved;
}

} // namespace ONAGER_ISA
} // namespace detail::sim

inline namespace ONAGER_ISA {

/// Moves `box` by `motion`, and slides it along what it meets among `obstacles`: a contiguous range
/// of boxes, or of items whose box `projection` gives. It passes through nothing at any speed, and
/// does not catch on the seams between tiles. A box that starts inside obstacles is first pushed
/// out the shortest way. Invalid obstacles are ignored.
///
/// Fails with `non_finite_input`, `inverted_box`, `out_of_range` past a sixteenth of the greatest
/// number, or `no_way_out` inside an obstacle that has no end.
template <class V, class Obstacles, class Projection = detail::identity,
          std::enable_if_t<detail::is_range<const Obstacles>, int> = 0>
result<slide<V>> move_and_slide(const aabb<V>& box, const detail::same_as<V>& motion,
                                const Obstacles& obstacles, Projection projection = {}) {
    const span items{obstacles};
    return detail::sim::slide_among(box, motion, [&](const auto& region, auto visit) {
        const auto list = [&](std::size_t first, std::size_t length, span<std::uint32_t> out) {
            return batch::overlapping(detail::from_bounds<V>(region),
                                      span{items.data() + first, length}, out, projection);
        };
        detail::sim::for_each_listed(0, items.size(), list, [&](std::size_t i) {
            visit(detail::array_of(items, projection).template load<scalar_of<V>>(i), i);
        });
    });
}

/// The same among the boxes of an index that are in the `wanted` categories.
template <class V, class Allocator>
result<slide<V>> move_and_slide(const aabb<V>& box, const detail::same_as<V>& motion,
                                const box_index<V, Allocator>& obstacles,
                                category_mask wanted = {}) {
    return detail::sim::slide_among(box, motion, [&](const auto& region, auto visit) {
        const auto visit_box = [&](std::uint32_t index, const aabb<V>& obstacle) {
            visit(detail::to_bounds(obstacle), index);
        };
        obstacles.for_each_overlapping(detail::from_bounds<V>(region), visit_box, wanted);
    });
}

} // namespace ONAGER_ISA
} // namespace onager
