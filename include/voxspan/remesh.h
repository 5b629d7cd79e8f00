/// The meshes of a whole volume, kept up with its edits and a viewer. See docs/meshes.md.
#ifndef VOXSPAN_REMESH_H
#define VOXSPAN_REMESH_H

#include "voxspan/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/// It holds snapshots of its volume, so the thread that uses that family makes every call but `vxs_remesh_task_run`.
typedef struct vxs_remesher vxs_remesher;

/// The meshing of one chunk, with a copy of its voxels.
typedef struct vxs_remesh_task vxs_remesh_task;

typedef enum vxs_mesh_style {
    VXS_MESH_CUBES = 0,      ///< Triangles, with normals.
    VXS_MESH_BARE_CUBES = 1, ///< Triangles without normals, which share more vertices.
    VXS_MESH_QUADS = 2,      ///< Cubes as `vxs_quad`s.
    VXS_MESH_DUAL = 3,       ///< Smooth, by dual contouring.
    VXS_MESH_MARCHING = 4,   ///< Smooth, by marching cubes.
} vxs_mesh_style;

enum {
    VXS_DETAIL_MIN = 64,
    VXS_CHUNKS_MAX = 1 << 20, ///< In a remesher. More fail with VXS_TOO_LARGE; levels of detail need far fewer.
};

/// Zero means the default.
typedef struct vxs_remesh_options {
    uint32_t size;    ///< sizeof(vxs_remesh_options)
    uint32_t style;   ///< A `vxs_mesh_style`.
    uint32_t shaded;  ///< Not 0: cubes have ambient occlusion.
    uint32_t faceted; ///< Not 0: each face of a smooth surface has its own normal.
    /// Voxels up to this far from the viewer along each axis are meshed as they are, and each doubling of the distance
    /// takes the next coarser level. At least VXS_DETAIL_MIN. 0: no levels of detail.
    uint32_t detail;
    vxs_allocator allocator; ///< Running a task calls it too.
} vxs_remesh_options;

/// The mesh of one region of one level. A position `p` in it stands at `origin + p * 2^level` in the volume.
typedef struct vxs_chunk {
    vxs_coord origin; ///< With `level`, it names the chunk.
    uint32_t level;
    vxs_surface surface; ///< Empty for VXS_MESH_QUADS,
    vxs_quads quads;     ///< and this for the other styles.
} vxs_chunk;

/// Returns false to cancel.
typedef bool vxs_chunk_visitor(void *user, const vxs_chunk *chunk);

/// Visits each mesh of the volume that is not empty, at level 0 and in a fixed order. Its arrays last for that visit.
/// `options` may be NULL, and their `detail` must be 0.
VXS_API vxs_status vxs_volume_mesh(const vxs_volume *volume, const vxs_remesh_options *options,
                                   vxs_chunk_visitor *visit, void *user, vxs_error *error);

/// `options` may be NULL.
VXS_API vxs_status vxs_remesher_create(const vxs_remesh_options *options, vxs_remesher **remesher, vxs_error *error);

/// Every task that was taken must have been finished. NULL is ignored.
VXS_API void vxs_remesher_destroy(vxs_remesher *remesher);

/// Says what is to be shown, in constant time: call it each frame, or after each change. `viewer` counts voxels, and
/// the levels follow it once it has moved 16 along an axis.
/// A swap that is under way ends first, so that steady editing cannot keep it from being shown.
VXS_API vxs_status vxs_remesher_update(vxs_remesher *remesher, const vxs_volume *volume, vxs_point viewer,
                                       vxs_error *error);

/// Returns false when the frame's time is spent.
typedef bool vxs_time_left(void *user);

/// Meshes chunks on this thread, nearest first: at most `most` (0: any number), and after the first only while
/// `has_time` (which may be NULL) agrees. Returns VXS_IN_PROGRESS unless all is up to date. After a failure, what was
/// done is kept, and the rest can be tried again.
VXS_API vxs_status vxs_remesher_work(vxs_remesher *remesher, uint32_t most, vxs_time_left *has_time, void *user,
                                     vxs_error *error);

/// Hands out the nearest chunk that needs meshing. `*task` is NULL if there is none until others are finished.
VXS_API vxs_status vxs_remesher_take(vxs_remesher *remesher, vxs_remesh_task **task, vxs_error *error);

/// On any thread, with that thread's mesher, and at any time: the volume may be edited meanwhile.
VXS_API vxs_status vxs_remesh_task_run(vxs_remesh_task *task, vxs_mesher *mesher, vxs_error *error);

/// Takes a task back and frees it, in any order. A stale result is thrown away. The chunk of a task that failed, or
/// was not run, is handed out again.
VXS_API void vxs_remesher_finish(vxs_remesher *remesher, vxs_remesh_task *task);

typedef enum vxs_chunk_action {
    VXS_CHUNK_ADD = 0,
    VXS_CHUNK_REPLACE = 1,
    VXS_CHUNK_DROP = 2, ///< Its mesh is empty, as no other is.
} vxs_chunk_action;

typedef struct vxs_chunk_change {
    vxs_chunk chunk;
    uint32_t action; ///< A `vxs_chunk_action`.
} vxs_chunk_change;

/// Its arrays and meshes are the remesher's, until they are next collected.
typedef struct vxs_chunk_changes {
    const vxs_chunk_change *changes;
    uint32_t count;
    bool is_current; ///< With these, what is shown is what the last update asked for.
} vxs_chunk_changes;

/// The changes since the last call. Apply them all, in order, before drawing: meshes that must fit each other come
/// together, as one swap. Only the first meshes of a volume come one by one.
VXS_API vxs_chunk_changes vxs_remesher_collect(vxs_remesher *remesher);

#ifdef __cplusplus
}
#endif
#endif
