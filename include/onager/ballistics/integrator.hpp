// Flight under quadratic drag, v' = g - k |v| v, in the frame of the air.
//
// The steps are those of Dormand and Prince's 5(4) pair, "A family of embedded Runge-Kutta
// formulae" (1980). They do not depend on the times asked for, so neither does any position.
#pragma once

#include <onager/ballistics/time_search.hpp>
#include <onager/core/vec.hpp>

#include <type_traits>

namespace onager::detail {

/// Quadratic drag, in double.
template <glm::length_t N>
struct air {
    double coefficient;
    vec<N, double> wind;
    double tolerance;
};

template <class P>
struct motion {
    P position;
    P velocity;
    P acceleration;
};

/// A vector, and how it changes with each component of the launch velocity.
template <glm::length_t N>
struct varied {
    vec<N, double> value;
    vec<N, vec<N, double>> columns;

    ONAGER_INLINE friend varied operator+(const varied& a, const varied& b) noexcept {
        const auto add = [](const vec<N, double>& p, const vec<N, double>& q) { return p + q; };
        return {a.value + b.value, each_axis(add, a.columns, b.columns)};
    }
    ONAGER_INLINE friend varied operator-(const varied& a, const varied& b) noexcept {
        return a + b * -1.0;
    }
    ONAGER_INLINE friend varied operator*(const varied& a, double factor) noexcept {
        const auto scale = [factor](const vec<N, double>& p) { return p * factor; };
        return {a.value * factor, each_axis(scale, a.columns)};
    }
};

template <glm::length_t N>
ONAGER_INLINE const vec<N, double>& value_of(const vec<N, double>& v) noexcept {
    return v;
}
template <glm::length_t N>
ONAGER_INLINE const vec<N, double>& value_of(const varied<N>& v) noexcept {
    return v.value;
}

template <glm::length_t N>
ONAGER_INLINE vec<N, double> accelerate(const vec<N, double>& v, const vec<N, double>& gravity,
                                        double k) noexcept {
    return gravity - v * k * sqrt(dot(v, v));
}

/// A change d in v changes |v| v by |v| d + v (v.d)/|v|.
template <glm::length_t N>
ONAGER_INLINE varied<N> accelerate(const varied<N>& v, const vec<N, double>& gravity,
                                   double k) noexcept {
    const double speed = sqrt(dot(v.value, v.value) + smallest_normal<double>);
    vec<N, double> along = v.value * (-k / speed);
    const auto change = [&](const vec<N, double>& d) {
        return along * dot(v.value, d) - d * k * speed;
    };
    return {gravity - v.value * k * speed, each_axis(change, v.columns)};
}

/// The quintic with a given motion at both ends of a step.
template <class P>
struct quintic {
    motion<P> start;
    P c3, c4, c5; ///< They make up what the first three terms miss at the end.
    double scale; ///< 1 over the step's time.

    ONAGER_INLINE static quintic through(const motion<P>& a, const motion<P>& b,
                                         double h) noexcept {
        const double scale = 1 / h;
        P gap = (b.position - a.position) * scale - a.velocity - a.acceleration * (h / 2);
        P lag = b.velocity - a.velocity - a.acceleration * h;
        P turn = (b.acceleration - a.acceleration) * (h / 2);
        return {a, gap * 10.0 - lag * 4.0 + turn, lag * 7.0 - gap * 15.0 - turn * 2.0,
                gap * 6.0 - lag * 3.0 + turn, scale};
    }

    [[nodiscard]] ONAGER_INLINE motion<P> at(double t) const noexcept {
        const double s = t * scale;
        const double s2 = s * s;
        return {start.position +
                    (start.velocity + start.acceleration * (t / 2) + (c3 + c4 * s + c5 * s2) * s2) *
                        t,
                start.velocity + start.acceleration * t +
                    (c3 * 3.0 + c4 * (4 * s) + c5 * (5 * s2)) * s2,
                start.acceleration + (c3 * 6.0 + c4 * (12 * s) + c5 * (20 * s2)) * (s * scale)};
    }
};

/// Holds one step of a flight from the origin. `P` is a vector, or a `varied` one.
template <glm::length_t N, class P = vec<N, double>>
class integrator {
public:
    integrator(const P& velocity, const vec<N, double>& gravity, const air<N>& medium) noexcept
        : gravity_{gravity}, k_{medium.coefficient},
          tolerance_{medium.tolerance * safety}, launch_{velocity} {
        const double pull = length(gravity) + 1 / longest_step;
        turning_ = maximum(0.6, 7.5 * rough_root<6>(tolerance_)) / pull;
        harmless_ = sqrt(8 * tolerance_ / (k_ * pull + smallest_normal<double>));
        restart();
    }

    /// The motion at `t`. Times in rising order are cheapest.
    ONAGER_INLINE motion<P> at(double t) noexcept {
        if (t < begin_ || t >= end_) seek(t);
        return path_.at(t - begin_);
    }

    /// When the step that goes on from `t` ends.
    double end_of_step(double t) noexcept {
        if (t < begin_ || t >= end_) seek(t);
        return end_;
    }

    /// Goes on to the next step, and gives when that ends.
    double take_step() noexcept {
        seek(end_);
        return end_;
    }

    [[nodiscard]] const motion<P>& after_step() const noexcept { return after_; }

