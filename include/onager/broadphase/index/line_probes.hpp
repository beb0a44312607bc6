// The probes of things that move in a straight line. See probes.hpp for what a probe is.
#pragma once

#include <onager/batch/axis_lanes.hpp>
#include <onager/broadphase/index/box_pack.hpp>
#include <onager/geometry/slabs.hpp>

#include <cstddef>

namespace onager::detail {
inline namespace ONAGER_ISA {

/// `1 / motion`, with each speed taken as `slowest` at least.
template <class A>
ONAGER_INLINE A pace_of(const A& motion, const A& slowest) noexcept {
    const auto signed_as = [](auto size, auto sign) { return with_sign(size, sign); };
    return A(1) / on_axes(signed_as, maximum(sizes_of(motion), slowest), motion);
}

/// The slab test in one multiplication and addition a face: time = face * pace + offset, where
/// pace = 1 / speed and offset = -start * pace. The offsets come moved outwards, by more than this
/// form can lose to rounding.
template <glm::length_t N, class T>
class quick_slabs {
    using L = wide<T>;
    using A = axis_lanes<N, T>;

public:
    ONAGER_INLINE quick_slabs(const A& pace, const A& enter_offset, const A& leave_offset) noexcept
        : pace_{convert<L>(from_across<N>(pace))}, enter_offset_{convert<L>(
                                                       from_across<N>(enter_offset))},
          leave_offset_{convert<L>(from_across<N>(leave_offset))},
          first_{each_axis([](T p) { return std::size_t{p < 0} * high; }, from_across<N>(pace))} {}

    /// When each box is entered, from 0 on. Never NaN.
    [[nodiscard]] ONAGER_INLINE L enter(const box_pack<N, T>& pack,
                                        std::size_t lane) const noexcept {
        return maximum(greatest_of(pack.template load<L>(first_, lane) * pace_ + enter_offset_),
                       L(0));
    }

    /// When each box is left, up to `limit`. Never NaN.
    [[nodiscard]] ONAGER_INLINE L leave(const box_pack<N, T>& pack, std::size_t lane,
                                        const L& limit) const noexcept {
        return minimum(least_of(pack.template load<L>(high - first_, lane) * pace_ + leave_offset_),
                       limit);
    }

private:
    static constexpr std::size_t high = box_pack<N, T>::high;

    vec<N, L> pace_;
    vec<N, L> enter_offset_;
    vec<N, L> leave_offset_;
    vec<N, std::size_t> first_; ///< The side of a box that is reached first.
};

/// A ray among boxes of bounded coordinates, where the offsets can allow for all rounding.
/// `Path` is the mover, or a reference to it.
template <glm::length_t N, class T, class Path = mover<N, T>>
struct bounded_line_probe {
    using L = wide<T>;

    Path path;
    quick_slabs<N, T> slabs;

    ONAGER_INLINE mask_of<L> screen(const box_pack<N, T>& pack, std::size_t lane, const L& limit,
                                    L& rank) const noexcept {
        rank = slabs.enter(pack, lane);
        return rank <= slabs.leave(pack, lane, limit);
    }

    [[nodiscard]] ONAGER_INLINE passage<N, L> judge(const bounds<N, L>& boxes) const noexcept {
        return pass(path, boxes);
    }
};

/// Any valid ray, segment or swept box, among any boxes.
template <glm::length_t N, class T>
class line_probe : public bounded_line_probe<N, T, const mover<N, T>&> {
    using L = wide<T>;
    using A = axis_lanes<N, T>;

public:
    ONAGER_INLINE explicit line_probe(const mover<N, T>& m) noexcept
        : bounded_line_probe<N, T, const mover<N, T>&>{m, slabs_of(m)} {}

    ONAGER_INLINE mask_of<L> screen(const box_pack<N, T>& pack, std::size_t lane, const L& limit,
                                    L& rank) const noexcept {
        rank = minimum(this->slabs.enter(pack, lane) * L(1 - 8 * epsilon<T>), L(horizon));
        return rank <= this->slabs.leave(pack, lane, limit);
    }

private:
    /// A slower axis, or a still one, is screened as if it had this speed, and as if it stayed in
    /// each slab until past the horizon. No rank exceeds that. So a level or upright ray, which is
    /// common, rules out as much as any other.
    static constexpr T crawl = static_cast<T>(sizeof(T) == 4 ? 0x1p-78 : 0x1p-600);
    static constexpr T horizon = static_cast<T>(sizeof(T) == 4 ? 0x1p47 : 0x1p300);

    ONAGER_INLINE static quick_slabs<N, T> slabs_of(const mover<N, T>& m) noexcept {
        A motion = to_across(m.motion);
        A pace = pace_of(motion, A(crawl));
        A lo = to_across(m.box.lo) * -pace;
        A hi = to_across(m.box.hi) * -pace;
        A slack = (sizes_of(lo) + sizes_of(hi)) * A(2 * epsilon<T>) + A(smallest_normal<T>);
        A enter = minimum(lo, hi) - slack;
        A leave = maximum(lo, hi) + slack;
        A strain = sizes_of(motion) + slack;
        if (!is_moderate(sum_across<N>(strain + sizes_of(pace)))) {
            const auto linger = [](auto time, auto speed) {
                using K = decltype(time);
                return select(abs(speed) <= K(crawl), time + K(2 * horizon), time);
            };
            // An axis near overflow is left out. The NaN that an infinite face then gives is
            // dropped.
            const auto unless_huge = [](auto value, auto otherwise, auto size) {
                return select(is_finite(size * decltype(size)(8 / epsilon<T>)), value, otherwise);
            };
            pace = on_axes(unless_huge, pace, A(0), strain);
            enter = on_axes(unless_huge, enter, A(0), strain);
            leave = on_axes(unless_huge, on_axes(linger, leave, motion), A(horizon), strain);
        }
        return {pace, enter, leave};
    }
};

} // namespace ONAGER_ISA
} // namespace onager::detail
