// GLM with its default types aligned, and worked on by intrinsics.
#define GLM_FORCE_INTRINSICS
#define GLM_FORCE_DEFAULT_ALIGNED_GENTYPES
#include <glm/ext.hpp>
#include <glm/glm.hpp>

#include "tour/tour.hpp"

static_assert(sizeof(glm::vec3) == 16);

void tour::visit_hosts() {
    visit_vector<glm::vec2>("aligned glm::vec2");
    visit_vector<glm::vec3>("aligned glm::vec3");
}
