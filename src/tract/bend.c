// From a region's surface to the sphere. A vertex is first named by whole numbers on the cube, and its position follows
// from those alone, so every tract that has it gives it the same.
#include "tract/tract.h"

/// A vertex on the cube, in 1/1,024 of a voxel of level 0.
typedef struct cube_vertex {
    vxsi_face_point point;
    int64_t layer;
} cube_vertex;

vxs_point vxsi_tract_direction(const vxsi_tract_work *work, int32_t u, int32_t v) {
    const vxs_tract_key key = work->key;
    const vxsi_face_point corner = {key.face, (int64_t)key.u * VXSI_TRACT_SIDE + u,
                                    (int64_t)key.v * VXSI_TRACT_SIDE + v};
    return vxsi_face_point_direction(corner, work->planet->terrain->globe.side >> key.level);
}

// Near by, the elevation bends so gently that a few nodes do.
void vxsi_tract_measure_slopes(vxsi_tract_work *work) {
    enum { SIDE_MOST = VXSI_SLOPE_NODES + 2 };
    const vxsi_terrain *terrain = work->planet->terrain;
    const int32_t step = work->slope_step = work->key.level < 3 ? 8 >> work->key.level : 1;
    const int32_t side = VXSI_TRACT_SIDE / step + 3;
    float elevations[SIDE_MOST * SIDE_MOST];
    vxsi_spot_batch *spots = &work->generator->paint.spots;
    for (int32_t first = 0; first < side * side; first += VXSI_SPOTS) {
        spots->count = (uint32_t)vxsi_min(side * side - first, VXSI_SPOTS);
        for (int32_t spot = 0; spot < (int32_t)spots->count; spot++) {
            const int32_t node = first + spot;
            vxsi_globe_spot(&terrain->globe,
                            vxsi_tract_direction(work, (node % side - 1) * step, (node / side - 1) * step),
                            &spots->x[spot], &spots->y[spot], &spots->z[spot]);
        }
        vxsi_terrain_elevate(terrain, spots);
        __builtin_memcpy(elevations + first, spots->elevations, spots->count * sizeof *elevations);
    }
    for (int32_t v = 0; v < side - 2; v++)
        for (int32_t u = 0; u < side - 2; u++) {
            const float *node = &elevations[(v + 1) * side + u + 1];
            work->slopes[v][u][0] = (node[1] - node[-1]) / (float)(2 * step);
            work->slopes[v][u][1] = (node[side] - node[-side]) / (float)(2 * step);
        }
}

static void slope_at(const vxsi_tract_work *work, const float position[3], float slope[2]) {
    int32_t node[2];
    float share[2];
    for (int axis = 0; axis < 2; axis++) {
        const float along = position[axis] / (float)work->slope_step;
        node[axis] = vxsi_min(vxsi_max((int32_t)along, 0), VXSI_TRACT_SIDE / work->slope_step - 1);
        share[axis] = along - (float)node[axis];
    }
    const float(*near)[2] = &work->slopes[node[1]][node[0]], (*far)[2] = &work->slopes[node[1] + 1][node[0]];
    for (int axis = 0; axis < 2; axis++) {
        const float low = near[0][axis] + share[0] * (near[1][axis] - near[0][axis]);
        const float high = far[0][axis] + share[0] * (far[1][axis] - far[0][axis]);
        slope[axis] = low + share[1] * (high - low);
    }
}

/// To the nearest whole voxel. Halves go away from `middle`, so that it does not matter which way the axis runs.
static int64_t round_from(int64_t value, int64_t middle) {
    const int64_t rounded = (vxsi_abs64(value - middle) + VXSI_METRE / 2) / VXSI_METRE * VXSI_METRE;
    return value < middle ? middle - rounded : middle + rounded;
}

