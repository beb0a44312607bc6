// The broad phase of a step: which bodies may touch, at the start and after a change.
#pragma once

#include <onager/broadphase/pair_finder.hpp>
#include <onager/world/step/bodies.hpp>
#include <onager/world/step/pair_table.hpp>
#include <onager/world/walls.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail::sim {

/// The room around a mover in which its pairs with static bodies are already known.
template <glm::length_t N, class T>
struct survey {
    bounds<N, T> room;
    std::uint64_t step;  ///< In which it was made.
    std::uint32_t found; ///< How many pairs that gave.
};

inline namespace ONAGER_ISA {

template <glm::length_t N, class T, class Rule, class Allocator>
class neighbours : public bodies<N, T, Allocator> {
    using base = bodies<N, T, Allocator>;
    using box = bounds<N, T>;
    using vector = vec<N, T>;

public:
    using base::changes, base::chords, base::drives, base::records, base::courses, base::movers,
        base::statics, base::now;

    explicit neighbours(const Allocator& allocator)
        : base{allocator}, pairs{allocator}, finder_{allocator}, surveys_(allocator) {}

    pair_table<N, T, Allocator> pairs;
    std::size_t pair_limit = 0;
    bool is_over_limit = false;

    [[nodiscard]] bool are_active(const pair& p) const noexcept {
        return records[p.a].state == presence::active && records[p.b].state == presence::active;
    }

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
        ++step_;
        tidy_shelves();
        lay_chords();
        if (!find_pairs()) {
            for (const slot s : movers.owners)
                chords[s].to = chords[s].from;
            forget_surveys();
            return error::too_many_pairs;
        }
        if (this->full_pull != vector{}) {
            for (const slot s : movers.owners) {
                drives[s].velocity = within_range(drives[s].velocity + this->pull(s));
            }
        }
        return error::none;
    }

    /// For when a static body has come, moved or changed its filter.
    void forget_surveys() noexcept { first_sound_survey_ = step_ + 1; }

    /// Whether a pair that this step's search did not find may still touch in it.
    [[nodiscard]] bool is_surveyed(const pair& p) const noexcept {
        return p.b_is_static && uses_surveys_ && (p.responds() || p.is_notified) &&
               surveys_[p.a].step != step_;
    }

    /// Puts the sides in order, and applies the filters.
    ONAGER_INLINE void classify(pair& p) const noexcept {
        const auto rank = [this](slot s) {
            return std::uint64_t{static_cast<std::uint8_t>(records[s].kind)} << 32 | s;
        };
        const slot first = rank(p.a) < rank(p.b) ? p.a : p.b;
        p.b ^= p.a ^ first;
        p.a = first;
        const record<T>& a = records[p.a];
        const record<T>& b = records[p.b];
        const verdict<> says = evaluate(a.filter, b.filter, Rule{});
        const bool are_in = are_active(p) && a.kind != body_kind::fixed;
        p.a_responds = are_in && says.a_responds && a.kind == body_kind::dynamic;
        p.b_responds = are_in && says.b_responds && b.kind == body_kind::dynamic;
        p.is_notified = are_in && says.notified();
        p.b_is_static = b.kind == body_kind::fixed;
    }

    /// Finds the new neighbours of a body that was edited, or has left the room kept for it.
    ONAGER_INLINE void find_pairs_of(slot s) {
        if (records[s].state != presence::active) return;
        box reach = hull(chords[s].from, chords[s].to);
        if ((changes[s] & change::edit) == 0) {
            box kept = to_bounds(movers.boxes[records[s].place]);
            if (all_of(all_at_most(kept.lo, reach.lo), all_at_most(reach.hi, kept.hi))) return;
        }
        search_around(s, reach);
    }

private:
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

    /// The table is too large for the caches, so its lines are asked for well before they are read.
    void connect_all(span<const index_pair> found, const list<slot, Allocator>& others) {
        constexpr std::size_t lead = 12;
        const slot* const firsts = movers.owners.data();
        const slot* const seconds = others.data();
        for (std::size_t i = 0; i < found.size(); ++i) {
            if (i + 2 * lead < found.size()) {
                const index_pair last = found[i + 2 * lead];
                const index_pair next = found[i + lead];
                pairs.prefetch_bucket(firsts[last.first], seconds[last.second]);
                if (!pairs.prefetch_pair(firsts[next.first], seconds[next.second])) {
                    ONAGER_PREFETCH(&records[firsts[next.first]]);
                    ONAGER_PREFETCH(&records[seconds[next.second]]);
                }
            }
            connect(firsts[found[i].first], seconds[found[i].second], true);
        }
    }

    void tidy_shelves() {
        const auto moved = [this](slot s, std::uint32_t place) { records[s].place = place; };
        movers.compact(moved);
        movers.charge(std::exchange(searches_, 0)); // this step will be much like the last
        // Reading every static body in each step is quicker only while they are the fewer.
        uses_surveys_ = statics.size() > maximum(movers.size(), std::size_t{32});
        if (uses_surveys_ && first_sound_survey_ == step_) statics.charge(movers.size());
        if (!statics.is_stale() && !statics.is_due()) return;
        statics.compact(moved);
        statics.reindex(0);
    }

    /// Over a step, a body under gravity moves as far as it would at its velocity of halfway.
    ONAGER_NOINLINE ONAGER_FLATTEN void lay_chords() noexcept {
        const vector half_pull = this->full_pull / T{2};
        const T duration = this->dt;
        for (std::size_t place = 0; place < movers.size(); ++place) {
            const slot s = movers.owners[place];
            drive<N, T>& d = drives[s];
            vector motion = within_range((d.velocity + half_pull * d.gravity_scale) * duration);
            box from = chords[s].to;
            box to = advanced(from, d.size, motion);
            d.motion = motion;
            chords[s] = {from, to};
            movers.boxes[place] = from_bounds<vector>(hull(from, to));
        }
    }

    bool find_pairs() {
        finder_.set_pair_limit(pair_limit);
        const auto moving = with_filters(movers.boxes, movers.filters);
        const pair_list among = finder_.find(moving, Rule{});
        if (!among) return false;
        connect_all(among, movers.owners);
        const std::size_t room = pair_limit - among.size();
        if (uses_surveys_) return survey_all(room);
        forget_surveys();
        if (statics.size() == 0) return true;

        finder_.set_pair_limit(room);
        const pair_list across =
            finder_.find(moving, with_filters(statics.boxes, statics.filters), Rule{});
        connect_all(across, statics.owners);
        return static_cast<bool>(across);
    }

    /// A mover looks for static bodies some steps ahead, but no more than its size, and not again
    /// until it has left that room.
    bool survey_all(std::size_t room) {
        if (surveys_.size() < records.size()) surveys_.resize(records.size());
        std::size_t count = 0;
        for (std::size_t place = 0; place < movers.size() && count <= room; ++place) {
            const slot s = movers.owners[place];
            survey<N, T>& known = surveys_[s];
            box reach = to_bounds(movers.boxes[place]);
            if (known.step < first_sound_survey_ || changes[s] != 0 ||
                !all_of(all_at_most(known.room.lo, reach.lo),
                        all_at_most(reach.hi, known.room.hi))) {
                const drive<N, T>& d = drives[s];
                const vector ahead = maximum(minimum(d.motion * T{8}, d.size), -d.size);
                known = {hull(reach, {reach.lo + ahead, reach.hi + ahead}), step_, 0};
                statics.charge(1);
                statics.find(known.room, [&](std::size_t wall) {
                    if (!evaluate(movers.filters[place], statics.filters[wall], Rule{}).any())
                        return;
                    if (count + ++known.found <= room) connect(s, statics.owners[wall], true);
                });
            }
            count += known.found;
        }
        return count <= room;
    }

    ONAGER_NOINLINE void search_around(slot s, const box& reach) {
        const bool is_static = this->is_static(s);
        if (!is_static)
            records[s].place = movers.replace(records[s].place, reach, records[s].filter);
        ++searches_;
        if (movers.is_due()) movers.reindex(usual_stray());
        const auto search = [&](shelf<N, T, Allocator>& others) {
            others.charge(1);
            others.find(reach, [&](std::size_t place) {
                const slot other = others.owners[place];
                if (other == s || !evaluate(records[s].filter, others.filters[place], Rule{}).any())
                    return;
                if (pairs.size() < pair_limit || pairs.find(s, other) != nobody) {
                    return connect(s, other, false);
                }
                is_over_limit = true;
                catch_up(is_static ? other : s);
                this->freeze(is_static ? other : s);
            });
        };
        search(movers);
        if (!is_static) search(statics);
    }

    /// How far from its first chord a collision is likely to send a mover.
    [[nodiscard]] T usual_stray() const noexcept {
        T mean = 0;
        for (const slot s : movers.owners) {
            if (s == nobody) continue;
            const drive<N, T>& d = drives[s];
            mean += minimum(2 * greatest_of(maximum(d.motion, -d.motion)), greatest_of(d.size)) /
                    static_cast<T>(movers.size());
        }
        return mean;
    }

    pair_finder<vector, Allocator> finder_;
    list<survey<N, T>, Allocator> surveys_;
    std::size_t searches_ = 0;
    std::uint64_t step_ = 0;
    std::uint64_t first_sound_survey_ = 1;
    bool uses_surveys_ = false;
};

} // namespace ONAGER_ISA
} // namespace onager::detail::sim
