// One edit, whether a caller made it or a delta holds it.
#ifndef VXSI_EDIT_H
#define VXSI_EDIT_H

#include "instance/batch.h"

typedef struct vxsi_edit {
    uint32_t kind;      // A vxs_edit_kind.
    uint32_t value;     // As in vxs_edit. For an add, the factions that a gate is open to.
    vxs_object object;  // An add writes it.
    bool is_off;        // For an add.
    vxsi_record record; // For an add, settled. A move has only its `at`, `turn` and `marks`.
} vxsi_edit;

vxs_status vxsi_batch_edit(vxsi_batch *batch, vxsi_edit *edit, vxs_error *error);

/// A batch that is one revision, with its delta.
typedef struct vxsi_revision {
    vxsi_batch batch;
    vxsi_sink delta;
} vxsi_revision;

vxsi_revision vxsi_revision_begin(vxs_instance *instance);
vxs_status vxsi_revision_edit(vxsi_revision *revision, vxsi_edit *edit, vxs_error *error);

/// As vxsi_batch_end. If it is kept, the listener hears of it.
vxs_status vxsi_revision_end(vxsi_revision *revision, vxs_status status, vxs_error *error);

// delta.c

void vxsi_delta_begin(vxsi_sink *delta, uint64_t revision);
void vxsi_delta_put(vxsi_sink *delta, const vxsi_edit *edit);

/// `totals` are the instance's once the edits are made.
void vxsi_delta_end(vxsi_sink *delta, const vxsi_totals *totals);

#endif
