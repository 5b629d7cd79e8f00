// Shards as rigid bodies. Lengths are in radii of a typical shard, gravity is 1, and the ground is at y = 0.
#ifndef VXSI_FRACTURE_BODY_H
#define VXSI_FRACTURE_BODY_H

#include "fracture/shard.h"

enum { VXSI_HULL_VERTICES = 44, VXSI_HULL_FACES = 2 * VXSI_HULL_VERTICES, VXSI_TOUCH_POINTS = 5 };

/// How deep bodies may rest in each other.
#define VXSI_SLOP 0.004

typedef struct vxsi_hull {
    vec vertices[VXSI_HULL_VERTICES];
    vec normals[VXSI_HULL_FACES];
    double offsets[VXSI_HULL_FACES]; ///< normal . point is less inside.
    uint8_t edges[3 * VXSI_HULL_VERTICES][2];
    uint32_t vertex_count, face_count, edge_count;
} vxsi_hull;

/// The convex hull of a shard's most outstanding vertices, divided by `unit`.
void vxsi_hull_wrap(const vxsi_shard *shard, double unit, vxsi_hull *hull);

typedef struct vxsi_pose {
    vec position;
    quat rotation;
} vxsi_pose;

/// One direction in which a contact pushes.
typedef struct vxsi_push_line {
    vec arms[2];  ///< For each body, the torque of a unit push,
    vec spins[2]; ///< and what that does to its spin.
    double mass, impulse;
} vxsi_push_line;

typedef struct vxsi_contact {
    vec at; ///< On the first body. The second is `gap` further along the normal.
    double gap;
    vxsi_push_line lines[3];
} vxsi_contact;

/// Where two bodies touch, or could within a step.
typedef struct vxsi_touch {
    uint32_t other; ///< A later body.
    uint32_t count;
    vec axes[3]; ///< The normal, which points at `other`, and two across it.
    vxsi_contact contacts[VXSI_TOUCH_POINTS];
} vxsi_touch;

typedef VXSI_LIST_OF(vxsi_touch) vxsi_touches;

typedef struct vxsi_body {
    vxsi_pose pose;
    vec velocity, spin;
    vec moved, turned;       ///< So far in this step.
    double inverse_mass;     ///< 0 for the ground.
    vec inverse_inertia[3];  ///< In its own frame.
    double radius, lookout;  ///< The second is how far any point of it may get in a step.
    bool is_pressed;         ///< Something pushed it in the last step.
    bounds box;              ///< Of `placed`, which is `hull` at `pose`.
    vxsi_touches touches[2]; ///< Of this step and the last, by `other`.
    vxsi_numbers entangled;  ///< Later bodies whose hulls overlapped its own from the start. They pass through it.
    const vxsi_shard *shard;
    vxsi_hull hull, placed;
} vxsi_body;

/// Updates `placed` and `box`.
void vxsi_body_place(vxsi_body *body);

/// Finds the direction of the shortest way from one placed body to another, each scaled about its centre. `way` comes
/// in as a guess. Returns its length, 0 if they overlap, or anything above `enough` as soon as it is known to be.
double vxsi_bodies_apart(const vxsi_body *a, const vxsi_body *b, double scale, double enough, vec *way);

/// These set a touch's `count` and `axes`, and its contacts' `at` and `gap`. The first takes `axes[0]` as a guess.
void vxsi_touch_bodies(const vxsi_body *a, const vxsi_body *b, vxsi_touch *touch);
void vxsi_touch_ground(const vxsi_body *body, double unit, vxsi_touch *touch);

/// Moves `count` bodies on by `time`, against their touches. The ground is the body after them. `friction` is that
/// between two of them, and that on the ground.
void vxsi_bodies_advance(vxsi_body *bodies, uint32_t count, double time, const double friction[2]);

/// The shards' poses in metres, at even times from the whole piece to the heap at rest.
typedef struct vxsi_film {
    VXSI_LIST_OF(vxsi_pose) poses; ///< For each frame, one for each shard. The caller frees it.
    uint32_t frames;               ///< At least 2.
} vxsi_film;

/// Drops the shards, and films them for the options' `seconds`.
bool vxsi_settle(vxsi_fracture *task, const vxsi_shards *shards, vxsi_film *film);

/// Gives the bodies their shapes, masses and first speeds. `box` is round the piece, in metres.
bool vxsi_bodies_launch(const vxsi_fracture *task, const vxsi_shards *shards, bounds box, double unit,
                        vxsi_body *bodies);

/// Writes the shards and their film.
bool vxsi_fracture_export(vxsi_fracture *task, const vxsi_shards *shards, const vxsi_film *film, const char *path);

#endif
