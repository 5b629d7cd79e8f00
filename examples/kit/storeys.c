// What fills a square: foundations, floors, stairs and roofs.
#include "pieces.h"

#include <math.h>

#define ROOF_PITCH 0.7 // Rise over run.
#define EAVES 2.5      // From the middle of the square.
#define RISER 0.25     // Treads are as deep.
#define FOOT (RISER * TREADS - 2)

enum { TREADS = 11 }; // The floor above is the twelfth.

/// Slabs of about 1 m, over the top of a box.
static void pave(model *self, point min, point max) {
    const int across = (int)ceil(max.x - min.x), deep = (int)ceil(max.z - min.z);
    const double width = (max.x - min.x) / across, depth = (max.z - min.z) / deep;
    for (int row = 0; row < deep; row++) {
        for (int column = 0; column < across; column++) {
            const double x = min.x + width * column, z = min.z + depth * row;
            box(self, STONE_DARK, (point){x, max.y - 0.09, z}, (point){x + width, max.y - 0.02, z + depth});
            cut_top(self, any_shade(self, STONE), (point){x, max.y - 0.02, z}, (point){x + width, max.y, z + depth},
                    0.02);
        }
    }
}

void make_foundation(model *self) {
    const double core = 1.96, course = 0.205;
    box(self, MORTAR, (point){-core, 0, -core}, (point){core, 2 * course, core});
    pave(self, (point){-2, 0, -2}, (point){2, 0.5, 2});
    for (int side = 0; side < 4; side++) {
        self->yaw = side / 4.0;
        for (int row = 0; row < 2; row++) {
            for (int block = 0; block < 6 + row; block++) {
                const double left = (block - 3 - 0.5 * row) * core / 3;
                cut_face(self, any_shade(self, STONE), (point){fmax(left, -core) + 0.005, row * course + 0.005, core},
                         (point){fmin(left + core / 3, core) - 0.005, (row + 1) * course - 0.005, 2}, 0.02);
            }
        }
    }
}

/// They lead from the ground up to a foundation.
void make_steps(model *self) {
    for (int step = 0; step < 2; step++) {
        const double front = 1 - 0.5 * step, top = 0.25 * (step + 1);
        box(self, STONE_DARK, (point){-0.96, 0, front - 0.54 + 0.04 * step}, (point){0.96, top - 0.09, front - 0.04});
        pave(self, (point){-1, 0, front - 0.54 + 0.04 * step}, (point){1, top, front});
    }
}

/// The beams round a floor, but for where stairs arrive.
static void rim(model *self) {
    box(self, WOOD_DARK, (point){-2, 0, 1.75}, (point){2, 0.25, 2});
    for (int side = -1; side <= 1; side += 2) {
        box(self, WOOD_DARK, (point){side * 1.75, 0, -1.75}, (point){side * 2, 0.25, 1.75});
        box(self, WOOD_DARK, (point){side, 0, -2}, (point){side * 2, 0.25, -1.75});
    }
}

void make_floor(model *self) {
    enum { PLANKS = 14 };
    const double inner = 1.75, width = 2 * inner / PLANKS;
    box(self, TIMBER, (point){-inner, 0.17, -inner}, (point){inner, 0.22, inner});
    for (int joist = -1; joist <= 1; joist++)
        box(self, TIMBER, (point){joist - 0.07, 0.02, -inner}, (point){joist + 0.07, 0.17, inner});
    for (int plank = 0; plank < PLANKS; plank++) {
        const double z = plank * width - inner, joint = plank * 2 % 3 - 1;
        cut_top(self, any_shade(self, WOOD), (point){-inner, 0.22, z}, (point){joint, 0.25, z + width}, 0.008);
        cut_top(self, any_shade(self, WOOD), (point){joint, 0.22, z}, (point){inner, 0.25, z + width}, 0.008);
    }
    rim(self);
    box(self, WOOD_DARK, (point){-1, 0, -2}, (point){1, 0.25, -inner});
}

void make_stairwell(model *self) {
    rim(self);
}

