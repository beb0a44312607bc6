// The axis-aligned box, and the ways to make one from another.
#pragma once

#include <onager/core/assert.hpp>
#include <onager/core/vec.hpp>
#include <onager/geometry/bounds.hpp>
#include <onager/geometry/saturate.hpp>

namespace onager {

template <class V>
struct aabb;

namespace detail {

template <class V>
using bounds_for = bounds<dimension_of<V>, scalar_of<V>>;

template <class V>
ONAGER_INLINE constexpr bounds_for<V> to_bounds(const aabb<V>& box) noexcept {
    return {detail::as_vec(box.min), detail::as_vec(box.max)};
}

template <class V>
ONAGER_INLINE constexpr aabb<V> from_bounds(const bounds_for<V>& box) noexcept {
    return {from_vec<V>(box.lo), from_vec<V>(box.hi)};
}

/// A NaN in either corner reaches the box and invalidates it: `minimum` keeps one in `b`.
template <class V>
constexpr aabb<V> spanned_by(const vec_for<V>& a, const vec_for<V>& b) noexcept {
    if (!unless_nan(all_at_most(a, a), a, b)) return from_bounds<V>({a, b});
    return from_bounds<V>({minimum(a, b), maximum(a, b)});
}

} // namespace detail

/// An axis-aligned box in 2D or 3D, of floats, doubles or integers.
///
/// Bounds may be infinite, and a box may be flat. One that holds a NaN, or whose `min` exceeds its
/// `max` on some axis, is invalid: every predicate and cast misses it. The named constructors put
/// the corners in order. Integer arithmetic on boxes stops at the type's limits.
template <class V>
struct aabb {
    V min; ///< The corner with the least coordinates.
    V max; ///< The corner with the greatest.

    /// The box between two opposite corners, in any order.
    [[nodiscard]] static constexpr aabb from_corners(const V& a, const V& b) noexcept {
        return detail::spanned_by<V>(detail::to_vec(a), detail::to_vec(b));
    }

    /// The box from `position` to `position + size`. A negative size extends backwards.
    [[nodiscard]] static constexpr aabb from_position_size(const V& position,
                                                           const V& size) noexcept {
        auto corner = detail::to_vec(position);
        return detail::spanned_by<V>(corner, detail::saturating_add(corner, detail::to_vec(size)));
    }

    /// The box that extends `half_size` each way from `center`. The size's sign is ignored.
    [[nodiscard]] static constexpr aabb from_center_half_size(const V& center,
                                                              const V& half_size) noexcept {
        auto middle = detail::to_vec(center);
        auto half = detail::to_vec(half_size);
        return detail::spanned_by<V>(detail::saturating_subtract(middle, half),
                                     detail::saturating_add(middle, half));
    }

    /// `max - min`.
    [[nodiscard]] constexpr V size() const noexcept {
        return detail::from_vec<V>(
            detail::saturating_subtract(detail::to_vec(max), detail::to_vec(min)));
    }

    /// The middle. Integers round down.
    [[nodiscard]] constexpr V center() const noexcept {
        return detail::from_vec<V>(detail::halfway(detail::to_vec(min), detail::to_vec(max)));
    }

