// One file of a program whose files have different -m flags. It is built once for each set of
// flags, with the macro `tour` renaming the namespace, so that the builds share only Onager's code.
#include "tour/tour.hpp"

#include <cstddef>

/// The mistake that `shared_code` looks for: one name in every build, for code that differs.
inline std::size_t control() {
    return onager::detail::width_of<onager::detail::wide<float>>;
}

void tour::visit_hosts() {
    EXPECT(control() > 0);
    visit_vector<glm::vec3>(LANES);
}
