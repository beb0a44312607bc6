// Finds pairs in a strip grid.
//
// The boxes that can meet a seeker have their lower corners between the seeker's lower corner, less
// the grid's reach, and its upper corner. In each strip those are one run of the sorted boxes,
// seldom longer than a block. Runs are handled a chunk of seekers at a time, in passes that list
// the work for the next, so hardly a branch depends on the boxes.
#pragma once

#include <onager/broadphase/pairs/pair_sink.hpp>
#include <onager/broadphase/pairs/strip_grid.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

template <glm::length_t N, class T, edges Rule>
class grid_sweep {
public:
    /// The sweep gives up once it has made `allowance` tests more than its progress has earned.
    grid_sweep(const strip_grid<N, T>& grid, box_chunk<N, T>& scratch, pair_sink& sink,
               std::size_t allowance) noexcept
        : grid_{grid}, seekers_{scratch}, sink_{sink}, scanner_{grid.boxes, sink},
          mark_{sink.size()}, seen_{sink.seen()}, allowance_{static_cast<std::int64_t>(allowance)} {
    }

    /// Adds the pairs within the grid. If it gives up it adds none, and gives false.
    bool within() {
        for (std::size_t begin = 0; begin < grid_.held && goes_on(); begin += chunk) {
            const std::size_t count = minimum(chunk, grid_.held - begin);
            for (std::size_t column = 0; column < 2 * N; ++column) {
                std::copy_n(grid_.boxes.lo(column) + begin, count + block,
                            seekers_.view().lo(column));
            }
            if (count < chunk) seekers_.view().pad(count + (block - count % block) % block);
            std::copy_n(grid_.boxes.ids + begin, count, seekers_.ids);
            earn(count);
            locate<true>(count);
            search_ahead(begin, count);
            search_other_strips<true>(count);
        }
        return finish();
    }

    /// Adds the pairs between the grid and `set`, or gives up likewise.
    bool against(const box_set<N, T>& set) {
        for (std::size_t begin = 0; begin < set.count && goes_on(); begin += chunk) {
            const std::size_t count = set.read(begin, chunk, seekers_.view());
            earn(count);
            locate<false>(count);
            search_first_strip(count);
            search_other_strips<false>(count);
        }
        return finish();
    }

private:
    /// About what the tree would cost.
    static constexpr std::size_t tests_a_box = 24;
    /// A seeker that covers more strips than this on an axis is searched for by itself.
    static constexpr std::int32_t few_strips = 3;

    /// Each box and each pair pays for some tests. Little can be saved up, so that a crowded cell
    /// ends the sweep soon, wherever it is.
    void earn(std::size_t boxes) noexcept {
        credit_ = minimum(credit_, allowance_) + static_cast<std::int64_t>(boxes * tests_a_box);
    }
    [[nodiscard]] bool goes_on() noexcept {
        credit_ += static_cast<std::int64_t>(2 * (sink_.seen() - seen_));
        seen_ = sink_.seen();
        stopped_ = stopped_ || credit_ < 0 || sink_.is_over_limit();
        return !stopped_;
    }
    bool finish() {
        scanner_.flush();
        if (!stopped_ || sink_.is_over_limit()) return true;
        sink_.rewind(mark_);
        return false;
    }

