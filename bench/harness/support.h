// What every benchmark needs: notes, fatal errors, memory and seeded random numbers.
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include "voxspan/base.h"

#ifdef __cplusplus
extern "C" {
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/// Writes a line to standard error.
__attribute__((format(printf, 1, 2))) void note(const char *format, ...);

/// Writes a line to standard error, and ends the program with status 1.
__attribute__((format(printf, 1, 2), noreturn)) void die(const char *format, ...);

/// Dies with the error's message unless `status` is VXS_OK.
void require_ok(vxs_status status, const vxs_error *error);

/// Zeroed. Like `resize`, it dies rather than return NULL.
void *allocate(size_t count, size_t size);
void *resize(void *block, size_t count, size_t size);

typedef struct rng {
    uint64_t state;
} rng;

double random_real(rng *random, double low, double high);
size_t random_index(rng *random, size_t count);

/// Radians, over the full turn.
double random_angle(rng *random);

double plan_distance(vxs_point a, vxs_point b);
double percent(size_t part, size_t whole);

#ifdef __cplusplus
}
#endif
#endif
