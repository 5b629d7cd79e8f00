#include "world/world.h"

#include "base/hash.h"
#include "world/places.h"

enum { LARGE_WORLD_BYTES = 2 << 20 }; // Well past a core's own cache.

static bool copy_materials(vxs_world *world, const vxs_material *materials, uint32_t count) {
    size_t bytes = count * (sizeof(vxs_material) + sizeof(uint16_t));
    for (uint32_t index = 0; index < count; index++)
        bytes += strlen(materials[index].name) + 1;
    world->materials = vxsi_allocate(&world->allocator, bytes, 1);
    if (!world->materials)
        return false;
    uint16_t *flags = (uint16_t *)(world->materials + count);
    char *name = (char *)(flags + count);
    for (uint32_t index = 0; index < count; index++) {
        size_t size = strlen(materials[index].name) + 1;
        flags[index] = materials[index].flags;
        world->materials[index] = (vxs_material){memcpy(name, materials[index].name, size), flags[index]};
        name += size;
    }
    world->material_count = world->view.material_count = count;
    world->view.material_flags = flags;
    world->info.memory_bytes += bytes;
    return true;
}

static void fill_slope_rises(vxs_world *world) {
    const vxsi_grid *grid = &world->view.grid;
    for (uint32_t degrees = 0; degrees < VXSI_SLOPE_MAX; degrees++) {
        double rise = __builtin_ceil(grid->cell * vxsi_slope_tangent(degrees) * grid->steps);
        world->slope_rises[degrees] = rise < 2 * VXSI_HEIGHT_LIMIT ? (int32_t)rise : 2 * VXSI_HEIGHT_LIMIT;
    }
    // An upright face is no ramp, even for an agent whose slope is 90.
    world->slope_rises[VXSI_SLOPE_MAX] = 0;
    world->view.slope_rises = world->slope_rises;
}

static bool is_borrowed(const vxs_world *world, const vxsi_region *region) {
    return (uintptr_t)region->image - (uintptr_t)world->loan.bytes < world->loan.size;
}

static void dispose_whole(vxs_world *world) {
    const vxs_allocator allocator = world->allocator;
    const vxs_loan loan = world->loan;
    for (uint32_t index = 0; index < world->region_count; index++)
        if (!is_borrowed(world, &world->regions[index]))
            vxsi_release(&allocator, world->regions[index].image);
    vxsi_release(&allocator, world->regions);
    vxsi_release(&allocator, world->places);
    vxsi_annex_release(&allocator, world->view.annex);
    vxsi_release(&allocator, world->materials);
    vxsi_release(&allocator, world->view.regions.slots);
    vxsi_release(&allocator, world->view.guide.firsts);
    vxsi_release(&allocator, world);
    if (loan.end)
        loan.end(loan.user, loan.bytes, loan.size);
}

vxs_world *vxsi_world_create(const vxs_allocator *allocator, const vxsi_grid *grid, const vxs_material *materials,
                             uint32_t material_count, uint32_t region_count) {
    vxs_world *world = vxsi_allocate_zeroed(allocator, 1, sizeof *world);
    if (!world)
        return NULL;
    world->allocator = *allocator;
    world->count.holders = 1;
    world->dispose = dispose_whole;
    world->view.grid = *grid;
    world->view.factions = 1;
    world->regions = vxsi_allocate_zeroed(allocator, region_count, sizeof *world->regions);
    if (!world->regions || !copy_materials(world, materials, material_count)) {
        vxs_world_destroy(world);
        return NULL;
    }
    world->region_count = region_count;
    world->info.memory_bytes += sizeof *world + region_count * sizeof *world->regions;
    fill_slope_rises(world);
    return world;
}

vxs_status vxsi_world_attach(vxs_world *world, vxsi_source bytes) {
    vxsi_annex *annex = NULL;
    const vxs_status status =
        bytes.left ? vxsi_annex_read(&world->allocator, &world->view.grid, bytes, &annex) : VXS_OK;
    if (!annex)
        return status;
    world->view.annex = annex;
    world->info.zones = annex->zone_count;
    world->info.links = annex->link_count;
    world->info.landmarks = annex->landmark_count;
    world->info.memory_bytes += annex->memory_bytes;
    return VXS_OK;
}

/// Chains one record onto a hash.
static uint64_t hash_onto(uint64_t hash, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, hash);
}

/// The start of the world's hash, onto which its regions are chained.
static uint64_t hash_frame(const vxs_world *world) {
    const vxsi_grid *grid = &world->view.grid;
    const double sizes[] = {grid->cell, grid->height_step};
    const uint32_t counts[] = {1U << grid->region_shift, grid->frame, world->material_count, world->place_count};
    uint64_t hash = hash_onto(hash_onto(0, sizes, sizeof sizes), counts, sizeof counts);
    for (uint32_t index = 0; index < world->material_count; index++) {
        const vxs_material *material = &world->materials[index];
        hash = hash_onto(hash, material->name, strlen(material->name));
        hash = hash_onto(hash, &material->flags, sizeof material->flags);
    }
    const vxsi_source annex = vxsi_world_annex(world);
    return annex.left ? hash_onto(hash, annex.next, annex.left) : hash;
}

