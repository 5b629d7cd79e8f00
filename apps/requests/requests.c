#include "requests/requests.h"

#include "requests/build_ops.h"
#include "requests/reply.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct responder {
    op_context context;
};

typedef struct operation {
    const char *name;
    json_t *(*answer)(op_context *context, request *asked);
    op_effect effect;
    const char *keys;
} operation;

#define COMMON_KEYS "op, agent, instance, factions, tag"
#define COST_KEYS "costs, zone_costs, link_costs, jump_cost, swim_cost, abilities, " COMMON_KEYS
#define SHAPE_KEYS "min, max, shape, yaw, " COMMON_KEYS
#define BUILD_KEYS "dry_run, " COMMON_KEYS
#define PLACING_KEYS "at, yaw, snap, force, " BUILD_KEYS

static const operation operations[] = {
    {"column", op_column, OP_READS, "at, " COMMON_KEYS},
    {"floor", op_floor, OP_READS, "at, " COMMON_KEYS},
    {"nearest", op_nearest, OP_SEARCHES, "at, within, " COMMON_KEYS},
    {"ray", op_ray, OP_READS, "from, to, blocked_by, " COMMON_KEYS},
    {"sight", op_sight, OP_READS, "from, to, blocked_by, " COMMON_KEYS},
    {"move", op_move, OP_READS, "from, to, " COMMON_KEYS},
    {"path", op_path, OP_SEARCHES, "from, to, goals, exact, partial, range, sight, eye_height, " COST_KEYS},
    {"reach", op_reach, OP_SEARCHES, "from, to, range, sight, eye_height, " COST_KEYS},
    {"random", op_random, OP_SEARCHES, "at, within, count, seed, " COST_KEYS},
    {"fly", op_fly, OP_SEARCHES, "from, to, medium, band, " COMMON_KEYS},
    {"add", op_add, OP_SHAPES, "layer, material, " SHAPE_KEYS},
    {"carve", op_carve, OP_SHAPES, "layer, " SHAPE_KEYS},
    {"raise", op_raise, OP_SHAPES, "amount, edge, material, " SHAPE_KEYS},
    {"flatten", op_flatten, OP_SHAPES, "height, edge, material, " SHAPE_KEYS},
    {"gate", op_gate, OP_SHAPES, "open_to, layer, material, " SHAPE_KEYS},
    {"zone", op_zone, OP_SHAPES, "name, " SHAPE_KEYS},
    {"link", op_link, OP_SHAPES, "name, from, to, both_ways, " COMMON_KEYS},
    {"link_gate", op_link_gate, OP_SHAPES, "name, open_to, " COMMON_KEYS},
    {"change", op_change, OP_SHAPES, "id, at, yaw, on, open_to, " COMMON_KEYS},
    {"remove", op_remove, OP_BUILDS, "id, " BUILD_KEYS},
    {"reset", op_reset, OP_SHAPES, COMMON_KEYS},
    {"hash", op_hash, OP_READS, COMMON_KEYS},
    {"place", op_place, OP_BUILDS, "piece, " PLACING_KEYS},
    {"move_piece", op_move_piece, OP_BUILDS, "id, " PLACING_KEYS},
    {"break", op_break, OP_BUILDS, "id, " BUILD_KEYS},
    {"undo", op_undo, OP_BUILDS, "force, " BUILD_KEYS},
    {"redo", op_redo, OP_BUILDS, "force, " BUILD_KEYS},
    {"aim", op_aim, OP_PREVIEWS, "piece, id, from, to, yaw, snap, force, " COMMON_KEYS},
    {"pick", op_pick, OP_PREVIEWS, "from, to, " COMMON_KEYS},
    {"piece", op_piece, OP_READS, "id, " COMMON_KEYS},
    {"pieces", op_pieces, OP_READS, "after, count, " COMMON_KEYS},
    {"catalog", op_catalog, OP_READS, "after, count, " COMMON_KEYS},
    {"capture", op_capture, OP_READS, "ids, at, " COMMON_KEYS},
    {"place_blueprint", op_place_blueprint, OP_BUILDS, "parts, " PLACING_KEYS},
    {"plot", op_plot, OP_SHAPES, "owner, " SHAPE_KEYS},
    {"plots", op_plots, OP_READS, COMMON_KEYS},
    {"builder", op_builder, OP_CONFIGURES, "owner, rules, keep_open, " COMMON_KEYS},
};

