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
    T time;    ///< As a fraction of the step.
    T part;    ///< As a fraction of the chords, which tells apart the times that round to one.
    T parting; ///< After a touch, when the pair parts if nothing changes.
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
    explicit agenda(const Allocator& allocator)
        : sorted_(allocator), heap_(allocator), ends_(allocator) {}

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
        if (sorted_.size() > few) deal();
        // Insertion suits what is nearly in order.
        for (std::size_t i = 1; i < sorted_.size(); ++i) {
            if (!(sorted_[i] < sorted_[i - 1])) continue;
            const event<T> late = sorted_[i];
            std::size_t to = i;
            for (; to != 0 && late < sorted_[to - 1]; --to)
                sorted_[to] = sorted_[to - 1];
            sorted_[to] = late;
        }
        heap_.clear();
        is_open_ = true;
    }

    /// One of the events that will soon be taken, if there is one.
    [[nodiscard]] const event<T>* ahead(std::size_t by) const noexcept {
        return next_ + by < sorted_.size() ? &sorted_[next_ + by] : nullptr;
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
    /// A counting sort by time, with a full sort for any bucket that is crowded.
    void deal() {
        const std::size_t buckets = 2 * sorted_.size();
        const auto bucket_of = [scale = static_cast<double>(buckets - 1)](const event<T>& e) {
            return static_cast<std::size_t>(
                static_cast<std::int64_t>(static_cast<double>(e.time) * scale));
        };
        ends_.assign(buckets + 1, 0);
        for (const event<T>& e : heap_)
            ++ends_[bucket_of(e) + 1];
        std::uint32_t most = 0;
        for (std::size_t i = 1; i <= buckets; ++i) {
            most = maximum(most, ends_[i]);
            ends_[i] += ends_[i - 1];
        }
        for (const event<T>& e : heap_)
            sorted_[ends_[bucket_of(e)]++] = e;
        for (std::size_t i = 0; most > few && i < buckets; ++i) {
            const std::uint32_t begin = i == 0 ? 0 : ends_[i - 1];
            if (ends_[i] - begin > few)
                std::sort(sorted_.data() + begin, sorted_.data() + ends_[i]);
        }
    }

    static constexpr std::size_t few = 16;
    static constexpr auto later = [](const event<T>& x, const event<T>& y) { return y < x; };

    list<event<T>, Allocator> sorted_;
    list<event<T>, Allocator> heap_;
    list<std::uint32_t, Allocator> ends_;
    std::size_t next_ = 0;
    bool is_open_ = false;
};

} // namespace onager::detail::sim
