// The voxels of an area. The 2D pass is found at the nodes of a lattice that is fixed to the face, and columns lie
// between those. A cube's edge is a line of nodes on both its faces.
#include "terrain/density.h"
#include "terrain/sites.h"
#include "terrain/terrain.h"

typedef double doubles __attribute__((vector_size(8 * VXSI_LANES)));

/// Eight points on a face, where an edge has `side` units.
VXSI_INLINE vxsi_locales places_on_face(const vxsi_globe *globe, uint32_t face, vxsi_ints u, vxsi_ints v,
                                        int32_t side) {
    const doubles along_u = __builtin_convertvector(2 * u - side, doubles) * (1.0 / side);
    const doubles along_v = __builtin_convertvector(2 * v - side, doubles) * (1.0 / side);
    const doubles by_u = along_u * (0.75 + 0.25 * along_u * along_u),
                  by_v = along_v * (0.75 + 0.25 * along_v * along_v);
    const doubles square = by_u * by_u + by_v * by_v + 1;
    doubles scale;
    VXSI_EACH_LANE(lane)
    scale[lane] = globe->radius * VXSI_METRE / __builtin_sqrt(square[lane]);
    const vxsi_ints right = __builtin_convertvector(by_u * scale, vxsi_ints);
    const vxsi_ints ahead = __builtin_convertvector(by_v * scale, vxsi_ints);
    const vxsi_ints up = __builtin_convertvector(scale, vxsi_ints);
    const vxsi_face_axes *axes = &vxsi_faces[face];
    vxsi_words spots[3];
    VXSI_UNROLL
    for (int axis = 0; axis < 3; axis++)
        spots[axis] = (vxsi_words)(right * axes->u[axis] + ahead * axes->v[axis] + up * axes->up[axis]);
    return vxsi_locales_make((vxsi_spots){spots[0], spots[1], spots[2]}, globe->radius);
}

/// The pads of all sites that are in sight of the area.
static void gather_pads(const vxsi_terrain *terrain, const vxsi_area *area, vxsi_pads *pads) {
    pads->count = 0;
    const vxsi_site_grid sites = vxsi_site_grid_make(&terrain->def), *grid = &sites;
    if (grid->cells == 0 || area->level >= VXSI_PAD_LEVELS)
        return;
    // No voxel is under 0.6 of the mean width, whichever way it is crossed.
    const double unit = 2.0 * (1 << area->level) / terrain->globe.side;
    const double margin = 2 * unit + VXSI_PAD_SIGHT / (0.6 * terrain->globe.voxel) * 2 / terrain->globe.side;
    const double low_u = area->u * unit - 1 - margin, high_u = (area->u + area->width) * unit - 1 + margin;
    const double low_v = area->v * unit - 1 - margin, high_v = (area->v + area->depth) * unit - 1 + margin;
    for (int32_t v = vxsi_site_grid_cell(grid, low_v); v <= vxsi_site_grid_cell(grid, high_v); v++)
        for (int32_t u = vxsi_site_grid_cell(grid, low_u); u <= vxsi_site_grid_cell(grid, high_u); u++) {
            const vxsi_site site = vxsi_site_of_cell(grid, area->face, u, v);
            if (site.u > low_u && site.u < high_u && site.v > low_v && site.v < high_v)
                vxsi_pads_add(pads, terrain, site.up);
        }
}

static vxsi_node_grid lattice_round(const vxsi_area *area) {
    const int32_t shift = vxsi_node_shift(area->level), u = area->u >> shift, v = area->v >> shift;
    return (vxsi_node_grid){shift, u, v, ((area->u + area->width - 1) >> shift) - u + 2,
                            ((area->v + area->depth - 1) >> shift) - v + 2};
}

/// One call's work.
typedef struct pass {
    const vxsi_terrain *terrain;
    vxsi_terrain_scratch *scratch;
    vxsi_area area;
    vxsi_node_grid grid;
    vxsi_pads pads;
    vxsi_run run;
    bool is_painted; ///< The scratch keeps what the paint needs of this area.
    bool has_shapes; ///< Something may hang over the air.
} pass;

