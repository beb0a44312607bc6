// Aiming under quadratic drag: a search for T, first on the rough V(T) and then on the true one.
#pragma once

#include <onager/ballistics/shooter.hpp>

#include <initializer_list>

namespace onager::detail {

template <glm::length_t N>
class quadratic_aim {
public:
    using point = vec<N, double>;

    quadratic_aim(const aim_problem<N>& problem, const air<N>& medium) noexcept
        : problem_{problem}, air_{medium}, shooter_{problem, medium},
          tolerance_{medium.tolerance}, wind_{medium.coefficient > 0 ? medium.wind : point(0.0)} {}

    aimed<N> operator()(time_goal goal) noexcept {
        // The shooter's doubt is a bound, and the truth is mostly far better.
        const auto hopeful = [this](const trial<N>& /*shot*/) { return tolerance_ * 8; };
        const point velocity = shooter_.closely(goal.value, hopeful).velocity;
        if (const aimed<N> done = shooter_.verified(velocity, goal.value)) return done;
        return shooter_.verified(shooter_.closely(goal.value, exactly).velocity, goal.value);
    }

    aimed<N> operator()(speed_goal goal) noexcept {
        const auto gap = [goal](const trial<N>& shot) { return goal.gap(shot); };
        const auto finish = [&](const point& velocity, double t) {
            return shooter_.verified(velocity * (goal.value / length(velocity)), t);
        };
        return settle(gap, finish, goal.guess(problem_.offset, problem_.gravity.pull), goal.side());
    }

    /// Under linear drag the aim point A V(T) moves along a line, so its distance from the cone of
    /// this elevation is convex on one side of the cone and concave on the other. Here it nearly
    /// is.
    aimed<N> operator()(angle_goal goal) noexcept {
        const vector_gravity<N, double>& gravity = problem_.gravity;
        const split_offset<N, double> target = gravity.split(problem_.offset);
        const bool vertical = abs(goal.value) == 90;
        if (problem_.is_vertical(wind_)) {
            if (problem_.is_vertical(problem_.offset)) return vertically(goal.value, target.up);
            if (vertical) return error::off_vertical_line;
        }
        const double tangent = vertical ? 0 : tangent_of_degrees(goal.value);
        const bool rises = vertical ? goal.value > 0 : tangent * target.across > target.up;
        if (!rises && all_zero(wind_)) return error::above_aim_line;

        const double side = rises ? 1 : -1;
        const double cosine = vertical ? 0 : side / sqrt(1 + tangent * tangent);
        const double sine = vertical ? 1 : tangent * cosine;
        const auto gap = [&](const trial<N>& shot) {
            const split_offset<N, double> v = gravity.split(shot.velocity);
            const double outward = dot(v.level, shot.change) / (v.across + 0x1p-500);
            const double value = sine * v.across - cosine * v.up;
            const double slope = sine * outward - cosine * dot(shot.change, gravity.upward);
            const double scale = 1 / (length(shot.velocity) + 0x1p-500);
            return probe{value * scale, (slope + value * shot.growth) * scale};
        };
        // A wind may bring a steep shot to its target long before gravity would.
        const double steepness = all_zero(wind_) ? tangent : minimum(maximum(tangent, -2.0), 2.0);
        const double drop = abs(steepness * target.across - target.up);
        const double guess = sqrt(2 * (drop > 0 ? drop : target.across) / gravity.size);
        const auto finish = [&](const point& velocity, double t) {
            return angled(velocity, t, goal.value, tangent);
        };
        if (all_zero(wind_)) {
            const aimed<N> found = settle(gap, finish, guess, crossing::only);
            return found ? found : error::not_converged;
        }

        // A fast shot feels the wind more than gravity, so quick flights may bend the other way.
        for (const double from : {guess, guess / 256}) {
            for (const crossing which : {crossing::first, crossing::only, crossing::last}) {
                if (const aimed<N> found = settle(gap, finish, from, which)) return found;
            }
        }
        const bool struggled = shooter_.struggled();
        const double blown = length(problem_.offset) / length(wind_);
        if (const aimed<N> found = sweep(gap, finish, minimum(guess, blown) / 256)) return found;
        return struggled ? error::not_converged : error::defeated_by_wind;
    }

private:
    /// For a `gap` of no known shape: goes through the flight times from `t` on, and searches
    /// wherever it changes sign, or turns back from zero.
    template <class Gap, class Finish>
    aimed<N> sweep(const Gap& gap, const Finish& finish, double t) noexcept {
        constexpr int most_looks = 256;
        shooter_ = {problem_, air_};
        const auto share = [&](const trial<N>& shot) { return abs(gap(shot).value) / 16; };
        double early = 0;
        probe before{0, 0};
        point heading(0.0);
        for (int look = 0; look < most_looks && t > early; ++look) {
            const trial<N> shot = shooter_.closely(t, share);
            // Where the heading swings round, the gap has a narrow dip: close in on it.
            const point level = problem_.gravity.split(shot.velocity).level;
            if (dot(level, heading) < 0.7 * length(level) * length(heading) &&
                t - early > t / 128) {
                t = early / 2 + t / 2;
                continue;
            }
            const probe after = gap(shot);
            const double sign = with_sign(1.0, before.value);
            const auto between = [&](crossing which) {
                return pin_down(gap, finish, sign, {which, tolerance_ / 32, early, t});
            };
            if (look > 0 && sign * after.value <= 0) {
                if (const aimed<N> found = between(crossing::only)) return found;
            } else if (sign * before.slope < 0 && sign * after.slope > 0) {
                if (const aimed<N> found = between(crossing::first)) return found;
                if (const aimed<N> found = between(crossing::last)) return found;
            }
            const double stride = shooter_.stride_at(t);
            const double turning = length(shot.velocity) / (length(shot.change) + 0x1p-500) / 2;
            before = after;
            heading = level;
            early = t;
            t += minimum(stride, maximum(turning, stride / 8));
        }
        return error::not_converged;
    }

