// Eight boxes held one array a bound: the unit that a box index stores and tests.
#pragma once

#include <onager/batch/indices.hpp>
#include <onager/geometry/bounds.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail {

/// The same for every instruction set, so that all builds make the same tree.
inline constexpr std::size_t pack_size = 8;

/// An inverted box, which nothing meets and which adds nothing to a union.
template <glm::length_t N, class T>
ONAGER_INLINE constexpr bounds<N, T> no_bounds() noexcept {
    return {vec<N, T>(highest<T>), vec<N, T>(lowest<T>)};
}

/// 0, 1 and perhaps 2, for `each_axis` to pick arrays by.
template <glm::length_t N>
ONAGER_INLINE constexpr vec<N, std::size_t> axis_numbers() noexcept {
    return vec<N, std::size_t>(vec<3, std::size_t>(0, 1, 2));
}

/// Calls `visit(lane)` with the number of each set bit, lowest first.
template <class Visit>
ONAGER_INLINE void for_each_lane(std::uint64_t lanes, Visit visit) {
    for (; lanes != 0; lanes &= lanes - 1) {
        visit(lowest_bit(lanes));
    }
}

template <glm::length_t N, class T>
struct alignas(32) box_pack {
    static constexpr std::size_t axes = N;
    static constexpr std::size_t high = axes * pack_size;

    T faces[2 * axes * pack_size]; ///< A row of low faces for each axis, and then the high.
    std::uint32_t ids[pack_size];  ///< What each box stands for.

    /// Fills every lane with `no_bounds` and `id`.
    ONAGER_INLINE void clear(std::uint32_t id) noexcept {
        for (std::size_t lane = 0; lane < pack_size; ++lane) {
            set(lane, no_bounds<N, T>());
            ids[lane] = id;
        }
    }

    ONAGER_INLINE void set(std::size_t lane, const bounds<N, T>& box) noexcept {
        const auto store = [](T* rows, const vec<N, T>& corner) {
            rows[0] = corner.x;
            rows[pack_size] = corner.y;
            if constexpr (N == 3) rows[2 * pack_size] = corner.z;
        };
        store(faces + lane, box.lo);
        store(faces + high + lane, box.hi);
    }

    /// The face of the boxes from `lane` on, for each axis: the low one where `side` is 0, and the
    /// high one where it is `high`.
    template <class L>
    [[nodiscard]] ONAGER_INLINE vec<N, L> load(const vec<N, std::size_t>& side,
                                               std::size_t lane) const noexcept {
        const auto row = [&](std::size_t axis, std::size_t skip) {
            return load_lanes<L>(faces + axis * pack_size + skip + lane);
        };
        return each_axis(row, axis_numbers<N>(), side);
    }

    /// The boxes from `lane` on.
    template <class L = T>
    [[nodiscard]] ONAGER_INLINE bounds<N, L> load(std::size_t lane) const noexcept {
        return {load<L>(vec<N, std::size_t>(0), lane), load<L>(vec<N, std::size_t>(high), lane)};
    }
};

/// Grows `all` to hold `box`.
template <glm::length_t N, class T>
ONAGER_INLINE void enclose(bounds<N, T>& all, const bounds<N, T>& box) noexcept {
    all = {minimum(all.lo, box.lo), maximum(all.hi, box.hi)};
}

inline namespace ONAGER_ISA {

/// One bit for each box of a pack. `test(first lane)` judges a register of them.
template <class T, class Test>
ONAGER_INLINE unsigned lanes_where(Test test) noexcept {
    unsigned bits = 0;
    for (std::size_t lane = 0; lane < pack_size; lane += width_of<wide<T>>) {
        bits |= bits_of(test(lane)) << lane;
    }
    return bits;
}

} // namespace ONAGER_ISA
} // namespace onager::detail
