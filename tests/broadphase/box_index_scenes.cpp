// Every query of the box index against brute force, on scenes chosen to break it.
#include "index_oracle.hpp"

#include <limits>
#include <vector>

#ifndef INDEX_ROUNDS
#define INDEX_ROUNDS 48
#endif

using onager::aabb;

namespace {

template <class V>
using boxes = std::vector<aabb<V>>;

template <class Make>
auto many(int count, Make make) {
    std::vector<decltype(make(0))> all;
    all.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        all.push_back(make(i));
    }
    return all;
}

template <class V>
boxes<V> scattered(test::draws& random, int count, double field, double largest) {
    return many(count, [&](int) {
        return aabb<V>::from_position_size(random.vector<V>(0, field),
                                           random.vector<V>(0, largest));
    });
}

/// Unit tiles that touch exactly, with some left out.
template <class V>
boxes<V> tiles(test::draws& random, int side, int percent) {
    boxes<V> all;
    for (int i = 0; i < side * side * (V::length() == 3 ? side : 1); ++i) {
        const V corner{glm::ivec3{i % side, i / side % side, i / side / side}};
        if (random.integer(1, 100) <= percent) all.push_back({corner, corner + V{1}});
    }
    return all;
}

/// Queries of every kind. Their points are on, near or far from the boxes, so that they graze,
/// tie and run along faces far more often than by chance. `unit` is the scale of the scene.
template <class V>
void interrogate(test::level<V>& level, test::draws& random, double unit = 1) {
    using T = typename V::value_type;
    const auto length = [&](double low, double high) { return unit * random.decades(low, high); };
    const auto point = [&] {
        V p{0};
        if (!level.boxes.empty()) {
            const aabb<V>& box = level.boxes[random.bits() % level.boxes.size()];
            for (glm::length_t axis = 0; axis < V::length(); ++axis) {
                p[axis] = (random.bits() % 2 == 0 ? box.min : box.max)[axis];
                if (!std::isfinite(p[axis])) p[axis] = 0;
            }
        }
        const int kind = random.integer(0, 9);
        if (kind < 3) return p;
        if (kind < 6) return p + random.grid_point<V>(-4, 4) * static_cast<T>(unit / 2);
        return p + random.of_length<V>(kind < 9 ? length(-1, 1.5) : length(1, 7));
    };
    level.check_counts();
    for (int round = 0; round < INDEX_ROUNDS; ++round) {
        CAPTURE(round);
        level.choose_options(round);
        const V from = point();
        V to = point();
        const int still = random.integer(0, 7);
        if (still < V::length()) to[still] = from[still];
        V direction = round % 2 == 0 ? to - from : random.grid_point<V>(-2, 2);
        if (round % 5 == 0) direction[0] = static_cast<T>(random.decades(-40, -5));
        if (round % 7 == 0) direction *= static_cast<T>(random.decades(-30, 30));
        const V size = random.grid_point<V>(0, 3) * static_cast<T>(unit / 2);
        const V pull = random.grid_point<V>(-1, 1) * static_cast<T>(unit);
        const onager::trajectory<V> path{from, random.grid_point<V>(-4, 4) * static_cast<T>(unit),
                                         pull};

        level.check_box({from, from + size});
        level.check_point(from);
        level.check_circle({from, static_cast<T>(length(-1, 1))});
        level.check_nearest(from, round % 2 == 0 ? test::inf<T> : static_cast<T>(length(-1, 1)));
        level.check_ray(from, direction);
        level.check_segment(from, to);
        level.check_sweep({from, from + size}, to - from);
        if (round % 2 == 0) level.check_arc(path, test::inf<T>);
        if (round % 2 != 0) level.check_arc(path, 6, {-size, size});
    }
}

template <class V>
void check_scene(const doctest::String& name, test::draws& random, boxes<V> scene,
                 double unit = 1) {
    INFO(name);
    test::level<V> level{std::move(scene)};
    interrogate(level, random, unit);
    if (level.index.size() > level.index.invalid_count()) CHECK(level.finds > INDEX_ROUNDS / 2);
}

