#include "nav/shore.h"

#include "instance/tile.h"
#include "world/bounds.h"

/// One worker's scratch memory.
typedef struct raft {
    vxsi_columns before, after;
    vxsi_encoder encoder;
} raft;

static void release_raft(const vxs_allocator *allocator, raft *self) {
    vxsi_columns_release(allocator, &self->before);
    vxsi_columns_release(allocator, &self->after);
    vxsi_encoder_release(allocator, &self->encoder);
}

/// Writes a column's solids, and its deep water as ground, unless that hangs in the air for a body to fall through.
/// Returns their end.
static vxsi_span *float_column(const vxsi_span *span, const vxsi_span *end, int32_t depth, vxsi_span *first,
                               bool *is_deep) {
    vxsi_span *next = first;
    for (; span < end; span++) {
        if (vxsi_traits_layer(span->traits) != VXS_LAYER_WATER) {
            *next++ = *span;
        } else if (span->top - depth > span->bottom && next > first && next[-1].top == span->bottom) {
            const int32_t bottom = vxsi_traits_is_ground(next[-1].traits) ? (--next)->bottom : span->bottom;
            *next++ = (vxsi_span){bottom, span->top - depth,
                                  vxsi_traits_make(vxsi_traits_material(span->traits), VXSI_SLOPE_MASK, 0)};
            *is_deep = true;
        }
    }
    return next;
}

/// Encodes the copy of the raft's columns. `copy` gets no image if there is no deep water. False if there is no memory.
static bool float_columns(const vxs_graph *graph, raft *self, vxsi_region *copy) {
    const vxsi_columns *before = &self->before;
    vxsi_columns *after = &self->after;
    if (!vxsi_columns_reset(&graph->allocator, after, before->shift) ||
        !vxsi_array_reserve(&graph->allocator, &after->spans, before->spans.count + 1))
        return false;
    bool is_deep = false;
    after->starts.items[0] = 0;
    for (size_t cell = 0; cell + 1 < before->starts.count; cell++) {
        const vxsi_span *end = float_column(vxsi_columns_at(before, cell), vxsi_columns_at(before, cell + 1),
                                            graph->float_depth, vxsi_columns_at(after, cell), &is_deep);
        after->spans.count = after->starts.items[cell + 1] = (uint32_t)(end - after->spans.items);
    }
    return !is_deep || vxsi_region_encode(&graph->allocator, &graph->view.grid, &self->encoder, after, copy) == VXS_OK;
}

typedef struct floating {
    const vxs_graph *graph;
    raft *rafts; // By worker.
} floating;

static vxs_status float_region(void *data, uint32_t index, uint32_t worker) {
    const floating *work = data;
    const vxs_graph *graph = work->graph;
    const vxsi_region *region = &graph->world->regions[index];
    raft *own = &work->rafts[worker];
    if (!vxsi_image_bounds(region->image, graph->view.grid.region_shift)->water)
        return VXS_OK;
    graph->shores[index] = (vxsi_region){.x = region->x, .z = region->z};
    return vxsi_region_decode(&graph->allocator, &graph->view.grid, region, &own->before) == VXS_OK &&
                   float_columns(graph, own, &graph->shores[index])
               ? VXS_OK
               : VXS_NO_MEMORY;
}

static bool turn_view(vxs_graph *graph) {
    const vxs_world *world = graph->world;
    vxsi_extent places = VXSI_NO_EXTENT;
    for (uint32_t index = 0; index < world->region_count; index++)
        vxsi_extent_include(&places, world->regions[index].x, world->regions[index].z);
    if (!vxsi_table_make(&graph->allocator, places, world->region_count, &graph->shore_table))
        return false;
    graph->memory_bytes += vxsi_table_bytes(&graph->shore_table);
    for (uint32_t index = 0; index < world->region_count; index++) {
        const vxsi_region *region = graph->shores[index].image ? &graph->shores[index] : &world->regions[index];
        vxsi_table_add(&graph->shore_table, region->x, region->z, region->image);
        graph->memory_bytes += graph->shores[index].image_bytes;
        graph->has_deep_water |= graph->shores[index].image != NULL;
    }
    graph->view.regions = graph->shore_table;
    graph->view.guide = (vxsi_guide){0};
    return true;
}

