// How Onager reads and makes the caller's vectors.
#pragma once

#include <onager/core/compiler.hpp>
#include <onager/core/vector_detection.hpp>

#include <array>
#include <cstddef>
#include <type_traits>

namespace onager {

/// Types with `.x`, `.X`, `.x()` or `.GetX()`, and `std::array`, are recognised. For any other:
///
///     template <>
///     struct onager::vector_traits<my_vec> {
///         using scalar = float;
///         static constexpr int dimension = 2; // or 3
///         static float get(const my_vec& v, int axis) { return v.data[axis]; }
///         static my_vec make(float x, float y) { return {{x, y}}; }
///         static constexpr bool packed = true; // optional
///     };
///
/// `packed` promises that the type's bytes are its scalars in order and nothing else, which lets
/// the batch calls move whole registers.
template <class V>
struct vector_traits : detail::detected_traits<V> {};

template <class T, std::size_t N>
struct vector_traits<std::array<T, N>> {
    using scalar = T;
    static constexpr int dimension = static_cast<int>(N);
    static constexpr bool packed = sizeof(std::array<T, N>) == N * sizeof(T);

    ONAGER_INLINE static constexpr T get(const std::array<T, N>& v, int axis) noexcept {
        return v[static_cast<std::size_t>(axis)];
    }
    template <class... Components>
    ONAGER_INLINE static constexpr std::array<T, N> make(Components... components) noexcept {
        return {components...};
    }
};

namespace detail {

template <class V, class Traits = vector_traits<V>>
using if_vector = std::enable_if_t<std::is_arithmetic_v<typename Traits::scalar> &&
                                   (Traits::dimension == 2 || Traits::dimension == 3)>;
template <class V>
using if_packed = std::enable_if_t<vector_traits<V>::packed>;

} // namespace detail

/// Whether Onager can use `V` as a vector.
template <class V>
inline constexpr bool is_vector = detail::compiles<detail::if_vector, V>;

namespace detail {

/// Stands in for a refused type's traits, so that one message is all the compiler prints.
template <class V>
struct refused_traits {
    using scalar = float;
    static constexpr int dimension = 2;

    static void refuse() noexcept {
        static_assert(never<V>, "Onager: this is not a 2D or 3D vector type that Onager knows; "
                                "specialise onager::vector_traits for it");
    }
    static float get(const V&, int) noexcept { return refuse(), 0.F; }
    static V make(float, float) noexcept { return refuse(), make(0, 0); }
};

template <class V>
using traits_of = std::conditional_t<is_vector<V>, vector_traits<V>, refused_traits<V>>;

template <class V>
inline constexpr bool is_packed = compiles<if_packed, V>;

} // namespace detail

/// The type of `V`'s components.
template <class V>
using scalar_of = typename detail::traits_of<V>::scalar;

/// 2 or 3.
template <class V>
inline constexpr int dimension_of = detail::traits_of<V>::dimension;

namespace detail {

template <class V>
struct real_scalar {
    static_assert(std::is_same_v<scalar_of<V>, float> || std::is_same_v<scalar_of<V>, double>,
                  "Onager: this call needs vectors of float or double");
    using type = scalar_of<V>;
};

/// `scalar_of<V>`, for calls that make no sense on integers.
template <class V>
using real_of = typename real_scalar<V>::type;

} // namespace detail
} // namespace onager
