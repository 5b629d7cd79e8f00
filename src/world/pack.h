// Packing plain columns into the blocks, lists and cells of an image.
#ifndef VXSI_PACK_H
#define VXSI_PACK_H

#include "world/bounds.h"

/// The parts of one image. All zero is ready.
typedef struct vxsi_packer {
    VXSI_ARRAY(vxsi_block) blocks;
    VXSI_ARRAY(uint32_t) lists;      // The shared lists, as words.
    VXSI_ARRAY(uint32_t) list_table; // A hash table of offsets into `lists`.
    VXSI_ARRAY(uint8_t) cells;
} vxsi_packer;

void vxsi_packer_release(const vxs_allocator *allocator, vxsi_packer *packer);

/// Replaces what `packer` holds. At most `filled` of the columns have spans. False if there is no memory.
bool vxsi_pack(const vxs_allocator *allocator, vxsi_packer *packer, const vxsi_columns *columns, uint32_t filled);

size_t vxsi_packed_bytes(const vxsi_packer *packer, const vxsi_bounds_words *bounds);

/// Writes that many bytes, once.
void vxsi_packed_write(vxsi_packer *packer, const vxsi_bounds_words *bounds, uint8_t *image);

#endif
