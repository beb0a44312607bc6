// Finds the pairs that may touch in a step, and foresees what each will do next.
#pragma once

#include <onager/broadphase/pair_finder.hpp>
#include <onager/world/step/agenda.hpp>
#include <onager/world/step/bodies.hpp>
#include <onager/world/step/pair_table.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail::sim {
inline namespace ONAGER_ISA {

template <glm::length_t N, class T, class Rule, class Allocator>
class scene : public bodies<N, T, Allocator> {
    using base = bodies<N, T, Allocator>;
    using box = bounds<N, T>;
    using vector = vec<N, T>;

public:
    using base::changed, base::changes, base::chords, base::drives, base::records, base::courses,
        base::movers, base::statics, base::now;

    explicit scene(const Allocator& allocator)
        : base{allocator}, pairs{allocator}, events{allocator}, finder_{allocator} {}

    pair_table<N, T, Allocator> pairs;
    agenda<T, Allocator> events;
    std::size_t pair_limit = 0;
    bool is_over_limit = false;
    bool hears_each_step = false; ///< Whether a pair that only touches needs an event.

    /// The obstacles of a body, as walls.hpp takes them.
    [[nodiscard]] auto walls_of(slot s) noexcept {
        return [this, s](const box& region, auto visit) {
            statics.charge(1);
            statics.find(region, [&](std::size_t place) {
                const slot wall = statics.owners[place];
                if (!evaluate(records[s].filter, statics.filters[place], Rule{}).a_responds ||
                    records[wall].state != presence::active) {
                    return;
                }
                const std::uint32_t i = pairs.find(s, wall);
                if (i == nobody || !pairs[i].is_waived())
                    visit(to_bounds(statics.boxes[place]), wall);
            });
        };
    }

    /// Makes a mover's chord start now.
    void catch_up(slot s) {
        if (courses[s].since == now) return;
        const box there = this->box_now(s);
        const bool is_blockable = records[s].kind == body_kind::dynamic;
        this->restart(s, is_blockable ? confined(chords[s].from, there, drives[s].size, walls_of(s))
                                      : there);
    }

    /// Sets every mover on its chord and finds the pairs. If they are too many, it puts the movers
    /// back and fails.
    error plan() {
        tidy_shelves();
        lay_chords();
        if (!find_pairs()) {
            for (const slot s : movers.owners)
                chords[s].to = chords[s].from;
            return error::too_many_pairs;
        }
        if (this->gravity != vector{}) {
            for (const slot s : movers.owners) {
                drives[s].velocity = within_range(drives[s].velocity + this->pull(s));
            }
        }
        return error::none;
    }

    /// Puts each pair's first event on the agenda, and forgets the pairs that are far apart.
    void foresee_all() {
        events.clear();
        const bool any_changed = !changed.empty();
        for (std::uint32_t i = 0; i < pairs.size();) {
            pair& p = pairs[i];
            if (!std::exchange(p.is_near, false) && !p.is_touching) {
                pairs.remove(i);
                continue;
            }
            p.progress = {};
            const bool is_changed = any_changed && (changes[p.a] | changes[p.b]) != 0;
            // Chords are straight, so a pair that touches at both ends does throughout.
            if (is_changed || !p.is_touching || needs_solving(p) ||
                !valid_boxes_meet(chords[p.a].to, chords[p.b].to, edges::closed)) {
                foresee(i);
            }
            ++i;
        }
        events.open();
    }

    /// Brings the agenda up to date with the bodies that have changed.
    void foresee_changes() {
        if (movers.is_due()) movers.reindex();
        // Not a range-for: a body that would pass the pair limit is frozen, which marks it.
        for (std::size_t n = 0; n < changed.size(); ++n) {
            const slot s = changed[n];
            if (records[s].state == presence::active) find_pairs_of(s);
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

    [[nodiscard]] bool are_active(const pair& p) const noexcept {
        return records[p.a].state == presence::active && records[p.b].state == presence::active;
    }

    [[nodiscard]] bool is_stale(const event<T>& e) const noexcept {
        return pairs[e.pair].version != e.version;
    }

    /// Adds the parting of a pair that has had its event, and whose chords stay as they are.
    void foresee_parting(std::uint32_t i) {
        const T time = pairs.details(i).leave_time;
        if (time <= 1) schedule(i, event_kind::part, time, 0, {});
    }

    /// Replaces the pair's next event. Against a static body, the mover's chord must start now.
    void foresee(std::uint32_t i) {
        pair& p = pairs[i];
        ++p.version;
        const std::uint8_t why = changes[p.a] | changes[p.b];
        if ((why & change::edit) != 0) reconsider(p);
        if (p.ending != separation::none) return schedule(i, event_kind::cut, now, 0, {});
        if (!p.responds() && !p.is_notified) return;
        if (!p.is_touching) p.progress.is_vetoed = false;

        meeting<T> met = meeting_of(p, (why & change::place) == 0);
        // Solid bodies are in contact only face to face.
        const bool is_apart =
            met.kind == meeting_kind::apart || (met.kind == meeting_kind::brushes && p.responds());
        if (p.is_touching && (is_apart || met.enter > 0)) {
            p.ending = separation::parted;
            return schedule(i, event_kind::cut, now, 0, {});
        }
        if (met.kind == meeting_kind::leaves && p.is_touching) {
            return schedule(i, event_kind::part, now, 0, {});
        }
        if (is_apart || met.kind == meeting_kind::leaves) return;

        if (!p.is_touching || met.kind != meeting_kind::overlapped || (why & change::edit) != 0) {
            p.side = met.side;
        }
        pairs.details(i).leave_time = met.leave <= 1 ? time_at(met.leave) : too_late<T>;
        if (!p.is_touching || needs_event(p, met.kind)) {
            schedule(i, event_kind::touch, time_at(met.enter), met.enter, met);
        } else {
            foresee_parting(i);
        }
    }

private:
    [[nodiscard]] T time_at(T part) const noexcept { return minimum(now + (1 - now) * part, T{1}); }

    ONAGER_INLINE void schedule(std::uint32_t i, event_kind kind, T time, T part,
                                const meeting<T>& met) {
        const pair& p = pairs[i];
        events.add({time, part, p.a, p.b, i, p.version, kind, met.faces, met.kind});
    }

    [[nodiscard]] ONAGER_INLINE bool needs_solving(const pair& p) const noexcept {
        return p.responds() || hears_each_step;
    }

    /// Whether a pair that touches has anything left to do, but to part.
    [[nodiscard]] bool needs_event(const pair& p, meeting_kind how) const noexcept {
        if (p.is_notified && !p.has_begun) return true;
        if (p.is_ignored) return false;
        if (!p.progress.is_solved) return needs_solving(p);
        if (!p.is_solid() || p.progress.is_crushed) return false;
        return how == meeting_kind::strikes ||
               (how == meeting_kind::overlapped && !p.progress.is_pushed);
    }

    /// With `is_continuous`, what is known of the pair overrules what rounding makes of its gaps.
    ONAGER_INLINE meeting<T> meeting_of(const pair& p, bool is_continuous) const noexcept {
        chord<N, T> a{this->box_now(p.a), chords[p.a].to};
        chord<N, T> b{p.b_is_static ? chords[p.b].to : this->box_now(p.b), chords[p.b].to};
        if (p.a_responds) a = {solid(a.from), solid(a.to)};
        if (p.b_responds) b = {solid(b.from), solid(b.to)};
        gaps<N, T> start = gaps_between(a.from, b.from);
        if (p.responds() && !p.b_is_static) close_hairlines(start, a.from);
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
            if (magnitude(gap) <= 4 * epsilon<T> * maximum(-a.lo[k], a.hi[k])) gap = 0;
        }
    }

    /// Puts the sides in order, and applies the filters.
    ONAGER_INLINE void classify(pair& p) const noexcept {
        const auto rank = [this](slot s) { return std::pair{records[s].kind, s}; };
        if (rank(p.b) < rank(p.a)) std::swap(p.a, p.b);
        const record<T>& a = records[p.a];
        const record<T>& b = records[p.b];
        const verdict<> says = evaluate(a.filter, b.filter, Rule{});
        const bool are_in = are_active(p) && a.kind != body_kind::fixed;
        p.a_responds = are_in && says.a_responds && a.kind == body_kind::dynamic;
        p.b_responds = are_in && says.b_responds && b.kind == body_kind::dynamic;
        p.is_notified = are_in && says.notified();
        p.b_is_static = b.kind == body_kind::fixed;
    }

    /// After an edit to either body.
    ONAGER_NOINLINE void reconsider(pair& p) const noexcept {
        classify(p);
        p.progress.is_seated = p.progress.is_pushed = p.progress.is_crushed = false;
        if (!p.is_touching || p.is_notified || (p.responds() && !p.has_begun)) return;
        const presence worse =
            records[p.a].state < records[p.b].state ? records[p.a].state : records[p.b].state;
        p.ending = worse == presence::active    ? separation::filtered
                   : worse == presence::removed ? separation::removed
                                                : separation::disabled;
    }

    ONAGER_INLINE void connect(slot a, slot b, bool is_near) {
        const std::uint32_t known = pairs.find(a, b);
        if (known != nobody) {
            pairs[known].is_near = is_near;
            return;
        }
        pair fresh{};
        fresh.a = a;
        fresh.b = b;
        fresh.is_near = is_near;
        classify(fresh);
        if (fresh.responds() || fresh.is_notified) pairs.add(fresh);
    }

    void tidy_shelves() {
        const auto moved = [this](slot s, std::uint32_t place) { records[s].place = place; };
        movers.compact(moved);
        if (searches_statics_singly()) statics.charge(movers.size());
        if (!statics.is_stale() && !statics.is_due()) return;
        statics.compact(moved);
        statics.reindex();
    }

    /// Over a step, a body under gravity moves as far as it would at its velocity of halfway.
    ONAGER_FLATTEN void lay_chords() noexcept {
        const vector half_pull = within_range(this->gravity * this->dt) / T{2};
        const T duration = this->dt;
        for (std::size_t place = 0; place < movers.size(); ++place) {
            const slot s = movers.owners[place];
            drive<N, T>& d = drives[s];
            vector motion =
                within_range((d.velocity + within_range(half_pull * d.gravity_scale)) * duration);
            box from = chords[s].to;
            box to = advanced(from, d.size, motion);
            d.motion = motion;
            chords[s] = {from, to};
            movers.boxes[place] = from_bounds<vector>(hull(from, to));
        }
    }

    /// Reading every static body each step is quicker only while they are the fewer.
    [[nodiscard]] bool searches_statics_singly() const noexcept {
        return statics.size() > maximum(movers.size(), std::size_t{32});
    }

    bool find_pairs() {
        finder_.set_pair_limit(pair_limit);
        const auto moving = with_filters(movers.boxes, movers.filters);
        const pair_list among = finder_.find(moving, Rule{});
        if (!among) return false;
        for (const index_pair found : among) {
            connect(movers.owners[found.first], movers.owners[found.second], true);
        }
        std::size_t room = pair_limit - among.size();
        if (searches_statics_singly()) return find_statics_singly(room);
        if (statics.size() == 0) return true;

        finder_.set_pair_limit(room);
        const pair_list across =
            finder_.find(moving, with_filters(statics.boxes, statics.filters), Rule{});
        for (const index_pair found : across) {
            connect(movers.owners[found.first], statics.owners[found.second], true);
        }
        return static_cast<bool>(across);
    }

    bool find_statics_singly(std::size_t room) {
        std::size_t count = 0;
        for (std::size_t place = 0; place < movers.size() && count <= room; ++place) {
            statics.find(to_bounds(movers.boxes[place]), [&](std::size_t wall) {
                if (!evaluate(movers.filters[place], statics.filters[wall], Rule{}).any()) return;
                if (++count <= room) connect(movers.owners[place], statics.owners[wall], true);
            });
        }
        return count <= room;
    }

    /// Finds the new neighbours of a body that was edited, or has left the room kept for it.
    void find_pairs_of(slot s) {
        const box reach = hull(chords[s].from, chords[s].to);
        const bool is_static = this->is_static(s);
        if (!is_static) {
            std::uint32_t& place = records[s].place;
            const box kept = to_bounds(movers.boxes[place]);
            if ((changes[s] & change::edit) == 0 && are_same(hull(kept, reach), kept)) return;
            place = movers.replace(place, reach, records[s].filter);
        }
        const auto search = [&](shelf<N, T, Allocator>& others) {
            others.charge(1);
            others.find(reach, [&](std::size_t place) {
                const slot other = others.owners[place];
                if (other == s || !evaluate(records[s].filter, others.filters[place], Rule{}).any())
                    return;
                if (pairs.size() < pair_limit || pairs.find(s, other) != nobody)
                    return connect(s, other, false);
                is_over_limit = true;
                this->freeze(is_static ? other : s);
            });
        };
        search(movers);
        if (!is_static) search(statics);
    }

    pair_finder<vector, Allocator> finder_;
};

} // namespace ONAGER_ISA
} // namespace onager::detail::sim
