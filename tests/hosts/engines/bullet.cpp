// Bullet, whose vector has getters and stores four scalars.
#include <BulletCollision/Gimpact/btBoxCollision.h>
#include <LinearMath/btQuaternion.h>

#include "tour/tour.hpp"

static_assert(!onager::is_vector<btQuaternion> && !onager::is_vector<btVector4>);

void tour::visit_hosts() {
    visit_vector<btVector3>("btVector3");
    const btVector3 lowest{1, 2, 3};
    visit_rectangle<btVector3>(btAABB{lowest, {4, 6, 8}, lowest}); // around a triangle
}
