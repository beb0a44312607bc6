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
          mark_{sink.size()}, seen_before_{sink.seen()}, earned_{allowance} {}

    /// Adds the pairs within the grid. If it gives up it adds none, and gives false.
    bool within() {
        for (std::size_t begin = 0; begin < grid_.held && goes_on(); begin += chunk) {
            const std::size_t count = minimum(chunk, grid_.held - begin);
            for (std::size_t column = 0; column < 2 * N; ++column) {
                std::copy_n(grid_.boxes.lo(column) + begin, count + block,
                            seekers_.view().lo(column));
            }
            std::copy_n(grid_.boxes.ids + begin, count, seekers_.ids);
            earned_ += count * tests_a_box;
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
            earned_ += count * tests_a_box;
            locate<false>(count);
            search_strip(count, 0, [&](std::size_t i) { return load_words(width_ + i) > words(0); });
            search_other_strips<false>(count);
        }
        return finish();
    }

private:
    /// About what the tree would cost.
    static constexpr std::size_t tests_a_box = 24;
    /// A seeker that covers more strips than this on an axis is searched for by itself.
    static constexpr std::int32_t few_strips = 3;

    [[nodiscard]] bool is_affordable() const noexcept {
        return tests_ <= earned_ + 2 * (sink_.seen() - seen_before_);
    }
    [[nodiscard]] bool goes_on() noexcept {
        stopped_ = stopped_ || !is_affordable() || sink_.is_over_limit();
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
                if constexpr (axis != 0) store_words(further_[axis - 1] + i, further[axis] & wanted);
            });
            const words width = (further[0] + words(1)) & wanted;
            store_words(key_ + i, key);
            store_words(width_ + i, select(is_large < words(0), -width, width));
        }
    }

    /// Tests each seeker, which is box `first + i` of the grid, against those after it in its strip.
    void search_ahead(std::size_t first, std::size_t count) {
        const auto next = static_cast<std::uint32_t>(first + 1);
        const std::uint32_t last_key = grid_.plan.key_count - 1;
        for (std::size_t i = 0; i < count; i += width_of<words>) {
            // Counting back from the run's last key keeps that in range.
            const words width = load_words(width_ + i);
            const words past = load_words(key_ + i) + maximum(width, -width);
            store_words(runs_.end + i, past & words(last_key));
        }
        const std::uint32_t* const starts = grid_.starts;
        test_runs(count, [&](std::uint32_t i) {
            run ahead{i, next + i, starts[runs_.end[i]]};
            if (ahead.end < ahead.begin) ahead.end = wrap_around(i, ahead.end);
            return ahead;
        });
    }

    template <bool Within>
    void search_other_strips(std::size_t count) {
        const auto& axes = grid_.plan.axes;
        const auto rows = [&](std::size_t axis, std::size_t i) {
            return load_words(further_[axis - 1] + i);
        };
        const auto is_usual = [&](std::size_t i) { return load_words(width_ + i) > words(0); };
        for (std::int32_t z = 0; z < (N == 3 ? few_strips : 1); ++z) {
            const auto search = [&](std::int32_t y) {
                return search_strip(count, y * axes[1].pitch + z * axes[N - 1].pitch,
                                    [&](std::size_t i) {
                    const words room = y < 0 ? load_words(behind_ + i) : rows(1, i);
                    return is_usual(i) && room > words(std::abs(y) - 1) &&
                           rows(N - 1, i) > words(z - 1);
                });
            };
            if (z > 0 && !search(0)) break;
            for (std::int32_t y = 1; y < few_strips && search(y); ++y) {}
            for (std::int32_t y = -1; Within && z > 0 && search(y); --y) {}
        }

        const std::size_t large = list_indices(
            list_, count, [&](std::size_t i) { return load_words(width_ + i) < words(0); });
        for (std::size_t k = 0; k < large && goes_on(); ++k) {
            search_alone<Within>(list_[k]);
        }
    }

    /// Searches the strip `offset` keys on from each chosen seeker's first. False if there are none.
    template <class Chosen>
    bool search_strip(std::size_t count, std::int32_t offset, Chosen chosen) {
        const std::size_t listed = list_indices(list_, count, chosen);
        if (listed > 0) search_listed(listed, static_cast<std::uint32_t>(offset));
        return listed > 0;
    }

    void search_listed(std::size_t count, std::uint32_t offset) {
        const std::uint32_t* const starts = grid_.starts;
        const std::uint32_t key_count = grid_.plan.key_count;
        test_runs(count, [&](std::uint32_t k) {
            const std::uint32_t i = list_[k];
            const std::uint32_t key = (key_[i] + offset) & (key_count - 1);
            const std::uint32_t past = key + width_[i];
            return run{i, starts[key],
                       past <= key_count ? starts[past] : wrap_around(i, starts[past - key_count])};
        });
    }

    /// Searches strip after strip for one large seeker.
    template <bool Within>
    ONAGER_FLATTEN void search_alone(std::uint32_t i) {
        const auto& axes = grid_.plan.axes;
        const std::uint32_t key_count = grid_.plan.key_count;
        const std::int64_t width = 0U - width_[i];
        const std::int64_t last_y = further_[0][i];
        const std::int64_t last_z = N == 3 ? further_[N - 2][i] : 0;
        // Beyond one period, strips share keys, and a box would be found twice.
        if (!Within && (width > axes[0].period || last_y >= axes[1].period ||
                        last_z >= axes[N - 1].period ||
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
        tests_ += (end - begin) / block + 2;
        scanner_.scan(seekers_.view(), i, begin, end);
    }

    struct run {
        std::uint32_t seeker;
        std::uint32_t begin;
        std::uint32_t end;
    };

    /// Tests the runs `run_at(0)` to `run_at(count - 1)`: the first block of each, then the second
    /// of those that have one, and so on. The few long ones are finished one at a time.
    template <class RunAt>
    ONAGER_INLINE void test_runs(std::size_t count, RunAt run_at) {
        count = test_first_blocks(count, run_at);
        if (count > 0) finish_runs(count);
    }

    void finish_runs(std::size_t count) {
        const auto rest = [&](std::uint32_t k) {
            const std::uint32_t j = picked_[k];
            return run{runs_.seeker[j], runs_.begin[j] + std::uint32_t{block}, runs_.end[j]};
        };
        for (int round = 0; round < 3 && count > 4; ++round) {
            count = test_first_blocks(count, rest);
        }
        for (std::uint32_t k = 0; k < count && goes_on(); ++k) {
            const run left = rest(k);
            scan(left.seeker, left.begin, left.end);
        }
    }

    /// Gives the number of runs that have more blocks, and lists them in `picked_`.
    template <class RunAt>
    ONAGER_FLATTEN std::size_t test_first_blocks(std::size_t count, RunAt run_at) {
        for (std::uint32_t k = 0; k < count; ++k) {
            const run next = run_at(k);
            runs_.seeker[k] = next.seeker;
            runs_.begin[k] = next.begin;
            runs_.end[k] = next.end;
        }
        return test_stored(count);
    }

    ONAGER_FLATTEN std::size_t test_stored(std::size_t count) {
        const columns<N, T> boxes = grid_.boxes;
        const columns<N, T> seekers = seekers_.view();
        for (std::size_t k = 0; k < count; ++k) {
            runs_.mask[k] =
                boxes.template meeting<Rule>(seekers.repeat(runs_.seeker[k]), runs_.begin[k]);
        }
        tests_ += count;
        store_words(runs_.begin + count, words(0));
        store_words(runs_.end + count, words(0));
        store_words(runs_.mask + count, words(0));
        const std::size_t hits = list_indices(
            picked_, count, [&](std::size_t k) { return load_words(runs_.mask + k) > words(0); });
        sink_.add(boxes.ids, hits, [&](std::size_t hit) {
            const std::uint32_t k = picked_[hit];
            return block_hit{seekers.ids[runs_.seeker[k]], runs_.begin[k],
                             runs_.mask[k] & first_bits(runs_.end[k] - runs_.begin[k])};
        });
        return list_indices(picked_, count, [&](std::size_t k) {
            return load_words(runs_.end + k) - load_words(runs_.begin + k) > words(block);
        });
    }

    using per_seeker = std::uint32_t[chunk + block];

    const strip_grid<N, T>& grid_;
    box_chunk<N, T>& seekers_;
    pair_sink& sink_;
    run_scanner<N, T, Rule> scanner_;
    std::size_t mark_;
    std::uint64_t seen_before_;
    std::uint64_t earned_;
    std::uint64_t tests_ = 0;
    bool stopped_ = false;

    alignas(32) per_seeker key_; ///< Of the first bucket to search, in the first strip.
    per_seeker width_;           ///< How many buckets; negated for a large seeker.
    per_seeker further_[N - 1];  ///< How many more strips, on each cut axis.
    per_seeker behind_;          ///< Within a 3D grid, how many strips before its own on axis 1.
    per_seeker list_;
    per_seeker picked_;
    struct {
        per_seeker seeker, begin, end, mask;
    } runs_;
};

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
