#include "pieces.h"

/// Four of them, that far from the middle.
static void legs(model *self, double x, double z, double half, double height) {
    for (int leg = 0; leg < 4; leg++) {
        const point foot = {leg & 1 ? x : -x, 0, leg & 2 ? z : -z};
        box(self, TIMBER, (point){foot.x - half, 0, foot.z - half}, (point){foot.x + half, height, foot.z + half});
    }
}

void make_table(model *self) {
    legs(self, 0.62, 0.37, 0.045, 0.72);
    box(self, TIMBER, (point){-0.64, 0.62, -0.39}, (point){0.64, 0.72, 0.39});
    for (int plank = -2; plank < 2; plank++)
        cut_top(self, any_shade(self, WOOD), (point){-0.75, 0.72, 0.25 * plank},
                (point){0.75, 0.78, 0.25 * (plank + 1)}, 0.008);
    begin_node(self, "trim_bowl", (point){0});
    drum(self, PAINT, (point){0.15, 0.78, 0}, 0.08, 0.18, 0.09, 8);
    drum(self, PETALS, (point){0.11, 0.87, 0.03}, 0.06, 0.035, 0.06, 6);
    drum(self, LEAVES, (point){0.21, 0.87, -0.04}, 0.06, 0.035, 0.06, 6);
}

void make_chair(model *self) {
    legs(self, 0.19, 0.19, 0.025, 0.41);
    cut_top(self, WOOD, (point){-0.24, 0.41, -0.24}, (point){0.24, 0.46, 0.24}, 0.01);
    for (int side = -1; side <= 1; side += 2)
        box(self, TIMBER, (point){side * 0.19 - 0.025, 0.46, -0.215}, (point){side * 0.19 + 0.025, 0.98, -0.165});
    box(self, WOOD, (point){-0.165, 0.62, -0.205}, (point){0.165, 0.7, -0.175});
    box(self, WOOD_LIGHT, (point){-0.165, 0.8, -0.205}, (point){0.165, 0.94, -0.175});
}

void make_bed(model *self) {
    legs(self, 0.45, 0.95, 0.05, 0.62);
    box(self, WOOD_DARK, (point){-0.48, 0.16, -0.9}, (point){0.48, 0.32, 0.9});
    box(self, WOOD, (point){-0.4, 0.16, 0.92}, (point){0.4, 0.56, 0.98});
    box(self, WOOD, (point){-0.4, 0.16, -0.98}, (point){0.4, 0.9, -0.92});
    for (int side = -1; side <= 1; side += 2)
        box(self, TIMBER, (point){side * 0.45 - 0.05, 0.62, -1}, (point){side * 0.45 + 0.05, 1, -0.9});
    cut_top(self, LINEN, (point){-0.46, 0.32, -0.9}, (point){0.46, 0.46, 0.9}, 0.03);
    cut_top(self, LINEN, (point){-0.32, 0.46, -0.85}, (point){0.32, 0.55, -0.5}, 0.05);
    cut_top(self, WOOL, (point){-0.5, 0.28, -0.35}, (point){0.5, 0.5, 0.9}, 0.03);
}

void make_barrel(model *self) {
    enum { SIDES = 10, BANDS = 4 };
    static const double radii[BANDS + 1] = {0.3, 0.365, 0.385, 0.365, 0.3}, band = 0.23;
    for (int index = 0; index < BANDS; index++)
        drum(self, index % 3 ? WOOD : WOOD_DARK, (point){0, band * index, 0}, radii[index], radii[index + 1], band,
             SIDES);
    drum(self, IRON, (point){0, band - 0.03, 0}, 0.37, 0.38, 0.06, SIDES);
    drum(self, IRON, (point){0, 3 * band - 0.03, 0}, 0.38, 0.37, 0.06, SIDES);
    drum(self, WOOD_LIGHT, (point){0, BANDS * band, 0}, 0.26, 0.25, 0.02, SIDES);
}

/// What is left of anything wooden.
void make_splinters(model *self) {
    for (int board = 0; board < 12; board++) {
        const double half = 0.2 + 0.2 * roll(self), x = 0.8 * roll(self) - 0.4, z = 0.8 * roll(self) - 0.4;
        self->offset = (point){x, 0, z};
        self->yaw = roll(self);
        beam(self, board % 4 ? any_shade(self, WOOD) : TIMBER, (point){-half, 0.015, 0},
             (point){half, 0.015 + 0.012 * board, 0}, (point){0, 0.015, 0}, (point){0.03, 0, 0.05});
    }
}
