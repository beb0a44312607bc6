// Changes to bodies, between steps or in the middle of one.
#pragma once

#include <onager/world/step/foresight.hpp>

namespace onager::detail::sim {

/// A body that gravity pressed on another.
template <class T>
struct rider {
    body_id id;
    body_id ground;
    T speed; ///< That of the ground along `axis`.
    std::uint8_t axis;
    bool is_on_platform;
    bool follows; ///< Whether it took the platform's new speed at the start of this step.
};

/// Set while a step runs, when the world is in no state to be copied or replaced.
struct step_flag {
    bool is_set = false;

    step_flag() = default;
    step_flag(const step_flag& other) noexcept { other.expect_clear(); }
    step_flag& operator=(const step_flag& other) noexcept {
        expect_clear();
        other.expect_clear();
        return *this;
    }
    ~step_flag() { expect_clear(); }

    explicit operator bool() const noexcept { return is_set; }
    void expect_clear() const noexcept {
        ONAGER_ASSERT(!is_set, "a callback cannot copy, assign or destroy its world; call clear()");
    }
};

inline namespace ONAGER_ISA {

/// An edit changes the body at once, and marks it. Its pairs catch up when the callback's contact
/// is done, or in the next step, so no edit runs a callback or disturbs a loop.
template <glm::length_t N, class T, class Rule, class Allocator>
class scene : public foresight<N, T, Rule, Allocator> {
    using base = foresight<N, T, Rule, Allocator>;
    using box = bounds<N, T>;
    using vector = vec<N, T>;

public:
    using base::chords, base::drives, base::records, base::movers, base::now;
    using scalar = T;
    static constexpr glm::length_t axes = N;

    explicit scene(const Allocator& allocator)
        : base{allocator}, riders_(allocator), landed_(allocator), arrivals_(allocator),
          departures_(allocator) {}

    vector gravity{};
    std::size_t body_count = 0;
    step_flag is_stepping;
    /// Whether the running callback is about a body that arrived in this step. What it adds must
    /// wait, or each arrival could cause another for ever.
    bool is_about_arrival = false;

    slot add(const record<T>& facts, const box& place, const vector& velocity, T gravity_scale) {
        const slot s = this->take_slot();
        const std::uint32_t generation = records[s].generation;
        records[s] = facts;
        records[s].generation = generation;
        drives[s] = {within_range(velocity), {}, place.hi - place.lo, gravity_scale};
        chords[s] = {place, place};
        this->grounds[s] = {};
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

    /// Notes what a body stands on. A ground that moves wins over any that does not.
    void stand(slot s, slot ground, std::uint8_t axis) {
        const bool is_platform = records[ground].kind == body_kind::kinematic;
        if (std::exchange(this->disturb(s).has_ground, true) && !is_platform) return;
        landed_.push_back({this->id_of(s), this->id_of(ground), drives[ground].velocity[axis], axis,
                           is_platform, false});
    }

    /// If it fails, no step has begun.
    error begin_step(T duration) {
        follow_platforms();
        this->dt = duration;
        this->full_pull = within_range(gravity * duration);
        const error fault = this->plan();
        for (rider<T>& r : riders_) {
            if (!r.follows) continue;
            T& speed = drives[r.id.index()].velocity[r.axis];
            if (fault != error::none) speed = r.speed;
            if (fault == error::none) r.speed = drives[r.ground.index()].velocity[r.axis];
        }
        if (fault != error::none) return fault;
        for (const slot s : this->changed) {
            records[s].is_new = false;
            this->changes[s] |= change::searched;
        }
        is_stepping.is_set = true;
        now = 0;
        return error::none;
    }

    void end_step() {
        is_stepping.is_set = is_about_arrival = false;
        now = 1;
        this->pairs.unlink();
        this->reset_courses();
        for (const slot s : arrivals_) {
            records[s].is_new = false;
            if (records[s].state != presence::waiting) continue;
            records[s].state = presence::active;
            this->mark(s, change::all);
        }
        arrivals_.clear();
        if (this->dt == 0) return;
        for (const rider<T>& r : riders_)
            this->grounds[r.id.index()] = {};
        for (const rider<T>& r : landed_)
            this->grounds[r.id.index()] = r.ground;
        riders_.assign(landed_.begin(), landed_.end());
        landed_.clear();
    }

    /// Frees the slots of removed bodies, once all their contacts have ended.
    void bury() {
        for (const slot s : departures_)
            this->release(s);
        departures_.clear();
    }

private:
    /// A body follows its platform when that changes speed, and does not hop off.
    void follow_platforms() noexcept {
        for (rider<T>& r : riders_) {
            T& speed = drives[r.id.index()].velocity[r.axis];
            r.follows = r.is_on_platform && speed == r.speed && this->contains(r.ground) &&
                        this->contains(r.id) && records[r.id.index()].state == presence::active &&
                        (this->changes[r.id.index()] & change::place) == 0;
            if (r.follows) speed = drives[r.ground.index()].velocity[r.axis];
        }
    }

    void enter(slot s) {
        const bool joins_now = !is_stepping || (this->is_static(s) && !is_about_arrival);
        if (joins_now || this->is_static(s)) prepare(s, chords[s].to);
        if (is_stepping) {
            arrivals_.push_back(s);
            records[s].is_new = true;
        }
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
        this->mark(s, change::all | change::absence);
    }

    /// The past of a chord is judged by the world as it was, so before a body changes, or a static
    /// one comes to `there`, the chords that it bears on are brought up to now.
    void prepare(slot s, const box& there) {
        if (this->is_static(s)) this->forget_surveys();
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

    list<rider<T>, Allocator> riders_; ///< Of the last step.
    list<rider<T>, Allocator> landed_; ///< Of this one.
    list<slot, Allocator> arrivals_;
    list<slot, Allocator> departures_;
};

} // namespace ONAGER_ISA
} // namespace onager::detail::sim
