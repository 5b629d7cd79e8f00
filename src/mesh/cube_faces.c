// Finds a region's open faces, 32 voxels at a time.
#include "mesh/cube_planes.h"

typedef struct vxsi_cube_scratch cube_scratch;

/// Returns a bit for each height that may have faces: its layer has solid voxels, and it or one beside it has air.
VXSI_INLINE uint32_t find_air(bool wide, cube_scratch *scratch, const uint8_t *row) {
    for (int z = 0; z < VXS_CUBES_SIDE; z++) {
#pragma GCC unroll 17
        for (int y = 0; y < VXS_CUBES_SIDE; y++, row += VXSI_STEP_Y) {
            scratch->air_before[y][z] = vxsi_equal_bits(wide, row, vxsi_air);
            scratch->air_after[y][z] = vxsi_equal_bits(wide, row + 2, vxsi_air);
        }
    }
    uint64_t has_air = 0, has_solid = 0;
    for (int y = 0; y < VXS_CUBES_SIDE; y++) {
        vxsi_rows some = {0}, all = ~some;
#pragma GCC unroll 5
        for (int z = 0; z < VXS_CUBES_SIDE; z += 8) {
            const int first = vxsi_min(z, VXS_CUBES_SIDE - 8);
            const vxsi_rows before = VXSI_ROWS_AT(&scratch->air_before[y][first]);
            const vxsi_rows after = VXSI_ROWS_AT(&scratch->air_after[y][first]);
            some |= before | after;
            all &= before & after;
        }
        has_air |= (uint64_t)(vxsi_used_rows(wide, some) != 0) << y;
        has_solid |= (uint64_t)(vxsi_used_rows(wide, ~all) != 0) << y;
    }
    return (uint32_t)((has_air | has_air >> 1 | has_air >> 2) & has_solid >> 1);
}

/// The air in eight rows of the padded array.
VXSI_INLINE vxsi_rows air_at(const cube_scratch *scratch, int y, int z) {
    return VXSI_ROWS_AT(&scratch->air_before[y][z]) >> 1 | VXSI_ROWS_AT(&scratch->air_after[y][z]) << 1;
}

/// Keeps the faces of transparent voxels, and of those only the ones toward another material.
VXSI_INLINE void keep_transparent(bool wide, const uint8_t *row, vxsi_rows faces[6]) {
    static const int toward[6] = {-1, 1, -VXSI_STEP_Y, VXSI_STEP_Y, -VXSI_STEP_Z, VXSI_STEP_Z};
    for (int lane = 0; lane < 8; lane++, row += VXSI_STEP_Z) {
        const uint32_t filled = ~vxsi_equal_bits(wide, row, vxsi_air);
        for (int face = 0; face < 6; face++)
            faces[face][lane] &= filled ? filled & ~vxsi_equal_bits(wide, row, row + toward[face]) : 0;
    }
}

/// What the layers so far hold.
typedef struct survey {
    vxsi_rows x_slices[2][VXSI_ROWS / 8]; ///< By z.
    uint32_t y_slices[2], z_slices[2];
} survey;

/// Finds the faces at one height, with those across z in `z_faces`. Returns a bit for each z that has any.
VXSI_INLINE uint32_t find_layer(bool wide, bool is_transparent, cube_scratch *scratch, const uint8_t *voxels, int y,
                                uint32_t z_faces[2][VXSI_ROWS], survey *found) {
    uint32_t rows = 0;
    vxsi_rows y_faces[2] = {{0}, {0}};
    for (int z = 0; z < VXSI_ROWS; z += 8) {
        const vxsi_rows air = air_at(scratch, y + 1, z + 1), own = is_transparent ? air : ~air;
        vxsi_rows faces[6] = {
            own & VXSI_ROWS_AT(&scratch->air_before[y + 1][z + 1]),
            own & VXSI_ROWS_AT(&scratch->air_after[y + 1][z + 1]),
            own & air_at(scratch, y, z + 1),
            own & air_at(scratch, y + 2, z + 1),
            own & air_at(scratch, y + 1, z),
            own & air_at(scratch, y + 1, z + 2),
        };
        if (is_transparent)
            keep_transparent(wide, voxels + y * VXSI_STEP_Y + z * VXSI_STEP_Z, faces);
#pragma GCC unroll 2
        for (int side = 0; side < 2; side++) {
            VXSI_ROWS_AT(&scratch->x_faces[side][y][z]) = faces[side];
            VXSI_ROWS_AT(&scratch->axes[1].faces[side][y][z]) = faces[2 + side];
            VXSI_ROWS_AT(&z_faces[side][z]) = faces[4 + side];
            found->x_slices[side][z / 8] |= faces[side];
            y_faces[side] |= faces[2 + side];
            found->z_slices[side] |= vxsi_used_rows(wide, faces[4 + side]) << z;
        }
        rows |= vxsi_used_rows(wide, faces[0] | faces[1] | faces[2] | faces[3] | faces[4] | faces[5]) << z;
    }
    for (int side = 0; side < 2; side++)
        found->y_slices[side] |= (uint32_t)(vxsi_used_rows(wide, y_faces[side]) != 0) << y;
    return rows;
}

