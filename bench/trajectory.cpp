// Points along flights.
#include "harness/inputs.hpp"
#include "harness/row.hpp"

#include <onager/ballistics.hpp>
#include <onager/batch/sampling.hpp>
#include <onager/batch/views.hpp>

#include <array>
#include <cstring>

namespace bench {
namespace {

using glm::vec3;
using path = onager::trajectory<vec3>;

struct flights {
    draws draw{3};
    std::vector<path> paths = many(item_count, [this] {
        return path{draw.vector<vec3>(-50, 50), draw.vector<vec3>(-20, 20), {0, -9.81F, 0}};
    });
    onager::shot<vec3> one = paths[0].until(4);
    std::vector<float> times = many(item_count, [this] { return draw.between(0, 4); });
    std::vector<vec3> ours = std::vector<vec3>(item_count), theirs = ours;
};

vec3 by_hand(const path& p, float t) {
    return p.origin + (p.velocity + p.acceleration * (0.5F * t)) * t;
}

/// The flight is copied and the output is marked, so that the compiler may vectorise the loop.
template <class Point>
BENCH_LOOP void fill(vec3* __restrict out, const flights& f, Point point) {
    const onager::shot<vec3> one = f.one;
    for (int i = 0; i < int{item_count}; ++i) {
        out[i] = point(f, one, static_cast<std::size_t>(i), static_cast<float>(i));
    }
}

#define POINT(expression)                                                                          \
    []([[maybe_unused]] const flights& f, [[maybe_unused]] const onager::shot<vec3>& one,          \
       [[maybe_unused]] std::size_t i, [[maybe_unused]] float index) { return expression; }

constexpr target twice{2, 1.3};

void copy_output(flights& f) {
    std::memcpy(f.ours.data(), f.theirs.data(), item_count * sizeof(vec3));
}

template <class Ours, class Point>
void add(const char* name, target goal, Ours ours, Point point) {
    add_row(name, goal, [=]() -> contest {
        const auto f = std::make_shared<flights>();
        // Both sides are timed on one buffer, so that neither has the luckier alignment.
        const auto plain = [=] { fill(f->ours.data(), *f, point); };
        const auto same = [=] {
            ours(*f);
            fill(f->theirs.data(), *f, point);
            return all_close(f->ours, f->theirs, 1e-5F);
        };
        return {item_count, {"", [=] { ours(*f); }}, {{"GLM loop", plain}}, same, [=] {
                    copy_output(*f);
                }};
    });
}

template <class Point>
auto singly(Point point) {
    return [point](flights& f) { fill(f.ours.data(), f, point); };
}

BENCH_LOOP void read_lazily(flights& f) {
    vec3* out = f.ours.data();
    for (const vec3 point : onager::samples(f.one, item_count)) {
        *out++ = point;
    }
}

/// The same flights with one array a component, under one gravity as particles are.
bool add_components_row() {
    const auto particle =
        POINT(by_hand({f.paths[i].origin, f.paths[i].velocity, one.acceleration}, 1.5F));
    return add_row("samples, many arcs at one time, components", twice, [=]() -> contest {
        const auto f = std::make_shared<flights>();
        const auto c = std::make_shared<std::array<std::vector<float>, 9>>();
        for (const path& p : f->paths) {
            const float parts[] = {
                p.origin.x, p.origin.y, p.origin.z, p.velocity.x, p.velocity.y, p.velocity.z,
                0,          0,          0};
            for (std::size_t k = 0; k < c->size(); ++k) {
                (*c)[k].push_back(parts[k]);
            }
        }
        const auto view = [c](std::size_t k) {
            return onager::batch::components((*c)[k], (*c)[k + 1], (*c)[k + 2]);
        };
        const auto ours = [=] {
            const auto particles =
                onager::batch::trajectories(view(0), view(3), f->one.acceleration);
            (void)onager::batch::positions_at(particles, 1.5F, view(6));
        };
        const auto plain = [=] { fill(f->theirs.data(), *f, particle); };
        const auto same = [=] {
            ours();
            plain();
            for (std::size_t i = 0; i < item_count; ++i) {
                f->ours[i] = {(*c)[6][i], (*c)[7][i], (*c)[8][i]};
            }
            return all_close(f->ours, f->theirs, 1e-5F);
        };
        return {item_count, {"", ours}, {{"GLM loop", plain}}, same, [=] { copy_output(*f); }};
    });
}

bool add_rows() {
    namespace batch = onager::batch;
    const auto at_times = POINT(by_hand(one, f.times[i]));
    const auto evenly = POINT(by_hand(one, index * (one.duration / (item_count - 1))));
    // clang-format off
    add("samples, one arc at many times", twice, [](flights& f) { (void)batch::positions_at(f.one, f.times, f.ours); }, at_times);
    add("samples, many arcs at one time, structs", twice, [](flights& f) { (void)batch::positions_at(f.paths, 1.5F, f.ours); }, POINT(by_hand(f.paths[i], 1.5F)));
    add("samples, by count, batch", twice, [](flights& f) { (void)batch::sample(f.one, f.ours); }, evenly);
    add("samples, by count, buffer", like_by_hand, [](flights& f) { (void)onager::sample(f.one, f.ours); }, evenly);
    // clang-format on
    add("samples, by count, lazy", like_by_hand, read_lazily, evenly);
    add("position at a time, single", like_by_hand, singly(POINT(one.position_at(f.times[i]))),
        at_times);
    add("position at a fraction, single", like_by_hand,
        singly(POINT(one.position_at_fraction(f.times[i]))),
        POINT(by_hand(one, f.times[i] * one.duration)));
    return true;
}

const bool added = add_components_row() && add_rows();

} // namespace
} // namespace bench
