// The eight-way tree of a box index, and how it is built.
//
// Boxes are sorted along a curve, and a node divides its run of them where the curve's cells divide
// (Lauterbach et al., "Fast BVH Construction on GPUs", 2009). A run that shares one cell is sorted
// again at a finer scale, so far outliers cost the other boxes nothing.
#pragma once

#include <onager/broadphase/buffer.hpp>
#include <onager/broadphase/index/box_order.hpp>
#include <onager/filtering/filter.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace onager::detail {

/// In a node's `ids`, this marks a leaf's number. Leaf 0 is empty, and fills the unused lanes.
inline constexpr std::uint32_t leaf_flag = 0x8000'0000U;
/// In a leaf's `ids`, an unused lane; as a node's `grid`, that it has none.
inline constexpr std::uint32_t no_id = highest<std::uint32_t>;
inline constexpr std::size_t most_indexed_boxes = leaf_flag - 1;

/// From this depth on runs are cut in eight equal parts, which ends within ten more levels.
inline constexpr std::size_t even_split_depth = 22;
/// So no path from the root has more nodes than this, whatever the input.
inline constexpr std::size_t most_levels = even_split_depth + 10;

template <glm::length_t N, class T>
struct tree_node {
    box_pack<N, T> children;
    std::uint64_t categories; ///< The union of those of the boxes below.
    std::uint32_t first_leaf; ///< The leaves below are numbered from this,
    std::uint32_t end_leaf;   ///< up to but not including this.
    std::uint32_t grid;       ///< A short cut for rays; see ray_grids.hpp.
};

/// The box around all of a pack's.
template <glm::length_t N, class T>
ONAGER_INLINE bounds<N, T> bounds_around(const box_pack<N, T>& pack) noexcept {
    bounds<N, T> all = pack.load(0);
    for (std::size_t lane = 1; lane < pack_size; ++lane) {
        enclose(all, pack.load(lane));
    }
    return all;
}

/// Node 0 is the root, and a node comes before its children. Every box has a lane in one leaf; an
/// invalid one holds `no_bounds` there, so that a refit can revive it.
template <glm::length_t N, class T, class Allocator>
class box_tree {
public:
    explicit box_tree(const Allocator& allocator)
        : nodes_{allocator}, leaves_{allocator}, categories_{allocator} {}

    /// Decides which boxes share a leaf, and which leaves a node. `scratch` has room for two keys a
    /// box. `fit` must follow.
    template <class BoxAt>
    void arrange(std::size_t count, const BoxAt& box_at, sort_key* scratch) {
        size_ = count;
        if (count == 0) return;
        nodes_.make_room(count / 32 + 1);
        leaves_.make_room(count / 6 + 1)->clear(no_id);
        node_count_ = 0;
        leaf_count_ = 1;
        const span<sort_key> keys{scratch, count};
        for (std::size_t i = 0; i < count; ++i) {
            keys[i] = i;
        }
        add_node(keys, keys.end(), 0, box_at);
    }

    /// Gives every box the category of a default `filter`, which takes no memory.
    void forget_categories() noexcept { has_categories_ = false; }

    template <class CategoryAt>
    void read_categories(const CategoryAt& category_at) {
        categories_.make_room(size());
        for (std::size_t i = 0; i < size(); ++i) {
            categories_[i] = category_at(i);
        }
        has_categories_ = true;
    }

    /// The nodes above keep its old category, which costs a search nothing but time.
    void clear_category(std::size_t box) noexcept {
        ONAGER_ASSERT(has_categories_ && box < size(), "the box must have been given a category");
        categories_[box] = 0;
    }

    /// Reads every box, and brings the nodes' bounds and categories up to date.
    template <class BoxAt>
    void fit(const BoxAt& box_at) {
        invalid_count_ = 0;
        if (size() == 0) return;
        for (std::size_t i = node_count_; i-- > 0;) {
            tree_node<N, T>& node = nodes_[i];
            node.categories = 0;
            node.grid = no_id;
            for (std::size_t lane = 0; lane < pack_size; ++lane) {
                const std::uint32_t id = node.children.ids[lane];
                if (id == leaf_flag) break;
                if (id > leaf_flag) {
                    node.children.set(lane, fill(leaves_[id - leaf_flag], node.categories, box_at));
                } else {
                    node.children.set(lane, bounds_around(nodes_[id].children));
                    node.categories |= nodes_[id].categories;
                }
            }
        }
    }

    void clear() noexcept { size_ = 0; }

    /// A tree that has been moved from has lost its buffers, and is empty.
    [[nodiscard]] std::size_t size() const noexcept { return nodes_.size() == 0 ? 0 : size_; }
    [[nodiscard]] std::size_t invalid_count() const noexcept {
        return size() == 0 ? 0 : invalid_count_;
    }

