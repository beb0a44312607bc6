// What the parts of the hash program share: the hash, and inputs that are the same everywhere.
//
// The order in which a call's arguments are worked out varies with the compiler, so every draw is
// a statement of its own, or stands between braces.
#pragma once

#include <onager/core/result.hpp>
#include <onager/geometry.hpp>

#include <glm/glm.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace hashes {

/// FNV-1a, over the bits of numbers. A compound value goes in by an overload of `feed`.
struct digest {
    std::uint64_t value = 0xCBF29CE484222325;
    std::uint64_t numbers = 0;

    template <class... Values>
    void add(const Values&... values) {
        (feed(*this, values), ...);
    }
};

/// One digest for each line of the output.
using digests = std::map<std::string, digest>;

void solvers(digests& out);
void batch_solvers(digests& out);
void casts(digests& out);
void broad_phase(digests& out);
void replay(digests& out);

template <class T>
std::enable_if_t<std::is_arithmetic_v<T> || std::is_enum_v<T>> feed(digest& hash, T number) {
    std::uint64_t bits = 0; // always this wide, since `std::size_t` is not
    std::memcpy(&bits, &number, sizeof number);
    for (int shift = 0; shift < 64; shift += 8) {
        hash.value = (hash.value ^ (bits >> shift & 0xFF)) * 0x100000001B3;
    }
    ++hash.numbers;
}
template <glm::length_t N, class T>
void feed(digest& hash, const glm::vec<N, T>& v) {
    for (glm::length_t axis = 0; axis < N; ++axis) {
        hash.add(v[axis]);
    }
}
template <class V>
void feed(digest& hash, const onager::aabb<V>& box) {
    hash.add(box.min, box.max);
}
template <class T>
void feed(digest& hash, const std::optional<T>& value) {
    hash.add(value.has_value());
    if (value) hash.add(*value);
}
template <class T>
void feed(digest& hash, const onager::result<T>& value) {
    hash.add(value.error());
    if constexpr (!std::is_void_v<T>) {
        if (value) hash.add(*value);
    }
}
template <class T>
void feed(digest& hash, const std::vector<T>& values) {
    for (const T& value : values) {
        hash.add(value);
    }
}

/// Vectors `V` and their scalars, from integer arithmetic and one rounding.
template <class V>
class draws {
public:
    using scalar = typename V::value_type;

    /// From 0 to `count - 1`, by SplitMix64.
    std::uint32_t below(std::uint32_t count) {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return static_cast<std::uint32_t>((bits ^ bits >> 31) % count);
    }

    /// A quarter are whole, so that shapes touch and answers tie.
    scalar between(int low, int high) {
        const auto width = static_cast<std::uint32_t>(high - low);
        const std::uint32_t parts = below(4) == 0 ? 1 : 1009;
        return static_cast<scalar>(low + static_cast<double>(below(width * parts + 1)) / parts);
    }

    V vector(int low, int high) {
        V v{};
        for (glm::length_t axis = 0; axis < V::length(); ++axis) {
            v[axis] = between(low, high);
        }
        return v;
    }

    onager::aabb<V> box(int reach, int largest) {
        const V corner = vector(-reach, reach);
        return {corner, corner + vector(0, largest)};
    }

    template <class Draw>
    auto many(std::size_t count, Draw draw) {
        std::vector<decltype(draw())> values;
        while (values.size() < count) {
            values.push_back(draw());
        }
        return values;
    }

private:
    std::uint64_t state_ = 0;
};

/// The digests of one vector type: `of["sweep"]` is the line "sweep 2D float".
template <class V>
struct section {
    digests& all;

    digest& operator[](const char* name) const {
        const char* scalar = sizeof(typename V::value_type) == 4 ? "D float" : "D double";
        return all[std::string{name} + ' ' + std::to_string(V::length()) + scalar];
    }
};

/// Calls `run(section)` for vectors that cover both dimensions and both precisions.
template <class Run>
void for_each_vector(digests& out, Run run) {
    run(section<glm::vec2>{out});
    run(section<glm::vec3>{out});
    run(section<glm::dvec3>{out});
}

} // namespace hashes
