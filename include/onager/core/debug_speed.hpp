// Keeps the library quick in a debug build.
//
// Each part's header includes its files between ONAGER_OPTIMISE_BEGIN and ONAGER_OPTIMISE_END, and
// at -O0 GCC optimises those. The caller's own code is untouched. Define ONAGER_NO_OPTIMISE to
// step through the code of a release build instead.
#pragma once

#include <onager/core/compiler.hpp>

// Before version 12, GCC's pragma also discards the flags on the command line.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12 && !defined(__OPTIMIZE__) &&        \
    !defined(ONAGER_NO_OPTIMISE)

// What the caller shares with Onager comes first, and so keeps the caller's settings.
#include <onager/core/glm.hpp>

#include <array>
#include <cassert>
#include <cmath>
#include <cstring>
#include <optional>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

// A debug build never fuses a product and a sum, so the answers stay the same.
#define ONAGER_OPTIMISE_BEGIN                                                                      \
    _Pragma("GCC push_options") _Pragma("GCC optimize(\"O2\", \"inline\", \"fp-contract=off\")")
#define ONAGER_OPTIMISE_END _Pragma("GCC pop_options")
#define ONAGER_OPTIMISES_ITSELF

#else
#define ONAGER_OPTIMISE_BEGIN
#define ONAGER_OPTIMISE_END
#endif

namespace onager::detail {

/// True where nothing optimises the library, which should then take the path of fewest calls.
#if defined(ONAGER_OPTIMISES_ITSELF) || defined(ONAGER_NO_OPTIMISE)
inline constexpr bool stays_unoptimised = false;
#else
inline constexpr bool stays_unoptimised = unoptimised;
#endif

} // namespace onager::detail
