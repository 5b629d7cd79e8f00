// Splits the blocks that a flood comes to into scraps.
#include "base/mix.h"
#include "base/sets.h"
#include "volume/parts.h"

#include <string.h>

enum { SIDE = VXS_VOLUME_REGION };

static uint32_t find_solid(const uint8_t materials[SIDE]) {
    const uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
    uint32_t row = 0;
    for (int first = 0; first < SIDE; first += 8) {
        uint64_t eight;
        memcpy(&eight, materials + first, sizeof eight);
        const uint64_t tops = (((eight & low_bits) + low_bits) | eight) & ~low_bits;
        row |= (uint32_t)((tops >> 7) * 0x0102040810204080 >> 56) << first;
    }
    return row;
}

static void join_rows(vxsi_labels *labels, uint32_t row, uint32_t other) {
    for (uint32_t shared = vxsi_run_starts(labels->rows[row] & labels->rows[other]); shared; shared &= shared - 1) {
        const uint32_t x = (uint32_t)__builtin_ctz(shared);
        vxsi_sets_unite(labels->of_run, vxsi_labels_run(labels, row, x), vxsi_labels_run(labels, other, x));
    }
}

void vxsi_labels_find(vxsi_labels *labels) {
    uint32_t runs = 0;
    for (uint32_t row = 0; row < VXSI_REGION_ROWS; row++) {
        labels->rows[row] = find_solid(labels->materials + row * SIDE);
        labels->first_run[row] = runs;
        for (uint32_t starts = vxsi_run_starts(labels->rows[row]); starts; starts &= starts - 1, runs++)
            labels->of_run[runs] = runs;
        if (row % SIDE)
            join_rows(labels, row, row - 1);
        if (row >= SIDE)
            join_rows(labels, row, row - SIDE);
    }
    labels->count = 0;
    for (uint32_t run = 0; run < runs; run++) // A run's parent comes before it, and so has its label by now.
        labels->of_run[run] = labels->of_run[run] == run ? labels->count++ : labels->of_run[labels->of_run[run]];
}

static void measure_scraps(const vxsi_labels *labels, vxs_coord corner, vxsi_scrap *scraps) {
    for (uint32_t row = 0, run = 0; row < VXSI_REGION_ROWS; row++) {
        const int32_t y = corner.y + (int32_t)(row % SIDE), z = corner.z + (int32_t)(row / SIDE);
        uint32_t starts = vxsi_run_starts(labels->rows[row]), ends = labels->rows[row] & ~(labels->rows[row] >> 1);
        for (; starts; starts &= starts - 1, ends &= ends - 1) {
            const vxsi_range own = {{corner.x + __builtin_ctz(starts), y, z},
                                    {corner.x + __builtin_ctz(ends) + 1, y + 1, z + 1}};
            vxsi_scrap *scrap = &scraps[labels->of_run[run++]];
            if (!scrap->voxels)
                scrap->seed = vxsi_range_extent(own).min;
            scrap->bounds = scrap->voxels ? vxsi_range_join(scrap->bounds, own) : own;
            scrap->voxels += (uint64_t)vxsi_range_side(own, 0);
        }
    }
}

static void note_face(const vxsi_labels *labels, int face, vxsi_flooded *flooded) {
    const uint32_t own = face & 1 ? SIDE - 1 : 0;
    for (uint32_t line = 0; line < SIDE; line++) {
        const uint32_t first_row = face < 2 ? line * SIDE : face < 4 ? line * SIDE + own : own * SIDE + line;
        uint32_t bits = face < 2 ? 0 : labels->rows[first_row];
        for (uint32_t y = 0; face < 2 && y < SIDE; y++)
            bits |= (labels->rows[first_row + y] >> own & 1) << y;
        flooded->faces[face][line] = bits;
        for (; flooded->labels && bits; bits &= bits - 1) {
            const uint32_t bit = (uint32_t)__builtin_ctz(bits);
            const uint32_t run =
                face < 2 ? vxsi_labels_run(labels, first_row + bit, own) : vxsi_labels_run(labels, first_row, bit);
            flooded->labels[face][line * SIDE + bit] = (uint16_t)labels->of_run[run];
        }
    }
}

