// Which boxes overlap, among many.
#pragma once

#include <onager/batch/x86.hpp> // first, so that the intrinsics keep the caller's settings
#include <onager/core/debug_speed.hpp>

ONAGER_OPTIMISE_BEGIN
#include <onager/broadphase/box_index.hpp>
#include <onager/broadphase/pair_finder.hpp>
ONAGER_OPTIMISE_END
