#include "land.h"

#include <math.h>
#include <stdbool.h>

#define SQUARE 0.5                         // The land is drawn in squares of this side,
enum { HALF_WIDTH = 96, HALF_DEPTH = 72 }; // this many from the origin to each edge.

static const double base = -3, water_level = -0.9, cave_ceiling = 3.25;

/// 1 up to `inner`, then falling smoothly to 0 at `outer`.
static double fade(double distance, double inner, double outer) {
    double t = fmin(fmax((outer - distance) / (outer - inner), 0), 1);
    return t * t * (3 - 2 * t);
}

double land_height(double x, double z) {
    double bumps = sin(0.45 * x + 0.3 * z) * sin(0.4 * z - 0.2 * x);
    double tower_hill = HILLTOP.y * fade(hypot(x - HILLTOP.x, z - HILLTOP.z), 7, 21);
    double cave_hill = (9 + 0.8 * bumps) * fade(hypot(0.8 * (x - 36), z + 25), 3, 15);
    double stream = fade(fabs(x - 12 - 3 * sin((z - 4) / 8)), 1.5, 4.5);
    double pond = fade(hypot(0.8 * (x - 20), z - 22) + 0.6 * bumps, 6, 10);
    return tower_hill + cave_hill - 1.8 * fmax(stream, pond);
}

static bool is_road(double x, double z) {
    bool high_street = fabs(z - 4) < 2.5, cross_street = fabs(x + 14) < 2 && z > 4, market = hypot(x + 14, z - 4) < 7;
    bool tower_lane = z < 4 && z > -19 && fabs(x + 14 + 9 * fade(z + 19, 0, 20)) < 1.5;
    bool cave_lane = z < 4 && z > -14 && fabs(x - 35) < 1.25;
    return high_street || cross_street || market || tower_lane || cave_lane ||
           hypot(x - HILLTOP.x, z - HILLTOP.z) < 6.5;
}

static const char *cover(double x, double z) {
    double y = land_height(x, z);
    double steepness = hypot(land_height(x + 0.1, z) - y, land_height(x, z + 0.1) - y) / 0.1;
    if (y < -0.2)
        return y < water_level ? "mud" : "sand";
    if (is_road(x, z))
        return "road";
    return steepness > 0.9 ? "rock" : "grass";
}

/// A cutting is the part of the cave that is open to the sky.
typedef enum square_kind { OUTSIDE, CUTTING, TUNNEL, SOLID } square_kind;

static square_kind kind_of(int column, int row) {
    double x = (column + 0.5) * SQUARE, z = (row + 0.5) * SQUARE;
    if (column < -HALF_WIDTH || column >= HALF_WIDTH || row < -HALF_DEPTH || row >= HALF_DEPTH)
        return OUTSIDE;
    bool passage = fabs(x - 35) < 2 && z > -24 && z < -10, chamber = hypot(x - 36, z + 25) < 5.5;
    if (!passage && !chamber)
        return SOLID;
    return land_height(x, z) > cave_ceiling + 0.75 ? TUNNEL : CUTTING;
}

static void level_square(const char *material, const point *corners, double y, bool faces_up) {
    point level[4];
    for (int index = 0; index < 4; index++)
        level[faces_up ? index : 3 - index] = (point){corners[index].x, y, corners[index].z};
    face(material, level, 4);
}

static void wall(const char *material, point a, point b, double bottom) {
    face(material, (point[]){{a.x, bottom, a.z}, {b.x, bottom, b.z}, b, a}, 4);
}

static void print_square(int column, int row) {
    static const int corner_at[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    static const int beyond_edge[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
    square_kind kind = kind_of(column, row);
    point corners[4];
    double lowest = INFINITY;
    for (int index = 0; index < 4; index++) {
        double x = (column + corner_at[index][0]) * SQUARE, z = (row + corner_at[index][1]) * SQUARE;
        corners[index] = (point){x, land_height(x, z), z};
        lowest = fmin(lowest, corners[index].y);
    }
    const char *material = cover((column + 0.5) * SQUARE, (row + 0.5) * SQUARE);
    if (kind != SOLID)
        level_square("gravel", corners, 0, true);
    if (kind == TUNNEL)
        level_square("rock", corners, cave_ceiling, false);
    if (kind == CUTTING)
        return;
    face(material, corners, 4);
    if (lowest < water_level)
        level_square("water", corners, water_level, true);
    for (int edge = 0; edge < 4; edge++) {
        point a = corners[edge], b = corners[(edge + 1) % 4];
        square_kind beyond = kind_of(column + beyond_edge[edge][0], row + beyond_edge[edge][1]);
        // The rim faces inward, so it bakes into the cells outside the land and keeps a material of its own.
        if (beyond == OUTSIDE)
            wall("dirt", (point){b.x, fmax(b.y, water_level), b.z}, (point){a.x, fmax(a.y, water_level), a.z}, base);
        else if (beyond < kind)
            wall(material, a, b, kind == TUNNEL ? cave_ceiling : 0);
        else if (beyond > kind)
            wall("rock", (point){a.x, cave_ceiling - SEAM, a.z}, (point){b.x, cave_ceiling - SEAM, b.z}, 0);
    }
}

/// It is a closed shell, so that the bake fills it.
void land_print(void) {
    const double x = HALF_WIDTH * SQUARE, z = HALF_DEPTH * SQUARE;
    object("land");
    level_square("rock", (point[]){{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}}, base, false);
    for (int row = -HALF_DEPTH; row < HALF_DEPTH; row++)
        for (int column = -HALF_WIDTH; column < HALF_WIDTH; column++)
            print_square(column, row);
}
