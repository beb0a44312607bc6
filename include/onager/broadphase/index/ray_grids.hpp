// Grids that let a ray skip the tree, wherever the boxes are spread evenly.
//
// Each level of a tree costs a ray a dependent load and an unpredictable branch. A grid reaches the
// boxes near the ray at once, and in order, but suits only even scenes. So the highest nodes whose
// boxes are even each get one, with copies of the boxes in its cells, and the tree does the rest.
#pragma once

#include <onager/broadphase/index/box_tree.hpp>
#include <onager/broadphase/index/probes.hpp>
#include <onager/broadphase/index/ray_grid.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <utility>

namespace onager::detail {
inline namespace ONAGER_ISA {

/// The grids of one tree.
template <glm::length_t N, class T, class Allocator>
class ray_grids {
    using tree = box_tree<N, T, Allocator>;
    using pack = box_pack<N, T>;

public:
    explicit ray_grids(const Allocator& allocator)
        : grids_{allocator}, starts_{allocator}, packs_{allocator}, counts_{allocator} {}

    /// Lends the grids' memory to the sort, which is over before `cover` needs it again.
    sort_key* lend(std::size_t keys) {
        return reinterpret_cast<sort_key*>(
            packs_.make_room((keys * sizeof(sort_key) + sizeof(pack) - 1) / sizeof(pack)));
    }

    /// Makes the grids afresh, and notes each in its node.
    void cover(tree& boxes) {
        grid_count_ = 0;
        start_count_ = 0;
        pack_count_ = 0;
        if (boxes.size() == 0) return;
        const double left =
            budget - static_cast<double>(boxes.bytes_used()) / static_cast<double>(boxes.size());
        room_a_box_ = left * 8 / 9; // a buffer takes an eighth more than it is asked for
        cover(boxes, boxes.node(0));
    }

    [[nodiscard]] bool has_large_cells(std::uint32_t which) const noexcept {
        return grids_[which].has_large_cells;
    }

    /// Calls `visit(probe, pack)` for the packs of a grid in which the ray may hit a box by
    /// `limit`, cell by cell. `visit` may lower the limit. Gives false as `ray_grid::walk` does.
    /// `LargeCells` is `has_large_cells(which)`, fixed so that other grids pay nothing for it.
    template <bool LargeCells, class Visit>
    ONAGER_INLINE bool walk(std::uint32_t which, const mover<N, T>& ray, const T& limit,
                            Visit visit) const noexcept {
        const filled_grid& filled = grids_[which];
        const std::uint32_t* const starts = starts_.data() + filled.first_start;
        return filled.grid.walk(ray, limit, [&](const auto& probe, std::size_t cell, T leave) {
            // A box that is hit after this cell is listed in a later one too.
            const T until = minimum(leave, limit);
            const pack* packs = packs_.data() + starts[cell];
            std::uint32_t count = starts[cell + 1] - starts[cell];
            for (; LargeCells && count > run; --count, ++packs) {
                if (screen(probe, *packs, until) != 0) visit(probe, *packs);
            }
            // Screening on past a small cell's end costs less than a mispredicted branch.
            const std::uint64_t kept =
                worthwhile(probe, packs, maximum(count, filled.usual_packs), until);
            for_each_lane(kept & ((std::uint64_t{1} << count) - 1),
                          [&](std::size_t i) { visit(probe, packs[i]); });
        });
    }

private:
    struct filled_grid {
        ray_grid<N, T> grid;
        std::size_t first_start;
        std::uint32_t usual_packs; ///< Most cells have no more packs than this.
        bool has_large_cells;      ///< Whether any has more than `run`.
    };

    /// How many packs can be screened at a time.
    static constexpr std::uint32_t run = 63;

    /// Cells shrink until a box has this many copies, or a cell this few boxes.
    static constexpr T copies_wanted = T{15} / 8;
    static constexpr T fewest_in_cell = N == 2 ? 8 : 24;
    static constexpr int fewest_across = 3;
    static constexpr int most_across = 1024;
    /// Beyond any of these a node is better left to the tree, or to its children's grids.
    static constexpr std::size_t fewest_leaves = 32;
    static constexpr T most_in_mean_cell = 320;
    static constexpr std::size_t most_crowding = 3;

    /// The grids get what the tree leaves of this many bytes a box.
    static constexpr double budget = 32 * sizeof(T) - 1;

    void cover(tree& boxes, tree_node<N, T>& node) {
        const span<const pack> leaves{&boxes.leaf(node.first_leaf),
                                      node.end_leaf - node.first_leaf};
        if (leaves.size() < fewest_leaves) return;
        const bounds<N, T> all = bounds_around(node.children);
        int cells = plan(all, leaves);
        for (int attempt = 0; attempt < 3 && cells >= fewest_across; ++attempt) {
            const ray_grid<N, T> grid{all, cells};
            if (!is_even(grid, leaves)) break;
            if (count_copies(grid, leaves)) {
                node.grid = add(grid, leaves);
                return;
            }
            cells -= 1 + cells / 16;
        }
        for (const std::uint32_t id : node.children.ids) {
            if (id < leaf_flag) cover(boxes, boxes.node(id));
        }
    }

    /// Calls `visit(box, index)` for the valid boxes of a leaf.
    template <class Visit>
    ONAGER_INLINE static void for_each_box(const pack& leaf, Visit visit) noexcept {
        const unsigned valid = lanes_where<T>(
            [&leaf](std::size_t lane) { return is_valid(leaf.template load<wide<T>>(lane)); });
        for_each_lane(valid, [&](std::size_t lane) { visit(leaf.load(lane), leaf.ids[lane]); });
    }

    /// Chooses from a sample of the boxes how many cells lie along the longest side; 0 for no grid.
    static int plan(const bounds<N, T>& all, span<const pack> leaves) noexcept {
        int best = 0;
        if (!ray_grid<N, T>::can_cover(all)) return best;
        const std::size_t skip = leaves.size() / 32 + 1;
        size_sums<N, T> sample;
        for (std::size_t i = 0; i < leaves.size(); i += skip) {
            for_each_box(leaves[i], [&](const bounds<N, T>& box, std::uint32_t) {
                sample.add(box.hi - box.lo);
            });
        }
        const T sampled = sample.products[0];
        for (int cells = fewest_across; sampled != 0 && cells <= most_across;
             cells += 1 + cells / 8) {
            const ray_grid<N, T> grid{all, cells};
            const T copies = grid.copies_of(sample) / sampled;
            const T in_cell =
                sampled * static_cast<T>(skip) * copies / static_cast<T>(grid.cell_count());
            const bool still_crowded = in_cell > 128 && copies < copies_wanted + T{0.5};
            if ((copies > copies_wanted && !still_crowded) || in_cell < fewest_in_cell) break;
            if (in_cell <= most_in_mean_cell) best = cells;
        }
        return best;
    }

    span<std::uint32_t> zeroed_counts(const ray_grid<N, T>& grid) {
        span<std::uint32_t> counts{counts_.make_room(grid.cell_count()), grid.cell_count()};
        std::fill(counts.begin(), counts.end(), 0U);
        return counts;
    }

    /// Whether leaves share cells little more often than if they were scattered at random.
    bool is_even(const ray_grid<N, T>& grid, span<const pack> leaves) {
        span<std::uint32_t> counts = zeroed_counts(grid);
        std::uint64_t sharing = 0;
        for (const pack& leaf : leaves) {
            if (is_valid(leaf.load(0))) sharing += counts[grid.cell_of(leaf.load(0).lo)]++;
        }
        const std::uint64_t pairs = std::uint64_t{leaves.size()} * leaves.size() / 2;
        return sharing <= pairs / grid.cell_count() * most_crowding;
    }

    /// Counts the boxes of each cell. Gives false if the sample misled, and they do not fit.
    ONAGER_FLATTEN bool count_copies(ray_grid<N, T> grid, span<const pack> leaves) {
        span<std::uint32_t> counts = zeroed_counts(grid);
        std::uint64_t boxes = 0;
        std::uint64_t copies = 0;
        for (const pack& leaf : leaves) {
            for_each_box(leaf, [&](const bounds<N, T>& box, std::uint32_t) {
                ++boxes;
                grid.for_each_cell(box, [&](std::size_t cell) {
                    ++counts[cell];
                    ++copies;
                });
            });
            if (copies > 4 * pack_size * leaves.size()) return false;
        }
        std::uint64_t bytes = 0;
        for (const std::uint32_t count : counts) {
            bytes += (count + pack_size - 1) / pack_size * sizeof(pack) + 2 * sizeof count;
        }
        return static_cast<double>(bytes) <= room_a_box_ * static_cast<double>(boxes);
    }

    /// Copies the boxes into the cells that `count_copies` measured, and gives the grid's number.
    ONAGER_FLATTEN std::uint32_t add(ray_grid<N, T> grid, span<const pack> leaves) {
        const std::size_t cells = grid.cell_count();
        std::uint32_t* const counts = counts_.data();
        std::uint32_t* const starts = starts_.grow(start_count_ + cells + 1) + start_count_;
        const bool large = *std::max_element(counts, counts + cells) > run * pack_size;
        for (std::size_t cell = 0; cell < cells; ++cell) {
            starts[cell] = pack_count_;
            pack_count_ += (std::exchange(counts[cell], 0U) + 7) / 8;
        }
        starts[cells] = pack_count_;
        const auto usual = minimum(
            static_cast<std::uint32_t>((pack_count_ - starts[0] + cells * 3 / 4) / cells), run);

        pack* const packs = packs_.grow(pack_count_ + usual);
        for (std::size_t i = starts[0]; i < pack_count_ + usual; ++i) {
            packs[i].clear(no_id);
        }
        for (const pack& leaf : leaves) {
            for_each_box(leaf, [&](const bounds<N, T>& box, std::uint32_t index) {
                grid.for_each_cell(box, [&](std::size_t cell) {
                    const std::size_t place = counts[cell]++;
                    pack& home = packs[starts[cell] + place / pack_size];
                    home.set(place % pack_size, box);
                    home.ids[place % pack_size] = index;
                });
            });
        }
        new (grids_.grow(std::size_t{grid_count_} + 1) + grid_count_)
            filled_grid{grid, start_count_, usual, large};
        start_count_ += cells + 1;
        return grid_count_++;
    }

    buffer<filled_grid, Allocator> grids_;
    buffer<std::uint32_t, Allocator> starts_; ///< Each cell's first pack, and each grid's end.
    buffer<pack, Allocator> packs_;
    buffer<std::uint32_t, Allocator> counts_;
    double room_a_box_ = 0;
    std::size_t start_count_ = 0;
    std::uint32_t grid_count_ = 0;
    std::uint32_t pack_count_ = 0;
};

} // namespace ONAGER_ISA
} // namespace onager::detail
