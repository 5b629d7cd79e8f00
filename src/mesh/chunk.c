#include "mesh/chunk.h"

#include "base/allocator.h"
#include "base/options.h"
#include "base/status.h"

enum { SMOOTH_VOXELS = VXS_SMOOTH_SIDE * VXS_SMOOTH_SIDE * VXS_SMOOTH_SIDE };
enum { CUBES_VOXELS = VXS_CUBES_SIDE * VXS_CUBES_SIDE * VXS_CUBES_SIDE };

vxs_status vxsi_recipe_read(const vxs_remesh_options *options, vxsi_recipe *recipe, vxs_error *error) {
    *recipe = (vxsi_recipe){0};
    const vxs_remesh_options *known = &recipe->options;
    if (!vxsi_options_read(&recipe->options, sizeof recipe->options, options))
        return vxsi_fail(error, VXS_INVALID, "the options' size must be sizeof(vxs_remesh_options)");
    if (known->style > VXS_MESH_MARCHING)
        return vxsi_fail(error, VXS_INVALID, "%u is no style of mesh", known->style);
    if (known->detail && known->detail < VXS_DETAIL_MIN)
        return vxsi_fail(error, VXS_INVALID, "the detail is %u voxels, and must be 0 or at least %d", known->detail,
                         VXS_DETAIL_MIN);
    if (vxsi_allocator_check(&known->allocator, error))
        return VXS_INVALID;
    return VXS_OK;
}

typedef struct filling {
    const vxsi_glass *glass;
    vxs_extent within;
    uint64_t voxels; ///< Solid ones, modulo 2^64.
    uint8_t material;
    bool has_any;
} filling;

static uint64_t shared_voxels(vxs_extent a, vxs_extent b) {
    return (uint64_t)vxsi_shared_length(a.min.x, a.max.x, b.min.x, b.max.x) *
           (uint64_t)vxsi_shared_length(a.min.y, a.max.y, b.min.y, b.max.y) *
           (uint64_t)vxsi_shared_length(a.min.z, a.max.z, b.min.z, b.max.z);
}

/// Stops at a block that may have a face toward those before it.
static bool add_block(void *user, const vxs_block *block) {
    filling *fill = user;
    const uint8_t material = block->voxel.material;
    const bool *is_transparent = fill->glass->is_transparent;
    const bool is_hidden =
        !fill->has_any || material == fill->material || !(is_transparent[material] || is_transparent[fill->material]);
    fill->voxels += shared_voxels(block->extent, fill->within);
    fill->material = material;
    fill->has_any = true;
    return block->is_uniform && is_hidden;
}

static bool stop_at_once(void *user, const vxs_block *block) {
    (void)user, (void)block;
    return false;
}

static bool is_within_bounds(const vxs_volume *volume, vxs_extent extent) {
    return shared_voxels(extent, vxs_volume_get_info(volume).bounds) == shared_voxels(extent, extent);
}

bool vxsi_cube_is_blank(const vxs_volume *volume, const vxsi_recipe *recipe, vxsi_cube cube) {
    enum { COUNTABLE_LEVEL = 15 }; // The voxels of a larger cube overflow the count.
    enum { BULKY_LEVEL = 4 };      // From here on, a look at the bounds can save a visit to many blocks.
    filling fill = {.glass = &recipe->glass, .within = vxsi_cube_extent(cube, vxsi_recipe_margin(recipe))};
    const vxs_extent own = vxsi_recipe_is_smooth(recipe) ? fill.within : vxsi_cube_extent(cube, 0);
    if (vxs_volume_visit(volume, &own, stop_at_once, NULL, NULL) == VXS_OK)
        return true;
    if (cube.level > COUNTABLE_LEVEL || (cube.level >= BULKY_LEVEL && !is_within_bounds(volume, fill.within)))
        return false;
    return vxs_volume_visit(volume, &fill.within, add_block, &fill, NULL) == VXS_OK &&
           fill.voxels == shared_voxels(fill.within, fill.within);
}

static vxs_coord region_of(vxsi_cube cube) {
    const int32_t side = vxsi_cube_side(cube);
    return (vxs_coord){cube.at[0] / side, cube.at[1] / side, cube.at[2] / side};
}

/// In voxels of the cube's level.
static vxs_extent padded_extent(vxsi_cube cube, int32_t padding) {
    for (int axis = 0; axis < 3; axis++)
        cube.at[axis] /= 1 << cube.level;
    cube.level = 0;
    return vxsi_cube_extent(cube, padding);
}

