// The launches by pace and by shape, many in one call. Each takes its arguments, writes its
// answers and fails as `batch::launch_at_angle` does.
#pragma once

#include <onager/ballistics/launch_by_pace.hpp>
#include <onager/ballistics/launch_by_shape.hpp>
#include <onager/batch/solver.hpp>

namespace onager::batch {
inline namespace ONAGER_ISA {

/// `onager::launch_in_time` for each item.
template <class Starts, class Ends, class Times, class Velocities, class Durations,
          class V = detail::item_of<Velocities>, class Gravity = V>
ONAGER_FLATTEN result<std::size_t>
launch_in_time(const Starts& starts, const Ends& ends, const Times& times, const Gravity& gravity,
               Velocities&& velocities, Durations&& durations, span<error> errors) noexcept {
    return detail::solve_each(detail::by_time{}, detail::array_of(starts), detail::array_of(ends),
                              detail::gravity_of<V>(gravity), detail::array_of(velocities),
                              detail::numbers_of(durations), errors, detail::numbers_of(times));
}

/// `onager::launch_at_horizontal_speed` for each item.
template <class Starts, class Ends, class Speeds, class Velocities, class Durations,
          class V = detail::item_of<Velocities>, class Gravity = V>
ONAGER_FLATTEN result<std::size_t>
launch_at_horizontal_speed(const Starts& starts, const Ends& ends, const Speeds& speeds,
                           const Gravity& gravity, Velocities&& velocities, Durations&& durations,
                           span<error> errors) noexcept {
    return detail::solve_each(detail::by_horizontal_speed{}, detail::array_of(starts),
                              detail::array_of(ends), detail::gravity_of<V>(gravity),
                              detail::array_of(velocities), detail::numbers_of(durations), errors,
                              detail::numbers_of(speeds));
}

/// `onager::launch_with_least_speed` for each item.
template <class Starts, class Ends, class Velocities, class Durations,
          class V = detail::item_of<Velocities>, class Gravity = V>
ONAGER_FLATTEN result<std::size_t>
launch_with_least_speed(const Starts& starts, const Ends& ends, const Gravity& gravity,
                        Velocities&& velocities, Durations&& durations,
                        span<error> errors) noexcept {
    return detail::solve_each(detail::by_least_speed{}, detail::array_of(starts),
                              detail::array_of(ends), detail::gravity_of<V>(gravity),
                              detail::array_of(velocities), detail::numbers_of(durations), errors);
}

/// `onager::launch_with_apex` for each item.
template <class Starts, class Ends, class Heights, class Velocities, class Durations,
          class V = detail::item_of<Velocities>, class Gravity = V>
ONAGER_FLATTEN result<std::size_t> launch_with_apex(const Starts& starts, const Ends& ends,
                                                    const Heights& heights, const Gravity& gravity,
                                                    Velocities&& velocities, Durations&& durations,
                                                    span<error> errors) noexcept {
    return detail::solve_each(detail::by_apex<detail::apex_above::start>{},
                              detail::array_of(starts), detail::array_of(ends),
                              detail::gravity_of<V>(gravity), detail::array_of(velocities),
                              detail::numbers_of(durations), errors, detail::numbers_of(heights));
}

/// `onager::launch_lob` for each item.
template <class Starts, class Ends, class Heights, class Velocities, class Durations,
          class V = detail::item_of<Velocities>, class Gravity = V>
ONAGER_FLATTEN result<std::size_t>
launch_lob(const Starts& starts, const Ends& ends, const Heights& heights, const Gravity& gravity,
           Velocities&& velocities, Durations&& durations, span<error> errors) noexcept {
    return detail::solve_each(detail::by_apex<detail::apex_above::higher_end>{},
                              detail::array_of(starts), detail::array_of(ends),
                              detail::gravity_of<V>(gravity), detail::array_of(velocities),
                              detail::numbers_of(durations), errors, detail::numbers_of(heights));
}

/// `onager::launch_arriving_at` for each item.
template <class Starts, class Ends, class Angles, class Velocities, class Durations,
          class V = detail::item_of<Velocities>, class Gravity = V>
ONAGER_FLATTEN result<std::size_t>
launch_arriving_at(const Starts& starts, const Ends& ends, const Angles& elevations,
                   const Gravity& gravity, Velocities&& velocities, Durations&& durations,
                   span<error> errors) noexcept {
    return detail::solve_each(detail::arrival_solver<scalar_of<V>>, detail::array_of(starts),
                              detail::array_of(ends), detail::gravity_of<V>(gravity),
                              detail::array_of(velocities), detail::numbers_of(durations), errors,
                              detail::degrees_in(elevations));
}

/// `onager::launch_over` for each item.
template <class Starts, class Ends, class Distances, class Heights, class Velocities,
          class Durations, class V = detail::item_of<Velocities>, class Gravity = V>
ONAGER_FLATTEN result<std::size_t> launch_over(const Starts& starts, const Ends& ends,
                                               const Distances& distances, const Heights& heights,
                                               const Gravity& gravity, Velocities&& velocities,
                                               Durations&& durations, span<error> errors) noexcept {
    return detail::solve_each(detail::by_clearance{}, detail::array_of(starts),
                              detail::array_of(ends), detail::gravity_of<V>(gravity),
                              detail::array_of(velocities), detail::numbers_of(durations), errors,
                              detail::numbers_of(distances), detail::numbers_of(heights));
}

/// `onager::launch_choosing_gravity` for each item. `gravities[i]` is the size of the pull along
/// `down` that item i needs, and zero if it failed. No output may be `starts` or `ends`.
template <class Starts, class Ends, class Speeds, class Heights, class Velocities, class Durations,
          class Gravities, class V = detail::item_of<Velocities>, class Gravity = V>
ONAGER_FLATTEN result<std::size_t>
launch_choosing_gravity(const Starts& starts, const Ends& ends, const Speeds& horizontal_speeds,
                        const Heights& heights, const Gravity& down, Velocities&& velocities,
                        Durations&& durations, Gravities&& gravities, span<error> errors) noexcept {
    using namespace detail;
    using solver = by_speed_and_apex<scalar_of<V>>;
    const auto from = detail::array_of(starts);
    const auto to = detail::array_of(ends);
    const auto speeds = detail::numbers_of(horizontal_speeds);
    const auto tops = detail::numbers_of(heights);
    const auto launched = detail::array_of(velocities);
    const auto times = detail::numbers_of(durations);
    const auto sizes = detail::numbers_of(gravities);
    const extent inputs = from.length & to.length & speeds.length & tops.length;
    if (const error fault = misfit(inputs, sizes.length); fault != error::none) return fault;
    const auto given = detail::gravity_of<V>(down);
    const result<std::size_t> solved =
        solve_each(solver{}, from, to, given, launched, times, errors, speeds, tops);
    if (!solved) return solved;

    const auto unit = given.vector() / detail::length(given.vector());
    for_each_block<scalar_of<V>, batch_lanes<scalar_of<V>>>(
        inputs.count(), [&](auto lane, std::size_t i) {
            using L = typename decltype(lane)::type;
            const L duration = times.template load<L>(i);
            const L size = solver::gravity_for({launched.template load<L>(i), duration},
                                               to.template load<L>(i) - from.template load<L>(i),
                                               convert<L>(unit));
            sizes.store(i, select(duration > L(0), size, L(0)));
        });
    return solved;
}

} // namespace ONAGER_ISA
} // namespace onager::batch
