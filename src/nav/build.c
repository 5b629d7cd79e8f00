// Building a graph: each region is covered alone, then linked to its neighbours, and the parts are joined in order.
#include "base/jobs.h"
#include "base/status.h"
#include "nav/cover.h"

enum { RECT_LIMIT = 1 << 28, PORTAL_LIMIT = 1 << 30 };

// Wider windows spend less on their margins, and narrower ones stay in the cache.
enum { WINDOW_SIDE = 4 * VXSI_TILE_SIDE };

typedef struct part {
    vxsi_cover cover;
    uint32_t first_rect, rects; // In the graph.
} part;

typedef struct build {
    const vxs_world *world;
    vxs_graph *graph;
    part *parts;          // By region.
    vxsi_window *windows; // By worker.
} build;

static vxs_status cover_region(void *data, uint32_t index, uint32_t worker) {
    const build *work = data;
    const vxsi_extent cells = work->world->regions[index].cells;
    // Copies, as their neighbours in memory are being written by other workers.
    vxsi_window window = work->windows[worker];
    vxsi_cover cover = {0};
    bool has_memory = true;
    for (int32_t z = cells.min_z & -VXSI_TILE_SIDE; z <= cells.max_z; z += WINDOW_SIDE) {
        for (int32_t x = cells.min_x & -VXSI_TILE_SIDE; x <= cells.max_x && has_memory; x += WINDOW_SIDE) {
            const vxsi_extent tiles = {.min_x = x,
                                       .min_z = z,
                                       .max_x = vxsi_min(x + WINDOW_SIDE - 1, cells.max_x | (VXSI_TILE_SIDE - 1)),
                                       .max_z = vxsi_min(z + WINDOW_SIDE - 1, cells.max_z | (VXSI_TILE_SIDE - 1))};
            has_memory = vxsi_window_fill(&window, work->graph, tiles) &&
                         vxsi_cover_window(&work->graph->allocator, &window, &cover);
        }
    }
    work->windows[worker] = window;
    work->parts[index].cover = cover;
    return has_memory ? VXS_OK : VXS_NO_MEMORY;
}

static void add_part(vxs_graph *graph, part *from) {
    from->first_rect = graph->rect_count;
    from->rects = (uint32_t)from->cover.rects.count;
    for (size_t index = 0; index < from->cover.tiles.count; index++) {
        vxsi_tile *tile = &graph->tiles[graph->tile_count++];
        *tile = from->cover.tiles.items[index];
        tile->first_rect += from->first_rect;
        vxsi_table_add(&graph->tile_table, tile->x, tile->z, tile);
    }
    for (uint32_t index = 0; index < from->rects; index++) {
        vxsi_rect rect = from->cover.rects.items[index];
        graph->boxes[graph->rect_count] = vxsi_box_pack(
            rect.corner[0], rect.corner[1], rect.corner[0] + rect.size[0] - 1, rect.corner[1] + rect.size[1] - 1);
        graph->rects[graph->rect_count++] = rect;
    }
}

static vxs_status join_rects(const build *work) {
    vxs_graph *graph = work->graph;
    vxsi_extent extent = VXSI_NO_EXTENT;
    uint64_t tiles = 0, rects = 0;
    for (const part *each = work->parts; each < work->parts + work->world->region_count; each++) {
        for (size_t tile = 0; tile < each->cover.tiles.count; tile++)
            vxsi_extent_include(&extent, each->cover.tiles.items[tile].x, each->cover.tiles.items[tile].z);
        tiles += each->cover.tiles.count;
        rects += each->cover.rects.count;
    }
    if (rects > RECT_LIMIT)
        return VXS_TOO_LARGE;
    graph->tiles = vxsi_graph_allocate(graph, (size_t)tiles, sizeof *graph->tiles);
    graph->rects = vxsi_graph_allocate(graph, (size_t)rects, sizeof *graph->rects);
    graph->boxes = vxsi_graph_allocate(graph, (size_t)rects, sizeof *graph->boxes);
    if (!graph->tiles || !graph->rects || !graph->boxes ||
        !vxsi_table_make(&graph->allocator, extent, (uint32_t)tiles, &graph->tile_table))
        return VXS_NO_MEMORY;
    graph->memory_bytes += vxsi_table_bytes(&graph->tile_table);
    for (uint32_t index = 0; index < work->world->region_count; index++)
        add_part(graph, &work->parts[index]);
    return VXS_OK;
}

/// Appends the portals that a run of open steps out of a window comes apart into.
static void cross_border(const vxs_graph *graph, const vxsi_rect *rect, vxsi_portal run, const int32_t *landings,
                         vxsi_cover *linked) {
    const uint32_t axis = run.way & 1;
    int32_t cell[2];
    cell[axis] = vxsi_rect_side(rect, run.way) - (run.way >= VXSI_WEST);
    vxsi_portal *latest = NULL;
    for (int32_t offset = run.offset; offset < run.offset + run.length; offset++) {
        cell[!axis] = rect->corner[!axis] + offset;
        const vxsi_floor to = {cell[0], cell[1], {.top = *landings++}};
        if (latest && vxsi_rect_holds(&graph->rects[latest->to], &to)) {
            latest->length++;
        } else {
            latest = &linked->portals.items[linked->portals.count++];
            *latest = run;
            latest->to = vxsi_rect_find(graph, &to);
            latest->offset = (uint8_t)offset;
            latest->length = 1;
        }
    }
}

