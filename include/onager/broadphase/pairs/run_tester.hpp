// Tests a chunk of seekers against runs of a grid's boxes, and keeps count of the cost.
//
// The work goes in passes, each of which lists the work for the next, so hardly a branch depends on
// the boxes.
#pragma once

#include <onager/broadphase/pairs/pair_sink.hpp>
#include <onager/broadphase/pairs/strip_grid.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

using per_seeker = std::uint32_t[chunk + block];

/// The buckets that each seeker searches in its first strip. Its other strips are at an offset.
struct seeker_keys {
    alignas(32) per_seeker first; ///< The first bucket's key, before it wraps.
    per_seeker width;             ///< How many buckets; negated for a large seeker.
};

template <glm::length_t N, class T>
class run_tester {
public:
    run_tester(const strip_grid<N, T>& grid, box_chunk<N, T>& seekers, const seeker_keys& keys,
               edges rule, pair_sink& sink, std::size_t allowance) noexcept
        : grid_{grid}, seekers_{seekers}, keys_{keys}, rule_{rule}, sink_{sink},
          scanner_{grid.boxes, rule, sink}, mark_{sink.size()}, seen_{sink.seen()},
          allowance_{static_cast<std::int64_t>(allowance)} {}

    /// Each box and each pair pays for some tests. Little can be saved up, so that a crowded cell
    /// ends the sweep soon, wherever it is.
    void earn(std::size_t boxes) noexcept {
        credit_ = minimum(credit_, allowance_) + static_cast<std::int64_t>(boxes * tests_a_box);
    }

    /// False once the sweep has cost too much, or has passed the pair limit.
    [[nodiscard]] bool goes_on() noexcept {
        credit_ += static_cast<std::int64_t>(2 * (sink_.seen() - seen_));
        seen_ = sink_.seen();
        stopped_ = stopped_ || credit_ < 0 || sink_.is_over_limit();
        return !stopped_;
    }

    /// Call it last. If the sweep cost too much, this takes its pairs back and gives false.
    bool finish() {
        scanner_.flush();
        if (!stopped_ || sink_.is_over_limit()) return true;
        sink_.rewind(mark_);
        return false;
    }

    /// Tests each seeker, which is box `first + i` of the grid, against those after it in its
    /// strip.
    ONAGER_FLATTEN void search_ahead(std::size_t first, std::size_t count) {
        const auto last_key = static_cast<words>(grid_.plan.key_count - 1);
        auto seekers = lane_numbers<words>();
        for (std::size_t i = 0; i < count;
             i += width_of<words>, seekers += words(width_of<words>)) {
            const words width = load_words(keys_.width + i);
            store_words(runs_.seeker + i, seekers);
            store_words(runs_.begin + i, seekers + words(first + 1));
            store_words(runs_.end + i,
                        (load_words(keys_.first + i) + maximum(width, -width)) & last_key);
        }
        look_up(runs_.end, count);
        unwrap(list_backward_runs(count));
        const columns<N, T> own = seekers_.view();
        rule_ == edges::open ? own.template meeting_next<edges::open>(count, runs_.mask)
                             : own.template meeting_next<edges::closed>(count, runs_.mask);
        finish_runs(count);
    }

    /// Nearly every seeker has a first strip, so they are not listed; the others get an empty run.
    ONAGER_FLATTEN void search_first_strip(std::size_t count) {
        const auto last_key = static_cast<words>(grid_.plan.key_count - 1);
        auto seekers = lane_numbers<words>();
        for (std::size_t i = 0; i < count;
             i += width_of<words>, seekers += words(width_of<words>)) {
            const words key = load_words(keys_.first + i);
            store_words(runs_.seeker + i, seekers);
            store_words(runs_.begin + i, key & last_key);
            store_words(runs_.end + i,
                        (key + maximum(load_words(keys_.width + i), words(0))) & last_key);
        }
        search_keys(count);
    }

    /// Searches the strip `offset` keys on from each chosen seeker's first. False if there are
    /// none.
    template <class Chosen>
    ONAGER_NOINLINE ONAGER_FLATTEN bool search_strip(std::size_t count, std::int32_t offset,
                                                     Chosen chosen) {
        const std::size_t listed = list_indices(runs_.seeker, count, chosen);
        if (listed > 0) search_listed(listed, static_cast<std::uint32_t>(offset));
        return listed > 0;
    }

    /// Searches one strip for the large seeker `i`.
    void search_one(std::uint32_t i, std::uint32_t offset) {
        const std::uint32_t last_key = grid_.plan.key_count - 1;
        const std::uint32_t key = (keys_.first[i] + offset) & last_key;
        const std::uint32_t past = (key - keys_.width[i]) & last_key;
        scan(i, grid_.starts[key],
             key < past ? grid_.starts[past] : wrap_around(i, grid_.starts[past]));
    }

    /// Tests seeker `i` against every box.
    void search_all(std::uint32_t i) { scan(i, 0, grid_.held); }

private:
    /// About what the tree would cost.
    static constexpr std::size_t tests_a_box = 24;

    ONAGER_NOINLINE void search_listed(std::size_t count, std::uint32_t offset) {
        const std::uint32_t last_key = grid_.plan.key_count - 1;
        for (std::size_t k = 0; k < count; ++k) {
            const std::uint32_t i = runs_.seeker[k];
            const std::uint32_t key = keys_.first[i] + offset;
            const std::uint32_t past = key + keys_.width[i];
            runs_.begin[k] = key & last_key;
            runs_.end[k] = past & last_key;
        }
        search_keys(count);
    }

