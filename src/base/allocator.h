// Taking an allocator from the caller.
#ifndef VXSI_ALLOCATOR_H
#define VXSI_ALLOCATOR_H

#include "base/status.h"

/// Fails with VXS_INVALID if it has only one of its two calls.
static inline vxs_status vxsi_allocator_check(const vxs_allocator *allocator, vxs_error *error) {
    if (!allocator->allocate != !allocator->release)
        return vxsi_fail(error, VXS_INVALID, "an allocator needs both allocate and release");
    return VXS_OK;
}

/// Copies and checks `given`, of which NULL means malloc and free.
static inline vxs_status vxsi_allocator_read(const vxs_allocator *given, vxs_allocator *allocator, vxs_error *error) {
    *allocator = given ? *given : (vxs_allocator){0};
    return vxsi_allocator_check(allocator, error);
}

#endif
