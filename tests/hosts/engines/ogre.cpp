// Ogre, whose box may be null or infinite whatever its corners say.
#include <OgreAxisAlignedBox.h>
#include <OgreCommon.h>
#include <OgreVector.h>

using namespace Ogre;

#include "tour/tour.hpp"

static_assert(!onager::is_vector<Vector4> && !onager::is_vector<Quaternion>);

void tour::visit_hosts() {
    visit_vector<Vector2>("Ogre::Vector2");
    visit_vector<Vector3>("Ogre::Vector3");

    visit_rectangle<Vector3>(AxisAlignedBox{1, 2, 3, 4, 6, 8});
    convert_rectangle<Vector2>(FloatRect{1, 2, 4, 6});

    const auto nothing = to_aabb(AxisAlignedBox{AxisAlignedBox::EXTENT_NULL});
    const auto everything = to_aabb(AxisAlignedBox{AxisAlignedBox::EXTENT_INFINITE});
    EXPECT(!is_valid(nothing) && from_aabb<AxisAlignedBox>(nothing).isNull());
    EXPECT(contains(everything, {3e38F, -3e38F, 0}));
    EXPECT(from_aabb<AxisAlignedBox>(everything).isInfinite());
}
