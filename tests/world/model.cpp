// Random edits, in callbacks and between steps, with every event held to a reference.
#include "reference.hpp"
#include "room.hpp"

using namespace test;
using onager::body_kind;

namespace {

/// On the lattice, corners are whole and speeds are 0 or 4, so times are exact and often tie.
enum class coordinates { lattice, general };

/// Makes each call on a world and on the reference. It vetoes every response.
template <class V, class Rule>
class trial {
public:
    trial(std::uint64_t seed, coordinates kind, int count)
        : draw_{seed}, is_lattice_{kind == coordinates::lattice}, model_{is_lattice_ ? 0 : 1e-9L},
          width_{static_cast<int>(4 * std::pow(count, 1.0 / V::length()))} {
        world_.on_begin = [this](const contact& c) { return hear('+', c); };
        world_.on_pre_solve = [this](const contact& c) { return hear('~', c), false; };
        world_.on_post_solve = [this](const contact& c) { hear('=', c); };
        world_.on_separate = [this](const contact& c) { hear('-', c); };
        for (int i = 0; i < count; ++i)
            add();
    }

    /// Gives the number of begins and separations.
    std::size_t run(int steps) {
        std::size_t count = 0;
        for (int i = 0; i < steps; ++i) {
            CAPTURE(i);
            while (!one_in(draw_, 3))
                edit(any_body(), false);
            const double dt = one_in(draw_, 8) ? 0 : 0.25 * (1 << draw_.integer(0, 3));
            heard_.clear();
            edits_left_ = 40;
            model_.start_step(static_cast<exact>(dt));
            REQUIRE(world_.step(dt).error() == onager::error::none);
            model_.end_step();
            for (std::size_t body = 0; body < model_.bodies.size(); ++body)
                check_body(body);
            check_events();
            count += heard_.size();
        }
        return count;
    }

private:
    using contact = onager::contact<V>;

    std::size_t any_body() { return draw_.bits() % model_.bodies.size(); }

    V any_vector(int low, int high) {
        return is_lattice_ ? draw_.grid_point<V>(low, high) : draw_.vector<V>(low, high);
    }

    onager::aabb<V> any_box() {
        const V low = any_vector(0, width_);
        const double stretch = one_in(draw_, 40) ? 8 : 1;
        return {low, low + any_vector(0, 3) * stretch};
    }

    V any_velocity() {
        if (one_in(draw_, 6)) return V(0);
        return any_vector(-1, 1) * (!is_lattice_ && one_in(draw_, 10) ? 40.0 : 4.0);
    }

    /// A pair that responds is always notified, so that it can be vetoed.
    onager::filter<> any_filter() {
        const int told = draw_.integer(0, 15) | draw_.integer(0, 15);
        const int category = 1 << draw_.integer(0, 3);
        const int group = one_in(draw_, 4) ? draw_.integer(-2, 2) : 0;
        if constexpr (std::is_same_v<Rule, onager::rules::box2d>) return {category, told, 0, group};
        const bool may_respond = std::is_same_v<Rule, onager::rules::standard> && !is_lattice_;
        return {category, may_respond ? told & draw_.integer(0, 15) : 0, told, std::min(group, 0)};
    }

    void add() {
        onager::body<V> b{any_box(), V(0), any_filter(), model_.bodies.size(), body_kind::fixed};
        if (one_in(draw_, 2)) {
            // At a corner, a pair that responds makes no contact, even if it would be vetoed.
            const bool would_respond = std::is_same_v<Rule, onager::rules::box2d> && is_lattice_;
            b.kind = would_respond || one_in(draw_, 3) ? body_kind::kinematic : body_kind::dynamic;
            b.velocity = any_velocity();
        }
        model_.add(world_.add(b), b);
    }

