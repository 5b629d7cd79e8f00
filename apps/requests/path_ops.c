// The ops that search a graph.
#include "requests/ops.h"
#include "requests/reply.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_COSTS = 256, MOST_GOALS = 1024, MOST_POINTS = 100000 };

typedef struct path_options {
    vxs_path_options options;
    vxs_cost costs[MOST_COSTS];
} path_options;

/// JSON has no infinity, so `false` stands for it.
static bool add_cost(request *asked, const char *key, vxs_cost cost, const json_t *factor, path_options *read) {
    if (!json_is_number(factor) && !json_is_false(factor))
        return request_refuse(asked, "a factor in '%s' must be a number, or false to keep off altogether", key);
    if (read->options.cost_count == MOST_COSTS)
        return request_refuse(asked, "a request may have at most %d costs", MOST_COSTS);
    cost.factor = json_is_false(factor) ? INFINITY : json_number_value(factor);
    read->costs[read->options.cost_count++] = cost;
    return true;
}

/// Links may be priced by name or all alike.
static bool get_costs(request *asked, const char *key, vxs_cost_kind kind, path_options *read) {
    json_t *value = json_object_get(asked->json, key);
    if (!request_has(asked, key))
        return true;
    if (kind > VXS_COST_LINK || (kind == VXS_COST_LINK && !json_is_object(value)))
        return add_cost(asked, key, (vxs_cost){.kind = kind}, value, read);
    if (!json_is_object(value))
        return request_refuse(asked, "'%s' must give a factor for each name, such as {\"road\": 0.5}", key);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        if (!add_cost(asked, key, (vxs_cost){json_object_iter_key(at), .kind = kind}, json_object_iter_value(at), read))
            return false;
    return true;
}

/// Reads whichever of the keys of paths the op has let through, and finds the search for them.
static vxs_search *get_search(op_context *context, request *asked, path_options *read) {
    static const char *const cost_keys[] = {"costs", "zone_costs", "link_costs", "jump_cost", "swim_cost"};
    bool exact = false, partial = false, sight = false;
    vxs_path_options *options = &read->options;
    *options = (vxs_path_options){sizeof *options, .factions = context->factions, .costs = read->costs};
    vxs_abilities can;
    bool is_read = request_get_switch(asked, "exact", &exact) && request_get_switch(asked, "partial", &partial) &&
                   request_get_switch(asked, "sight", &sight) && request_get_number(asked, "range", &options->range) &&
                   request_get_number(asked, "eye_height", &options->eye_height) &&
                   request_get_abilities(asked, context->frame, &can);
    for (vxs_cost_kind kind = 0; is_read && kind <= VXS_COST_SWIM; kind++)
        is_read = get_costs(asked, cost_keys[kind], kind, read);
    options->flags = (exact ? VXS_PATH_EXACT : 0) | (partial ? VXS_PATH_PARTIAL : 0) | (sight ? VXS_PATH_SIGHT : 0);
    vxs_search *search = NULL;
    vxs_error error;
    if (is_read &&
        graph_cache_get(&context->graphs, &asked->agent, &can, context->instance, &search, &error) != VXS_OK) {
        request_refuse(asked, "%s", error.message);
        return NULL;
    }
    return search;
}

static bool get_goals(request *asked, vxs_point *goals, uint32_t *count) {
    const json_t *list = json_object_get(asked->json, "goals");
    *count = 1;
    if (!request_has(asked, "goals"))
        return request_get_point(asked, "to", goals);
    bool is_sound = json_array_size(list) - 1 < MOST_GOALS && !request_has(asked, "to");
    for (*count = 0; is_sound && *count < json_array_size(list); ++*count, goals++)
        is_sound = json_unpack(json_array_get(list, *count), "[FFF!]", &goals->x, &goals->y, &goals->z) == 0;
    return is_sound || request_refuse(asked, "'goals' must list 1 to 1,024 points, each [x, y, z], in place of 'to'");
}

static bool is_answer(request *asked, vxs_status status, const vxs_path *path) {
    return status == VXS_OK || status == VXS_PARTIAL || status == VXS_UNREACHABLE || status == VXS_NO_FLOOR ||
           request_refuse(asked, "%s", path->reason);
}

bool op_refuse_effort(const op_context *context, request *asked) {
    return request_refuse(asked, "the search is past the limit of %u nodes; ask for a nearer goal", context->effort);
}

json_t *op_path(op_context *context, request *asked) {
    vxs_point from, goals[MOST_GOALS];
    uint32_t count;
    path_options read;
    vxs_search *search;
    if (!request_get_point(asked, "from", &from) || !get_goals(asked, goals, &count) ||
        !(search = get_search(context, asked, &read)))
        return NULL;
    vxs_path path;
    vxs_error error;
    if (context->effort && vxs_path_begin(search, from, goals, count, &read.options, &error) != VXS_OK) {
        request_refuse(asked, "%s", error.message);
        return NULL;
    }
    const vxs_status status = context->effort ? vxs_path_resume(search, context->effort, &path)
                                              : vxs_path_find_nearest(search, from, goals, count, &read.options, &path);
    if (status == VXS_IN_PROGRESS) {
        op_refuse_effort(context, asked);
        return NULL;
    }
    json_t *reply = is_answer(asked, status, &path) ? reply_path(status, &path) : NULL;
    if (reply && path.count && request_has(asked, "goals") &&
        json_object_set_new(reply, "goal", json_integer(path.goal))) {
        json_decref(reply);
        return NULL;
    }
    return reply;
}

json_t *op_reach(op_context *context, request *asked) {
    vxs_segment ends;
    path_options read;
    vxs_search *search;
    if (!request_get_point(asked, "from", &ends.from) || !request_get_point(asked, "to", &ends.to) ||
        !(search = get_search(context, asked, &read)))
        return NULL;
    vxs_path path;
    const vxs_status status = vxs_reach_check(search, ends.from, ends.to, &read.options, &path);
    return is_answer(asked, status, &path) ? json_pack("{sb ss*}", "reachable", status == VXS_OK, "reason", path.reason)
                                           : NULL;
}

json_t *op_random(op_context *context, request *asked) {
    vxs_point at;
    double within = 0;
    uint64_t count = 1, seed = 0;
    path_options read;
    vxs_search *search;
    if (!request_get_point(asked, "at", &at) || !request_require(asked, "within") ||
        !request_get_number(asked, "within", &within) || !request_get_whole(asked, "count", MOST_POINTS, &count) ||
        !request_get_whole(asked, "seed", REQUEST_WHOLE_MAX, &seed) || !(search = get_search(context, asked, &read)))
        return NULL;
    vxs_point *points = calloc((size_t)count + 1, sizeof *points);
    if (!points)
        return NULL;
    vxs_error error;
    const vxs_status status = vxs_points_draw(search, at, within, seed, &read.options, points, (uint32_t)count, &error);
    json_t *reply = NULL;
    if (status == VXS_OK || status == VXS_NO_FLOOR)
        reply = json_pack("{so ss*}", "points", reply_points(points, status == VXS_OK ? (uint32_t)count : 0), "reason",
                          status == VXS_OK ? NULL : error.message);
    else
        request_refuse(asked, "%s", error.message);
    free(points);
    return reply;
}
