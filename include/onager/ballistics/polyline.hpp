// The fewest points that draw a flight well enough, for line renderers.
#pragma once

#include <onager/ballistics/spacing.hpp>

namespace onager {
namespace detail {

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

/// How far the air moves. An integrated flight is worked out in the air's frame, and rounded there.
template <class Flight>
double drift_of(const Flight& /*path*/) noexcept {
    return 0;
}
template <class V>
double drift_of(const flight<V, quadratic_drag<V>>& path) noexcept {
    return length(to_wide(path.model.wind)) * static_cast<double>(path.duration);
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

} // namespace detail

/// The fewest points on a `shot` or a `flight` whose straight segments stay within the distance
/// `tolerance` of it, from exactly the origin to exactly the end, and gives their number. Each
/// segment is as long as it can be, to 0.2% of the tolerance, so they are shortest where the flight
/// bends most. `output` is as for `sample_spaced`. `V`'s rounding comes on top of the tolerance.
///
/// Fails as `arc_length` does; with `tolerance_out_of_range`, under 1e-12 of the flight's length;
/// and with `output_too_short`, which leaves the output full of the first points.
template <class Flight, class Output>
result<std::size_t> sample_within(const Flight& path, typename Flight::scalar tolerance,
                                  Output&& output) {
    using namespace detail;
    using V = typename Flight::vector;
    if (!is_finite(tolerance)) return error::non_finite_input;
    if (const error fault = fault_of_measuring(path); fault != error::none) return fault;

    auto curve = curve_of(path);
    const auto duration = static_cast<double>(path.duration);
    const auto allowed = static_cast<double>(tolerance);
    const vec_for<V, double> origin = to_wide(path.origin);
    const double size =
        maximum(length(curve.at(duration / 2).position), length(to_wide(path.end) - origin));
    if (allowed <= 0 || allowed < 1e-12 * maximum(size, drift_of(path)))
        return error::tolerance_out_of_range;

    const sink<V, Output> to{output};
    std::size_t count = 0;
    stride_trend strides{minimum(first_stride(curve.at(0), allowed), duration)};
    for (double t = 0; t < duration && count < to.room(); ++count) {
        to.put(count, {static_cast<scalar_of<V>>(t), from_wide<V>(origin + curve.at(t).position)});
        const segment next = next_segment(curve, t, duration, strides.guess(), allowed);
        strides.add(next.ideal_stride);
        t = next.end;
    }
    if (count >= to.room())
        return count < max_samples ? error::output_too_short : error::too_many_samples;
    to.put(count, {path.duration, path.end});
    return count + 1;
}

} // namespace onager
