// Fits the octree of chunks to the volume and the viewer, and orders the meshes that change.
#include "base/status.h"
#include "mesh/remesher.h"

#include <string.h>

enum { LONG_MOVE = 16 };    ///< Voxels. The levels ignore less, so that a viewer who sways does not make them flicker.
enum { FEW_CHUNKS = 4096 }; ///< A plan that adds more counts them all first.

/// From a point to the cube, along one axis.
static int64_t gap(vxsi_cube cube, const int32_t point[3], int axis) {
    const int64_t inside = (int64_t)point[axis] - cube.at[axis];
    return vxsi_max64(0, vxsi_max64(-inside, inside - vxsi_cube_side(cube)));
}

/// Each level reaches twice as far as the one below. With VXS_DETAIL_MIN its band is at least one of its chunks wide,
/// so chunks that touch differ by one level at most.
bool vxsi_remesher_splits(const vxs_remesher *remesher, vxsi_cube cube) {
    const int64_t detail = remesher->recipe.options.detail;
    if (cube.level == 0 || cube.level == VXSI_TOP_LEVEL || detail == 0)
        return cube.level > 0;
    const int32_t *centre = remesher->centre;
    const int64_t distance = vxsi_max64(gap(cube, centre, 0), vxsi_max64(gap(cube, centre, 1), gap(cube, centre, 2)));
    return distance < detail << (cube.level - 1);
}

static vxsi_steps find_steps(const vxs_remesher *remesher, vxsi_cube cube) {
    vxsi_steps steps = {0};
    const int32_t width = vxsi_cube_side(cube);
    for (int side = 0; remesher->recipe.options.detail && side < VXS_BORDERS; side++) {
        const int32_t offsets[3] = {side % 3 - 1, side / 3 % 3 - 1, side / 9 - 1};
        vxsi_cube next = cube, parent = {.level = cube.level + 1};
        for (int axis = 0; axis < 3; axis++) {
            next.at[axis] += offsets[axis] * width;
            parent.at[axis] = next.at[axis] & -(2 * width);
        }
        steps.sides[side] =
            (int8_t)(vxsi_remesher_splits(remesher, next) ? -1 : !vxsi_remesher_splits(remesher, parent));
    }
    return steps;
}

static void cancel_order(vxs_remesher *remesher, vxsi_chunk_slot *slot) {
    if (slot->ticket)
        vxsi_remesher_queue(remesher, slot)->awaited--;
    slot->ticket = 0;
}

static bool place_order(vxs_remesher *remesher, vxsi_chunk_slot *slot, vxsi_cube cube) {
    vxsi_chunk_queue *queue = remesher->is_early ? &remesher->early : &remesher->swap;
    if (slot->ticket && vxsi_remesher_queue(remesher, slot) == queue)
        return true; // This plan ordered it before it failed.
    const vxsi_chunk_order order = {.cube = cube, .ticket = remesher->last_ticket + 1};
    if (!vxsi_array_push(vxsi_remesher_allocator(remesher), &queue->orders, order))
        return false;
    cancel_order(remesher, slot);
    slot->ticket = ++remesher->last_ticket;
    slot->is_early = remesher->is_early;
    queue->awaited++;
    return true;
}

/// It is a chunk no longer. False if there is no memory.
static bool retire_chunk(vxs_remesher *remesher, vxsi_chunk_slot *slot, vxsi_cube cube) {
    const vxs_chunk_change drop = {{.origin = {cube.at[0], cube.at[1], cube.at[2]}, .level = cube.level},
                                   VXS_CHUNK_DROP};
    if (slot->is_shown && !vxsi_array_push(vxsi_remesher_allocator(remesher), &remesher->staged, drop))
        return false;
    cancel_order(remesher, slot);
    remesher->shown_count -= slot->is_shown;
    remesher->chunk_count -= slot->is_chunk;
    slot->is_shown = slot->is_chunk = false;
    return true;
}

