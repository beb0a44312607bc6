// A minute of a crowded room at 60 Hz, with everything that a game does to its world.
#include "hashes.hpp"

#include <onager/world.hpp>

namespace hashes {

template <class V>
void feed(digest& hash, const onager::contact<V>& c) {
    hash.add(c.a.id.value(), c.b.id.value(), c.normal, c.time, c.depth, c.impulse, c.reason);
}

namespace {

constexpr int steps = 3600;
constexpr std::size_t crowd = 24;

/// The six or four sides of the room, and some ledges.
template <class V>
std::vector<onager::aabb<V>> walls_of(int reach, draws<V>& draw) {
    using T = typename V::value_type;
    auto walls = draw.many(12, [&] { return draw.box(reach, 4); });
    for (glm::length_t axis = 0; axis < V::length(); ++axis) {
        onager::aabb<V> side{V(static_cast<T>(-reach - 9)), V(static_cast<T>(reach + 9))};
        side.max[axis] = static_cast<T>(-reach - 4);
        walls.push_back(side);
        walls.push_back({-side.max, -side.min});
    }
    return walls;
}

template <class V>
onager::body<V> any_body(int reach, draws<V>& draw) {
    onager::body<V> b;
    b.box = draw.box(reach, 3);
    b.velocity = draw.vector(-30, 30);
    b.filter = {1U << draw.below(2), 1 | draw.below(4), 3};
    b.mass = draw.between(1, 9);
    b.restitution = draw.between(0, 1);
    b.friction = draw.between(0, 1) / 2;
    if (draw.below(10) == 0) b.response = onager::response::stop;
    if (draw.below(20) == 0) b.kind = onager::body_kind::kinematic;
    return b;
}

template <class V>
void play(section<V> of) {
    using T = typename V::value_type;
    const int reach = V::length() == 2 ? 12 : 5;
    draws<V> draw;
    digest& contacts = of["world contacts"];
    digest& bodies = of["world bodies"];
    digest& slides = of["move_and_slide"];

    onager::world<V> world;
    world.set_gravity(draw.vector(-9, 9));
    const auto walls = walls_of(reach, draw);
    for (const onager::aabb<V>& wall : walls) {
        world.add(onager::body<V>::wall(wall));
    }
    auto ids = draw.many(crowd, [&] { return world.add(any_body(reach, draw)); });
    const auto anyone = [&]() -> onager::body_id& { return ids[draw.below(crowd)]; };

    // Handlers draw too, so a single event out of order changes all that follows.
    world.on_begin = [&](const onager::contact<V>& c) {
        contacts.add(c);
        return draw.below(16) != 0;
    };
    world.on_post_solve = [&](const onager::contact<V>& c) { contacts.add(c); };
    world.on_separate = [&](const onager::contact<V>& c) {
        contacts.add(c);
        if (draw.below(32) != 0) return;
        const onager::body_id kicked = anyone();
        world.set_velocity(kicked, draw.vector(-60, 60));
    };

    for (int step = 1; step <= steps; ++step) {
        if (step % 10 == 0) {
            onager::body_id& replaced = anyone();
            world.remove(replaced);
            replaced = world.add(any_body(reach, draw));
        }
        if (step % 600 == 0) world.set_gravity(draw.vector(-9, 9));
        bodies.add(world.step(T{1} / 60));
        for (const onager::body_id id : ids) {
            bodies.add(world.box(id), world.velocity(id));
        }

        const onager::aabb<V> walker = draw.box(reach, 2);
        if (const auto moved = move_and_slide(walker, draw.vector(-20, 20), walls)) {
            slides.add(moved->box, moved->stop_count);
        }
    }
}

} // namespace

void replay(digests& out) {
    play(section<glm::vec2>{out});
    play(section<glm::dvec3>{out});
}

} // namespace hashes
