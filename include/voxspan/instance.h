/// Instances: copies of one static world, each with its own changes. One thread edits an instance. Between edits any
/// number may query it, and during them they may query its snapshots.
#ifndef VOXSPAN_INSTANCE_H
#define VOXSPAN_INSTANCE_H

#include "voxspan/query.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vxs_instance vxs_instance;

/// An instance as it once was. It never changes, and may outlive the instance.
typedef struct vxs_snapshot vxs_snapshot;

/// Takes constant time, and uses the world's allocator.
VXS_API vxs_status vxs_instance_create(const vxs_world *world, vxs_instance **instance, vxs_error *error);

/// Queries and searches that use it must be given something else before their next call. NULL is ignored.
VXS_API void vxs_instance_destroy(vxs_instance *instance);

/// Called by the thread that edits. Any thread may then hold and release the snapshot.
VXS_API vxs_status vxs_instance_snapshot(vxs_instance *instance, const vxs_snapshot **snapshot, vxs_error *error);
VXS_API void vxs_snapshot_hold(const vxs_snapshot *snapshot);
VXS_API void vxs_snapshot_release(const vxs_snapshot *snapshot);

/// From now on the query reads the instance, and sees each edit at once. It takes a few nanoseconds.
VXS_API void vxs_query_use_instance(vxs_query *query, const vxs_instance *instance);

/// The caller holds the snapshot for as long as the query reads it.
VXS_API void vxs_query_use_snapshot(vxs_query *query, const vxs_snapshot *snapshot);

/// All zero: none. An id is never given twice in one instance.
typedef struct vxs_object {
    uint32_t slot, generation;
} vxs_object;

typedef enum vxs_role {
    VXS_ROLE_SOLID = 0,   ///< Adds spans of `layer`.
    VXS_ROLE_CARVE = 1,   ///< Cuts its shape out of the static world, and out of no other object.
    VXS_ROLE_RAISE = 2,   ///< Moves the static ground within its shape by `amount`, which may be negative.
    VXS_ROLE_FLATTEN = 3, ///< Brings the static ground within its shape to the height `amount`.
    VXS_ROLE_GATE = 4,    ///< A door: it stops those that it is not `open_to`, and switching it rebuilds nothing.
    VXS_ROLE_ZONE = 5,    ///< Names the floors within its shape.
} vxs_role;

typedef enum vxs_shape {
    VXS_SHAPE_BOX = 0,
    VXS_SHAPE_CYLINDER = 1, ///< Upright, and as large as fits the box.
} vxs_shape;

#define VXS_GATE_OPEN UINT32_MAX
#define VXS_GATE_SHUT 0U

/// Zero means the default: a box of ground.
typedef struct vxs_object_def {
    uint32_t size;         ///< sizeof(vxs_object_def)
    uint32_t role;         ///< A `vxs_role`.
    uint32_t shape;        ///< A `vxs_shape`.
    uint32_t layer;        ///< One `vxs_layer`.
    vxs_point min, max;    ///< The shape's box, before it is turned.
    double yaw;            ///< Degrees about the box's upright axis: 90 takes +x to -z.
    double amount;         ///< Metres.
    vxs_material material; ///< A name that the world has is that material. NULL: "default".
    vxs_zone zone;
    uint32_t open_to; ///< A gate's factions; see `vxs_query_set_factions`.
} vxs_object_def;

// An edit that fails changes nothing.

VXS_API vxs_status vxs_object_add(vxs_instance *instance, const vxs_object_def *def, vxs_object *object,
                                  vxs_error *error);

/// `at` is where the middle of its box's bottom goes.
VXS_API vxs_status vxs_object_move(vxs_instance *instance, vxs_object object, vxs_point at, double yaw,
                                   vxs_error *error);

/// An object that is off keeps its id, and has no effect.
VXS_API vxs_status vxs_object_switch(vxs_instance *instance, vxs_object object, bool on, vxs_error *error);
VXS_API vxs_status vxs_object_remove(vxs_instance *instance, vxs_object object, vxs_error *error);

/// Takes constant time.
VXS_API vxs_status vxs_gate_set(vxs_instance *instance, vxs_object gate, uint32_t open_to, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
