// Points at equal distances along a flight, for dotted aim lines.
//
// These calls give their points to an `output`: a contiguous range of the flight's vectors, filled
// from the front, or a function that is called with each point's `waypoint` in turn.
#pragma once

#include <onager/ballistics/arc_length.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace onager {
namespace detail {

/// Either kind of output.
template <class V, class Output, bool = std::is_invocable_v<Output&, const waypoint<V>&>>
struct sink {
    Output& visit;

    [[nodiscard]] static std::size_t room() noexcept { return max_samples; }
    ONAGER_INLINE void put(std::size_t /*index*/, const waypoint<V>& point) const { visit(point); }
};

template <class V, class Output>
struct sink<V, Output, false> {
    span<V> points;

    [[nodiscard]] std::size_t room() const noexcept { return points.size(); }
    ONAGER_INLINE void put(std::size_t index, const waypoint<V>& point) const noexcept {
        points.data()[index] = point.position;
    }
};

/// The length of a flight, leaving its ruler at the start.
template <class Flight, class Ruler>
ONAGER_INLINE double length_beside(const Flight& path, Ruler& /*times*/) noexcept {
    return wide_length(path);
}
template <class V, class Ruler>
double length_beside(const flight<V, step_model>& /*path*/, Ruler& times) noexcept {
    const double whole = times.length();
    times.rewind();
    return whole;
}

} // namespace detail

/// The points of a `shot` or a `flight` at the distances `first`, `first + spacing` and so on, as
/// far as its end, and gives their number. Unlike `sample_every` it adds no point at the end, so
/// all gaps are equal; raise `first` from 0 to `spacing` over time to make the dots march. Each
/// point is as right as `time_at_distance`.
///
/// Fails as `arc_length` does, and with `spacing_not_positive`, `distance_out_of_range` (a negative
/// `first`), `too_many_samples` or `output_too_short`, which leaves the output full of the first
/// points. No other failure puts out any.
template <class Flight, class Output>
result<std::size_t> sample_spaced(const Flight& path, typename Flight::scalar spacing,
                                  Output&& output, typename Flight::scalar first = 0) {
    using namespace detail;
    using T = typename Flight::scalar;
    if (!is_finite(spacing) || !is_finite(first)) return error::non_finite_input;
    if (spacing <= 0) return error::spacing_not_positive;
    if (first < 0) return error::distance_out_of_range;
    if (const error fault = fault_of_measuring(path); fault != error::none) return fault;
    const auto duration = static_cast<double>(path.duration);
    const auto distance_of = [&](std::size_t index) {
        return static_cast<double>(first) +
               static_cast<double>(spacing) * static_cast<std::int32_t>(index);
    };
    const double too_far = distance_of(max_samples);
    if (too_far <= speed_bound(path) * duration && too_far <= wide_length(path))
        return error::too_many_samples;

    const sink<typename Flight::vector, Output> to{output};
    auto times = ruler_of(path);
    cursor<Flight> reader{path};
    for (std::size_t count = 0; count < max_samples; ++count) {
        const double distance = distance_of(count);
        const double t = distance > 0 ? times.time_at(distance) : 0;
        // A point that falls on the end but for rounding is kept.
        if (t >= duration && distance > times.length() * (1 + ruler_tolerance<T>)) return count;
        if (count == to.room()) return error::output_too_short;
        to.put(count, {static_cast<T>(t), reader.position_at(static_cast<T>(t))});
        if (t >= duration) return count + 1;
    }
    return error::too_many_samples;
}

/// `count` points at equal distances, from exactly the origin to exactly the end, and gives their
/// number. One point is the origin alone.
///
/// Fails as `arc_length` does, and with `too_many_samples` or `output_too_short`. A failure puts
/// out nothing.
template <class Flight, class Output>
result<std::size_t> sample_evenly(const Flight& path, std::size_t count, Output&& output) {
    using namespace detail;
    if (const error fault = fault_of_measuring(path); fault != error::none) return fault;
    auto times = ruler_of(path);
    const double whole = length_beside(path, times);
    if (!is_length_in<typename Flight::scalar>(whole)) return error::out_of_range;
    if (count > max_samples) return error::too_many_samples;
    const sink<typename Flight::vector, Output> to{output};
    if (count > to.room()) return error::output_too_short;
    if (count > 0) to.put(0, {0, path.origin});
    if (count < 2) return count;

    const double spacing = whole / static_cast<double>(count - 1);
    cursor<Flight> reader{path};
    for (std::size_t i = 1; i + 1 < count; ++i) {
        const auto t = static_cast<typename Flight::scalar>(
            times.time_at(spacing * static_cast<std::int32_t>(i)));
        to.put(i, {t, reader.position_at(t)});
    }
    to.put(count - 1, {path.duration, path.end});
    return count;
}

} // namespace onager
