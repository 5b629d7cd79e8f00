/// Instances: copies of one static world, each with its own changes. One thread edits an instance. Between edits any
/// number may query it, and during them they may query its snapshots. See docs/instances.md.
#ifndef VOXSPAN_INSTANCE_H
#define VOXSPAN_INSTANCE_H

#include "voxspan/bake.h"
#include "voxspan/query.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vxs_instance vxs_instance;

/// Takes constant time. The instance holds the world, and uses its allocator.
VXS_API vxs_status vxs_instance_create(const vxs_world *world, vxs_instance **instance, vxs_error *error);

/// Makes an instance with the same objects, ids, revision, budget and catalog, on `world` (NULL: the same one). On the
/// same world or another of its stream, the two share their tiles and dug ground; on a rebaked one, all tiles are built
/// anew, from the objects alone. An object in a region that is not loaded waits for a copy onto a world that has it.
/// Graphs come along only on the same world, and the listener never does.
VXS_API vxs_status vxs_instance_copy(const vxs_instance *instance, const vxs_world *world, vxs_instance **copy,
                                     vxs_error *error);

/// Queries and searches that use it must be given something else before their next call. NULL is ignored.
VXS_API void vxs_instance_destroy(vxs_instance *instance);

typedef struct vxs_instance_info {
    uint64_t hash; ///< Of the spans, gates, zones and links that differ from the world's, however they came about.
    uint64_t objects_hash; ///< Of objects, their ids and digs. Unlike `hash`, it does not depend on what is loaded.
    uint64_t revision;     ///< The number of edits of objects so far. A batch is one.
    uint64_t memory_bytes; ///< With what it shares with copies, but without world, prefabs, catalog and snapshots.
    uint32_t objects;      ///< On or off.
    uint32_t tiles;        ///< Those of 32 x 32 cells that its objects reach.
} vxs_instance_info;

/// Takes constant time.
VXS_API vxs_instance_info vxs_instance_get_info(const vxs_instance *instance);

/// An edit that places or switches on an object fails with VXS_TOO_LARGE if objects and tiles would then take more than
/// `bytes`. 0 means 256 MiB, as at first.
VXS_API void vxs_instance_set_budget(vxs_instance *instance, uint64_t bytes);

/// From now on the query reads the instance, and sees each edit at once. It takes a few nanoseconds.
VXS_API void vxs_query_use_instance(vxs_query *query, const vxs_instance *instance);

/// An instance as it once was. It never changes, and may outlive the instance.
typedef struct vxs_snapshot vxs_snapshot;

/// Called by the thread that edits, which gets the first hold. Any thread may then hold and release the snapshot.
/// It copies the table of tiles only if one was rebuilt since the last snapshot.
VXS_API vxs_status vxs_instance_snapshot(vxs_instance *instance, const vxs_snapshot **snapshot, vxs_error *error);
VXS_API void vxs_snapshot_hold(const vxs_snapshot *snapshot);

/// NULL is ignored.
VXS_API void vxs_snapshot_release(const vxs_snapshot *snapshot);

/// The caller holds the snapshot for as long as the query reads it.
VXS_API void vxs_query_use_snapshot(vxs_query *query, const vxs_snapshot *snapshot);

/// Triangles that can be placed any number of times, in any instance. It never changes, so threads share it.
typedef struct vxs_prefab vxs_prefab;

/// Zero means the default.
typedef struct vxs_prefab_options {
    uint32_t size;   ///< sizeof(vxs_prefab_options)
    uint32_t hollow; ///< Not 0: air that the placed triangles seal off stays air, as in a bake. Else it is filled.
} vxs_prefab_options;

/// Copies `geometry`, which is in metres. `options` may be NULL. Of `runtime`, only the allocator is used.
VXS_API vxs_status vxs_prefab_create(const vxs_geometry *geometry, const vxs_prefab_options *options,
                                     const vxs_runtime *runtime, vxs_prefab **prefab, vxs_error *error);

/// Its memory goes once no object uses it. NULL is ignored.
VXS_API void vxs_prefab_destroy(vxs_prefab *prefab);

/// All zero: none. An id is never given twice in one instance.
typedef struct vxs_object {
    uint32_t slot, generation;
} vxs_object;

/// Whatever the order of the edits, terrain is raised, then flattened, then carved, and solids are added last.
typedef enum vxs_role {
    VXS_ROLE_SOLID = 0,     ///< Adds spans of `layer`.
    VXS_ROLE_CARVE = 1,     ///< Cuts its shape out of the static world, and out of no other object.
    VXS_ROLE_RAISE = 2,     ///< Moves the lowest static ground top within its shape by `amount`, which may be negative.
    VXS_ROLE_FLATTEN = 3,   ///< Brings that top to the height `amount`.
    VXS_ROLE_GATE = 4,      ///< A door: it stops those that it is not `open_to`, and switching it rebuilds nothing.
    VXS_ROLE_ZONE = 5,      ///< Names the floors within its shape.
    VXS_ROLE_LINK = 6,      ///< Adds `link`. It has no shape: moving it puts `from` at `at`, and `to` follows.
    VXS_ROLE_LINK_GATE = 7, ///< Only those that it is `open_to` may take the links named `link.name`, the world's too.
} vxs_role;

