// Foresees what each pair will do next.
#pragma once

#include <onager/world/step/agenda.hpp>
#include <onager/world/step/neighbours.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail::sim {
inline namespace ONAGER_ISA {

template <glm::length_t N, class T, class Rule, class Allocator>
class foresight : public neighbours<N, T, Rule, Allocator> {
    using base = neighbours<N, T, Rule, Allocator>;
    using box = bounds<N, T>;
    using vector = vec<N, T>;

public:
    using base::changed, base::changes, base::chords, base::drives, base::records, base::pairs,
        base::now;

    explicit foresight(const Allocator& allocator)
        : base{allocator}, events{allocator}, resting(allocator), eventful_{allocator} {}

    agenda<T, Allocator> events;
    /// The pairs in which one body starts the step pressed on one that does not give way. Most of
    /// what they touch would be foreseen twice if these were not solved first.
    list<std::uint32_t, Allocator> resting;
    bool hears_each_step = false; ///< Whether a pair that only touches needs an event.

    /// Forgets the pairs that are far apart, readies the others, and lists the `resting` ones.
    void open_pairs() {
        resting.clear();
        for (std::uint32_t i = 0; i < pairs.size();) {
            pair& p = pairs[i];
            if (!std::exchange(p.is_near, false) && !p.is_touching && !this->is_surveyed(p)) {
                pairs.remove(i);
                continue;
            }
            p.progress = {};
            if (p.a_responds && p.is_touching && !p.b_responds && !p.is_ignored)
                resting.push_back(i);
            ++i;
        }
    }

    /// Whether a pair that was listed as `resting` is still face to face, and not about to part.
    [[nodiscard]] ONAGER_INLINE bool is_resting(const pair& p) const noexcept {
        if (((changes[p.a] | changes[p.b]) & (change::edit | change::place)) != 0 || closing(p) < 0)
            return false;
        gaps<N, T> between = gaps_between(solid(chords[p.a].from), chords[p.b].from);
        const vector widest = maximum(between.below, between.above);
        return between.at(p.side) == 0 &&
               sum_of(each_axis([](T gap) { return gap < 0 ? 0 : 1; }, widest)) == 1;
    }

    /// Puts each pair's first event on the agenda.
    void foresee_all() {
        // Not a range-for: a body that would pass the pair limit is frozen, which marks it.
        for (std::size_t n = 0; n < changed.size(); ++n) {
            if ((changes[changed[n]] & change::searched) == 0) this->find_pairs_of(changed[n]);
        }
        events.clear();
        const bool any_changed = !changed.empty();
        std::uint32_t* const eventful = eventful_.make_room(pairs.size());
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < pairs.size(); ++i) {
            if (const std::uint32_t soon = i + lead; soon < pairs.size()) {
                ONAGER_PREFETCH(&chords[pairs[soon].a]);
                ONAGER_PREFETCH(&chords[pairs[soon].b]);
            }
            const pair& p = pairs[i];
            const int why = any_changed ? changes[p.a] | changes[p.b] : 0;
            eventful[count] = i;
            count +=
                bits_of(!all_of((why & (change::edit | change::place)) == 0, is_uneventful(p)));
        }
        for (std::size_t n = 0; n < count; ++n) {
            if (n + lead < count) {
                ONAGER_PREFETCH(&pairs[eventful[n + lead]]);
                const pair& soon = pairs[eventful[n + lead / 2]];
                this->prefetch_motion(soon.a);
                this->prefetch_motion(soon.b);
            }
            foresee(eventful[n]);
        }
        forget_changes();
        events.open();
    }

    /// Brings the agenda up to date with the bodies that have changed.
    void foresee_changes() {
        for (std::size_t n = 0; n < changed.size(); ++n) {
            const slot s = changed[n];
            this->find_pairs_of(s);
            pairs.for_each_of(s, [this](std::uint32_t i) { foresee(i); });
        }
        forget_changes();
        events.prune(pairs.size(), [this](const event<T>& e) { return is_stale(e); });
    }

    void forget_changes() noexcept {
        for (const slot s : changed)
            changes[s] = 0;
        changed.clear();
    }

    [[nodiscard]] bool is_stale(const event<T>& e) const noexcept {
        return pairs[e.pair].version != e.version;
    }

    /// Adds the parting of a pair that has had its event, and whose chords stay as they are.
    ONAGER_INLINE void foresee_parting(std::uint32_t i, T time) {
        if (time <= 1) schedule(i, event_kind::part, time);
    }

    /// Replaces the pair's next event. Against a static body, the mover's chord must start now.
    void foresee(std::uint32_t i) {
        pair& p = pairs[i];
        ++p.version;
        const std::uint8_t why = changes[p.a] | changes[p.b];
        const bool responded = p.responds();
        if ((why & change::edit) != 0) reconsider(p, (why & change::absence) != 0);
        if (p.ending != separation::none) return schedule(i, event_kind::cut, now);
        if (!p.responds() && !p.is_notified) return;
        if (!p.is_touching) p.progress.is_vetoed = false;

        meeting<T> met = meeting_of(p, (why & change::place) == 0);
        // Solid bodies are in contact only face to face.
        const bool is_apart =
            met.kind == meeting_kind::apart || (met.kind == meeting_kind::brushes && p.responds());
        if (p.is_touching && (is_apart || met.enter > 0)) {
            p.ending = separation::parted;
            return schedule(i, event_kind::cut, now);
        }
        if (met.kind == meeting_kind::leaves && p.is_touching) {
            return schedule(i, event_kind::part, now);
        }
        if (is_apart || met.kind == meeting_kind::leaves) return;

        if (!p.is_touching || met.kind != meeting_kind::overlapped ||
            (why & change::all) == change::all || (p.responds() && !responded)) {
            p.side = met.side;
        }
        const T parting = met.leave <= 1 ? time_at(met.leave) : too_late<T>;
        if (p.is_touching && !needs_event(p, met.kind)) return foresee_parting(i, parting);
        events.add({time_at(met.enter), met.enter, parting, p.a, p.b, i, p.version,
                    event_kind::touch, met.faces, met.kind});
    }

private:
    /// How many items ahead a loop asks for memory.
    static constexpr std::uint32_t lead = 16;

    [[nodiscard]] T time_at(T part) const noexcept { return minimum(now + (1 - now) * part, T{1}); }

    ONAGER_INLINE void schedule(std::uint32_t i, event_kind kind, T time) {
        const pair& p = pairs[i];
        events.add({time, 0, 0, p.a, p.b, i, p.version, kind, 0, meeting_kind::apart});
    }

    [[nodiscard]] ONAGER_INLINE bool needs_solving(const pair& p) const noexcept {
        return p.responds() || hears_each_step;
    }

    /// A quick test, at the start of a step, for most of the pairs that `foresee` would find no
    /// event for. Chords are straight, so a pair that touches at both ends does throughout.
    [[nodiscard]] ONAGER_INLINE bool is_uneventful(const pair& p) const noexcept {
        gaps<N, T> start = gaps_between(chords[p.a].from, chords[p.b].from);
        gaps<N, T> end = gaps_between(chords[p.a].to, chords[p.b].to);
        const bool ends_touching = greatest_of(maximum(end.below, end.above)) <= 0;
        if (p.progress.is_seated) return ends_touching && end.at(p.side) == 0 && closing(p) == 0;
        const bool stays_clear = greatest_of(maximum(minimum(start.below, end.below),
                                                     minimum(start.above, end.above))) > 0;
        return all_of(p.is_touching, ends_touching, !needs_solving(p)) !=
               all_of(!p.is_touching, stays_clear);
    }

    /// How fast the chords close along the normal.
    [[nodiscard]] ONAGER_INLINE T closing(const pair& p) const noexcept {
        const glm::length_t k = p.side.axis;
        return (drives[p.b].motion[k] - drives[p.a].motion[k]) * static_cast<T>(p.side.sign);
    }

    /// Whether a pair that touches has anything left to do, but to part.
    [[nodiscard]] bool needs_event(const pair& p, meeting_kind how) const noexcept {
        if (p.is_notified && !p.has_begun) return true;
        if (p.is_ignored) return false;
        if (!p.progress.is_solved) return needs_solving(p);
        if (!p.is_solid() || p.progress.is_crushed) return false;
        if (how != meeting_kind::overlapped) return how == meeting_kind::strikes;
        // A third body may have shoved one back in, and it must not go on through.
        return !p.progress.is_pushed || closing(p) > 0;
    }

    /// With `is_continuous`, what is known of the pair overrules what rounding makes of its gaps.
    ONAGER_INLINE meeting<T> meeting_of(const pair& p, bool is_continuous) const noexcept {
        chord<N, T> a{this->box_now(p.a), chords[p.a].to};
        chord<N, T> b{p.b_is_static ? chords[p.b].to : this->box_now(p.b), chords[p.b].to};
        if (p.a_responds) a = {solid(a.from), solid(a.to)};
        if (p.b_responds) b = {solid(b.from), solid(b.to)};
        gaps<N, T> start = gaps_between(a.from, b.from);
        if (p.responds() && !p.b_is_static) {
            close_hairlines(start, a.from);
            if (is_continuous && (p.is_touching || p.progress.has_parted) && !p.is_waived())
                keep_sides(start, a.from, p.side);
        }
        if (is_continuous && p.is_touching) {
            start = {minimum(start.below, vector{}), minimum(start.above, vector{})};
            if (p.progress.is_seated) start.at(p.side) = 0;
        } else if (is_continuous && p.progress.has_parted) {
            T& widest = start.at(start.widest());
            widest = maximum(widest, T{0});
        }
        return meet(start, gaps_between(a.to, b.to),
                    (drives[p.a].motion - drives[p.b].motion) * (1 - now));
    }

    /// Two movers are rounded apart, so between them a gap of a few last places means a touch.
    static void close_hairlines(gaps<N, T>& between, const box& a) noexcept {
        for (glm::length_t k = 0; k < N; ++k) {
            T& gap = between.below[k] < between.above[k] ? between.above[k] : between.below[k];
            if (abs(gap) <= 4 * epsilon<T> * maximum(-a.lo[k], a.hi[k])) gap = 0;
        }
    }

    /// Rounding can swap two flat movers, so the face at which they met says which is where.
    static void keep_sides(gaps<N, T>& between, const box& a, face side) noexcept {
        const T blur = 16 * epsilon<T> * maximum(-a.lo[side.axis], a.hi[side.axis]);
        if (minimum(between.at(side), between.at(side.opposite())) < -blur) return;
        between.at(side) = 0;
        between.at(side.opposite()) = -maximum(blur, smallest_normal<T>);
    }

    /// After an edit to either body.
    ONAGER_NOINLINE void reconsider(pair& p, bool was_absent) const noexcept {
        this->classify(p);
        p.progress.is_seated = p.progress.is_pushed = p.progress.is_crushed = false;
        if (!p.is_touching || p.ending == separation::disabled) return;
        if (records[p.a].state == presence::removed || records[p.b].state == presence::removed) {
            p.ending = separation::removed;
        } else if (was_absent) {
            p.ending = separation::disabled;
        } else if (!p.is_notified && (p.has_begun || !p.responds())) {
            p.ending = separation::filtered;
        }
    }

    buffer<std::uint32_t, Allocator> eventful_;
};

} // namespace ONAGER_ISA
} // namespace onager::detail::sim
