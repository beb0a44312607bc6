// All of Onager.
#pragma once

#include <onager/ballistics.hpp>
#include <onager/batch.hpp>
#include <onager/broadphase.hpp>
#include <onager/filtering.hpp>
#include <onager/geometry.hpp>
#include <onager/world.hpp>
