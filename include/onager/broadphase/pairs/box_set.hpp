// Subsets of the caller's boxes, and how they are read. The search never copies the whole input.
#pragma once

#include <onager/broadphase/pairs/columns.hpp>

#include <cstddef>
#include <cstring>
#include <numeric>
#include <type_traits>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// Some ids: those in `list`, or where that is null, the consecutive ones from `first`.
struct id_range {
    const box_id* list;
    box_id first;
    std::size_t count;
};

/// Writes the valid boxes among those named, in order and padded, and gives their number.
template <glm::length_t N, class T>
using box_reader = callback<std::size_t(const id_range&, const columns<N, T>&)>;

template <glm::length_t N, class T>
ONAGER_COLD std::size_t drop_invalid(columns<N, T> boxes, std::size_t count) noexcept {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const bounds<N, T> box = boxes.load(i);
        boxes.store(kept, box);
        boxes.ids[kept] = boxes.ids[i];
        kept += bits_of(is_valid(box));
    }
    return kept;
}

/// Copies the boxes of a batch array into columns, and tells whether all are valid. `before(i)` is
/// called ahead of the register of boxes from `i` on.
template <class Array, glm::length_t N, class T, class Before>
bool copy_boxes(Array boxes, std::size_t count, columns<N, T> out, Before before) noexcept {
    using L = wide<T>;
    const auto copy = [&](auto lane, std::size_t i) {
        const auto box = boxes.template load<typename decltype(lane)::type>(i);
        out.store(i, box);
        return is_valid(box);
    };
    if (count < width_of<L>) {
        bool valid = true;
        for (std::size_t i = 0; i < count; ++i) {
            valid = copy(type_identity<T>{}, i) && valid;
        }
        return valid;
    }
    // The last register overlaps the one before it, which spares a scalar tail.
    const std::size_t last = count - width_of<L>;
    auto valid = copy(type_identity<L>{}, last);
    for (std::size_t i = 0; i < last; i += width_of<L>) {
        before(i);
        valid = copy(type_identity<L>{}, i) && valid;
    }
    return all(valid);
}

/// The body of a `box_reader`, for a `projected` array whose first box has the id `base`.
template <class Array, glm::length_t N, class T>
ONAGER_FLATTEN std::size_t read_boxes(Array boxes, box_id base, id_range ids,
                                      columns<N, T> out) noexcept {
    bool valid = true;
    if (ids.list == nullptr) {
        auto next = lane_numbers<words>() + words(static_cast<std::int32_t>(ids.first));
        for (std::size_t i = 0; i < ids.count; i += width_of<words>) {
            store_words(out.ids + i, next);
            next += words(std::int32_t{width_of<words>});
        }
        boxes.first += ids.first - base;
        valid = copy_boxes(boxes, ids.count, out, [](std::size_t) {});
    } else {
        const auto box_of = [boxes, base](box_id id) -> decltype(auto) {
            return boxes[std::size_t{id} - base];
        };
        // A set too large for the caches is fetched ahead, since the order is as good as random.
        static constexpr std::size_t ahead = 128;
        const std::size_t fetched = ids.count > 32'768 ? ids.count - 2 * ahead : 0;
        const auto fetch = [&](std::size_t i) {
            if (i >= fetched) return;
            for (std::size_t lane = 0; lane < width_of<wide<T>>; ++lane) {
                ONAGER_PREFETCH(boxes.first + (ids.list[i + ahead + lane] - base));
            }
        };
        valid = copy_boxes(array_of(span{ids.list, ids.count}, box_of), ids.count, out, fetch);
        if (ids.list != out.ids) std::memcpy(out.ids, ids.list, ids.count * sizeof(box_id));
    }
    const std::size_t count = valid ? ids.count : drop_invalid(out, ids.count);
    out.pad(count);
    return count;
}

/// Some boxes of one of the caller's sets. Whoever is given it may reorder `ids`.
template <glm::length_t N, class T>
struct box_set {
    const box_reader<N, T>* reader;
    box_id* ids; ///< Room for `count` ids. A search by brute force needs none.
    std::size_t count;
    bool is_listed = true; ///< Whether `ids` is filled in. If not, they count up from `first`.
    box_id first = 0;

    [[nodiscard]] box_id id(std::size_t i) const noexcept {
        return is_listed ? ids[i] : first + static_cast<box_id>(i);
    }

    /// Reads up to `most` boxes from `begin` on, and gives the number of valid ones.
    [[nodiscard]] std::size_t read(std::size_t begin, std::size_t most,
                                   const columns<N, T>& out) const {
        const id_range range{is_listed ? ids + begin : nullptr, first + static_cast<box_id>(begin),
                             minimum(most, count - begin)};
        return (*reader)(range, out);
    }

    [[nodiscard]] box_set part(std::size_t begin, std::size_t end) const noexcept {
        return {reader, ids + begin, end - begin, is_listed, first + static_cast<box_id>(begin)};
    }

    void make_list() noexcept {
        std::iota(ids, ids + count, first);
        is_listed = true;
    }

    /// Becomes the set of these ids, which are among its own.
    void assign(const box_id* list, std::size_t length) noexcept {
        std::memcpy(ids, list, length * sizeof(box_id));
        *this = {reader, ids, length};
    }
};

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
