// What `pair_finder::find` gives.
#pragma once

#include <onager/core/error.hpp>
#include <onager/core/span.hpp>

#include <cstddef>
#include <cstdint>

namespace onager {

/// The indices of two boxes that overlap. Within one set, `first < second`. Between two sets,
/// `first` counts in the first set and `second` in the second.
struct index_pair {
    std::uint32_t first;
    std::uint32_t second;

    friend constexpr bool operator==(index_pair a, index_pair b) noexcept {
        return a.first == b.first && a.second == b.second;
    }
    friend constexpr bool operator!=(index_pair a, index_pair b) noexcept { return !(a == b); }
    /// By `first`, and then by `second`.
    friend constexpr bool operator<(index_pair a, index_pair b) noexcept {
        return a.first != b.first ? a.first < b.first : a.second < b.second;
    }
};

/// A range of pairs. It points into its finder, and is valid until that finder's next `find`.
/// After a failure it is empty.
class [[nodiscard]] pair_list : public span<const index_pair> {
public:
    constexpr pair_list() noexcept = default;
    constexpr pair_list(span<const index_pair> pairs, std::size_t invalid_count,
                        onager::error cause) noexcept
        : span{pairs}, invalid_count_{invalid_count}, cause_{cause} {}

    /// True on success, with or without pairs.
    constexpr explicit operator bool() const noexcept { return cause_ == onager::error::none; }

    /// `none`, `too_many_pairs`, `too_many_items` or `length_mismatch`.
    [[nodiscard]] constexpr onager::error error() const noexcept { return cause_; }

    /// How many boxes were skipped because they are inverted or hold a NaN.
    [[nodiscard]] constexpr std::size_t invalid_count() const noexcept { return invalid_count_; }

private:
    std::size_t invalid_count_ = 0;
    onager::error cause_ = onager::error::none;
};

} // namespace onager
