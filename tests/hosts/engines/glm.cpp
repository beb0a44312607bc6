// GLM, whose answers the other hosts must give. Its functions share many names with Onager's.
#include <glm/ext.hpp>
#include <glm/glm.hpp>

using namespace glm;

#include "tour/tour.hpp"

void tour::visit_hosts() {
    visit_vector<glm::vec2>("glm::vec2");
    visit_vector<glm::vec3>("glm::vec3");
    visit_vector<glm::dvec2>("glm::dvec2");
    visit_vector<glm::dvec3>("glm::dvec3");
}