/// `scene` with one box in `every` replaced by `make(box)`.
template <class V, class Make>
boxes<V> salted(boxes<V> scene, std::size_t every, Make make) {
    for (std::size_t i = 0; i < scene.size(); i += every) {
        scene[i] = make(scene[i]);
    }
    return scene;
}

} // namespace

TEST_CASE_TEMPLATE("the index answers as brute force does", V, glm::vec2, glm::vec3, glm::dvec3) {
    using T = typename V::value_type;
    using box = aabb<V>;
    constexpr bool flat = V::length() == 2;
    test::draws random{sizeof(V)};
    const auto check = [&](const char* name, boxes<V> scene, double unit = 1) {
        check_scene(name, random, std::move(scene), unit);
    };
    const auto swarm = [&] { return scattered<V>(random, 1200, flat ? 100 : 30, 2); };
    const auto any_axis = [&] { return random.integer(0, V::length() - 1); };

    for (const int count : {0, 1, 8, 9, 65}) {
        check("few", scattered<V>(random, count, 6, 2));
    }
    check("even", swarm());
    check("one full cell", salted(scattered<V>(random, 8000, flat ? 280 : 60, 2), 14, [&](box) {
              return box::from_position_size(random.vector<V>(9, 9.1), random.vector<V>(0, 0.1));
          }));
    check("crowded", scattered<V>(random, 400, 4, 6));
    check("identical", boxes<V>(300, box{V{1}, V{2}}));
    check("points", scattered<V>(random, 1000, 20, 0));
    check("all tiles", tiles<V>(random, flat ? 32 : 10, 100));
    check("some tiles", tiles<V>(random, flat ? 60 : 18, 20));
    check("on a plane", salted(swarm(), 1, [](box b) { return b.min.y = b.max.y = 3, b; }));
    check("on a line", many(600, [](int i) {
              return box{V(glm::ivec3{i, 0, 0}), V(glm::ivec3{i + i % 2, 0, 0})};
          }));
    check("sticks", salted(swarm(), 2, [&](box b) { return b.max[any_axis()] += 40, b; }));
    check("giants", salted(swarm(), 200, [](box b) { return onager::expand(b, T{300}); }));
    check("all sizes", salted(swarm(), 1, [&](box b) {
              return box::from_position_size(b.min, V(static_cast<T>(random.decades(-6, 3))));
          }));
    check("clusters", salted(scattered<V>(random, 1500, flat ? 40 : 14, 2), 1, [&](box b) {
              return onager::translate(b, V(T(3000)) * static_cast<T>(random.integer(0, 3)));
          }));
    check("infinite", salted(swarm(), 100, [&](box b) {
              b.min[any_axis()] = random.bits() % 4 == 0 ? test::inf<T> : -test::inf<T>;
              b.max[any_axis()] = test::inf<T>;
              return b;
          }));
    check("outliers", salted(swarm(), 50, [&](box) {
              return box::from_corners(random.vector<V>(-1e30, 1e30), V(T(1e30)));
          }));
    check("at the limits", salted(swarm(), 100, [&](box b) {
              b.min[any_axis()] = std::numeric_limits<T>::lowest();
              b.max[any_axis()] = std::numeric_limits<T>::max();
              return b;
          }));
    check("invalid", salted(swarm(), 7, [&](box b) {
              (random.bits() % 2 == 0 ? b.min : b.max)[any_axis()] = test::nan<T>;
              return random.bits() % 2 == 0 ? b : box{V{9}, V{8}};
          }));
    check("all invalid", boxes<V>(300, box{V{1}, V{0}}));
    check("far from the origin",
          salted(swarm(), 1, [](box b) { return onager::translate(b, V(T(3e6))); }));
    for (const double unit : {0x1p-140, 0x1p-40, 0x1p20, 0x1p60}) {
        const auto scale = [=](box b) { return box{b.min * T(unit), b.max * T(unit)}; };
        check("scaled", salted(tiles<V>(random, flat ? 40 : 12, 30), 1, scale), unit);
    }
}

