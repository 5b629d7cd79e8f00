// All parts at an edit are flooded together, so the small ones are whole before a large one has gone far.
#include "volume/parts.h"

#include "base/options.h"
#include "base/sets.h"

static vxsi_scrap *find_part(const vxsi_flood *flood, uint32_t scrap) {
    return &flood->scraps.items[vxsi_set_root(flood->parents.items, scrap)];
}

static bool is_grounded(const vxsi_flood *flood, const vxsi_scrap *part) {
    return flood->anchor == VXS_ANCHOR_GROUND && part->bounds.min[1] <= flood->ground;
}

/// The way to the ground is sought lowest first, and any other breadth first.
static bool reach(vxsi_flood *flood, uint32_t index) {
    vxsi_scrap *scrap = &flood->scraps.items[index];
    if (scrap->is_reached)
        return true;
    if (!vxsi_array_reserve(flood->allocator, &flood->queue, flood->queue.count + 1))
        return false;
    const uint32_t rank =
        flood->anchor == VXS_ANCHOR_GROUND ? (uint32_t)(scrap->lowest + VXS_VOLUME_REACH) : flood->reached++;
    vxsi_heap_push(&flood->queue, (uint64_t)rank << 32 | index);
    scrap->is_reached = true;
    scrap->waiting = 1;
    flood->open_parts++;
    return true;
}

static void unite(vxsi_flood *flood, uint32_t scrap, uint32_t other) {
    vxsi_scrap *a = find_part(flood, scrap), *b = find_part(flood, other);
    if (a == b)
        return;
    vxsi_scrap *first = a < b ? a : b;
    first->waiting = a->waiting + b->waiting;
    first->seed = vxsi_coord_precedes(a->seed, b->seed) ? a->seed : b->seed;
    first->bounds = vxsi_range_join(a->bounds, b->bounds);
    first->voxels = a->voxels + b->voxels;
    vxsi_sets_unite(flood->parents.items, scrap, other);
    flood->open_parts--;
}

static uint32_t find_scrap(const vxsi_flooded *block, int face, uint32_t spot) {
    return block->first_scrap + (block->labels ? block->labels[face][spot] : 0);
}

/// A large block is solid all over, so its faces match those of any neighbour.
static bool cross_face(vxsi_flood *flood, uint32_t scrap, int face, const vxsi_flooded *beyond) {
    const vxsi_flooded *own = &flood->blocks.items[flood->scraps.items[scrap].block];
    for (uint32_t line = 0; line < VXS_VOLUME_REGION; line++) {
        uint32_t starts = vxsi_run_starts(own->faces[face][line] & beyond->faces[face ^ 1][line]);
        for (; starts; starts &= starts - 1) {
            const uint32_t spot = line * VXS_VOLUME_REGION + (uint32_t)__builtin_ctz(starts);
            if (find_scrap(own, face, spot) != scrap)
                continue;
            const uint32_t other = find_scrap(beyond, face ^ 1, spot);
            if (!reach(flood, other))
                return false;
            unite(flood, scrap, other);
        }
    }
    return true;
}

static vxs_status spread(vxsi_flood *flood, uint32_t scrap, vxs_error *error) {
    static const int downward_first[6] = {2, 0, 1, 4, 5, 3};
    for (int turn = 0; turn < 6; turn++) {
        const int face = downward_first[turn], axis = face / 2;
        if (!(flood->scraps.items[scrap].faces >> face & 1))
            continue;
        vxsi_range beyond = vxsi_range_of(flood->blocks.items[flood->scraps.items[scrap].block].block.extent);
        beyond.min[axis] = face & 1 ? beyond.max[axis] : beyond.min[axis] - 1;
        beyond.max[axis] = beyond.min[axis] + 1;
        vxs_status status = vxsi_flood_list(flood, beyond, error);
        for (size_t index = 0; !status && index < flood->found.count; index++) {
            if (is_grounded(flood, find_part(flood, scrap)))
                return VXS_OK;
            uint32_t block = 0;
            status = vxsi_flood_load(flood, &flood->found.items[index], &block, error);
            if (!status && !cross_face(flood, scrap, face, &flood->blocks.items[block]))
                status = vxsi_fail_plainly(error, VXS_NO_MEMORY);
        }
        if (status)
            return status;
    }
    return VXS_OK;
}

/// `block` has just been loaded.
static bool reach_start(vxsi_flood *flood, const vxsi_flooded *block) {
    if (block->block.is_uniform)
        return !block->scrap_count || reach(flood, block->first_scrap);
    const vxs_coord corner = block->block.extent.min;
    const vxsi_range start = vxsi_range_overlap(flood->start, vxsi_range_of(block->block.extent));
    const uint32_t columns = UINT32_MAX >> (32 - vxsi_range_side(start, 0)) << (start.min[0] - corner.x);
    for (int32_t z = start.min[2]; z < start.max[2]; z++) {
        for (int32_t y = start.min[1]; y < start.max[1]; y++) {
            const uint32_t row = (uint32_t)((z - corner.z) * VXS_VOLUME_REGION + y - corner.y);
            for (uint32_t starts = vxsi_run_starts(flood->labels.rows[row] & columns); starts; starts &= starts - 1) {
                const uint32_t run = vxsi_labels_run(&flood->labels, row, (uint32_t)__builtin_ctz(starts));
                if (!reach(flood, block->first_scrap + flood->labels.of_run[run]))
                    return false;
            }
        }
    }
    return true;
}

