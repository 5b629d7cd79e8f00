// Columns are compared in blocks of 8 x 8, and the blocks that differ and touch make one patch.
#include "base/jobs.h"
#include "base/sets.h"
#include "inspect/diff.h"
#include "world/places.h"
#include "world/water.h"

typedef struct patch {
    vxs_region block; // Its first.
    vxsi_extent cells;
    int32_t bottom, top;
    uint64_t columns, repainted;
    double added, removed; // Cells times steps.
} patch;

typedef VXSI_ARRAY(patch) patches;

typedef struct job {
    vxs_diff *diff;
    uint16_t *renumbering; // From the old world's materials to the new one's.
    bool is_numbered_alike;
    uint32_t shift; // Of the squares.
    vxsi_places squares;
    patches *found; // By worker.
} job;

static void absorb(patch *whole, const patch *part) {
    *whole = (patch){whole->block,
                     vxsi_extent_join(whole->cells, part->cells),
                     vxsi_min(whole->bottom, part->bottom),
                     vxsi_max(whole->top, part->top),
                     whole->columns + part->columns,
                     whole->repainted + part->repainted,
                     whole->added + part->added,
                     whole->removed + part->removed};
}

static vxsi_span next_span(vxsi_layers *layers) {
    vxsi_span span = {VXSI_SKY, VXSI_SKY, 0};
    vxsi_layers_take(layers, &span);
    span.traits &= ~((uint32_t)VXSI_CALM_MASK << VXSI_CALM_SHIFT);
    return span;
}

/// Goes up both columns, from one end of a span to the next.
static void compare_column(const job *self, int32_t x, int32_t z, patch *block) {
    vxsi_layers olds = vxsi_view_layers(&self->diff->worlds[0]->view, x, z),
                news = vxsi_view_layers(&self->diff->worlds[1]->view, x, z);
    patch own = {.cells = {x, z, x, z}, .bottom = VXSI_SKY, .top = VXSI_ABYSS, .columns = 1};
    vxsi_span old = next_span(&olds), now = next_span(&news);
    for (int32_t from = vxsi_min(old.bottom, now.bottom), to; from != VXSI_SKY; from = to) {
        const uint32_t was = old.bottom <= from ? vxsi_traits_layer(old.traits) : 0,
                       is = now.bottom <= from ? vxsi_traits_layer(now.traits) : 0;
        to = vxsi_min(was ? old.top : old.bottom, is ? now.top : now.bottom);
        const uint32_t material = was ? self->renumbering[vxsi_traits_material(old.traits)] : 0;
        const bool is_repainted =
            was && was == is && old.top == to && now.top == to &&
            (material != vxsi_traits_material(now.traits) || vxsi_traits_with_material(old.traits ^ now.traits, 0));
        if (was != is || is_repainted) {
            own.bottom = vxsi_min(own.bottom, is_repainted ? to - 1 : from);
            own.top = to;
            own.added += is && was != is ? to - from : 0;
            own.removed += was && was != is ? to - from : 0;
        }
        old = was && old.top == to ? next_span(&olds) : old;
        now = is && now.top == to ? next_span(&news) : now;
    }
    own.repainted = own.added + own.removed == 0;
    if (own.bottom != VXSI_SKY)
        absorb(block, &own);
}

static bool is_unchanged(const job *self, vxs_region square) {
    uint64_t hashes[2];
    for (int side = 0; side < 2; side++) {
        const vxs_world *world = self->diff->worlds[side];
        const uint32_t index = vxsi_world_seek(world, square.x, square.z);
        if (world->view.grid.region_shift != self->shift || index == world->place_count ||
            vxsi_places_compare(&world->places[index], &square))
            return false;
        hashes[side] = world->regions[index].hash;
    }
    return self->is_numbered_alike && hashes[0] == hashes[1];
}

static vxs_status compare_square(void *data, uint32_t index, uint32_t worker) {
    const job *self = data;
    const vxs_region square = self->squares.items[index];
    if (is_unchanged(self, square))
        return VXS_OK;
    const vxsi_extent blocks = vxsi_square_cells(square.x, square.z, self->shift - VXSI_BLOCK_SHIFT);
    for (int32_t z = blocks.min_z; z <= blocks.max_z; z++) {
        for (int32_t x = blocks.min_x; x <= blocks.max_x; x++) {
            patch block = {{x, z}, VXSI_NO_EXTENT, VXSI_SKY, .top = VXSI_ABYSS};
            for (int32_t cell = 0; cell < VXSI_BLOCK_CELLS; cell++)
                compare_column(self, x * VXSI_BLOCK_SIDE + cell % VXSI_BLOCK_SIDE,
                               z * VXSI_BLOCK_SIDE + cell / VXSI_BLOCK_SIDE, &block);
            if (block.columns && !vxsi_array_push(&self->diff->allocator, &self->found[worker], block))
                return VXS_NO_MEMORY;
        }
    }
    return VXS_OK;
}

