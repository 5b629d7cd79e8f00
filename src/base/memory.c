#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *vxsi_allocate(const vxs_allocator *allocator, size_t count, size_t item_size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, item_size, &bytes))
        return NULL;
    if (bytes == 0)
        bytes = 1;
    return allocator->allocate ? allocator->allocate(allocator->user, bytes) : malloc(bytes);
}

void *vxsi_allocate_zeroed(const vxs_allocator *allocator, size_t count, size_t item_size) {
    void *block = vxsi_allocate(allocator, count, item_size);
    return block ? memset(block, 0, count * item_size) : NULL;
}

void vxsi_release(const vxs_allocator *allocator, void *block) {
    if (!allocator->allocate)
        free(block);
    else if (block)
        allocator->release(allocator->user, block);
}

bool vxsi_array_grow(const vxs_allocator *allocator, void *items_field, size_t count, size_t *capacity, size_t total,
                     size_t item_size) {
    enum { SMALLEST = 16 };
    size_t doubled = *capacity ? 2 * *capacity : SMALLEST;
    size_t grown = total > doubled ? total : doubled;
    void *block = vxsi_allocate(allocator, grown, item_size);
    if (!block)
        return false;
    void *old;
    memcpy(&old, items_field, sizeof old);
    if (count)
        memcpy(block, old, count * item_size);
    vxsi_release(allocator, old);
    memcpy(items_field, &block, sizeof block);
    *capacity = grown;
    return true;
}
