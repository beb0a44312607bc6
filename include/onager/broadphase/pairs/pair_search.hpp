// Chooses among brute force, the grid and the tree, and hands on what one of them leaves.
#pragma once

#include <onager/broadphase/pairs/grid_sweep.hpp>
#include <onager/broadphase/pairs/pair_tree.hpp>

#include <cstddef>
#include <utility>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// Whether testing every pair is quickest. That needs no workspace.
constexpr bool is_few(std::size_t count) noexcept {
    return count <= 160;
}
constexpr bool is_few(std::size_t a, std::size_t b) noexcept {
    return minimum(a, b) <= 16 || std::uint64_t{a} * b <= 12'000;
}

template <glm::length_t N, class T>
class pair_search {
public:
    using set = box_set<N, T>;

    pair_search(const workspace<N, T>& memory, edges rule, pair_sink& sink) noexcept
        : memory_{memory}, rule_{rule}, sink_{sink} {}

    [[nodiscard]] pair_sink& sink() const noexcept { return sink_; }

    /// Adds the pairs within a set.
    ONAGER_NOINLINE void within(set boxes) {
        while (!is_few(boxes.count) && !sink_.is_over_limit()) {
            boxes = within_grid(boxes);
        }
        const columns<N, T> all = scratch_.view();
        const std::size_t count = boxes.read(0, chunk, all);
        run_scanner<N, T> scanner{all, rule_, sink_};
        for (std::size_t i = 1; i < count; ++i) {
            scanner.scan(all, i, 0, i);
        }
        scanner.flush();
    }

    /// Adds the pairs between two sets. Each valid box of both is read at least once.
    ONAGER_NOINLINE void between(set a, set b) {
        // Each round leaves at most three quarters of the smaller set.
        while (!sink_.is_over_limit()) {
            if (a.count > b.count) std::swap(a, b);
            if (is_few(a.count, b.count)) return test_all(a, b);
            a = between_grid(a, b);
            if (a.count == 0) return;
        }
    }

private:
    /// Whether so few were left out that going on with them soon ends.
    static bool holds_enough(const strip_grid<N, T>& grid, const set& boxes) noexcept {
        return grid.held > boxes.count / 4;
    }

    /// Adds the pairs that hold a box which fits a grid, and gives the other boxes.
    set within_grid(set boxes) {
        const auto plan = plan_grid<N, T>(survey(boxes, scratch_.view()), nullptr, boxes.count,
                                          key_count_for(boxes.count));
        const strip_grid<N, T> grid{plan, boxes, memory_, scratch_.view()};
        if (!holds_enough(grid, boxes)) {
            by_tree(boxes, nullptr);
            return boxes.part(0, 0);
        }
        set held = boxes.part(0, grid.held);
        const set large = boxes.part(grid.held, boxes.count);
        const bool is_swept = sweep{grid, scratch_, rule_, sink_, 4 * grid.held}.within();
        const bool is_crossed =
            large.count == 0 || sweep{grid, scratch_, rule_, sink_, 2 * grid.held}.against(large);
        if (!is_swept) by_tree(held, nullptr);
        if (!is_crossed) between(large, held);
        return large;
    }

    /// Adds the pairs between `b` and the boxes of `a` that fit a grid, and gives the rest of `a`.
    set between_grid(set a, set& b) {
        const auto seekers = survey(b, scratch_.view());
        // Many seekers repay finer buckets.
        const std::uint32_t keys = key_count_for(minimum(4 * a.count, a.count + b.count / 4));
        const auto plan = plan_grid<N, T>(survey(a, scratch_.view()), &seekers, a.count, keys);
        const strip_grid<N, T> grid{plan, a, memory_, scratch_.view()};
        if (!holds_enough(grid, a)) {
            by_tree(a, &b);
            return a.part(0, 0);
        }
        set held = a.part(0, grid.held);
        if (!sweep{grid, scratch_, rule_, sink_, 4 * (a.count + b.count)}.against(b))
            by_tree(held, &b);
        return a.part(grid.held, a.count);
    }

    /// Within `a` if `b` is null.
    void by_tree(set& a, set* b) {
        using tree = block_tree<N, T>;
        const std::size_t height = tree_height_for(maximum(a.count, b != nullptr ? b->count : 0));
        columns<N, T> room = memory_.boxes;
        const tree first{a, height, room, memory_};
        if (b == nullptr) return tree_descent<N, T>{first, first, rule_, sink_}.run(height);
        const tree second{*b, height, room, memory_};
        tree_descent<N, T>{first, second, rule_, sink_}.run(height);
    }

    /// `few` fits in a chunk.
    ONAGER_FLATTEN void test_all(const set& few, const set& many) {
        box_chunk<N, T> seekers;
        const std::size_t count = few.read(0, chunk, seekers.view());
        run_scanner<N, T> scanner{scratch_.view(), rule_, sink_};
        for (std::size_t begin = 0; begin < many.count && !sink_.is_over_limit(); begin += chunk) {
            const std::size_t targets = many.read(begin, chunk, scratch_.view());
            for (std::size_t i = 0; i < count; ++i) {
                scanner.scan(seekers.view(), i, 0, targets);
            }
            scanner.flush();
        }
    }

    using sweep = grid_sweep<N, T>;

    const workspace<N, T>& memory_;
    edges rule_;
    pair_sink& sink_;
    box_chunk<N, T> scratch_;
};

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
