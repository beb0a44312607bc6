// Launches, trajectories and their samples. Needs GLM alone.
#pragma once

#include <onager/ballistics/cast_arc.hpp>
#include <onager/ballistics/landmarks.hpp>
#include <onager/ballistics/launch.hpp>
#include <onager/ballistics/launch_by_pace.hpp>
#include <onager/ballistics/launch_by_shape.hpp>
#include <onager/ballistics/sampling.hpp>
#include <onager/ballistics/trajectory.hpp>
