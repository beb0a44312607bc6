// From the masks that tests give to the list of pairs.
#pragma once

#include <onager/broadphase/pair_list.hpp>
#include <onager/broadphase/pairs/columns.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// The box `id` meets those of the block from `first` on whose bits are in `mask`.
struct block_hit {
    box_id id;
    std::uint32_t first;
    std::uint32_t mask;
};

/// Where pairs go. It orders each, sifts them, and keeps to the pair limit.
class pair_sink {
public:
    /// Gives room for at least this many pairs, with those so far still in it.
    using grower = callback<span<index_pair>(std::size_t)>;
    /// Moves the pairs that matter to the front, and gives their number.
    using sieve = callback<std::size_t(span<index_pair>)>;

    /// `second_base` is the id of the second set's first box, or 0 if there is one set.
    pair_sink(span<index_pair> room, grower grow, std::size_t limit, box_id second_base) noexcept
        : room_{room}, grow_{grow}, limit_{limit}, second_base_{second_base} {}

    /// About the most room that a search of this many boxes asks for beyond its pairs.
    static constexpr std::size_t slack_for(std::size_t boxes) noexcept {
        return minimum(boxes, chunk) * block;
    }

    /// Sifts the pairs that come from now on; null keeps them all.
    void sift_with(const sieve* chosen) noexcept { sieve_ = chosen; }

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool is_over_limit() const noexcept { return size_ > limit_; }

    /// How many pairs have come, sifted out or not.
    [[nodiscard]] std::uint64_t seen() const noexcept { return seen_; }

    /// Forgets all but the first `size` pairs.
    void rewind(std::size_t size) noexcept { size_ = size; }

    /// Adds the pairs of `hit(0)` to `hit(count - 1)`, whose blocks are places in `ids`.
    template <class Hit>
    ONAGER_INLINE void add(const box_id* ids, std::size_t count, Hit hit) {
        if (count == 0 || is_over_limit()) return;
        if (size_ + count * block > room_.size()) room_ = grow_(size_ + count * block);
        index_pair* const begin = room_.data() + size_;
        index_pair* end = begin;
        const box_id base = second_base_;
        for (std::size_t i = 0; i < count; ++i) {
            end = expand(end, hit(i), ids, base);
        }
        const span<index_pair> added{begin, end - begin};
        seen_ += added.size();
        size_ += sieve_ != nullptr ? (*sieve_)(added) : added.size();
    }

private:
    /// Scribbles on up to a block of pairs.
    ONAGER_INLINE static index_pair* expand(index_pair* out, block_hit hit, const box_id* ids,
                                            box_id base) noexcept {
        const std::int32_t* set = masks<block>.set_lanes[hit.mask];
        const std::size_t count = masks<block>.count[hit.mask];
#if ONAGER_SIMD_X86 == 256
        const words one(hit.id);
        const words others =
            words::batch(x86::permute(load_words(ids + hit.first).raw, load_lanes<words>(set).raw));
        const words lower = minimum(one, others);
        store_columns(out, std::array<words, 2>{lower, (one ^ others ^ lower) - words(base)});
#else
        const auto write = [&](std::size_t i) {
            const box_id other = ids[hit.first + static_cast<std::uint32_t>(set[i])];
            const box_id lower = minimum(hit.id, other);
            out[i] = {lower, (hit.id ^ other ^ lower) - base};
        };
        // Most hits hold one pair or two, so the loop's branch is seldom a surprise.
        write(0);
        write(1);
        for (std::size_t i = 2; i < count; ++i) {
            write(i);
        }
#endif
        return out + count;
    }

    span<index_pair> room_;
    grower grow_;
    const sieve* sieve_ = nullptr;
    std::size_t size_ = 0;
    std::uint64_t seen_ = 0;
    std::size_t limit_;
    box_id second_base_;
};

/// Tests boxes against runs of `targets`. Hits wait in a queue, so that finding one costs no branch.
template <glm::length_t N, class T, edges Rule>
class run_scanner {
public:
    run_scanner(const columns<N, T>& targets, pair_sink& sink) noexcept
        : targets_{targets}, sink_{sink} {}

    /// Tests box `i` of `queries` against the targets from `begin` to `end`.
    ONAGER_INLINE void scan(const columns<N, T>& queries, std::size_t i, std::size_t begin,
                            std::size_t end) {
        const columns<N, T> targets = targets_;
        const auto query = queries.repeat(i);
        const box_id id = queries.ids[i];
        std::size_t count = count_;
        const auto test = [&](unsigned wanted) {
            const unsigned mask = targets.template meeting<Rule>(query, begin) & wanted;
            hits_[count] = {id, static_cast<std::uint32_t>(begin), mask};
            count += mask != 0 ? 1 : 0;
            if (count < capacity) return;
            count_ = std::exchange(count, 0);
            flush();
        };
        for (; begin + block < end; begin += block) {
            test(first_bits(block));
        }
        test(first_bits(end - begin));
        count_ = count;
    }

    /// Hands the waiting hits to the sink. Call it last, and before the targets change.
    void flush() {
        sink_.add(targets_.ids, std::exchange(count_, 0), [&](std::size_t i) { return hits_[i]; });
    }

private:
    static constexpr std::size_t capacity = 128;

    columns<N, T> targets_;
    pair_sink& sink_;
    std::size_t count_ = 0;
    block_hit hits_[capacity];
};

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
