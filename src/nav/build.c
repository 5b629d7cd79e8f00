// Building a graph: each region is covered alone, then linked to its neighbours, and the parts are joined in order.
#include "base/status.h"
#include "nav/cover.h"
#include "nav/draft.h"
#include "nav/jumps.h"
#include "nav/shore.h"

enum { RECT_LIMIT = 1 << 28, PORTAL_LIMIT = 1 << 30 };

// Wider windows spend less on their margins, and narrower ones stay in the cache.
enum { WINDOW_SIDE = 4 * VXSI_TILE_SIDE };

typedef struct part {
    vxsi_cover cover;
    uint32_t first_tile, tiles, first_sheet, first_portal, portals; // In the graph.
    vxsi_joins joins;
    VXSI_ARRAY(uint32_t) ledges;
} part;

typedef struct build {
    vxsi_draft draft;
    part *parts;          // By region.
    vxsi_window *windows; // By worker.
} build;

static vxs_status cover_region(void *data, uint32_t index, uint32_t worker) {
    const build *work = data;
    const vxsi_extent cells = work->draft.graph->world->regions[index].cells;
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
            has_memory = vxsi_window_fill(&window, work->draft.graph, tiles) &&
                         vxsi_cover_window(&work->draft.graph->allocator, &window, &cover);
        }
    }
    work->windows[worker] = window;
    work->parts[index].cover = cover;
    return has_memory ? VXS_OK : VXS_NO_MEMORY;
}

/// Gives each part its place in the graph's arrays.
static void place_parts(const build *work) {
    vxs_graph *graph = work->draft.graph;
    uint32_t portals = 0;
    for (uint32_t region = 0; region < work->draft.graph->world->region_count; region++) {
        const vxsi_cover *cover = &work->parts[region].cover;
        work->parts[region].first_tile = graph->tile_count;
        work->parts[region].tiles = (uint32_t)cover->tiles.count;
        work->parts[region].first_sheet = graph->sheet_count;
        graph->sheet_count += cover->sheets;
        for (size_t index = 0; index < cover->tiles.count; index++) {
            vxsi_tile *tile = &graph->tiles[graph->tile_count++];
            *tile = cover->tiles.items[index];
            tile->first_rect += graph->rect_count;
            vxsi_table_add(&graph->tile_table, tile->x, tile->z, tile);
        }
        work->draft.regions[region].first = graph->rect_count;
        work->draft.regions[region].end = graph->rect_count += (uint32_t)cover->rects.count;
        work->parts[region].first_portal = portals;
        portals += (uint32_t)(cover->portals.count + cover->landings.count);
    }
}

static vxs_status make_room(build *work) {
    vxs_graph *graph = work->draft.graph;
    vxsi_extent extent = VXSI_NO_EXTENT;
    uint64_t tiles = 0, rects = 0, portals = 0;
    for (const part *each = work->parts; each < work->parts + work->draft.graph->world->region_count; each++) {
        for (size_t tile = 0; tile < each->cover.tiles.count; tile++)
            vxsi_extent_include(&extent, each->cover.tiles.items[tile].x, each->cover.tiles.items[tile].z);
        tiles += each->cover.tiles.count;
        rects += each->cover.rects.count;
        portals += each->cover.portals.count + each->cover.landings.count; // Each landing may be a portal of its own.
    }
    if (rects > RECT_LIMIT || portals > PORTAL_LIMIT)
        return VXS_TOO_LARGE;
    graph->tiles = vxsi_graph_allocate(graph, (size_t)tiles, sizeof *graph->tiles);
    graph->boxes = vxsi_graph_allocate(graph, (size_t)rects, sizeof *graph->boxes);
    graph->rect_of_box = vxsi_graph_allocate(graph, (size_t)rects, sizeof *graph->rect_of_box);
    // These two are replaced when the rectangles are put in order.
    graph->rects = vxsi_allocate(&graph->allocator, (size_t)rects, sizeof *graph->rects);
    work->draft.portals = vxsi_allocate(&graph->allocator, (size_t)portals, sizeof(vxsi_portal));
    if (!graph->tiles || !graph->boxes || !graph->rect_of_box || !graph->rects || !work->draft.portals ||
        !vxsi_table_make(&graph->allocator, extent, (uint32_t)tiles, &graph->tile_table))
        return VXS_NO_MEMORY;
    graph->memory_bytes += vxsi_table_bytes(&graph->tile_table);
    place_parts(work);
    return VXS_OK;
}

static vxs_status copy_rects(void *data, uint32_t index, uint32_t worker) {
    const build *work = data;
    const vxs_graph *graph = work->draft.graph;
    const vxsi_rect *rect = work->parts[index].cover.rects.items;
    (void)worker;
    for (uint32_t box = work->draft.regions[index].first; box < work->draft.regions[index].end; box++, rect++) {
        graph->boxes[box] = vxsi_rect_box(rect);
        graph->rect_of_box[box] = box;
        graph->rects[box] = *rect;
        graph->rects[box].sheet += work->parts[index].first_sheet;
    }
    return VXS_OK;
}

