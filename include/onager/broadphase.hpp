// Which boxes overlap, among many.
#pragma once

#include <onager/broadphase/box_index.hpp>
#include <onager/broadphase/pair_finder.hpp>
