// Meshes a whole volume once, holding one chunk at a time.
#include "base/status.h"
#include "mesh/chunk.h"

typedef struct tour {
    const vxs_volume *volume;
    vxsi_recipe recipe;
    vxs_mesher *mesher;
    vxs_chunk_visitor *visit;
    void *user;
    vxs_error *error;
} tour;

static vxs_status visit_chunk(const tour *walk, vxsi_cube cube) {
    vxsi_chunk_copy *copy;
    vxs_status status = vxsi_chunk_copy_make(walk->volume, &walk->recipe, cube, &(vxsi_steps){0}, &copy, walk->error);
    if (status != VXS_OK)
        return status;
    vxs_chunk chunk;
    status = vxsi_chunk_mesh(copy, walk->mesher, &chunk, walk->error);
    vxsi_release(&walk->recipe.options.allocator, copy);
    if (status == VXS_OK && !vxsi_chunk_is_empty(&chunk) && !walk->visit(walk->user, &chunk))
        return vxsi_fail_plainly(walk->error, VXS_CANCELLED);
    return status;
}

static vxs_status visit_cube(const tour *walk, vxsi_cube cube) {
    if (vxsi_cube_is_blank(walk->volume, &walk->recipe, cube))
        return VXS_OK;
    if (cube.level == 0)
        return visit_chunk(walk, cube);
    vxs_status status = VXS_OK;
    for (uint32_t octant = 0; octant < 8 && status == VXS_OK; octant++)
        status = visit_cube(walk, vxsi_cube_part(cube, octant));
    return status;
}

vxs_status vxs_volume_mesh(const vxs_volume *volume, const vxs_remesh_options *options, vxs_chunk_visitor *visit,
                           void *user, vxs_error *error) {
    tour walk = {.volume = volume, .visit = visit, .user = user, .error = error};
    vxs_status status = vxsi_recipe_read(options, &walk.recipe, error);
    if (status != VXS_OK)
        return status;
    if (walk.recipe.options.detail)
        return vxsi_fail(error, VXS_INVALID, "levels of detail need a viewer: use a remesher");
    if (!vxsi_recipe_is_smooth(&walk.recipe))
        vxsi_glass_read(vxs_volume_get_palette(volume), &walk.recipe.glass);
    status = vxs_mesher_create(&walk.recipe.options.allocator, &walk.mesher, error);
    if (status == VXS_OK)
        status = visit_cube(&walk, VXSI_TOP_CUBE);
    vxs_mesher_destroy(walk.mesher);
    return status;
}
