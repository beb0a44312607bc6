// The test behind a flight against a box.
//
// This is the slab test of geometry/slabs.hpp with one difference: on an accelerated axis the
// flight may pass through the slab, turn, and pass through it again.
#pragma once

#include <onager/ballistics/trajectory.hpp>
#include <onager/geometry/slabs.hpp>

namespace onager::detail {

/// A point that follows `path` from time 0 to `limit`.
template <glm::length_t N, class T>
struct arc_mover {
    parabola<vec<N, T>> path;
    T limit;
};

template <class V>
ONAGER_INLINE arc_mover<dimension_of<V>, real_of<V>> arc_mover_of(const trajectory<V>& path,
                                                                  scalar_of<V> limit) noexcept {
    return {to_parabola(path), limit};
}

template <glm::length_t N, class T>
ONAGER_INLINE bool is_valid(const arc_mover<N, T>& m) noexcept {
    // A finite sum settles it in one test.
    const bool finite = is_finite(sum_of(m.path.origin + m.path.velocity + m.path.acceleration)) ||
                        all_finite(m.path);
    return finite && is_number(m.limit) && m.limit >= 0;
}

/// The two times at which one coordinate has some value. They mean nothing when `discriminant` is
/// negative.
template <class L>
struct crossings {
    L discriminant;
    L early;
    L late;
};

/// v t + a t^2/2 = c has the roots -q/a and 2c/q, with q = v + sign(v) sqrt(v^2 + 2ac): neither
/// form cancels. `a` must not be zero.
template <class T, class L>
ONAGER_INLINE crossings<L> crossings_of(const L& c, T v, T a) noexcept {
    const L discriminant = L(v * v) + L(a + a) * c;
    const L size = L(abs(v)) + sqrt(abs(discriminant));
    const L one = size / L(-a * with_sign(T{1}, v));
    // A start at rest on the face has both roots at 0, and an infinite bound has one at each end.
    using E = encoding<T>;
    const mask_of<L> usual = has_bits_in(size, E::magnitude, typename E::word{1}, E::infinity);
    const L other = select(usual, c * L(with_sign(T{2}, v)) / size, -one);
    return {discriminant, minimum(one, other), maximum(one, other)};
}

/// An exact factor that keeps the square of `size` in range.
template <class T>
ONAGER_INLINE T moderating_factor(T size) noexcept {
    constexpr T up = static_cast<T>(sizeof(T) == 4 ? 0x1p100 : 0x1p700);
    return is_moderate(size) ? T{1} : size < 1 ? up : 1 / up;
}

/// When one coordinate is between two faces, and when it is so again after turning.
template <class L>
struct slab_visits {
    L enter;
    L leave;
    L side; ///< Has the sign of the normal of the face entered.
    L enter_again;
    L leave_again;
    L side_again;

    /// Moves on to the second visit if the first is over by the start, or by `time`.
    ONAGER_INLINE void skip_to(const L& time, edges rule) noexcept {
        const mask_of<L> over =
            rule == edges::open ? leave <= maximum(time, L(0)) : leave < time || leave <= L(0);
        enter = blend(over, enter_again, enter);
        leave = blend(over, leave_again, leave);
        side = blend(over, side_again, side);
    }
};

/// `lo` and `hi` are the faces, measured from the start.
template <class T, class L>
ONAGER_INLINE slab_visits<L> visits_of(const L& lo, const L& hi, T v, T a) noexcept {
    if (a == 0) {
        // An axis with no motion overlaps always, or has ceased to before the start.
        const L enter = v == 0 ? L(lowest<T>) : minimum(lo / L(v), hi / L(v));
        const L leave = v == 0 ? select(lo < L(0) && hi > L(0), L(highest<T>), L(-1))
                               : maximum(lo / L(v), hi / L(v));
        return {enter, leave, L(-v), enter, leave, L(-v)};
    }
    // The flight comes from the side that it is pulled to, and goes back there. It crosses the face
    // on that side first and last, and in between the other face twice or never.
    L outer_face = a > 0 ? hi : -lo;
    L inner_face = a > 0 ? lo : -hi;
    T speed = a > 0 ? v : -v;
    T pull = abs(a);
    if (!is_moderate(abs(v) + pull)) {
        const T unit = moderating_factor(abs(v) + pull);
        outer_face *= L(unit);
        inner_face *= L(unit);
        speed *= unit;
        pull *= unit;
    }
    auto outer = crossings_of(outer_face, speed, pull);
    auto inner = crossings_of(inner_face, speed, pull);
    const mask_of<L> enters = outer.discriminant > L(0);
    const L last = blend(enters, outer.late, L(-1));
    const L leave = blend(all_of(enters, inner.discriminant >= L(0)), inner.early, last);
    return {outer.early, leave, L(a), inner.late, last, L(-a)};
}

/// How a flight passes an obstacle.
template <glm::length_t N, class L>
struct arc_passage : passage<N, L> {
    vec<N, L> leave; ///< When each axis ceases to overlap.
    vec<N, L> side;  ///< On each axis, has the sign of the normal of the face entered.
};

/// Casts a valid flight at an obstacle. With `edges::closed`, brushing an edge is a hit too.
template <glm::length_t N, class T, class L>
ONAGER_INLINE arc_passage<N, L> pass(const arc_mover<N, T>& m, const bounds<N, L>& obstacle,
                                     edges rule = edges::open) noexcept {
    const vec<N, T>& v = m.path.velocity;
    const vec<N, T>& a = m.path.acceleration;
    vec<N, L> lo = obstacle.lo - convert<L>(m.path.origin);
    vec<N, L> hi = obstacle.hi - convert<L>(m.path.origin);
    slab_visits<L> x = visits_of(lo.x, hi.x, v.x, a.x);
    slab_visits<L> y = visits_of(lo.y, hi.y, v.y, a.y);
    slab_visits<L> z{L(0), L(0), L(0), L(0), L(0), L(0)};
    if constexpr (N == 3) z = visits_of(lo.z, hi.z, v.z, a.z);

    // A visit is of no use if it ends before the start, or before another axis's begins. Dropping
    // one may expose another, but each accelerated axis has only one to drop.
    const int rounds = sum_of(each_axis([](T pull) { return pull != 0 ? 1 : 0; }, a));
    for (int round = 0; round < rounds; ++round) {
        if (a.x != 0) x.skip_to(maximum(y.enter, z.enter), rule);
        if (a.y != 0) y.skip_to(maximum(x.enter, z.enter), rule);
        if (N == 3 && a[N - 1] != 0) z.skip_to(maximum(x.enter, y.enter), rule);
    }
    vec<N, L> enter(vec<3, L>(x.enter, y.enter, z.enter));
    vec<N, L> leave(vec<3, L>(x.leave, y.leave, z.leave));
    vec<N, L> side(vec<3, L>(x.side, y.side, z.side));

    // As in a sweep, an axis is not compared with itself, so that a flat box stops the flight.
    const mask_of<L> hits = all_of(all_before(enter, least_of_others(leave), rule),
                                   least_of(leave) > L(0), greatest_of(enter) < L(m.limit));
    return {{hits && is_valid(obstacle), enter}, leave, side};
}

} // namespace onager::detail