vxs_status vxsi_shores_make(vxs_graph *graph, const vxs_runtime *runtime, vxsi_stage stage) {
    const uint32_t regions = graph->world->region_count;
    graph->shores = vxsi_graph_allocate(graph, regions, sizeof *graph->shores);
    if (!graph->shores)
        return VXS_NO_MEMORY;
    memset(graph->shores, 0, regions * sizeof *graph->shores);
    floating work = {graph, vxsi_allocate_zeroed(&graph->allocator, runtime->jobs.workers, sizeof(raft))};
    const vxs_status status = work.rafts ? vxsi_run_tasks(runtime, float_region, &work, regions, stage) : VXS_NO_MEMORY;
    for (uint32_t worker = 0; work.rafts && worker < runtime->jobs.workers; worker++)
        release_raft(&graph->allocator, &work.rafts[worker]);
    vxsi_release(&graph->allocator, work.rafts);
    return status != VXS_OK || turn_view(graph) ? status : VXS_NO_MEMORY;
}

/// NULL if there is no memory.
static const vxsi_shore *make_shore(const vxs_graph *graph, const vxsi_overlay *overlay, const vxsi_change *source,
                                    raft *own) {
    vxsi_view real = graph->world->view;
    real.overlay = overlay;
    vxsi_region copy = {.x = source->x, .z = source->z};
    if (source->image && vxsi_image_bounds(source->image, VXSI_TILE_SHIFT)->water &&
        (vxsi_tile_decode(&graph->allocator, &real, vxsi_square_cells(source->x, source->z, VXSI_TILE_SHIFT),
                          &own->before) != VXS_OK ||
         !float_columns(graph, own, &copy)))
        return NULL;
    vxsi_shore *shore = vxsi_allocate(&graph->allocator, 1, sizeof *shore);
    if (!shore) {
        vxsi_release(&graph->allocator, copy.image);
        return NULL;
    }
    // Other threads may be counting the source's holders, so that field is left out.
    memcpy(&shore->change, source, offsetof(vxsi_change, count));
    shore->change.count = (vxsi_count){1};
    shore->change.bytes = sizeof *shore + copy.image_bytes;
    shore->change.image = copy.image ? copy.image : source->image;
    shore->source = source;
    vxsi_count_hold(&source->count);
    return shore;
}

bool vxsi_shores_follow(const vxs_graph *graph, const vxsi_overlay *overlay, const vxsi_map *old, vxsi_map *shores) {
    const vxsi_table *tiles = &overlay->tiles.table;
    raft own = {0};
    bool has_memory = vxsi_map_reserve(&graph->allocator, shores, overlay->tiles.count);
    for (const vxsi_slot *slot = tiles->slots; slot <= tiles->slots + tiles->mask && has_memory; slot++) {
        const vxsi_change *source = slot->value;
        if (!source)
            continue;
        const vxsi_shore *shore = vxsi_table_find(&old->table, source->x, source->z);
        if (shore && shore->source == source)
            vxsi_count_hold(&shore->change.count);
        else
            shore = make_shore(graph, overlay, source, &own);
        has_memory = shore != NULL;
        if (shore)
            vxsi_map_set(shores, source->x, source->z, shore);
    }
    release_raft(&graph->allocator, &own);
    return has_memory;
}

void vxsi_shores_release(const vxs_graph *graph, vxsi_map *shores) {
    for (const vxsi_slot *slot = shores->table.slots; slot <= shores->table.slots + shores->table.mask; slot++) {
        const vxsi_shore *shore = slot->value;
        if (!shore || !vxsi_count_drop(&shore->change.count))
            continue;
        if (shore->change.image != shore->source->image)
            vxsi_release(&graph->allocator, (void *)shore->change.image);
        vxsi_tile_release(&graph->world->allocator, (const vxsi_changed_tile *)shore->source);
        vxsi_release(&graph->allocator, (void *)shore);
    }
    vxsi_map_release(&graph->allocator, shores);
}
