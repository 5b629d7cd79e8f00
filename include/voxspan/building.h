/// Building with pieces, by rules that a client and its server decide alike. See docs/building.md.
/// A piece is an object of an instance that has a catalog, so deltas and saves carry it; see sync.h.
#ifndef VOXSPAN_BUILDING_H
#define VOXSPAN_BUILDING_H

#include "voxspan/catalog.h"
#include "voxspan/neighbours.h"
#include "voxspan/path.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A placed piece.
typedef struct vxs_piece {
    vxs_object id;
    /// Its name in the catalog, which lasts while the instance has that catalog. A name that the catalog lacks lasts
    /// until the instance's next change or the builder's next call.
    const char *type;
    vxs_point at;     ///< The cell corner and height step at which its spans have their origin.
    vxs_point smooth; ///< Where to draw it: `at`, or within half a cell of that if it is joined at a free angle.
    double yaw;       ///< Degrees, from 0 up to 360.
    uint64_t owner;
} vxs_piece;

/// False if the id is not that of a live piece.
VXS_API bool vxs_piece_get(const vxs_instance *instance, vxs_object id, vxs_piece *piece);

/// One player's means of building in one instance, with what that player can undo. Its calls count as edits of the
/// instance, dry runs too, so they belong to the thread that edits.
typedef struct vxs_builder vxs_builder;

/// A zone of this name, the world's or an instance's, is a plot. Its `data` is its owner.
#define VXS_PLOT "plot"

typedef enum vxs_building_rule {
    VXS_RULE_SUPPORT = 1,  ///< A piece must connect to the ground, and those that cease to come down.
    VXS_RULE_OWNERS = 2,   ///< It keeps out of others' plots, and changes only its own pieces and those in its plots.
    VXS_RULE_OWN_PLOT = 4, ///< All of a piece must lie in its own plots.
} vxs_building_rule;

/// Zero means the default. What it points at must last until the builder is set again.
typedef struct vxs_builder_options {
    uint32_t size;                ///< sizeof(vxs_builder_options)
    uint32_t rules;               ///< A sum of `vxs_building_rule`.
    uint64_t owner;               ///< The caller's own number for the player. Its pieces bear it.
    const vxs_neighbours *bodies; ///< No piece is put where one of these is, even by force. May be NULL.
    uint32_t groups;              ///< Of those bodies. 0: all.
    uint32_t history;             ///< The steps that can be undone, at most 4,096. Default 64.
    /// Pairs of points. Nothing but breaking may take away the last way from one to the other.
    const vxs_segment *keep_open;
    uint32_t keep_open_count; ///< At most 64.
    vxs_search *search;       ///< For those, of a graph that the instance has. It is left reading the instance.
    /// The most pieces that one call looks at to decide their support. Past that it fails with VXS_TOO_LARGE.
    /// Default 4,096.
    uint64_t support_limit;
} vxs_builder_options;

/// The instance must outlive the builder's use, though not its destruction. `options` may be NULL.
VXS_API vxs_status vxs_builder_create(vxs_instance *instance, const vxs_builder_options *options, vxs_builder **builder,
                                      vxs_error *error);

/// Takes constant time, and keeps the history.
VXS_API vxs_status vxs_builder_set(vxs_builder *builder, const vxs_builder_options *options, vxs_error *error);

/// NULL is ignored.
VXS_API void vxs_builder_destroy(vxs_builder *builder);

typedef enum vxs_refusal {
    VXS_REFUSAL_NONE = 0,
    VXS_REFUSAL_OVERLAP = 1,     ///< It shares cells with the world, or with the objects in `with`.
    VXS_REFUSAL_BODY = 2,        ///< A character stands there.
    VXS_REFUSAL_UNSUPPORTED = 3, ///< Nothing connects it to the ground.
    VXS_REFUSAL_PLOT = 4,        ///< It is in another's plot, or outside its own.
    VXS_REFUSAL_OWNER = 5,       ///< The piece in `with` is another's.
    VXS_REFUSAL_SEALS = 6,       ///< It would cut the last way between two points that are kept open.
    VXS_REFUSAL_NO_SURFACE = 7,  ///< The aim meets nothing to rest on or to join.
    VXS_REFUSAL_STALE = 8,       ///< What is to be undone or redone has been changed since, or has left the catalog.
    VXS_REFUSAL_NO_HISTORY = 9,  ///< There is nothing to undo or redo.
} vxs_refusal;

