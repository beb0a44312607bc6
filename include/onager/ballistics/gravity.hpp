// The two forms of gravity, behind one interface, so that each solver is written once and a scalar
// g still pays for no vector arithmetic.
#pragma once

#include <onager/core/vec.hpp>

#include <type_traits>

namespace onager::detail {

/// An offset taken apart along gravity.
template <glm::length_t N, class L>
struct split_offset {
    vec<N, L> level; ///< The horizontal part.
    L across;        ///< Its length.
    L up;            ///< The height.
};

/// A pull of `size` along -y, in 2D.
template <class L>
struct scalar_gravity {
    L size;

    [[nodiscard]] ONAGER_INLINE mask_of<L> is_allowed() const noexcept { return size >= L(0); }
    [[nodiscard]] ONAGER_INLINE vec<2, L> vector() const noexcept { return vec_of(L(0), -size); }
    [[nodiscard]] ONAGER_INLINE L size_squared() const noexcept { return size * size; }

    /// g . d
    [[nodiscard]] ONAGER_INLINE L along(const vec<2, L>& d) const noexcept { return -size * d.y; }

    /// |g x d|^2
    [[nodiscard]] ONAGER_INLINE L across_squared(const vec<2, L>& d) const noexcept {
        const L cross = size * d.x;
        return cross * cross;
    }

    /// v - g t
    [[nodiscard]] ONAGER_INLINE vec<2, L> rewind(const vec<2, L>& v, const L& t) const noexcept {
        return vec_of(v.x, v.y + size * t);
    }

    [[nodiscard]] ONAGER_INLINE split_offset<2, L> split(const vec<2, L>& d) const noexcept {
        return {vec_of(d.x, L(0)), abs(d.x), d.y};
    }

    /// A horizontal vector, raised by `height`.
    [[nodiscard]] ONAGER_INLINE vec<2, L> raise(const vec<2, L>& level,
                                                const L& height) const noexcept {
        return vec_of(level.x, height);
    }
};

/// A pull in any direction, with the members of `scalar_gravity`. `split` and `raise` need a
/// moderate `size`.
template <glm::length_t N, class L>
struct vector_gravity {
    vec<N, L> pull;
    L size;
    vec<N, L> upward;

    [[nodiscard]] ONAGER_INLINE mask_of<L> is_allowed() const noexcept { return L(0) == L(0); }
    [[nodiscard]] ONAGER_INLINE vec<N, L> vector() const noexcept { return pull; }
    [[nodiscard]] ONAGER_INLINE L size_squared() const noexcept { return dot(pull, pull); }
    [[nodiscard]] ONAGER_INLINE L along(const vec<N, L>& d) const noexcept { return dot(pull, d); }

    [[nodiscard]] ONAGER_INLINE L across_squared(const vec<N, L>& d) const noexcept {
        return cross_squared(pull, d);
    }

    [[nodiscard]] ONAGER_INLINE vec<N, L> rewind(const vec<N, L>& v, const L& t) const noexcept {
        return v - pull * t;
    }

    [[nodiscard]] ONAGER_INLINE split_offset<N, L> split(const vec<N, L>& d) const noexcept {
        const L up = dot(d, upward);
        vec<N, L> level = d - upward * up;
        if constexpr (N == 2) {
            return {level, abs(d.x * upward.y - d.y * upward.x), up};
        } else {
            return {level, sqrt(dot(level, level)), up};
        }
    }

    [[nodiscard]] ONAGER_INLINE vec<N, L> raise(const vec<N, L>& level,
                                                const L& height) const noexcept {
        return level + upward * height;
    }
};

/// A true division makes `upward` exact when gravity lies along an axis.
template <glm::length_t N, class T>
ONAGER_INLINE vector_gravity<N, T> gravity_along(const vec<N, T>& pull) noexcept {
    const T size = sqrt(dot(pull, pull));
    return {pull, size, pull / -size};
}

template <class L, class T>
ONAGER_INLINE scalar_gravity<L> convert(const scalar_gravity<T>& g) noexcept {
    return {L(g.size)};
}
template <class L, glm::length_t N, class T>
ONAGER_INLINE vector_gravity<N, L> convert(const vector_gravity<N, T>& g) noexcept {
    return {convert<L>(g.pull), L(g.size), convert<L>(g.upward)};
}

/// Reads a caller's gravity argument: anything that converts to `V`, or in 2D a number.
template <class V, class G>
ONAGER_INLINE auto gravity_of([[maybe_unused]] const G& given) noexcept {
    if constexpr (!std::is_arithmetic_v<G>) {
        return gravity_along(detail::as_vec<V>(given));
    } else if constexpr (dimension_of<V> == 2) {
        return scalar_gravity<real_of<V>>{static_cast<scalar_of<V>>(given)};
    } else {
        static_assert(never<G>, "Onager: in 3D gravity must be a vector, such as {0, -9.8f, 0}, "
                                "because engines disagree on which axis is up");
        return vector_gravity<3, scalar_of<V>>{};
    }
}

} // namespace onager::detail
