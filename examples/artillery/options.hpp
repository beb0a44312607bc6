// The command line of the artillery example.
#pragma once

#include <onager/ballistics.hpp>

#include <glm/vec2.hpp>

#include <string>
#include <variant>
#include <vector>

enum class solver { angle, speed, time, apex, lob, least_speed, arrival };

struct vacuum {};

using any_model = std::variant<vacuum, onager::linear_drag<glm::dvec2>,
                               onager::quadratic_drag<glm::dvec2>, onager::step_model>;

struct options {
    glm::dvec2 from{0, 1};
    glm::dvec2 to{40, 5};
    solver by = solver::angle;
    double amount = 50; ///< The solver's angle, speed, time or height.
    onager::arc which = onager::arc::low;
    any_model model;
    std::variant<double, glm::dvec2> gravity = 9.8;
    std::string svg = "artillery.svg";
    bool empty = false;
    bool help = false;
};

extern const char* const usage;

/// Throws `std::invalid_argument`, with a sentence, for anything it cannot read.
options read_options(const std::vector<std::string>& arguments);
