// How space war looks.
#pragma once

#include "game.hpp"

namespace space_war {

inline void draw_scenery(const screen& on, float now) {
    on.sky(0x070818, 0x2a1848);
    dice roll{7};
    const auto drifting = [&](float speed) {
        return width + 30 - std::fmod(roll(0, width + 60) + speed * now, width + 60.f);
    };
    for (int i = 0; i < 110; ++i) {
        const float nearness = roll(0.15f, 0.8f);
        on.dot({drifting(22 * nearness), roll(0, height)}, 1, 0xcfd8ff, nearness);
    }
    on.disc({370, 196}, 37, 0x5070d0, 0.15f);
    on.disc({370, 196}, 34, 0x1c2650);
    on.disc({364, 201}, 26, 0x283a70);
    on.disc({359, 206}, 15, 0x324a86);
    for (int x = 0; x < width; x += 2) {
        const float far = float(x) + 8 * now;
        on.fill({{x, 0}, {x + 2, 46 + 12 * std::sin(far / 41) + 5 * std::sin(far / 13)}}, 0x1e1638);
    }
    on.fill({{0, 0}, {width, sky.min.y}}, 0x3c3460);
    on.fill({{0, sky.min.y - 2}, {width, sky.min.y}}, 0x7468a8);
    for (int i = 0; i < 24; ++i)
        on.fill(around({drifting(18), roll(13, 18)}, {roll(3, 12), 1}), 0x2a2448);
}

inline void draw_monster(const screen& on, vec2 at, species kind, bool in_step) {
    // clang-format off
    if (kind == species::drone) {
        on.sprite(at, {"   00000   ",
                       " 000000000 ",
                       "00110001100",
                       "00210002100",
                       "00000000000",
                       " 000222000 ",
                       " 0 0   0 0 ",
                       in_step ? "0  0   0  0" : " 0  0 0  0 ",
                       in_step ? "0 0     0 0" : "  0 0 0 0  "}, {0x70e070, 0xffffff, 0x103020});
    } else if (kind == species::gunner) {
        on.sprite(at, {"0         0",
                       "00  000  00",
                       " 000111000 ",
                       "  0122110  ",
                       "330122110  ",
                       " 000111000 ",
                       "00  000  00",
                       in_step ? "0   3 3   0" : "0    3    0",
                       in_step ? "    3 3    " : "           "}, {0xf060c0, 0xffffff, 0x401030, 0xffd060});
    } else {
        on.sprite(at, {"  33           ",
                       " 3333          ",
                       "  3333         ",
                       "   3333000     ",
                       "   000000000   ",
                       "  01101100000  ",
                       " 0021021000000 ",
                       " 0000000000000 ",
                       "000222222200000",
                       " 0000000000000 ",
                       in_step ? " 0  0  0  0  0 " : "  0  0   0  0  ",
                       in_step ? "0  0   0   0  0" : "  0  0   0  0  "}, {0xff9040, 0xffffff, 0x502010, 0xb0b8d0});
    }
    // clang-format on
}

inline void draw_ship(const screen& on, vec2 at, float now) {
    const float flame = 6 + 2 * std::sin(50 * now);
    on.fill({at + vec2{-7 - flame, -1.5f}, at + vec2{-7, 1.5f}}, 0xff9040, 0.7f);
    // clang-format off
    on.sprite(at, {"111           ",
                   " 1100 222     ",
                   " 0000022220   ",
                   "10000000000000",
                   " 00000000011  ",
                   " 1100         ",
                   "111           "}, {0xe8f0ff, 0x5080e0, 0x70e0ff});
    // clang-format on
}

/// The rest of the bomb's way, and a ring where `intercept` says that it meets the ship.
inline void draw_warning(const screen& on, const lob& thrown) {
    if (thrown.age > thrown.shot.duration) return;
    const auto dots = onager::sample_spaced(thrown.shot, 8.f, [&](const auto& point) {
        if (point.t > thrown.age) on.dot(point.position, 1, 0xff9040, 0.8f);
    });
    require(bool{dots}, onager::describe(dots.error()));
    on.disc(thrown.shot.end, 9, 0xff5040, 0.3f);
    on.fill(around(thrown.shot.end, {7, 1}), 0xff9040);
    on.fill(around(thrown.shot.end, {1, 7}), 0xff9040);
}

inline void draw(const game& g, const screen& on) {
    draw_scenery(on, g.now);
    for (const auto& [id, thrown] : g.bombs) {
        draw_warning(on, thrown);
        on.disc(g.place(id), 6, 0xff9040, 0.3f);
        on.disc(g.place(id), 3, 0xffe070);
    }
    for (const auto& [id, brain] : g.monsters)
        draw_monster(on, g.place(id), brain.kind, std::sin(12 * g.now + brain.phase) > 0);
    for (const body_id id : g.world.bodies()) {
        const box shape = g.world.box(id);
        if (g.world.tag(id) == player_bullet) {
            // The trail is the ground that the last tick covered.
            const vec2 before = shape.min - g.world.velocity(id) * g.tick_length();
            on.fill(onager::merge(shape, before), 0x70e0ff, 0.3f);
            on.fill(shape, 0xd0f8ff);
        } else if (g.world.tag(id) == monster_bullet) {
            on.disc(shape.center(), 4, 0xff4080, 0.35f);
            on.disc(shape.center(), 2, 0xffb0d0);
        }
    }
    if (g.lives > 0) draw_ship(on, g.place(g.ship), g.now);
    if (g.lives > 0 && g.now < g.safe_until) on.disc(g.place(g.ship), 12, 0x70e0ff, 0.3f);
    g.debris.draw(on, g.now);

    on.text({width / 2, 259}, std::to_string(g.score), 0xffffff, 2);
    on.text({width - 36, 259}, "WAVE " + std::to_string(g.wave), 0x9890d0, 2);
    for (int i = 0; i < g.lives; ++i)
        on.fill(around({14 + 12 * i, 259}, {9, 5}), 0x70e0ff);
    on.text({width / 2, 6}, "ARROWS: FLY    SPACE: FIRE    T: LONG TICK    R: RESTART", 0xc8c0f0);
    if (g.has_long_tick) on.text({width / 2, 243}, "4 TICKS A SECOND", 0xffe070, 2);
    if (g.lives == 0) on.banner("GAME OVER", "PRESS R");
}

} // namespace space_war
