// How the platformer looks.
#pragma once

#include "game.hpp"

namespace platformer {

inline void draw_scenery(const screen& on, float now) {
    on.sky(0x283878, 0xe89078);
    on.disc({300, 205}, 30, 0xffe8b0, 0.12f);
    on.disc({300, 205}, 20, 0xffe8b0, 0.9f);
    dice roll{3};
    for (int i = 0; i < 7; ++i) {
        const vec2 at{std::fmod(roll(0, 600) + 4 * now, 600.f) - 60, roll(170, 245)};
        on.fill(around(at, {roll(40, 70), 5}), 0xffffff, 0.16f);
        on.fill(around(at + vec2{5, 4}, {roll(18, 34), 3}), 0xffffff, 0.16f);
    }
    for (int x = 0; x < width; x += 2) {
        const auto u = float(x);
        on.fill({{x, 0}, {x + 2, 125 + 26 * std::sin(u / 47) + 7 * std::sin(u / 15)}}, 0x585088);
        on.fill({{x, 0}, {x + 2, 56 + 14 * std::sin(u / 33 + 2) + 3 * std::sin(u / 9)}}, 0x403c70);
    }
}

inline void draw_earth(const game& g, const screen& on, const box& b) {
    on.fill(b, 0x6a4434);
    on.fill(onager::expand(b, -0.6f), 0x7c5440);
    on.dot(b.min + vec2{3 + std::fmod(b.min.x + b.min.y, 7.f), 4}, 2, 0x5c382c);
    if (g.world.cast_segment(b.center() + vec2{0, 7}, b.center() + vec2{0, 8}, layers(earth)))
        return;
    on.fill({{b.min.x, b.max.y - 4}, b.max}, 0x3c9848);
    on.fill({{b.min.x, b.max.y - 2}, b.max}, 0x78d060);
}

inline void draw_body(const game& g, const screen& on, body_id id) {
    const box b = g.world.box(id);
    const vec2 at = b.center();
    const float wave = std::sin(5 * g.now + at.x / 9);
    const bool strides = g.world.velocity(id).x != 0 && std::sin(25 * g.now) > 0;
    switch (layer(g.world.tag(id))) {
    case earth:
        return draw_earth(g, on, b);
    case brick:
        on.fill(b, 0x70302c);
        on.fill({b.min + vec2{0, 7}, b.max - vec2{1, 0}}, 0xd07050);
        on.fill({b.min + vec2{0, 1}, b.min + vec2{5, 6}}, 0xc06048);
        return on.fill({b.min + vec2{6, 1}, b.min + vec2{12, 6}}, 0xc06048);
    case plank:
        on.fill(b, 0x906030);
        return on.fill({b.min + vec2{0, 2}, b.max - vec2{1, 0}}, 0xf0c078);
    case ferry:
        on.fill(b, 0x7888a8);
        return on.fill({b.min + vec2{0, 4}, b.max}, 0xd8e8ff);
    case lava:
        on.fill({b.min, b.max + vec2{0, 6}}, 0xff7030, 0.25f);
        on.fill({b.min, b.max + vec2{0, wave}}, 0xffc040);
        return on.fill({b.min, b.max + vec2{0, wave - 2}}, 0xf05020);
    case coin:
        on.disc(at, 7, 0xffe070, 0.18f);
        on.fill(around(at, {2 + 4 * std::abs(wave), 8}), 0xffc830);
        return on.fill(around(at, {2 + 6 * std::abs(wave), 4}), 0xffe070);
    case flag:
        on.fill({b.min + vec2{2, 0}, b.min + vec2{4, 24}}, 0xf0f0f0);
        return on.fill({b.min + vec2{4, 15}, b.max + vec2{3 + wave, -1}}, 0xf04858);
    case grenade:
        on.disc(at, 3, 0x182018);
        return on.dot(at, 2, std::sin(40 * g.now) > 0 ? 0xff5040 : 0xffffff);
    // clang-format off
    case slime:
        return on.sprite(at, {"   0000   ",
                              "  000000  ",
                              " 00000000 ",
                              " 00120120 ",
                              "0001101100",
                              "0000000000",
                              "0000022000",
                              strides ? "00 0000 00" : " 000  000 "},
                         {0xe080f8, 0xffffff, 0x301040}, g.world.velocity(id).x > 0 ? 1 : -1);
    case player:
        return on.sprite(at, {"  0000  ",
                              " 000000 ",
                              " 0000000",
                              " 211212 ",
                              " 211111 ",
                              "  1111  ",
                              " 333333 ",
                              "13333331",
                              "13333331",
                              " 444444 ",
                              strides ? " 44  44 " : "  4444  ",
                              strides ? "22    22" : "  22 22 "},
                         {0xf04858, 0xffd0a0, 0x281820, 0xf8f8ff, 0x48a0f0}, g.facing);
        // clang-format on
    }
}

inline void draw(const game& g, const screen& on) {
    draw_scenery(on, g.now);
    for (const body_id id : g.world.bodies())
        draw_body(g, on, id);
    draw_body(g, on, g.hero); // In front.

    for (const auto& leg : g.aim) {
        const auto dots = onager::sample_spaced(
            leg, 6.f, [&](const auto& point) { on.dot(point.position, 2, 0xffffff, 0.85f); });
        require(bool{dots}, onager::describe(dots.error()));
    }
    if (!g.aim.empty()) on.disc(g.aim.back().end, blast_radius, 0xffffff, 0.12f);
    if (const float age = g.now - g.explodes_at; age < 0.3f && !g.world.contains(g.thrown))
        on.disc(g.last_blast, blast_radius, 0xffe8a0, 1 - age / 0.3f);
    g.debris.draw(on, g.now);

    const std::string coins =
        "COINS " + std::to_string(g.coins) + "/" + std::to_string(g.all_coins);
    const std::string time = "TIME " + std::to_string(int(g.won_at.value_or(g.now)));
    on.text({52, 259}, coins, 0xffe070, 2);
    on.text({width - 40, 259}, time, 0xffffff, 2);
    on.text({width / 2, 262}, "ARROWS: RUN   SPACE: JUMP   DOWN: DROP   R: RESTART", 0xd0d8ff);
    on.text({width / 2, 254}, "HOLD X: AIM WITH UP AND DOWN   LET GO: THROW", 0xd0d8ff);
    if (g.won_at)
        on.banner("YOU MADE IT!", coins + "   " + time + "   FALLS " + std::to_string(g.falls));
}

} // namespace platformer
