// Vectors of lanes: GLM's storage and operators, and the few functions that GLM keeps to scalars.
#pragma once

#include <onager/core/compiler.hpp>
#include <onager/core/lane.hpp>
#include <onager/core/vector_traits.hpp>

// GLM undefines these two macros; the host gets them back.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#pragma pop_macro("max")
#pragma pop_macro("min")

#include <type_traits>

namespace onager::detail {

/// Packed whatever the host's GLM settings are.
template <glm::length_t N, class L>
using vec = glm::vec<N, L, glm::packed_highp>;

/// The vector that formulas use in place of the caller's `V`.
template <class V, class L = scalar_of<V>>
using vec_for = vec<dimension_of<V>, L>;

template <class V>
ONAGER_INLINE constexpr vec_for<V> to_vec(const V& v) noexcept {
    using traits = traits_of<V>;
    if constexpr (dimension_of<V> == 2) {
        return vec_for<V>(traits::get(v, 0), traits::get(v, 1));
    } else {
        return vec_for<V>(traits::get(v, 0), traits::get(v, 1), traits::get(v, 2));
    }
}

template <class V>
ONAGER_INLINE constexpr V from_vec(const vec_for<V>& v) noexcept {
    if constexpr (dimension_of<V> == 2) {
        return traits_of<V>::make(v.x, v.y);
    } else {
        return traits_of<V>::make(v.x, v.y, v.z);
    }
}

/// Applies `f` to the x components of the vectors, then to the y, then to the z. Unlike a loop
/// over axes, this is unrolled at every optimisation level.
template <class F, glm::length_t N, class... L>
ONAGER_INLINE constexpr auto each_axis(F f, const vec<N, L>&... v) noexcept {
    using result_type = vec<N, decltype(f(v.x...))>;
    if constexpr (N == 2) {
        return result_type(f(v.x...), f(v.y...));
    } else {
        return result_type(f(v.x...), f(v.y...), f(v.z...));
    }
}

/// Whether `f` holds on every axis.
template <class F, glm::length_t N, class... L>
ONAGER_INLINE constexpr auto every_axis(F f, const vec<N, L>&... v) noexcept {
    if constexpr (N == 2) {
        return detail::all_of(f(v.x...), f(v.y...));
    } else {
        return detail::all_of(f(v.x...), f(v.y...), f(v.z...));
    }
}

/// Converts to another precision, or copies a vector into every lane.
template <class L, glm::length_t N, class T>
ONAGER_INLINE constexpr vec<N, L> convert(const vec<N, T>& v) noexcept {
    return each_axis([](const T& x) { return static_cast<L>(x); }, v);
}

template <glm::length_t N, class L>
ONAGER_INLINE constexpr vec<N, L> minimum(const vec<N, L>& a, const vec<N, L>& b) noexcept {
    return each_axis([](const L& p, const L& q) { return minimum(p, q); }, a, b);
}
template <glm::length_t N, class L>
ONAGER_INLINE constexpr vec<N, L> maximum(const vec<N, L>& a, const vec<N, L>& b) noexcept {
    return each_axis([](const L& p, const L& q) { return maximum(p, q); }, a, b);
}

template <glm::length_t N, class L>
ONAGER_INLINE constexpr L least_of(const vec<N, L>& v) noexcept {
    if constexpr (N == 2) {
        return minimum(v.x, v.y);
    } else {
        return minimum(minimum(v.x, v.y), v.z);
    }
}
template <glm::length_t N, class L>
ONAGER_INLINE constexpr L greatest_of(const vec<N, L>& v) noexcept {
    if constexpr (N == 2) {
        return maximum(v.x, v.y);
    } else {
        return maximum(maximum(v.x, v.y), v.z);
    }
}
template <glm::length_t N, class L>
ONAGER_INLINE constexpr L sum_of(const vec<N, L>& v) noexcept {
    if constexpr (N == 2) {
        return v.x + v.y;
    } else {
        return v.x + v.y + v.z;
    }
}

template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> all_less(const vec<N, L>& a, const vec<N, L>& b) noexcept {
    return every_axis([](const L& p, const L& q) { return p < q; }, a, b);
}
template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> all_at_most(const vec<N, L>& a, const vec<N, L>& b) noexcept {
    return every_axis([](const L& p, const L& q) { return p <= q; }, a, b);
}
template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> all_zero(const vec<N, L>& v) noexcept {
    return every_axis([](const L& x) { return x == L(0); }, v);
}
template <glm::length_t N, class L>
ONAGER_INLINE constexpr mask_of<L> all_finite(const vec<N, L>& v) noexcept {
    return every_axis([](const L& x) { return is_finite(x); }, v);
}

/// `verdict`, which comparisons of the vectors gave, made false where one holds a NaN. The
/// comparisons do that themselves, so this costs nothing unless fast maths is on.
template <class M, glm::length_t N, class L, class... More>
ONAGER_INLINE constexpr M unless_nan(const M& verdict, [[maybe_unused]] const vec<N, L>& v,
                                     [[maybe_unused]] const More&... more) noexcept {
    if constexpr (fast_math && std::is_floating_point_v<lane_scalar<L>>) {
        const auto number = [](const L& x) { return is_number(x); };
        return verdict && (every_axis(number, v) && ... && every_axis(number, more));
    } else {
        return verdict;
    }
}

template <glm::length_t N, class L>
ONAGER_INLINE constexpr L dot(const vec<N, L>& a, const vec<N, L>& b) noexcept {
    return sum_of(a * b);
}

/// |a x b|^2, which does not cancel as |a|^2 |b|^2 - (a.b)^2 does.
template <glm::length_t N, class L>
ONAGER_INLINE constexpr L cross_squared(const vec<N, L>& a, const vec<N, L>& b) noexcept {
    const L z = a.x * b.y - a.y * b.x;
    if constexpr (N == 2) {
        return z * z;
    } else {
        const vec<3, L> cross(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, z);
        return dot(cross, cross);
    }
}

/// |v|, also where its square would overflow or underflow.
template <glm::length_t N, class T>
ONAGER_INLINE T length(const vec<N, T>& v) noexcept {
    const T squared = dot(v, v);
    if (is_moderate(squared)) return sqrt(squared);
    const T unit = greatest_of(maximum(v, -v));
    if (unit == 0 || !all_finite(v)) return sqrt(squared);
    const vec<N, T> scaled = v / unit;
    return unit * sqrt(dot(scaled, scaled));
}

} // namespace onager::detail
