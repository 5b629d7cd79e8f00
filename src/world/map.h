// A table of places that grows, and from which places can be taken.
#ifndef VXSI_MAP_H
#define VXSI_MAP_H

#include "world/table.h"

/// Read it with vxsi_table_find, or slot by slot.
typedef struct vxsi_map {
    vxsi_table table;
    uint32_t count;
} vxsi_map;

/// It allocates nothing.
vxsi_map vxsi_map_empty(void);

/// Makes room for `total` places. False, with the map unchanged, if there is no memory.
bool vxsi_map_reserve(const vxs_allocator *allocator, vxsi_map *map, size_t total);

/// Gives a place its value, and returns the one before. NULL takes the place out; a new place must have room.
const void *vxsi_map_set(vxsi_map *map, int32_t x, int32_t z, const void *value);

/// False, with `copy` empty, if there is no memory.
bool vxsi_map_copy(const vxs_allocator *allocator, const vxsi_map *map, vxsi_map *copy);

void vxsi_map_release(const vxs_allocator *allocator, vxsi_map *map);

/// Those that it has allocated.
size_t vxsi_map_bytes(const vxsi_map *map);

#endif
