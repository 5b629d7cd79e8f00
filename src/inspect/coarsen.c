// A coarse cell has the spans of all its fine cells, rounded outward and merged by the rules of the bake.
#include "bake/pile.h"
#include "base/jobs.h"
#include "base/status.h"
#include "scene/zones.h"
#include "voxspan/inspect.h"
#include "world/places.h"
#include "world/water.h"

enum { MOST_FACTOR = 64 };

typedef struct workbench {
    vxsi_pile pile;
    vxsi_columns columns;
    vxsi_encoder encoder;
    char apart[128]; // Keeps the next worker's fields off these cache lines.
} workbench;

typedef struct job {
    const vxs_allocator *allocator;
    const vxs_world *fine;
    int32_t factor, height_factor;
    vxsi_places places;
    workbench *benches;
    vxs_world *world;
} job;

static int32_t divide_down(int32_t number, int32_t by) {
    return number / by - (number % by < 0);
}

static vxsi_extent coarse_cells(const job *self, vxsi_extent fine) {
    return (vxsi_extent){divide_down(fine.min_x, self->factor), divide_down(fine.min_z, self->factor),
                         divide_down(fine.max_x, self->factor), divide_down(fine.max_z, self->factor)};
}

static bool pile_cell(const job *self, int32_t x, int32_t z, vxsi_pile *pile) {
    const vxsi_view *view = &self->fine->view;
    const vxsi_extent cells =
        vxsi_extent_common(self->fine->cells, (vxsi_extent){x * self->factor, z * self->factor,
                                                            (x + 1) * self->factor - 1, (z + 1) * self->factor - 1});
    pile->spans.count = 0;
    for (z = cells.min_z; z <= cells.max_z; z++) {
        for (x = cells.min_x; x <= cells.max_x; x++) {
            const vxsi_site site = vxsi_view_site(view, x, z);
            vxsi_layers layers = vxsi_site_layers(site, x, z);
            for (vxsi_span span; vxsi_layers_take(&layers, &span);)
                if (!vxsi_array_push(self->allocator, &pile->spans,
                                     (vxsi_span){divide_down(span.bottom, self->height_factor),
                                                 -divide_down(-span.top, self->height_factor),
                                                 span.traits & ~((uint32_t)VXSI_CALM_MASK << VXSI_CALM_SHIFT)}))
                    return false;
            if (!site.image)
                x |= (1 << view->grid.region_shift) - 1;
        }
    }
    return vxsi_pile_settle(pile);
}

static vxs_status coarsen_region(void *data, uint32_t index, uint32_t worker) {
    const job *self = data;
    const vxsi_grid *grid = &self->world->view.grid;
    workbench *bench = &self->benches[worker];
    vxsi_columns *columns = &bench->columns;
    vxsi_region *region = &self->world->regions[index];
    *region = (vxsi_region){.x = self->places.items[index].x, .z = self->places.items[index].z};
    bench->pile.allocator = self->allocator;
    bench->pile.cell_steps = vxsi_cell_steps(grid);
    if (!vxsi_columns_reset(self->allocator, columns, grid->region_shift))
        return VXS_NO_MEMORY;
    const int32_t side = 1 << grid->region_shift;
    columns->starts.items[0] = 0;
    for (int32_t cell = 0; cell < side * side; cell++) {
        if (!pile_cell(self, region->x * side + cell % side, region->z * side + cell / side, &bench->pile) ||
            !vxsi_array_append(self->allocator, &columns->spans, bench->pile.spans.items, bench->pile.spans.count))
            return VXS_NO_MEMORY;
        if (columns->spans.count > VXSI_REGION_SPAN_LIMIT)
            return VXS_TOO_LARGE;
        columns->starts.items[cell + 1] = (uint32_t)columns->spans.count;
    }
    return vxsi_region_encode(self->allocator, grid, &bench->encoder, columns, region);
}

typedef struct box {
    double corners[4];
} box;

typedef VXSI_ARRAY(box) boxes;

static bool add_box(const job *self, boxes *list, vxsi_extent fine) {
    const vxsi_extent cells = coarse_cells(self, fine);
    const double cell = self->world->view.grid.cell;
    return vxsi_array_push(
        self->allocator, list,
        (box){{cells.min_x * cell, cells.min_z * cell, (cells.max_x + 1) * cell, (cells.max_z + 1) * cell}});
}

/// A box for each whole tile, and for each run of cells in the others.
static bool add_piece(const job *self, boxes *list, const vxsi_zone_piece *piece) {
    for (uint64_t tiles = piece->whole | piece->partial; tiles; tiles &= tiles - 1) {
        const int tile = __builtin_ctzll(tiles);
        const vxsi_extent cells = vxsi_square_cells(piece->x * 8 + tile % 8, piece->z * 8 + tile / 8, VXSI_TILE_SHIFT);
        if (piece->whole >> tile & 1 && !add_box(self, list, cells))
            return false;
        for (int32_t z = cells.min_z; piece->partial >> tile & 1 && z <= cells.max_z; z++) {
            for (int32_t x = cells.min_x; x <= cells.max_x; x++) {
                const int32_t first = x;
                while (x <= cells.max_x && vxsi_piece_covers(piece, x, z))
                    x++;
                if (x > first && !add_box(self, list, (vxsi_extent){first, z, x - 1, z}))
                    return false;
            }
        }
    }
    return true;
}

