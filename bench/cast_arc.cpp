// Arc casts, aiming past obstacles and bounces, against cutting the arc into segments.
#include "harness/inputs.hpp"
#include "harness/row.hpp"

#include <onager/ballistics.hpp>
#include <onager/batch/cast_arc.hpp>

#include <cmath>
#include <numeric>

namespace bench {
namespace {

using glm::vec2;
using glm::vec3;
using onager::aabb;
using onager::trajectory;

constexpr float flight_time = 4;
constexpr float no_hit = -1;

template <class V>
trajectory<V> some_throw(draws& draw) {
    trajectory<V> path{draw.vector<V>(-5, 5), draw.vector<V>(-15, 15), V{}};
    path.velocity.y = draw.between(5, 25);
    path.acceleration.y = -9.81F;
    return path;
}

template <class V>
V place(const trajectory<V>& path, float t) {
    return path.origin + (path.velocity + path.acceleration * (t / 2)) * t;
}

/// When a segment enters a box, as a fraction of it; more than 1 when it does not.
template <class V>
float slab_test(const aabb<V>& box, V from, V inverse) {
    V to_min = (box.min - from) * inverse;
    V to_max = (box.max - from) * inverse;
    float enter = 0;
    float leave = 1;
    for (glm::length_t k = 0; k < V::length(); ++k) {
        enter = std::max(enter, std::min(to_min[k], to_max[k]));
        leave = std::min(leave, std::max(to_min[k], to_max[k]));
    }
    return enter <= leave ? enter : 2;
}

/// The first hit among `count` chords of the arc. `test(from, motion)` is as `slab_test`.
template <class V, class Test>
float by_segments(const trajectory<V>& path, float duration, int count, Test test) {
    const float step = duration / static_cast<float>(count);
    V from = path.origin;
    for (int k = 0; k < count; ++k) {
        V to = place(path, static_cast<float>(k + 1) * step);
        const float fraction = test(from, to - from);
        if (fraction <= 1) return (static_cast<float>(k) + fraction) * step;
        from = to;
    }
    return no_hit;
}

template <class Hit>
float time_of(const std::optional<Hit>& hit) {
    return hit ? hit->t : no_hit;
}

template <class Case, class Cast>
BENCH_LOOP void cast_each(const std::vector<Case>& cases, std::vector<float>& out, Cast cast) {
    for (std::size_t i = 0; i < cases.size(); ++i) {
        out[i] = cast(cases[i]);
    }
}

/// Chords are not the arc, so answers count as the same when all but a share `may_differ` are
/// within `tolerance`.
struct agreement {
    float tolerance;
    double may_differ;
};

/// `make(draw)` gives a case; `ours` and `theirs` give a number for it. A case counts as `items`.
template <class Make, class Ours, class Theirs>
void add(const std::string& name, target goal, std::size_t count, std::size_t items, Make make,
         Ours ours, const char* baseline, Theirs theirs, agreement limits) {
    add_row(name, goal, [=]() -> contest {
        draws draw{5};
        auto cases = std::make_shared<std::vector<decltype(make(draw))>>(
            many(count, [&] { return make(draw); }));
        auto mine = std::make_shared<std::vector<float>>(count);
        auto other = std::make_shared<std::vector<float>>(count);
        const auto run_ours = [=] { cast_each(*cases, *mine, ours); };
        const auto run_theirs = [=] { cast_each(*cases, *other, theirs); };
        const auto same = [=] {
            run_ours();
            run_theirs();
            const double differing = std::inner_product(
                mine->begin(), mine->end(), other->begin(), 0.0, std::plus<>{},
                [=](float a, float b) { return !(std::abs(a - b) <= limits.tolerance); });
            return differing <= limits.may_differ * static_cast<double>(count);
        };
        return {count * items, {"", run_ours}, {{baseline, run_theirs}}, same};
    });
}

constexpr std::size_t distinct = 65536;

template <class V, class Obstacle>
struct throw_at {
    trajectory<V> path;
    Obstacle obstacle;
};

/// A point beside the arc, at a distance that makes about a quarter of the casts hit.
template <class V>
V beside(const trajectory<V>& path, draws& draw) {
    const float spread = V::length() == 2 ? 11.3F : 5.3F;
    V on_arc = place(path, draw.between(0, flight_time));
    return on_arc + draw.vector<V>(-spread, spread);
}

template <class V>
void add_box_row(const std::string& form) {
    using one = throw_at<V, aabb<V>>;
    const auto make = [](draws& draw) {
        auto path = some_throw<V>(draw);
        V center = beside(path, draw);
        return one{path, aabb<V>::from_center_half_size(center, draw.vector<V>(1, 3))};
    };
    add(
        "cast_arc, box, " + form, {4}, distinct, 1, make,
        [](const one& c) { return time_of(onager::cast_arc(c.obstacle, c.path, flight_time)); },
        "16 segments",
        [](const one& c) {
            return by_segments(c.path, flight_time, 16, [&c](V from, V motion) {
                return slab_test(c.obstacle, from, 1.F / motion);
            });
        },
        {0.05F, 0.005});
}

void add_plane_row() {
    using one = throw_at<vec3, onager::plane<vec3>>;
    const auto make = [](draws& draw) {
        auto path = some_throw<vec3>(draw);
        vec3 normal = glm::normalize(draw.vector<vec3>(-1, 1) + vec3{0, 1.5F, 0});
        return one{path, {path.origin - normal * draw.between(1, 40), normal}};
    };
    const auto by_hand = [](const one& c) {
        const float height = glm::dot(c.path.origin - c.obstacle.point, c.obstacle.normal);
        const float v = glm::dot(c.path.velocity, c.obstacle.normal);
        const float a = glm::dot(c.path.acceleration, c.obstacle.normal);
        const float discriminant = v * v - 2 * a * height;
        if (discriminant <= 0) return no_hit;
        const float t = 2 * height / (std::sqrt(discriminant) - v);
        return t >= 0 && t < flight_time ? t : no_hit;
    };
    add("cast_arc, plane", like_by_hand, distinct, 1, make,
        [](const one& c) { return time_of(onager::cast_arc(c.obstacle, c.path, flight_time)); },
        "by hand", by_hand, {1e-3F, 1e-4});
}

void add_sphere_row() {
    using one = throw_at<vec3, onager::sphere<vec3>>;
    const auto make = [](draws& draw) {
        auto path = some_throw<vec3>(draw);
        vec3 center = beside(path, draw);
        return one{path, {center, draw.between(1, 4)}};
    };
    const auto by_stepping = [](const one& c) {
        const auto is_inside = [&c](float t) {
            vec3 offset = place(c.path, t) - c.obstacle.center;
            return glm::dot(offset, offset) < c.obstacle.radius * c.obstacle.radius;
        };
        constexpr float frame = 1 / 60.F;
        for (int k = 0; k <= 240; ++k) {
            float t = static_cast<float>(k) * frame;
            if (!is_inside(t)) continue;
            for (int halvings = 1; halvings <= 16 && k > 0; ++halvings) {
                const float earlier = t - frame / static_cast<float>(1 << halvings);
                t = is_inside(earlier) ? earlier : t;
            }
            return t;
        }
        return no_hit;
    };
    add("cast_arc, sphere", {4}, distinct / 4, 1, make,
        [](const one& c) { return time_of(onager::cast_arc(c.obstacle, c.path, flight_time)); },
        "60 Hz, bisected", by_stepping, {1e-4F, 0.002});
}

/// A floor, and crates that stand or float around the place that throws start from.
std::vector<aabb<vec3>> level_of(std::size_t count, float extent) {
    draws draw{6};
    auto boxes = many(count, [&] {
        vec3 center = draw.vector<vec3>(-extent, extent);
        center.y = draw.between(-6, 20);
        center.x += std::copysign(9.F, center.x);
        return aabb<vec3>::from_center_half_size(center, draw.vector<vec3>(1, 3));
    });
    boxes[0] = {{-1000, -10, -1000}, {1000, -6, 1000}};
    return boxes;
}

/// The least `slab_test` among boxes, and which box gave it.
float first_among(const std::vector<aabb<vec3>>& boxes, vec3 from, vec3 motion,
                  std::size_t& index) {
    vec3 inverse = 1.F / motion;
    float first = 2;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const float fraction = slab_test(boxes[i], from, inverse);
        if (fraction < first) {
            first = fraction;
            index = i;
        }
    }
    return first;
}

float by_segments_among(const std::vector<aabb<vec3>>& boxes, const trajectory<vec3>& path,
                        float duration) {
    std::size_t index = 0;
    return by_segments(path, duration, 16, [&](vec3 from, vec3 motion) {
        return first_among(boxes, from, motion, index);
    });
}

void add_batch_rows() {
    const auto level = level_of(item_count, 200);
    add(
        "cast_arc, first of many boxes", {4}, 64, item_count, some_throw<vec3>,
        [=](const trajectory<vec3>& path) {
            return time_of(onager::batch::cast_arc(level, path, flight_time));
        },
        "16 segments",
        [=](const trajectory<vec3>& path) { return by_segments_among(level, path, flight_time); },
        {0.05F, 0.05});

    const auto listed = std::make_shared<std::vector<std::uint32_t>>(item_count);
    add(
        "cast_arc, all of many boxes", {4}, 64, item_count, some_throw<vec3>,
        [=](const trajectory<vec3>& path) {
            return static_cast<float>(
                *onager::batch::cast_arc_all(level, path, flight_time, *listed));
        },
        "loop of cast_arc",
        [=](const trajectory<vec3>& path) {
            std::size_t count = 0;
            for (std::uint32_t i = 0; i < item_count; ++i) {
                if (onager::cast_arc(level[i], path, flight_time)) (*listed)[count++] = i;
            }
            return static_cast<float>(count);
        },
        {0, 0});
}

void add_obstacle_row() {
    auto level = level_of(64, 40);
    vec3 gravity{0, -9.81F, 0};
    const auto make = [](draws& draw) { return draw.vector<vec3>(-45, 45) * vec3{1, 0.1F, 1}; };
    const auto ours = [=](vec3 end) {
        auto shot = onager::launch_past(vec3{}, end, 28, gravity, level);
        return shot ? shot->duration : no_hit;
    };
    const auto theirs = [=](vec3 end) {
        for (const onager::arc which : {onager::arc::low, onager::arc::high}) {
            auto shot = onager::launch_at_speed(vec3{}, end, 28, gravity, which);
            if (shot && by_segments_among(level, *shot, shot->duration) < 0) return shot->duration;
        }
        return no_hit;
    };
    add("launch past 64 boxes", {4}, 2048, 1, make, ours, "16 segments an arc", theirs,
        {1e-4F, 0.01});
}

/// Both sides give the x at which the projectile is when the time is up.
void add_bounce_row() {
    auto level = level_of(64, 40);
    const auto ours = [=](const trajectory<vec3>& path) {
        return onager::predict_bounces(path, 6, level, {0.8, 0})->position.x;
    };
    const auto theirs = [=](trajectory<vec3> body) {
        for (float left = 6; left > 0;) {
            float step = std::min(left, 1 / 60.F);
            std::size_t index = 0;
            vec3 motion = place(body, step) - body.origin;
            const float fraction = first_among(level, body.origin, motion, index);
            step *= std::min(fraction, 1.F);
            body.origin += motion * std::min(fraction, 1.F);
            body.velocity += body.acceleration * step;
            left -= std::max(step, 1e-4F);
            if (fraction > 1) continue;
            vec3 gaps = glm::min(glm::abs(body.origin - level[index].min),
                                 glm::abs(body.origin - level[index].max));
            const int axis = gaps.x < std::min(gaps.y, gaps.z) ? 0 : gaps.y < gaps.z ? 1 : 2;
            body.velocity[axis] *= -0.8F;
            body.origin[axis] += std::copysign(1e-4F, body.velocity[axis]);
        }
        return body.origin.x;
    };
    add("bounces among 64 boxes", {4}, 512, 1, some_throw<vec3>, ours, "60 Hz segments", theirs,
        {0.05F, 0.02});
}

bool add_rows() {
    add_box_row<vec2>("2D");
    add_box_row<vec3>("3D");
    add_plane_row();
    add_sphere_row();
    add_batch_rows();
    add_obstacle_row();
    add_bounce_row();
    return true;
}

const bool added = add_rows();

} // namespace
} // namespace bench
