// The 3D types of engines that Debian does not package.
#include "look_alikes.hpp"
#include "tour/tour.hpp"

static_assert(!onager::is_vector<unreal::FQuat>);

void tour::visit_hosts() {
    visit_vector<unreal::FVector>("like Unreal's FVector");
    visit_vector<godot::Vector3>("like godot::Vector3");
    visit_vector<raylib::Vector3>("like raylib's Vector3");
    visit_vector<JPH::Vec3>("like JPH::Vec3");

    visit_rectangle<unreal::FVector>(unreal::FBox{{1, 2, 3}, {4, 6, 8}, 1});
    visit_rectangle<JPH::Vec3>(JPH::AABox{{1, 2, 3}, {4, 6, 8}});
    convert_rectangle<godot::Vector3>(godot::AABB{{1, 2, 3}, {3, 4, 5}});
    convert_rectangle<raylib::Vector3>(raylib::BoundingBox{{1, 2, 3}, {4, 6, 8}});
}
