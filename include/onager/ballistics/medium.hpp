// From the caller's models and flights to the curves that the formulas work on.
#pragma once

#include <onager/ballistics/curve.hpp>
#include <onager/ballistics/drag.hpp>
#include <onager/ballistics/step_model.hpp>
#include <onager/ballistics/wide.hpp>

#include <type_traits>

namespace onager::detail {

template <class Model, class V>
inline constexpr bool is_model_for =
    std::is_same_v<Model, linear_drag<V>> || std::is_same_v<Model, quadratic_drag<V>> ||
    std::is_same_v<Model, step_model>;

template <class Model, class V>
using if_model = std::enable_if_t<is_model_for<Model, V>, int>;

/// A response, and what the wind adds to gravity.
template <glm::length_t N, class Response>
struct linear_medium {
    Response response;
    vec<N, double> push;
};

template <class V>
ONAGER_INLINE linear_medium<dimension_of<V>, drag_response<double>>
medium_of(const linear_drag<V>& drag) noexcept {
    const auto rate = static_cast<double>(drag.rate);
    return {{rate}, to_wide(drag.wind) * rate};
}

template <class V>
ONAGER_INLINE linear_medium<dimension_of<V>, step_response>
medium_of(const step_model& engine) noexcept {
    return {engine.response(), vec_for<V, double>(0.0)};
}

template <class V>
air<dimension_of<V>> medium_of(const quadratic_drag<V>& drag) noexcept {
    return {static_cast<double>(drag.coefficient), to_wide(drag.wind),
            static_cast<double>(drag.tolerance)};
}

template <glm::length_t N, class Response>
ONAGER_INLINE linear_curve<N, Response> curve_in(const linear_medium<N, Response>& medium,
                                                 const vec<N, double>& velocity,
                                                 const vec<N, double>& gravity) noexcept {
    return {medium.response, velocity, gravity + medium.push};
}

template <glm::length_t N>
integrated_curve<N> curve_in(const air<N>& medium, const vec<N, double>& velocity,
                             const vec<N, double>& gravity) noexcept {
    return {velocity, gravity, medium};
}

/// Why a model would not fly a flight as it was worked out. Only engines have reasons.
template <class Model, class Point>
ONAGER_INLINE error objection_of([[maybe_unused]] const Model& model,
                                 [[maybe_unused]] const Point& velocity,
                                 [[maybe_unused]] const Point& gravity,
                                 [[maybe_unused]] double duration) noexcept {
    if constexpr (std::is_same_v<Model, step_model>) {
        return model.objection(velocity, gravity, duration);
    } else {
        return error::none;
    }
}

} // namespace onager::detail
