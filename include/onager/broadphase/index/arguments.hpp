// The forms in which a box index takes categories, and gives lists.
#pragma once

#include <onager/core/projection.hpp>
#include <onager/core/result.hpp>
#include <onager/core/span.hpp>
#include <onager/filtering/filter.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace onager::detail {

/// Stands for the categories of a build that is given none.
struct no_categories {};

constexpr std::uint64_t category_in(mask<std::uint64_t> category) noexcept {
    return category;
}
template <class Bits>
constexpr std::uint64_t category_in(mask<Bits> category) noexcept {
    return Bits{category};
}
template <class Bits>
constexpr std::uint64_t category_in(const filter<Bits>& f) noexcept {
    return Bits{f.category};
}

/// The category of `items[i]`, from a range beside them or through a projection.
template <class Categories, class Item>
std::uint64_t category_of(const Categories& categories, span<Item> items, std::size_t i) {
    if constexpr (is_range<const Categories>) {
        return detail::category_in(span{categories}[i]);
    } else {
        return detail::category_in(detail::project(categories, items[i]));
    }
}

/// Runs `search(report)`, and passes each index that it reports to `out`, as `box_index` describes.
template <class Index = std::uint32_t, class Out, class Search>
ONAGER_INLINE auto list_into(Out& out, Search search) {
    if constexpr (std::is_invocable_v<Out&, Index>) {
        search([&out](Index index) {
            if constexpr (std::is_void_v<decltype(out(index))>) {
                return out(index), true;
            } else {
                return static_cast<bool>(out(index));
            }
        });
    } else {
        const span<Index> indices{out};
        std::size_t count = 0;
        search([&](Index index) {
            if (count < indices.size()) indices[count] = index;
            return ++count <= indices.size();
        });
        if (count > indices.size()) return result<std::size_t>{error::output_too_short};
        std::sort(indices.data(), indices.data() + count);
        return result<std::size_t>{count};
    }
}

} // namespace onager::detail
