// A search that skips the classes of boxes that ignore each other, and sifts what is left.
#pragma once

#include <onager/broadphase/pairs/filter_classes.hpp>
#include <onager/broadphase/pairs/pair_search.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// The whole input of a call: one set, or two.
template <glm::length_t N, class T>
struct call_sets {
    box_set<N, T> first;
    box_set<N, T> second; ///< The first again, if there is one.
    bool are_two;

    [[nodiscard]] std::size_t count() const noexcept { return second.first + second.count; }
    void search_all(pair_search<N, T>& search) const {
        are_two ? search.between(first, second) : search.within(first);
    }
};

/// Runs the searches that `graph` calls for, and tells whether they read every box. `classes` holds
/// each box's class, and `first_classes` are those of the first set.
template <glm::length_t N, class T>
bool search_classes(const call_sets<N, T>& sets, const class_graph& graph,
                    const std::uint8_t* classes, class_set first_classes,
                    const pair_sink::sieve& sieve, pair_search<N, T>& search) {
    class_set read = 0;
    graph.split([&](class_set a, class_set b) {
        if (search.sink().is_over_limit()) return;
        read |= a | b;
        if (sets.are_two) {
            const class_set both = a | b;
            a = both & first_classes;
            b = both & ~first_classes;
        }
        box_id* room = sets.first.ids;
        const auto members = [&](const box_set<N, T>& whole, class_set wanted) {
            if (graph.size_of(wanted) == whole.count) {
                box_set<N, T> all = whole;
                all.ids = std::exchange(room, room + whole.count);
                return all;
            }
            const std::size_t count =
                list_members(classes, whole.first, whole.first + whole.count, wanted, room);
            return box_set<N, T>{whole.reader, std::exchange(room, room + count), count};
        };
        search.sink().sift_with((graph.join(graph.must_sift, a) & b) != 0 ? &sieve : nullptr);
        const box_set<N, T> these = members(sets.first, a);
        a == b ? search.within(these) : search.between(these, members(sets.second, b));
    });
    return graph.size_of(read) == sets.count();
}

/// Adds the pairs that `keep` accepts, which are those for which `Rule` sets any flag, and tells
/// whether every box was read. `classes` is room for a byte a box, or null if the sets are few.
template <class Rule, glm::length_t N, class T, class First, class Second, class Keep>
bool search_filtered(const call_sets<N, T>& sets, const First& first, const Second& second,
                     Keep keep, std::uint8_t* classes, pair_search<N, T>& search) {
    const auto keep_interacting = [&](span<index_pair> found) {
        std::size_t kept = 0;
        for (const index_pair pair : found) {
            found[kept] = pair;
            kept += bits_of(keep(pair));
        }
        return kept;
    };
    const pair_sink::sieve sieve{&keep_interacting};
    if (classes == nullptr) {
        search.sink().sift_with(&sieve);
        sets.search_all(search);
        return true;
    }

    using bits = decltype(fields_of(first[0]).category);
    for (bool merge_groups = false;; merge_groups = true) {
        filter_classifier<bits> classifier{merge_groups};
        classifier.add_set(first, sets.first.count, classes);
        const class_set first_classes = classifier.classes();
        if (sets.are_two)
            classifier.add_set(second, sets.second.count, classes + sets.second.first);
        if (classifier.has_overflowed() && !merge_groups) continue;
        return search_classes(sets, classifier.template link<Rule>(sets.are_two, first_classes),
                              classes, first_classes, sieve, search);
    }
}

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
