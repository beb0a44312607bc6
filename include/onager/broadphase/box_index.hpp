// Queries on many boxes that seldom move.
#pragma once

#include <onager/batch/casts.hpp>
#include <onager/broadphase/index/arguments.hpp>
#include <onager/broadphase/index/best_search.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>

namespace onager {

/// The box that `box_index::nearest` finds.
template <class V>
struct nearest_box {
    std::size_t index;           ///< Which box.
    detail::real_of<V> distance; ///< How far it is; zero when it holds the query's point.
    V point;                     ///< Its nearest point.
};

namespace detail {
/// Which rays an index is built for. The grids that speed up many are a third of a build.
enum class ray_load { many, few };
} // namespace detail

inline namespace ONAGER_ISA {

/// Answers queries on a level, or on any boxes that seldom move, without testing them all.
///
/// Every answer is that of the single-box call run over all the boxes. Among hits, the first by
/// `comes_before` wins, and then the lowest index. The index keeps its own copy of the boxes.
/// Queries allocate nothing, and any number of threads may run them while none builds or refits.
/// With integer vectors there are only the queries by box and by point.
///
/// A query that lists boxes takes `out`, which is one of two things:
///  - A range of `std::uint32_t`. The indices go to its front in rising order, and the query gives
///    their number as a `result`. If they do not fit it fails with `output_too_short`, and the
///    range holds nothing of use.
///  - A function of one index, called for each box in an order that is the same in every build.
///    It may return false to stop. It may query the index, but not change it.
template <class V, class Allocator = std::allocator<std::byte>>
class box_index {
    using T = scalar_of<V>;
    static constexpr glm::length_t N = dimension_of<V>;

public:
    /// An index of no boxes.
    box_index() : box_index{Allocator{}} {}
    explicit box_index(const Allocator& allocator, detail::ray_load rays = detail::ray_load::many)
        : tree_{allocator}, aids_{allocator}, rays_{rays} {}

    /// Replaces the boxes with those of `items`, a contiguous range; a box's index is its position
    /// there. `box_of` projects an item to its box. `categories` is a projection too, or a range
    /// as long as `items`, and gives an integer, a `mask` or a `filter`; without it each box has
    /// category 1. Invalid boxes are counted, and no query finds them.
    ///
    /// Fails with `length_mismatch`, or `too_many_items` from 2^31 on, and then changes nothing.
    template <class Items, class BoxOf = detail::identity, class Categories = detail::no_categories>
    result<void> build(const Items& items, BoxOf box_of = {}, const Categories& categories = {}) {
        return read(items, box_of, categories, true);
    }

    /// As `build`, for the same items in the same order, after their boxes or categories changed.
    /// It keeps the tree's shape, so it is quicker. Queries stay exact, but slow down as boxes
    /// stray from their old neighbours. Fails with `length_mismatch` if the count has changed.
    template <class Items, class BoxOf = detail::identity, class Categories = detail::no_categories>
    result<void> refit(const Items& items, BoxOf box_of = {}, const Categories& categories = {}) {
        if (span{items}.size() != size()) return error::length_mismatch;
        return read(items, box_of, categories, false);
    }

    /// Hides a box from every query that has a mask, until the next build or refit, at no cost.
    /// Asserts that the box exists, and that the index was given categories.
    void clear_category(std::size_t index) noexcept { tree_.clear_category(index); }

    /// How many boxes there are, invalid ones included.
    [[nodiscard]] std::size_t size() const noexcept { return tree_.size(); }
    /// How many of them are inverted or hold a NaN.
    [[nodiscard]] std::size_t invalid_count() const noexcept { return tree_.invalid_count(); }

    /// Lists the boxes that `overlaps` a box or a circle.
    template <class Out>
    auto overlapping(const aabb<V>& query, Out&& out, category_mask wanted = {},
                     edges rule = edges::closed) const {
        return list_meeting(detail::to_bounds(query), true, out, wanted, rule);
    }
    template <class Out, class Same = V>
    auto overlapping(const circle<Same>& query, Out&& out, category_mask wanted = {},
                     edges rule = edges::closed) const {
        // An infinite centre may subtract infinities, from a node but not from the boxes in it.
        const auto ball = detail::to_ball<V>(query);
        return list_meeting(ball, detail::all_finite(ball.center), out, wanted, rule);
    }

    /// Calls `visit(index, box)` for each box that `overlaps` the query, with the index's own copy.
    template <class Visit>
    void for_each_overlapping(const aabb<V>& query, Visit visit, category_mask wanted = {}) const {
        const auto test = test_against(detail::to_bounds(query), edges::closed);
        const auto visit_leaf = [&](const pack& boxes) {
            detail::for_each_lane(test(boxes), [&](std::size_t lane) {
                if (wanted.restricts() && !wanted.admits(tree_.category(boxes.ids[lane]))) return;
                visit(boxes.ids[lane], detail::from_bounds<V>(boxes.load(lane)));
            });
            return 0U;
        };
        detail::search_all(tree_, wanted, test, visit_leaf, [](std::uint32_t) { return true; });
    }

    /// Lists the boxes that `contains` a point.
    template <class Out>
    auto containing(const V& point, Out&& out, category_mask wanted = {},
                    edges rule = edges::closed) const {
        return overlapping(aabb<V>{point, point}, out, wanted, rule);
    }

    /// The box at the least `distance` from `point`, if that is at most `max_distance`. Empty when
    /// the point is not finite.
    template <class Same = V>
    [[nodiscard]] std::optional<nearest_box<Same>>
    nearest(const V& point, category_mask wanted = {},
            T max_distance = detail::highest<T>) const noexcept {
        const detail::distance_probe<N, T> probe{detail::to_vec(point)};
        if (!detail::all_finite(probe.point) || !detail::is_number(max_distance)) return {};
        const auto best = search(probe, detail::minimum(max_distance, detail::highest<T>), wanted);
        if (!best.found()) return {};
        return nearest_box<V>{best.index(), best.rank(),
                              detail::from_vec<V>(detail::clamp_to(best.box(), probe.point))};
    }

    /// The first hit of `onager::cast_ray`, with its `index`; empty when there is none.
    [[nodiscard]] ONAGER_INLINE auto cast_ray(const V& origin, const V& direction,
                                              category_mask wanted = {},
                                              edges rule = edges::closed) const noexcept {
        return first_on(detail::ray_mover(origin, direction, rule), wanted);
    }
    /// Whether the ray hits anything.
    [[nodiscard]] bool cast_ray_any(const V& origin, const V& direction, category_mask wanted = {},
                                    edges rule = edges::closed) const noexcept {
        return any_on(detail::ray_mover(origin, direction, rule), wanted);
    }
    /// Lists the boxes that the ray hits.
    template <class Out>
    auto cast_ray_all(const V& origin, const V& direction, Out&& out, category_mask wanted = {},
                      edges rule = edges::closed) const {
        const auto ray = detail::ray_mover(origin, direction, rule);
        return list_hit(ray, detail::is_valid_ray(ray), out, wanted);
    }

    /// The first hit of `onager::cast_segment`, with its `index`; empty when there is none.
    [[nodiscard]] ONAGER_INLINE auto cast_segment(const V& from, const V& to,
                                                  category_mask wanted = {},
                                                  edges rule = edges::closed) const noexcept {
        return first_on(detail::segment_mover(from, to, rule), wanted);
    }
    /// Whether the segment hits anything: the test for a line of sight.
    [[nodiscard]] bool cast_segment_any(const V& from, const V& to, category_mask wanted = {},
                                        edges rule = edges::closed) const noexcept {
        return any_on(detail::segment_mover(from, to, rule), wanted);
    }
    /// Lists the boxes that the segment hits.
    template <class Out>
    auto cast_segment_all(const V& from, const V& to, Out&& out, category_mask wanted = {},
                          edges rule = edges::closed) const {
        const auto ray = detail::segment_mover(from, to, rule);
        return list_hit(ray, detail::is_valid_ray(ray), out, wanted);
    }

    /// The first hit of `onager::sweep`, with its `index`; empty when there is none.
    [[nodiscard]] auto sweep(const aabb<V>& mover, const V& motion,
                             category_mask wanted = {}) const noexcept {
        const auto m = detail::sweep_mover(mover, detail::to_vec(motion));
        const auto cast = [&](const aabb<V>& box) { return onager::sweep(mover, motion, box); };
        if (!detail::is_valid(m)) return hit_of<decltype(cast)>{};
        return describe_hit(search(detail::line_probe<N, T>{m}, m.limit, wanted), cast);
    }
    /// Lists the boxes that `onager::sweep` hits.
    template <class Out>
    auto sweep_all(const aabb<V>& mover, const V& motion, Out&& out,
                   category_mask wanted = {}) const {
        const auto m = detail::sweep_mover(mover, detail::to_vec(motion));
        return list_hit(m, detail::is_valid(m), out, wanted);
    }

    /// The first hit of `onager::cast_arc`, with its `index`; empty when there is none.
    template <class Same = V>
    [[nodiscard]] auto cast_arc(const trajectory<detail::same_as<Same>>& path, T max_time,
                                category_mask wanted = {}) const noexcept {
        const V zero = detail::from_vec<V>(detail::vec<N, T>(T{0}));
        return cast_arc(path, max_time, aabb<V>{zero, zero}, wanted);
    }
    /// `cast_arc` for a projectile that is a box, measured from the point that follows `path`.
    template <class Same = V>
    [[nodiscard]] auto cast_arc(const trajectory<detail::same_as<Same>>& path, T max_time,
                                const aabb<V>& shape, category_mask wanted = {}) const noexcept {
        const detail::arc_probe<V> probe{path, max_time, shape};
        const auto cast = [&probe](const aabb<V>& obstacle) { return probe.cast(obstacle); };
        if (!detail::is_valid(detail::arc_mover_of(path, max_time)) || !is_valid(shape))
            return hit_of<decltype(cast)>{};
        return describe_hit(search(probe, max_time, wanted), cast);
    }

private:
    using best_search = detail::best_search<N, T, Allocator>;
    using pack = detail::box_pack<N, T>;
    using L = detail::wide<T>;
    template <class Cast>
    using hit_of = std::optional<indexed<typename std::invoke_result_t<Cast, aabb<V>>::value_type>>;

    template <class Items, class BoxOf, class Categories>
    result<void> read(const Items& range, const BoxOf& box_of, const Categories& categories,
                      bool rearrange) {
        const span items{range};
        if (items.size() > detail::most_indexed_boxes) return error::too_many_items;
        if constexpr (detail::is_range<const Categories>) {
            if (span{categories}.size() != items.size()) return error::length_mismatch;
        }
        const auto box_at = [&](std::size_t i) {
            return detail::to_bounds<V>(detail::project(box_of, items[i]));
        };
        // An allocator or a projection that throws leaves an empty index, not half of one.
        struct guard {
            detail::box_tree<N, T, Allocator>* unfinished;
            ~guard() {
                if (unfinished != nullptr) unfinished->clear();
            }
        } work{&tree_};
        if (rearrange) tree_.arrange(items.size(), box_at, aids_.grids.lend(2 * items.size()));
        if constexpr (std::is_same_v<Categories, detail::no_categories>) {
            tree_.forget_categories();
        } else {
            tree_.read_categories(
                [&](std::size_t i) { return detail::category_of(categories, items, i); });
        }
        tree_.fit(box_at);
        if constexpr (std::is_floating_point_v<T>) {
            if (rays_ == detail::ray_load::many) aids_.grids.cover(tree_);
            aids_.front.flatten(tree_);
        }
        work.unfinished = nullptr;
        return {};
    }

    /// A function from a pack to a bit for each of its boxes that the query meets.
    template <class Query>
    ONAGER_INLINE static auto test_against(const Query& query, edges rule) noexcept {
        return [query, rule](const pack& boxes) {
            return detail::lanes_where<T>([&](std::size_t lane) {
                return detail::meet(detail::convert<L>(query), boxes.template load<L>(lane), rule);
            });
        };
    }

    /// Unless `prunes`, a node's bounds say nothing about its boxes, and all are tested.
    template <class Query, class Out>
    ONAGER_FLATTEN auto list_meeting(const Query query, bool prunes, Out& out,
                                     const category_mask wanted, edges rule) const {
        const auto test = test_against(query, rule);
        const auto screen = [&](const pack& boxes) { return prunes ? test(boxes) : 0xFFU; };
        return detail::list_into(
            out, [&](auto report) { detail::search_all(tree_, wanted, screen, test, report); });
    }

    template <class Out>
    ONAGER_FLATTEN auto list_hit(const detail::mover<N, T>& m, bool valid, Out& out,
                                 const category_mask wanted) const {
        return detail::list_into(out, [&](auto report) {
            if (!valid) return;
            const detail::line_probe<N, T> probe{m};
            const auto screen = [&](const pack& boxes) {
                return detail::screen(probe, boxes, m.limit);
            };
            const auto test = [&](const pack& boxes) {
                return screen(boxes) == 0 ? 0 : detail::lanes_where<T>([&](std::size_t lane) {
                    return probe.judge(boxes.template load<L>(lane)).hits;
                });
            };
            detail::search_all(tree_, wanted, screen, test, report);
        });
    }

    template <class Probe>
    best_search search(const Probe& probe, T limit, const category_mask& wanted) const noexcept {
        best_search best{tree_, limit, wanted};
        best.run(probe);
        return best;
    }

    /// Inlined, so that the parts of the hit that the caller leaves unread cost nothing.
    ONAGER_INLINE auto first_on(const detail::mover<N, T>& ray,
                                const category_mask& wanted) const noexcept {
        best_search best{tree_, ray.limit, wanted};
        best.trace(ray, aids_);
        if (!best.found()) return std::optional<indexed<point_hit<V>>>{};
        auto box = best.box();
        point_hit<V> hit = detail::point_hit_of<V>(ray, box, detail::pass(ray, box));
        hit.t = best.rank(); // the same time, without waiting for the divisions
        return std::optional<indexed<point_hit<V>>>{{hit, best.index()}};
    }

    bool any_on(const detail::mover<N, T>& ray, const category_mask& wanted) const noexcept {
        best_search best{tree_, ray.limit, wanted, true};
        best.trace(ray, aids_);
        return best.found();
    }

    /// Lets the single call `cast` describe the hit on the box that a search found.
    template <class Best, class Cast>
    ONAGER_INLINE static hit_of<Cast> describe_hit(const Best& best, Cast cast) noexcept {
        if (!best.found()) return {};
        const auto hit = cast(detail::from_bounds<V>(best.box()));
        if (!hit) return {};
        return {{*hit, best.index()}};
    }

    detail::box_tree<N, T, Allocator> tree_;
    detail::ray_aids<N, T, Allocator> aids_;
    detail::ray_load rays_;
};

} // namespace ONAGER_ISA
} // namespace onager
