// The caller's sets, as one call of `find` reads them.
#pragma once

#include <onager/broadphase/pairs/box_set.hpp>
#include <onager/geometry/box_traits.hpp>

#include <cstddef>
#include <type_traits>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// A range and a projection, as a batch array.
template <class Range, class Projection>
auto project_range(const Range& items, Projection projection) noexcept {
    return array_of(span{items}, projection);
}

/// What `with_filters` gives.
template <class Boxes, class Filters>
struct filtered_boxes {
    Boxes boxes;
    Filters filters;
};

template <class Argument>
inline constexpr bool is_filtered = false;
template <class Boxes, class Filters>
inline constexpr bool is_filtered<filtered_boxes<Boxes, Filters>> = true;

/// `require_searchable`, for the boxes of some `filtered_boxes`.
template <class V, class... Sets>
constexpr bool require_searchable_sets() noexcept {
    return (require_searchable<V, typename decltype(Sets::boxes)::value_type>() && ...);
}

/// One of the caller's sets. Its ids start at `base`.
template <class V, class Boxes>
class input {
    static constexpr glm::length_t axes = dimension_of<V>;
    using T = scalar_of<V>;

public:
    input(const Boxes& boxes, std::size_t base) noexcept
        : boxes_{boxes}, base_{static_cast<box_id>(base)} {}
    input(const input&) = delete;
    input& operator=(const input&) = delete;
    ~input() = default;

    std::size_t operator()(const id_range& ids, const columns<axes, T>& out) const noexcept {
        const std::size_t valid = read_boxes(boxes_, base_, ids, out);
        has_invalid_ = has_invalid_ || valid != ids.count;
        return valid;
    }

    /// All the boxes. `ids` has a place for each id of the call, or is null.
    [[nodiscard]] box_set<axes, T> whole(box_id* ids) const noexcept {
        return {&reader_, ids != nullptr ? ids + base_ : nullptr, boxes_.length.count(), false,
                base_};
    }

    /// A search may read a box many times, so it only notes that one was invalid, and they are
    /// counted afterwards. `were_all_read` tells whether that note can be trusted.
    [[nodiscard]] std::size_t invalid_count(bool were_all_read) const noexcept {
        return were_all_read && !has_invalid_ ? 0 : count_invalid();
    }

private:
    [[nodiscard]] ONAGER_FLATTEN std::size_t count_invalid() const noexcept {
        std::size_t valid = 0;
        for_each_block<T>(boxes_.length.count(), [&](auto lane, std::size_t i) {
            const auto box = boxes_.template load<typename decltype(lane)::type>(i);
            valid += count_lanes<block>(bits_of(is_valid(box)));
        });
        return boxes_.length.count() - valid;
    }

    Boxes boxes_;
    box_id base_;
    mutable bool has_invalid_ = false;
    box_reader<axes, T> reader_{this};
};

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
