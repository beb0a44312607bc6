// The ranges in which a world lists its bodies and contacts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

namespace onager::detail::sim {

/// The items that `Source` has at some of the indices below its `bound()`. Iterators hold only an
/// index, so the source may change under them.
template <class Source>
class listing {
public:
    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = decltype(std::declval<Source>().at(0));
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = value_type;

        iterator() = default;
        iterator(Source source, std::uint32_t index, std::uint32_t bound) noexcept
            : source_{source}, index_{index}, bound_{bound} {
            while (index_ != bound_ && !source_.has(index_))
                ++index_;
        }

        value_type operator*() const noexcept { return source_.at(index_); }
        iterator& operator++() noexcept { return *this = {source_, index_ + 1, bound_}; }
        iterator operator++(int) noexcept {
            const iterator before = *this;
            return ++*this, before;
        }
        bool operator==(const iterator& other) const noexcept { return index_ == other.index_; }
        bool operator!=(const iterator& other) const noexcept { return index_ != other.index_; }

    private:
        Source source_{};
        std::uint32_t index_ = 0;
        std::uint32_t bound_ = 0;
    };

    explicit listing(Source source) noexcept : source_{source}, bound_{source.bound()} {}

    [[nodiscard]] iterator begin() const noexcept { return {source_, 0, bound_}; }
    [[nodiscard]] iterator end() const noexcept { return {source_, bound_, bound_}; }
    [[nodiscard]] bool empty() const noexcept { return begin() == end(); }
    /// Counts them.
    [[nodiscard]] std::size_t size() const noexcept {
        return static_cast<std::size_t>(std::distance(begin(), end()));
    }

private:
    Source source_;
    std::uint32_t bound_;
};

} // namespace onager::detail::sim
