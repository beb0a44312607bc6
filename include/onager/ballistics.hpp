// Launches, trajectories and their samples. Needs GLM alone.
#pragma once

#include <onager/ballistics/bounce.hpp>
#include <onager/ballistics/cast_arc.hpp>
#include <onager/ballistics/cast_arc_plane.hpp>
#include <onager/ballistics/cast_arc_sphere.hpp>
#include <onager/ballistics/intercept.hpp>
#include <onager/ballistics/landmarks.hpp>
#include <onager/ballistics/launch.hpp>
#include <onager/ballistics/launch_by_pace.hpp>
#include <onager/ballistics/launch_by_shape.hpp>
#include <onager/ballistics/lead.hpp>
#include <onager/ballistics/obstacles.hpp>
#include <onager/ballistics/reach.hpp>
#include <onager/ballistics/sampling.hpp>
#include <onager/ballistics/takeoff.hpp>
#include <onager/ballistics/trajectory.hpp>
