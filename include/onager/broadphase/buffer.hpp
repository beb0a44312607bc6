// Working memory that comes from the caller's allocator and is kept from one call to the next.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace onager::detail {

/// Room for plain `T`s, which start with no value. It never shrinks, so a steady frame allocates
/// nothing. It copies, moves and treats its allocator as a standard container does.
template <class T, class Allocator>
class buffer {
    static_assert(std::is_trivially_destructible_v<T>);

public:
    explicit buffer(const Allocator& allocator) : cells_(cell_allocator(allocator)) {}

    /// Makes room for at least `count` items. What was stored may be lost.
    T* make_room(std::size_t count) {
        if (count > size()) {
            cells_ = cells(cells_.get_allocator()); // so that old and new never coexist
            grow(count);
        }
        return data();
    }

    /// Makes room for at least `count` items, and keeps what was stored.
    T* grow(std::size_t count) {
        if (count > size()) {
            // The extra eighth absorbs the changes from one frame to the next.
            cells_.reserve(count + count / 8);
            cells_.resize(count + count / 8);
        }
        return data();
    }

    /// How many items there is room for.
    [[nodiscard]] std::size_t size() const noexcept { return cells_.size(); }

    [[nodiscard]] T* data() noexcept { return reinterpret_cast<T*>(cells_.data()); }
    [[nodiscard]] const T* data() const noexcept {
        return reinterpret_cast<const T*>(cells_.data());
    }
    T& operator[](std::size_t index) noexcept { return data()[index]; }
    const T& operator[](std::size_t index) const noexcept { return data()[index]; }

private:
    struct cell {
        cell() noexcept {} // NOLINT(modernize-use-equals-default): a vector would zero that one
        alignas(T) unsigned char bytes[sizeof(T)];
    };
    using cell_allocator = typename std::allocator_traits<Allocator>::template rebind_alloc<cell>;
    using cells = std::vector<cell, cell_allocator>;

    cells cells_;
};

} // namespace onager::detail
