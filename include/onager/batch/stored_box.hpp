// A host's box as it is stored, so that a batch call can load a register of them and only then turn
// sizes into corners. One at a time, that conversion would cost ten times the test.
#pragma once

#include <onager/geometry/box_traits.hpp>

#include <type_traits>

namespace onager::detail {

/// `halves(box)` gives a box's two vectors, `second` says what the second is, and `packed` whether
/// the box's bytes are their scalars in order. A form that does not say so itself is read by `get`.
template <class Box, class = void>
struct stored_box {
    static constexpr second_half second = second_half::corner;
    static constexpr bool packed =
        std::is_same_v<Box, aabb<own_vector<Box>>> && is_packed<own_vector<Box>>;

    ONAGER_INLINE static decltype(auto) halves(const Box& box) noexcept {
        return box_traits<Box>::get(box);
    }
};
template <class Box>
struct stored_box<Box, std::void_t<decltype(&box_traits<Box>::halves)>> : box_traits<Box> {};

/// `saturating_add` for any lanes.
template <class L, class T = lane_scalar<L>>
ONAGER_INLINE L far_end(const L& position, const L& size) noexcept {
    if constexpr (std::is_floating_point_v<T>) {
        return position + size;
    } else if constexpr (width_of<L> == 1) {
        return saturating_add(position, size);
    } else {
        const L room_above = L(highest<T>) - maximum(position, L(0));
        const L room_below = L(lowest<T>) - minimum(position, L(0));
        return position + maximum(minimum(size, room_above), room_below);
    }
}

/// What `box_traits::get` makes of two halves, for any lanes.
template <second_half Second, glm::length_t N, class L>
ONAGER_INLINE bounds<N, L> bounds_of_halves(const vec<N, L>& first,
                                            const vec<N, L>& second) noexcept {
    if constexpr (Second == second_half::corner) {
        return {first, second};
    } else {
        auto end =
            each_axis([](const L& p, const L& size) { return far_end(p, size); }, first, second);
        if constexpr (fast_math) {
            // Here a minimum may lose a NaN, and a swap cannot.
            auto swap = [](const L& size, const L& a, const L& b) {
                return select(size < L(0), b, a);
            };
            return {each_axis(swap, second, first, end), each_axis(swap, second, end, first)};
        } else {
            return {minimum(first, end), maximum(end, first)};
        }
    }
}

} // namespace onager::detail
