// Cuts a curve into the longest straight segments that stay near it. A cutter has:
//   next()  the end of the next segment; of the last, only its time, which is the duration
#pragma once

#include <onager/ballistics/descent.hpp>

namespace onager::detail {

/// A segment is long enough once its bulge is between these shares of the tolerance. The upper one
/// leaves room for a bulge that is itself found by a search.
inline constexpr double least_share = 0.998;
inline constexpr double ideal_share = 0.999;
inline constexpr double most_share = 0.9999;

struct segment {
    double end;
    double ideal_stride; ///< The time that it would best have covered.
};

/// The longest straight segment from `from`, up to `to`, that keeps the curve within `tolerance`.
/// `stride` is a guess at the time that it covers.
template <class Curve>
segment search_segment(Curve& curve, double from, double to, double stride,
                       double tolerance) noexcept {
    double fits = from;
    double fails = highest<double>;
    // A bulge grows about as the square of the time, so this is the secant method on its root.
    double earlier = from;
    double earlier_root = 0;
    double t = minimum(from + stride, to);
    for (int round = 0; round < 80; ++round) {
        const double share = curve.bulge(from, t) * (1 / tolerance);
        const double root = sqrt(share * (1 / ideal_share));
        if (share <= most_share && (share >= least_share || t == to))
            return {t, (t - from) * (2 - root)};
        (share <= most_share ? fits : fails) = t;

        const double next =
            root != earlier_root ? t + (1 - root) * (t - earlier) / (root - earlier_root) : t;
        const bool trusted = next > fits && next < fails && (round < 4 || round % 2 == 0);
        earlier = t;
        earlier_root = root;
        t = minimum(trusted ? next : fits / 2 + fails / 2, minimum(from + 8 * (t - from), to));
        if (t <= fits || t >= fails) break;
    }
    const double end = fits > from ? fits : fails;
    return {end, end - from};
}

template <class Curve>
segment next_segment(Curve& curve, double from, double to, double stride,
                     double tolerance) noexcept {
    return search_segment(curve, from, to, stride, tolerance);
}

/// Unless it turns back, a parabola bulges by |v x g| s^2/8 over the speed at the middle of a
/// stride s. Squared, that is a quartic in s, which a step or two of Newton's method settles.
template <glm::length_t N>
ONAGER_INLINE segment next_segment(linear_curve<N, vacuum_response>& curve, double from, double to,
                                   double stride, double tolerance) noexcept {
    const vec<N, double> v = curve.velocity + curve.pull * from;
    const double allowed = 8 * tolerance * ideal_share;
    const double c4 = cross_squared(curve.velocity, curve.pull) * (1 / (allowed * allowed));
    const double c2 = dot(curve.pull, curve.pull) / 4;
    const double c1 = dot(v, curve.pull);
    const double c0 = dot(v, v);
    double s = stride;
    for (int round = 0; round < 4 && 16 * c2 * s * s < c0 && c4 > 0; ++round) {
        const double s2 = s * s;
        const double step =
            (c4 * s2 * s2 - c2 * s2 - (c1 * s + c0)) / ((4 * c4 * s2 - 2 * c2) * s - c1);
        const bool last = abs(step) < 0.015 * s; // then 1.5 (step/s)^2 of s is left
        s = maximum(s - step, s / 4);
        if (last) return {minimum(from + s, to), s};
    }
    return search_segment(curve, from, to, stride, tolerance);
}

/// The time in which the acceleration across the path makes a bulge of `tolerance`.
template <class Point>
double first_stride(const motion<Point>& start, double tolerance) noexcept {
    const double across = cross_squared(start.velocity, start.acceleration);
    if (!(across > 0)) return highest<double>;
    return sqrt(8 * tolerance * sqrt(dot(start.velocity, start.velocity) / across));
}

/// Guesses each stride by the cubic through the four before it.
class stride_trend {
public:
    explicit stride_trend(double first) noexcept : guess_{first} {}

    [[nodiscard]] double guess() const noexcept { return guess_; }

    void add(double stride) noexcept {
        const double change = seen_ > 0 ? stride - last_ : 0;
        const double bend = seen_ > 1 ? change - change_ : 0;
        const double twist = seen_ > 2 ? bend - bend_ : 0;
        guess_ = maximum(stride + change + bend + twist, stride / 2);
        last_ = stride;
        change_ = change;
        bend_ = bend;
        ++seen_;
    }

private:
    double guess_;
    double last_ = 0;
    double change_ = 0;
    double bend_ = 0;
    int seen_ = 0;
};

/// For any curve: a search for each segment.
template <class Curve>
class cutter {
public:
    cutter(Curve& curve, double duration, double tolerance) noexcept
        : curve_{curve}, duration_{duration},
          tolerance_{tolerance}, strides_{minimum(first_stride(curve.at(0), tolerance), duration)} {
    }

