// Irrlicht, whose components are capitals.
#include <irrlicht.h>

using namespace irr::core;

#include "tour/tour.hpp"

static_assert(!onager::is_vector<quaternion> && !onager::is_vector<rectf>);

void tour::visit_hosts() {
    visit_vector<vector2df>("irr::core::vector2df");
    visit_vector<vector3df>("irr::core::vector3df");

    visit_rectangle<vector3df>(aabbox3df{1, 2, 3, 4, 6, 8});
    visit_rectangle<vector2df>(rectf{1, 2, 4, 6});
    convert_rectangle<vector2di>(recti{1, 2, 4, 6});
}
