// Which boxes overlap, among many.
#pragma once

#include <onager/broadphase/pair_finder.hpp>
