#include "world/world.h"

#include "base/hash.h"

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

vxs_world *vxsi_world_create(const vxs_allocator *allocator, const vxsi_grid *grid, const vxs_material *materials,
                             uint32_t material_count, uint32_t region_count) {
    vxs_world *world = vxsi_allocate_zeroed(allocator, 1, sizeof *world);
    if (!world)
        return NULL;
    world->allocator = *allocator;
    world->count.holders = 1;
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

/// Chains one record onto a hash.
static uint64_t hash_onto(uint64_t hash, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, hash);
}

static uint64_t hash_world(const vxs_world *world) {
    const vxsi_grid *grid = &world->view.grid;
    const double sizes[] = {grid->cell, grid->height_step};
    const uint32_t counts[] = {1U << grid->region_shift, world->material_count, world->region_count};
    uint64_t hash = hash_onto(hash_onto(0, sizes, sizeof sizes), counts, sizeof counts);
    for (uint32_t index = 0; index < world->material_count; index++) {
        const vxs_material *material = &world->materials[index];
        hash = hash_onto(hash, material->name, strlen(material->name));
        hash = hash_onto(hash, &material->flags, sizeof material->flags);
    }
    for (uint32_t index = 0; index < world->region_count; index++) {
        const vxsi_region *region = &world->regions[index];
        const uint64_t record[] = {vxsi_place(region->x, region->z), region->hash};
        hash = hash_onto(hash, record, sizeof record);
    }
    return hash;
}

static void sum_up(vxs_world *world) {
    const vxsi_grid *grid = &world->view.grid;
    vxs_world_info *info = &world->info;
    world->cells = VXSI_NO_EXTENT;
    world->bottom = VXSI_SKY;
    world->top = VXSI_ABYSS;
    for (uint32_t index = 0; index < world->region_count; index++) {
        const vxsi_region *region = &world->regions[index];
        vxsi_extent_include(&world->cells, region->cells.min_x, region->cells.min_z);
        vxsi_extent_include(&world->cells, region->cells.max_x, region->cells.max_z);
        world->bottom = vxsi_min(world->bottom, region->bottom);
        world->top = vxsi_max(world->top, region->top);
        info->columns += region->columns;
        info->spans += region->spans;
        info->memory_bytes += region->image_bytes;
    }
    if (world->region_count) {
        vxsi_extent cells = world->cells;
        info->min =
            vxsi_point_on_floor(grid, vxsi_cell_start(cells.min_x), world->bottom, vxsi_cell_start(cells.min_z));
        info->max =
            vxsi_point_on_floor(grid, vxsi_cell_start(cells.max_x + 1), world->top, vxsi_cell_start(cells.max_z + 1));
    }
    info->cell = grid->cell;
    info->height_step = grid->height_step;
    info->memory_bytes += vxsi_table_bytes(&world->view.regions);
    info->hash = hash_world(world);
    info->region = 1U << grid->region_shift;
    info->regions = world->region_count;
    info->materials = world->material_count;
}

vxs_status vxsi_world_finish(vxs_world *world) {
    vxsi_extent extent = VXSI_NO_EXTENT;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < world->region_count; index++) {
        vxsi_region region = world->regions[index];
        if (region.image) {
            vxsi_extent_include(&extent, region.x, region.z);
            world->regions[kept++] = region;
        }
    }
    world->region_count = kept;
    if (!vxsi_table_make(&world->allocator, extent, kept, &world->view.regions))
        return VXS_NO_MEMORY;
    for (const vxsi_region *region = world->regions; region < world->regions + kept; region++)
        vxsi_table_add(&world->view.regions, region->x, region->z, region->image);
    sum_up(world);
    if (world->info.memory_bytes <= LARGE_WORLD_BYTES)
        return VXS_OK;
    vxsi_view *view = &world->view;
    size_t bytes = vxsi_guide_make(&world->allocator, &view->regions, kept, view->grid.region_shift, &view->guide);
    world->info.memory_bytes += bytes;
    return bytes ? VXS_OK : VXS_NO_MEMORY;
}

vxs_world_info vxs_world_get_info(const vxs_world *world) {
    return world->info;
}

vxs_material vxs_world_get_material(const vxs_world *world, uint32_t index) {
    return index < world->material_count ? world->materials[index] : (vxs_material){0};
}

void vxs_world_destroy(vxs_world *world) {
    if (!world || !vxsi_count_drop(&world->count))
        return;
    vxs_allocator allocator = world->allocator;
    for (uint32_t index = 0; world->regions && index < world->region_count; index++)
        vxsi_release(&allocator, world->regions[index].image);
    vxsi_release(&allocator, world->regions);
    vxsi_release(&allocator, world->materials);
    vxsi_release(&allocator, world->view.regions.slots);
    vxsi_release(&allocator, world->view.guide.firsts);
    vxsi_release(&allocator, world);
}
