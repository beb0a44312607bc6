// The search for scenes that no one cell size suits: a tree that assumes nothing about scale.
//
// Boxes are sorted along a Morton curve, and each crowded stretch is sorted again within its own
// bounds. Every block of boxes then gets a box around it, and so on up, so the tree needs no links
// and is at most eleven levels high whatever the input.
#pragma once

#include <onager/broadphase/pairs/pair_sink.hpp>
#include <onager/broadphase/pairs/strip_grid.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// Writes each box's place on a Morton curve of `bits` bits, at most 12, through the bounds of the
/// centres of every `step`th box. False if those centres are all the same.
template <glm::length_t N, class T>
ONAGER_FLATTEN bool write_curve_keys(columns<N, T> boxes, std::size_t count, std::size_t step,
                                     int bits, std::uint32_t* keys) noexcept {
    using real = real_for<T>;
    const auto centre = [&](std::size_t axis, std::size_t i) {
        return tamed(boxes.lo(axis)[i]) + tamed(boxes.hi(axis)[i]); // doubled, which is harmless
    };
    std::array<real, N> least;
    std::array<real, N> most;
    least.fill(highest<real>);
    most.fill(lowest<real>);
    for (std::size_t i = 0; i < count; i += step) {
        for_each_axis<N>([&](auto axis) {
            least[axis] = minimum(least[axis], centre(axis, i));
            most[axis] = maximum(most[axis], centre(axis, i));
        });
    }

    // Each bit halves the longest side of the cells.
    std::array<real, N> sides;
    std::array<std::uint32_t, N> own_bits{};
    for_each_axis<N>([&](auto axis) { sides[axis] = most[axis] - least[axis]; });
    for (int bit = bits; bit-- > 0;) {
        const auto longest = std::max_element(sides.begin(), sides.end());
        if (*longest < 4 * smallest_normal<real>) break;
        own_bits[static_cast<std::size_t>(longest - sides.begin())] |= 1U << bit;
        *longest /= 2;
    }

    std::fill_n(keys, count, 0U);
    for (std::size_t axis = 0; axis < N; ++axis) {
        const std::uint32_t own = own_bits[axis];
        if (own == 0) continue;
        std::uint16_t spread_out[(1 << 12) + 1]; // a cell's number, moved to this axis's bits
        std::size_t cells = 0;
        for (std::uint32_t code = 0; code != own; code = (code - own) & own) {
            spread_out[cells++] = static_cast<std::uint16_t>(code);
        }
        spread_out[cells] = spread_out[cells + 1] = static_cast<std::uint16_t>(own);
        const real scale = 1 / sides[axis];
        const auto last = static_cast<real>(cells);
        for (std::size_t i = 0; i < count; ++i) {
            const real cell =
                minimum(maximum((centre(axis, i) - least[axis]) * scale, real{0}), last);
            keys[i] |= spread_out[static_cast<int>(cell)];
        }
    }
    return own_bits != std::array<std::uint32_t, N>{};
}

/// Reads the valid boxes of `set` into `boxes`, in the curve's order, and gives their number.
template <glm::length_t N, class T>
std::size_t read_along_curve(box_set<N, T>& set, const columns<N, T>& boxes,
                             const workspace<N, T>& memory) {
    const std::size_t count = set.read(0, set.count, boxes);
    set.assign(boxes.ids, count);
    // The stretches still to sort are a stack at the end of the keys. They are disjoint and longer
    // than two blocks, so an eighth of a key a box is enough.
    std::uint32_t* const bottom = memory.keys + count;
    std::uint32_t* top = bottom;
    const auto push_if_crowded = [&](std::size_t begin, std::size_t length, bool is_stubborn) {
        if (length <= 2 * block) return;
        *top++ = static_cast<std::uint32_t>(begin);
        *top++ = static_cast<std::uint32_t>(2 * length + bits_of(is_stubborn));
    };
    push_if_crowded(0, count, false);
    while (top != bottom) {
        const bool is_stubborn = *--top % 2 != 0; // the last sort barely shortened it
        const std::size_t length = *top / 2;
        const std::size_t begin = *--top;
        int bits = 4;
        while (bits < 12 && std::size_t{2} << bits <= length) {
            ++bits;
        }
        if (length < count) (*set.reader)({set.ids + begin, 0, length}, boxes);
        // Strays at ever greater distances would be shed a few at a time. Bounds taken from only
        // four boxes cut through the middle of the crowd.
        const bool is_cut =
            is_stubborn && write_curve_keys(boxes, length, length / 4, bits, memory.keys);
        if (!is_cut && !write_curve_keys(boxes, length, 1, bits, memory.keys)) continue;
        const std::size_t key_count = std::size_t{1} << bits;
        sort_by_key([ids = boxes.ids](std::size_t i) { return ids[i]; }, memory.keys, length,
                    memory.starts, key_count, set.ids + begin);
        for (std::size_t key = 0; key < key_count; ++key) {
            const std::size_t crowd = memory.starts[key + 1] - memory.starts[key];
            if (crowd < length)
                push_if_crowded(begin + memory.starts[key], crowd, crowd > length - length / 4);
        }
    }
    return set.read(0, count, boxes);
}

