// Points along a flight, by count or by time step.
//
// Each point is worked out from its own index, so nothing drifts. A flight is anything with the
// `position_at`, `duration` and `end` of a `shot`.
#pragma once

#include <onager/core/result.hpp>
#include <onager/core/span.hpp>
#include <onager/core/vec.hpp>

#include <array> // for the iterator tags: <iterator> brings in the streams
#include <cstddef>
#include <cstdint>

namespace onager {

/// The most points that one call gives: beyond it a float cannot tell indices apart.
inline constexpr std::size_t max_samples = std::size_t{1} << 24;

namespace detail {

/// `count` times, `step` apart, of which the last is replaced by the end of the flight.
template <class T>
struct schedule {
    std::size_t count;
    T step;

    [[nodiscard]] ONAGER_INLINE constexpr T time_of(std::size_t index) const noexcept {
        return static_cast<T>(static_cast<std::int32_t>(index)) * step;
    }
    /// How many points come before the end. A lone point is the origin.
    [[nodiscard]] ONAGER_INLINE constexpr std::size_t before_end() const noexcept {
        return count > 1 ? count - 1 : count;
    }
};

template <class Flight>
ONAGER_INLINE constexpr error fault_of(const Flight& flight) noexcept {
    if (!is_finite(flight.duration) || !all_finite(to_vec(flight.end))) {
        return error::non_finite_input;
    }
    return flight.duration < 0 ? error::negative_duration : error::none;
}

template <class Flight, class T = typename Flight::scalar>
ONAGER_INLINE constexpr result<schedule<T>> schedule_by_count(const Flight& flight,
                                                              std::size_t count) noexcept {
    if (const error fault = fault_of(flight); fault != error::none) return fault;
    if (count > max_samples) return error::too_many_samples;
    return schedule<T>{count, count > 1 ? flight.duration / static_cast<T>(count - 1) : 0};
}

template <class Flight, class T>
ONAGER_INLINE result<schedule<T>> schedule_by_step(const Flight& flight, T step) noexcept {
    if (const error fault = fault_of(flight); fault != error::none) return fault;
    if (!is_finite(step)) return error::non_finite_input;
    if (step <= 0) return error::step_not_positive;
    // A step that falls on the end but for rounding is the end, not a second point beside it.
    const T steps = flight.duration / step * (1 - 2 * epsilon<T>);
    if (!(steps <= static_cast<T>(max_samples - 1))) return error::too_many_samples;
    const auto whole = static_cast<std::int32_t>(steps);
    const bool has_part = static_cast<T>(whole) < steps || (whole == 0 && flight.duration > 0);
    return schedule<T>{static_cast<std::size_t>(whole + int{has_part} + 1), step};
}

/// Reads a flight at rising times. A flight that can do so faster than afresh specialises it.
template <class Flight>
struct cursor {
    Flight flight; ///< A copy, so that writing a point cannot alias it and force a reload.

    [[nodiscard]] ONAGER_INLINE constexpr auto
    position_at(typename Flight::scalar t) const noexcept {
        return flight.position_at(t);
    }
};

template <class Flight, class T>
ONAGER_INLINE result<std::size_t> write_samples(const Flight& flight,
                                                const result<schedule<T>>& plan,
                                                span<typename Flight::vector> points) noexcept {
    if (!plan) return plan.error();
    schedule<T> times = *plan;
    if (points.size() < times.count) return error::output_too_short;
    cursor<Flight> reader{flight};
    // A 32-bit counter lets the compiler vectorise the times.
    const auto inner = static_cast<std::int32_t>(times.before_end());
    for (std::int32_t i = 0; i < inner; ++i) {
        points.data()[i] = reader.position_at(static_cast<T>(i) * times.step);
    }
    if (times.count > 1) points[times.count - 1] = flight.end;
    return times.count;
}

} // namespace detail

/// Points along a flight, worked out as they are read. It holds a copy of the flight. When the
/// request was refused it is empty and false, and `error()` says why.
template <class Flight>
class [[nodiscard]] sample_range : public result<void> {
public:
    using vector = typename Flight::vector;
    using scalar = typename Flight::scalar;

    /// Valid while its range lives.
    class iterator {
    public:
        using iterator_category = std::input_iterator_tag;
        using value_type = vector;
        using difference_type = std::ptrdiff_t;
        using pointer = void;
        using reference = vector;

        constexpr iterator() noexcept = default;
        constexpr iterator(const sample_range* range, std::size_t index) noexcept
            : range_{range}, index_{index} {}

        constexpr vector operator*() const noexcept { return (*range_)[index_]; }
        constexpr iterator& operator++() noexcept { return *this = {range_, index_ + 1}; }
        constexpr iterator operator++(int) noexcept { return {range_, index_++}; }
        constexpr bool operator==(const iterator& other) const noexcept {
            return index_ == other.index_;
        }
        constexpr bool operator!=(const iterator& other) const noexcept {
            return index_ != other.index_;
        }

    private:
        const sample_range* range_ = nullptr;
        std::size_t index_ = 0;
    };

    constexpr sample_range(const Flight& flight,
                           const result<detail::schedule<scalar>>& plan) noexcept
        : result<void>{plan.error()}, flight_{flight}, times_{
                                                           plan ? *plan
                                                                : detail::schedule<scalar>{0, 0}} {}

    [[nodiscard]] constexpr std::size_t size() const noexcept { return times_.count; }
    [[nodiscard]] constexpr bool empty() const noexcept { return size() == 0; }
    [[nodiscard]] constexpr iterator begin() const noexcept { return {this, 0}; }
    [[nodiscard]] constexpr iterator end() const noexcept { return {this, size()}; }

    /// The point at `index`. Asserts that `index < size()`.
    constexpr vector operator[](std::size_t index) const noexcept {
        ONAGER_ASSERT(index < size(), "the index is past the last sample");
        return index < times_.before_end() ? flight_.position_at(times_.time_of(index))
                                           : flight_.end;
    }

    /// The time of the point at `index`.
    [[nodiscard]] constexpr scalar time_of(std::size_t index) const noexcept {
        return index < times_.before_end() ? times_.time_of(index) : flight_.duration;
    }

private:
    Flight flight_;
    detail::schedule<scalar> times_;
};

/// `count` points at equal times, from exactly the origin to exactly the end. One point is the
/// origin alone. Fails with `too_many_samples`, `negative_duration` or `non_finite_input`.
template <class Flight>
constexpr sample_range<Flight> samples(const Flight& flight, std::size_t count) noexcept {
    return {flight, detail::schedule_by_count(flight, count)};
}

/// The points at times 0, `step`, 2 `step` and so on, and then exactly the end, which may come
/// after a shorter step. Fails as `samples` does, and with `step_not_positive`.
template <class Flight>
sample_range<Flight> samples_every(const Flight& flight, typename Flight::scalar step) noexcept {
    return {flight, detail::schedule_by_step(flight, step)};
}

/// Fills all of `points` as `samples` would, and gives their number. A failure writes nothing.
template <class Flight>
result<std::size_t> sample(const Flight& flight, span<typename Flight::vector> points) noexcept {
    return detail::write_samples(flight, detail::schedule_by_count(flight, points.size()), points);
}

/// Writes what `samples_every` gives to the front of `points`, and gives their number. Fails also
/// with `output_too_short`. A failure writes nothing.
template <class Flight>
result<std::size_t> sample_every(const Flight& flight, typename Flight::scalar step,
                                 span<typename Flight::vector> points) noexcept {
    return detail::write_samples(flight, detail::schedule_by_step(flight, step), points);
}

} // namespace onager
