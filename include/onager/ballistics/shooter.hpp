// V(T) under quadratic drag: the velocity that hits a target after a given time.
//
// With no gravity, a launch at r through the air covers ln(1 + k|r|T)/k. So the unknown is taken to
// be that reach, q, with r = q (e^k|q| - 1)/(k|q|T). The end of the flight is then nearly q plus
// the fall from rest, which gives a rough V(T) for free, and Newton's method an almost linear
// problem.
#pragma once

#include <onager/ballistics/aim_goal.hpp>
#include <onager/ballistics/curve.hpp>

namespace onager::detail {

/// Solves `columns` x = b, by Cramer's rule.
template <glm::length_t N>
vec<N, double> solve_linear(const vec<N, vec<N, double>>& columns,
                            const vec<N, double>& b) noexcept {
    using point = vec<N, double>;
    if constexpr (N == 2) {
        const auto area = [](const point& p, const point& q) { return p.x * q.y - p.y * q.x; };
        return point(area(b, columns.y), area(columns.x, b)) / area(columns.x, columns.y);
    } else {
        const auto volume = [](const point& p, const point& q, const point& r) {
            return dot(p,
                       point(q.y * r.z - q.z * r.y, q.z * r.x - q.x * r.z, q.x * r.y - q.y * r.x));
        };
        return point(volume(b, columns.y, columns.z), volume(columns.x, b, columns.z),
                     volume(columns.x, columns.y, b)) /
               volume(columns.x, columns.y, columns.z);
    }
}

template <glm::length_t N>
struct trial : candidate<N> {
    double growth; ///< A'/A, where A = q/r is how far each unit of launch velocity carries.
};

template <glm::length_t N>
class shooter {
public:
    using point = vec<N, double>;

    shooter(const aim_problem<N>& problem, const air<N>& medium) noexcept
        : offset_{problem.offset}, gravity_{problem.gravity.pull}, air_{medium},
          settling_{medium.coefficient * length(gravity_)} {}

    /// Without integrating. It is exact with no drag, and with no gravity.
    [[nodiscard]] trial<N> roughly(double t) const noexcept {
        const reach q = rough_reach(t);
        const stretch map = stretch_at(q.value, t);
        const point r = q.value * map.sideways;
        return {{r + air_.wind, map.forth(q.change) - r * map.fading}, map.growth(q.change)};
    }

    /// Integrates until V(T) is as right as its use needs: to `share(trial)` of its size, and at
    /// most to the tolerance. Each call starts from what the last one learned.
    template <class Share>
    trial<N> closely(double t, const Share& share) noexcept {
        const reach rough = rough_reach(t);
        if (air_.coefficient * length(rough.value) > farthest) return roughly(t);
        point q = rough.value;
        const bool warm = abs(t - last_time_) * (1 / t + sqrt(settling_)) < 0.5;
        if (warm) q += error_.value + error_.change * (t - last_time_);

        // A guess that is far off is not worth flying with care.
        bool far_off = !warm;
        for (int round = 0; round < most_rounds && work_ < most_work; ++round) {
            const stretch map = stretch_at(q, t);
            const point r = q * map.sideways;

            const double sloppiness = far_off ? 3e-4 : 0;
            const motion<varied<N>> end = fly(r, t, maximum(air_.tolerance, sloppiness));
            const point miss = offset_ - air_.wind * t - end.position.value;
            const point fix = solve_linear(end.position.columns, miss);
            const point step = map.back(fix);
            const double bend = air_.coefficient * length(step); // how far from linear the step is
            if (!is_finite(bend)) break;
            q += step / maximum(bend, 1.0);

            const point change =
                solve_linear(end.position.columns, -air_.wind - end.velocity.value);
            const point q_change = map.back(change + r * map.fading);
            const trial<N> shot{{r + fix + air_.wind, change}, map.growth(q_change)};
            const double allowed = maximum(share(shot), air_.tolerance / 8) * length(shot.velocity);
            const double doubt = bend * length(fix) + sloppiness * length(r);
            const bool hits = sloppiness == 0 && length(miss) <= air_.tolerance / 8 * size(t);
            if ((bend < 0.25 && doubt <= allowed) || hits) {
                last_time_ = t;
                error_ = {q - rough.value, q_change - rough.change};
                return shot;
            }
            far_off = bend * length(fix) > 5e-3 * length(r);
        }
        struggled_ = true;
        last_time_ = 0;
        return roughly(t);
    }

