// What a world reports of two bodies that touch.
#pragma once

#include <onager/world/body.hpp>

#include <cstdint>
#include <optional>

namespace onager {

/// One of the two bodies of a contact.
struct contact_side {
    body_id id;             ///< Stale in a separation that a removal caused.
    std::uint64_t tag;      ///< The body's, even then.
    std::uint64_t category; ///< That of its filter.
};

/// Why a contact ended.
enum class separation : std::uint8_t {
    none,     ///< It has not.
    parted,   ///< The bodies moved apart, or were teleported apart.
    removed,  ///< One was removed.
    disabled, ///< One was disabled.
    filtered  ///< A filter changed, and the pair is no longer notified.
};

/// Two bodies that touch. If their kinds differ, `a` is the freer one: dynamic comes before
/// kinematic, and kinematic before static. Otherwise `a` has the lower `index`.
template <class V>
struct contact {
    using scalar = detail::real_of<V>;

    contact_side a;
    contact_side b;
    /// The outward unit normal of the face of `b` that `a` came through, so a box on a floor sees
    /// it point up. If they began overlapped, it is the shortest way out.
    V normal;
    /// Since the start of the step, in the units of `dt`.
    scalar time;
    /// How fast they close along the normal, before the response; zero if they do not.
    scalar approach_speed;
    /// How far `a` is inside `b` along the normal; zero when they only touch.
    scalar depth;
    /// What the response gave to `a` along the normal: mass times change of velocity, its weight
    /// for the rest of the step included. Zero before the response, and for a pair that passes
    /// through.
    scalar impulse;

    /// `on_pre_solve` may change these three, for this step. It is an error from `step` to leave
    /// one that a `body` could not have, and the bodies' own values are then used.
    scalar restitution;
    scalar friction;
    V surface_velocity; ///< How the surface of `b` moves, as on a conveyor.

    separation reason;

    /// The same contact, with `a` in one of the categories `first` and `b` in one of `second`;
    /// empty if neither order fits. The normal follows the sides. It is a copy, and `const` so that
    /// a change meant for the response cannot be lost in it.
    [[nodiscard]] constexpr std::optional<const contact>
    between(mask<std::uint64_t> first, mask<std::uint64_t> second = -1) const noexcept {
        if ((a.category & first) != 0 && (b.category & second) != 0) return *this;
        if ((b.category & first) == 0 || (a.category & second) == 0) return std::nullopt;
        const auto reversed = [](const V& v) {
            return detail::from_vec<V>(detail::vec_for<V>{} - detail::to_vec(v));
        };
        contact turned = *this;
        turned.a = b;
        turned.b = a;
        turned.normal = reversed(normal);
        turned.surface_velocity = reversed(surface_velocity);
        return turned;
    }
};

/// A begin or a separation, as `world::events` lists them.
template <class V>
struct contact_event : contact<V> {
    /// True for a begin, whose `impulse` is that of the response which followed.
    [[nodiscard]] constexpr bool is_begin() const noexcept {
        return this->reason == separation::none;
    }
};

/// A cast's hit on a body.
template <class Hit>
struct body_hit : Hit {
    body_id id;
    std::uint64_t tag;
};

/// The body that `world::nearest` finds.
template <class V>
struct nearest_body {
    body_id id;
    std::uint64_t tag;
    detail::real_of<V> distance; ///< Zero when the body holds the query's point.
    V point;                     ///< The nearest point of its box.
};

} // namespace onager
