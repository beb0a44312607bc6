// Aiming under linear drag and in engines, where d = A(T) v0 + B(T) G, so v0 = (d - B G)/A.
//
// The shot lands whatever T is. A search only settles the angle, the speed or the apex.
#pragma once

#include <onager/ballistics/aim_goal.hpp>
#include <onager/ballistics/medium.hpp>

namespace onager::detail {

template <glm::length_t N, class Response>
class linear_aim {
public:
    using point = vec<N, double>;

    linear_aim(const aim_problem<N>& problem, const linear_medium<N, Response>& medium) noexcept
        : problem_{problem}, response_{medium.response}, pull_{problem.gravity.pull + medium.push},
          windy_{!all_zero(medium.push)} {}

    aimed<N> operator()(time_goal goal) const noexcept {
        return launch<N, double>{lasting(goal.value).velocity, goal.value};
    }

    /// A is concave in B and |d - B G| is convex, so |V(T)| has just one least value.
    aimed<N> operator()(speed_goal goal) const noexcept {
        const found_time found =
            find_time([&](double t) { return goal.gap(lasting(t)); },
                      goal.guess(problem_.offset, pull_), {goal.side(), problem_.precision});
        if (found.fault != error::none) return found.fault;
        return (*this)(time_goal{found.t});
    }

    /// The shot leaves towards the point d - B G. The angle says what B is, and B says what T is.
    aimed<N> operator()(angle_goal goal) const noexcept {
        const split_offset<N, double> target = problem_.gravity.split(problem_.offset);
        const split_offset<N, double> pull = problem_.gravity.split(pull_);
        if (abs(goal.value) == 90) return vertically(goal.value, target, pull);

        const double tangent = tangent_of_degrees(goal.value);
        const double drop = drop_at(tangent, target, pull);
        if (drop <= 0) return windy_ ? error::defeated_by_wind : error::above_aim_line;
        const point level = target.level - pull.level * drop;
        return towards(problem_.gravity.raise(level, length(level) * tangent), drop);
    }

    aimed<N> operator()(apex_goal goal) const noexcept {
        const double fall = -dot(pull_, problem_.gravity.upward);
        if (fall <= 0) return error::defeated_by_wind;

        // A rise of (H + B g)/A passes H at that time, and so peaks no lower. Taking the time of
        // its peak for the next round converges from above (Dinkelbach's method).
        double rise = 0;
        double peak = 0;
        double t = sqrt(2 * goal.value / fall);
        for (int round = 0; round < 64 && t > 0; ++round) {
            const weights<double> w = response_.at(t);
            const double lower = (goal.value + w.drop * fall) / w.carry;
            if (round > 0 && lower >= rise * (1 - 4 * epsilon<double>)) break;
            rise = lower;
            peak = t = response_.time_of_ratio(rise / fall);
        }

        const double target = dot(problem_.offset, problem_.gravity.upward);
        found_time found{peak, error::none};
        if (goal.value > target) {
            const auto above = [&](double time) {
                const weights<double> w = response_.at(time);
                return probe{rise * w.carry - fall * w.drop - target,
                             rise * w.carry_rate - fall * w.drop_rate};
            };
            found = find_time(above, peak + rough_time_of((goal.value - target) / fall),
                              {crossing::only, 0, peak});
        }
        if (found.fault != error::none) return found.fault;
        const point level = problem_.gravity.split(lasting(found.t).velocity).level;
        return launch<N, double>{problem_.gravity.raise(level, rise), found.t};
    }

private:
    [[nodiscard]] candidate<N> lasting(double t) const noexcept {
        const weights<double> w = response_.at(t);
        const double inverse = 1 / w.carry;
        const point velocity = (problem_.offset - pull_ * w.drop) * inverse;
        return {velocity, (pull_ * w.drop_rate + velocity * w.carry_rate) * -inverse};
    }

    /// When B reaches `drop`: right to second order for short flights, and to first for long ones.
    [[nodiscard]] double rough_time_of(double drop) const noexcept {
        const double in_vacuum = sqrt(2 * drop);
        return response_.rate * drop + in_vacuum / (1 + response_.rate * in_vacuum / 3);
    }

    /// The launch towards `aim`, which is d - B G for B = `drop`.
    [[nodiscard]] aimed<N> towards(const point& aim, double drop) const noexcept {
        weights<double> w{};
        const auto remaining = [&](double t) {
            w = response_.at(t);
            return probe{drop - w.drop, -w.drop_rate};
        };
        const found_time found = find_time(remaining, rough_time_of(drop),
                                           {crossing::only, drop * problem_.precision / 4});
        if (found.fault != error::none) return found.fault;
        return launch<N, double>{aim / w.carry, found.t};
    }

    /// The least B > 0 at which d - B G lies at this elevation, towards the target; else 0.
    /// With d = l + y up and G = m + u up, that is y - B u = tan a |l - B m|: squared, a quadratic.
    [[nodiscard]] static double drop_at(double tangent, const split_offset<N, double>& target,
                                        const split_offset<N, double>& pull) noexcept {
        if (pull.across == 0) {
            return pull.up == 0 ? 0 : (target.up - tangent * target.across) / pull.up;
        }
        const double t2 = tangent * tangent;
        const point skew = pull.level * target.up - target.level * pull.up;
        const double discriminant =
            t2 * (dot(skew, skew) - t2 * cross_squared(target.level, pull.level));
        if (discriminant < 0) return 0;
        const double a = (pull.up - tangent * pull.across) * (pull.up + tangent * pull.across);
        const double b = target.up * pull.up - t2 * dot(target.level, pull.level);
        const double c =
            (target.up - tangent * target.across) * (target.up + tangent * target.across);
        const double q = b + with_sign(sqrt(discriminant), b);
        // Squaring let in the shots at minus the angle.
        const auto fits = [&](double drop) {
            const double slack = 16 * epsilon<double> * abs(target.up * tangent);
            return is_finite(drop) && drop > 0 &&
                   (target.up - drop * pull.up) * tangent >= -slack &&
                   dot(target.level - pull.level * drop, target.level) >= 0;
        };
        // |c/q| <= |q/a|
        return fits(c / q) ? c / q : fits(q / a) ? q / a : 0;
    }

    /// Only the wind can carry a vertical shot sideways. Without it every fast enough shot hits, so
    /// this takes the slowest, as in a vacuum.
    [[nodiscard]] aimed<N> vertically(double degrees, const split_offset<N, double>& target,
                                      const split_offset<N, double>& pull) const noexcept {
        if (problem_.is_vertical(pull_)) {
            if (!problem_.is_vertical(problem_.offset)) return error::off_vertical_line;
            if (target.up * pull.up > 0) return towards(point(0.0), target.up / pull.up);
            if (target.up < 0) return error::defeated_by_wind;
            return degrees > 0 ? (*this)(apex_goal{target.up}) : error::above_aim_line;
        }
        const double drop = dot(target.level, pull.level) / dot(pull.level, pull.level);
        const double rise = target.up - drop * pull.up;
        const double aside = length(target.level - pull.level * drop);
        if (drop <= 0 || rise * degrees < 0 || aside > 8 * problem_.precision * target.across) {
            return error::defeated_by_wind;
        }
        return towards(problem_.gravity.upward * rise, drop);
    }

    aim_problem<N> problem_;
    Response response_;
    point pull_;
    bool windy_;
};

template <class Goal, glm::length_t N, class Response>
aimed<N> aim(Goal goal, const aim_problem<N>& problem,
             const linear_medium<N, Response>& medium) noexcept {
    return linear_aim<N, Response>{problem, medium}(goal);
}

} // namespace onager::detail