static size_t border_voxels(vxsi_cube cube, const vxsi_steps *steps, uint32_t side) {
    if (steps->sides[side] == 0)
        return 0;
    const vxs_extent extent = vxs_border_get_extent(region_of(cube), side, steps->sides[side]);
    return (size_t)shared_voxels(extent, extent);
}

static vxs_status read_smooth(const vxs_volume *volume, const vxsi_steps *steps, vxsi_chunk_copy *copy,
                              vxs_error *error) {
    const vxsi_cube cube = copy->cube;
    uint8_t *next = copy->bytes + 2 * SMOOTH_VOXELS;
    vxs_status status = vxs_voxels_read_level(volume, cube.level, padded_extent(cube, 2), copy->bytes,
                                              (int8_t *)copy->bytes + SMOOTH_VOXELS, error);
    for (uint32_t side = 0; side < VXS_BORDERS && status == VXS_OK; side++) {
        const int32_t step = (int32_t)steps->sides[side];
        if (step == 0)
            continue;
        const size_t count = border_voxels(cube, steps, side);
        int8_t *densities = (int8_t *)next + count;
        status = vxs_voxels_read_level(volume, cube.level + (uint32_t)step,
                                       vxs_border_get_extent(region_of(cube), side, step), next, densities, error);
        copy->borders[side] = (vxs_border){.step = step, .materials = next, .densities = densities};
        copy->has_borders = true;
        next += 2 * count;
    }
    return status;
}

static vxs_status read_cubes(const vxs_volume *volume, const vxsi_steps *steps, vxsi_chunk_copy *copy,
                             vxs_error *error) {
    const vxs_status status =
        vxs_voxels_read_level(volume, copy->cube.level, padded_extent(copy->cube, 1), copy->bytes, NULL, error);
    return status == VXS_OK ? vxsi_cube_seams_close(volume, steps, copy, error) : status;
}

vxs_status vxsi_chunk_copy_make(const vxs_volume *volume, const vxsi_recipe *recipe, vxsi_cube cube,
                                const vxsi_steps *steps, vxsi_chunk_copy **copy, vxs_error *error) {
    const bool is_smooth = vxsi_recipe_is_smooth(recipe);
    size_t size = sizeof **copy + (is_smooth ? 2 * SMOOTH_VOXELS : CUBES_VOXELS);
    for (uint32_t side = 0; is_smooth && side < VXS_BORDERS; side++)
        size += 2 * border_voxels(cube, steps, side);
    vxsi_chunk_copy *made = vxsi_allocate(&recipe->options.allocator, 1, size);
    *copy = NULL;
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxsi_chunk_copy){.recipe = *recipe, .cube = cube};
    const vxs_status status = (is_smooth ? read_smooth : read_cubes)(volume, steps, made, error);
    if (status == VXS_OK)
        *copy = made;
    else
        vxsi_release(&recipe->options.allocator, made);
    return status;
}

vxs_status vxsi_chunk_mesh(const vxsi_chunk_copy *copy, vxs_mesher *mesher, vxs_chunk *chunk, vxs_error *error) {
    const vxs_remesh_options *options = &copy->recipe.options;
    *chunk = (vxs_chunk){.origin = {copy->cube.at[0], copy->cube.at[1], copy->cube.at[2]}, .level = copy->cube.level};
    if (vxsi_recipe_is_smooth(&copy->recipe)) {
        const vxs_smooth_options smooth = {
            .size = sizeof smooth,
            .method = options->style == VXS_MESH_DUAL ? VXS_SMOOTHING_DUAL : VXS_SMOOTHING_MARCHING,
            .faceted = options->faceted,
            .borders = copy->has_borders ? copy->borders : NULL,
        };
        return vxs_surface_make(mesher, copy->bytes, (const int8_t *)copy->bytes + SMOOTH_VOXELS, &smooth,
                                &chunk->surface, error);
    }
    const vxsi_cube_job job = {.materials = copy->bytes, .glass = &copy->recipe.glass, .is_shaded = options->shaded};
    vxs_quads quads;
    const vxs_status status = vxsi_quads_make(mesher, &job, &quads, error);
    if (status == VXS_OK && options->style != VXS_MESH_QUADS)
        return vxs_quads_triangulate(mesher, &quads, options->style == VXS_MESH_CUBES, &chunk->surface, error);
    chunk->quads = quads;
    return status;
}
