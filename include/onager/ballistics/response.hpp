// Flights that are linear in their launch velocity.
//
// In a vacuum, under linear drag and in every engine, a body is at A(t) v0 + B(t) G from its
// origin, where G is gravity plus the push of the wind. A response is such a pair of functions,
// with:
//   at(t)             A, B and their derivatives
//   time_of_ratio(r)  the first time at which B'/A' reaches r; that ratio never falls
//   rate              how fast the body forgets its launch velocity, per unit of time
#pragma once

#include <onager/core/lane.hpp>

#include <cmath>

namespace onager::detail {

template <class T>
struct weights {
    T carry;      ///< A: how far a unit of launch velocity has carried the body.
    T drop;       ///< B: how far a unit of pull has moved it.
    T carry_rate; ///< A'
    T drop_rate;  ///< B'
};

/// e^-z, and the two quotients that follow from it; they are 1, 1 and 1/2 at z = 0.
template <class T>
struct decay {
    T left;   ///< e^-z
    T first;  ///< (1 - e^-z)/z
    T second; ///< (z - 1 + e^-z)/z^2
};

/// The sum of x^i / (Order + 2i)! for i below `Terms`.
template <int Order, int Terms, class T>
ONAGER_INLINE T alternate_factorials(T x) noexcept {
    constexpr double coefficient = [] {
        double factorial = 1;
        for (int i = 2; i <= Order; ++i) {
            factorial *= i;
        }
        return 1 / factorial;
    }();
    if constexpr (Terms == 1) {
        return static_cast<T>(coefficient);
    } else {
        return static_cast<T>(coefficient) + x * alternate_factorials<Order + 2, Terms - 1>(x);
    }
}

/// For z >= 0, to the precision of `P`. The quotients cancel for small z, so there the last comes
/// from its series, 1/2! - z/3! + z^2/4! - ..., and the others from it.
template <class P, class T>
ONAGER_INLINE decay<T> decay_of(T z) noexcept {
    if (z < 1) {
        constexpr int pairs = sizeof(P) == 4 ? 5 : 9;
        const T second =
            alternate_factorials<2, pairs>(z * z) - z * alternate_factorials<3, pairs>(z * z);
        const T first = 1 - z * second;
        return {1 - z * first, first, second};
    }
    const T left = static_cast<T>(std::exp(static_cast<P>(-z)));
    const T inverse = 1 / z;
    const T first = (1 - left) * inverse;
    return {left, first, (1 - first) * inverse};
}

/// ln(1 + x)/x, which is 1 at 0. Dividing by the x that 1 + x really holds cancels its rounding.
inline double log_quotient(double x) noexcept {
    const double sum = 1 + x;
    return sum == 1 ? 1 : std::log(sum) * (1 / (sum - 1));
}

struct vacuum_response {
    using scalar = double;
    static constexpr double rate = 0;

    [[nodiscard]] static weights<double> at(double t) noexcept { return {t, t * t / 2, 1, t}; }
    [[nodiscard]] static double time_of_ratio(double ratio) noexcept { return maximum(ratio, 0.0); }
};

/// v' = G - k v gives A = (1 - e^-kt)/k and B = (t - A)/k.
template <class T>
struct drag_response {
    using scalar = T;
    T rate;

    [[nodiscard]] ONAGER_INLINE weights<T> at(T t) const noexcept {
        const decay<T> lost = decay_of<T>(rate * t);
        return {t * lost.first, t * lost.second * t, lost.left, t * lost.first};
    }

    /// B'/A' = (e^kt - 1)/k
    [[nodiscard]] double time_of_ratio(double ratio) const noexcept {
        return ratio > 0 ? ratio * log_quotient(rate * ratio) : 0;
    }
};

/// One step of an engine: v becomes keep v + gain g, and the body moves by carry v + sag g.
template <class T>
struct basic_step_rule {
    T keep;
    T gain;
    T carry;
    T sag;

    /// Each step's move is `keep` times the one before, and this times g.
    [[nodiscard]] constexpr T move_gain() const noexcept { return carry * gain + sag * (1 - keep); }

    /// This step, and then `next`.
    [[nodiscard]] constexpr basic_step_rule then(const basic_step_rule& next) const noexcept {
        return {keep * next.keep, gain * next.keep + next.gain, carry + next.carry * keep,
                sag + next.carry * gain + next.sag};
    }
};

/// A step repeated, with the body going straight from each to the next.
template <class T>
struct basic_step_response {
    using scalar = T;
    basic_step_rule<T> rule;
    T step;
    T frequency; ///< 1/step
    T rate;      ///< keep = e^(-rate step)
    T scale;     ///< 1 over the first quotient of one step's decay.
    T second;    ///< The second quotient of that.

    static basic_step_response of(const basic_step_rule<T>& rule, T step) noexcept {
        const T exponent = -std::log(rule.keep);
        const decay<T> one = decay_of<T>(exponent);
        return {rule, step, 1 / step, exponent / step, 1 / one.first, one.second};
    }

    /// The same in another precision.
    template <class U>
    [[nodiscard]] ONAGER_INLINE basic_step_response<U> in() const noexcept {
        const auto to = [](T x) { return static_cast<U>(x); };
        return {{to(rule.keep), to(rule.gain), to(rule.carry), to(rule.sag)},
                to(step),
                to(frequency),
                to(rate),
                to(scale),
                to(second)};
    }

    /// `count` steps as one. With a = keep, it needs S = 1 + a + ... + a^(n-1) and the sum of the
    /// earlier values of S, (n - S)/(1 - a); written in decays, neither cancels as a nears 1.
    [[nodiscard]] ONAGER_INLINE basic_step_rule<T> after(T count) const noexcept {
        decay<T> lost = decay_of<T>(count * (rate * step));
        const T sum = count * scale * lost.first;
        const T sum_of_sums = count * (scale * scale) * (count * lost.second - second);
        return {lost.left, rule.gain * sum, rule.carry * sum,
                rule.carry * rule.gain * sum_of_sums + rule.sag * count};
    }

    [[nodiscard]] ONAGER_INLINE weights<T> at(T t) const noexcept {
        const T count = std::floor(t * frequency);
        basic_step_rule<T> done = after(count);
        const T carry_rate = rule.carry * frequency * done.keep;
        const T drop_rate = (rule.carry * done.gain + rule.sag) * frequency;
        const T rest = t - count * step;
        return {done.carry + carry_rate * rest, done.sag + drop_rate * rest, carry_rate, drop_rate};
    }

    /// What multiplies v0 and g in the body's own velocity, blended between two steps.
    struct velocity_weights {
        T keep;
        T gain;
    };
    [[nodiscard]] ONAGER_INLINE velocity_weights velocity_at(T t) const noexcept {
        const T count = std::floor(t * frequency);
        const T part = t * frequency - count;
        basic_step_rule<T> now =
            after(count).then({1 + (rule.keep - 1) * part, rule.gain * part, 0, 0});
        return {now.keep, now.gain};
    }

    /// During step n, B'/A' = (gain S + sag/carry)/a^n, and 1/a^n = 1 + (1 - a) S/a^n.
    [[nodiscard]] double time_of_ratio(double ratio) const noexcept {
        const double at_first = rule.sag / rule.carry;
        if (!(ratio > at_first)) return 0;
        const double loss = rate * step / scale;
        const double grown = (ratio - at_first) / (rule.gain + at_first * loss);
        return step * std::ceil(grown / scale * log_quotient(loss * grown));
    }
};

using step_rule = basic_step_rule<double>;
using step_response = basic_step_response<double>;

} // namespace onager::detail
