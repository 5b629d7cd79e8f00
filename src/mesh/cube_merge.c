// Merges faces into quads. Faces of one material join into runs along a row, and equal runs stack from row to row.
// Both steps are sums and masks of eight rows at once, so only a quad that comes out costs any time of its own.
#include "mesh/cube_planes.h"

/// Where a slice's bits and rows lie: in the dense array, and in the bytes of a quad.
typedef struct slice_axes {
    size_t slice_step, bit_step, row_step;
    uint32_t slice_shift, bit_shift, row_shift;
} slice_axes;

static const slice_axes axes_across[3] = {
    {1, VXSI_STEP_Y, VXSI_STEP_Z, 0, 8, 16},
    {VXSI_STEP_Y, 1, VXSI_STEP_Z, 8, 0, 16},
    {VXSI_STEP_Z, 1, VXSI_STEP_Y, 16, 0, 8},
};

enum { FACE_SHIFT = 24, WIDTH_SHIFT = 32, HEIGHT_SHIFT = 40, MATERIAL_SHIFT = 48 };
enum { SPARE = 4 }; ///< Bits are taken this many at a time, without asking how many are left.
#define SPARE_BITS ((uint64_t)UINT32_MAX << 32) ///< Those taken past a row's last. Their voxels are still in the array.
_Static_assert(sizeof(vxs_quad) == sizeof(uint64_t), "a quad is written as one word");

typedef struct slice {
    const uint32_t *faces, *as_next_bit, *as_next_row;
    const uint8_t *voxels;
    uint64_t quad; ///< One face at its first voxel, of no material.
} slice;

/// A slice's runs. Each is known by its last bit.
typedef struct runs {
    uint32_t starts[VXSI_ROWS];
    uint32_t stacked[1 + VXSI_ROWS + 8]; ///< From the row before the first: the next row has the same run.
    uint32_t quads[VXSI_ROWS];           ///< No equal run is under them.
    uint32_t single_rows, merged_rows;   ///< The rows with quads: those whose quads are all one face, and the others.
} runs;

/// A bit for each face that joins the next in its row.
VXSI_INLINE vxsi_rows joints(const slice *from, int row) {
    const vxsi_rows faces = VXSI_ROWS_AT(from->faces + row);
    return faces & faces >> 1 & VXSI_ROWS_AT(from->as_next_bit + row);
}

VXSI_INLINE void find_runs(bool wide, const slice *from, runs *found) {
    const vxsi_rows all = ~(vxsi_rows){0}, but_last = {~0u, ~0u, ~0u, ~0u, ~0u, ~0u, ~0u, 0};
    vxsi_rows below = {0};
    uint32_t used = 0, merged = 0;
#pragma GCC unroll 4
    for (int row = 0; row < VXSI_ROWS; row += 8) {
        const vxsi_rows faces = VXSI_ROWS_AT(from->faces + row), joined = joints(from, row);
        const vxsi_rows starts = faces & ~(joined << 1), ends = faces & ~joined;
        const vxsi_rows next = VXSI_ROWS_AT(from->faces + row + 1) & (row + 8 < VXSI_ROWS ? all : but_last);
        const vxsi_rows unlike = joined ^ joints(from, row + 1);
        const vxsi_rows alike = next & VXSI_ROWS_AT(from->as_next_row + row) & ~(unlike | unlike << 1);
        // A carry from a run's start reaches its end only if the next row is alike all the way.
        const vxsi_rows stacked = ((alike & joined) + starts) & alike & ends;
        const vxsi_rows quads = ends & ~__builtin_shufflevector(below, stacked, 7, 8, 9, 10, 11, 12, 13, 14);
        VXSI_ROWS_AT(found->starts + row) = starts;
        VXSI_ROWS_AT(found->stacked + 1 + row) = below = stacked;
        VXSI_ROWS_AT(found->quads + row) = quads;
        used |= vxsi_used_rows(wide, quads) << row;
        merged |= vxsi_used_rows(wide, quads & (stacked | ~starts)) << row;
    }
    found->single_rows = used & ~merged;
    found->merged_rows = merged;
}

