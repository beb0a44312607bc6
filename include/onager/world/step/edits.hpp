// Changes to bodies, between steps or in the middle of one.
#pragma once

#include <onager/world/step/response.hpp>
#include <onager/world/step/scene.hpp>

namespace onager::detail::sim {
inline namespace ONAGER_ISA {

/// An edit changes the body at once, and marks it. Its pairs catch up when the callback's contact
/// is done, or in the next step, so no edit runs a callback or disturbs a loop.
template <glm::length_t N, class T, class Rule, class Allocator>
class editable_scene : public scene<N, T, Rule, Allocator> {
    using base = scene<N, T, Rule, Allocator>;
    using box = bounds<N, T>;
    using vector = vec<N, T>;

public:
    using base::chords, base::drives, base::records, base::movers, base::now;
    using scalar = T;
    static constexpr glm::length_t axes = N;

    explicit editable_scene(const Allocator& allocator)
        : base{allocator}, riders_(allocator), arrivals_(allocator), departures_(allocator) {}

    vector next_gravity{};
    std::size_t body_count = 0;
    bool is_stepping = false;
    /// Whether the running callback is about a body that arrived in this step. What it adds must
    /// wait, or each arrival could cause another for ever.
    bool is_about_arrival = false;

    slot add(record<T> facts, const box& place, const vector& velocity, T gravity_scale) {
        const slot s = this->take_slot();
        facts.generation = records[s].generation;
        records[s] = facts;
        drives[s] = {within_range(velocity), {}, place.hi - place.lo, gravity_scale};
        chords[s] = {place, place};
        ++body_count;
        enter(s);
        return s;
    }

    void remove(slot s) {
        if (records[s].state != presence::disabled) leave(s);
        --body_count;
        if (records[s].is_new && !is_stepping) return this->release(s);
        records[s].state = presence::removed;
        departures_.push_back(s);
    }

    void set_enabled(slot s, bool is_enabled) {
        if (is_enabled == (records[s].state != presence::disabled)) return;
        is_enabled ? enter(s) : leave(s);
    }

    void teleport(slot s, const box& there, const vector& size) {
        prepare(s, there);
        drives[s].size = size;
        this->jump(s, there, change::all);
        reshelve(s);
    }

    void set_filter(slot s, const filter<>& masks) {
        if (masks == records[s].filter) return;
        prepare(s, chords[s].to);
        records[s].filter = masks;
        if (now < 1) {
            for (glm::length_t k = 0; k < N; ++k)
                this->disturb(s).unbrace(k);
        }
        this->mark(s, change::path | change::edit);
        reshelve(s);
    }

    void set_velocity(slot s, const vector& velocity) {
        if (now >= 1 || records[s].state != presence::active) {
            drives[s].velocity = within_range(velocity);
            return;
        }
        const vector old = this->velocity_now(s);
        for (glm::length_t k = 0; k < N; ++k) {
            if (velocity[k] == old[k]) continue;
            this->catch_up(s);
            this->launch(s, k, within_range(velocity[k]));
        }
    }

    /// Notes what a body stands on. One ground that moves is remembered over any that do not.
    void stand(slot s, slot ground, std::int8_t axis) {
        body_id& known = records[s].ground;
        const bool is_platform = records[ground].kind == body_kind::kinematic;
        if (known && !is_platform) return;
        known = this->id_of(ground);
        riders_.push_back(
            {this->id_of(s), is_platform ? known : body_id{}, drives[ground].velocity[axis], axis});
    }

    /// If it fails, no step has begun.
    error begin_step(T duration) {
        // A body follows its platform when that changes speed, and does not hop off.
        for (const rider<T>& r : riders_) {
            if (!r.ground || !this->contains(r.id) || !this->contains(r.ground)) continue;
            T& speed = drives[r.id.index()].velocity[r.axis];
            if (speed == r.speed) speed = drives[r.ground.index()].velocity[r.axis];
        }
        this->dt = duration;
        this->gravity = next_gravity;
        if (const error fault = this->plan(); fault != error::none) return fault;
        if (duration > 0) {
            for (const rider<T>& r : riders_)
                records[r.id.index()].ground = {};
            riders_.clear();
        }
        for (const slot s : this->changed)
            records[s].is_new = false;
        is_stepping = true;
        now = 0;
        return error::none;
    }

    void end_step() {
        is_stepping = is_about_arrival = false;
        now = 1;
        this->pairs.unlink();
        this->reset_courses();
        for (const slot s : arrivals_) {
            if (records[s].state == presence::waiting) records[s].state = presence::active;
            records[s].is_new = false;
            this->mark(s, change::all);
        }
        arrivals_.clear();
    }

    /// Frees the slots of removed bodies, once all their contacts have ended.
    void bury() {
        for (const slot s : departures_)
            this->release(s);
        departures_.clear();
    }

private:
    void enter(slot s) {
        const bool joins_now = !is_stepping || (this->is_static(s) && !is_about_arrival);
        if (joins_now) prepare(s, chords[s].to);
        if (is_stepping) arrivals_.push_back(s);
        records[s].state = joins_now ? presence::active : presence::waiting;
        records[s].place = this->shelf_of(s).add(s, chords[s].to, records[s].filter);
        this->mark(s, change::all);
    }

    void leave(slot s) {
        if (is_stepping && records[s].state == presence::active && !this->is_static(s)) {
            this->catch_up(s);
            this->freeze(s);
        }
        drives[s].motion = {};
        chords[s].from = chords[s].to;
        this->shelf_of(s).remove(records[s].place);
        records[s].state = presence::disabled;
        this->mark(s, change::all);
    }

    /// The past of a chord is judged by the world as it was, so before a body changes, or a static
    /// one comes to `there`, the chords that it bears on are brought up to now.
    void prepare(slot s, const box& there) {
        if (!is_stepping) return;
        if (!this->is_static(s)) {
            if (records[s].state == presence::active) this->catch_up(s);
            return;
        }
        const auto catch_up = [this](slot mover) {
            if (records[mover].state == presence::active) this->catch_up(mover);
        };
        this->pairs.for_each_of(s, [&](std::uint32_t i) { catch_up(this->pairs[i].a); });
        movers.charge(1);
        movers.find(there, [&](std::size_t place) { catch_up(movers.owners[place]); });
    }

    void reshelve(slot s) {
        record<T>& facts = records[s];
        if (facts.state == presence::disabled) return;
        const box reach = is_stepping ? hull(chords[s].from, chords[s].to) : chords[s].to;
        facts.place = this->shelf_of(s).replace(facts.place, reach, facts.filter);
    }

    list<rider<T>, Allocator> riders_;
    list<slot, Allocator> arrivals_;
    list<slot, Allocator> departures_;
};

} // namespace ONAGER_ISA
} // namespace onager::detail::sim
