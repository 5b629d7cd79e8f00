// Hands chunks out as tasks, and their meshes on as changes.
#include "mesh/remesher.h"

#include "base/hash.h"
#include "base/status.h"

#include <math.h>
#include <string.h>

struct vxs_remesh_task {
    vxsi_chunk_order order;
    vxsi_chunk_copy *copy;
    bool is_done;
    vxs_chunk chunk; ///< Its arrays are one block, which it owns.
    uint64_t hash;
};

static void release_mesh(const vxs_allocator *allocator, const vxs_chunk *chunk) {
    vxsi_release(allocator, chunk->quads.quads ? (void *)chunk->quads.quads : (void *)chunk->surface.vertices);
}

static void clear_changes(const vxs_allocator *allocator, vxsi_chunk_changes *changes) {
    for (size_t at = 0; at < changes->count; at++)
        release_mesh(allocator, &changes->items[at].chunk);
    changes->count = 0;
}

static void trade_changes(vxsi_chunk_changes *a, vxsi_chunk_changes *b) {
    const vxsi_chunk_changes held = *a;
    *a = *b;
    *b = held;
}

vxs_status vxs_remesher_create(const vxs_remesh_options *options, vxs_remesher **remesher, vxs_error *error) {
    vxsi_recipe recipe;
    *remesher = NULL;
    vxs_status status = vxsi_recipe_read(options, &recipe, error);
    if (status != VXS_OK)
        return status;
    vxs_remesher *made = vxsi_allocate(&recipe.options.allocator, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_remesher){.recipe = recipe};
    status = vxs_mesher_create(&recipe.options.allocator, &made->mesher, error);
    if (status == VXS_OK)
        *remesher = made;
    else
        vxs_remesher_destroy(made);
    return status;
}

void vxs_remesher_destroy(vxs_remesher *remesher) {
    if (!remesher)
        return;
    const vxs_allocator allocator = *vxsi_remesher_allocator(remesher);
    vxsi_chunk_changes *lists[] = {&remesher->staged, &remesher->ready, &remesher->collected};
    for (int at = 0; at < 3; at++) {
        clear_changes(&allocator, lists[at]);
        vxsi_release(&allocator, lists[at]->items);
    }
    vxsi_chunk_slot_release(&allocator, &remesher->top);
    vxsi_release(&allocator, remesher->swap.orders.items);
    vxsi_release(&allocator, remesher->early.orders.items);
    vxs_volume_destroy(remesher->wanted);
    vxs_volume_destroy(remesher->planned);
    vxs_mesher_destroy(remesher->mesher);
    vxsi_release(&allocator, remesher);
}

vxs_status vxs_remesher_update(vxs_remesher *remesher, const vxs_volume *volume, vxs_point viewer, vxs_error *error) {
    const double at[3] = {viewer.x, viewer.y, viewer.z}, farthest = 1 << 30;
    if (!isfinite(at[0]) || !isfinite(at[1]) || !isfinite(at[2]))
        return vxsi_fail(error, VXS_INVALID, "the viewer's position is not a number");
    vxs_volume *copy;
    const vxs_status status = vxs_volume_copy(volume, &copy, error);
    if (status != VXS_OK)
        return status;
    vxs_volume_destroy(remesher->wanted);
    remesher->wanted = copy;
    for (int axis = 0; axis < 3; axis++)
        remesher->viewer[axis] = (int32_t)floor(fmax(-farthest, fmin(at[axis], farthest)));
    return VXS_OK;
}

/// Makes the staged changes ready, if their swap is whole. False if there is no memory.
static bool end_swap(vxs_remesher *remesher) {
    vxsi_chunk_changes *staged = &remesher->staged, *ready = &remesher->ready;
    if (remesher->is_planning || remesher->swap.awaited)
        return true;
    if (ready->count == 0)
        trade_changes(ready, staged);
    else if (!vxsi_array_append(vxsi_remesher_allocator(remesher), ready, staged->items, staged->count))
        return false;
    staged->count = 0;
    return true;
}

/// Whether all that the last update asked for is meshed.
static bool is_idle(const vxs_remesher *remesher) {
    return !remesher->wanted && !remesher->is_planning && !remesher->swap.awaited && !remesher->early.awaited;
}

/// Drops stale orders until the last is a live one, and returns its slot. NULL if there is none.
static const vxsi_chunk_slot *peek(vxs_remesher *remesher, vxsi_chunk_queue *queue) {
    for (; queue->orders.count; queue->orders.count--) {
        const vxsi_chunk_slot *slot = vxsi_remesher_find(remesher, &queue->orders.items[queue->orders.count - 1]);
        if (slot)
            return slot;
    }
    return NULL;
}

static vxs_status plan_if_due(vxs_remesher *remesher, vxs_error *error) {
    if (!end_swap(remesher))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    const bool is_due = remesher->is_planning || (remesher->wanted && !remesher->swap.awaited);
    return is_due ? vxsi_remesher_plan(remesher, error) : VXS_OK;
}

