// What edits do to voxels.
#include "planet/capsule.h"
#include "planet/generator.h"

#include <math.h>

/// A row of columns lies in one plane through the planet's centre. These are the rows that cross one axis of a face.
typedef struct fan {
    vxs_point normals[VXSI_AREA_SIDE_MOST];
    int32_t count;
} fan;

/// One edit's work on a stack.
typedef struct carving {
    vxsi_stack *stack;
    vxsi_capsule shape;
    uint32_t level;
    uint8_t material;
    bool makes_blocks;
} carving;

static void spread_fan(const vxsi_globe *globe, const vxsi_area *area, bool by_v, fan *rows) {
    const vxsi_face_axes *axes = &vxsi_faces[area->face];
    const int8_t *axis = by_v ? axes->v : axes->u, *up = axes->up;
    rows->count = by_v ? area->depth : area->width;
    for (int32_t row = 0; row < rows->count; row++) {
        const double lean =
            vxsi_globe_warp((2.0 * ((by_v ? area->v : area->u) + row) + 1) / (globe->side >> area->level) - 1);
        rows->normals[row] =
            vxsi_point_unit((vxs_point){axis[0] - lean * up[0], axis[1] - lean * up[1], axis[2] - lean * up[2]});
    }
}

/// The number of rows that a point lies further beyond than `distance`.
static int32_t rows_passed(const fan *rows, vxs_point point, double distance) {
    int32_t low = 0, high = rows->count;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        if (vxsi_point_dot(rows->normals[middle], point) > distance)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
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
static void change_voxel(const carving *work, ptrdiff_t index, int8_t inside) {
    vxsi_stack *stack = work->stack;
    int8_t *density = &stack->densities[index];
    if (work->makes_blocks) {
        if (inside > 0)
            *density = VXS_DENSITY_MAX, stack->blocks[index] = work->material;
    } else if (work->material) {
        *density = (int8_t)vxsi_max(*density, inside);
    } else if (inside >= 0 || !stack->has_blocks || !stack->blocks[index]) {
        *density = (int8_t)vxsi_min(*density, -inside);
        if (stack->has_blocks)
            stack->blocks[index] = 0;
    }
}

static void carve_column(const carving *work, const vxsi_plumb *plumb, int32_t column, int32_t low, int32_t high) {
    vxsi_stack *stack = work->stack;
    if (low < stack->low || high > stack->high)
        vxsi_stack_extend(stack, low, high);
    const double side = 1 << work->level, per_side = 1 / side;
    // Where edits are many, most voxels already are as this one would leave them.
    const int32_t finished = work->makes_blocks ? INT32_MAX : work->material ? VXS_DENSITY_MAX : -VXS_DENSITY_MAX;
    for (int32_t layer = low; layer < high; layer++) {
        const ptrdiff_t index = vxsi_stack_index(stack, layer, column);
        if (stack->densities[index] == finished)
            continue;
        const double height = (layer + 0.5) * side;
        const vxs_point middle = vxsi_point_times(plumb->up, plumb->foot + height);
        const double depth = work->shape.radius - sqrt(vxsi_capsule_square_to(&work->shape, middle));
        const double room = work->material ? VXSI_EDIT_TOP - height : height - VXSI_EDIT_BOTTOM;
        change_voxel(work, index, density_of((depth < room ? depth : room) * per_side));
    }
}

/// It changes the voxels within two of itself, which a ball holds.
static void apply(const carving *work, const vxsi_plumb *plumbs, const fan fans[2]) {
    const vxsi_capsule *shape = &work->shape;
    const vxs_point centre = vxsi_point_add(shape->from, vxsi_point_times(shape->along, 0.5));
    const double side = 1 << work->level, reach = shape->radius + vxsi_point_length(shape->along) / 2 + 2 * side;
    const double spare = reach * reach - vxsi_point_dot(centre, centre), per_side = 1 / side;
    const int32_t u_first = rows_passed(&fans[0], centre, reach), u_end = rows_passed(&fans[0], centre, -reach);
    const int32_t v_end = rows_passed(&fans[1], centre, -reach), width = fans[0].count;
    for (int32_t v = rows_passed(&fans[1], centre, reach); v < v_end; v++)
        for (int32_t column = v * width + u_first; column < v * width + u_end; column++) {
            const vxsi_plumb *plumb = &plumbs[column];
            const double nearest = vxsi_point_dot(centre, plumb->up), chord_squared = spare + nearest * nearest;
            if (chord_squared <= 0)
                continue;
            const double middle = (nearest - plumb->foot) * per_side, half = sqrt(chord_squared) * per_side;
            // The layers from -3 up whose middles lie on the chord.
            const int32_t low = vxsi_max((int32_t)(middle - half + 3.5), 0) - 3;
            const int32_t high = vxsi_min((int32_t)(middle + half + 3.5) - 3, (VXSI_EDIT_TOP >> work->level) + 4);
            if (low < high)
                carve_column(work, plumb, column, low, high);
        }
}

bool vxsi_planet_carve(const vxs_planet *planet, vxs_generator *generator, const vxsi_area *area, vxsi_stack *stack) {
    const vxsi_globe *globe = &planet->terrain->globe;
    if (!vxsi_planet_find_digs(planet, vxsi_area_footprint(globe, area), area->level, &generator->allocator,
                               &generator->digs))
        return false;
    if (!generator->digs.count)
        return true;
    drop_plumbs(planet->terrain, generator, area);
    fan fans[2];
    spread_fan(globe, area, false, &fans[0]);
    spread_fan(globe, area, true, &fans[1]);
    for (size_t index = 0; index < generator->digs.count; index++) {
        const vxsi_dig *dig = &planet->digs.items[generator->digs.items[index]];
        const carving work = {stack, vxsi_capsule_of(dig), area->level, dig->material,
                              dig->is_blocky && area->level == 0};
        if (work.makes_blocks)
            vxsi_stack_allow_blocks(stack);
        apply(&work, generator->plumbs, fans);
    }
    return vxsi_planet_sieve(planet, generator, area->level);
}
