// A pilot that plays the level with the keys, and a referee that watches every tick.
#pragma once

#include "picture.hpp"

#include <set>

namespace platformer {

class referee {
public:
    int seams = 0, planks_climbed = 0, throws = 0, bounces = 0;
    float ridden = 0, worst_stray = 0;
    std::set<body_id> taken;

    void tick(game& g, const keys& input) {
        const vec2 before = g.place(g.hero);
        const body_id floor = g.world.ground(g.hero);
        const vec2 ferry_before = g.stands_on(ferry) ? g.place(floor) : vec2{0, 0};
        const bool was_on_earth = g.stands_on(earth), was_on_ferry = g.stands_on(ferry);
        const preview shown = g.aim;
        g.tick(input);
        require(g.falls == 0, "The hero died.");
        require(g.now < 120, "The hero did not get through the level.");

        const vec2 walked{input.arrows().x * run_speed * game::tick_length(), 0};
        const vec2 slip = g.place(g.hero) - before - walked;
        if (was_on_earth && g.stands_on(earth)) {
            require(std::abs(slip.x) < 1e-3f && slip.y == 0, "The hero snagged on a tile.");
            seams += g.world.ground(g.hero) != floor;
        }
        if (was_on_ferry && g.stands_on(ferry)) {
            require(glm::distance(slip, g.place(floor) - ferry_before) < 1e-3f,
                    "The hero slipped on the moving platform.");
            ridden += std::abs(slip.x);
        }
        watch_planks(g);
        watch_coins(g);
        if (!shown.empty() && g.aim.empty()) {
            promised_ = shown;
            age_ = 0;
            ++throws;
            bounces += int(shown.size()) - 1;
        }
        if (g.world.contains(g.thrown)) watch_grenade(g);
    }

private:
    void watch_planks(const game& g) {
        const box hero = g.world.box(g.hero);
        g.world.overlapping(
            hero,
            [&](body_id id) {
                if (g.world.velocity(g.hero).y > 0) risen_through_ = g.world.box(id).max.y;
            },
            layers(plank), onager::edges::open);
        if (!g.stands_on(plank)) return;
        require(hero.min.y == g.world.box(g.world.ground(g.hero)).max.y,
                "The hero sank into a plank.");
        planks_climbed += risen_through_ == hero.min.y;
        risen_through_.reset();
    }

    void watch_coins(const game& g) {
        for (const auto& event : g.world.events()) {
            if (event.is_begin() && event.b.tag == coin)
                require(taken.insert(event.b.id).second, "A coin was taken twice.");
        }
        require(g.coins == int(taken.size()), "The count of coins is wrong.");
    }

    void watch_grenade(const game& g) {
        float t = age_ += game::tick_length();
        for (const auto& leg : promised_) {
            if (t >= 0 && t < leg.duration)
                worst_stray =
                    std::max(worst_stray, glm::distance(leg.position_at(t), g.place(g.thrown)));
            t -= leg.duration;
        }
        require(worst_stray < 1, "The grenade strayed a pixel from its preview.");
    }

    preview promised_;
    float age_ = 0;
    std::optional<float> risen_through_;
};

/// Places are in tiles, from the left.
class pilot {
public:
    pilot(game& played, referee& watching, const screen& on, unsigned seed)
        : g_{played}, judge_{watching}, on_{on}, roll_{seed} {}

    void walk(float column) {
        while (towards(column).held.any())
            tick(towards(column));
    }

    void jump(float column) {
        leap([column] { return column; });
    }

    /// Jumps, and steers after a body for as long as it is there.
    void jump_on(body_id id) {
        leap([&] { return g_.place(g_.world.contains(id) ? id : g_.hero).x / tile; });
    }

