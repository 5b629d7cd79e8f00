// The sea over a tract: a grid on its sphere, in the cells that have ground under it.
#include "tract/tract.h"

enum { CELLS = VXSI_WATER_CELLS, NODES = CELLS + 1, CELL_VOXELS = VXSI_TRACT_SIDE / CELLS };

typedef struct flood {
    const vxsi_tract_work *work;
    uint16_t numbers[NODES][NODES]; ///< One more than each node's vertex, or 0.
    float tops[NODES * NODES];      ///< For each vertex, the layer of the highest ground.
    vxs_point ups[NODES * NODES];
} flood;

static bool is_coarser(const vxsi_tract_work *work, int32_t node, int stride) {
    return (node == 0 || node == CELLS) && work->steps->toward[VXSI_AROUND_MIDDLE + (node ? stride : -stride)] > 0;
}

static float top_at(const vxsi_tract_work *work, int32_t u, int32_t v) {
    const int32_t first =
        (v * CELL_VOXELS + VXSI_TRACT_PAD - 1) * VXS_SMOOTH_SIDE + u * CELL_VOXELS + VXSI_TRACT_PAD - 1;
    double sum = 0;
    for (int corner = 0; corner < 4; corner++)
        sum += vxsi_stack_top(&work->stack, work->key.level, first + corner % 2 + corner / 2 * VXS_SMOOTH_SIDE);
    return (float)(sum / 4);
}

/// Beside a coarser tract, the nodes that it lacks fall in with their neighbours.
static uint32_t vertex_at(flood *sea, int32_t u, int32_t v) {
    const vxsi_tract_work *work = sea->work;
    if (is_coarser(work, u, 1))
        v &= ~1;
    else if (is_coarser(work, v, 3))
        u &= ~1;
    if (!sea->numbers[v][u]) {
        const size_t vertex = work->generator->water_vertices.count++;
        sea->numbers[v][u] = (uint16_t)(vertex + 1);
        sea->ups[vertex] = vxsi_tract_direction(work, u * CELL_VOXELS, v * CELL_VOXELS);
        sea->tops[vertex] = top_at(work, u, v);
    }
    return sea->numbers[v][u] - 1U;
}

static void add_triangle(vxs_generator *generator, uint32_t a, uint32_t b, uint32_t c) {
    if (a == b || b == c || c == a)
        return;
    uint32_t *corners = generator->water_indices.items + generator->water_indices.count;
    corners[0] = a, corners[1] = b, corners[2] = c;
    generator->water_indices.count += 3;
}

static void place_vertices(const flood *sea) {
    const vxsi_terrain *terrain = sea->work->planet->terrain;
    vxs_generator *generator = sea->work->generator;
    vxsi_spot_batch *spots = &generator->paint.spots;
    for (size_t first = 0; first < generator->water_vertices.count; first += VXSI_SPOTS) {
        spots->count = (uint32_t)vxsi_min((int32_t)(generator->water_vertices.count - first), VXSI_SPOTS);
        for (uint32_t spot = 0; spot < spots->count; spot++)
            vxsi_globe_spot(&terrain->globe, sea->ups[first + spot], &spots->x[spot], &spots->y[spot], &spots->z[spot]);
        vxsi_terrain_elevate(terrain, spots);
        for (uint32_t spot = 0; spot < spots->count; spot++) {
            vxs_water_vertex *vertex = &generator->water_vertices.items[first + spot];
            vxsi_point_to_whole(
                vxsi_point_times(sea->ups[first + spot], terrain->globe.radius + terrain->def.sea_level),
                vertex->position);
            vertex->depth =
                (float)terrain->def.sea_level - (spots->elevations[spot] + sea->tops[first + spot] - VXSI_SHELL_MIDDLE);
        }
    }
}

bool vxsi_tract_flood(const vxsi_tract_work *work) {
    vxs_generator *generator = work->generator;
    if (!vxsi_array_reserve(&generator->allocator, &generator->water_vertices, NODES * NODES) ||
        !vxsi_array_reserve(&generator->allocator, &generator->water_indices, 6 * CELLS * CELLS))
        return false;
    flood sea = {.work = work};
    for (int32_t v = 0; v < CELLS; v++)
        for (int32_t u = 0; u < CELLS; u++) {
            if (!(work->wet[v] >> u & 1))
                continue;
            uint32_t corners[4];
            for (int corner = 0; corner < 4; corner++)
                corners[corner] = vertex_at(&sea, u + corner % 2, v + corner / 2);
            add_triangle(generator, corners[0], corners[1], corners[3]);
            add_triangle(generator, corners[0], corners[3], corners[2]);
        }
    place_vertices(&sea);
    return true;
}
