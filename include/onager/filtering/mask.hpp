// Sets of categories, and how to write them with your own enum.
#pragma once

#include <onager/core/assert.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

namespace onager {
namespace detail {

/// The bits of an integer or an enumerator, never sign-extended: `1 << 31` is bit 31 alone.
template <class Integer>
constexpr std::uint64_t bits_in(Integer value) noexcept {
    return static_cast<std::make_unsigned_t<Integer>>(value);
}

} // namespace detail

/// A set of categories, one to a bit of the unsigned integer `Bits`. It reads and assigns like
/// that integer, but refuses an enumerator, which could mean a bit's number or its value: use
/// `layers` or `flags` to say which.
template <class Bits>
class mask {
    static_assert(std::is_unsigned_v<Bits> && !std::is_same_v<Bits, bool>,
                  "Onager: a mask is an unsigned integer of 8 to 64 bits");

public:
    /// The empty set.
    constexpr mask() noexcept = default;

    /// The bits of `value`. -1 and `~0` mean every bit; no other integer is sign-extended. Asserts
    /// that the bits fit: those beyond `Bits` are all clear or, after a `~`, all set.
    template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
    constexpr mask(Integer value) noexcept : bits_{static_cast<Bits>(detail::bits_in(value))} {
        if constexpr (std::is_signed_v<Integer>) {
            if (value == -1) bits_ = every_bit;
        }
        ONAGER_ASSERT(detail::bits_in(value) <= every_bit ||
                          detail::bits_in(static_cast<Integer>(~value)) <= every_bit,
                      "a category does not fit in this filter's mask type");
    }

    template <class Enum, std::enable_if_t<std::is_enum_v<Enum>, int> = 0>
    mask(Enum) = delete; // Onager: write layers(e) for a bit number, or flags(e) for a bit value

    constexpr operator Bits() const noexcept { return bits_; }

    constexpr mask& operator|=(mask other) noexcept { return *this = bits_ | other.bits_; }
    constexpr mask& operator&=(mask other) noexcept { return *this = bits_ & other.bits_; }
    constexpr mask& operator^=(mask other) noexcept { return *this = bits_ ^ other.bits_; }

private:
    static constexpr Bits every_bit = (std::numeric_limits<Bits>::max)();
    Bits bits_ = 0;
};

/// The mask with these bit numbers set, for `enum { player, walls }`. Asserts that each is from 0
/// to 63; one that is not sets no bit.
template <class... Layers>
[[nodiscard]] constexpr std::uint64_t layers(Layers... numbers) noexcept {
    ONAGER_ASSERT(((detail::bits_in(numbers) < 64) && ...), "a layer's number must be 0 to 63");
    return (std::uint64_t{0} | ... |
            (detail::bits_in(numbers) < 64 ? std::uint64_t{1} << detail::bits_in(numbers) : 0));
}

/// The mask with these bit values set, for `enum { player = 1, walls = 2, water = 4 }`.
template <class... Flags>
[[nodiscard]] constexpr std::uint64_t flags(Flags... values) noexcept {
    return (std::uint64_t{0} | ... | detail::bits_in(values));
}

} // namespace onager
