// Boxes sorted by the cell of their lower corner: by strip, and within a strip by bucket.
#pragma once

#include <onager/broadphase/pairs/grid_plan.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// `cells * pitch`, exact in its low 28 bits and small enough to add to a few more.
ONAGER_INLINE words key_term(const words& cells, std::int32_t pitch) noexcept {
#if ONAGER_SIMD
    return cells * words(pitch); // lanes wrap
#else
    return static_cast<std::int32_t>(std::int64_t{cells} * pitch & 0xFFFFFFF);
#endif
}

/// Each box is held once. Those too large for the plan are left out.
template <glm::length_t N, class T>
struct strip_grid {
    /// What the boxes held cover on one axis, in ticks.
    struct coverage {
        std::int32_t first; ///< The least lower bound.
        std::int32_t last;  ///< The greatest lower bound.
        std::int32_t reach; ///< The greatest size.
    };

    grid_plan<N, T> plan;
    columns<N, T> boxes;
    std::uint32_t* starts; ///< Where each key's boxes begin.
    std::size_t held = 0;
    std::array<coverage, N> covered{};

    /// Sorts `set` into the workspace. The set loses its invalid boxes, and those left out of the
    /// grid move to its end.
    strip_grid(const grid_plan<N, T>& chosen, box_set<N, T>& set, const workspace<N, T>& memory,
               const columns<N, T>& scratch)
        : plan{chosen}, boxes{memory.boxes}, starts{memory.starts} {
        covered.fill({highest<std::int32_t>, lowest<std::int32_t>, 0});
        std::size_t count = 0;
        for (std::size_t begin = 0; begin < set.count; begin += chunk) {
            const std::size_t valid = set.read(begin, chunk, scratch);
            write_keys(scratch, valid, memory.keys + count);
            // Ids that still count up with no gap need no list.
            if (!set.is_listed && valid < minimum(chunk, set.count - begin)) set.make_list();
            if (set.is_listed) std::memcpy(set.ids + count, scratch.ids, valid * sizeof(box_id));
            count += valid;
        }
        set.count = count;
        const auto sort = [&](auto id_of) {
            sort_by_key(id_of, memory.keys, count, starts, plan.key_count + 1, boxes.ids);
        };
        if (set.is_listed) {
            sort([ids = set.ids](std::size_t i) { return ids[i]; });
        } else {
            sort([first = set.first](std::size_t i) { return first + static_cast<box_id>(i); });
        }
        held = starts[plan.key_count];
        if (held < count) set.assign(boxes.ids, count);
        (*set.reader)({boxes.ids, 0, held}, boxes);
    }

private:
    /// A box that is too large gets the key after the last.
    ONAGER_FLATTEN void write_keys(columns<N, T> from, std::size_t count,
                                   std::uint32_t* keys) noexcept {
        const grid_plan<N, T> own = plan;
        const auto past_last = static_cast<words>(own.key_count);
        std::array<words, N> first;
        std::array<words, N> last;
        std::array<words, N> reach;
        for_each_axis<N>([&](auto axis) {
            first[axis] = words(covered[axis].first);
            last[axis] = words(covered[axis].last);
            reach[axis] = words(covered[axis].reach);
        });
        // Copies of a real box, in place of the padding, leave the coverage as it is.
        for (std::size_t i = count; i % width_of<words> != 0; ++i) {
            from.store(i, from.load(0));
        }
        for (std::size_t i = 0; i < count; i += width_of<words>) {
            words key(0);
            words excess(0); // negative where a box is too large
            std::array<words, N> size;
            for_each_axis<N>([&](auto axis) {
                const grid_axis<T>& line = own.axes[axis];
                const words lo = line.ticks(from.lo(line.source) + i);
                size[axis] = line.ticks(from.hi(line.source) + i) - lo;
                excess = excess | (words(line.largest) - size[axis]);
                key += axis == 0 ? lo >> tick_bits : key_term(lo >> tick_bits, line.pitch);
                first[axis] = minimum(first[axis], lo);
                last[axis] = maximum(last[axis], lo);
            });
            const auto left_out = excess < words(0);
            for_each_axis<N>([&](auto axis) {
                reach[axis] = maximum(reach[axis], select(left_out, words(0), size[axis]));
            });
            store_words(keys + i, select(left_out, past_last, key & (past_last - words(1))));
        }
        for_each_axis<N>([&](auto axis) {
            coverage& all = covered[axis];
            for (std::size_t lane = 0; lane < width_of<words>; ++lane) {
                all = {minimum(all.first, spill(first[axis])[lane]),
                       maximum(all.last, spill(last[axis])[lane]),
                       maximum(all.reach, spill(reach[axis])[lane])};
            }
        });
    }
};

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
