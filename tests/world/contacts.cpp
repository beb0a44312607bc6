#include "stage.hpp"

#include <stdexcept>
#include <vector>

namespace {

using namespace test;
using glm::vec2;
using onager::body_id;
using onager::error;
using onager::separation;

TEST_CASE("a bullet hits only the nearer monster, whichever was added first") {
    stage w;
    const body_id far_one = w.mover('f', box(6, 0, 7, 1), {}, ghost);
    const body_id near_one = w.mover('n', box(3, 0, 4, 1), {}, ghost);
    w.mover('b', box(0, 0.4F, 0.2F, 0.6F), {10, 0}, ghost);
    int score = 0;
    w.on_begin = [&](const contact2& c) {
        ++score;
        w.remove(c.a.id);
        w.remove(c.b.id);
    };
    CHECK(w.run() == "-nb");
    CHECK(score == 1);
    CHECK(w.contains(far_one));
    CHECK(!w.contains(near_one));
}

TEST_CASE("the second bullet flies on past a monster that the first one killed") {
    stage w;
    const body_id late = w.mover('2', box(3, 2, 4, 3), {10, 0}, ghost);
    w.mover('1', box(7, 0, 8, 1), {10, 0}, ghost);
    w.mover('m', box(10, 0, 11, 3), {}, ghost);
    std::vector<float> times;
    w.on_begin = [&](const contact2& c) {
        times.push_back(c.time);
        w.remove(c.a.id);
        w.remove(c.b.id);
    };
    CHECK(w.run() == "-1m");
    CHECK(times == std::vector{0.2F});
    CHECK(w.box(late) == box(13, 2, 14, 3));
}

TEST_CASE("a point that crosses a gate in one step begins and separates") {
    stage w;
    w.wall('g', box(50, -1, 51, 1));
    const body_id point = w.mover('p', box(0, 0, 0, 0), {50, 0}, ghost);
    CHECK(w.run(2) == "+pg -pg");
    CHECK(w.box(point) == box(100, 0, 100, 0));
    REQUIRE(w.events().size() == 2);
    CHECK(w.events()[0].is_begin());
    CHECK(w.events()[0].time == 1);
    CHECK(w.events()[0].normal == vec2{-1, 0});
    CHECK(w.events()[1].reason == separation::parted);
    CHECK(w.events()[1].time == 1.02F);
    CHECK(w.run().empty());
    CHECK(w.events().empty());
}

TEST_CASE("a separate handler may remove the next body of a chain") {
    stage w;
    const body_id a = w.mover('a', box(0, 0, 2, 1), {}, ghost);
    const body_id b = w.mover('b', box(1, 0, 4, 1), {}, ghost);
    w.mover('c', box(3, 0, 5, 1), {}, ghost);
    CHECK(w.run() == "+ab +bc");
    w.on_separate = [&](const contact2& c) {
        w.tell('-', c);
        w.remove(b);
    };
    CHECK(w.remove(a));
    CHECK(w.remove(a).error() == error::no_such_body);
    CHECK(w.run(1, 3) == "-ab -bc");
    CHECK(w.size() == 1);
}

TEST_CASE("a crate that is removed or disabled separates once, with its tag and the reason") {
    for (const separation reason : {separation::removed, separation::disabled}) {
        stage w;
        w.set_gravity(10);
        w.wall('p', box(0, -1, 4, 0));
        const body_id crate = w.mover('c', box(1, 0, 2, 1));
        CHECK(w.run(tick, 5) == "+cp");
        reason == separation::removed ? w.remove(crate) : w.set_enabled(crate, false);
        w.mover('x', box(9, 9, 10, 10)); // must not be taken for the crate
        CHECK(w.run(tick) == "-cp");
        CHECK(w.events()[0].reason == reason);
        CHECK(w.events()[0].a.id == crate);
        CHECK(w.run(tick, 5).empty());
        w.set_enabled(crate, true);
        CHECK(w.run(tick) == (reason == separation::disabled ? "+cp" : ""));
    }
}

TEST_CASE("a change of mask between still bodies matters only if the verdict changes") {
    stage w;
    const body_id a = w.mover('a', box(0, 0, 2, 2), {}, {1, 0, 0});
    const body_id b = w.wall('b', box(1, 1, 3, 3), {2, 0, 0});
    CHECK(w.run().empty());
    w.set_filter(a, {1, 0, 2});
    CHECK(w.run() == "+ab");
    w.set_filter(a, {1, 0, 6});
    w.set_filter(b, {4, 0, 0});
    CHECK(w.run().empty());
    w.set_filter(b, {8, 0, 0});
    CHECK(w.run() == "-ab");
    CHECK(w.events()[0].reason == separation::filtered);
}

TEST_CASE("a teleported probe leaves the old room first, and hits nothing on the way") {
    stage w;
    w.wall('2', box(20, 0, 30, 10));
    w.wall('x', box(12, 0, 14, 10));
    w.wall('1', box(0, 0, 10, 10));
    const body_id probe = w.mover('p', box(4, 4, 5, 5), {}, ghost);
    CHECK(w.run() == "+p1");
    w.teleport(probe, {7, 7});
    CHECK(w.box(probe) == box(6.5F, 6.5F, 7.5F, 7.5F));
    CHECK(w.run().empty());
    w.teleport(probe, {{24, 4}, {25, 5}});
    CHECK(w.run() == "-p1 +p2");
}

TEST_CASE("a box that lands sees the normal point up, whichever was added first") {
    for (const bool floor_is_first : {false, true}) {
        for (const auto kind : {onager::body_kind::fixed, onager::body_kind::kinematic}) {
            stage w;
            const body2 floor{box(-5, -1, 5, 0), {}, {2}, 'f', kind};
            if (floor_is_first) w.add(floor);
            w.mover('b', box(0, 1, 1, 2), {0, -4});
            if (!floor_is_first) w.add(floor);
            CHECK(w.run() == "+bf");
            const contact2 c = w.events()[0];
            CHECK(c.normal == vec2{0, 1});
            CHECK(c.approach_speed == 4);
            CHECK(c.impulse == 4);
            CHECK(c.between(1, 2)->normal == vec2{0, 1});
            CHECK(c.between(2)->normal == vec2{0, -1});
            CHECK(c.between(2, 1)->a.tag == 'f');
            CHECK(!c.between(2, 2));
            CHECK(!c.between(4));
        }
    }
}

TEST_CASE("categories at bits 0, 31, 32 and 63 do not alias in a world") {
    for (const int watched : {0, 31, 32, 63}) {
        stage w;
        w.mover('p', box(0, 0, 1, 1), {}, {2, 0, onager::layers(watched)});
        for (const int bit : {0, 31, 32, 63}) {
            w.wall(bit == watched ? 'y' : 'n', box(0, 0, 1, 1), {onager::layers(bit), 0});
        }
        CHECK(w.run() == "+py");
    }
}

TEST_CASE("responding and being notified are independent") {
    for (const bool responds : {false, true}) {
        for (const bool is_notified : {false, true}) {
            stage w{true};
            w.wall('w', box(3, 0, 4, 1), {2, 0, 0});
            const body_id b =
                w.mover('b', box(0, 0, 1, 1), {10, 0}, {1, responds ? 2 : 0, is_notified ? 2 : 0});
            CHECK(w.run() == (!is_notified ? "" : responds ? "+bw ~bw =bw" : "+bw ~bw =bw -bw"));
            CHECK(w.box(b).max.x == (responds ? 3 : 11));
            if (is_notified) CHECK(w.events()[0].impulse == (responds ? 10 : 0));
            CHECK(w.run() == (responds && is_notified ? "~bw =bw" : ""));
        }
    }
}

TEST_CASE("a side that does not respond is not pushed, and static bodies never meet") {
    stage w;
    w.wall('x', box(0, 5, 2, 7));
    w.wall('y', box(1, 6, 3, 8));
    const body_id light = w.mover('a', box(0, 0, 1, 1), {4, 0});
    const body_id aloof = w.mover('b', box(2, 0, 3, 1), {}, {1, 0});
    CHECK(w.run() == "+ab");
    CHECK(w.box(light) == box(1, 0, 2, 1));
    CHECK(w.box(aloof) == box(2, 0, 3, 1));
}

TEST_CASE("the rule is the world's") {
    onager::world<vec2, onager::rules::box2d> strict;
    onager::world<vec2, onager::rules::godot3> lax;
    const auto end_of_run = [](auto& w) {
        w.add(body2::wall(box(3, 0, 4, 1), {2, 1}));
        const body_id b = w.add({box(0, 0, 1, 1), {10, 0}, {1, 0}});
        REQUIRE(w.step(1));
        return w.box(b).max.x;
    };
    CHECK(end_of_run(strict) == 11);
    CHECK(end_of_run(lax) == 3);
}

TEST_CASE("false from on_begin ignores a pair until it parts") {
    stage w{true};
    w.wall('w', box(2, 0, 5, 1));
    const body_id b = w.mover('b', box(0, 0, 1, 1), {1, 0});
    w.on_begin = [&](const contact2& c) { return w.tell('+', c), c.normal.x > 0; };
    CHECK(w.run(1, 7) == "+bw -bw");
    w.set_velocity(b, {-3, 0});
    CHECK(w.run() == "+bw ~bw =bw");
    CHECK(w.box(b).min.x == 5);
}

TEST_CASE("false from on_pre_solve makes a one-way platform") {
    stage w;
    w.set_gravity(10);
    w.wall('p', box(-5, 2, 5, 2.5F));
    const body_id hero = w.mover('h', box(0, 0, 1, 1), {0, 8});
    w.on_pre_solve = [](const contact2& c) { return c.normal.y > 0; };
    CHECK(w.run(tick, 200) == "+hp -hp +hp");
    CHECK(w.box(hero).min.y == 2.5F);
}

TEST_CASE("a body that was let through a wall lands beyond it in the same step") {
    for (const bool by_begin : {false, true}) {
        stage w;
        w.wall('p', box(-5, 5, 5, 6));
        w.wall('f', box(-5, -1, 5, 0));
        const body_id b = w.mover('b', box(0, 8, 1, 9), {0, -16});
        (by_begin ? w.on_begin : w.on_pre_solve) = [](const contact2& c) { return c.b.tag != 'p'; };
        w.run();
        CHECK(w.box(b) == box(0, 0, 1, 1));
    }
}

TEST_CASE("a callback sees the world at the time of its contact, and its edits count at once") {
    stage w;
    w.wall('g', box(3, 0, 4, 1), {2});
    const body_id b = w.mover('b', box(0, 0, 1, 1), {8, 0}, {1, 4, 6});
    const body_id other = w.mover('o', box(0, 5, 1, 6), {4, 0}, {1, 0});
    w.on_begin = [&](const contact2& c) {
        w.tell('+', c);
        if (c.b.tag != 'g') return;
        CHECK(w.box(b) == box(2, 0, 3, 1));
        CHECK(w.box(other) == box(1, 5, 2, 6));
        CHECK(w.step(1).error() == error::step_in_callback);
        w.set_velocity(other, {0, 4});
        w.wall('w', box(7, 0, 8, 1), {4});
        w.mover('n', box(2, 0, 3, 1), {0, 0}, {8, 0, 2});
    };
    CHECK(w.run() == "+bg -bg +bw");
    CHECK(w.box(b) == box(6, 0, 7, 1));
    CHECK(w.box(other) == box(1, 8, 2, 9));
    w.on_begin = [&](const contact2& c) { w.tell('+', c); };
    CHECK(w.run() == "+ng");
}

TEST_CASE("a handler may replace itself") {
    stage w;
    w.wall('1', box(2, 0, 3, 1));
    w.wall('2', box(5, 0, 6, 1));
    w.mover('b', box(0, 0, 1, 1), {9, 0}, ghost);
    w.on_separate = nullptr;
    w.on_begin = [&w, word = std::string(40, 'x')](const contact2&) {
        w.on_begin = nullptr;
        w.on_begin = [&w](const contact2& c) { w.tell('+', c); };
        w.story = word.substr(39);
    };
    CHECK(w.run() == "x +b2");
}

TEST_CASE("callbacks that keep making contacts do not keep the step from ending") {
    stage w;
    w.wall('w', box(0, 0, 1, 1));
    w.mover('b', box(0, 0, 1, 1), {}, ghost);
    int begins = 0;
    SUBCASE("by teleporting") {
        w.on_begin = [&](const contact2& c) { ++begins, w.teleport(c.a.id, {9, 9}); };
        w.on_separate = [&](const contact2& c) { w.teleport(c.a.id, {0, 0}); };
        w.run();
        CHECK(begins == 255);
    }
    SUBCASE("by adding") {
        w.on_begin = [&](const contact2&) { ++begins, w.wall('n', box(0, 0, 1, 1)); };
        w.run();
        CHECK(begins == 2);
    }
}

#ifdef __cpp_exceptions
TEST_CASE("an exception from a callback leaves a sound world") {
    stage w;
    w.wall('g', box(2, 0, 3, 1), {2});
    w.wall('w', box(6, 0, 7, 1), {4});
    const body_id b = w.mover('b', box(0, 0, 1, 1), {100, 0}, {1, 4, 2});
    w.on_begin = [](const contact2& c) {
        if (c.b.tag == 'g') throw std::runtime_error{"thrown"};
    };
    CHECK_THROWS_AS(static_cast<void>(w.step(1)), std::runtime_error);
    CHECK(w.box(b) == box(1, 0, 2, 1));
    CHECK(w.run() == "-bg");
    CHECK(w.box(b) == box(5, 0, 6, 1));
}
#endif

} // namespace
