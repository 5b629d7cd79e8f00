// From a tract's voxels to its surface, a region at a time. The mesher's z is up.
#include "tract/tract.h"

#include "base/status.h"
#include "life/life.h"
#include "mesh/smooth.h"

#include <math.h>

/// The voxels of the neighbours that are of another level, by their place round the tract.
typedef struct borders {
    vxsi_stack stacks[VXSI_AROUND];
} borders;

/// The layers in which, or under which, faces may lie.
typedef struct layer_span {
    int32_t first, last;
} layer_span;

static vxs_extent border_extent(vxs_tract_key key, uint32_t side, int32_t step) {
    return vxs_border_get_extent((vxs_coord){(int32_t)key.u, (int32_t)key.v, 0}, side, step);
}

static bool read_borders(const vxsi_tract_work *work, borders *round) {
    for (uint32_t place = 0; place < VXSI_AROUND; place++) {
        const int32_t step = (int32_t)work->steps->toward[place];
        if (step == 0)
            continue;
        const vxs_extent slab = border_extent(work->key, VXSI_AROUND + place, step);
        const vxsi_area area = {work->key.face, work->key.level + (uint32_t)step, slab.min.x,
                                slab.min.y,     slab.max.x - slab.min.x,          slab.max.y - slab.min.y};
        uint8_t *room = work->generator->border_rooms[place - (place > VXSI_AROUND_MIDDLE)];
        if (!vxsi_planet_read(work->planet, work->generator, &area, room, &round->stacks[place]))
            return false;
    }
    return true;
}

static bool layer_has(const vxsi_stack *stack, int32_t layer, bool solid) {
    const int8_t *densities = stack->densities + vxsi_stack_index(stack, layer, 0);
    uint8_t found = 0;
    for (int32_t column = 0; column < stack->columns; column++)
        found |= (densities[column] > 0) == solid;
    return found;
}

static layer_span find_surface(const vxsi_stack *stack) {
    layer_span span = {stack->low, stack->high};
    while (span.first < stack->high && !layer_has(stack, span.first, false))
        span.first++;
    while (span.last > stack->low && !layer_has(stack, span.last - 1, true))
        span.last--;
    return span;
}

/// A tract also owns the faces toward a coarser neighbour.
static layer_span find_faces(const vxsi_tract_work *work, const borders *round) {
    layer_span span = find_surface(&work->stack);
    for (int place = 0; place < VXSI_AROUND; place++)
        if (work->steps->toward[place] > 0) {
            const layer_span coarse = find_surface(&round->stacks[place]);
            span = (layer_span){vxsi_min(span.first, 2 * coarse.first), vxsi_max(span.last, 2 * coarse.last)};
        }
    return span;
}

/// The dense arrays of some layers of a stack.
static vxs_border slice(const vxs_generator *generator, vxsi_stack *stack, int32_t low, int32_t high, int32_t step) {
    vxsi_stack_extend(stack, low, high);
    const ptrdiff_t first = vxsi_stack_index(stack, low, 0);
    return (vxs_border){step, stack->has_blocks ? stack->blocks + first : generator->no_blocks,
                        stack->densities + first};
}

static uint32_t find_folds(const vxsi_tract_work *work) {
    const vxs_tract_key key = work->key;
    const uint32_t last = (uint32_t)vxsi_globe_tracts(&work->planet->terrain->globe, key.level) - 1;
    return (key.u == 0) * VXSI_FOLD_LOW_X | (key.u == last) * VXSI_FOLD_HIGH_X | (key.v == 0) * VXSI_FOLD_LOW_Y |
           (key.v == last) * VXSI_FOLD_HIGH_Y;
}

/// `layer` is even, so that the region's voxels pair off into a coarser neighbour's.
static bool mesh_region(vxsi_tract_work *work, borders *round, int32_t layer, vxs_surface *surface) {
    vxs_border sides[VXS_BORDERS] = {{0}};
    for (uint32_t side = 0; side < VXS_BORDERS; side++) {
        const int32_t step = (int32_t)work->steps->toward[side % VXSI_AROUND];
        if (step == 0)
            continue;
        const vxs_extent slab = border_extent(work->key, side, step);
        const int32_t base = step < 0 ? 2 * layer : layer / 2;
        sides[side] =
            slice(work->generator, &round->stacks[side % VXSI_AROUND], base + slab.min.z, base + slab.max.z, step);
    }
    const vxs_border own =
        slice(work->generator, &work->stack, layer - VXSI_TRACT_PAD, layer + VXSI_TRACT_SIDE + VXSI_TRACT_PAD, 0);
    const vxs_smooth_options options = {.size = sizeof options, .borders = sides};
    return vxsi_surface_make(work->generator->mesher, own.materials, own.densities, &options, find_folds(work), true,
                             surface, NULL) == VXS_OK;
}

