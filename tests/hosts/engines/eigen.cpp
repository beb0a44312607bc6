// Eigen, whose operators give expressions, and whose 2D vectors declare a z.
#include <Eigen/Geometry>

using namespace Eigen;

#include "tour/tour.hpp"

static_assert(!onager::is_vector<Vector4f> && !onager::is_vector<VectorXf> &&
              !onager::is_vector<Quaternionf> && !onager::is_vector<Matrix2f>);

void tour::visit_hosts() {
    visit_vector<Vector2f>("Eigen::Vector2f");
    visit_vector<Vector3d>("Eigen::Vector3d");

    visit_rectangle<Vector3d>(AlignedBox3d{Vector3d{1, 2, 3}, Vector3d{4, 6, 8}});
    convert_rectangle<Vector2f>(AlignedBox2f{Vector2f{1, 2}, Vector2f{4, 6}});
    EXPECT(!is_valid(to_aabb(AlignedBox3d{})));
}