    /// The memory that the tree holds, apart from what only an earlier, larger one needed.
    [[nodiscard]] std::size_t bytes_used() const noexcept {
        const auto bytes = [](const auto& items, std::size_t count) {
            return minimum(items.size(), count + count / 8) * sizeof items[0];
        };
        return bytes(nodes_, node_count_) + bytes(leaves_, leaf_count_) +
               bytes(categories_, has_categories_ ? size_ : 0);
    }

    [[nodiscard]] tree_node<N, T>& node(std::size_t i) noexcept { return nodes_[i]; }
    [[nodiscard]] const tree_node<N, T>& node(std::size_t i) const noexcept { return nodes_[i]; }
    [[nodiscard]] const box_pack<N, T>& leaf(std::size_t i) const noexcept { return leaves_[i]; }
    [[nodiscard]] std::uint64_t category(std::size_t box) const noexcept {
        return has_categories_ ? categories_[box] : std::uint64_t{filter<>{}.category};
    }

private:
    using run = span<sort_key>;

    /// Cuts a sorted run into at most eight, in order, and gives their number.
    static std::size_t divide(run whole, bool evenly, run (&parts)[pack_size]) noexcept {
        std::size_t count = 0;
        if (evenly) {
            const std::size_t step = (whole.size() + 63) / 64 * pack_size;
            for (std::size_t first = 0; first < whole.size(); first += step) {
                parts[count++] = {whole.data() + first, minimum(step, whole.size() - first)};
            }
            return count;
        }
        // Size classes, and clumps far smaller than the whole, are not cut here: each keeps a node
        // of its own, and so can have one grid.
        const sort_key spread = spread_of(whole);
        const sort_key least_spread = spread >> size_class_shift != 0
                                          ? sort_key{1} << size_class_shift
                                          : (spread >> 4 * N) + 1;
        const auto urgency = [least_spread](run part) {
            return spread_of(part) >= least_spread && part.size() > pack_size ? part.size() : 0;
        };
        for (parts[count++] = whole; count < pack_size; ++count) {
            run* const next = std::max_element(
                parts, parts + count, [&](run a, run b) { return urgency(a) < urgency(b); });
            if (urgency(*next) == 0) break;
            std::copy_backward(next, parts + count, parts + count + 1);
            const std::size_t cut = split_point(*next);
            next[1] = {next->data() + cut, next->size() - cut};
            next[0] = {next->data(), cut};
        }
        return count;
    }

    template <class BoxAt>
    std::uint32_t add_node(run keys, sort_key* spare, std::size_t depth, const BoxAt& box_at) {
        if (depth < even_split_depth && spread_of(keys) == 0) {
            assign_keys<N>(keys, box_at);
            sort_keys(keys, spare);
        }
        run parts[pack_size];
        const bool evenly = depth >= even_split_depth || spread_of(keys) == 0;
        const std::size_t count = divide(keys, evenly, parts);

        const std::uint32_t id = node_count_++;
        nodes_.grow(node_count_)[id].children.clear(leaf_flag);
        nodes_[id].first_leaf = leaf_count_;
        for (std::size_t lane = 0; lane < count; ++lane) {
            const std::uint32_t child = parts[lane].size() <= pack_size
                                            ? add_leaf(parts[lane])
                                            : add_node(parts[lane], spare, depth + 1, box_at);
            nodes_[id].children.ids[lane] = child;
        }
        nodes_[id].end_leaf = leaf_count_;
        return id;
    }

    std::uint32_t add_leaf(run keys) {
        box_pack<N, T>& leaf = leaves_.grow(std::size_t{leaf_count_} + 1)[leaf_count_];
        leaf.clear(no_id);
        std::transform(keys.begin(), keys.end(), leaf.ids, index_in);
        return leaf_flag + leaf_count_++;
    }

    /// Copies in a leaf's boxes, adds their categories to `categories`, and gives their union.
    template <class BoxAt>
    bounds<N, T> fill(box_pack<N, T>& leaf, std::uint64_t& categories, const BoxAt& box_at) {
        bounds<N, T> all = no_bounds<N, T>();
        for (std::size_t lane = 0; lane < pack_size && leaf.ids[lane] != no_id; ++lane) {
            bounds<N, T> box = box_at(leaf.ids[lane]);
            if (!is_valid(box)) {
                box = no_bounds<N, T>();
                ++invalid_count_;
            }
            leaf.set(lane, box);
            enclose(all, box);
            categories |= category(leaf.ids[lane]);
        }
        return all;
    }

    buffer<tree_node<N, T>, Allocator> nodes_;
    buffer<box_pack<N, T>, Allocator> leaves_;
    buffer<std::uint64_t, Allocator> categories_;
    std::size_t size_ = 0;
    std::size_t invalid_count_ = 0;
    std::uint32_t node_count_ = 0;
    std::uint32_t leaf_count_ = 0;
    bool has_categories_ = false;
};

} // namespace onager::detail