VXSI_INLINE void find_nodes(const pass *work) {
    const vxsi_globe *globe = &work->terrain->globe;
    const vxsi_node_grid *grid = &work->grid;
    const int32_t count = grid->width * grid->depth, side = globe->side >> work->area.level >> grid->shift;
    for (int32_t first = 0, column = 0, row = 0; first < count; first += VXSI_LANES) {
        int32_t u[VXSI_LANES], v[VXSI_LANES];
        for (int lane = 0; lane < VXSI_LANES; lane++) {
            u[lane] = grid->u + column, v[lane] = grid->v + row;
            if (first + lane + 1 < count && ++column == grid->width)
                column = 0, row++;
        }
        const vxsi_locales places = places_on_face(globe, work->area.face, *(vxsi_ints *)u, *(vxsi_ints *)v, side);
        vxsi_nodes nodes;
        vxsi_nodes_find(work->terrain, work->area.level, &work->pads, &places, &nodes);
        for (int field = 0; field < VXSI_FIELDS; field++)
            *(vxsi_reals *)&work->scratch->fields[field][first] = nodes.fields[field];
        for (int cover = 0; cover < VXSI_COVERS && work->is_painted; cover++)
            for (int lane = 0; lane < VXSI_LANES; lane++)
                work->scratch->covers[first + lane][cover] = nodes.covers[cover][lane];
    }
}

/// Eight columns' values from a row of nodes, at the first of which their run of 2^`shift` columns starts.
VXSI_INLINE vxsi_reals spread(const float *row, int32_t shift) {
    if (shift == 0)
        return vxsi_reals_mix(*(const vxsi_reals *)row, *(const vxsi_reals *)(row + 1), vxsi_reals_all(0.5F));
    if (shift == 1)
        return vxsi_reals_mix((vxsi_reals){row[0], row[0], row[1], row[1], row[2], row[2], row[3], row[3]},
                              (vxsi_reals){row[1], row[1], row[2], row[2], row[3], row[3], row[4], row[4]},
                              (vxsi_reals){0.25F, 0.75F, 0.25F, 0.75F, 0.25F, 0.75F, 0.25F, 0.75F});
    return vxsi_reals_mix((vxsi_reals){row[0], row[0], row[0], row[0], row[1], row[1], row[1], row[1]},
                          (vxsi_reals){row[1], row[1], row[1], row[1], row[2], row[2], row[2], row[2]},
                          (vxsi_reals){0.125F, 0.375F, 0.625F, 0.875F, 0.125F, 0.375F, 0.625F, 0.875F});
}

enum { ROW_ROOM = VXSI_AREA_SIDE_MOST + 3 * VXSI_LANES };

/// The fields along a row of columns, from the lattice's first node on. What is past the last node means nothing.
VXSI_INLINE void interpolate(const pass *work, int32_t v, int32_t shift, float rows[VXSI_FIELDS][ROW_ROOM]) {
    const vxsi_node_grid grid = work->grid;
    const vxsi_reals share = vxsi_reals_all(((float)(v & ((1 << shift) - 1)) + 0.5F) / (float)(1 << shift));
    for (int field = 0; field < VXSI_FIELDS; field++) {
        const float *near = &work->scratch->fields[field][((v >> shift) - grid.v) * grid.width],
                    *far = near + grid.width;
        for (int32_t first = 0; first < (grid.width - 1) << shift; first += VXSI_LANES)
            *(vxsi_reals *)&rows[field][first] =
                vxsi_reals_mix(spread(near + (first >> shift), shift), spread(far + (first >> shift), shift), share);
    }
}