    /// Works out which cells each seeker must search. Within one grid, a pair is found by the box
    /// that is sorted first, so a seeker starts from its own strip.
    template <bool Within>
    ONAGER_FLATTEN void locate(std::size_t count) noexcept {
        const columns<N, T> from = seekers_.view();
        const grid_plan<N, T> plan = grid_.plan;
        const auto covered = grid_.covered;
        std::array<words, N> furthest;
        furthest.fill(words(0));
        for (std::size_t i = 0; i < count; i += width_of<words>) {
            words key(0);
            words shortfall(0); // negative where a seeker is clear of every box
            std::array<words, N> further;
            further.fill(words(0));
            for_each_axis<N>([&](auto axis) {
                const grid_axis<T>& line = plan.axes[axis];
                const words lo = line.ticks(from.lo(line.source) + i);
                words first = lo - words(covered[axis].reach);
                words last = line.ticks(from.hi(line.source) + i);
                if constexpr (!Within) {
                    first = maximum(first, words(covered[axis].first));
                    last = minimum(last, words(covered[axis].last));
                    shortfall = shortfall | (last - first);
                }
                const words start = (Within && axis != 0 ? lo : first) >> tick_bits;
                further[axis] = (last >> tick_bits) - start;
                key += axis == 0 ? start : key_term(start, line.pitch);
                if constexpr (Within && N == 3 && axis == 1) {
                    store_words(behind_ + i, start - (first >> tick_bits));
                }
            });
            const words wanted = select(shortfall < words(0), words(0), words(-1));
            words is_large = words(0); // negative where it is
            for_each_axis<N>([&](auto axis) {
                const std::int32_t most = axis == 0 ? plan.axes[0].period : few_strips;
                is_large = is_large | (words(most - 1) - further[axis]);
                if constexpr (axis != 0) {
                    store_words(further_[axis - 1] + i, further[axis]);
                    furthest[axis] = maximum(furthest[axis], further[axis]);
                }
            });
            const words width = (further[0] + words(1)) & wanted;
            store_words(key_ + i, key);
            store_words(width_ + i, select(is_large < words(0), -width, width));
        }
        for (std::size_t axis = 1; axis < N; ++axis) {
            const auto each = spill(furthest[axis]);
            strips_[axis - 1] =
                minimum(*std::max_element(each.begin(), each.end()) + 1, few_strips);
        }
    }

    /// Tests each seeker, which is box `first + i` of the grid, against those after it in its
    /// strip.
    ONAGER_FLATTEN void search_ahead(std::size_t first, std::size_t count) {
        const words last_key(grid_.plan.key_count - 1);
        words seekers = lane_numbers<words>();
        for (std::size_t i = 0; i < count;
             i += width_of<words>, seekers += words(width_of<words>)) {
            const words width = load_words(width_ + i);
            store_words(runs_.seeker + i, seekers);
            store_words(runs_.begin + i, seekers + words(first + 1));
            store_words(runs_.end + i, (load_words(key_ + i) + maximum(width, -width)) & last_key);
        }
        look_up(runs_.end, count);
        unwrap(list_backward_runs(count));
        seekers_.view().template meeting_next<Rule>(count, runs_.mask);
        finish_runs(count);
    }

    /// Nearly every seeker has a first strip, so they are not listed; the others get an empty run.
    ONAGER_FLATTEN void search_first_strip(std::size_t count) {
        const words last_key(grid_.plan.key_count - 1);
        words seekers = lane_numbers<words>();
        for (std::size_t i = 0; i < count;
             i += width_of<words>, seekers += words(width_of<words>)) {
            const words key = load_words(key_ + i);
            store_words(runs_.seeker + i, seekers);
            store_words(runs_.begin + i, key & last_key);
            store_words(runs_.end + i,
                        (key + maximum(load_words(width_ + i), words(0))) & last_key);
        }
        search_keys(count);
    }

    template <bool Within>
    ONAGER_NOINLINE ONAGER_FLATTEN void search_other_strips(std::size_t count) {
        const auto& axes = grid_.plan.axes;
        const auto rows = [&](std::size_t axis, std::size_t i) {
            return load_words(further_[axis - 1] + i);
        };
        const auto is_usual = [&](std::size_t i) { return load_words(width_ + i) > words(0); };
        for (std::int32_t z = 0; z < (N == 3 ? strips_[N - 2] : 1); ++z) {
            const auto search = [&](std::int32_t y) {
                return search_strip(
                    count, y * axes[1].pitch + z * axes[N - 1].pitch, [&](std::size_t i) {
                        const words room = y < 0 ? load_words(behind_ + i) : rows(1, i);
                        return is_usual(i) && room > words(std::abs(y) - 1) &&
                               rows(N - 1, i) > words(z - 1);
                    });
            };
            if (z > 0 && !search(0)) break;
            for (std::int32_t y = 1; y < strips_[0] && search(y); ++y) {
            }
            for (std::int32_t y = -1; Within && z > 0 && search(y); --y) {
            }
        }

        const std::size_t large =
            list_negative(picked_, count, [&](std::size_t i) { return load_words(width_ + i); });
        for (std::size_t k = 0; k < large && goes_on(); ++k) {
            search_alone<Within>(picked_[k]);
        }
    }

