// What a cast reports.
#pragma once

#include <onager/core/vector_traits.hpp>
#include <onager/geometry/aabb.hpp>

namespace onager {

/// What every cast reports of its first contact.
template <class V>
struct hit {
    /// When: in lengths of a ray's direction, or as a fraction of a segment or a sweep. Never
    /// negative.
    detail::real_of<V> t;
    /// The obstacle's outward unit normal. At an edge or a corner of a box it is that of the lowest
    /// axis. After a start inside it is the shortest way out.
    V normal;
    /// Whether the cast began strictly inside the obstacle. `t` is then 0.
    bool started_inside;
    /// How many faces were reached at `t`: 1 for a face or a round shape, more for an edge or a
    /// corner, and 0 when the cast did not come from outside.
    int faces;
};

/// The hit of a moving point.
template <class V>
struct point_hit : hit<V> {
    V point; ///< Where. On a box it lies exactly on the face, unless the cast started inside.
};

/// The hit of a moving box.
template <class V>
struct box_hit : hit<V> {
    aabb<V> box; ///< The mover at `t`: exactly touching the obstacle, unless it started inside.
};

namespace detail {

template <class L, class Count>
ONAGER_INLINE constexpr mask_of<L> comes_before(const L& t, const Count& faces, const L& other_t,
                                                const Count& other_faces) noexcept {
    return t < other_t || (t == other_t && faces < other_faces);
}

} // namespace detail

/// The order in which to choose among hits: the earlier, and at the same time a face before a
/// corner, so that a box sliding over tiles does not catch on their seams.
template <class V>
[[nodiscard]] constexpr bool comes_before(const hit<V>& a, const hit<V>& b) noexcept {
    return detail::comes_before(a.t, a.faces, b.t, b.faces);
}

} // namespace onager
