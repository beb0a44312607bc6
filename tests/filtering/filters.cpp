#include "support.hpp"

#include <onager/filtering.hpp>

#include <sstream>
#include <string>
#include <string_view>

namespace {

using namespace test;
using onager::filter;
using onager::flags;
using onager::layers;
namespace rules = onager::rules;

enum layer { player, walls, coin };
enum class flag : int { water = 4, top = INT32_MIN };

static_assert(!std::is_constructible_v<onager::mask<std::uint64_t>, layer>);
static_assert(!std::is_assignable_v<onager::mask<std::uint64_t>&, layer>);
static_assert(layers(player, coin) == 0b101 && flags(flag::water, flag::top) == 0x80000004);
static_assert(evaluate(filter<>{}, filter<>{}).any());

/// The four flags, as "Rr" for who responds and "Nn" for who is notified.
std::string letters(onager::verdict<> v) {
    return {v.a_responds ? 'R' : '-', v.b_responds ? 'r' : '-', v.a_notified ? 'N' : '-',
            v.b_notified ? 'n' : '-'};
}

TEST_CASE("defaults") {
    CHECK(filter<>{} == filter<>{1, UINT64_MAX, UINT64_MAX, 0});
    CHECK(filter<>{1, 6}.contact == 6);
    CHECK(rules::cocos2dx::default_filter == filter<>{UINT64_MAX, UINT64_MAX, 0});
    CHECK(rules::godot4::default_filter == filter<>{1, 1, 1});
    const filter<std::uint16_t> narrow = rules::chipmunk::default_filter;
    CHECK(narrow == filter<std::uint16_t>{0xffff, 0xffff, 0xffff});
}

TEST_CASE("responding and being notified are independent") {
    CHECK(letters(evaluate(filter{1, 2, 2}, filter{2, 1, 1})) == "RrNn");
    CHECK(letters(evaluate(filter{1, 2, 0}, filter{2, 1, 0})) == "Rr--");
    CHECK(letters(evaluate(filter{1, 0, 2}, filter{2, 0, 1})) == "--Nn");
    CHECK(letters(evaluate(filter{1, 0, 0}, filter{2, 0, 0})) == "----");
}

TEST_CASE("under shared_bits, contact masks that share a bit report") {
    const filter first{1, 0, 0x01}, second{1, 0, 0x03}, third{1, 0, 0x02};
    CHECK(evaluate(first, second, rules::shared_bits{}).notified());
    CHECK(evaluate(second, third, rules::shared_bits{}).notified());
    CHECK_FALSE(evaluate(first, third, rules::shared_bits{}).notified());
}

TEST_CASE("each rule, where the rules differ") {
    const auto under_all = [](filter<> a, filter<> b) {
        const auto each = [&](auto... rule) {
            return ((letters(evaluate(a, b, rule)) + ' ') + ...);
        };
        return each(rules::standard{}, rules::shared_bits{}, rules::cocos2dx{}, rules::box2d{},
                    rules::chipmunk{}, rules::bullet{}, rules::godot3{}, rules::godot4{});
    };
    // clang-format off
    //                                            standard | cocos | chipm | godot3
    //                                                  shared | box2d | bullet | godot4
    CHECK(under_all({1, 2, 2, 0}, {2, 0, 0, 0})   == "R-N- R--- ---- ---- ---- ---- RrNn R-N- ");
    CHECK(under_all({1, 0, 4, 0}, {2, 1, 5, 0})   == "-r-n -rNn ---- ---- ---- ---- RrNn -r-n ");
    CHECK(under_all({1, 2, 0, 0}, {2, 1, 0, 0})   == "Rr-- Rr-- Rr-- RrNn RrNn RrNn RrNn RrNn ");
    CHECK(under_all({1, 0, 2, 0}, {2, 0, 1, 0})   == "--Nn ---- --Nn ---- ---- ---- ---- ---- ");
    CHECK(under_all({1, 0, 0, 7}, {2, 0, 0, 7})   == "Rr-- Rr-- Rr-- RrNn ---- ---- ---- ---- ");
    CHECK(under_all({1, 3, 3, 7}, {2, 3, 3, 7})   == "RrNn RrNn RrNn RrNn ---- RrNn RrNn RrNn ");
    CHECK(under_all({1, 3, 3, -7}, {2, 3, 3, -7}) == "---- --Nn ---- ---- ---- RrNn RrNn RrNn ");
    CHECK(under_all({1, 3, 3, -7}, {2, 3, 3, 7})  == "RrNn RrNn RrNn RrNn RrNn RrNn RrNn RrNn ");
    // clang-format on
}

TEST_CASE("no category aliases or sign-extends") {
    for (const int mine : {0, 31, 32, 63}) {
        for (const int theirs : {0, 31, 32, 63}) {
            CHECK(evaluate(filter{0, layers(mine)}, filter{layers(theirs), 0}).any() ==
                  (mine == theirs));
        }
    }
    CHECK(filter<>{INT32_MIN}.category == layers(31));
    CHECK(filter<>{1, ~0}.collision == UINT64_MAX);
    filter<std::uint8_t> small{layers(7), ~layers(walls)};
    small.collision &= ~small.category;
    small.collision |= 2;
    CHECK(small.collision == 0x7f);
}

TEST_CASE("a bit that does not fit is refused") {
    CHECK(assertions_in([] { CHECK(filter<std::uint32_t>{layers(36)}.category == 0); }) == 1);
    CHECK(assertions_in([] { CHECK(layers(64, -1) == 0); }) == 1);
    CHECK(assertions_in([] {
              const auto table = onager::layer_table<int, std::uint32_t>{}.meet(4, 36);
              CHECK(table.filter_for(4).collision == 0);
          }) > 0);
}

TEST_CASE("a layer table says who meets whom") {
    constexpr auto table = onager::layer_table<layer, std::uint8_t>{}
                               .meet(player, player)
                               .collide(walls, player, coin)
                               .report(coin, player);
    const auto between = [&](layer a, layer b) {
        return letters(evaluate(table.filter_for(a), table.filter_for(b)));
    };
    CHECK(between(player, player) == "RrNn");
    CHECK(between(player, walls) == "Rr--");
    CHECK(between(coin, walls) == "Rr--");
    CHECK(between(player, coin) == "--Nn");
    CHECK(between(coin, coin) == "----");
}

TEST_CASE("explain names what decides") {
    const std::string one_sided = explain(filter{1, 2, 0}, filter{2, 4, 0x10});
    CHECK(one_sided ==
          "a is stopped by b: a's collision mask 0x2 shares a bit with b's category 0x2.\n"
          "b is not stopped by a: b's collision mask 0x4 shares no bit with a's category 0x1.\n"
          "Neither is notified: a's contact mask 0x0 shares no bit with b's category 0x2, and "
          "b's contact mask 0x10 shares no bit with a's category 0x1.");

    std::ostringstream grouped;
    grouped << explain(filter{1, 1, 1, -3}, filter{1, 1, 1, -3});
    CHECK(grouped.str() == "They pass through each other: both are in group -3.\n"
                           "Neither is notified: both are in group -3.");

    // Only the mask at fault is named.
    const std::string box2d = explain(filter{1, 2}, filter{2, 4}, rules::box2d{});
    CHECK(box2d.find("b's collision mask 0x4") != std::string::npos);
    CHECK(box2d.find("a's collision mask") == std::string::npos);

    const auto longest =
        explain(filter{-1, -1, 0, INT32_MIN}, filter{-1, 0, -1, INT32_MIN}, rules::godot4{});
    CHECK(std::string_view{longest}.back() == '.');
}

} // namespace
