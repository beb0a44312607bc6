// The throw and the boxes that the tests of arc casts and of obstacles share.
#pragma once

#include "aim_support.hpp"

namespace aiming {

using box2 = onager::aabb<glm::dvec2>;
using path2 = onager::trajectory<glm::dvec2>;

inline constexpr double bad = test::nan<double>;
inline constexpr double forever = test::inf<double>;
inline const path2 toss{{0, 0}, {10, 10}, {0, -10}};
inline const box2 ground{{-100, -1}, {100, 0}};
inline const box2 crate{{-1, -1}, {1, 1}};

} // namespace aiming
