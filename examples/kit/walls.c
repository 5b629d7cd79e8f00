// Half-timbered walls. They are one cell thick, and their outer face is flush with the edge of their floor.
#include "pieces.h"

#define HEIGHT 2.75
#define THICKNESS 0.25
#define BAY 1.75    // From the middle to an end post.
#define PLATE 0.2   // The height of the beams at the foot and the head.
#define RECESS 0.04 // Of the plaster, from either face.

static void timber(model *self, double left, double low, double right, double high) {
    box(self, TIMBER, (point){left, low, -THICKNESS}, (point){right, high, 0});
}

static void plaster(model *self, double left, double low, double right, double high) {
    box(self, PLASTER, (point){left, low, RECESS - THICKNESS}, (point){right, high, -RECESS});
}

/// A slanting timber on both faces of the plaster.
static void brace(model *self, double from_x, double low, double to_x, double high) {
    const double depth = 0.4 * RECESS;
    for (int side = 0; side < 2; side++) {
        const double z = side ? depth - RECESS : RECESS - THICKNESS - depth;
        beam(self, TIMBER, (point){from_x, low, z}, (point){to_x, high, z}, (point){0.08, 0, 0}, (point){0, 0, depth});
    }
}

static void frame(model *self) {
    timber(self, -2, 0, -BAY, HEIGHT);
    timber(self, BAY, 0, 2, HEIGHT);
    timber(self, -BAY, HEIGHT - PLATE, BAY, HEIGHT);
}

/// Two panels from foot to head, with a rail between them.
static void panel(model *self, double left, double right) {
    timber(self, left, 0, right, PLATE);
    plaster(self, left, PLATE, right, 0.875);
    timber(self, left, 0.875, right, 1);
    plaster(self, left, 1, right, HEIGHT - PLATE);
}

/// The panels on either side of an opening, and the posts that bound it.
static void flanks(model *self, double half_gap, double post) {
    panel(self, -BAY, -half_gap - post);
    panel(self, half_gap + post, BAY);
    timber(self, -half_gap - post, 0, -half_gap, HEIGHT - PLATE);
    timber(self, half_gap, 0, half_gap + post, HEIGHT - PLATE);
}

void make_wall(model *self) {
    frame(self);
    panel(self, -BAY, -0.08);
    panel(self, 0.08, BAY);
    timber(self, -0.08, 0, 0.08, HEIGHT - PLATE);
    brace(self, 0.1 - BAY, 1, -0.55, HEIGHT - PLATE);
    brace(self, BAY - 0.1, 1, 0.55, HEIGHT - PLATE);
}

/// Painted boards from `left` on, with two iron straps.
static void boards(model *self, int count, double left, double width, double low, double high, double z) {
    for (int board = 0; board < count; board++)
        cut_face(self, PAINT, (point){left + width * board / count, low, z - 0.02},
                 (point){left + width * (board + 1) / count, high, z + 0.02}, 0.01);
    for (int strap = 0; strap < 2; strap++) {
        const double y = low + (high - low) * (0.18 + 0.64 * strap);
        box(self, IRON, (point){left + 0.03, y - 0.025, z - 0.03}, (point){left + width - 0.03, y + 0.025, z + 0.03});
    }
}

/// So wide that the default agent fits between the cells at any angle.
void make_doorway(model *self) {
    const double half_gap = 0.75, head = 2.25, z = -THICKNESS / 2;
    frame(self);
    flanks(self, half_gap, 0.18);
    timber(self, -half_gap, head, half_gap, head + 0.14);
    plaster(self, -half_gap, head + 0.14, half_gap, HEIGHT - PLATE);
    for (int side = -1; side <= 1; side += 2) {
        begin_node(self, side < 0 ? "door_leaf_left" : "door_leaf_right", (point){side * half_gap, 0, z});
        boards(self, 4, side < 0 ? -half_gap : 0.005, half_gap - 0.005, 0.02, head, z);
        box(self, IRON, (point){side * 0.09 - 0.015, 0.95, z - 0.06}, (point){side * 0.09 + 0.015, 1.17, z + 0.06});
    }
}