static bool make_ground(vxsi_tract_work *work, uint32_t *regions) {
    borders round;
    const vxsi_area area = vxsi_tract_area(work->key);
    // The tract's own area is read last, since painting needs what that leaves in the generator.
    if (!read_borders(work, &round) ||
        !vxsi_planet_read(work->planet, work->generator, &area, work->generator->room, &work->stack))
        return false;
    vxsi_tract_measure_slopes(work);
    const layer_span faces = find_faces(work, &round);
    for (int32_t layer = faces.first & ~1; layer <= faces.last; layer += VXSI_TRACT_SIDE) {
        vxs_surface surface;
        if (!mesh_region(work, &round, layer, &surface) || !vxsi_tract_bend(work, &surface, layer))
            return false;
        *regions += surface.index_count > 0;
    }
    return vxsi_tract_facet_blocks(work->generator);
}

static void widen(int32_t box[2][3], const int32_t position[3]) {
    for (int axis = 0; axis < 3; axis++)
        box[0][axis] = vxsi_min(box[0][axis], position[axis]), box[1][axis] = vxsi_max(box[1][axis], position[axis]);
}

static void enclose(vxs_tract *tract) {
    int32_t box[2][3] = {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}};
    for (uint32_t vertex = 0; vertex < tract->vertex_count; vertex++)
        widen(box, tract->vertices[vertex].position);
    for (uint32_t vertex = 0; vertex < tract->water_vertex_count; vertex++)
        widen(box, tract->water_vertices[vertex].position);
    const vxs_point least = vxsi_point_from_whole(box[0]), most = vxsi_point_from_whole(box[1]);
    tract->centre = vxsi_point_times(vxsi_point_add(least, most), 0.5);
    tract->radius = vxsi_point_distance(least, most) / 2;
}

bool vxsi_tract_make(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key,
                     const vxsi_tract_steps *steps, uint32_t parts, vxs_tract *tract) {
    generator->vertices.count = generator->block_materials.count = generator->indices.count = 0;
    generator->water_vertices.count = generator->water_indices.count = generator->props.count = 0;
    *tract = (vxs_tract){.key = key};
    vxsi_tract_work work = {.planet = planet, .generator = generator, .key = key, .steps = steps};
    if (!make_ground(&work, &tract->regions))
        return false;
    if (parts & VXS_TRACT_PROPS && !vxsi_life_make(planet, generator, key))
        return false;
    if (parts & VXS_TRACT_WATER && planet->terrain->def.has_sea && !vxsi_tract_flood(&work))
        return false;
    tract->vertices = generator->vertices.items, tract->vertex_count = (uint32_t)generator->vertices.count;
    tract->indices = generator->indices.items, tract->index_count = (uint32_t)generator->indices.count;
    tract->water_vertices = generator->water_vertices.items;
    tract->water_vertex_count = (uint32_t)generator->water_vertices.count;
    tract->water_indices = generator->water_indices.items;
    tract->water_index_count = (uint32_t)generator->water_indices.count;
    tract->props = generator->props.items, tract->prop_count = (uint32_t)generator->props.count;
    enclose(tract);
    return true;
}

vxs_status vxs_tract_make(const vxs_planet *planet, vxs_generator *generator, vxs_tract_key key, uint32_t parts,
                          vxs_tract *tract, vxs_error *error) {
    *tract = (vxs_tract){.key = key};
    const vxsi_globe *globe = &planet->terrain->globe;
    const uint32_t count = key.level < globe->levels ? (uint32_t)vxsi_globe_tracts(globe, key.level) : 0;
    if (key.face >= VXSI_FACES || key.u >= count || key.v >= count)
        return vxsi_fail(error, VXS_INVALID, "the planet has no tract (%u, %u) of level %u on face %u", key.u, key.v,
                         key.level, key.face);
    if (parts > (VXS_TRACT_WATER | VXS_TRACT_PROPS))
        return vxsi_fail(error, VXS_INVALID, "parts is no sum of vxs_tract_part");
    if (vxsi_tract_make(planet, generator, key, &(vxsi_tract_steps){{0}}, parts, tract))
        return VXS_OK;
    *tract = (vxs_tract){.key = key};
    return vxsi_fail_plainly(error, VXS_NO_MEMORY);
}
