#include "aiming.hpp"

#include <glm/geometric.hpp>

#include <stdexcept>
#include <type_traits>

namespace {

using vec = glm::dvec2;

template <class T>
T or_throw(const onager::result<T>& answer) {
    if (!answer) throw std::runtime_error{onager::describe(answer.error())};
    return *answer;
}

/// Shots, flights with drag and stepped flights all go through the same sampling calls.
template <class Flight>
trace trace_of(const Flight& flight) {
    trace out{flight.velocity, {}, {}};
    const double length = or_throw(onager::arc_length(flight));
    or_throw(onager::sample_within(flight, length > 0 ? length * 1e-5 : 1,
                                   [&](const auto& point) { out.line.push_back(point); }));
    or_throw(
        onager::sample_evenly(flight, 25, [&](const auto& point) { out.dots.push_back(point); }));
    return out;
}

/// The launches that take a model take it after the gravity; here it is none, or one.
template <class Gravity, class... Model>
auto launch(const options& o, Gravity gravity, const Model&... model) {
    if constexpr (sizeof...(Model) == 0) {
        if (o.by == solver::lob) return onager::launch_lob(o.from, o.to, o.amount, gravity);
        if (o.by == solver::least_speed) {
            return onager::launch_with_least_speed(o.from, o.to, gravity);
        }
        if (o.by == solver::arrival) {
            return onager::launch_arriving_at(o.from, o.to, onager::degrees(o.amount), gravity);
        }
    }
    if constexpr (!(std::is_same_v<Model, onager::quadratic_drag<vec>> || ...)) {
        if (o.by == solver::apex) {
            return onager::launch_with_apex(o.from, o.to, o.amount, gravity, model...);
        }
    }
    if (o.by == solver::time) {
        return onager::launch_in_time(o.from, o.to, o.amount, gravity, model...);
    }
    if (o.by == solver::speed) {
        return onager::launch_at_speed(o.from, o.to, o.amount, gravity, model..., o.which);
    }
    return onager::launch_at_angle(o.from, o.to, onager::degrees(o.amount), gravity, model...);
}

template <class Gravity>
aiming aim_under(const options& chosen, Gravity gravity, vacuum /*model*/) {
    return {trace_of(or_throw(launch(chosen, gravity))), std::nullopt};
}

template <class Gravity, class Model>
aiming aim_under(const options& chosen, Gravity gravity, const Model& model) {
    aiming out{trace_of(or_throw(launch(chosen, gravity, model))), std::nullopt};
    const auto textbook = launch(chosen, gravity);
    if (!textbook) return out;

    // A shot meant to arrive falling is followed down to the target's height.
    const vec down = textbook->acceleration;
    const bool falls = glm::dot(textbook->velocity_at(textbook->duration), down) > 0;
    const double height = falls ? glm::dot(chosen.from - chosen.to, glm::normalize(down)) : 0;
    const auto landed = onager::fly_to_height(*textbook, height, model);
    out.textbook_comes_down = falls && landed;
    const auto flown =
        out.textbook_comes_down ? landed : onager::fly_for(*textbook, textbook->duration, model);
    if (flown) out.textbook = trace_of(*flown);
    return out;
}

} // namespace

aiming aim(const options& chosen) {
    return std::visit(
        [&](auto gravity, const auto& model) { return aim_under(chosen, gravity, model); },
        chosen.gravity, chosen.model);
}
