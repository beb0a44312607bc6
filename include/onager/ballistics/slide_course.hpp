// A slide over the faces of many boxes, taken as one floor.
#pragma once

#include <onager/ballistics/obstacle_course.hpp>

#include <cstddef>
#include <optional>

namespace onager::detail {

/// Where a slide runs out of ground.
template <class V>
struct ledge {
    real_of<V> distance;
    V point;
    V facing;          ///< Back along the axis on which the ground ends.
    std::size_t index; ///< The last box of the ground.
};

template <class V, class Boxes>
class slide_course : public obstacle_course<V, Boxes> {
    using T = real_of<V>;
    using point = vec_for<V>;

public:
    using obstacle_course<V, Boxes>::obstacle_course;

    /// `first_hit` for a flight along a face. On the face itself, a flat projectile would pass
    /// under a wall that stands at the face's edge.
    [[nodiscard]] std::optional<obstacle_hit<V>>
    first_hit_along(arc_mover<dimension_of<V>, T> m, const point& normal) const noexcept {
        const point on_face = m.path.origin;
        m.path.origin = this->clear_of_face(on_face, normal);
        std::optional<obstacle_hit<V>> found = this->first_hit(m);
        if (!found) return found;
        const auto lowered = [](T p, T n, T face) { return n != 0 ? face : p; };
        found->point =
            from_vec<V>(each_axis(lowered, detail::to_vec(found->point), normal, on_face));
        return found;
    }

    /// Where a slide from `at` on the box `first`, along the unit `heading`, leaves the faces with
    /// this `normal`, if that is within `distance`. A box is ground only if `counts(index)`.
    template <class Counts>
    [[nodiscard]] std::optional<ledge<V>> ledge_of(const point& at, std::size_t first,
                                                   const point& normal, const point& heading,
                                                   T distance, Counts counts) const noexcept {
        const auto bears = [](T p, T n, T u, T width, T lo, T hi) {
            if (n != 0) return p == (n > 0 ? hi : lo);
            return u != 0 || width == 0 || (lo < p && p < hi);
        };
        const auto ahead = [](T u, T lo, T hi) { return u > 0 ? hi : lo; };
        const auto ways_to = [&](const point& faces, T if_still) {
            return each_axis([=](T p, T u, T face) { return u != 0 ? (face - p) / u : if_still; },
                             at, heading, faces);
        };
        ledge<V> end{0, from_vec<V>(at), from_vec<V>(-heading), first};
        for (T reached = -1; reached < end.distance && end.distance < distance;) {
            reached = end.distance;
            const point here = at + heading * reached;
            const point noise =
                magnitudes(heading) * (greatest_of(magnitudes(at)) + reached) * (8 * epsilon<T>);
            this->for_each_reaching({here - noise, here + noise}, [&](std::size_t i) {
                const auto [lo, hi] = this->grown(i);
                const point front = each_axis(ahead, heading, lo, hi);
                const point leave = ways_to(front, highest<T>);
                const T enter = greatest_of(ways_to(each_axis(ahead, heading, hi, lo), 0));
                const T out = least_of(leave);
                if (enter > reached || out < end.distance || !counts(i) ||
                    !every_axis(bears, at, normal, heading, this->shape_size(), lo, hi)) {
                    return;
                }
                const auto facing = [out](T way, T u) {
                    return way == out ? with_sign(T{1}, -u) : 0;
                };
                const point back = first_axis_of(each_axis(facing, leave, heading));
                const point edge =
                    onto_faces(at + heading * minimum(out, distance), -back, {lo, hi});
                end = {out, from_vec<V>(edge), from_vec<V>(back), i};
            });
        }
        if (end.distance < distance) return end;
        return std::nullopt;
    }
};

} // namespace onager::detail
