// What a client does with the saves and deltas that it is sent.
#ifndef LOAD_REPLICA_H
#define LOAD_REPLICA_H

#include "load/websocket.h"
#include "voxspan/sync.h"

/// Loads a WIRE_SAVE message, or applies a WIRE_DELTAS one.
vxs_status replica_take_binary(vxs_instance *replica, const char *message, size_t size, vxs_error *error);

/// Applies the "delta" of an edit's event.
vxs_status replica_take_base64(vxs_instance *replica, const char *text, size_t size, vxs_error *error);

/// As the op "hash" gives it.
void replica_format_hash(const vxs_world *world, const vxs_instance *replica, char text[17]);

#endif
