// The array forms of the launches, sampling, box tests and filters, on SIMD.
#pragma once

#include <onager/batch/x86.hpp> // first, so that the intrinsics keep the caller's settings
#include <onager/core/debug_speed.hpp>

ONAGER_OPTIMISE_BEGIN
#include <onager/batch/aim.hpp>
#include <onager/batch/cast_arc.hpp>
#include <onager/batch/casts.hpp>
#include <onager/batch/filters.hpp>
#include <onager/batch/launch.hpp>
#include <onager/batch/overlaps.hpp>
#include <onager/batch/sampling.hpp>
#include <onager/batch/views.hpp>
ONAGER_OPTIMISE_END
