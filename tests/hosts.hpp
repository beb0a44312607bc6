// Vector types in the styles of other engines.
#pragma once

#include "support.hpp"

#include <onager/core/vector_traits.hpp>

namespace test {

struct plain2 {
    float x, y;
};

struct capitals3 {
    double X, Y, Z;
};

/// Getters, and a fourth scalar of padding.
class getters3 {
public:
    getters3() = default;
    constexpr getters3(float x, float y, float z) : data_{x, y, z, 0} {}
    [[nodiscard]] constexpr const float& x() const { return data_[0]; }
    [[nodiscard]] constexpr const float& y() const { return data_[1]; }
    [[nodiscard]] constexpr const float& z() const { return data_[2]; }
    [[nodiscard]] constexpr const float& w() const { return data_[3]; }

private:
    float data_[4]{};
};

/// The right size for packing, but in the wrong order.
struct backwards2 {
    float y, x;
};

/// Nothing to detect, and no default constructor.
struct opaque2 {
    opaque2(float first, float second) : east{first}, north{second} {}
    float east, north;
};

} // namespace test

template <>
struct onager::vector_traits<test::opaque2> {
    using scalar = float;
    static constexpr int dimension = 2;
    static float get(const test::opaque2& v, int axis) { return axis == 0 ? v.east : v.north; }
    static test::opaque2 make(float x, float y) { return {x, y}; }
};
