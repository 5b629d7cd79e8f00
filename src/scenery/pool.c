#include "scenery/pool.h"

#include "tract/copy.h"

/// From 16 KiB, in four steps to a doubling.
static size_t class_bytes(uint32_t size_class) {
    return (size_t)(4 + size_class % 4) << (12 + size_class / 4);
}

size_t vxsi_kept_tract_bytes(const vxsi_kept_tract *kept) {
    return class_bytes(kept->size_class);
}

static vxsi_kept_tract *take_spare(vxsi_tract_pool *pool, uint32_t size_class) {
    for (int slot = 0; size_class < VXSI_POOL_CLASSES && slot < VXSI_POOL_SLOTS; slot++) {
        _Atomic(vxsi_kept_tract *) *spare = &pool->spares[size_class][slot];
        vxsi_kept_tract *taken =
            atomic_load_explicit(spare, memory_order_relaxed) ? atomic_exchange(spare, NULL) : NULL;
        if (taken)
            return taken;
    }
    return NULL;
}

static void free_block(vxsi_tract_pool *pool, vxsi_kept_tract *kept) {
    atomic_fetch_sub(&pool->bytes, vxsi_kept_tract_bytes(kept));
    vxsi_release(&pool->allocator, kept);
}

void vxsi_pool_trim(vxsi_tract_pool *pool, uint64_t bytes) {
    for (uint32_t size_class = VXSI_POOL_CLASSES; size_class-- > 0;)
        for (vxsi_kept_tract *spare; atomic_load(&pool->bytes) > bytes && (spare = take_spare(pool, size_class));)
            free_block(pool, spare);
}

vxsi_kept_tract *vxsi_pool_keep(vxsi_tract_pool *pool, const vxs_tract *tract, const vxsi_tract_steps *steps) {
    uint32_t size_class = 0;
    while (class_bytes(size_class) < sizeof(vxsi_kept_tract) + vxsi_tract_bytes(tract))
        size_class++;
    vxsi_kept_tract *kept = take_spare(pool, size_class);
    if (!kept && (kept = take_spare(pool, size_class + 1)))
        size_class++;
    if (!kept) {
        const size_t bytes = class_bytes(size_class);
        vxsi_pool_trim(pool, pool->budget_bytes > bytes ? pool->budget_bytes - bytes : 0);
        kept = vxsi_allocate(&pool->allocator, 1, bytes);
        if (!kept)
            return NULL;
        atomic_fetch_add(&pool->bytes, bytes);
    }
    kept->holders = 1, kept->size_class = size_class, kept->steps = *steps;
    kept->tract = vxsi_tract_copy(tract, kept->room);
    return kept;
}

void vxsi_pool_drop(vxsi_tract_pool *pool, vxsi_kept_tract *kept) {
    if (!kept || --kept->holders > 0)
        return;
    // Only this thread fills slots.
    for (int slot = 0; kept->size_class < VXSI_POOL_CLASSES && slot < VXSI_POOL_SLOTS; slot++) {
        _Atomic(vxsi_kept_tract *) *spare = &pool->spares[kept->size_class][slot];
        if (!atomic_load_explicit(spare, memory_order_relaxed)) {
            atomic_store(spare, kept);
            return;
        }
    }
    free_block(pool, kept);
}
