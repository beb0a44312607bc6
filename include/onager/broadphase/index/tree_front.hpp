// The top of a tree, flattened.
//
// A long ray meets most of the large nodes, at the cost of a mispredicted branch each. Testing all
// their descendants in one loop is quicker, above all where the scene is mostly empty space.
#pragma once

#include <onager/broadphase/index/box_tree.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace onager::detail {

inline constexpr std::size_t most_in_front = 64;

/// Nodes and leaves that hold each box of a tree exactly once, in the form of a node's children.
template <glm::length_t N, class T, class Allocator>
class tree_front {
public:
    explicit tree_front(const Allocator& allocator) : packs_{allocator} {}

    /// Starts from the root's children, and opens the largest while that pays and there is room.
    void flatten(const box_tree<N, T, Allocator>& tree) {
        if (tree.size() == 0) return;
        packs_.make_room(most_in_front / pack_size);
        const auto reach = without_overflow(bounds_around(tree.node(0).children));
        const double least_worth_opening = cross_section(reach) / 16;
        member members[most_in_front + pack_size];
        member* end = add_children(tree, 0, members);
        for (;;) {
            member* const next = std::max_element(
                members, end, [](const member& a, const member& b) { return a.gain < b.gain; });
            if (next == end || !(next->gain > least_worth_opening)) break;
            member* const longer = add_children(tree, next->id, end);
            if (longer > members + most_in_front + 1) break;
            end = longer - 1;
            *next = *end;
        }
        count_ = 0;
        for (std::size_t i = 0; members + i != end; ++i) {
            if (i % pack_size == 0) packs_[count_++].clear(leaf_flag);
            packs_[i / pack_size].set(i % pack_size, members[i].box);
            packs_[i / pack_size].ids[i % pack_size] = members[i].id;
        }
    }

    [[nodiscard]] span<const box_pack<N, T>> packs() const noexcept {
        return {packs_.data(), count_};
    }

private:
    struct member {
        bounds<N, T> box;
        std::uint32_t id;
        double gain; ///< Its cross-section if it can be opened, and otherwise 0.
    };

    /// Proportional to the chance that a random line meets the box.
    static double cross_section(const bounds<N, double>& box) noexcept {
        const vec<N, double> sides = minimum(box.hi - box.lo, vec<N, double>(1e150));
        if constexpr (N == 2) {
            return sides.x + sides.y;
        } else {
            return sides.x * sides.y + sides.y * sides.z + sides.z * sides.x;
        }
    }

    static member* add_children(const box_tree<N, T, Allocator>& tree, std::uint32_t parent,
                                member* end) noexcept {
        const box_pack<N, T>& children = tree.node(parent).children;
        for (std::size_t lane = 0; lane < pack_size; ++lane) {
            const bounds<N, T> box = children.load(lane);
            const std::uint32_t id = children.ids[lane];
            if (!is_valid(box)) continue;
            const bool opens = id < leaf_flag && tree.node(id).grid == no_id;
            *end++ = {box, id, opens ? cross_section(without_overflow(box)) : 0};
        }
        return end;
    }

    buffer<box_pack<N, T>, Allocator> packs_;
    std::size_t count_ = 0;
};

} // namespace onager::detail
