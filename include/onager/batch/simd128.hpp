// What batch/x86.hpp gives, for NEON and WebAssembly. A register is one 128-bit block.
//
// The compilers' own vector types say most of it once for both.
#pragma once

#include <onager/batch/isa.hpp>
#include <onager/core/compiler.hpp>

#if ONAGER_SIMD && !ONAGER_SIMD_X86

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#else
#include <arm_neon.h>
#endif

#include <cstdint>
#include <cstring>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace native {

using floats = float __attribute__((vector_size(16)));
using doubles = double __attribute__((vector_size(16)));
using words = std::int32_t __attribute__((vector_size(16)));

ONAGER_INLINE floats load(const void* from) noexcept {
    floats value;
    std::memcpy(&value, from, sizeof value);
    return value;
}
template <class Address>
ONAGER_INLINE floats load_blocks(Address address) noexcept {
    return load(address(0U));
}
template <class Address>
ONAGER_INLINE void store_blocks(Address address, floats value) noexcept {
    std::memcpy(address(0U), &value, sizeof value);
}

/// Four of the eight lanes of `a` and then `b`.
template <int... From>
ONAGER_INLINE floats pick(floats a, floats b) noexcept {
#ifdef __clang__
    return __builtin_shufflevector(a, b, From...);
#else
    return __builtin_shuffle(a, b, words{From...});
#endif
}

/// a[A0], a[A1], b[B0], b[B1].
template <int A0, int A1, int B0, int B1>
ONAGER_INLINE floats shuffle(floats a, floats b) noexcept {
    return pick<A0, A1, 4 + B0, 4 + B1>(a, b);
}
template <int A, int B, int C, int D, int...>
ONAGER_INLINE floats permute(floats x) noexcept {
    return pick<A, B, C, D>(x, x);
}

// clang-format off
ONAGER_INLINE floats zip_low(floats a, floats b) noexcept { return pick<0, 4, 1, 5>(a, b); }
ONAGER_INLINE floats zip_high(floats a, floats b) noexcept { return pick<2, 6, 3, 7>(a, b); }
ONAGER_INLINE floats divide(floats a, floats b) noexcept { return a / b; }
ONAGER_INLINE doubles divide(doubles a, doubles b) noexcept { return a / b; }
ONAGER_INLINE floats least_of_blocks(floats x) noexcept { return x; }

// Not the instructions of these names, which treat NaN and -0 unlike x86's.
ONAGER_INLINE floats minimum(floats a, floats b) noexcept { return a < b ? a : b; }
ONAGER_INLINE floats maximum(floats a, floats b) noexcept { return a > b ? a : b; }
ONAGER_INLINE doubles minimum(doubles a, doubles b) noexcept { return a < b ? a : b; }
ONAGER_INLINE doubles maximum(doubles a, doubles b) noexcept { return a > b ? a : b; }
// clang-format on

// `mask_bits` gives one bit for each lane of a comparison's outcome. `truncate` rounds towards
// zero.
#ifdef __wasm_simd128__
ONAGER_INLINE unsigned mask_bits(floats mask) noexcept {
    return static_cast<unsigned>(wasm_i32x4_bitmask(bits_as<v128_t>(mask)));
}
ONAGER_INLINE unsigned mask_bits(doubles mask) noexcept {
    return static_cast<unsigned>(wasm_i64x2_bitmask(bits_as<v128_t>(mask)));
}
ONAGER_INLINE words truncate(floats x) noexcept {
    return wasm_i32x4_trunc_sat_f32x4(bits_as<v128_t>(x));
}
ONAGER_INLINE words truncate(doubles low, doubles high) noexcept {
    return wasm_i64x2_shuffle(wasm_i32x4_trunc_sat_f64x2_zero(bits_as<v128_t>(low)),
                              wasm_i32x4_trunc_sat_f64x2_zero(bits_as<v128_t>(high)), 0, 2);
}
ONAGER_INLINE floats sqrt(floats x) noexcept {
    return bits_as<floats>(wasm_f32x4_sqrt(bits_as<v128_t>(x)));
}
ONAGER_INLINE doubles sqrt(doubles x) noexcept {
    return bits_as<doubles>(wasm_f64x2_sqrt(bits_as<v128_t>(x)));
}
#else
ONAGER_INLINE unsigned mask_bits(floats mask) noexcept {
    return vaddvq_u32(vreinterpretq_u32_f32(mask) & uint32x4_t{1, 2, 4, 8});
}
ONAGER_INLINE unsigned mask_bits(doubles mask) noexcept {
    return static_cast<unsigned>(vaddvq_u64(vreinterpretq_u64_f64(mask) & uint64x2_t{1, 2}));
}
ONAGER_INLINE words truncate(floats x) noexcept {
    return vcvtq_s32_f32(x);
}
ONAGER_INLINE words truncate(doubles low, doubles high) noexcept {
    return vmovn_high_s64(vmovn_s64(vcvtq_s64_f64(low)), vcvtq_s64_f64(high));
}
ONAGER_INLINE floats sqrt(floats x) noexcept {
    return vsqrtq_f32(x);
}
ONAGER_INLINE doubles sqrt(doubles x) noexcept {
    return vsqrtq_f64(x);
}
#endif

} // namespace native
} // namespace ONAGER_ISA
} // namespace onager::detail

#endif