    /// Searches runs that are given as keys, and not yet as places among the boxes.
    ONAGER_NOINLINE ONAGER_FLATTEN void search_keys(std::size_t count) {
        const std::size_t wrapped = list_backward_runs(count);
        look_up(runs_.begin, count);
        look_up(runs_.end, count);
        unwrap(wrapped);
        test_first_blocks(count);
        finish_runs(count);
    }

    /// Replaces each key by where its boxes begin.
    void look_up(std::uint32_t* keys, std::size_t count) const noexcept {
        const std::uint32_t* const starts = grid_.starts;
        std::size_t k = 0;
        for (; k + block <= count; k += block) {
            each_of_block([&](std::size_t i) { return keys[k + i] = starts[keys[k + i]]; });
        }
        for (; k < count; ++k) {
            keys[k] = starts[keys[k]];
        }
    }

    std::size_t list_backward_runs(std::size_t count) noexcept {
        store_words(runs_.begin + count, words(0));
        store_words(runs_.end + count, words(0));
        return list_negative(picked_, count, [&](std::size_t k) {
            return load_words(runs_.end + k) - load_words(runs_.begin + k);
        });
    }

    /// Splits the picked runs, which pass the last key.
    void unwrap(std::size_t count) {
        for (std::size_t k = 0; k < count; ++k) {
            const std::uint32_t j = picked_[k];
            runs_.end[j] = wrap_around(runs_.seeker[j], runs_.end[j]);
        }
    }

    /// A run that passes the last key goes on from the first, up to `end`. This tests that part,
    /// and gives the end of the other.
    ONAGER_COLD std::uint32_t wrap_around(std::uint32_t i, std::uint32_t end) {
        scan(i, 0, end);
        return static_cast<std::uint32_t>(grid_.held);
    }

    ONAGER_NOINLINE ONAGER_FLATTEN void scan(std::uint32_t i, std::size_t begin, std::size_t end) {
        credit_ -= static_cast<std::int64_t>((end - begin) / block + 4);
        scanner_.scan(seekers_.view(), i, begin, end);
    }

    /// Goes on from the masks of each run's first block: to the second of those that have one, and
    /// so on. The few long ones are finished one at a time.
    ONAGER_NOINLINE ONAGER_FLATTEN void finish_runs(std::size_t count) {
        for (int round = 0;; ++round) {
            add_hits(count);
            count = list_indices(picked_, count, [&](std::size_t k) {
                return load_words(runs_.end + k) - load_words(runs_.begin + k) > words(block);
            });
            for (std::size_t k = 0; k < count; ++k) {
                const std::size_t j = picked_[k];
                const std::uint32_t rest[] = {runs_.seeker[j], runs_.begin[j], runs_.end[j]};
                runs_.seeker[k] = rest[0];
                runs_.begin[k] = rest[1] + std::uint32_t{block};
                runs_.end[k] = rest[2];
            }
            if (count <= 4 || round == 2) break;
            test_first_blocks(count);
        }
        for (std::size_t k = 0; k < count && goes_on(); ++k) {
            scan(runs_.seeker[k], runs_.begin[k], runs_.end[k]);
        }
    }

    /// The rule is fixed outside the loop, where it costs no branch.
    void test_first_blocks(std::size_t count) {
        rule_ == edges::open ? test_first_blocks<edges::open>(count)
                             : test_first_blocks<edges::closed>(count);
    }
    template <edges Rule>
    ONAGER_NOINLINE ONAGER_FLATTEN void test_first_blocks(std::size_t count) {
        const columns<N, T> boxes = grid_.boxes;
        const columns<N, T> seekers = seekers_.view();
        for (std::size_t k = 0; k < count; ++k) {
            runs_.mask[k] = boxes.meeting(seekers.repeat(runs_.seeker[k]), runs_.begin[k], Rule);
        }
    }

    void add_hits(std::size_t count) {
        credit_ -= static_cast<std::int64_t>(count);
        store_words(runs_.mask + count, words(0));
        block_hits hits;
        const std::size_t found = hits.count = list_indices(
            picked_, count, [&](std::size_t k) { return load_words(runs_.mask + k) > words(0); });
        for (std::size_t k = 0; k < found; ++k) {
            const std::size_t j = picked_[k];
            const std::uint32_t begin = runs_.begin[j];
            const unsigned mask = runs_.mask[j] & first_bits(runs_.end[j] - begin);
            hits.ids[k] = seekers_.ids[runs_.seeker[j]];
            hits.firsts[k] = begin;
            hits.masks[k] = static_cast<std::uint8_t>(mask);
        }
        sink_.add(hits, grid_.boxes.ids);
    }

    const strip_grid<N, T>& grid_;
    box_chunk<N, T>& seekers_;
    const seeker_keys& keys_;
    edges rule_;
    pair_sink& sink_;
    run_scanner<N, T> scanner_;
    std::size_t mark_;
    std::uint64_t seen_;
    std::int64_t allowance_;
    std::int64_t credit_ = allowance_;
    bool stopped_ = false;

    alignas(32) per_seeker picked_;
    struct {
        per_seeker seeker, begin, end, mask;
    } runs_;
};

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