vxs_status vxs_remesher_take(vxs_remesher *remesher, vxs_remesh_task **task, vxs_error *error) {
    *task = NULL;
    vxs_status status = plan_if_due(remesher, error);
    if (status != VXS_OK)
        return status;
    const vxsi_chunk_slot *slot = peek(remesher, &remesher->swap);
    slot = slot ? slot : peek(remesher, &remesher->early);
    if (!slot)
        return VXS_OK;
    vxsi_chunk_queue *queue = vxsi_remesher_queue(remesher, slot);
    vxs_remesh_task *made = vxsi_allocate(vxsi_remesher_allocator(remesher), 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_remesh_task){.order = queue->orders.items[queue->orders.count - 1]};
    status =
        vxsi_chunk_copy_make(remesher->planned, &remesher->recipe, made->order.cube, &slot->steps, &made->copy, error);
    if (status != VXS_OK) {
        vxsi_release(vxsi_remesher_allocator(remesher), made);
        return status;
    }
    queue->orders.count--;
    *task = made;
    return VXS_OK;
}

/// Copies the mesher's arrays into the task. False if there is no memory.
static bool keep_mesh(vxs_remesh_task *task, vxs_chunk chunk) {
    const size_t first = chunk.quads.count * sizeof(vxs_quad) + chunk.surface.vertex_count * sizeof(vxs_vertex);
    const size_t size = first + chunk.surface.index_count * sizeof(uint32_t);
    uint8_t *block = vxsi_allocate(&task->copy->recipe.options.allocator, size, 1);
    if (!block)
        return false;
    if (chunk.quads.count) {
        chunk.quads.quads = memcpy(block, chunk.quads.quads, first);
    } else {
        chunk.surface.vertices = memcpy(block, chunk.surface.vertices, first);
        chunk.surface.indices = memcpy(block + first, chunk.surface.indices, size - first);
    }
    task->chunk = chunk;
    task->hash = XXH3_64bits(block, size) + chunk.quads.opaque_count + chunk.surface.opaque_index_count;
    return true;
}

vxs_status vxs_remesh_task_run(vxs_remesh_task *task, vxs_mesher *mesher, vxs_error *error) {
    if (task->is_done)
        return VXS_OK;
    vxs_chunk chunk;
    const vxs_status status = vxsi_chunk_mesh(task->copy, mesher, &chunk, error);
    if (status != VXS_OK)
        return status;
    if (vxsi_chunk_is_empty(&chunk))
        task->chunk = (vxs_chunk){.origin = chunk.origin, .level = chunk.level};
    else if (!keep_mesh(task, chunk))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    task->is_done = true;
    return VXS_OK;
}

/// Passes the task's mesh on, unless it is the one that is shown. False if there is no memory.
static bool accept(vxs_remesher *remesher, vxsi_chunk_slot *slot, vxs_remesh_task *task) {
    const bool is_shown = !vxsi_chunk_is_empty(&task->chunk);
    if (is_shown != slot->is_shown || (is_shown && task->hash != slot->hash)) {
        const uint32_t action = !is_shown ? VXS_CHUNK_DROP : slot->is_shown ? VXS_CHUNK_REPLACE : VXS_CHUNK_ADD;
        vxsi_chunk_changes *changes = slot->is_early ? &remesher->ready : &remesher->staged;
        if (!vxsi_array_push(vxsi_remesher_allocator(remesher), changes, (vxs_chunk_change){task->chunk, action}))
            return false;
        task->chunk = (vxs_chunk){0};
    }
    remesher->shown_count = remesher->shown_count + is_shown - slot->is_shown;
    vxsi_remesher_queue(remesher, slot)->awaited--;
    slot->is_shown = is_shown;
    slot->hash = task->hash;
    slot->ticket = 0;
    return true;
}

/// False if the chunk must be handed out again.
static bool finish(vxs_remesher *remesher, vxs_remesh_task *task) {
    const vxs_allocator *allocator = vxsi_remesher_allocator(remesher);
    vxsi_chunk_slot *slot = vxsi_remesher_find(remesher, &task->order);
    const bool is_over = !slot || (task->is_done && accept(remesher, slot, task));
    if (!is_over) {
        // No plan adds to a queue that has a task out, so the order's place is still free.
        vxsi_chunk_queue *queue = vxsi_remesher_queue(remesher, slot);
        queue->orders.items[queue->orders.count++] = task->order;
    }
    release_mesh(allocator, &task->chunk);
    vxsi_release(allocator, task->copy);
    vxsi_release(allocator, task);
    return is_over;
}

void vxs_remesher_finish(vxs_remesher *remesher, vxs_remesh_task *task) {
    if (task)
        finish(remesher, task);
}

vxs_status vxs_remesher_work(vxs_remesher *remesher, uint32_t most, vxs_time_left *has_time, void *user,
                             vxs_error *error) {
    for (uint32_t done = 0; done == 0 || (done != most && (!has_time || has_time(user))); done++) {
        vxs_remesh_task *task;
        vxs_status status = vxs_remesher_take(remesher, &task, error);
        if (status != VXS_OK)
            return status;
        if (!task)
            break;
        status = vxs_remesh_task_run(task, remesher->mesher, error);
        if (!finish(remesher, task))
            return status != VXS_OK ? status : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    }
    return is_idle(remesher) ? VXS_OK : VXS_IN_PROGRESS;
}

vxs_chunk_changes vxs_remesher_collect(vxs_remesher *remesher) {
    // Without the memory to end the swap now, it ends in the next call, when nothing is ready before it.
    const bool has_all = end_swap(remesher);
    clear_changes(vxsi_remesher_allocator(remesher), &remesher->collected);
    trade_changes(&remesher->collected, &remesher->ready);
    return (vxs_chunk_changes){remesher->collected.items, (uint32_t)remesher->collected.count,
                               has_all && is_idle(remesher)};
}
