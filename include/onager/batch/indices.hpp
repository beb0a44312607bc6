// From lane masks to a list of indices, without a branch.
#pragma once

#include <onager/batch/arrays.hpp>
#include <onager/core/result.hpp>

#include <cstddef>
#include <cstdint>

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

/// Writes `first` plus the number of each lane set in `mask`, and gives the new end of the list.
/// It scribbles on up to `Width` entries.
template <std::size_t Width>
ONAGER_INLINE std::uint32_t* append_indices(std::uint32_t* out, std::size_t first,
                                            unsigned mask) noexcept {
    using numbers = wide<std::int32_t>;
    const std::int32_t* set = masks<Width>.set_lanes[mask];
    if constexpr (Width > 1 && Width == width_of<numbers>) {
        // `first` is a multiple of the width, so this is a sum, and one that cannot overflow.
        store_lanes(reinterpret_cast<std::int32_t*>(out),
                    load_lanes<numbers>(set) | numbers(first));
    } else {
        std::uint32_t block[Width];
        for (std::size_t lane = 0; lane < Width; ++lane) {
            block[lane] = static_cast<std::uint32_t>(first) + static_cast<std::uint32_t>(set[lane]);
        }
        std::memcpy(out, block, sizeof block);
    }
    return out + masks<Width>.count[mask];
}

/// Lists the items for which `test(lane type, index)` holds.
template <class T, class Test>
ONAGER_FLATTEN result<std::size_t> list_where(extent inputs, span<std::uint32_t> indices,
                                              Test test) noexcept {
    if (const error fault = misfit(inputs, indices); fault != error::none) return fault;
    std::uint32_t* out = indices.data();
    for_each_block<T>(inputs.count(), [&](auto lane, std::size_t i) {
        out =
            append_indices<width_of<typename decltype(lane)::type>>(out, i, bits_of(test(lane, i)));
    });
    return static_cast<std::size_t>(out - indices.data());
}

} // namespace ONAGER_ISA
} // namespace onager::detail
