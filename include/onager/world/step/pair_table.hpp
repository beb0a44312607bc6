// The pairs of bodies that touch or may touch, kept from one step to the next.
#pragma once

#include <onager/world/contact.hpp>
#include <onager/world/meeting.hpp>
#include <onager/world/step/shelf.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail::sim {

/// What has happened to a pair in this step.
struct pair_progress {
    bool is_solved : 1;     ///< `on_pre_solve` has had its say.
    bool is_vetoed : 1;     ///< And it said no.
    bool is_seated : 1;     ///< A response left them face to face, whatever rounding says.
    bool is_pushed : 1;     ///< Their overlap was dealt with.
    bool is_crushed : 1;    ///< Neither could give way.
    bool has_exchanged : 1; ///< Two dynamic bodies have had their impulse.
    bool has_parted : 1;
    bool has_material : 1; ///< Its `pair_details` are of this step.
    std::uint8_t begins;
};

/// What every step reads of a pair.
struct pair {
    slot a;
    slot b;
    std::uint32_t next;    ///< In its bucket.
    std::uint32_t version; ///< An event with another is out of date.
    pair_progress progress;
    face side;
    separation ending; ///< Set once an edit has ended the contact, until that is reported.
    bool is_near;      ///< This step's broad phase found it.
    bool is_touching : 1;
    bool has_begun : 1;  ///< `on_separate` is owed.
    bool is_ignored : 1; ///< `on_begin` said no.
    bool a_responds : 1;
    bool b_responds : 1;
    bool is_notified : 1;
    bool b_is_static : 1;

    [[nodiscard]] bool responds() const noexcept { return a_responds || b_responds; }
    /// Whether a callback has let the bodies through each other.
    [[nodiscard]] bool is_waived() const noexcept { return is_ignored || progress.is_vetoed; }
    [[nodiscard]] bool is_solid() const noexcept { return responds() && !is_waived(); }
};

/// What the surfaces of a contact are like.
template <glm::length_t N, class T>
struct surface {
    T restitution;
    T friction;
    vec<N, T> velocity;
};

/// What only a step with responses or edits needs.
template <glm::length_t N, class T>
struct pair_details {
    surface<N, T> material;
    T impulse;
    std::uint32_t next_of_a;
    std::uint32_t next_of_b;
};

/// A dense array with a hash table threaded through it. The pairs of each body are linked only in a
/// step that asks for them, since one in which nothing is deflected or edited does not.
template <glm::length_t N, class T, class Allocator>
class pair_table {
public:
    explicit pair_table(const Allocator& allocator)
        : pairs_(allocator), details_(allocator), buckets_(allocator), firsts_(allocator) {}

    [[nodiscard]] std::uint32_t size() const noexcept {
        return static_cast<std::uint32_t>(pairs_.size());
    }
    pair& operator[](std::uint32_t i) noexcept { return pairs_[i]; }
    const pair& operator[](std::uint32_t i) const noexcept { return pairs_[i]; }
    pair_details<N, T>& details(std::uint32_t i) noexcept { return details_[i]; }
    [[nodiscard]] T impulse(std::uint32_t i) const noexcept {
        return pairs_[i].progress.has_material ? details_[i].impulse : 0;
    }

    /// The pair of two bodies in either order, or `nobody`.
    [[nodiscard]] ONAGER_INLINE std::uint32_t find(slot a, slot b) const noexcept {
        if (pairs_.empty()) return nobody;
        std::uint32_t i = buckets_[bucket_of(a, b)];
        while (i != nobody && key_of(pairs_[i].a, pairs_[i].b) != key_of(a, b))
            i = pairs_[i].next;
        return i;
    }

    /// The two steps of asking for what `find` will read. The second tells if there may be a pair.
    ONAGER_INLINE void prefetch_bucket(slot a, slot b) const noexcept {
        if (!pairs_.empty()) ONAGER_PREFETCH(&buckets_[bucket_of(a, b)]);
    }
    ONAGER_INLINE bool prefetch_pair(slot a, slot b) const noexcept {
        const std::uint32_t i = pairs_.empty() ? nobody : buckets_[bucket_of(a, b)];
        if (i != nobody) ONAGER_PREFETCH(&pairs_[i]);
        return i != nobody;
    }

    std::uint32_t add(const pair& fresh) {
        if (buckets_.size() <= 4 * pairs_.size()) rehash();
        const std::uint32_t i = size();
        if (details_.size() == i) details_.emplace_back();
        pairs_.push_back(fresh);
        thread(i);
        if (is_linked_) link(i);
        return i;
    }

    /// The last pair takes its place. Not while the pairs are linked.
    void remove(std::uint32_t i) noexcept {
        pointer_to(i) = pairs_[i].next;
        if (const std::uint32_t last = size() - 1; i != last) {
            pointer_to(last) = i;
            pairs_[i] = pairs_[last];
        }
        pairs_.pop_back();
    }

    /// Calls `visit(i)` for each pair of a body.
    template <class Visit>
    ONAGER_INLINE void for_each_of(slot s, Visit visit) {
        if (!is_linked_) link_all();
        for (std::uint32_t i = s < firsts_.size() ? firsts_[s] : nobody; i != nobody;
             i = pairs_[i].a == s ? details_[i].next_of_a : details_[i].next_of_b) {
            visit(i);
        }
    }

    void unlink() noexcept {
        if (!is_linked_) return;
        for (const pair& p : pairs_)
            firsts_[p.a] = firsts_[p.b] = nobody;
        is_linked_ = false;
    }

private:
    static constexpr std::uint64_t key_of(slot a, slot b) noexcept {
        return std::uint64_t{a + b} << 32 | minimum(a, b);
    }
    [[nodiscard]] std::size_t bucket_of(slot a, slot b) const noexcept {
        return static_cast<std::size_t>(key_of(a, b) * 0x9E3779B97F4A7C15U >> shift_);
    }

    std::uint32_t& pointer_to(std::uint32_t i) noexcept {
        std::uint32_t* at = &buckets_[bucket_of(pairs_[i].a, pairs_[i].b)];
        while (*at != i)
            at = &pairs_[*at].next;
        return *at;
    }

    void thread(std::uint32_t i) noexcept {
        pairs_[i].next = std::exchange(buckets_[bucket_of(pairs_[i].a, pairs_[i].b)], i);
    }

    ONAGER_COLD void rehash() {
        buckets_.assign(std::size_t{1} << (65 - shift_), nobody);
        --shift_;
        for (std::uint32_t i = 0; i < size(); ++i)
            thread(i);
    }

    void link(std::uint32_t i) {
        const pair& p = pairs_[i];
        if (const std::size_t top = maximum(p.a, p.b); top >= firsts_.size()) {
            firsts_.resize(top + 1, nobody);
        }
        details_[i].next_of_a = std::exchange(firsts_[p.a], i);
        details_[i].next_of_b = std::exchange(firsts_[p.b], i);
    }

    ONAGER_NOINLINE void link_all() {
        for (std::uint32_t i = 0; i < size(); ++i)
            link(i);
        is_linked_ = true;
    }

    list<pair, Allocator> pairs_;
    list<pair_details<N, T>, Allocator> details_;
    list<std::uint32_t, Allocator> buckets_;
    list<std::uint32_t, Allocator> firsts_;
    unsigned shift_ = 57;
    bool is_linked_ = false;
};

} // namespace onager::detail::sim
