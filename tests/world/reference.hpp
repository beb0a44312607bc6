// A plain quadratic world of bodies that pass through each other, written from the manual.
//
// It follows a real world's callbacks, and accepts each only if no other event is due before it.
// On a lattice its arithmetic is exact. Elsewhere nothing ties by chance, and `slack` is rounding.
#pragma once

#include "room.hpp"

#include <onager/world.hpp>

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace test {

template <class V, class Rule>
class reference {
public:
    using contact = onager::contact<V>;
    using separation = onager::separation;
    static constexpr glm::length_t axes = V::length();

    /// Its tag is its place in `bodies`.
    struct body {
        onager::body_id id;
        onager::body_kind kind;
        onager::filter<> filter;
        exact low[3], high[3], velocity[3]; ///< The corners are as of `since`.
        exact since;
        bool exists, is_enabled;
        bool is_waiting; ///< For the next step.
        bool is_new;     ///< In this step.

        [[nodiscard]] bool is_static() const { return kind == onager::body_kind::fixed; }
        [[nodiscard]] bool takes_part() const { return exists && is_enabled && !is_waiting; }
    };
    std::vector<body> bodies;

    explicit reference(exact slack) : slack_{slack} {}

    void add(onager::body_id id, const onager::body<V>& b) {
        bodies.push_back({id, b.kind, b.filter, {}, {}, {}, now_, true, false, false, false});
        set_velocity(place_of(b), b.velocity);
        teleport(place_of(b), b.box);
        set_enabled(place_of(b), true);
    }
    void remove(std::size_t i) {
        edit(i, separation::removed, [](body& b) { b.exists = false; });
    }
    void set_enabled(std::size_t i, bool enabled) {
        if (enabled == bodies[i].is_enabled) return;
        edit(i, enabled ? separation::none : separation::disabled, [&](body& b) {
            b.is_enabled = enabled;
            b.is_new = b.is_new || (enabled && is_stepping_);
            b.is_waiting = is_stepping_ && (!b.is_static() || is_about_newcomer_);
        });
    }
    void set_filter(std::size_t i, const onager::filter<>& masks) {
        for (auto& [sides, state] : open_) {
            if (sides.first != i && sides.second != i) continue;
            const onager::filter<>& other = bodies[sides.first + sides.second - i].filter;
            const auto was = onager::evaluate(bodies[i].filter, other, Rule{});
            const auto is = onager::evaluate(masks, other, Rule{});
            if (is.a_responds > was.a_responds || is.b_responds > was.b_responds)
                state.may_turn = true;
        }
        edit(i, separation::none, [&](body& b) { b.filter = masks; });
    }
    void set_velocity(std::size_t i, const V& v) {
        edit(i, separation::none, [&](body& b) { std::copy_n(&v.x, axes, b.velocity); });
    }
    void teleport(std::size_t i, const onager::aabb<V>& box) {
        for (auto& [sides, state] : open_)
            state.may_turn = state.may_turn || sides.first == i || sides.second == i;
        edit(i, separation::none, [&](body& b) {
            std::copy_n(&box.min.x, axes, b.low);
            std::copy_n(&box.max.x, axes, b.high);
        });
    }

    void start_step(exact dt) {
        dt_ = dt;
        is_stepping_ = true;
        for (auto& [sides, state] : open_)
            state.solves = 0;
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            if (bodies[i].is_static()) continue;
            for (std::size_t j = 0; j < bodies.size(); ++j) {
                if (j < i || bodies[j].is_static()) foresee(i, j);
            }
        }
    }

    /// `what` is '+', '~', '=' or '-': begin, pre-solve, post-solve or separate.
    void hear(char what, const contact& c) {
        const pair sides = sides_of(c);
        INFO(std::string(1, what), " ", place_of(c.a), " ", place_of(c.b), " at ", c.time,
             " reason ", int(c.reason));
        const body& a = bodies[place_of(c.a)];
        const body& b = bodies[place_of(c.b)];
        REQUIRE((a.id == c.a.id && b.id == c.b.id));
        REQUIRE(std::pair{a.kind, a.id.index()} < std::pair{b.kind, b.id.index()});
        REQUIRE(c.impulse == 0);
        is_about_newcomer_ = a.is_new || b.is_new;
        if (what == '+' || what == '-') {
            take(sides, what, c);
        } else {
            REQUIRE(open_.count(sides) == 1);
            touch& state = open_[sides];
            REQUIRE((a.takes_part() && b.takes_part() && !state.is_ignored));
            REQUIRE(state.solves++ == (what == '~' ? 0 : 1));
            REQUIRE(std::abs(static_cast<exact>(c.time) - now_) <= slack_);
            if (static_cast<exact>(c.depth) > slack_ && !state.may_turn)
                REQUIRE(c.normal == state.normal);
            state.normal = c.normal;
        }
    }

    /// `on_begin` returned false.
    void ignore(const contact& c) { open_[sides_of(c)].is_ignored = true; }

    void end_step() {
        for (const auto& missed : due_)
            FAIL("missed ", describe(missed.first));
        for (const auto& entry : open_) {
            INFO(entry.first.first, " and ", entry.first.second);
            REQUIRE(entry.second.solves == (entry.second.is_ignored ? 0 : 2));
        }
        now_ = dt_;
        for (body& b : bodies) {
            advance(b);
            b.since = 0;
            b.is_new = b.is_waiting = false;
        }
        now_ = 0;
        is_stepping_ = false;
    }

    /// Whether body `i` is there now.
    [[nodiscard]] bool is_at(std::size_t i, const onager::aabb<V>& box) const {
        body b = bodies[i];
        advance(b);
        for (glm::length_t k = 0; k < axes; ++k) {
            if (std::abs(b.low[k] - static_cast<exact>(box.min[k])) > slack_) return false;
            if (std::abs(b.high[k] - static_cast<exact>(box.max[k])) > slack_) return false;
        }
        return true;
    }

private:
    using pair = std::pair<std::size_t, std::size_t>;

    /// The order of events at one moment.
    enum class rank { edited_apart, touches, moves_apart };
    struct event {
        exact time;
        rank order;
    };
    struct touch {
        V normal;
        int solves;
        bool is_ignored;
        unsigned reasons; ///< A bit for each that edits have given it to end.
        bool must_end;
        bool may_turn; ///< A teleport or a new response allows a new normal.
    };
    struct interval {
        exact enter, leave; ///< From now.
        bool only_leaves;   ///< On some axis they touch now, and move apart without crossing.
    };

    static pair sides_of(const contact& c) { return std::minmax({place_of(c.a), place_of(c.b)}); }
    static unsigned bit(separation reason) { return 1U << static_cast<unsigned>(reason); }

    [[nodiscard]] std::string describe(const pair& sides) const {
        const event& due = due_.at(sides);
        return (due.order == rank::touches ? "+ " : "- ") + std::to_string(sides.first) + " " +
               std::to_string(sides.second) + " at " + std::to_string(due.time);
    }

    void advance(body& b) const {
        for (glm::length_t k = 0; k < axes && b.takes_part(); ++k) {
            b.low[k] += b.velocity[k] * (now_ - b.since);
            b.high[k] += b.velocity[k] * (now_ - b.since);
        }
        b.since = now_;
    }

    template <class Change>
    void edit(std::size_t i, separation cause, Change change) {
        if (!bodies[i].exists) return;
        advance(bodies[i]);
        change(bodies[i]);
        for (auto& [sides, state] : open_) {
            if (cause == separation::none || (sides.first != i && sides.second != i)) continue;
            state.reasons |= bit(cause);
            state.must_end = true;
        }
        for (std::size_t j = 0; j < bodies.size() && is_stepping_; ++j) {
            if (j != i) foresee(i, j);
        }
    }

    [[nodiscard]] interval touching(const body& a, const body& b) const {
        interval when{-inf<exact>, inf<exact>, false};
        for (glm::length_t k = 0; k < axes; ++k) {
            const exact shift = a.velocity[k] * (now_ - a.since) - b.velocity[k] * (now_ - b.since);
            exact least = b.low[k] - a.high[k] - shift;
            exact most = b.high[k] - a.low[k] - shift;
            if (-slack_ < least && least < slack_) least = 0;
            if (-slack_ < most && most < slack_) most = 0;
            const exact speed = dt_ > 0 ? a.velocity[k] - b.velocity[k] : 0;
            if (speed == 0 && (least > 0 || most < 0)) return {inf<exact>, -inf<exact>, false};
            if (speed == 0) continue;
            when.enter = std::max(when.enter, (speed > 0 ? least : most) / speed);
            when.leave = std::min(when.leave, (speed > 0 ? most : least) / speed);
            if (least < most && (speed > 0 ? most : least) == 0) when.only_leaves = true;
        }
        return when;
    }

    /// Works out the next begin or separation of a pair in this step.
    void foresee(std::size_t i, std::size_t j) {
        const body& a = bodies[i];
        const body& b = bodies[j];
        if (a.is_static() && b.is_static()) return;
        const pair sides = std::minmax(i, j);
        const auto [enter, leave, only_leaves] = touching(a, b);
        const auto is_notified = [&] {
            const auto verdict = onager::evaluate(a.filter, b.filter, Rule{});
            return verdict.a_notified || verdict.b_notified;
        };
        due_.erase(sides);
        if (const auto found = open_.find(sides); found != open_.end()) {
            touch& state = found->second;
            const bool is_apart = enter > 0 || leave < 0;
            if (!is_notified()) state.reasons |= bit(separation::filtered);
            if (state.must_end || is_apart || !is_notified()) {
                if (is_apart) state.reasons |= bit(separation::parted);
                due_[sides] = {now_, rank::edited_apart};
            } else if (now_ + leave < dt_) {
                due_[sides] = {now_ + leave, rank::moves_apart};
            }
        } else if (enter <= leave && now_ + enter <= dt_ && leave >= 0 && !only_leaves &&
                   a.takes_part() && b.takes_part() && is_notified()) {
            due_[sides] = {now_ + std::max(enter, exact{0}), rank::touches};
        }
    }

    void take(const pair& sides, char what, const contact& c) {
        // An edit that ends a contact may count even if another undoes it before the report.
        if (what == '-' && (open_.at(sides).reasons & bit(c.reason)) != 0 &&
            std::abs(static_cast<exact>(c.time) - now_) <= slack_) {
            due_[sides] = {now_, rank::edited_apart};
        }
        REQUIRE(due_.count(sides) == 1);
        const event next = due_[sides];
        REQUIRE((next.order == rank::touches) == (what == '+'));
        REQUIRE(std::abs(static_cast<exact>(c.time) - next.time) <= slack_);
        for (const auto& [others, other] : due_) {
            const bool ties = slack_ == 0 || other.order == rank::edited_apart;
            if (other.time < next.time - slack_ ||
                (ties && other.time <= next.time && other.order < next.order)) {
                const std::string overdue = describe(others);
                FAIL("passed over ", overdue);
            }
        }
        now_ = std::max(now_, next.time);
        if (what == '+') {
            check_normal(bodies[place_of(c.a)], bodies[place_of(c.b)], c);
            open_[sides] = {c.normal, 0, false, 0, false, false};
        } else {
            const unsigned moved = next.order == rank::moves_apart ? bit(separation::parted) : 0;
            REQUIRE(((open_[sides].reasons | moved) & bit(c.reason)) != 0);
            open_.erase(sides);
            due_.erase(sides);
            if (moved != 0) return;
        }
        foresee(sides.first, sides.second);
    }

    /// The normal must be a shortest way out, which for boxes that only touch is where they do.
    void check_normal(body a, body b, const contact& c) const {
        advance(a);
        advance(b);
        exact least = inf<exact>;
        exact depth = 0;
        exact approach = 0;
        for (glm::length_t k = 0; k < axes; ++k) {
            least = std::min({least, b.high[k] - a.low[k], a.high[k] - b.low[k]});
            if (c.normal[k] != 0)
                depth = c.normal[k] > 0 ? b.high[k] - a.low[k] : a.high[k] - b.low[k];
            approach += static_cast<exact>(c.normal[k]) * (b.velocity[k] - a.velocity[k]);
        }
        REQUIRE(glm::length(c.normal) == 1);
        REQUIRE(depth - least <= slack_);
        REQUIRE(std::abs(static_cast<exact>(c.depth) - depth) <= slack_);
        REQUIRE(std::abs(static_cast<exact>(c.approach_speed) - std::max(approach, exact{0})) <=
                slack_);
    }

    std::map<pair, touch> open_;
    std::map<pair, event> due_;
    exact slack_;
    exact now_ = 0;
    exact dt_ = 0;
    bool is_stepping_ = false;
    bool is_about_newcomer_ = false;
};

} // namespace test
