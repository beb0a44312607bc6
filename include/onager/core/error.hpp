// Every way in which a call can fail, and a sentence for each.
#pragma once

#include <cstdint>

namespace onager {

/// Why a call failed. `describe` puts it in words.
enum class error : std::uint8_t {
    none,
    // Any call
    non_finite_input,
    out_of_range,
    // Launches
    negative_gravity,
    zero_gravity,
    same_point,
    angle_out_of_range,
    off_vertical_line,
    above_aim_line,
    speed_not_positive,
    out_of_reach,
    duration_not_positive,
    apex_too_low,
    arrival_too_shallow,
    no_horizontal_distance,
    nothing_to_clear,
    never_meets,
    // Obstacles
    blocked,
    invalid_shape,
    material_out_of_range,
    slanted_gravity,
    // Sampling
    negative_duration,
    step_not_positive,
    too_many_samples,
    // Drag, engines and distances along a flight
    negative_drag,
    tolerance_out_of_range,
    defeated_by_wind,
    never_descends,
    not_converged,
    damping_out_of_range,
    sub_steps_out_of_range,
    too_many_steps,
    over_speed_cap,
    spacing_not_positive,
    distance_out_of_range,
    no_heading,
    // Arrays
    output_too_short,
    length_mismatch,
    too_many_items,
    // Pairs
    too_many_pairs,
    // The world
    inverted_box,
    no_way_out,
    mass_not_positive,
    static_body_moves,
    no_such_body,
    negative_step,
    step_in_callback,
};

/// A sentence that names the cause. The text is static and never null.
[[nodiscard]] constexpr const char* describe(error cause) noexcept {
    switch (cause) {
    case error::none:
        return "There is no error.";
    case error::non_finite_input:
        return "An input is NaN or infinite.";
    case error::out_of_range:
        return "The numbers are too large or too small for this floating-point type; use other "
               "units.";
    case error::negative_gravity:
        return "A scalar gravity is the size of a pull along -y and cannot be negative; pass its "
               "size, or a vector.";
    case error::zero_gravity:
        return "Gravity is zero, so there is no up and no arc.";
    case error::same_point:
        return "The start and the end are the same point.";
    case error::angle_out_of_range:
        return "The angle is not between -90 and 90 degrees; it is the elevation towards the "
               "target, whichever side that is on.";
    case error::off_vertical_line:
        return "A vertical shot reaches only what is straight above or below the start.";
    case error::above_aim_line:
        return "The target is on or above the aim line, so no speed reaches it; aim higher.";
    case error::speed_not_positive:
        return "The speed is zero or negative.";
    case error::out_of_reach:
        return "The target is out of reach at this speed.";
    case error::duration_not_positive:
        return "The time is zero or negative.";
    case error::apex_too_low:
        return "The apex is below the start or the target, or leaves no height for an arc.";
    case error::arrival_too_shallow:
        return "No arc from the start arrives at that angle; descend more steeply (a descent is "
               "negative).";
    case error::no_horizontal_distance:
        return "The direction is straight up or down, so it has no horizontal part.";
    case error::nothing_to_clear:
        return "The obstacle is not between the start and the target, or not above the straight "
               "line between them, so every arc clears it and none is the lowest.";
    case error::never_meets:
        return "The target falls away faster than the shot can follow.";
    case error::blocked:
        return "An obstacle blocks every arc that reaches the target.";
    case error::invalid_shape:
        return "The projectile's box is inverted or holds a NaN.";
    case error::material_out_of_range:
        return "The restitution is not between 0 and 1, or the friction is negative.";
    case error::slanted_gravity:
        return "A slide can be predicted only when gravity is along one axis.";
    case error::negative_duration:
        return "The flight's duration is negative.";
    case error::step_not_positive:
        return "The step is zero or negative.";
    case error::too_many_samples:
        return "That is more than 16,777,216 samples.";
    case error::negative_drag:
        return "The drag is negative.";
    case error::tolerance_out_of_range:
        return "The tolerance is under 1e-12 of the flight's size or, for quadratic drag, over "
               "0.01 of it.";
    case error::defeated_by_wind:
        return "In this wind, no shot at that angle or with that apex was found.";
    case error::never_descends:
        return "The flight never comes down through that height.";
    case error::not_converged:
        return "The search for the flight did not converge within its bound on work.";
    case error::damping_out_of_range:
        return "The damping speeds the body up, or is so strong that one step stops it.";
    case error::sub_steps_out_of_range:
        return "The number of sub-steps is not between 1 and 1,024.";
    case error::too_many_steps:
        return "The flight lasts more than 16,777,216 steps.";
    case error::over_speed_cap:
        return "The flight is faster than the engine's speed cap, which would cut it short.";
    case error::spacing_not_positive:
        return "The spacing is zero or negative.";
    case error::distance_out_of_range:
        return "The distance is negative, or past the end of the flight.";
    case error::no_heading:
        return "The body is at rest and stays so, so it points nowhere.";
    case error::output_too_short:
        return "An output array is too short.";
    case error::length_mismatch:
        return "Arrays that belong together have different lengths.";
    case error::too_many_items:
        return "There are more items than a 32-bit index can number.";
    case error::too_many_pairs:
        return "More pairs overlap than the pair limit allows; look for boxes piled in one place, "
               "or raise the limit.";
    case error::inverted_box:
        return "The box's min is greater than its max; the named constructors put corners in "
               "order.";
    case error::no_way_out:
        return "The box starts inside obstacles that have no end in any direction.";
    case error::mass_not_positive:
        return "The mass is zero or negative; a body that nothing moves is static or kinematic.";
    case error::static_body_moves:
        return "A static body cannot have a velocity; make it kinematic.";
    case error::no_such_body:
        return "The id names no body in this world: it was removed, or never added.";
    case error::negative_step:
        return "The time step is negative.";
    case error::step_in_callback:
        return "The world cannot step inside one of its own callbacks.";
    }
    return "The value is not an Onager error.";
}

} // namespace onager
