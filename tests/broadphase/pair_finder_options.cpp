// Projections, filters, limits and memory of pair_finder.
#include "counting_allocator.hpp"
#include "pair_oracle.hpp"

#include <array>

namespace {

using glm::vec2;
using onager::error;
using onager::with_filters;
using test::counting_allocator;
using box = onager::aabb<vec2>;
using filter = onager::filter<>;
using finder_type = onager::pair_finder<vec2>;

struct actor {
    int health;
    box bounds;
    filter masks;
};

template <class Rule>
test::pair_vector interacting(test::pair_vector pairs, const std::vector<filter>& first,
                              const std::vector<filter>& second) {
    const auto is_ignored = [&](onager::index_pair pair) {
        return !onager::evaluate(first[pair.first], second[pair.second], Rule{}).any();
    };
    pairs.erase(std::remove_if(pairs.begin(), pairs.end(), is_ignored), pairs.end());
    return pairs;
}

/// Filters drawn from `kinds` different ones, of which the first is the most common.
std::vector<filter> some_filters(test::draws& random, int count, int kinds, int groups) {
    const auto few_bits = [&](int halvings) {
        std::uint64_t bits = 0x8000'0001'0000'0007;
        for (int i = 0; i < halvings; ++i) {
            bits &= random.bits();
        }
        return bits;
    };
    const auto palette = test::generate(kinds, [&](int) {
        return filter{few_bits(2), few_bits(2), few_bits(4)};
    });
    const int lean = random.integer(0, 30);
    return test::generate(count, [&](int) {
        const int kind = random.integer(0, lean) != 0 ? 0 : random.integer(0, kinds - 1);
        filter chosen = palette[static_cast<std::size_t>(kind)];
        chosen.group = random.integer(-groups, groups);
        return chosen;
    });
}

} // namespace

TEST_CASE("pair_finder reads the caller's items through projections") {
    test::draws random{1};
    finder_type finder;
    for (const int count : {5, 40, 700}) {
        const auto set = test::scattered<vec2>(random, count, count / 4, 6);
        const auto actors = test::generate(count, [&](int i) {
            return actor{i, set[static_cast<std::size_t>(i)], {}};
        });
        const auto pointers =
            test::generate(count, [&](int i) { return &actors[static_cast<std::size_t>(i)]; });
        const auto by_value = [](const actor& a) { return a.bounds; };
        const auto within = test::by_loops(set);
        const auto between = test::by_loops(set, &set);
        REQUIRE(!within.empty());
        CHECK(test::sorted(finder.find(actors, &actor::bounds)) == within);
        CHECK(test::sorted(finder.find(pointers, &actor::bounds)) == within);
        CHECK(test::sorted(finder.find(actors, by_value)) == within);
        CHECK(test::sorted(finder.find(with_filters(actors, &actor::bounds, &actor::masks))) ==
              within);
        CHECK(test::sorted(finder.find(actors, actors, &actor::bounds)) == between);
        CHECK(test::sorted(finder.find(set, actors, {}, &actor::bounds)) == between);
    }
    const box two[] = {{{0, 0}, {1, 1}}, {{1, 1}, {2, 2}}};
    CHECK(test::sorted(finder.find(two)) == test::pair_vector{{0, 1}});
}

TEST_CASE_TEMPLATE("a filtered find keeps the pairs that evaluate does", Rule,
                   onager::rules::standard, onager::rules::chipmunk) {
    test::draws random{2};
    finder_type finder;
    std::size_t kept = 0;
    for (int round = 0; round < 48; ++round) {
        CAPTURE(round);
        const int kinds = std::array{1, 2, 3, 6, 20, 300}[static_cast<std::size_t>(round % 6)];
        const int groups = std::array{0, 0, 1, 200}[static_cast<std::size_t>(round / 6 % 4)];
        const int count = random.integer(2, 800);
        auto these = test::scattered<vec2>(random, count, 90, 6);
        auto those = test::scattered<vec2>(random, count / 2, 90, 6);
        these[1].min.x = those[0].max.y = test::nan<float>;
        const auto first = some_filters(random, count, kinds, groups);
        const auto second = some_filters(random, count / 2, kinds, groups);

        auto found = finder.find(with_filters(these, first), Rule{});
        CHECK(test::sorted(found) == interacting<Rule>(test::by_loops(these), first, first));
        CHECK(found.invalid_count() == 1);
        found = finder.find(with_filters(these, first), with_filters(those, second), Rule{});
        CHECK(test::sorted(found) ==
              interacting<Rule>(test::by_loops(these, &those), first, second));
        CHECK(found.invalid_count() == 2);
        kept += found.size();
    }
    CHECK(kept > 500);
}

