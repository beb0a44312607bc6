// What a game writes when it has no formula: it steps a simulation, and bisects on it.
//
// A baseline's effort is not chosen by hand. `least_effort` finds the least that is as accurate as
// Onager, on the row's own inputs.
#pragma once

#include "harness/inputs.hpp"
#include "harness/row.hpp"

#include <onager/ballistics.hpp>

#include <cmath>
#include <memory>
#include <string>

/// Puts a short lambda's body in the timed loop, as if it were written there.
#if defined(_MSC_VER)
#define BENCH_IN_LOOP
#else
#define BENCH_IN_LOOP __attribute__((always_inline))
#endif

namespace bench::flight {

using glm::dvec2;
using glm::vec2;

inline constexpr vec2 gravity{0, -9.8F};
inline const onager::linear_drag<vec2> linear{0.3F, {-2, 0}};
inline const onager::quadratic_drag<vec2> quadratic{0.006F, {-2, 0}};
inline const onager::step_model godot = onager::step_model::godot(1 / 60.F);

struct body {
    dvec2 position;
    dvec2 velocity;
};

/// Classical Runge-Kutta, which needs far fewer steps than the Euler loop that most games have.
template <class Drag>
struct runge_kutta {
    double step;

    static dvec2 pull(dvec2 velocity) {
        if constexpr (std::is_same_v<Drag, onager::linear_drag<vec2>>) {
            return dvec2(gravity) -
                   (velocity - dvec2(linear.wind)) * static_cast<double>(linear.rate);
        } else {
            const dvec2 in_air = velocity - dvec2(quadratic.wind);
            return dvec2(gravity) -
                   in_air * static_cast<double>(quadratic.coefficient) * glm::length(in_air);
        }
    }

    /// The body after `part` of a step.
    [[nodiscard]] body advance(const body& now, double part = 1) const {
        const double h = step * part;
        const dvec2 a1 = pull(now.velocity);
        const dvec2 a2 = pull(now.velocity + a1 * (h / 2));
        const dvec2 a3 = pull(now.velocity + a2 * (h / 2));
        const dvec2 a4 = pull(now.velocity + a3 * h);
        return {now.position + (now.velocity + (a1 + a2 + a3) * (h / 6)) * h,
                now.velocity + (a1 + (a2 + a3) * 2.0 + a4) * (h / 6)};
    }
    static constexpr int refinements = 3;
};

struct godot_loop {
    double step = godot.step();

    [[nodiscard]] body advance(const body& now, double part = 1) const {
        const dvec2 velocity = now.velocity * (1 - step * 0.1) + dvec2(gravity) * step;
        return {now.position + velocity * (step * part), velocity};
    }
    static constexpr int refinements = 1;
};

template <class Drag>
runge_kutta<Drag> stepper_for(const Drag& /*drag*/, int steps_a_second) {
    return {1.0 / steps_a_second};
}
inline godot_loop stepper_for(const onager::step_model& /*engine*/, int /*steps_a_second*/) {
    return {};
}

struct arrival {
    body state;
    double time;
};

/// Steps until `gap` of the body turns negative, and finds that moment within the last step.
template <class Stepper, class Gap>
arrival step_until(const Stepper& stepper, dvec2 velocity, Gap gap) {
    body now{{0, 0}, velocity};
    double time = 0;
    body next = stepper.advance(now);
    for (; gap(next) >= 0 && time < 12; next = stepper.advance(now)) {
        now = next;
        time += stepper.step;
    }
    double part = 1;
    double earlier_part = 0;
    double earlier_gap = gap(now);
    for (int i = 0; i < Stepper::refinements && gap(next) != earlier_gap; ++i) {
        const double secant = part - gap(next) * (part - earlier_part) / (gap(next) - earlier_gap);
        earlier_part = part;
        earlier_gap = gap(next);
        part = glm::clamp(secant, 0.0, 1.0);
        next = stepper.advance(now, part);
    }
    return {next, time + part * stepper.step};
}

template <class Enough>
double bisect(double low, double high, int rounds, Enough enough) {
    for (int i = 0; i < rounds; ++i) {
        const double middle = (low + high) / 2;
        (enough(middle) ? high : low) = middle;
    }
    return (low + high) / 2;
}

/// The least effort, to a twelfth, at which `suffices`; or a great one, whose answers will differ.
template <class Suffices>
int least_effort(Suffices suffices) {
    int effort = 1;
    while (effort < 20000 && !suffices(effort)) {
        effort += 1 + effort / 12;
    }
    return effort;
}

/// A row in which both sides map each input to an `Answer`.
template <class Answer, class Input, class Ours, class Theirs, class Same>
contest mapping(std::vector<Input> inputs, Ours ours, std::string baseline, Theirs theirs,
                Same same, std::size_t items_each = 1) {
    struct arrays {
        std::vector<Input> inputs;
        std::vector<Answer> ours;
        std::vector<Answer> theirs;
    };
    const std::size_t count = inputs.size();
    const auto data = std::make_shared<arrays>(
        arrays{std::move(inputs), std::vector<Answer>(count), std::vector<Answer>(count)});
    const auto pass = [data, count](auto solve, std::vector<Answer>& answers) {
        return [data, count, solve, out = answers.data()] {
            const Input* in = data->inputs.data();
            for (std::size_t i = 0; i < count; ++i) {
                solve(in[i], out[i]);
            }
        };
    };
    const std::function<void()> our_pass = pass(ours, data->ours);
    const std::function<void()> their_pass = pass(theirs, data->theirs);
    return {count * items_each, {"onager", our_pass}, {{std::move(baseline), their_pass}}, [=] {
                our_pass();
                their_pass();
                return std::equal(data->ours.begin(), data->ours.end(), data->theirs.begin(), same);
            }};
}

/// Whether two answers agree to `tolerance` of their size.
inline auto within(float tolerance) {
    return [tolerance](const auto& a, const auto& b) {
        return glm::distance(a, b) <= tolerance * glm::length(b);
    };
}

inline constexpr target four_times{4};

/// Throws at 25 to 65 degrees, with their speeds.
inline vec2 any_throw(draws& draw) {
    const float angle = glm::radians(draw.between(25, 65));
    return vec2{std::cos(angle), std::sin(angle)} * draw.between(15, 35);
}

} // namespace bench::flight
