// From the masks that tests give to the list of pairs.
#pragma once

#include <onager/broadphase/pair_list.hpp>
#include <onager/broadphase/pairs/columns.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// The outcomes of some tests: box `ids[k]` meets those of the block from `firsts[k]` on whose bits
/// are in `masks[k]`. Most are misses, which are stored all the same, so that no branch is needed.
struct block_tests {
    alignas(32) box_id ids[chunk + block];
    std::uint32_t firsts[chunk + block];
    std::uint32_t masks[chunk + block];
};

/// The tests that hit, in the same form.
struct block_hits {
    std::size_t count = 0;
    box_id ids[chunk];
    std::uint32_t firsts[chunk];
    std::uint8_t masks[chunk + block];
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

    /// Sifts the pairs that come from now on; null keeps them all.
    void sift_with(const sieve* chosen) noexcept { sieve_ = chosen; }

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool is_over_limit() const noexcept { return size_ > limit_; }

    /// How many pairs have come, sifted out or not.
    [[nodiscard]] std::uint64_t seen() const noexcept { return seen_; }

    /// Forgets all but the first `size` pairs.
    void rewind(std::size_t size) noexcept { size_ = size; }

    /// Adds the pairs of some hits, whose blocks are places in `ids`.
    ONAGER_NOINLINE ONAGER_FLATTEN void add(const block_hits& hits, const box_id* ids) {
        const std::size_t count = hits.count;
        if (count == 0 || is_over_limit()) return;
        if (size_ + count * block > room_.size()) make_room(hits);
        index_pair* const begin = room_.data() + size_;
        index_pair* end = begin;
        const box_id base = second_base_;
        std::size_t k = 0;
        for (; k + 4 <= count; k += 4) {
            const unsigned four[] = {hits.masks[k], hits.masks[k + 1], hits.masks[k + 2],
                                     hits.masks[k + 3]};
            end = expand(end, hits.ids[k], ids + hits.firsts[k], four[0], base);
            end = expand(end, hits.ids[k + 1], ids + hits.firsts[k + 1], four[1], base);
            end = expand(end, hits.ids[k + 2], ids + hits.firsts[k + 2], four[2], base);
            end = expand(end, hits.ids[k + 3], ids + hits.firsts[k + 3], four[3], base);
        }
        for (; k < count; ++k) {
            end = expand(end, hits.ids[k], ids + hits.firsts[k], hits.masks[k], base);
        }
        const span<index_pair> added{begin, end - begin};
        seen_ += added.size();
        size_ += sieve_ != nullptr ? (*sieve_)(added) : added.size();
    }

private:
    ONAGER_NOINLINE void make_room(const block_hits& hits) {
        std::size_t needed = size_ + block;
        for (std::size_t k = 0; k < hits.count; ++k) {
            needed += count_lanes<block>(hits.masks[k]);
        }
        if (needed > room_.size()) room_ = grow_(needed);
    }

    /// Scribbles on up to a block of pairs.
    ONAGER_INLINE static index_pair* expand(index_pair* out, box_id id, const box_id* others,
                                            unsigned mask, box_id base) noexcept {
        const std::int32_t* set = masks<block>.set_lanes[mask];
        const std::size_t count = count_lanes<block>(mask);
#if ONAGER_SIMD_X86 == 256
        const words chosen =
            words::batch(native::permute(load_words(others).raw, load_lanes<words>(set).raw));
        const words lower = minimum(words(id), chosen);
        const words upper = maximum(words(id), chosen) - words(base);
        native::store_zipped(out, lower.raw, upper.raw);
#else
        // Most hits hold one pair or two, so the loop's branch is seldom a surprise.
        std::size_t i = 0;
        do {
            const box_id one = others[set[i]];
            const box_id two = others[set[i + 1]];
            out[i] = {minimum(id, one), maximum(id, one) - base};
            out[i + 1] = {minimum(id, two), maximum(id, two) - base};
        } while ((i += 2) < count);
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

/// Tests boxes against runs of `targets`.
template <glm::length_t N, class T>
class run_scanner {
public:
    run_scanner(const columns<N, T>& targets, edges rule, pair_sink& sink) noexcept
        : targets_{targets}, rule_{rule}, sink_{sink} {}

    /// Tests box `i` of `seekers` against the targets from `begin` to `end`.
    ONAGER_INLINE void scan(const columns<N, T>& seekers, std::size_t i, std::size_t begin,
                            std::size_t end) {
        for (; end - begin > longest; begin += longest) {
            scan_long(seekers, i, begin);
        }
        if (count_ + longest / block > chunk) flush();
        queue_tests(seekers, i, begin, end);
    }

    /// Tests box `i` of `seekers` against those of the block from `first` on that are `wanted`.
    ONAGER_INLINE void test(const columns<N, T>& seekers, std::size_t i, std::size_t first,
                            unsigned wanted) {
        if (count_ == chunk) flush();
        const unsigned mask = targets_.meeting(seekers.repeat(i), first, rule_);
        note(count_++, seekers.ids[i], first, mask & wanted);
    }

    /// Hands the waiting tests to the sink. Call it last, and before the targets change.
    ONAGER_NOINLINE ONAGER_FLATTEN void flush() {
        std::uint32_t picked[chunk + block];
        store_words(tests_.masks + count_, words(0));
        const std::size_t count =
            list_indices(picked, std::exchange(count_, 0),
                         [&](std::size_t k) { return load_words(tests_.masks + k) > words(0); });
        block_hits hits;
        hits.count = count;
        for (std::size_t k = 0; k < count; ++k) {
            const std::size_t from = picked[k];
            hits.ids[k] = tests_.ids[from];
            hits.firsts[k] = tests_.firsts[from];
            hits.masks[k] = static_cast<std::uint8_t>(tests_.masks[from]);
        }
        sink_.add(hits, targets_.ids);
    }

private:
    static constexpr std::size_t longest = 32 * block;

    ONAGER_INLINE void note(std::size_t k, box_id id, std::size_t first, unsigned mask) noexcept {
        tests_.ids[k] = id;
        tests_.firsts[k] = static_cast<std::uint32_t>(first);
        tests_.masks[k] = mask;
    }

    ONAGER_NOINLINE ONAGER_FLATTEN void scan_long(const columns<N, T>& seekers, std::size_t i,
                                                  std::size_t begin) {
        if (count_ + longest / block > chunk) flush();
        queue_tests(seekers, i, begin, begin + longest);
    }

    ONAGER_INLINE void queue_tests(const columns<N, T>& seekers, std::size_t i, std::size_t begin,
                                   std::size_t end) noexcept {
        const columns<N, T> targets = targets_;
        const edges rule = rule_;
        const auto seeker = seekers.repeat(i);
        const box_id id = seekers.ids[i];
        std::size_t count = count_;
        for (; begin + block < end; begin += block) {
            note(count++, id, begin, targets.meeting(seeker, begin, rule));
        }
        note(count, id, begin, targets.meeting(seeker, begin, rule) & first_bits(end - begin));
        count_ = count + 1;
    }

    columns<N, T> targets_;
    edges rule_;
    pair_sink& sink_;
    std::size_t count_ = 0;
    block_tests tests_;
};

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
