// A place to build in: a world with cells of 0.25 m, a catalog, an instance and a builder.
#ifndef TEST_YARD_H
#define TEST_YARD_H

#include "support/check.h"
#include "support/shapes.h"

extern const vxs_material yard_materials[SHAPES_MATERIALS];

/// A type that is one box.
typedef struct yard_type {
    const char *name;
    vxs_point min, max;
    uint32_t flags;
    const char *broken;
    double sink;
} yard_type;

/// "floor", "wall", "crate", "beam", "rubble" (the wall's broken form), "litter" (the crate's, passable) and "footing"
/// (it may sink). Floors and footings have the sockets "edge" and, on top, "seat"; walls have "seat" and "end".
enum { YARD_TYPES = 7 };
extern const yard_type yard_types[YARD_TYPES];

typedef struct yard {
    vxs_world *world;
    vxs_catalog *catalog;
    vxs_instance *instance;
    vxs_builder *builder;
    vxs_outcome outcome; // The latest.
} yard;

/// Level ground, 80 m square round the origin, with its top at `height`.
shapes yard_ground(double height);

/// Leaves `ground` empty. `runtime` may be NULL.
vxs_world *yard_bake(shapes *ground, double cell, const vxs_runtime *runtime);

/// Of all yard_types, but for one of that name, which may be NULL.
vxs_status yard_catalog(const vxs_world *world, const char *left_out, const vxs_runtime *runtime,
                        vxs_catalog **catalog);

/// On `ground`, which it leaves empty; or, if that is NULL, on level ground at 0.
yard yard_open(shapes *ground, uint32_t rules, const vxs_runtime *runtime);
void yard_close(yard *site);

/// The refusal, or VXS_REFUSAL_NONE. Any failure fails the test.
uint32_t yard_verdict(const yard *site, vxs_status status);
uint32_t yard_try(yard *site, const char *type, vxs_placing placing);

/// It must not be refused.
vxs_object yard_put(yard *site, const char *type, vxs_placing placing);

uint64_t yard_hash(const yard *site);

static inline bool is_same_id(vxs_object a, vxs_object b) {
    return a.slot == b.slot && a.generation == b.generation;
}

static inline double distance_between(vxs_point a, vxs_point b) {
    return hypot(hypot(a.x - b.x, a.y - b.y), a.z - b.z);
}

/// By libm, about +y: 90 takes +x to -z.
vxs_point turned_by(vxs_point point, double yaw);

#endif