static bool prepare(job *self) {
    const vxs_world *before = self->diff->worlds[0], *after = self->diff->worlds[1];
    self->shift = (uint32_t)vxsi_min((int32_t)before->view.grid.region_shift, (int32_t)after->view.grid.region_shift);
    for (int side = 0; side < 2; side++) {
        const vxs_world *world = self->diff->worlds[side];
        for (uint32_t index = 0; index < world->region_count; index++)
            if (vxsi_places_add(&self->diff->allocator, &self->squares,
                                vxsi_extent_squares(world->regions[index].cells, self->shift), SIZE_MAX / 2) != VXS_OK)
                return false;
    }
    vxsi_places_settle(&self->squares);
    self->is_numbered_alike = true;
    vxsi_materials_match(before, after, self->renumbering);
    for (uint32_t index = 0; index < before->material_count; index++)
        self->is_numbered_alike &= self->renumbering[index] == index;
    return true;
}

/// Leaves one patch of each set of blocks that touch.
static bool join_blocks(const vxs_allocator *allocator, patches *all) {
    uint32_t *parents = vxsi_allocate(allocator, all->count, sizeof *parents);
    if (!parents)
        return false;
    vxsi_array_sort(all, vxsi_places_compare);
    vxsi_sets_reset(parents, all->count);
    for (uint32_t index = 0; index < all->count; index++) {
        for (int32_t earlier = 0; earlier < 4; earlier++) {
            const vxs_region block = {all->items[index].block.x + earlier % 3 - 1,
                                      all->items[index].block.z + earlier / 3 - 1};
            const size_t other = vxsi_places_seek(all->items, index, sizeof *all->items, block);
            if (!vxsi_places_compare(&all->items[other], &block))
                vxsi_sets_unite(parents, index, (uint32_t)other);
        }
    }
    size_t kept = 0;
    for (uint32_t index = 0; index < all->count; index++)
        if (vxsi_set_root(parents, index) != index)
            absorb(&all->items[vxsi_set_root(parents, index)], &all->items[index]);
    for (uint32_t index = 0; index < all->count; index++)
        if (parents[index] == index)
            all->items[kept++] = all->items[index];
    all->count = kept;
    vxsi_release(allocator, parents);
    return true;
}

static int compare_sizes(const void *first, const void *second) {
    const patch *a = first, *b = second;
    return a->columns != b->columns ? (a->columns < b->columns) - (a->columns > b->columns) : vxsi_places_compare(a, b);
}

static bool list_patches(vxs_diff *diff, patches *all) {
    const vxsi_grid *grid = &diff->worlds[0]->view.grid;
    const double unit = grid->cell * grid->cell * grid->height_step;
    vxsi_array_sort(all, compare_sizes);
    for (size_t index = 0; index < all->count; index++) {
        const patch *one = &all->items[index];
        const vxs_point min = vxsi_point_on_floor(grid, vxsi_cell_start(one->cells.min_x), one->bottom,
                                                  vxsi_cell_start(one->cells.min_z));
        const vxs_point max = vxsi_point_on_floor(grid, vxsi_cell_start(one->cells.max_x + 1), one->top,
                                                  vxsi_cell_start(one->cells.max_z + 1));
        if (!vxsi_array_push(&diff->allocator, &diff->list,
                             (vxs_difference){VXS_SUBJECT_SPANS, true, true, NULL, min, max, one->columns,
                                              one->repainted, one->added * unit, one->removed * unit}))
            return false;
    }
    return true;
}

vxs_status vxsi_diff_spans(vxs_diff *diff, const vxs_runtime *runtime) {
    const vxs_allocator *allocator = &diff->allocator;
    job self = {diff, vxsi_allocate(allocator, diff->worlds[0]->material_count, sizeof *self.renumbering),
                .found = vxsi_allocate_zeroed(allocator, runtime->jobs.workers, sizeof *self.found)};
    vxs_status status =
        self.renumbering && self.found && prepare(&self)
            ? vxsi_run_tasks(runtime, compare_square, &self, (uint32_t)self.squares.count, (vxsi_stage){0, 1})
            : VXS_NO_MEMORY;
    for (uint32_t worker = 1; worker < runtime->jobs.workers && status == VXS_OK; worker++)
        status = vxsi_array_append(allocator, &self.found[0], self.found[worker].items, self.found[worker].count)
                     ? VXS_OK
                     : VXS_NO_MEMORY;
    if (status == VXS_OK && !(join_blocks(allocator, self.found) && list_patches(diff, self.found)))
        status = VXS_NO_MEMORY;
    for (uint32_t worker = 0; self.found && worker < runtime->jobs.workers; worker++)
        vxsi_release(allocator, self.found[worker].items);
    vxsi_release(allocator, self.found);
    vxsi_release(allocator, self.renumbering);
    vxsi_release(allocator, self.squares.items);
    return status;
}
