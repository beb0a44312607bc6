// Seeded inputs for the rows, and ways to compare their answers.
#pragma once

#include <glm/glm.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

/// Keeps a timed loop in a function of its own, compiled as a user's would be.
#if defined(_MSC_VER)
#define BENCH_LOOP __declspec(noinline)
#else
#define BENCH_LOOP __attribute__((noinline))
#endif

namespace bench {

/// How many items a per-item loop covers.
inline constexpr std::size_t item_count = 4096;

class draws {
public:
    explicit draws(std::uint32_t seed) : engine_{seed} {}

    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(engine_() >> 8) * 0x1p-24F;
    }
    std::uint32_t below(std::uint32_t limit) {
        return static_cast<std::uint32_t>(engine_() % limit);
    }

    template <class V>
    V vector(float low, float high) {
        V v{};
        for (glm::length_t axis = 0; axis < V::length(); ++axis) {
            v[axis] = between(low, high);
        }
        return v;
    }

private:
    std::mt19937 engine_;
};

template <class Make>
auto many(std::size_t count, Make make) {
    std::vector<decltype(make())> items(count);
    std::generate(items.begin(), items.end(), make);
    return items;
}

/// Whether each of `ours` is within `tolerance` times `1 + |theirs|` of its counterpart.
template <class V>
bool all_close(const std::vector<V>& ours, const std::vector<V>& theirs, float tolerance) {
    return std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end(), [=](V a, V b) {
        return glm::distance(a, b) <= tolerance * (1 + glm::length(b));
    });
}

} // namespace bench
