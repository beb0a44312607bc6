// The arrays that a batch query runs over, with one short message for those that it cannot read.
#pragma once

#include <onager/batch/arrays.hpp>
#include <onager/geometry/box_traits.hpp>
#include <onager/geometry/circle.hpp>

#include <type_traits>

namespace onager::detail {

template <class Array>
using item_in_array = typename Array::value_type;

template <class Item>
inline constexpr bool is_circle_or_point = is_vector<Item>;
template <class V>
inline constexpr bool is_circle_or_point<circle<V>> = true;

enum class shape_kinds { boxes, any };

/// `require_searchable` for an array's items. A view that puts its items together has no such type.
template <class V, shape_kinds Kinds, class Array>
constexpr bool require_shapes() noexcept {
    if constexpr (!compiles<item_in_array, Array>) {
        return true;
    } else if constexpr (Kinds == shape_kinds::any && is_circle_or_point<item_in_array<Array>>) {
        return true;
    } else {
        return require_searchable<V, item_in_array<Array>>();
    }
}

inline namespace ONAGER_ISA {

/// `array_of`, for a query in `V`. A box stands in for refused items, so that no error follows.
template <class V, shape_kinds Kinds = shape_kinds::boxes, class Argument, class Projection>
ONAGER_INLINE decltype(auto) shapes_of([[maybe_unused]] const Argument& argument,
                                       [[maybe_unused]] Projection projection) noexcept {
    using array = std::decay_t<decltype(detail::array_of(argument, projection))>;
    if constexpr (require_shapes<V, Kinds, array>()) {
        return detail::array_of(argument, projection);
    } else {
        return detail::array_of(detail::cube<V>(0, 0));
    }
}

} // namespace ONAGER_ISA
} // namespace onager::detail
