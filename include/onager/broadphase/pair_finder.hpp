// All the overlapping pairs within one set of boxes, or between two.
#pragma once

#include <onager/broadphase/buffer.hpp>
#include <onager/broadphase/pair_list.hpp>
#include <onager/broadphase/pairs/filtered_search.hpp>
#include <onager/broadphase/pairs/handful.hpp>
#include <onager/broadphase/pairs/inputs.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>

namespace onager {

/// The most pairs that a finder gives unless it is told otherwise: 16,777,216, or 128 MiB of them.
inline constexpr std::size_t default_pair_limit = std::size_t{1} << 24;

inline namespace ONAGER_ISA {

/// Boxes and their filters, for `pair_finder::find`, from the caller's own items:
/// `with_filters(actors, &actor::box, &actor::filter)`. The view points into `items`.
template <class Items, class BoxOf, class FilterOf>
[[nodiscard]] auto with_filters(const Items& items, BoxOf box_of, FilterOf filter_of) noexcept {
    const auto boxes = detail::pairs::project_range(items, box_of);
    const auto filters = detail::pairs::project_range(items, filter_of);
    return detail::pairs::filtered_boxes<std::decay_t<decltype(boxes)>,
                                         std::decay_t<decltype(filters)>>{boxes, filters};
}

/// Boxes and their filters from two ranges of one length.
template <class Boxes, class Filters>
[[nodiscard]] auto with_filters(const Boxes& box_range, const Filters& filter_range) noexcept {
    const auto boxes = detail::pairs::project_range(box_range, detail::identity{});
    const auto filters = detail::pairs::project_range(filter_range, detail::identity{});
    return detail::pairs::filtered_boxes<std::decay_t<decltype(boxes)>,
                                         std::decay_t<decltype(filters)>>{boxes, filters};
}

/// Finds the pairs for which `overlaps` holds, each exactly once. There is nothing to tune, and
/// nothing carries over between calls but memory, so keep one finder and call it every frame.
///
/// A box that is inverted or holds a NaN is skipped and counted. The order of the pairs has no
/// meaning, but depends only on the call's arguments. A projection may be called several times for
/// an item, and must give the same value each time.
///
/// A call fails, and gives no pairs, with `too_many_pairs` past the pair limit, `too_many_items`
/// past 2,147,000,000 boxes, and `length_mismatch` if boxes and filters differ in number.
template <class V, class Allocator = std::allocator<std::byte>>
class pair_finder {
    template <class Argument>
    static constexpr bool is_range = detail::is_range<const Argument>;
    template <bool Condition>
    using when = std::enable_if_t<Condition, int>;
    template <class Boxes, class Filters>
    using filtered = detail::pairs::filtered_boxes<Boxes, Filters>;

public:
    pair_finder() : pair_finder{Allocator{}} {}
    explicit pair_finder(const Allocator& allocator) : pair_finder{edges::closed, allocator} {}
    explicit pair_finder(edges rule, const Allocator& allocator = Allocator{})
        : rule_{rule}, pairs_{allocator}, scalars_{allocator}, words_{allocator}, classes_{
                                                                                      allocator} {}

    /// Whether boxes that only touch are a pair. By default they are.
    void set_edges(edges rule) noexcept { rule_ = rule; }

    /// The most pairs that a call may give. Pairs that filters reject do not count.
    void set_pair_limit(std::size_t limit) noexcept { limit_ = limit; }
    [[nodiscard]] std::size_t pair_limit() const noexcept { return limit_; }

    /// The pairs within a contiguous range of boxes, or of items whose box `projection` gives.
    template <class Items, class Projection = detail::identity,
              when<is_range<Items> && !is_range<Projection>> = 0>
    pair_list find(const Items& items, Projection projection = {}) {
        const auto set = without_filters(items, projection);
        return run<void, false>(set, set);
    }

    /// The pairs of one of `these` and one of `those`. The projection serves both.
    template <class These, class Those, class Projection = detail::identity,
              when<is_range<These> && is_range<Those>> = 0>
    pair_list find(const These& these, const Those& those, Projection projection = {}) {
        return find(these, those, projection, projection);
    }

    /// The same, with a projection for each. `{}` stands for none.
    template <class These, class Those, class OfThese = detail::identity,
              class OfThose = detail::identity>
    pair_list find(const These& these, const Those& those, OfThese of_these, OfThose of_those) {
        return run<void, true>(without_filters(these, of_these), without_filters(those, of_those));
    }

    /// The pairs within a set made by `with_filters` for which `evaluate` sets any flag. Kinds of
    /// box that ignore each other are not tested against each other.
    template <class Boxes, class Filters, class Rule = rules::standard,
              when<!detail::pairs::is_filtered<Rule>> = 0>
    pair_list find(const filtered<Boxes, Filters>& set, Rule = {}) {
        return run<Rule, false>(set, set);
    }

    /// The same between two such sets, whose masks have the same width.
    template <class A, class F, class B, class G, class Rule = rules::standard>
    pair_list find(const filtered<A, F>& these, const filtered<B, G>& those, Rule = {}) {
        return run<Rule, true>(these, those);
    }

private:
    static constexpr glm::length_t axes = dimension_of<V>;
    static constexpr std::size_t most_boxes = 2'147'000'000; // ids are compared as signed words
    static constexpr std::size_t unsure = detail::highest<std::size_t>;
    using scalar = scalar_of<V>;
    using workspace = detail::pairs::workspace<axes, scalar>;

    template <class Items, class Projection>
    static auto without_filters(const Items& items, Projection projection) noexcept {
        auto boxes = detail::pairs::project_range(items, projection);
        return filtered<decltype(boxes), decltype(boxes)>{boxes, boxes};
    }

    /// `Rule` is void if there are no filters. With one set, `those` is `these` again.
    template <class Rule, bool AreTwo, class These, class Those>
    ONAGER_INLINE pair_list run(const These& these, const Those& those) {
        const std::size_t first_count = these.boxes.length.count();
        const std::size_t second_count = those.boxes.length.count();
        if (first_count != these.filters.length.count() ||
            second_count != those.filters.length.count()) {
            return {{}, 0, error::length_mismatch};
        }
        const auto keep = [&]([[maybe_unused]] index_pair pair) {
            if constexpr (std::is_void_v<Rule>) {
                return true;
            } else {
                return evaluate(these.filters[pair.first], those.filters[pair.second], Rule{})
                    .any();
            }
        };
        if constexpr (detail::pairs::require_searchable_sets<V, These, Those>()) {
            if (detail::pairs::is_handful(first_count, second_count)) {
                pairs_.make_room(first_count * second_count / (AreTwo ? 1 : 2));
                const std::size_t found = search_handful<AreTwo>(these.boxes, those.boxes, keep);
                if (found <= limit_ && found != unsure)
                    return {{pairs_.data(), found}, 0, error::none};
            }
            return search<Rule, AreTwo>(these, those, keep);
        } else {
            return {{}, 0, error::none};
        }
    }

    /// The number of pairs, or `unsure` if there is an invalid box, which `search` knows how to
    /// count.
    template <bool AreTwo, class These, class Those, class Keep>
    ONAGER_NOINLINE ONAGER_FLATTEN std::size_t
    search_handful(const These& these, const Those& those, Keep keep) noexcept {
        index_pair* out = pairs_.data();
        const auto report = [&](std::uint32_t first, std::uint32_t second) {
            *out = {first, second};
            out += detail::bits_of(keep(*out));
        };
        const auto reversed = [&](std::uint32_t second, std::uint32_t first) {
            report(first, second);
        };
        const bool is_done =
            AreTwo && these.length.count() > those.length.count()
                ? detail::pairs::search_handful<scalar, AreTwo>(those, these, rule_, reversed)
                : detail::pairs::search_handful<scalar, AreTwo>(these, those, rule_, report);
        return is_done ? static_cast<std::size_t>(out - pairs_.data()) : unsure;
    }

    template <class Rule, bool AreTwo, class These, class Those, class Keep>
    ONAGER_NOINLINE pair_list search(const These& these, const Those& those,
                                     [[maybe_unused]] Keep keep) {
        namespace pairs = detail::pairs;
        const std::size_t base = AreTwo ? these.boxes.length.count() : 0;
        const std::size_t rest = those.boxes.length.count();
        if (base > most_boxes || rest > most_boxes - base) return {{}, 0, error::too_many_items};

        const pairs::input<V, decltype(these.boxes)> first{these.boxes, 0};
        const pairs::input<V, decltype(those.boxes)> second{those.boxes, base};
        const bool are_few = AreTwo ? pairs::is_few(base, rest) : pairs::is_few(rest);
        const workspace memory = are_few ? workspace{} : make_workspace(base + rest);
        const pairs::call_sets<axes, scalar> sets{
            first.whole(memory.ids), AreTwo ? second.whole(memory.ids) : first.whole(memory.ids),
            AreTwo};

        const std::size_t room_before = pairs_.size();
        const auto grow = [this](std::size_t count) { return grow_pairs(count); };
        pairs::pair_sink sink{{pairs_.data(), room_before},
                              pairs::pair_sink::grower{&grow},
                              limit_,
                              static_cast<pairs::box_id>(base)};
        pairs::pair_search<axes, scalar> searcher{memory, rule_, sink};
        bool were_all_read = true;
        if constexpr (std::is_void_v<Rule>) {
            sets.search_all(searcher);
        } else {
            std::uint8_t* const classes = are_few ? nullptr : classes_.make_room(base + rest);
            were_all_read = pairs::search_filtered<Rule>(sets, these.filters, those.filters, keep,
                                                         classes, searcher);
        }

        were_all_read = were_all_read && !sink.is_over_limit();
        const std::size_t invalid =
            first.invalid_count(were_all_read) + (AreTwo ? second.invalid_count(were_all_read) : 0);
        if (sink.is_over_limit()) return {{}, invalid, error::too_many_pairs};
        // A call that had to grow leaves ample room, so that the frames after it need not.
        if (room_before == 0 || pairs_.size() != room_before) {
            pairs_.grow(sink.size() + sink.size() / 4 +
                        detail::minimum(base + rest, std::size_t{512}) / 2 + pairs::block);
        }
        return {{pairs_.data(), sink.size()}, invalid, error::none};
    }

    /// Makes room for whichever way the search goes, so that a change of way allocates nothing.
    workspace make_workspace(std::size_t count) {
        return workspace::in(scalars_.make_room(workspace::scalars_for(count)),
                             words_.make_room(workspace::words_for(count)), count);
    }

    /// Doubles the room, but goes straight to the limit from near it, and not beyond.
    span<index_pair> grow_pairs(std::size_t count) {
        pairs_.grow(count < limit_ / 4 ? 2 * count : detail::maximum(count, limit_));
        return {pairs_.data(), pairs_.size()};
    }

    edges rule_;
    std::size_t limit_ = default_pair_limit;
    detail::buffer<index_pair, Allocator> pairs_;
    detail::buffer<scalar, Allocator> scalars_;
    detail::buffer<std::uint32_t, Allocator> words_;
    detail::buffer<std::uint8_t, Allocator> classes_;
};

} // namespace ONAGER_ISA
} // namespace onager
