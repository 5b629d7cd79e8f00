// Seeded random numbers that are the same on every platform.
#ifndef TEST_RANDOM_H
#define TEST_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct rng {
    uint64_t state;
} rng;

static inline uint64_t random_bits(rng *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
    return bits ^ bits >> 32;
}

/// From `low` to `high`, both included.
static inline int32_t random_int(rng *random, int32_t low, int32_t high) {
    return (int32_t)(low + (int64_t)(random_bits(random) % (uint64_t)((int64_t)high - low + 1)));
}

static inline double random_real(rng *random, double low, double high) {
    return low + (high - low) * (double)(random_bits(random) >> 11) * 0x1p-53;
}

static inline bool random_chance(rng *random, double chance) {
    return random_real(random, 0, 1) < chance;
}

#endif
