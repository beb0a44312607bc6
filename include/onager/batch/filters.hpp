// One filter against many.
#pragma once

#include <onager/batch/indices.hpp>
#include <onager/filtering/rules.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail {

/// A truth in each lane, held as any word but zero. `||` is then one instruction with no
/// comparison, and the compiler can merge the tests that a rule joins with it.
template <class L>
struct nonzero {
    L word;

    static nonzero where(const mask_of<L>& mask) noexcept { return {select(mask, L(-1), L(0))}; }

    ONAGER_INLINE friend nonzero operator||(const nonzero& a, const nonzero& b) noexcept {
        return nonzero{a.word | b.word};
    }
    ONAGER_INLINE friend nonzero operator&&(const nonzero& a, const nonzero& b) noexcept {
        return nonzero{a.word & ((!b).word ^ L(-1))};
    }
    ONAGER_INLINE friend nonzero operator!(const nonzero& a) noexcept {
        return where(a.word == L(0));
    }
    ONAGER_INLINE friend unsigned bits_of(const nonzero& a) noexcept {
        return bits_of(a.word == L(0)) ^ ((1U << width_of<L>)-1);
    }
};

/// Masks of any width are tested as 32-bit words, the widest lanes that every target compares.
template <class L, std::size_t Count>
struct mask_words {
    row<L, Count> words;

    ONAGER_INLINE friend nonzero<L> share_a_bit(const mask_words& a, const mask_words& b) noexcept {
        L common = a.words[0] & b.words[0];
        if constexpr (Count == 2) common = common | (a.words[1] & b.words[1]);
        return {common};
    }

    /// A comparison of groups, as the same kind of truth.
    ONAGER_INLINE friend nonzero<L> truth_beside(const mask_words&,
                                                 const mask_of<L>& mask) noexcept {
        return nonzero<L>::where(mask);
    }
};

template <class Bits>
constexpr std::int32_t word_of(Bits bits, std::size_t index) noexcept {
    return static_cast<std::int32_t>(std::uint64_t{bits} >> 32 * index);
}

/// A mask of at most 32 bits is one word, and a 64-bit one is two, the low one first.
template <class Bits>
struct record<mask<Bits>, std::int32_t> {
    static constexpr std::size_t fields = sizeof(Bits) == 8 ? 2 : 1;
    static constexpr bool packed = sizeof(Bits) >= 4;

    static std::int32_t field(Bits bits, int i) noexcept {
        return word_of(bits, static_cast<std::size_t>(i));
    }
    template <class L>
    static mask_words<L, fields> assemble(const row<L, fields>& columns) noexcept {
        return {columns};
    }
};

/// A filter is read as the words of its bytes, and the masks are cut out of those. SIMD targets
/// are all little-endian.
template <class Bits>
struct record<filter<Bits>, std::int32_t> {
    static constexpr std::size_t fields = sizeof(filter<Bits>) / 4;
    static constexpr bool packed = true;
    static constexpr std::size_t group_field = offsetof(filter<Bits>, group) / 4;

    static std::int32_t field(const filter<Bits>& f, int i) noexcept {
        const auto word = static_cast<std::size_t>(i);
        if (word >= group_field) return f.group;
        const Bits in_order[] = {f.category, f.collision, f.contact, 0};
        if constexpr (sizeof(Bits) >= 4) {
            return word_of(in_order[word * 4 / sizeof(Bits)], word % (sizeof(Bits) / 4));
        } else {
            constexpr std::size_t per_word = 4 / sizeof(Bits);
            std::uint32_t joined = 0;
            for (std::size_t k = 0; k < per_word; ++k) {
                joined |= std::uint32_t{in_order[word * per_word + k]} << 8 * sizeof(Bits) * k;
            }
            return word_of(joined, 0);
        }
    }

    template <class L>
    static auto assemble(const row<L, fields>& columns) noexcept {
        using words = mask_words<L, record<mask<Bits>, std::int32_t>::fields>;
        auto mask_at = [&columns](std::size_t index) -> words {
            const std::size_t offset = index * sizeof(Bits);
            if constexpr (sizeof(Bits) == 8) {
                return {{columns[offset / 4], columns[offset / 4 + 1]}};
            } else {
                return {{(columns[offset / 4] >> static_cast<int>(offset % 4 * 8)) &
                         L(word_of(highest<Bits>, 0))}};
            }
        };
        return filter_fields<words, L>{mask_at(0), mask_at(1), mask_at(2), columns[group_field]};
    }
};

