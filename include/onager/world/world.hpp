// Boxes that move, meet and report it.
#pragma once

#include <onager/world/listing.hpp>
#include <onager/world/queries.hpp>
#include <onager/world/step/stepper.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

namespace onager {
inline namespace ONAGER_ISA {

/// Moves boxes along their paths, stops or deflects those whose masks say so, and reports contacts
/// in the order in which they happen. `Rule` reads the masks.
///
/// Every call but `step` is safe inside a callback, and sees the world at the time of that contact;
/// copying, assigning or destroying the world there asserts.
/// No edit runs a callback: what it causes is reported next in the running step, or first in the
/// next one. An edit that fails changes nothing; with a stale id it fails with `no_such_body`.
/// The same calls give the same events and positions on every run, and a copy goes on as the
/// original would.
template <class V, class Rule = rules::standard, class Allocator = std::allocator<std::byte>>
class world : public world_queries<world<V, Rule, Allocator>, V> {
    using T = detail::real_of<V>;
    using scene = detail::sim::scene<dimension_of<V>, T, Rule, Allocator>;
    using presence = detail::sim::presence;
    using slot = detail::sim::slot;
    friend world_queries<world, V>;

public:
    /// Called once when a notified pair starts to touch. False lets the bodies through each other,
    /// with no further callback until `on_separate`.
    handler<contact<V>> on_begin;
    /// Called in each step of a contact, before the response, and may change the contact's
    /// `restitution`, `friction` and `surface_velocity`. False skips the response for this step.
    handler<contact<V>> on_pre_solve;
    /// Called after each `on_pre_solve`, with the `impulse`, unless that removed or disabled a
    /// side.
    handler<contact<V>> on_post_solve;
    /// Called exactly once for each `on_begin`, with the `reason`.
    handler<contact<V>> on_separate;

    world() : world{Allocator{}} {}
    explicit world(const Allocator& allocator) : scene_{allocator}, events_(allocator) {
        set_pair_limit(std::size_t{1} << 22);
    }

    /// Advances by `dt`. At 0 nothing moves, but contacts still begin and end.
    ///
    /// Fails, and changes nothing, with `non_finite_input`, `negative_step`, `step_in_callback` or
    /// `too_many_pairs`. If it is deflections or callbacks that pass the pair limit, the bodies
    /// concerned stop where they are, and the step is finished before it fails.
    result<void> step(T dt) {
        if (scene_.is_stepping) return error::step_in_callback;
        events_.clear();
        if (!detail::is_finite(dt)) return error::non_finite_input;
        if (dt < 0) return error::negative_step;
        if (const error fault = scene_.begin_step(dt); fault != error::none) return fault;
        return detail::sim::stepper<V, scene, world, event_log>{scene_, *this, events_,
                                                                iteration_limit_}
            .run();
    }

    /// The begins and separations of the last step, in order. Valid until the next.
    [[nodiscard]] span<const contact_event<V>> events() const noexcept { return events_; }

    /// Gives a false id, whose `error()` is the cause, for a body that breaks a rule stated in
    /// `body`, or lies past a sixteenth of the greatest number. Added in a callback, a static body
    /// is an obstacle at once, and any other takes part from the next step.
    body_id add(const body<V>& b) {
        if (const error fault = fault_in(b); fault != error::none) return body_id{fault};
        const detail::sim::record<T> facts{b.tag, b.filter, b.mass, b.restitution, b.friction,
                                           0,     0,        b.kind, b.response,    presence::vacant,
                                           true};
        return scene_.id_of(scene_.add(facts, detail::to_bounds(b.box), detail::to_vec(b.velocity),
                                       b.kind == body_kind::dynamic ? b.gravity_scale : 0));
    }

    /// The id is stale at once, and the body's only further events are its separations.
    edit_result remove(body_id id) {
        return edit(id, error::none, [this](slot s) { scene_.remove(s); });
    }

    /// Removes every body.
    void clear() {
        for (const body_id id : bodies())
            remove(id);
    }

    /// Whether the body is in the world, enabled or not.
    [[nodiscard]] bool contains(body_id id) const noexcept { return scene_.contains(id); }
    /// The body with this `body_id::index`; a false id if there is none.
    [[nodiscard]] body_id body_at(std::size_t index) const noexcept {
        const body_source all{&scene_};
        const auto s = static_cast<slot>(index);
        return index < all.bound() && all.has(s) ? all.at(s) : body_id{};
    }
    /// How many bodies there are.
    [[nodiscard]] std::size_t size() const noexcept { return scene_.body_count; }
    /// A range of their ids. The world may be edited during a loop over it.
    [[nodiscard]] auto bodies() const noexcept {
        return detail::sim::listing{body_source{&scene_}};
    }
    /// A range of the pairs that touch, notified or not, each with its impulse in the last step.
    [[nodiscard]] auto contacts() const noexcept {
        return detail::sim::listing{contact_source{&scene_}};
    }

    /// Empty for a stale id.
    [[nodiscard]] std::optional<aabb<V>> try_box(body_id id) const noexcept {
        if (!contains(id)) return std::nullopt;
        return box(id);
    }

    // These assert that the world `contains` the id.

    [[nodiscard]] aabb<V> box(body_id id) const noexcept {
        return detail::from_bounds<V>(scene_.box_now(slot_of(id)));
    }
    /// Along the ground that carries a body, it counts from that ground.
    [[nodiscard]] V velocity(body_id id) const noexcept {
        return detail::from_vec<V>(scene_.velocity_now(slot_of(id)));
    }
    [[nodiscard]] std::uint64_t tag(body_id id) const noexcept {
        return scene_.records[slot_of(id)].tag;
    }
    [[nodiscard]] bool is_enabled(body_id id) const noexcept {
        return scene_.records[slot_of(id)].state != presence::disabled;
    }
    /// What gravity pressed the body on in the last step that took time; a false id if nothing.
    [[nodiscard]] body_id ground(body_id id) const noexcept { return scene_.grounds[slot_of(id)]; }
    /// All of the body, as it is now.
    [[nodiscard]] body<V> get(body_id id) const noexcept {
        const auto& b = scene_.records[slot_of(id)];
        const T scale = b.kind == body_kind::dynamic ? scene_.drives[id.index()].gravity_scale : 1;
        return {box(id), velocity(id),  b.filter,   b.tag, b.kind,
                b.mass,  b.restitution, b.friction, scale, b.response};
    }

    /// Fails with `non_finite_input` or `static_body_moves`.
    edit_result set_velocity(body_id id, const V& velocity) {
        const bool is_static = contains(id) && scene_.is_static(id.index());
        return edit(id, fault_in(velocity, is_static),
                    [&](slot s) { scene_.set_velocity(s, detail::to_vec(velocity)); });
    }

    /// Gives the body this box, and hits nothing on the way. Fails as `add` does.
    template <class Same = V>
    edit_result teleport(body_id id, const aabb<Same>& there) {
        const auto place = detail::to_bounds(there);
        return edit(id, detail::sim::fault_in(place),
                    [&](slot s) { scene_.teleport(s, place, place.hi - place.lo); });
    }
    /// The same, to a new centre.
    edit_result teleport(body_id id, const V& center) {
        if (!contains(id)) return error::no_such_body;
        const auto size = scene_.drives[id.index()].size;
        const auto low = detail::to_vec(center) - size / T{2};
        const detail::bounds_for<V> place{low, low + size};
        return edit(id, detail::sim::fault_in(place),
                    [&](slot s) { scene_.teleport(s, place, size); });
    }

    /// A pair whose verdict changes begins or separates, and any other goes on as it was.
    edit_result set_filter(body_id id, const filter<>& masks) {
        return edit(id, error::none, [&](slot s) { scene_.set_filter(s, masks); });
    }

    /// A disabled body keeps its id and its velocity, but stands still, touches nothing, and is
    /// found by no query. Enabling it is like adding it.
    edit_result set_enabled(body_id id, bool enabled) {
        return edit(id, error::none, [&](slot s) { scene_.set_enabled(s, enabled); });
    }

    /// Zero until it is set. It holds from the next step. Fails with `non_finite_input`.
    edit_result set_gravity(const V& acceleration) noexcept {
        const error fault = fault_in(acceleration, false);
        if (fault == error::none) scene_.gravity = detail::to_vec(acceleration);
        return fault;
    }
    /// In 2D, a pull of `g` along -y. Also fails with `negative_gravity`.
    template <class G, std::enable_if_t<std::is_arithmetic_v<G>, int> = 0>
    edit_result set_gravity(G g) noexcept {
        static_assert(
            dimension_of<V> == 2 || detail::never<G>,
            "Onager: in 3D, pass gravity as a vector; engines disagree on which axis is up");
        if (g < 0) return error::negative_gravity;
        detail::vec_for<V> down{};
        down.y = -static_cast<T>(g);
        return set_gravity(detail::from_vec<V>(down));
    }
    [[nodiscard]] V gravity() const noexcept { return detail::from_vec<V>(scene_.gravity); }

    /// The most pairs whose masks matter and whose paths come near each other in one step:
    /// 4,194,304 until it is set, and at most 2^30.
    void set_pair_limit(std::size_t limit) noexcept {
        scene_.pair_limit = detail::minimum(limit, std::size_t{1} << 30);
    }

    /// How many times contacts may change a body's path in one step: 32 until it is set, and from 1
    /// to 250. At the last it stops for the rest of the step, and keeps its velocity.
    void set_iteration_limit(unsigned limit) noexcept {
        iteration_limit_ = detail::minimum(detail::maximum(limit, 1U), 250U);
    }

private:
    using event_log = detail::sim::list<contact_event<V>, Allocator>;

    struct body_source {
        const scene* all;
        [[nodiscard]] slot bound() const noexcept { return static_cast<slot>(all->records.size()); }
        [[nodiscard]] bool has(slot s) const noexcept { return all->contains(at(s)); }
        [[nodiscard]] body_id at(slot s) const noexcept { return all->id_of(s); }
    };

    struct contact_source {
        const scene* all;
        [[nodiscard]] std::uint32_t bound() const noexcept { return all->pairs.size(); }
        [[nodiscard]] bool has(std::uint32_t i) const noexcept {
            return all->pairs[i].is_touching && all->are_active(all->pairs[i]);
        }
        [[nodiscard]] contact<V> at(std::uint32_t i) const noexcept {
            return detail::sim::contact_of<V>(*all, i);
        }
    };

    [[nodiscard]] slot slot_of(body_id id) const noexcept {
        ONAGER_ASSERT(contains(id), "the body is not in this world; ask contains or try_box first");
        return id.index();
    }

    template <class Edit>
    edit_result edit(body_id id, error fault, Edit apply) {
        if (!contains(id)) return error::no_such_body;
        if (fault == error::none) apply(id.index());
        return fault;
    }

    static error fault_in(const V& velocity, bool is_static) noexcept {
        if (!detail::all_finite(detail::to_vec(velocity))) return error::non_finite_input;
        return is_static && !detail::all_zero(detail::to_vec(velocity)) ? error::static_body_moves
                                                                        : error::none;
    }

    static error fault_in(const body<V>& b) noexcept {
        if (!detail::is_finite(b.mass) || !detail::is_finite(b.gravity_scale))
            return error::non_finite_input;
        for (const error fault : {detail::sim::fault_in(detail::to_bounds(b.box)),
                                  fault_in(b.velocity, b.kind == body_kind::fixed),
                                  detail::sim::fault_in_material(b.restitution, b.friction)}) {
            if (fault != error::none) return fault;
        }
        return b.mass > 0 ? error::none : error::mass_not_positive;
    }

    scene scene_;
    event_log events_;
    unsigned iteration_limit_ = 32;
};

} // namespace ONAGER_ISA
} // namespace onager
