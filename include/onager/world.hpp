// The contact world, and the movement of one box without a world.
#pragma once

#include <onager/filtering.hpp>
#include <onager/geometry.hpp>
#include <onager/world/movement.hpp>
#include <onager/world/world.hpp>
