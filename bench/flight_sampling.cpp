// Lengths, equal distances, fewest points and headings. A sampler's time is for a whole flight.
#include "flight_baselines.hpp"

#include <array>

namespace bench::flight {
namespace {

constexpr std::size_t flight_count = 256;
constexpr std::size_t dots = 32;
using dotted_line = std::array<vec2, dots>;

/// Each side may be off by 1e-6 of the length, so they may differ by twice that.
constexpr float accuracy = 2e-6F;

struct vacuum {};

/// Throws that land about level.
template <class Model>
auto flights(const Model& model, std::size_t count = flight_count) {
    draws draw{302};
    return many(count, [&] {
        const onager::trajectory<vec2> start{{0, 0}, any_throw(draw), gravity};
        const float duration = start.velocity.y * draw.between(0.15F, 0.22F);
        if constexpr (std::is_same_v<Model, vacuum>) {
            return start.until(duration);
        } else {
            return *onager::fly_for(start, duration, model);
        }
    });
}

/// Calls `visit` with the end of each of `count` equal steps.
template <class Visit>
void walk(const onager::shot<vec2>& path, int count, Visit visit) {
    const float step = path.duration / static_cast<float>(count);
    for (int i = 1; i <= count; ++i) {
        const float t = step * static_cast<float>(i);
        visit(path.origin + (path.velocity + path.acceleration * (t / 2)) * t);
    }
}

template <class Drag, class Visit>
void walk(const onager::flight<vec2, Drag>& path, int count, Visit visit) {
    const runge_kutta<Drag> stepper{static_cast<double>(path.duration) / count};
    body now{path.origin, path.velocity};
    for (int i = 0; i < count; ++i) {
        now = stepper.advance(now);
        visit(vec2(now.position));
    }
}

/// An engine has its own steps.
template <class Visit>
void walk(const onager::flight<vec2, onager::step_model>& path, int /*count*/, Visit visit) {
    const godot_loop stepper;
    body now{path.origin, path.velocity};
    double steps = static_cast<double>(path.duration) / stepper.step;
    for (; steps > 1; steps -= 1) {
        now = stepper.advance(now);
        visit(vec2(now.position));
    }
    visit(vec2(stepper.advance(now, steps).position));
}

/// As `walk`, but an engine's steps are cut up too, into about `count` parts in all.
template <class Flight, class Visit>
void walk_finely(const Flight& path, int count, Visit visit) {
    if constexpr (std::is_same_v<Flight, onager::flight<vec2, onager::step_model>>) {
        const int parts = count / 128 + 1;
        const float part = 1 / static_cast<float>(parts);
        walk(path, count, [&, previous = path.origin](vec2 point) mutable {
            for (int i = 1; i <= parts; ++i) {
                visit(previous + (point - previous) * (part * static_cast<float>(i)));
            }
            previous = point;
        });
    } else {
        walk(path, count, visit);
    }
}

/// A flight as chords, with the distance to each point.
struct chord_table {
    std::vector<vec2> points = std::vector<vec2>(1 << 16);
    std::vector<double> covered = std::vector<double>(1 << 16);
    std::size_t last = 0;

    template <class Flight>
    void fill(const Flight& path, int count) {
        std::size_t n = 0;
        double sum = 0;
        vec2 previous = points[0] = path.origin;
        walk(path, count, [&](vec2 point) {
            covered[++n] = sum += static_cast<double>(glm::distance(previous, point));
            points[n] = previous = point;
        });
        last = n;
    }

    /// The chord that holds `distance`, from chord `n` on, and the share of it.
    double find(double distance, std::size_t& n) const {
        while (n + 1 < last && covered[n + 1] < distance) {
            ++n;
        }
        return (distance - covered[n]) / (covered[n + 1] - covered[n]);
    }