/// Level 0 holds the boxes. Row `i` of each other level is around block `i` of the level below.
template <glm::length_t N, class T>
struct block_tree {
    static constexpr std::size_t most_levels = 12;

    std::array<columns<N, T>, most_levels> levels{};
    std::array<std::size_t, most_levels> counts{};

    /// Builds levels 0 to `height` in `room`, and moves that past them.
    block_tree(box_set<N, T>& set, std::size_t height, columns<N, T>& room,
               const workspace<N, T>& memory) {
        counts[0] = read_along_curve(set, room, memory);
        for (std::size_t level = 0; level <= height; ++level) {
            levels[level] = room;
            if (level > 0) enclose(level);
            room = room.from((counts[level] + block - 1) / block * block);
        }
    }

private:
    void enclose(std::size_t level) noexcept {
        const columns<N, T> below = levels[level - 1];
        const std::size_t count = counts[level - 1];
        counts[level] = (count + block - 1) / block;
        for (std::size_t first = 0; first < count; first += block) {
            bounds<N, T> around = below.load(first);
            for (std::size_t i = first + 1; i < minimum(first + block, count); ++i) {
                const bounds<N, T> box = below.load(i);
                around = {minimum(around.lo, box.lo), maximum(around.hi, box.hi)};
            }
            levels[level].store(first / block, around);
        }
        levels[level].pad(counts[level]);
    }
};

/// Descends two trees of one height together, or one tree with itself.
template <glm::length_t N, class T>
class tree_descent {
public:
    tree_descent(const block_tree<N, T>& a, const block_tree<N, T>& b, edges rule,
                 pair_sink& sink) noexcept
        : a_{a}, b_{b}, rule_{rule}, sink_{sink}, scanner_{b.levels[0], rule, sink} {}

    void run(std::size_t height) {
        if (a_.counts[0] > 0 && b_.counts[0] > 0) visit(height - 1, 0, 0);
        scanner_.flush();
    }

private:
    template <class Step>
    ONAGER_INLINE static void for_each_bit(unsigned mask, std::size_t first, Step step) {
        for (; mask != 0; mask &= mask - 1) {
            step(first + lowest_bit(mask));
        }
    }

    /// The rows of block `p` of a tree's level that meet `query`.
    [[nodiscard]] ONAGER_INLINE unsigned meeting(const block_tree<N, T>& tree, std::size_t level,
                                                 std::size_t p,
                                                 const bounds<N, wide<T>>& query) const noexcept {
        return tree.levels[level].meeting(query, p * block, rule_) &
               first_bits(tree.counts[level] - p * block);
    }

    /// Finds the pairs under block `p` of a's level and block `q` of b's.
    ONAGER_NOINLINE ONAGER_FLATTEN void visit(std::size_t level, std::size_t p, std::size_t q) {
        if (sink_.is_over_limit()) return;
        const bool is_same_block = &a_ == &b_ && p == q;
        const unsigned near_q = meeting(a_, level, p, b_.levels[level + 1].repeat(q));
        if (level == 0) {
            const unsigned present = first_bits(b_.counts[0] - q * block);
            for_each_bit(near_q, p * block, [&](std::size_t i) {
                scanner_.test(a_.levels[0], i, q * block,
                              is_same_block ? first_bits(i % block) : present);
            });
            return;
        }
        for_each_bit(near_q, p * block, [&](std::size_t i) {
            const unsigned wanted = is_same_block ? ~first_bits(i % block) : ~0U;
            for_each_bit(meeting(b_, level, q, a_.levels[level].repeat(i)) & wanted, q * block,
                         [&](std::size_t j) { visit(level - 1, i, j); });
        });
    }

    const block_tree<N, T>& a_;
    const block_tree<N, T>& b_;
    edges rule_;
    pair_sink& sink_;
    run_scanner<N, T> scanner_;
};

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
