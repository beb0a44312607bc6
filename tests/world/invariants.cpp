// What must hold of bodies that respond, whatever the scene.
#include "room.hpp"

#include <algorithm>

using namespace test;
using onager::body_id;

namespace {

constexpr float tick = 1.F / 60;

float any_step(draws& draw) {
    return one_in(draw, 4) ? static_cast<float>(draw.decades(-4, 0)) : tick;
}

template <class V>
V up() {
    V unit(0);
    unit.y = 1;
    return unit;
}

template <class V>
onager::body<V> any_body(draws& draw, const room<V>& place) {
    onager::body<V> b{place.any_box(draw), place.any_velocity(draw)};
    b.mass = static_cast<float>(draw.decades(-2, 2));
    b.restitution = std::clamp(static_cast<float>(draw.between(-1, 1.3)), 0.F, 1.F);
    b.friction = std::max(static_cast<float>(draw.between(-1, 1.5)), 0.F);
    return b;
}

/// Adds up to `count` bodies that `make` gives, leaving out those that touch another.
template <class V, class Make>
std::vector<body_id> scatter(onager::world<V>& world, int count, Make make) {
    std::vector<body_id> ids;
    for (int i = 0; i < count; ++i) {
        const onager::body<V> b = make();
        bool is_free = true;
        world.overlapping(b.box, [&](body_id) { is_free = false; });
        if (is_free) ids.push_back(world.add(b));
    }
    return ids;
}

/// A room full of everything, whose callbacks veto and edit at random.
template <class V>
struct riot {
    using contact = onager::contact<V>;
    static constexpr std::uint64_t mover = 1; // The tag of all but static bodies.

    draws draw;
    room<V> place{draw};
    onager::world<V> world;
    ledger<V> book;
    std::vector<onager::aabb<V>> pillars;
    std::vector<body_id> ids;
    std::vector<body_id> placed; ///< By an edit in this step, so perhaps in a pillar.
    std::vector<float> history;
    int calm = draw.integer(3, 60);

    explicit riot(std::uint64_t seed) : draw{seed} {
        place.build_in(world);
        for (int i = draw.integer(0, 4); i > 0; --i) {
            pillars.push_back(place.any_box(draw, 1));
            world.add(onager::body<V>::wall(pillars.back()));
        }
        for (int i = draw.integer(2, 16); i > 0; --i)
            add();
        if (!one_in(draw, 4)) world.set_gravity(place.any_velocity(draw, 3));
        if (one_in(draw, 5)) world.set_iteration_limit(static_cast<unsigned>(draw.integer(1, 4)));
    }

    void add() {
        onager::body<V> b = any_body(draw, place);
        if (one_in(draw, 8)) b.response = onager::response::stop;
        if (one_in(draw, 8)) b.gravity_scale = static_cast<float>(draw.integer(-2, 2));
        if (one_in(draw, 5)) b = onager::body<V>::platform(b.box, place.any_velocity(draw, 2));
        b.tag = mover;
        b.filter = any_filter();
        ids.push_back(world.add(b));
        placed.push_back(ids.back());
    }

    /// Each is stopped by the walls.
    onager::filter<> any_filter() {
        if (!one_in(draw, 3)) return {2};
        return {2 << draw.integer(0, 1), draw.integer(0, 7) | 1, draw.integer(0, 7)};
    }

    void edit(body_id id) {
        switch (draw.integer(0, 7)) {
        case 0:
            return add();
        case 1:
            return void(world.remove(id));
        case 2:
            return void(world.set_filter(id, any_filter()));
        case 3:
            world.teleport(id, place.any_box(draw));
            return placed.push_back(id);
        case 4:
            world.set_enabled(id, !one_in(draw, 3));
            return placed.push_back(id);
        default:
            world.set_velocity(id, place.any_velocity(draw));
        }
    }

