// A world's step, with begin and separate events, beside Chipmunk and Box2D.
#include "harness/row.hpp"
#include "scenes.hpp"
#include "world_peers.hpp"

#include <onager/world.hpp>

#include <algorithm>
#include <utility>

namespace bench::worlds {
namespace {

using glm::vec2;
using cast = std::vector<actor>;

class onager_engine final : public engine {
public:
    onager_engine(const setting& rules, std::size_t actors) : rules_{rules}, ids_(actors) {
        world_.set_gravity(rules.gravity);
        world_.on_begin = [this](const onager::contact<vec2>&) { return ++begins, true; };
        world_.on_separate = [this](const onager::contact<vec2>&) { return ++separations, true; };
    }

    void add(std::size_t number, const actor& newcomer) override {
        onager::body<vec2> b{newcomer.box, newcomer.velocity};
        b.filter = {newcomer.category, rules_.is_solid ? newcomer.meets : 0, newcomer.meets};
        b.kind = newcomer.is_static ? onager::body_kind::fixed : onager::body_kind::dynamic;
        b.restitution = rules_.bounces ? 1 : 0;
        ids_[number] = world_.add(b);
    }
    void remove(std::size_t number) override { world_.remove(ids_[number]); }
    void set_velocity(std::size_t number, vec2 velocity) override {
        world_.set_velocity(ids_[number], velocity);
    }
    [[nodiscard]] vec2 center(std::size_t number) const override {
        return world_.box(ids_[number]).center();
    }
    void step() override {
        if (!world_.step(1)) begins = -1;
    }

private:
    setting rules_;
    onager::world<vec2> world_;
    std::vector<onager::body_id> ids_;
};

const peer ours{"Onager", [](const setting& rules, std::size_t actors) {
                    return std::make_unique<onager_engine>(rules, actors);
                }};

/// Centres and velocities are in eighths, and half sizes a thirty-second more, so that every engine
/// has the same exact positions and no two boxes merely touch.
cast actors_in(const scenes::boxes<vec2>& boxes, std::uint16_t category, std::uint16_t meets) {
    draws random{category};
    const auto eighths = [](vec2 v) { return glm::round(v * 8.F) / 8.F; };
    cast actors;
    for (const auto& box : boxes) {
        const vec2 size = (eighths(box.size() / 2.F) + 1.F / 32) * 2.F;
        actors.push_back({scenes::box_at(eighths(box.center()), size),
                          eighths(random.vector<vec2>(-2, 2)), category, meets});
    }
    return actors;
}

cast swarm(std::size_t count) {
    return actors_in(scenes::swarm(count), 1, 1);
}

cast shooter() {
    cast actors = actors_in(scenes::monsters(), 1, 2);
    const cast bullets = actors_in(scenes::bullets(), 2, 1);
    actors.insert(actors.end(), bullets.begin(), bullets.end());
    return actors;
}

/// Walkers on the first of `floors` floors of 1,000 tiles, ten to a floor.
cast tiles(std::size_t walkers, std::size_t floors) {
    draws random{1};
    cast actors;
    for (std::size_t i = 0; i < walkers; ++i) {
        const vec2 low{random.between(100, 7900), 32 * (i / 10)};
        const float speed = random.between(0.2F, 0.8F);
        actors.push_back({{low, low + vec2{6, 12}}, {i % 2 == 0 ? speed : -speed, 0}, 1, 2});
    }
    for (std::size_t i = 0; i < 1000 * floors; ++i) {
        const vec2 high{8 * (i % 1000 + 1), 32 * (i / 1000)};
        actors.push_back({{high - 8.F, high}, {}, 2, 1, true});
        // The peers' trees are built by insertion, which suits a random order.
        std::swap(actors.back(), actors[walkers + random.below(static_cast<std::uint32_t>(i + 1))]);
    }
    return actors;
}

/// One engine's run of a scene. Each actor turns back at its own distance from where it began, so
/// the scene keeps its shape and no frame repeats.
class run {
public:
    run(const peer& maker, const setting& rules, cast actors, std::size_t spawns)
        : name_{maker.name}, rules_{rules}, actors_{std::move(actors)}, spawns_{spawns},
          engine_{maker.make(rules, actors_.size())} {
        for (std::size_t i = 0; i < actors_.size(); ++i) {
            engine_->add(i, actors_[i]);
            if (!actors_[i].is_static) offsets_.push_back(random_.vector<vec2>(-6, 6));
        }
        // Bouncing bodies take a while to get out of each other.
        for (int i = 0; i < (rules.bounces ? 60 : 8); ++i)
            steer(), step();
    }

    [[nodiscard]] const std::string& name() const { return name_; }

