// Sorts boxes into classes by their filters, so that classes which ignore each other never meet.
#pragma once

#include <onager/broadphase/pairs/columns.hpp>
#include <onager/filtering/rules.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// Some classes, one to a bit.
using class_set = std::uint64_t;

constexpr class_set only(std::size_t index) noexcept {
    return class_set{1} << index;
}

/// Which classes of boxes can form pairs.
struct class_graph {
    static constexpr std::size_t capacity = 64;

    std::size_t count = 0;
    std::array<std::size_t, capacity> sizes;   ///< How many boxes each has.
    std::array<class_set, capacity> may_meet;  ///< Some pairs with these classes matter.
    std::array<class_set, capacity> must_sift; ///< Some pairs with these classes do not.

    /// The union of the members' rows.
    [[nodiscard]] class_set join(const std::array<class_set, capacity>& rows,
                                 class_set members) const noexcept {
        class_set all = 0;
        for_each(members, [&](std::size_t c) { all |= rows[c]; });
        return all;
    }

    [[nodiscard]] std::size_t size_of(class_set members) const noexcept {
        std::size_t sum = 0;
        for_each(members, [&](std::size_t c) { sum += sizes[c]; });
        return sum;
    }

    /// Covers each pair of classes that may meet exactly once, by calls of `search(a, b)`. Either
    /// `a` and `b` are disjoint, or they are equal and the search is within them.
    template <class Search>
    void split(Search search) const {
        class_set left = count == 0 ? 0 : ~class_set{0} >> (capacity - count);
        while (left != 0) {
            // Take the classes that the first one left is connected to.
            class_set group = left & (0 - left);
            for (class_set before = 0; group != before;) {
                before = group;
                group |= join(may_meet, group) & left;
            }
            // A search of their own pays for classes that ignore each other, if they are many.
            const class_set aloof = largest_aloof(group);
            if (aloof != 0 && size_of(aloof) >= size_of(group) / 8) {
                const class_set others = join(may_meet, aloof) & group;
                if (others != 0) search(aloof, others);
                left &= ~aloof;
            } else {
                search(group, group);
                left &= ~group;
            }
        }
    }

private:
    template <class Step>
    void for_each(class_set members, Step step) const {
        for (std::size_t c = 0; c < count; ++c) {
            if ((members & only(c)) != 0) step(c);
        }
    }

    /// The largest class of `group` that ignores itself, and those that meet nothing it does not.
    /// No two of them meet.
    [[nodiscard]] class_set largest_aloof(class_set group) const noexcept {
        std::size_t seed = capacity;
        for_each(group, [&](std::size_t c) {
            if ((may_meet[c] & only(c)) == 0 && (seed == capacity || sizes[c] > sizes[seed]))
                seed = c;
        });
        if (seed == capacity) return 0;
        class_set aloof = 0;
        for_each(group & ~may_meet[seed], [&](std::size_t c) {
            if ((may_meet[c] & group & ~may_meet[seed]) == 0) aloof |= only(c);
        });
        return aloof;
    }
};

/// Gives each box the class of its filter. Boxes of two sets never share a class.
template <class Bits>
class filter_classifier {
public:
    /// With `merge_groups`, only the sign of a group counts, which leaves fewer classes.
    explicit filter_classifier(bool merge_groups) noexcept : merge_groups_{merge_groups} {}

    /// Whether there were too many different filters, so that some share a catch-all class.
    [[nodiscard]] bool has_overflowed() const noexcept { return catch_alls_ != 0; }

    /// The classes so far.
    [[nodiscard]] class_set classes() const noexcept { return known_; }

    /// Classifies one set. Unless groups are merged, it stops at an overflow.
    template <class Filters>
    ONAGER_FLATTEN void add_set(Filters filters, std::size_t count, std::uint8_t* out) noexcept {
        table_.fill(unused);
        catch_all_ = unused;
        // Most boxes are usually of one kind, and a block of those is quick to recognise.
        filter<Bits> usual{};
        std::uint8_t usual_class = unused;
        for (std::size_t i = 0; i < count && (merge_groups_ || !has_overflowed()); i += block) {
            const std::size_t end = minimum(i + block, count);
            if (usual_class != unused && end == i + block &&
                are_all(usual, filters, i, std::make_index_sequence<block>{})) {
                std::memset(out + i, usual_class, block);
                graph_.sizes[usual_class] += block;
                continue;
            }
            for (std::size_t j = i; j < end; ++j) {
                ++graph_.sizes[out[j] = class_of(filters[j])];
            }
            if (usual_class == unused || out[i] == out[end - 1]) {
                usual = filters[end - 1];
                usual_class = out[end - 1];
            }
        }
    }

