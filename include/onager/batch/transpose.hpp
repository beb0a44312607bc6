// Between records in memory and one register a field, by shuffles.
#pragma once

#include <onager/batch/lanes.hpp>
#include <onager/batch/row.hpp>

#include <cstddef>
#include <utility>

namespace onager::detail {
inline namespace ONAGER_ISA {

/// Whether records of `Fields` scalars can be read by blocks. Those that lie apart must fill a
/// block each, or a load would stray outside one.
template <class L, std::size_t Fields, bool Adjacent>
inline constexpr bool can_transpose = width_of<L> > 1 &&
                                      (Adjacent || Fields * sizeof(lane_scalar<L>) >= 16);

/// How records lie in memory, and whether their order in the lanes matters.
enum class spacing { apart, adjacent, adjacent_in_any_order };

/// Reads the `Fields` scalars of the records at `address(0)`, `address(1)` and so on.
template <class L, std::size_t Fields, spacing Spacing, class Address>
ONAGER_INLINE row<L, Fields> load_columns(Address address) noexcept;

/// Writes adjacent records of two or three scalars.
template <class L, std::size_t Fields>
ONAGER_INLINE void store_columns(void* first, const row<L, Fields>& columns) noexcept;

/// Register number `Part` of the sequence in which each lane of `x` comes `Times` times in a row.
template <int Times, std::size_t Part, class L>
ONAGER_INLINE L repeat_lanes(const L& x) noexcept;

#if ONAGER_SIMD

template <int Times, std::size_t Part, class L>
ONAGER_INLINE L repeat_lanes(const L& x) noexcept {
    static constexpr int words = sizeof(lane_scalar<L>) / 4;
    static constexpr int first = int{Part * width_of<L>};
    constexpr auto from = [](int word) {
        return (first + word / words) / Times * words + word % words;
    };
    return bits_as<L>(
        native::permute<from(0), from(1), from(2), from(3), from(4), from(5), from(6), from(7)>(
            bits_as<native::floats>(x)));
}

/// Everything is counted in 32-bit words. A block holds four, and will serve `group` records.
template <class L, std::size_t Fields, spacing Spacing, class Address>
struct transposer {
    static constexpr int scalar_words = sizeof(lane_scalar<L>) / 4;
    static constexpr int group = 4 / scalar_words;
    static constexpr int words = int{Fields} * scalar_words;

    static constexpr bool adjacent = Spacing != spacing::apart;

    Address address;

    /// Where a block that holds `word` and the next starts, counted from its record. Records that
    /// are adjacent share blocks, and the last block backs up so as not to pass the end.
    static constexpr int block_start(int record, int word) noexcept {
        if (!adjacent) return minimum(word / 4 * 4, words - 4);
        const int from_first = words % 2 == 0
                                   ? (record * words + word) / 4 * 4
                                   : minimum(record * words + word / 4 * 4, group * words - 4);
        return from_first - record * words;
    }

    template <int Record, int Word>
    [[nodiscard]] ONAGER_INLINE native::floats block_with() const noexcept {
        if constexpr (Spacing == spacing::adjacent_in_any_order && words == 4) {
            // A record is a block, so one plain load brings the next records into the blocks.
            return native::load(address(std::size_t{Record} * (width_of<L> / std::size_t{group})));
        }
        return native::load_blocks([this](std::size_t block) -> const void* {
            constexpr std::ptrdiff_t start =
                block_start(Record, Word) + (adjacent ? Record * words : 0);
            const std::size_t record =
                block * std::size_t{group} + std::size_t{adjacent ? 0 : Record};
            return static_cast<const char*>(address(record)) + start * 4;
        });
    }

    /// `Word` and the next, of `Record` and then of the next record.
    template <int Record, int Word>
    [[nodiscard]] ONAGER_INLINE native::floats pairs() const noexcept {
        constexpr int a = Word - block_start(Record, Word);
        constexpr int b = Word - block_start(Record + 1, Word);
        if constexpr (adjacent && words == 2) {
            return block_with<Record, Word>();
        } else {
            return native::shuffle<a, (a + 1) % 4, b, (b + 1) % 4>(block_with<Record, Word>(),
                                                                   block_with<Record + 1, Word>());
        }
    }

    /// Neighbouring fields ask for the same loads and pairs, which the compiler does once.
    template <int Field>
    [[nodiscard]] ONAGER_INLINE L column() const noexcept {
        if constexpr (scalar_words == 2) {
            return bits_as<L>(pairs<0, 2 * Field>());
        } else {
            constexpr int odd = Field % 2;
            return bits_as<L>(native::shuffle<odd, odd + 2, odd, odd + 2>(pairs<0, Field - odd>(),
                                                                          pairs<2, Field - odd>()));
        }
    }

    template <int... Field>
    [[nodiscard]] ONAGER_INLINE row<L, Fields>
    columns(std::integer_sequence<int, Field...>) const noexcept {
        return {column<Field>()...};
    }
};

template <class L, std::size_t Fields, spacing Spacing, class Address>
ONAGER_INLINE row<L, Fields> load_columns(Address address) noexcept {
    return transposer<L, Fields, Spacing, Address>{address}.columns(
        std::make_integer_sequence<int, int{Fields}>{});
}

template <class L, std::size_t Fields>
ONAGER_INLINE void store_columns(void* first, const row<L, Fields>& columns) noexcept {
    using native::shuffle;
    auto store = [first](std::size_t index, native::floats value) {
        auto address = [=](std::size_t block) -> void* {
            return static_cast<char*>(first) + (block * Fields + index) * 16;
        };
        native::store_blocks(address, value);
    };
    const auto x = bits_as<native::floats>(columns[0]);
    const auto y = bits_as<native::floats>(columns[1]);
    const auto z = bits_as<native::floats>(columns[Fields - 1]);
    if constexpr (sizeof(lane_scalar<L>) == 8) {
        store(0, shuffle<0, 1, 0, 1>(x, y));                            // x0 y0
        if constexpr (Fields == 3) store(1, shuffle<0, 1, 2, 3>(z, x)); // z0 x1
        store(Fields - 1, shuffle<2, 3, 2, 3>(Fields == 3 ? y : x, z)); // y1 z1, or x1 y1
    } else if constexpr (Fields == 2) {
        store(0, native::zip_low(x, y));
        store(1, native::zip_high(x, y));
    } else {
        const native::floats xy = shuffle<0, 2, 0, 2>(x, y); // x0 x2 y0 y2
        const native::floats yz = shuffle<1, 3, 1, 3>(y, z); // y1 y3 z1 z3
        const native::floats zx = shuffle<0, 2, 1, 3>(z, x); // z0 z2 x1 x3
        store(0, shuffle<0, 2, 0, 2>(xy, zx));               // x0 y0 z0 x1
        store(1, shuffle<0, 2, 1, 3>(yz, xy));               // y1 z1 x2 y2
        store(2, shuffle<1, 3, 1, 3>(zx, yz));               // z2 x3 y3 z3
    }
}

#endif

} // namespace ONAGER_ISA
} // namespace onager::detail
