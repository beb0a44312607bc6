// Moving a finite number by one in its last place.
#pragma once

#include <onager/core/lane.hpp>

namespace onager::detail {

/// The next number after `x`. It skips the subnormals, which a game may have flushed to zero.
template <class T>
T next_up(T x) noexcept {
    if (x >= -smallest_normal<T> && x < smallest_normal<T>) return x < 0 ? 0 : smallest_normal<T>;
    using word = typename encoding<T>::word;
    return bits_as<T>(x > 0 ? bits_as<word>(x) + 1 : bits_as<word>(x) - 1);
}

/// The greatest number whose `next_up` does not pass `x`, even if `x` is subnormal.
template <class T>
T next_down(T x) noexcept {
    const T below = -next_up(-x);
    return next_up(below) <= x ? below : -next_up(-below);
}

} // namespace onager::detail
