// The items that the batch calls read, each seen as a row of scalars.
//
// `record<Item, T>` says how an `Item` becomes `fields` scalars of type `T`:
//   packed             its bytes start with exactly those scalars, so they can be read in blocks
//   field(item, i)     one of them, whatever the layout
//   assemble(columns)  what formulas work on, from one lane type a field
//   read(item)         optional: the same for one item, with less for a debug build to do
#pragma once

#include <onager/ballistics/trajectory.hpp>
#include <onager/batch/row.hpp>
#include <onager/batch/stored_box.hpp>
#include <onager/core/angle.hpp>
#include <onager/geometry/circle.hpp>

#include <cstddef>
#include <type_traits>

namespace onager::detail {

template <class Item, class T, class = void>
struct record {
    static_assert(never<Item>, "Onager: a batch call cannot read items of this type; pass a "
                               "projection such as &enemy::box");
};

template <class Number, class T>
struct record<Number, T, std::enable_if_t<std::is_arithmetic_v<Number>>> {
    static constexpr std::size_t fields = 1;
    static constexpr bool packed = std::is_same_v<Number, T>;

    ONAGER_INLINE static T read(Number number) noexcept { return static_cast<T>(number); }
    static T field(Number number, int) noexcept { return static_cast<T>(number); }
    template <class L>
    static L assemble(const row<L, 1>& columns) noexcept {
        return columns[0];
    }
};

/// Marks lanes that came from angles, so that a bare number cannot pass for one.
template <class L>
struct degree_lanes {
    L degrees;
};

template <class U, angle_unit Unit, class T>
struct record<angle<U, Unit>, T> {
    static constexpr std::size_t fields = 1;
    static constexpr bool packed = std::is_same_v<U, T>;
    static constexpr bool read_as_radians = packed && Unit == angle_unit::radians;

    static T field(angle<U, Unit> a, int) noexcept {
        return read_as_radians ? a.template radians<T>() : a.template degrees<T>();
    }
    template <class L>
    static degree_lanes<L> assemble(const row<L, 1>& columns) noexcept {
        return {read_as_radians ? columns[0] * L(degrees_per_radian<T>) : columns[0]};
    }
};

/// What the records made of `Count` vectors, and `Extra` scalars after them, have in common.
template <class V, class T, std::size_t Count, std::size_t Extra = 0>
struct vector_record {
    static_assert(std::is_same_v<scalar_of<V>, T>,
                  "Onager: the vectors of one batch call must have the same scalar type");
    static constexpr int axes = dimension_of<V>;
    static constexpr std::size_t fields = Count * std::size_t{axes} + Extra;
    static constexpr bool packed = is_packed<V>;

    static T component(const V& v, int field) noexcept {
        return traits_of<V>::get(v, field % axes);
    }

    template <std::size_t Index, class L>
    static vec<axes, L> vector_at(const row<L, fields>& columns) noexcept {
        constexpr std::size_t first = Index * std::size_t{axes};
        if constexpr (axes == 2) {
            return vec_of(columns[first], columns[first + 1]);
        } else {
            return vec_of(columns[first], columns[first + 1], columns[first + 2]);
        }
    }
};

template <class V, class T>
struct record<V, T, std::enable_if_t<is_vector<V>>> : vector_record<V, T, 1> {
    ONAGER_INLINE static vec_for<V> read(const V& v) noexcept { return detail::as_vec(v); }
    static T field(const V& v, int i) noexcept { return record::component(v, i); }
    template <class L, std::size_t Fields>
    static vec_for<V, L> assemble(const row<L, Fields>& columns) noexcept {
        return record::template vector_at<0>(columns);
    }
};

template <class Box, class T>
struct record<Box, T, std::enable_if_t<is_box<Box> && !is_vector<Box>>>
    : vector_record<own_vector<Box>, T, 2> {
    using V = own_vector<Box>;
    static constexpr bool packed = stored_box<Box>::packed;

    ONAGER_INLINE static bounds_for<V> read(const Box& item) noexcept {
        return detail::to_bounds<V>(box_traits<Box>::get(item));
    }
    ONAGER_INLINE static T field(const Box& item, int i) noexcept {
        const aabb<V>& box = stored_box<Box>::halves(item);
        return record::component(i < record::axes ? box.min : box.max, i);
    }
    template <class L, std::size_t Fields>
    static bounds<dimension_of<V>, L> assemble(const row<L, Fields>& columns) noexcept {
        return bounds_of_halves<stored_box<Box>::second>(record::template vector_at<0>(columns),
                                                         record::template vector_at<1>(columns));
    }
};

template <class V, class T>
struct record<circle<V>, T> : vector_record<V, T, 1, 1> {
    static T field(const circle<V>& c, int i) noexcept {
        return i < record::axes ? record::component(c.center, i) : c.radius;
    }
    template <class L, std::size_t Fields>
    static ball<dimension_of<V>, L> assemble(const row<L, Fields>& columns) noexcept {
        return {record::template vector_at<0>(columns), columns[Fields - 1]};
    }
};

template <class V, class T>
struct record<trajectory<V>, T> : vector_record<V, T, 3> {
    ONAGER_INLINE static auto read(const trajectory<V>& path) noexcept { return to_parabola(path); }
    static T field(const trajectory<V>& path, int i) noexcept {
        const int which = i / record::axes;
        return record::component(which == 0   ? path.origin
                                 : which == 1 ? path.velocity
                                              : path.acceleration,
                                 i);
    }
    template <class L, std::size_t Fields>
    static parabola<vec_for<V, L>> assemble(const row<L, Fields>& columns) noexcept {
        return {record::template vector_at<0>(columns), record::template vector_at<1>(columns),
                record::template vector_at<2>(columns)};
    }
};

template <class V, class T>
struct record<shot<V>, T> : record<trajectory<V>, T> {};

} // namespace onager::detail