    void edit(std::size_t i, bool is_in_step) {
        const auto [id, exists] = std::pair{model_.bodies[i].id, model_.bodies[i].exists};
        const auto expect = [was_there = exists](onager::edit_result outcome) {
            REQUIRE(outcome.error() ==
                    (was_there ? onager::error::none : onager::error::no_such_body));
        };
        // If a body stops or comes back just as it parts, rounding says whether it still touches.
        const bool is_parting =
            is_in_step && !heard_.empty() && heard_.back().reason != onager::separation::none;
        // A path that starts in the middle of a step has rounded times, so the lattice has none.
        switch (draw_.integer(0, is_lattice_ && is_in_step ? 1 : 7)) {
        case 0:
            expect(world_.remove(id));
            REQUIRE(world_.remove(id).error() == onager::error::no_such_body);
            return model_.remove(i);
        case 1:
            expect(world_.set_enabled(id, false));
            return model_.set_enabled(i, false);
        case 2:
            if (is_parting) return;
            expect(world_.set_enabled(id, true));
            return model_.set_enabled(i, true);
        case 3: {
            const onager::filter<> masks = any_filter();
            expect(world_.set_filter(id, masks));
            return model_.set_filter(i, masks);
        }
        case 4: {
            const onager::aabb<V> box = any_box();
            expect(world_.teleport(id, box));
            return model_.teleport(i, box);
        }
        case 5: {
            const V velocity = model_.bodies[i].is_static() ? V(0) : any_velocity();
            if (velocity == V(0) && is_parting) return;
            expect(world_.set_velocity(id, velocity));
            return model_.set_velocity(i, velocity);
        }
        default:
            add();
        }
    }

    bool hear(char what, const contact& c) {
        model_.hear(what, c);
        if (what == '+' || what == '-') heard_.push_back(c);
        for (const std::size_t i : {place_of(c.a), place_of(c.b), any_body()})
            check_body(i);
        while (one_in(draw_, calm_) && edits_left_-- > 0)
            edit(one_in(draw_, 3)   ? any_body()
                 : one_in(draw_, 2) ? place_of(c.a)
                                    : place_of(c.b),
                 true);
        const bool is_ignored = what == '+' && one_in(draw_, 5);
        if (is_ignored) model_.ignore(c);
        return !is_ignored;
    }

    void check_body(std::size_t i) const {
        const auto& b = model_.bodies[i];
        CAPTURE(i);
        REQUIRE(world_.contains(b.id) == b.exists);
        if (!b.exists) return;
        REQUIRE(world_.is_enabled(b.id) == b.is_enabled);
        REQUIRE(model_.is_at(i, world_.box(b.id)));
    }

    void check_events() const {
        const auto events = world_.events();
        const auto are_same = [](const contact& x, const contact& y) {
            return x.a.id == y.a.id && x.b.id == y.b.id && x.time == y.time && x.reason == y.reason;
        };
        REQUIRE(std::equal(events.begin(), events.end(), heard_.begin(), heard_.end(), are_same));
    }

    draws draw_;
    bool is_lattice_;
    onager::world<V, Rule> world_;
    reference<V, Rule> model_;
    std::vector<contact> heard_;
    int width_;
    int calm_ = draw_.integer(2, 12);
    int edits_left_ = 0;
};

using flat = trial<glm::dvec2, onager::rules::standard>;
using deep = trial<glm::dvec3, onager::rules::box2d>;
using shared = trial<glm::dvec2, onager::rules::shared_bits>;

template <class Trial>
void compare(coordinates kind, std::uint64_t seeds, int bodies, int steps) {
    std::size_t events = 0;
    for_each_seed(seeds, [&](std::uint64_t seed) {
        events += Trial{seed, kind, bodies}.run(steps);
    });
    CHECK(events > 10);
}

} // namespace

TYPE_TO_STRING(flat);
TYPE_TO_STRING(deep);
TYPE_TO_STRING(shared);

TEST_CASE_TEMPLATE("events match the reference where times tie", Trial, flat, deep, shared) {
    compare<Trial>(coordinates::lattice, 4, 20, 8);
}

TEST_CASE_TEMPLATE("events match the reference under every edit", Trial, flat, deep, shared) {
    compare<Trial>(coordinates::general, 4, 20, 8);
}

TEST_CASE_TEMPLATE("events match the reference in a crowd", Trial, flat, deep) {
    compare<Trial>(coordinates::general, 1, 400, 3);
}
