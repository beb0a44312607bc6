// Scenes that are hard on a broad phase: thin, curved, skewed and wildly mixed in size.
#pragma once

#include "scenes.hpp"

#include <cmath>
#include <cstddef>

namespace bench::scenes {

/// `make(random)` gives each box.
template <class Make>
auto drawn(std::size_t count, Make make) {
    draws random{11};
    return many(count, [&] { return make(random); });
}

inline glm::vec2 heading(float radians) {
    return {std::cos(radians), std::sin(radians)};
}

/// Long thin boxes, half of them lying and half standing.
inline boxes<glm::vec2> needles(std::size_t count) {
    return drawn(count, [&](draws& random) {
        glm::vec2 size{random.between(0.5F, 2)};
        size[static_cast<int>(random.below(2))] = random.between(100, 1000);
        return box_at(random.vector<glm::vec2>(0, 10 * side_for(count)), size);
    });
}

/// The same along three axes.
inline boxes<glm::vec3> girders(std::size_t count) {
    const float side = 140 * std::cbrt(static_cast<float>(count));
    return drawn(count, [&](draws& random) {
        auto size = random.vector<glm::vec3>(2, 10);
        size[static_cast<int>(random.below(3))] = random.between(100, 1000);
        return box_at(random.vector<glm::vec3>(0, side), size);
    });
}

inline boxes<glm::vec2> ring(std::size_t count) {
    return drawn(count, [&](draws& random) {
        const float radius = static_cast<float>(count) + random.between(0, 30);
        const glm::vec2 center = radius * heading(random.between(0, 6.2831853F));
        return box_at(center, random.vector<glm::vec2>(4, 16));
    });
}

/// The surface of a sphere.
inline boxes<glm::vec3> shell(std::size_t count) {
    return drawn(count, [&](draws& random) {
        const glm::vec3 way{gaussian(random), gaussian(random), gaussian(random)};
        return box_at(glm::normalize(way) * (side_for(count) / 4), random.vector<glm::vec3>(4, 16));
    });
}

inline boxes<glm::vec3> diagonal(std::size_t count) {
    return drawn(count, [&](draws& random) {
        const glm::vec3 center{random.between(0, 5 * static_cast<float>(count))};
        return box_at(center, random.vector<glm::vec3>(4, 16));
    });
}

/// Sides from 0.1 to 1,000, with each doubling of size a third as common.
inline boxes<glm::vec2> all_sizes(std::size_t count) {
    return drawn(count, [&](draws& random) {
        const float size = std::min(0.1F * std::pow(1 - random.between(0, 1), -0.63F), 1000.F);
        const auto center = random.vector<glm::vec2>(0, side_for(count) / 20);
        return box_at(center, size * random.vector<glm::vec2>(0.5F, 1.5F));
    });
}

/// Each side is drawn by itself, evenly in its exponent, from 0.1 to 1,000.
inline boxes<glm::vec3> all_shapes(std::size_t count) {
    const float side = 250 * std::cbrt(static_cast<float>(count));
    return drawn(count, [&](draws& random) {
        const auto center = random.vector<glm::vec3>(0, side);
        return box_at(center, glm::pow(glm::vec3{10}, random.vector<glm::vec3>(-1, 3)));
    });
}

/// Boxes grow with their distance from the middle, over five decades, so no cell size suits them.
inline boxes<glm::vec2> vortex(std::size_t count) {
    return drawn(count, [&](draws& random) {
        const float radius = std::pow(10.F, random.between(2, 7));
        const glm::vec2 center = radius * heading(random.between(0, 6.2831853F));
        return box_at(center, random.vector<glm::vec2>(40, 160) * (radius / side_for(count)));
    });
}

/// Half the boxes are a swarm, in a corner of another swarm a thousand times its size.
inline boxes<glm::vec2> two_scales(std::size_t count) {
    return drawn(count, [&](draws& random) {
        const float scale = random.below(2) == 0 ? 1 : 1000;
        const auto center = random.vector<glm::vec2>(0, side_for(count / 2));
        return box_at(scale * center, scale * random.vector<glm::vec2>(4, 16));
    });
}

/// Density falls steeply from a crowded middle, out to far strays.
inline boxes<glm::vec3> galaxy(std::size_t count) {
    const float core = 8 * std::cbrt(static_cast<float>(count));
    return drawn(count, [&](draws& random) {
        const glm::vec3 way{gaussian(random), gaussian(random), gaussian(random)};
        const glm::vec3 center = way * (core / random.between(0.001F, 1));
        return box_at(center, random.vector<glm::vec3>(4, 16));
    });
}

} // namespace bench::scenes
