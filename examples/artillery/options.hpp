// The command line of the artillery example.
#pragma once

#include <glm/vec2.hpp>

#include <string>
#include <variant>
#include <vector>

struct options {
    glm::dvec2 from{0, 1};
    glm::dvec2 to{40, 5};
    double angle = 50;
    std::variant<double, glm::dvec2> gravity = 9.8;
    std::string svg = "artillery.svg";
    bool help = false;
};

extern const char* const usage;

/// Throws `std::invalid_argument`, with a sentence, for anything it cannot read.
options read_options(const std::vector<std::string>& arguments);
