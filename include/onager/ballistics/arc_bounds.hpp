// Quick bounds on when and where a flight can hit a box, which spare most boxes the exact test.
#pragma once

#include <onager/ballistics/arc_slabs.hpp>

namespace onager::detail {

/// The times during which a flight may be in a box.
template <class L>
struct time_window {
    L from;
    L to;
    L gap; ///< Positive when there are none after all.

    [[nodiscard]] ONAGER_INLINE mask_of<L> is_empty() const noexcept { return gap > L(0); }

    /// Keeps the times at which an axis with no acceleration is between its faces.
    template <class T>
    ONAGER_INLINE void narrow(const L& lo, const L& hi, T v, T a) noexcept {
        if (a != 0) return;
        slab_visits<L> steady = visits_of(lo, hi, v, T{0});
        from = maximum(steady.enter, from);
        to = minimum(steady.leave, to);
    }

    /// Empties the window if an accelerated axis surely stays out of its slab meanwhile.
    template <class T>
    ONAGER_INLINE void test_turning(const L& lo, const L& hi, T v, T a) noexcept {
        if (a == 0) return;
        // It goes furthest with the pull at an end, and against it where it turns. The turn has its
        // own form, or GCC would branch to reuse the value at an end.
        const L first = (L(v) + L(a / 2) * from) * from;
        const L last = (L(v) + L(a / 2) * to) * to;
        const L t = minimum(maximum(L(-v / a), from), to);
        const L turn = (L(v + v) + L(a) * t) * (t * L(0.5F));
        const L least = a > 0 ? turn : minimum(first, last);
        const L most = a > 0 ? maximum(first, last) : turn;
        constexpr T noise = 16 * epsilon<T>;
        const L margin = (L(abs(v) * noise) + L(abs(a) * noise) * to) * to + L(smallest_normal<T>);
        gap = maximum((lo - margin) - most, maximum(least - (hi + margin), gap)); // drops a NaN
    }
};

/// A quick estimate of `pass`, with no square root. Every hit by `until` lies in the window, which
/// for nearly every miss is empty when gravity lies along an axis.
template <glm::length_t N, class T, class L>
ONAGER_INLINE time_window<L> window_of(const parabola<vec<N, T>>& path, T until,
                                       const bounds<N, L>& obstacle) noexcept {
    const vec<N, T>& v = path.velocity;
    const vec<N, T>& a = path.acceleration;
    vec<N, L> lo = obstacle.lo - convert<L>(path.origin);
    vec<N, L> hi = obstacle.hi - convert<L>(path.origin);
    time_window<L> window{L(0), L(minimum(until, highest<T>)), L(0)};
    window.narrow(lo.x, hi.x, v.x, a.x);
    window.narrow(lo.y, hi.y, v.y, a.y);
    if constexpr (N == 3) window.narrow(lo.z, hi.z, v.z, a.z);
    window.gap = window.from - window.to;
    window.test_turning(lo.x, hi.x, v.x, a.x);
    window.test_turning(lo.y, hi.y, v.y, a.y);
    if constexpr (N == 3) window.test_turning(lo.z, hi.z, v.z, a.z);
    return window;
}

template <glm::length_t N, class T>
ONAGER_INLINE vec<N, T> magnitudes(const vec<N, T>& v) noexcept {
    return each_axis([](T x) { return abs(x); }, v);
}

/// How far rounding may move each coordinate of a flight by the time `t`.
template <glm::length_t N, class T>
ONAGER_INLINE vec<N, T> rounding_of(const parabola<vec<N, T>>& path, T t) noexcept {
    parabola<vec<N, T>> sizes{magnitudes(path.origin), magnitudes(path.velocity),
                              magnitudes(path.acceleration)};
    return sizes.position_at(t) * (16 * epsilon<T>);
}

/// A box that meets every obstacle that a valid flight hits by the time `until`.
template <glm::length_t N, class T>
ONAGER_INLINE bounds<N, T> region_of(const parabola<vec<N, T>>& path, T until) noexcept {
    const T t = minimum(until, highest<T>);
    const auto turning = [t](T p, T v, T a) {
        return parabola<T>{p, v, a}.position_at(a == 0 ? 0 : minimum(maximum(-v / a, T{0}), t));
    };
    vec<N, T> turn = each_axis(turning, path.origin, path.velocity, path.acceleration);
    vec<N, T> end = path.position_at(t);
    vec<N, T> margin = rounding_of(path, t);
    return {minimum(minimum(turn, end), path.origin) - margin,
            maximum(maximum(turn, end), path.origin) + margin};
}

} // namespace onager::detail