    /// Whether all bounds are equal.
    friend constexpr bool operator==(const aabb& a, const aabb& b) noexcept {
        return detail::to_vec(a.min) == detail::to_vec(b.min) &&
               detail::to_vec(a.max) == detail::to_vec(b.max);
    }
    friend constexpr bool operator!=(const aabb& a, const aabb& b) noexcept { return !(a == b); }
};

template <class V>
aabb(V, V) -> aabb<V>;

/// False for a box that is inverted or holds a NaN.
template <class V>
[[nodiscard]] constexpr bool is_valid(const aabb<V>& box) noexcept {
    return detail::is_valid(detail::to_bounds(box));
}

// Where a call takes either a shape or a point, the shape has a vector type `W` of its own, or else
// `{1, 2}` could be read as a shape with its last fields left out.

/// The smallest box around both. An invalid box counts as empty, so it gives the other.
template <class V, class W>
[[nodiscard]] constexpr aabb<V> merge(const aabb<V>& a, const aabb<W>& b) noexcept {
    if (!is_valid(b)) return a;
    if (!is_valid(a)) return detail::from_bounds<V>(detail::to_bounds(b));
    auto p = detail::to_bounds(a);
    auto q = detail::to_bounds(b);
    return detail::from_bounds<V>({detail::minimum(p.lo, q.lo), detail::maximum(p.hi, q.hi)});
}

/// The smallest box around a box and a point.
template <class V>
[[nodiscard]] constexpr aabb<V> merge(const aabb<V>& box,
                                      const detail::same_as<V>& point) noexcept {
    return onager::merge(box, aabb<V>{point, point});
}

/// The box with each face moved outwards by that axis's `margin`. A negative margin shrinks it,
/// down to its centre and no further. An invalid box comes back unchanged.
template <class V>
[[nodiscard]] constexpr aabb<V> expand(const aabb<V>& box,
                                       const detail::same_as<V>& margin) noexcept {
    if (!is_valid(box)) return box;
    auto old = detail::to_bounds(box);
    auto by = detail::to_vec(margin);
    auto lo = detail::saturating_subtract(old.lo, by);
    auto hi = detail::saturating_add(old.hi, by);
    if (detail::all_at_most(lo, hi)) return detail::from_bounds<V>({lo, hi});

    auto middle = detail::halfway(old.lo, old.hi);
    const auto unless_crossed = [](auto face, auto low, auto high, auto centre) {
        return low > high ? centre : face;
    };
    return detail::from_bounds<V>({detail::each_axis(unless_crossed, lo, lo, hi, middle),
                                   detail::each_axis(unless_crossed, hi, lo, hi, middle)});
}

/// `expand` by the same margin on every axis.
template <class V>
[[nodiscard]] constexpr aabb<V> expand(const aabb<V>& box, scalar_of<V> margin) noexcept {
    return onager::expand(box, detail::from_vec<V>(detail::vec_for<V>(margin)));
}

/// The box moved by `offset`.
template <class V>
[[nodiscard]] constexpr aabb<V> translate(const aabb<V>& box,
                                          const detail::same_as<V>& offset) noexcept {
    auto old = detail::to_bounds(box);
    auto by = detail::to_vec(offset);
    return detail::from_bounds<V>(
        {detail::saturating_add(old.lo, by), detail::saturating_add(old.hi, by)});
}

/// The smallest box around the image of `box` under an affine GLM matrix. A matrix with more
/// columns than the box has axes holds the translation in its last; a 2D box under a `mat4` lies
/// at z = 0. Asserts that there is no perspective. An invalid box comes back unchanged.
template <class V, glm::length_t Columns, glm::length_t Rows, class U, glm::qualifier Q>
[[nodiscard]] constexpr aabb<V> transform(const aabb<V>& box,
                                          const glm::mat<Columns, Rows, U, Q>& matrix) noexcept {
    using T = detail::real_of<V>;
    constexpr glm::length_t axes = dimension_of<V>;
    static_assert(Columns >= axes && Rows >= axes, "Onager: the matrix is too small for this box");
    if (!is_valid(box)) return box;

    // Each bound is a sum of terms that reach their extremes independently (Arvo, "Transforming
    // Axis-Aligned Bounding Boxes", 1990).
    auto old = detail::to_bounds(box);
    auto lo = detail::vec_for<V>(T{0});
    if constexpr (Columns > axes) lo = detail::vec_for<V>(matrix[Columns - 1]);
    auto hi = lo;
    for (glm::length_t axis = 0; axis < axes; ++axis) {
        ONAGER_ASSERT(Rows == axes || Rows < Columns || matrix[axis][Rows - 1] == 0,
                      "transform needs an affine matrix");
        const detail::vec_for<V> column(matrix[axis]);
        const auto image = [&column](T bound) {
            // Zero times an infinite bound contributes nothing.
            return detail::each_axis([bound](T m) { return m == 0 ? m : m * bound; }, column);
        };
        lo += detail::minimum(image(old.lo[axis]), image(old.hi[axis]));
        hi += detail::maximum(image(old.lo[axis]), image(old.hi[axis]));
    }
    return detail::from_bounds<V>({lo, hi});
}

} // namespace onager
