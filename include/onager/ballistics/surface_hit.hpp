// The hit of a flight on a plane or a sphere, from its facts in double.
#pragma once

#include <onager/ballistics/cast_arc.hpp>
#include <onager/ballistics/wide.hpp>

#include <optional>

namespace onager::detail {

/// The hit at time `t` on a surface, at `point`. That is rounded to the side where `is_inside` is
/// false, so that a flight can go on from it. `size` is the scale of the numbers in that test.
template <class V, glm::length_t N, class Inside>
ONAGER_INLINE std::optional<arc_hit<V>>
surface_hit(const parabola<vec<N, double>>& path, double t, const vec<N, double>& point,
            const vec<N, double>& normal, double size, Inside is_inside) noexcept {
    using T = scalar_of<V>;
    vec<N, double> velocity = path.velocity_at(t);
    if (!fits<T>(point) || !fits<T>(velocity)) return std::nullopt;
    vec<N, T> rounded = convert<T>(point);
    double push = static_cast<double>(epsilon<T>) / 4 * size;
    for (int tries = 0; tries < 8 && is_inside(rounded) && fits<T>(point + normal * push);
         ++tries) {
        rounded = convert<T>(point + normal * push);
        push *= 2;
    }
    return arc_hit<V>{{{static_cast<T>(t), from_wide<V>(normal), false, 1}, from_vec<V>(rounded)},
                      from_wide<V>(velocity)};
}

template <class V>
arc_hit<V> hit_from_inside(const trajectory<V>& path, const vec_for<V, double>& normal) noexcept {
    return {{{0, from_wide<V>(normal), true, 0}, path.origin}, path.velocity};
}

} // namespace onager::detail