/// Compares the rows that have faces with their neighbours.
VXSI_INLINE void compare_rows(bool wide, cube_scratch *scratch, const uint8_t *voxels, size_t y, uint32_t rows,
                              uint32_t z_faces[2][VXSI_ROWS]) {
    vxsi_axis_planes *across_y = &scratch->axes[1], *across_z = &scratch->axes[2];
    for (; rows; rows &= rows - 1) {
        const size_t z = (size_t)__builtin_ctz(rows);
        const uint8_t *row = voxels + y * VXSI_STEP_Y + z * VXSI_STEP_Z;
        const uint32_t as_x = vxsi_equal_bits(wide, row, row + 1), as_y = vxsi_equal_bits(wide, row, row + VXSI_STEP_Y);
        across_y->as_next_row[y][z] = vxsi_equal_bits(wide, row, row + VXSI_STEP_Z);
        across_y->as_next_bit[y][z] = across_z->as_next_bit[z][y] = as_x;
        scratch->as_next_y[y][z] = across_z->as_next_row[z][y] = as_y;
        across_z->faces[0][z][y] = z_faces[0][z];
        across_z->faces[1][z][y] = z_faces[1][z];
    }
}

/// One step of a transposition, for `count` slices: those `apart` from each other trade blocks of `bits` bits.
VXSI_INLINE void trade_blocks(vxsi_rows *slices, int count, int apart, int bits) {
    const uint32_t low_blocks = UINT32_MAX / ((1u << bits) + 1);
#pragma GCC unroll 8
    for (int at = 0; at < count; at++) {
        if (at & apart)
            continue;
        const vxsi_rows other = (slices[at] >> bits ^ slices[at + apart]) & low_blocks;
        slices[at] ^= other << bits;
        slices[at + apart] ^= other;
    }
}

/// Trades slices for bits, in the eight rows from `row`.
VXSI_INLINE void turn(vxsi_plane from, vxsi_plane to, int row) {
    vxsi_rows held[8];
    for (int first = 0; first < 8; first++) {
#pragma GCC unroll 4
        for (int at = 0; at < 4; at++)
            held[at] = VXSI_ROWS_AT(&from[first + 8 * at][row]);
        trade_blocks(held, 4, 2, 16);
        trade_blocks(held, 4, 1, 8);
#pragma GCC unroll 4
        for (int at = 0; at < 4; at++)
            VXSI_ROWS_AT(&to[first + 8 * at][row]) = held[at];
    }
    for (int first = 0; first < VXSI_ROWS; first += 8) {
#pragma GCC unroll 8
        for (int at = 0; at < 8; at++)
            held[at] = VXSI_ROWS_AT(&to[first + at][row]);
        trade_blocks(held, 8, 4, 4);
        trade_blocks(held, 8, 2, 2);
        trade_blocks(held, 8, 1, 1);
#pragma GCC unroll 8
        for (int at = 0; at < 8; at++)
            VXSI_ROWS_AT(&to[first + at][row]) = held[at];
    }
}

/// Fills the planes across x, whose bits run along y.
VXSI_INLINE void turn_x_faces(cube_scratch *scratch, const survey *found, uint32_t slices[2]) {
    vxsi_axis_planes *across_x = &scratch->axes[0];
    for (int z = 0; z < VXSI_ROWS; z += 8) {
        uint32_t used[2] = {0, 0};
        for (int side = 0; side < 2; side++) {
            for (int lane = 0; lane < 8; lane++)
                used[side] |= found->x_slices[side][z / 8][lane];
            slices[side] |= used[side];
            if (used[side])
                turn(scratch->x_faces[side], across_x->faces[side], z);
            for (int x = 0; !used[side] && x < VXSI_ROWS; x++)
                VXSI_ROWS_AT(&across_x->faces[side][x][z]) = (vxsi_rows){0};
        }
        if (used[0] | used[1]) {
            turn(scratch->as_next_y, across_x->as_next_bit, z);
            turn(scratch->axes[1].as_next_row, across_x->as_next_row, z);
        }
    }
}

VXSI_INLINE void find_faces(bool wide, cube_scratch *scratch, const vxsi_cube_pass *pass, uint32_t slices[6]) {
    const uint8_t *voxels = pass->materials + VXSI_FIRST_VOXEL;
    memset(slices, 0, 6 * sizeof *slices);
    // The transparent pass follows the opaque one, whose air it shares.
    const uint32_t layers = pass->is_transparent ? UINT32_MAX : find_air(wide, scratch, pass->opaque);
    if (!layers)
        return;
    survey found = {0};
    memset(scratch->axes[2].faces, 0, sizeof scratch->axes[2].faces);
    for (uint32_t left = ~layers; left; left &= left - 1)
        for (int side = 0; side < 2; side++)
            for (int z = 0; z < VXSI_ROWS; z += 8)
                VXSI_ROWS_AT(&scratch->x_faces[side][__builtin_ctz(left)][z]) = (vxsi_rows){0};
    for (uint32_t left = layers; left; left &= left - 1) {
        const int y = __builtin_ctz(left);
        uint32_t z_faces[2][VXSI_ROWS];
        const uint32_t rows = pass->is_transparent ? find_layer(wide, true, scratch, voxels, y, z_faces, &found)
                                                   : find_layer(wide, false, scratch, voxels, y, z_faces, &found);
        compare_rows(wide, scratch, voxels, (size_t)y, rows, z_faces);
    }
    turn_x_faces(scratch, &found, slices);
    memcpy(slices + 2, found.y_slices, sizeof found.y_slices);
    memcpy(slices + 4, found.z_slices, sizeof found.z_slices);
}

VXSI_CUBES_AVX2 static void find_faces_avx2(cube_scratch *scratch, const vxsi_cube_pass *pass, uint32_t slices[6]) {
    find_faces(true, scratch, pass, slices);
}

void vxsi_cube_faces_find(cube_scratch *scratch, const vxsi_cube_pass *pass, uint32_t slices[6]) {
    if (pass->is_wide)
        find_faces_avx2(scratch, pass, slices);
    else
        find_faces(false, scratch, pass, slices);
}
