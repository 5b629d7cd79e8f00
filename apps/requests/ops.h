// One function for each op. It returns the reply, or NULL when it has refused the request or memory has run out.
#ifndef REQUESTS_OPS_H
#define REQUESTS_OPS_H

#include "requests/builders.h"
#include "requests/graph_cache.h"
#include "requests/instances.h"
#include "requests/request.h"
#include "voxspan/flight.h"

typedef struct op_context {
    const vxs_world *world;
    uint32_t frame; ///< The world's.
    vxs_query *query;
    graph_cache graphs;
    vxs_flier *flier; ///< Made on first use.
    instance_table instances;
    uint64_t instance_number; ///< These three are the request's in hand.
    vxs_instance *instance;   ///< NULL for one that is still the static world.
    uint32_t factions;
    uint32_t effort;        ///< The nodes that a path or a flight may expand. 0: any number.
    vxs_builder *builder;   ///< The asker's own, in that instance. NULL: the one that `builders` has chosen.
    builder_table builders; ///< For askers that bring none.
    vxs_outcome outcome;    ///< What the request has built, if `change_count` is not 0.
} op_context;

/// The live object of an id, or of the key "id". They refuse the request if there is none.
bool op_find_object(const op_context *context, request *asked, uint64_t id, vxs_object *object);
bool op_get_object(const op_context *context, request *asked, vxs_object *object);

/// Refuses a search that has spent its `effort`.
bool op_refuse_effort(const op_context *context, request *asked);

/// Makes the request's instance, if it is still the static world.
bool op_make_instance(op_context *context, vxs_error *error);

json_t *op_column(op_context *context, request *asked);
json_t *op_floor(op_context *context, request *asked);
json_t *op_nearest(op_context *context, request *asked);
json_t *op_ray(op_context *context, request *asked);
json_t *op_sight(op_context *context, request *asked);
json_t *op_move(op_context *context, request *asked);
json_t *op_path(op_context *context, request *asked);
json_t *op_reach(op_context *context, request *asked);
json_t *op_random(op_context *context, request *asked);
json_t *op_fly(op_context *context, request *asked);

json_t *op_add(op_context *context, request *asked);
json_t *op_carve(op_context *context, request *asked);
json_t *op_raise(op_context *context, request *asked);
json_t *op_flatten(op_context *context, request *asked);
json_t *op_gate(op_context *context, request *asked);
json_t *op_zone(op_context *context, request *asked);
json_t *op_plot(op_context *context, request *asked);
json_t *op_link(op_context *context, request *asked);
json_t *op_link_gate(op_context *context, request *asked);
json_t *op_change(op_context *context, request *asked);
json_t *op_remove(op_context *context, request *asked);
json_t *op_reset(op_context *context, request *asked);
json_t *op_hash(op_context *context, request *asked);

#endif
