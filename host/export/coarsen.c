// Goes down an octree of the coarse voxels, so the time depends on their surface and not on the fine one.
#include "export/coarsen.h"

#include "message.h"

#include <stdlib.h>

enum { SIDE = VXS_VOLUME_REGION };

typedef struct coarsener {
    const vxs_volume *fine;
    vxs_volume *coarse;
    uint32_t level;
    vxs_progress progress;
    vxs_error *error;
    uint8_t materials[SIDE * SIDE * SIDE];
    int8_t densities[SIDE * SIDE * SIDE];
} coarsener;

static vxs_extent cube_at(vxs_coord min, int32_t side, int32_t scale) {
    return (vxs_extent){{min.x * scale, min.y * scale, min.z * scale},
                        {(min.x + side) * scale, (min.y + side) * scale, (min.z + side) * scale}};
}

static bool take_first(void *user, const vxs_block *block) {
    *(vxs_block *)user = *block;
    return false;
}

static vxs_status copy_voxels(coarsener *self, vxs_extent cube) {
    if (self->progress.report && !self->progress.report(self->progress.user, 0))
        return vxsi_fail_file(self->error, VXS_CANCELLED, NULL, "%s", vxs_status_name(VXS_CANCELLED));
    const vxs_status status =
        vxs_voxels_read_level(self->fine, self->level, cube, self->materials, self->densities, self->error);
    return status ? status : vxs_voxels_write(self->coarse, cube, self->materials, self->densities, self->error);
}

static vxs_status copy_cube(coarsener *self, vxs_coord min, int32_t side);

// NOLINTNEXTLINE(misc-no-recursion): each call halves the side.
static vxs_status copy_octants(coarsener *self, vxs_coord min, int32_t half) {
    vxs_status status = VXS_OK;
    for (int32_t octant = 0; octant < 8 && !status; octant++)
        status = copy_cube(
            self,
            (vxs_coord){min.x + (octant & 1) * half, min.y + (octant >> 1 & 1) * half, min.z + (octant >> 2) * half},
            half);
    return status;
}

// NOLINTNEXTLINE(misc-no-recursion): likewise.
static vxs_status copy_cube(coarsener *self, vxs_coord min, int32_t side) {
    const vxs_extent fine = cube_at(min, side, 1 << self->level);
    vxs_block first;
    const vxs_status status = vxs_volume_visit(self->fine, &fine, take_first, &first, self->error);
    if (status != VXS_CANCELLED) // It is all air, or cannot be read.
        return status;
    if (side <= SIDE)
        return copy_voxels(self, cube_at(min, side, 1));
    if (!first.is_uniform || first.voxel.density != VXS_DENSITY_MAX ||
        first.extent.max.x - first.extent.min.x < fine.max.x - fine.min.x)
        return copy_octants(self, min, side / 2);
    const vxs_brush box = {.size = sizeof box,
                           .material = first.voxel.material,
                           .from = {min.x, min.y, min.z},
                           .to = {min.x + side, min.y + side, min.z + side}};
    return vxs_volume_brush(self->coarse, &box, self->error);
}

vxs_status vxsi_volume_coarsen(const vxs_volume *fine, uint32_t level, vxs_progress progress, vxs_volume *coarse,
                               vxs_error *error) {
    coarsener *self = malloc(sizeof *self);
    if (!self)
        return vxsi_fail_file(error, VXS_NO_MEMORY, NULL, "out of memory");
    *self = (coarsener){fine, coarse, level, progress, error, {0}, {0}};
    const int32_t reach = VXS_VOLUME_REACH >> level;
    const vxs_status status = copy_octants(self, (vxs_coord){-reach, -reach, -reach}, reach);
    free(self);
    return status ? status : vxs_volume_set_palette(coarse, vxs_volume_get_palette(fine), error);
}
