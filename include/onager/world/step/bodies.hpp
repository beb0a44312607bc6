// The world's bodies, and where each is at any moment of a step.
#pragma once

#include <onager/world/body.hpp>
#include <onager/world/step/shelf.hpp>

#include <cstdint>

namespace onager::detail::sim {

enum class presence : std::uint8_t {
    vacant,  ///< The slot is free.
    removed, ///< The slot is kept until the body's contacts have ended.
    disabled,
    waiting, ///< It arrived during this step, and takes part from the next.
    active
};

/// What only contacts and edits need to know of a body.
template <class T>
struct alignas(64) record {
    std::uint64_t tag;
    onager::filter<> filter;
    T mass;
    T restitution;
    T friction;
    std::uint32_t generation;
    std::uint32_t place; ///< On its shelf.
    body_kind kind;
    onager::response response;
    presence state;
    bool is_new; ///< No step has begun since it was added.
};

/// What every step needs to move a body.
template <glm::length_t N, class T>
struct drive {
    vec<N, T> velocity; ///< At the end of the step.
    vec<N, T> motion;   ///< How far a whole step along its chord would take it.
    vec<N, T> size;
    T gravity_scale;
};

/// How hard something is to push. The softer side of a contact gives way.
enum class firmness : std::uint8_t { free, driven, backed, fixed };

/// What has befallen a body in this step.
template <glm::length_t N, class T>
struct course {
    vec<N, T> carry;       ///< The part of its motion that its ground gives it.
    T since;               ///< The fraction of the step at which its chord starts.
    firmness braces[N][2]; ///< What it would be pushed against, down and up each axis.
    bool held[N];          ///< Whether a contact cancels gravity on each axis.
    std::uint16_t turns;   ///< How often contacts have changed its path.
    bool is_frozen;        ///< It has used up its turns.
    bool has_ground;
    face floor;    ///< What gravity bounced it off; the sign is zero if nothing.
    T floor_speed; ///< Along its normal's axis.
    bool is_listed;

