// Counting the holders of something that threads share.
#ifndef VXSI_COUNT_H
#define VXSI_COUNT_H

#include "base/compiler.h"

/// Its maker sets `holders` to 1.
typedef struct vxsi_count {
    uint32_t holders;
} vxsi_count;

/// Holding changes nothing that a reader sees, so it takes a constant.
VXSI_INLINE void vxsi_count_hold(const vxsi_count *count) {
    __atomic_fetch_add(&((vxsi_count *)count)->holders, 1, __ATOMIC_RELAXED);
}

/// True for the last holder, who must free it.
VXSI_INLINE bool vxsi_count_drop(const vxsi_count *count) {
    return __atomic_sub_fetch(&((vxsi_count *)count)->holders, 1, __ATOMIC_ACQ_REL) == 0;
}

#endif
