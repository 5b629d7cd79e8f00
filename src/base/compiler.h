// Hints to the compiler, and small integer helpers.
#ifndef VXSI_COMPILER_H
#define VXSI_COMPILER_H

#include <stdbool.h>
#include <stdint.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "voxspan needs a little-endian processor"
#endif

#define VXSI_INLINE static inline __attribute__((always_inline))
#define VXSI_NOINLINE __attribute__((noinline))
#define VXSI_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define VXSI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/// States an invariant that static analysis cannot see. It compiles to nothing.
#ifdef __clang_analyzer__
#define VXSI_KNOWN(condition) ((condition) ? (void)0 : __builtin_unreachable())
#else
#define VXSI_KNOWN(condition) ((void)0)
#endif

// A hot kernel is written once as a VXSI_INLINE function, and wrapped twice: plainly, and in a VXSI_AVX2 function that
// is called where vxsi_has_avx2() holds. Elsewhere the second wrapper is dead code.
#if defined(__x86_64__) && !defined(VXSI_NO_AVX2)
#define VXSI_SSE2 // Every x86-64 has it, so a kernel that needs no more is chosen when it is compiled.
#define VXSI_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define vxsi_has_avx2() (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#else
#define VXSI_AVX2
#define vxsi_has_avx2() 0
#endif

/// `condition ? a : b` where no branch could be guessed. Compilers turn the plain form into one.
VXSI_INLINE int32_t vxsi_select(bool condition, int32_t a, int32_t b) {
    return b ^ ((a ^ b) & -(int32_t)condition);
}

VXSI_INLINE int32_t vxsi_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

VXSI_INLINE int32_t vxsi_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

VXSI_INLINE int64_t vxsi_min64(int64_t a, int64_t b) {
    return a < b ? a : b;
}

VXSI_INLINE int64_t vxsi_max64(int64_t a, int64_t b) {
    return a > b ? a : b;
}

VXSI_INLINE int64_t vxsi_clamp64(int64_t value, int64_t low, int64_t high) {
    return vxsi_min64(vxsi_max64(value, low), high);
}

VXSI_INLINE int64_t vxsi_abs64(int64_t value) {
    return value < 0 ? -value : value;
}

/// Rounded toward minus infinity. `divisor` is above 0.
VXSI_INLINE int64_t vxsi_divide_down(int64_t value, int64_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/// The number of bits that `value` needs: 0 for 0.
VXSI_INLINE uint32_t vxsi_bit_width(uint32_t value) {
    return value ? 32 - (uint32_t)__builtin_clz(value) : 0;
}

#endif