/// Those that are retired stay touched, so that after a failure they can come back.
static bool retire_parts(vxs_remesher *remesher, vxsi_chunk_slot *slot, vxsi_cube cube) {
    for (uint32_t octant = 0; slot->parts && octant < 8; octant++) {
        vxsi_chunk_slot *part = &slot->parts[octant];
        const vxsi_cube inner = vxsi_cube_part(cube, octant);
        slot->is_touched = part->is_touched = true;
        if (!retire_chunk(remesher, part, inner) || !retire_parts(remesher, part, inner))
            return false;
    }
    vxsi_release(vxsi_remesher_allocator(remesher), slot->parts);
    slot->parts = NULL;
    return true;
}

static vxs_status plan_chunk(vxs_remesher *remesher, vxsi_chunk_slot *slot, vxsi_cube cube) {
    const vxsi_steps steps = find_steps(remesher, cube);
    if (slot->is_chunk && !slot->is_touched && memcmp(&steps, &slot->steps, sizeof steps) == 0)
        return VXS_OK;
    if (!retire_parts(remesher, slot, cube))
        return VXS_NO_MEMORY;
    if (!slot->is_chunk && remesher->chunk_count == remesher->room)
        return VXS_TOO_LARGE;
    if (!place_order(remesher, slot, cube))
        return VXS_NO_MEMORY;
    remesher->chunk_count += !slot->is_chunk;
    slot->is_chunk = true;
    slot->steps = steps;
    return VXS_OK;
}

static vxs_status plan_slot(vxs_remesher *remesher, vxsi_chunk_slot *slot, vxsi_cube cube);

static vxs_status plan_parts(vxs_remesher *remesher, vxsi_chunk_slot *slot, vxsi_cube cube) {
    if (!retire_chunk(remesher, slot, cube))
        return VXS_NO_MEMORY;
    if (!slot->parts) {
        if (remesher->chunk_count == remesher->room)
            return VXS_TOO_LARGE;
        slot->parts = vxsi_allocate(vxsi_remesher_allocator(remesher), 8, sizeof *slot->parts);
        if (!slot->parts)
            return VXS_NO_MEMORY;
        for (uint32_t octant = 0; octant < 8; octant++)
            slot->parts[octant] = (vxsi_chunk_slot){.is_touched = true};
    }
    // Past the limit it goes on, as the parts that are left may retire chunks.
    vxs_status worst = VXS_OK;
    for (uint32_t octant = 0; octant < 8 && worst != VXS_NO_MEMORY; octant++) {
        const vxs_status status = plan_slot(remesher, &slot->parts[octant], vxsi_cube_part(cube, octant));
        worst = status == VXS_OK ? worst : status;
    }
    return worst;
}

static vxs_status plan_slot(vxs_remesher *remesher, vxsi_chunk_slot *slot, vxsi_cube cube) {
    if (!slot->is_touched && (slot->is_blank || !remesher->has_moved))
        return VXS_OK;
    if (slot->is_touched)
        slot->is_blank = vxsi_cube_is_blank(remesher->planned, &remesher->recipe, cube);
    vxs_status status;
    if (slot->is_blank)
        status = retire_chunk(remesher, slot, cube) && retire_parts(remesher, slot, cube) ? VXS_OK : VXS_NO_MEMORY;
    else
        status =
            vxsi_remesher_splits(remesher, cube) ? plan_parts(remesher, slot, cube) : plan_chunk(remesher, slot, cube);
    slot->is_touched = status != VXS_OK;
    return status;
}

static int farthest_first(const void *a, const void *b) {
    const vxsi_chunk_order *left = a, *right = b;
    if (left->distance != right->distance)
        return left->distance < right->distance ? 1 : -1;
    return (left->ticket < right->ticket) - (left->ticket > right->ticket);
}

