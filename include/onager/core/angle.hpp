// Angles that know their unit.
#pragma once

#include <onager/core/compiler.hpp>

#include <type_traits>

namespace onager {

enum class angle_unit { degrees, radians };

namespace detail {

template <class T>
inline constexpr T pi = static_cast<T>(3.14159265358979323846264338327950288L);
template <class T>
inline constexpr T degrees_per_radian = static_cast<T>(180 / pi<long double>);
template <class T>
inline constexpr T radians_per_degree = static_cast<T>(pi<long double> / 180);

/// `degrees(45)` is a double.
template <class Number>
using real_for = std::conditional_t<std::is_integral_v<Number>, double, Number>;

} // namespace detail

/// An angle, made by `degrees` or `radians`. It keeps the number it was given, and a call converts
/// that in the precision of its own vectors, so `degrees(45.f)` is exact in double too. Any angle
/// converts to any other; `angle<float>` is the type to store.
template <class T, angle_unit Unit = angle_unit::degrees>
class angle {
public:
    constexpr angle() noexcept = default;
    ONAGER_INLINE constexpr explicit angle(T value) noexcept : value_{value} {}

    template <class U, angle_unit From>
    ONAGER_INLINE constexpr angle(angle<U, From> other) noexcept
        : value_{Unit == angle_unit::degrees ? other.template degrees<T>()
                                             : other.template radians<T>()} {}

    /// The angle in degrees, converted in the precision `U`.
    template <class U = T>
    [[nodiscard]] ONAGER_INLINE constexpr U degrees() const noexcept {
        if constexpr (Unit == angle_unit::degrees) {
            return static_cast<U>(value_);
        } else {
            // The float nearest to pi/2 is a little past it, yet means straight up.
            if constexpr (sizeof(U) > sizeof(T)) {
                if (value_ == detail::pi<T> / 2) return 90;
                if (value_ == -detail::pi<T> / 2) return -90;
            }
            return static_cast<U>(value_) * detail::degrees_per_radian<U>;
        }
    }

    /// The angle in radians, converted in the precision `U`.
    template <class U = T>
    [[nodiscard]] ONAGER_INLINE constexpr U radians() const noexcept {
        if constexpr (Unit == angle_unit::radians) {
            return static_cast<U>(value_);
        } else {
            return static_cast<U>(value_) * detail::radians_per_degree<U>;
        }
    }

    constexpr angle operator-() const noexcept { return angle{-value_}; }

private:
    T value_ = 0;
};

/// An angle of `value` degrees.
template <class Number, class T = detail::real_for<Number>>
[[nodiscard]] ONAGER_INLINE constexpr angle<T> degrees(Number value) noexcept {
    return angle<T>{static_cast<T>(value)};
}

/// An angle of `value` radians.
template <class Number, class T = detail::real_for<Number>>
[[nodiscard]] ONAGER_INLINE constexpr angle<T, angle_unit::radians> radians(Number value) noexcept {
    return angle<T, angle_unit::radians>{static_cast<T>(value)};
}

namespace detail {

template <class A>
inline constexpr bool is_angle = false;
template <class T, angle_unit Unit>
inline constexpr bool is_angle<angle<T, Unit>> = true;

/// Reads a caller's angle argument, and refuses a bare number.
template <class T, class A>
ONAGER_INLINE constexpr T degrees_of([[maybe_unused]] const A& given) noexcept {
    static_assert(is_angle<A>, "Onager: an angle needs its unit; write onager::degrees(x) or "
                               "onager::radians(x)");
    if constexpr (is_angle<A>) {
        return given.template degrees<T>();
    } else {
        return 0;
    }
}

} // namespace detail
} // namespace onager
