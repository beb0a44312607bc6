// What a launch under a model is asked for, and what its solvers share.
//
// As in a vacuum, one velocity V(T) hits the target after each time T, and a solver chooses T.
#pragma once

#include <onager/ballistics/launch.hpp>
#include <onager/ballistics/time_search.hpp>

#include <cmath>

namespace onager::detail {

template <glm::length_t N>
struct aim_problem {
    vec<N, double> offset;
    vector_gravity<N, double> gravity;
    double precision; ///< The epsilon of the caller's scalars.

    /// Whether `v` is straight up or down, but for the caller's rounding.
    [[nodiscard]] bool is_vertical(const vec<N, double>& v) const noexcept {
        const split_offset<N, double> parts = gravity.split(v);
        return parts.across <= 4 * precision * abs(parts.up);
    }

    /// For the goals that need an up.
    [[nodiscard]] error fault_of_gravity() const noexcept {
        if (all_zero(gravity.pull)) return error::zero_gravity;
        return is_moderate(gravity.size) ? error::none : error::out_of_range;
    }
};

template <glm::length_t N>
using aimed = result<launch<N, double>>;

/// V(T) and dV/dT.
template <glm::length_t N>
struct candidate {
    vec<N, double> velocity;
    vec<N, double> change;
};

struct time_goal {
    double value;

    template <glm::length_t N>
    [[nodiscard]] error fault_of(const aim_problem<N>& /*problem*/) const noexcept {
        return value > 0 ? error::none : error::duration_not_positive;
    }
};

struct angle_goal {
    double value; ///< In degrees.

    template <glm::length_t N>
    [[nodiscard]] error fault_of(const aim_problem<N>& problem) const noexcept {
        if (abs(value) > 90) return error::angle_out_of_range;
        if (const error fault = problem.fault_of_gravity(); fault != error::none) return fault;
        return all_zero(problem.offset) ? error::same_point : error::none;
    }
};

struct apex_goal {
    double value;

    template <glm::length_t N>
    [[nodiscard]] error fault_of(const aim_problem<N>& problem) const noexcept {
        if (const error fault = problem.fault_of_gravity(); fault != error::none) return fault;
        const double target = dot(problem.offset, problem.gravity.upward);
        const double rounding = 4 * problem.precision * abs(target);
        if (value == 0 && all_zero(problem.offset)) return error::same_point;
        const bool fits = value > 0 ? value >= target - rounding : value == 0 && target < 0;
        return fits ? error::none : error::apex_too_low;
    }
};

struct speed_goal {
    double value;
    arc which;

    template <glm::length_t N>
    [[nodiscard]] error fault_of(const aim_problem<N>& problem) const noexcept {
        if (value <= 0) return error::speed_not_positive;
        if (all_zero(problem.offset)) return error::same_point;
        if (which == arc::high && all_zero(problem.gravity.pull)) return error::zero_gravity;
        return is_moderate(value) ? error::none : error::out_of_range;
    }

    /// |V(T)| falls to the least speed and rises again; the arcs are where it passes this one.
    [[nodiscard]] crossing side() const noexcept {
        return which == arc::low ? crossing::first : crossing::last;
    }

    /// How far |V| is over the speed. Drag makes |V| grow exponentially, which the logarithm
    /// undoes.
    template <glm::length_t N>
    [[nodiscard]] probe gap(const candidate<N>& shot) const noexcept {
        const double speed = sqrt(dot(shot.velocity, shot.velocity) + smallest_normal<double>);
        return {std::log((speed + value) / (2 * value)),
                dot(shot.velocity, shot.change) / speed / (speed + value)};
    }

    /// The flight time in a vacuum or, out of reach there, that of the least speed.
    template <glm::length_t N>
    [[nodiscard]] double guess(const vec<N, double>& offset,
                               const vec<N, double>& pull) const noexcept {
        const vector_gravity<N, double> gravity{pull, 0, pull};
        const attempted<N, double> vacuum = by_speed{which}.attempt(offset, gravity, value);
        if (vacuum.solved) return vacuum.answer.duration;
        return all_zero(pull) ? length(offset) / value : sqrt(2 * length(offset) / length(pull));
    }
};

} // namespace onager::detail
