// What a world is given, and the name it gives back.
#pragma once

#include <onager/core/result.hpp>
#include <onager/filtering/filter.hpp>
#include <onager/geometry/aabb.hpp>

#include <cstdint>

namespace onager {

/// Names a body in one world. Once the body is removed, the id is stale for good.
class body_id {
public:
    /// Names nothing.
    constexpr body_id() noexcept = default;
    /// What `world::add` gives when it refuses.
    constexpr explicit body_id(onager::error cause) noexcept
        : index_{static_cast<std::uint32_t>(cause)} {}
    constexpr body_id(std::uint32_t index, std::uint32_t generation) noexcept
        : index_{index}, generation_{generation} {}

    /// Whether the id ever named a body. `world::contains` tells whether it still does.
    constexpr explicit operator bool() const noexcept { return generation_ != 0; }

    /// Why the body was refused; `error::none` if it was not.
    [[nodiscard]] constexpr onager::error error() const noexcept {
        return generation_ != 0 ? onager::error::none : static_cast<onager::error>(index_);
    }

    /// A small number that no other body in the world has now, for indexing your own arrays.
    [[nodiscard]] constexpr std::uint32_t index() const noexcept { return index_; }
    /// How many bodies have had that index, this one included.
    [[nodiscard]] constexpr std::uint32_t generation() const noexcept { return generation_; }
    /// Both in one number that no other body of the world ever has, for use as a key.
    [[nodiscard]] constexpr std::uint64_t value() const noexcept {
        return std::uint64_t{index_} << 32 | generation_;
    }

    friend constexpr bool operator==(body_id a, body_id b) noexcept {
        return a.value() == b.value();
    }
    friend constexpr bool operator!=(body_id a, body_id b) noexcept { return !(a == b); }
    friend constexpr bool operator<(body_id a, body_id b) noexcept { return a.value() < b.value(); }

private:
    std::uint32_t index_ = 0;
    std::uint32_t generation_ = 0;
};

/// What moves a body.
enum class body_kind : std::uint8_t {
    dynamic,   ///< Its velocity, gravity, and the contacts it responds to.
    kinematic, ///< Its velocity alone. It pushes and carries dynamic bodies.
    fixed      ///< Nothing: it is static, and costs nothing until something comes near.
};

/// What a dynamic body does when it meets something that it responds to.
enum class response : std::uint8_t {
    slide, ///< It keeps its motion along the surface, and bounces if there is any restitution.
    stop   ///< It loses all its motion against the other body, like an arrow.
};

/// A box that moves, or stands, in a world. Lengths and times are in the caller's units.
template <class V>
struct body {
    using scalar = detail::real_of<V>;

    /// Finite and not inverted. It may be flat, or a point.
    aabb<V> box = detail::from_bounds<V>({});
    /// Must be zero for a static body.
    V velocity = detail::from_vec<V>({});
    onager::filter<> filter = {};
    /// Yours. Contacts and hits carry it.
    std::uint64_t tag = 0;
    body_kind kind = body_kind::dynamic;
    /// Positive. It matters between two dynamic bodies, and scales impulses.
    scalar mass = 1;
    /// From 0 to 1: the share of the approach speed that a bounce gives back. A contact takes the
    /// greater of its two bodies'.
    scalar restitution = 0;
    /// Coulomb's coefficient, from 0 up. A contact takes the greater of its two bodies'.
    scalar friction = 0;
    /// Multiplies the world's gravity.
    scalar gravity_scale = 1;
    onager::response response = onager::response::slide;

    /// A static body.
    [[nodiscard]] static constexpr body wall(const aabb<V>& extent,
                                             const onager::filter<>& masks = {},
                                             std::uint64_t label = 0) noexcept {
        return {extent, detail::from_vec<V>({}), masks, label, body_kind::fixed};
    }

    /// A kinematic body.
    [[nodiscard]] static constexpr body platform(const aabb<V>& extent, const V& moving_at,
                                                 const onager::filter<>& masks = {},
                                                 std::uint64_t label = 0) noexcept {
        return {extent, moving_at, masks, label, body_kind::kinematic};
    }
};

/// Whether an edit was made, and if not, why. Unlike other results it may be ignored, since a stale
/// id is an everyday thing in a callback.
struct edit_result : result<void> {
    using result<void>::result;
};

} // namespace onager
