// Ways to hand the batch calls data that is not a plain array of the right items.
//
// Wherever a batch call reads an array it also takes a single value, used for every item, or one of
// these views. A view points into its arrays, which must outlive it.
#pragma once

#include <onager/batch/arrays.hpp>

#include <type_traits>

namespace onager::batch {
inline namespace ONAGER_ISA {

/// One part of each item of a range: `field(turrets, &turret::position)`. The projection is a
/// member pointer or a function. The view can be written when it gives a mutable reference.
template <class Range, class Projection>
[[nodiscard]] auto field(Range&& items, Projection projection) noexcept {
    return detail::array_of(span{items}, projection);
}

/// Vectors held as one contiguous range of scalars an axis: `components(xs, ys)` or
/// `components(xs, ys, zs)`. The view can be written when the ranges can.
template <class... Ranges>
[[nodiscard]] auto components(Ranges&&... axes) noexcept {
    static_assert(sizeof...(axes) == 2 || sizeof...(axes) == 3, "Onager: pass 2 or 3 components");
    using T = std::remove_pointer_t<std::common_type_t<detail::element_of<Ranges>*...>>;
    return detail::component_arrays<int{sizeof...(axes)}, T>{
        {}, {span{axes}.data()...}, (detail::extent::of(span{axes}.size()) & ...)};
}

/// A range of bare numbers, read as angles in degrees.
template <class Range>
[[nodiscard]] auto in_degrees(const Range& numbers) noexcept {
    return detail::compose([](auto x) { return detail::degree_lanes<decltype(x)>{x}; },
                           detail::numbers_of(numbers));
}

/// A range of bare numbers, read as angles in radians.
template <class Range>
[[nodiscard]] auto in_radians(const Range& numbers) noexcept {
    const auto to_degrees = [](auto x) {
        using L = decltype(x);
        return detail::degree_lanes<L>{x * L(detail::degrees_per_radian<detail::lane_scalar<L>>)};
    };
    return detail::compose(to_degrees, detail::numbers_of(numbers));
}

/// Boxes from arrays of their corners: `boxes(components(x0, y0), components(x1, y1))`.
template <class Mins, class Maxes>
[[nodiscard]] auto boxes(const Mins& mins, const Maxes& maxes) noexcept {
    return detail::compose(
        [](auto lo, auto hi) {
            return detail::bounds{lo, hi};
        },
        detail::array_of(mins), detail::array_of(maxes));
}

/// Circles or spheres from arrays of their centres and radii.
template <class Centers, class Radii>
[[nodiscard]] auto circles(const Centers& centers, const Radii& radii) noexcept {
    return detail::compose(
        [](auto center, auto radius) {
            return detail::ball{center, radius};
        },
        detail::array_of(centers), detail::numbers_of(radii));
}

/// Trajectories from arrays of their parts: `trajectories(origins, velocities, gravity)`.
template <class Origins, class Velocities, class Accelerations>
[[nodiscard]] auto trajectories(const Origins& origins, const Velocities& velocities,
                                const Accelerations& accelerations) noexcept {
    return detail::compose(
        [](auto p, auto v, auto a) {
            return detail::parabola<decltype(p)>{p, v, a};
        },
        detail::array_of(origins), detail::array_of(velocities), detail::array_of(accelerations));
}

} // namespace ONAGER_ISA
} // namespace onager::batch
