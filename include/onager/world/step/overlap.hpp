// Parting two solid bodies that are inside each other.
#pragma once

#include <onager/world/step/response.hpp>
#include <onager/world/walls.hpp>

namespace onager::detail::sim {
inline namespace ONAGER_ISA {

/// Moves a body straight to `target`, which differs from its box on one axis, or as far as its
/// walls allow.
template <class Scene, class Box>
void shove(Scene& all, slot s, const Box& target) {
    const Box start = all.chords[s].from;
    if (all.courses[s].is_frozen || are_same(start, target)) return;
    all.jump(s, confined(start, target, all.drives[s].size, all.walls_of(s)),
             change::path | change::place);
}

/// Pushes the bodies of a pair apart, and tells whether that left them face to face. The chord of
/// each side that responds starts now.
template <class Scene>
bool push_apart(Scene& all, pair& p) {
    p.progress.is_pushed = true;
    const auto box_of = [&](slot s, bool responds) {
        return responds ? solid(all.chords[s].from) : all.box_now(s);
    };
    const auto gap = [&](face side) {
        return gaps_between(box_of(p.a, p.a_responds), box_of(p.b, p.b_responds)).at(side);
    };
    if (p.b_is_static) {
        // The way out of one tile may lead into the next, so all the walls have a say.
        const auto& size = all.drives[p.a].size;
        all.jump(p.a, freed(all.chords[p.a].from, size, all.walls_of(p.a)),
                 change::path | change::place);
        p.side = gaps_between(box_of(p.a, true), box_of(p.b, false)).widest();
        return gap(p.side) == 0;
    }

    if (p.a_responds && p.b_responds) {
        const auto share = responder{all, p}.share_of_a();
        const auto by =
            p.side.template normal<Scene::axes, typename Scene::scalar>() * (-gap(p.side) * share);
        shove(all, p.a, advanced(all.chords[p.a].from, all.drives[p.a].size, by));
    }
    // What one cannot take, because a wall is behind it, falls to the other.
    if (p.b_responds) {
        shove(all, p.b,
              seated(all.chords[p.b].from, all.drives[p.b].size, box_of(p.a, p.a_responds),
                     p.side.opposite()));
    }
    if (p.a_responds) {
        shove(
            all, p.a,
            seated(all.chords[p.a].from, all.drives[p.a].size, box_of(p.b, p.b_responds), p.side));
    }
    if (gap(p.side) >= 0) return true;
    responder{all, p}.crush();
    return false;
}

} // namespace ONAGER_ISA
} // namespace onager::detail::sim
