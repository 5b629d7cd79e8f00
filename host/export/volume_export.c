#include "export/skin.h"
#include "message.h"
#include "system/glob.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = VXS_VOLUME_REGION, MOST_LEVEL = 20 };

/// Copies one level of a volume into a volume of its own.
typedef struct coarsener {
    const vxs_volume *fine;
    vxs_volume *coarse;
    uint32_t level;
    vxs_status status;
    vxs_error *error;
    uint8_t materials[SIDE * SIDE * SIDE];
    int8_t densities[SIDE * SIDE * SIDE];
} coarsener;

static void copy_cube(coarsener *self, vxs_coord min, int32_t side) {
    const vxs_extent cube = {min, {min.x + side, min.y + side, min.z + side}};
    self->status = vxs_volume_read_level(self->fine, self->level, cube, self->materials, self->densities, self->error);
    if (!self->status)
        self->status = vxs_volume_write(self->coarse, cube, self->materials, self->densities, self->error);
}

static bool coarsen_block(void *user, const vxs_block *block) {
    coarsener *self = user;
    const vxs_coord low = block->extent.min, min = {low.x >> self->level, low.y >> self->level, low.z >> self->level};
    const int32_t side = (block->extent.max.x - low.x) >> self->level;
    if (side <= SIDE) {
        copy_cube(self, min, side ? side : 1);
    } else if (block->voxel.density == VXS_DENSITY_MAX) {
        const vxs_brush box = {.size = sizeof box,
                               .material = block->voxel.material,
                               .from = {min.x, min.y, min.z},
                               .to = {min.x + side, min.y + side, min.z + side}};
        self->status = vxs_volume_brush(self->coarse, &box, self->error);
    } else {
        for (int32_t z = 0; z < side; z += SIDE)
            for (int32_t y = 0; y < side; y += SIDE)
                for (int32_t x = 0; !self->status && x < side; x += SIDE)
                    copy_cube(self, (vxs_coord){min.x + x, min.y + y, min.z + z}, SIDE);
    }
    return !self->status;
}

static vxs_status coarsen(const vxs_volume *fine, uint32_t level, vxs_volume *coarse, vxs_error *error) {
    coarsener *self = malloc(sizeof *self);
    if (!self)
        return vxsi_fail_file(error, VXS_NO_MEMORY, NULL, "out of memory");
    vxs_error cause;
    *self = (coarsener){fine, coarse, level, VXS_OK, &cause, {0}, {0}};
    vxs_status status = vxs_volume_visit(fine, NULL, coarsen_block, self, error);
    if (self->status) {
        status = self->status;
        *error = cause;
    }
    free(self);
    return status ? status : vxs_volume_set_palette(coarse, vxs_volume_get_palette(fine), error);
}

static vxs_status gather(vxsi_skin *skin, const vxs_volume *volume, const vxs_export_options *options,
                         vxs_error *error) {
    static const uint32_t styles[] = {[VXS_EXPORT_CUBES] = VXS_MESH_CUBES,
                                      [VXS_EXPORT_DUAL] = VXS_MESH_DUAL,
                                      [VXS_EXPORT_MARCHING] = VXS_MESH_MARCHING};
    const vxs_remesh_options meshing = {
        .size = sizeof meshing, .style = styles[options->look], .shaded = options->shaded, .faceted = options->faceted};
    if (!options->level)
        return vxsi_skin_gather(skin, volume, &meshing, error);
    vxs_volume *coarse = NULL;
    vxs_status status = vxs_volume_create(NULL, &coarse, error);
    status = status ? status : coarsen(volume, options->level, coarse, error);
    status = status ? status : vxsi_skin_gather(skin, coarse, &meshing, error);
    vxs_volume_destroy(coarse);
    return status;
}

static const char *find_fault(const vxs_export_options *options) {
    if (options->look > VXS_EXPORT_MARCHING)
        return "options.look must be a vxs_export_look";
    if (options->level > MOST_LEVEL)
        return "the level must be from 0 to 20";
    if (!(options->scale >= 1e-6 && options->scale <= 1e6))
        return "the scale must be from 1e-6 to 1e6";
    if (!(fabs(options->origin.x) <= 1e7 && fabs(options->origin.y) <= 1e7 && fabs(options->origin.z) <= 1e7))
        return "the origin must be within 1e7 of 0";
    return NULL;
}

vxs_status vxs_volume_export(const vxs_volume *volume, const char *path, const vxs_export_options *options,
                             vxs_export_info *info, vxs_error *error) {
    if (options && options->size < sizeof *options)
        return vxsi_fail_file(error, VXS_INVALID, path, "set options.size to sizeof(vxs_export_options)");
    vxs_export_options known = options ? *options : (vxs_export_options){0};
    known.scale = known.scale == 0 ? 1 : known.scale;
    const bool is_obj = vxsi_glob_fits("*.obj", path);
    const char *fault =
        is_obj || vxsi_glob_fits("*.glb", path) ? find_fault(&known) : "the name must end in .obj or .glb";
    if (fault)
        return vxsi_fail_file(error, VXS_INVALID, path, "%s", fault);
    vxsi_skin skin = {.palette = vxs_volume_get_palette(volume),
                      .origin = known.origin,
                      .scale = known.scale * (1 << known.level),
                      .has_colours = !is_obj || known.vertex_colours || known.shaded,
                      .has_normals_apart = is_obj,
                      .progress = known.progress};
    vxs_error cause;
    vxs_status status = gather(&skin, volume, &known, &cause);
    if (status)
        vxsi_report(error, status, path, "%s", cause.message);
    else
        status = (is_obj ? vxsi_skin_write_obj : vxsi_skin_write_glb)(&skin, path, error);
    if (!status && info)
        *info = (vxs_export_info){skin.vertices.vertices.count, skin.triangle_count};
    vxsi_skin_free(&skin);
    return status;
}
