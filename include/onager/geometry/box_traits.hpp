// How Onager reads and makes the caller's rectangles and boxes.
#pragma once

#include <onager/geometry/aabb.hpp>
#include <onager/geometry/box_detection.hpp>

#include <type_traits>
#include <utility>

namespace onager {

/// The rectangles and boxes of the common engines are recognised by their fields' names. For any
/// other, with whichever vector type suits it:
///
///     template <>
///     struct onager::box_traits<my_box> {
///         using box = aabb<glm::vec2>;
///         static box get(const my_box& b) { return box::from_center_half_size(b.mid, b.half); }
///         static my_box make(const box& b) { return {b.center(), b.size() / 2.f}; }
///     };
///
/// Only `from_aabb` needs `make`.
template <class Box>
struct box_traits : detail::forms::detected<Box> {};

template <class V>
struct box_traits<aabb<V>> {
    ONAGER_INLINE static constexpr const aabb<V>& get(const aabb<V>& box) noexcept { return box; }
    static constexpr aabb<V> make(const aabb<V>& box) noexcept { return box; }
};

namespace detail {

template <class Box>
using own_vector = decltype(box_traits<Box>::get(std::declval<const Box&>()).min);

/// Whether a conversion of scalars is defined for every value.
template <class From, class To>
inline constexpr bool always_converts = std::is_same_v<From, To> || std::is_floating_point_v<To>;

/// The same box in another vector type.
template <class V, class W>
ONAGER_INLINE constexpr aabb<V> convert_box(const aabb<W>& box) noexcept {
    constexpr bool fits = dimension_of<V> == dimension_of<W>;
    static_assert(fits, "Onager: the box and the vector type differ in dimension");
    static_assert(always_converts<scalar_of<W>, scalar_of<V>>,
                  "Onager: an integer box is made only from the same integers; round it first");
    if constexpr (std::is_same_v<V, W>) {
        return box;
    } else if constexpr (fits) {
        return detail::from_bounds<V>(detail::convert<scalar_of<V>>(detail::to_bounds(box)));
    } else {
        return detail::cube<V>(0, 0);
    }
}

} // namespace detail

/// Whether Onager can use `Box` as a rectangle or a box. Every `aabb` is one.
template <class Box>
inline constexpr bool is_box = detail::compiles<detail::own_vector, Box>;

namespace detail {

/// Stands in for a refused type's traits, so that one message is all the compiler prints.
template <class Box, class V>
struct refused_box_traits {
    static void refuse() noexcept {
        static_assert(never<Box>, "Onager: this is not a box type that Onager knows; pass a "
                                  "projection such as &enemy::box, or specialise box_traits");
    }
    static aabb<V> get(const Box&) noexcept { return refuse(), detail::cube<V>(0, 0); }
    static Box make(const aabb<V>& box) noexcept { return refuse(), make(box); }
};

template <class Box, class V>
using box_traits_of =
    std::conditional_t<is_box<Box>, box_traits<Box>,
                       refused_box_traits<Box, std::conditional_t<is_vector<V>, V, vec<2, float>>>>;

} // namespace detail

/// A host's rectangle or box as an `aabb<V>`: `to_aabb<SDL_FPoint>(rect)`. Without `V` the vectors
/// are the host's own, or GLM's where its rectangle is four numbers.
///
/// A negative size extends backwards. Corners are taken as they are, so inverted ones give an
/// invalid box, as does a box that its host marks as empty. Bounds round to the nearest `float` or
/// `double`; conversion to other integers does not compile.
template <class V = void, class Box>
[[nodiscard]] ONAGER_INLINE constexpr auto to_aabb(const Box& box) noexcept {
    using traits = detail::box_traits_of<Box, V>;
    if constexpr (std::is_void_v<V>) {
        return traits::get(box);
    } else {
        return detail::convert_box<V>(traits::get(box));
    }
}

/// An `aabb` as a host's rectangle or box: `from_aabb<SDL_FRect>(box)`. Scalars convert as in
/// `to_aabb`. An invalid box gives one that is marked as empty, or inverted, or else of no size.
template <class Box, class V>
[[nodiscard]] constexpr Box from_aabb(const aabb<V>& box) noexcept {
    using traits = detail::box_traits_of<Box, V>;
    using own = decltype(traits::get(std::declval<const Box&>()).min);
    return traits::make(detail::convert_box<own>(box));
}

namespace detail {

/// Whether a search over `V` can read a `Box`; if not, it fails to compile with one message. A
/// search never converts scalars, since rounding could part boxes that touch.
template <class V, class Box>
constexpr bool require_searchable() noexcept {
    if constexpr (!is_vector<V>) {
        return static_cast<void>(&refused_traits<V>::refuse), false;
    } else if constexpr (!is_box<Box>) {
        return static_cast<void>(&refused_box_traits<Box, V>::refuse), false;
    } else {
        constexpr bool fits = std::is_same_v<vec_for<own_vector<Box>>, vec_for<V>>;
        static_assert(fits, "Onager: the boxes must have the dimension and the scalar type of the "
                            "vectors that search them");
        return fits;
    }
}

/// Reads any box for a search over `V`.
template <class V, class Box>
ONAGER_INLINE constexpr bounds_for<V> to_bounds([[maybe_unused]] const Box& box) noexcept {
    if constexpr (require_searchable<V, Box>()) {
        return detail::to_bounds(box_traits<Box>::get(box));
    } else {
        return detail::to_bounds(detail::cube<V>(0, 0));
    }
}

} // namespace detail
} // namespace onager