    void steer() {
        const float reach = rules_.gravity.y != 0 ? 40 : 8;
        for (std::size_t i = 0; i < offsets_.size(); ++i) {
            vec2& velocity = actors_[i].velocity;
            if (rules_.bounces) {
                // Where it was deflected to, or a scene would thin out as it is stepped.
                const vec2 strayed = engine_->center(i) - actors_[i].box.center();
                offsets_[i] = glm::clamp(strayed, -reach, reach);
            }
            const glm::bvec2 turns =
                glm::greaterThan(glm::abs(offsets_[i] + velocity), vec2{reach});
            velocity *= 1.F - 2.F * vec2{turns};
            offsets_[i] += velocity;
            if (glm::any(turns) || rules_.is_solid) engine_->set_velocity(i, velocity);
        }
    }

    void step() {
        for (std::size_t n = 0; n < spawns_; ++n) {
            const std::size_t i = random_.below(static_cast<std::uint32_t>(offsets_.size()));
            engine_->remove(i);
            engine_->add(i, actors_[i]);
        }
        engine_->step();
    }

    /// How many pairs touch. Box2D reports them a step late, so a still step comes first.
    long touching() {
        for (std::size_t i = 0; i < offsets_.size(); ++i)
            engine_->set_velocity(i, {});
        engine_->step();
        for (std::size_t i = 0; i < offsets_.size(); ++i)
            engine_->set_velocity(i, actors_[i].velocity);
        return engine_->begins - engine_->separations;
    }

    /// The engines catch on seams, so walkers agree only in staying on their floors.
    bool walkers_stand() {
        for (std::size_t i = 0; i < offsets_.size(); ++i) {
            if (std::abs(engine_->center(i).y - actors_[i].box.center().y) > 1) return false;
        }
        return touching() >= static_cast<long>(offsets_.size());
    }

private:
    std::string name_;
    setting rules_;
    cast actors_;
    std::size_t spawns_;
    std::unique_ptr<engine> engine_;
    draws random_{11};
    std::vector<vec2> offsets_;
};

contender contender_of(std::string name, const std::shared_ptr<run>& one) {
    return {std::move(name), [one] { one->step(); }, [one] { one->steer(); }};
}

contest against(const std::vector<peer>& peers, const setting& rules, const cast& actors,
                std::size_t spawns = 0) {
    std::vector all{std::make_shared<run>(ours, rules, actors, spawns)};
    contest game{1, contender_of(ours.name, all[0]), {}, {}};
    for (const peer& other : peers) {
        all.push_back(std::make_shared<run>(other, rules, actors, spawns));
        game.baselines.push_back(contender_of(other.name, all.back()));
    }
    game.same_answers = [all, rules] {
        const long expected = all[0]->touching();
        const auto agrees = [&](const std::shared_ptr<run>& each) {
            if (rules.is_solid) return each->walkers_stand();
            // Box2D's overlap test is not exact: it misses about one pair in 500.
            return std::abs(each->touching() - expected) <=
                   (each->name() == "Box2D" ? expected / 200 : 0);
        };
        return expected > 0 && std::all_of(all.begin(), all.end(), agrees);
    };
    return game;
}

/// Our own world on a large scene, beside the same on a small one.
contest grown(const setting& rules, const cast& large, const cast& small, const char* name) {
    const auto big = std::make_shared<run>(ours, rules, large, 0);
    const auto little = std::make_shared<run>(ours, rules, small, 0);
    return {1, contender_of(ours.name, big), {contender_of(name, little)}, [big, little] {
                return big->touching() > 0 && little->touching() > 0;
            }};
}

constexpr setting walking{{0, -0.03F}, true};
constexpr setting bouncing{{}, true, true};

const bool rows[]{
    add_row("world: shooter, 20,000", {20},
            [] {
                return against(chipmunk_peers(false, {8, 16, 32}), {}, shooter());
            }),
    add_row("world: swarm, 10,000", {10},
            [] {
                return against(chipmunk_peers(false, {12, 24, 48}), {}, swarm(10'000));
            }),
    add_row("world: 1,000 walkers on 100,000 tiles", {4},
            [] { return against(all_peers({16}), walking, tiles(1000, 100)); }),
    add_row("world: 20 bodies", {4}, [] { return against(all_peers({24}), {}, swarm(20)); }),
    add_row("world: 20 walkers", {4},
            [] { return against(all_peers({16}), walking, tiles(20, 2)); }),
    add_row("world: 200 of 2,000 respawn each step", {4},
            [] { return against(all_peers({24}), {}, swarm(2000), 200); }),
    add_row("world, idle: 20 walkers on 100,000 tiles", {1 / 1.3},
            [] { return grown(walking, tiles(20, 100), tiles(20, 2), "on 2,000 tiles"); }),
    add_row("world, tenfold: swarm, 10,000", {1 / 15.0},
            [] { return grown({}, swarm(10'000), swarm(1000), "1,000"); }),
    add_row("world, tenfold: swarm, 100,000", {1 / 15.0},
            [] { return grown({}, swarm(100'000), swarm(10'000), "10,000"); }),
    add_row("world, tenfold: bouncing swarm, 20,000", {1 / 15.0},
            [] { return grown(bouncing, swarm(20'000), swarm(2000), "2,000"); }),
};

} // namespace
} // namespace bench::worlds
