// What `intercept` gives.
#pragma once

#include <onager/ballistics/solver.hpp>

#include <array>
#include <cstddef>

namespace onager {

/// Up to four shots, the earliest first and the lob last. With none it is false, and `error()` says
/// why. Shots are given by value, so `intercept(...)[0]` cannot dangle.
template <class V>
class [[nodiscard]] interceptions : public result<void> {
    using T = detail::real_of<V>;
    using point = detail::vec_for<V>;

public:
    /// Valid while its range lives.
    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = shot<V>;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = shot<V>;

        iterator() noexcept = default;
        iterator(const interceptions* range, std::size_t index) noexcept
            : range_{range}, index_{index} {}

        shot<V> operator*() const noexcept { return (*range_)[index_]; }
        iterator& operator++() noexcept { return *this = {range_, index_ + 1}; }
        iterator operator++(int) noexcept { return {range_, index_++}; }
        bool operator==(const iterator& other) const noexcept { return index_ == other.index_; }
        bool operator!=(const iterator& other) const noexcept { return index_ != other.index_; }

    private:
        const interceptions* range_ = nullptr;
        std::size_t index_ = 0;
    };

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] iterator begin() const noexcept { return {this, 0}; }
    [[nodiscard]] iterator end() const noexcept { return {this, size_}; }

    /// Asserts that `index < size()`.
    [[nodiscard]] ONAGER_INLINE shot<V> operator[](std::size_t index) const noexcept {
        using detail::from_vec;
        ONAGER_ASSERT(index < size_, "there are not that many shots; test size() before use");
        const meeting& found = meetings_[index % meetings_.size()];
        return {{from_vec<V>(start_), from_vec<V>(found.velocity), from_vec<V>(gravity_)},
                found.duration,
                from_vec<V>(found.end)};
    }
    [[nodiscard]] ONAGER_INLINE shot<V> front() const noexcept { return (*this)[0]; }
    [[nodiscard]] ONAGER_INLINE shot<V> back() const noexcept { return (*this)[size_ - 1]; }

private:
    template <class W, class Gravity>
    friend interceptions<W> intercept(const W&, const detail::same_as<trajectory<W>>&,
                                      detail::real_of<W>, const Gravity&,
                                      const detail::same_as<W>&) noexcept;

    struct meeting {
        point velocity;
        T duration;
        point end;
    };

    ONAGER_INLINE interceptions(const point& start, const point& gravity,
                                onager::error cause) noexcept
        : result<void>{cause}, start_{start}, gravity_{gravity},
          meetings_{{{start, 0, start}, {start, 0, start}, {start, 0, start}, {start, 0, start}}} {}

    ONAGER_INLINE void fail(onager::error cause) noexcept { result<void>::operator=(cause); }

    /// Appends a shot, if its numbers fit `V`.
    ONAGER_INLINE void add(const detail::launch<dimension_of<V>, double>& wide,
                           const detail::vec_for<V, double>& end) noexcept {
        if (detail::fits<T>(wide) && detail::fits<T>(end)) {
            meetings_[size_++] = {detail::convert<T>(wide.velocity), static_cast<T>(wide.duration),
                                  detail::convert<T>(end)};
        }
        fail(empty() ? onager::error::out_of_range : onager::error::none);
    }

    point start_;
    point gravity_;
    std::array<meeting, 4> meetings_; ///< Not zeroed: GCC would use a slow `rep stos`.
    std::size_t size_ = 0;
};

} // namespace onager
