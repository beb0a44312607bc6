// Filters from a table of who meets whom.
#pragma once

#include <onager/filtering/filter.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>

namespace onager {

/// A symmetric table of layers, which are the enumerators of `Layer` read as bit numbers. Layers
/// ignore each other until the table says otherwise. Calls chain, also at compile time:
///
///     constexpr auto table = layer_table<layer>{}.meet(player, wall).report(player, coin);
///
/// Every call asserts that its layers fit in `Bits`; one that does not fit meets nothing.
template <class Layer, class Bits = std::uint64_t>
class layer_table {
public:
    /// `a` collides with each of `others`, and nobody is told.
    template <class... Others>
    constexpr layer_table& collide(Layer a, Others... others) noexcept {
        (link(collision_, a, others), ...);
        return *this;
    }

    /// `a` and each of `others` are told of their contacts, and pass through each other.
    template <class... Others>
    constexpr layer_table& report(Layer a, Others... others) noexcept {
        (link(contact_, a, others), ...);
        return *this;
    }

    /// Both `collide` and `report`.
    template <class... Others>
    constexpr layer_table& meet(Layer a, Others... others) noexcept {
        return collide(a, others...).report(a, others...);
    }

    /// The filter for a body on `layer`. The `standard` and `cocos2dx` rules follow the whole
    /// table; rules with no contact mask follow its collisions.
    [[nodiscard]] constexpr filter<Bits> filter_for(Layer layer) const noexcept {
        const std::uint64_t row = row_of(layer);
        if (row >= count) return {0, 0, 0};
        return {layers(layer), collision_[row], contact_[row]};
    }

private:
    static constexpr std::size_t count = std::numeric_limits<Bits>::digits;
    using rows = mask<Bits>[count];

    static constexpr std::uint64_t row_of(Layer layer) noexcept {
        ONAGER_ASSERT(detail::bits_in(layer) < count, "a layer does not fit in the table's masks");
        return detail::bits_in(layer);
    }

    static constexpr void link(rows& masks, Layer a, Layer b) noexcept {
        if (row_of(a) >= count || row_of(b) >= count) return;
        masks[row_of(a)] |= layers(b);
        masks[row_of(b)] |= layers(a);
    }

    rows collision_{};
    rows contact_{};
};

} // namespace onager
