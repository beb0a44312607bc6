// The macros that engines and platforms define, with bodies that break any code that meets them.
// Xlib.h brings the real None, Status, Success, Bool, Always, Above, Below and Mask.
#pragma once

#include <X11/Xlib.h>

// clang-format off
#define min(a, b) @
#define max(a, b) @
#define near @
#define far @
#define small @
#define check(x) @
#define verify(x) @
#define ensure(x) @
#define likely(x) @
#define unlikely(x) @
#define emit @
#define signals @
#define slots @
#define major(x) @
#define minor(x) @
#define PI @
#define EPSILON @
#define ERROR @
#define IN @
#define OUT @
#define interface @
#define foreach @
#define forever @
#define require(x, y) @
#define nil @
// clang-format on
