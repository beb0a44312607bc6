// Flights worked out the slow, plain way, to check the library's against.
#pragma once

#include "../support.hpp"

#include <onager/ballistics.hpp>

#include <algorithm>
#include <vector>

namespace test {

template <class V>
using wide = glm::vec<V::length(), double>;

template <class W>
struct body {
    W position;
    W velocity;
    double covered = 0; ///< The distance over the ground.
    double through_air = 0;
};

/// Classical Runge-Kutta in small steps, under the drag -(linear + quadratic |v - w|)(v - w).
template <class W>
body<W> integrate(W velocity, W gravity, double linear, double quadratic, W wind, double duration,
                  double fineness = 0.01) {
    const auto pull = [&](W v) {
        return gravity - (v - wind) * (linear + quadratic * glm::distance(v, wind));
    };
    body<W> now{W(0), velocity};
    for (double left = duration; left > 0;) {
        const W v1 = now.velocity;
        const double rate = linear + quadratic * glm::distance(v1, wind) +
                            std::sqrt(quadratic * glm::length(gravity)) + 1 / duration;
        const double h = std::min(left, fineness / rate);
        const W v2 = v1 + pull(v1) * (h / 2);
        const W v3 = v1 + pull(v2) * (h / 2);
        const W v4 = v1 + pull(v3) * h;
        const auto sum = [h](auto a, auto b, auto c, auto d) {
            return (a + (b + c) * 2.0 + d) * (h / 6);
        };
        now.position += sum(v1, v2, v3, v4);
        now.velocity += sum(pull(v1), pull(v2), pull(v3), pull(v4));
        now.covered += sum(glm::length(v1), glm::length(v2), glm::length(v3), glm::length(v4));
        now.through_air += h * glm::distance(v2, wind);
        left -= h;
    }
    return now;
}

template <class V>
body<wide<V>> integrate(const onager::flight<V, onager::linear_drag<V>>& path, double t) {
    using W = wide<V>;
    return integrate(W(path.velocity), W(path.gravity), static_cast<double>(path.model.rate), 0,
                     W(path.model.wind), t);
}

template <class V>
body<wide<V>> integrate(const onager::flight<V, onager::quadratic_drag<V>>& path, double t,
                        double fineness = 0.01) {
    using W = wide<V>;
    return integrate(W(path.velocity), W(path.gravity), 0,
                     static_cast<double>(path.model.coefficient), W(path.model.wind), t, fineness);
}

/// How far a flight really ends from its `end`, as a share of its length.
template <class Flight, class... Fineness>
double miss_of(const Flight& path, Fineness... fineness) {
    using W = wide<typename Flight::vector>;
    const auto landed = integrate(path, static_cast<double>(path.duration), fineness...);
    return glm::distance(W(path.origin) + landed.position, W(path.end)) /
           std::max(landed.covered, landed.through_air);
}

/// In degrees, with up against `gravity`.
template <class V>
double elevation_of(V velocity, V gravity) {
    const wide<V> v(velocity);
    const wide<V> up = -glm::normalize(wide<V>(gravity));
    return glm::degrees(std::atan2(glm::dot(v, up), glm::distance(v, up * glm::dot(v, up))));
}

} // namespace test
