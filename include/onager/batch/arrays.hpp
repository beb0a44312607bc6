// The arrays that batch calls read and write, a register of items at a time.
//
// An array has a `length` and a `load<L>(i)`, which gives the items from `i` on in the form that
// formulas work on. One that can be written also has `store(i, lanes)` and a `value_type`.
#pragma once

#include <onager/batch/records.hpp>
#include <onager/batch/transpose.hpp>
#include <onager/core/error.hpp>
#include <onager/core/projection.hpp>
#include <onager/core/span.hpp>

#include <cstddef>
#include <cstring>
#include <type_traits>
#include <utility>

namespace onager::detail {

/// The least and the greatest length among some arrays. A single value has no length, and is the
/// default.
struct extent {
    std::size_t shortest = highest<std::size_t>;
    std::size_t longest = 0;

    static constexpr extent of(std::size_t count) noexcept { return {count, count}; }
    [[nodiscard]] ONAGER_INLINE constexpr bool is_even() const noexcept {
        return shortest >= longest;
    }
    [[nodiscard]] ONAGER_INLINE constexpr std::size_t count() const noexcept {
        return shortest > longest ? 1 : shortest;
    }
    friend constexpr extent operator&(extent a, extent b) noexcept {
        return {minimum(a.shortest, b.shortest), maximum(a.longest, b.longest)};
    }
};

/// Why a call with these inputs and outputs must be refused, if it must.
constexpr error misfit(extent inputs, extent outputs) noexcept {
    if (!inputs.is_even()) return error::length_mismatch;
    return outputs.shortest < inputs.count() ? error::output_too_short : error::none;
}

template <class Reference, int Given = 1, int Held = 1>
constexpr void require_writable() noexcept {
    static_assert(std::is_lvalue_reference_v<Reference> &&
                      !std::is_const_v<std::remove_reference_t<Reference>>,
                  "Onager: an output must be writable, so neither const nor a getter's copy");
    static_assert(Given == Held, "Onager: the output's vectors must have the inputs' dimension");
}

/// In place of an index, the last few items of an array: too few to fill a register, so the last
/// of them fills the lanes that are left.
struct remainder {
    std::size_t first;
    std::size_t count;
};

/// The item that a load from `i` puts in `lane`.
ONAGER_INLINE constexpr std::size_t item_in(std::size_t lane, std::size_t i) noexcept {
    return i + lane;
}
ONAGER_INLINE constexpr std::size_t item_in(std::size_t lane, remainder i) noexcept {
    return i.first + minimum(lane, i.count - 1);
}

template <class Record, class Item>
using whole_reading = decltype(Record::read(std::declval<const Item&>()));

/// The base of every array, to tell one from a caller's range or value.
struct array_base {};

inline namespace ONAGER_ISA {

template <class L>
ONAGER_INLINE auto row_of(const L& value) noexcept {
    return bits_as<row<lane_scalar<L>, width_of<L>>>(value);
}

template <class Record, class L, class F, int... Field>
ONAGER_INLINE auto assemble_each(F column, std::integer_sequence<int, Field...>) noexcept {
    return Record::assemble(row<L, Record::fields>{column(Field)...});
}

/// The lanes whose fields are `column(0)`, `column(1)` and so on.
template <class Record, class L, class F>
ONAGER_INLINE auto assemble_each(F column) noexcept {
    return assemble_each<Record, L>(column, std::make_integer_sequence<int, int{Record::fields}>{});
}

/// One value, for every item.
template <class Item>
struct repeated : array_base {
    Item item;
    extent length;

    template <class L, class Index>
    [[nodiscard]] ONAGER_INLINE auto load(Index) const noexcept {
        using layout = record<Item, lane_scalar<L>>;
        return assemble_each<layout, L>(
            [this](int field) { return L(layout::field(item, field)); });
    }
};

/// The caller's items, or a part of each, read as the record of `Item`.
template <class Element, class Projection,
          class Item = std::decay_t<projection_of<Projection, Element>>>
struct projected : array_base {
    using reference = projection_of<Projection, Element>;
    using value_type = Item;

    Element* first;
    Projection projection;
    extent length;

    ONAGER_INLINE reference operator[](std::size_t i) const noexcept {
        return detail::project(projection, first[i]);
    }

    /// Whether the items' scalars fill the array, with nothing between them.
    template <class T, class Record = record<value_type, T>>
    static constexpr bool is_dense = Record::packed&& std::is_same_v<Projection, identity> &&
                                     sizeof(Element) == Record::fields * sizeof(T);

    template <class L, spacing WhenDense = spacing::adjacent, class Index>
    [[nodiscard]] ONAGER_INLINE auto load(Index i) const noexcept {
        using layout = record<value_type, lane_scalar<L>>;
        constexpr bool in_place = layout::packed && std::is_lvalue_reference_v<reference>;
        constexpr bool adjacent = is_dense<lane_scalar<L>> && !std::is_same_v<Index, remainder>;
        if constexpr (width_of<L> == 1 && compiles<whole_reading, layout, value_type>) {
            return layout::read((*this)[item_in(0, i)]);
        } else if constexpr (adjacent && layout::fields == 1 && width_of<L> != 1) {
            L column;
            std::memcpy(static_cast<void*>(&column), first + i, sizeof column);
            return layout::assemble(row<L, 1>{column});
        } else if constexpr (in_place && can_transpose<L, layout::fields, adjacent>) {
            constexpr spacing how = adjacent ? WhenDense : spacing::apart;
            return layout::assemble(load_columns<L, layout::fields, how>(
                [this, i](std::size_t lane) -> const void* { return &(*this)[item_in(lane, i)]; }));
        } else {
            return gather<layout, L>(i, std::make_index_sequence<width_of<L>>{});
        }
    }

    template <class L>
    ONAGER_INLINE void store(std::size_t i, const L& value) const noexcept {
        require_writable<reference>();
        if constexpr (is_dense<lane_scalar<L>>) {
            store_lanes(first + i, value);
        } else {
            auto scalars = row_of(value);
            for (std::size_t lane = 0; lane < width_of<L>; ++lane) {
                (*this)[i + lane] = scalars[lane];
            }
        }
    }

    template <glm::length_t N, class L>
    ONAGER_INLINE void store(std::size_t i, const vec<N, L>& v) const noexcept {
        require_writable<reference, N, dimension_of<value_type>>();
        if constexpr (width_of<L> == 1) {
            (*this)[i] = from_vec<value_type>(v);
        } else if constexpr (is_dense<lane_scalar<L>> && can_transpose<L, N, true>) {
            if constexpr (N == 2) store_columns(first + i, row<L, 2>{v.x, v.y});
            if constexpr (N == 3) store_columns(first + i, row<L, 3>{v.x, v.y, v.z});
        } else {
            auto scalars = each_axis([](const L& column) { return row_of(column); }, v);
            for (std::size_t lane = 0; lane < width_of<L>; ++lane) {
                auto of_lane = [lane](const auto& column) { return column[lane]; };
                (*this)[i + lane] = from_vec<value_type>(each_axis(of_lane, scalars));
            }
        }
    }

private:
    /// Each item is projected once, since a projection may compute it.
    template <class Record, class L, class Index, std::size_t... Lane>
    [[nodiscard]] ONAGER_INLINE auto gather(Index i, std::index_sequence<Lane...>) const noexcept {
        const auto from = [](const auto&... item) {
            return assemble_each<Record, L>(
                [&](int field) { return lanes_of<L>(Record::field(item, field)...); });
        };
        return from((*this)[item_in(Lane, i)]...);
    }
};

/// Whether `Array` is nothing but scalars of type `T`, one item after another.
template <class Array, class T>
inline constexpr bool is_dense_array = false;
template <class Element, class Item, class T>
inline constexpr bool is_dense_array<projected<Element, identity, Item>, T> =
    projected<Element, identity, Item>::template is_dense<T>;

/// `array.load<L>(i)` with the items in whichever lanes are quickest.
template <class L, class Array>
ONAGER_INLINE auto load_in_any_order(const Array& array, std::size_t i) noexcept {
    return array.template load<L>(i);
}
template <class L, class Element, class Item>
ONAGER_INLINE auto load_in_any_order(const projected<Element, identity, Item>& array,
                                     std::size_t i) noexcept {
    return array.template load<L, spacing::adjacent_in_any_order>(i);
}

template <class L, std::size_t... Lane>
ONAGER_INLINE L load_from(const lane_scalar<L>* scalars, remainder i,
                          std::index_sequence<Lane...>) noexcept {
    return lanes_of<L>(scalars[item_in(Lane, i)]...);
}

/// Reads `scalars` from `i`, which is an index or a `remainder`.
template <class L, class Index>
ONAGER_INLINE L load_from(const lane_scalar<L>* scalars, Index i) noexcept {
    if constexpr (std::is_same_v<Index, remainder>) {
        return load_from<L>(scalars, i, std::make_index_sequence<width_of<L>>{});
    } else {
        return load_lanes<L>(scalars + i);
    }
}

/// Vectors held as one array an axis.
template <glm::length_t N, class T>
struct component_arrays : array_base {
    using value_type = vec<N, std::remove_const_t<T>>;

    row<T*, std::size_t{N}> axes;
    extent length;

    template <class L, class Index>
    [[nodiscard]] ONAGER_INLINE vec<N, L> load(Index i) const noexcept {
        if constexpr (N == 2) {
            return vec_of(load_from<L>(axes[0], i), load_from<L>(axes[1], i));
        } else {
            return vec_of(load_from<L>(axes[0], i), load_from<L>(axes[1], i),
                          load_from<L>(axes[2], i));
        }
    }

    template <glm::length_t Given, class L>
    ONAGER_INLINE void store(std::size_t i, const vec<Given, L>& v) const noexcept {
        require_writable<T&, Given, N>();
        store_lanes(axes[0] + i, v.x);
        store_lanes(axes[1] + i, v.y);
        if constexpr (N == 3) store_lanes(axes[2] + i, v.z);
    }
};

/// Items that a function puts together from other arrays.
template <class Load>
struct composed : array_base {
    Load load_with;
    extent length;

    template <class L, class Index>
    [[nodiscard]] ONAGER_INLINE auto load(Index i) const noexcept {
        return load_with(type_identity<L>{}, i);
    }
};

/// The array of `combine(a[i], b[i], ...)`.
template <class Combine, class... Arrays>
ONAGER_INLINE auto compose(Combine combine, Arrays... arrays) noexcept {
    auto load = [=](auto lane, auto i) {
        return combine(arrays.template load<typename decltype(lane)::type>(i)...);
    };
    return composed<decltype(load)>{{}, load, (arrays.length & ...)};
}

template <class Rule>
using default_filter_of = decltype(Rule::default_filter);

/// Reads a caller's argument: a view, a contiguous range, or a single value. A view is not copied:
/// GCC would read it in wider pieces than the caller has just written, and those loads stall.
template <class Argument, class Projection = identity>
ONAGER_INLINE decltype(auto) array_of(Argument&& argument,
                                      [[maybe_unused]] Projection projection = {}) noexcept {
    using plain = std::remove_cv_t<std::remove_reference_t<Argument>>;
    if constexpr (std::is_enum_v<Projection> || compiles<default_filter_of, Projection>) {
        static_assert(
            never<Projection>,
            "Onager: the projection comes before an edge or filter rule; pass {} for none");
        return detail::array_of(argument);
    } else if constexpr (std::is_base_of_v<array_base, plain>) {
        static_assert(std::is_same_v<Projection, identity>, "Onager: a view takes no projection");
        return static_cast<const plain&>(argument);
    } else if constexpr (is_range<Argument> && !is_vector<plain>) {
        span items{argument};
        return projected<element_of<Argument>, Projection>{
            {}, items.data(), projection, extent::of(items.size())};
    } else {
        static_assert(std::is_same_v<Projection, identity>, "Onager: a projection needs a range");
        return repeated<plain>{{}, argument, {}};
    }
}

/// As `array_of`, where the items are numbers, so that a `std::array` of two or three is a range.
template <class Argument>
ONAGER_INLINE decltype(auto) numbers_of(Argument&& argument) noexcept {
    if constexpr (is_range<Argument>) {
        return detail::array_of(span{argument});
    } else {
        return detail::array_of(argument);
    }
}

/// The type of the items that `Output` holds.
template <class Output>
using item_of =
    typename std::decay_t<decltype(detail::array_of(std::declval<Output&>()))>::value_type;

} // namespace ONAGER_ISA
} // namespace onager::detail
