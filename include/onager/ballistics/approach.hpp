// When a flight is at some distance from a point: the question behind intercepts and sphere casts.
#pragma once

#include <onager/ballistics/roots.hpp>
#include <onager/ballistics/trajectory.hpp>

namespace onager::detail {

/// f(t) = |D(t)|^2 - r^2 - s^2 t^2, for an offset D(t) = d + u t + a t^2/2. It is negative while
/// the offset is inside a sphere, which has a fixed radius r or else grows at the speed s.
template <glm::length_t N>
struct approach {
    parabola<vec<N, double>> offset;
    double radius_squared;
    double speed_squared;
    double slack; ///< A near miss by this fraction of the squared radius counts as touching.
    polynomial<4> expanded;

    /// The value comes from whichever form has the smaller terms. The coefficients would lose a
    /// small sphere far away to cancellation, and the offset a target as fast as the shot.
    [[nodiscard]] ONAGER_INLINE local_fit operator()(double t) const noexcept {
        const auto& c = expanded.c;
        const double t2 = t * t;
        vec<N, double> there = offset.position_at(t);
        const double reach_squared = radius_squared + speed_squared * t2;
        const bool direct = reach_squared < abs(c[0]) + (abs(c[2]) + c[4] * t2) * t2;
        local_fit fit = expanded(t);
        return {select(direct, dot(there, there) - reach_squared, fit.value), fit.slope, fit.bend,
                reach_squared * slack};
    }
};

template <glm::length_t N>
ONAGER_INLINE approach<N> approach_of(const parabola<vec<N, double>>& offset, double radius_squared,
                                      double speed_squared, double slack) noexcept {
    const auto& [d, u, a] = offset;
    polynomial<4> expanded{{dot(d, d) - radius_squared, 2 * dot(d, u),
                            dot(u, u) + dot(d, a) - speed_squared, dot(u, a), dot(a, a) / 4}};
    return {offset, radius_squared, speed_squared, slack, expanded};
}

/// No search goes past this time, whose square is still far from overflow.
inline constexpr double end_of_time = 0x1p480;

} // namespace onager::detail
