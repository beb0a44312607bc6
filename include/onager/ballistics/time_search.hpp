// Finds a flight time that no formula gives.
#pragma once

#include <onager/core/error.hpp>
#include <onager/core/lane.hpp>

#include <cstdint>

namespace onager::detail {

/// (a/b)^(1/n) for a, b >= 0, to about 6%: enough to steer a step size by, at a fraction of the
/// cost. The bits of a double are nearly its logarithm.
template <int n>
ONAGER_INLINE double rough_root(double a, double b = 1) noexcept {
    const std::int64_t logarithm = bits_as<std::int64_t>(abs(a)) - bits_as<std::int64_t>(abs(b));
    return bits_as<double>(logarithm / n + bits_as<std::int64_t>(0.97));
}

/// A function's value at some time, and its derivative there.
struct probe {
    double value;
    double slope;
};

/// Which zero to find.
enum class crossing {
    only,  ///< Of a function that is positive before its zero and not after.
    first, ///< The earlier of a function that falls to one least value, and then rises.
    last   ///< The later of those.
};

struct search {
    crossing which;
    double tolerance = 0; ///< A value this near to zero is zero.
    double from = 0;
    double to = highest<double>;
};

/// With `out_of_reach` there is no zero, and `t` is still the best place to look for one.
struct found_time {
    double t;
    error fault;
};

/// Two times with the zero between them; or, if there is none, the least value.
struct bracket {
    double early;
    double late;
    probe at_early{-1, 0};
    probe at_late{-1, 0};

    [[nodiscard]] bool is_closed() const noexcept {
        return late - early <= 4 * epsilon<double> * late;
    }

    /// Whether both ends are so far above zero that their slopes cannot lead down to it.
    [[nodiscard]] bool floats_above(double tolerance) const noexcept {
        const double width = late - early;
        const double fall = (abs(at_early.slope) + abs(at_late.slope)) * width;
        return width < early / 2 && minimum(at_early.value, at_late.value) > fall + tolerance;
    }
};

/// Newton's method from `guess`, kept inside a bracket. `f` maps a time to a `probe`.
///
/// The signs of the value and the slope together say on which side of the wanted zero a time lies.
/// So the bracket needs no change of sign, and holds where the two zeros merge and then vanish.
template <class F>
found_time find_time(F&& f, double guess, const search& goal) noexcept {
    constexpr int most_rounds = 256;
    constexpr double most_growth = 0x1p60;
    const bool rising = goal.which == crossing::last;
    bracket range{goal.from, goal.to};
    double least = highest<double>;
    double t = guess;
    for (int round = 0; round < most_rounds; ++round) {
        const probe here = f(t);
        if (!is_finite(here.value) || !is_finite(here.slope)) return {guess, error::out_of_range};
        const bool leads_there = rising ? here.slope > 0 : here.slope < 0;
        const double slack = goal.tolerance + 4 * epsilon<double> * t * abs(here.slope);
        if (leads_there && abs(here.value) <= slack) return {t, error::none};

        const bool outside = here.value > 0 && (leads_there || goal.which == crossing::only);
        const bool is_early = outside != rising;
        (is_early ? range.early : range.late) = t;
        (is_early ? range.at_early : range.at_late) = here;
        least = minimum(least, here.value);
        const bool exists = least <= goal.tolerance || goal.which == crossing::only;
        if (range.is_closed()) return {t, exists ? error::none : error::out_of_reach};
        if (!exists && range.floats_above(goal.tolerance)) return {t, error::out_of_reach};

        const double newton = leads_there ? t - here.value / here.slope : t;
        const bool inside = newton > range.early && newton < range.late;
        t = minimum(inside ? newton : range.early / 2 + range.late / 2, 4 * t);
        if (t > guess * most_growth || (!exists && t * most_growth < guess)) {
            return {guess, error::out_of_reach};
        }
    }
    return {guess, error::not_converged};
}

} // namespace onager::detail