/// Writes the portals that a run of open steps out of a window comes apart into. Returns their end.
static vxsi_portal *cross_border(const vxs_graph *graph, const vxsi_rect *rect, vxsi_portal run,
                                 const int32_t *landings, vxsi_portal *end) {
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
            latest = end++;
            *latest = run;
            latest->to = vxsi_rect_find(graph, &to);
            latest->offset = (uint8_t)offset;
            latest->length = 1;
        }
    }
    return end;
}

/// Lists the joins and the ledges of one of a part's tiles. False if there is no memory.
static bool join_tile(const vxsi_draft *draft, part *own, vxsi_tile *tile) {
    const vxs_graph *graph = draft->graph;
    tile->first_join = (uint32_t)own->joins.count;
    for (uint32_t number = tile->first_rect; number < tile->first_rect + tile->rects; number++) {
        const vxsi_rect *rect = &graph->rects[number];
        const vxsi_portal *portal = draft->portals + rect->first_portal;
        bool is_ledge = false;
        for (const vxsi_portal *end = portal + rect->portals; portal < end; portal++) {
            const uint32_t sheet = graph->rects[portal->to].sheet;
            is_ledge |= !portal->two_way;
            if (sheet != rect->sheet &&
                !vxsi_join_add(&graph->allocator, &own->joins, tile->first_join, rect, portal, sheet))
                return false;
        }
        if (is_ledge && !vxsi_array_push(&graph->allocator, &own->ledges, number))
            return false;
    }
    tile->joins = (uint32_t)own->joins.count - tile->first_join;
    return true;
}

/// Gives the graph a part's portals, leading to the graph's rectangles.
static vxs_status link_region(void *data, uint32_t index, uint32_t worker) {
    const build *work = data;
    const vxs_graph *graph = work->draft.graph;
    const vxsi_range rects = work->draft.regions[index];
    part *own = &work->parts[index];
    const int32_t *landings = own->cover.landings.items;
    vxsi_portal *portals = work->draft.portals, *end = portals + own->first_portal;
    (void)worker;
    for (vxsi_rect *rect = graph->rects + rects.first; rect < graph->rects + rects.end; rect++) {
        const vxsi_portal *first = end;
        for (uint32_t portal = 0; portal < rect->portals; portal++) {
            vxsi_portal run = own->cover.portals.items[rect->first_portal + portal];
            if (run.to == VXSI_NONE) {
                end = cross_border(graph, rect, run, landings, end);
                landings += run.length;
            } else {
                run.to += rects.first;
                *end++ = run;
            }
        }
        rect->first_portal = (uint32_t)(first - portals);
        rect->portals = (uint8_t)(end - first);
    }
    own->portals = (uint32_t)(end - portals) - own->first_portal;
    vxsi_cover_release(&graph->allocator, &own->cover);
    for (uint32_t tile = own->first_tile; tile < own->first_tile + own->tiles; tile++)
        if (!join_tile(&work->draft, own, &graph->tiles[tile]))
            return VXS_NO_MEMORY;
    return VXS_OK;
}

/// Puts the parts' joins and ledges together.
static vxs_status gather_parts(build *work) {
    vxs_graph *graph = work->draft.graph;
    const part *end = work->parts + graph->world->region_count;
    size_t joins = 0;
    for (const part *each = work->parts; each < end; each++)
        joins += each->joins.count;
    graph->joins = vxsi_graph_allocate(graph, joins, sizeof *graph->joins);
    if (!graph->joins)
        return VXS_NO_MEMORY;
    for (const part *each = work->parts; each < end; each++) {
        graph->portal_count += each->portals;
        for (uint32_t tile = each->first_tile; tile < each->first_tile + each->tiles; tile++)
            graph->tiles[tile].first_join += graph->join_count;
        for (size_t join = 0; join < each->joins.count; join++)
            graph->joins[graph->join_count++] = each->joins.items[join];
        for (size_t ledge = 0; ledge < each->ledges.count; ledge++)
            if (!vxsi_array_push(&graph->allocator, &work->draft.ledges, each->ledges.items[ledge]))
                return VXS_NO_MEMORY;
    }
    return VXS_OK;
}