/// The last words of its constant in lower case, such as "overlap" or "no_surface". Never NULL.
VXS_API const char *vxs_refusal_name(uint32_t refusal);

typedef enum vxs_change_kind {
    VXS_CHANGE_PLACED = 0,
    VXS_CHANGE_MOVED = 1, ///< `piece` is as it is now.
    VXS_CHANGE_REMOVED = 2,
    VXS_CHANGE_BROKE = 3, ///< It is gone, and the next change places its broken form.
    VXS_CHANGE_FELL = 4,  ///< It lost its support, and is gone.
} vxs_change_kind;

typedef struct vxs_change {
    vxs_piece piece;       ///< In a dry run, one that would be placed has no id.
    const char *animation; ///< For one that broke or fell: its type's, in the catalog. May be NULL.
    uint32_t kind;         ///< A `vxs_change_kind`.
} vxs_change;

/// Its arrays last until the builder's next call.
typedef struct vxs_outcome {
    /// The piece that was placed or moved, the broken form, or the one that was removed. It has its pose even when it
    /// is refused. For a blueprint it has only the pose, and after undoing or redoing nothing.
    vxs_piece piece;
    vxs_object joined;         ///< The piece that it snapped to.
    const vxs_object *with;    ///< Lowest slot first.
    const vxs_change *changes; ///< All that happened, or would in a dry run. None when refused.
    uint32_t with_count, change_count;
    uint32_t refusal; ///< A `vxs_refusal`.
} vxs_outcome;

typedef enum vxs_build_flag {
    VXS_BUILD_DRY_RUN = 1, ///< Decide, but change nothing.
    VXS_BUILD_FORCE = 2,   ///< Overlap is no refusal. Both own the cells, and removing one leaves the other whole.
} vxs_build_flag;

/// Zero means the default.
typedef struct vxs_placing {
    uint32_t size;  ///< sizeof(vxs_placing)
    uint32_t flags; ///< A sum of `vxs_build_flag`.
    vxs_point at;   ///< For the piece's origin, which goes to the nearest cell corner and height step.
    double yaw;     ///< Degrees, kept to four decimals: 90 takes +x to -z.
    /// Not 0: first join the nearest pair of sockets, its own and a placed piece's, that are within so many metres of
    /// each other. At most 128 cells.
    double snap;
} vxs_placing;

// Each call below is one edit, with one delta, or changes nothing. It returns VXS_REFUSED when a rule says no, with the
// reason in `outcome`, which may be NULL. It fails with VXS_INVALID for an unknown type or an id that is no live piece,
// with VXS_NOT_LOADED, and as an edit does. `flags` is a sum of `vxs_build_flag`.

VXS_API vxs_status vxs_piece_place(vxs_builder *builder, const char *type, const vxs_placing *placing,
                                   vxs_outcome *outcome, vxs_error *error);

/// It keeps its id and its owner, and is not in its own way.
VXS_API vxs_status vxs_piece_move(vxs_builder *builder, vxs_object id, const vxs_placing *placing, vxs_outcome *outcome,
                                  vxs_error *error);
VXS_API vxs_status vxs_piece_remove(vxs_builder *builder, vxs_object id, uint32_t flags, vxs_outcome *outcome,
                                    vxs_error *error);

/// Its broken form takes its pose and owner, whatever is there. VXS_INVALID if its type has none.
VXS_API vxs_status vxs_piece_break(vxs_builder *builder, vxs_object id, uint32_t flags, vxs_outcome *outcome,
                                   vxs_error *error);

/// Reverses the builder's latest step, by the same rules as any other. Pieces that come back get new ids.
/// A step that is refused as stale is dropped, so that the next call comes to the one before.
VXS_API vxs_status vxs_builder_undo(vxs_builder *builder, uint32_t flags, vxs_outcome *outcome, vxs_error *error);

/// Likewise, reverses the latest undoing, unless another step has been taken since.
VXS_API vxs_status vxs_builder_redo(vxs_builder *builder, uint32_t flags, vxs_outcome *outcome, vxs_error *error);

