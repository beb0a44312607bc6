// The one test behind rays, segments and sweeps against a box.
//
// On each axis the mover overlaps the obstacle for an interval of time, and it hits when all those
// intervals share a moment (Kay and Kajiya, "Ray Tracing Complex Scenes", 1986). A ray is a mover
// with no size.
#pragma once

#include <onager/geometry/bounds.hpp>
#include <onager/geometry/predicates.hpp>

namespace onager::detail {

/// A box that moves by `motion * t`, for t from 0 to `limit`.
template <glm::length_t N, class T>
struct mover {
    bounds<N, T> box;
    vec<N, T> motion;
    T limit;
    edges rule;
    bounds<N, T> end; ///< Where the caller's own numbers put it at `limit`.
};

template <glm::length_t N, class T>
ONAGER_INLINE constexpr bool is_valid(const mover<N, T>& m) noexcept {
    return all_finite(m.motion) && is_valid(m.box);
}

/// How a mover passes an obstacle.
template <glm::length_t N, class L>
struct passage {
    mask_of<L> hits;
    vec<N, L> enter; ///< When each axis starts to overlap.

    /// When the mover first touches the obstacle, from 0 on.
    [[nodiscard]] ONAGER_INLINE constexpr L time() const noexcept {
        return maximum(greatest_of(enter), L(0));
    }

    /// How many axes start to overlap just then.
    [[nodiscard]] ONAGER_INLINE constexpr L faces() const noexcept {
        const L t = time();
        return sum_of(each_axis([&t](const L& e) { return select(e == t, L(1), L(0)); }, enter));
    }
};

/// For each axis, the least of the other axes' values.
template <glm::length_t N, class L>
ONAGER_INLINE constexpr vec<N, L> least_of_others(const vec<N, L>& v) noexcept {
    if constexpr (N == 2) {
        return vec_of(v.y, v.x);
    } else {
        return vec_of(minimum(v.y, v.z), minimum(v.x, v.z), minimum(v.x, v.y));
    }
}

/// Casts a valid mover at an obstacle. It divides, because 41 * (1 / 41.f) is less than 1 and a
/// cast that grazes a corner would miss.
template <glm::length_t N, class T, class L>
ONAGER_INLINE constexpr passage<N, L> pass(const mover<N, T>& m,
                                           const bounds<N, L>& obstacle) noexcept {
    const bool closed = m.rule == edges::closed;
    bounds<N, L> start = convert<L>(m.box);
    vec<N, L> to_lo = obstacle.lo - start.hi;
    vec<N, L> to_hi = obstacle.hi - start.lo;

    struct interval {
        L enter, leave;
    };
    const auto overlap = [closed](const L& lo, const L& hi, T speed) -> interval {
        if (speed != 0) {
            const L at_lo = lo / L(speed);
            const L at_hi = hi / L(speed);
            return {minimum(at_lo, at_hi), maximum(at_hi, at_lo)};
        }
        // An axis with no motion overlaps always, or has ceased to before the start.
        const mask_of<L> always = closed ? lo <= L(0) && hi >= L(0) : lo < L(0) && hi > L(0);
        return {L(lowest<T>), select(always, L(highest<T>), L(-1))};
    };
    vec<N, interval> times = each_axis(overlap, to_lo, to_hi, m.motion);
    vec<N, L> enter = each_axis([](const interval& on) { return on.enter; }, times);
    vec<N, L> leave = each_axis([](const interval& on) { return on.leave; }, times);
    const L last_in = greatest_of(enter);
    const L first_out = least_of(leave);

    mask_of<L> hits = all_of(last_in <= first_out, first_out >= L(0), last_in <= L(m.limit));
    if (any(hits)) {
        if (any(last_in == L(m.limit))) {
            // The gap and the motion were rounded, so only the end position can tell.
            hits = hits &&
                   (last_in < L(m.limit) || valid_boxes_meet(convert<L>(m.end), obstacle, m.rule));
        }
        // An axis is not compared with itself: a thin wall far away is entered and left at the same
        // rounded time, and must still stop the mover.
        if (!closed) hits = hits && first_out > L(0) && all_less(enter, least_of_others(leave));
    }
    return {hits && is_valid(obstacle), enter};
}

/// The facts that a hit reports, in the formulas' own vectors.
template <glm::length_t N, class T>
struct first_touch {
    T t;
    vec<N, T> normal;
    bool started_inside;
    int faces;
};

/// Describes a passage that hits.
template <glm::length_t N, class T>
ONAGER_INLINE constexpr first_touch<N, T> first_touch_of(const mover<N, T>& m,
                                                         const bounds<N, T>& obstacle,
                                                         const passage<N, T>& through) noexcept {
    const T t = through.time();
    const int faces = static_cast<int>(through.faces());
    if (faces == 0) {
        const way_out<N, T> way = shortest_way_out(m.box, obstacle);
        return {t, way.normal, way.depth > 0, faces};
    }
    const auto against = [t](T enter, T speed) {
        return enter != t ? T{0} : speed > 0 ? T{-1} : T{1};
    };
    return {t, first_axis_of(each_axis(against, through.enter, m.motion)), false, faces};
}

} // namespace onager::detail
