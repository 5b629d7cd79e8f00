// What deltas, saved instances, catalogs and blueprints share of their bytes. docs/format.md specifies them.
#ifndef VXSI_WIRE_H
#define VXSI_WIRE_H

#include "instance/record.h"
#include "voxspan/sync.h"
#include "world/bytes.h"

/// A kind of message.
typedef struct vxsi_envelope {
    char magic[5];
    uint32_t version;
    const char *name; // For errors.
} vxsi_envelope;

void vxsi_wire_begin(vxsi_sink *sink, const vxsi_envelope *envelope);

/// Adds the checksum.
void vxsi_wire_end(vxsi_sink *sink);

/// Ends a message, passes it to `write`, and frees it. Fails with VXS_NO_MEMORY or VXS_IO.
vxs_status vxsi_wire_send(vxsi_sink *sink, const vxsi_envelope *envelope, vxs_writer *write, void *user,
                          vxs_error *error);

/// Checks a whole message, and leaves in `body` what lies between its version and its checksum.
vxs_status vxsi_wire_open(const vxsi_envelope *envelope, const void *bytes, size_t size, vxsi_source *body,
                          vxs_error *error);

/// Returns VXS_CORRUPT.
vxs_status vxsi_wire_fail(const vxsi_envelope *envelope, vxs_error *error);

/// The last field of a delta or a save, which is left out where nothing is dug.
void vxsi_put_digs(vxsi_sink *sink, uint64_t digs_hash);
uint64_t vxsi_take_digs(vxsi_source *body);

/// Prefabs in the order of their hashes. All zero is empty; release its items.
typedef VXSI_ARRAY(const vxs_prefab *) vxsi_prefabs;

/// Appends those of `list`, which may be NULL, and sorts them all. False if there is no memory.
bool vxsi_prefabs_gather(const vxs_allocator *allocator, vxsi_prefabs *prefabs, const vxs_prefab_list *list);

/// NULL if there is none with that hash.
const vxs_prefab *vxsi_prefabs_find(const vxsi_prefabs *prefabs, uint64_t hash);

void vxsi_put_prefab(vxsi_sink *sink, const vxs_prefab *prefab);

/// Fails as vxs_prefab_create does, or as a damaged message of that kind.
vxs_status vxsi_take_prefab(const vxs_allocator *allocator, const vxsi_envelope *envelope, vxsi_source *body,
                            vxs_prefab **prefab, vxs_error *error);

void vxsi_put_record(vxsi_sink *sink, const vxsi_record *record);

/// Settles the record. Fails with VXS_INVALID, also for a prefab that is not among `prefabs`; but if the source has
/// failed, that is the cause.
vxs_status vxsi_take_record(vxsi_source *source, const vxsi_prefabs *prefabs, vxsi_record *record, vxs_error *error);

#endif
