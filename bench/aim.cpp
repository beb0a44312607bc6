// The launches by pace and by shape, reach, take-off, and moving targets.
#include "harness/inputs.hpp"
#include "harness/row.hpp"

#include <onager/ballistics.hpp>
#include <onager/batch/aim.hpp>

#include <array>
#include <cmath>

namespace bench {
namespace {

using glm::vec2;
using glm::vec3;

/// 2D rows pass a scalar g, and 3D rows a vector.
template <class V>
using gravity_for = std::conditional_t<V::length() == 2, float, V>;

template <class V>
struct answer {
    V velocity;
    float duration;
};

template <class V>
struct answers {
    std::vector<V> velocities = std::vector<V>(item_count);
    std::vector<float> durations = std::vector<float>(item_count);
};

/// Targets 20 to 100 away and within 10 of level, and parameters that suit every launch.
template <class V>
struct aims {
    draws draw{3};
    std::vector<V> starts = many(item_count, [this] { return draw.vector<V>(-50, 50); });
    std::vector<V> ends = starts;
    std::vector<V> drifts = many(item_count, [this] { return draw.vector<V>(-1, 1); });
    std::vector<float> sizes = many(item_count, [this] { return draw.between(12, 18); });
    std::vector<float> others = many(item_count, [this] { return draw.between(12, 18); });
    std::vector<onager::angle<float>> descents =
        many(item_count, [this] { return onager::degrees(draw.between(-80, -35)); });
    gravity_for<V> gravity{};

    answers<V> ours, theirs;
    std::vector<float> gravities = std::vector<float>(item_count);
    std::vector<onager::error> errors = std::vector<onager::error>(item_count);

    aims() {
        if constexpr (V::length() == 2) {
            gravity = 9.81F;
        } else {
            gravity.y = -9.81F;
        }
        for (V& end : ends) {
            V offset = draw.vector<V>(-1, 1);
            offset.y = 0;
            offset = glm::normalize(offset) * draw.between(20, 100);
            offset.y = draw.between(-10, 10);
            end += offset;
        }
    }
};

/// One item's arguments.
template <class V>
struct item {
    V start, end, drift;
    float a, b;
    onager::angle<float> descent;
    gravity_for<V> gravity;
};

/// An offset taken apart along gravity, as a hand-written formula does it.
template <class V>
struct parts {
    V d, up, level;
    float g, x, y;

    parts(V offset, float gravity)
        : d{offset}, up{0, 1}, level{d.x, 0}, g{gravity}, x{std::abs(d.x)}, y{d.y} {}
    parts(V offset, V gravity)
        : d{offset}, up{gravity / -glm::length(gravity)}, level{d - up * glm::dot(d, up)},
          g{glm::length(gravity)}, x{glm::length(level)}, y{glm::dot(d, up)} {}
    explicit parts(const item<V>& i) : parts{i.end - i.start, i.gravity} {}

