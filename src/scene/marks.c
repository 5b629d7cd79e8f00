#include "scene/marks.h"

#include "base/mix.h"
#include "world/table.h"

enum { WITHIN = VXSI_TILE_SIDE - 1 };

void vxsi_marks_release(const vxs_allocator *allocator, vxsi_marks *marks) {
    vxsi_release(allocator, marks->boards.items);
    vxsi_release(allocator, marks->slots);
}

/// The slot of a tile's board, or the free one where it belongs.
static uint32_t *find_slot(const vxsi_marks *marks, int32_t x, int32_t z, uint32_t rank) {
    for (size_t index = (size_t)vxsi_hash_mix((uint64_t)rank << 24, vxsi_place(x, z));; index++) {
        uint32_t *slot = &marks->slots[index & (marks->slot_count - 1)];
        const vxsi_board *board = *slot ? &marks->boards.items[*slot - 1] : NULL;
        if (!board || (board->x == x && board->z == z && board->rank == rank))
            return slot;
    }
}

bool vxsi_marks_have(const vxsi_marks *marks, int32_t x, int32_t z, uint32_t rank) {
    const uint32_t number = marks->slots ? *find_slot(marks, x >> VXSI_TILE_SHIFT, z >> VXSI_TILE_SHIFT, rank) : 0;
    return number && marks->boards.items[number - 1].rows[z & WITHIN] >> (x & WITHIN) & 1;
}

static bool grow_slots(const vxs_allocator *allocator, vxsi_marks *marks) {
    const size_t count = marks->slot_count ? 4 * marks->slot_count : 64;
    uint32_t *slots = vxsi_allocate_zeroed(allocator, count, sizeof *slots);
    if (!slots)
        return false;
    vxsi_release(allocator, marks->slots);
    marks->slots = slots;
    marks->slot_count = count;
    for (uint32_t index = 0; index < marks->boards.count; index++) {
        const vxsi_board *board = &marks->boards.items[index];
        *find_slot(marks, board->x, board->z, board->rank) = index + 1;
    }
    return true;
}

bool vxsi_marks_add(const vxs_allocator *allocator, vxsi_marks *marks, int32_t x, int32_t z, uint32_t rank,
                    bool *is_new) {
    if (2 * marks->boards.count >= marks->slot_count && !grow_slots(allocator, marks))
        return false;
    uint32_t *slot = find_slot(marks, x >> VXSI_TILE_SHIFT, z >> VXSI_TILE_SHIFT, rank);
    if (!*slot) {
        if (!vxsi_array_push(allocator, &marks->boards,
                             (vxsi_board){x >> VXSI_TILE_SHIFT, z >> VXSI_TILE_SHIFT, rank, {0}}))
            return false;
        *slot = (uint32_t)marks->boards.count;
    }
    uint32_t *row = &marks->boards.items[*slot - 1].rows[z & WITHIN];
    *is_new = !(*row >> (x & WITHIN) & 1);
    *row |= 1U << (x & WITHIN);
    return true;
}
