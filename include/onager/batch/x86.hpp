// The few x86 instructions that xsimd lacks, or defines differently from one version to the next.
//
// A register is one or two 128-bit blocks, and shuffles work within each block, so code written
// for blocks serves both widths.
#pragma once

#include <onager/batch/isa.hpp>
#include <onager/core/compiler.hpp>

#if ONAGER_SIMD_X86

#include <immintrin.h>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace native {

#if ONAGER_SIMD_X86 == 256
#define ONAGER_X86(instruction) _mm256_##instruction
using floats = __m256;
using doubles = __m256d;
using words = __m256i;

/// The lanes of `low` and then of `high`, rounded towards zero.
ONAGER_INLINE words truncate(doubles low, doubles high) noexcept {
    return _mm256_set_m128i(_mm256_cvttpd_epi32(high), _mm256_cvttpd_epi32(low));
}

/// x[order[0]], x[order[1]] and so on, across both blocks.
ONAGER_INLINE words permute(words x, words order) noexcept {
    return _mm256_permutevar8x32_epi32(x, order);
}

/// Writes a[0], b[0], a[1], b[1] and so on.
ONAGER_INLINE void store_zipped(void* to, words a, words b) noexcept {
    const words low = _mm256_unpacklo_epi32(a, b);
    const words high = _mm256_unpackhi_epi32(a, b);
    _mm256_storeu_si256(static_cast<words*>(to), _mm256_permute2x128_si256(low, high, 0x20));
    _mm256_storeu_si256(static_cast<words*>(to) + 1, _mm256_permute2x128_si256(low, high, 0x31));
}

/// The block at `address(0)`, followed by the block at `address(1)`.
template <class Address>
ONAGER_INLINE floats load_blocks(Address address) noexcept {
    const __m128 low = _mm_loadu_ps(static_cast<const float*>(address(0U)));
    const __m128 high = _mm_loadu_ps(static_cast<const float*>(address(1U)));
    return _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1);
}
template <class Address>
ONAGER_INLINE void store_blocks(Address address, floats value) noexcept {
    _mm_storeu_ps(static_cast<float*>(address(0U)), _mm256_castps256_ps128(value));
    _mm_storeu_ps(static_cast<float*>(address(1U)), _mm256_extractf128_ps(value, 1));
}

/// x[From]..., across the whole register.
template <int... From>
ONAGER_INLINE floats permute(floats x) noexcept {
    return _mm256_permutevar8x32_ps(x, _mm256_setr_epi32(From...));
}
#else
#define ONAGER_X86(instruction) _mm_##instruction
using floats = __m128;
using doubles = __m128d;
using words = __m128i;

ONAGER_INLINE words truncate(doubles low, doubles high) noexcept {
    return _mm_unpacklo_epi64(_mm_cvttpd_epi32(low), _mm_cvttpd_epi32(high));
}

template <class Address>
ONAGER_INLINE floats load_blocks(Address address) noexcept {
    return _mm_loadu_ps(static_cast<const float*>(address(0U)));
}
template <class Address>
ONAGER_INLINE void store_blocks(Address address, floats value) noexcept {
    _mm_storeu_ps(static_cast<float*>(address(0U)), value);
}

template <int A, int B, int C, int D, int...>
ONAGER_INLINE floats permute(floats x) noexcept {
    return _mm_shuffle_ps(x, x, A | B << 2 | C << 4 | D << 6);
}
#endif

/// In each block: a[A0], a[A1], b[B0], b[B1].
template <int A0, int A1, int B0, int B1>
ONAGER_INLINE floats shuffle(floats a, floats b) noexcept {
    return ONAGER_X86(shuffle_ps)(a, b, A0 | A1 << 2 | B0 << 4 | B1 << 6);
}

// clang-format off
ONAGER_INLINE floats load(const void* from) noexcept { return ONAGER_X86(loadu_ps)(static_cast<const float*>(from)); }
ONAGER_INLINE floats zip_low(floats a, floats b) noexcept { return ONAGER_X86(unpacklo_ps)(a, b); }
ONAGER_INLINE floats zip_high(floats a, floats b) noexcept { return ONAGER_X86(unpackhi_ps)(a, b); }
ONAGER_INLINE unsigned mask_bits(floats mask) noexcept { return static_cast<unsigned>(ONAGER_X86(movemask_ps)(mask)); }
ONAGER_INLINE unsigned mask_bits(doubles mask) noexcept { return static_cast<unsigned>(ONAGER_X86(movemask_pd)(mask)); }
ONAGER_INLINE floats minimum(floats a, floats b) noexcept { return ONAGER_X86(min_ps)(a, b); }
ONAGER_INLINE floats maximum(floats a, floats b) noexcept { return ONAGER_X86(max_ps)(a, b); }
ONAGER_INLINE doubles minimum(doubles a, doubles b) noexcept { return ONAGER_X86(min_pd)(a, b); }
ONAGER_INLINE doubles maximum(doubles a, doubles b) noexcept { return ONAGER_X86(max_pd)(a, b); }
ONAGER_INLINE floats divide(floats a, floats b) noexcept { return ONAGER_X86(div_ps)(a, b); }
ONAGER_INLINE doubles divide(doubles a, doubles b) noexcept { return ONAGER_X86(div_pd)(a, b); }
ONAGER_INLINE floats sqrt(floats x) noexcept { return ONAGER_X86(sqrt_ps)(x); }
ONAGER_INLINE doubles sqrt(doubles x) noexcept { return ONAGER_X86(sqrt_pd)(x); }
ONAGER_INLINE words truncate(floats x) noexcept { return ONAGER_X86(cvttps_epi32)(x); }
// clang-format on

/// In every block, the least of the blocks, lane by lane.
ONAGER_INLINE floats least_of_blocks(floats x) noexcept {
#if ONAGER_SIMD_X86 == 256
    x = minimum(x, _mm256_permute2f128_ps(x, x, 1));
#endif
    return x;
}

#undef ONAGER_X86

} // namespace native
} // namespace ONAGER_ISA
} // namespace onager::detail

#endif
