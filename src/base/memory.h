// Blocks and growing arrays from the caller's allocator.
#ifndef VXSI_MEMORY_H
#define VXSI_MEMORY_H

#include "base/compiler.h"
#include "voxspan/base.h"

#include <stdlib.h>

/// Room for `count` items, not cleared. NULL only if there is no memory, or the size overflows.
void *vxsi_allocate(const vxs_allocator *allocator, size_t count, size_t item_size);
void *vxsi_allocate_zeroed(const vxs_allocator *allocator, size_t count, size_t item_size);

/// NULL is ignored.
void vxsi_release(const vxs_allocator *allocator, void *block);

/// A growing array. All zero is an empty one; free it with vxsi_release(allocator, array.items).
#define VXSI_ARRAY(type)                                                                                               \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

/// Makes room for `total` items, keeping the first `count`. False, with the array unchanged, if there is no memory.
#define vxsi_array_reserve(allocator, array, total)                                                                    \
    (VXSI_LIKELY((size_t)(total) <= (array)->capacity) ||                                                              \
     vxsi_array_grow(allocator, &(array)->items, (array)->count, &(array)->capacity, total, sizeof *(array)->items))

/// Appends one item. False if there is no memory.
#define vxsi_array_push(allocator, array, ...)                                                                         \
    (vxsi_array_reserve(allocator, array, (array)->count + 1) && ((array)->items[(array)->count++] = __VA_ARGS__, true))

/// Appends `more` items, which do not lie in the array. False if there is no memory.
#define vxsi_array_append(allocator, array, first, more)                                                               \
    ((more) == 0 || (vxsi_array_reserve(allocator, array, (array)->count + (more)) &&                                  \
                     (__builtin_memcpy((array)->items + (array)->count, first, (more) * sizeof *(array)->items),       \
                      (array)->count += (more), true)))

/// Past the last item. An array that never grew is NULL, to which not even 0 may be added.
#define vxsi_array_end(array) ((array)->count ? (array)->items + (array)->count : (array)->items)

/// Nor has it an address for qsort.
#define vxsi_array_sort(array, compare)                                                                                \
    ((array)->count ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare) : (void)0)

bool vxsi_array_grow(const vxs_allocator *allocator, void *items_field, size_t count, size_t *capacity, size_t total,
                     size_t item_size);

#endif
