// Turns distances along a curve into times. A ruler only moves forward, and has:
//   time_at(distance)  the time at that distance from the origin; the duration, if it is past the
//   end length()           the whole length
#pragma once

#include <onager/ballistics/curve.hpp>

namespace onager::detail {

/// For a smooth curve. It lays legs end to end, each as long as the tolerance allows, and in each
/// takes the time to be a quintic in the distance. So a point costs no root and no logarithm.
template <class Curve>
class ruler {
public:
    /// Distances are right to `tolerance` of the curve's length.
    ruler(const Curve& curve, double duration, double tolerance) noexcept
        : curve_{curve}, duration_{duration}, tolerance_{tolerance}, last_{pace_at(curve_, 0)} {
        const double turning = 4 * rough_root<6>(tolerance) * rough_root<2>(1, last_.swerve);
        stride_ = maximum(minimum(turning, duration / 2), duration / 64);
    }

    ONAGER_INLINE double time_at(double distance) noexcept {
        while (distance >= far_.end && last_.t < duration_) {
            advance();
        }
        if (distance >= far_.end) return duration_;
        return (distance < near_.end ? near_ : far_).time_at(distance);
    }

    double length() noexcept {
        time_at(highest<double>);
        return far_.end;
    }

private:
    static constexpr int patience = 1 << 14;

    /// A moment's speed, and how fast that changes.
    struct pace {
        double t;
        double speed;
        double slowness; ///< 1/speed
        double change;
        double swerve; ///< (|acceleration|/speed)^2
    };

    struct leg {
        double begin = 0; ///< A distance, as `end` is.
        double end = 0;
        double scale = 0; ///< 1 over its length.
        double c0 = 0, c1 = 0, c2 = 0, c3 = 0, c4 = 0, c5 = 0;

        /// Matches the time and its first two derivatives by distance, at both ends.
        ONAGER_INLINE static leg between(const pace& a, const pace& b, double begin,
                                         double length) noexcept {
            const double first = length * a.slowness;
            const double last = length * b.slowness;
            const double bend = -first * first * a.change * a.slowness;
            const double gap = b.t - a.t - first - bend / 2;
            const double lag = last - first - bend;
            const double turn = -last * last * b.change * b.slowness - bend;
            return {begin,
                    begin + length,
                    1 / length,
                    a.t,
                    first,
                    bend / 2,
                    10 * gap - 4 * lag + turn / 2,
                    7 * lag - 15 * gap - turn,
                    6 * gap - 3 * lag + turn / 2};
        }

        static leg even(const pace& a, const pace& b, double begin, double length) noexcept {
            return {begin, begin + length, 1 / maximum(length, smallest_normal<double>), a.t,
                    b.t - a.t};
        }

        [[nodiscard]] ONAGER_INLINE double time_at(double distance) const noexcept {
            const double u = (distance - begin) * scale;
            const double u2 = u * u;
            return c0 + c1 * u + u2 * (c2 + c3 * u + u2 * (c4 + c5 * u));
        }

        [[nodiscard]] double slowness_at(double distance) const noexcept {
            const double u = (distance - begin) * scale;
            return (c1 + u * (2 * c2 + u * (3 * c3 + u * (4 * c4 + u * (5 * c5))))) * scale;
        }
    };

    ONAGER_INLINE static pace pace_at(Curve& curve, double t) noexcept {
        auto now = curve.at(t);
        const double speed = sqrt(dot(now.velocity, now.velocity));
        const double slowness = 1 / (speed + 0x1p-250);
        return {t, speed, slowness, dot(now.velocity, now.acceleration) * slowness,
                dot(now.acceleration, now.acceleration) * slowness * slowness};
    }