enum { OPERATION_COUNT = sizeof operations / sizeof *operations };

vxs_status responder_create(const vxs_world *world, const vxs_runtime *runtime, responder **made, vxs_error *error) {
    *made = NULL;
    responder *self = malloc(sizeof *self);
    if (!self) {
        *error = (vxs_error){VXS_NO_MEMORY, "out of memory"};
        return VXS_NO_MEMORY;
    }
    self->context = (op_context){.world = world,
                                 .frame = vxs_world_get_info(world).frame,
                                 .graphs = {.world = world, .runtime = runtime, .instances = &self->context.instances}};
    vxs_status status = vxs_query_create(world, &self->context.query, error);
    if (status == VXS_OK)
        *made = self;
    else
        free(self);
    return status;
}

void responder_set_catalog(responder *self, const vxs_catalog *catalog) {
    self->context.instances.catalog = catalog;
}

const vxs_instance *responder_find_instance(const responder *self, uint64_t number) {
    return instances_find(&self->context.instances, number);
}

void responder_destroy(responder *self) {
    if (!self)
        return;
    builders_clear(&self->context.builders);
    instances_clear(&self->context.instances);
    graph_cache_clear(&self->context.graphs);
    vxs_flier_destroy(self->context.flier);
    vxs_query_destroy(self->context.query);
    free(self);
}

vxs_status responder_get_instance(responder *self, uint64_t number, vxs_instance **instance, vxs_error *error) {
    *instance = instances_find(&self->context.instances, number);
    return *instance ? VXS_OK : instances_add(&self->context.instances, self->context.world, number, instance, error);
}

void responder_limit_searches(responder *self, const search_limits *limits) {
    self->context.effort = limits->effort;
    self->context.graphs.limit = limits->profiles;
    self->context.graphs.keeps_all = !limits->may_replace_profiles;
}

static const operation *find_operation(request *asked) {
    if (!json_is_object(asked->json)) {
        request_refuse(asked, "a request must be an object, such as {\"op\": \"floor\", \"at\": [0, 1, 0]}");
        return NULL;
    }
    const char *name = json_string_value(json_object_get(asked->json, "op"));
    for (int index = 0; name && index < OPERATION_COUNT; index++)
        if (strcmp(name, operations[index].name) == 0)
            return &operations[index];
    char known[512];
    for (int index = 0, used = 0; index < OPERATION_COUNT && used < (int)sizeof known; index++)
        used += snprintf(known + used, sizeof known - (size_t)used, index ? ", %s" : "%s", operations[index].name);
    if (name)
        request_refuse(asked, "unknown op '%s': use one of %s", name, known);
    else
        request_refuse(asked, "a request needs 'op', one of %s", known);
    return NULL;
}

bool request_get_effect(request *asked, op_effect *effect) {
    const operation *op = find_operation(asked);
    if (op)
        *effect = op->effect;
    return op && request_check_keys(asked, op->name, op->keys);
}

static bool turn_to_instance(op_context *context, request *asked, const request_scope *scope) {
    uint64_t factions = 1;
    context->instance_number = 0;
    if (!request_get_whole(asked, "instance", REQUEST_WHOLE_MAX, &context->instance_number) ||
        !request_get_whole(asked, "factions", UINT32_MAX, &factions))
        return false;
    context->factions = (uint32_t)factions;
    context->instance = scope ? scope->instance : instances_find(&context->instances, context->instance_number);
    context->builder = scope ? scope->builder : NULL;
    vxs_query_set_factions(context->query, context->factions);
    if (context->instance)
        vxs_query_use_instance(context->query, context->instance);
    else
        vxs_query_use_world(context->query, context->world);
    return true;
}

json_t *responder_run(responder *self, request *asked, const request_scope *scope) {
    const operation *op = find_operation(asked);
    if (!op || !request_check_keys(asked, op->name, op->keys) || !turn_to_instance(&self->context, asked, scope) ||
        !request_read_agent(asked, self->context.frame))
        return NULL;
    return op->answer(&self->context, asked);
}

char *responder_answer(responder *self, const char *text, size_t size) {
    request asked = {0};
    char *line = request_conclude(&asked, request_parse(&asked, text, size) ? responder_run(self, &asked, NULL) : NULL);
    request_release(&asked);
    return line;
}
