// Many launches in one call.
#pragma once

#include <onager/ballistics/launch.hpp>
#include <onager/batch/solver.hpp>

namespace onager::batch {
inline namespace ONAGER_ISA {

/// `onager::launch_at_angle` for each item, under one gravity. Each input is an array, a view, or
/// one value for all. `errors[i]` says whether item i succeeded; if not, its velocity and duration
/// are zero. The result is the number that succeeded.
///
/// Fails with `length_mismatch` or `output_too_short`, and then writes nothing.
template <class Starts, class Ends, class Angles, class Velocities, class Durations,
          class V = detail::item_of<Velocities>, class Gravity = V>
ONAGER_FLATTEN result<std::size_t> launch_at_angle(const Starts& starts, const Ends& ends,
                                                   const Angles& elevations, const Gravity& gravity,
                                                   Velocities&& velocities, Durations&& durations,
                                                   span<error> errors) noexcept {
    return detail::solve_each(detail::angle_solver<scalar_of<V>>, detail::array_of(starts),
                              detail::array_of(ends), detail::gravity_of<V>(gravity),
                              detail::array_of(velocities), detail::numbers_of(durations), errors,
                              detail::degrees_in(elevations));
}

/// `onager::launch_at_speed` for each item, with the arguments and failures of the call above.
template <class Starts, class Ends, class Speeds, class Velocities, class Durations,
          class V = detail::item_of<Velocities>, class Gravity = V>
ONAGER_FLATTEN result<std::size_t>
launch_at_speed(const Starts& starts, const Ends& ends, const Speeds& speeds,
                const Gravity& gravity, arc which, Velocities&& velocities, Durations&& durations,
                span<error> errors) noexcept {
    return detail::solve_each(detail::by_speed{which}, detail::array_of(starts),
                              detail::array_of(ends), detail::gravity_of<V>(gravity),
                              detail::array_of(velocities), detail::numbers_of(durations), errors,
                              detail::numbers_of(speeds));
}

} // namespace ONAGER_ISA
} // namespace onager::batch
