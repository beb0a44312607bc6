// The rules that turn two filters into a verdict: Onager's own, and other engines'.
#pragma once

#include <onager/core/lane.hpp>
#include <onager/filtering/filter.hpp>

#include <cstdint>

namespace onager {

/// Everything a rule may know about two filters. `B` is `bool`, or a mask of lanes in the batch
/// calls, so a rule combines these with `&&`, `||` and `!` alone.
template <class B>
struct filter_facts {
    B a_hits_b;       ///< a's collision mask has one of b's categories.
    B b_hits_a;       ///< b's collision mask has one of a's categories.
    B a_watches_b;    ///< a's contact mask has one of b's categories.
    B b_watches_a;    ///< b's contact mask has one of a's categories.
    B contacts_share; ///< The contact masks have a bit in common.
    B allied;         ///< They share a positive group.
    B excluded;       ///< They share a negative group.

    /// A shared group overrides what the masks say.
    [[nodiscard]] ONAGER_INLINE constexpr B group_or(const B& by_masks) const noexcept {
        return allied || (by_masks && !excluded);
    }
};

namespace detail {

/// One body's filter as bare values, or as lanes of them.
template <class Bits, class Group>
struct filter_fields {
    Bits category;
    Bits collision;
    Bits contact;
    Group group;
};

template <class Bits>
ONAGER_INLINE constexpr filter_fields<Bits, std::int32_t>
fields_of(const filter<Bits>& f) noexcept {
    return {f.category, f.collision, f.contact, f.group};
}

ONAGER_INLINE constexpr bool share_a_bit(std::uint64_t a, std::uint64_t b) noexcept {
    return (a & b) != 0;
}

/// Makes a comparison the kind of truth that `share_a_bit` gives for such masks.
ONAGER_INLINE constexpr bool truth_beside(std::uint64_t, bool comparison) noexcept {
    return comparison;
}

template <class Bits, class Group>
ONAGER_INLINE constexpr auto facts_of(const filter_fields<Bits, Group>& a,
                                      const filter_fields<Bits, Group>& b) noexcept {
    const auto allied = truth_beside(a.category, all_of(a.group > Group(0), a.group == b.group));
    const auto excluded = truth_beside(a.category, all_of(a.group < Group(0), a.group == b.group));
    return filter_facts<decltype(share_a_bit(a.contact, b.contact))>{
        share_a_bit(a.collision, b.category),
        share_a_bit(b.collision, a.category),
        share_a_bit(a.contact, b.category),
        share_a_bit(b.contact, a.category),
        share_a_bit(a.contact, b.contact),
        allied,
        excluded};
}

/// For engines with no contact mask: each side is told of what it responds to.
template <class B>
ONAGER_INLINE constexpr verdict<B> told_as_responds(const B& a, const B& b) noexcept {
    return {a, b, a, b};
}

} // namespace detail

/// Each rule has a `decide`, from facts to verdict, and the `default_filter` of its engine.
namespace rules {

/// Each side responds by its own collision mask and is notified by its own contact mask.
struct standard {
    static constexpr filter<> default_filter{};

    template <class B>
    ONAGER_INLINE static constexpr verdict<B> decide(const filter_facts<B>& f) noexcept {
        return {f.group_or(f.a_hits_b), f.group_or(f.b_hits_a), f.a_watches_b && !f.excluded,
                f.b_watches_a && !f.excluded};
    }
};

/// What many cocos2d-x tutorials teach: as `standard`, but both sides are notified when their
/// contact masks share a bit.
struct shared_bits {
    static constexpr filter<> default_filter{};

    template <class B>
    ONAGER_INLINE static constexpr verdict<B> decide(const filter_facts<B>& f) noexcept {
        return {f.group_or(f.a_hits_b), f.group_or(f.b_hits_a), f.contacts_share, f.contacts_share};
    }
};

/// cocos2d-x 3 and 4, and Axmol 2: both sides must agree, to respond and to be notified.
struct cocos2dx {
    static constexpr filter<> default_filter{-1, -1, 0};

    template <class B>
    ONAGER_INLINE static constexpr verdict<B> decide(const filter_facts<B>& f) noexcept {
        const B responds = f.group_or(f.a_hits_b && f.b_hits_a);
        const B notified = f.a_watches_b && f.b_watches_a && !f.excluded;
        return {responds, responds, notified, notified};
    }
};

/// Box2D 2.4 and 3, and Matter.js: both collision masks must agree, unless a shared group decides.
struct box2d {
    static constexpr filter<> default_filter{};

    template <class B>
    ONAGER_INLINE static constexpr verdict<B> decide(const filter_facts<B>& f) noexcept {
        const B responds = f.group_or(f.a_hits_b && f.b_hits_a);
        return detail::told_as_responds(responds, responds);
    }
};

/// Chipmunk 7: both collision masks must agree, and bodies that share any group never collide.
struct chipmunk {
    static constexpr filter<> default_filter{-1, -1};

    template <class B>
    ONAGER_INLINE static constexpr verdict<B> decide(const filter_facts<B>& f) noexcept {
        const B responds = f.a_hits_b && f.b_hits_a && !(f.allied || f.excluded);
        return detail::told_as_responds(responds, responds);
    }
};

/// Bullet: both collision masks must agree. Groups are ignored.
struct bullet {
    static constexpr filter<> default_filter{};

    template <class B>
    ONAGER_INLINE static constexpr verdict<B> decide(const filter_facts<B>& f) noexcept {
        const B responds = f.a_hits_b && f.b_hits_a;
        return detail::told_as_responds(responds, responds);
    }
};

/// Godot 3: either collision mask is enough for both sides. Groups are ignored.
struct godot3 {
    static constexpr filter<> default_filter{1, 1};

    template <class B>
    ONAGER_INLINE static constexpr verdict<B> decide(const filter_facts<B>& f) noexcept {
        const B responds = f.a_hits_b || f.b_hits_a;
        return detail::told_as_responds(responds, responds);
    }
};

/// Godot 4: each side responds by its own collision mask. Groups are ignored.
struct godot4 {
    static constexpr filter<> default_filter{1, 1};

    template <class B>
    ONAGER_INLINE static constexpr verdict<B> decide(const filter_facts<B>& f) noexcept {
        return detail::told_as_responds(f.a_hits_b, f.b_hits_a);
    }
};

} // namespace rules

/// Who responds and who is notified when bodies with these filters meet.
template <class Bits, class Rule = rules::standard>
[[nodiscard]] constexpr verdict<>
evaluate(const filter<Bits>& a, const detail::same_as<filter<Bits>>& b, Rule = {}) noexcept {
    return Rule::decide(detail::facts_of(detail::fields_of(a), detail::fields_of(b)));
}

} // namespace onager
