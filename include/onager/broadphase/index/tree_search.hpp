// The search of a box index for every box that passes a test, and the categories a search is for.
#pragma once

#include <onager/broadphase/index/box_tree.hpp>
#include <onager/filtering/mask.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace onager {

/// The categories that a query is for. It sees a box whose category shares a bit with these.
class category_mask {
public:
    /// No restriction: the query sees every box, even one with no category.
    constexpr category_mask() noexcept = default;

    /// Bit values, as `mask` reads them, or a filter's mask of any width.
    template <class Integer, std::enable_if_t<std::is_integral_v<Integer>, int> = 0>
    constexpr category_mask(Integer bits) noexcept : category_mask{mask<std::uint64_t>{bits}} {}
    template <class Bits>
    constexpr category_mask(mask<Bits> bits) noexcept : bits_{Bits{bits}}, restricts_{true} {}

    /// False for the default mask.
    [[nodiscard]] constexpr bool restricts() const noexcept { return restricts_; }

    /// Whether a query sees a box of this category.
    [[nodiscard]] constexpr bool admits(std::uint64_t category) const noexcept {
        return !restricts_ || (bits_ & category) != 0;
    }

private:
    std::uint64_t bits_ = 0;
    bool restricts_ = false;
};

namespace detail {

/// Calls `report(index)`, until it gives false, for each wanted box that `test(leaf)` keeps. The
/// tests give a bit a lane. `screen(children)` must keep a node whenever `test` keeps a box below.
template <class Tree, class Screen, class Test, class Report>
ONAGER_INLINE void search_all(const Tree& tree, const category_mask& wanted, Screen screen,
                              Test test, Report report) {
    if (tree.size() == 0) return;
    std::uint32_t waiting[most_levels * (pack_size - 1) + 1]; // at most seven siblings a level
    waiting[0] = 0;
    for (std::size_t count = 1; count != 0;) {
        const std::uint32_t id = waiting[--count];
        if (id < leaf_flag) {
            const auto& node = tree.node(id);
            if (!wanted.admits(node.categories)) continue;
            for_each_lane(screen(node.children),
                          [&](std::size_t lane) { waiting[count++] = node.children.ids[lane]; });
            continue;
        }
        const auto& leaf = tree.leaf(id - leaf_flag);
        for (unsigned lanes = test(leaf); lanes != 0; lanes &= lanes - 1) {
            const std::uint32_t index = leaf.ids[lowest_bit(lanes)];
            if ((!wanted.restricts() || wanted.admits(tree.category(index))) && !report(index))
                return;
        }
    }
}

} // namespace detail
} // namespace onager
