// The rules of the platformer. Every tile is a body of its own, and nothing here resolves a
// collision.
#pragma once

#include "../arcade.hpp"

#include <onager/filtering.hpp>
#include <onager/world.hpp>

#include <array>
#include <optional>
#include <vector>

namespace platformer {

using namespace arcade;
using onager::body_id;
using onager::layers;

enum layer { player, earth, brick, plank, ferry, coin, slime, lava, flag, grenade };

constexpr auto masks = onager::layer_table<layer>{}
                           .collide(player, earth, brick, ferry)
                           .meet(player, plank)
                           .report(player, coin, slime, lava, flag)
                           .collide(grenade, earth, brick);

// clang-format off
constexpr std::string_view level[]{
    "                                        ",
    "              o                      F  ",
    "                              o    #####",
    "                                  ######",
    "        o           s        BBB #######",
    "====#########   #########  #############",
    "                                        ",
    " o                          o           ",
    "====       BB                           ",
    "           BB                           ",
    "      o    BB       s                   ",
    "###########################   #####=====",
    "                             BB         ",
    "                             BB      o  ",
    "                 o           BB    =====",
    "         o                   BB         ",
    "  @     ###               o  BB         ",
    "#############    f    ##################",
    "#############~~~~~~~~~##################"};
// clang-format on

constexpr float tile = 12, run_speed = 100;
constexpr vec2 gravity{0, -650};
constexpr box grenade_shape{{-2, -2}, {2, 2}};
constexpr onager::bounciness rubber{0.5, 0.2};
constexpr int blast_radius = 30;

/// A kinematic body that goes to and fro.
struct patrol {
    body_id id;
    float home, reach;
};

/// A grenade's flight, from bounce to bounce.
using preview = std::vector<onager::shot<vec2>>;

struct game {
    onager::world<vec2> world;
    body_id hero, thrown;
    std::vector<patrol> patrols;
    preview aim; ///< Empty unless the player is aiming.
    sparks debris;
    vec2 last_blast{0, 0};
    float now = 0, facing = 1, elevation = 45, explodes_at = -1;
    std::optional<float> won_at;
    int coins = 0, all_coins = 0, falls = 0;

    explicit game(unsigned seed) {
        dice roll{seed};
        world.set_gravity(gravity);
        add_still(earth, {{-tile, 0}, {0, 2 * height}});
        add_still(earth, {{width, 0}, {width + tile, 2 * height}});
        for (std::size_t row = 0; row < std::size(level); ++row) {
            for (std::size_t column = 0; column < level[row].size(); ++column) {
                const vec2 corner = tile * vec2{column, std::size(level) - 1 - row};
                build(level[row][column], {corner, corner + tile}, roll);
            }
        }
        world.on_begin = [this](const onager::contact<vec2>& contact) { touch(contact); };
        // The one-way platform: solid only to a body that comes down on its top.
        world.on_pre_solve = [this](const onager::contact<vec2>& contact) {
            return contact.b.tag != plank ||
                   (contact.normal.y > 0 && contact.depth == 0 && !drops_);
        };
    }
    game(const game&) = delete; // The callbacks hold `this`.

    static float tick_length() { return 1.f / 60; }

    void tick(const keys& input) {
        move_hero(input);
        handle_grenade(input);
        for (const auto& [id, home, reach] : patrols) {
            if (!world.contains(id)) continue;
            const float away = place(id).x - home;
            if (std::abs(away) > reach && away * world.velocity(id).x > 0)
                world.set_velocity(id, -world.velocity(id));
        }
        const auto stepped = world.step(tick_length());
        require(bool{stepped}, onager::describe(stepped.error()));
        now += tick_length();
    }

    vec2 place(body_id id) const { return world.box(id).center(); }

    bool stands_on(layer kind) const {
        const body_id under = world.ground(hero);
        return world.contains(under) && world.tag(under) == kind;
    }

private:
    /// Only the hero is told of anything, and as the dynamic body it is `a`.
    void touch(const onager::contact<vec2>& contact) {
        const std::uint64_t other = contact.b.tag;
        if (other == coin) {
            ++coins;
            destroy(contact.b.id, 0xffe070);
        } else if (other == slime && contact.normal.y > 0) {
            destroy(contact.b.id, 0xc070f0);
            world.set_velocity(hero, {world.velocity(hero).x, 170});
        } else if (other == slime || other == lava) {
            ++falls;
            debris.burst(place(hero), now, 0xff6050, 40, 90);
            world.teleport(hero, checkpoint_);
            world.set_velocity(hero, {0, 0});
        } else if (other == flag && !won_at) {
            won_at = now;
            debris.burst(place(hero), now, 0xffffff, 100, 160);
        }
    }

