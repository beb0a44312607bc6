// A quick estimate of geometry/slabs.hpp, to pick the boxes that deserve the exact test.
#pragma once

#include <onager/geometry/slabs.hpp>

namespace onager::detail {

/// Multiplies where `pass` divides, and errs only towards a hit.
template <glm::length_t N, class T>
class rough_mover {
public:
    /// The time at which the mover reaches a face at x is (x - edge) / motion, which is
    /// x * scale + offset. The offsets are moved outwards by more than that form can round.
    ONAGER_INLINE explicit rough_mover(const mover<N, T>& m) noexcept
        : axes_{each_axis([](T lo, T hi, T speed) { return prepare(lo, hi, speed); }, m.box.lo,
                          m.box.hi, m.motion)} {}

    /// True for every obstacle that is hit by the time `limit`.
    template <class L>
    [[nodiscard]] ONAGER_INLINE mask_of<L> may_hit(const bounds<N, L>& obstacle,
                                                   const L& limit) const noexcept {
        const auto enter = [](const axis& on, const L& lo, const L& hi) {
            return on.backwards ? on.time_at(hi, on.enter_offset) : on.time_at(lo, on.enter_offset);
        };
        const auto leave = [](const axis& on, const L& lo, const L& hi) {
            return on.backwards ? on.time_at(lo, on.leave_offset) : on.time_at(hi, on.leave_offset);
        };
        const L last_in = greatest_of(each_axis(enter, axes_, obstacle.lo, obstacle.hi));
        const L first_out = least_of(each_axis(leave, axes_, obstacle.lo, obstacle.hi));
        // Written so that a NaN, from infinite operands, counts as a hit.
        return !(minimum(limit, first_out) < maximum(L(0), last_in * L(1 - slack)));
    }

private:
    static constexpr T slack = 8 * epsilon<T>;

    struct axis {
        T scale;
        T enter_offset;
        T leave_offset;
        bool backwards;

        template <class L>
        [[nodiscard]] ONAGER_INLINE L time_at(const L& x, T offset) const noexcept {
            return x * L(scale) + L(offset);
        }
    };

    static axis prepare(T lo, T hi, T speed) noexcept {
        const T scale = 1 / speed;
        const T enter = (speed < 0 ? lo : hi) * -scale;
        const T leave = (speed < 0 ? hi : lo) * -scale;
        // An axis that is still, or extreme, rules nothing out.
        if (!is_moderate(abs(speed)) || !is_moderate(abs(enter) + abs(leave) + 1)) {
            return {0, lowest<T>, highest<T>, false};
        }
        return {scale, enter - (abs(enter) * slack + smallest_normal<T>),
                leave + (abs(leave) * slack + smallest_normal<T>), speed < 0};
    }

    vec<N, axis> axes_;
};

} // namespace onager::detail