    /// True once the bound on work was reached. Answers after that are not to be trusted.
    [[nodiscard]] bool gave_up() const noexcept { return attempts_ >= most_attempts; }

    [[nodiscard]] int attempts() const noexcept { return attempts_; }

private:
    static constexpr int most_attempts = 1 << 14;
    static constexpr double safety = 0.25; ///< The steps' errors add up.
    static constexpr double longest_step = 1e30;

    void restart() noexcept {
        after_ = {launch_ * 0.0, launch_, accelerate(launch_, gravity_, k_)};
        begin_ = end_ = 0;
        attempts_ = 0;
        // Drag acts at the rate k|v|, and soon at sqrt(k|g|) even from rest.
        const double rate = k_ * length(value_of(launch_)) + sqrt(k_ * length(gravity_));
        next_ = 2.5 * rough_root<5>(tolerance_) / maximum(rate, 1 / longest_step);
    }

    void seek(double t) noexcept {
        if (t < begin_) restart();
        for (; t >= end_ && !gave_up(); ++attempts_) {
            attempt();
        }
        path_ = quintic<P>::through(path_.start, after_, end_ - begin_);
    }

    ONAGER_FLATTEN void attempt() noexcept {
        P v = after_.velocity;
        P a1 = after_.acceleration;
        const double speed = sqrt(dot(value_of(v), value_of(v)));
        const double rate = k_ * speed;
        const double settled = tolerance_ * rate * speed / 4;
        if (end_ * rate > 12 && dot(value_of(a1), value_of(a1)) <= settled * settled)
            return coast();

        // |v| has a corner where v passes near zero, which the error estimate does not see; so
        // steps stay short of it, unless drag is too weak to matter. And a step over 1/rate would
        // be unstable near the terminal velocity, and never settle there.
        const double smooth = minimum(next_, maximum(speed * turning_, harmless_));
        const double h = smooth * rate > 1 ? 1 / rate : smooth;
        const auto pull = [this](const P& u) { return accelerate(u, gravity_, k_); };
        P a2 = pull(v + a1 * (h * (1. / 5)));
        P v3 = v + a1 * (h * (3. / 40)) + a2 * (h * (9. / 40));
        P a3 = pull(v3);
        P v4 = v + a1 * (h * (44. / 45)) + a2 * (h * (-56. / 15)) + a3 * (h * (32. / 9));
        P a4 = pull(v4);
        P v5 = v + a1 * (h * (19372. / 6561)) + a2 * (h * (-25360. / 2187)) +
               a3 * (h * (64448. / 6561)) + a4 * (h * (-212. / 729));
        P a5 = pull(v5);
        P v6 = v + a1 * (h * (9017. / 3168)) + a2 * (h * (-355. / 33)) +
               a3 * (h * (46732. / 5247)) + a4 * (h * (49. / 176)) + a5 * (h * (-5103. / 18656));
        P a6 = pull(v6);
        const auto advance = [h](const P& from, const P& d1, const P& d3, const P& d4, const P& d5,
                                 const P& d6) {
            return from + d1 * (h * (35. / 384)) + d3 * (h * (500. / 1113)) +
                   d4 * (h * (125. / 192)) + d5 * (h * (-2187. / 6784)) + d6 * (h * (11. / 84));
        };
        P v7 = advance(v, a1, a3, a4, a5, a6);
        P a7 = pull(v7);

        // The fifth-order velocity less the fourth-order one.
        vec<N, double> doubt = (value_of(a1) * (71. / 57600) + value_of(a3) * (-71. / 16695) +
                                value_of(a4) * (71. / 1920) + value_of(a5) * (-17253. / 339200) +
                                value_of(a6) * (22. / 525) + value_of(a7) * (-1. / 40)) *
                               h;
        const double allowed =
            tolerance_ * tolerance_ * maximum(speed * speed, dot(value_of(v7), value_of(v7)));
        const double made = dot(doubt, doubt);
        next_ =
            h * (is_finite(made) ? minimum(maximum(0.85 * rough_root<10>(allowed, made), 0.2), 4.0)
                                 : 0.2);
        if (is_finite(made) && made <= allowed) {
            accept(h, {advance(after_.position, v, v3, v4, v5, v6), v7, a7});
        }
    }

    /// At the terminal velocity the flight is straight, and the launch no longer affects the speed.
    void coast() noexcept {
        P none = launch_ * 0.0;
        P terminal = none;
        if constexpr (std::is_same_v<P, varied<N>>) {
            terminal.value = after_.velocity.value;
        } else {
            terminal = after_.velocity;
        }
        after_ = {after_.position, terminal, none};
        accept(end_ * 15, {after_.position + terminal * (end_ * 15), terminal, none});
    }

    void accept(double h, const motion<P>& reached) noexcept {
        path_.start = after_;
        after_ = reached;
        begin_ = end_;
        end_ += h;
    }

    vec<N, double> gravity_;
    double k_;
    double tolerance_;
    P launch_;
    quintic<P> path_{};
    motion<P> after_{};
    double turning_ = 0;  ///< The longest smooth step, for each unit of speed.
    double harmless_ = 0; ///< A step in which drag at a corner stays within the tolerance.
    double begin_ = 0;
    double end_ = 0;
    double next_ = 0; ///< The length of the step to try next.
    int attempts_ = 0;
};

} // namespace onager::detail
