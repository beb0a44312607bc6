// pair_finder against the nested loops, on ordinary and hostile boxes.
#include "pair_oracle.hpp"

#include <limits>

namespace {

using onager::aabb;
using onager::edges;
using onager::pair_finder;
using test::boxes;

/// Checks both forms under both rules, the second on the set cut in two at `cut`.
template <class V>
void check_scene(const boxes<V>& set, std::size_t cut) {
    const boxes<V> these(set.begin(), set.begin() + static_cast<std::ptrdiff_t>(cut));
    const boxes<V> those(set.begin() + static_cast<std::ptrdiff_t>(cut), set.end());
    pair_finder<V> finder;
    for (const edges rule : {edges::closed, edges::open}) {
        CAPTURE(rule);
        finder.set_edges(rule);
        const test::pair_vector expected = test::by_loops<V>(set, nullptr, rule);
        onager::pair_list found = finder.find(set);
        CHECK(found.error() == onager::error::none);
        CHECK(found.invalid_count() == test::improper_count(set));
        CHECK(found.size() == expected.size());
        CHECK(test::sorted(found) == expected);

        test::pair_vector across;
        for (const onager::index_pair pair : expected) {
            if (pair.first >= cut || pair.second < cut) continue;
            across.push_back({pair.first, pair.second - static_cast<std::uint32_t>(cut)});
        }
        found = finder.find(these, those);
        CHECK(found.invalid_count() == test::improper_count(set));
        CHECK(test::sorted(found) == across);
    }
}

template <class V>
void check_scene(const boxes<V>& set) {
    check_scene(set, set.size() / 3);
}

/// Each axis gets its own spread, sizes and clumps; some boxes are giant, far away or invalid.
template <class V>
boxes<V> wild_scene(test::draws& random, int count) {
    using T = typename V::value_type;
    using limits = std::numeric_limits<T>;
    using real = glm::vec<V::length(), double>;
    const real spread = glm::pow(real(10), random.vector<real>(1, 4.5));
    const real size = spread * glm::pow(real(10), random.vector<real>(-3, -0.7));
    const double variety = random.integer(0, 2) * 0.8;
    const int clumps = random.integer(0, 1) * random.integer(1, 9);
    const int rarity = random.integer(0, 1) == 0 ? 40 : 100'000;
    const T least = limits::has_infinity ? -limits::infinity() : limits::lowest();
    const T most = limits::has_infinity ? limits::infinity() : limits::max();
    return test::generate(count, [&](int) {
        const real corner =
            spread * (random.vector<real>(-1, 1) + 77.7 * random.integer(0, clumps));
        const real sides = size * glm::pow(real(10), random.vector<real>(-variety - 0.3, variety));
        aabb<V> box{V(corner), V(corner + sides)};
        const int axis = random.integer(0, V::length() - 1);
        switch (random.integer(0, rarity)) {
        case 0:
            box.min[axis] = least;
            break;
        case 1:
            box.max[axis] = most;
            break;
        case 2:
            box.min[axis] = box.max[axis] = random.integer(0, 1) == 0 ? least : most;
            break;
        case 3:
            box.max += V(spread);
            break;
        case 4:
            std::swap(box.min, box.max);
            break;
        case 5:
            box.max[axis] = limits::quiet_NaN();
            break;
        default:
            break;
        }
        return box;
    });
}

} // namespace

TYPE_TO_STRING(glm::vec2);
TYPE_TO_STRING(glm::dvec3);
TYPE_TO_STRING(glm::ivec2);

