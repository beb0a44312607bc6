// The launches that are chosen by how quickly they get there.
#pragma once

#include <onager/ballistics/solver.hpp>

namespace onager {
namespace detail {

struct by_time {
    static constexpr error unreachable = error::duration_not_positive;

    template <glm::length_t N, class L, class Gravity>
    ONAGER_INLINE static attempted<N, L> attempt(const vec<N, L>& offset, const Gravity& gravity,
                                                 const L& duration) noexcept {
        launch<N, L> answer = launch_lasting(duration, offset, gravity);
        const mask_of<L> usual = is_finite(sum_of(answer.velocity)) && gravity.is_allowed();
        return {answer, usual && is_moderate(duration), usual && is_moderate(L(0) - duration)};
    }

    template <glm::length_t N>
    static special_case<N> special(const vec<N, double>&, const vector_gravity<N, double>&,
                                   double duration) noexcept {
        if (duration <= 0) return error::duration_not_positive;
        return std::nullopt;
    }
};

struct by_horizontal_speed {
    static constexpr error unreachable = error::no_horizontal_distance;

    /// Gravity does not change the horizontal speed s, so T = x/s.
    template <glm::length_t N, class L, class Gravity>
    ONAGER_INLINE static attempted<N, L> attempt(const vec<N, L>& offset, const Gravity& gravity,
                                                 const L& speed) noexcept {
        split_offset<N, L> target = gravity.split(offset);
        const L duration = target.across / speed;
        const mask_of<L> usual = is_moderate(target.across + abs(target.up)) &&
                                 is_moderate(speed) && is_moderate(gravity.size);
        return {launch_lasting(duration, offset, gravity), usual && is_moderate(duration),
                usual && target.across == L(0)};
    }

    template <glm::length_t N>
    static special_case<N> special(const vec<N, double>& offset,
                                   const vector_gravity<N, double>& gravity,
                                   double speed) noexcept {
        if (speed <= 0) return error::speed_not_positive;
        if (all_zero(gravity.pull)) return error::zero_gravity;
        if (all_zero(offset)) return error::same_point;
        return std::nullopt;
    }
};

struct by_least_speed {
    static constexpr error unreachable = error::out_of_range; // never: some speed always reaches

    /// s^2 = |d|^2/T^2 - g.d + |g|^2 T^2/4 is least where its outer terms are equal, at
    /// T^2 = 2|d|/|g|.
    template <glm::length_t N, class L, class Gravity>
    ONAGER_INLINE static attempted<N, L> attempt(const vec<N, L>& offset,
                                                 const Gravity& gravity) noexcept {
        const L d2 = dot(offset, offset);
        const L duration = sqrt(sqrt(d2) * abs(L(2) / gravity.size));
        return {launch_lasting(duration, offset, gravity),
                is_moderate(d2) && is_moderate(gravity.size), L(0) != L(0)};
    }

    template <glm::length_t N>
    static special_case<N> special(const vec<N, double>& offset,
                                   const vector_gravity<N, double>& gravity) noexcept {
        if (all_zero(gravity.pull)) return error::zero_gravity;
        if (all_zero(offset)) return error::same_point;
        return std::nullopt;
    }
};

} // namespace detail

/// The shot from `start` that hits `end` after `duration`. `gravity` is a vector, or in 2D the size
/// of a pull along -y. It may be zero, and the two points may be the same.
///
/// Fails with `duration_not_positive`, `negative_gravity`, `non_finite_input` or `out_of_range`.
template <class V, class Gravity = V>
ONAGER_INLINE result<shot<V>> launch_in_time(const V& start, const detail::same_as<V>& end,
                                             detail::real_of<V> duration,
                                             const Gravity& gravity) noexcept {
    return detail::solve(detail::by_time{}, start, end, gravity, duration);
}

/// The shot from `start` that hits `end` and covers the ground at `speed`, which is the size of the
/// part of its velocity across gravity.
///
/// Fails with `no_horizontal_distance`, `speed_not_positive`, `same_point`, `zero_gravity`,
/// `negative_gravity`, `non_finite_input` or `out_of_range`.
template <class V, class Gravity = V>
ONAGER_INLINE result<shot<V>>
launch_at_horizontal_speed(const V& start, const detail::same_as<V>& end, detail::real_of<V> speed,
                           const Gravity& gravity) noexcept {
    return detail::solve(detail::by_horizontal_speed{}, start, end, gravity, speed);
}

/// The slowest shot from `start` that hits `end`. It leaves halfway between the direction of the
/// target and straight up; to a target straight below, it is a plain drop.
///
/// Fails with `same_point`, `zero_gravity`, `negative_gravity`, `non_finite_input` or
/// `out_of_range`.
template <class V, class Gravity = V>
ONAGER_INLINE result<shot<V>> launch_with_least_speed(const V& start, const detail::same_as<V>& end,
                                                      const Gravity& gravity) noexcept {
    return detail::solve(detail::by_least_speed{}, start, end, gravity);
}

} // namespace onager
