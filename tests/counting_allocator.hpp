// An allocator that keeps accounts. It has no default, so nothing can allocate around it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>

namespace test {

struct accounts {
    int calls = 0;
    int failing_call = -1; ///< The one that throws.
    std::size_t bytes = 0;
    std::size_t peak = 0;
};

template <class T>
struct counting_allocator {
    using value_type = T;
    accounts* books;

    explicit counting_allocator(accounts* into) : books{into} {}
    template <class U>
    counting_allocator(const counting_allocator<U>& other) : books{other.books} {}

    T* allocate(std::size_t count) {
        if (books->calls++ == books->failing_call) throw std::bad_alloc{};
        books->bytes += count * sizeof(T);
        books->peak = std::max(books->peak, books->bytes);
        return std::allocator<T>{}.allocate(count);
    }
    void deallocate(T* memory, std::size_t count) {
        books->bytes -= count * sizeof(T);
        std::allocator<T>{}.deallocate(memory, count);
    }
    bool operator==(const counting_allocator& other) const { return books == other.books; }
    bool operator!=(const counting_allocator& other) const { return books != other.books; }
};

} // namespace test
