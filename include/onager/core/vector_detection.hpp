// Recognises the vector types that need no set-up.
#pragma once

#include <onager/core/compiler.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace onager::detail {

template <class Void, template <class...> class Expression, class... Arguments>
inline constexpr bool compiles_with = false;
template <template <class...> class Expression, class... Arguments>
inline constexpr bool
    compiles_with<std::void_t<Expression<Arguments...>>, Expression, Arguments...> = true;

/// Whether `Expression<Arguments...>` is well formed.
template <template <class...> class Expression, class... Arguments>
inline constexpr bool compiles = compiles_with<void, Expression, Arguments...>;

// The ways in which engines spell a vector's components.
#define ONAGER_COMPONENT(name, spelled)                                                            \
    template <class V>                                                                             \
    ONAGER_INLINE static constexpr auto name(V& v) noexcept->decltype((v.spelled)) {               \
        return v.spelled;                                                                          \
    }
#define ONAGER_SPELLING(x, y, z)                                                                   \
    ONAGER_COMPONENT(first, x) ONAGER_COMPONENT(second, y) ONAGER_COMPONENT(third, z)

struct lower_fields {
    ONAGER_SPELLING(x, y, z)
    template <class V, class = decltype(&V::x)>
    static constexpr bool in_order() noexcept {
        return offsetof(V, x) == 0 && offsetof(V, y) == sizeof(V::x);
    }
};
struct upper_fields {
    ONAGER_SPELLING(X, Y, Z)
    template <class V, class = decltype(&V::X)>
    static constexpr bool in_order() noexcept {
        return offsetof(V, X) == 0 && offsetof(V, Y) == sizeof(V::X);
    }
};
struct lower_getters {
    ONAGER_SPELLING(x(), y(), z())
};
struct upper_getters {
    ONAGER_SPELLING(GetX(), GetY(), GetZ())
};

#undef ONAGER_SPELLING
#undef ONAGER_COMPONENT

// clang-format off
template <class S, class V> using first_of = std::decay_t<decltype(S::first(std::declval<const V&>()))>;
template <class S, class V> using second_of = std::decay_t<decltype(S::second(std::declval<const V&>()))>;
template <class S, class V> using third_of = std::decay_t<decltype(S::third(std::declval<const V&>()))>;
template <class S, class V> using field_order = decltype(S::template in_order<V>());
template <class V> using eigen_size = decltype(V::SizeAtCompileTime);
template <class V> using lower_w = decltype((std::declval<V&>().w));
template <class V> using upper_w = decltype((std::declval<V&>().W));
template <class V> using w_getter = decltype(std::declval<V&>().GetW());
template <class V> using lower_width = decltype((std::declval<V&>().width));
template <class V> using upper_width = decltype((std::declval<V&>().Width));
template <class V> using size_field = decltype((std::declval<V&>().size));
// clang-format on

template <class S>
inline constexpr bool names_fields =
    std::is_same_v<S, lower_fields> || std::is_same_v<S, upper_fields>;

/// Rectangles, quaternions and 4-vectors have an x and a y too. Some 2D vectors alias theirs as
/// `width` and `height`, and Bullet's 3D vector has a `w()`, so neither name alone decides.
template <class S, class V, class T>
constexpr bool is_more_than_a_vector() noexcept {
    const bool has_w = compiles<lower_w, V> || compiles<upper_w, V> || compiles<w_getter, V>;
    const bool has_width =
        compiles<lower_width, V> || compiles<upper_width, V> || compiles<size_field, V>;
    const bool takes_four = !names_fields<S> && std::is_constructible_v<V, T, T, T, T>;
    return has_w || takes_four || (has_width && sizeof(V) > 2 * sizeof(T));
}

/// How many components `V` has in the spelling `S`; 0 when it is no vector of that kind.
template <class S, class V>
constexpr int dimension_in() noexcept {
    if constexpr (compiles<first_of, S, V> && compiles<second_of, S, V>) {
        using T = first_of<S, V>;
        if constexpr (!std::is_arithmetic_v<T> || !std::is_same_v<T, second_of<S, V>>) {
            return 0;
        } else if constexpr (compiles<eigen_size, V>) {
            constexpr int size = V::SizeAtCompileTime; // Vector2f declares z() too
            return size == 2 || size == 3 ? size : 0;
        } else if constexpr (is_more_than_a_vector<S, V, T>()) {
            return 0;
        } else if constexpr (compiles<third_of, S, V>) {
            return std::is_same_v<T, third_of<S, V>> ? 3 : 0;
        } else {
            return 2;
        }
    } else {
        return 0;
    }
}

/// Packing is proved from the fields' offsets, never assumed.
template <class S, class V>
constexpr bool is_packed_in() noexcept {
    constexpr std::size_t bare_size = sizeof(first_of<S, V>) * std::size_t{dimension_in<S, V>()};
    if constexpr (compiles<field_order, S, V> && std::is_standard_layout_v<V> &&
                  std::is_trivially_copyable_v<V> && sizeof(V) == bare_size) {
        return S::template in_order<V>();
    } else {
        return false;
    }
}

/// The traits of a `V` spelled as `S`.
template <class S, class V>
struct spelled_traits {
    using scalar = first_of<S, V>;
    static constexpr int dimension = dimension_in<S, V>();
    static constexpr bool packed = is_packed_in<S, V>();

    ONAGER_INLINE static constexpr scalar get(const V& v, int axis) noexcept {
        if constexpr (dimension == 3) {
            if (axis == 2) return S::third(v);
        }
        return axis == 0 ? S::first(v) : S::second(v);
    }

    template <class... Z>
    ONAGER_INLINE static constexpr V make(scalar x, scalar y, Z... z) noexcept {
        if constexpr (!std::is_aggregate_v<V> && std::is_constructible_v<V, scalar, scalar, Z...>) {
            return V(x, y, z...);
        } else {
            // By name, because an aggregate may hold its fields in any order, among others.
            V v{};
            S::first(v) = x;
            S::second(v) = y;
            ((S::third(v) = z), ...);
            return v;
        }
    }
};

struct no_traits {};

template <class V, class... Spellings>
struct detect : no_traits {};
template <class V, class S, class... Others>
struct detect<V, S, Others...>
    : std::conditional_t<dimension_in<S, V>() != 0, spelled_traits<S, V>, detect<V, Others...>> {};

template <class V>
using detected_traits = detect<V, lower_fields, upper_fields, lower_getters, upper_getters>;

} // namespace onager::detail
