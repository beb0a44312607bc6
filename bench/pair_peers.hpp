// Other ways to find all overlapping pairs, behind one interface.
#pragma once

#include "scenes.hpp"

#include <onager/broadphase/pair_list.hpp>

#include <algorithm>
#include <chrono>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace bench::pairs {

using pair_vector = std::vector<onager::index_pair>;

/// A frame's boxes. With a `split`, those before it are one set and the rest another.
template <class V>
struct frame {
    scenes::boxes<V> boxes;
    std::uint32_t split = 0;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(boxes.size()); }

    /// Adds boxes `a` and `b`, numbered as Onager would.
    void add(std::uint32_t a, std::uint32_t b, pair_vector& out) const {
        out.push_back({std::min(a, b), std::max(a, b) - split});
    }

    /// Adds a candidate if it is a true pair.
    void add_if_overlapping(std::uint32_t a, std::uint32_t b, pair_vector& out) const {
        for (glm::length_t axis = 0; axis < V::length(); ++axis) {
            if (boxes[a].min[axis] > boxes[b].max[axis]) return;
            if (boxes[b].min[axis] > boxes[a].max[axis]) return;
        }
        add(a, b, out);
    }

    /// The geometric mean of the longest sides of the first set's boxes.
    [[nodiscard]] float usual_size() const {
        const std::uint32_t count = split != 0 ? split : size();
        double sum = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            const V sides = boxes[i].size();
            sum +=
                std::log(static_cast<double>(std::max({sides.x, sides.y, sides[V::length() - 1]})));
        }
        return static_cast<float>(std::exp(sum / count));
    }
};

/// Does all the work from a frame's new boxes to its exact pairs, which it adds to the list.
using step = std::function<void(pair_vector&)>;

template <class V>
struct peer {
    std::string name;
    /// The values of its setting that are worth a try.
    std::vector<float> settings;
    /// Sets it up to follow a frame, which outlives the result.
    std::function<step(const frame<V>&, float setting)> start;
};

/// Each is empty where the library is not installed, or has no form for `V`.
template <class V>
std::vector<peer<V>> bullet();
template <class V>
std::vector<peer<V>> chipmunk();
template <class V>
std::vector<peer<V>> box2d();
template <class V>
std::vector<peer<V>> cgal();

template <class V>
std::vector<peer<V>> engines() {
    std::vector<peer<V>> all;
    for (const auto& some : {bullet<V>(), chipmunk<V>(), box2d<V>(), cgal<V>()}) {
        all.insert(all.end(), some.begin(), some.end());
    }
    return all;
}

/// What a game would write for itself.
template <class V>
peer<V> tuned_grid();
template <class V>
peer<V> nested_loops();

/// A peer with a moving scene of its own. Every `runner` of a scene sees the same frames.
template <class V>
class runner {
public:
    runner(const frame<V>& first, const peer<V>& who, float setting)
        : frame_{first}, motion_{first.boxes}, step_{who.start(frame_, setting)} {}
    runner(const runner&) = delete;
    runner& operator=(const runner&) = delete;
    ~runner() = default;

    void advance() { motion_.advance(frame_.boxes); }
    const pair_vector& find() {
        found_.clear();
        step_(found_);
        return found_;
    }

    /// The time of the quickest of some frames.
    double best_seconds(int frames) {
        double best = std::numeric_limits<double>::max();
        for (int i = 0; i < frames; ++i) {
            advance();
            const auto start = std::chrono::steady_clock::now();
            find();
            const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
            best = std::min(best, took.count());
        }
        return best;
    }

private:
    frame<V> frame_;
    scenes::motion<V> motion_;
    step step_;
    pair_vector found_;
};

/// Tries each of the peer's settings on the scene, and starts it afresh with the quickest.
template <class V>
std::shared_ptr<runner<V>> at_its_best(const frame<V>& first, const peer<V>& who) {
    float chosen = who.settings.front();
    double best = std::numeric_limits<double>::max();
    for (std::size_t i = 0; i < who.settings.size() && who.settings.size() > 1; ++i) {
        const int frames = first.size() > 10'000 ? 2 : 4;
        const double seconds = runner<V>{first, who, who.settings[i]}.best_seconds(frames);
        if (seconds < best) chosen = who.settings[i];
        best = std::min(best, seconds);
    }
    return std::make_shared<runner<V>>(first, who, chosen);
}

} // namespace bench::pairs