VXSI_INLINE void put_quad(vxs_quad *at, uint64_t quad) {
    memcpy(at, &quad, sizeof quad);
}

VXSI_INLINE vxs_quad *put_singles(const slice_axes *axes, const slice *from, const runs *found, vxs_quad *out) {
    for (uint32_t rows = found->single_rows; rows; rows &= rows - 1) {
        const size_t row = (size_t)__builtin_ctz(rows);
        const uint8_t *voxels = from->voxels + row * axes->row_step;
        const uint64_t first = from->quad + (row << axes->row_shift);
        uint64_t bits = found->quads[row] | SPARE_BITS;
        vxs_quad *next = out;
        out += __builtin_popcount((uint32_t)bits);
        do {
#pragma GCC unroll 4
            for (int taken = 0; taken < SPARE; taken++, bits &= bits - 1) {
                const uint64_t bit = (uint64_t)__builtin_ctzll(bits), material = voxels[bit * axes->bit_step];
                put_quad(next++, first + (bit << axes->bit_shift) + (material << MATERIAL_SHIFT));
            }
        } while ((uint32_t)bits);
    }
    return out;
}

/// How many rows follow `row` with the same run.
VXSI_INLINE uint64_t rows_stacked(bool wide, const uint32_t *stacked, uint32_t end) {
    uint32_t count = 0;
    if (!wide) {
        while (stacked[count] >> end & 1)
            count++;
        return count;
    }
    for (;; count += 8) {
        const uint32_t bits = vxsi_top_bits(wide, VXSI_ROWS_AT(stacked + count) << (31 - end));
        if (VXSI_LIKELY(bits != 0xff))
            return count + (uint32_t)__builtin_ctz(~bits);
    }
}

VXSI_INLINE vxs_quad *put_merged(bool wide, const slice_axes *axes, const slice *from, const runs *found,
                                 vxs_quad *out) {
    // Listing them first spares a wrongly guessed branch for each row.
    uint16_t places[VXSI_ROWS * VXSI_ROWS + SPARE], *last = places;
    for (uint32_t rows = found->merged_rows; rows; rows &= rows - 1) {
        const uint32_t row = (uint32_t)__builtin_ctz(rows);
        uint64_t bits = found->quads[row] | SPARE_BITS;
        uint16_t *next = last;
        last += __builtin_popcount((uint32_t)bits);
        do {
#pragma GCC unroll 4
            for (int taken = 0; taken < SPARE; taken++, bits &= bits - 1)
                *next++ = (uint16_t)(row << 8 | (uint32_t)__builtin_ctzll(bits));
        } while ((uint32_t)bits);
    }
    for (const uint16_t *place = places; place < last; place++) {
        const uint64_t row = *place >> 8, end = *place & 0xff;
        const uint64_t wider = (uint64_t)__builtin_clz(found->starts[row] << (31 - end)), bit = end - wider;
        const uint64_t taller = rows_stacked(wide, found->stacked + 1 + row, (uint32_t)end);
        const uint64_t material = from->voxels[row * axes->row_step + end * axes->bit_step];
        put_quad(out++, from->quad + (row << axes->row_shift) + (bit << axes->bit_shift) + (wider << WIDTH_SHIFT) +
                            (taller << HEIGHT_SHIFT) + (material << MATERIAL_SHIFT));
    }
    return out;
}

/// The ambient occlusion of a slice's faces, and the merges that it leaves.
typedef struct shading {
    uint8_t shades[VXSI_ROWS][VXSI_ROWS];
    uint32_t as_next_bit[VXSI_ROWS + 1], as_next_row[VXSI_ROWS];
} shading;

/// Three opaque voxels or less, in a line along the bits, as their share of the two corners on that side of a face.
VXSI_INLINE uint32_t shade_of_side(const uint8_t *middle, size_t step) {
    return (middle[-(ptrdiff_t)step] != 0) + (middle[0] != 0) * 5 + (middle[step] != 0) * 4;
}

