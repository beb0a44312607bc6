// Boxes as the pair search sees them: one array a bound, tested a block at a time.
#pragma once

#include <onager/batch/indices.hpp>
#include <onager/geometry/bounds.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// A box's index. Those of a second set follow those of the first.
using box_id = std::uint32_t;

/// How many boxes one test covers. It is the same whatever the lane width, and so therefore is
/// every decision of the search and the order of its pairs.
inline constexpr std::size_t block = 8;

/// How many boxes are worked on at once, on the stack and within the first cache.
inline constexpr std::size_t chunk = 256;

using words = wide<std::int32_t>;

ONAGER_INLINE words load_words(const std::uint32_t* from) noexcept {
    return load_lanes<words>(reinterpret_cast<const std::int32_t*>(from));
}
ONAGER_INLINE void store_words(std::uint32_t* to, const words& value) noexcept {
    store_lanes(reinterpret_cast<std::int32_t*>(to), value);
}

/// The mask of the first `count` boxes of a block.
ONAGER_INLINE constexpr unsigned first_bits(std::size_t count) noexcept {
    return (1U << minimum(count, block)) - 1;
}

/// Calls `step` with each axis's number, as a constant.
template <glm::length_t N, class Step>
ONAGER_INLINE void for_each_axis(Step step) {
    step(std::integral_constant<std::size_t, 0>{});
    step(std::integral_constant<std::size_t, 1>{});
    if constexpr (N == 3) step(std::integral_constant<std::size_t, 2>{});
}

/// `step(0)` to `step(7)`, in order and unrolled.
template <class Step>
auto each_of_block(Step step) noexcept {
    return std::array{step(0U), step(1U), step(2U), step(3U),
                      step(4U), step(5U), step(6U), step(7U)};
}

/// Lists the indices below `count` for which `test` holds, and gives their number. It tests, and
/// scribbles, up to the end of a block.
///
/// Here and throughout, a group of values is worked out before any is stored at a place that
/// depends on it. Processors that do not speculate past stores would else take one at a time.
template <class Test>
std::size_t list_indices(std::uint32_t* list, std::size_t count, Test test) noexcept {
    static constexpr std::size_t width = width_of<words>;
    std::uint32_t* end = list;
    words base(0);
    const auto append = [&](unsigned mask) {
        store_words(end, load_lanes<words>(masks<width>.set_lanes[mask]) + base);
        base += words(width);
        return end += count_lanes<width>(mask);
    };
    std::size_t first = 0;
    for (; first + block * width <= count; first += block * width) {
        const auto found =
            each_of_block([&](std::size_t i) { return bits_of(test(first + i * width)); });
        each_of_block([&](std::size_t i) { return append(found[i]); });
    }
    std::uint64_t rest = 0;
    for (std::size_t i = first; i < count; i += width) {
        rest |= std::uint64_t{bits_of(test(i))} << (i - first);
    }
    rest &= (std::uint64_t{1} << (count - first)) - 1;
    for (; first < count; first += width, rest >>= width) {
        append(static_cast<unsigned>(rest) & first_bits(width));
    }
    return static_cast<std::size_t>(end - list);
}

/// `list_indices` where `value(i)` is negative, which it seldom is.
template <class Value>
std::size_t list_negative(std::uint32_t* list, std::size_t count, Value value) noexcept {
    words signs(0);
    for (std::size_t i = 0; i < count; i += width_of<words>) {
        signs = signs | value(i);
    }
    if (!any(signs < words(0))) return 0;
    return list_indices(list, count, [&](std::size_t i) { return value(i) < words(0); });
}

/// A reference to a lambda. It keeps the search from being compiled again for each projection,
/// rule and allocator.
template <class Signature>
class callback;

template <class Result, class... Arguments>
class callback<Result(Arguments...)> {
public:
    template <class Function>
    explicit callback(const Function* function) noexcept
        : function_{function}, call_{[](const void* target, Arguments... arguments) -> Result {
              return (*static_cast<const Function*>(target))(arguments...);
          }} {}

    Result operator()(Arguments... arguments) const { return call_(function_, arguments...); }

private:
    const void* function_;
    Result (*call_)(const void*, Arguments...);
};

/// A view of boxes. A whole block can be read from any of them, so there is padding after the last.
template <glm::length_t N, class T>
struct columns {
    T* scalars;         ///< The N columns of lower bounds, and then the N of upper bounds.
    std::size_t stride; ///< From one column to the next.
    box_id* ids;

