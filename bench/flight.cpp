// Flights and launches under drag and in an engine, one call at a time.
#include "flight_baselines.hpp"

namespace bench::flight {
namespace {

constexpr vec2 origin{0, 0};
constexpr std::size_t searches = 256;

/// Each side may be off by 1e-6, so they may differ by twice that.
constexpr float accuracy = 2e-6F;

struct request {
    vec2 target;
    vec2 velocity;
    float time;
    float degrees;
    float speed;
    float apex;
};

std::vector<request> requests(std::size_t count) {
    draws draw{301};
    return many(count, [&] {
        return request{{draw.between(15, 40), draw.between(-6, 4)},
                       any_throw(draw),
                       draw.between(0.5F, 4),
                       draw.between(30, 65),
                       draw.between(34, 45),
                       draw.between(5, 15)};
    });
}

template <class Flight>
vec2 velocity_of(const onager::result<Flight>& shot) {
    return shot ? shot->velocity : origin;
}

/// `theirs(request, stepper, rounds)` gets the longest step, and then the fewest rounds, that do.
template <class Model, class Ours, class Theirs>
contest against_stepping(const Model& model, const char* name, Ours ours, Theirs theirs) {
    const std::vector<request> inputs = requests(searches);
    const auto agrees = [&](int steps_a_second, int rounds) {
        return std::all_of(inputs.begin(), inputs.end(), [&](const request& r) {
            return within(accuracy)(vec2(theirs(r, stepper_for(model, steps_a_second), rounds)),
                                    ours(r));
        });
    };
    const int steps_a_second = least_effort([&](int effort) { return agrees(effort, 30); });
    const int rounds = least_effort([&](int effort) { return agrees(steps_a_second, effort); });
    return mapping<vec2>(
        inputs, [=](const request& r, vec2& out) { out = ours(r); }, name,
        [=, stepper = stepper_for(model, steps_a_second)](const request& r, vec2& out) {
            out = theirs(r, stepper, rounds);
        },
        within(accuracy));
}

/// Whether a body passes over the target. It is given up once it has fallen too low.
template <class Stepper>
bool passes_over(const Stepper& stepper, dvec2 velocity, dvec2 target) {
    const auto short_of = [&](const body& b) {
        return b.velocity.y < 0 && b.position.y < target.y - 8 ? -1 : target.x - b.position.x;
    };
    const body there = step_until(stepper, velocity, short_of).state;
    return there.position.y > target.y && there.position.x > target.x - 0.01;
}

dvec2 along(double radians) {
    return {std::cos(radians), std::sin(radians)};
}

template <class Stepper>
arrival come_down(const Stepper& stepper, dvec2 velocity, double height) {
    return step_until(stepper, velocity, [&](const body& b) {
        return b.velocity.y > 0 ? std::abs(b.position.y - height) : b.position.y - height;
    });
}

template <class Model>
contest at_angle(const Model& model) {
    return against_stepping(
        model, "bisection on stepping",
        [&model](const request& r) {
            return velocity_of(onager::launch_at_angle(origin, r.target, onager::degrees(r.degrees),
                                                       gravity, model));
        },
        [](const request& r, const auto& stepper, int rounds) {
            const dvec2 direction = along(glm::radians(static_cast<double>(r.degrees)));
            return direction * bisect(5, 69, rounds, [&](double speed) {
                       return passes_over(stepper, direction * speed, r.target);
                   });
        });
}

template <class Model>
contest at_speed(const Model& model) {
    return against_stepping(
        model, "bisection on stepping",
        [&model](const request& r) {
            return velocity_of(onager::launch_at_speed(origin, r.target, r.speed, gravity, model));
        },
        [](const request& r, const auto& stepper, int rounds) {
            const auto speed = static_cast<double>(r.speed);
            const auto direct = static_cast<double>(std::atan2(r.target.y, r.target.x));
            return speed * along(bisect(direct, 0.65, rounds, [&](double angle) {
                       return passes_over(stepper, along(angle) * speed, r.target);
                   }));
        });
}

template <class Stepper>
double peak_of(const Stepper& stepper, double rise) {
    const auto rising = [](const body& b) { return b.velocity.y; };
    return step_until(stepper, {0, rise}, rising).state.position.y;
}

double peak_of(const godot_loop& stepper, double rise) {
    body top{{0, 0}, {0, rise}};
    for (body next = stepper.advance(top); next.velocity.y > 0; next = stepper.advance(top)) {
        top = next;
    }
    return top.position.y;
}

/// The height does not depend on the level speed, and the range is linear in it.
template <class Model>
contest with_apex(const Model& model) {
    return against_stepping(
        model, "bisection on stepping",
        [&model](const request& r) {
            return velocity_of(onager::launch_with_apex(origin, r.target, r.apex, gravity, model));
        },
        [](const request& r, const auto& stepper, int rounds) {
            const dvec2 target = r.target;
            const double rise = bisect(8, 24, rounds, [&](double up) {
                return peak_of(stepper, up) > static_cast<double>(r.apex);
            });
            const double drift = come_down(stepper, {0, rise}, target.y).state.position.x;
            const double carry = come_down(stepper, {1, rise}, target.y).state.position.x - drift;
            return dvec2{(target.x - drift) / carry, rise};
        });
}

template <class Model>
contest to_height(const Model& model) {
    return against_stepping(
        model, "stepping",
        [&model](const request& r) {
            const auto shot =
                onager::fly_to_height(onager::trajectory{origin, r.velocity, gravity}, -1, model);
            return shot ? shot->end : origin;
        },
        [](const request& r, const auto& stepper, int /*rounds*/) {
            return come_down(stepper, r.velocity, -1).state.position;
        });
}

contest quadratic_in_time() {
    return against_stepping(
        quadratic, "correcting by the miss",
        [](const request& r) {
            return velocity_of(
                onager::launch_in_time(origin, r.target, r.time, gravity, quadratic));
        },
        [](const request& r, auto stepper, int rounds) {
            const auto time = static_cast<double>(r.time);
            const int steps = static_cast<int>(time / stepper.step) + 1;
            stepper.step = time / steps;
            dvec2 velocity = dvec2(r.target) / time - dvec2(gravity) * (time / 2);
            for (int round = 0; round < rounds; ++round) {
                body now{{0, 0}, velocity};
                for (int i = 0; i < steps; ++i) {
                    now = stepper.advance(now);
                }
                velocity += (dvec2(r.target) - now.position) / time;
            }
            return velocity;
        });
}

/// The textbook's A and B, with all that does not depend on the time worked out beforehand.
struct bare_drag {
    float k = linear.rate;
    float inverse = 1 / k;
    vec2 pull = gravity + linear.wind * k;

