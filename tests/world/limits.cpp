// Bad input, the limits, stale ids, and memory.
#include "counting_allocator.hpp"
#include "room.hpp"

#include <algorithm>
#include <set>

using namespace test;
using glm::vec2;
using onager::body_id;
using onager::error;

namespace {

using body = onager::body<vec2>;
using box = onager::aabb<vec2>;
using contact = onager::contact<vec2>;
using plain_world = onager::world<vec2>;

constexpr float tick = 1.F / 60;
constexpr onager::filter<> ghost{1, 0, -1};

/// Every number that a world shows of its bodies and contacts.
template <class World>
std::vector<float> state_of(const World& world) {
    std::vector<float> all{world.gravity().x, world.gravity().y};
    for (const body_id id : world.bodies()) {
        const body b = world.get(id);
        all.insert(all.end(), {b.box.min.x, b.box.min.y, b.box.max.x, b.box.max.y, b.velocity.x,
                               b.velocity.y, static_cast<float>(world.ground(id).index())});
    }
    all.push_back(static_cast<float>(world.contacts().size()));
    return all;
}

/// Fills a room with bodies that fall and bounce, and gives the first.
template <class World>
body_id furnish(World& world, int count = 12) {
    draws draw{1};
    const room<vec2> place{draw};
    std::vector<body_id> ids;
    for (int i = 0; i < count; ++i) {
        body b{place.any_box(draw), place.any_velocity(draw, 2)};
        b.restitution = 0.5F * static_cast<float>(i % 3);
        if (i >= 12) b.filter = {2, 1, 3};
        ids.push_back(world.add(b));
    }
    for (const box& tile : place.tiles)
        world.add(body::wall(tile));
    world.set_gravity(100 * place.unit);
    return ids.front();
}

/// `misuse` must leave a world as it was, and with the same future.
template <class Misuse>
void check_harmless(Misuse misuse) {
    plain_world world;
    const body_id first = furnish(world);
    REQUIRE(world.step(tick));
    plain_world twin = world;
    misuse(world, first);
    for (int i = 0; i < 3; ++i) {
        REQUIRE(state_of(world) == state_of(twin));
        REQUIRE((world.step(tick) && twin.step(tick)));
        REQUIRE(world.events().size() == twin.events().size());
    }
}

} // namespace

TEST_CASE("a bad body, edit or dt is refused and changes nothing") {
    check_harmless([](plain_world& world, body_id id) {
        const auto refusal = [&](auto member, auto value) {
            body b;
            b.*member = value;
            const body_id refused = world.add(b);
            CHECK((!refused && !world.contains(refused)));
            return refused.error();
        };
        const auto check_box = [&](const box& extent, error cause) {
            CHECK(refusal(&body::box, extent) == cause);
            CHECK(world.teleport(id, extent).error() == cause);
        };
        for (const float bad : {test::nan<float>, inf<float>, -inf<float>}) {
            check_box({{0, bad}, {1, 1}}, error::non_finite_input);
            check_box({{0, 0}, {bad, 1}}, error::non_finite_input);
            for (const auto member :
                 {&body::mass, &body::restitution, &body::friction, &body::gravity_scale})
                CHECK(refusal(member, bad) == error::non_finite_input);
            CHECK(refusal(&body::velocity, vec2{0, bad}) == error::non_finite_input);
            CHECK(world.set_velocity(id, {bad, 0}).error() == error::non_finite_input);
            CHECK(world.teleport(id, vec2{0, bad}).error() == error::non_finite_input);
            CHECK(world.set_gravity(vec2{bad, 0}).error() == error::non_finite_input);
            CHECK(!world.set_gravity(bad));
            CHECK(world.step(bad).error() == error::non_finite_input);
        }
        check_box({{0, 1}, {1, 0}}, error::inverted_box);
        check_box({{0, 0}, {3e37F, 1}}, error::out_of_range);
        check_box({{0, -3e37F}, {1, 1}}, error::out_of_range);
        CHECK(refusal(&body::mass, 0.F) == error::mass_not_positive);
        CHECK(refusal(&body::restitution, 1.1F) == error::material_out_of_range);
        CHECK(refusal(&body::restitution, -0.1F) == error::material_out_of_range);
        CHECK(refusal(&body::friction, -0.1F) == error::material_out_of_range);
        CHECK(world.add({{}, {1, 0}, {}, 0, onager::body_kind::fixed}).error() ==
              error::static_body_moves);
        CHECK(world.set_gravity(-1).error() == error::negative_gravity);
        CHECK(world.step(-tick).error() == error::negative_step);
    });
}

TEST_CASE("a stale id names nothing, though its index is used again") {
    plain_world world;
    std::set<body_id> stale{body_id{}, body_id{error::inverted_box}, body_id{1000, 1}};
    for (int i = 0; i < 20; ++i) {
        const body_id fresh = world.add({{{0, 0}, {1, 1}}});
        REQUIRE(fresh.index() < 2);
        for (const body_id id : stale) {
            REQUIRE((!world.contains(id) && !world.try_box(id)));
            for (const auto& outcome : {world.remove(id), world.set_velocity(id, {1, 0}),
                                        world.teleport(id, vec2{5, 5}), world.teleport(id, box{}),
                                        world.set_filter(id, ghost), world.set_enabled(id, false)})
                REQUIRE(outcome.error() == error::no_such_body);
        }
        if (i % 2 == 0) REQUIRE(world.step(1));
        REQUIRE(world.box(fresh).min == vec2{0, 0});
        REQUIRE((world.is_enabled(fresh) && world.remove(fresh) && stale.insert(fresh).second));
    }
    CHECK(assertions_in([&] { (void)world.tag({0, 1}); }) == 1);
}