    void move_hero(const keys& input) {
        const bool aims = input.held[x_key];
        const float across = input.arrows().x;
        if (across != 0) facing = across;
        drops_ = input.held[down] && !aims;
        if (stands_on(plank)) checkpoint_ = place(hero);

        // A jump still counts if it comes a moment after the ledge, or before the landing.
        if (world.ground(hero)) stood_at_ = now;
        if (input.tapped[space]) asked_at_ = now;
        vec2 velocity{run_speed * across, world.velocity(hero).y};
        if (now - stood_at_ < 0.09f && now - asked_at_ < 0.09f) {
            velocity.y = onager::jump_velocity(3.5f * tile, gravity)->y;
            stood_at_ = asked_at_ = -1;
        }
        if (!input.held[space]) velocity.y = std::min(velocity.y, 170.f); // A tap is a low jump.
        world.set_velocity(hero, velocity);
    }

    /// Holding the key aims, and letting it go throws.
    void handle_grenade(const keys& input) {
        if (world.contains(thrown)) {
            if (now >= explodes_at) explode();
        } else if (input.held[x_key]) {
            elevation = std::clamp(elevation + 70 * tick_length() * input.arrows().y, 10.f, 85.f);
            predict();
        } else if (!aim.empty()) {
            onager::body<vec2> body{onager::translate(grenade_shape, aim[0].origin),
                                    aim[0].velocity, masks.filter_for(grenade), grenade};
            body.restitution = float(rubber.restitution);
            body.friction = float(rubber.friction);
            thrown = world.add(body);
            explodes_at = now;
            for (const auto& leg : aim)
                explodes_at += leg.duration;
            aim.clear();
        }
    }

    /// The flight ends at a brick, when the fuse runs out, or when the grenade would start to roll.
    void predict() {
        const auto velocity =
            onager::velocity_from(vec2{facing, 0}, onager::degrees(elevation), 230, gravity);
        std::array<onager::bounce<vec2>, 6> bounces;
        const auto outcome =
            world.predict_bounces({place(hero), *velocity, gravity}, 1.1f, rubber, bounces,
                                  grenade_shape, masks.filter_for(grenade).collision);
        require(bool{outcome}, onager::describe(outcome.error()));
        aim.clear();
        for (std::size_t i = 0; i < outcome->written; ++i) {
            const onager::bounce<vec2>& hop = bounces[i];
            aim.push_back(hop.leg);
            if (world.tag(world.body_at(hop.index)) == brick ||
                glm::dot(hop.velocity, hop.normal) < 20)
                return;
        }
        if (outcome->written == outcome->impacts) aim.push_back(outcome->last_leg);
    }

    void explode() {
        last_blast = place(thrown);
        destroy(thrown, 0xffe070);
        world.overlapping(
            onager::circle<vec2>{last_blast, blast_radius},
            [this](body_id id) { destroy(id, 0xe08050); }, layers(brick, slime));
    }

    void build(char symbol, const box& cell, dice& roll) {
        const vec2 middle = cell.center();
        switch (symbol) {
        case '#':
            return add_still(earth, cell);
        case 'B':
            return add_still(brick, cell);
        case '=':
            return add_still(plank, {cell.min + vec2{0, 8}, cell.max});
        case '~':
            return add_still(lava, cell);
        case 'F':
            return add_still(flag, {cell.min, cell.max + vec2{0, tile}});
        case 'o':
            ++all_coins;
            return add_still(coin, around(middle, {8, 8}));
        case 's':
            return add_patrol(slime, around(middle - vec2{0, 2}, {10, 8}), 20, roll(20, 28));
        case 'f':
            return add_patrol(ferry, around(middle + vec2{0, 3}, {24, 6}), 40, roll(30, 45));
        case '@':
            checkpoint_ = middle;
            hero = world.add({around(middle, {8, 12}), {0, 0}, masks.filter_for(player), player});
            return;
        default:
            return;
        }
    }

    void add_still(layer kind, const box& extent) {
        world.add(onager::body<vec2>::wall(extent, masks.filter_for(kind), kind));
    }

    void add_patrol(layer kind, const box& extent, float reach, float speed) {
        const auto body =
            onager::body<vec2>::platform(extent, {speed, 0}, masks.filter_for(kind), kind);
        patrols.push_back({world.add(body), extent.center().x, reach});
    }

    void destroy(body_id id, colour tint) {
        debris.burst(place(id), now, tint, 16, 80);
        world.remove(id);
    }

    vec2 checkpoint_{0, 0};
    float stood_at_ = -1, asked_at_ = -1;
    bool drops_ = false;
};

} // namespace platformer
