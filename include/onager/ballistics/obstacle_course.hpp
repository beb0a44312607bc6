// A flight among many boxes, taken as one solid.
//
// Against one box, following a face or brushing an edge is no hit. A point could thus slip through
// the seam between two floor tiles, or between two boxes that share only an edge. Here such a touch
// is a hit when another box closes off the other side.
#pragma once

#include <onager/ballistics/bounce.hpp>
#include <onager/ballistics/cast_arc.hpp>
#include <onager/core/last_place.hpp>
#include <onager/core/span.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>

namespace onager::detail {

template <class V>
struct obstacle_hit : arc_hit<V> {
    std::size_t index;
};

/// The plainest source of obstacles, which offers them all for any region.
template <class V>
struct box_array {
    span<const aabb<V>> boxes;

    box_array() = default;
    template <class Count>
    box_array(const aabb<V>* first, Count count) noexcept : boxes{first, count} {}
    template <class Range>
    box_array(const Range& range) noexcept {
        if constexpr (std::is_convertible_v<const Range&, span<const aabb<V>>>) {
            boxes = range;
        } else {
            static_assert(never<Range>, "Onager: the obstacles must be a range of aabb<V>, so copy "
                                        "out those near the flight; a world has calls of its own");
        }
    }

    ONAGER_INLINE bounds_for<V> operator[](std::size_t i) const noexcept {
        return detail::to_bounds(boxes.data()[i]);
    }

    /// How a projectile with the surface `own` comes off a box.
    [[nodiscard]] bounciness surface_of(std::size_t, const bounciness& own) const noexcept {
        return own;
    }

    /// Calls `visit(index)` for each box that meets the region, and perhaps for others.
    template <class Visit>
    ONAGER_INLINE void for_each_near(const bounds_for<V>&, Visit visit) const noexcept {
        for (std::size_t i = 0; i < boxes.size(); ++i)
            visit(i);
    }
};

/// Boxes, as the origin of a projectile of some valid shape meets them.
template <class V, class Boxes = box_array<V>>
class obstacle_course {
    static constexpr glm::length_t axes = dimension_of<V>;
    using T = real_of<V>;
    using point = vec<axes, T>;
    using region = bounds<axes, T>;
    using flight = arc_mover<axes, T>;

public:
    obstacle_course(const Boxes& boxes, const aabb<V>& shape) noexcept
        : boxes_{boxes}, shape_{to_bounds(shape)} {}

    /// The first hit of a valid flight. Its normal is that of a face which no other box covers.
    [[nodiscard]] std::optional<obstacle_hit<V>> first_hit(const flight& m) const noexcept {
        std::optional<obstacle_hit<V>> first;
        region within = region_of(m.path, m.limit);
        for_each_reaching(within, [&](std::size_t i) {
            const std::optional<arc_hit<V>> found = hit_on(grown(i), m);
            if (!found || (first && !onager::comes_before(*found, *first))) return;
            first = obstacle_hit<V>{*found, i};
            within = region_of(m.path, found->t);
        });
        return first;
    }

    /// Where a flight goes on from after a hit. Rounding may put the hit on or past a face of a
    /// second box, where it could not be told which side the flight is on, so it is kept short of
    /// that. For the same reason, one that `slides` goes on just clear of the face that it hit.
    [[nodiscard]] V restart_of(const arc_hit<V>& found, const parabola<point>& path,
                               bool slides) const noexcept {
        const point normal = detail::to_vec(found.normal);
        point at = detail::to_vec(found.point);
        const auto is_in_front = [](T p, T n, T lo, T hi) {
            return n == 0 || (n > 0 ? p < hi : p > lo);
        };
        const auto short_of = [](T p, T n, T from, T v0, T v1, T reach, T lo, T hi) {
            if (n != 0) return p;
            const bool below = from < lo || (v0 < 0 && (from == lo || v1 > 0));
            const bool above = from > hi || (v0 > 0 && (from == hi || v1 < 0));
            if (below && p >= lo && p <= lo + reach) return next_down(lo);
            return above && p <= hi && p >= hi - reach ? next_up(hi) : p;
        };
        const point noise = rounding_of(path, found.t);
        for_each_reaching({at - noise, at + noise}, [&](std::size_t i) {
            const region box = grown(i);
            if (found.t <= 0 || !every_axis(is_in_front, at, normal, box.lo, box.hi)) return;
            at = each_axis(short_of, at, normal, path.origin, path.velocity,
                           detail::to_vec(found.velocity), noise, box.lo, box.hi);
        });
        return from_vec<V>(slides ? clear_of_face(at, normal) : at);
    }

protected:
    /// Lifts a projectile that is flat against a face off it.
    [[nodiscard]] point clear_of_face(const point& at, const point& normal) const noexcept {
        const auto lifted = [](T p, T n) { return n > 0 ? next_up(p) : n < 0 ? next_down(p) : p; };
        return dot(shape_size(), normal) == 0 ? each_axis(lifted, at, normal) : at;
    }

    [[nodiscard]] ONAGER_INLINE region grown(std::size_t i) const noexcept {
        return grown_by(shape_, boxes_[i]);
    }

