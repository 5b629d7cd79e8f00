// What a bake must give for one cell, the slow and obvious way: from the corners of each triangle's part in that cell.
#ifndef TEST_EXACT_H
#define TEST_EXACT_H

#include "world/span.h"

enum { EXACT_CELL = 256, EXACT_STEP = 16, EXACT_TRIANGLES = 400 };

/// In 1/256 of a cell of 0.5 m, and 1/16 of a step of 0.01 m.
typedef struct exact_triangle {
    int64_t corners[3][3];
    uint32_t material;
} exact_triangle;

/// Writes the spans of cell (x, z), lowest first, and returns how many. Takes up to EXACT_TRIANGLES.
uint32_t exact_column(const exact_triangle *triangles, uint32_t count, int32_t x, int32_t z, vxsi_span *spans);

#endif
