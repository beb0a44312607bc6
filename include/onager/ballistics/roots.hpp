// The positive roots of a polynomial, by bracketing.
//
// Between two neighbouring roots of its derivative a polynomial is monotonic, so it has one root
// there if its sign changes and none if not (Yuksel, "High-Performance Polynomial Root Finding for
// Graphics", 2022). Nothing divides by the leading coefficient, so that may be tiny or zero.
#pragma once

#include <onager/core/lane.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace onager::detail {

/// A function near some t: f(t + x) is about `value + slope x + bend x^2`.
struct local_fit {
    double value;
    double slope;
    double bend;
    double slack; ///< A minimum this close above zero counts as touching it.
};

template <std::size_t Degree>
struct polynomial {
    std::array<double, Degree + 1> c; ///< `c[k]` multiplies t^k.

    [[nodiscard]] ONAGER_INLINE local_fit operator()(double t) const noexcept {
        local_fit fit{c[Degree] * t + c[Degree - 1], c[Degree], 0, 0};
        for (std::size_t k = Degree - 1; k-- > 0;) {
            fit = {fit.value * t + c[k], fit.slope * t + fit.value, fit.bend * t + fit.slope, 0};
        }
        return fit;
    }

    [[nodiscard]] polynomial<Degree - 1> derivative() const noexcept {
        polynomial<Degree - 1> d{};
        for (std::size_t k = 1; k <= Degree; ++k)
            d.c[k - 1] = c[k] * static_cast<double>(k);
        return d;
    }
};

struct root {
    double t;
    double direction; ///< 1 where the function rises through zero, -1 falling, 0 touching.
};

/// Roots in increasing order.
class root_list {
public:
    void add(double t, double direction) noexcept {
        if (size_ < roots_.size()) roots_[size_++] = {t, direction};
    }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] const root* begin() const noexcept { return roots_.data(); }
    [[nodiscard]] const root* end() const noexcept { return roots_.data() + size_; }

private:
    std::array<root, 4> roots_{};
    std::size_t size_ = 0;
};

/// The cube root of `T`'s precision: each `step_to_root` cubes the error.
template <class T>
inline constexpr double last_step = sizeof(T) == 4 ? 0x1p-9 : 0x1p-19;

struct estimate {
    double t;
    bool settled; ///< Whether it is as good as the tolerance asks.
};

/// The root, crossed in `direction`, of the parabola that fits a function at `t`. This is Cauchy's
/// method, which unlike Halley's stays quick where two roots are close.
ONAGER_INLINE estimate step_to_root(const local_fit& f, double t, double direction,
                                    double tolerance) noexcept {
    const double discriminant = f.slope * f.slope - 4 * f.bend * f.value;
    const double steepness = sqrt(abs(discriminant));
    const double step = -2 * f.value / (f.slope + direction * steepness);
    // The step must be small beside both t and the distance to the parabola's other root.
    const bool is_small = abs(step) * (abs(f.bend) * t + steepness) <= tolerance * t * steepness;
    return {t + step, all_of(is_small, discriminant > 0, is_finite(discriminant + step))};
}

/// An interval of non-negative numbers with one change of sign, and a guess in it.
struct root_bracket {
    double lo;
    double hi;
    double direction;
    double t;

    /// Moves the guess as `step_to_root` says, or else to the middle. True when that is the answer.
    ONAGER_INLINE bool improve(const local_fit& f, double tolerance) noexcept {
        const auto [next, settled] = step_to_root(f, t, direction, tolerance);
        if (settled) {
            t = minimum(maximum(next, lo), hi);
            return true;
        }
        if (f.value == 0 && t > 0) return true;
        shrink(f.value);
        t = is_finite(next) && next > lo && next < hi ? next : (lo + hi) / 2;
        return false;
    }

    ONAGER_INLINE void shrink(double value) noexcept { (value * direction > 0 ? hi : lo) = t; }

