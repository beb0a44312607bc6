// The contact world, and the movement of one box without a world.
#pragma once

#include <onager/batch/x86.hpp> // first, so that the intrinsics keep the caller's settings
#include <onager/core/debug_speed.hpp>
#include <onager/filtering.hpp>
#include <onager/geometry.hpp>

ONAGER_OPTIMISE_BEGIN
#include <onager/world/movement.hpp>
#include <onager/world/world.hpp>
ONAGER_OPTIMISE_END
