// What the library needs to tell, and to ask, the compiler.
#pragma once

#include <cstring>

// ONAGER_INLINE:  a formula that must dissolve into its caller, or its lanes leave the registers.
// ONAGER_FLATTEN: a hot loop; everything it calls is inlined, GLM's and xsimd's operators too.
// ONAGER_NOINLINE: a function that a flattened caller should still call.
// ONAGER_COLD:    a rare path, kept out of the caller's way.
//
// On hot paths, a struct that a call returns is held in a local that is not `const`. GCC 12 leaves
// a `const` one in memory, which can halve the speed.
#if defined(__GNUC__) || defined(__clang__)
#define ONAGER_INLINE __attribute__((always_inline)) inline
#define ONAGER_FLATTEN __attribute__((flatten))
#define ONAGER_NOINLINE __attribute__((noinline))
#define ONAGER_COLD __attribute__((noinline, cold))
#elif defined(_MSC_VER)
#define ONAGER_INLINE __forceinline
#define ONAGER_FLATTEN
#define ONAGER_NOINLINE __declspec(noinline)
#define ONAGER_COLD __declspec(noinline)
#else
#define ONAGER_INLINE inline
#define ONAGER_FLATTEN
#define ONAGER_NOINLINE
#define ONAGER_COLD
#endif

// Asks for the memory at an address ahead of its use.
#if defined(__GNUC__) || defined(__clang__)
#define ONAGER_PREFETCH(address) __builtin_prefetch(address)
#else
#define ONAGER_PREFETCH(address) static_cast<void>(address)
#endif

namespace onager::detail {

/// True when the compiler may assume that NaN never occurs, so comparisons cannot detect it.
#if (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || defined(_M_FP_FAST)
inline constexpr bool fast_math = true;
#else
inline constexpr bool fast_math = false;
#endif

/// True in a build with assertions, which is all that tells `-Og` from `-O2`.
#ifdef NDEBUG
inline constexpr bool debug_build = false;
#else
inline constexpr bool debug_build = true;
#endif

/// True when the compiler inlines nothing but what ONAGER_INLINE forces.
#if defined(__GNUC__) || defined(__clang__) ? !defined(__OPTIMIZE__) : defined(_DEBUG)
inline constexpr bool unoptimised = true;
#else
inline constexpr bool unoptimised = false;
#endif

/// `std::bit_cast`, under a name that look-up cannot confuse with it. It is
/// `constexpr` everywhere but on GCC before 11.
template <class To, class From>
ONAGER_INLINE constexpr To bits_as(const From& from) noexcept {
    static_assert(sizeof(To) == sizeof(From));
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 11
    To to{};
    std::memcpy(static_cast<void*>(&to), &from, sizeof to);
    return to;
#else
    return __builtin_bit_cast(To, from);
#endif
}

template <class T>
struct type_identity {
    using type = T;
};

/// Keeps a parameter out of deduction, so that it accepts braces and conversions.
template <class T>
using same_as = typename type_identity<T>::type;

/// Lets a `static_assert` fail only once its template is used.
template <class...>
inline constexpr bool never = false;

} // namespace onager::detail
