// How a call reaches the part of the caller's struct that it needs.
#pragma once

#include <onager/core/compiler.hpp>

#include <type_traits>
#include <utility>

namespace onager::detail {

/// The projection that leaves an item as it is.
struct identity {
    template <class Item>
    ONAGER_INLINE constexpr Item& operator()(Item& item) const noexcept {
        return item;
    }
};

/// `std::invoke` without <functional>, which is slow to compile.
template <class Function, class Item>
ONAGER_INLINE constexpr decltype(auto) project(const Function& function, Item& item) noexcept {
    return function(item);
}

/// A data member or a getter, of an item or of what it points to.
template <class Member, class Class, class Item>
ONAGER_INLINE constexpr decltype(auto) project(Member Class::*member, Item& item) noexcept {
    if constexpr (!std::is_base_of_v<Class, Item>) {
        return detail::project(member, *item);
    } else if constexpr (std::is_function_v<Member>) {
        return (item.*member)();
    } else {
        return (item.*member);
    }
}

template <class Projection, class Item>
using projection_of = decltype(detail::project(std::declval<Projection>(), std::declval<Item&>()));

} // namespace onager::detail
