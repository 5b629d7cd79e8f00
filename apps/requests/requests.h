// Answers JSON requests about one world. Each is a thin layer over a public call; docs/cli.md lists them.
#ifndef REQUESTS_H
#define REQUESTS_H

#include "voxspan/voxspan.h"

enum { REQUEST_BYTES_MAX = 65536 };

/// One thread's means of answering: a query, the instances, and the graphs of the agents that asked for paths most
/// recently.
typedef struct responder responder;

/// The world and `runtime`, which builds graphs and may be NULL, must outlive the responder. `error` is required.
vxs_status responder_create(const vxs_world *world, const vxs_runtime *runtime, responder **made, vxs_error *error);
void responder_destroy(responder *self);

/// Gives the pieces to build with, before the first request. The catalog must outlive the responder.
void responder_set_catalog(responder *self, const vxs_catalog *catalog);

/// As the requests have left it, until the next. NULL while it is the static world.
const vxs_instance *responder_find_instance(const responder *self, uint64_t number);

/// The reply to one request, as a line of JSON without its end; {"error": ...} for a bad one. The caller passes it to
/// free(). NULL only when memory has run out. `text` is not read if `size` is over REQUEST_BYTES_MAX.
char *responder_answer(responder *self, const char *text, size_t size);

#endif
