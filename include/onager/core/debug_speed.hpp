// Keeps the library quick in a build that is otherwise not optimised, where the compiler allows it.
//
// Each part's header includes its files between ONAGER_OPTIMISE_BEGIN and ONAGER_OPTIMISE_END. The
// caller's own code is untouched. Define ONAGER_NO_OPTIMISE to step through Onager's instead.
#pragma once

// Before version 12, GCC's pragma also discards the flags on the command line.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12 && !defined(__OPTIMIZE__) &&        \
    !defined(ONAGER_NO_OPTIMISE)

// What the caller shares with Onager comes first, and so keeps the caller's settings.
#include <onager/core/compiler.hpp>
#include <onager/core/glm.hpp>

#include <array>
#include <cassert>
#include <cmath>
#include <cstring>
#include <optional>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// An unoptimised build never fuses a product and a sum, so the answers stay the same.
#define ONAGER_OPTIMISE_BEGIN                                                                      \
    _Pragma("GCC push_options") _Pragma("GCC optimize(\"O2\", \"inline\", \"fp-contract=off\")")
#define ONAGER_OPTIMISE_END _Pragma("GCC pop_options")

#else
#define ONAGER_OPTIMISE_BEGIN
#define ONAGER_OPTIMISE_END
#endif