typedef enum vxs_shape {
    VXS_SHAPE_BOX = 0,
    VXS_SHAPE_CYLINDER = 1, ///< Upright, and as large as fits the box.
    VXS_SHAPE_PREFAB = 2,   ///< Only to add and to carve.
    VXS_SHAPE_PIECE = 3, ///< Of the instance's catalog, and only to add. The calls of building.h add it by the rules.
} vxs_shape;

#define VXS_GATE_OPEN UINT32_MAX
#define VXS_GATE_SHUT 0U

/// Zero means the default: a box of ground. Fields that the role and shape do not use are ignored.
typedef struct vxs_object_def {
    uint32_t size;      ///< sizeof(vxs_object_def)
    uint32_t role;      ///< A `vxs_role`.
    uint32_t shape;     ///< A `vxs_shape`.
    uint32_t layer;     ///< One `vxs_layer`. 0: ground, but a carve then cuts every layer. A gate is not water.
    vxs_point min, max; ///< The box of a box or a cylinder, before it is turned. At most 2,048 cells across.
    double yaw;         ///< Degrees about the box's upright axis, or the prefab's: 90 takes +x to -z.
    double amount;      ///< Metres.
    /// A name that the world has is that material, flags and all. NULL: "default", or a prefab's or terrain's own.
    vxs_material material;
    vxs_zone zone;
    const vxs_prefab *prefab; ///< The object holds it. At most 1,024 cells across once it is turned.
    vxs_point at;             ///< Where the prefab's origin goes.
    double edge;              ///< Metres inside the outline over which raising or flattening fades in.
    uint32_t open_to;         ///< A gate's factions; see `vxs_query_set_factions`.
    uint32_t off;             ///< Not 0: it starts switched off.
    vxs_link link;
    const char *piece; ///< The name of its type. It is placed by `at` and `yaw`.
    uint64_t owner;    ///< A piece's.
} vxs_object_def;

// An edit that fails changes nothing. It fails with VXS_INVALID for a bad number or an id that is not live, with
// VXS_TOO_LARGE past a limit of docs/limits.md, and with VXS_NO_MEMORY.

/// Names are copied. `object` may be NULL.
VXS_API vxs_status vxs_object_add(vxs_instance *instance, const vxs_object_def *def, vxs_object *object,
                                  vxs_error *error);

/// `at` is where the middle of its box's bottom goes, or its prefab's or piece's origin.
VXS_API vxs_status vxs_object_move(vxs_instance *instance, vxs_object object, vxs_point at, double yaw,
                                   vxs_error *error);

/// An object that is off keeps its id, and has no effect.
VXS_API vxs_status vxs_object_switch(vxs_instance *instance, vxs_object object, bool on, vxs_error *error);
VXS_API vxs_status vxs_object_remove(vxs_instance *instance, vxs_object object, vxs_error *error);

/// Takes constant time, but for a gate on links.
VXS_API vxs_status vxs_gate_set(vxs_instance *instance, vxs_object gate, uint32_t open_to, vxs_error *error);

/// Opens or shuts the links of one name, by adding, setting or removing a VXS_ROLE_LINK_GATE. Like every edit of links,
/// it rebuilds no tile, but takes time by the number of objects.
VXS_API vxs_status vxs_link_set(vxs_instance *instance, const char *name, uint32_t open_to, vxs_error *error);

typedef enum vxs_edit_kind {
    VXS_EDIT_ADD = 0,    ///< Reads `def`, and writes `object`: all zero if the batch fails.
    VXS_EDIT_MOVE = 1,   ///< Reads `object`, `at` and `yaw`.
    VXS_EDIT_SWITCH = 2, ///< Reads `object` and `value`: 0 is off.
    VXS_EDIT_REMOVE = 3, ///< Reads `object`.
    VXS_EDIT_GATE = 4,   ///< Reads `object` and `value`: the factions that it is open to.
} vxs_edit_kind;

typedef struct vxs_edit {
    uint32_t kind; ///< A `vxs_edit_kind`.
    uint32_t value;
    vxs_object object;
    const vxs_object_def *def;
    vxs_point at;
    double yaw;
} vxs_edit;

/// Makes all the edits, in order, or none. Each tile is rebuilt once. A failure's message names the edit.
VXS_API vxs_status vxs_instance_edit(vxs_instance *instance, vxs_edit *edits, uint32_t count, vxs_error *error);

/// Describes an object as it is now. Set `def->size` first. Its pointers last until the object is moved or removed.
/// False if the id is not live.
VXS_API bool vxs_object_get(const vxs_instance *instance, vxs_object object, vxs_object_def *def);

/// Steps `object`, which starts as all zero, to the next live id. False after the last.
VXS_API bool vxs_object_next(const vxs_instance *instance, vxs_object *object);

#ifdef __cplusplus
}
#endif
#endif