static vxs_status follow_parts(vxsi_flood *flood, vxs_error *error) {
    while (flood->queue.count) {
        const uint32_t scrap = (uint32_t)vxsi_heap_pop(&flood->queue);
        vxsi_scrap *part = find_part(flood, scrap);
        if (flood->anchor == VXS_ANCHOR_LARGEST && flood->open_parts == 1 && part->voxels > flood->largest_whole)
            break;
        if (is_grounded(flood, part))
            continue;
        const vxs_status status = spread(flood, scrap, error);
        if (status)
            return status;
        part = find_part(flood, scrap);
        if (!--part->waiting) {
            flood->open_parts--;
            flood->largest_whole = part->voxels > flood->largest_whole ? part->voxels : flood->largest_whole;
        }
    }
    return VXS_OK;
}

vxs_status vxsi_flood_run(const vxs_volume *volume, vxsi_range start, uint32_t anchor, int32_t ground,
                          vxsi_flood **flood, vxs_error *error) {
    vxsi_flood *made = *flood = vxsi_allocate_zeroed(vxsi_reshape_allocator(volume), 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    made->volume = volume;
    made->allocator = vxsi_reshape_allocator(volume);
    made->anchor = anchor;
    made->ground = ground;
    made->start = start;
    vxs_status status = vxsi_flood_list(made, start, error);
    for (size_t index = 0; !status && index < made->found.count; index++) {
        uint32_t block = 0;
        status = vxsi_flood_load(made, &made->found.items[index], &block, error);
        if (!status && !reach_start(made, &made->blocks.items[block]))
            status = vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    return status ? status : follow_parts(made, error);
}

void vxsi_flood_destroy(vxsi_flood *flood) {
    if (!flood)
        return;
    for (size_t index = 0; index < flood->blocks.count; index++)
        vxsi_release(flood->allocator, flood->blocks.items[index].labels);
    vxsi_release(flood->allocator, flood->blocks.items);
    vxsi_release(flood->allocator, flood->scraps.items);
    vxsi_release(flood->allocator, flood->parents.items);
    vxsi_release(flood->allocator, flood->found.items);
    vxsi_release(flood->allocator, flood->slots);
    vxsi_release(flood->allocator, flood->queue.items);
    vxsi_release(flood->allocator, flood);
}

static int compare_parts(const void *first, const void *second) {
    const vxsi_scrap *a = first, *b = second;
    if (a->voxels != b->voxels)
        return a->voxels > b->voxels ? -1 : 1;
    return vxsi_coord_precedes(b->seed, a->seed) - vxsi_coord_precedes(a->seed, b->seed);
}

/// It sorts the flood's scraps, which are of no more use then.
static uint32_t give_parts(vxsi_flood *flood, vxs_loose_part *parts, uint32_t capacity) {
    const size_t scrap_count = flood->scraps.count;
    vxsi_scrap *scraps = flood->scraps.items;
    flood->scraps.count = 0;
    for (size_t index = 0; index < scrap_count; index++)
        if (scraps[index].is_reached && flood->parents.items[index] == index && !is_grounded(flood, &scraps[index]))
            scraps[flood->scraps.count++] = scraps[index];
    vxsi_array_sort(&flood->scraps, compare_parts);
    uint32_t count = 0;
    for (size_t index = flood->anchor == VXS_ANCHOR_LARGEST; index < flood->scraps.count; index++, count++)
        if (count < capacity)
            parts[count] =
                (vxs_loose_part){scraps[index].seed, vxsi_range_extent(scraps[index].bounds), scraps[index].voxels};
    return count;
}

vxs_status vxs_volume_find_loose(const vxs_volume *volume, const vxs_loose_options *options, vxs_loose_part *parts,
                                 uint32_t capacity, uint32_t *count, vxs_error *error) {
    *count = 0;
    vxs_loose_options known = {0};
    if (!vxsi_options_read(&known, sizeof known, options))
        return vxsi_fail(error, VXS_INVALID, "set the options' size to sizeof(vxs_loose_options)");
    if (known.anchor > VXS_ANCHOR_NONE)
        return vxsi_fail(error, VXS_INVALID, "%u is no vxs_anchor", known.anchor);
    const vxsi_range edited = vxsi_range_of(known.edited);
    vxs_status status = vxsi_range_check(edited, "that was edited", error);
    if (status)
        return status;
    vxsi_flood *flood = NULL;
    status = vxsi_flood_run(volume, vxsi_range_is_given(edited) ? vxsi_range_grow(edited, 1) : vxsi_range_all(),
                            known.anchor, known.ground, &flood, error);
    if (!status)
        *count = give_parts(flood, parts, capacity);
    vxsi_flood_destroy(flood);
    return status;
}
