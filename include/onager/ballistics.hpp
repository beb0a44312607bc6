// Launches, trajectories and their samples. Needs GLM alone.
#pragma once

#include <onager/core/debug_speed.hpp>

ONAGER_OPTIMISE_BEGIN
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
#include <onager/ballistics/predict.hpp>
#include <onager/ballistics/reach.hpp>
#include <onager/ballistics/sampling.hpp>
#include <onager/ballistics/takeoff.hpp>
#include <onager/ballistics/trajectory.hpp>

// Flights under drag and in engines, and distances along any flight.
#include <onager/ballistics/arc_length.hpp>
#include <onager/ballistics/drag.hpp>
#include <onager/ballistics/flight.hpp>
#include <onager/ballistics/flight_launch.hpp>
#include <onager/ballistics/heading.hpp>
#include <onager/ballistics/polyline.hpp>
#include <onager/ballistics/spacing.hpp>
#include <onager/ballistics/step_model.hpp>
ONAGER_OPTIMISE_END
