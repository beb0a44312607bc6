// Finds pairs in a strip grid.
//
// The boxes that can meet a seeker have their lower corners between the seeker's lower corner, less
// the grid's reach, and its upper corner. In each strip those are one run of the sorted boxes,
// seldom longer than a block. This file works out the runs, and run_tester.hpp tests them.
#pragma once

#include <onager/broadphase/pairs/run_tester.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

template <glm::length_t N, class T>
class grid_sweep {
public:
    /// The sweep gives up once it has made `allowance` tests more than its progress has earned.
    grid_sweep(const strip_grid<N, T>& grid, box_chunk<N, T>& scratch, edges rule, pair_sink& sink,
               std::size_t allowance) noexcept
        : grid_{grid}, seekers_{scratch}, tester_{grid, scratch, keys_, rule, sink, allowance} {}

    /// Adds the pairs within the grid. If it gives up it adds none, and gives false.
    bool within() {
        for (std::size_t begin = 0; begin < grid_.held && tester_.goes_on(); begin += chunk) {
            const std::size_t count = minimum(chunk, grid_.held - begin);
            for (std::size_t column = 0; column < 2 * std::size_t{N}; ++column) {
                std::copy_n(grid_.boxes.lo(column) + begin, count + block,
                            seekers_.view().lo(column));
            }
            if (count < chunk) seekers_.view().pad(count + (block - count % block) % block);
            std::copy_n(grid_.boxes.ids + begin, count, seekers_.ids);
            tester_.earn(count);
            locate<true>(count);
            tester_.search_ahead(begin, count);
            search_other_strips<true>(count);
        }
        return tester_.finish();
    }

    /// Adds the pairs between the grid and `set`, or gives up likewise.
    bool against(const box_set<N, T>& set) {
        for (std::size_t begin = 0; begin < set.count && tester_.goes_on(); begin += chunk) {
            const std::size_t count = set.read(begin, chunk, seekers_.view());
            tester_.earn(count);
            locate<false>(count);
            tester_.search_first_strip(count);
            search_other_strips<false>(count);
        }
        return tester_.finish();
    }

private:
    /// A seeker that covers more strips than this on an axis is searched for by itself.
    static constexpr std::int32_t few_strips = 3;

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
            words is_large(0); // negative where it is
            for_each_axis<N>([&](auto axis) {
                const std::int32_t most = axis == 0 ? plan.axes[0].period : few_strips;
                is_large = is_large | (words(most - 1) - further[axis]);
                if constexpr (axis != 0) {
                    store_words(further_[axis - 1] + i, further[axis]);
                    furthest[axis] = maximum(furthest[axis], further[axis]);
                }
            });
            const words width = (further[0] + words(1)) & wanted;
            store_words(keys_.first + i, key);
            store_words(keys_.width + i, select(is_large < words(0), -width, width));
        }
        for (std::size_t axis = 1; axis < N; ++axis) {
            const auto each = spill(furthest[axis]);
            strips_[axis - 1] =
                minimum(*std::max_element(each.begin(), each.end()) + 1, few_strips);
        }
    }

    template <bool Within>
    void search_other_strips(std::size_t count) {
        const auto& axes = grid_.plan.axes;
        const auto rows = [&](std::size_t axis, std::size_t i) {
            return load_words(further_[axis - 1] + i);
        };
        const auto is_usual = [&](std::size_t i) { return load_words(keys_.width + i) > words(0); };
        for (std::int32_t z = 0; z < (N == 3 ? strips_[N - 2] : 1); ++z) {
            const auto search = [&](std::int32_t y) {
                return tester_.search_strip(
                    count, y * axes[1].pitch + z * axes[N - 1].pitch, [&](std::size_t i) {
                        const words room = y < 0 ? load_words(behind_ + i) : rows(1, i);
                        return is_usual(i) && room > words(std::abs(y) - 1) &&
                               rows(N - 1, i) > words(z - 1);
                    });
            };
            if (z > 0 && !search(0)) break;
            for (std::int32_t y = 1; y < strips_[0]; ++y) {
                if (!search(y)) break;
            }
            for (std::int32_t y = -1; Within && z > 0 && search(y);) {
                --y;
            }
        }

        per_seeker large_ones;
        const std::size_t large = list_negative(
            large_ones, count, [&](std::size_t i) { return load_words(keys_.width + i); });
        for (std::size_t k = 0; k < large && tester_.goes_on(); ++k) {
            search_alone<Within>(large_ones[k]);
        }
    }

    /// Searches strip after strip for one large seeker.
    template <bool Within>
    ONAGER_NOINLINE void search_alone(std::uint32_t i) {
        const auto& axes = grid_.plan.axes;
        const std::int64_t width = 0U - keys_.width[i];
        const std::int64_t last_y = further_[0][i];
        const std::int64_t last_z = N == 3 ? further_[N - 2][i] : 0;
        // Beyond one period, strips share keys, and a box would be found twice.
        if (!Within &&
            (width > axes[0].period || last_y >= axes[1].period || last_z >= axes[N - 1].period ||
             (last_y + 1) * (last_z + 1) > static_cast<std::int64_t>(grid_.held / 16))) {
            return tester_.search_all(i);
        }
        for (std::int64_t z = 0; z <= last_z; ++z) {
            const std::int64_t first_y = !Within ? 0 : z == 0 ? 1 : -std::int64_t{behind_[i]};
            for (std::int64_t y = first_y; y <= last_y; ++y) {
                const std::int64_t offset = y * axes[1].pitch + z * axes[N - 1].pitch;
                tester_.search_one(i, static_cast<std::uint32_t>(offset));
            }
        }
    }

    const strip_grid<N, T>& grid_;
    box_chunk<N, T>& seekers_;
    seeker_keys keys_;
    run_tester<N, T> tester_;
    std::int32_t strips_[N - 1]{}; ///< No usual seeker of the chunk covers more, on each cut axis.

    per_seeker further_[N - 1]; ///< How many more strips, on each cut axis.
    per_seeker behind_;         ///< Within a 3D grid, how many strips before its own on axis 1.
};

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
