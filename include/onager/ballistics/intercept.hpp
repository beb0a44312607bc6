// The shots that meet a moving target.
#pragma once

#include <onager/ballistics/approach.hpp>
#include <onager/ballistics/interceptions.hpp>
#include <onager/ballistics/wide.hpp>

namespace onager {

namespace detail {

/// The times at which a shot can meet the target, when they are quick to find.
///
/// A shot that outruns its target has c2 < 0, and then there are at most two (Descartes' rule of
/// signs). They lie either side of the m where f(t) - c1 t is least, so one value of f usually
/// settles the matter without the derivative's roots.
template <class F>
ONAGER_INLINE bool find_pair(const polynomial<4>& p, const F& f, double slack, double tolerance,
                             root_list& found) noexcept {
    const auto [c0, c1, c2, c3, c4] = p.c;
    if (!(is_moderate(c0) && is_moderate(-c2) && is_moderate(c4))) return false;
    const double m = positive_root(-2 * c2, -3 * c3, -4 * c4);
    local_fit middle = f(m);
    if (!is_moderate(-middle.value)) {
        // For every positive t = m + x, f is at least f(m) + f'(m) x + q x^2.
        const double q = (3 * c4 * m + 2 * c3) * m + c2;
        const double least = 4 * q * (middle.value - slack * m * m) - middle.slope * middle.slope;
        return is_moderate(q) && is_moderate(least);
    }

    // Two steps from these guesses nearly always do. Both roots take them side by side.
    estimate low{minimum(positive_root(c0, c1, c2), m), false};
    estimate high = step_to_root(middle, m, 1, tolerance);
    for (int step = 0; step < 2; ++step) {
        low = step_to_root(f(low.t), low.t, -1, tolerance);
        high = step_to_root(f(high.t), high.t, 1, tolerance);
    }
    const auto finish = [&](const estimate& guess, double lo, double hi, double direction) {
        const bool inside = is_finite(guess.t) && guess.t > lo && guess.t < hi;
        if (inside && guess.settled) return found.add(guess.t, direction);
        root_bracket around{lo, hi, direction, inside ? guess.t : m};
        found.add(around.close_on(f, tolerance), direction);
    };
    finish(low, 0, m, -1);
    finish(high, m, end_of_time, 1);
    return true;
}

/// Every time at which a shot can meet the target.
template <class T, glm::length_t N>
root_list meeting_times(const approach<N>& f) noexcept {
    root_list found;
    const double slack = f.slack * f.speed_squared;
    // In double, the coefficients alone have precision to spare for an answer in float.
    const bool quick = sizeof(T) == 4
                           ? find_pair(f.expanded, f.expanded, slack, last_step<T>, found)
                           : find_pair(f.expanded, f, slack, last_step<T>, found);
    if (!quick) found = positive_roots(f.expanded, f, end_of_time, last_step<T>);
    return found;
}

/// Why `intercept` cannot even look for shots.
template <glm::length_t N>
ONAGER_COLD error refusal_of(vec<N, double> start, parabola<vec<N, double>> target, double speed,
                             vec<N, double> pull, bool pull_allowed,
                             vec<N, double> launcher) noexcept {
    if (!(all_finite(parabola<vec<N, double>>{start, launcher, pull}) && all_finite(target) &&
          is_finite(speed))) {
        return error::non_finite_input;
    }
    if (!pull_allowed) return error::negative_gravity;
    return speed <= 0 ? error::speed_not_positive : error::out_of_range;
}

} // namespace detail

/// Every shot from `start`, leaving at `speed`, that meets `target`, whose velocity or acceleration
/// may be zero. `gravity` pulls on the shot alone; it is a vector, or in 2D the size of a pull
/// along -y, and may be zero. Each shot's `end` is where the two meet.
///
/// The shot inherits `launcher_velocity`, and `speed` is relative to the launcher. A shot's
/// `velocity` is the whole, so point the barrel along `velocity - launcher_velocity`.
///
/// Fails with `out_of_reach`, `speed_not_positive`, `same_point` (the target starts at `start` and
/// cannot be met again), `negative_gravity`, `non_finite_input` or `out_of_range`.
template <class V, class Gravity = V>
ONAGER_INLINE interceptions<V>
intercept(const V& start, const detail::same_as<trajectory<V>>& target, detail::real_of<V> speed,
          const Gravity& gravity, const detail::same_as<V>& launcher_velocity) noexcept {
    using namespace detail;
    using T = scalar_of<V>;
    using dvec = vec_for<V, double>;
    auto given = detail::gravity_of<V>(gravity);
    dvec from = to_wide(start);
    dvec pull = convert<double>(given.vector());
    dvec launcher = to_wide(launcher_velocity);
    parabola<dvec> goal = convert<double>(to_parabola(target));
    const auto s = static_cast<double>(speed);

    // To someone who falls freely from the launcher, all possible shots form a growing sphere.
    parabola<dvec> offset{goal.origin - from, goal.velocity - launcher, goal.acceleration - pull};
    auto f = approach_of(offset, 0, s * s, 4 * static_cast<double>(epsilon<T>));
    const auto& c = f.expanded.c;
    const bool together = !is_moderate(c[0]) && all_zero(offset.origin);
    interceptions<V> shots{to_vec(start), given.vector(),
                           together ? error::same_point : error::out_of_reach};
    const auto add = [&](double t) {
        shots.add({launcher + offset.position_at(t) * (1 / t), t}, goal.position_at(t));
    };
    if (!(is_moderate(s * detail::abs(s)) && is_moderate(s * s + detail::abs(c[2]) + c[4]) &&
          (is_moderate(c[0]) || together) && given.is_allowed())) {
        shots.fail(refusal_of(from, goal, s, pull, given.is_allowed(), launcher));
    } else if (c[4] == 0 && c[3] == 0 && is_moderate(-c[2]) && !together) {
        add(positive_root(c[0], c[1], c[2]));
    } else {
        for (const root& meeting : meeting_times<T>(approach<dimension_of<V>>{f}))
            add(meeting.t);
    }
    return shots;
}

/// `intercept` from a launcher that is still, or whose velocity the shot does not inherit.
template <class V, class Gravity = V>
ONAGER_INLINE interceptions<V>
intercept(const V& start, const detail::same_as<trajectory<V>>& target, detail::real_of<V> speed,
          const Gravity& gravity) noexcept {
    const V still = detail::from_vec<V>(detail::vec_for<V>(scalar_of<V>{0}));
    return onager::intercept(start, target, speed, gravity, still);
}

} // namespace onager