    ONAGER_INLINE arrival<typename Curve::point> next() noexcept {
        segment found = next_segment(curve_, t_, duration_, strides_.guess(), tolerance_);
        strides_.add(found.ideal_stride);
        t_ = found.end;
        return {t_, curve_.at(t_).position};
    }

private:
    Curve& curve_;
    double duration_;
    double tolerance_;
    stride_trend strides_;
    double t_ = 0;
};

/// For a body in an engine, whose corners would slow a search. It walks them instead, in the plane
/// of the flight with y along the pull, where the path only ever turns left.
template <glm::length_t N>
class corner_cutter {
public:
    using curve_type = linear_curve<N, step_response>;
    using point = vec<N, double>;

    /// A walk costs time and gathers rounding with each step, and a search does not.
    static bool suits(const curve_type& curve, double duration, double share_of_size) noexcept {
        return duration * curve.response.frequency < 2048 && share_of_size > 1e-8;
    }

    corner_cutter(const curve_type& curve, double duration, double tolerance) noexcept
        : curve_{curve}, duration_{duration}, tolerance_{tolerance},
          steps_{duration * curve.response.frequency}, down_{unit(curve.pull)},
          across_{unit(curve.velocity - down_ * dot(curve.velocity, down_))},
          gain_{dot(curve.pull, down_) * curve.response.rule.move_gain()}, move_{move_during(0)} {}

    ONAGER_INLINE arrival<point> next() noexcept {
        const double keep = curve_.response.rule.keep;
        const double reach = tolerance_ * ideal_share;
        flat move = move_;
        flat corner = move * -part_; // where `move` starts, seen from the segment's start
        double count = count_;
        const auto walk_until = [&](const auto& stop) {
            while (count + 1 < steps_) {
                corner += move;
                move = flat(move.x * keep, move.y * keep + gain_);
                count += 1;
                if (stop()) return true;
            }
            return false;
        };

        // The corner that binds is the first whose next move passes out of reach of the start. The
        // longest segment just keeps that corner in reach, and ends where it meets the path again.
        double part = highest<double>;
        if (walk_until(
                [&] { return squared(area(corner, move)) > reach * reach * dot(move, move); })) {
            const double along = sqrt(maximum(dot(corner, corner) - reach * reach, 0.0));
            flat line = corner * along + flat(-corner.y, corner.x) * reach;
            const auto crosses = [&] { return area(line, corner + move) > 0; };
            if (crosses() || walk_until(crosses)) part = area(corner, line) / area(line, move);
        }
        if (!(dot(move, move_) > 0 && part >= 0)) return search();
        if (count + part >= steps_) return {duration_, point(0.0)};
        start_ += corner + move * part;
        move_ = move;
        count_ = count;
        part_ = part;
        return {(count + part) * curve_.response.step, across_ * start_.x + down_ * start_.y};
    }

private:
    using flat = vec<2, double>;

    static double squared(double x) noexcept { return x * x; }
    static double area(const flat& a, const flat& b) noexcept { return a.x * b.y - a.y * b.x; }
    static point unit(const point& v) noexcept { return all_zero(v) ? v : v / length(v); }

    /// What is left across a vertical shot is rounding, in any direction; so take the pull out
    /// first.
    [[nodiscard]] flat flatten(const point& v) const noexcept {
        const double y = dot(v, down_);
        return {dot(v - down_ * y, across_), y};
    }

    [[nodiscard]] flat move_during(double count) const noexcept {
        const double step = curve_.response.step;
        return flatten(curve_.at((count + 0.5) * step).velocity * step);
    }

    /// Past a right angle of turn, the path may overshoot an end of the segment.
    arrival<point> search() noexcept {
        const double from = (count_ + part_) * curve_.response.step;
        const double stride = minimum(first_stride(curve_.at(from), tolerance_), duration_);
        const double t = search_segment(curve_, from, duration_, stride, tolerance_).end;
        point position = curve_.at(t).position;
        count_ = std::floor(t * curve_.response.frequency);
        part_ = t * curve_.response.frequency - count_;
        start_ = flatten(position);
        move_ = move_during(count_);
        return {t, position};
    }

    const curve_type& curve_;
    double duration_;
    double tolerance_;
    double steps_;
    point down_;
    point across_;
    double gain_;      ///< What each step adds to the y of the move.
    flat move_;        ///< Of the step in which the next segment starts.
    flat start_{0, 0}; ///< Where it starts.
    double count_ = 0; ///< The steps before that one.
    double part_ = 0;  ///< The share of that one.
};

} // namespace onager::detail
