// How a contact changes the motion of its bodies.
#pragma once

#include <onager/world/step/bodies.hpp>
#include <onager/world/step/pair_table.hpp>

#include <algorithm>

namespace onager::detail::sim {

inline namespace ONAGER_ISA {

/// The response of one pair at this moment. The chord of each side that responds starts now.
template <glm::length_t N, class T, class Allocator>
class responder {
public:
    responder(bodies<N, T, Allocator>& all, pair& p) noexcept
        : all_{all}, pair_{p}, k_{p.side.axis}, a_{p.a, p.side, p.a_responds, all.drives[p.a],
                                                   all.courses[p.a]},
          b_{p.b, p.side.opposite(), p.b_responds, all.drives[p.b], all.courses[p.b]} {}

    /// Whether, of the two, it is `a` that gives way, or would first.
    [[nodiscard]] bool a_yields() const noexcept {
        return !pair_.b_responds || (pair_.a_responds && firmness_of(a_) <= firmness_of(b_));
    }

    /// Gives the impulse. Calls `stands(body, ground)` if one comes to stand on the other.
    template <class Stands>
    ONAGER_INLINE T respond(surface<N, T> material, Stands stands) {
        const T pressing = closing(a_, b_);
        if (pressing < 0) return 0;
        pair_.progress.is_seated = true;
        if (pressing == 0 && is_already_borne(material)) return 0;
        const firmness of_a = firmness_of(a_);
        const firmness of_b = firmness_of(b_);
        if (of_a == firmness::free && of_b == firmness::free) return exchange(material);

        const party& soft = of_a < of_b ? a_ : b_;
        if (of_a == of_b || !is_movable(soft)) {
            if (pressing > 0) crush();
            return 0;
        }
        if (of_a > of_b) material.velocity = -material.velocity;
        const firmness backing = (std::min)((std::max)(of_a, of_b), firmness::backed);
        return give_way(soft, of_a < of_b ? b_ : a_, material, backing, stands);
    }

    /// Lets the two overlap, though neither may go further in of its own accord.
    void crush() {
        pair_.progress.is_crushed = true;
        pair_.progress.is_seated = false;
        for (const party& x : {a_, b_}) {
            if (!is_movable(x) || x.own.motion[k_] * x.sign() >= 0) continue;
            all_.disturb(x.s).held[k_] = true;
            x.own.velocity[k_] = 0;
            all_.set_motion(x.s, k_, 0);
        }
    }

    /// The share of a change between two free bodies that falls to `a`.
    [[nodiscard]] T share_of_a() const noexcept {
        const T half = all_.records[pair_.a].mass / 2;
        const T other_half = all_.records[pair_.b].mass / 2;
        return other_half / maximum(half + other_half, smallest_normal<T>);
    }

private:
    using vector = vec<N, T>;

    struct party {
        slot s;
        face push; ///< The way the contact pushes it.
        bool responds;
        drive<N, T>& own;
        course<N, T>& fate;

        [[nodiscard]] T sign() const noexcept { return push.sign; }
    };

    [[nodiscard]] bool is_movable(const party& x) const noexcept {
        return x.responds && !x.fate.is_frozen;
    }

    [[nodiscard]] firmness firmness_of(const party& x) const noexcept {
        if (pair_.b_is_static && x.s == pair_.b) return firmness::fixed;
        if (x.fate.is_frozen) return firmness::backed;
        const firmness behind = x.fate.brace(x.push);
        return x.responds || behind != firmness::free ? behind : firmness::driven;
    }

    [[nodiscard]] T closing(const party& x, const party& y) const noexcept {
        return (y.own.motion[k_] - x.own.motion[k_]) * x.sign();
    }

    /// Whether another static body has done all that this one would, as the next tile of a floor.
    [[nodiscard]] bool is_already_borne(const surface<N, T>& material) const noexcept {
        return pair_.b_is_static && a_.fate.has_ground && a_.fate.held[k_] &&
               a_.fate.brace(b_.push) == firmness::backed && all_zero(material.velocity);
    }

    [[nodiscard]] bool stops(const party& x) const noexcept {
        return x.responds && all_.records[x.s].response == response::stop;
    }

    /// The change that friction makes to a slip along the surface, given the push along the normal.
    [[nodiscard]] vector drag_on(vector slip, T push, T friction, bool sticks) const noexcept {
        slip[k_] = 0;
        const T speed = length(slip);
        return sticks || speed <= friction * push ? -slip : slip * -(friction * push / speed);
    }

    void kick(slot s, const vector& by) {
        for (glm::length_t k = 0; k < N; ++k) {
            if (by[k] == 0) continue;
            all_.disturb(s).unbrace(k);
            all_.drives[s].velocity[k] = within_range(all_.drives[s].velocity[k] + by[k]);
            all_.set_motion(s, k, all_.drives[s].motion[k] + within_range(by[k] * all_.dt));
        }
    }

    /// Makes x move with y along the normal, and end the step exactly on it.
    ONAGER_INLINE void pin(const party& x, const party& y) {
        all_.set_motion(x.s, k_, y.own.motion[k_]);
        if (pair_.b_is_static) return;
        chord<N, T>& path = all_.chords[x.s];
        const bounds<N, T> before = path.to;
        const bounds<N, T>& support = all_.chords[y.s].to;
        path.to = seated(path.to, x.own.size, y.responds ? solid(support) : support, x.push);
        path.keep_to(x.own.motion * (1 - all_.now));
        if (!are_same(before, path.to)) all_.mark(x.s, change::path);
    }

    /// x bounces off y, or comes to rest against it.
    template <class Stands>
    ONAGER_INLINE T give_way(const party& x, const party& y, const surface<N, T>& material,
                             firmness backing, Stands stands) {
        drive<N, T>& own = x.own;
        const drive<N, T>& other = y.own;
        const vector pull = all_.pull(x.s);
        const T rest = 1 - all_.now;
        const T other_gain = pair_.b_is_static ? 0 : all_.gain(y.s)[k_];
        const T speed = own.velocity[k_] - (x.fate.held[k_] ? 0 : pull[k_] * rest);
        const T approach =
            maximum((other.velocity[k_] - other_gain * rest - speed) * x.sign(), T{0});
        const T rebound = stops(x) ? 0 : material.restitution * approach;
        const T weight = (other_gain - pull[k_]) * x.sign();
        const T speed_at_end = own.velocity[k_];

        // A bounce that gravity would undo within a step is no bounce, which is how they end.
        if (rebound > weight) all_.launch(x.s, k_, speed + (approach + rebound) * x.sign());
        const bool rests = rebound <= weight || closing(x, y) >= 0;
        if (!rests && weight > 0) {
            all_.disturb(x.s).floor = x.push;
            x.fate.floor_speed = all_.velocity_now(y.s)[k_];
        }
        if (rests) {
            course<N, T>& fate = all_.disturb(x.s);
            fate.held[k_] = fate.held[k_] || weight > 0 || closing(x, y) > 0;
            fate.brace(y.push) = (std::max)(fate.brace(y.push), backing);
            if ((own.velocity[k_] - other.velocity[k_]) * x.sign() < 0) {
                own.velocity[k_] = other.velocity[k_];
            }
            pin(x, y);
        }
        const T push = maximum((own.velocity[k_] - speed_at_end) * x.sign(), T{0});

        // On its ground, a body's velocity along the surface counts from what carries it.
        vector along = (rests ? other.velocity : all_.velocity_now(y.s)) + material.velocity;
        if (rests && weight > 0 && abs(pull[k_]) == greatest_of(maximum(pull, -pull))) {
            const bool is_driven = all_.records[y.s].kind != body_kind::dynamic;
            carry(x.s, (is_driven ? other.motion : y.fate.carry) +
                           within_range(material.velocity * all_.dt));
            along = is_driven ? vector{} : other.velocity;
            stands(x.s, y.s);
        }
        if (material.friction > 0 || stops(x)) rub(x, along, push, material.friction, rests);
        return within_range(push * all_.records[x.s].mass);
    }

    /// Of two grounds, one that moves wins over one that does not.
    ONAGER_INLINE void carry(slot s, const vector& by) {
        if (all_zero(by)) return;
        course<N, T>& fate = all_.courses[s];
        for (glm::length_t k = 0; k < N; ++k) {
            if (k == k_ || by[k] == 0 || fate.carry[k] != 0 || fate.held[k]) continue;
            fate.carry[k] = by[k];
            fate.unbrace(k);
            all_.set_motion(s, k, all_.drives[s].motion[k] + by[k]);
        }
    }

    /// Slows x towards the velocity `along` the surface. At rest, friction may hold its weight too.
    void rub(const party& x, const vector& along, T push, T friction, bool rests) {
        drive<N, T>& own = x.own;
        const vector slip = (rests ? own.velocity : all_.velocity_now(x.s)) - along;
        const vector drag = drag_on(slip, push, friction, stops(x));
        for (glm::length_t k = 0; k < N; ++k) {
            if (k == k_ || slip[k] == 0) continue;
            vector on_axis{};
            on_axis[k] = drag[k];
            kick(x.s, on_axis);
            if (!rests || drag[k] != -slip[k]) continue;
            x.fate.held[k] = all_.pull(x.s)[k] != 0;
            own.velocity[k] = within_range(along[k]);
            all_.set_motion(x.s, k, within_range(along[k] * all_.dt) + x.fate.carry[k]);
        }
    }

    /// If x rattles between its floor and y, the floor takes the speed of both. One impulse a step
    /// could not hold up a heavy y, which would hang there and gain speed for ever.
    void settle(const party& x, const party& y) {
        if (x.fate.floor.axis != k_ || x.fate.floor.sign != y.push.sign) return;
        all_.launch(x.s, k_, x.fate.floor_speed);
        all_.launch(y.s, k_, x.fate.floor_speed);
    }

    /// Two free bodies have one impulse in a step. After it they only wait for each other, which
    /// leaves their momentum for the next step.
    ONAGER_NOINLINE T exchange(const surface<N, T>& material) {
        const vector slip = all_.velocity_now(pair_.a) - all_.velocity_now(pair_.b);
        const T approach = -slip[k_] * a_.sign();
        const bool sticks = stops(a_) || stops(b_);
        T impulse = 0;
        bool bounces = false;
        if (approach > 0 && !pair_.progress.has_exchanged) {
            pair_.progress.has_exchanged = true;
            bounces = material.restitution > 0 && !sticks;
            const T push = approach * (bounces ? 1 + material.restitution : 1);
            vector by = drag_on(slip - material.velocity, push, material.friction, sticks);
            by[k_] = push * a_.sign();
            const T share = share_of_a();
            kick(pair_.a, by * share);
            kick(pair_.b, by * (share - 1));
            impulse = within_range(push * share * all_.records[pair_.a].mass);
        }
        if (impulse == 0 && approach > 0) {
            settle(a_, b_);
            settle(b_, a_);
        }
        if (!bounces || closing(a_, b_) > 0) {
            // Each is held back, never driven on, so that neither is pushed into a third.
            const bool a_leads = a_.own.motion[k_] * a_.sign() > 0;
            const party& leader = a_leads ? a_ : b_;
            if (leader.own.motion[k_] * leader.sign() < 0) all_.set_motion(leader.s, k_, 0);
            pin(a_leads ? b_ : a_, leader);
        }
        return impulse;
    }

    bodies<N, T, Allocator>& all_;
    pair& pair_;
    glm::length_t k_;
    party a_;
    party b_;
};

} // namespace ONAGER_ISA
} // namespace onager::detail::sim