/// Replaces a part's portals by ones that lead to the graph's rectangles.
static vxs_status link_region(void *data, uint32_t index, uint32_t worker) {
    const build *work = data;
    const vxs_graph *graph = work->graph;
    part *own = &work->parts[index];
    vxsi_cover linked = {0};
    (void)worker;
    const int32_t *landings = own->cover.landings.items;
    linked.portals.capacity = own->cover.portals.count + own->cover.landings.count;
    linked.portals.items = vxsi_allocate(&graph->allocator, linked.portals.capacity, sizeof(vxsi_portal));
    if (!linked.portals.items)
        return VXS_NO_MEMORY;
    for (vxsi_rect *rect = graph->rects + own->first_rect; rect < graph->rects + own->first_rect + own->rects; rect++) {
        const size_t first = linked.portals.count;
        for (uint32_t portal = 0; portal < rect->portals; portal++) {
            vxsi_portal run = own->cover.portals.items[rect->first_portal + portal];
            if (run.to == VXSI_NONE) {
                cross_border(graph, rect, run, landings, &linked);
                landings += run.length;
            } else {
                run.to += own->first_rect;
                linked.portals.items[linked.portals.count++] = run;
            }
        }
        rect->portals = (uint8_t)(linked.portals.count - first);
    }
    vxsi_cover_release(&graph->allocator, &own->cover);
    own->cover = linked;
    return VXS_OK;
}

static vxs_status join_portals(const build *work) {
    vxs_graph *graph = work->graph;
    const part *end = work->parts + work->world->region_count;
    uint64_t portals = 0;
    for (const part *each = work->parts; each < end; each++)
        portals += each->cover.portals.count;
    if (portals > PORTAL_LIMIT)
        return VXS_TOO_LARGE;
    graph->portals = vxsi_graph_allocate(graph, (size_t)portals, sizeof *graph->portals);
    if (!graph->portals)
        return VXS_NO_MEMORY;
    for (part *each = work->parts; each < end; each++) {
        for (size_t portal = 0; portal < each->cover.portals.count; portal++)
            graph->portals[graph->portal_count++] = each->cover.portals.items[portal];
        vxsi_cover_release(&graph->allocator, &each->cover);
    }
    for (uint32_t rect = 0, first = 0; rect < graph->rect_count; first += graph->rects[rect++].portals)
        graph->rects[rect].first_portal = first;
    return VXS_OK;
}

static vxs_status finish(void *data, uint32_t index, uint32_t worker) {
    const build *work = data;
    (void)index;
    (void)worker;
    vxs_status status = join_portals(work);
    if (status == VXS_OK)
        status = vxsi_components_label(work->graph);
    if (status == VXS_OK)
        status = vxsi_slivers_hide(work->graph);
    if (status == VXS_OK)
        status = vxsi_rects_order(work->graph);
    if (status == VXS_OK)
        status = vxsi_corners_mark(work->graph);
    return status == VXS_OK ? vxsi_landmarks_measure(work->graph) : status;
}

static vxs_status run_stages(build *work, const vxs_runtime *runtime) {
    const uint32_t regions = work->world->region_count;
    vxs_status status = vxsi_run_tasks(runtime, cover_region, work, regions, (vxsi_stage){0, 0.8});
    if (status == VXS_OK)
        status = join_rects(work);
    if (status == VXS_OK)
        status = vxsi_run_tasks(runtime, link_region, work, regions, (vxsi_stage){0.8, 0.9});
    return status == VXS_OK ? vxsi_run_tasks(runtime, finish, work, 1, (vxsi_stage){0.9, 1}) : status;
}

static vxs_status fill_graph(vxs_graph *graph, const vxs_world *world, const vxs_runtime *runtime) {
    const vxs_allocator *allocator = &graph->allocator;
    build work = {world, graph, vxsi_allocate_zeroed(allocator, world->region_count, sizeof(part)),
                  vxsi_allocate_zeroed(allocator, runtime->jobs.workers, sizeof(vxsi_window))};
    vxs_status status = work.parts && work.windows ? run_stages(&work, runtime) : VXS_NO_MEMORY;
    for (uint32_t index = 0; work.parts && index < world->region_count; index++)
        vxsi_cover_release(allocator, &work.parts[index].cover);
    for (uint32_t index = 0; work.windows && index < runtime->jobs.workers; index++)
        vxsi_window_release(allocator, &work.windows[index]);
    vxsi_release(allocator, work.parts);
    vxsi_release(allocator, work.windows);
    return status;
}

vxs_status vxs_graph_build(const vxs_world *world, const vxs_agent *agent, const vxs_runtime *runtime,
                           vxs_graph **graph, vxs_error *error) {
    *graph = NULL;
    vxs_runtime lent;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status != VXS_OK)
        return status;
    vxsi_walker walker;
    const char *fault = vxsi_walker_make(&world->view, agent, &walker);
    if (fault)
        return vxsi_fail(error, VXS_INVALID, "%s", fault);
    vxs_graph *made = vxsi_allocate(&lent.allocator, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made =
        (vxs_graph){.view = world->view, .walker = walker, .allocator = lent.allocator, .memory_bytes = sizeof *made};
    status = fill_graph(made, world, &lent);
    if (status == VXS_OK) {
        *graph = made;
        return VXS_OK;
    }
    vxs_graph_destroy(made);
    if (status == VXS_TOO_LARGE)
        return vxsi_fail(error, status,
                         "the graph needs over 2^28 rectangles or 2^30 portals: bake with a larger cell");
    return vxsi_fail_plainly(error, status);
}
