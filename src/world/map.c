#include "world/map.h"

#include <string.h>

enum { FEWEST_SLOTS = 16, MOST_PLACES = 1 << 28 };

static const uint64_t SCATTER = 0x9E3779B97F4A7C15;
static const vxsi_slot no_slots[2];

vxsi_map vxsi_map_empty(void) {
    return (vxsi_map){.table = {.slots = (vxsi_slot *)no_slots, .factor = SCATTER, .shift = 63, .mask = 1}};
}

size_t vxsi_map_bytes(const vxsi_map *map) {
    return map->table.slots == no_slots ? 0 : vxsi_table_bytes(&map->table);
}

void vxsi_map_release(const vxs_allocator *allocator, vxsi_map *map) {
    if (vxsi_map_bytes(map))
        vxsi_release(allocator, map->table.slots);
    *map = vxsi_map_empty();
}

// Most lookups are of places that are not there, so most slots stay free.
bool vxsi_map_reserve(const vxs_allocator *allocator, vxsi_map *map, size_t total) {
    if (total <= ((size_t)map->table.mask + 1) / 3)
        return true;
    if (total > MOST_PLACES)
        return false;
    const uint32_t bits = vxsi_bit_width((3 * (uint32_t)total - 1) | (FEWEST_SLOTS - 1)), size = 1U << bits;
    const vxsi_map grown = {{vxsi_allocate_zeroed(allocator, size, sizeof(vxsi_slot)), SCATTER, 64 - bits, size - 1},
                            map->count};
    if (!grown.table.slots)
        return false;
    for (const vxsi_slot *slot = map->table.slots; slot <= map->table.slots + map->table.mask; slot++)
        if (slot->value)
            *vxsi_table_slot(&grown.table, slot->place) = *slot;
    vxsi_map_release(allocator, map);
    *map = grown;
    return true;
}

/// Frees a slot, and moves back those after it that had to pass it.
static void close_gap(const vxsi_table *table, size_t gap) {
    for (size_t at = (gap + 1) & table->mask; table->slots[at].value; at = (at + 1) & table->mask) {
        const size_t home = (size_t)(table->slots[at].place * table->factor >> table->shift);
        if (((at - home) & table->mask) >= ((at - gap) & table->mask)) {
            table->slots[gap] = table->slots[at];
            gap = at;
        }
    }
    table->slots[gap] = (vxsi_slot){0};
}

const void *vxsi_map_set(vxsi_map *map, int32_t x, int32_t z, const void *value) {
    vxsi_slot *slot = vxsi_table_slot(&map->table, vxsi_place(x, z));
    const void *before = slot->value;
    map->count += (uint32_t)(value != NULL) - (before != NULL);
    if (value)
        *slot = (vxsi_slot){vxsi_place(x, z), value};
    else if (before)
        close_gap(&map->table, (size_t)(slot - map->table.slots));
    return before;
}

bool vxsi_map_copy(const vxs_allocator *allocator, const vxsi_map *map, vxsi_map *copy) {
    *copy = vxsi_map_empty();
    if (!map->count)
        return true;
    vxsi_slot *slots = vxsi_allocate(allocator, vxsi_map_bytes(map), 1);
    if (!slots)
        return false;
    *copy = *map;
    copy->table.slots = memcpy(slots, map->table.slots, vxsi_map_bytes(map));
    return true;
}