/// The handrail starts at the fourth step, so that stairs whose foot faces a wall are entered from the side.
static void banister(model *self, double x) {
    const double top = RISER * TREADS;
    const double stringer[][2] = {
        {0, FOOT - 0.01}, {0, FOOT - 0.35}, {top - 0.35, -2}, {top - 0.05, -2}, {top - 0.05, -1.96}};
    point left[5], right[5];
    for (int corner = 0; corner < 5; corner++) {
        left[corner] = right[corner] = (point){x - 0.05, stringer[corner][0], stringer[corner][1]};
        right[corner].x += 0.1;
    }
    solid(self, TIMBER, left, right, 5);
    beam(self, TIMBER, (point){x, 4 * RISER + 0.85, FOOT - 3.5 * RISER}, (point){x, top + 0.85, RISER / 2 - 2},
         (point){0.04, 0, 0}, (point){0, 0.05, 0});
    for (int step = 4; step <= TREADS; step++) {
        const bool is_post = step == 4 || step == TREADS;
        const double y = RISER * step, z = FOOT + RISER / 2 - y, half = is_post ? 0.055 : 0.02;
        box(self, is_post ? TIMBER : LINEN, (point){x - half, y, z - half},
            (point){x + half, y + (is_post ? 1 : 0.84), z + half});
    }
}

void make_stairs(model *self) {
    for (int step = 1; step <= TREADS; step++) {
        const double top = RISER * step, back = FOOT - top;
        box(self, any_shade(self, WOOD), (point){-1, top - 0.05, back}, (point){1, top, back + RISER});
        box(self, PLASTER, (point){-0.9, top - RISER, back}, (point){0.9, top - 0.05, back + RISER - 0.03});
    }
    banister(self, -0.92);
    banister(self, 0.92);
}

/// On a slope that falls toward +z, and `lift` above its underside. The other slope of a corner is its mirror image.
static point on_slope(double x, double z, double lift, bool is_mirrored) {
    const double y = (EAVES - z) * ROOF_PITCH + lift;
    return is_mirrored ? (point){z, y, x} : (point){x, y, z};
}

typedef struct slope {
    bool is_hipped; ///< It ends on the diagonal, where x = z.
    bool is_mirrored;
} slope;

/// A slab whose lower end is the thicker by `tilt`.
static void slab(model *self, material stuff, slope shape, point min, point max, double tilt) {
    point low[4], high[4];
    for (int corner = 0; corner < 4; corner++) {
        const double z = corner < 2 ? min.z : max.z, x = fmin(corner % 3 ? max.x : min.x, shape.is_hipped ? z : 2);
        low[corner] = on_slope(x, z, min.y, shape.is_mirrored);
        high[corner] = on_slope(x, z, max.y + (corner < 2 ? 0 : tilt), shape.is_mirrored);
    }
    solid(self, stuff, low, high, 4);
}

static void tile_slope(model *self, slope shape) {
    enum { ROWS = 12 };
    const double run = (EAVES + 2) / ROWS, width = 0.4;
    slab(self, TIMBER, shape, (point){-2, 0, -2}, (point){EAVES, 0.12, EAVES}, 0);
    for (int row = 0; row < ROWS; row++) {
        const double z = row * run - 2, end = shape.is_hipped ? z + run : 2;
        for (int tile = 0; tile < (end + 2) / width + 0.5 * (row % 2) - 0.01; tile++) {
            const double x = (tile - 0.5 * (row % 2)) * width - 2;
            const double tilt = 0.06 + 0.02 * roll(self);
            slab(self, any_shade(self, TILE), shape, (point){fmax(x, -2), 0.12, z}, (point){x + width, 0.14, z + run},
                 tilt);
        }
    }
}

/// It rests on the wall, and leaves a slit under the eaves, so that the wall's spans do not take the tiles' material.
static void cornice(model *self) {
    box(self, PLASTER, (point){-2, 0, 1.75}, (point){2, 0.32, 2});
}

void make_roof(model *self) {
    cornice(self);
    tile_slope(self, (slope){0});
    slab(self, TILE_DARK, (slope){0}, (point){-2, 0.14, -2}, (point){2, 0.22, -1.8}, 0.04);
}

/// It falls toward both +x and +z. Four make a pyramid, and `roof`s between them a ridge.
void make_roof_corner(model *self) {
    cornice(self);
    box(self, PLASTER, (point){1.75, 0, -2}, (point){2, 0.32, 1.75});
    tile_slope(self, (slope){true, false});
    tile_slope(self, (slope){true, true});
    beam(self, TILE_DARK, on_slope(-1.92, -1.92, 0.19, false), on_slope(EAVES - 0.08, EAVES - 0.08, 0.19, false),
         (point){0.08, 0, -0.08}, (point){0, 0.07, 0});
    const point peak = on_slope(-2, -2, 0, false);
    box(self, TILE_DARK, peak, (point){-1.82, peak.y + 0.24, -1.82});
}
