// Answers JSON requests about one world. Each is a thin layer over a public call; docs/cli.md lists them.
#ifndef REQUESTS_H
#define REQUESTS_H

#include "requests/request.h"
#include "voxspan/voxspan.h"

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

// The rest is for a server, which has its own instances and decides who may ask what.

typedef enum op_effect {
    OP_READS,      ///< In a time that its arguments bound.
    OP_SEARCHES,   ///< It reads, but may take long or build a graph.
    OP_PREVIEWS,   ///< It needs a builder, and changes nothing.
    OP_BUILDS,     ///< It edits by the rules of building, and takes "dry_run".
    OP_SHAPES,     ///< It edits by no rule.
    OP_CONFIGURES, ///< It changes the responder.
} op_effect;

/// Refuses an unknown op or key.
bool request_get_effect(request *asked, op_effect *effect);

/// What a request works on, in place of the responder's own.
typedef struct request_scope {
    vxs_instance *instance; ///< NULL: the static world, which only ops that read may be given.
    vxs_builder *builder;   ///< In that instance. Ops that preview or build need it.
} request_scope;

/// The reply to a parsed request, for `request_conclude`. `scope` may be NULL.
json_t *responder_run(responder *self, request *asked, const request_scope *scope);

/// One of its own, which is made on first use.
vxs_status responder_get_instance(responder *self, uint64_t number, vxs_instance **instance, vxs_error *error);

typedef struct search_limits {
    uint32_t effort;   ///< The nodes that a path or a flight may expand.
    uint32_t profiles; ///< The graphs that are kept, at most 8.
    /// If not, a request that needs one more is refused, unless it is for the default agent.
    bool may_replace_profiles;
} search_limits;

void responder_limit_searches(responder *self, const search_limits *limits);

#endif
