// Boxes, circles, rays and sweeps. Needs GLM alone.
#pragma once

#include <onager/core/debug_speed.hpp>

ONAGER_OPTIMISE_BEGIN
#include <onager/geometry/aabb.hpp>
#include <onager/geometry/box_traits.hpp>
#include <onager/geometry/circle.hpp>
#include <onager/geometry/predicates.hpp>
#include <onager/geometry/ray.hpp>
#include <onager/geometry/sweep.hpp>
ONAGER_OPTIMISE_END