    void check_place(body_id id) const {
        if (!world.contains(id) || !world.is_enabled(id)) return;
        const onager::body<V> b = world.get(id);
        REQUIRE(std::isfinite(glm::dot(b.velocity + b.box.min + b.box.max, V(1))));
        if (b.kind != onager::body_kind::dynamic) return;
        CAPTURE(id.index());
        REQUIRE(glm::min(b.box.min, place.inside.min) == place.inside.min);
        REQUIRE(glm::max(b.box.max, place.inside.max) == place.inside.max);
        if (std::count(placed.begin(), placed.end(), id) != 0) return;
        for (const auto& pillar : pillars)
            REQUIRE(depth_of(b.box, pillar) <= 0);
    }

    bool hear(char what, contact& c) {
        book.note(world, what, c);
        history.insert(history.end(), {static_cast<float>(c.a.id.index()), c.time, c.impulse});
        if (one_in(draw, calm)) edit(one_in(draw, 2) ? c.a.id : any_of(draw, ids));
        if (what == '~' && one_in(draw, calm)) c.surface_velocity = place.any_velocity(draw, 2);
        const bool is_vetoed = c.b.tag == mover && one_in(draw, calm);
        if (is_vetoed && what == '+') book.ignore(c);
        return !is_vetoed;
    }

    void step(float dt) {
        world.on_begin = [this](contact& c) { return hear('+', c); };
        world.on_pre_solve = [this](contact& c) { return hear('~', c); };
        world.on_post_solve = [this](contact& c) { hear('=', c); };
        world.on_separate = [this](contact& c) { hear('-', c); };
        book.start_step(dt);
        REQUIRE(world.step(dt).error() == onager::error::none);
    }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            CAPTURE(i);
            if (one_in(draw, 3)) edit(any_of(draw, ids));
            placed.clear();
            step(any_step(draw));
            for (const body_id id : ids) {
                check_place(id);
                if (const auto box = world.try_box(id)) history.push_back(glm::length(box->min));
            }
        }
    }
};

/// Steps, and gives how far rounding may have put one mover inside another: a few last places of a
/// coordinate, and of the time at the greatest speed.
template <class V>
double step_with_rounding(onager::world<V>& world, const std::vector<body_id>& ids, float dt) {
    float reach = 0;
    const auto measure = [&] {
        for (const body_id id : ids)
            reach = std::max(reach,
                             glm::length(world.box(id).max) + glm::length(world.velocity(id)) * dt);
    };
    measure();
    REQUIRE(world.step(dt));
    measure();
    return 1e-6 * static_cast<double>(reach);
}

} // namespace

TEST_CASE_TEMPLATE("nothing leaves a room or enters a pillar", V, glm::vec2, glm::vec3) {
    for_each_seed(4, [](std::uint64_t seed) {
        riot<V> scene{seed};
        scene.run(20);
        scene.calm = 1 << 30;
        for (const body_id id : scene.ids)
            scene.world.remove(id);
        scene.step(0);
        REQUIRE(scene.book.open_count() == 0);
    });
}

TEST_CASE_TEMPLATE("the same calls, and a copy, give the same bits", V, glm::vec2, glm::vec3) {
    for_each_seed(1, [](std::uint64_t seed) {
        riot<V> first{seed};
        riot<V> second{seed};
        first.run(6);
        riot<V> copy = first;
        first.run(6);
        copy.run(6);
        second.run(12);
        REQUIRE(first.history == second.history);
        REQUIRE(first.history == copy.history);
    });
}

TEST_CASE_TEMPLATE("dynamic bodies stay out of each other", V, glm::vec2, glm::vec3) {
    for_each_seed(3, [](std::uint64_t seed) {
        draws draw{seed};
        const room<V> place{draw};
        onager::world<V> world;
        place.build_in(world);
        world.set_gravity(place.any_velocity(draw, 3));
        const auto ids = scatter(world, 16, [&] { return any_body(draw, place); });
        for (int i = 0; i < 20; ++i) {
            CAPTURE(i);
            const double rounding = step_with_rounding(world, ids, any_step(draw));
            for (std::size_t a = 0; a < ids.size(); ++a) {
                for (std::size_t b = 0; b < a; ++b)
                    REQUIRE(depth_of(world.box(ids[a]), world.box(ids[b])) <= rounding);
            }
        }
    });
}