    /// Links the classes. If there are two sets, `first_set` holds the classes of the first.
    template <class Rule>
    const class_graph& link(bool has_two_sets, class_set first_set) noexcept {
        for (std::size_t a = 0; a < graph_.count; ++a) {
            graph_.may_meet[a] = graph_.must_sift[a] = 0;
            for (std::size_t b = 0; b < graph_.count; ++b) {
                if (has_two_sets && (first_set >> a & 1) == (first_set >> b & 1)) continue;
                const bool is_unknown = (catch_alls_ & (only(a) | only(b))) != 0;
                // Merged groups of one sign may be the same or not, so ask about both cases.
                filter<Bits> apart = filters_[b];
                if (merge_groups_) apart.group = 0;
                const bool if_same = evaluate(filters_[a], filters_[b], Rule{}).any();
                const bool if_apart = evaluate(filters_[a], apart, Rule{}).any();
                if (is_unknown || if_same || if_apart) graph_.may_meet[a] |= only(b);
                if (is_unknown || !if_same || !if_apart) graph_.must_sift[a] |= only(b);
            }
        }
        // A rule need not be symmetric.
        for (std::size_t a = 0; a < graph_.count; ++a) {
            for (std::size_t b = 0; b < graph_.count; ++b) {
                graph_.may_meet[a] |= (graph_.may_meet[b] >> a & 1) << b;
                graph_.must_sift[a] |= (graph_.must_sift[b] >> a & 1) << b;
            }
        }
        return graph_;
    }

private:
    static constexpr std::uint8_t unused = 0xFF;

    ONAGER_INLINE static std::uint64_t difference(const filter<Bits>& a,
                                                  const filter<Bits>& b) noexcept {
        const auto bits = [](Bits x, Bits y) { return std::uint64_t{x} ^ std::uint64_t{y}; };
        return bits(a.category, b.category) | bits(a.collision, b.collision) |
               bits(a.contact, b.contact) | static_cast<std::uint32_t>(a.group ^ b.group);
    }

    template <class Filters, std::size_t... Offset>
    ONAGER_INLINE static bool are_all(const filter<Bits>& wanted, const Filters& filters,
                                      std::size_t first, std::index_sequence<Offset...>) noexcept {
        return (difference(wanted, filters[first + Offset]) | ...) == 0;
    }

    ONAGER_INLINE std::uint8_t class_of(filter<Bits> f) noexcept {
        if (merge_groups_) f.group = (f.group > 0 ? 1 : 0) - (f.group < 0 ? 1 : 0);
        const std::uint64_t mixed = std::uint64_t{f.category} * 0x9E3779B97F4A7C15U +
                                    std::uint64_t{f.collision} * 0xC2B2AE3D27D4EB4FU +
                                    std::uint64_t{f.contact} + static_cast<std::uint32_t>(f.group);
        // The table is never more than a quarter full, so the probing ends.
        for (auto slot = static_cast<std::uint8_t>(mixed * 0x165667B19E3779F9U >> 56);; ++slot) {
            const std::uint8_t found = table_[slot];
            if (found == unused) return add_class(f, slot);
            if (difference(filters_[found], f) == 0) return found;
        }
    }

    ONAGER_COLD std::uint8_t add_class(const filter<Bits>& f, std::uint8_t slot) noexcept {
        if (catch_all_ != unused) return catch_all_;
        const auto added = static_cast<std::uint8_t>(graph_.count++);
        filters_[added] = f;
        graph_.sizes[added] = 0;
        known_ |= only(added);
        if (graph_.count + 2 <= class_graph::capacity) return table_[slot] = added;
        catch_alls_ |= only(added); // the last two places, one for each set
        return catch_all_ = added;
    }

    bool merge_groups_;
    std::uint8_t catch_all_ = unused;
    class_set catch_alls_ = 0;
    class_set known_ = 0;
    class_graph graph_;
    std::array<filter<Bits>, class_graph::capacity> filters_;
    std::array<std::uint8_t, 256> table_;
};

/// Lists the ids from `begin` to `end` whose classes are `wanted`, and gives their number. It
/// scribbles on one entry more.
inline std::size_t list_members(const std::uint8_t* classes, std::size_t begin, std::size_t end,
                                class_set wanted, box_id* list) noexcept {
    std::size_t count = 0;
    const auto take_each = [&](std::size_t from, std::size_t to) {
        for (std::size_t i = from; i < to; ++i) {
            list[count] = static_cast<box_id>(i);
            count += wanted >> classes[i] & 1;
        }
    };
    for (; begin + block <= end; begin += block) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, classes + begin, block);
        if (eight != classes[begin] * std::uint64_t{0x0101010101010101}) {
            take_each(begin, begin + block);
        } else if ((wanted >> classes[begin] & 1) != 0) {
            for (std::size_t i = 0; i < block; i += width_of<words>) {
                store_words(list + count + i, lane_numbers<words>() + words(begin + i));
            }
            count += block;
        }
    }
    take_each(begin, end);
    return count;
}

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
