// Many points of one flight, or one point of many.
#pragma once

#include <onager/ballistics/sampling.hpp>
#include <onager/batch/arrays.hpp>

namespace onager::detail {
inline namespace ONAGER_ISA {

/// Whether `Array` is a range of the caller's items, and not a view that keeps the axes apart.
template <class Array>
inline constexpr bool holds_items = false;
template <class Element, class Projection, class Item>
inline constexpr bool holds_items<projected<Element, Projection, Item>> = true;

/// Whether each flight is nine floats in memory, and each answer three.
template <class Flights, class Output>
constexpr bool is_arc_a_block() noexcept {
    using T = real_of<typename Output::value_type>;
    if constexpr (holds_items<Flights> && is_dense_array<Output, T> && sizeof(T) == 4) {
        using layout = record<typename Flights::value_type, T>;
        return width_of<batch_lanes<T>> > 1 && layout::packed && layout::fields == 9 &&
               std::is_lvalue_reference_v<typename Flights::reference>;
    } else {
        return false;
    }
}

/// Writes `formula(flights[i], times[i])` for all but the last few of `count` items, and gives how
/// many it wrote. A block of four lanes holds one vector as it lies in memory, so nothing needs
/// transposing. The fourth lane lands on the next answer, which is written later.
template <class Formula, class Flights, class Times, class V>
ONAGER_INLINE std::size_t
write_by_blocks([[maybe_unused]] Formula formula, [[maybe_unused]] const Flights& flights,
                [[maybe_unused]] const Times& times, [[maybe_unused]] V* out,
                [[maybe_unused]] std::size_t count) noexcept {
    std::size_t i = 0;
#if ONAGER_SIMD
    using L = wide<float>;
    for (; i + width_of<L> / 4 < count; i += width_of<L> / 4) {
        auto from = [&](std::size_t scalar) {
            return native::load_blocks([&](std::size_t block) -> const void* {
                return reinterpret_cast<const char*>(&flights[i + block]) + scalar * sizeof(float);
            });
        };
        // The last load backs up, so as to stay within its flight.
        parabola<L> path{bits_as<L>(from(0)), bits_as<L>(from(3)),
                         bits_as<L>(native::shuffle<1, 2, 3, 3>(from(5), from(5)))};
        L t = generate_lanes<L>(
            [&](std::size_t lane) { return times.template load<float>(i + lane / 4); });
        native::store_blocks([&](std::size_t block) -> void* { return out + i + block; },
                             bits_as<native::floats>(formula(path, t)));
    }
#endif
    return i;
}

/// Writes `formula(flights[i], times[i])` for every item, and gives their number.
template <class Formula, class Flights, class Times, class Output>
ONAGER_FLATTEN result<std::size_t> write_each(Formula formula, const Flights& flights,
                                              const Times& times, const Output& out) noexcept {
    extent inputs = flights.length & times.length;
    if (const error fault = misfit(inputs, out.length); fault != error::none) return fault;
    using T = real_of<typename Output::value_type>;
    const std::size_t count = inputs.count();
    auto write = [&](auto lane, std::size_t i) {
        using L = typename decltype(lane)::type;
        out.store(i, formula(flights.template load<L>(i), times.template load<L>(i)));
    };
    if constexpr (is_arc_a_block<Flights, Output>()) {
        for (std::size_t i = write_by_blocks(formula, flights, times, out.first, count); i < count;
             ++i) {
            write(type_identity<T>{}, i);
        }
    } else {
        // The formula is so light that transposing whole flights pays only in the widest lanes.
        constexpr bool pays =
            !holds_items<Flights> || (width_of<wide<T>> == 8 && is_dense_array<Output, T>);
        for_each_block<T, std::conditional_t<pays, batch_lanes<T>, T>>(count, write);
    }
    return count;
}

/// Writes points `first` to `last` of one arc, at the times `time_of(lane type, i, spread)`, to an
/// array of packed vectors, in whole blocks. The formula is the same on every axis, so the lanes
/// can follow the scalars as they lie in memory, x y z x y z, and nothing needs transposing:
/// `spread` puts the times in that order.
template <glm::length_t N, class T, class TimeOf>
ONAGER_INLINE void write_interleaved(const parabola<vec<N, T>>& path, const TimeOf& time_of,
                                     void* points, std::size_t first, std::size_t last) noexcept {
    using L = wide<T>;
    static constexpr std::size_t width = width_of<L>;
    const auto each_register = [](auto write) {
        write(std::integral_constant<std::size_t, 0>{});
        write(std::integral_constant<std::size_t, 1>{});
        if constexpr (N == 3) write(std::integral_constant<std::size_t, 2>{});
    };
    parabola<L> rotated[std::size_t{N}];
    each_register([&](auto k) {
        const auto rotate = [](const vec<N, T>& v) {
            return generate_lanes<L>([&v](std::size_t lane) {
                return v[static_cast<glm::length_t>((decltype(k)::value * width + lane) % N)];
            });
        };
        rotated[k] = {rotate(path.origin), rotate(path.velocity), rotate(path.acceleration)};
    });
    for (std::size_t i = first; i < last; i += width) {
        each_register([&](auto k) {
            const auto spread = [](const L& x) { return repeat_lanes<N, decltype(k)::value>(x); };
            store_lanes(static_cast<T*>(points) + i * N + k * width,
                        rotated[k].position_at(time_of(type_identity<L>{}, i, spread)));
        });
    }
}

/// Writes the first `count` points of one arc.
template <glm::length_t N, class T, class TimeOf, class Output>
ONAGER_FLATTEN ONAGER_INLINE void write_points(const parabola<vec<N, T>>& path,
                                               const TimeOf& time_of, const Output& out,
                                               std::size_t count) noexcept {
    auto point = [&](auto lane, std::size_t i) {
        return convert<typename decltype(lane)::type>(path).position_at(
            time_of(lane, i, [](auto x) { return x; }));
    };
    if constexpr (is_dense_array<Output, T> && width_of<batch_lanes<T>> != 1) {
        constexpr std::size_t width = width_of<wide<T>>;
        auto write_one = [&](std::size_t i) { out.store(i, point(type_identity<T>{}, i)); };
        // A long array is worth a few single points to align the stores, which are the bottleneck.
        std::size_t i = 0;
        while (count >= 32 * width && i < width &&
               reinterpret_cast<std::uintptr_t>(out.first + i) % sizeof(wide<T>) != 0) {
            write_one(i++);
        }
        const std::size_t last = count - (count - i) % width;
        if (i < last) write_interleaved(path, time_of, out.first, i, last);
        for (i = last; i < count; ++i) {
            write_one(i);
        }
    } else {
        // Taking lanes apart to store them costs more than the formula.
        using L = std::conditional_t<holds_items<Output>, T, batch_lanes<T>>;
        for_each_block<T, L>(count,
                             [&](auto lane, std::size_t i) { out.store(i, point(lane, i)); });
    }
}

template <class V, class T, class Output>
ONAGER_INLINE result<std::size_t>
store_samples(const shot<V>& flight, const result<schedule<T>>& plan, const Output& out) noexcept {
    if (!plan) return plan.error();
    if (out.length.shortest < plan->count) return error::output_too_short;
    auto time_of = [step = plan->step](auto lane, std::size_t i, auto spread) {
        using L = typename decltype(lane)::type;
        return (L(static_cast<std::int32_t>(i)) + spread(lane_numbers<L>())) * L(step);
    };
    const std::size_t count = plan->count;
    write_points(to_parabola(flight), time_of, out, count);
    if (count > 1) out.store(count - 1, to_vec(flight.end));
    return count;
}

template <class Flights, class Times, class Output>
result<std::size_t> store_positions(const Flights& flights, const Times& times,
                                    const Output& out) noexcept {
    const auto position = [](const auto& path, const auto& t) { return path.position_at(t); };
    return write_each(position, flights, times, out);
}

template <class Flight, class Times, class Output>
result<std::size_t> store_positions(const repeated<Flight>& flight, const Times& times,
                                    const Output& out) noexcept {
    if (const error fault = misfit(times.length, out.length); fault != error::none) return fault;
    auto time_of = [&times](auto lane, std::size_t i, auto spread) {
        return spread(times.template load<typename decltype(lane)::type>(i));
    };
    write_points(to_parabola(flight.item), time_of, out, times.length.count());
    return times.length.count();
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
ONAGER_FLATTEN result<std::size_t> positions_at(const Flights& flights, const Times& times,
                                                Positions&& positions,
                                                Projection projection = {}) noexcept {
    return detail::store_positions(detail::array_of(flights, projection), detail::numbers_of(times),
                                   detail::array_of(positions));
}

/// As `positions_at`, for `velocity_at`.
template <class Flights, class Times, class Velocities, class Projection = detail::identity>
ONAGER_FLATTEN result<std::size_t> velocities_at(const Flights& flights, const Times& times,
                                                 Velocities&& velocities,
                                                 Projection projection = {}) noexcept {
    const auto velocity = [](const auto& path, const auto& t) { return path.velocity_at(t); };
    return detail::write_each(velocity, detail::array_of(flights, projection),
                              detail::numbers_of(times), detail::array_of(velocities));
}

/// `onager::sample` on SIMD, into an array or a view.
template <class V, class Points>
ONAGER_FLATTEN result<std::size_t> sample(const shot<V>& flight, Points&& points) noexcept {
    const auto& out = detail::array_of(points);
    if (!out.length.is_even()) return error::length_mismatch;
    return detail::store_samples(flight, detail::schedule_by_count(flight, out.length.count()),
                                 out);
}

/// `onager::sample_every` on SIMD, into an array or a view.
template <class V, class Points>
ONAGER_FLATTEN result<std::size_t> sample_every(const shot<V>& flight, scalar_of<V> step,
                                                Points&& points) noexcept {
    return detail::store_samples(flight, detail::schedule_by_step(flight, step),
                                 detail::array_of(points));
}

} // namespace ONAGER_ISA
} // namespace onager::batch
