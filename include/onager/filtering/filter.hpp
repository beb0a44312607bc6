// What a body is, what it collides with, and what it wants to hear about.
#pragma once

#include <onager/core/compiler.hpp>
#include <onager/filtering/mask.hpp>

#include <cstdint>

namespace onager {

/// A body's masks, in an unsigned integer of 8 to 64 bits. A rule gives them their exact meaning;
/// these are the meanings under `rules::standard`.
template <class Bits = std::uint64_t>
struct filter {
    /// What the body is.
    mask<Bits> category = 1;
    /// The categories that stop or deflect it.
    mask<Bits> collision = -1;
    /// The categories whose contacts it is told of. Left out of the braces, it equals `collision`.
    mask<Bits> contact = collision;
    /// Bodies that share a positive group always collide. Those that share a negative one never
    /// collide or report. 0 is no group.
    std::int32_t group = 0;

    /// The same filter in another width, such as a rule's `default_filter` in 16 bits. Asserts that
    /// the masks fit.
    template <class Other>
    constexpr operator filter<Other>() const noexcept {
        return {Bits{category}, Bits{collision}, Bits{contact}, group};
    }

    friend constexpr bool operator==(const filter& a, const filter& b) noexcept {
        return a.category == b.category && a.collision == b.collision && a.contact == b.contact &&
               a.group == b.group;
    }
    friend constexpr bool operator!=(const filter& a, const filter& b) noexcept {
        return !(a == b);
    }
};

template <class Category, class... Others>
filter(Category, Others...) -> filter<>;
template <class Bits>
filter(filter<Bits>) -> filter<Bits>;

/// What happens when bodies a and b meet. `B` is `bool`, except inside the batch calls.
template <class B = bool>
struct verdict {
    B a_responds; ///< a is stopped or deflected by b.
    B b_responds; ///< b is stopped or deflected by a.
    B a_notified; ///< a is told of the contact.
    B b_notified; ///< b is told of the contact.

    /// Whether either side responds.
    [[nodiscard]] ONAGER_INLINE constexpr B responds() const noexcept {
        return a_responds || b_responds;
    }
    /// Whether either side is notified.
    [[nodiscard]] ONAGER_INLINE constexpr B notified() const noexcept {
        return a_notified || b_notified;
    }
    /// Whether the pair matters at all.
    [[nodiscard]] ONAGER_INLINE constexpr B any() const noexcept {
        return responds() || notified();
    }
};

} // namespace onager