static void flower_box(model *self, double half_width, double top) {
    box(self, WOOD, (point){-half_width, top - 0.18, 0}, (point){half_width, top, 0.22});
    for (int plant = 0; plant < 7; plant++) {
        const point foot = {(plant - 3) * half_width / 3.6, top, 0.12};
        const double height = 0.1 + 0.08 * roll(self);
        drum(self, LEAVES, foot, 0.12, 0.06, height, 5);
        drum(self, PETALS, (point){foot.x, top + height - 0.01, 0.1 + 0.06 * roll(self)}, 0.03, 0.06, 0.05, 5);
    }
}

void make_window(model *self) {
    const double half_gap = 0.75, sill = 1, head = 2.2, z = -THICKNESS / 2;
    frame(self);
    flanks(self, half_gap, 0.12);
    timber(self, -half_gap, 0, half_gap, PLATE);
    plaster(self, -half_gap, PLATE, half_gap, 0.875);
    timber(self, -half_gap, 0.875, half_gap, sill);
    timber(self, -half_gap, head, half_gap, head + 0.12);
    plaster(self, -half_gap, head + 0.12, half_gap, HEIGHT - PLATE);
    begin_node(self, "trim_panes", (point){0});
    box(self, GLASS, (point){-half_gap, sill, z - 0.005}, (point){half_gap, head, z + 0.005});
    box(self, LINEN, (point){-half_gap, 1.73, z - 0.02}, (point){half_gap, 1.77, z + 0.02});
    for (int bar = -1; bar <= 1; bar += 2)
        box(self, LINEN, (point){bar * 0.25 - 0.02, sill, z - 0.025}, (point){bar * 0.25 + 0.02, head, z + 0.025});
    begin_node(self, "trim_shutters", (point){0});
    boards(self, 3, -1.42, 0.55, sill + 0.03, head + 0.05, 0.01);
    boards(self, 3, 0.87, 0.55, sill + 0.03, head + 0.05, 0.01);
    begin_node(self, "trim_flowers", (point){0});
    flower_box(self, 0.7, sill - 0.04);
}

void make_fence(model *self) {
    const double z = -THICKNESS / 2;
    for (int post = -1; post <= 1; post++) {
        const double x = post * (2 + z);
        box(self, TIMBER, (point){x - 0.08, 0, z - 0.08}, (point){x + 0.08, 1.08, z + 0.08});
        cut_top(self, TIMBER, (point){x - 0.11, 1.08, z - 0.11}, (point){x + 0.11, 1.18, z + 0.11}, 0.08);
    }
    box(self, WOOD_DARK, (point){-1.8, 0.24, z - 0.04}, (point){1.8, 0.32, z + 0.02});
    box(self, WOOD_DARK, (point){-1.8, 0.68, z - 0.04}, (point){1.8, 0.76, z + 0.02});
    for (int picket = -7; picket <= 7; picket++) {
        const double x = picket * 0.235, top = 0.9 + 0.05 * roll(self);
        const double outline[][2] = {{-0.065, 0.06}, {0.065, 0.06}, {0.065, top}, {0, top + 0.09}, {-0.065, top}};
        point back[5], front[5];
        for (int corner = 0; corner < 5; corner++) {
            back[corner] = front[corner] = (point){x + outline[corner][0], outline[corner][1], z + 0.02};
            front[corner].z += 0.03;
        }
        if (picket != 0)
            solid(self, any_shade(self, WOOD), back, front, 5);
    }
}

/// What is left of a wall: low enough to walk over.
void make_rubble(model *self) {
    for (int lump = 0; lump < 46; lump++) {
        const double thrown = roll(self), spread = thrown - roll(self), size = 0.2 + 0.14 * roll(self);
        const double height = 0.08 + 0.2 * (1 - spread * spread) * roll(self);
        self->offset = (point){(lump - 22.5) * 0.074, 0, 0.8 * spread - THICKNESS / 2};
        self->yaw = roll(self);
        if (lump % 7 == 3)
            beam(self, TIMBER, (point){-0.5, 0.07, 0}, (point){0.5, 0.26, 0}, (point){0, 0.07, 0}, (point){0, 0, 0.07});
        else
            drum(self, lump % 3 ? PLASTER : any_shade(self, STONE), (point){0}, size, 0.7 * size, height, 4 + lump % 2);
    }
}