/// Faces that touch agree on the corners that they share, so they can merge along an axis if neither changes along it.
static void shade_slice(const slice_axes *axes, const uint8_t *front, slice *from, shading *shaded) {
    for (size_t row = 0; row < VXSI_ROWS; row++) {
        uint32_t even_along = 0, even_across = 0;
        for (uint32_t bits = from->faces[row]; bits; bits &= bits - 1) {
            const size_t bit = (size_t)__builtin_ctz(bits), step = axes->bit_step;
            const uint8_t *at = front + row * axes->row_step + bit * step;
            const uint32_t shade = shade_of_side(at - axes->row_step, step) + shade_of_side(at, step) * 0x11 +
                                   shade_of_side(at + axes->row_step, step) * 0x10;
            shaded->shades[row][bit] = (uint8_t)shade;
            even_along |= (uint32_t)(((shade ^ shade >> 2) & 0x33) == 0) << bit;
            even_across |= (uint32_t)(((shade ^ shade >> 4) & 0x0f) == 0) << bit;
        }
        shaded->as_next_bit[row] = from->as_next_bit[row] & even_along & even_along >> 1;
        shaded->as_next_row[row] = from->as_next_row[row] & even_across;
        if (row > 0)
            shaded->as_next_row[row - 1] &= even_across;
    }
    shaded->as_next_bit[VXSI_ROWS] = 0;
    from->as_next_bit = shaded->as_next_bit;
    from->as_next_row = shaded->as_next_row;
}

VXSI_INLINE bool merge_axis(bool wide, int axis, vxs_mesher *mesher, const vxsi_cube_pass *pass,
                            const uint32_t slices[2]) {
    const slice_axes *axes = &axes_across[axis];
    const vxsi_axis_planes *planes = &mesher->cubes->axes[axis];
    const uint64_t one_face = (uint64_t)1 << WIDTH_SHIFT | (uint64_t)1 << HEIGHT_SHIFT;
    shading shaded;
    runs found;
    VXSI_ROWS_AT(found.stacked + 1 + VXSI_ROWS) = (vxsi_rows){0};
    for (uint64_t left = (uint64_t)slices[1] << VXSI_ROWS | slices[0]; left; left &= left - 1) {
        const size_t side = (size_t)__builtin_ctzll(left) / VXSI_ROWS, at = (size_t)__builtin_ctzll(left) % VXSI_ROWS;
        if (!vxsi_array_reserve(&mesher->allocator, &mesher->quads,
                                mesher->quads.count + VXSI_ROWS * VXSI_ROWS + SPARE))
            return false;
        const size_t first = VXSI_FIRST_VOXEL + at * axes->slice_step;
        slice from = {planes->faces[side][at], planes->as_next_bit[at], planes->as_next_row[at],
                      pass->materials + first, one_face | (2 * axis + side) << FACE_SHIFT | at << axes->slice_shift};
        if (pass->is_shaded)
            shade_slice(axes, pass->opaque + (side ? first + axes->slice_step : first - axes->slice_step), &from,
                        &shaded);
        find_runs(wide, &from, &found);
        const slice held = from; // No store of a quad can change a copy.
        vxs_quad *quad = mesher->quads.items + mesher->quads.count;
        vxs_quad *end = put_merged(wide, axes, &held, &found, put_singles(axes, &held, &found, quad));
        for (; pass->is_shaded && quad < end; quad++)
            quad->shade = shaded.shades[axis == 2 ? quad->y : quad->z][axis == 0 ? quad->y : quad->x];
        mesher->quads.count = (size_t)(end - mesher->quads.items);
    }
    return true;
}

VXSI_INLINE bool merge(bool wide, vxs_mesher *mesher, const vxsi_cube_pass *pass, const uint32_t slices[6]) {
    return merge_axis(wide, 0, mesher, pass, slices) && merge_axis(wide, 1, mesher, pass, slices + 2) &&
           merge_axis(wide, 2, mesher, pass, slices + 4);
}

VXSI_CUBES_AVX2 static bool merge_avx2(vxs_mesher *mesher, const vxsi_cube_pass *pass, const uint32_t slices[6]) {
    return merge(true, mesher, pass, slices);
}

bool vxsi_cube_faces_merge(vxs_mesher *mesher, const vxsi_cube_pass *pass, const uint32_t slices[6]) {
    return pass->is_wide ? merge_avx2(mesher, pass, slices) : merge(false, mesher, pass, slices);
}