    /// Calls `visit(index)` for each valid box that the origin may meet in `area`, which `visit`
    /// may shrink.
    template <class Visit>
    ONAGER_INLINE void for_each_reaching(const region& area, Visit visit) const noexcept {
        const point slack =
            (maximum(area.hi, -area.lo) + maximum(shape_.hi, -shape_.lo)) * (4 * epsilon<T>);
        boxes_.for_each_near(
            {area.lo + shape_.lo - slack, area.hi + shape_.hi + slack}, [&](std::size_t i) {
                const region box = grown(i);
                // One comparison, since one an axis would each be mispredicted.
                const T gap = greatest_of(maximum(area.lo - box.hi, box.lo - area.hi));
                if (!(gap > 0) && is_valid(boxes_[i])) visit(i);
            });
    }

    [[nodiscard]] point shape_size() const noexcept { return shape_.hi - shape_.lo; }

private:
    [[nodiscard]] std::optional<arc_hit<V>> hit_on(region box, const flight& m) const noexcept {
        // Where a projectile with no width follows a face, the box is first taken to cover it.
        point along(T{0});
        for (glm::length_t k = 0; k < axes; ++k) {
            const T p = m.path.origin[k];
            if (m.path.velocity[k] == 0 && m.path.acceleration[k] == 0 &&
                shape_.lo[k] == shape_.hi[k] && (p == box.lo[k]) != (p == box.hi[k])) {
                along[k] = 1;
                box.lo[k] = lowest<T>;
                box.hi[k] = highest<T>;
            }
        }
        for (const edges rule : {edges::closed, edges::open}) {
            const arc_passage<axes, T> through = pass(m, box, rule);
            if (!through.hits) break;
            arc_hit<V> found = arc_hit_of<V>(m, box, through);
            const point inward = -entry_normals(through);
            point at = to_vec(found.point);
            if (all_less(through.enter, least_of_others(through.leave))) {
                const point onward = each_axis([](T v, T a) { return v != 0 ? v : a; },
                                               to_vec(found.velocity), m.path.acceleration);
                const auto is_flat = [](T lo, T hi) { return lo == hi ? T{1} : T{0}; };
                const point flat = each_axis(is_flat, box.lo, box.hi);
                if (!all_zero(along) && !is_enclosed(at, onward, along, flat)) break;
            } else {
                // It enters by some faces just as it leaves by others. Look behind the first for a
                // box that lies beyond one of the second.
                const auto leaves = [&found](T leave, T in, T p, T lo, T hi) {
                    return leave != found.t || in != 0 ? T{0} : p - lo < hi - p ? T{-1} : T{1};
                };
                const point outward = each_axis(leaves, through.leave, inward, at, box.lo, box.hi);
                at = onto_faces(at, outward, box);
                bool closed_off = false;
                for (glm::length_t k = 0; k < axes && !closed_off; ++k) {
                    point beyond = -inward - outward;
                    beyond[k] = outward[k];
                    closed_off = outward[k] != 0 && is_enclosed(at, beyond, along, point(T{1}));
                }
                if (!closed_off) continue;
            }
            found.point = from_vec<V>(at);
            if (found.faces > 1) found.normal = from_vec<V>(exposed_normal(at, inward));
            return found;
        }
        return std::nullopt;
    }

    /// Whether the least step from `at`, with the signs of `way`, is in some box. On the axes that
    /// are marked in `flat`, a box needs no thickness for that.
    [[nodiscard]] bool is_solid(const point& at, const point& way,
                                const point& flat) const noexcept {
        const auto holds = [](T p, T step, T thin, T lo, T hi) {
            return step == 0 || p != (step > 0 ? hi : lo) || (thin != 0 && lo == hi);
        };
        bool is_held = false;
        for_each_reaching({at, at}, [&](std::size_t i) {
            is_held = is_held || every_axis(holds, at, way, flat, grown(i).lo, grown(i).hi);
        });
        return is_held;
    }

    /// Whether `is_solid` holds on both sides of each axis that is marked in `along`.
    [[nodiscard]] bool is_enclosed(const point& at, point way, const point& along,
                                   const point& flat) const noexcept {
        for (unsigned sides = 0; sides < 1U << axes; ++sides) {
            for (glm::length_t k = 0; k < axes; ++k) {
                if (along[k] != 0) way[k] = (sides >> k & 1U) != 0 ? T{1} : T{-1};
            }
            if (!is_solid(at, way, flat)) return false;
        }
        return true;
    }

    /// Of the faces that meet at an edge, the first that is open to the air, or else the first.
    [[nodiscard]] point exposed_normal(const point& at, const point& inward) const noexcept {
        for (glm::length_t k = 0; k < axes; ++k) {
            point normal(T{0});
            normal[k] = -inward[k];
            if (inward[k] != 0 && !is_solid(at, inward + normal + normal, point(T{1})))
                return normal;
        }
        return first_axis_of(-inward);
    }

    Boxes boxes_;
    region shape_;
};

} // namespace onager::detail