    /// Stands until a body of that kind is beside the hero, and gives it.
    body_id await(layer kind) {
        for (;; tick({})) {
            const box reach = onager::expand(g_.world.box(g_.hero), {kind == ferry ? 6 : 12, 1});
            body_id found;
            g_.world.overlapping(
                reach, [&](body_id id) { found = id; }, layers(kind));
            if (found) return found;
        }
    }

    /// Stands until the ground has brought the hero past `column`.
    void ride(float column) {
        while (g_.place(g_.hero).x < column * tile)
            tick({});
    }

    void wait(float seconds) {
        for (const float until = g_.now + seconds; g_.now < until;)
            tick({});
    }

    /// Throws a grenade at a random angle, and waits for the bang.
    void toss() {
        const float angle = roll_(15, 70);
        keys input;
        input.held[x_key] = true;
        input.held[angle > g_.elevation ? up : down] = true;
        do
            tick(input);
        while (std::abs(angle - g_.elevation) > 2);
        draw(g_, on_);
        do
            tick({});
        while (g_.world.contains(g_.thrown));
    }

    /// Throws until no brick is in the way to `column`.
    void blast(float column) {
        const vec2 way{column * tile - g_.place(g_.hero).x, 0};
        while (g_.world.sweep(g_.world.box(g_.hero), way, layers(brick)))
            toss();
    }

private:
    keys towards(float column) const {
        const float gap = column * tile - g_.place(g_.hero).x;
        keys input;
        input.held[gap > 0 ? right : left] = std::abs(gap) > 1;
        return input;
    }

    template <class Column>
    void leap(Column column) {
        keys input = towards(column());
        input.tap(space);
        do {
            tick(input);
            input = towards(column());
            input.held[space] = true;
        } while (!g_.world.ground(g_.hero));
    }

    void tick(const keys& input) { judge_.tick(g_, input); }

    game& g_;
    referee& judge_;
    const screen& on_;
    dice roll_;
};

inline void autoplay(unsigned seed, const screen& on) {
    game g{seed};
    referee judge;
    pilot hero{g, judge, on, seed};

    // The ground floor: over the step, across the lava, and through the wall.
    hero.toss(), hero.walk(6), hero.toss(), hero.jump(9), hero.walk(12.5f);
    const body_id boat = hero.await(ferry);
    hero.walk(14), hero.ride(16.8f), hero.jump_on(boat), hero.wait(3), hero.ride(19.5f);
    hero.jump(24), hero.walk(27), hero.blast(32), hero.walk(37.5f);
    hero.jump(37.5f), hero.jump(37.5f);
    // The middle floor.
    hero.walk(31), hero.jump(25.5f), hero.walk(23.6f), hero.jump_on(hero.await(slime));
    hero.walk(15), hero.blast(10), hero.walk(1.5f), hero.jump(1.5f), hero.jump(1.5f);
    // The top.
    hero.walk(12), hero.jump(17), hero.walk(17.4f), hero.jump_on(hero.await(slime));
    hero.walk(24), hero.jump(28), hero.jump(30.5f), hero.jump(34.5f), hero.jump(37.5f);
    draw(g, on);

    std::printf(
        "Crossed %d seams, rose through and stood on %d planks, rode %.0f pixels, and took %d "
        "of %d coins, once each.\n%d grenades with %d bounces kept within %.3f pixels of "
        "their previews.\n",
        judge.seams, judge.planks_climbed, double(judge.ridden), g.coins, g.all_coins, judge.throws,
        judge.bounces, double(judge.worst_stray));
    require(judge.seams >= 40, "The hero crossed too few seams.");
    require(judge.planks_climbed == 4, "The hero did not rise through each plank and stand on it.");
    require(judge.ridden > 3 * tile, "The moving platform did not carry the hero.");
    require(g.coins == g.all_coins, "A coin was left.");
    require(judge.bounces >= 2, "The grenades did not bounce.");
    require(g.won_at.has_value(), "The hero did not reach the flag.");
    std::printf("Reached the flag in %.1f s.\n", double(*g.won_at));
}

} // namespace platformer
