#include "world/places.h"

#include <stdlib.h>

int vxsi_places_compare(const void *first, const void *second) {
    const vxs_region *a = first, *b = second;
    return a->z != b->z ? (a->z > b->z) - (a->z < b->z) : (a->x > b->x) - (a->x < b->x);
}

vxs_status vxsi_places_add(const vxs_allocator *allocator, vxsi_places *places, vxsi_extent box, size_t most) {
    const uint64_t count = vxsi_extent_area(box);
    if (places->count > 2 * most) {
        vxsi_places_settle(places);
        if (places->count > most)
            return VXS_TOO_LARGE;
    }
    if (count > most)
        return VXS_TOO_LARGE;
    if (!vxsi_array_reserve(allocator, places, places->count + (size_t)count))
        return VXS_NO_MEMORY;
    for (int32_t z = box.min_z; z <= box.max_z; z++)
        for (int32_t x = box.min_x; x <= box.max_x; x++)
            places->items[places->count++] = (vxs_region){x, z};
    return VXS_OK;
}

void vxsi_places_settle(vxsi_places *places) {
    if (!places->count)
        return;
    qsort(places->items, places->count, sizeof *places->items, vxsi_places_compare);
    size_t last = 0;
    for (size_t index = 1; index < places->count; index++)
        if (vxsi_places_compare(&places->items[last], &places->items[index]))
            places->items[++last] = places->items[index];
    places->count = last + 1;
}

size_t vxsi_places_seek(const void *items, size_t count, size_t item_size, vxs_region place) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (vxsi_places_compare((const char *)items + middle * item_size, &place) < 0)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}
