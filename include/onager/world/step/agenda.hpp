// The events of a step, in the order in which they happen.
#pragma once

#include <onager/world/meeting.hpp>
#include <onager/world/step/shelf.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace onager::detail::sim {

/// In the order in which they come at one moment. Bodies that move apart still touch at that
/// moment, and a response may yet keep them together.
enum class event_kind : std::uint8_t { cut, touch, part };

template <class T>
struct event {
    T time; ///< As a fraction of the step.
    T part; ///< As a fraction of the chords, which tells apart the times that round to one.
    slot a;
    slot b;
    std::uint32_t pair;
    std::uint32_t version;
    event_kind kind;
    std::uint8_t faces;
    meeting_kind how;

    friend ONAGER_INLINE bool operator<(const event& x, const event& y) noexcept {
        if (x.time != y.time) return x.time < y.time;
        if (x.kind != y.kind) return x.kind < y.kind;
        if (x.part != y.part) return x.part < y.part;
        if (x.faces != y.faces) return x.faces < y.faces;
        return x.a != y.a ? x.a < y.a : x.b < y.b;
    }
};

/// What is foreseen at the start of a step is sorted once. What comes up later goes in a heap.
template <class T, class Allocator>
class agenda {
public:
    explicit agenda(const Allocator& allocator) : sorted_(allocator), heap_(allocator) {}

    void clear() noexcept {
        sorted_.clear();
        heap_.clear();
        next_ = 0;
        is_open_ = false;
    }

    ONAGER_INLINE void add(const event<T>& e) {
        heap_.push_back(e);
        if (is_open_) std::push_heap(heap_.begin(), heap_.end(), later);
    }

    /// Ends the foreseeing.
    void open() {
        sorted_.assign(heap_.begin(), heap_.end());
        std::sort(sorted_.begin(), sorted_.end());
        heap_.clear();
        is_open_ = true;
    }

    [[nodiscard]] bool is_empty() const noexcept {
        return next_ == sorted_.size() && heap_.empty();
    }

    ONAGER_INLINE event<T> take() noexcept {
        if (heap_.empty() || (next_ != sorted_.size() && sorted_[next_] < heap_.front())) {
            return sorted_[next_++];
        }
        std::pop_heap(heap_.begin(), heap_.end(), later);
        const event<T> first = heap_.back();
        heap_.pop_back();
        return first;
    }

    /// Drops the events that are out of date, once they must outnumber the others.
    template <class IsStale>
    void prune(std::size_t pair_count, IsStale is_stale) {
        if (heap_.size() <= 2 * pair_count + 64) return;
        heap_.erase(std::remove_if(heap_.begin(), heap_.end(), is_stale), heap_.end());
        std::make_heap(heap_.begin(), heap_.end(), later);
    }

private:
    static constexpr auto later = [](const event<T>& x, const event<T>& y) { return y < x; };

    list<event<T>, Allocator> sorted_;
    list<event<T>, Allocator> heap_;
    std::size_t next_ = 0;
    bool is_open_ = false;
};

} // namespace onager::detail::sim