static void include_region(vxs_world *world, const vxsi_region *region) {
    const uint64_t record[] = {vxsi_place(region->x, region->z), region->hash};
    world->info.hash = hash_onto(world->info.hash, record, sizeof record);
    world->info.columns += region->columns;
    world->info.spans += region->spans;
    vxsi_extent_include(&world->cells, region->cells.min_x, region->cells.min_z);
    vxsi_extent_include(&world->cells, region->cells.max_x, region->cells.max_z);
    world->bottom = vxsi_min(world->bottom, region->bottom);
    world->top = vxsi_max(world->top, region->top);
}

bool vxsi_world_sum_up(vxs_world *world, uint32_t count, vxsi_region_lister *list, const void *user) {
    const vxsi_grid *grid = &world->view.grid;
    vxs_world_info *info = &world->info;
    world->places = vxsi_allocate(&world->allocator, count, sizeof *world->places);
    if (!world->places)
        return false;
    world->place_count = count;
    world->cells = VXSI_NO_EXTENT;
    world->bottom = VXSI_SKY;
    world->top = VXSI_ABYSS;
    info->hash = hash_frame(world);
    for (uint32_t index = 0; index < count; index++) {
        const vxsi_region region = list(user, index);
        world->places[index] = (vxs_region){region.x, region.z};
        include_region(world, &region);
    }
    if (count) {
        vxsi_extent cells = world->cells;
        info->min =
            vxsi_point_on_floor(grid, vxsi_cell_start(cells.min_x), world->bottom, vxsi_cell_start(cells.min_z));
        info->max =
            vxsi_point_on_floor(grid, vxsi_cell_start(cells.max_x + 1), world->top, vxsi_cell_start(cells.max_z + 1));
    }
    info->cell = grid->cell;
    info->height_step = grid->height_step;
    info->memory_bytes += count * sizeof *world->places;
    info->region = 1U << grid->region_shift;
    info->regions = count;
    info->frame = grid->frame;
    info->materials = world->material_count;
    return true;
}

bool vxsi_world_index(vxs_world *world) {
    const vxsi_region *end = world->regions + world->region_count;
    vxsi_extent extent = VXSI_NO_EXTENT;
    for (const vxsi_region *region = world->regions; region < end; region++)
        vxsi_extent_include(&extent, region->x, region->z);
    if (!vxsi_table_make(&world->allocator, extent, world->region_count, &world->view.regions))
        return false;
    world->info.memory_bytes += vxsi_table_bytes(&world->view.regions);
    world->info.loaded_regions = world->region_count;
    for (const vxsi_region *region = world->regions; region < end; region++) {
        vxsi_table_add(&world->view.regions, region->x, region->z, region->image);
        world->info.memory_bytes += region->image_bytes;
        world->info.shared_bytes += is_borrowed(world, region) ? region->image_bytes : 0;
    }
    return true;
}

static vxsi_region list_own_region(const void *user, uint32_t index) {
    return ((const vxs_world *)user)->regions[index];
}

vxs_status vxsi_world_finish(vxs_world *world) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < world->region_count; index++)
        if (world->regions[index].image)
            world->regions[kept++] = world->regions[index];
    world->region_count = kept;
    if (!vxsi_world_sum_up(world, kept, list_own_region, world) || !vxsi_world_index(world))
        return VXS_NO_MEMORY;
    if (world->info.memory_bytes <= LARGE_WORLD_BYTES)
        return VXS_OK;
    vxsi_view *view = &world->view;
    size_t bytes = vxsi_guide_make(&world->allocator, &view->regions, kept, view->grid.region_shift, &view->guide);
    world->info.memory_bytes += bytes;
    return bytes ? VXS_OK : VXS_NO_MEMORY;
}

uint32_t vxsi_world_seek(const vxs_world *world, int32_t x, int32_t z) {
    return (uint32_t)vxsi_places_seek(world->places, world->place_count, sizeof *world->places, (vxs_region){x, z});
}

int vxsi_materials_compare(const void *a, const void *b) {
    return strcmp(((const vxs_material *)a)->name, ((const vxs_material *)b)->name);
}

void vxsi_materials_match(const vxs_world *old, const vxs_world *now, uint16_t *numbers) {
    for (uint32_t index = 0, own = 0; index < old->material_count; index++) {
        const char *name = old->materials[index].name;
        while (own + 1 < now->material_count && strcmp(now->materials[own].name, name) < 0)
            own++;
        numbers[index] = strcmp(now->materials[own].name, name) == 0 ? (uint16_t)own : UINT16_MAX;
    }
}

bool vxs_world_is_loaded(const vxs_world *world, vxs_region region) {
    const vxsi_view *view = &world->view;
    return !view->unloaded || vxsi_table_find(&view->regions, region.x, region.z) ||
           !vxsi_table_find(view->existing, region.x, region.z);
}

vxs_world_info vxs_world_get_info(const vxs_world *world) {
    return world->info;
}

vxs_material vxs_world_get_material(const vxs_world *world, uint32_t index) {
    return index < world->material_count ? world->materials[index] : (vxs_material){0};
}

void vxs_world_hold(const vxs_world *world) {
    vxsi_world_hold(world);
}

void vxs_world_release(const vxs_world *world) {
    vxsi_world_release(world);
}

void vxs_world_destroy(vxs_world *world) {
    if (world && vxsi_count_drop(&world->count))
        world->dispose(world);
}