inline namespace ONAGER_ISA {

/// Lists the filters whose verdict with `query` passes `keep`. A query in no group, which is the
/// usual one, gets a loop that never reads the groups.
template <class Rule, class Bits, class Array, class Keep>
result<std::size_t> list_filtered(const filter<Bits>& query, const Array& others,
                                  span<std::uint32_t> indices, Keep keep) noexcept {
    auto mine = array_of(query);
    auto list = [&](auto grouped) {
        auto kept = [&](auto lane, auto i) {
            using L = typename decltype(lane)::type;
            auto facts = facts_of(mine.template load<L>(i), others.template load<L>(i));
            if constexpr (!decltype(grouped)::value)
                facts.allied = facts.excluded = nonzero<L>{L(0)};
            return keep(Rule::decide(facts));
        };
        return list_where<std::int32_t>(
            others.length, indices, kept, [](std::size_t count, auto visit) {
                using words = batch_lanes<std::int32_t>;
                for (std::size_t i = 0; i + width_of<words> <= count; i += width_of<words>) {
                    visit(type_identity<words>{}, i);
                }
                visit_remainder<std::int32_t>(count, visit);
            });
    };
    return query.group == 0 ? list(std::false_type{}) : list(std::true_type{});
}

} // namespace ONAGER_ISA
} // namespace onager::detail

namespace onager::batch {
inline namespace ONAGER_ISA {

/// Filters from one range a field. The masks are unsigned integers as wide as the query's, and
/// `groups` may be a single number.
template <class Masks, class Groups = std::int32_t>
[[nodiscard]] auto filters(const Masks& categories, const Masks& collisions, const Masks& contacts,
                           const Groups& groups = 0) noexcept {
    using Bits = std::remove_const_t<detail::element_of<const Masks>>;
    const auto as_masks = [](span<const Bits> bits) {
        return detail::projected<const Bits, detail::identity, mask<Bits>>{
            {}, bits.data(), {}, detail::extent::of(bits.size())};
    };
    const auto join = [](auto category, auto collision, auto contact, auto group) {
        return detail::filter_fields<decltype(category), decltype(group)>{category, collision,
                                                                          contact, group};
    };
    return detail::compose(join, as_masks(categories), as_masks(collisions), as_masks(contacts),
                           detail::numbers_of(groups));
}

/// Lists the `others` for which `evaluate(query, other, rule)` sets any flag, as `overlapping`
/// lists shapes.
template <class Bits, class Filters, class Projection = detail::identity,
          class Rule = rules::standard>
ONAGER_FLATTEN result<std::size_t> interacting(const filter<Bits>& query, const Filters& others,
                                               span<std::uint32_t> indices,
                                               Projection projection = {}, Rule = {}) noexcept {
    return detail::list_filtered<Rule>(query, detail::array_of(others, projection), indices,
                                       [](const auto& outcome) { return outcome.any(); });
}

/// As `interacting`, for the pairs in which either side responds.
template <class Bits, class Filters, class Projection = detail::identity,
          class Rule = rules::standard>
ONAGER_FLATTEN result<std::size_t> responding(const filter<Bits>& query, const Filters& others,
                                              span<std::uint32_t> indices,
                                              Projection projection = {}, Rule = {}) noexcept {
    return detail::list_filtered<Rule>(query, detail::array_of(others, projection), indices,
                                       [](const auto& outcome) { return outcome.responds(); });
}

/// As `interacting`, for the pairs in which either side is notified.
template <class Bits, class Filters, class Projection = detail::identity,
          class Rule = rules::standard>
ONAGER_FLATTEN result<std::size_t> notified(const filter<Bits>& query, const Filters& others,
                                            span<std::uint32_t> indices, Projection projection = {},
                                            Rule = {}) noexcept {
    return detail::list_filtered<Rule>(query, detail::array_of(others, projection), indices,
                                       [](const auto& outcome) { return outcome.notified(); });
}

} // namespace ONAGER_ISA
} // namespace onager::batch
