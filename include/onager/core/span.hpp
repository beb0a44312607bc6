// A view of contiguous items.
#pragma once

#include <onager/core/assert.hpp>
#include <onager/core/compiler.hpp>

#include <array> // the lightest header with std::data and std::size
#include <cstddef>
#include <type_traits>
#include <utility>

namespace onager {
namespace detail {

/// The item type of a contiguous range, `const` when the range is.
template <class Range>
using element_of = std::remove_pointer_t<decltype(std::data(std::declval<Range&>()))>;

template <class Range, class = void>
inline constexpr bool is_range = false;
template <class Range>
inline constexpr bool is_range<Range, std::void_t<element_of<Range>>> = true;

/// Qualification may be added, but a derived type must not pass for its base: the stride differs.
template <class From, class To>
inline constexpr bool is_viewable_as = std::is_same_v<From, To> || std::is_same_v<const From, To>;

} // namespace detail

/// Items that someone else owns. Every call that takes a range takes one of these, so a container
/// with no `data()` and `size()` is passed as `onager::span{array.GetData(), array.Num()}`.
template <class T>
class span {
public:
    constexpr span() noexcept = default;

    /// `count` is any integer type, and must not be negative.
    template <class Count, std::enable_if_t<std::is_integral_v<Count>, int> = 0>
    ONAGER_INLINE constexpr span(T* first, Count count) noexcept
        : data_{first}, size_{count > 0 ? static_cast<std::size_t>(count) : 0} {
        ONAGER_ASSERT(count > 0 || count == 0, "a span's count cannot be negative");
    }

    /// Views a whole array or container, which must outlive the span.
    template <class Range, std::enable_if_t<detail::is_viewable_as<detail::element_of<Range>, T> &&
                                                !std::is_same_v<std::decay_t<Range>, span>,
                                            int> = 0>
    constexpr span(Range&& range) noexcept // NOLINT(bugprone-forwarding-reference-overload)
        : span{std::data(range), std::size(range)} {}

    [[nodiscard]] ONAGER_INLINE constexpr T* data() const noexcept { return data_; }
    [[nodiscard]] ONAGER_INLINE constexpr std::size_t size() const noexcept { return size_; }
    [[nodiscard]] ONAGER_INLINE constexpr bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] ONAGER_INLINE constexpr T* begin() const noexcept { return data_; }
    [[nodiscard]] ONAGER_INLINE constexpr T* end() const noexcept { return data_ + size_; }

    /// Asserts that `index < size()`.
    ONAGER_INLINE constexpr T& operator[](std::size_t index) const noexcept {
        ONAGER_ASSERT(index < size_, "the index is past the end of the span");
        return data_[index];
    }

private:
    T* data_ = nullptr;
    std::size_t size_ = 0;
};

template <class Range>
span(Range&&) -> span<detail::element_of<Range>>;

} // namespace onager
