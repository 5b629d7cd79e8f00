// One function for each op. It returns the reply, or NULL when it has refused the request or memory has run out.
#ifndef REQUESTS_OPS_H
#define REQUESTS_OPS_H

#include "requests/graph_cache.h"
#include "requests/request.h"

typedef struct op_context {
    const vxs_world *world;
    vxs_query *query;
    graph_cache graphs;
} op_context;

json_t *op_column(op_context *context, request *asked);
json_t *op_floor(op_context *context, request *asked);
json_t *op_nearest(op_context *context, request *asked);
json_t *op_ray(op_context *context, request *asked);
json_t *op_sight(op_context *context, request *asked);
json_t *op_move(op_context *context, request *asked);
json_t *op_path(op_context *context, request *asked);

#endif
