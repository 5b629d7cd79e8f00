// How much detail a pass reads. The longer a route, the less a small detour matters, and the larger its boxes can be.
#include "flight/flier.h"

#include <math.h>

enum {
    SECTOR_SHIFT = VXSI_TILE_SHIFT + VXSI_COARSE, // A sector is one coarse tile, or 8 x 8 fine ones.
    NEAR_END = 48,                                // Cells from an end within which a rough pass hides no way.
};

/// The most height that boxes may leave out, as a share of the route's length.
static const float LEEWAY = 1.0F / 12;

int32_t vxsi_slack_choose(const vxsi_space *space, float length) {
    float cells = 0.5F;
    while (4 * cells <= LEEWAY * length)
        cells *= 4;
    return (int32_t)fminf(cells / space->step, VXSI_HEIGHT_LIMIT);
}

/// Cells from the sector of cell (x, z) to the nearer end, along the longer axis.
static int32_t sector_distance(const vxs_flier *flier, int32_t x, int32_t z) {
    const vxsi_extent cells = vxsi_square_cells(x >> SECTOR_SHIFT, z >> SECTOR_SHIFT, SECTOR_SHIFT);
    int32_t nearest = INT32_MAX;
    for (int end = 0; end < VXSI_ENDS; end++) {
        const int32_t end_x = vxsi_cell_of(flier->ends[end].at[VXSI_X]);
        const int32_t end_z = vxsi_cell_of(flier->ends[end].at[VXSI_Z]);
        nearest = vxsi_min(nearest, vxsi_max(vxsi_max(cells.min_x - end_x, end_x - cells.max_x),
                                             vxsi_max(cells.min_z - end_z, end_z - cells.max_z)));
    }
    return nearest;
}

/// The grain at which the pass reads the sector of cell (x, z), or -1 if there is no memory. It may be coarse if that
/// hides no way, and loses heights that are a small share of any route which passes it.
static int choose_grain(vxs_flier *flier, int32_t x, int32_t z) {
    const int32_t away = sector_distance(flier, x, z);
    if (flier->pass == VXSI_PASS_COARSE || (flier->pass == VXSI_PASS_ROUGH && away >= NEAR_END))
        return VXSI_COARSE;
    const float shortest = fmaxf(flier->scale, 2 * (float)away);
    if (shortest < VXSI_LONG_SPAN)
        return VXSI_FINE;
    const vxsi_tile_place place = {x >> SECTOR_SHIFT, z >> SECTOR_SHIFT, VXSI_COARSE, flier->slack};
    vxsi_air_tile *tile = vxsi_atlas_tile(&flier->atlas, &flier->space, place);
    if (!tile || !vxsi_array_push(&flier->allocator, &flier->judged, tile))
        return -1;
    return tile->loss != INT32_MAX && (float)tile->loss * flier->space.step <= LEEWAY * shortest ? VXSI_COARSE
                                                                                                 : VXSI_FINE;
}

bool vxsi_boxes_list_beyond(vxs_flier *flier, uint32_t box, int face) {
    const vxsi_air_box *own = &flier->atlas.boxes.items[box];
    const vxsi_lattice_box beyond = vxsi_box_beyond(own->shape, face);
    const int axis = face / 2;
    const bool leaves_sector = beyond.low[axis] >> SECTOR_SHIFT != own->shape.low[axis] >> SECTOR_SHIFT;
    const int grain = leaves_sector ? choose_grain(flier, beyond.low[VXSI_X], beyond.low[VXSI_Z]) : VXSI_FINE;
    flier->near.count = 0;
    return grain >= 0 &&
           vxsi_atlas_gather(&flier->atlas, &flier->space, (uint32_t)grain, flier->slack, beyond, &flier->near);
}

static bool holds_between_points(const vxsi_lattice_box *box, const vxsi_feet *feet) {
    bool holds = true;
    for (int axis = 0; axis < VXSI_AXES; axis++)
        holds &= vxsi_lattice_position(axis, box->low[axis]) <= feet->at[axis] &&
                 feet->at[axis] <= vxsi_lattice_position(axis, box->high[axis] - 1);
    return holds;
}

/// Adds to `near` the box at a lattice point; or, to be generous, all those that may stand for its gap.
static bool list_column(vxs_flier *flier, int32_t x, int32_t z, int32_t height, bool is_generous) {
    const vxsi_lattice_box *lattice = &flier->space.lattice;
    if (x < lattice->low[VXSI_X] || x >= lattice->high[VXSI_X] || z < lattice->low[VXSI_Z] ||
        z >= lattice->high[VXSI_Z])
        return true;
    const int grain = choose_grain(flier, x, z);
    const float loss = grain == VXSI_COARSE ? fminf(LEEWAY * flier->scale / flier->space.step, VXSI_HEIGHT_LIMIT) : 0;
    const int32_t reach = is_generous ? flier->slack + (int32_t)loss + 2 : 0;
    const vxsi_lattice_box column = {{x, height - reach, z}, {x + 1, height + reach + 1, z + 1}};
    return grain >= 0 &&
           vxsi_atlas_gather(&flier->atlas, &flier->space, (uint32_t)grain, flier->slack, column, &flier->near);
}

bool vxsi_boxes_list_near(vxs_flier *flier, const vxsi_feet *feet) {
    const int32_t x = vxsi_lattice_below(VXSI_X, feet->at[VXSI_X]), z = vxsi_lattice_below(VXSI_Z, feet->at[VXSI_Z]);
    const int32_t height = vxsi_lattice_below(VXSI_Y, feet->at[VXSI_Y]);
    vxsi_box_list *near = &flier->near;
    near->count = 0;
    if (!list_column(flier, x, z, height, false))
        return false;
    if (near->count && holds_between_points(&flier->atlas.boxes.items[near->items[0]].shape, feet))
        return true;
    near->count = 0;
    for (int corner = 0; corner < 4; corner++)
        if (!list_column(flier, x + corner % 2, z + corner / 2, height, true))
            return false;
    size_t kept = 0;
    for (size_t index = 0; index < near->count; index++) {
        size_t earlier = 0;
        while (earlier < kept && near->items[earlier] != near->items[index])
            earlier++;
        if (earlier == kept)
            near->items[kept++] = near->items[index];
    }
    near->count = kept;
    return true;
}
