// The air that a body flies through.
#pragma once

#include <onager/core/error.hpp>
#include <onager/core/vec.hpp>

namespace onager {
namespace detail {

/// Some engines' vectors are left unset by their default constructor.
template <class V>
constexpr V zero_vector() noexcept {
    return from_vec<V>(vec_for<V>(scalar_of<V>{0}));
}

} // namespace detail

/// Drag in proportion to the speed through the air: it accelerates by -rate (v - wind). Flights
/// under it have a closed form, which becomes the parabola as `rate` goes to zero.
template <class V>
struct linear_drag {
    detail::real_of<V> rate = 0;       ///< Per unit of time; not negative.
    V wind = detail::zero_vector<V>(); ///< The air's velocity.

    /// The drag under which a body falls at `speed` in the end, when gravity has the size
    /// `gravity`.
    [[nodiscard]] static constexpr linear_drag
    with_terminal_speed(scalar_of<V> speed, scalar_of<V> gravity,
                        const V& air_velocity = detail::zero_vector<V>()) noexcept {
        return {gravity / speed, air_velocity};
    }
};

template <class Number, class V>
linear_drag(Number, V) -> linear_drag<V>;

/// The drag of real air: it accelerates by -coefficient |v - wind| (v - wind). Flights under it
/// are integrated.
template <class V>
struct quadratic_drag {
    /// Per unit of length; not negative. It is density * drag factor * area / (2 * mass).
    detail::real_of<V> coefficient = 0;
    V wind = detail::zero_vector<V>(); ///< The air's velocity.
    /// The error allowed in a position, as a fraction of the flight's length over the ground or
    /// through the air, whichever is greater. From 1e-12 to 1e-2; `V`'s rounding comes on top.
    scalar_of<V> tolerance = static_cast<scalar_of<V>>(1e-6);

    /// The drag under which a body falls at `speed` in the end, when gravity has the size
    /// `gravity`.
    [[nodiscard]] static constexpr quadratic_drag
    with_terminal_speed(scalar_of<V> speed, scalar_of<V> gravity,
                        const V& air_velocity = detail::zero_vector<V>()) noexcept {
        return {gravity / (speed * (speed < 0 ? -speed : speed)), air_velocity};
    }
};

template <class Number, class V, class... Tolerance>
quadratic_drag(Number, V, Tolerance...) -> quadratic_drag<V>;

namespace detail {

template <class V>
ONAGER_INLINE error fault_of_model(const linear_drag<V>& drag) noexcept {
    if (!is_finite(drag.rate) || !all_finite(to_vec(drag.wind))) return error::non_finite_input;
    return drag.rate < 0 ? error::negative_drag : error::none;
}

template <class V>
error fault_of_model(const quadratic_drag<V>& drag) noexcept {
    using T = scalar_of<V>;
    if (!is_finite(drag.tolerance)) return error::non_finite_input;
    if (drag.tolerance < static_cast<T>(1e-12) || drag.tolerance > static_cast<T>(1e-2)) {
        return error::tolerance_out_of_range;
    }
    return fault_of_model(linear_drag<V>{drag.coefficient, drag.wind});
}

} // namespace detail
} // namespace onager
