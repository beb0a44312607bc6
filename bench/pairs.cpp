// pair_finder beside the engines, a tuned grid and the nested loops. An item is a box.
#include "harness/row.hpp"
#include "odd_scenes.hpp"
#include "pair_peers.hpp"

#include <onager/broadphase/pair_finder.hpp>

#include <utility>

namespace bench::pairs {
namespace {

using glm::vec2;
using glm::vec3;

pair_vector sorted(onager::span<const onager::index_pair> found) {
    pair_vector copy(found.begin(), found.end());
    std::sort(copy.begin(), copy.end());
    return copy;
}

template <class V>
onager::pair_list find_in(const frame<V>& scene, onager::pair_finder<V>& finder) {
    if (scene.split == 0) return finder.find(scene.boxes);
    return finder.find(onager::span{scene.boxes.data(), scene.split},
                       onager::span{&scene.boxes[scene.split], scene.size() - scene.split});
}

/// Our side of a moving scene.
template <class V>
struct our_runner {
    frame<V> scene;
    scenes::motion<V> motion;
    onager::pair_finder<V> finder;

    explicit our_runner(const frame<V>& first) : scene{first}, motion{first.boxes} {}

    void advance() { motion.advance(scene.boxes); }
    onager::pair_list find() { return find_in(scene, finder); }
};

template <class Runner>
contender contender_of(std::string name, std::shared_ptr<Runner> side) {
    return {std::move(name), [side] { static_cast<void>(side->find()); },
            [side] { side->advance(); }};
}

template <class V>
contest against(const frame<V>& first, const std::vector<peer<V>>& peers) {
    const auto ours = std::make_shared<our_runner<V>>(first);
    contest game{first.size(), contender_of("onager", ours), {}, {}};
    std::vector<std::shared_ptr<runner<V>>> others;
    for (const peer<V>& who : peers) {
        others.push_back(at_its_best(first, who));
        game.baselines.push_back(contender_of(who.name, others.back()));
    }
    game.same_answers = [ours, others] {
        bool same = true;
        for (int i = 0; i < 2; ++i) {
            ours->advance();
            const pair_vector expected = sorted(ours->find());
            for (const auto& other : others) {
                other->advance();
                same = same && !expected.empty() && sorted(other->find()) == expected;
            }
        }
        return same;
    };
    return game;
}

template <class V>
frame<V> two_sets(scenes::boxes<V> these, const scenes::boxes<V>& those) {
    const auto split = static_cast<std::uint32_t>(these.size());
    these.insert(these.end(), those.begin(), those.end());
    return {these, split};
}

frame<vec2> shooter() {
    return two_sets(scenes::monsters(), scenes::bullets());
}

template <class V>
auto one_set(scenes::boxes<V> (*make)(std::size_t), std::size_t count) {
    return [=] { return frame<V>{make(count)}; };
}

/// Adds a row, unless no peer is installed, and notes its name.
template <class Make, class V>
void add_scene(const std::string& name, target goal, Make make, const std::vector<peer<V>>& peers,
               std::vector<std::string>* names = nullptr) {
    if (peers.empty()) return;
    add_row(name, goal, [=] { return against(make(), peers); });
    if (names != nullptr) names->push_back(name);
}

template <class Visit>
void for_each_usual_scene(Visit visit) {
    visit("swarm 1,000", vec2{}, one_set(scenes::swarm, 1000));
    visit("swarm 10,000", vec2{}, one_set(scenes::swarm, 10'000));
    visit("swarm 100,000", vec2{}, one_set(scenes::swarm, 100'000));
    visit("clusters", vec2{}, one_set(scenes::clusters, 10'000));
    visit("mixed", vec2{}, one_set(scenes::mixed, 10'000));
    visit("column", vec2{}, one_set(scenes::column, 10'000));
    visit("shooter", vec2{}, shooter);
    visit("cube 10,000", vec3{}, one_set(scenes::cube, 10'000));
    visit("cube 100,000", vec3{}, one_set(scenes::cube, 100'000));
    visit("ground", vec3{}, one_set(scenes::ground, 10'000));
}

void add_usual_scenes() {
    std::vector<std::string> names;
    for_each_usual_scene([&](const std::string& name, auto v, auto make) {
        add_scene("pairs, engines: " + name, {9}, make, engines<decltype(v)>(), &names);
    });
    if (!names.empty()) add_mean("pairs, engines: geometric mean", 15, names);
    for_each_usual_scene([&](const std::string& name, auto v, auto make) {
        add_scene("pairs, grid: " + name, {1}, make, std::vector{tuned_grid<decltype(v)>()});
    });
    add_scene("pairs, loops: swarm 1,000", {1}, one_set(scenes::swarm, 1000),
              std::vector{nested_loops<vec2>()});
    add_scene("pairs, loops: swarm 10,000", {1}, one_set(scenes::swarm, 10'000),
              std::vector{nested_loops<vec2>()});
}

void add_odd_scenes() {
    std::vector<std::string> names;
    const auto add = [&](const std::string& name, auto make) {
        using V = decltype(make(0)[0].min);
        add_scene("pairs, odd: " + name, {4}, one_set(make, 10'000), bullet<V>(), &names);
    };
    add("needles", scenes::needles);
    add("girders", scenes::girders);
    add("ring", scenes::ring);
    add("shell", scenes::shell);
    add("diagonal", scenes::diagonal);
    add("all sizes", scenes::all_sizes);
    add("all shapes", scenes::all_shapes);
    add("vortex", scenes::vortex);
    add("two scales", scenes::two_scales);
    add("galaxy", scenes::galaxy);
    if (!names.empty()) add_mean("pairs, odd: geometric mean", 10, names);
}

/// The nested loops, with an early exit from the test or with no branch in it.
template <bool Branches>
BENCH_LOOP void loop_over(const frame<vec2>& scene, pair_vector& out) {
    out.clear();
    const std::uint32_t count = scene.size();
    const std::uint32_t split = scene.split;
    const onager::aabb<vec2>* const boxes = scene.boxes.data();
    for (std::uint32_t i = 0; i < (split != 0 ? split : count); ++i) {
        const onager::aabb<vec2> a = boxes[i];
        for (std::uint32_t j = std::max(i + 1, split); j < count; ++j) {
            const onager::aabb<vec2>& b = boxes[j];
            const bool meet = Branches ? a.min.x <= b.max.x && b.min.x <= a.max.x &&
                                             a.min.y <= b.max.y && b.min.y <= a.max.y
                                       : (int{a.min.x <= b.max.x} & int{b.min.x <= a.max.x} &
                                          int{a.min.y <= b.max.y} & int{b.min.y <= a.max.y}) != 0;
            if (meet) out.push_back({i, j - split});
        }
    }
}

/// A pass covers many different scenes, because one is too quick to time and easy to predict.
contest small_sets(std::uint32_t split, std::uint32_t count) {
    struct state {
        std::vector<frame<vec2>> frames;
        onager::pair_finder<vec2> finder;
        pair_vector found;
    };
    const auto s = std::make_shared<state>();
    for (std::uint32_t seed = 0; seed < std::max(4U, 32'768 / count); ++seed) {
        const vec2 field{scenes::side_for(count)};
        s->frames.push_back({scenes::scattered(count, field, 4, 16, seed), split});
    }
    const auto over_frames = [s](auto work) {
        return [s, work] { std::for_each(s->frames.begin(), s->frames.end(), work); };
    };
    const auto same_in = [s](const frame<vec2>& scene) {
        const pair_vector ours = sorted(find_in(scene, s->finder));
        loop_over<true>(scene, s->found);
        const bool same = ours == s->found;
        loop_over<false>(scene, s->found);
        return same && ours == s->found;
    };
    return {s->frames.size() * count,
            {"onager", over_frames([s](auto& f) { static_cast<void>(find_in(f, s->finder)); })},
            {{"nested loops", over_frames([s](auto& f) { loop_over<true>(f, s->found); })},
             {"branch-free loops", over_frames([s](auto& f) { loop_over<false>(f, s->found); })}},
            [s, same_in] { return std::all_of(s->frames.begin(), s->frames.end(), same_in); }};
}

void add_small_sets() {
    for (const std::uint32_t count : {8U, 12U, 27U, 64U, 200U}) {
        add_row("pairs, small: " + std::to_string(count), {1},
                [=] { return small_sets(0, count); });
    }
    for (const auto& sizes : {std::pair{4U, 4U}, {100U, 1U}, {1U, 10'000U}, {30U, 10'000U}}) {
        add_row("pairs, small: " + std::to_string(sizes.first) + " against " +
                    std::to_string(sizes.second),
                {1}, [=] { return small_sets(sizes.first, sizes.first + sizes.second); });
    }
}

/// The shooter as one shuffled set, whose bullets ignore each other, beside the two-set form.
contest filtered_shooter() {
    struct filtered_runner : our_runner<vec2> {
        using our_runner::our_runner;
        std::vector<onager::filter<>> filters;
        onager::pair_list find() { return finder.find(onager::with_filters(scene.boxes, filters)); }
    };
    const auto apart = std::make_shared<our_runner<vec2>>(shooter());
    const std::uint32_t split = apart->scene.split;
    std::vector<std::uint32_t> origins(apart->scene.size());
    draws random{12};
    for (std::uint32_t i = 0; i < origins.size(); ++i) {
        origins[i] = i;
        std::swap(origins[i], origins[random.below(i + 1)]);
    }
    frame<vec2> shuffled;
    std::vector<onager::filter<>> filters;
    for (const std::uint32_t origin : origins) {
        shuffled.boxes.push_back(apart->scene.boxes[origin]);
        filters.push_back(origin < split ? onager::filter<>{1, 2} : onager::filter<>{2, 1});
    }
    const auto together = std::make_shared<filtered_runner>(shuffled);
    together->filters = filters;
    const auto same_answers = [=] {
        pair_vector renumbered;
        for (const onager::index_pair pair : together->find()) {
            apart->scene.add(origins[pair.first], origins[pair.second], renumbered);
        }
        return !renumbered.empty() && sorted(renumbered) == sorted(apart->find());
    };
    return {origins.size(),
            contender_of("onager", together),
            {contender_of("two sets", apart)},
            same_answers};
}

/// A million boxes beside ten scenes of 100,000, so 15 times the time is a ratio of 10 / 15.
template <class V>
contest million(scenes::boxes<V> (*make)(std::size_t)) {
    contest game = against(frame<V>{make(1'000'000)}, {});
    const auto tenth = std::make_shared<our_runner<V>>(frame<V>{make(100'000)});
    auto frames = std::make_shared<std::vector<frame<V>>>();
    for (int i = 0; i < 2; ++i) {
        tenth->advance();
        frames->push_back(tenth->scene);
    }
    const auto ten_times = [tenth, frames] {
        for (std::size_t i = 0; i < 10; ++i) {
            static_cast<void>(find_in((*frames)[i % 2], tenth->finder));
        }
    };
    game.baselines = {{"100,000 ten times", ten_times}};
    game.same_answers = [make] {
        peer<V> grid = tuned_grid<V>();
        grid.settings = {3};
        return against(frame<V>{make(1'000'000)}, {grid}).same_answers();
    };
    return game;
}

bool add_rows() {
    add_usual_scenes();
    add_odd_scenes();
    add_small_sets();
    add_row("pairs, filters: shooter as one set", {1 / 1.5}, filtered_shooter);
    add_row("pairs, million: swarm", {10.0 / 15}, [] { return million(scenes::swarm); });
    add_row("pairs, million: cube", {10.0 / 15}, [] { return million(scenes::cube); });
    return true;
}

const bool added = add_rows();

} // namespace
} // namespace bench::pairs
