#include "world/stream_store.h"

#include "base/status.h"

static vxsi_region list_entry(const void *head, uint32_t index) {
    return vxsi_head_entry(head, index).region;
}

static bool make_frame(vxsi_store *store, const vxsi_head *head) {
    const vxs_allocator *allocator = &store->allocator;
    size_t unloaded_bytes = 0;
    store->unloaded = vxsi_unloaded_image_make(allocator, &head->grid, &unloaded_bytes);
    vxs_world *frame = store->frame;
    if (!store->unloaded || !vxsi_world_sum_up(frame, head->region_count, list_entry, head))
        return false;
    vxsi_release(allocator, frame->regions);
    frame->regions = NULL;
    vxsi_extent extent = VXSI_NO_EXTENT;
    for (uint32_t index = 0; index < frame->place_count; index++)
        vxsi_extent_include(&extent, frame->places[index].x, frame->places[index].z);
    if (!vxsi_table_make(allocator, extent, frame->place_count, &frame->view.regions))
        return false;
    for (uint32_t index = 0; index < frame->place_count; index++)
        vxsi_table_add(&frame->view.regions, frame->places[index].x, frame->places[index].z, store->unloaded);
    store->own_bytes =
        sizeof *store + unloaded_bytes + (size_t)frame->info.memory_bytes + vxsi_table_bytes(&frame->view.regions);
    return true;
}

vxs_status vxsi_store_create(const vxs_allocator *allocator, const vxsi_head *head, vxsi_store **store,
                             vxs_error *error) {
    *store = vxsi_allocate(allocator, 1, sizeof **store);
    if (!*store)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    **store = (vxsi_store){.count = {1}, .allocator = *allocator};
    const vxs_status status = vxsi_head_make_world(allocator, head, 0, &(*store)->frame, error);
    return status != VXS_OK || make_frame(*store, head) ? status : vxsi_fail_plainly(error, VXS_NO_MEMORY);
}

void vxsi_store_release(vxsi_store *store) {
    if (!store || !vxsi_count_drop(&store->count))
        return;
    const vxs_allocator allocator = store->allocator;
    vxs_world_destroy(store->frame);
    vxsi_release(&allocator, store->unloaded);
    vxsi_release(&allocator, store);
}

static void lend(vxsi_store *store, size_t bytes) {
    __atomic_fetch_add(&store->lent_bytes, bytes, __ATOMIC_RELAXED);
}

/// Called once they are free, so that the budget also holds in between.
static void take_back(vxsi_store *store, size_t bytes) {
    __atomic_fetch_sub(&store->lent_bytes, bytes, __ATOMIC_RELEASE);
}

vxsi_resident *vxsi_resident_create(vxsi_store *store, uint32_t index, const vxsi_region *region) {
    vxsi_resident *resident = vxsi_allocate(&store->allocator, 1, sizeof *resident);
    if (!resident)
        return NULL;
    *resident = (vxsi_resident){{1}, index, *region};
    lend(store, (size_t)vxsi_resident_bytes(region->image_bytes));
    return resident;
}

void vxsi_resident_release(vxsi_store *store, vxsi_resident *resident) {
    if (!resident || !vxsi_count_drop(&resident->count))
        return;
    const size_t bytes = (size_t)vxsi_resident_bytes(resident->region.image_bytes);
    vxsi_release(&store->allocator, resident->region.image);
    vxsi_release(&store->allocator, resident);
    take_back(store, bytes);
}

/// One block holds a partial world, its regions and its residents.
static uint64_t block_bytes(uint32_t count) {
    return sizeof(vxsi_partial) + (uint64_t)count * (sizeof(vxsi_region) + sizeof(vxsi_resident *));
}

uint64_t vxsi_partial_most_bytes(uint32_t count) {
    return block_bytes(count) + vxsi_table_most_bytes(count);
}

static void dispose_partial(vxs_world *world) {
    vxsi_partial *partial = (vxsi_partial *)world;
    vxsi_store *store = partial->store;
    const size_t bytes = partial->bytes;
    for (uint32_t index = 0; index < world->region_count; index++)
        vxsi_resident_release(store, partial->residents[index]);
    vxsi_release(&store->allocator, world->view.regions.slots);
    vxsi_release(&store->allocator, partial);
    take_back(store, bytes);
    vxsi_store_release(store);
}

vxsi_partial *vxsi_partial_create(vxsi_store *store, vxsi_resident *const *residents, uint32_t count) {
    const size_t size = (size_t)block_bytes(count);
    vxsi_partial *partial = vxsi_allocate(&store->allocator, size, 1);
    if (!partial)
        return NULL;
    vxsi_region *regions = (vxsi_region *)(partial + 1);
    *partial = (vxsi_partial){*store->frame, store, (vxsi_resident **)(regions + count), size};
    vxs_world *world = &partial->world;
    world->dispose = dispose_partial;
    world->regions = regions;
    world->region_count = count;
    world->info.memory_bytes = store->own_bytes + size + count * sizeof(vxsi_resident);
    if (count < world->place_count) {
        world->view.unloaded = store->unloaded;
        world->view.existing = &store->frame->view.regions;
    }
    for (uint32_t index = 0; index < count; index++)
        regions[index] = residents[index]->region;
    if (!vxsi_world_index(world)) {
        vxsi_release(&store->allocator, partial);
        return NULL;
    }
    for (uint32_t index = 0; index < count; index++) {
        partial->residents[index] = residents[index];
        vxsi_count_hold(&residents[index]->count);
    }
    vxsi_count_hold(&store->count);
    partial->bytes += vxsi_table_bytes(&world->view.regions);
    lend(store, partial->bytes);
    return partial;
}