    /// Searches the strip `offset` keys on from each chosen seeker's first. False if there are
    /// none.
    template <class Chosen>
    bool search_strip(std::size_t count, std::int32_t offset, Chosen chosen) {
        const std::size_t listed = list_indices(runs_.seeker, count, chosen);
        if (listed > 0) search_listed(listed, static_cast<std::uint32_t>(offset));
        return listed > 0;
    }

    ONAGER_NOINLINE void search_listed(std::size_t count, std::uint32_t offset) {
        const std::uint32_t last_key = grid_.plan.key_count - 1;
        for (std::size_t k = 0; k < count; ++k) {
            const std::uint32_t i = runs_.seeker[k];
            const std::uint32_t key = key_[i] + offset;
            const std::uint32_t past = key + width_[i];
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

    /// Searches strip after strip for one large seeker.
    template <bool Within>
    ONAGER_NOINLINE ONAGER_FLATTEN void search_alone(std::uint32_t i) {
        const auto& axes = grid_.plan.axes;
        const std::uint32_t key_count = grid_.plan.key_count;
        const std::int64_t width = 0U - width_[i];
        const std::int64_t last_y = further_[0][i];
        const std::int64_t last_z = N == 3 ? further_[N - 2][i] : 0;
        // Beyond one period, strips share keys, and a box would be found twice.
        if (!Within &&
            (width > axes[0].period || last_y >= axes[1].period || last_z >= axes[N - 1].period ||
             (last_y + 1) * (last_z + 1) > static_cast<std::int64_t>(grid_.held / 16))) {
            return scan(i, 0, grid_.held);
        }
        for (std::int64_t z = 0; z <= last_z; ++z) {
            const std::int64_t first_y = !Within ? 0 : z == 0 ? 1 : -std::int64_t{behind_[i]};
            for (std::int64_t y = first_y; y <= last_y; ++y) {
                const std::int64_t offset = y * axes[1].pitch + z * axes[N - 1].pitch;
                const std::uint32_t key =
                    (key_[i] + static_cast<std::uint32_t>(offset)) & (key_count - 1);
                const std::uint32_t past = key + static_cast<std::uint32_t>(width);
                scan(i, grid_.starts[key],
                     past <= key_count ? grid_.starts[past]
                                       : wrap_around(i, grid_.starts[past - key_count]));
            }
        }
    }

    /// A run that passes the last key goes on from the first, up to `end`. This tests that part,
    /// and gives the end of the other.
    ONAGER_COLD std::uint32_t wrap_around(std::uint32_t i, std::uint32_t end) {
        scan(i, 0, end);
        return static_cast<std::uint32_t>(grid_.held);
    }

    ONAGER_INLINE void scan(std::uint32_t i, std::size_t begin, std::size_t end) {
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

    ONAGER_NOINLINE ONAGER_FLATTEN void test_first_blocks(std::size_t count) {
        const columns<N, T> boxes = grid_.boxes;
        const columns<N, T> seekers = seekers_.view();
        for (std::size_t k = 0; k < count; ++k) {
            runs_.mask[k] =
                boxes.template meeting<Rule>(seekers.repeat(runs_.seeker[k]), runs_.begin[k]);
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

    using per_seeker = std::uint32_t[chunk + block];

    const strip_grid<N, T>& grid_;
    box_chunk<N, T>& seekers_;
    pair_sink& sink_;
    run_scanner<N, T, Rule> scanner_;
    std::size_t mark_;
    std::uint64_t seen_;
    std::int64_t allowance_;
    std::int64_t credit_ = allowance_;
    bool stopped_ = false;
    std::int32_t strips_[N - 1]{}; ///< No usual seeker of the chunk covers more, on each cut axis.

    alignas(32) per_seeker key_; ///< Of the first bucket to search, in the first strip.
    per_seeker width_;           ///< How many buckets; negated for a large seeker.
    per_seeker further_[N - 1];  ///< How many more strips, on each cut axis.
    per_seeker behind_;          ///< Within a 3D grid, how many strips before its own on axis 1.
    per_seeker picked_;
    struct {
        per_seeker seeker, begin, end, mask;
    } runs_;
};

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