static bool add_block(vxsi_flood *flood, const vxs_block *block) {
    const uint32_t count = block->is_uniform ? block->voxel.material != 0 : flood->labels.count;
    const size_t first = flood->scraps.count;
    vxsi_flooded flooded = {.block = *block, .first_scrap = (uint32_t)first, .scrap_count = count};
    if (first + count > INT32_MAX || !vxsi_array_reserve(flood->allocator, &flood->blocks, flood->blocks.count + 1) ||
        !vxsi_array_reserve(flood->allocator, &flood->scraps, first + count + 1) ||
        !vxsi_array_reserve(flood->allocator, &flood->parents, first + count + 1) ||
        (count > 1 && !(flooded.labels = vxsi_allocate(flood->allocator, 6, sizeof *flooded.labels))))
        return false;
    vxsi_scrap *scraps = memset(flood->scraps.items + first, 0, count * sizeof *scraps);
    const vxsi_range whole = vxsi_range_of(block->extent);
    if (!block->is_uniform) {
        measure_scraps(&flood->labels, block->extent.min, scraps);
        for (int face = 0; face < 6; face++)
            note_face(&flood->labels, face, &flooded);
    } else if (count) {
        *scraps = (vxsi_scrap){.seed = block->extent.min, .bounds = whole, .voxels = vxsi_range_count(whole)};
        memset(flooded.faces, 0xFF, sizeof flooded.faces);
    }
    for (uint32_t index = 0; index < count; index++) {
        vxsi_scrap *scrap = &scraps[index];
        scrap->block = (uint32_t)flood->blocks.count;
        scrap->lowest = scrap->bounds.min[1];
        for (int axis = 0; axis < 3; axis++)
            scrap->faces |=
                ((scrap->bounds.min[axis] == whole.min[axis]) | (scrap->bounds.max[axis] == whole.max[axis]) << 1)
                << 2 * axis;
        flood->parents.items[first + index] = (uint32_t)(first + index);
    }
    flood->scraps.count = flood->parents.count = first + count;
    flood->blocks.items[flood->blocks.count++] = flooded;
    return true;
}

static uint32_t *find_slot(const vxsi_flood *flood, vxs_coord at) {
    size_t slot = (size_t)vxsi_hash_mix(vxsi_hash_mix((uint32_t)at.x, (uint64_t)(uint32_t)at.y << 32), (uint32_t)at.z);
    for (;; slot++) {
        uint32_t *entry = &flood->slots[slot & (flood->slot_count - 1)];
        if (!*entry || !memcmp(&flood->blocks.items[*entry - 1].block.extent.min, &at, sizeof at))
            return entry;
    }
}

static bool widen_table(vxsi_flood *flood) {
    const size_t count = flood->slot_count ? 4 * flood->slot_count : 64;
    uint32_t *slots = vxsi_allocate_zeroed(flood->allocator, count, sizeof *slots);
    if (!slots)
        return false;
    vxsi_release(flood->allocator, flood->slots);
    flood->slots = slots;
    flood->slot_count = count;
    for (uint32_t index = 0; index < flood->blocks.count; index++)
        *find_slot(flood, flood->blocks.items[index].block.extent.min) = index + 1;
    return true;
}

vxs_status vxsi_flood_load(vxsi_flood *flood, const vxs_block *block, uint32_t *index, vxs_error *error) {
    if (2 * flood->blocks.count >= flood->slot_count && !widen_table(flood))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    uint32_t *slot = find_slot(flood, block->extent.min);
    if (!*slot) {
        if (!block->is_uniform) {
            const vxs_status status =
                vxs_voxels_read(flood->volume, block->extent, flood->labels.materials, NULL, error);
            if (status)
                return status;
            vxsi_labels_find(&flood->labels);
        }
        if (!add_block(flood, block))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
        *slot = (uint32_t)flood->blocks.count;
    }
    *index = *slot - 1;
    return VXS_OK;
}

static bool list_block(void *user, const vxs_block *block) {
    vxsi_flood *flood = user;
    return vxsi_array_push(flood->allocator, &flood->found, *block);
}

vxs_status vxsi_flood_list(vxsi_flood *flood, vxsi_range within, vxs_error *error) {
    const vxs_extent extent = vxsi_range_extent(vxsi_range_overlap(within, vxsi_range_all()));
    flood->found.count = 0;
    if (vxsi_range_is_empty(vxsi_range_of(extent)))
        return VXS_OK;
    const vxs_status status = vxs_volume_visit(flood->volume, &extent, list_block, flood, error);
    return status == VXS_CANCELLED ? vxsi_fail_plainly(error, VXS_NO_MEMORY) : status;
}
