#include <math.h>

#include "harness/support.h"
#include "scenes/triangles.h"

static double ground_height(double x, double z) {
    return 30 + 12 * sin(0.011 * x) * cos(0.013 * z) + 4 * sin(0.041 * x + 1) * sin(0.037 * z) +
           0.5 * sin(0.19 * x) * cos(0.23 * z);
}

static void add_terrain(triangles *mesh, uint32_t side) {
    for (uint32_t z = 0; z <= side; z++)
        for (uint32_t x = 0; x <= side; x++)
            triangles_add_vertex(mesh, (vxs_point){x, ground_height(x, z), z});
    for (uint32_t z = 0; z < side; z++)
        for (uint32_t x = 0; x < side; x++) {
            uint32_t corner = z * (side + 1) + x;
            triangles_add_quad(mesh, corner, corner + side + 1, corner + side + 2, corner + 1);
        }
}

/// Where an object stands, and which way it faces.
typedef struct site {
    double x, z, angle;
} site;

/// An object that reaches `reach` from its site stays over the terrain.
static site random_site(rng *random, double side, double reach) {
    site at;
    at.x = random_real(random, reach, side - reach);
    at.z = random_real(random, reach, side - reach);
    at.angle = random_angle(random);
    return at;
}

static vxs_point place(site at, double along, double across, double y) {
    double c = cos(at.angle), s = sin(at.angle);
    return (vxs_point){at.x + along * c - across * s, y, at.z + along * s + across * c};
}

static double ground_along(site at, double along) {
    vxs_point point = place(at, along, 0, 0);
    return ground_height(point.x, point.z);
}

/// A block whose top runs from height `y0` at `along0` to `y1` at `along1`.
static void add_block(triangles *mesh, site at, double along0, double y0, double along1, double y1, double width,
                      double depth) {
    vxs_point top[4] = {place(at, along0, -width / 2, y0), place(at, along0, width / 2, y0),
                        place(at, along1, width / 2, y1), place(at, along1, -width / 2, y1)};
    triangles_add_prism(mesh, top, depth, true);
}

typedef struct box_sizes {
    double least_side, most_side, least_height, most_height;
} box_sizes;

static void add_box(triangles *mesh, rng *random, double side, box_sizes sizes) {
    const double sunk = 4;
    double length = random_real(random, sizes.least_side, sizes.most_side);
    double width = random_real(random, sizes.least_side, sizes.most_side);
    double height = random_real(random, sizes.least_height, sizes.most_height);
    site at = random_site(random, side, hypot(length, width) / 2);
    double top = ground_along(at, 0) + height;
    add_block(mesh, at, -length / 2, top, length / 2, top, width, height + sunk);
}

static void add_bridge(triangles *mesh, rng *random, double side) {
    const double deck_end = 10, ramp_end = deck_end + 14, width = 4, thickness = 0.4;
    site at = random_site(random, side, hypot(ramp_end, width / 2));
    double deck = ground_along(at, 0) + 5;
    add_block(mesh, at, -ramp_end, ground_along(at, -ramp_end), -deck_end, deck, width, thickness);
    add_block(mesh, at, -deck_end, deck, deck_end, deck, width, thickness);
    add_block(mesh, at, deck_end, deck, ramp_end, ground_along(at, ramp_end), width, thickness);
}

triangles make_valley(double area) {
    triangles mesh = {0};
    rng random = {1};
    double side = round(1024 * sqrt(area));
    add_terrain(&mesh, (uint32_t)side);
    for (long i = 0; i < lround(2000 * area); i++) {
        add_box(&mesh, &random, side, (box_sizes){4, 16, 4, 12});
        add_box(&mesh, &random, side, (box_sizes){0.6, 2, 1.5, 4.5});
    }
    for (long i = 0; i < lround(100 * area); i++)
        add_bridge(&mesh, &random, side);
    return mesh;
}