static void sort_queue(vxsi_chunk_queue *queue, const int32_t viewer[3]) {
    for (size_t at = 0; at < queue->orders.count; at++) {
        vxsi_chunk_order *order = &queue->orders.items[at];
        order->distance = 0;
        for (int axis = 0; axis < 3; axis++)
            order->distance += (uint64_t)(gap(order->cube, viewer, axis) * gap(order->cube, viewer, axis));
    }
    vxsi_array_sort(&queue->orders, farthest_first);
}

/// Returns whether the centre has moved.
static bool follow_viewer(vxs_remesher *remesher, bool is_first) {
    bool is_far = is_first;
    for (int axis = 0; axis < 3; axis++)
        is_far |= vxsi_abs64((int64_t)remesher->viewer[axis] - remesher->centre[axis]) >= LONG_MOVE;
    if (is_far)
        memcpy(remesher->centre, remesher->viewer, sizeof remesher->centre);
    return is_far;
}

static vxs_status plan_within_room(vxs_remesher *remesher) {
    vxs_status status;
    do
        status = plan_slot(remesher, &remesher->top, VXSI_TOP_CUBE);
    while (status == VXS_TOO_LARGE && remesher->chunk_count < remesher->room);
    return status;
}

/// A count is far quicker than a plan of all, but slower than that of an ordinary update.
static vxs_status plan_all(vxs_remesher *remesher) {
    const vxs_status status = plan_within_room(remesher);
    if (status != VXS_TOO_LARGE || remesher->room == VXS_CHUNKS_MAX || vxsi_remesher_count(remesher) > VXS_CHUNKS_MAX)
        return status;
    remesher->room = VXS_CHUNKS_MAX;
    return plan_within_room(remesher);
}

vxs_status vxsi_remesher_plan(vxs_remesher *remesher, vxs_error *error) {
    const bool is_first = !remesher->planned;
    vxs_status status = remesher->wanted ? vxsi_remesher_touch(remesher, error) : VXS_OK;
    if (status != VXS_OK)
        return status;
    if (!remesher->is_planning) {
        remesher->is_early = remesher->shown_count == 0 && remesher->early.awaited == 0;
        remesher->room = (size_t)vxsi_min64((int64_t)remesher->chunk_count + FEW_CHUNKS, VXS_CHUNKS_MAX);
    }
    remesher->is_planning = true;
    const bool has_moved = follow_viewer(remesher, is_first);
    remesher->has_moved |= has_moved && remesher->recipe.options.detail;
    status = plan_all(remesher);
    if (status == VXS_TOO_LARGE)
        return vxsi_fail(error, status, "the volume needs more than %d chunks: lower the detail, or set one",
                         VXS_CHUNKS_MAX);
    if (status != VXS_OK)
        return vxsi_fail_plainly(error, status);
    sort_queue(&remesher->swap, remesher->viewer);
    if (remesher->is_early || has_moved)
        sort_queue(&remesher->early, remesher->viewer);
    remesher->is_planning = remesher->has_moved = false;
    return VXS_OK;
}

vxsi_chunk_slot *vxsi_remesher_find(vxs_remesher *remesher, const vxsi_chunk_order *order) {
    vxsi_chunk_slot *slot = &remesher->top;
    const int32_t top = VXSI_TOP_CUBE.at[0];
    for (vxsi_cube cube = VXSI_TOP_CUBE; cube.level-- > order->cube.level && slot->parts;) {
        uint32_t octant = 0;
        for (int axis = 0; axis < 3; axis++)
            octant |= (uint32_t)(((order->cube.at[axis] - top) & vxsi_cube_side(cube)) != 0) << axis;
        slot = &slot->parts[octant];
    }
    return slot->ticket == order->ticket ? slot : NULL;
}

void vxsi_chunk_slot_release(const vxs_allocator *allocator, vxsi_chunk_slot *slot) {
    for (uint32_t octant = 0; slot->parts && octant < 8; octant++)
        vxsi_chunk_slot_release(allocator, &slot->parts[octant]);
    vxsi_release(allocator, slot->parts);
}
