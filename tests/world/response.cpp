#include "stage.hpp"

#include <onager/ballistics.hpp>

namespace {

using namespace test;
using glm::vec2;
using onager::body_id;

void lay_floor(stage& w, int tiles, float size, vec2 from = {}) {
    for (int i = 0; i < tiles; ++i) {
        const auto edge = [&](int n) { return from.x + size * static_cast<float>(n); };
        w.wall('t', box(edge(i), from.y - size, edge(i + 1), from.y));
    }
}

TEST_CASE("a body flies on the exact parabola, so a launch lands") {
    stage w;
    w.set_gravity(9.8F);
    const auto shot = onager::launch_in_time(vec2{0, 0}, {20, 5}, 2, 9.8F);
    const body_id ball = w.mover('b', box(-1, -1, 1, 1), shot->velocity);
    w.run(tick, 120);
    CHECK(close_to(w.box(ball).center(), {20, 5}, 1e-5));
    CHECK(close_to(w.velocity(ball), {10, -7.3}, 1e-5));
}

TEST_CASE("a body at rest stays exactly so, with one begin, and the floor bears its weight") {
    for (const float height : {0.F, 0.1F, -777.7F, 30000.F}) {
        for (const float dt : {tick, 0.001F}) {
            stage w;
            w.set_gravity(10);
            w.wall('f', box(-5, height - 1, 5, height));
            body2 crate{box(0, height, 1, height + 1), {}, {}, 'c'};
            crate.mass = 3;
            crate.restitution = 0.9F;
            const body_id id = w.add(crate);
            CHECK(w.run(dt, 50) == "+cf");
            CHECK(w.box(id) == crate.box);
            CHECK(w.velocity(id) == vec2{0, 0});
            CHECK(w.tag(w.ground(id)) == 'f');
            CHECK(static_cast<double>((*w.contacts().begin()).impulse) ==
                  about(30 * static_cast<double>(dt), 1e-6));
        }
    }
}

TEST_CASE("a bounce gives back its share of the speed, and bouncing ends") {
    stage w;
    w.wall('f', box(-5, -1, 500, 0));
    body2 ball{box(0, 2, 1, 3), {3, -4}, {}, 'b'};
    ball.restitution = 0.5F;
    const body_id id = w.add(ball);
    CHECK(w.run() == "+bf -bf");
    CHECK(w.box(id) == box(3, 1, 4, 2));
    CHECK(w.velocity(id) == vec2{3, 2});
    w.set_gravity(10);
    w.run(tick, 200);
    CHECK(w.run(tick, 100).empty());
    CHECK(w.box(id).min.y == 0);
    CHECK(w.velocity(id) == vec2{3, 0});
}

TEST_CASE("a grenade follows the world's own prediction of its bounces") {
    stage w;
    w.set_gravity(10);
    lay_floor(w, 100, 1);
    w.wall('w', box(12, 0, 13, 20));
    w.wall('x', box(5, 0, 6, 20), {2});
    const box2 shape = box(-0.1F, -0.1F, 0.1F, 0.1F);
    const onager::trajectory<vec2> path{{1, 1}, {9, 8}, {0, -10}};
    onager::bounce<vec2> bounces[4];
    const auto outcome = w.predict_bounces(path, 2.5F, {0.6, 0.2}, bounces, shape, 1);
    REQUIRE(outcome->written == 2);
    CHECK(w.tag(w.body_at(bounces[0].index)) == 'w');
    CHECK(w.tag(w.body_at(bounces[1].index)) == 't');
    CHECK(!w.body_at(102));

    body2 grenade{onager::translate(shape, path.origin), path.velocity, {4, 1}};
    grenade.restitution = 0.6F;
    grenade.friction = 0.2F;
    const body_id id = w.add(grenade);
    w.run(tick, 150);
    CHECK(glm::distance(w.box(id).center(), outcome->position) < 0.005F);
}

TEST_CASE("a throw is predicted through slides and falls, with the bodies' own surfaces") {
    draws draw{5};
    for (int i = 0; i < 20; ++i) {
        CAPTURE(i);
        stage w;
        w.set_gravity(10);
        body2 ledge = body2::wall(box(-9, 1, 4, 2));
        ledge.friction = 0.15F;
        w.add(ledge);
        body2 back = body2::wall(box(12, 0, 13, 20));
        back.restitution = 0.5F;
        w.add(back);
        lay_floor(w, 12, 1);

        const box2 shape = box(-0.1F, -0.1F, 0.1F, 0.1F);
        const onager::trajectory<vec2> path{{0, 2.2F}, {draw.between(1, 9), 0}, {0, -10}};
        const auto outcome = w.predict_throw(path, 3, {0, 0.1}, {}, shape);
        body2 grenade{onager::translate(shape, path.origin), path.velocity};
        grenade.friction = 0.1F;
        const body_id id = w.add(grenade);
        w.run(1.F / 256, 3 * 256);
        CHECK(glm::distance(w.box(id).center(), outcome->position) < 0.05F);
    }
}

TEST_CASE("friction stops a slide in the textbook distance, and `stop` at once") {
    stage w;
    w.set_gravity(10);
    lay_floor(w, 30, 1);
    body2 crate{box(0, 0, 1, 1), {10, 0}};
    crate.friction = 0.5F;
    const body_id slider = w.add(crate);
    w.wall('w', box(10, 5, 11, 30));
    body2 arrow{box(0, 20, 1, 20.25F), {90, 0}};
    arrow.response = onager::response::stop;
    const body_id stuck = w.add(arrow);
    w.run(tick, 200);
    CHECK(static_cast<double>(w.box(slider).min.x) == about(10, 0.01));
    CHECK(w.velocity(slider) == vec2{0, 0});
    CHECK(w.box(stuck).max.x == 10);
    CHECK(static_cast<double>(w.box(stuck).min.y) == about(19.95, 1e-4));
    CHECK(w.velocity(stuck) == vec2{0, 0});
}

TEST_CASE("nothing snags on the seams of a floor, and every tile's normal is up") {
    draws random{1};
    for (int round = 0; round < 200; ++round) {
        stage w;
        w.set_gravity(30);
        const auto size = static_cast<float>(round % 2 == 0 ? 1 : random.decades(-1, 1.5));
        const auto origin = round % 2 == 0 ? vec2{} : random.vector<vec2>(-1000, 1000);
        lay_floor(w, 60, size, origin);
        const float width = round % 5 == 0 ? 0 : size * (round % 3 == 0 ? 1 : 0.7F);
        const float speed = size * static_cast<float>(round % 4 == 0 ? 15 : random.between(1, 40));
        const vec2 low = origin + vec2{size, round % 7 == 0 ? 0.2F : 0};
        const body_id hero = w.mover('h', {low, low + width}, {speed, 0});
        w.on_begin = [](const contact2& c) { CHECK(c.normal == vec2{0, 1}); };
        w.run(tick, 60);
        CHECK(w.velocity(hero) == vec2{speed, 0});
        CHECK(w.box(hero).min.y == origin.y);
        CHECK(static_cast<double>(w.box(hero).min.x) ==
              about(static_cast<double>(low.x + speed), 1e-2));
    }
}

TEST_CASE("a platform carries its rider to and fro, up and down, without a flicker") {
    draws random{2};
    for (int round = 0; round < 50; ++round) {
        stage w;
        w.set_gravity(10);
        const auto at = random.vector<vec2>(-500, 500);
        const body_id lift = w.platform('p', {at - vec2{3, 0.3F}, at + vec2{3, 0}}, {});
        const body_id rider = w.mover('r', {at, at + 0.9F});
        CHECK(w.run(tick) == "+rp");
        for (int leg = 0; leg < 10; ++leg) {
            w.set_velocity(lift, random.vector<vec2>(-6, 6));
            CHECK(w.run(tick, 15).empty());
            CHECK(w.box(rider).min.y == w.box(lift).max.y);
            CHECK(std::abs(w.box(rider).min.x - w.box(lift).center().x) < 0.01F);
            CHECK(w.ground(rider) == lift);
        }
    }
}

TEST_CASE("a walk over a raft of platforms does not snag") {
    stage w;
    w.set_gravity(10);
    for (int i = 0; i < 20; ++i) {
        w.platform('p', box(static_cast<float>(i), 99.3F, static_cast<float>(i + 1), 100.1F),
                   {0.7F, 1.3F});
    }
    const body_id hero = w.mover('h', box(0.1F, 100.1F, 0.8F, 101), {5, 0});
    w.on_begin = [](const contact2& c) { CHECK((c.a.tag != 'h' || c.normal == vec2{0, 1})); };
    w.run(tick, 180);
    CHECK(w.velocity(hero).x == 5);
    CHECK(static_cast<double>(w.box(hero).min.x) == about(0.1 + 3 * 5.7, 1e-4));
}

TEST_CASE("a conveyor carries, once, however many of its tiles are underfoot") {
    stage w;
    w.set_gravity(10);
    lay_floor(w, 20, 0.5F);
    const body_id crate = w.mover('c', box(0, 0, 1.2F, 1));
    w.on_pre_solve = [](contact2& c) { c.surface_velocity = {2, 0}; };
    w.run(tick, 120);
    CHECK(static_cast<double>(w.box(crate).min.x) == about(4, 1e-5));
}

TEST_CASE("a platform pushes at any speed, and what it crushes stays out of the wall") {
    for (const float speed : {1.F, 7.7F, 400.F}) {
        stage w;
        w.wall('w', box(10, -5, 11, 5));
        const body_id ram = w.platform('p', box(-20, 0, 0, 1), {speed, 0});
        const body_id crate = w.mover('c', box(1, 0, 2, 1));
        while (w.box(ram).max.x < 12) {
            REQUIRE(w.step(tick));
            const float front = w.box(ram).max.x;
            CHECK(w.box(crate).min.x ==
                  doctest::Approx(static_cast<double>(std::fmin(std::fmax(front, 1.F), 9.F))));
            CHECK(w.box(crate).max.x <= 10);
        }
        CHECK(w.box(crate) == box(9, 0, 10, 1));
        CHECK(w.story == "+cp +cw +pw");
    }
}

TEST_CASE("two dynamic bodies keep their momentum, and with full restitution their energy") {
    for (const float restitution : {0.F, 1.F}) {
        stage w;
        body2 heavy{box(0, 0, 1, 1), {4, 0}, {}, 'h'};
        heavy.mass = 3;
        heavy.restitution = restitution;
        const body_id a = w.add(heavy);
        const body_id b = w.mover('l', box(3, 0, 4, 1));
        CHECK(w.run() == (restitution == 0 ? "+hl" : "+hl -hl"));
        CHECK(w.velocity(a).x == 3 - restitution);
        CHECK(w.velocity(b).x == 3 + 3 * restitution);
        CHECK(w.box(b).min.x == 4.5F + 1.5F * restitution);
        CHECK(w.events()[0].impulse == 3 + 3 * restitution);
    }
}

TEST_CASE("a row of bodies shares momentum without overlapping") {
    stage w;
    const body_id ids[]{w.mover('a', box(0, 0, 1, 1), {9, 0}), w.mover('b', box(1.01F, 0, 2, 1)),
                        w.mover('c', box(2.01F, 0, 3, 1))};
    for (int i = 0; i < 60; ++i) {
        REQUIRE(w.step(tick));
        CHECK(w.box(ids[0]).max.x <= w.box(ids[1]).min.x);
        CHECK(w.box(ids[1]).max.x <= w.box(ids[2]).min.x);
        CHECK(static_cast<double>(w.velocity(ids[0]).x + w.velocity(ids[1]).x +
                                  w.velocity(ids[2]).x) == about(9, 1e-5));
    }
    CHECK(static_cast<double>(w.velocity(ids[2]).x) == about(3, 1e-4));
}

TEST_CASE("a short stack rests, in whatever order it was added") {
    for (const float first : {0.F, 1.F, 2.F}) {
        stage w;
        w.set_gravity(10);
        w.wall('f', box(-5, -1, 5, 0));
        for (const float level : {first, std::fmod(first + 2, 3.F), std::fmod(first + 1, 3.F)}) {
            w.mover('c', box(0, level, 1, level + 1));
        }
        w.run(tick);
        CHECK(w.run(tick, 100).empty());
        for (const body_id id : w.bodies()) {
            CHECK(w.box(id).min.y == std::round(w.box(id).min.y));
            CHECK(w.velocity(id) == vec2{0, 0});
        }
    }
}

TEST_CASE("bodies that start overlapped are pushed out the short way") {
    stage w;
    lay_floor(w, 10, 1);
    const body_id sunk = w.mover('s', box(2.125F, -0.25F, 3.125F, 0.75F));
    const body_id left = w.mover('a', box(0, 10, 2, 12));
    const body_id right = w.mover('b', box(1.5F, 10, 3.5F, 12));
    w.run(0);
    CHECK(w.box(sunk).min.y == -0.25F);
    w.run(tick);
    CHECK(w.box(sunk) == box(2.125F, 0, 3.125F, 1));
    CHECK(w.box(left) == box(-0.25F, 10, 1.75F, 12));
    CHECK(w.box(right) == box(1.75F, 10, 3.75F, 12));
    CHECK(w.velocity(left) == vec2{0, 0});
}

TEST_CASE("a body that uses up its iterations stops where it last bounced") {
    stage w;
    w.wall('l', box(-1, 0, 0, 1));
    w.wall('r', box(3, 0, 4, 1));
    body2 ball{box(1, 0, 2, 1), {1e6F, 0}, {}, 'b'};
    ball.restitution = 1;
    const body_id id = w.add(ball);
    w.set_iteration_limit(3);
    CHECK(w.run() == "+br -br +bl -bl +br");
    CHECK(w.box(id) == box(2, 0, 3, 1));
    CHECK(w.velocity(id) == vec2{-1e6F, 0});
}

TEST_CASE("a point does not pass a flat wall or its seam, at any speed") {
    for (const float x : {0.F, 3.F, -1e-3F, 12345.F}) {
        for (const float speed : {1.F, 1e4F, 1e20F, 3e38F}) {
            stage w;
            w.wall('a', box(x, -1, x, 0));
            w.wall('b', box(x, 0, x, 1));
            const body_id point = w.mover('p', box(x - 1, 0, x - 1, 0));
            for (int i = 0; i < 5; ++i) {
                w.set_velocity(point, {speed, 0});
                w.run();
                CHECK(w.box(point).max.x < x);
                CHECK(static_cast<double>(w.box(point).min.x) ==
                      about(static_cast<double>(x), 1e-6));
            }
        }
    }
}

} // namespace