    /// The root of `f`, from at most 84 evaluations.
    template <class F>
    [[nodiscard]] double close_on(const F& f, double tolerance) noexcept {
        for (int i = 0; i < 20; ++i) {
            if (improve(f(t), tolerance)) return t;
        }
        // Halving the bits, not the values, ends within 64 steps however wide the interval is.
        for (int i = 0; i < 64; ++i) {
            t = bits_as<double>((bits_as<std::uint64_t>(lo) + bits_as<std::uint64_t>(hi)) / 2);
            if (t == lo) break;
            shrink(f(t).value);
        }
        return hi;
    }
};

/// A power of two beyond every positive root; 0 when the signs show that there is none. The bound
/// is twice the greatest (-c[k]/c[n])^(1/(n - k)), taken on the exponents alone.
template <std::size_t Degree>
double beyond_roots(const polynomial<Degree>& p) noexcept {
    const auto exponent = [](double x) {
        return static_cast<int>(bits_as<std::uint64_t>(abs(x)) >> 52);
    };
    std::size_t n = Degree;
    while (n > 0 && p.c[n] == 0)
        --n;
    const int leading = exponent(p.c[n]) > 0 ? exponent(p.c[n]) : -52;
    double bound = 0;
    for (std::size_t k = 0; k < Degree; ++k) {
        const int power = (exponent(p.c[k]) - leading) / static_cast<int>(k < n ? n - k : 1) + 2;
        auto candidate =
            bits_as<double>(encoding<double>::power_of_two(minimum(maximum(power, -1000), 1000)));
        const bool opposes = p.c[k] * with_sign(1.0, p.c[n]) < 0;
        bound = maximum(bound, opposes ? candidate : 0.0);
    }
    return bound;
}

/// The one positive root of c0 + c1 t + c2 t^2 when c0 > 0 > c2, in the form that does not cancel.
ONAGER_INLINE double positive_root(double c0, double c1, double c2) noexcept {
    const double q = (abs(c1) + sqrt(abs(c1 * c1 - 4 * c2 * c0))) / 2;
    return blend(c1 < 0, c0, q) / blend(c1 < 0, q, -c2);
}

/// The roots of a quadratic strictly between 0 and `limit`, in the forms that do not cancel.
inline root_list positive_roots(const polynomial<2>& p, double limit) noexcept {
    root_list found;
    const double discriminant = p.c[1] * p.c[1] - 4 * p.c[2] * p.c[0];
    if (discriminant < 0) return found;
    const double q = -(p.c[1] + with_sign(sqrt(discriminant), p.c[1])) / 2;
    if (q == 0) return found;
    const double direction = discriminant > 0 ? with_sign(1.0, p.c[1]) : 0;
    const auto keep = [&](double t, double way) {
        if (t > 0 && t < limit) found.add(t, way);
    };
    keep(p.c[0] / q, direction);
    if (p.c[2] != 0 && discriminant > 0) keep(q / p.c[2], -direction);
    return found;
}

/// The roots of `p` above 0 and up to `limit`. `f` gives the `local_fit` of the same function,
/// perhaps from a form that rounds less than the coefficients do. With `first_only`, the search
/// ends at the first change of sign.
template <std::size_t Degree, class F>
root_list positive_roots(const polynomial<Degree>& p, const F& f, double limit, double tolerance,
                         bool first_only = false) noexcept {
    root_list found;
    limit = minimum(limit, beyond_roots(p));
    if (!(limit > 0)) return found;

    polynomial<Degree - 1> slope = p.derivative();
    root_list ends;
    if constexpr (Degree == 3) {
        ends = positive_roots(slope, limit);
    } else {
        ends = positive_roots(slope, slope, limit, tolerance);
    }
    ends.add(limit, 0);

    double from = 0;
    double before = p.c[0];
    for (const root& end : ends) {
        if (end.t == from) continue;
        local_fit there = f(end.t);
        const double after = there.value;
        if (after == 0 || (after > 0 && after <= there.slack && after < before && end.t < limit)) {
            found.add(end.t, 0);
        } else if (before * with_sign(1.0, after) < 0) {
            const double direction = with_sign(1.0, after);
            // Start from whichever end is nearer to zero.
            root_bracket around{from, end.t, direction, abs(before) < abs(after) ? from : end.t};
            found.add(around.close_on(f, tolerance), direction);
            if (first_only) break;
        }
        from = end.t;
        before = after;
    }
    return found;
}

} // namespace onager::detail
