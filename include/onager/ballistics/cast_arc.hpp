// The exact first hit of a flight on a box.
//
// This is the slab test of geometry/slabs.hpp with one difference: on an accelerated axis the
// flight may pass through the slab, turn, and pass through it again.
#pragma once

#include <onager/ballistics/trajectory.hpp>
#include <onager/geometry/hit.hpp>
#include <onager/geometry/slabs.hpp>

#include <optional>

namespace onager {

/// The hit of a flight. Its `t` is the time since the launch, and its `point` is where the
/// trajectory is then: for a projectile with a size, that is its origin and not the contact.
template <class V>
struct arc_hit : point_hit<V> {
    V velocity; ///< The velocity on impact.
};

namespace detail {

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
    return all_finite(m.path.origin) && all_finite(m.path.velocity) &&
           all_finite(m.path.acceleration) && is_number(m.limit) && m.limit >= 0;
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
    const L q = with_sign(size, L(v));
    const L one = q / L(-a);
    // A start at rest on the face has both roots at 0, and an infinite bound has one at each end.
    const L other = select(size > L(0) && is_finite(size), (c + c) / q, -one);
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

    /// Moves on to the second visit if the first is over by `time`.
    ONAGER_INLINE void skip_to(const L& time) noexcept {
        const mask_of<L> over = leave <= time;
        enter = select(over, enter_again, enter);
        leave = select(over, leave_again, leave);
        side = select(over, side_again, side);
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
    const T unit = with_sign(moderating_factor(abs(v) + abs(a)), a);
    const auto outer = crossings_of((a > 0 ? hi : lo) * L(unit), v * unit, a * unit);
    const auto inner = crossings_of((a > 0 ? lo : hi) * L(unit), v * unit, a * unit);
    const mask_of<L> enters = outer.discriminant > L(0);
    const L last = select(enters, outer.late, L(-1));
    const L leave = select(enters && inner.discriminant >= L(0), inner.early, last);
    return {outer.early, leave, L(a), inner.late, last, L(-a)};
}

/// How a flight passes an obstacle.
template <glm::length_t N, class L>
struct arc_passage : passage<N, L> {
    vec<N, L> side; ///< On each axis, has the sign of the normal of the face entered.
};

/// Casts a valid flight at an obstacle.
template <glm::length_t N, class T, class L>
ONAGER_INLINE arc_passage<N, L> pass(const arc_mover<N, T>& m,
                                     const bounds<N, L>& obstacle) noexcept {
    const vec<N, T>& v = m.path.velocity;
    const vec<N, T>& a = m.path.acceleration;
    const vec<N, L> lo = obstacle.lo - convert<L>(m.path.origin);
    const vec<N, L> hi = obstacle.hi - convert<L>(m.path.origin);
    slab_visits<L> x = visits_of(lo.x, hi.x, v.x, a.x);
    slab_visits<L> y = visits_of(lo.y, hi.y, v.y, a.y);
    slab_visits<L> z{L(0), L(0), L(0), L(0), L(0), L(0)};
    if constexpr (N == 3) z = visits_of(lo.z, hi.z, v.z, a.z);

    // A visit is of no use if it ends before the start, or before another axis's begins. Dropping
    // one may expose another, but each accelerated axis has only one to drop.
    const int rounds = sum_of(each_axis([](T pull) { return pull != 0 ? 1 : 0; }, a));
    for (int round = 0; round < rounds; ++round) {
        if (a.x != 0) x.skip_to(maximum(maximum(y.enter, z.enter), L(0)));
        if (a.y != 0) y.skip_to(maximum(maximum(x.enter, z.enter), L(0)));
        if (N == 3 && a[N - 1] != 0) z.skip_to(maximum(maximum(x.enter, y.enter), L(0)));
    }
    const vec<N, L> enter(vec<3, L>(x.enter, y.enter, z.enter));
    const vec<N, L> leave(vec<3, L>(x.leave, y.leave, z.leave));
    const vec<N, L> side(vec<3, L>(x.side, y.side, z.side));

    // As in a sweep, an axis is not compared with itself, so that a flat box stops the flight.
    const mask_of<L> crosses = all_less(enter, least_of_others(leave)) && least_of(leave) > L(0);
    return {{crosses && greatest_of(enter) < L(m.limit) && is_valid(obstacle), enter}, side};
}

/// Describes a passage that hits.
template <class V, glm::length_t N, class T>
ONAGER_INLINE arc_hit<V> arc_hit_of(const arc_mover<N, T>& m, const bounds<N, T>& obstacle,
                                    const arc_passage<N, T>& through) noexcept {
    const T t = through.time();
    const int faces = static_cast<int>(through.faces());
    const V velocity = from_vec<V>(m.path.velocity_at(t));
    if (faces == 0) {
        const way_out<N, T> way = shortest_way_out({m.path.origin, m.path.origin}, obstacle);
        return {{{t, from_vec<V>(way.normal), way.depth > 0, 0}, from_vec<V>(m.path.origin)},
                velocity};
    }
    const auto facing = [t](T enter, T side) { return enter == t ? with_sign(T{1}, side) : T{0}; };
    const auto onto_face = [](T coordinate, T normal, T lo, T hi) {
        return normal == 0 ? coordinate : normal < 0 ? lo : hi;
    };
    const vec<N, T> normals = each_axis(facing, through.enter, through.side);
    const vec<N, T> rounded = clamp_to(obstacle, m.path.position_at(t));
    const vec<N, T> point = each_axis(onto_face, rounded, normals, obstacle.lo, obstacle.hi);
    return {{{t, from_vec<V>(first_axis_of(normals)), false, faces}, from_vec<V>(point)}, velocity};
}

template <class V, glm::length_t N, class T>
ONAGER_INLINE std::optional<arc_hit<V>> cast_flight(const arc_mover<N, T>& m,
                                                    const bounds<N, T>& obstacle) noexcept {
    const arc_passage<N, T> through = pass(m, obstacle);
    if (!through.hits || !is_valid(m)) return std::nullopt;
    return arc_hit_of<V>(m, obstacle, through);
}

/// Where the origin of `shape` is when `shape` meets `obstacle`. Both must be valid.
template <glm::length_t N, class T>
ONAGER_INLINE bounds<N, T> grown_by(const bounds<N, T>& shape,
                                    const bounds<N, T>& obstacle) noexcept {
    return {obstacle.lo - shape.hi, obstacle.hi - shape.lo};
}

} // namespace detail

/// The first contact of a point that follows `path` with `box`, from time 0 up to `max_time`, which
/// may be infinite. Gravity may point any way, or be zero.
///
/// Only motion that would penetrate is a hit: sliding along a face, leaving it, brushing it and
/// ending exactly in touch are not. A start strictly inside hits at t = 0, with `started_inside`
/// set. It misses when the box is invalid, the path is not finite, or `max_time` is negative or
/// NaN.
template <class V>
[[nodiscard]] ONAGER_INLINE std::optional<arc_hit<V>>
cast_arc(const aabb<V>& box, const detail::same_as<trajectory<V>>& path,
         detail::real_of<V> max_time) noexcept {
    return detail::cast_flight<V>(detail::arc_mover_of(path, max_time), detail::to_bounds(box));
}

/// `cast_arc` for a projectile that is a box. `shape` is measured from the point that follows
/// `path`, so a centred one runs from minus its half size to plus it. An invalid one misses.
template <class V>
[[nodiscard]] std::optional<arc_hit<V>>
cast_arc(const aabb<V>& box, const detail::same_as<trajectory<V>>& path,
         detail::real_of<V> max_time, const aabb<V>& shape) noexcept {
    if (!is_valid(box) || !is_valid(shape)) return std::nullopt;
    return detail::cast_flight<V>(
        detail::arc_mover_of(path, max_time),
        detail::grown_by(detail::to_bounds(shape), detail::to_bounds(box)));
}

} // namespace onager
