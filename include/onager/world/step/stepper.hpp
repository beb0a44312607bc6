// One step: takes the events in order, calls the callbacks, and applies the responses.
#pragma once

#include <onager/world/handler.hpp>
#include <onager/world/step/overlap.hpp>
#include <onager/world/step/scene.hpp>

#include <cstdint>

namespace onager::detail::sim {

/// Why a body, or a contact that a callback changed, could not have this surface.
template <class T>
constexpr error fault_in_material(T restitution, T friction) noexcept {
    if (!is_finite(restitution) || !is_finite(friction)) return error::non_finite_input;
    return restitution >= 0 && restitution <= 1 && friction >= 0 ? error::none
                                                                 : error::material_out_of_range;
}

inline namespace ONAGER_ISA {

/// A pair as callbacks see it.
template <class V, class Scene>
ONAGER_INLINE contact<V> contact_of(const Scene& all, std::uint32_t i) noexcept {
    using T = scalar_of<V>;
    constexpr glm::length_t N = dimension_of<V>;
    const pair& p = all.pairs[i];
    const record<T>& a = all.records[p.a];
    const record<T>& b = all.records[p.b];
    vec<N, T> normal = p.side.template normal<N, T>();
    const T approach = dot(all.velocity_now(p.b) - all.velocity_now(p.a), normal);
    const T gap = gaps_between(all.box_now(p.a), all.box_now(p.b)).at(p.side);
    return {{{p.a, a.generation}, a.tag, a.filter.category},
            {{p.b, b.generation}, b.tag, b.filter.category},
            from_vec<V>(normal),
            all.now * all.dt,
            maximum(approach, T{0}),
            maximum(-gap, T{0}),
            all.pairs.impulse(i),
            maximum(a.restitution, b.restitution),
            maximum(a.friction, b.friction),
            from_vec<V>({}),
            separation::none};
}

/// `Listener` has the four handlers.
template <class V, class Scene, class Listener, class Log>
class stepper {
    using T = scalar_of<V>;
    static constexpr glm::length_t N = dimension_of<V>;

public:
    stepper(Scene& all, Listener& listener, Log& log, unsigned turn_limit) noexcept
        : all_{all}, listener_{listener}, log_{log}, turn_limit_{turn_limit} {}
    stepper(const stepper&) = delete;
    stepper& operator=(const stepper&) = delete;

    ~stepper() {
        if (!is_finished_) abandon();
        all_.end_step();
    }

    error run() {
        all_.is_over_limit = false;
        all_.hears_each_step = listener_.on_pre_solve || listener_.on_post_solve;
        all_.open_pairs();
        for (const std::uint32_t i : all_.resting) {
            if (all_.is_resting(all_.pairs[i])) announce_and_solve(i, meeting_kind::strikes);
        }
        all_.foresee_all();
        while (!all_.events.is_empty()) {
            if (const event<T>* soon = all_.events.ahead(8)) {
                for (const slot s : {soon->a, soon->b}) {
                    all_.prefetch_motion(s);
                    ONAGER_PREFETCH(&all_.records[s]);
                }
                ONAGER_PREFETCH(&all_.pairs[soon->pair]);
            }
            event<T> next = all_.events.take();
            if (all_.is_stale(next)) continue;
            all_.now = next.time;
            const pair& p = all_.pairs[next.pair];
            all_.is_about_arrival = all_.records[p.a].is_new || all_.records[p.b].is_new;
            next.kind == event_kind::touch ? touch(next) : part(next);
        }
        is_finished_ = true;
        all_.bury();
        return all_.is_over_limit ? error::too_many_pairs : fault_;
    }

private:
    void halt(slot s) {
        all_.catch_up(s);
        all_.freeze(s);
    }

    /// A callback threw. Every mover stops where it is, and the next step reports what is owed.
    ONAGER_COLD void abandon() {
        for (const slot s : all_.movers.owners) {
            if (s != nobody && all_.records[s].state == presence::active) halt(s);
        }
        for (std::uint32_t i = 0; i < all_.pairs.size(); ++i)
            all_.mark(all_.pairs[i].a, change::all);
    }

    /// Whether the pair can go on as foreseen, after what a callback did to its bodies. If not, it
    /// is foreseen again.
    [[nodiscard]] bool still_holds(const pair& p) const noexcept {
        const int why = all_.changes[p.a] | all_.changes[p.b];
        if ((why & change::edit) == 0) return true;
        pair anew = p;
        all_.classify(anew);
        return (why & change::place) == 0 && anew.a_responds == p.a_responds &&
               anew.b_responds == p.b_responds && (anew.is_notified || p.progress.is_solved);
    }

    void part(const event<T>& e) {
        pair& p = all_.pairs[e.pair];
        // Once the waiver is gone, a chord through the wall would count as a fault.
        if (p.b_is_static && p.a_responds && p.is_waived()) all_.catch_up(p.a);
        const separation cut = std::exchange(p.ending, separation::none);
        const bool had_begun = p.has_begun;
        p.is_touching = p.has_begun = p.is_ignored = false;
        p.progress.has_parted = cut == separation::none;
        p.progress.is_seated = p.progress.is_crushed = false;
        if (p.a_responds) all_.disturb(p.a).unbrace(p.side.axis);
        if (p.b_responds) all_.disturb(p.b).unbrace(p.side.axis);
        ++p.version;
        if (cut != separation::none && all_.are_active(p)) {
            // They may meet afresh on the way that is left.
            if (p.b_is_static) all_.catch_up(p.a);
            all_.foresee(e.pair);
        }
        if (had_begun) {
            contact<V> c = contact_of<V>(all_, e.pair);
            c.reason = cut == separation::none ? separation::parted : cut;
            log_.push_back({c});
            listener_.on_separate(c);
        }
        if (!all_.changed.empty()) all_.foresee_changes();
    }

    void touch(const event<T>& e) {
        pair& p = all_.pairs[e.pair];
        if (!p.is_touching && p.progress.begins == highest<std::uint8_t>) {
            // Callbacks keep bringing them together again, and the step must end.
            if (p.a_responds) halt(p.a);
            if (p.b_responds) halt(p.b);
        } else {
            if (!p.is_touching) {
                p.is_touching = true;
                pair_progress fresh{};
                fresh.has_exchanged = p.progress.has_exchanged;
                fresh.begins = static_cast<std::uint8_t>(p.progress.begins + 1);
                p.progress = fresh;
            }
            if (p.is_solid()) arrive(p, e);
            announce_and_solve(e.pair, e.how);
        }
        if (!all_.changed.empty()) all_.foresee_changes();
        if (!all_.is_stale(e) && all_.pairs[e.pair].is_touching)
            all_.foresee_parting(e.pair, e.parting);
    }

    /// Brings the sides that respond up to this moment, exactly face to face.
    void arrive(pair& p, const event<T>& e) {
        if (p.b_is_static && e.how != meeting_kind::overlapped) {
            return all_.restart(p.a, landed(all_.chords[p.a], e.part, all_.drives[p.a].size,
                                            all_.chords[p.b].to, p.side, all_.walls_of(p.a)));
        }
        if (p.a_responds) all_.catch_up(p.a);
        if (p.b_responds) all_.catch_up(p.b);
        if (e.how == meeting_kind::overlapped) return;
        const bool is_a = responder{all_, p}.a_yields();
        const slot s = is_a ? p.a : p.b;
        const slot other = is_a ? p.b : p.a;
        const bounds<N, T> support =
            p.a_responds && p.b_responds ? solid(all_.box_now(other)) : all_.box_now(other);
        const bounds<N, T> here = all_.box_now(s);
        const bounds<N, T> there =
            seated(here, all_.drives[s].size, support, is_a ? p.side : p.side.opposite());
        if (!are_same(here, there))
            all_.restart(s, confined(here, there, all_.drives[s].size, all_.walls_of(s)));
    }

    ONAGER_INLINE void announce_and_solve(std::uint32_t i, meeting_kind how) {
        const pair& p = all_.pairs[i];
        const bool is_heard = !p.has_begun || listener_.on_pre_solve || listener_.on_post_solve;
        p.is_notified && !p.progress.is_solved && is_heard ? announce(i, how) : solve(i, how);
    }

    /// Pairs are added only between events, so `p` outlives the callbacks.
    void announce(std::uint32_t i, meeting_kind how) {
        pair& p = all_.pairs[i];
        const std::size_t logged = log_.size();
        if (!p.has_begun) {
            p.has_begun = true;
            contact<V> c = contact_of<V>(all_, i);
            log_.push_back({c});
            p.is_ignored = !listener_.on_begin(c);
            if (p.is_ignored || !still_holds(p)) return;
        }
        if (!listener_.on_pre_solve && !listener_.on_post_solve) {
            solve(i, how);
        } else {
            contact<V> c = contact_of<V>(all_, i);
            contact<V> asked = c;
            p.progress.is_vetoed = !listener_.on_pre_solve(asked);
            adopt(asked, c);
            p.progress.is_solved = true;
            set_material(i, {c.restitution, c.friction, detail::to_vec(c.surface_velocity)});
            if (still_holds(p)) solve(i, how);
            c.impulse = all_.pairs.impulse(i);
            if (all_.are_active(p)) listener_.on_post_solve(c);
        }
        if (logged != log_.size()) log_[logged].impulse = all_.pairs.impulse(i);
    }

    /// Takes what `on_pre_solve` may change, if it is sound.
    void adopt(const contact<V>& asked, contact<V>& c) noexcept {
        error fault = fault_in_material(asked.restitution, asked.friction);
        if (fault == error::none) fault = fault_in(detail::to_vec(asked.surface_velocity));
        if (fault != error::none) {
            fault_ = fault;
            return;
        }
        c.restitution = asked.restitution;
        c.friction = asked.friction;
        c.surface_velocity = from_vec<V>(within_range(detail::to_vec(asked.surface_velocity)));
    }

    void set_material(std::uint32_t i, const surface<N, T>& material) noexcept {
        all_.pairs[i].progress.has_material = true;
        all_.pairs.details(i).material = material;
        all_.pairs.details(i).impulse = 0;
    }

    ONAGER_INLINE void solve(std::uint32_t i, meeting_kind how) {
        pair& p = all_.pairs[i];
        p.progress.is_solved = true;
        if (!p.is_solid() || all_.dt == 0) return;
        if (!p.progress.has_material) {
            const record<T>& a = all_.records[p.a];
            const record<T>& b = all_.records[p.b];
            set_material(
                i, {maximum(a.restitution, b.restitution), maximum(a.friction, b.friction), {}});
        }
        respond(i, how);
    }

    ONAGER_NOINLINE void respond(std::uint32_t i, meeting_kind how) {
        pair& p = all_.pairs[i];
        const vec<N, T> motion_of_a = all_.drives[p.a].motion;
        const vec<N, T> motion_of_b = all_.drives[p.b].motion;
        const bool is_inside = how == meeting_kind::overlapped;
        if (!is_inside || push_apart(all_, p)) {
            pair_details<N, T>& details = all_.pairs.details(i);
            const T impulse = responder{all_, p}.respond(
                details.material, [&](slot s, slot ground) { all_.stand(s, ground, p.side.axis); });
            details.impulse = within_range(details.impulse + impulse);
        }
        const auto count_turn = [&](slot s, const vec<N, T>& before) {
            if (!is_inside && all_.drives[s].motion == before) return;
            if (++all_.disturb(s).turns >= turn_limit_) all_.freeze(s);
        };
        if (p.a_responds) count_turn(p.a, motion_of_a);
        if (p.b_responds) count_turn(p.b, motion_of_b);
    }

    Scene& all_;
    Listener& listener_;
    Log& log_;
    unsigned turn_limit_;
    error fault_ = error::none;
    bool is_finished_ = false;
};

} // namespace ONAGER_ISA
} // namespace onager::detail::sim
