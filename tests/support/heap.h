// An allocator that counts, and fails on request.
#ifndef TEST_HEAP_H
#define TEST_HEAP_H

#include "voxspan/base.h"

#include <stdatomic.h>

/// All zero never fails.
typedef struct test_heap {
    atomic_long calls, live_blocks, live_bytes, peak_bytes;
    long failing_call; // Counted from 1.
    long most_bytes;   // Not 0: a call that would take more in all fails.
} test_heap;

/// A runtime that allocates from `heap`, on the calling thread alone.
vxs_runtime heap_runtime(test_heap *heap);

#endif
