// A few values side by side.
#pragma once

#include <onager/core/compiler.hpp>

#include <cstddef>

namespace onager::detail {

/// `std::array`, whose subscript is two calls in a debug build.
template <class T, std::size_t Count>
struct row {
    T values[Count];

    ONAGER_INLINE constexpr const T& operator[](std::size_t i) const noexcept { return values[i]; }
};

} // namespace onager::detail
