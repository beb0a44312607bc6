// The exact first hit of a flight on a box.
#pragma once

#include <onager/ballistics/arc_bounds.hpp>
#include <onager/ballistics/arc_slabs.hpp>
#include <onager/geometry/hit.hpp>

#include <optional>

namespace onager {

/// The hit of a flight. Its `t` is the time since the launch, and its `point` is where the
/// trajectory is then: for a projectile with a size, that is its origin and not the contact.
template <class V>
struct arc_hit : point_hit<V> {
    V velocity; ///< The velocity on impact.
};

namespace detail {

/// The normals of all the faces that a flight reaches as it hits, added up.
template <glm::length_t N, class T>
ONAGER_INLINE vec<N, T> entry_normals(const arc_passage<N, T>& through) noexcept {
    const T t = through.time();
    const auto facing = [t](T enter, T side) { return enter == t ? with_sign(T{1}, side) : T{0}; };
    return each_axis(facing, through.enter, through.side);
}

/// Puts a point exactly on the faces of `box` whose normals add up to `normals`.
template <glm::length_t N, class T>
ONAGER_INLINE vec<N, T> onto_faces(const vec<N, T>& point, const vec<N, T>& normals,
                                   const bounds<N, T>& box) noexcept {
    const auto onto = [](T p, T normal, T lo, T hi) {
        return normal == 0 ? p : normal < 0 ? lo : hi;
    };
    return each_axis(onto, point, normals, box.lo, box.hi);
}

/// Describes a passage that hits.
template <class V, glm::length_t N, class T>
ONAGER_INLINE arc_hit<V> arc_hit_of(const arc_mover<N, T>& m, const bounds<N, T>& obstacle,
                                    const arc_passage<N, T>& through) noexcept {
    const T t = through.time();
    const int faces = static_cast<int>(through.faces());
    V velocity = from_vec<V>(m.path.velocity_at(t));
    if (faces == 0) {
        way_out<N, T> way = shortest_way_out({m.path.origin, m.path.origin}, obstacle);
        return {{{t, from_vec<V>(way.normal), way.depth > 0, 0}, from_vec<V>(m.path.origin)},
                velocity};
    }
    vec<N, T> normals = entry_normals(through);
    vec<N, T> rounded = clamp_to(obstacle, m.path.position_at(t));
    vec<N, T> point = onto_faces(rounded, normals, obstacle);
    return {{{t, from_vec<V>(first_axis_of(normals)), false, faces}, from_vec<V>(point)}, velocity};
}

template <class V, glm::length_t N, class T>
ONAGER_INLINE std::optional<arc_hit<V>> cast_exactly(const arc_mover<N, T>& m,
                                                     const bounds<N, T>& obstacle) noexcept {
    if (window_of(m.path, m.limit, obstacle).is_empty()) return std::nullopt;
    arc_passage<N, T> through = pass(m, obstacle);
    if (!through.hits || !is_valid(m)) return std::nullopt;
    return arc_hit_of<V>(m, obstacle, through);
}

/// Whether gravity lies along the axis `Up`. Zeros are told by bits, so NaN is none.
template <glm::length_t Up, glm::length_t N, class T>
ONAGER_INLINE bool pulls_along(const vec<N, T>& a) noexcept {
    using word = typename encoding<T>::word;
    const word others = bits_as<word>(a[(Up + 1) % N]) | bits_as<word>(a[(Up + N - 1) % N]);
    return (others & encoding<T>::magnitude) == 0 && a[Up] != 0;
}

/// The same flight, but with zeros that the compiler can see.
template <glm::length_t Up, glm::length_t N, class T>
ONAGER_INLINE arc_mover<N, T> upright(const arc_mover<N, T>& m) noexcept {
    vec<N, T> pull(T{0});
    pull[Up] = m.path.acceleration[Up];
    return {{m.path.origin, m.path.velocity, pull}, m.limit};
}

/// The usual kinds of gravity each get a copy of the test, with the other cases compiled out.
template <class V, glm::length_t N, class T>
ONAGER_INLINE std::optional<arc_hit<V>> cast_flight(const arc_mover<N, T>& m,
                                                    const bounds<N, T>& obstacle) noexcept {
    if (pulls_along<1>(m.path.acceleration)) return cast_exactly<V>(upright<1>(m), obstacle);
    if constexpr (N == 3) {
        if (pulls_along<2>(m.path.acceleration)) return cast_exactly<V>(upright<2>(m), obstacle);
    }
    return cast_exactly<V>(m, obstacle);
}

/// The shape of a projectile with no size.
template <class V>
ONAGER_INLINE aabb<V> point_shape() noexcept {
    const V zero = from_vec<V>(vec_for<V>(scalar_of<V>{0}));
    return {zero, zero};
}

/// Where the origin of `shape` is when `shape` meets `obstacle`. Both must be valid.
template <glm::length_t N, class T>
ONAGER_INLINE bounds<N, T> grown_by(const bounds<N, T>& shape,
                                    const bounds<N, T>& obstacle) noexcept {
    return {obstacle.lo - shape.hi, obstacle.hi - shape.lo};
}

} // namespace detail

/// The first contact of a point that follows `path` with `box`, from time 0 up to `max_time`, which
/// may be infinite. Gravity may point any way, or be zero.
///
/// Only motion that would penetrate is a hit: sliding along a face, leaving it, brushing it and
/// ending exactly in touch are not. A start strictly inside hits at t = 0, with `started_inside`
/// set. It misses when the box is invalid, the path is not finite, or `max_time` is negative or
/// NaN.
template <class V>
[[nodiscard]] ONAGER_INLINE std::optional<arc_hit<V>>
cast_arc(const aabb<V>& box, const detail::same_as<trajectory<V>>& path,
         detail::real_of<V> max_time) noexcept {
    return detail::cast_flight<V>(detail::arc_mover_of(path, max_time), detail::to_bounds(box));
}

/// `cast_arc` for a projectile that is a box. `shape` is measured from the point that follows
/// `path`, so a centred one runs from minus its half size to plus it. An invalid one misses.
template <class V>
[[nodiscard]] std::optional<arc_hit<V>>
cast_arc(const aabb<V>& box, const detail::same_as<trajectory<V>>& path,
         detail::real_of<V> max_time, const aabb<V>& shape) noexcept {
    if (!is_valid(box) || !is_valid(shape)) return std::nullopt;
    return detail::cast_flight<V>(
        detail::arc_mover_of(path, max_time),
        detail::grown_by(detail::to_bounds(shape), detail::to_bounds(box)));
}

} // namespace onager
