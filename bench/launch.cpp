// The launches at an angle and at a speed, in batches and one at a time.
#include "harness/inputs.hpp"
#include "harness/row.hpp"

#include <onager/ballistics.hpp>
#include <onager/batch/launch.hpp>
#include <onager/batch/views.hpp>

#include <array>
#include <cmath>
#include <tuple>

namespace bench {
namespace {

/// 2D rows pass a scalar g, and 3D rows a vector.
template <class V>
using gravity_for = std::conditional_t<V::length() == 2, float, V>;

template <class V>
struct columns {
    std::array<std::vector<float>, std::size_t{V::length()}> axes;

    explicit columns(const std::vector<V>& vectors) {
        for (const V& v : vectors) {
            for (std::size_t axis = 0; axis < axes.size(); ++axis) {
                axes[axis].push_back(v[static_cast<glm::length_t>(axis)]);
            }
        }
    }
    auto view() {
        return std::apply([](auto&... axis) { return onager::batch::components(axis...); }, axes);
    }
    [[nodiscard]] std::vector<V> vectors() const {
        std::vector<V> joined(axes[0].size());
        for (std::size_t i = 0; i < joined.size(); ++i) {
            joined[i] = std::apply([i](const auto&... axis) { return V(axis[i]...); }, axes);
        }
        return joined;
    }
};

template <class V>
struct answers {
    std::vector<V> velocities = std::vector<V>(item_count);
    std::vector<float> durations = std::vector<float>(item_count);
    std::vector<onager::error> errors = std::vector<onager::error>(item_count);
};

/// Targets that every angle from 10 to 80 degrees, and every speed from 40 to 60, reaches.
template <class V>
struct shots {
    draws draw{2};
    std::vector<V> starts = many(item_count, [this] { return draw.vector<V>(-50, 50); });
    std::vector<V> ends = targets();
    std::vector<onager::angle<float>> angles =
        many(item_count, [this] { return onager::degrees(draw.between(10, 80)); });
    std::vector<float> speeds = many(item_count, [this] { return draw.between(40, 60); });
    gravity_for<V> gravity = pull();

    answers<V> ours, theirs;
    columns<V> start_columns{starts}, end_columns{ends}, velocity_columns{ours.velocities};

    static gravity_for<V> pull() {
        if constexpr (V::length() == 2) {
            return 9.81F;
        } else {
            return {0, -9.81F, 0};
        }
    }
    std::vector<V> targets() {
        std::vector<V> found = starts;
        for (V& end : found) {
            V offset = draw.vector<V>(-1, 1);
            offset.y = 0;
            offset = glm::normalize(offset) * draw.between(20, 100);
            offset.y = draw.between(-20, 3);
            end += offset;
        }
        return found;
    }
};

/// The plane of a shot, as a hand-written formula finds it.
template <class V>
struct plane {
    V up, level;
    float g, x, y;

