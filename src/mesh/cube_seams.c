// Where cubes of two levels meet, one coarse voxel faces four fine ones. If all five hide each other, neither side has
// a face there; otherwise each of them that is solid has one. Both sides decide alike, so the whole stays closed.
#include "mesh/chunk.h"

enum { REGION = VXS_VOLUME_REGION };

/// One side of a chunk, with `u` and `v` along the lower and the higher of the other axes.
typedef struct wall {
    uint8_t *first;                ///< The chunk's own voxel at the side's least corner.
    ptrdiff_t u_step, v_step, out; ///< In the padded array.
    const vxsi_glass *glass;
} wall;

static bool hide_each_other(const vxsi_glass *glass, uint8_t coarse, const uint8_t fine[4]) {
    bool hide = coarse != 0;
    for (int at = 0; at < 4; at++)
        hide &= fine[at] == coarse || (fine[at] && !glass->is_transparent[fine[at]] && !glass->is_transparent[coarse]);
    return hide;
}

/// The padding beyond air stays, for its shade.
static void set_padding(const wall *side, uint8_t *own, bool is_hidden) {
    if (*own)
        own[side->out] = is_hidden ? *own : 0;
}

static void meet_finer(const wall *side, const uint8_t *beyond) {
    for (int v = 0; v < REGION; v++) {
        for (int u = 0; u < REGION; u++) {
            uint8_t *own = side->first + u * side->u_step + v * side->v_step;
            const uint8_t *row = beyond + 2 * u + 4 * REGION * v;
            const uint8_t fine[4] = {row[0], row[1], row[2 * REGION], row[2 * REGION + 1]};
            set_padding(side, own, hide_each_other(side->glass, *own, fine));
        }
    }
}

static void meet_coarser(const wall *side, const uint8_t *beyond) {
    const ptrdiff_t steps[4] = {0, side->u_step, side->v_step, side->u_step + side->v_step};
    for (int v = 0; v < REGION; v += 2) {
        for (int u = 0; u < REGION; u += 2) {
            uint8_t *own = side->first + u * side->u_step + v * side->v_step;
            const uint8_t fine[4] = {own[0], own[steps[1]], own[steps[2]], own[steps[3]]};
            const bool is_hidden = hide_each_other(side->glass, *beyond++, fine);
            for (int at = 0; at < 4; at++)
                set_padding(side, own + steps[at], is_hidden);
        }
    }
}

/// The voxels of `level` that touch one side of the cube from without.
static vxs_extent layer_beyond(vxsi_cube cube, int axis, bool is_high, uint32_t level) {
    int32_t min[3], max[3];
    for (int along = 0; along < 3; along++) {
        min[along] = cube.at[along] / (1 << level);
        max[along] = min[along] + (vxsi_cube_side(cube) >> level);
    }
    min[axis] = is_high ? max[axis] : min[axis] - 1;
    max[axis] = min[axis] + 1;
    return (vxs_extent){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}

vxs_status vxsi_cube_seams_close(const vxs_volume *volume, const vxsi_steps *steps, vxsi_chunk_copy *copy,
                                 vxs_error *error) {
    static const ptrdiff_t strides[3] = {1, VXS_CUBES_SIDE, VXS_CUBES_SIDE * VXS_CUBES_SIDE};
    static const int side_strides[3] = {1, 3, 9};
    for (int face = 0; face < 6; face++) {
        const int axis = face / 2, is_high = face % 2, sign = is_high ? 1 : -1;
        const int32_t step = (int32_t)steps->sides[VXS_BORDERS / 2 + sign * side_strides[axis]];
        if (step == 0)
            continue;
        uint8_t beyond[4 * REGION * REGION];
        const uint32_t level = copy->cube.level + (uint32_t)step;
        const vxs_status status =
            vxs_voxels_read_level(volume, level, layer_beyond(copy->cube, axis, is_high, level), beyond, NULL, error);
        if (status != VXS_OK)
            return status;
        const wall side = {
            .first = copy->bytes + strides[0] + strides[1] + strides[2] + is_high * (REGION - 1) * strides[axis],
            .u_step = strides[axis == 0 ? 1 : 0],
            .v_step = strides[axis == 2 ? 1 : 2],
            .out = sign * strides[axis],
            .glass = &copy->recipe.glass,
        };
        (step < 0 ? meet_finer : meet_coarser)(&side, beyond);
    }
    return VXS_OK;
}
