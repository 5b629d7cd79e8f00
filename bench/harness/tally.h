// An allocator that counts its bytes, on any thread.
#ifndef BENCH_TALLY_H
#define BENCH_TALLY_H

#include "voxspan/base.h"

#include <stdatomic.h>

/// It starts as all zero.
typedef struct tally {
    atomic_size_t held, peak;
} tally;

vxs_allocator tally_allocator(tally *memory);

#endif