VXSI_INLINE void fill_run(pass *work, int32_t u, int32_t v, vxsi_reals fields[VXSI_FIELDS], vxsi_stack *stack) {
    const vxsi_terrain *terrain = work->terrain;
    const vxsi_area *area = &work->area;
    vxsi_run *run = &work->run;
    run->first = v * area->width + u, run->count = vxsi_min(area->width - u, VXSI_LANES);
    run->places =
        places_on_face(&terrain->globe, area->face, (vxsi_ints){1, 3, 5, 7, 9, 11, 13, 15} + 2 * (area->u + u),
                       (vxsi_ints){0} + 2 * (area->v + v) + 1, 2 * (terrain->globe.side >> area->level));
    if (work->pads.count > 0 && area->level < 2)
        vxsi_pads_settle(&work->pads, terrain, &run->places, fields);
    vxsi_profiles_find(&terrain->details, area->level, &work->pads, &run->places, fields, &run->columns);
    vxsi_run_write(&terrain->details, run, stack, &work->has_shapes);
    if (work->is_painted) {
        *(vxsi_reals *)&work->scratch->grounds[run->first] = run->columns.ground;
        *(vxsi_reals *)&work->scratch->piles[run->first] = run->columns.pile;
    }
}

VXSI_INLINE void fill(pass *work, vxsi_stack *stack) {
    const int32_t shift = work->grid.shift, skipped = work->area.u - (work->grid.u << shift);
    find_nodes(work);
    float rows[VXSI_FIELDS][ROW_ROOM] = {{0}};
    for (int32_t v = 0; v < work->area.depth; v++) {
        // Each has a loop of its own.
        if (shift == 0)
            interpolate(work, work->area.v + v, 0, rows);
        else if (shift == 1)
            interpolate(work, work->area.v + v, 1, rows);
        else
            interpolate(work, work->area.v + v, 2, rows);
        for (int32_t u = 0; u < work->area.width; u += VXSI_LANES) {
            vxsi_reals fields[VXSI_FIELDS];
            for (int field = 0; field < VXSI_FIELDS; field++)
                fields[field] = *(const vxsi_reals *)&rows[field][skipped + u];
            fill_run(work, u, v, fields, stack);
        }
    }
}

VXSI_AVX2 static void fill_avx2(pass *work, vxsi_stack *stack) {
    fill(work, stack);
}

static void fill_with_crumbs(pass *work, const vxsi_area *area, vxsi_stack *stack) {
    work->area = *area, work->grid = lattice_round(area);
    gather_pads(work->terrain, area, &work->pads);
    if (vxsi_has_avx2() && !work->run.skips_nothing)
        fill_avx2(work, stack);
    else
        fill(work, stack);
}

static vxsi_stack look_round(void *user, const vxsi_area *area) {
    pass *work = user;
    vxsi_stack stack = vxsi_stack_make(work->scratch->crumb_room, area->width * area->depth);
    fill_with_crumbs(work, area, &stack);
    return stack;
}

static void fill_area(const vxsi_terrain *terrain, vxsi_terrain_scratch *scratch, const vxsi_area *area,
                      vxsi_stack *stack, bool skips_nothing) {
    pass work = {
        terrain, scratch, .is_painted = true,
        .run = {.level = area->level, .block = (uint8_t)terrain->def.roles.blocks, .skips_nothing = skips_nothing}};
    fill_with_crumbs(&work, area, stack);
    scratch->area = *area, scratch->lattice = work.grid;
    work.is_painted = false;
    if (work.has_shapes)
        vxsi_crumbs_sweep(area, terrain->globe.side >> area->level, stack, look_round, &work);
}

void vxsi_terrain_fill(const vxsi_terrain *terrain, vxsi_terrain_scratch *scratch, const vxsi_area *area,
                       vxsi_stack *stack) {
    fill_area(terrain, scratch, area, stack, false);
}

void vxsi_terrain_fill_plainly(const vxsi_terrain *terrain, vxsi_terrain_scratch *scratch, const vxsi_area *area,
                               vxsi_stack *stack) {
    fill_area(terrain, scratch, area, stack, true);
}