TEST_CASE_TEMPLATE("pair_finder equals the nested loops", V, glm::vec2, glm::dvec3, glm::ivec2) {
    using T = typename V::value_type;
    using limits = std::numeric_limits<T>;
    test::draws random{41};

    SUBCASE("at every small count") {
        for (int count = 0; count < 280; count += count < 30 ? 1 : 33) {
            CAPTURE(count);
            auto set = test::scattered<V>(random, count, 30, 6);
            check_scene(set);
            if (set.empty()) continue;
            check_scene(set, set.size() - 1);
            set[random.bits() % set.size()] = {V(9), V(8)};
            check_scene(set);
        }
    }
    SUBCASE("on lopsided sets") {
        const auto set = test::scattered<V>(random, 1100, 100, 6);
        for (const std::size_t cut : {0U, 1U, 17U, 1060U, 1099U}) {
            check_scene(set, cut);
        }
    }
    SUBCASE("when the larger set is nearly all invalid") {
        auto set = test::nested_crowds<V>(random, 3000);
        for (std::size_t i = 0; i < set.size(); ++i) {
            if (i < 1400 && i % 5 == 0) set[i].max.x += 3'000'000;
            if (i >= 1400 && i % 200 != 2) set[i] = {V(1), V(0)};
        }
        check_scene(set, 1400);
    }
    SUBCASE("on wild scenes") {
        for (int round = 0; round < 16; ++round) {
            CAPTURE(round);
            check_scene(wild_scene<V>(random, random.integer(170, 700)));
        }
    }
    SUBCASE("on crowds of very different scales") {
        auto set = test::nested_crowds<V>(random, 3600);
        std::swap(set[7].min, set[7].max);
        check_scene(set);
    }
    SUBCASE("when all boxes are the same") {
        check_scene(boxes<V>(170, {V(1), V(2)}));
        check_scene(boxes<V>(170, {V(5), V(5)}));
        check_scene(boxes<V>(170, {V(2), V(1)}));
        check_scene(boxes<V>(170, {V(limits::lowest()), V(limits::max())}));
    }
    SUBCASE("on a line or a plane") {
        for (int kept = 1; kept < (1 << V::length()) - 1; ++kept) {
            auto set = test::scattered<V>(random, 500, 300, 4);
            for (int axis = 0; axis < V::length(); ++axis) {
                for (aabb<V>& box : set) {
                    if ((kept >> axis & 1) == 0) box.min[axis] = box.max[axis] = 3;
                }
            }
            check_scene(set);
        }
    }
    SUBCASE("on points") {
        check_scene(test::scattered<V>(random, 900, 12, 0));
    }
    SUBCASE("at the limits of the type") {
        auto set = test::scattered<V>(random, 600, 40, 4);
        const T step = limits::is_integer ? 1 : limits::max() / 64;
        for (std::size_t i = 0; i < set.size(); ++i) {
            const aabb<V> box{set[i].min * step, set[i].max * step};
            set[i] = i % 2 == 0 ? aabb<V>{limits::lowest() + box.min, limits::lowest() + box.max}
                                : aabb<V>{limits::max() - box.max, limits::max() - box.min};
        }
        set[5] = {V(limits::lowest()), V(limits::max())};
        check_scene(set);
    }
    if constexpr (!limits::is_integer) {
        SUBCASE("with far outliers, and among subnormal numbers") {
            auto set = test::scattered<V>(random, 800, 150, 6);
            auto tiny = set;
            for (std::size_t i = 0; i < set.size(); ++i) {
                tiny[i] = {set[i].min * limits::denorm_min(), set[i].max * limits::denorm_min()};
                if (i % 50 == 0) set[i] = {set[i].min + T(1e30), set[i].max + T(1e30)};
                if (i % 50 == 1) set[i] = {set[i].min * T(-1e30), set[i].min * T(-0.9e30)};
            }
            check_scene(set);
            tiny.resize(200);
            check_scene(tiny);
        }
        SUBCASE("over sixty decades") {
            check_scene(test::generate(4000, [&](int) {
                const V corner = random.vector<V>(0.5, 1) * T(random.decades(-30, 30));
                return aabb<V>{corner, corner * T(1.1)};
            }));
        }
        SUBCASE("when every box is infinite on one axis") {
            auto set = test::scattered<V>(random, 500, 400, 6);
            for (aabb<V>& box : set) {
                box.min.x = -test::inf<T>;
                box.max.x = test::inf<T>;
            }
            check_scene(set);
        }
    }
}

TEST_CASE("tiles that only touch are pairs unless edges are open") {
    const auto tiles = test::generate(60 * 50, [](int i) {
        const glm::vec2 corner{i % 60 * 16, i / 60 * 16};
        return aabb<glm::vec2>{corner, corner + 16.F};
    });
    CHECK(pair_finder<glm::vec2>{}.find(tiles).size() == 59 * 50 + 60 * 49 + 2 * 59 * 49);
    CHECK(pair_finder<glm::vec2>{edges::open}.find(tiles).empty());
}

TEST_CASE("a set too large for the caches gives the pairs of its pattern") {
    // Dominoes in rows, with a gap after every second box, and one long box across the first row.
    constexpr std::uint32_t count = 202'400;
    auto set = test::generate(count, [](int i) {
        const glm::vec2 corner{i % 800 / 2 * 5 + i % 2, i / 800 * 4};
        return aabb<glm::vec2>{corner, corner + 2.F};
    });
    set.push_back({{-1, 0}, {1e6F, 1}});
    test::pair_vector expected;
    for (std::uint32_t i = 0; i < count; ++i) {
        if (i % 2 == 0) expected.push_back({i, i + 1});
        if (i < 800) expected.push_back({i, count});
    }
    CHECK(test::sorted(pair_finder<glm::vec2>{}.find(set)) == expected);
}

TEST_CASE("pair_finder gives Terdiman's published counts") {
    std::uint32_t state = 42;
    const auto draw = [&](std::uint32_t modulus) {
        state = state * 214013 + 2531011;
        return static_cast<double>((state >> 16 & 0x7FFF) % modulus);
    };
    const auto set = test::generate(100'000, [&](int) {
        const glm::dvec3 centre = glm::dvec3{draw(4096), draw(4096), draw(4096)} - 2048.0;
        const glm::dvec3 half{draw(128), draw(128), draw(128)};
        return aabb<glm::dvec3>{centre - half, centre + half};
    });
    pair_finder<glm::dvec3> finder;
    CHECK(finder.find(onager::span{set.data(), 10'000}).size() == 11'811);
    CHECK(finder.find(set).size() == 1'144'045);
}

TEST_CASE("the order of the pairs is the same in every build, whatever came before") {
    test::draws random{5};
    std::uint64_t hash = 0;
    const auto mix = [&](const onager::pair_list& found) {
        for (const onager::index_pair pair : found) {
            hash = (hash ^ (std::uint64_t{pair.first} << 32 | pair.second)) * 0x100000001B3;
            hash ^= hash >> 29;
        }
    };
    const auto flat = test::scattered<glm::vec2>(random, 3000, 700, 15);
    const auto solid = test::scattered<glm::dvec3>(random, 3000, 150, 15);
    const auto crowds = test::nested_crowds<glm::vec2>(random, 6000);
    pair_finder<glm::vec2> finder;
    for (int round = 0; round < 2; ++round) {
        hash = 0;
        mix(finder.find(flat));
        mix(finder.find(crowds));
        mix(finder.find(onager::span{flat.data(), 50}));
        mix(finder.find(onager::span{flat.data(), 500}, flat));
        mix(pair_finder<glm::dvec3>{}.find(solid));
        CHECK(hash == 3203214302816286339U); // a change of algorithm may change it; a change of
                                             // flags must not
    }
}
