// The memory that a search works in, and the counting sort that the grid and the tree share.
#pragma once

#include <onager/broadphase/pairs/columns.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// How many keys a sort of this many boxes may use: a power of two.
constexpr std::uint32_t key_count_for(std::size_t boxes) noexcept {
    std::uint32_t count = 512;
    while (count < boxes && count < 1U << 28) {
        count *= 2;
    }
    return count;
}

/// How many levels of nodes a tree of this many boxes has.
constexpr std::size_t tree_height_for(std::size_t boxes) noexcept {
    std::size_t height = 1;
    for (; boxes > block; ++height) {
        boxes = (boxes + block - 1) / block;
    }
    return height;
}

/// Room for a search of up to `count` boxes. The grid and the tree take turns in it.
template <glm::length_t N, class T>
struct workspace {
    columns<N, T> boxes;   ///< Sorted boxes, and the nodes of up to two trees.
    std::uint32_t* keys;   ///< One a box, and an eighth more.
    std::uint32_t* starts; ///< One a key.
    box_id* ids;           ///< One a box, for the lists of the sets being searched.

    static constexpr std::size_t scalars_for(std::size_t count) noexcept {
        return 2 * std::size_t{N} * rows_for(count);
    }
    static constexpr std::size_t words_for(std::size_t count) noexcept {
        return rows_for(count) + keys_for(count) + starts_for(count) + count + 1;
    }
    static workspace in(T* scalars, std::uint32_t* numbers, std::size_t count) noexcept {
        std::uint32_t* const first_key = numbers + rows_for(count);
        std::uint32_t* const first_start = first_key + keys_for(count);
        return {{scalars, rows_for(count), numbers},
                first_key,
                first_start,
                first_start + starts_for(count)};
    }

private:
    /// Each level of each tree is rounded up to a block, and the last is padded. An odd number of
    /// cache lines keeps the columns from competing for the same cache sets.
    static constexpr std::size_t rows_for(std::size_t count) noexcept {
        return ((count + count / 7 + (2 * tree_height_for(count) + 3) * block + 15) / 16 | 1) * 16;
    }
    static constexpr std::size_t keys_for(std::size_t count) noexcept {
        return count + count / 8 + block;
    }
    static constexpr std::size_t starts_for(std::size_t count) noexcept {
        return std::size_t{key_count_for(count)} + 2 * block;
    }
};

/// A counting sort of the ids `id_of(0)`, `id_of(1)` and so on into `out`. On return `starts[k]` is
/// where key `k` begins.
template <class IdOf>
ONAGER_NOINLINE ONAGER_FLATTEN void sort_by_key(IdOf id_of, const std::uint32_t* keys,
                                                std::size_t count, std::uint32_t* starts,
                                                std::size_t key_count, box_id* out) noexcept {
    std::memset(starts, 0, (key_count + block) * sizeof *starts);
    const std::size_t whole = count - count % block;
    const auto keys_from = [keys](std::size_t first) {
        return each_of_block([&](std::size_t i) { return std::size_t{keys[first + i]}; });
    };
    // Counts too many for the caches are fetched ahead.
    static constexpr std::size_t ahead = 64;
    const std::size_t fetched = count > 200'000 ? count - 2 * ahead : 0;
    const auto fetch = [&](std::size_t first) {
        for (std::size_t i = 0; i < block && first < fetched; ++i) {
            ONAGER_PREFETCH(starts + keys[first + ahead + i]);
        }
    };
    for (std::size_t first = 0; first < whole; first += block) {
        fetch(first);
        const auto these = keys_from(first);
        each_of_block([&](std::size_t i) { return ++starts[these[i]]; });
    }
    for (std::size_t i = whole; i < count; ++i) {
        ++starts[keys[i]];
    }
    std::uint32_t sum = 0;
    for (std::size_t key = 0; key <= key_count; key += block) {
        each_of_block([&](std::size_t i) { return starts[key + i] = sum += starts[key + i]; });
    }
    for (std::size_t first = 0; first < whole; first += block) {
        fetch(first);
        for (std::size_t i = 0; i < block && first < fetched; ++i) {
            ONAGER_PREFETCH(out + starts[keys[first + ahead / 2 + i]]);
        }
        const auto these = keys_from(first);
        const auto places = each_of_block([&](std::size_t i) { return --starts[these[i]]; });
        each_of_block([&](std::size_t i) { return out[places[i]] = id_of(first + i); });
    }
    for (std::size_t i = whole; i < count; ++i) {
        out[--starts[keys[i]]] = id_of(i);
    }
}

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
