// Disjoint sets of numbers. Each starts as its own parent, and no member's parent is above it.
#ifndef VXSI_SETS_H
#define VXSI_SETS_H

#include "base/compiler.h"

#include <stddef.h>

/// The lowest member yet known to be joined to this one.
VXSI_INLINE uint32_t vxsi_set_root(uint32_t *parents, uint32_t member) {
    while (parents[member] != member)
        member = parents[member] = parents[parents[member]];
    return member;
}

VXSI_INLINE void vxsi_sets_unite(uint32_t *parents, uint32_t member, uint32_t other) {
    const uint32_t a = vxsi_set_root(parents, member), b = vxsi_set_root(parents, other);
    parents[a] = parents[b] = a < b ? a : b;
}

VXSI_INLINE void vxsi_sets_reset(uint32_t *parents, size_t count) {
    for (size_t member = 0; member < count; member++)
        parents[member] = (uint32_t)member;
}

#endif
