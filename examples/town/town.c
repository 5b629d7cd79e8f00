// Prints the example town as an OBJ file, in metres with y up.
#include "land.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>

/// One of a house's long walls, 0.25 m thick, with a door between two windows.
static void long_wall(const char *material, double x, double z, double half_width, double height) {
    double left = x - half_width;
    for (int opening = -1; opening <= 1; opening++) {
        bool is_door = opening == 0;
        double middle = x + opening * (half_width - 1.25), half = is_door ? 0.75 : 0.5;
        box(material, (point){left, 0, z}, (point){middle - half, height, z + 0.25});
        box(material, (point){middle - half, 2.25, z}, (point){middle + half, height, z + 0.25});
        if (!is_door)
            box(material, (point){middle - half, 0, z}, (point){middle + half, 1.1, z + 0.25});
        left = middle + half;
    }
    box(material, (point){left, 0, z}, (point){x + half_width, height, z + 0.25});
}

/// Its ridge runs along x, and it has a front door and a back door.
static void house(double x, double z, double width, double height, const char *walls) {
    const double half_depth = 2.75, eaves = 0.5, pitch = 0.8;
    double west = x - width / 2, east = x + width / 2, north = z - half_depth, south = z + half_depth;
    object("house");
    box("wood", (point){west + 0.25, 0, north + 0.25}, (point){east - 0.25, 0.1, south - 0.25});
    box(walls, (point){west, 0, north}, (point){west + 0.25, height, south});
    box(walls, (point){east - 0.25, 0, north}, (point){east, height, south});
    long_wall(walls, x, north, width / 2, height);
    long_wall(walls, x, south - 0.25, width / 2, height);

    double low = height + SEAM, ridge = low + pitch * (half_depth + eaves);
    point sills[] = {{west - eaves, low, north - eaves},
                     {west - eaves, low, south + eaves},
                     {east + eaves, low, south + eaves},
                     {east + eaves, low, north - eaves}};
    point crest[] = {
        {west + 1, ridge, z - 0.1}, {west + 1, ridge, z + 0.1}, {east - 1, ridge, z + 0.1}, {east - 1, ridge, z - 0.1}};
    solid("roof", sills, crest, 4);
    box("stone", (point){east - 2, ridge - 1.5, z - 1.5}, (point){east - 1.25, ridge + 0.5, z - 0.75});
}

/// A slice of a ring round `centre`, from one angle to another, in turns.
static void ring_slice(const char *material, point centre, double inner, double outer, double from, double to,
                       double height) {
    point low[] = {around(centre, inner, from), around(centre, outer, from), around(centre, outer, to),
                   around(centre, inner, to)};
    point high[4];
    for (int index = 0; index < 4; index++)
        high[index] = (point){low[index].x, centre.y + height, low[index].z};
    solid(material, low, high, 4);
}

/// Its stairs wind round the outside, up to a gap in the battlements.
static void tower(point foot) {
    enum { STEPS = 52, STEPS_A_TURN = 26, MERLONS = 10 };
    const double radius = 3.25, riser = 0.25, start = 0.7;
    object("tower");
    cone("stone", foot, radius, radius, STEPS * riser);
    for (int step = 0; step < STEPS + 2; step++) {
        point under = {foot.x, foot.y + fmin(step + 1, STEPS) * riser - 0.4, foot.z};
        double from = start + (double)step / STEPS_A_TURN;
        ring_slice("wood", under, radius - 0.5, radius + 2, from, from + 1.0 / STEPS_A_TURN, 0.39);
    }
    point top = {foot.x, foot.y + STEPS * riser, foot.z};
    for (int slice = 3; slice < 2 * MERLONS; slice++) {
        double from = start + slice / (2.0 * MERLONS) - 0.04;
        ring_slice("stone", top, radius - 0.4, radius, from, from + 0.5 / MERLONS, slice % 2 ? 1.3 : 0.7);
    }
}