    plane(V d, float gravity) : up{0, 1}, level{d.x, 0}, g{gravity}, x{std::abs(d.x)}, y{d.y} {}
    plane(V d, V gravity) : g{glm::length(gravity)} {
        up = gravity / -g;
        y = glm::dot(d, up);
        level = d - up * y;
        x = glm::length(level);
    }
    [[nodiscard]] V velocity(float along_level, float upward) const {
        if constexpr (V::length() == 2) {
            return {level.x * along_level, upward};
        } else {
            return level * along_level + up * upward;
        }
    }
};

template <class V, class Solve>
BENCH_LOOP void solve_by_hand(shots<V>& s, Solve solve) {
    const gravity_for<V> gravity = s.gravity;
    for (std::size_t i = 0; i < item_count; ++i) {
        solve(s.ends[i] - s.starts[i], gravity, i, s.theirs.velocities[i], s.theirs.durations[i]);
    }
}

template <class V>
void tan_and_sqrt(shots<V>& s) {
    solve_by_hand(s, [&s](V d, auto gravity, std::size_t i, V& velocity, float& duration) {
        const plane<V> p{d, gravity};
        const float rise = p.x * std::tan(s.angles[i].radians());
        duration = std::sqrt(2 * (rise - p.y) / p.g);
        velocity = p.velocity(1 / duration, rise / duration);
    });
}

template <class V>
void atan2_sin_cos(shots<V>& s) {
    solve_by_hand(s, [&s](V d, auto gravity, std::size_t i, V& velocity, float& duration) {
        const plane<V> p{d, gravity};
        const float speed = s.speeds[i];
        const float s2 = speed * speed;
        const float root = std::sqrt(s2 * s2 - p.g * (p.g * p.x * p.x + 2 * p.y * s2));
        const float angle = std::atan2(s2 - root, p.g * p.x);
        const float across = speed * std::cos(angle);
        velocity = p.velocity(across / p.x, speed * std::sin(angle));
        duration = p.x / across;
    });
}

/// Onager's own formula for the low arc, with none of its checks.
template <class V>
void bare_speed_formula(shots<V>& s) {
    solve_by_hand(s, [&s](V d, auto gravity, std::size_t i, V& velocity, float& duration) {
        const float d2 = glm::dot(d, d);
        const auto time = [&](float along, float g2) {
            const float b = s.speeds[i] * s.speeds[i] + along;
            return std::sqrt(2 * d2 / (b + std::sqrt(b * b - g2 * d2)));
        };
        if constexpr (V::length() == 2) {
            duration = time(-gravity * d.y, gravity * gravity);
            velocity = d / duration;
            velocity.y += gravity * duration / 2;
        } else {
            duration = time(glm::dot(gravity, d), glm::dot(gravity, gravity));
            velocity = d / duration - gravity * (duration / 2);
        }
    });
}

template <class V, class Launch>
BENCH_LOOP void solve_singly(shots<V>& s, Launch launch) {
    const gravity_for<V> gravity = s.gravity;
    for (std::size_t i = 0; i < item_count; ++i) {
        if (const auto shot = launch(s.starts[i], s.ends[i], i, gravity)) {
            s.ours.velocities[i] = shot->velocity;
            s.ours.durations[i] = shot->duration;
        }
    }
}

template <class V>
void add(const std::string& name, target goal, void (*ours)(shots<V>&), const char* baseline_name,
         void (*baseline)(shots<V>&)) {
    const bool in_columns = name.find("components") != std::string::npos;
    add_row(name, goal, [=]() -> contest {
        const auto s = std::make_shared<shots<V>>();
        const auto same = [=] {
            ours(*s);
            baseline(*s);
            const auto velocities = in_columns ? s->velocity_columns.vectors() : s->ours.velocities;
            return all_close(velocities, s->theirs.velocities, 1e-4F) &&
                   all_close(s->ours.durations, s->theirs.durations, 1e-4F);
        };
        return {
            item_count, {"", [=] { ours(*s); }}, {{baseline_name, [=] { baseline(*s); }}}, same};
    });
}

template <class V>
bool add_rows(const std::string& form) {
    namespace batch = onager::batch;
    constexpr auto low = onager::arc::low;
    const std::string angle = "launch at an angle, " + form;
    const std::string speed = "launch at a speed, " + form;
    // clang-format off
    add<V>(angle + ", components", {10}, [](shots<V>& s) {
        (void)batch::launch_at_angle(s.start_columns.view(), s.end_columns.view(), s.angles, s.gravity,
                                     s.velocity_columns.view(), s.ours.durations, s.ours.errors);
    }, "tan, sqrt", tan_and_sqrt);
    add<V>(angle + ", vectors", {6}, [](shots<V>& s) {
        (void)batch::launch_at_angle(s.starts, s.ends, s.angles, s.gravity, s.ours.velocities,
                                     s.ours.durations, s.ours.errors);
    }, "tan, sqrt", tan_and_sqrt);
    add<V>(angle + ", single", like_by_hand, [](shots<V>& s) {
        solve_singly(s, [&s](V start, V end, std::size_t i, auto gravity) {
            return onager::launch_at_angle(start, end, s.angles[i], gravity);
        });
    }, "by hand", tan_and_sqrt);
    add<V>(speed + ", components", {25}, [](shots<V>& s) {
        (void)batch::launch_at_speed(s.start_columns.view(), s.end_columns.view(), s.speeds, s.gravity,
                                     low, s.velocity_columns.view(), s.ours.durations, s.ours.errors);
    }, "atan2, sin, cos", atan2_sin_cos);
    add<V>(speed + ", vectors", {12}, [](shots<V>& s) {
        (void)batch::launch_at_speed(s.starts, s.ends, s.speeds, s.gravity, low, s.ours.velocities,
                                     s.ours.durations, s.ours.errors);
    }, "atan2, sin, cos", atan2_sin_cos);
    add<V>(speed + ", single", like_by_hand, [](shots<V>& s) {
        solve_singly(s, [&s](V start, V end, std::size_t i, auto gravity) {
            return onager::launch_at_speed(start, end, s.speeds[i], gravity);
        });
    }, "by hand", bare_speed_formula);
    // clang-format on
    return true;
}

const bool added = add_rows<glm::vec2>("2D") && add_rows<glm::vec3>("3D");

} // namespace
} // namespace bench
