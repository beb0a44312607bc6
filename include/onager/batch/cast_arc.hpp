// One flight against many boxes.
#pragma once

#include <onager/ballistics/cast_arc.hpp>
#include <onager/batch/casts.hpp>
#include <onager/batch/shapes.hpp>

#include <cstdint>
#include <optional>

namespace onager::detail {
inline namespace ONAGER_ISA {

/// `scan_along` for a flight.
template <glm::length_t N, class T, class Array, class Visit>
ONAGER_INLINE void scan_along(const arc_mover<N, T>& m, const Array& boxes, const T& latest,
                              Visit visit) noexcept {
    auto roughly = [&](auto lane, std::size_t i) {
        using L = typename decltype(lane)::type;
        return !window_of(m.path, latest, load_in_any_order<L>(boxes, i)).is_empty();
    };
    scan<T>(
        boxes.length.count(), [&] { return roughly; }, visit);
}

} // namespace ONAGER_ISA
} // namespace onager::detail

namespace onager::batch {
inline namespace ONAGER_ISA {

/// The first hit of `onager::cast_arc` among `boxes`, chosen as in `cast_ray`.
template <class Boxes, class V, class Projection = detail::identity>
[[nodiscard]] ONAGER_FLATTEN std::optional<indexed<arc_hit<V>>>
cast_arc(const Boxes& boxes, const trajectory<V>& path, detail::real_of<V> max_time,
         Projection projection = {}) noexcept {
    auto m = detail::arc_mover_of(path, max_time);
    return detail::describe_first<V>(
        m, detail::is_valid(m), detail::shapes_of<V>(boxes, projection),
        [&](const aabb<V>& box) { return onager::cast_arc(box, path, max_time); });
}

/// Lists every box that `onager::cast_arc` hits, by rising index, as `overlapping` does.
template <class Boxes, class V, class Projection = detail::identity>
ONAGER_FLATTEN result<std::size_t>
cast_arc_all(const Boxes& boxes, const trajectory<V>& path, detail::real_of<V> max_time,
             span<std::uint32_t> indices, Projection projection = {}) noexcept {
    auto m = detail::arc_mover_of(path, max_time);
    return detail::list_hit(m, detail::is_valid(m), detail::shapes_of<V>(boxes, projection),
                            indices);
}

} // namespace ONAGER_ISA
} // namespace onager::batch