    /// Lays the next two legs. One quintic across both shows how wrong they are: at most a
    /// thirty-second as wrong as it is where they meet.
    ONAGER_FLATTEN void advance() noexcept {
        pace a = last_;
        const double begin = far_.end;
        for (;;) {
            // Only a curve that is mostly rounding error needs this many; ask less of it.
            if (++attempts_ % patience == 0) tolerance_ *= 16;
            Curve scout = curve_;
            const double t = a.t + stride_ * 1.05 < duration_ ? a.t + stride_ : duration_;
            const double h = t - a.t;
            pace m = pace_at(scout, a.t + h / 2);
            pace b = pace_at(scout, t);
            // The integrals, over each half, of the quintic through the speeds and their changes.
            const auto half = [&](const pace& from, const pace& to, double sign) {
                return h * (1. / 480) * (101 * from.speed + 128 * m.speed + 11 * to.speed) +
                       h * h * (sign / 960) * (13 * from.change - 40 * m.change - 3 * to.change);
            };
            const double first = half(a, b, 1);
            const double second = half(b, a, -1);
            const double fastest = maximum(maximum(a.speed, b.speed), m.speed);
            const double allowed = tolerance_ * (begin + h * m.speed);

            // Where the body stops, time is no smooth function of distance; but the legs are short.
            const bool negligible =
                h * fastest <= allowed || h <= duration_ * 0x1p-46 || attempts_ > 10 * patience;
            double wrong = highest<double>;
            // A longer stride could step over a turn that none of the three moments shows.
            if (h * h * maximum(maximum(a.swerve, b.swerve), m.swerve) < 1) {
                leg both = leg::between(a, b, 0, first + second);
                wrong = (abs(both.time_at(first) - m.t) +
                         abs(both.slowness_at(first) * m.speed - 1) * h / 4) *
                        fastest / 16;
            }
            const double growth = 0.9 * rough_root<6>(allowed, wrong); // the error goes as h^6
            stride_ = h * (negligible ? 2 : minimum(maximum(growth, 0.4), 3.0));
            if (negligible) {
                near_ = leg::even(a, m, begin, h * (a.speed + m.speed) / 4);
                far_ = leg::even(m, b, near_.end, h * (m.speed + b.speed) / 4);
            } else if (wrong <= allowed) {
                near_ = leg::between(a, m, begin, first);
                far_ = leg::between(m, b, near_.end, second);
            } else {
                continue;
            }
            stride_ = maximum(stride_, duration_ * 0x1p-47);
            curve_ = scout;
            last_ = b;
            return;
        }
    }

    Curve curve_;
    double duration_;
    double tolerance_;
    double stride_ = 0; ///< The time that the next two legs try to cover.
    pace last_;
    leg near_;
    leg far_;
    int attempts_ = 0;
};

/// For a body in an engine, whose path is one straight leg a step. It sums a page of steps at a
/// time; most flights fit in one, and are then summed only once.
template <glm::length_t N>
class ruler<linear_curve<N, step_response>> {
public:
    ruler(const linear_curve<N, step_response>& curve, double duration, double tolerance) noexcept
        : keep_{curve.response.rule.keep}, step_{curve.response.step}, duration_{duration},
          steps_{duration / step_}, legs_{maximum(static_cast<int>(std::ceil(steps_)), 1)},
          first_move_{curve.at(0).velocity * step_},
          gain_{curve.pull * curve.response.rule.move_gain()}, coarse_{tolerance > 1e-7} {
        sum_page(0, 0, first_move_);
    }

    ONAGER_INLINE double time_at(double distance) noexcept {
        while (covered_[size_] <= distance) {
            if (first_ + size_ == legs_) return duration_;
            sum_page(first_ + size_, covered_[size_], next_move_);
        }
        int leg = leg_;
        while (covered_[leg + 1] <= distance) {
            ++leg;
        }
        leg_ = leg;
        const double count =
            first_ + leg + (distance - covered_[leg]) / (covered_[leg + 1] - covered_[leg]);
        return count < steps_ ? count * step_ : duration_;
    }

    double length() noexcept {
        time_at(highest<double>);
        const double before = covered_[size_ - 1];
        return before + (covered_[size_] - before) * (steps_ - (legs_ - 1));
    }

    void rewind() noexcept {
        if (first_ > 0) sum_page(0, 0, first_move_);
        leg_ = 0;
    }

private:
    static constexpr int page = 512;

    void sum_page(int first, double sum, vec<N, double> move) noexcept {
        first_ = first;
        size_ = minimum(legs_ - first, page);
        leg_ = 0;
        covered_[0] = sum;
        for (int i = 1; i <= size_; ++i) {
            // The roots are all the work, and float's take half as long.
            const double squared = dot(move, move);
            covered_[i] = sum += coarse_ && squared > 1e-30 && squared < 1e30
                                     ? static_cast<double>(sqrt(static_cast<float>(squared)))
                                     : sqrt(squared);
            move = move * keep_ + gain_;
        }
        next_move_ = move;
    }

    double keep_;
    double step_;
    double duration_;
    double steps_;
    int legs_; ///< The steps, rounded up.
    vec<N, double> first_move_;
    vec<N, double> gain_;
    bool coarse_;
    vec<N, double> next_move_{}; ///< Of the first step after the page.
    int first_ = 0;              ///< The steps before the page.
    int size_ = 0;               ///< The steps in it.
    int leg_ = 0;                ///< The one of those that is under way.
    double covered_[page + 1];   ///< The distance before each, and after the last.
};

} // namespace onager::detail
