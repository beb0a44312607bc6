// The part of GLM that Onager uses.
#pragma once

// GLM undefines these two macros; the host gets them back.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#pragma pop_macro("max")
#pragma pop_macro("min")
