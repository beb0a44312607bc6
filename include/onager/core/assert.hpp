// The hook for mistakes that only a programmer can make.
#pragma once

/// Define `ONAGER_ASSERT(condition, message)` before including Onager, the same way in every
/// file, to send misuse to your engine's handler. `message` is a string literal. The default is
/// `assert`. The macro is used in `constexpr` and `noexcept` functions.
#ifndef ONAGER_ASSERT
#include <cassert>
#define ONAGER_ASSERT(condition, message) assert((condition) && (message))
#endif