    [[nodiscard]] vec2 weights(float t) const {
        const float carry = (1 - std::exp(-k * t)) * inverse;
        return {carry, (t - carry) * inverse};
    }
};

struct bare_godot {
    float h = 1 / 60.F;
    float a = 1 - h * 0.1F;
    float log_a = std::log(a);
    float inverse = 1 / (1 - a);
    vec2 pull = gravity;

    [[nodiscard]] vec2 weights(float t) const {
        const float n = std::floor(t * 60);
        const float part = t * 60 - n;
        const float left = a * std::exp(n * log_a);
        const float sum = (a - left) * inverse + part * left;
        return {h * sum, h * h * inverse * (n + part - sum)};
    }
};

/// The bare formulas cancel in float, so they agree only loosely.
const auto loosely = [](vec2 a, vec2 b) { return glm::distance(a, b) < 0.02F; };

template <class Bare, class Model>
contest in_time(const Model& model) {
    return mapping<vec2>(
        requests(item_count),
        [model](const request& r, vec2& out) BENCH_IN_LOOP {
            out = velocity_of(onager::launch_in_time(origin, r.target, r.time, gravity, model));
        },
        "bare formula",
        [bare = Bare{}](const request& r, vec2& out) BENCH_IN_LOOP {
            const vec2 w = bare.weights(r.time);
            out = (r.target - bare.pull * w.y) / w.x;
        },
        loosely);
}

template <class Bare, class Model>
contest position(const Model& model) {
    const auto shot = *onager::launch_in_time(origin, {30, 0}, 4, gravity, model);
    return mapping<vec2>(
        requests(item_count),
        [shot](const request& r, vec2& out) BENCH_IN_LOOP { out = shot.position_at(r.time); },
        "bare formula",
        [bare = Bare{}, start = shot.origin, velocity = shot.velocity](const request& r, vec2& out)
            BENCH_IN_LOOP {
                const vec2 w = bare.weights(r.time);
                out = start + velocity * w.x + bare.pull * w.y;
            },
        loosely);
}

template <class Model>
bool add_searches(const std::string& name, const Model& model) {
    add_row(name + ": launch_at_angle", four_times, [&model] { return at_angle(model); });
    add_row(name + ": launch_at_speed", four_times, [&model] { return at_speed(model); });
    return add_row(name + ": fly_to_height", four_times, [&model] { return to_height(model); });
}

[[maybe_unused]] const bool added[] = {
    add_row("linear drag: position_at", like_by_hand, [] { return position<bare_drag>(linear); }),
    add_row("linear drag: launch_in_time", like_by_hand, [] { return in_time<bare_drag>(linear); }),
    add_row("linear drag: launch_with_apex", four_times, [] { return with_apex(linear); }),
    add_searches("linear drag", linear),
    add_row("quadratic drag: launch_in_time", four_times, quadratic_in_time),
    add_searches("quadratic drag", quadratic),
    add_row("engine: position_at", like_by_hand, [] { return position<bare_godot>(godot); }),
    add_row("engine: launch_in_time", like_by_hand, [] { return in_time<bare_godot>(godot); }),
    add_row("engine: launch_with_apex", four_times, [] { return with_apex(godot); }),
    add_searches("engine", godot),
};

} // namespace
} // namespace bench::flight
