// From lane masks to a list of indices, without a branch.
#pragma once

#include <onager/batch/arrays.hpp>
#include <onager/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace onager::detail {

/// What is known in advance about each mask of `Width` lanes.
template <std::size_t Width>
struct mask_table {
    alignas(32) std::int32_t set_lanes[std::size_t{1} << Width][Width]{}; ///< Their numbers, first.
    std::uint8_t count[std::size_t{1} << Width]{};                        ///< How many they are.
    std::uint64_t bytes[std::size_t{1} << Width]{}; ///< A 1 in the byte of each.

    constexpr mask_table() noexcept {
        for (std::size_t mask = 0; mask < std::size_t{1} << Width; ++mask) {
            for (std::size_t lane = 0; lane < Width; ++lane) {
                if ((mask >> lane & 1) == 0) continue;
                set_lanes[mask][count[mask]++] = static_cast<std::int32_t>(lane);
                bytes[mask] |= std::uint64_t{1} << 8 * lane;
            }
        }
    }
};

template <std::size_t Width>
inline constexpr mask_table<Width> masks{};

/// Why a list of indices into these inputs must be refused, if it must.
constexpr error misfit(extent inputs, span<std::uint32_t> indices) noexcept {
    if (inputs.is_even() && inputs.count() > highest<std::uint32_t>) return error::too_many_items;
    return misfit(inputs, extent::of(indices.size()));
}

