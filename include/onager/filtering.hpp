// Who collides with whom, and who is told.
#pragma once

#include <onager/core/debug_speed.hpp>

ONAGER_OPTIMISE_BEGIN
#include <onager/filtering/explain.hpp>
#include <onager/filtering/filter.hpp>
#include <onager/filtering/layer_table.hpp>
#include <onager/filtering/rules.hpp>
ONAGER_OPTIMISE_END