TEST_CASE("a dt of 0 moves nothing, but contacts begin and end") {
    plain_world world;
    const body_id first = furnish(world);
    std::vector<float> before = state_of(world);
    REQUIRE(world.step(0));
    before.back() = static_cast<float>(world.events().size());
    CHECK(before.back() > 0);
    CHECK(state_of(world) == before);

    const body_id twin = world.add({world.box(first)});
    REQUIRE(world.step(0));
    const std::size_t begins = world.events().size();
    CHECK(begins > 0);
    world.teleport(twin, vec2{1e9F, 1e9F});
    REQUIRE(world.step(0));
    CHECK(world.events().size() == begins);
    CHECK(world.events()[0].reason == onager::separation::parted);
}

TEST_CASE("too many pairs at the start of a step change nothing") {
    for (const std::size_t limit : {0U, 1U, 30U}) {
        check_harmless([limit](plain_world& world, body_id id) {
            std::vector<body_id> pile(10);
            for (body_id& extra : pile)
                extra = world.add({world.box(id)});
            const std::vector<float> before = state_of(world);
            world.set_pair_limit(limit);
            CHECK(world.step(tick).error() == error::too_many_pairs);
            CHECK((state_of(world) == before && world.events().empty()));
            for (const body_id extra : pile)
                world.remove(extra);
            world.set_pair_limit(1000);
        });
    }
}

TEST_CASE("a bounce into too many pairs stops the body, and the rest of the step goes on") {
    plain_world world;
    body ball{{{0, 0}, {1, 1}}, {100, 0}};
    ball.restitution = 1;
    const body_id id = world.add(ball);
    const body_id far = world.add({{{0, 50}, {1, 51}}, {1, 0}});
    world.add(body::wall({{2, 0}, {3, 1}}));
    for (const float x : {-90.F, -70.F, -50.F, -30.F, -10.F})
        world.add(body::wall({{x, 0}, {x + 1, 1}}));
    world.set_pair_limit(3);
    CHECK(world.step(1).error() == error::too_many_pairs);
    CHECK(world.box(id).min.x == 1);
    CHECK(world.velocity(id).x == -100);
    CHECK(world.box(far).min.x == 1);

    world.set_pair_limit(100);
    CHECK(world.step(0.125F));
    CHECK(world.box(id).min.x == about(-6.5, 1e-6));
}

TEST_CASE("a pair that callbacks keep bringing together begins 255 times in a step") {
    plain_world world;
    world.add(body::wall({{0, 0}, {1, 1}}, ghost));
    world.add({{{0, 0}, {1, 1}}, {}, ghost});
    world.on_begin = [&](const contact& c) { world.teleport(c.a.id, vec2{9, 9}); };
    world.on_separate = [&](const contact& c) { world.teleport(c.a.id, vec2{1, 1}); };
    REQUIRE(world.step(1));
    CHECK(world.events().size() == 2 * 255);
}

TEST_CASE("the greatest and least numbers give finite results") {
    constexpr float huge = std::numeric_limits<float>::max();
    const std::vector<float> sizes{0, 1e-44F, 1e-30F, 1, 3, 1e19F, 1e30F, huge / 64, huge};
    for_each_seed(30, [&](std::uint64_t seed) {
        draws draw{seed};
        const auto size = [&] { return any_of(draw, sizes); };
        const auto vector = [&] { return vec2{size(), size()} * draw.grid_point<vec2>(-1, 1); };
        plain_world world;
        ledger<vec2> book;
        world.on_begin = [&](const contact& c) { book.note(world, '+', c); };
        world.on_pre_solve = [&](contact& c) { c.surface_velocity = vector(); };
        world.on_separate = [&](const contact& c) { book.note(world, '-', c); };
        for (int i = 0; i < 16; ++i) {
            const vec2 corners[]{vector(), vector()};
            body b{{glm::min(corners[0], corners[1]), glm::max(corners[0], corners[1])}};
            b.kind = static_cast<onager::body_kind>(std::max(draw.integer(-2, 2), 0));
            b.mass = size();
            b.friction = size();
            b.gravity_scale = vector().x;
            b.restitution = static_cast<float>(draw.integer(0, 1));
            world.set_velocity(world.add(b), vector());
        }
        for (int i = 0; i < 4; ++i) {
            const float dt = size();
            world.set_gravity(vector());
            book.start_step(dt);
            REQUIRE(world.step(dt).error() == error::none);
            for (const float number : state_of(world))
                REQUIRE(std::isfinite(number));
        }
    });
}

TEST_CASE("memory comes from the allocator, and a steady step takes none") {
    using allocator = counting_allocator<std::byte>;
    accounts memory;
    {
        onager::world<vec2, onager::rules::standard, allocator> world{allocator{&memory}};
        plain_world plain;
        furnish(world, 60);
        furnish(plain, 60);
        CHECK((world.step(tick) && plain.step(tick)));
        CHECK(state_of(world) == state_of(plain));

        // The same few steps again and again, with bodies that come and go.
        std::size_t events = 0;
        int warm = 0;
        for (int round = 0; round < 6; ++round) {
            if (round == 4) warm = memory.calls;
            world.clear();
            CHECK(world.step(tick));
            furnish(world, 60);
            for (int i = 0; i < 2; ++i) {
                CHECK(world.step(tick));
                events += world.events().size();
            }
        }
        CHECK((warm > 0 && events > 100));
        CHECK(memory.calls == warm);
    }
    CHECK(memory.bytes == 0);
}