inline namespace ONAGER_ISA {

/// How many lanes are set in `mask`.
template <std::size_t Width>
ONAGER_INLINE std::size_t count_lanes(unsigned mask) noexcept {
#if defined(__POPCNT__)
    return static_cast<std::size_t>(__builtin_popcount(mask));
#else
    return masks<Width>.count[mask];
#endif
}

/// Builds a list of indices from the masks of blocks, which arrive in order.
///
/// Masks wait in a queue and are expanded together. Expanding each at once would put the next
/// block's loads behind a store whose address the last test decides, and processors that do not
/// speculate past stores, as under some hypervisors, then run one test at a time.
template <std::size_t Width>
class index_list {
public:
    struct block {
        std::uint32_t first;
        std::uint32_t mask;
    };
    using queue = block[64];

    /// `out` has room for an index an item. Entries past the list's end are scribbled on.
    index_list(std::uint32_t* out, queue& waiting) noexcept : out_{out}, waiting_{waiting} {}

    /// Adds `first` plus the number of each lane set in `mask`.
    template <std::size_t Lanes>
    ONAGER_INLINE void add(std::size_t first, unsigned mask) noexcept {
        if constexpr (Lanes == 1) {
            *finish() = static_cast<std::uint32_t>(first);
            out_ += mask;
        } else {
            waiting_[size_] = {static_cast<std::uint32_t>(first), mask};
            if (++size_ == std::size(waiting_)) finish();
        }
    }

    /// The same for the last few items, where a whole block of indices may not fit.
    template <std::size_t Lanes>
    ONAGER_INLINE void add(remainder items, unsigned mask) noexcept {
        for (std::size_t lane = 0; lane < items.count; ++lane) {
            add<1>(items.first + lane, mask >> lane & 1);
        }
    }

    /// The end of the list.
    ONAGER_INLINE std::uint32_t* finish() noexcept {
        for (std::size_t k = 0; k < size_; ++k) {
            expand(waiting_[k].first, waiting_[k].mask);
        }
        size_ = 0;
        return out_;
    }

private:
    /// `first` is a multiple of the width, so `|` adds.
    ONAGER_INLINE void expand(std::uint32_t first, std::uint32_t mask) noexcept {
        using numbers = wide<std::int32_t>;
        const std::int32_t* set = masks<Width>.set_lanes[mask];
        if constexpr (Width == width_of<numbers>) {
            store_lanes(reinterpret_cast<std::int32_t*>(out_),
                        load_lanes<numbers>(set) | static_cast<numbers>(first));
        } else {
            for (std::size_t lane = 0; lane < Width; ++lane) {
                out_[lane] = first | static_cast<std::uint32_t>(set[lane]);
            }
        }
        out_ += count_lanes<Width>(mask);
    }

    std::uint32_t* out_;
    queue& waiting_;
    std::size_t size_ = 0;
};

/// The number of the lowest set bit of `bits`, which is not 0.
ONAGER_INLINE std::size_t lowest_bit(std::uint64_t bits) noexcept {
#if defined(_MSC_VER) && !defined(__clang__) && defined(_WIN64)
    unsigned long number = 0;
    _BitScanForward64(&number, bits);
    return number;
#elif defined(_MSC_VER) && !defined(__clang__)
    unsigned long number = 0;
    if (_BitScanForward(&number, static_cast<unsigned long>(bits))) return number;
    _BitScanForward(&number, static_cast<unsigned long>(bits >> 32));
    return number + 32;
#else
    return static_cast<std::size_t>(__builtin_ctzll(bits));
#endif
}

/// Calls `visit(lane type, i)` for the items after the last whole block. `i` may be a `remainder`.
template <class T, class Visit>
ONAGER_INLINE void visit_remainder(std::size_t count, Visit& visit) noexcept {
    constexpr std::size_t width = width_of<batch_lanes<T>>;
    remainder rest{count - count % width, count % width};
    if constexpr (width >= 4) {
        if (rest.count > 2) return void(visit(type_identity<batch_lanes<T>>{}, rest));
    }
    for (std::size_t i = rest.first; i < count; ++i) {
        visit(type_identity<T>{}, i);
    }
}

/// Covers the items 0 to `count` in order with `visit(lane type, i)`, which tells whether it found
/// anything, but skips the blocks in which the cheaper `may_find(lane type, i)` sets no lane.
/// `prepare()` gives `may_find`, and is spared where there is no whole block.
///
/// A run of blocks is sifted before any is visited, which costs one wrong branch a run and not one
/// a find. After a run that was mostly finds, sifting would only add work and is left out.
template <class T, class Prepare, class Visit>
ONAGER_INLINE void scan(std::size_t count, Prepare prepare, Visit visit) noexcept {
    constexpr type_identity<batch_lanes<T>> full{};
    constexpr std::size_t width = width_of<batch_lanes<T>>;
    constexpr std::size_t run = 64;
    const std::size_t blocks = count / width;
    if (blocks != 0) {
        auto may_find = prepare();
        bool sift = true;
        for (std::size_t first = 0; first < blocks; first += run) {
            const std::size_t length = minimum(run, blocks - first);
            std::uint64_t live = ~std::uint64_t{0} >> (run - length);
            if (sift) {
                live = 0;
                for (std::size_t k = 0; k < length; ++k) {
                    live |= std::uint64_t{any(may_find(full, (first + k) * width))} << k;
                }
            }
            std::size_t finds = 0;
            for (; live != 0; live &= live - 1) {
                finds += visit(full, (first + lowest_bit(live)) * width);
            }
            sift = finds < run / 2;
        }
    }
    visit_remainder<T>(count, visit);
}

/// Lists the items for which `test(lane type, i)` holds. `traverse(count, visit)` covers them.
template <class T, class Test, class Traverse>
ONAGER_FLATTEN result<std::size_t> list_where(extent inputs, span<std::uint32_t> indices, Test test,
                                              Traverse traverse) noexcept {
    if (const error fault = misfit(inputs, indices); fault != error::none) return fault;
    using list_type = index_list<width_of<batch_lanes<T>>>;
    typename list_type::queue waiting;
    list_type list{indices.data(), waiting};
    traverse(inputs.count(), [&](auto lane, auto i) {
        const unsigned mask = bits_of(test(lane, i));
        list.template add<width_of<typename decltype(lane)::type>>(i, mask);
        return mask != 0;
    });
    return static_cast<std::size_t>(list.finish() - indices.data());
}

} // namespace ONAGER_ISA
} // namespace onager::detail
