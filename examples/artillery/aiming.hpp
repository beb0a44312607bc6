// Turns the chosen solver, drag and engine into flights to show.
#pragma once

#include "options.hpp"

#include <onager/ballistics.hpp>

#include <optional>
#include <vector>

/// Any kind of flight, as the points that draw it.
struct trace {
    glm::dvec2 velocity;
    std::vector<onager::waypoint<glm::dvec2>> line; ///< From the launch to the end.
    std::vector<onager::waypoint<glm::dvec2>> dots; ///< At equal distances.
};

struct aiming {
    trace ours;
    /// With drag or an engine: where the textbook's velocity really goes, if it has one.
    std::optional<trace> textbook;
    bool textbook_comes_down = false; ///< Whether that ends at the target's height.
};

/// Throws `std::runtime_error`, with Onager's sentence, when there is no such shot.
aiming aim(const options& chosen);
