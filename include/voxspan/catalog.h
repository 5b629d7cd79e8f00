/// Catalogs: the types of piece that players build with. See docs/building.md.
#ifndef VOXSPAN_CATALOG_H
#define VOXSPAN_CATALOG_H

#include "voxspan/instance.h"
#include "voxspan/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/// It never changes, so any number of threads and instances share it.
typedef struct vxs_catalog vxs_catalog;

typedef enum vxs_socket_side {
    VXS_SOCKET_EITHER = 0,
    VXS_SOCKET_PLUG = 1, ///< It joins no other plug,
    VXS_SOCKET_SEAT = 2, ///< and this no other seat.
} vxs_socket_side;

/// A point at which a piece joins others. Zero means the default.
typedef struct vxs_socket {
    const char *type; ///< Only sockets of one type join. UTF-8, 1 to 255 bytes.
    vxs_point at;     ///< From the piece's origin, before it is turned.
    double facing;    ///< Degrees: the yaw that takes +x to the way that it faces.
    /// 1 to 360: joining turns the piece until the two face each other, give or take a multiple of so many degrees.
    /// The greater of the two counts. If either is 0, the piece is not turned.
    double turn_step;
    double slack;  ///< Metres in plan round it in which the pieces that it joins may share cells, as walls in a corner.
    uint32_t side; ///< A `vxs_socket_side`.
} vxs_socket;

typedef enum vxs_piece_flag {
    VXS_PIECE_HOLLOW = 1,   ///< Air that its triangles seal off stays air. Else it is filled.
    VXS_PIECE_PASSABLE = 2, ///< It can be picked, but adds no spans, is in nothing's way and holds nothing up.
} vxs_piece_flag;

/// Zero means the default. Text is UTF-8.
typedef struct vxs_piece_def {
    uint32_t size;              ///< sizeof(vxs_piece_def)
    uint32_t flags;             ///< A sum of `vxs_piece_flag`.
    const char *name;           ///< 1 to 255 bytes. Deltas, saves and blueprints know a piece by it.
    vxs_geometry geometry;      ///< In the world's frame, round the piece's origin.
    const vxs_hand_edit *edits; ///< Applied in order, after the filling. They turn with the piece.
    const vxs_socket *sockets;
    uint32_t edit_count, socket_count; ///< At most 1,024 and 64.
    const char *broken;                ///< The name of the type that takes its place when it breaks. May be NULL.
    const char *animation;             ///< What clients play then: at most 4,095 bytes. May be NULL.
    const char *model;                 ///< What clients draw for it. Likewise.
    double sink;                       ///< Metres up from its lowest point that may lie in the world's ground.
} vxs_piece_def;

/// Copies 1 to 16,384 defs, and bakes each for the grid of `world`, which it does not hold. It also serves other worlds
/// of that frame, but bakes on the spot for them. Fails as `vxs_prefab_create` does; the message names the piece.
VXS_API vxs_status vxs_catalog_create(const vxs_world *world, const vxs_piece_def *defs, uint32_t count,
                                      const vxs_runtime *runtime, vxs_catalog **catalog, vxs_error *error);

/// Its memory goes once no instance uses it. NULL is ignored.
VXS_API void vxs_catalog_destroy(vxs_catalog *catalog);

typedef struct vxs_catalog_info {
    uint64_t hash; ///< Of its defs, whatever their order and the grid.
    uint64_t memory_bytes;
    uint32_t types;
} vxs_catalog_info;

VXS_API vxs_catalog_info vxs_catalog_get_info(const vxs_catalog *catalog);

/// Its pointers live as long as the catalog.
typedef struct vxs_piece_type {
    const vxs_piece_def *def; ///< Its geometry is one mesh, with `positions64` and no transform.
    vxs_point min, max;       ///< The box round its spans, from its origin.
    uint64_t hash;            ///< Of what decides its spans: triangles, edits and flags.
} vxs_piece_type;

/// In the order of the defs. Past the last, `def` is NULL.
VXS_API vxs_piece_type vxs_catalog_get(const vxs_catalog *catalog, uint32_t index);

/// `def` is NULL if there is none of that name.
VXS_API vxs_piece_type vxs_catalog_find(const vxs_catalog *catalog, const char *name);

/// Makes a world of the spans that one piece has at the origin, turned by `yaw`, to draw or to query.
VXS_API vxs_status vxs_catalog_preview(const vxs_catalog *catalog, const char *name, double yaw, vxs_world **world,
                                       vxs_error *error);

/// Passes the defs to `write`, for clients that have no importers.
VXS_API vxs_status vxs_catalog_save(const vxs_catalog *catalog, vxs_writer *write, void *user, vxs_error *error);

/// `vxs_catalog_create` from those bytes, which may come from anyone. Also fails with VXS_CORRUPT or VXS_UNSUPPORTED.
VXS_API vxs_status vxs_catalog_load(const vxs_world *world, const void *bytes, size_t size, const vxs_runtime *runtime,
                                    vxs_catalog **catalog, vxs_error *error);

/// From now on the instance holds `catalog` (NULL: none), as do its copies, and each piece has the spans of the type of
/// its name there. A piece whose type is missing keeps its id, pose and owner, and has no spans until that is back.
/// Set it before loading a save or applying deltas. It makes no delta and no revision, and fails as an edit does.
/// Names of pieces and animations that were read from the instance or its builders last only until this call.
VXS_API vxs_status vxs_instance_set_catalog(vxs_instance *instance, const vxs_catalog *catalog, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
