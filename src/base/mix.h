// A hash of a few words, where XXH3 would be too much.
#ifndef VXSI_MIX_H
#define VXSI_MIX_H

#include "base/compiler.h"

/// Chains a word onto a hash. Sums of such hashes make one of a set.
VXSI_INLINE uint64_t vxsi_hash_mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15 + 1;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93;
    return hash ^ hash >> 32;
}

#endif
