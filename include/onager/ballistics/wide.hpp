// The way into double and back, for the solvers that have no closed form to keep in float.
#pragma once

#include <onager/ballistics/solver.hpp>

namespace onager::detail {

struct to_wide_function {
    template <class V>
    ONAGER_INLINE vec_for<V, double> operator()(const V& v) const noexcept {
        return convert<double>(detail::to_vec(v));
    }
};
/// An object, so that look-up never finds a host's function of the same name.
inline constexpr to_wide_function to_wide{};

template <class V>
ONAGER_INLINE V from_wide(const vec_for<V, double>& v) noexcept {
    return from_vec<V>(convert<scalar_of<V>>(v));
}

/// Gravity that says which way is up, or why it does not. `others_finite` speaks for the call's
/// other arguments, since that error comes first.
template <class V, class Gravity>
ONAGER_INLINE result<vector_gravity<dimension_of<V>, double>>
wide_gravity(const Gravity& given, bool others_finite) noexcept {
    auto gravity = detail::gravity_of<V>(given);
    vec_for<V, double> pull = convert<double>(gravity.vector());
    if (!others_finite || !all_finite(pull)) return error::non_finite_input;
    if (!gravity.is_allowed()) return error::negative_gravity;
    if (all_zero(pull)) return error::zero_gravity;
    auto wide = gravity_along(pull);
    if (!is_moderate(wide.size)) return error::out_of_range;
    return wide;
}

/// The caller's shot, or `out_of_range` if its numbers do not fit.
template <class V, glm::length_t N>
ONAGER_INLINE result<shot<V>> shot_from(const V& start, const launch<N, double>& wide,
                                        const vec<N, double>& pull,
                                        const vec<N, double>& end) noexcept {
    using T = scalar_of<V>;
    if (!fits<T>(wide) || !fits<T>(end)) return error::out_of_range;
    return built_by{[&] {
        return shot<V>{{start, from_wide<V>(wide.velocity), from_wide<V>(pull)},
                       static_cast<T>(wide.duration),
                       from_wide<V>(end)};
    }};
}

} // namespace onager::detail
