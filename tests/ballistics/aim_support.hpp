// Flights in long double that share no code with the library.
#pragma once

#include "support.hpp"

#include <onager/ballistics.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace aiming {

using real = test::exact;
using exact = glm::vec<3, real>;

template <class V>
constexpr real ulp = static_cast<real>(std::numeric_limits<onager::scalar_of<V>>::epsilon());

template <class T>
real wide(T x) {
    return static_cast<real>(x);
}
template <glm::length_t N, class T>
exact wide(const glm::vec<N, T>& v) {
    return {wide(v.x), wide(v.y), N == 3 ? wide(v[N - 1]) : 0};
}
inline real inner(const exact& a, const exact& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline real norm(const exact& v) {
    return std::sqrt(inner(v, v));
}

template <class V>
exact place(const onager::trajectory<V>& path, real t) {
    return wide(path.origin) + wide(path.velocity) * t + wide(path.acceleration) * (t * t / 2);
}
template <class V>
exact pace(const onager::trajectory<V>& path, real t) {
    return wide(path.velocity) + wide(path.acceleration) * t;
}

/// The size of the terms that add up to `place`, which rounding is relative to.
template <class V>
real travel(const onager::trajectory<V>& path, real t) {
    return norm(wide(path.origin)) + norm(wide(path.velocity)) * t +
           norm(wide(path.acceleration)) * t * t / 2;
}

/// How far a shot lands from `target`, in ulps of its travel.
template <class V>
real miss_of(const onager::shot<V>& flight, const exact& target) {
    const real t = wide(flight.duration);
    return norm(place(flight, t) - target) / travel(flight, t) / ulp<V>;
}

/// How far inside a box a point is; negative outside.
template <class V>
real depth_in(const onager::aabb<V>& box, const exact& p) {
    real depth = test::inf<real>;
    for (glm::length_t k = 0; k < V::length(); ++k) {
        depth = std::min({depth, p[k] - wide(box.min[k]), wide(box.max[k]) - p[k]});
    }
    return depth;
}

/// Equal to a value given to ten places.
inline doctest::Approx about(double value) {
    return test::about(value, 1e-10);
}

struct draws : test::draws {
    using test::draws::draws;

    template <class V>
    V within(double size) {
        return vector<V>(-size, size);
    }
};

} // namespace aiming
