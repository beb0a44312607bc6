// Seeded scenes of boxes, for the broad phase and the world.
#pragma once

#include "harness/inputs.hpp"

#include <onager/geometry/aabb.hpp>

#include <glm/glm.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace bench::scenes {

template <class V>
using boxes = std::vector<onager::aabb<V>>;

template <class V>
onager::aabb<V> box_at(const V& center, const V& size) {
    return {center - size / 2.F, center + size / 2.F};
}

/// The side of the square that gives `count` small boxes the swarm's density.
inline float side_for(std::size_t count) {
    return 20 * std::sqrt(static_cast<float>(count));
}

/// A normal deviate, by the Box-Muller transform.
inline float gaussian(draws& random) {
    const float radius = std::sqrt(-2 * std::log(1 - random.between(0, 1)));
    return radius * std::cos(random.between(0, 6.2831853F));
}

/// Boxes with sides from `least` to `most`, spread evenly from the origin to `field`.
template <class V>
boxes<V> scattered(std::size_t count, V field, float least, float most, std::uint32_t seed) {
    draws random{seed};
    return many(count, [&] {
        const V center = random.vector<V>(0, 1) * field;
        return box_at(center, random.vector<V>(least, most));
    });
}

inline boxes<glm::vec2> swarm(std::size_t count) {
    return scattered(count, glm::vec2{side_for(count)}, 4, 16, 1);
}

/// 32 Gaussian clusters, far apart.
inline boxes<glm::vec2> clusters(std::size_t count) {
    draws random{2};
    const float side = side_for(count);
    const auto centers = many(32, [&] { return random.vector<glm::vec2>(0, 50 * side); });
    return many(count, [&] {
        const glm::vec2 offset{gaussian(random), gaussian(random)};
        const glm::vec2 center = centers[random.below(32)] + offset * (side / 20);
        return box_at(center, random.vector<glm::vec2>(4, 16));
    });
}

/// The swarm, with 0.9% large boxes and 0.1% giants.
inline boxes<glm::vec2> mixed(std::size_t count) {
    draws random{3};
    const float side = side_for(count);
    return many(count, [&] {
        const auto center = random.vector<glm::vec2>(0, side);
        const std::uint32_t kind = random.below(1000);
        if (kind == 0) return box_at(center, random.vector<glm::vec2>(side / 4, side));
        if (kind < 10) return box_at(center, random.vector<glm::vec2>(64, 256));
        return box_at(center, random.vector<glm::vec2>(4, 16));
    });
}

inline boxes<glm::vec2> column(std::size_t count) {
    return scattered(count, glm::vec2{200, 2 * static_cast<float>(count)}, 4, 16, 4);
}

/// The two sets of the shooter scene.
inline boxes<glm::vec2> monsters(std::size_t count = 500) {
    return scattered(count, glm::vec2{1920, 1080}, 24, 48, 5);
}
inline boxes<glm::vec2> bullets(std::size_t count = 19'500) {
    return scattered(count, glm::vec2{1920, 1080}, 4, 8, 6);
}

inline boxes<glm::vec3> cube(std::size_t count) {
    const float side = 4096 * std::cbrt(static_cast<float>(count) / 10'000);
    return scattered(count, glm::vec3{side}, 0, 254, 7);
}

/// The swarm on the xz plane, in boxes 1 thick at heights from 0 to 10.
inline boxes<glm::vec3> ground(std::size_t count) {
    const float side = side_for(count);
    auto scene = scattered(count, glm::vec3{side, 10, side}, 4, 16, 8);
    for (auto& box : scene) {
        box.min.y = box.center().y;
        box.max.y = box.min.y + 1;
    }
    return scene;
}

/// Moves every box up to 2 units an axis each frame. Each stays within 8 units of where it began,
/// so the scene keeps its shape however long it runs, and no frame repeats.
template <class V>
class motion {
public:
    explicit motion(const boxes<V>& start, std::uint32_t seed = 9) : home_{start} {
        draws random{seed};
        offsets_ = many(start.size(), [&] { return random.vector<V>(-6, 6); });
        velocities_ = many(start.size(), [&] { return random.vector<V>(-2, 2); });
    }

    void advance(boxes<V>& scene) {
        for (std::size_t i = 0; i < scene.size(); ++i) {
            const V ahead = glm::abs(offsets_[i] + velocities_[i]);
            velocities_[i] *= 1.F - 2.F * V(glm::greaterThan(ahead, V(8))); // bounces
            offsets_[i] += velocities_[i];
            scene[i] = {home_[i].min + offsets_[i], home_[i].max + offsets_[i]};
        }
    }

private:
    boxes<V> home_;
    std::vector<V> offsets_;
    std::vector<V> velocities_;
};

} // namespace bench::scenes
