// Vectors of lanes: GLM's storage, and the arithmetic that formulas need.
#pragma once

#include <onager/core/compiler.hpp>
#include <onager/core/glm.hpp>
#include <onager/core/lane.hpp>
#include <onager/core/vector_traits.hpp>

#include <type_traits>

namespace onager::detail {

/// Packed whatever the host's GLM settings are.
template <glm::length_t N, class L>
using vec = glm::vec<N, L, glm::packed_highp>;

/// The vector that formulas use in place of the caller's `V`.
template <class V, class L = scalar_of<V>>
using vec_for = vec<dimension_of<V>, L>;

/// `vec<N, L>(x, y, z...)`. GLM's constructors and operators are calls in a debug build, and slow
/// ones, so this file does without them.
template <class L, class... Z>
ONAGER_INLINE constexpr auto vec_of(const L& x, const L& y, const Z&... z) noexcept {
    using result_type = vec<2 + glm::length_t{sizeof...(Z)}, L>;
    if constexpr (unoptimised && std::is_trivially_default_constructible_v<result_type>) {
        result_type v{};
        v.x = x;
        v.y = y;
        ((v.z = z), ...);
        return v;
    } else {
        return result_type(x, y, z...);
    }
}

/// `x` on every axis.
template <glm::length_t N, class L>
ONAGER_INLINE constexpr vec<N, L> vec_of_all(const L& x) noexcept {
    if constexpr (N == 2) {
        return vec_of(x, x);
    } else {
        return vec_of(x, x, x);
    }
}

// GLM's arithmetic, bit for bit. Look-up prefers these forms, because they name the qualifier.
// clang-format off
#define ONAGER_OPERATOR(op)                                                                                                                                          \
    template <class L> ONAGER_INLINE constexpr auto operator op(const vec<2, L>& a, const vec<2, L>& b) noexcept { return vec_of<L>(a.x op b.x, a.y op b.y); }             \
    template <class L> ONAGER_INLINE constexpr auto operator op(const vec<3, L>& a, const vec<3, L>& b) noexcept { return vec_of<L>(a.x op b.x, a.y op b.y, a.z op b.z); } \
    template <class L> ONAGER_INLINE constexpr auto operator op(const vec<2, L>& a, L b) noexcept { return vec_of<L>(a.x op b, a.y op b); }                                \
    template <class L> ONAGER_INLINE constexpr auto operator op(const vec<3, L>& a, L b) noexcept { return vec_of<L>(a.x op b, a.y op b, a.z op b); }
ONAGER_OPERATOR(+) ONAGER_OPERATOR(-) ONAGER_OPERATOR(*) ONAGER_OPERATOR(/)
#undef ONAGER_OPERATOR
    // clang-format on

    struct to_vec_function {
    template <class V>
    ONAGER_INLINE constexpr vec_for<V> operator()(const V& v) const noexcept {
        using traits = traits_of<V>;
        if constexpr (dimension_of<V> == 2) {
            return vec_of<scalar_of<V>>(traits::get(v, 0), traits::get(v, 1));
        } else {
            return vec_of<scalar_of<V>>(traits::get(v, 0), traits::get(v, 1), traits::get(v, 2));
        }
    }
};
/// An object, so that look-up never finds a host's function of the same name.
inline constexpr to_vec_function to_vec{};

/// `to_vec`, or in a debug build `v` itself where that is the same type. Each vector made from
/// scalars stalls `-Og` when it is copied; at `-O2` it is the whole copies that are slow.
template <class V>
ONAGER_INLINE constexpr decltype(auto) as_vec(const V& v) noexcept {
    if constexpr (debug_build && std::is_same_v<V, vec_for<V>>) {
        return v;
    } else {
        return to_vec(v);
    }
}

template <class V, class... T>
ONAGER_INLINE constexpr V make_vector(T... components) noexcept {
    if constexpr (std::is_same_v<V, vec_for<V>>) {
        return detail::vec_of(components...);
    } else {
        return traits_of<V>::make(components...);
    }
}

template <class V>
ONAGER_INLINE constexpr V from_vec(const vec_for<V>& v) noexcept {
    if constexpr (dimension_of<V> == 2) {
        return make_vector<V>(v.x, v.y);
    } else {
        return make_vector<V>(v.x, v.y, v.z);
    }
}

/// Applies `f` to the x components of the vectors, then to the y, then to the z. Unlike a loop
/// over axes, this is unrolled at every optimisation level.
template <class F, glm::length_t N, class... L>
ONAGER_INLINE constexpr auto each_axis(F f, const vec<N, L>&... v) noexcept {
    // A debug build of GCC refuses an ONAGER_INLINE function that it meets through a pointer.
    static_assert(std::is_class_v<F>);
    if constexpr (N == 2) {
        return detail::vec_of(f(v.x...), f(v.y...));
    } else {
        return detail::vec_of(f(v.x...), f(v.y...), f(v.z...));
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
    if constexpr (unoptimised && std::is_same_v<L, T>)
        return v;
    else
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
    if constexpr (N == 2) {
        return a.x * b.x + a.y * b.y;
    } else {
        return a.x * b.x + a.y * b.y + a.z * b.z;
    }
}

/// |a x b|^2, which does not cancel as |a|^2 |b|^2 - (a.b)^2 does.
template <glm::length_t N, class L>
ONAGER_INLINE constexpr L cross_squared(const vec<N, L>& a, const vec<N, L>& b) noexcept {
    const L z = a.x * b.y - a.y * b.x;
    if constexpr (N == 2) {
        return z * z;
    } else {
        vec<3, L> cross = vec_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, z);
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