    void space(double spacing, std::size_t count, dotted_line& line) const {
        std::size_t n = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const auto part = static_cast<float>(find(spacing * static_cast<double>(i), n));
            line[i] = glm::mix(points[n], points[n + 1], part);
        }
    }
};

/// `theirs(flight, count, answer)` gets the fewest chords that give our answers.
template <class Answer, class Flight, class Ours, class Theirs, class Same>
contest against_chords(const std::vector<Flight>& inputs, const char* name, Ours ours,
                       Theirs theirs, Same same) {
    const int count = least_effort([&](int effort) {
        return std::all_of(inputs.begin(), inputs.end(), [&](const Flight& path) {
            Answer mine{};
            Answer other{};
            ours(path, mine);
            theirs(path, effort, other);
            return same(mine, other);
        });
    });
    return mapping<Answer>(
        inputs, ours, name, [=](const Flight& path, Answer& out) { theirs(path, count, out); },
        same);
}

bool same_dots(const dotted_line& a, const dotted_line& b) {
    float length = 0;
    for (std::size_t i = 1; i < dots && a[i] != vec2{0, 0}; ++i) {
        length += glm::distance(a[i - 1], a[i]);
    }
    return std::equal(a.begin(), a.end(), b.begin(),
                      [=](vec2 p, vec2 q) { return glm::distance(p, q) <= accuracy * length; });
}

template <class T>
T or_zero(const onager::result<T>& answer) {
    return answer ? *answer : T{};
}

template <class Model>
contest whole_length(const Model& model) {
    return against_chords<float>(
        flights(model), "summing chords",
        [](const auto& path, float& out) { out = or_zero(onager::arc_length(path)); },
        [](const auto& path, int count, float& out) {
            double sum = 0;
            vec2 previous = path.origin;
            walk(path, count, [&](vec2 point) {
                sum += static_cast<double>(glm::distance(previous, point));
                previous = point;
            });
            out = static_cast<float>(sum);
        },
        within(accuracy));
}

template <class Model>
contest evenly(const Model& model) {
    return against_chords<dotted_line>(
        flights(model), "table of chords",
        [](const auto& path, dotted_line& out) { or_zero(onager::sample_evenly(path, dots, out)); },
        [table = std::make_shared<chord_table>()](const auto& path, int count, dotted_line& out) {
            table->fill(path, count);
            table->space(table->covered[table->last] / (dots - 1), dots, out);
        },
        same_dots);
}

template <class Model>
contest spaced(const Model& model) {
    constexpr double spacing = 5;
    return against_chords<dotted_line>(
        flights(model), "table of chords",
        [](const auto& path, dotted_line& out) { or_zero(onager::sample_spaced(path, 5, out)); },
        [table = std::make_shared<chord_table>()](const auto& path, int count, dotted_line& out) {
            table->fill(path, count);
            const auto gaps = static_cast<std::size_t>(table->covered[table->last] / spacing);
            table->space(spacing, gaps + 1, out);
        },
        same_dots);
}

contest time_at_distance() {
    using shot = onager::shot<vec2>;
    return against_chords<float>(
        flights(vacuum{}), "summing chords",
        [](const shot& path, float& out) { out = or_zero(onager::time_at_distance(path, 12)); },
        [](const shot& path, int count, float& out) {
            const float step = path.duration / static_cast<float>(count);
            double left = 12;
            for (int i = 0; i < count; ++i) {
                const float middle = step * (static_cast<float>(i) + 0.5F);
                const float chord = glm::length(path.velocity + path.acceleration * middle) * step;
                out = step * (static_cast<float>(i) + static_cast<float>(left) / chord);
                if ((left -= static_cast<double>(chord)) < 0) break;
            }
        },
        [](float a, float b) { return std::abs(a - b) < 3 * accuracy; });
}

/// Of a fine polyline, keeps each time the farthest point that leaves those between within the
/// tolerance. The answer is the number of points, which may be one off the fewest.
template <class Model>
contest fewest(const Model& model) {
    static constexpr float tolerance = 0.02F;
    return against_chords<std::size_t>(
        flights(model), "thinning chords",
        [](const auto& path, std::size_t& out) {
            std::array<vec2, 128> line;
            out = or_zero(onager::sample_within(path, tolerance, line));
            out += line[1] == vec2{0, 0} ? 1U : 0U; // so that the points are worked out
        },
        [table = std::make_shared<chord_table>()](const auto& path, int count, std::size_t& out) {
            vec2* const points = table->points.data();
            std::size_t last = 0;
            points[0] = path.origin;
            walk_finely(path, std::max(count, 64), [&](vec2 point) { points[++last] = point; });
            // The curve is convex, so it is enough to look at the middle point.
            const auto fits = [&](std::size_t from, std::size_t to) {
                const vec2 chord = points[to] - points[from];
                const vec2 middle = points[(from + to) / 2] - points[from];
                const float area = chord.x * middle.y - chord.y * middle.x;
                return area * area <= tolerance * tolerance * glm::dot(chord, chord);
            };
            out = 1;
            for (std::size_t from = 0, to = 1; from < last; from = to++, ++out) {
                while (to < last && fits(from, to + 1)) {
                    ++to;
                }
            }
        },
        [](std::size_t ours, std::size_t theirs) {
            return theirs <= ours + 1 && ours <= theirs + 1;
        });
}

contest quadratic_samples() {
    return against_chords<dotted_line>(
        flights(quadratic), "stepping",
        [](const auto& path, dotted_line& out) { or_zero(onager::sample(path, out)); },
        [](const auto& path, int steps_a_point, dotted_line& out) {
            int step = 0;
            out[0] = path.origin;
            walk(path, steps_a_point * static_cast<int>(dots - 1), [&](vec2 point) {
                if (++step % steps_a_point == 0)
                    out[static_cast<std::size_t>(step / steps_a_point)] = point;
            });
        },
        same_dots);
}

contest parabola_length() {
    using shot = onager::shot<vec2>;
    return mapping<float>(
        flights(vacuum{}, item_count),
        [](const shot& path, float& out) BENCH_IN_LOOP { out = or_zero(onager::arc_length(path)); },
        "bare formula",
        [](const shot& path, float& out) BENCH_IN_LOOP {
            const float g = glm::length(path.acceleration);
            const float u0 = glm::dot(path.velocity, path.acceleration) / g;
            const float u1 = u0 + g * path.duration;
            const float across = glm::dot(path.velocity, path.velocity) - u0 * u0;
            const float s0 = glm::length(path.velocity);
            const float s1 = std::sqrt(across + u1 * u1);
            out = (u1 * s1 - u0 * s0 + across * std::log((u1 + s1) / (u0 + s0))) / (2 * g);
        },
        within(1e-5F));
}

contest heading() {
    using shot = onager::shot<vec2>;
    return mapping<vec2>(
        flights(vacuum{}, item_count),
        [](const shot& path, vec2& out) { out = or_zero(onager::heading_at(path, path.duration)); },
        "bare formula",
        [](const shot& path, vec2& out) {
            out = glm::normalize(path.velocity + path.acceleration * path.duration);
        },
        within(1e-6F));
}

/// In an engine the chords are the path itself, so summing them is the bare formula.
template <class Model>
bool add_samplers(const std::string& name, const Model& model) {
    const target goal = std::is_same_v<Model, onager::step_model> ? like_by_hand : four_times;
    add_row(name + ": arc_length", goal, [&model] { return whole_length(model); });
    add_row(name + ": sample_evenly", goal, [&model] { return evenly(model); });
    add_row(name + ": sample_spaced", goal, [&model] { return spaced(model); });
    return add_row(name + ": sample_within", four_times, [&model] { return fewest(model); });
}

constexpr vacuum no_air;

[[maybe_unused]] const bool added[] = {
    add_row("parabola: arc_length, by formula", like_by_hand, parabola_length),
    add_row("parabola: heading_at", like_by_hand, heading),
    add_row("parabola: time_at_distance", four_times, time_at_distance),
    add_samplers("parabola", no_air),
    add_samplers("linear drag", linear),
    add_samplers("quadratic drag", quadratic),
    add_row("quadratic drag: sample", four_times, quadratic_samples),
    add_samplers("engine", godot),
};

} // namespace
} // namespace bench::flight