TEST_CASE_TEMPLATE("bodies in a row keep their order around a piston", V, glm::vec2, glm::vec3) {
    for_each_seed(10, [](std::uint64_t seed) {
        draws draw{seed};
        const room<V> place{draw};
        onager::world<V> world;
        std::vector<body_id> ids;
        const int piston = draw.integer(0, 7);
        for (int i = 0; i < 6; ++i) {
            onager::body<V> b = any_body(draw, place);
            V low(0);
            low.x = static_cast<float>(i);
            V high(1);
            high.x = low.x + static_cast<float>(draw.between(0.05, 0.9));
            b.box = {place.at(low), place.at(high)};
            b.velocity = V(0);
            b.velocity.x = place.any_velocity(draw, 3.5).x;
            if (i == piston) b.kind = onager::body_kind::kinematic;
            ids.push_back(world.add(b));
        }
        for (int i = 0; i < 20; ++i) {
            CAPTURE(i);
            const double rounding = step_with_rounding(world, ids, any_step(draw));
            for (std::size_t k = 1; k < ids.size(); ++k)
                REQUIRE(static_cast<double>(world.box(ids[k - 1]).max.x -
                                            world.box(ids[k]).min.x) <= rounding);
        }
    });
}

TEST_CASE_TEMPLATE("collisions keep momentum and gain no energy", V, glm::vec2, glm::vec3) {
    using wide = glm::vec<V::length(), double>;
    for_each_seed(6, [](std::uint64_t seed) {
        draws draw{seed};
        const room<V> place{draw};
        onager::world<V> world;
        const auto ids = scatter(world, 30, [&] { return any_body(draw, place); });
        const auto total = [&](auto of) {
            decltype(of(wide{})) sum{};
            for (const body_id id : ids)
                sum += static_cast<double>(world.get(id).mass) * of(wide(world.velocity(id)));
            return sum;
        };
        const auto momentum = [&] { return total([](wide v) { return v; }); };
        const auto energy = [&] { return total([](wide v) { return glm::dot(v, v); }); };
        for (int i = 0; i < 10; ++i) {
            const wide momentum_before = momentum();
            const double energy_before = energy();
            const double scale = total([](wide v) { return glm::length(v); });
            REQUIRE(world.step(any_step(draw)));
            REQUIRE(glm::distance(momentum(), momentum_before) <= 1e-4 * scale);
            REQUIRE(energy() <= energy_before * (1 + 1e-4));
        }
    });
}

TEST_CASE_TEMPLATE("a short stack rests without jitter or flicker", V, glm::vec2, glm::vec3) {
    for_each_seed(4, [](std::uint64_t seed) {
        draws draw{seed};
        const room<V> place{draw};
        onager::world<V> world;
        world.set_gravity(up<V>() * place.unit * -static_cast<float>(draw.between(100, 400)));
        const bool rides = one_in(draw, 2);
        const V drift = draw.vector<V>(-2, 2) * place.unit;
        if (rides)
            world.add(onager::body<V>::platform(
                {place.at(-up<V>()), place.at(V(4) - up<V>() * 4.F)}, drift));
        if (!rides) place.build_in(world);
        std::vector<body_id> ids;
        for (int level = 0, height = draw.integer(1, 3); level < height; ++level) {
            onager::body<V> b = any_body(draw, place);
            const V low = V(1) + up<V>() * static_cast<float>(level - 1) + draw.vector<V>(0, 0.1);
            b.box = {place.at(low), place.at(low + draw.vector<V>(0.7, 0.9))};
            b.velocity = V(0);
            b.restitution *= 0.4F;
            ids.push_back(world.add(b));
        }
        CAPTURE(rides);
        CAPTURE(ids.size());
        for (int i = 0; i < 60; ++i)
            REQUIRE(world.step(tick));
        const onager::world<V> settled = world;
        for (int i = 0; i < 20; ++i) {
            REQUIRE(world.step(tick));
            REQUIRE(world.events().empty());
            for (const body_id id : ids) {
                REQUIRE(world.ground(id));
                REQUIRE(world.box(id).min.y == world.box(world.ground(id)).max.y);
                if (!rides) REQUIRE(world.box(id).min == settled.box(id).min);
            }
        }
    });
}
