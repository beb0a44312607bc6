// Which instruction set the lanes use. The compiler's flags decide; nothing is chosen at run time.
#pragma once

// ONAGER_ISA names the inline namespace of everything that uses lanes, so that files built with
// different flags never share that code. ONAGER_SIMD_X86 is the register width in bits; it stops
// at 256 under AVX-512. 32-bit ARM stays one wide, because its vector division is approximate.
#if defined(ONAGER_NO_SIMD) || !__has_include(<xsimd/xsimd.hpp>)
#define ONAGER_ISA one_wide
#elif defined(__wasm_simd128__) && __has_include(<xsimd/types/xsimd_wasm_register.hpp>)
#define ONAGER_ISA wasm
#define ONAGER_SIMD 1
#elif defined(__AVX512F__)
#define ONAGER_ISA avx512
#define ONAGER_SIMD_X86 256
#elif defined(__AVX2__)
#define ONAGER_ISA avx2
#define ONAGER_SIMD_X86 256
#elif defined(__AVX__)
#define ONAGER_ISA avx
#define ONAGER_SIMD_X86 128
#elif defined(__SSE4_1__)
#define ONAGER_ISA sse4
#define ONAGER_SIMD_X86 128
#elif defined(__SSE2__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define ONAGER_ISA sse2
#define ONAGER_SIMD_X86 128
#elif defined(__aarch64__) && defined(__AARCH64EL__)
#define ONAGER_ISA neon
#define ONAGER_SIMD 1
#else
#define ONAGER_ISA one_wide
#endif

#ifndef ONAGER_SIMD_X86
#define ONAGER_SIMD_X86 0
#endif
#ifndef ONAGER_SIMD
#define ONAGER_SIMD (ONAGER_SIMD_X86 != 0)
#endif
