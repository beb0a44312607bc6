// What every closed-form launch shares: the formula's tail, and the handling of what it cannot do.
//
// A solver is a struct with:
//   attempt(offset, gravity, parameters...)  the formula, over lanes, with no branch on the data
//   unreachable                              the error of its ordinary miss
//   special(offset, gravity, parameters...)  in double, on finite input: an error or an answer that
//                                            the formula does not give, or else nothing
#pragma once

#include <onager/ballistics/gravity.hpp>
#include <onager/ballistics/trajectory.hpp>
#include <onager/core/result.hpp>

#include <optional>

namespace onager::detail {

template <glm::length_t N, class L>
struct launch {
    vec<N, L> velocity;
    L duration;
};

/// What a formula made of its input. A lane that is neither solved nor unreachable holds something
/// unusual, and goes to `solve_carefully`.
template <glm::length_t N, class L>
struct attempted {
    launch<N, L> answer;
    mask_of<L> solved;
    mask_of<L> unreachable;
};

template <glm::length_t N>
using special_case = std::optional<result<launch<N, double>>>;

/// d = v0 T + g T^2/2, so v0 = d/T - g T/2. It lands whatever T is; a solver only chooses T.
template <glm::length_t N, class L, class Gravity>
ONAGER_INLINE launch<N, L> launch_lasting(const L& duration, const vec<N, L>& offset,
                                          const Gravity& gravity) noexcept {
    return {gravity.rewind(offset * (L(1) / duration), duration * L(0.5F)), duration};
}

/// `launch_lasting` from T^2, as v0 = (d/T^2 - g/2) T, where the division need not wait for the
/// root.
template <glm::length_t N, class L, class Gravity>
ONAGER_INLINE launch<N, L> launch_lasting_root_of(const L& t2, const vec<N, L>& offset,
                                                  const Gravity& gravity) noexcept {
    const L duration = sqrt(abs(t2));
    return {gravity.rewind(offset * (L(1) / t2), L(0.5F)) * duration, duration};
}

/// Whether an answer found in double can be given in `T`.
template <class T, glm::length_t N>
ONAGER_INLINE bool fits(const vec<N, double>& v) noexcept {
    using E = encoding<double>;
    const auto past = bits_as<E::word>(static_cast<double>(highest<T>)) + 1;
    return every_axis([=](double x) { return has_bits_in(x, E::magnitude, E::word{0}, past); }, v);
}
template <class T, glm::length_t N>
ONAGER_INLINE bool fits(const launch<N, double>& wide) noexcept {
    return fits<T>(wide.velocity) && is_finite(wide.duration) &&
           wide.duration >= static_cast<double>(smallest_normal<T>) &&
           wide.duration <= static_cast<double>(highest<T>);
}

/// Names the error, or finds the answer, when `attempt` could do neither. It works in double,
/// where no float input overflows.
template <class Solver, glm::length_t N, class T, class... Parameters>
ONAGER_COLD result<launch<N, T>> solve_carefully(Solver solver, vec<N, T> start, vec<N, T> end,
                                                 vec<N, T> pull, bool pull_allowed,
                                                 Parameters... parameters) noexcept {
    if (!(all_finite(start) && all_finite(end) && all_finite(pull) &&
          (is_finite(parameters) && ...))) {
        return error::non_finite_input;
    }
    if (!pull_allowed) return error::negative_gravity;

    vec<N, double> offset = convert<double>(end) - convert<double>(start);
    const vector_gravity<N, double> gravity = gravity_along(convert<double>(pull));
    const auto narrowed = [](const launch<N, double>& wide) -> result<launch<N, T>> {
        // v0 T bounds the arc, which must fit too, or its samples would overflow.
        if (!fits<T>(wide) || !fits<T>(wide.velocity * wide.duration)) return error::out_of_range;
        return launch<N, T>{convert<T>(wide.velocity), static_cast<T>(wide.duration)};
    };

    if (const special_case<N> special =
            solver.special(offset, gravity, static_cast<double>(parameters)...)) {
        return *special ? narrowed(**special) : special->error();
    }
    attempted<N, double> again =
        solver.attempt(offset, gravity, static_cast<double>(parameters)...);
    if (again.solved) return narrowed(again.answer);
    return again.unreachable ? Solver::unreachable : error::out_of_range;
}

/// One launch, from the caller's arguments to the caller's shot.
template <class Solver, class V, class G, class... Parameters>
ONAGER_INLINE result<shot<V>> solve(Solver solver, const V& start, const V& end, const G& given,
                                    Parameters... parameters) noexcept {
    auto gravity = detail::gravity_of<V>(given);
    auto first =
        solver.attempt(detail::as_vec(end) - detail::as_vec(start), gravity, parameters...);
    launch<dimension_of<V>, scalar_of<V>> answer{convert<scalar_of<V>>(first.answer.velocity),
                                                 first.answer.duration};
    if (!first.solved) {
        if (first.unreachable) return Solver::unreachable;
        auto second = solve_carefully(solver, to_vec(start), to_vec(end), gravity.vector(),
                                      gravity.is_allowed(), parameters...);
        if (!second) return second.error();
        answer = {convert<scalar_of<V>>(second->velocity),
                  second->duration}; // by scalars: no spill
    }
    return built_by{[&] {
        return shot<V>{{start, from_vec<V>(answer.velocity), from_vec<V>(gravity.vector())},
                       answer.duration,
                       end};
    }};
}

} // namespace onager::detail