static vxs_status run_stages(build *work) {
    vxsi_draft *draft = &work->draft;
    const uint32_t regions = draft->graph->world->region_count;
    vxs_status status =
        draft->graph->float_depth ? vxsi_shores_make(draft->graph, draft->runtime, (vxsi_stage){0, 0.05}) : VXS_OK;
    if (status == VXS_OK)
        status = vxsi_run_tasks(draft->runtime, cover_region, work, regions, (vxsi_stage){0.05, 0.6});
    if (status == VXS_OK)
        status = make_room(work);
    if (status == VXS_OK)
        status = vxsi_run_tasks(draft->runtime, copy_rects, work, regions, (vxsi_stage){0.6, 0.61});
    if (status == VXS_OK)
        status = vxsi_run_tasks(draft->runtime, link_region, work, regions, (vxsi_stage){0.61, 0.67});
    if (status == VXS_OK)
        status = gather_parts(work);
    if (status == VXS_OK)
        status = vxsi_components_label(draft);
    if (status == VXS_OK)
        status = vxsi_slivers_choose(draft, (vxsi_stage){0.67, 0.78});
    if (status == VXS_OK)
        status = vxsi_rects_order(draft, (vxsi_stage){0.78, 0.81});
    if (status == VXS_OK)
        status = vxsi_corners_mark(draft, (vxsi_stage){0.81, 0.83});
    if (status == VXS_OK && draft->graph->leap.reach)
        status = vxsi_jumps_find(draft->graph, draft->runtime, (vxsi_stage){0.83, 0.89});
    return status == VXS_OK ? vxsi_landmarks_measure(draft, (vxsi_stage){0.89, 1}) : status;
}

static vxs_status fill_graph(vxs_graph *graph, const vxs_world *world, const vxs_runtime *runtime) {
    const vxs_allocator *allocator = &graph->allocator;
    build work = {.draft = {.graph = graph, .runtime = runtime}};
    vxsi_draft *draft = &work.draft;
    draft->regions = vxsi_allocate(allocator, world->region_count, sizeof *draft->regions);
    work.parts = vxsi_allocate_zeroed(allocator, world->region_count, sizeof *work.parts);
    work.windows = vxsi_allocate_zeroed(allocator, runtime->jobs.workers, sizeof *work.windows);
    vxs_status status = draft->regions && work.parts && work.windows ? run_stages(&work) : VXS_NO_MEMORY;
    for (uint32_t index = 0; work.parts && index < world->region_count; index++) {
        vxsi_cover_release(allocator, &work.parts[index].cover);
        vxsi_release(allocator, work.parts[index].joins.items);
        vxsi_release(allocator, work.parts[index].ledges.items);
    }
    for (uint32_t index = 0; work.windows && index < runtime->jobs.workers; index++)
        vxsi_window_release(allocator, &work.windows[index]);
    void *blocks[] = {work.parts,    work.windows,        draft->regions,   draft->portals,
                      draft->depths, draft->ledges.items, draft->island_of, draft->islands.items};
    for (size_t block = 0; block < sizeof blocks / sizeof *blocks; block++)
        vxsi_release(allocator, blocks[block]);
    return status;
}

static bool copy_links(vxs_graph *graph) {
    const vxsi_annex *annex = graph->view.annex;
    if (!annex || !annex->link_count)
        return true;
    graph->links = vxsi_link_set_make(&graph->allocator, &graph->view.grid, annex->links, annex->link_count, NULL, 0);
    graph->memory_bytes += graph->links ? graph->links->bytes : 0;
    return graph->links != NULL;
}

/// A profile that is all zero but for its walker neither swims nor jumps.
static vxs_status build_graph(const vxs_world *world, const vxs_profile *profile, const vxs_runtime *runtime,
                              vxs_graph **graph, vxs_error *error) {
    vxs_runtime lent;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status != VXS_OK)
        return status;
    vxs_graph *made = vxsi_allocate(&lent.allocator, 1, sizeof *made);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    const int64_t float_depth = (profile->swim_depth + VXSI_STEP_UNITS - 2) / VXSI_STEP_UNITS;
    *made = (vxs_graph){.view = world->view,
                        .walker = profile->walker,
                        .allocator = lent.allocator,
                        .profile = *profile,
                        .leap = vxsi_leap_measure(profile),
                        .float_depth = profile->swim_speed ? (int32_t)vxsi_max64(float_depth, 1) : 0,
                        .jumps = vxsi_map_empty(),
                        .memory_bytes = sizeof *made,
                        .world = vxsi_world_hold(world),
                        .count = {1}};
    status = copy_links(made) ? fill_graph(made, world, &lent) : VXS_NO_MEMORY;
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

vxs_status vxs_graph_build(const vxs_world *world, const vxs_agent *agent, const vxs_runtime *runtime,
                           vxs_graph **graph, vxs_error *error) {
    vxs_profile profile = {0};
    const char *fault = vxsi_walker_make(&world->view, agent, &profile.walker);
    *graph = NULL;
    return fault ? vxsi_fail(error, VXS_INVALID, "%s", fault) : build_graph(world, &profile, runtime, graph, error);
}

vxs_status vxs_graph_build_for_profile(const vxs_world *world, const vxs_profile *profile, const vxs_runtime *runtime,
                                       vxs_graph **graph, vxs_error *error) {
    *graph = NULL;
    if (!vxsi_grids_agree(&profile->grid, &world->view.grid))
        return vxsi_fail(error, VXS_INVALID, "the profile was made for another cell size, height step or frame");
    return build_graph(world, profile, runtime, graph, error);
}
