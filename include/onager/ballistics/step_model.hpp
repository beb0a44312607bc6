// How physics engines move a body from one step to the next.
#pragma once

#include <onager/ballistics/response.hpp>
#include <onager/core/result.hpp>
#include <onager/core/vec.hpp>

#include <type_traits>

namespace onager {

/// The most steps that a stepped flight may last.
inline constexpr int max_steps = 1 << 24;

/// The most sub-steps in one step.
inline constexpr int max_sub_steps = 1024;

namespace detail {

/// Any number as a double, with no warning at the caller's about promoting a float.
struct widened {
    template <class Number, std::enable_if_t<std::is_arithmetic_v<Number>, int> = 0>
    constexpr widened(Number number) noexcept : value{static_cast<double>(number)} {}
    constexpr operator double() const noexcept { return value; }

    double value;
};

} // namespace detail

/// An engine's integrator, with its fixed step `h`, a body's damping `c`, and its speed cap. Make
/// one for a kind of projectile and keep it. Each damping is the number that the engine's own API
/// takes. When the arguments are refused the model is false, and every call that is given it fails
/// with its `error()`: `step_not_positive`, `damping_out_of_range`, `sub_steps_out_of_range`,
/// `speed_not_positive`, `non_finite_input`, or `out_of_range` for a step outside 1e-9 to 1e9.
class step_model : public result<void> {
    using number = detail::widened;

public:
    /// A model with no step, which is refused.
    step_model() noexcept : step_model{error::step_not_positive} {}

    /// Box2D 2.4: v = (v + h g)/(1 + h c). It moves a body at most 2 units a step.
    static step_model box2d_2(number h, number c = 0) noexcept {
        const double keep = 1 / (1 + h * c);
        return step_model{h, c, velocity_first(h, keep, keep)}.with_speed_cap(2 / h);
    }

    /// Box2D 3: v = v/(1 + h c) + h g, in each sub-step. `h` is the whole step. Its cap is 400.
    static step_model box2d_3(number h, number c = 0, int sub_steps = 4) noexcept {
        const double part = h / sub_steps;
        return step_model{h, c, velocity_first(part, 1 / (1 + part * c), 1), sub_steps}
            .with_speed_cap(400);
    }

    /// Chipmunk: moves, then v = v c^h + h g. Its damping is the share of the velocity that is left
    /// after a second, so 1 is none.
    static step_model chipmunk(number h, number c = 1) noexcept {
        return {h, 1 - c, position_first(h, left_after(h, c))};
    }

    /// Bullet: v = v (1 - c)^h + h g. `h` is the fixed time step.
    static step_model bullet(number h, number c = 0) noexcept {
        return {h, c, velocity_first(h, left_after(h, 1 - c), 1)};
    }

    /// PhysX: v = (v + h g)(1 - h c).
    static step_model physx(number h, number c) noexcept {
        return {h, c, velocity_first(h, 1 - h * c, 1 - h * c)};
    }

    /// Jolt: as PhysX, with a cap of 500. `h` is the time of one collision step.
    static step_model jolt(number h, number c = 0.05) noexcept { return physx(h, c).in_jolt(); }

    /// Godot's 2D physics: v = v (1 - h c) + h g. `c` is the body's total, the project's included.
    static step_model godot(number h, number c = 0.1) noexcept { return semi_implicit_euler(h, c); }

    /// Godot's Jolt module: as `godot`, with a cap of 500.
    static step_model godot_jolt(number h, number c = 0.1) noexcept {
        return godot(h, c).in_jolt();
    }

    /// A loop of `v += (g - c v) h; x += v h`.
    static step_model semi_implicit_euler(number h, number c = 0) noexcept {
        return {h, c, velocity_first(h, 1 - h * c, 1)};
    }

    /// A loop of `x += v h; v += (g - c v) h`.
    static step_model explicit_euler(number h, number c = 0) noexcept {
        return {h, c, position_first(h, 1 - h * c)};
    }

