// One filter against many, in batches and one at a time.
#include "harness/lists.hpp"

#include <onager/batch/filters.hpp>

namespace bench {
namespace {

/// One layer a body, a few in each mask, and one body in eight in a group.
template <class Bits>
auto scene() {
    draws draw{5};
    const auto layer = [&] { return onager::layers(draw.below(sizeof(Bits) * 8)); };
    const auto three_layers = [&] {
        std::uint64_t mask = layer();
        mask |= layer();
        return mask | layer();
    };
    const auto body = [&] {
        const int group = draw.below(8) == 0 ? static_cast<int>(draw.below(5)) - 2 : 0;
        return onager::filter<Bits>{layer(), three_layers(), layer(), group};
    };
    return one_against_many<onager::filter<Bits>, onager::filter<Bits>>{many(256, body),
                                                                        many(item_count, body)};
}

/// Whether the standard rule sets any flag.
constexpr auto by_hand = [](auto a, auto branching) {
    return [a, branching, wanted = a.collision | a.contact](const auto& b) {
        const bool grouped = BENCH_AND(branching, a.group != 0, a.group == b.group);
        const bool seen = ((wanted & b.category) | ((b.collision | b.contact) & a.category)) != 0;
        return grouped ? a.group > 0 : seen;
    };
};

template <class Bits>
bool add_batch_row() {
    const auto ours = [](const auto& query, const auto& items, index_list& out) {
        return *onager::batch::interacting(query, items, out);
    };
    add_list_row("filter against many, " + std::to_string(sizeof(Bits) * 8) + " bits", four_times,
                 scene<Bits>, ours, by_hand);
    return true;
}

bool add_single_row() {
    const auto ours = [](const auto& query, const auto& items, index_list& out) {
        return list_by_hand<false>(query, items, out, [](auto a, auto) {
            return [a](const auto& b) { return onager::evaluate(a, b).any(); };
        });
    };
    add_list_row("evaluate, single", like_by_hand, scene<std::uint64_t>, ours, by_hand);
    return true;
}

const bool added = add_batch_row<std::uint16_t>() && add_batch_row<std::uint32_t>() &&
                   add_batch_row<std::uint64_t>() && add_single_row();

} // namespace
} // namespace bench
