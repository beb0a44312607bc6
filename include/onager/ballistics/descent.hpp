// Where a curve first comes down through a height.
#pragma once

#include <onager/ballistics/curve.hpp>

namespace onager::detail {

template <class Point>
struct arrival {
    double t;
    Point position;
};

/// A shortcut for a usual flight, to `precision` of its time. Empty says nothing of the flight.
template <class Curve, class Point>
std::optional<arrival<Point>> quick_descent(Curve& /*curve*/, const Point& /*up*/,
                                            double /*height*/, double /*precision*/) noexcept {
    return std::nullopt;
}

/// From any moment the body moves by v s + a B(s), and B(s) is s^2/(2 + 2ks/3) to (ks)^2/36 of
/// itself. So each round solves a quadratic, and the error falls to its fourth power.
template <glm::length_t N>
ONAGER_INLINE std::optional<arrival<vec<N, double>>>
quick_descent(linear_curve<N, drag_response<double>>& curve, const vec<N, double>& up,
              double height, double precision) noexcept {
    // Otherwise the body may come down more than once, or not at all.
    if (!(dot(curve.pull, up) < 0)) return std::nullopt;
    const double third = curve.response.rate * (1. / 3);
    motion<vec<N, double>> now{vec<N, double>(0.0), curve.velocity,
                               curve.pull - curve.velocity * curve.response.rate};
    double t = 0;
    for (int round = 0; round < 5; ++round) {
        const double room = dot(now.position, up) - height;
        const double climb = dot(now.velocity, up);
        const double bend = -dot(now.acceleration, up) - 2 * third * climb;
        const double slope = climb + third * room;
        const double discriminant = slope * slope + 2 * bend * room;
        if (!is_moderate(discriminant) || !(slope < 0 || bend > 0)) break;
        const double root = sqrt(discriminant);
        const double s = slope < 0 ? 2 * room / (root - slope) : (slope + root) / bend;
        t += s;
        if (!is_moderate(t)) break;

        // A short s is mended by the first term that the quadratic lacks, with no further round.
        const double z = third * s;
        const double lacking = z * z * s * s / 8;
        const double lag = dot(now.acceleration, up) / minimum(climb, -smallest_normal<double>);
        const double doubt = lacking * (3 * abs(z) + 2 * abs(lag * s));
        const double allowed = precision * t * climb / 2;
        if (climb < 0 && abs(z) < 0.05 &&
            doubt * doubt * dot(now.acceleration, now.acceleration) < allowed * allowed) {
            const double mended = s + lacking * lag;
            const double x = third * mended;
            const double drop = mended * mended / 2 * (1 - x + x * x * (0.75 - x * 0.45));
            return {{t + lacking * lag,
                     now.position + now.velocity * mended + now.acceleration * drop}};
        }
        now = curve.at(t);
    }
    return std::nullopt;
}

/// With no updraft the body comes down only once, so the ends of the steps show where.
template <glm::length_t N>
std::optional<arrival<vec<N, double>>> quick_descent(integrated_curve<N>& curve,
                                                     const vec<N, double>& up, double height,
                                                     double precision) noexcept {
    if (dot(curve.wind(), up) > 0) return std::nullopt;
    double early = 0;
    double before = -height;
    for (int steps = 0; steps < 256; ++steps) {
        const auto [late, end] = curve.take_step();
        const double after = dot(end.position, up) - height;
        if (after <= 0 && before > 0) {
            motion<vec<N, double>> now{};
            const auto above = [&](double t) {
                now = curve.at(t);
                return probe{dot(now.position, up) - height, dot(now.velocity, up)};
            };
            const double guess = early + (late - early) * (before / (before - after));
            const found_time down = find_time(
                above, guess, {crossing::only, precision * minimum(before, -after), early, late});
            if (down.fault != error::none) break;
            return {{down.t, now.position}};
        }
        if (!(after > 0 || dot(end.velocity, up) > 0)) break;
        early = late;
        before = after;
    }
    return std::nullopt;
}

/// When a curve first comes down through `height`, under gravity of the size `gravity`, to
/// `precision` of the fall.
template <class Curve, class Point = typename Curve::point>
result<double> time_of_descent(Curve& curve, const Point& up, double height, double gravity,
                               double precision) noexcept {
    constexpr double horizon = 1e30;
    const auto above = [&](double t) {
        motion<Point> now = curve.at(t);
        return probe{dot(now.position, up) - height, dot(now.velocity, up)};
    };
    // From a top the height falls, and rises again only in an updraft.
    std::optional<double> top = above(0).slope > 0 ? curve.top(up, 0, horizon) : 0.0;
    for (int tops = 0; top && tops < 3;
         ++tops, top = curve.top(up, *top * (1 + 0x1p-20), horizon)) {
        const double room = above(*top).value;
        if (!is_finite(room)) return error::out_of_range;
        if (room < 0) continue;
        if (room == 0) return *top;
        const found_time down = find_time(above, *top + sqrt(2 * room / gravity),
                                          {crossing::first, room * precision, *top});
        if (down.fault == error::none) return down.t;
        if (down.fault != error::out_of_reach) return down.fault;
    }
    return curve.gave_up() ? error::not_converged : error::never_descends;
}

} // namespace onager::detail