    /// The proof of a launch: flown afresh, it must end within the tolerance of the target.
    [[nodiscard]] aimed<N> verified(const point& velocity, double t) const noexcept {
        integrated_curve<N> curve{velocity, gravity_, air_};
        const double miss = length(curve.at(t).position - offset_);
        if (!is_finite(miss) || curve.gave_up() || miss > air_.tolerance / 2 * size(t)) {
            return error::not_converged;
        }
        return launch<N, double>{velocity, t};
    }

    /// How much later than `t` the rough V(T) is still much the same. A strong wind sweeps the
    /// reach past zero in a small share of the time. It is 0 once no later flight is within reach.
    [[nodiscard]] double stride_at(double t) const noexcept {
        const reach q = rough_reach(t);
        const double lengths = air_.coefficient * length(q.value);
        if (work_ >= most_work || (lengths > farthest && dot(q.value, q.change) > 0)) return 0;
        const double pace = air_.coefficient * length(q.change) + 0x1p-500;
        return minimum(t, (1 + lengths) / pace) / 4;
    }

    /// Whether some V(T) was only a guess, so that finding no shot proves nothing.
    [[nodiscard]] bool struggled() const noexcept { return struggled_; }

private:
    static constexpr int most_rounds = 24;
    static constexpr int most_work = 1 << 16; ///< Steps, over all the trial flights.
    static constexpr double farthest =
        25; ///< In k|q|: the air would take all but e^-25 of the speed.

    struct reach {
        point value;
        point change; ///< With T.
    };

    /// r is `sideways` q. This holds its derivatives by q and by T.
    struct stretch {
        point direction;
        double distance;
        double lengthways;
        double sideways;
        double fading; ///< With q held, r' = -fading r.

        [[nodiscard]] point forth(const point& d) const noexcept {
            return d * sideways + direction * ((lengthways - sideways) * dot(d, direction));
        }
        [[nodiscard]] point back(const point& d) const noexcept {
            return stretch{direction, 0, 1 / lengthways, 1 / sideways, 0}.forth(d);
        }
        [[nodiscard]] double growth(const point& q_change) const noexcept {
            return fading - (lengthways / sideways - 1) / distance * dot(direction, q_change);
        }
    };

    /// A falling body forgets its launch, so the time that counts levels off.
    [[nodiscard]] stretch stretch_at(const point& q, double t) const noexcept {
        const double distance = length(q) + 0x1p-500;
        const decay<double> lost = decay_of<float>(minimum(air_.coefficient * distance, 80.0));
        const double forgetting = 1 + settling_ * t * t / 2;
        const double lengthways = sqrt(forgetting) / (t * lost.left);
        return {q / distance, distance, lengthways, lengthways * lost.first, 1 / (t * forgetting)};
    }

    /// The fall from rest is ln cosh(x)/k, with x^2 = k|g|T^2; (sqrt(1 + x^2) - 1)/k is near
    /// enough.
    [[nodiscard]] reach rough_reach(double t) const noexcept {
        const double root = sqrt(1 + settling_ * t * t);
        return {offset_ - air_.wind * t - gravity_ * (t * t / (1 + root)),
                -air_.wind - gravity_ * (t / root)};
    }

    /// A little under the flight's length: over the ground, through the air, or up and down.
    [[nodiscard]] double size(double t) const noexcept {
        const point through_air = offset_ - air_.wind * t;
        return maximum(maximum(length(offset_), length(through_air)),
                       length(through_air - rough_reach(t).value) / 2);
    }

    [[nodiscard]] motion<varied<N>> fly(const point& r, double t, double tolerance) noexcept {

        varied<N> launch{r, vec<N, point>(point(0.0))};
        launch.columns.x.x = launch.columns.y.y = 1;
        if constexpr (N == 3) launch.columns.z.z = 1;
        integrator<N, varied<N>> steps{launch, gravity_, {air_.coefficient, air_.wind, tolerance}};
        motion<varied<N>> end = steps.at(t);
        work_ += steps.gave_up() ? most_work : steps.attempts();
        return end;
    }

    point offset_;
    point gravity_;
    air<N> air_;
    double settling_;                     ///< k|g|
    reach error_{point(0.0), point(0.0)}; ///< Of the rough reach, at `last_time_`.
    double last_time_ = 0;
    int work_ = 0;
    bool struggled_ = false;
};

} // namespace onager::detail