    firmness& brace(face push) noexcept { return braces[push.axis][push.sign > 0 ? 1 : 0]; }
    void unbrace(glm::length_t axis) noexcept {
        braces[axis][0] = braces[axis][1] = firmness::free;
    }
};

/// Bits that say why a body's pairs must be looked at again.
namespace change {
inline constexpr std::uint8_t path = 1;  ///< Its chord is new.
inline constexpr std::uint8_t place = 2; ///< It jumped, so what it touched before says nothing.
inline constexpr std::uint8_t edit = 4;  ///< The caller did that, or changed what the body is.
inline constexpr std::uint8_t all = path | place | edit;
inline constexpr std::uint8_t absence = 8;   ///< It was disabled, if only for a moment.
inline constexpr std::uint8_t searched = 16; ///< The broad phase has seen it since.
} // namespace change

inline namespace ONAGER_ISA {

/// Arrays by slot, split by how often they are read.
template <glm::length_t N, class T, class Allocator>
struct bodies {
    using box = bounds<N, T>;
    using vector = vec<N, T>;

    explicit bodies(const Allocator& allocator)
        : chords(allocator), drives(allocator), records(allocator), courses(allocator),
          grounds(allocator), changes(allocator),
          changed(allocator), movers{allocator, ray_load::few}, statics{allocator, ray_load::many},
          disturbed_(allocator), vacant_(allocator) {}

    list<chord<N, T>, Allocator> chords; ///< Between steps, a body is at `to`.
    list<drive<N, T>, Allocator> drives;
    list<record<T>, Allocator> records;
    list<course<N, T>, Allocator> courses;
    list<body_id, Allocator> grounds;
    list<std::uint8_t, Allocator> changes;
    list<slot, Allocator> changed; ///< Those whose `changes` are not zero.
    shelf<N, T, Allocator> movers; ///< Each box covers all that is left of a chord.
    shelf<N, T, Allocator> statics;

    vector full_pull{}; ///< Gravity times `dt`.
    T dt = 0;
    T now = 1; ///< The fraction of the step that has passed.

    [[nodiscard]] body_id id_of(slot s) const noexcept { return {s, records[s].generation}; }
    [[nodiscard]] bool contains(body_id id) const noexcept {
        return id && id.index() < records.size() && records[id.index()].state > presence::removed &&
               records[id.index()].generation == id.generation();
    }
    [[nodiscard]] bool is_static(slot s) const noexcept {
        return records[s].kind == body_kind::fixed;
    }
    shelf<N, T, Allocator>& shelf_of(slot s) noexcept { return is_static(s) ? statics : movers; }

    /// A slot whose record holds only its generation.
    slot take_slot() {
        if (vacant_.empty()) {
            // The record comes last, so that a failed allocation leaves no half-made slot.
            const std::size_t count = records.size() + 1;
            chords.resize(count);
            drives.resize(count);
            courses.resize(count);
            grounds.resize(count);
            changes.resize(count);
            records.resize(count);
            records.back().generation = 1;
            return static_cast<slot>(count - 1);
        }
        const slot s = vacant_.back();
        vacant_.pop_back();
        return s;
    }

    /// A slot that has run through its generations is never used again.
    void release(slot s) {
        records[s].state = presence::vacant;
        if (++records[s].generation != 0) vacant_.push_back(s);
    }

    void mark(slot s, std::uint8_t why) {
        if (changes[s] == 0) changed.push_back(s);
        changes[s] = (changes[s] & (change::all | change::absence)) | why;
    }

    ONAGER_INLINE void prefetch_motion(slot s) const noexcept {
        ONAGER_PREFETCH(&chords[s]);
        ONAGER_PREFETCH(&drives[s].motion);
    }

    /// The course, for writing.
    course<N, T>& disturb(slot s) {
        if (!courses[s].is_listed) disturbed_.push_back(s);
        courses[s].is_listed = true;
        return courses[s];
    }
    void reset_courses() noexcept {
        for (const slot s : disturbed_)
            courses[s] = {};
        disturbed_.clear();
    }

    [[nodiscard]] ONAGER_INLINE box box_now(slot s) const noexcept {
        if (now >= 1) return chords[s].to;
        const T since = disturbed_.empty() ? 0 : courses[s].since;
        return now == since ? chords[s].from : chords[s].at((now - since) / (1 - since));
    }

    /// What gravity would add to the velocity in a whole step.
    [[nodiscard]] ONAGER_INLINE vector pull(slot s) const noexcept {
        return within_range(full_pull * drives[s].gravity_scale);
    }
    /// What it does add, now that contacts hold the body.
    [[nodiscard]] ONAGER_INLINE vector gain(slot s) const noexcept {
        vector all = pull(s);
        for (glm::length_t k = 0; k < N; ++k) {
            if (courses[s].held[k]) all[k] = 0;
        }
        return all;
    }
    [[nodiscard]] ONAGER_INLINE vector velocity_now(slot s) const noexcept {
        if (now >= 1 || full_pull == vector{} || records[s].state != presence::active) {
            return drives[s].velocity;
        }
        return drives[s].velocity - gain(s) * (1 - now);
    }

    /// Starts what is left of the chord from `there`, at this moment.
    void restart(slot s, const box& there) {
        chord<N, T>& path = chords[s];
        if (courses[s].since == now && are_same(path.from, there)) return;
        disturb(s).since = now;
        path.from = there;
        path.keep_to(drives[s].motion * (1 - now));
        mark(s, change::path);
    }

    /// Changes the motion on one axis, of a chord that starts now. The other axes keep their ends.
    ONAGER_INLINE void set_motion(slot s, glm::length_t k, T motion) {
        if (drives[s].motion[k] == motion) return;
        drives[s].motion[k] = within_range(motion);
        box end = chords[s].from;
        if (motion != 0) end = advanced(end, drives[s].size, drives[s].motion * (1 - now));
        chords[s].to.lo[k] = end.lo[k];
        chords[s].to.hi[k] = end.hi[k];
        mark(s, change::path);
    }

    /// Lets a body whose chord starts now fly on from this velocity on one axis.
    void launch(slot s, glm::length_t k, T velocity) {
        course<N, T>& fate = disturb(s);
        fate.held[k] = fate.is_frozen;
        fate.unbrace(k);
        const T gained = gain(s)[k] * (1 - now);
        drives[s].velocity[k] = within_range(velocity + gained);
        if (!fate.is_frozen)
            set_motion(s, k, within_range((velocity + gained / 2) * dt) + fate.carry[k]);
    }

    /// Puts a body somewhere else, and lets it go on from there.
    void jump(slot s, const box& there, std::uint8_t why) {
        chords[s] = {there, advanced(there, drives[s].size, drives[s].motion * (1 - now))};
        if (now < 1) {
            course<N, T>& fate = disturb(s);
            fate.since = now;
            for (glm::length_t k = 0; k < N; ++k)
                fate.unbrace(k);
        }
        mark(s, why);
    }

    /// Stops a body whose chord starts now for the rest of the step. It keeps its velocity.
    void freeze(slot s) {
        drives[s].velocity = velocity_now(s);
        course<N, T>& fate = disturb(s);
        fate.is_frozen = true;
        for (glm::length_t k = 0; k < N; ++k) {
            fate.held[k] = true;
            set_motion(s, k, 0);
        }
    }

private:
    list<slot, Allocator> disturbed_;
    list<slot, Allocator> vacant_;
};

} // namespace ONAGER_ISA
} // namespace onager::detail::sim
