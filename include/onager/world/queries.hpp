// What a world can be asked about its bodies.
#pragma once

#include <onager/ballistics/bouncer.hpp>
#include <onager/batch/cast_arc.hpp>
#include <onager/world/contact.hpp>
#include <onager/world/step/bodies.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

namespace onager {
inline namespace ONAGER_ISA {

/// The queries of a `world`. They see each enabled body whose category shares a bit with `wanted`,
/// where it is now: inside a callback, at the time of the contact. They allocate nothing.
///
/// Answers are those of the single-box calls. Among hits, the first by `comes_before` wins, and
/// a tie goes the same way on every run. A query that lists bodies takes `out`, which is one of two
/// things:
///  - A range of `body_id`. The ids go to its front in rising order, and the query gives their
///    number as a `result`, or fails with `output_too_short`.
///  - A function of one id. It may return false to stop. It may edit the world, but not step it.
template <class World, class V>
class world_queries {
    using T = detail::real_of<V>;
    using vector = detail::vec_for<V>;
    using categories = mask<std::uint64_t>;

public:
    /// Lists the bodies that `overlaps` a box or a circle.
    template <class Out>
    auto overlapping(const aabb<V>& query, Out&& out, categories wanted = -1,
                     edges rule = edges::closed) const {
        const auto region = detail::to_bounds(query);
        return list(region, out, wanted,
                    [&](const auto& box) { return detail::meet(region, box, rule); });
    }
    template <class Out, class Same = V>
    auto overlapping(const circle<Same>& query, Out&& out, categories wanted = -1,
                     edges rule = edges::closed) const {
        const auto ball = detail::to_ball<V>(query);
        const vector reach(ball.radius * (1 + 4 * detail::epsilon<T>));
        return list({ball.center - reach, ball.center + reach}, out, wanted,
                    [&](const auto& box) { return detail::meet(ball, box, rule); });
    }

    /// Lists the bodies that `contains` a point.
    template <class Out>
    auto containing(const V& point, Out&& out, categories wanted = -1,
                    edges rule = edges::closed) const {
        return overlapping(aabb<V>{point, point}, out, wanted, rule);
    }

    /// The body at the least `distance` from `point`, if that is at most `max_distance`. Empty when
    /// the point is not finite.
    [[nodiscard]] std::optional<nearest_body<V>>
    nearest(const V& point, categories wanted = -1, T max_distance = detail::highest<T>) const {
        const vector from = detail::to_vec(point);
        if (!detail::all_finite(from) || !detail::is_number(max_distance)) return {};
        std::optional<nearest_body<V>> best;
        const auto consider = [&](body_id id) {
            const aabb<V> box = detail::from_bounds<V>(all().box_now(id.index()));
            const T away = onager::distance(box, point);
            if (away > max_distance || (best && away == max_distance && best->id < id)) return;
            best = {id, all().records[id.index()].tag, away, onager::closest_point(box, point)};
            max_distance = away;
        };
        // The index's answer narrows the search.
        if (const auto* index = all().statics.index()) {
            if (const auto found = index->nearest(from, wanted, max_distance))
                consider(all().id_of(all().statics.owners[found->index]));
        }
        overlapping(circle<V>{point, detail::minimum(max_distance, detail::highest<T> / 2) *
                                         (1 + 16 * detail::epsilon<T>)},
                    consider, wanted);
        return best;
    }

    /// The first hit of `onager::cast_ray`, with the body's `id` and `tag`; empty if there is none.
    [[nodiscard]] std::optional<body_hit<point_hit<V>>>
    cast_ray(const V& origin, const V& direction, categories wanted = -1) const {
        const vector from = detail::to_vec(origin);
        const vector along = detail::to_vec(direction);
        return first(
            wanted, [&](const aabb<V>& box) { return onager::cast_ray(box, origin, direction); },
            [&](const auto& index) { return index.cast_ray(from, along, wanted); },
            [&](auto boxes, auto out) { return batch::cast_ray_all(boxes, from, along, out); });
    }

    /// The first hit of `onager::cast_segment`.
    [[nodiscard]] std::optional<body_hit<point_hit<V>>> cast_segment(const V& from, const V& to,
                                                                     categories wanted = -1) const {
        const vector start = detail::to_vec(from);
        const vector end = detail::to_vec(to);
        return first(
            wanted, [&](const aabb<V>& box) { return onager::cast_segment(box, from, to); },
            [&](const auto& index) { return index.cast_segment(start, end, wanted); },
            [&](auto boxes, auto out) { return batch::cast_segment_all(boxes, start, end, out); });
    }

    /// The first hit of `onager::sweep`. The bodies are taken to be still.
    [[nodiscard]] std::optional<body_hit<box_hit<V>>> sweep(const aabb<V>& mover, const V& motion,
                                                            categories wanted = -1) const {
        const aabb<vector> shape = detail::from_bounds<vector>(detail::to_bounds(mover));
        const vector by = detail::to_vec(motion);
        return first(
            wanted, [&](const aabb<V>& box) { return onager::sweep(mover, motion, box); },
            [&](const auto& index) { return index.sweep(shape, by, wanted); },
            [&](auto boxes, auto out) { return batch::sweep_all(shape, by, boxes, out); });
    }

    /// The first hit of `onager::cast_arc`. The bodies are taken to be still.
    [[nodiscard]] std::optional<body_hit<arc_hit<V>>>
    cast_arc(const trajectory<V>& path, T max_time, categories wanted = -1) const {
        const trajectory<vector> arc = inner(path);
        return first(
            wanted, [&](const aabb<V>& box) { return onager::cast_arc(box, path, max_time); },
            [&](const auto& index) { return index.cast_arc(arc, max_time, wanted); },
            [&](auto boxes, auto out) { return batch::cast_arc_all(boxes, arc, max_time, out); });
    }

    /// `cast_arc` for a projectile that is a box, measured from the point that follows `path`.
    [[nodiscard]] std::optional<body_hit<arc_hit<V>>> cast_arc(const trajectory<V>& path,
                                                               T max_time, const aabb<V>& shape,
                                                               categories wanted = -1) const {
        const trajectory<vector> arc = inner(path);
        const aabb<vector> extent = detail::from_bounds<vector>(detail::to_bounds(shape));
        const auto grown = [&extent](const aabb<vector>& box) {
            return aabb<vector>{box.min - extent.max, box.max - extent.min};
        };
        return first(
            wanted,
            [&](const aabb<V>& box) { return onager::cast_arc(box, path, max_time, shape); },
            [&](const auto& index) { return index.cast_arc(arc, max_time, extent, wanted); },
            [&](auto boxes, auto out) {
                return batch::cast_arc_all(boxes, arc, max_time, out, grown);
            });
    }

    /// `onager::predict_bounces` among the bodies, which are taken to be still. As in a step, each
    /// impact takes the greater restitution and friction of `surface` and the body. A bounce's
    /// `index` is that of the body, for `world::body_at`.
    result<bounce_outcome<V>> predict_bounces(const trajectory<V>& path, T max_time,
                                              const bounciness& surface,
                                              span<bounce<V>> bounces = {},
                                              const aabb<V>& shape = detail::point_shape<V>(),
                                              categories wanted = -1) const noexcept {
        return detail::bounce_among(path, max_time, obstacles{this, wanted}, surface, bounces,
                                    shape, detail::once_settled::stop);
    }

    /// The same for `onager::predict_throw`.
    result<bounce_outcome<V>> predict_throw(const trajectory<V>& path, T max_time,
                                            const bounciness& surface, span<bounce<V>> bounces = {},
                                            const aabb<V>& shape = detail::point_shape<V>(),
                                            categories wanted = -1) const noexcept {
        return detail::bounce_among(path, max_time, obstacles{this, wanted}, surface, bounces,
                                    shape, detail::once_settled::slide);
    }

private:
    struct obstacles {
        const world_queries* self;
        categories wanted;

        detail::bounds_for<V> operator[](std::size_t i) const noexcept {
            return self->all().box_now(static_cast<detail::sim::slot>(i));
        }
        [[nodiscard]] bounciness surface_of(std::size_t i, const bounciness& own) const noexcept {
            const detail::sim::record<T>& body = self->all().records[i];
            return {detail::maximum(own.restitution, static_cast<double>(body.restitution)),
                    detail::maximum(own.friction, static_cast<double>(body.friction))};
        }
        template <class Visit>
        void for_each_near(const detail::bounds_for<V>& region, Visit visit) const noexcept {
            const auto visit_body = [&](body_id id) { visit(id.index()); };
            self->list(region, visit_body, wanted, [](const auto&) { return true; });
        }
    };

    [[nodiscard]] const auto& all() const noexcept {
        return static_cast<const World&>(*this).scene_;
    }

    static trajectory<vector> inner(const trajectory<V>& path) noexcept {
        return {detail::to_vec(path.origin), detail::to_vec(path.velocity),
                detail::to_vec(path.acceleration)};
    }

    template <class Out, class Test>
    auto list(const detail::bounds_for<V>& region, Out& out, categories wanted, Test test) const {
        const auto search = [&](auto report) {
            bool goes_on = true;
            for (const auto* shelf : {&all().statics, &all().movers}) {
                if ((shelf->categories() & wanted) == 0) continue;
                shelf->find(region, [&](std::size_t place) {
                    const detail::sim::slot s = shelf->owners[place];
                    if (goes_on && (shelf->filters[place].category & wanted) != 0 &&
                        test(all().box_now(s))) {
                        goes_on = report(all().id_of(s));
                    }
                });
            }
        };
        return detail::list_into<body_id>(out, search);
    }

    /// `cast` is the single call, `ask` the same query of an index, and `sift` its batch form. A
    /// mover's shelf holds a larger box than the body, so only `cast` has the last word.
    template <class Cast, class Ask, class Sift>
    auto first(categories wanted, Cast cast, Ask ask, Sift sift) const {
        std::optional<body_hit<typename std::invoke_result_t<Cast, aabb<V>>::value_type>> best;
        const auto consider = [&](detail::sim::slot s) {
            if ((all().records[s].filter.category & wanted) == 0) return;
            const auto hit = cast(detail::from_bounds<V>(all().box_now(s)));
            if (!hit || (best && onager::comes_before<V>(*best, *hit))) return;
            if (best && !onager::comes_before<V>(*hit, *best) && best->id.index() < s) return;
            best = {{*hit, all().id_of(s), all().records[s].tag}};
        };
        const auto& statics = all().statics;
        const auto& movers = all().movers;
        if (statics.index() != nullptr) {
            if (const auto hit = ask(*statics.index())) consider(statics.owners[hit->index]);
        }
        statics.scan(statics.size() - statics.loose(), sift,
                     [&](std::size_t place) { consider(statics.owners[place]); });
        if ((movers.categories() & wanted) != 0) {
            movers.scan(0, sift, [&](std::size_t place) { consider(movers.owners[place]); });
        }
        return best;
    }
};

} // namespace ONAGER_ISA
} // namespace onager