    [[nodiscard]] ONAGER_INLINE T* lo(std::size_t axis) const noexcept {
        return scalars + axis * stride;
    }
    [[nodiscard]] ONAGER_INLINE T* hi(std::size_t axis) const noexcept { return lo(N + axis); }

    /// The boxes from `first` on.
    [[nodiscard]] ONAGER_INLINE columns from(std::size_t first) const noexcept {
        return {scalars + first, stride, ids + first};
    }

    template <class L = T>
    [[nodiscard]] ONAGER_INLINE bounds<N, L> load(std::size_t i) const noexcept {
        if constexpr (N == 2) {
            return {{at<L>(0, i), at<L>(1, i)}, {at<L>(2, i), at<L>(3, i)}};
        } else {
            return {{at<L>(0, i), at<L>(1, i), at<L>(2, i)},
                    {at<L>(3, i), at<L>(4, i), at<L>(5, i)}};
        }
    }

    template <class L>
    ONAGER_INLINE void store(std::size_t i, const bounds<N, L>& box) const noexcept {
        store_lanes(lo(0) + i, box.lo.x);
        store_lanes(hi(0) + i, box.hi.x);
        store_lanes(lo(1) + i, box.lo.y);
        store_lanes(hi(1) + i, box.hi.y);
        if constexpr (N == 3) {
            store_lanes(lo(2) + i, box.lo.z);
            store_lanes(hi(2) + i, box.hi.z);
        }
    }

    /// Gives the block after the last box a value, so that reading it is defined.
    ONAGER_INLINE void pad(std::size_t count) const noexcept {
        using L = wide<T>;
        for (std::size_t i = 0; i < block; i += width_of<L>) {
            store(count + i, bounds<N, L>{vec<N, L>(L(0)), vec<N, L>(L(0))});
        }
        std::memset(ids + count, 0, block * sizeof(box_id));
    }

    /// A bit for each box in the block from `first` on that meets `query`.
    [[nodiscard]] ONAGER_INLINE unsigned meeting(const bounds<N, wide<T>>& query, std::size_t first,
                                                 edges rule) const noexcept {
        return meeting(query, first, rule, std::make_index_sequence<block / width_of<wide<T>>>{});
    }

    /// For each of the boxes 0 to `count`, the mask of those it meets in the block that follows it.
    template <edges Rule>
    ONAGER_NOINLINE ONAGER_FLATTEN void meeting_next(std::size_t count,
                                                     std::uint32_t* out) const noexcept {
        using L = wide<T>;
        const columns own = *this;
        if constexpr (width_of < L >> 1 && width_of<L> == width_of<words>) {
            // A register of boxes against the same shifted along needs no box copied to every lane.
            for (std::size_t i = 0; i < count; i += width_of<L>) {
                const bounds<N, L> these = own.template load<L>(i);
                words mask(0);
                each_of_block([&](std::size_t step) {
                    const auto meet =
                        valid_boxes_meet(these, own.template load<L>(i + block - step), Rule);
                    return mask = mask + mask - bits_as<words>(meet);
                });
                store_words(out + i, mask);
            }
        } else {
            for (std::size_t i = 0; i < count; ++i) {
                out[i] = own.meeting(own.repeat(i), i + 1, Rule);
            }
        }
    }

    /// One box, in every lane.
    [[nodiscard]] ONAGER_INLINE bounds<N, wide<T>> repeat(std::size_t i) const noexcept {
        return convert<wide<T>>(load(i));
    }

private:
    template <class L>
    [[nodiscard]] ONAGER_INLINE L at(std::size_t column, std::size_t i) const noexcept {
        return load_lanes<L>(lo(column) + i);
    }

    template <class L, std::size_t... Part>
    [[nodiscard]] ONAGER_INLINE unsigned meeting(const bounds<N, L>& query, std::size_t first,
                                                 edges rule,
                                                 std::index_sequence<Part...>) const noexcept {
        return ((bits_of(valid_boxes_meet(query, load<L>(first + Part * width_of<L>), rule))
                 << Part * width_of<L>) |
                ...);
    }
};

/// Room for a chunk of boxes.
template <glm::length_t N, class T>
struct box_chunk {
    static constexpr std::size_t stride = chunk + block;
    alignas(32) T scalars[2 * std::size_t{N} * stride];
    alignas(32) box_id ids[stride];

    ONAGER_INLINE columns<N, T> view() noexcept { return {scalars, stride, ids}; }
};

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