/// Zero means the default.
typedef struct vxs_aim {
    uint32_t size;      ///< sizeof(vxs_aim)
    uint32_t flags;     ///< VXS_BUILD_FORCE, or 0.
    const char *type;   ///< Ignored if `moving` is set.
    vxs_object moving;  ///< A piece that is being moved. The ray passes through it.
    vxs_point from, to; ///< From the camera, as far as the player reaches: at most 4,096 cells.
    double yaw, snap;   ///< As in `vxs_placing`; but sockets near the spot count too, and one that fits wins.
} vxs_aim;

/// A dry run at the spot that the ray meets: the piece rests on a top, or stands against a side. Draw the ghost at
/// `outcome->piece.smooth`, which here follows the ray without jumping from cell to cell. `placing`, which may be NULL,
/// gets what makes `vxs_piece_place` or `vxs_piece_move` decide the same, here or on a server; but they
/// would not refuse for VXS_REFUSAL_NO_SURFACE. Set its `size` first.
VXS_API vxs_status vxs_piece_aim(vxs_builder *builder, const vxs_aim *aim, vxs_placing *placing, vxs_outcome *outcome,
                                 vxs_error *error);

typedef struct vxs_pick {
    vxs_piece piece; ///< All zero if the ray meets none before the world's ground.
    vxs_point point; ///< Where it meets the piece.
    double distance; ///< Metres from the ray's start.
} vxs_pick;

/// Finds the first piece that a ray of at most 4,096 cells meets, passable ones too. Of several that own the spot, the
/// smallest wins.
VXS_API vxs_status vxs_piece_pick(vxs_builder *builder, vxs_point from, vxs_point to, vxs_pick *pick, vxs_error *error);

/// One piece of a blueprint.
typedef struct vxs_part {
    const char *type;
    vxs_point at; ///< From the blueprint's origin.
    double yaw;
} vxs_part;

/// A group of pieces that is placed as one. It never changes, and serves any catalog that has its types.
typedef struct vxs_blueprint vxs_blueprint;

/// Copies 1 to 1,024 parts. `allocator` may be NULL.
VXS_API vxs_status vxs_blueprint_create(const vxs_part *parts, uint32_t count, const vxs_allocator *allocator,
                                        vxs_blueprint **blueprint, vxs_error *error);

/// The same of placed pieces. Its origin is the cell corner and height step nearest `origin`.
VXS_API vxs_status vxs_blueprint_capture(const vxs_instance *instance, const vxs_object *ids, uint32_t count,
                                         vxs_point origin, vxs_blueprint **blueprint, vxs_error *error);

/// NULL is ignored.
VXS_API void vxs_blueprint_destroy(vxs_blueprint *blueprint);

/// They live as long as the blueprint.
VXS_API const vxs_part *vxs_blueprint_get_parts(const vxs_blueprint *blueprint, uint32_t *count);

VXS_API vxs_status vxs_blueprint_save(const vxs_blueprint *blueprint, vxs_writer *write, void *user, vxs_error *error);

/// The bytes may come from anyone. Also fails with VXS_CORRUPT or VXS_UNSUPPORTED.
VXS_API vxs_status vxs_blueprint_load(const void *bytes, size_t size, const vxs_allocator *allocator,
                                      vxs_blueprint **blueprint, vxs_error *error);

/// Places all its parts, in order, or none; otherwise as `vxs_piece_place`. Parts may not overlap each other either,
/// but by force.
VXS_API vxs_status vxs_blueprint_place(vxs_builder *builder, const vxs_blueprint *blueprint, const vxs_placing *placing,
                                       vxs_outcome *outcome, vxs_error *error);

typedef enum vxs_piece_fault {
    VXS_PIECE_FAULT_MISSING = 1,  ///< The catalog lacks its type.
    VXS_PIECE_FAULT_BURIED = 2,   ///< It overlaps the world, and did not when it was placed.
    VXS_PIECE_FAULT_FLOATS = 4,   ///< It touched the world's ground then, and does not now.
    VXS_PIECE_FAULT_OVERLAPS = 8, ///< It overlaps another piece, and neither was forced.
} vxs_piece_fault;

/// Says what a rebaked world or a changed catalog has done to a piece: `faults` gets a sum of `vxs_piece_fault`.
VXS_API vxs_status vxs_piece_inspect(vxs_builder *builder, vxs_object id, uint32_t *faults, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