TEST_CASE("no spacing makes the tree too deep for its stack") {
    // Each box is half as far out as the last, so splits in space peel off one group at a time.
    test::draws random{5};
    const auto nested = many(4000, [&](int i) {
        const glm::dvec3 corner = random.vector<glm::dvec3>(-1, 1) * std::ldexp(1.0, 500 - i / 4);
        return aabb{corner, corner};
    });
    test::level<glm::dvec3> level{nested};
    level.check_box({glm::dvec3{-test::inf<double>}, glm::dvec3{test::inf<double>}});
    level.check_sweep({glm::dvec3{-1e200}, glm::dvec3{1e200}}, {1, 2, 3});
    level.check_nearest({0, 0, 0}, test::inf<double>);
    level.check_ray(nested[0].min, -nested[0].min);
    level.check_segment({0, 0, 0}, nested.back().min);
    CHECK(level.finds == 5);
}

TEST_CASE("a refit follows boxes that move, break and mend") {
    test::draws random{6};
    const auto broken = [](aabb<glm::vec2> b) { return aabb{b.max + 1.F, b.min}; };
    test::level<glm::vec2> level{salted(scattered<glm::vec2>(random, 1000, 100, 2), 5, broken)};
    const auto nudged = [&](aabb<glm::vec2> b) {
        return onager::translate(b, random.vector<glm::vec2>(-1, 1));
    };
    for (const auto& next :
         {salted(level.boxes, 1, nudged), scattered<glm::vec2>(random, 1000, 60, 2),
          salted(level.boxes, 3, broken)}) {
        level.boxes = next;
        std::reverse(level.categories.begin(), level.categories.end());
        REQUIRE(level.index.refit(level.boxes, {}, level.categories));
        interrogate(level, random);
    }
}

TEST_CASE("queries that are extreme or invalid answer as the single calls do") {
    test::draws random{7};
    auto scene = tiles<glm::vec2>(random, 30, 50);
    constexpr float inf = test::inf<float>;
    constexpr float most = std::numeric_limits<float>::max();
    constexpr float least = std::numeric_limits<float>::denorm_min();
    for (int with_infinite = 0; with_infinite < 2; ++with_infinite) {
        test::level<glm::vec2> level{scene};
        const float values[] = {0,      -0.F,  1,    2.5F,  -3,  least, -least,
                                1e-30F, 1e30F, most, -most, inf, -inf,  test::nan<float>};
        const auto pick = [&] {
            return values[random.bits() % (random.bits() % 2 == 0 ? 5 : std::size(values))];
        };
        for (int round = 0; round < 12 * INDEX_ROUNDS; ++round) {
            const glm::vec2 a{pick(), pick()};
            const glm::vec2 b{pick(), pick()};
            const glm::vec2 c{pick(), pick()};
            INFO(a, b, c);
            level.choose_options(round);
            level.check_box({a, b});
            level.check_point(a);
            level.check_circle({a, b.x});
            if (std::isfinite(a.x + 0 * a.y)) level.check_nearest(a, b.x);
            level.check_ray(a, b);
            level.check_segment(a, b);
            level.check_sweep(aabb<glm::vec2>::from_corners(a, b), c);
            level.check_arc({a, b, c}, pick());
        }
        scene.push_back({{-inf, 40}, {inf, inf}});
        scene.push_back({{-inf, -inf}, {-5, 0}});
    }
}

TEST_CASE_TEMPLATE("integer boxes are exact out to their limits", V, glm::ivec2, glm::u64vec3) {
    using T = typename V::value_type;
    test::draws random{8};
    const auto point = [&] {
        const V step = random.grid_point<V>(0, 12);
        const int place = random.integer(0, 2);
        return place == 0   ? V(std::numeric_limits<T>::lowest()) + step
               : place == 1 ? V(std::numeric_limits<T>::max()) - step
                            : step + T{100};
    };
    const auto box = [&](int i) {
        return i % 50 == 0 ? aabb<V>{point(), point()}
                           : aabb<V>::from_position_size(point(), random.grid_point<V>(0, 3));
    };
    test::level<V> level{many(900, box)};
    level.check_counts();
    for (int round = 0; round < 200; ++round) {
        level.choose_options(round);
        level.check_box(box(round));
        level.check_point(point());
    }
    level.check_box({V(std::numeric_limits<T>::lowest()), V(std::numeric_limits<T>::max())});
    CHECK(level.finds > 200);
}
