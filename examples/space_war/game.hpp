// The rules of space war. Masks say who hits whom, and nothing loops over pairs.
#pragma once

#include "../arcade.hpp"

#include <onager/filtering.hpp>
#include <onager/world.hpp>

#include <map>

namespace space_war {

using namespace arcade;
using onager::body_id;
using onager::layers;

enum layer { player, monster, player_bullet, monster_bullet, bomb, fence, ground };

constexpr auto masks = onager::layer_table<layer>{}
                           .collide(player, fence, ground)
                           .report(player, monster, monster_bullet, bomb)
                           .report(player_bullet, monster, fence, ground)
                           .report(monster_bullet, fence, ground)
                           .report(bomb, ground);

constexpr vec2 gravity{0, -140};
constexpr box sky{{0, 22}, view.max};
constexpr int points_a_hit = 10;

enum class species { drone, gunner, mortar };

struct mind {
    species kind;
    int health;
    float phase;
    float next_shot;
};

struct lob {
    onager::shot<vec2> shot;
    float age;
};

struct game {
    onager::world<vec2> world;
    body_id ship;
    std::map<body_id, mind> monsters;
    std::map<body_id, lob> bombs;
    sparks debris;
    float now = 0, safe_until = 0;
    int score = 0, lives = 5, wave = 0;
    bool has_long_tick = false;

    explicit game(unsigned seed) : roll_{seed} {
        world.set_gravity(gravity);
        add_wall(ground, {{-1000, 0}, {1000, sky.min.y}});
        add_wall(fence, {{-9, 0}, {0, height}});
        add_wall(fence, {{width, 0}, {width + 9, height}});
        add_wall(fence, {{0, height}, {width, height + 9}});
        ship = add(player, {60, 150}, {14, 7}, {0, 0});
        world.on_begin = [this](const onager::contact<vec2>& contact) { touch(contact); };
    }
    game(const game&) = delete; // The callback holds `this`.

    /// In a long tick, the player's bullet flies fifteen times a monster's width.
    float tick_length() const { return has_long_tick ? 1.f / 4 : 1.f / 60; }

    void tick(const keys& input) {
        decide(input);
        advance();
    }

    void decide(const keys& input) {
        if (input.tapped[t_key]) has_long_tick = !has_long_tick;
        if (lives > 0) steer(input);
        if (lives > 0 && now >= next_wave_) send_wave();
        for (auto& [id, brain] : monsters)
            think(id, brain);
    }

    void advance() {
        const auto stepped = world.step(tick_length());
        require(bool{stepped}, onager::describe(stepped.error()));
        now += tick_length();
        forget_removed(monsters);
        forget_removed(bombs);
        for (auto& [id, thrown] : bombs)
            thrown.age += tick_length();
    }

    vec2 place(body_id id) const { return world.box(id).center(); }

private:
    /// A removed body gets no further contact, so a bullet cannot score twice.
    void touch(const onager::contact<vec2>& contact) {
        if (const auto hit = contact.between(layers(player_bullet), layers(monster))) {
            score += points_a_hit;
            destroy(hit->a.id, 0xffffff, 4);
            if (--monsters.at(hit->b.id).health == 0) destroy(hit->b.id, 0xffb040, 24);
        } else if (const auto blow = contact.between(layers(player))) {
            destroy(blow->b.id, 0xff5060, 30);
            if (now < safe_until) return;
            safe_until = now + 1.5f;
            if (--lives == 0) destroy(ship, 0x70e0ff, 120);
        } else if (const auto miss = contact.between(layers(bomb))) {
            destroy(miss->a.id, 0xffb040, 40);
        } else {
            world.remove(contact.a.id); // A bullet has left the sky: `a` is never the static one.
        }
    }

    void steer(const keys& input) {
        world.set_velocity(ship, vec2{100, 130} * input.arrows());
        if (!input.held[space] || now < next_bullet_) return;
        next_bullet_ = now + 0.16f;
        add(player_bullet, place(ship), {6, 2}, {660, 0});
    }

    void think(body_id id, mind& brain) {
        const vec2 at = place(id);
        const float pace = 45 + 2 * float(wave);
        if (brain.kind != species::mortar) {
            world.set_velocity(id, {brain.kind == species::drone ? -pace : -pace / 2,
                                    30 * std::cos(2 * now + brain.phase)});
        }
        if (at.x < -20) return void(world.remove(id));
        if (brain.kind == species::drone || now < brain.next_shot || lives == 0 ||
            !onager::contains(onager::expand(view, -8), at)) {
            return;
        }
        brain.next_shot = now + roll_(1.6f, 2.6f);
        if (brain.kind == species::mortar) return lob_from(at + vec2{0, 4});
        if (const auto shot = onager::launch_at_speed(at, place(ship), 60 + pace, 0))
            add(monster_bullet, at, {4, 4}, shot->velocity);
    }

    /// Leads the ship or, if its course leaves the sky first, aims at where it is.
    void lob_from(vec2 muzzle) {
        const auto gentlest = onager::launch_with_least_speed(muzzle, place(ship), gravity);
        if (!gentlest) return;
        const float speed = 1.05f * glm::length(gentlest->velocity);
        for (const vec2 course : {world.velocity(ship), vec2{0, 0}}) {
            const auto shots =
                onager::intercept(muzzle, {place(ship), course, {0, 0}}, speed, gravity);
            if (!shots || !onager::contains(sky, shots.back().end)) continue;
            bombs[add(bomb, muzzle, {6, 6}, shots.back().velocity)] = {shots.back(), 0};
            return;
        }
    }

    void send_wave() {
        const float row = roll_(70, 215);
        for (int i = 0; i < 5; ++i)
            add_monster(species::drone, {width + 10 + 20 * i, row}, 1, -0.4f * float(i));
        for (int i = 0; i <= wave / 8; ++i) {
            const float y = roll_(70, 215);
            add_monster(species::gunner, {width + 40 + 30 * i, y}, 2, y);
        }
        if (wave % 5 == 0) add_monster(species::mortar, {width + 6, sky.min.y + 6}, 4, 0);
        next_wave_ = now + std::max(1.5f, 3 - 0.05f * float(++wave));
    }

    void add_monster(species kind, vec2 at, int health, float phase) {
        const vec2 size = kind == species::mortar ? vec2{15, 12} : vec2{11, 9};
        monsters[add(monster, at, size, {-18, 0})] = {kind, health, phase, now};
    }

    body_id add(layer kind, vec2 at, vec2 size, vec2 velocity) {
        onager::body<vec2> body{around(at, size), velocity, masks.filter_for(kind), kind};
        body.gravity_scale = kind == bomb ? 1 : 0;
        return world.add(body);
    }

    void add_wall(layer kind, const box& extent) {
        world.add(onager::body<vec2>::wall(extent, masks.filter_for(kind), kind));
    }

    void destroy(body_id id, colour tint, int pieces) {
        debris.burst(place(id), now, tint, pieces, 90);
        world.remove(id);
    }

    template <class Map>
    void forget_removed(Map& by_id) const {
        for (auto at = by_id.begin(); at != by_id.end();)
            at = world.contains(at->first) ? std::next(at) : by_id.erase(at);
    }

    dice roll_;
    float next_wave_ = 0, next_bullet_ = 0;
};

} // namespace space_war
