// One box, circle or point against many shapes.
#pragma once

#include <onager/batch/indices.hpp>
#include <onager/batch/shapes.hpp>
#include <onager/geometry/circle.hpp>

namespace onager::detail {
inline namespace ONAGER_ISA {

/// Lets a point be the query, since `meet` takes the shape first.
template <glm::length_t N, class L, class Shape>
ONAGER_INLINE mask_of<L> meets_query(const vec<N, L>& point, const Shape& shape,
                                     edges rule) noexcept {
    return meet(shape, point, rule);
}
template <class Query, class Shape>
ONAGER_INLINE auto meets_query(const Query& query, const Shape& shape, edges rule) noexcept {
    return meet(query, shape, rule);
}

/// True wherever `meets_query` is, under either rule, and quicker where boxes are tested: it takes
/// them to be valid.
template <class Query, class Shape>
ONAGER_INLINE auto may_meet(const Query& query, const Shape& shape) noexcept {
    return meets_query(query, shape, edges::closed);
}
template <glm::length_t N, class L>
ONAGER_INLINE mask_of<L> may_meet(const bounds<N, L>& query, const bounds<N, L>& box) noexcept {
    return valid_boxes_meet(query, box, edges::closed);
}
template <glm::length_t N, class L>
ONAGER_INLINE mask_of<L> may_meet(const ball<N, L>& query, const bounds<N, L>& box) noexcept {
    // The floor covers squares that underflow; one that overflows lets everything through.
    const vec<N, L> gap = clamp_to(box, query.center) - query.center;
    return dot(gap, gap) <= maximum(query.radius * query.radius, L(0x1p-90F));
}

template <class T, class Query, class Array>
result<std::size_t> list_meeting(const Query& query, const Array& shapes,
                                 span<std::uint32_t> indices, edges rule) noexcept {
    auto roughly = [&](auto lane, std::size_t i) {
        using L = typename decltype(lane)::type;
        return may_meet(convert<L>(query), load_in_any_order<L>(shapes, i));
    };
    auto exactly = [&](auto lane, auto i) {
        using L = typename decltype(lane)::type;
        return meets_query(convert<L>(query), shapes.template load<L>(i), rule);
    };
    return list_where<T>(shapes.length, indices, exactly, [&](std::size_t count, auto visit) {
        scan<T>(
            count, [&] { return roughly; }, visit);
    });
}

} // namespace ONAGER_ISA
} // namespace onager::detail

namespace onager::batch {
inline namespace ONAGER_ISA {

/// Lists the `shapes`, which are boxes, circles or points, that overlap the query, exactly as
/// `overlaps` and `contains` decide. Their indices go to the front of `indices` in rising order,
/// and the result is their number; entries after those hold nothing of use.
///
/// `indices` needs room for every shape. Fails with `output_too_short`, `length_mismatch` or
/// `too_many_items`, and then writes nothing.
template <class V, class Shapes, class Projection = detail::identity>
ONAGER_FLATTEN result<std::size_t>
overlapping(const aabb<V>& query, const Shapes& shapes, span<std::uint32_t> indices,
            Projection projection = {}, edges rule = edges::closed) noexcept {
    return detail::list_meeting<scalar_of<V>>(
        detail::to_bounds(query),
        detail::shapes_of<V, detail::shape_kinds::any>(shapes, projection), indices, rule);
}
template <class V, class Shapes, class Projection = detail::identity>
ONAGER_FLATTEN result<std::size_t>
overlapping(const circle<V>& query, const Shapes& shapes, span<std::uint32_t> indices,
            Projection projection = {}, edges rule = edges::closed) noexcept {
    return detail::list_meeting<scalar_of<V>>(
        detail::to_ball(query), detail::shapes_of<V, detail::shape_kinds::any>(shapes, projection),
        indices, rule);
}

/// Lists the boxes or circles that contain `point`, as `overlapping` does.
template <class V, class Shapes, class Projection = detail::identity>
ONAGER_FLATTEN result<std::size_t>
containing(const V& point, const Shapes& shapes, span<std::uint32_t> indices,
           Projection projection = {}, edges rule = edges::closed) noexcept {
    return detail::list_meeting<scalar_of<V>>(
        detail::to_vec(point), detail::shapes_of<V, detail::shape_kinds::any>(shapes, projection),
        indices, rule);
}

} // namespace ONAGER_ISA
} // namespace onager::batch
