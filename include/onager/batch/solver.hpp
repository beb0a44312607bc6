// Runs a solver of ballistics/solver.hpp over arrays.
#pragma once

#include <onager/ballistics/solver.hpp>
#include <onager/batch/indices.hpp>

#include <cstring>

namespace onager::detail {
inline namespace ONAGER_ISA {

/// The degrees of an array of angles. Refuses bare numbers.
template <class Angles>
ONAGER_INLINE auto degrees_in(const Angles& angles) noexcept {
    const auto unwrap = [](auto lanes_or_angle) {
        using given = decltype(lanes_or_angle);
        if constexpr (std::is_arithmetic_v<lane_scalar<given>>) {
            static_assert(never<given>,
                          "Onager: angles need their unit; pass onager::angle values, "
                          "batch::in_degrees(numbers) or batch::in_radians(numbers)");
            return lanes_or_angle;
        } else {
            return lanes_or_angle.degrees;
        }
    };
    return compose(unwrap, numbers_of(angles));
}

/// `answer`, or `other` in the lanes that `where` picks.
template <glm::length_t N, class L>
ONAGER_INLINE launch<N, L> replace(const launch<N, L>& answer, const mask_of<L>& where,
                                   const launch<N, L>& other) noexcept {
    auto pick = [&where](const L& old, const L& fresh) { return select(where, fresh, old); };
    return {each_axis(pick, answer.velocity, other.velocity),
            pick(answer.duration, other.duration)};
}

/// Solves every item, and gives how many succeeded. A block's inputs are all read before its
/// outputs are written, so an output may be one of the inputs.
template <class Solver, class Starts, class Ends, class Gravity, class Velocities, class Durations,
          class... Parameters>
ONAGER_FLATTEN result<std::size_t> solve_each(Solver solver, const Starts& starts, const Ends& ends,
                                              const Gravity& gravity, const Velocities& velocities,
                                              const Durations& durations, span<error> errors,
                                              const Parameters&... parameters) noexcept {
    using T = real_of<typename Velocities::value_type>;
    static constexpr glm::length_t axes = dimension_of<typename Velocities::value_type>;
    extent inputs = ((starts.length & ends.length) & ... & parameters.length);
    extent outputs = velocities.length & durations.length & extent::of(errors.size());
    if (const error fault = misfit(inputs, outputs); fault != error::none) return fault;

    std::size_t failures = 0;
    for_each_block<T, batch_lanes<T>>(inputs.count(), [&](auto lane, std::size_t i) {
        using L = typename decltype(lane)::type;
        constexpr std::size_t width = width_of<L>;
        attempted<axes, L> first =
            solver.attempt(ends.template load<L>(i) - starts.template load<L>(i),
                           convert<L>(gravity), parameters.template load<L>(i)...);
        auto answer =
            replace(launch<axes, L>{vec_of_all<axes>(L(0)), L(0)}, first.solved, first.answer);

        const unsigned unsolved = bits_of(first.solved) ^ ((1U << width) - 1);
        const std::uint64_t codes =
            masks<width>.bytes[unsolved] * static_cast<unsigned>(Solver::unreachable);
        if constexpr (width == 1) {
            errors.data()[i] = static_cast<error>(codes);
        } else {
            std::memcpy(errors.data() + i, &codes, width);
        }
        failures += count_lanes<width>(unsolved);

        for (unsigned unusual = unsolved & ~bits_of(first.unreachable); unusual != 0;
             unusual &= unusual - 1) {
            const std::int32_t which = masks<width>.set_lanes[unusual][0];
            const std::size_t item = i + static_cast<std::size_t>(which);
            const result<launch<axes, T>> second = solve_carefully(
                solver, starts.template load<T>(item), ends.template load<T>(item),
                gravity.vector(), gravity.is_allowed(), parameters.template load<T>(item)...);
            errors.data()[item] = second.error();
            if (!second) continue;
            --failures;
            answer = replace(answer, lane_numbers<L>() == L(which),
                             {convert<L>(second->velocity), L(second->duration)});
        }
        velocities.store(i, answer.velocity);
        durations.store(i, answer.duration);
    });
    return inputs.count() - failures;
}

} // namespace ONAGER_ISA
} // namespace onager::detail
