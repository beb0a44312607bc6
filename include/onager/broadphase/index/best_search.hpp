// The search of a box index for the box that a probe ranks first.
#pragma once

#include <onager/broadphase/index/probes.hpp>
#include <onager/broadphase/index/ray_grids.hpp>
#include <onager/broadphase/index/tree_front.hpp>
#include <onager/broadphase/index/tree_search.hpp>
#include <onager/geometry/ray.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail {
inline namespace ONAGER_ISA {

/// What speeds up rays, beside the tree.
template <glm::length_t N, class T, class Allocator>
struct ray_aids {
    explicit ray_aids(const Allocator& allocator) : grids{allocator}, front{allocator} {}

    ray_grids<N, T, Allocator> grids;
    tree_front<N, T, Allocator> front;
};

/// One search among the wanted boxes. The least rank, a time or a distance, wins; then the fewest
/// faces; then the lowest index.
template <glm::length_t N, class T, class Allocator>
class best_search {
    using L = wide<T>;
    using pack = box_pack<N, T>;
    using aids_type = ray_aids<N, T, Allocator>;

public:
    /// No rank above `limit` counts. With `any_will_do`, the first box met ends the search.
    ONAGER_INLINE best_search(const box_tree<N, T, Allocator>& tree, T limit,
                              const category_mask& wanted, bool any_will_do = false) noexcept
        : tree_{tree}, wanted_{wanted}, limit_{limit}, any_will_do_{any_will_do} {}

    template <class Probe>
    ONAGER_NOINLINE ONAGER_FLATTEN void run(const Probe& probe) noexcept {
        if (tree_.size() == 0) return;
        search(probe, {&tree_.node(0).children, 1}, [](std::uint32_t) { return false; });
    }

    /// As `run`, for a ray, which may be invalid.
    ONAGER_INLINE void trace(const mover<N, T>& ray, const aids_type& aids) noexcept {
        if (tree_.size() == 0) return;
        const std::uint32_t grid = tree_.node(0).grid;
        if (grid == no_id || !walk(ray, aids, grid)) trace_from_front(ray, aids);
    }

    [[nodiscard]] bool found() const noexcept { return pack_ != nullptr; }
    [[nodiscard]] std::uint32_t index() const noexcept {
        return static_cast<std::uint32_t>(tie_break_ >> 8);
    }
    [[nodiscard]] T rank() const noexcept { return limit_; }
    [[nodiscard]] ONAGER_INLINE bounds<N, T> box() const noexcept {
        return pack_->load(tie_break_ % pack_size);
    }

private:
    /// This many leaves are screened in less time than it takes to choose among them.
    static constexpr std::uint32_t few_leaves = 4;

    ONAGER_NOINLINE ONAGER_FLATTEN void trace_from_front(const mover<N, T>& ray,
                                                         const aids_type& aids) noexcept {
        if (!is_valid_ray(ray)) return;
        search(line_probe<N, T>{ray}, aids.front.packs(),
               [&](std::uint32_t grid) { return grid != no_id && walk(ray, aids, grid); });
    }

    ONAGER_INLINE bool walk(const mover<N, T>& ray, const aids_type& aids,
                            std::uint32_t grid) noexcept {
        return aids.grids.has_large_cells(grid) ? walk_cells<true>(ray, aids, grid)
                                                : walk_cells<false>(ray, aids, grid);
    }

    template <bool LargeCells>
    ONAGER_NOINLINE ONAGER_FLATTEN bool walk_cells(const mover<N, T>& ray, const aids_type& aids,
                                                   std::uint32_t grid) noexcept {
        return aids.grids.template walk<LargeCells>(
            grid, ray, limit_,
            [this](const auto& probe, const pack& boxes) { this->judge(probe, boxes); });
    }

    /// Searches below the boxes of `top`, best first. `short_cut(grid)` may do the work below a
    /// node, and then gives true.
    template <class Probe, class ShortCut>
    ONAGER_INLINE void search(const Probe& probe, span<const pack> top,
                              ShortCut short_cut) noexcept {
        if (top.empty()) return;
        T ranks[most_in_front];
        std::uint64_t lanes = screen(probe, top[0], limit_, ranks);
        for (std::size_t i = 1; i < top.size(); ++i) {
            lanes |= std::uint64_t{screen(probe, top[i], limit_, ranks + i * pack_size)}
                     << i * pack_size;
        }
        while (lanes != 0) {
            const std::size_t lane = take_best(lanes, ranks);
            if (ranks[lane] <= limit_)
                descend(probe, top[lane / pack_size].ids[lane % pack_size], short_cut);
        }
    }

    template <class Probe, class ShortCut>
    ONAGER_INLINE void descend(const Probe& probe, std::uint32_t id, ShortCut short_cut) noexcept {
        struct level {
            T ranks[pack_size];
            const pack* children;
            std::uint64_t waiting;
        } path[most_levels + 1];
        for (level* at = path;;) {
            std::uint64_t lanes = 0;
            if (id >= leaf_flag) {
                examine(probe, id - leaf_flag, 1);
            } else if (const tree_node<N, T>& node = tree_.node(id);
                       wanted_.admits(node.categories) && !short_cut(node.grid)) {
                if (node.end_leaf - node.first_leaf <= few_leaves) {
                    examine(probe, node.first_leaf, node.end_leaf - node.first_leaf);
                } else {
                    at->children = &node.children;
                    lanes = screen(probe, node.children, limit_, at->ranks);
                }
            }
            while (lanes == 0) {
                if (at == path) return;
                --at;
                lanes = at->waiting & lanes_where<T>([&](std::size_t lane) {
                            return load_lanes<L>(at->ranks + lane) <= L(limit_);
                        });
            }
            id = at->children->ids[take_best(lanes, at->ranks)];
            at->waiting = lanes;
            at += lanes != 0;
        }
    }

    /// Removes from `lanes` the one with the least rank, near enough, and gives its number. Ranks
    /// are not negative, so their bits sort as they do, and the lowest can carry the number.
    ONAGER_INLINE static std::size_t take_best(std::uint64_t& lanes, const T* ranks) noexcept {
        using word = typename encoding<T>::word;
        word best = highest<word> & ~word{63}; // Lane 0, which GCC can see has a rank.
        for_each_lane(lanes, [&](std::size_t lane) {
            best =
                minimum(best, (bits_as<word>(ranks[lane]) & ~word{63}) | static_cast<word>(lane));
        });
        lanes ^= std::uint64_t{1} << best % 64;
        return best % 64;
    }

    template <class Probe>
    ONAGER_INLINE void examine(const Probe& probe, std::size_t first_leaf,
                               std::size_t count) noexcept {
        const pack* const leaves = &tree_.leaf(first_leaf);
        for_each_lane(worthwhile(probe, leaves, count, limit_),
                      [&](std::size_t i) { judge(probe, leaves[i]); });
    }

    template <class Probe>
    ONAGER_INLINE void judge(const Probe& probe, const pack& boxes) noexcept {
        for (std::size_t first = 0; first < pack_size; first += width_of<L>) {
            auto met = probe.judge(boxes.template load<L>(first));
            L rank = met.time();
            mask_of<L> contends = met.hits;
            // Unless a category may rule it out, only the least of a register matters.
            if (!wanted_.restricts())
                contends = contends && rank == least_lane(select(contends, rank, L(highest<T>)));
            T ranks[width_of<L>];
            T faces[width_of<L>];
            store_lanes(ranks, rank);
            store_lanes(faces, met.faces());
            for_each_lane(bits_of(contends), [&](std::size_t lane) {
                offer(boxes, first + lane, ranks[lane], faces[lane]);
            });
        }
    }

    /// Whether a box beats the best so far cannot be predicted, so no branch depends on it.
    ONAGER_INLINE void offer(const pack& boxes, std::size_t lane, T rank, T faces) noexcept {
        const std::uint32_t index = boxes.ids[lane];
        if (wanted_.restricts() && !wanted_.admits(tree_.category(index))) return;
        const std::uint64_t tie_break = std::uint64_t{static_cast<std::uint8_t>(faces)} << 40 |
                                        std::uint64_t{index} << 8 | lane;
        const bool better =
            all_of(rank <= limit_, !all_of(rank >= limit_, tie_break >= tie_break_));
        const pack* const packs[] = {pack_, &boxes};
        pack_ = packs[better];
        tie_break_ += (tie_break - tie_break_) * better;
        limit_ = minimum(limit_, rank);
        if (any_will_do_ && better) limit_ = -1;
    }

    const box_tree<N, T, Allocator>& tree_;
    category_mask wanted_;
    T limit_;
    bool any_will_do_;
    /// The best box's faces, index and lane, from the high bits down.
    std::uint64_t tie_break_ = highest<std::uint64_t>;
    const pack* pack_ = nullptr;
};

} // namespace ONAGER_ISA
} // namespace onager::detail
