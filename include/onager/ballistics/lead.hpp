// Leading a moving target by a flight time or by an apex, where the speed is free.
#pragma once

#include <onager/ballistics/launch_by_pace.hpp>
#include <onager/ballistics/wide.hpp>

namespace onager {
namespace detail {

/// A shot that peaks at a given height and comes down on a moving target.
template <glm::length_t N, class W>
struct apex_lead {
    launch<N, W> answer;
    vec<N, W> end;
    error fault; ///< `out_of_range` when `W` is too narrow to tell.
};

template <glm::length_t N, class W, class Gravity>
ONAGER_INLINE apex_lead<N, W> lead_by_apex(const vec<N, W>& start,
                                           const parabola<vec<N, W>>& target, W height,
                                           const Gravity& g) noexcept {
    // The target is c0 + c1 x + c2 x^2 above the shot, x after the apex.
    const W rising = sqrt(abs(height * (2 / g.size)));
    vec<N, W> upward = g.raise(vec<N, W>(W{0}), W{1});
    parabola<vec<N, W>> offset{target.origin - start, target.velocity, target.acceleration};
    parabola<W> climb{dot(offset.origin, upward), dot(offset.velocity, upward),
                      dot(offset.acceleration, upward)};
    const W c0 = climb.position_at(rising) - height;
    const W c1 = climb.velocity_at(rising);
    const W c2 = (climb.acceleration + g.size) / 2;
    const W discriminant = c1 * c1 - 4 * c2 * c0;

    // Seen from the side that the target starts on, the gap is |c0| + b x + a x^2.
    const bool at_apex = c0 == 0 && height > 0;
    const W side = with_sign(W{1}, c0 == 0 ? c1 : c0);
    const W b = c1 * side;
    const W a = c2 * side;
    const W q = (abs(b) + sqrt(abs(discriminant))) / 2;
    const W t = at_apex ? rising : rising + blend(b < 0, abs(c0), q) / blend(b < 0, q, -a);

    vec<N, W> travel = offset.position_at(t);
    apex_lead<N, W> lead{
        {g.raise((travel - upward * dot(travel, upward)) * (1 / t), g.size * rising), t},
        target.position_at(t),
        error::none};
    const bool usual =
        is_moderate(g.size) && is_moderate(height + abs(c0) + abs(c1)) && is_finite(discriminant);
    const bool meets = at_apex || (discriminant >= 0 && minimum(a, b) < 0);
    if (height < 0 || (height == 0 && c0 == 0 && c1 == 0)) {
        lead.fault = error::apex_too_low;
    } else if (usual && !meets) {
        lead.fault = side < 0 ? error::never_meets : error::apex_too_low;
    } else if (!usual || !is_moderate(t) || !is_finite(sum_of(lead.answer.velocity + lead.end))) {
        lead.fault = error::out_of_range;
    }
    return lead;
}

template <class V, class Gravity>
ONAGER_COLD result<shot<V>> lead_carefully(V start, trajectory<V> target, scalar_of<V> height,
                                           Gravity gravity) noexcept {
    const auto goal = convert<double>(to_parabola(target));
    const bool finite = all_finite(to_vec(start)) && all_finite(goal) && is_finite(height);
    const auto g = detail::wide_gravity<V>(gravity, finite);
    if (!g) return g.error();
    const auto lead = lead_by_apex(to_wide(start), goal, static_cast<double>(height), *g);
    if (lead.fault != error::none) return lead.fault;
    return detail::shot_from(start, lead.answer, g->pull, lead.end);
}

} // namespace detail

/// The shot from `start` that meets `target` after `duration`. Fails as `launch_in_time` does.
template <class V, class Gravity = V>
ONAGER_INLINE result<shot<V>>
intercept_in_time(const V& start, const detail::same_as<trajectory<V>>& target,
                  detail::real_of<V> duration, const Gravity& gravity) noexcept {
    const V end = target.position_at(duration);
    if (!detail::all_finite(detail::to_vec(end))) {
        const bool overflowed =
            detail::all_finite(detail::to_parabola(target)) && detail::is_finite(duration);
        return overflowed ? error::out_of_range : error::non_finite_input;
    }
    return onager::launch_in_time(start, end, duration, gravity);
}

/// The shot from `start` that peaks `height` above it and meets `target` at the first chance on the
/// way down.
///
/// Fails with `apex_too_low` when `height` is negative or the target stays above the shot,
/// `never_meets` when it stays below, `zero_gravity`, `negative_gravity`, `non_finite_input` or
/// `out_of_range`.
template <class V, class Gravity = V>
ONAGER_INLINE result<shot<V>>
intercept_with_apex(const V& start, const detail::same_as<trajectory<V>>& target,
                    detail::real_of<V> height, const Gravity& gravity) noexcept {
    using namespace detail;
    auto g = detail::gravity_of<V>(gravity);
    auto lead = lead_by_apex(to_vec(start), to_parabola(target), height, g);
    if (lead.fault != error::none) {
        auto second = detail::lead_carefully(start, target, height, gravity);
        if (!second) return second.error();
        lead = {{to_vec(second->velocity), second->duration}, to_vec(second->end), error::none};
    }
    return built_by{[&] {
        return shot<V>{{start, from_vec<V>(lead.answer.velocity), from_vec<V>(g.vector())},
                       lead.answer.duration,
                       from_vec<V>(lead.end)};
    }};
}

} // namespace onager
