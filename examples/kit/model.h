// One model in the making: convex solids of a few materials, in named nodes. Lengths are metres, and y is up.
#ifndef KIT_MODEL_H
#define KIT_MODEL_H

#include <stdbool.h>
#include <stddef.h>

#define TURN 6.283185307179586

typedef struct point {
    double x, y, z;
} point;

/// A material whose shades follow it is the first of three.
typedef enum material {
    STONE,
    STONE_LIGHT,
    STONE_DARK,
    WOOD,
    WOOD_LIGHT,
    WOOD_DARK,
    TILE,
    TILE_LIGHT,
    TILE_DARK,
    MORTAR,
    TIMBER,
    PLASTER,
    PAINT,
    IRON,
    GLASS,
    LINEN,
    WOOL,
    LEAVES,
    PETALS,
    MATERIAL_COUNT,
} material;

enum { NODES_MAX = 8, TRIANGLES_MAX = 4096 };

typedef struct triangle {
    point corners[3];
    material stuff;
    size_t node;
} triangle;

typedef struct node {
    const char *name;
    point pivot;
} node;

/// All zero is empty.
typedef struct model {
    node nodes[NODES_MAX];
    triangle triangles[TRIANGLES_MAX];
    size_t node_count, triangle_count;
    double yaw;   ///< In turns. What is added is first turned by this,
    point offset; ///< and then moved by this.
    unsigned dice;
} model;

/// What is added next belongs to this node, which a game would turn about `pivot`.
void begin_node(model *self, const char *name, point pivot);

/// From 0 to 1, and the same in every run.
double roll(model *self);

/// One of a material's three shades.
material any_shade(model *self, material first);

/// The convex solid between two rings, which may run either way.
void solid(model *self, material stuff, const point *one, const point *other, int count);
void box(model *self, material stuff, point min, point max);

/// A box whose face toward +z, or whose top, is smaller by `bevel` all round.
void cut_face(model *self, material stuff, point min, point max, double bevel);
void cut_top(model *self, material stuff, point min, point max, double bevel);

/// The solid that a rectangle sweeps from `from` to `to`. It reaches by `a` and `b` to either side.
void beam(model *self, material stuff, point from, point to, point a, point b);

/// A cone or cylinder that stands on `foot`.
void drum(model *self, material stuff, point foot, double low_radius, double high_radius, double height, int sides);

/// Writes binary glTF. If it fails, errno says why.
bool model_write(const model *self, const char *path);

#endif
