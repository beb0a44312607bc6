// One ray, segment or swept box against many boxes.
#pragma once

#include <onager/batch/indices.hpp>
#include <onager/batch/rough_mover.hpp>
#include <onager/batch/shapes.hpp>
#include <onager/geometry/ray.hpp>
#include <onager/geometry/sweep.hpp>

#include <optional>

namespace onager {

/// A hit on one of many obstacles.
template <class Hit>
struct indexed : Hit {
    std::size_t index; ///< Which obstacle.
};

namespace detail {
inline namespace ONAGER_ISA {

/// Calls `visit(lane type, i)`, as `scan` does, for the blocks of boxes that the mover may hit by
/// `latest`, which `visit` may lower.
template <glm::length_t N, class T, class Array, class Visit>
ONAGER_INLINE void scan_along(const mover<N, T>& m, const Array& boxes, const T& latest,
                              Visit visit) noexcept {
    auto prepare = [&] {
        return [&, rough = rough_mover<N, T>{m}](auto lane, std::size_t i) {
            using L = typename decltype(lane)::type;
            return rough.may_hit(load_in_any_order<L>(boxes, i), L(latest));
        };
    };
    scan<T>(boxes.length.count(), prepare, visit);
}

template <template <glm::length_t, class> class Mover, glm::length_t N, class T, class Array>
result<std::size_t> list_hit(const Mover<N, T>& m, bool valid, const Array& boxes,
                             span<std::uint32_t> indices) noexcept {
    auto hits = [&](auto lane, auto i) {
        return pass(m, boxes.template load<typename decltype(lane)::type>(i)).hits;
    };
    return list_where<T>(boxes.length, indices, hits, [&](std::size_t, auto visit) {
        if (valid) scan_along(m, boxes, m.limit, visit);
    });
}

inline constexpr std::size_t no_box = highest<std::size_t>;

/// The box that is hit first, by `comes_before` and then by index; `no_box` if none is.
template <template <glm::length_t, class> class Mover, glm::length_t N, class T, class Array>
ONAGER_FLATTEN std::size_t first_hit(const Mover<N, T>& m, const Array& boxes) noexcept {
    std::size_t best = no_box;
    T best_time = m.limit;
    int best_faces = N + 1;
    scan_along(m, boxes, best_time, [&](auto lane_type, auto i) {
        using L = typename decltype(lane_type)::type;
        passage<N, L> through = pass(m, boxes.template load<L>(i));
        constexpr std::size_t width = width_of<L>;
        const unsigned better =
            bits_of(through.hits &&
                    comes_before(through.time(), through.faces(), L(best_time), L(best_faces)));
        if (better == 0) return false;
        auto times = row_of(through.time());
        auto faces = row_of(through.faces());
        for (std::size_t k = 0; k < masks<width>.count[better]; ++k) {
            const auto lane = static_cast<std::size_t>(masks<width>.set_lanes[better][k]);
            if (!comes_before(times[lane], faces[lane], best_time, static_cast<T>(best_faces)))
                continue;
            best = item_in(lane, i);
            best_time = times[lane];
            best_faces = static_cast<int>(faces[lane]);
        }
        return false; // a nearer limit makes the next run all the more worth sifting
    });
    return best;
}

/// Finds the first box hit, and lets the single call `cast` describe the hit.
template <class V, class Mover, class Array, class Cast>
auto describe_first(const Mover& m, bool valid, const Array& boxes, Cast cast) noexcept {
    using hit_type = typename std::invoke_result_t<Cast, aabb<V>>::value_type;
    ONAGER_ASSERT(boxes.length.is_even(), "the arrays of a view must have the same length");
    using found = std::optional<indexed<hit_type>>;
    if (!valid || !boxes.length.is_even()) return found{};
    const std::size_t index = first_hit(m, boxes);
    if (index == no_box) return found{};
    auto hit = cast(from_bounds<V>(boxes.template load<scalar_of<V>>(index)));
    return hit ? found{indexed<hit_type>{*hit, index}} : found{};
}

template <class V, class Array>
std::optional<indexed<point_hit<V>>> first_on_ray(const mover_for<V>& ray,
                                                  const Array& boxes) noexcept {
    return detail::describe_first<V>(ray, is_valid_ray(ray), boxes,
                                     [&ray](const aabb<V>& box) { return cast_point(box, ray); });
}

} // namespace ONAGER_ISA
} // namespace detail

namespace batch {
inline namespace ONAGER_ISA {

/// The first hit of `onager::cast_ray` among `boxes`, with its `index`; empty when there is none.
/// At equal times a face comes before a corner, and then the lowest index.
template <class Boxes, class V, class Projection = detail::identity>
[[nodiscard]] ONAGER_FLATTEN std::optional<indexed<point_hit<V>>>
cast_ray(const Boxes& boxes, const V& origin, const detail::same_as<V>& direction,
         Projection projection = {}, edges rule = edges::closed) noexcept {
    return detail::first_on_ray<V>(detail::ray_mover(origin, direction, rule),
                                   detail::shapes_of<V>(boxes, projection));
}

/// The first hit of `onager::cast_segment` among `boxes`, chosen as in `cast_ray`.
template <class Boxes, class V, class Projection = detail::identity>
[[nodiscard]] ONAGER_FLATTEN std::optional<indexed<point_hit<V>>>
cast_segment(const Boxes& boxes, const V& from, const detail::same_as<V>& to,
             Projection projection = {}, edges rule = edges::closed) noexcept {
    return detail::first_on_ray<V>(detail::segment_mover(from, to, rule),
                                   detail::shapes_of<V>(boxes, projection));
}

/// The first hit of `onager::sweep` among `boxes`, chosen as in `cast_ray`.
template <class V, class Boxes, class Projection = detail::identity>
[[nodiscard]] ONAGER_FLATTEN std::optional<indexed<box_hit<V>>>
sweep(const aabb<V>& mover, const detail::same_as<V>& motion, const Boxes& boxes,
      Projection projection = {}) noexcept {
    auto m = detail::sweep_mover(mover, detail::to_vec(motion));
    return detail::describe_first<V>(
        m, detail::is_valid(m), detail::shapes_of<V>(boxes, projection),
        [&](const aabb<V>& box) { return onager::sweep(mover, motion, box); });
}

/// Lists every box that `onager::cast_ray` hits, by rising index, as `overlapping` does.
template <class Boxes, class V, class Projection = detail::identity>
ONAGER_FLATTEN result<std::size_t>
cast_ray_all(const Boxes& boxes, const V& origin, const detail::same_as<V>& direction,
             span<std::uint32_t> indices, Projection projection = {},
             edges rule = edges::closed) noexcept {
    auto ray = detail::ray_mover(origin, direction, rule);
    return detail::list_hit(ray, detail::is_valid_ray(ray), detail::shapes_of<V>(boxes, projection),
                            indices);
}

/// Lists every box that `onager::cast_segment` hits, by rising index, as `overlapping` does.
template <class Boxes, class V, class Projection = detail::identity>
ONAGER_FLATTEN result<std::size_t>
cast_segment_all(const Boxes& boxes, const V& from, const detail::same_as<V>& to,
                 span<std::uint32_t> indices, Projection projection = {},
                 edges rule = edges::closed) noexcept {
    auto ray = detail::segment_mover(from, to, rule);
    return detail::list_hit(ray, detail::is_valid_ray(ray), detail::shapes_of<V>(boxes, projection),
                            indices);
}

/// Lists every box that `onager::sweep` hits, by rising index, as `overlapping` does.
template <class V, class Boxes, class Projection = detail::identity>
ONAGER_FLATTEN result<std::size_t> sweep_all(const aabb<V>& mover, const detail::same_as<V>& motion,
                                             const Boxes& boxes, span<std::uint32_t> indices,
                                             Projection projection = {}) noexcept {
    auto m = detail::sweep_mover(mover, detail::to_vec(motion));
    return detail::list_hit(m, detail::is_valid(m), detail::shapes_of<V>(boxes, projection),
                            indices);
}

} // namespace ONAGER_ISA
} // namespace batch
} // namespace onager
