// The fewest points that draw a flight well enough, for line renderers.
#pragma once

#include <onager/ballistics/cutter.hpp>
#include <onager/ballistics/spacing.hpp>

namespace onager {
namespace detail {

/// How far the air moves. An integrated flight is worked out in the air's frame, and rounded there.
template <class Flight>
double drift_of(const Flight& /*path*/) noexcept {
    return 0;
}
template <class V>
double drift_of(const flight<V, quadratic_drag<V>>& path) noexcept {
    return length(to_wide(path.model.wind)) * static_cast<double>(path.duration);
}

template <class Flight, class Cutter, class Sink>
ONAGER_INLINE result<std::size_t> put_segments(const Flight& path, Cutter segments,
                                               const Sink& to) {
    using V = typename Flight::vector;
    vec_for<V, double> origin = to_wide(path.origin);
    const auto duration = static_cast<double>(path.duration);
    std::size_t count = 0;
    for (arrival<vec_for<V, double>> at{0, vec_for<V, double>(0.0)};
         at.t < duration && count < to.room(); at = segments.next()) {
        to.put(count++, {static_cast<scalar_of<V>>(at.t), from_wide<V>(origin + at.position)});
    }
    if (count >= to.room())
        return count < max_samples ? error::output_too_short : error::too_many_samples;
    to.put(count, {path.duration, path.end});
    return count + 1;
}

} // namespace detail

/// The fewest points on a `shot` or a `flight` whose straight segments stay within the distance
/// `tolerance` of it, from exactly the origin to exactly the end, and gives their number. Each
/// segment is as long as it can be, to 0.2% of the tolerance, so they are shortest where the flight
/// bends most. `output` is as for `sample_spaced`. `V`'s rounding comes on top of the tolerance.
///
/// Fails as `arc_length` does; with `tolerance_out_of_range`, under 1e-12 of the flight's length;
/// and with `output_too_short`, which leaves the output full of the first points.
template <class Flight, class Output>
result<std::size_t> sample_within(const Flight& path, typename Flight::scalar tolerance,
                                  Output&& output) {
    using namespace detail;
    using V = typename Flight::vector;
    if (!is_finite(tolerance)) return error::non_finite_input;
    if (const error fault = fault_of_measuring(path); fault != error::none) return fault;

    auto curve = curve_of(path);
    const auto duration = static_cast<double>(path.duration);
    const auto allowed = static_cast<double>(tolerance);
    const vec_for<V, double> origin = to_wide(path.origin);
    const double size =
        maximum(length(curve.at(duration / 2).position), length(to_wide(path.end) - origin));
    if (allowed <= 0 || allowed < 1e-12 * maximum(size, drift_of(path)))
        return error::tolerance_out_of_range;

    const sink<V, Output> to{output};
    if constexpr (std::is_same_v<Flight, flight<V, step_model>>) {
        using walker = corner_cutter<dimension_of<V>>;
        if (walker::suits(curve, duration, allowed / size))
            return put_segments(path, walker{curve, duration, allowed}, to);
    }
    return put_segments(path, cutter{curve, duration, allowed}, to);
}

} // namespace onager
