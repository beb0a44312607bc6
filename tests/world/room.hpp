// What the seeded tests of the world share: their seeds, a closed room, and a ledger of events.
#pragma once

#include "support.hpp"

#include <onager/world.hpp>

#include <cstdlib>
#include <map>
#include <utility>
#include <vector>

namespace test {

/// Runs `trial` with each of `count` seeds. To search further, set ONAGER_SEEDS to "first count".
template <class Trial>
void for_each_seed(std::uint64_t count, Trial trial) {
    std::uint64_t first = 0;
    if (char* range = std::getenv("ONAGER_SEEDS")) {
        first = std::strtoull(range, &range, 10);
        count = std::strtoull(range, nullptr, 10);
    }
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
        CAPTURE(seed);
        trial(seed);
    }
}

/// For tests whose tags are places in an array.
template <class Tagged>
std::size_t place_of(const Tagged& tagged) {
    return static_cast<std::size_t>(tagged.tag);
}

inline bool one_in(draws& draw, int chances) {
    return draw.integer(1, chances) == 1;
}

template <class Items>
auto& any_of(draws& draw, Items& items) {
    return items[draw.bits() % items.size()];
}

/// The least overlap of two boxes on any axis: zero if they touch, and negative if they are apart.
template <class V>
double depth_of(const onager::aabb<V>& a, const onager::aabb<V>& b) {
    double least = inf<double>;
    for (glm::length_t k = 0; k < V::length(); ++k) {
        least = std::min({least, static_cast<double>(a.max[k]) - static_cast<double>(b.min[k]),
                          static_cast<double>(b.max[k]) - static_cast<double>(a.min[k])});
    }
    return least;
}

/// A room of any size, anywhere, whose walls are tiles that meet exactly.
template <class V>
struct room {
    using box = onager::aabb<V>;
    static constexpr int width = V::length() == 2 ? 8 : 4; ///< In tiles.

    float unit; ///< The side of a tile.
    V corner;
    box inside;
    std::vector<box> tiles;

    explicit room(draws& draw)
        : unit{one_in(draw, 4) ? 1 : static_cast<float>(draw.decades(-3, 4))},
          corner{draw.grid_point<V>(-width, 0) * unit * (one_in(draw, 4) ? 100.F : 1.F)},
          inside{at(V(0)), at(V(width))} {
        const float thickness = one_in(draw, 3) ? 1e-3F : 1;
        const auto edge = [thickness](int i) {
            return i < 0 ? -thickness : i > width ? width + thickness : static_cast<float>(i);
        };
        constexpr int across = width + 2;
        for (int cell = 0; cell < across * across * (V::length() == 2 ? 1 : across); ++cell) {
            V low{};
            V high{};
            bool is_wall = false;
            for (int k = 0, rest = cell; k < V::length(); ++k, rest /= across) {
                const int i = rest % across - 1;
                is_wall = is_wall || i < 0 || i == width;
                low[k] = edge(i);
                high[k] = edge(i + 1);
            }
            if (is_wall) tiles.push_back({at(low), at(high)});
        }
    }

    [[nodiscard]] V at(const V& in_tiles) const { return corner + in_tiles * unit; }

    /// A box of up to a tile, `margin` tiles from the walls. It is often on a grid, or flat.
    box any_box(draws& draw, int margin = 0) const {
        const bool is_on_grid = one_in(draw, 3);
        const V low = is_on_grid ? draw.grid_point<V>(2 * margin, 2 * (width - margin - 1)) / 2.F
                                 : draw.vector<V>(margin, width - margin - 1);
        V size = is_on_grid ? draw.grid_point<V>(1, 2) / 2.F : draw.vector<V>(0.02, 0.99);
        if (one_in(draw, 6)) size *= draw.grid_point<V>(0, 1);
        return {at(low), at(low + size)};
    }

    /// From a crawl to a thousand tiles in a tick, and often along an axis or a diagonal.
    V any_velocity(draws& draw, double fastest = 4.8) const {
        const V heading = one_in(draw, 3) ? draw.grid_point<V>(-1, 1) : draw.vector<V>(-1, 1);
        return heading * unit * static_cast<float>(draw.decades(-2, fastest));
    }

    void build_in(onager::world<V>& world) const {
        for (const box& tile : tiles)
            world.add(onager::body<V>::wall(tile));
    }
};

/// Holds a world's callbacks to the order that it promises.
template <class V>
class ledger {
public:
    using contact = onager::contact<V>;
    using world = onager::world<V>;

    void start_step(float dt) {
        now_ = 0;
        dt_ = dt;
    }

    /// `what` is '+', '~', '=' or '-': begin, pre-solve, post-solve or separate.
    void note(const world& scene, char what, const contact& c) {
        REQUIRE(c.time >= now_);
        REQUIRE(c.time <= dt_);
        now_ = c.time;
        REQUIRE(glm::dot(c.normal, c.normal) == 1);
        for (const float amount : {c.approach_speed, c.depth, c.impulse}) {
            REQUIRE(amount >= 0);
            REQUIRE(amount < inf<float>);
        }
        const std::pair pair{c.a.id, c.b.id};
        if (what == '-') {
            REQUIRE(c.reason != onager::separation::none);
            REQUIRE(open_.erase(pair) == 1);
            return;
        }
        for (const onager::body_id id : {c.a.id, c.b.id}) {
            REQUIRE(scene.contains(id));
            REQUIRE(scene.is_enabled(id));
        }
        REQUIRE(open_.count(pair) == (what == '+' ? 0 : 1));
        REQUIRE(open_[pair] != 'x');
        if (what == '=') REQUIRE(open_[pair] == '~');
        open_[pair] = what;
    }

    /// `on_begin` returned false.
    void ignore(const contact& c) { open_[{c.a.id, c.b.id}] = 'x'; }

    [[nodiscard]] std::size_t open_count() const { return open_.size(); }

private:
    std::map<std::pair<onager::body_id, onager::body_id>, char> open_;
    float now_ = 0;
    float dt_ = 0;
};

} // namespace test