    /// This model with another speed cap, which must be positive. Infinity is none.
    [[nodiscard]] step_model with_speed_cap(number speed) const noexcept {
        if (!*this) return *this;
        if (!detail::is_number(speed.value)) return step_model{error::non_finite_input};
        if (speed <= 0) return step_model{error::speed_not_positive};
        step_model capped = *this;
        capped.cap_squared_ = detail::minimum(speed * speed, detail::highest<double>);
        return capped;
    }

    /// The time of one step.
    [[nodiscard]] double step() const noexcept { return response_.step; }

    /// For Onager's own use.
    [[nodiscard]] const detail::step_response& response() const noexcept { return response_; }

    /// For Onager's own use. No speed passes |v| + |g| t, whose square is at most 2 v^2 + 2 g^2
    /// t^2.
    [[nodiscard]] ONAGER_INLINE bool is_well_within_limits(double speed_squared,
                                                           double gravity_squared,
                                                           double duration) const noexcept {
        const double time = duration + response_.step;
        return 2 * (speed_squared + gravity_squared * time * time) <= cap_squared_ &&
               duration * response_.frequency <= max_steps;
    }

    /// For Onager's own use: why the engine would not fly this flight. Its velocities lie on a
    /// straight line, so the first or the last is the fastest.
    template <glm::length_t N>
    [[nodiscard]] ONAGER_INLINE onager::error objection(const detail::vec<N, double>& velocity,
                                                        const detail::vec<N, double>& gravity,
                                                        double duration) const noexcept {
        const double steps = duration * response_.frequency;
        if (steps > max_steps) return error::too_many_steps;
        const auto exceeds = [&](double keep, double gain) {
            const detail::vec<N, double> v = velocity * keep + gravity * gain;
            return detail::dot(v, v) > cap_squared_;
        };
        if (is_well_within_limits(detail::dot(velocity, velocity), detail::dot(gravity, gravity),
                                  duration))
            return error::none;
        const detail::step_rule last = response_.after(detail::maximum(std::ceil(steps), 1.0));
        return exceeds(first_keep_, first_gain_) || exceeds(last.keep, last.gain)
                   ? error::over_speed_cap
                   : error::none;
    }

private:
    /// v = a v + b h g, and the body moves by the new v.
    static detail::step_rule velocity_first(double h, double a, double b) noexcept {
        return {a, b * h, a * h, b * h * h};
    }
    static detail::step_rule position_first(double h, double a) noexcept { return {a, h, h, 0}; }

    static double left_after(double h, double left_after_one) noexcept {
        return left_after_one > 0 ? std::pow(left_after_one, h) : 0;
    }

    explicit step_model(onager::error cause) noexcept : result<void>{cause} {}

    step_model(double h, double loss, const detail::step_rule& part, int parts = 1) noexcept
        : result<void>{fault_of(h, loss, part.keep, parts)}, first_keep_{part.keep},
          first_gain_{part.gain} {
        if (!*this) return;
        detail::step_rule whole = part;
        for (int i = 1; i < parts; ++i) {
            whole = whole.then(part);
        }
        if (whole.keep < 1e-9) *this = step_model{error::damping_out_of_range};
        if (*this) response_ = detail::step_response::of(whole, h);
    }

    static onager::error fault_of(double h, double loss, double keep, int parts) noexcept {
        if (!detail::is_finite(h) || !detail::is_finite(loss)) return error::non_finite_input;
        if (h <= 0) return error::step_not_positive;
        if (h < 1e-9 || h > 1e9) return error::out_of_range;
        if (parts < 1 || parts > max_sub_steps) return error::sub_steps_out_of_range;
        return loss >= 0 && detail::is_moderate(keep) ? error::none : error::damping_out_of_range;
    }

    /// Jolt caps a velocity when it is set, and not only after a step.
    [[nodiscard]] step_model in_jolt() const noexcept {
        step_model capped = with_speed_cap(500);
        capped.first_keep_ = 1;
        capped.first_gain_ = 0;
        return capped;
    }

    detail::step_response response_{};
    double first_keep_ = 1; ///< With `first_gain_`, the first velocity that the engine caps.
    double first_gain_ = 0;
    double cap_squared_ = detail::highest<double>;
};

namespace detail {

ONAGER_INLINE error fault_of_model(const step_model& engine) noexcept {
    return engine.error();
}

} // namespace detail
} // namespace onager
