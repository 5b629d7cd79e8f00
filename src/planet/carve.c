// What edits do to voxels.
#include "planet/generator.h"

#include <math.h>

/// An edit in metres.
typedef struct capsule {
    vxs_point from, along, middle;
    double radius, length_squared;
} capsule;

static capsule capsule_of(const vxsi_dig *dig) {
    const vxs_point from = vxsi_point_from_whole(dig->from);
    const vxs_point along = vxsi_point_less(vxsi_point_from_whole(dig->to), from);
    return (capsule){from, along, vxsi_point_add(from, vxsi_point_times(along, 0.5)), (double)dig->radius / VXSI_METRE,
                     vxsi_point_dot(along, along)};
}

static double depth_in(const capsule *shape, vxs_point point) {
    vxs_point offset = vxsi_point_less(point, shape->from);
    const double reach = vxsi_point_dot(offset, shape->along);
    if (reach > 0)
        offset = vxsi_point_less(
            offset, vxsi_point_times(shape->along, reach < shape->length_squared ? reach / shape->length_squared : 1));
    return shape->radius - vxsi_point_length(offset);
}

static void drop_plumbs(const vxsi_terrain *terrain, vxs_generator *generator, const vxsi_area *area) {
    vxsi_spot_batch *spots = &generator->paint.spots;
    const int32_t columns = area->width * area->depth;
    for (int32_t first = 0; first < columns; first += VXSI_SPOTS) {
        vxsi_plumb *plumbs = generator->plumbs + first;
        const int32_t count = vxsi_min(columns - first, VXSI_SPOTS);
        for (int32_t spot = 0; spot < count; spot++) {
            const int32_t column = first + spot;
            plumbs[spot].up = vxsi_area_direction(&terrain->globe, area, column % area->width, column / area->width);
            vxsi_globe_spot(&terrain->globe, plumbs[spot].up, &spots->x[spot], &spots->y[spot], &spots->z[spot]);
        }
        spots->count = (uint32_t)count;
        vxsi_terrain_elevate(terrain, spots);
        for (int32_t spot = 0; spot < count; spot++)
            plumbs[spot].foot = terrain->globe.radius + spots->elevations[spot] - VXSI_SHELL_MIDDLE;
    }
}

/// `depth` counts voxels.
static int8_t density_of(double depth) {
    return (int8_t)vxsi_clamp64((int64_t)(depth * VXS_DENSITY_VOXEL), -VXS_DENSITY_MAX, VXS_DENSITY_MAX);
}

/// A cube is whole or gone.
static void change_voxel(vxsi_stack *stack, ptrdiff_t index, const vxsi_dig *dig, bool makes_blocks, int8_t inside) {
    int8_t *density = &stack->densities[index];
    if (makes_blocks) {
        if (inside > 0)
            *density = VXS_DENSITY_MAX, stack->blocks[index] = dig->material;
    } else if (dig->material) {
        *density = (int8_t)vxsi_max(*density, inside);
    } else if (inside >= 0 || !stack->has_blocks || !stack->blocks[index]) {
        *density = (int8_t)vxsi_min(*density, -inside);
        if (stack->has_blocks)
            stack->blocks[index] = 0;
    }
}

static void apply(const vxsi_dig *dig, const vxsi_plumb *plumbs, uint32_t level, vxsi_stack *stack) {
    const capsule shape = capsule_of(dig);
    const double side = 1 << level, reach = shape.radius + sqrt(shape.length_squared) / 2 + 2 * side;
    const double spare = reach * reach - vxsi_point_dot(shape.middle, shape.middle);
    const bool makes_blocks = dig->is_blocky && level == 0;
    if (makes_blocks)
        vxsi_stack_allow_blocks(stack);
    for (int32_t column = 0; column < stack->columns; column++) {
        const vxsi_plumb *plumb = &plumbs[column];
        const double nearest = vxsi_point_dot(shape.middle, plumb->up), chord_squared = spare + nearest * nearest;
        if (chord_squared <= 0)
            continue;
        const double middle = (nearest - plumb->foot) / side, half = sqrt(chord_squared) / side;
        const int32_t low = vxsi_max((int32_t)floor(middle - half), -3);
        const int32_t high = vxsi_min((int32_t)floor(middle + half) + 1, (VXSI_EDIT_TOP >> level) + 4);
        if (low < high)
            vxsi_stack_extend(stack, low, high);
        for (int32_t layer = low; layer < high; layer++) {
            const double height = (layer + 0.5) * side;
            const double depth = depth_in(&shape, vxsi_point_times(plumb->up, plumb->foot + height));
            const double room = dig->material ? VXSI_EDIT_TOP - height : height - VXSI_EDIT_BOTTOM;
            change_voxel(stack, vxsi_stack_index(stack, layer, column), dig, makes_blocks,
                         density_of((depth < room ? depth : room) / side));
        }
    }
}

bool vxsi_planet_carve(const vxs_planet *planet, vxs_generator *generator, const vxsi_area *area, vxsi_stack *stack) {
    if (!vxsi_planet_find_digs(planet, vxsi_area_footprint(&planet->terrain->globe, area), area->level,
                               &generator->allocator, &generator->digs))
        return false;
    if (generator->digs.count)
        drop_plumbs(planet->terrain, generator, area);
    for (size_t index = 0; index < generator->digs.count; index++)
        apply(&planet->digs.items[generator->digs.items[index]], generator->plumbs, area->level, stack);
    return true;
}

uint8_t vxsi_planet_find_filling(const vxs_planet *planet, const vxs_generator *generator, vxs_point point,
                                 double margin) {
    for (size_t index = generator->digs.count; index-- > 0;) {
        const vxsi_dig *dig = &planet->digs.items[generator->digs.items[index]];
        if (!dig->material)
            continue;
        const capsule shape = capsule_of(dig);
        if (depth_in(&shape, point) > -margin)
            return dig->material;
    }
    return 0;
}
