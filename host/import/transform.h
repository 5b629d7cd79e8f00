// Affine transforms, laid out as vxs_mesh.transform is.
#ifndef VXSI_IMPORT_TRANSFORM_H
#define VXSI_IMPORT_TRANSFORM_H

#include <math.h>

typedef struct vxsi_affine {
    double rows[3][4];
} vxsi_affine;

#define VXSI_AFFINE_IDENTITY ((vxsi_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

/// `inner` first, then `outer`.
static inline vxsi_affine vxsi_affine_multiply(const vxsi_affine *outer, const vxsi_affine *inner) {
    vxsi_affine product;
    for (int row = 0; row < 3; row++) {
        const double *by = outer->rows[row];
        for (int column = 0; column < 4; column++)
            product.rows[row][column] = by[0] * inner->rows[0][column] + by[1] * inner->rows[1][column] +
                                        by[2] * inner->rows[2][column] + (column == 3 ? by[3] : 0);
    }
    return product;
}

/// Of a box with these sides, along its own axes, so that turning it changes nothing.
static inline double vxsi_affine_longest_side(const vxsi_affine *transform, const double sides[3]) {
    const double(*rows)[4] = transform->rows;
    double longest = 0;
    for (int axis = 0; axis < 3; axis++)
        longest = fmax(longest, sides[axis] * hypot(hypot(rows[0][axis], rows[1][axis]), rows[2][axis]));
    return longest;
}

/// From 16 numbers, column by column. The fourth row is not read.
static inline vxsi_affine vxsi_affine_from_columns(const double *columns) {
    vxsi_affine result;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            result.rows[row][column] = columns[4 * column + row];
    return result;
}

/// Scales, turns, then translates. `rotation` is a quaternion (x, y, z, w) of any length; that of none gives NaN.
static inline vxsi_affine vxsi_affine_compose(const double *translation, const double *rotation, const double *scale) {
    double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    // Dividing last makes quarter turns exact, however the file rounded the root of a half.
    double norm = x * x + y * y + z * z + w * w;
    double turn[3][3] = {{(w * w - y * y) + (x * x - z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
                         {2 * (x * y + z * w), (w * w - x * x) + (y * y - z * z), 2 * (y * z - x * w)},
                         {2 * (x * z - y * w), 2 * (y * z + x * w), (w * w - x * x) + (z * z - y * y)}};
    vxsi_affine result;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            result.rows[row][column] = turn[row][column] / norm * scale[column];
        result.rows[row][3] = translation[row];
    }
    return result;
}

#endif
