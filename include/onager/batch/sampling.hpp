// Many points of one flight, or one point of many.
#pragma once

#include <onager/ballistics/sampling.hpp>
#include <onager/batch/arrays.hpp>

namespace onager::detail {
inline namespace ONAGER_ISA {

/// Writes the first `count` items of `values` to `out`.
template <class Values, class Output>
ONAGER_FLATTEN void copy_items(const Values values, const Output out, std::size_t count) noexcept {
    for_each_block<real_of<typename Output::value_type>>(count, [&](auto lane, std::size_t i) {
        out.store(i, values.template load<typename decltype(lane)::type>(i));
    });
}

/// Writes all of `values` to `out`, and gives their number.
template <class Values, class Output>
result<std::size_t> copy_all(const Values& values, const Output& out) noexcept {
    if (const error fault = misfit(values.length, out.length); fault != error::none) return fault;
    copy_items(values, out, values.length.count());
    return values.length.count();
}

template <class V, class T, class Output>
result<std::size_t> store_samples(const shot<V>& flight, const result<schedule<T>>& plan,
                                  const Output& out) noexcept {
    if (!plan) return plan.error();
    if (out.length.shortest < plan->count) return error::output_too_short;
    const auto point = [path = to_parabola(flight), step = plan->step](auto lane, std::size_t i) {
        using L = typename decltype(lane)::type;
        const L index = L(static_cast<std::int32_t>(i)) + lane_numbers<L>();
        return convert<L>(path).position_at(index * L(step));
    };
    copy_items(composed<std::decay_t<decltype(point)>>{{}, point, {}}, out, plan->count);
    if (plan->count > 1) out.store(plan->count - 1, to_vec(flight.end));
    return plan->count;
}

} // namespace ONAGER_ISA
} // namespace onager::detail

namespace onager::batch {
inline namespace ONAGER_ISA {

/// `positions[i] = flights[i].position_at(times[i])`, where either input may be a single value: one
/// arc at many times, or many arcs at one time. The result is the number written.
///
/// Fails with `length_mismatch` or `output_too_short`, and then writes nothing.
template <class Flights, class Times, class Positions, class Projection = detail::identity>
result<std::size_t> positions_at(const Flights& flights, const Times& times, Positions&& positions,
                                 Projection projection = {}) noexcept {
    const auto position = [](const auto& path, const auto& t) { return path.position_at(t); };
    return detail::copy_all(
        detail::compose(position, detail::array_of(flights, projection), detail::numbers_of(times)),
        detail::array_of(positions));
}

/// As `positions_at`, for `velocity_at`.
template <class Flights, class Times, class Velocities, class Projection = detail::identity>
result<std::size_t> velocities_at(const Flights& flights, const Times& times,
                                  Velocities&& velocities, Projection projection = {}) noexcept {
    const auto velocity = [](const auto& path, const auto& t) { return path.velocity_at(t); };
    return detail::copy_all(
        detail::compose(velocity, detail::array_of(flights, projection), detail::numbers_of(times)),
        detail::array_of(velocities));
}

/// `onager::sample` on SIMD, into an array or a view.
template <class V, class Points>
result<std::size_t> sample(const shot<V>& flight, Points&& points) noexcept {
    const auto out = detail::array_of(points);
    if (!out.length.is_even()) return error::length_mismatch;
    return detail::store_samples(flight, detail::schedule_by_count(flight, out.length.count()),
                                 out);
}

/// `onager::sample_every` on SIMD, into an array or a view.
template <class V, class Points>
result<std::size_t> sample_every(const shot<V>& flight, scalar_of<V> step,
                                 Points&& points) noexcept {
    return detail::store_samples(flight, detail::schedule_by_step(flight, step),
                                 detail::array_of(points));
}

} // namespace ONAGER_ISA
} // namespace onager::batch
