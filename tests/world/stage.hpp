// A world that writes down its callbacks, and short ways to fill it.
#pragma once

#include "support.hpp"

#include <onager/world.hpp>

#include <string>

namespace test {

using box2 = onager::aabb<glm::vec2>;
using body2 = onager::body<glm::vec2>;
using contact2 = onager::contact<glm::vec2>;
using world2 = onager::world<glm::vec2>;

inline constexpr float tick = 1.F / 60;

/// Reports everything, and is stopped by nothing.
inline constexpr onager::filter<> ghost{1, 0, -1};

inline box2 box(float left, float bottom, float right, float top) {
    return {{left, bottom}, {right, top}};
}

/// Tags are letters, so a story reads like "+bw ~bw =bw -bw": begin, pre-solve, post-solve and
/// separate.
struct stage : world2 {
    std::string story;

    explicit stage(bool tells_each_step = false) {
        on_begin = [this](const contact2& c) { tell('+', c); };
        on_separate = [this](const contact2& c) { tell('-', c); };
        if (!tells_each_step) return;
        on_pre_solve = [this](const contact2& c) { tell('~', c); };
        on_post_solve = [this](const contact2& c) { tell('=', c); };
    }

    void tell(char what, const contact2& c) {
        if (!story.empty()) story += ' ';
        story += {what, static_cast<char>(c.a.tag), static_cast<char>(c.b.tag)};
    }

    onager::body_id mover(char name, const box2& extent, glm::vec2 moving_at = {},
                          const onager::filter<>& masks = {}) {
        return add({extent, moving_at, masks, static_cast<std::uint64_t>(name)});
    }
    onager::body_id wall(char name, const box2& extent, const onager::filter<>& masks = {}) {
        return add(body2::wall(extent, masks, static_cast<std::uint64_t>(name)));
    }
    onager::body_id platform(char name, const box2& extent, glm::vec2 moving_at) {
        return add(body2::platform(extent, moving_at, {}, static_cast<std::uint64_t>(name)));
    }

    /// Steps, and gives the story since the last time.
    std::string run(float dt = 1, int steps = 1) {
        for (int i = 0; i < steps; ++i)
            REQUIRE(step(dt).error() == onager::error::none);
        return std::exchange(story, {});
    }
};

} // namespace test