/// One length of the bridge, between two points on its arch.
static void bridge_piece(const char *material, point a, point b, double width, double below, double above) {
    point low[] = {a, {a.x, a.y, a.z + width}, {b.x, b.y, b.z + width}, b}, high[4];
    for (int index = 0; index < 4; index++) {
        high[index] = (point){low[index].x, low[index].y + above, low[index].z};
        low[index].y -= below;
    }
    solid(material, low, high, 4);
}

static void bridge(double x, double z) {
    enum { PIECES = 14 };
    const double length = 14, rise = 1.6, width = 4, parapet = 0.5;
    object("bridge");
    for (int piece = 0; piece < PIECES; piece++) {
        point ends[2];
        for (int end = 0; end < 2; end++) {
            double along = 2.0 * (piece + end) / PIECES - 1;
            ends[end] = (point){x + along * length / 2, rise * (1 - along * along), z - width / 2};
        }
        bridge_piece("wood", ends[0], ends[1], width, 0.4, 0);
        for (int side = 0; side < 2; side++) {
            ends[0].z = ends[1].z = side ? z + width / 2 : z - width / 2 - parapet;
            bridge_piece("stone", ends[0], ends[1], parapet, 0.6, 0.7);
        }
    }
}

static void well(point foot) {
    enum { SLICES = 12 };
    point surface[SLICES];
    object("well");
    for (int slice = 0; slice < SLICES; slice++) {
        ring_slice("stone", foot, 1.1, 1.6, (double)slice / SLICES, (slice + 1.0) / SLICES, 0.8);
        surface[slice] = around((point){foot.x, foot.y + 0.6, foot.z}, 1.2, (double)slice / SLICES);
    }
    face("water", surface, SLICES);
}

/// They would bar the bridge, if the scene did not skip them.
static void flowers(double x, double z) {
    object("flowers");
    for (int stem = -12; stem <= 12; stem++)
        cone("leaves", (point){x, 0, z + 0.25 * stem}, 0.02, 0.2, 0.9);
}

/// Firs grow on the hills, and round trees on the flat.
static void tree(double x, double z, double size) {
    double ground = land_height(x, z), crown = ground + 2.1;
    object("tree");
    cone("wood", (point){x, ground - 0.5, z}, 0.3, 0.25, crown - ground + 0.5 - SEAM);
    if (z < -8) {
        for (int tier = 0; tier < 3; tier++)
            cone("leaves", (point){x, crown + 1.2 * size * tier, z}, size * (2 - 0.45 * tier), 0.1, 2.4 * size);
        return;
    }
    static const double outline[] = {0.9, 1.8, 2.1, 2, 1.4, 0.5};
    for (int band = 0; band < 5; band++)
        cone("leaves", (point){x, crown + 0.7 * size * band, z}, size * outline[band], size * outline[band + 1],
             0.7 * size);
}

int main(void) {
    static const double trees[][2] = {
        {-44, -31}, {-39, -33}, {-44, -23}, {-41, -15}, {-45, -9}, {-13, -32}, {-7, -29}, {-2, -33}, {1, -25},
        {-5, -21},  {21, -32},  {22, -17},  {26, -11},  {44, -12}, {45, -33},  {29, -33}, {-44, 22}, {-38, 31},
        {-44, 32},  {-3, 32},   {4, 28},    {38, 31},   {44, 26},  {43, 33},   {37, 21},  {-33, 26},
    };
    land_print();
    tower(HILLTOP);
    bridge(12, 4);
    flowers(19.5, 4);
    well((point){-14, 0, 4});
    house(-2, -11, 8, 3.5, "plaster");
    house(-41, -2, 7, 3, "plaster");
    house(-28, 12, 9, 4.5, "brick");
    house(-40, 12, 8, 3, "plaster");
    house(-3, 13, 8, 3, "plaster");
    house(-22, 24, 8, 3.5, "plaster");
    house(-6, 23, 7, 3, "brick");
    house(26, -3, 9, 4, "plaster");
    house(42, -3, 7, 3, "brick");
    for (size_t index = 0; index < sizeof trees / sizeof *trees; index++)
        tree(trees[index][0], trees[index][1], 0.85 + 0.1 * (double)(index * 7 % 5));
    if (fflush(stdout) == 0 && !ferror(stdout))
        return 0;
    perror("example-town");
    return 1;
}
