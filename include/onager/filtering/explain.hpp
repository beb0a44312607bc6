// Why two filters do or don't collide or report, in words.
#pragma once

#include <onager/filtering/rules.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace onager {

/// A few lines of text, held without allocating. It converts to `std::string` and
/// `std::string_view`, and prints to a stream.
class explanation {
public:
    /// The text, valid while this object lives.
    [[nodiscard]] constexpr const char* c_str() const noexcept { return text_; }
    [[nodiscard]] constexpr std::size_t size() const noexcept { return size_; }

    template <class String, class = typename String::traits_type,
              class = std::enable_if_t<std::is_constructible_v<String, const char*, std::size_t>>>
    constexpr operator String() const {
        return String(c_str(), size_);
    }

    template <class Stream, class = typename Stream::traits_type>
    friend Stream& operator<<(Stream& stream, const explanation& words) {
        stream << words.c_str();
        return stream;
    }

    /// Adds text, as far as there is room.
    constexpr explanation& append(const char* text) noexcept {
        while (*text != '\0' && size_ + 1 < sizeof text_) {
            text_[size_++] = *text++;
        }
        return *this;
    }

    /// Adds a number in base 10 or 16.
    constexpr explanation& append(std::uint64_t number, unsigned base) noexcept {
        char digits[21]{};
        char* first = digits + 20;
        do {
            *--first = "0123456789abcdef"[number % base];
            number /= base;
        } while (number != 0);
        return append(first);
    }

private:
    char text_[1024]{};
    std::size_t size_ = 0;
};

namespace detail {

/// Finds the reasons by asking the rule about other facts, so it serves any rule and cannot
/// disagree with `evaluate`.
template <class Bits, class Rule>
class explainer {
public:
    constexpr explainer(const filter<Bits>& a, const filter<Bits>& b) noexcept
        : a_{a}, b_{b}, facts_{facts_of(fields_of(a), fields_of(b))} {}

    /// One sentence on a pair of flags when they have the same reasons, else one on each.
    constexpr void tell(explanation& out, bool verdict<>::*a_flag, bool verdict<>::*b_flag,
                        const char* const (&wording)[3][2]) const noexcept {
        const verdict<> outcome = Rule::decide(facts_);
        const bool alike = outcome.*a_flag == outcome.*b_flag;
        if (alike) {
            sentence(out, wording[0][outcome.*a_flag], reasons(a_flag) | reasons(b_flag));
        } else {
            sentence(out, wording[1][outcome.*a_flag], reasons(a_flag));
            sentence(out, wording[2][outcome.*b_flag], reasons(b_flag));
        }
    }

private:
    using facts = filter_facts<bool>;
    static constexpr bool facts::*every_fact[] = {
        &facts::allied,      &facts::excluded,    &facts::a_hits_b,      &facts::b_hits_a,
        &facts::a_watches_b, &facts::b_watches_a, &facts::contacts_share};
    static constexpr unsigned fact_count = 7;
    static constexpr unsigned group_facts = 0b11;

    /// Whether `flag` stays as it is when the facts in `kept` hold and the others vary. A group
    /// that is not shared stays so, because its absence is no reason anyone looks for.
    [[nodiscard]] constexpr bool settles(unsigned kept, bool verdict<>::*flag) const noexcept {
        const bool grouped = facts_.allied || facts_.excluded;
        const unsigned own_group = facts_.allied ? 0b01 : 0b10;
        const unsigned fixed = kept | (grouped ? group_facts ^ own_group : group_facts);
        for (unsigned flipped = 0; flipped < 1U << fact_count; ++flipped) {
            if ((flipped & fixed) != 0) continue;
            facts other = facts_;
            for (unsigned i = 0; i < fact_count; ++i) {
                if ((flipped >> i & 1) != 0) other.*every_fact[i] = !(facts_.*every_fact[i]);
            }
            if (Rule::decide(other).*flag != Rule::decide(facts_).*flag) return false;
        }
        return true;
    }

    /// The facts of every set that settles `flag` and has nothing to spare. A user must change
    /// something in each such set, so all are worth naming.
    [[nodiscard]] constexpr unsigned reasons(bool verdict<>::*flag) const noexcept {
        unsigned found = 0;
        for (unsigned kept = 1; kept < 1U << fact_count; ++kept) {
            bool minimal = (kept & ~found) != 0 && settles(kept, flag);
            for (unsigned i = 0; minimal && i < fact_count; ++i) {
                minimal = (kept >> i & 1) == 0 || !settles(kept ^ 1U << i, flag);
            }
            if (minimal) found |= kept;
        }
        return found;
    }

    constexpr void sentence(explanation& out, const char* outcome, unsigned why) const noexcept {
        out.append(out.size() == 0 ? "" : "\n").append(outcome);
        const char* separator = ": ";
        for (unsigned i = 0; i < fact_count; ++i) {
            if ((why >> i & 1) == 0) continue;
            clause(out.append(separator), every_fact[i]);
            separator = ", and ";
        }
        out.append(".");
    }

    constexpr void clause(explanation& out, bool facts::*fact) const noexcept {
        const auto compare = [&](const char* left, Bits these, const char* right, Bits those) {
            out.append(left).append(" 0x").append(these, 16);
            out.append(facts_.*fact ? " shares a bit with " : " shares no bit with ");
            out.append(right).append(" 0x").append(those, 16);
        };
        if (fact == &facts::a_hits_b) {
            compare("a's collision mask", a_.collision, "b's category", b_.category);
        } else if (fact == &facts::b_hits_a) {
            compare("b's collision mask", b_.collision, "a's category", a_.category);
        } else if (fact == &facts::a_watches_b) {
            compare("a's contact mask", a_.contact, "b's category", b_.category);
        } else if (fact == &facts::b_watches_a) {
            compare("b's contact mask", b_.contact, "a's category", a_.category);
        } else if (fact == &facts::contacts_share) {
            compare("a's contact mask", a_.contact, "b's contact mask", b_.contact);
        } else {
            const std::int64_t group = a_.group;
            out.append(group < 0 ? "both are in group -" : "both are in group ");
            out.append(static_cast<std::uint64_t>(group < 0 ? -group : group), 10);
        }
    }

    filter<Bits> a_;
    filter<Bits> b_;
    facts facts_;
};

} // namespace detail

/// Says who responds and who is notified, and names the masks or the group that decide it. For
/// logs and debuggers, not for every frame.
template <class Bits, class Rule = rules::standard>
[[nodiscard]] explanation explain(const filter<Bits>& a, const detail::same_as<filter<Bits>>& b,
                                  Rule = {}) noexcept {
    constexpr const char* response[3][2] = {{"They pass through each other", "They collide"},
                                            {"a is not stopped by b", "a is stopped by b"},
                                            {"b is not stopped by a", "b is stopped by a"}};
    constexpr const char* report[3][2] = {{"Neither is notified", "Both are notified"},
                                          {"a is not notified", "a is notified"},
                                          {"b is not notified", "b is notified"}};
    const detail::explainer<Bits, Rule> explainer{a, b};
    explanation out;
    explainer.tell(out, &verdict<>::a_responds, &verdict<>::b_responds, response);
    explainer.tell(out, &verdict<>::a_notified, &verdict<>::b_notified, report);
    return out;
}

} // namespace onager
