// A box on a straight path, and the ways to place it that rounding cannot spoil.
#pragma once

#include <onager/core/last_place.hpp>
#include <onager/geometry/bounds.hpp>

#include <cstdint>

namespace onager::detail::sim {

/// The greatest coordinate or motion. Sums and differences of a few such numbers stay finite.
template <class T>
inline constexpr T farthest = highest<T> / 16;

/// A face of an obstacle. Its outward normal is `sign` along `axis`.
struct face {
    std::uint8_t axis;
    std::int8_t sign;

    [[nodiscard]] constexpr face opposite() const noexcept {
        return {axis, static_cast<std::int8_t>(-sign)};
    }

    template <glm::length_t N, class T>
    [[nodiscard]] constexpr vec<N, T> normal() const noexcept {
        vec<N, T> unit(T{0});
        unit[axis] = sign;
        return unit;
    }
};

constexpr face face_on(glm::length_t axis, bool is_high) noexcept {
    return {static_cast<std::uint8_t>(axis), static_cast<std::int8_t>(is_high ? 1 : -1)};
}

template <class T>
ONAGER_INLINE constexpr T within_range(T x) noexcept {
    return minimum(maximum(x, -farthest<T>), farthest<T>);
}

template <glm::length_t N, class T>
ONAGER_INLINE constexpr bool are_same(const bounds<N, T>& a, const bounds<N, T>& b) noexcept {
    return a.lo == b.lo && a.hi == b.hi;
}

template <glm::length_t N, class T>
ONAGER_INLINE constexpr bounds<N, T> hull(const bounds<N, T>& a, const bounds<N, T>& b) noexcept {
    return {minimum(a.lo, b.lo), maximum(a.hi, b.hi)};
}

/// The box as obstacles feel it: never quite flat, or it could slip through the seam between two
/// tiles, and would not know which side of a flat wall it rests on.
template <glm::length_t N, class T>
ONAGER_INLINE bounds<N, T> solid(const bounds<N, T>& box) noexcept {
    if (all_less(box.lo, box.hi)) return box;
    return {box.lo,
            each_axis([](T lo, T hi) { return lo < hi ? hi : next_up(lo); }, box.lo, box.hi)};
}

/// Where a box is, and where it will be at the end of the step.
template <glm::length_t N, class T>
struct chord {
    bounds<N, T> from;
    bounds<N, T> to;

    /// The box at `part` of the way, from 0 to 1.
    [[nodiscard]] ONAGER_INLINE bounds<N, T> at(T part) const noexcept {
        if (part <= 0) return from;
        if (part >= 1) return to;
        const auto between = [part](T a, T b) {
            return minimum(maximum(a + (b - a) * part, minimum(a, b)), maximum(a, b));
        };
        vec<N, T> lo = each_axis(between, from.lo, to.lo);
        return {lo, maximum(lo, each_axis(between, from.hi, to.hi))};
    }

    /// Undoes any rounding that moves the rear of the box against `motion`, where nothing looks
    /// for obstacles.
    ONAGER_INLINE void keep_to(const vec<N, T>& motion) noexcept {
        const auto low = [](T by, T start, T end, T start_hi) {
            return by > 0 ? maximum(start, end) : by < 0 ? minimum(end, start_hi) : start;
        };
        const auto high = [](T by, T start, T end, T start_lo) {
            return by < 0 ? minimum(start, end) : by > 0 ? maximum(end, start_lo) : start;
        };
        to = {each_axis(low, motion, from.lo, to.lo, from.hi),
              each_axis(high, motion, from.hi, to.hi, from.lo)};
    }
};

/// `box` moved by `motion`. The high corner follows from `size`, since two corners that are rounded
/// apart would make the box grow or shrink over the frames.
template <glm::length_t N, class T>
ONAGER_INLINE bounds<N, T> advanced(const bounds<N, T>& box, const vec<N, T>& size,
                                    const vec<N, T>& motion) noexcept {
    vec<N, T> lo = each_axis([](T x, T by) { return within_range(x + by); }, box.lo, motion);
    const auto high = [](T by, T moved, T old) {
        return select(by == 0, old, minimum(moved, select(by > 0, moved, old)));
    };
    return {lo, each_axis(high, motion, lo + size, box.hi)};
}

/// Moves `box` along the face's normal until its `solid` form touches that face exactly.
template <glm::length_t N, class T>
ONAGER_INLINE bounds<N, T> seated(bounds<N, T> box, const vec<N, T>& size,
                                  const bounds<N, T>& obstacle, face side) noexcept {
    T& lo = box.lo[side.axis];
    T& hi = box.hi[side.axis];
    if (side.sign > 0) {
        if (lo == obstacle.hi[side.axis]) return box;
        lo = obstacle.hi[side.axis];
        hi = lo + size[side.axis];
    } else if (hi != obstacle.lo[side.axis] || lo == hi) {
        hi = obstacle.lo[side.axis];
        lo = hi - size[side.axis];
        if (lo == hi) lo = hi = next_down(hi);
    }
    return box;
}

/// `seated`, for a box that came from `start`: its rear ends no further back than it was there.
template <glm::length_t N, class T>
ONAGER_INLINE bounds<N, T> stopped(const bounds<N, T>& start, bounds<N, T> box,
                                   const vec<N, T>& size, const bounds<N, T>& obstacle,
                                   face side) noexcept {
    box.lo[side.axis] = start.lo[side.axis];
    box.hi[side.axis] = start.hi[side.axis];
    bounds<N, T> placed = seated(box, size, obstacle, side);
    T& lo = placed.lo[side.axis];
    T& hi = placed.hi[side.axis];
    if (side.sign > 0 && start.hi[side.axis] >= lo) hi = minimum(hi, start.hi[side.axis]);
    if (side.sign < 0 && start.lo[side.axis] < hi) lo = maximum(lo, start.lo[side.axis]);
    return placed;
}

} // namespace onager::detail::sim