    [[nodiscard]] V velocity(float along_level, float upward) const {
        if constexpr (V::length() == 2) {
            return {level.x * along_level, upward};
        } else {
            return level * along_level + up * upward;
        }
    }
    [[nodiscard]] answer<V> peaking(float height) const {
        const float u = std::sqrt(2 * g * height);
        const float t = (u + std::sqrt(2 * g * (height - y))) / g;
        return {velocity(1 / t, u), t};
    }
};

answer<vec2> lasting(float t, vec2 d, float g) {
    return {{d.x / t, d.y / t + g * t / 2}, t};
}
answer<vec3> lasting(float t, vec3 d, vec3 g) {
    return {d / t - g * (t / 2), t};
}
template <class V>
answer<V> lasting(float t, const item<V>& i) {
    return lasting(t, i.end - i.start, i.gravity);
}

template <class V>
answer<V> read(const answer<V>& given) {
    return given;
}
template <class V>
answer<V> read(const onager::result<onager::shot<V>>& shot) {
    return shot ? answer<V>{shot->velocity, shot->duration} : answer<V>{};
}
template <class V>
answer<V> read(const onager::result<V>& velocity) {
    return {velocity ? *velocity : V{}, 0};
}

template <class V, class Solve>
BENCH_LOOP ONAGER_FLATTEN void solve_singly(const aims<V>& s, answers<V>& out, Solve solve) {
    const gravity_for<V> gravity = s.gravity;
    for (std::size_t i = 0; i < item_count; ++i) {
        answer<V> found = read(solve(item<V>{s.starts[i], s.ends[i], s.drifts[i], s.sizes[i],
                                             s.others[i], s.descents[i], gravity}));
        out.velocities[i] = found.velocity;
        out.durations[i] = found.duration;
    }
}

template <class V, class Ours, class ByHand>
void add_pass(const std::string& name, Ours ours, ByHand by_hand) {
    add_row(name, like_by_hand, [=]() -> contest {
        auto s = std::make_shared<aims<V>>();
        const auto theirs = [=] { solve_singly(*s, s->theirs, by_hand); };
        const auto same = [=] {
            ours(*s);
            theirs();
            return all_close(s->ours.velocities, s->theirs.velocities, 1e-4F) &&
                   all_close(s->ours.durations, s->theirs.durations, 1e-4F);
        };
        return {item_count, {"", [=] { ours(*s); }}, {{"by hand", theirs}}, same};
    });
}

template <class V, class Single, class ByHand>
void add(const std::string& name, Single single, ByHand by_hand) {
    add_pass<V>(
        name + ", " + std::to_string(V::length()) + "D, single",
        [single](aims<V>& s) { solve_singly(s, s.ours, single); }, by_hand);
}

template <class V, class Single, class Batch, class ByHand>
void add(const std::string& name, Single single, Batch batch, ByHand by_hand) {
    add<V>(name, single, by_hand);
    add_pass<V>(
        name + ", " + std::to_string(V::length()) + "D, vectors",
        [batch](aims<V>& s) { (void)batch(s, s.ours.velocities, s.ours.durations); }, by_hand);
}

// clang-format off
template <class V>
bool add_launches() {
    using namespace onager;
    using I = const item<V>&;
    using S = aims<V>&;
    add<V>("launch in a time",
        [](I i) { return launch_in_time(i.start, i.end, i.a, i.gravity); },
        [](S s, auto& v, auto& t) { return batch::launch_in_time(s.starts, s.ends, s.sizes, s.gravity, v, t, s.errors); },
        [](I i) { return lasting(i.a, i); });
    add<V>("launch at a horizontal speed",
        [](I i) { return launch_at_horizontal_speed(i.start, i.end, i.a, i.gravity); },
        [](S s, auto& v, auto& t) { return batch::launch_at_horizontal_speed(s.starts, s.ends, s.sizes, s.gravity, v, t, s.errors); },
        [](I i) { return lasting(parts<V>{i}.x / i.a, i); });
    add<V>("launch with the least speed",
        [](I i) { return launch_with_least_speed(i.start, i.end, i.gravity); },
        [](S s, auto& v, auto& t) { return batch::launch_with_least_speed(s.starts, s.ends, s.gravity, v, t, s.errors); },
        [](I i) { return lasting(std::sqrt(2 * glm::distance(i.start, i.end) / glm::length(i.gravity)), i); });
    add<V>("launch with an apex",
        [](I i) { return launch_with_apex(i.start, i.end, i.a, i.gravity); },
        [](S s, auto& v, auto& t) { return batch::launch_with_apex(s.starts, s.ends, s.sizes, s.gravity, v, t, s.errors); },
        [](I i) { return parts<V>{i}.peaking(i.a); });
    add<V>("launch a lob",
        [](I i) { return launch_lob(i.start, i.end, i.a, i.gravity); },
        [](S s, auto& v, auto& t) { return batch::launch_lob(s.starts, s.ends, s.sizes, s.gravity, v, t, s.errors); },
        [](I i) { parts<V> p{i}; return p.peaking(i.a + std::max(p.y, 0.F)); });
    add<V>("launch arriving at an angle",
        [](I i) { return launch_arriving_at(i.start, i.end, i.descent, i.gravity); },
        [](S s, auto& v, auto& t) { return batch::launch_arriving_at(s.starts, s.ends, s.descents, s.gravity, v, t, s.errors); },
        [](I i) { parts<V> p{i}; return lasting(std::sqrt(2 * (p.y - p.x * std::tan(i.descent.radians())) / p.g), i); });
    add<V>("launch over an obstacle",
        [](I i) { return launch_over(i.start, i.end, i.a, i.b, i.gravity); },
        [](S s, auto& v, auto& t) { return batch::launch_over(s.starts, s.ends, s.sizes, s.others, s.gravity, v, t, s.errors); },
        [](I i) {
            parts<V> p{i};
            const float u = i.a / p.x;
            return lasting(std::sqrt(2 * (i.b - u * p.y) / (p.g * u * (1 - u))), i);
        });
    add<V>("launch choosing gravity",
        [](I i) { return launch_choosing_gravity(i.start, i.end, i.a, i.b, i.gravity); },
        [](S s, auto& v, auto& t) { return batch::launch_choosing_gravity(s.starts, s.ends, s.sizes, s.others, s.gravity, v, t, s.gravities, s.errors); },
        [](I i) {
            parts<V> p{i};
            const float t = p.x / i.a;
            return answer<V>{p.velocity(1 / t, 2 * (i.b + std::sqrt(i.b * (i.b - p.y))) / t), t};
        });
    return true;
}

bool add_other_closed_forms() {
    using namespace onager;
    using I = const item<vec3>&;
    using A = answer<vec3>;
    const auto longest = [](const result<longest_shot<float>>& r) {
        return r ? A{{r->range, r->elevation.radians(), 0}, r->duration} : A{};
    };
    add<vec3>("in reach",
        [](I i) { return A{{}, in_reach(i.start, i.end, 2 * i.a, i.gravity) ? 1.F : 0.F}; },
        [](I i) {
            vec3 d = i.end - i.start;
            const float b = 4 * i.a * i.a + glm::dot(i.gravity, d);
            return A{{}, b >= 0 && b * b >= glm::dot(i.gravity, i.gravity) * glm::dot(d, d) ? 1.F : 0.F};
        });
    add<vec3>("launch nearest, out of reach",
        [](I i) { return launch_nearest(i.start, i.end, i.a / 2, i.gravity); },
        [](I i) {
            // The positive root of c^3 + 3 m c = 2 n, by Cardano's or Viete's formula.
            parts<vec3> p{i};
            const float top = i.a * i.a / (8 * p.g);
            const float m = (top + p.y) / (3 * top);
            const float n = p.x / (2 * top);
            const float discriminant = n * n + m * m * m;
            const float w = discriminant >= 0 ? std::cbrt(n + std::sqrt(discriminant)) : std::sqrt(-m);
            const float c = discriminant >= 0 ? w - m / w : 2 * w * std::cos(std::acos(n / (w * w * w)) / 3);
            const float rising = i.a / 2 / std::sqrt(1 + c * c);
            return A{p.velocity(rising * c / p.x, rising), 2 * top / rising};
        });
    add<vec3>("greatest range from a height",
        [=](I i) { return longest(greatest_range(i.a, i.b, i.gravity)); },
        [](I i) {
            const float g = glm::length(i.gravity);
            const float w = std::sqrt(i.a * i.a + 2 * g * i.b);
            return A{{i.a * w / g, std::atan(i.a / w), 0}, std::sqrt(i.a * i.a + w * w) / g};
        });
    add<vec3>("greatest range on a slope",
        [=](I i) { return longest(greatest_range_on_slope(i.a, i.descent, i.gravity)); },
        [](I i) {
            const float g = glm::length(i.gravity);
            const float range = i.a * i.a / (g * (1 + std::sin(i.descent.radians())));
            return A{{range, 0.7853982F + i.descent.radians() / 2, 0}, std::sqrt(2 * range / g)};
        });
    add<vec3>("velocity from an aim",
        [](I i) { return velocity_from(i.end - i.start, i.descent, i.a, i.gravity); },
        [](I i) {
            parts<vec3> p{i};
            const float angle = i.descent.radians();
            return A{p.velocity(i.a * std::cos(angle) / p.x, i.a * std::sin(angle)), 0};
        });
    add<vec3>("jump velocity",
        [](I i) { return jump_velocity(i.a, i.gravity); },
        [](I i) { return A{i.gravity * -std::sqrt(2 * i.a / glm::length(i.gravity)), 0}; });
    add<vec3>("jump design",
        [](I i) { auto jump = design_jump(i.a, i.b); return jump ? A{{0, jump->speed, 0}, jump->gravity} : A{}; },
        [](I i) { return A{{0, 2 * i.a / i.b, 0}, 2 * i.a / (i.b * i.b)}; });
    add<vec3>("intercept in a time",
        [](I i) { return intercept_in_time(i.start, {i.end, i.drift, i.drift / 8.F}, i.a, i.gravity); },
        [](I i) { return lasting(i.a, i.end + (i.drift + i.drift / 8.F * (i.a / 2)) * i.a - i.start, i.gravity); });
    add<vec3>("intercept with an apex",
        [](I i) { return intercept_with_apex(i.start, {i.end, i.drift, i.drift / 8.F}, i.a + 5, i.gravity); },
        [](I i) {
            parts<vec3> p{i};
            vec3 acceleration = i.drift / 8.F;
            const float a = p.g + glm::dot(acceleration, p.up);
            const float b = std::sqrt(2 * p.g * (i.a + 5)) - glm::dot(i.drift, p.up);
            const float t = (b + std::sqrt(b * b - 2 * a * p.y)) / a;
            return lasting(t, p.d + (i.drift + acceleration * (t / 2)) * t, i.gravity);
        });
    add<vec3>("intercept, no gravity",
        [](I i) {
            auto shots = intercept(i.start, {i.end, i.drift * 5.F, {}}, i.a, vec3{});
            return shots ? A{shots[0].velocity, shots[0].duration} : A{};
        },
        [](I i) {
            vec3 d = i.end - i.start;
            vec3 u = i.drift * 5.F;
            const float a = i.a * i.a - glm::dot(u, u);
            const float b = glm::dot(d, u);
            const float t = (b + std::sqrt(b * b + a * glm::dot(d, d))) / a;
            return A{d / t + u, t};
        });
    return true;
}
// clang-format on

/// The greatest real root of y^3 + a y^2 + b y + c.
double cubic_root(double a, double b, double c) {
    const double p = (b - a * a / 3) / 3;
    const double q = (2 * a * a * a / 27 - a * b / 3 + c) / 2;
    const double discriminant = q * q + p * p * p;
    if (discriminant >= 0) {
        const double w = std::cbrt(-q - std::copysign(std::sqrt(discriminant), q));
        return w - p / w - a / 3;
    }
    const double r = std::sqrt(-p);
    return 2 * r * std::cos(std::acos(std::clamp(q / (p * r), -1.0, 1.0)) / 3) - a / 3;
}

/// The earliest shot and the lob, which are zero when there is none.
struct two_shots {
    answer<vec3> first, last;
};

/// Ferrari's formula, in double as the usual copies of it are.
two_shots by_ferrari(vec3 start, const onager::trajectory<vec3>& target, float speed,
                     vec3 gravity) {
    glm::dvec3 d{target.origin - start};
    glm::dvec3 u{target.velocity};
    glm::dvec3 h{(target.acceleration - gravity) / 2.F};
    const double scale = 1 / glm::dot(h, h);
    const double a = 2 * glm::dot(u, h) * scale;
    const double b =
        (glm::dot(u, u) + 2 * glm::dot(d, h) - static_cast<double>(speed * speed)) * scale;
    const double c = 2 * glm::dot(d, u) * scale;
    const double e = glm::dot(d, d) * scale;

    // With t = x - a/4 it is x^4 + p x^2 + q x + r, which is a product of two quadratics.
    const double p = b - 3 * a * a / 8;
    const double q = a * a * a / 8 - a * b / 2 + c;
    const double r = -3 * a * a * a * a / 256 + a * a * b / 16 - a * c / 4 + e;
    const double z = cubic_root(-p / 2, -r, r * p / 2 - q * q / 8);
    const double v = std::copysign(std::sqrt(std::max(2 * z - p, 0.0)), q);
    const double w = std::sqrt(std::max(z * z - r, 0.0));
    double first = 1e300;
    double last = 0;
    for (const double side : {-1.0, 1.0}) {
        const double discriminant = v * v - 4 * (z - side * w);
        if (discriminant < 0) continue;
        const double middle = -side * v / 2 - a / 4;
        const double half = std::sqrt(discriminant) / 2;
        for (const double t : {middle - half, middle + half}) {
            first = std::min(first, t > 0 ? t : first);
            last = std::max(last, t);
        }
    }
    if (last == 0) return {};
    const auto shot = [&](double t) {
        return answer<vec3>{vec3{d / t + u + h * t}, static_cast<float>(t)};
    };
    return {shot(first), shot(last)};
}

two_shots by_onager(vec3 start, const onager::trajectory<vec3>& target, float speed, vec3 gravity) {
    auto shots = onager::intercept(start, target, speed, gravity);
    if (!shots) return {};
    return {{shots.front().velocity, shots.front().duration},
            {shots.back().velocity, shots.back().duration}};
}

/// Too many for a branch predictor to learn. About half can be hit.
struct chases {
    static constexpr std::size_t count = 65536;
    draws draw{4};
    std::vector<onager::trajectory<vec3>> targets = many(count, [this] {
        return onager::trajectory<vec3>{draw.vector<vec3>(-100, 100) * vec3{1, 0.2F, 1},
                                        draw.vector<vec3>(-6, 6), draw.vector<vec3>(-1, 1)};
    });
    std::vector<vec3> starts = many(count, [this] { return draw.vector<vec3>(-5, 5); });
    std::vector<float> speeds = many(count, [this] { return draw.between(15, 40); });
    vec3 gravity{0, -9.81F, 0};
    std::vector<two_shots> ours{count}, theirs{count};
};

template <auto Solve>
BENCH_LOOP void chase_all(const chases& s, std::vector<two_shots>& out) {
    for (std::size_t i = 0; i < chases::count; ++i) {
        out[i] = Solve(s.starts[i], s.targets[i], s.speeds[i], s.gravity);
    }
}

contest intercepts() {
    auto s = std::make_shared<chases>();
    const auto ours = [=] { chase_all<by_onager>(*s, s->ours); };
    const auto theirs = [=] { chase_all<by_ferrari>(*s, s->theirs); };
    const auto same = [=] {
        ours();
        theirs();
        const auto close = [](const answer<vec3>& a, const answer<vec3>& b) {
            return glm::distance(a.velocity, b.velocity) <= 1e-2F &&
                   std::abs(a.duration - b.duration) <= 1e-3F * b.duration;
        };
        std::size_t differing = 0;
        for (std::size_t i = 0; i < chases::count; ++i) {
            differing += !close(s->ours[i].first, s->theirs[i].first) ||
                         !close(s->ours[i].last, s->theirs[i].last);
        }
        return differing <= chases::count / 10000; // rounding decides at the limit of reach
    };
    return {chases::count, {"", ours}, {{"Ferrari", theirs}}, same};
}

const bool added = add_launches<vec2>() && add_launches<vec3>() && add_other_closed_forms() &&
                   add_row("intercept, hits and misses", {1 / 1.25}, intercepts);

} // namespace
} // namespace bench