typedef struct redrawn_zone {
    boxes patches;
    double heights[2];
} redrawn_zone;

static vxs_status coarsen_annex(const job *self, const vxsi_annex *annex, vxs_error *error) {
    redrawn_zone *zones = vxsi_allocate_zeroed(self->allocator, annex->zone_count, sizeof *zones);
    vxs_zone_def *defs = vxsi_allocate(self->allocator, annex->zone_count, sizeof *defs);
    bool has_room = zones && defs;
    for (const vxsi_zone_piece *piece = annex->pieces; has_room && piece < annex->pieces + annex->piece_count; piece++)
        has_room = add_piece(self, &zones[piece->zone - annex->zones].patches, piece);
    for (uint32_t index = 0; has_room && index < annex->zone_count; index++) {
        const vxsi_own_zone *own = &annex->zones[index];
        const double step = self->world->view.grid.height_step;
        zones[index].heights[0] =
            own->bottom == VXSI_ABYSS ? -__builtin_inf() : divide_down(own->bottom, self->height_factor) * step;
        zones[index].heights[1] =
            own->top == VXSI_SKY ? __builtin_inf() : -divide_down(1 - own->top, self->height_factor) * step;
        defs[index] =
            (vxs_zone_def){own->info.zone, .patches = (const double *)zones[index].patches.items,
                           .heights = zones[index].heights, .patch_count = (uint32_t)zones[index].patches.count};
    }
    const vxs_scene scene = {.zones = defs,
                             .links = annex->links,
                             .landmarks = annex->landmarks,
                             .zone_count = annex->zone_count,
                             .link_count = annex->link_count,
                             .landmark_count = annex->landmark_count};
    const vxsi_extent cells = self->fine->region_count ? coarse_cells(self, self->fine->cells) : VXSI_NO_EXTENT;
    const vxs_status status =
        has_room ? vxsi_annex_make(&scene, cells, self->world, error) : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    for (uint32_t index = 0; zones && index < annex->zone_count; index++)
        vxsi_release(self->allocator, zones[index].patches.items);
    vxsi_release(self->allocator, zones);
    vxsi_release(self->allocator, defs);
    return status;
}

static vxs_status make_world(job *self, const vxs_runtime *runtime, const vxsi_grid *grid, vxs_error *error) {
    const vxs_world *fine = self->fine;
    for (uint32_t index = 0; index < fine->region_count; index++)
        if (vxsi_places_add(self->allocator, &self->places,
                            vxsi_extent_squares(coarse_cells(self, fine->regions[index].cells), grid->region_shift),
                            SIZE_MAX / 2) != VXS_OK)
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    vxsi_places_settle(&self->places);
    self->world =
        vxsi_world_create(self->allocator, grid, fine->materials, fine->material_count, (uint32_t)self->places.count);
    self->benches = vxsi_allocate_zeroed(self->allocator, runtime->jobs.workers, sizeof *self->benches);
    if (!self->world || !self->benches)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    vxs_status status = fine->view.annex ? coarsen_annex(self, fine->view.annex, error) : VXS_OK;
    if (status != VXS_OK)
        return status;
    status = vxsi_run_tasks(runtime, coarsen_region, self, (uint32_t)self->places.count, (vxsi_stage){0, 1});
    if (status == VXS_OK)
        status = vxsi_world_finish(self->world);
    if (status == VXS_TOO_LARGE)
        return vxsi_fail(error, status, "one region has more than %d spans; use a larger height factor",
                         VXSI_REGION_SPAN_LIMIT);
    return status == VXS_OK ? VXS_OK : vxsi_fail_plainly(error, status);
}

vxs_status vxs_world_coarsen(const vxs_world *fine, uint32_t factor, uint32_t height_factor, const vxs_runtime *runtime,
                             vxs_world **coarse, vxs_error *error) {
    const vxsi_grid *old = &fine->view.grid;
    vxs_runtime lent;
    vxsi_grid grid;
    *coarse = NULL;
    if (factor - 1 >= MOST_FACTOR || height_factor - 1 >= MOST_FACTOR)
        return vxsi_fail(error, VXS_INVALID, "each factor must be 1 to %d", MOST_FACTOR);
    if (fine->region_count < fine->place_count)
        return vxsi_fail(error, VXS_NOT_LOADED, "only a world that is loaded whole can be coarsened");
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status == VXS_OK)
        status = vxsi_grid_make(old->cell * factor, old->height_step * height_factor, fine->info.region, old->frame,
                                &grid, error);
    if (status != VXS_OK)
        return status;
    job self = {&lent.allocator, fine, (int32_t)factor, .height_factor = (int32_t)height_factor};
    status = make_world(&self, &lent, &grid, error);
    for (uint32_t worker = 0; self.benches && worker < lent.jobs.workers; worker++) {
        vxsi_release(self.allocator, self.benches[worker].pile.spans.items);
        vxsi_release(self.allocator, self.benches[worker].pile.spare.items);
        vxsi_columns_release(self.allocator, &self.benches[worker].columns);
        vxsi_encoder_release(self.allocator, &self.benches[worker].encoder);
    }
    vxsi_release(self.allocator, self.benches);
    vxsi_release(self.allocator, self.places.items);
    if (status == VXS_OK)
        *coarse = self.world;
    else
        vxs_world_destroy(self.world);
    return status;
}
