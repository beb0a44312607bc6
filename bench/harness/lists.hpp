// Rows that test one query against many items and list the indices that pass.
#pragma once

#include "inputs.hpp"
#include "row.hpp"

#include <cstdint>
#include <cstring>

namespace bench {

using index_list = std::vector<std::uint32_t>;

/// Each pass takes the next query, so that no branch predictor can learn the answers.
template <class Query, class Item>
struct one_against_many {
    std::vector<Query> queries;
    std::vector<Item> items;
    index_list out = index_list(items.size());
    std::size_t turn = 0;

    const Query& next() { return queries[turn++ % queries.size()]; }
};

/// `test(query)` gives the predicate on an item, with whatever can be worked out once.
template <bool Branching, class Query, class Item, class Test>
BENCH_LOOP std::size_t list_by_hand(const Query query, const std::vector<Item>& items,
                                    index_list& list, Test test) {
    const auto passes = test(query, std::bool_constant<Branching>{});
    const Item* item = items.data();
    std::uint32_t* out = list.data();
    const auto total = static_cast<std::uint32_t>(items.size());
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < total; ++i) {
        if constexpr (Branching) {
            if (passes(item[i])) out[count++] = i;
        } else {
            out[count] = i;
            count += passes(item[i]);
        }
    }
    return count;
}

/// Reads every byte of the items, as fast as the machine can.
template <class Item>
BENCH_LOOP std::uint32_t read_all(const std::vector<Item>& items) {
    constexpr std::size_t stripe = 32;
    std::uint32_t sums[stripe]{};
    const char* bytes = reinterpret_cast<const char*>(items.data());
    for (std::size_t at = 0; at + sizeof sums <= items.size() * sizeof(Item); at += sizeof sums) {
        for (std::size_t k = 0; k < stripe; ++k) {
            std::uint32_t word = 0;
            std::memcpy(&word, bytes + at + k * sizeof word, sizeof word);
            sums[k] ^= word;
        }
    }
    std::uint32_t sum = 0;
    for (const std::uint32_t part : sums) {
        sum ^= part;
    }
    return sum;
}

/// `ours(query, items, out)` gives the count. The baseline is the faster of the branching and the
/// branch-free loop over `test`.
template <class Make, class Ours, class Test>
void add_list_row(const std::string& name, target goal, Make make, Ours ours, Test test) {
    add_row(name, goal, [=]() -> contest {
        const auto s = std::make_shared<decltype(make())>(make());
        const auto same = [=] {
            std::size_t total = 0;
            for (const auto& query : s->queries) {
                const auto listed = [&](std::size_t count) {
                    return index_list(s->out.data(), s->out.data() + count);
                };
                const index_list mine = listed(ours(query, s->items, s->out));
                total += mine.size();
                if (mine != listed(list_by_hand<true>(query, s->items, s->out, test)) ||
                    mine != listed(list_by_hand<false>(query, s->items, s->out, test))) {
                    return false;
                }
            }
            return total > 0;
        };
        return {
            s->items.size(),
            {"", [=] { ours(s->next(), s->items, s->out); }},
            {{"branching loop", [=] { list_by_hand<true>(s->next(), s->items, s->out, test); }},
             {"branch-free loop", [=] { list_by_hand<false>(s->next(), s->items, s->out, test); }}},
            same,
            [=] { s->out[0] = read_all(s->items); }};
    });
}

/// `a && b && ...`, with or without short-circuiting.
#define BENCH_AND(branching, a, b) ((branching) ? (a) && (b) : bool(int{a} & int{b}))

inline constexpr target four_times{4, 1.3};

} // namespace bench
