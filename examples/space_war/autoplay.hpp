// A pilot that presses the keys, and a referee that checks each tick by its own arithmetic.
#pragma once

#include "picture.hpp"

#include <set>
#include <vector>

namespace space_war {

/// Lines up with the nearest monster ahead, and keeps firing.
inline keys hunt(const game& g) {
    const vec2 ship = g.place(g.ship);
    vec2 prey{2 * width, ship.y};
    for (const auto& [id, brain] : g.monsters) {
        if (g.place(id).x > ship.x + 30 && g.place(id).x < prey.x) prey = g.place(id);
    }
    keys input;
    input.held[space] = true;
    input.held[prey.y > ship.y ? up : down] = std::abs(prey.y - ship.y) > 65 * g.tick_length();
    return input;
}

struct referee {
    int hits = 0;
    int hits_between_ticks = 0; ///< Those that a test for overlap after each tick would miss.
    int second_chances = 0;     ///< Ticks in which a bullet's path crossed two monsters.
    int bombs_on_time = 0;

    void tick(game& g, const keys& input) {
        g.decide(input);
        const std::vector<mover> bullets = all(g, player_bullet), targets = all(g, monster);
        const int score = g.score, hits_before = hits;
        const float dt = g.tick_length();
        g.advance();

        for (const auto& event : g.world.events()) {
            const auto hit = event.between(layers(player_bullet), layers(monster));
            if (!hit || !event.is_begin()) continue;
            require(scorers_.insert(hit->a.id).second, "A bullet scored twice.");
            ++hits;
        }
        require(g.score - score == points_a_hit * (hits - hits_before),
                "The score is not the hits.");

        for (const mover& bullet : bullets) {
            int crossed = 0;
            bool overlaps_after = false;
            for (const mover& target : targets) {
                overlaps_after |= onager::overlaps(bullet.at(dt), target.at(dt));
                if (!cross(bullet, target, dt)) continue;
                ++crossed;
                require(scorers_.count(bullet.id) != 0 || !g.world.contains(target.id),
                        "A bullet passed through a monster.");
            }
            if (scorers_.count(bullet.id) == 0) continue;
            hits_between_ticks += !overlaps_after;
            second_chances += crossed > 1;
        }

        for (const auto& [id, thrown] : g.bombs) {
            const float late = thrown.age - thrown.shot.duration;
            if (late < 0 || late >= dt) continue;
            const onager::trajectory<vec2> flight{g.place(id), g.world.velocity(id), gravity};
            require(glm::distance(flight.position_at(-late), thrown.shot.end) < 0.1f,
                    "A bomb was not where intercept said.");
            ++bombs_on_time;
        }
    }

private:
    struct mover {
        body_id id;
        box start;
        vec2 velocity;
        box at(float t) const { return onager::translate(start, velocity * t); }
    };

    static std::vector<mover> all(const game& g, layer kind) {
        std::vector<mover> found;
        for (const body_id id : g.world.bodies()) {
            if (g.world.tag(id) == kind)
                found.push_back({id, g.world.box(id), g.world.velocity(id)});
        }
        return found;
    }

    /// Whether they overlap inside the sky at any of many moments, a few pixels apart.
    static bool cross(const mover& bullet, const mover& target, float dt) {
        if (std::abs(bullet.start.min.y - target.start.min.y) > 25) return false;
        for (int i = 0; float(i) / 240 < dt; ++i) {
            const box tip = bullet.at(float(i) / 240);
            if (tip.max.x < width &&
                onager::overlaps(onager::expand(tip, -0.01f), target.at(float(i) / 240)))
                return true;
        }
        return false;
    }

    std::set<body_id> scorers_;
};

inline referee fight(unsigned seed, bool on_long_tick, float seconds, const screen& on) {
    game g{seed};
    g.lives = 30; // The pilot does not dodge.
    referee judge;
    keys first;
    if (on_long_tick) first.tap(t_key);
    for (judge.tick(g, first); g.now < seconds;)
        judge.tick(g, hunt(g));
    draw(g, on);
    std::printf("At %g ticks a second: %d hits, %d of them between ticks; %d bullets had a second "
                "monster in their path, and none scored twice; %d bombs passed their marks.\n",
                double(1 / g.tick_length()), judge.hits, judge.hits_between_ticks,
                judge.second_chances, judge.bombs_on_time);
    return judge;
}

/// A ship that holds its course is hit by the first bomb, at the mark and on time.
inline void hold_course(unsigned seed) {
    game g{seed};
    keys input;
    input.held[right] = true;
    while (g.bombs.empty() && g.now < 5)
        g.tick(input);
    require(!g.bombs.empty(), "No bomb was lobbed.");
    const auto [id, thrown] = *g.bombs.begin();
    const float lead = glm::distance(g.place(g.ship), thrown.shot.end);
    const float due = g.now - thrown.age + thrown.shot.duration;
    while (g.world.contains(id) && g.now < due)
        g.tick(input);

    bool has_hit = false;
    for (const auto& event : g.world.events()) {
        const auto hit = event.between(layers(bomb), layers(player));
        has_hit |= hit && hit->a.id == id;
    }
    // The boxes touch a little before their centres would meet.
    require(has_hit && due - g.now < 0.1f && lead > 100, "The bomb did not lead the ship.");
    std::printf("A bomb led the ship by %.0f pixels, and hit it.\n", double(lead));
}

inline void autoplay(unsigned seed, const screen& on) {
    const referee usual = fight(seed, false, 15, on);
    require(usual.hits >= 10, "Too few bullets hit.");
    const referee slow = fight(seed, true, 45, on);
    require(slow.hits_between_ticks >= 10, "Too few bullets hit on the long tick.");
    require(slow.second_chances > 0, "No bullet had the chance to score twice.");
    require(usual.bombs_on_time + slow.bombs_on_time > 0, "No bomb reached its mark.");
    hold_course(seed);
}

} // namespace space_war