/// A vertex that touches a block goes to that voxel's corner, which makes cubes in the same closed mesh.
static cube_vertex name_vertex(const vxsi_tract_work *work, const vxs_vertex *vertex, int32_t layer) {
    const vxs_tract_key key = work->key;
    const int64_t side = (int64_t)work->planet->terrain->globe.side * VXSI_METRE;
    const int64_t origin[3] = {(int64_t)key.u * VXSI_TRACT_SIDE, (int64_t)key.v * VXSI_TRACT_SIDE, layer};
    int64_t at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (origin[axis] * VXSI_METRE + (int32_t)(vertex->position[axis] * VXSI_METRE)) * (1 << key.level);
    vxsi_face_point point = {key.face, at[0], at[1]};
    if (at[0] < 0 || at[1] < 0 || at[0] > side || at[1] > side)
        point = vxsi_globe_fold(point, side);
    if (!vertex->materials[0])
        return (cube_vertex){point, at[2]};
    // Only now that it is on its own face do the tracts on both sides of an edge round a half the same way.
    return (cube_vertex){{point.face, round_from(point.u, side / 2), round_from(point.v, side / 2)},
                         round_from(at[2], 0)};
}

static vxs_point axis_times(const int8_t axis[3], double factor) {
    return (vxs_point){axis[0] * factor, axis[1] * factor, axis[2] * factor};
}

/// The lattice is sheared by the cube's projection and by the elevation, and normals turn with that.
static vxs_point turn_normal(const vxsi_tract_work *work, const vxs_vertex *vertex, vxs_point up) {
    const vxsi_globe *globe = &work->planet->terrain->globe;
    const vxsi_face_axes *axes = &vxsi_faces[work->key.face];
    const double voxels = globe->side >> work->key.level, height = 1 << work->key.level;
    const double width = 2 * globe->radius / globe->side * vxsi_point_dot(up, axis_times(axes->up, 1));
    const double u = 2 * ((double)work->key.u * VXSI_TRACT_SIDE + vertex->position[0]) / voxels - 1;
    const double v = 2 * ((double)work->key.v * VXSI_TRACT_SIDE + vertex->position[1]) / voxels - 1;
    // A step along u and along v, over a voxel's height. What they have along up drops out of the products.
    const vxs_point by_u = axis_times(axes->u, width * 0.75 * (1 + u * u));
    const vxs_point by_v = axis_times(axes->v, width * 0.75 * (1 + v * v));
    const vxs_point across_v = vxsi_point_cross(by_v, up), across_u = vxsi_point_cross(up, by_u);
    float slope[2];
    slope_at(work, vertex->position, slope);
    const double rise = vertex->normal[2];
    const vxs_point level = vxsi_point_add(vxsi_point_times(across_v, vertex->normal[0] - rise * slope[0] / height),
                                           vxsi_point_times(across_u, vertex->normal[1] - rise * slope[1] / height));
    return vxsi_point_unit(vxsi_point_add(level, vxsi_point_times(up, rise * vxsi_point_dot(by_u, across_v))));
}

static void set_normal(vxs_ground_vertex *vertex, vxs_point normal) {
    const double parts[3] = {normal.x, normal.y, normal.z};
    for (int axis = 0; axis < 3; axis++)
        vertex->normal[axis] = (int8_t)((int32_t)(parts[axis] * 127 + 128.5) - 128);
}

/// Marks the water's cells round a vertex.
static void wet(vxsi_tract_work *work, const vxs_vertex *vertex) {
    const float per_voxel = (float)VXSI_WATER_CELLS / VXSI_TRACT_SIDE;
    const int32_t u = (int32_t)(vertex->position[0] * per_voxel + 2),
                  v = (int32_t)(vertex->position[1] * per_voxel + 2);
    for (int32_t row = vxsi_max(v - 3, 0); row < vxsi_min(v, VXSI_WATER_CELLS); row++)
        work->wet[row] |= 7U << u >> 3;
}

