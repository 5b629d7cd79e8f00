// A builder's parts. Each call drafts the changes that it would make, judges the instance as it would be with them, and
// only then edits it.
#ifndef VXSI_BUILDER_H
#define VXSI_BUILDER_H

#include "building/limits.h"
#include "instance/catalog.h"
#include "instance/column.h"
#include "instance/instance.h"
#include "voxspan/building.h"

typedef VXSI_ARRAY(uint32_t) vxsi_slots;

/// One change to one piece.
typedef struct vxsi_deed {
    const vxsi_figure *before, *after; // Held, and NULL where there is no piece. `after` is a sketch.
    vxs_object id;                     // For a piece that comes back, its old one until the draft is made.
    uint8_t kind;                      // A vxs_change_kind,
    uint8_t reverses;                  // and that of the deed that it undoes, or VXS_CHANGE_PLACED.
    uint8_t marks;                     // Those that `after` has earned,
    uint8_t pardons;                   // and those that it lacked before, and so neither needs nor gets.
    bool is_wreck;                     // A broken form, which goes anywhere.
    bool is_off;                       // The piece is switched off, and stays so.
    bool was_covered;                  // Something had been forced over `before`,
    bool may_be_covered;               // and this undoes such a deed.
} vxsi_deed;

/// What one call did.
typedef struct vxsi_step {
    vxsi_deed *deeds;
    size_t count;
} vxsi_step;

typedef VXSI_ARRAY(vxsi_step) vxsi_steps;

/// Reads the land: the static world, as the instance has shaped and carved it.
typedef struct vxsi_land {
    vxsi_composer composer;
    const void *tile;                        // The latest that was read,
    VXSI_ARRAY(const vxsi_figure *) shapers; // and those that work on it, with room for as many again.
} vxsi_land;

struct vxs_builder {
    vxs_instance *instance;
    vxs_allocator allocator;
    const vxsi_grid *grid;
    vxs_builder_options options;
    vxsi_steps done, undone; // Oldest first.

    // The rest is of the call in hand.
    vxs_status status; // The first failure. Once it is set, what is decided means nothing.
    vxs_error *error;
    VXSI_ARRAY(vxsi_deed) deeds;
    vxsi_map gone; // At (slot, 0): the objects that the deeds take away from where they are.
    vxsi_land land;
    vxsi_slots near, hindrances;
    VXSI_ARRAY(vxs_object) with;
    VXSI_ARRAY(vxs_change) changes;
};

VXSI_INLINE const vxsi_figure *vxsi_builder_figure(const vxs_builder *builder, uint32_t slot) {
    return builder->instance->objects.items[slot].figure;
}

VXSI_INLINE vxs_object vxsi_builder_id(const vxs_builder *builder, uint32_t slot) {
    return (vxs_object){slot, builder->instance->objects.items[slot].generation};
}

VXSI_INLINE bool vxsi_builder_takes_away(const vxs_builder *builder, uint32_t slot) {
    return vxsi_table_find(&builder->gone.table, (int32_t)slot, 0);
}

/// Keeps the call's first failure, whose cause has been written. Returns whether it has none.
VXSI_INLINE bool vxsi_builder_note(vxs_builder *builder, vxs_status status) {
    builder->status = builder->status == VXS_OK ? status : builder->status;
    return builder->status == VXS_OK;
}

// builder.c

/// Starts a call with an empty draft, and clears `outcome`, which may be NULL.
void vxsi_builder_begin(vxs_builder *builder, vxs_outcome *outcome, vxs_error *error);

/// Fails the call unless `has_memory`, and returns that.
bool vxsi_builder_has(vxs_builder *builder, bool has_memory);

/// The figure of a live piece. Else NULL, and the call fails.
const vxsi_figure *vxsi_builder_find(vxs_builder *builder, vxs_object id);

vxs_piece vxsi_piece_describe(const vxsi_grid *grid, const vxsi_figure *figure, vxs_object id);

// draft.c

void vxsi_deed_release(const vxs_allocator *allocator, const vxsi_deed *deed);
void vxsi_draft_clear(vxs_builder *builder);

/// Adds a deed. Unless it places, the piece `deed.id`, which is live, leaves; with a `record`, one arrives. Its figures
/// are filled in. False if the call has failed.
bool vxsi_draft_add(vxs_builder *builder, vxsi_deed deed, const vxsi_record *record);

/// Makes the draft's edits in the builder's instance, or a copy of it. Only in its own does it write the new ids.
bool vxsi_draft_make(vxs_builder *builder, vxs_instance *instance);

/// Fails the call unless they are a sum of vxs_build_flag. False if the call has failed.
bool vxsi_flags_check(vxs_builder *builder, uint32_t flags);

/// Judges the draft, and unless that refuses it or `flags` ask for a dry run, passes it to vxsi_history_make.
/// `outcome`, which may be NULL, gets all but its piece and `joined`. Returns the call's status.
vxs_status vxsi_draft_conclude(vxs_builder *builder, uint32_t flags, vxsi_steps *history, vxs_outcome *outcome);

/// Ends a call with a refusal, or with its failure if it has one.
vxs_status vxsi_draft_refuse(vxs_builder *builder, vxs_refusal refusal, vxs_outcome *outcome);

// judge.c

/// Applies the rules, and adds the pieces that would fall. `builder->hindrances` gets the objects that a refusal names.
vxs_refusal vxsi_draft_judge(vxs_builder *builder, uint32_t flags);

// history.c

/// Makes the draft, and keeps it: as a new step if `history` is NULL, and else on that, as the reversal of the latest
/// step of the other. False if the call has failed.
bool vxsi_history_make(vxs_builder *builder, vxsi_steps *history);

/// Drops the oldest steps until so many are left.
void vxsi_history_trim(const vxs_allocator *allocator, vxsi_steps *history, size_t left);

#endif