    /// The launch at a zero of `sign` times `gap`. A gap that only grazes zero may still hit within
    /// the tolerance, so `finish` judges wherever the search ends.
    template <class Gap, class Finish>
    aimed<N> pin_down(const Gap& gap, const Finish& finish, double sign,
                      const search& goal) noexcept {
        trial<N> shot{};
        const auto signed_gap = [&](double t) {
            const probe here = gap(shot = shooter_.closely(t, exactly));
            return probe{sign * here.value, sign * here.slope};
        };
        const found_time found = find_time(signed_gap, goal.from / 2 + goal.to / 2, goal);
        return finish(shot.velocity, found.t);
    }

    /// `velocity`, turned to exactly this elevation, if it heads for the target and still hits.
    [[nodiscard]] aimed<N> angled(const point& velocity, double t, double degrees,
                                  double tangent) const noexcept {
        const vector_gravity<N, double>& gravity = problem_.gravity;
        const split_offset<N, double> target = gravity.split(problem_.offset);
        const split_offset<N, double> v = gravity.split(velocity);
        const double speed = length(velocity);
        if (dot(v.level, target.level) < -tolerance_ * speed * target.across) {
            return error::defeated_by_wind;
        }
        const point direction = abs(degrees) == 90 ? gravity.upward * with_sign(1.0, degrees)
                                                   : gravity.raise(v.level, v.across * tangent);
        return shooter_.verified(direction * (speed / length(direction)), t);
    }

    /// The launch at which `gap` is zero, once `finish` has made it exact and proved it.
    template <class Gap, class Finish>
    aimed<N> settle(const Gap& gap, const Finish& finish, double guess, crossing which) noexcept {
        const auto rough_gap = [&](double t) { return gap(shooter_.roughly(t)); };
        double t = find_time(rough_gap, guess, {which, 2e-3}).t;

        // Far from the zero, V(T) need only get the gap's sign right.
        const auto share = [&](const trial<N>& shot) { return abs(gap(shot).value) / 4; };
        trial<N> shot{};
        probe last{};
        const auto true_gap = [&](double time) {
            return last = gap(shot = shooter_.closely(time, share));
        };
        // A Newton step squares the error, so the last one is tried without a flight of its own.
        for (const double tolerance : {sqrt(tolerance_) / 2, tolerance_ / 32}) {
            const found_time found = find_time(true_gap, t, {which, tolerance});
            if (found.fault != error::none) {
                return shooter_.struggled() ? error::not_converged : found.fault;
            }
            t = found.t;
            const bool is_short = abs(last.value) < abs(last.slope) * t * 8 * tolerance;
            const double step = is_short ? -last.value / last.slope : 0;
            if (const aimed<N> done = finish(shot.velocity + shot.change * step, t + step))
                return done;
        }
        return error::not_converged;
    }

    /// The slowest shot at a target straight above or below: where V(T) is least, or is zero.
    aimed<N> vertically(double degrees, double height) noexcept {
        const point up = problem_.gravity.upward;
        if (height > 0 && degrees < 90) return error::above_aim_line;
        trial<N> shot{};
        const auto gap = [&](double t) {
            shot = shooter_.closely(t, exactly);
            return probe{-dot(height > 0 ? shot.change : shot.velocity, up), 0};
        };
        const found_time found =
            find_time(gap, sqrt(2 * abs(height) / problem_.gravity.size), {crossing::only});
        if (found.fault != error::none) {
            return all_zero(wind_) ? error::not_converged : error::defeated_by_wind;
        }
        return shooter_.verified(up * (height > 0 ? dot(shot.velocity, up) : 0), found.t);
    }

    static double exactly(const trial<N>& /*shot*/) noexcept { return 0; }

    aim_problem<N> problem_;
    air<N> air_;
    shooter<N> shooter_;
    double tolerance_;
    point wind_; ///< Zero if there is no drag to feel it.
};

template <class Goal, glm::length_t N>
aimed<N> aim(Goal goal, const aim_problem<N>& problem, const air<N>& medium) noexcept {
    return quadratic_aim<N>{problem, medium}(goal);
}

} // namespace onager::detail