/// Up to VXSI_SPOTS of them.
static void bend_batch(vxsi_tract_work *work, const vxs_vertex *flat, uint32_t count, int32_t layer,
                       vxs_ground_vertex *bent) {
    const vxsi_terrain *terrain = work->planet->terrain;
    vxs_generator *generator = work->generator;
    vxsi_paint_batch *batch = &generator->paint;
    const float side = (float)(1 << work->key.level);
    const float first_u = (float)((int32_t)work->key.u * VXSI_TRACT_SIDE - generator->terrain.area.u);
    const float first_v = (float)((int32_t)work->key.v * VXSI_TRACT_SIDE - generator->terrain.area.v);
    vxs_point ups[VXSI_SPOTS];
    for (uint32_t index = 0; index < count; index++) {
        const cube_vertex named = name_vertex(work, &flat[index], layer);
        ups[index] = vxsi_face_point_direction(named.point, (int64_t)terrain->globe.side * VXSI_METRE);
        vxsi_globe_spot(&terrain->globe, ups[index], &batch->spots.x[index], &batch->spots.y[index],
                        &batch->spots.z[index]);
        batch->layers[index] = (float)named.layer / VXSI_METRE;
        batch->u[index] = first_u + flat[index].position[0], batch->v[index] = first_v + flat[index].position[1];
    }
    for (uint32_t index = 0; index < count; index++) {
        const vxs_point normal = turn_normal(work, &flat[index], ups[index]);
        set_normal(&bent[index], normal);
        batch->uprights[index] = (float)vxsi_point_dot(normal, ups[index]);
    }
    batch->spots.count = count;
    vxsi_terrain_elevate(terrain, &batch->spots);
    vxsi_terrain_paint(terrain, &generator->terrain, batch);
    for (uint32_t index = 0; index < count; index++) {
        const double height = (double)batch->spots.elevations[index] + batch->layers[index] - VXSI_SHELL_MIDDLE;
        const vxs_point point = vxsi_point_times(ups[index], terrain->globe.radius + height);
        vxs_ground_vertex *vertex = &bent[index];
        vxsi_point_to_whole(point, vertex->position);
        const uint8_t filling =
            generator->digs.count ? vxsi_planet_find_filling(work->planet, generator, point, 0.4 * side) : 0;
        vertex->materials[0] = filling ? filling : batch->first_materials[index];
        vertex->materials[1] = filling ? filling : batch->second_materials[index];
        vertex->blend = filling ? 0 : batch->blends[index];
        vertex->tint = batch->tints[index], vertex->light = batch->lights[index];
        if (height < terrain->def.sea_level + 2 * side)
            wet(work, &flat[index]);
    }
}

bool vxsi_tract_bend(vxsi_tract_work *work, const vxs_surface *surface, int32_t layer) {
    vxs_generator *generator = work->generator;
    const size_t base = generator->vertices.count, total = base + surface->vertex_count;
    if (!vxsi_array_reserve(&generator->allocator, &generator->vertices, total) ||
        !vxsi_array_reserve(&generator->allocator, &generator->block_materials, total) ||
        !vxsi_array_reserve(&generator->allocator, &generator->indices,
                            generator->indices.count + surface->index_count))
        return false;
    for (uint32_t first = 0; first < surface->vertex_count; first += VXSI_SPOTS)
        bend_batch(work, surface->vertices + first, (uint32_t)vxsi_min64(surface->vertex_count - first, VXSI_SPOTS),
                   layer, generator->vertices.items + base + first);
    for (uint32_t vertex = 0; vertex < surface->vertex_count; vertex++)
        generator->block_materials.items[base + vertex] = surface->vertices[vertex].materials[0];
    for (uint32_t index = 0; index < surface->index_count; index++)
        generator->indices.items[generator->indices.count + index] = (uint32_t)base + surface->indices[index];
    generator->vertices.count = generator->block_materials.count = total;
    generator->indices.count += surface->index_count;
    return true;
}

bool vxsi_tract_facet_blocks(vxs_generator *generator) {
    const uint8_t *blocks = generator->block_materials.items;
    for (size_t first = 0; first < generator->indices.count; first += 3) {
        uint32_t *corners = generator->indices.items + first;
        if (!blocks[corners[0]] || !blocks[corners[1]] || !blocks[corners[2]])
            continue;
        vxs_point points[3];
        for (int corner = 0; corner < 3; corner++)
            points[corner] = vxsi_point_from_whole(generator->vertices.items[corners[corner]].position);
        const vxs_point normal = vxsi_point_unit(
            vxsi_point_cross(vxsi_point_less(points[1], points[0]), vxsi_point_less(points[2], points[0])));
        const uint8_t material = blocks[corners[0]];
        for (int corner = 0; corner < 3; corner++) {
            vxs_ground_vertex own = generator->vertices.items[corners[corner]];
            set_normal(&own, normal);
            own.materials[0] = own.materials[1] = material, own.blend = 0;
            corners[corner] = (uint32_t)generator->vertices.count;
            if (!vxsi_array_push(&generator->allocator, &generator->vertices, own))
                return false;
        }
    }
    return true;
}
