// The ops of building with pieces, and their values as JSON.
#ifndef REQUESTS_BUILD_OPS_H
#define REQUESTS_BUILD_OPS_H

#include "requests/ops.h"

// These go through a builder. One that changes something leaves it in the context's `outcome`.

json_t *op_place(op_context *context, request *asked);
json_t *op_place_blueprint(op_context *context, request *asked);
json_t *op_move_piece(op_context *context, request *asked);
json_t *op_remove_piece(op_context *context, request *asked);
json_t *op_break(op_context *context, request *asked);
json_t *op_undo(op_context *context, request *asked);
json_t *op_redo(op_context *context, request *asked);
json_t *op_aim(op_context *context, request *asked);
json_t *op_pick(op_context *context, request *asked);

/// Chooses who builds from now on, and by which rules. It refuses an asker that has a builder of its own.
json_t *op_builder(op_context *context, request *asked);

// These only read.

json_t *op_piece(op_context *context, request *asked);
json_t *op_pieces(op_context *context, request *asked);
json_t *op_catalog(op_context *context, request *asked);
json_t *op_capture(op_context *context, request *asked);
json_t *op_plots(op_context *context, request *asked);

/// These two refuse the request if there is no catalog, or if "id" is no live piece.
bool op_require_catalog(const op_context *context, request *asked);
bool op_get_piece(const op_context *context, request *asked, vxs_piece *piece);

/// {id, piece, at, smooth, yaw, owner}, without the id or the type if it has none.
json_t *reply_piece(const vxs_piece *piece);

/// A list of such pieces, each with its "change" and any "animation".
json_t *reply_changes(const vxs_outcome *outcome);

/// Sets a key of `object`, and takes both. Returns the object, or NULL if either is NULL.
json_t *reply_set(json_t *object, const char *key, json_t *value);

#endif
