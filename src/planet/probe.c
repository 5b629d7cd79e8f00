// Asking a planet about one point.
#include "base/status.h"
#include "planet/generator.h"

#include <math.h>

/// The voxels of level 0 in the 3 × 3 columns round a point.
typedef struct probe {
    vxs_cube_place place;
    vxsi_area area;
    vxsi_stack stack;
} probe;

enum { ROW = 3, MIDDLE = 4 };

static vxs_status probe_at(const vxs_planet *planet, vxs_generator *generator, vxs_point point, probe *found,
                           vxs_error *error) {
    if (!isfinite(vxsi_point_length(point)))
        return vxsi_fail(error, VXS_INVALID, "the point is not finite");
    const int32_t last = planet->terrain->globe.side - 1;
    const vxs_cube_place place = found->place = vxs_planet_to_cube(planet, point);
    found->area = (vxsi_area){
        place.face, 0, vxsi_min((int32_t)place.u, last) - 1, vxsi_min((int32_t)place.v, last) - 1, ROW, ROW};
    if (!vxsi_planet_read(planet, generator, &found->area, generator->room, &found->stack))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    return VXS_OK;
}

/// Deep ground has no slope, and counts as a wall.
static float upright_at(const vxsi_stack *stack, int32_t layer) {
    const int32_t u = vxsi_stack_density(stack, layer, MIDDLE - 1) - vxsi_stack_density(stack, layer, MIDDLE + 1);
    const int32_t v = vxsi_stack_density(stack, layer, MIDDLE - ROW) - vxsi_stack_density(stack, layer, MIDDLE + ROW);
    const int32_t up = vxsi_stack_density(stack, layer - 1, MIDDLE) - vxsi_stack_density(stack, layer + 1, MIDDLE);
    return up ? (float)up / sqrtf((float)(u * u + v * v + up * up)) : 0;
}

static void paint_voxel(const vxs_planet *planet, vxs_generator *generator, const probe *found, int32_t layer,
                        vxs_planet_voxel *voxel) {
    const vxsi_terrain *terrain = planet->terrain;
    const vxs_point up = vxsi_area_direction(&terrain->globe, &found->area, 1, 1);
    vxsi_paint_batch *batch = &generator->paint;
    batch->spots.count = 1;
    vxsi_globe_spot(&terrain->globe, up, batch->spots.x, batch->spots.y, batch->spots.z);
    vxsi_terrain_elevate(terrain, &batch->spots);
    batch->u[0] = (float)(found->area.u - generator->terrain.area.u) + 1.5F;
    batch->v[0] = (float)(found->area.v - generator->terrain.area.v) + 1.5F;
    batch->layers[0] = (float)layer + 0.5F;
    batch->uprights[0] = upright_at(&found->stack, layer);
    vxsi_terrain_paint(terrain, &generator->terrain, batch);
    const double out = terrain->globe.radius + batch->spots.elevations[0] - VXSI_SHELL_MIDDLE + batch->layers[0];
    const uint8_t filling = vxsi_planet_find_filling(planet, generator, vxsi_point_times(up, out), 0);
    voxel->materials[0] = filling ? filling : batch->first_materials[0];
    voxel->materials[1] = filling ? filling : batch->second_materials[0];
    voxel->blend = filling ? 0 : batch->blends[0];
}

vxs_status vxs_planet_get_voxel(const vxs_planet *planet, vxs_generator *generator, vxs_point point,
                                vxs_planet_voxel *voxel, vxs_error *error) {
    *voxel = (vxs_planet_voxel){0};
    probe found;
    const vxs_status status = probe_at(planet, generator, point, &found, error);
    if (status != VXS_OK)
        return status;
    const vxsi_stack *stack = &found.stack;
    const int32_t layer = (int32_t)floor(fmin(fmax(found.place.layer, VXSI_STACK_FIRST), VXSI_STACK_END));
    voxel->density = vxsi_stack_density(stack, layer, MIDDLE);
    const bool may_be_block = stack->has_blocks && layer >= stack->low && layer < stack->high;
    const uint8_t block = may_be_block ? stack->blocks[vxsi_stack_index(stack, layer, MIDDLE)] : 0;
    if (block)
        *voxel = (vxs_planet_voxel){voxel->density, {block, block}, 0, true};
    else if (voxel->density > 0)
        paint_voxel(planet, generator, &found, layer, voxel);
    return VXS_OK;
}

vxs_status vxs_planet_find_ground(const vxs_planet *planet, vxs_generator *generator, vxs_point point,
                                  vxs_point *ground, vxs_error *error) {
    *ground = (vxs_point){0};
    probe found;
    const vxs_status status = probe_at(planet, generator, point, &found, error);
    if (status != VXS_OK)
        return status;
    // Between the middles of the four nearest columns, unless a cliff parts them from the point's own.
    const double u = found.place.u - found.area.u - 1.5, v = found.place.v - found.area.v - 1.5;
    const double own = vxsi_stack_top(&found.stack, 0, MIDDLE);
    found.place.layer = own;
    for (int corner = 1; corner < 4; corner++) {
        const int32_t column = MIDDLE + (corner & 1) * (u < 0 ? -1 : 1) + (corner >> 1) * (v < 0 ? -ROW : ROW);
        const double rise = vxsi_stack_top(&found.stack, 0, column) - own;
        if (fabs(rise) < 4)
            found.place.layer += rise * (corner & 1 ? fabs(u) : 1 - fabs(u)) * (corner & 2 ? fabs(v) : 1 - fabs(v));
    }
    *ground = vxs_planet_from_cube(planet, found.place);
    return VXS_OK;
}
