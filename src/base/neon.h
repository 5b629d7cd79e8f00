// What ARM64 needs in place of the one instruction that gathers a comparison's bits elsewhere.
#ifndef VXSI_NEON_H
#define VXSI_NEON_H

#include "base/compiler.h"

#if defined(__aarch64__) && defined(__ARM_NEON)
#define VXSI_NEON
#include <arm_neon.h>

/// A bit for each of 32 bytes that are all ones or all zeros. Each keeps a bit of its own, and eights are summed.
VXSI_INLINE uint32_t vxsi_neon_bits(uint8x16_t low, uint8x16_t high) {
    const uint8x16_t own = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    const uint8x16_t twos = vpaddq_u8(low & own, high & own), fours = vpaddq_u8(twos, twos);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)), 0);
}
#endif

#endif