TEST_CASE("bullets that ignore each other are not tested against each other") {
    // Sifting their 200 million pairs would read each filter thousands of times.
    std::vector<actor> actors(20'000, {0, {{0, 0}, {1, 1}}, {2, 1}});
    SUBCASE("by their masks") {}
    SUBCASE("by their masks, each in its shooter's group") {
        for (std::size_t i = 0; i < actors.size(); ++i) {
            actors[i].masks.group = -static_cast<int>(i % 500);
        }
    }
    SUBCASE("by a shared group") {
        for (actor& bullet : actors) {
            bullet.masks = {2, 3, 3, -4};
        }
    }
    actors[77].masks = {1, 2};
    std::size_t reads = 0;
    const auto counted = [&reads](const actor& a) {
        ++reads;
        return a.masks;
    };
    CHECK(finder_type{}.find(with_filters(actors, &actor::bounds, counted)).size() == 19'999);
    CHECK(reads < 5 * actors.size());
}

TEST_CASE("the pair limit is exact, and the finder works after it") {
    test::draws random{3};
    finder_type finder;
    for (const auto& set :
         {test::scattered<vec2>(random, 30, 20, 6), test::scattered<vec2>(random, 2000, 200, 6),
          test::nested_crowds<vec2>(random, 6000)}) {
        const test::pair_vector expected = test::by_loops(set);
        finder.set_pair_limit(expected.size() - 1);
        const onager::pair_list refused = finder.find(set);
        CHECK(!refused);
        CHECK(refused.error() == error::too_many_pairs);
        CHECK(refused.empty());
        finder.set_pair_limit(expected.size());
        CHECK(test::sorted(finder.find(set)) == expected);
    }
}

TEST_CASE("100,000 coincident boxes are an error by default, in bounded memory") {
    test::accounts books;
    onager::pair_finder<vec2, counting_allocator<char>> finder{counting_allocator<char>{&books}};
    test::boxes<vec2> pile(100'000, {{0, 0}, {1, 1}});
    pile.back().min.x = 2;
    const onager::pair_list found = finder.find(pile);
    CHECK(found.error() == error::too_many_pairs);
    CHECK(found.invalid_count() == 1);
    CHECK(books.peak < 2 * onager::default_pair_limit * sizeof(onager::index_pair));
    finder.set_pair_limit(1000);
    CHECK(finder.find(pile, pile).error() == error::too_many_pairs);
}

TEST_CASE("100,000 coincident points make no pair under open edges") {
    const test::boxes<vec2> pile(100'000, {{3, 3}, {3, 3}});
    finder_type finder{onager::edges::open};
    const onager::pair_list found = finder.find(pile);
    CHECK(found.error() == error::none);
    CHECK(found.empty());
}

TEST_CASE("pair_finder refuses arrays that it cannot number or match") {
    finder_type finder;
    const test::boxes<vec2> three(3, {{0, 0}, {1, 1}});
    const std::vector<filter> two(2);
    CHECK(finder.find(with_filters(three, two)).error() == error::length_mismatch);
    const onager::span claimed{three.data(), 2'000'000'000}; // refused before it is read
    CHECK(finder.find(claimed, claimed).error() == error::too_many_items);
}

TEST_CASE("working memory is under 128 bytes a box, and a steady frame allocates nothing") {
    using V = glm::dvec3; // the largest boxes
    for (const int count : {20, 161, 300, 1025, 4097}) {
        CAPTURE(count);
        test::draws random{4};
        test::accounts books;
        {
            onager::pair_finder<V, counting_allocator<char>> finder{
                counting_allocator<char>{&books}};
            const int field = static_cast<int>(20 * std::cbrt(count));
            const std::size_t pairs =
                finder.find(test::scattered<V>(random, count, field, 15)).size();
            CHECK(books.peak <
                  128 * static_cast<std::size_t>(count) + 4 * pairs * sizeof(onager::index_pair));
            const int calls = books.calls;
            CHECK(calls > 0);
            for (int frame = 0; frame < 5; ++frame) {
                CHECK(finder.find(test::scattered<V>(random, count, field, 15)));
            }
            CHECK(books.calls == calls);
        }
        CHECK(books.bytes == 0);
    }
}

TEST_CASE("a finder can be copied and moved") {
    test::draws random{6};
    const auto set = test::scattered<vec2>(random, 400, 80, 6);
    finder_type original{onager::edges::open};
    const onager::pair_list found = original.find(set);
    finder_type copy = original;
    const finder_type moved = std::move(original);
    const auto expected = test::by_loops<vec2>(set, nullptr, onager::edges::open);
    CHECK(test::sorted(copy.find(set)) == expected);
    CHECK(test::sorted(found) == expected);
}
