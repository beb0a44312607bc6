// What the tests share: seeded draws, comparisons, and a way to see assertions fire.
// Include it before any Onager header.
#pragma once

namespace test {
/// Fails the running test, unless `assertions_in` is listening.
void on_assert(const char* message) noexcept;
} // namespace test

#define ONAGER_ASSERT(condition, message) ((condition) ? void() : ::test::on_assert(message))

#include <onager/core/error.hpp>

#include <doctest/doctest.h>
#include <glm/glm.hpp>

#include <cmath>
#include <cstdint>
#include <limits>
#include <random>

namespace onager {
inline doctest::String toString(error cause) {
    return describe(cause);
}
} // namespace onager

template <glm::length_t N, class T, glm::qualifier Q>
struct doctest::StringMaker<glm::vec<N, T, Q>> {
    static String convert(const glm::vec<N, T, Q>& v) {
        String text = "(";
        for (glm::length_t axis = 0; axis < N; ++axis) {
            text += toString(v[axis]) + (axis + 1 < N ? ", " : ")");
        }
        return text;
    }
};

namespace test {

template <class T>
inline constexpr T nan = std::numeric_limits<T>::quiet_NaN();
template <class T>
inline constexpr T inf = std::numeric_limits<T>::infinity();

/// Points at the counter of `assertions_in` while that runs.
inline int* assertion_counter = nullptr;

/// How many times `ONAGER_ASSERT` fails while `misuse` runs.
template <class F>
int assertions_in(F misuse) {
    int count = 0;
    assertion_counter = &count;
    misuse();
    assertion_counter = nullptr;
    return count;
}

/// The oracles' precision.
using exact = long double;
template <class V>
using exact_vec = glm::vec<V::length(), exact>;

/// Equal to `expected` within `tolerance` times `1 + |expected|`.
inline doctest::Approx about(double expected, double tolerance = 1e-9) {
    return doctest::Approx(expected).epsilon(tolerance);
}

/// Whether `|v - expected|` is within `tolerance` times `1 + |expected|`.
template <class V>
bool close_to(const V& v, const glm::vec<V::length(), double>& expected, double tolerance = 1e-9) {
    return glm::distance(glm::vec<V::length(), double>(v), expected) <=
           tolerance * (1 + glm::length(expected));
}

/// The same numbers on every platform, which the standard's distributions do not promise.
class draws {
public:
    explicit draws(std::uint64_t seed) : engine_{seed} {}

    std::uint64_t bits() { return engine_(); }

    /// From `low` to `high`, both included.
    int integer(int low, int high) {
        return low + static_cast<int>(bits() % static_cast<std::uint64_t>(high - low + 1));
    }
    double between(double low, double high) {
        return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53;
    }
    /// From 10^low to 10^high, evenly in the exponent.
    double decades(double low, double high) { return std::pow(10.0, between(low, high)); }

    template <class V>
    V vector(double low, double high) {
        return each<V>([&] { return between(low, high); });
    }
    /// Whole coordinates, so that shapes often touch and sums are exact.
    template <class V>
    V grid_point(int low, int high) {
        return each<V>([&] { return integer(low, high); });
    }
    /// A vector of this length, in any direction.
    template <class V>
    V of_length(double length) {
        return V(glm::normalize(vector<glm::vec<V::length(), double>>(-1, 1)) * length);
    }

private:
    template <class V, class Draw>
    V each(Draw draw) {
        V v{};
        for (glm::length_t axis = 0; axis < V::length(); ++axis) {
            v[axis] = static_cast<typename V::value_type>(draw());
        }
        return v;
    }

    std::mt19937_64 engine_;
};

} // namespace test
