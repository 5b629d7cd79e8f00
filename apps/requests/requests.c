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
    const char *keys;
} operation;

#define COMMON_KEYS "op, agent, instance, factions, tag"
#define COST_KEYS "costs, zone_costs, link_costs, jump_cost, swim_cost, abilities, " COMMON_KEYS
#define SHAPE_KEYS "min, max, shape, yaw, " COMMON_KEYS
#define BUILD_KEYS "dry_run, " COMMON_KEYS
#define PLACING_KEYS "at, yaw, snap, force, " BUILD_KEYS

static const operation operations[] = {
    {"column", op_column, "at, " COMMON_KEYS},
    {"floor", op_floor, "at, " COMMON_KEYS},
    {"nearest", op_nearest, "at, within, " COMMON_KEYS},
    {"ray", op_ray, "from, to, blocked_by, " COMMON_KEYS},
    {"sight", op_sight, "from, to, blocked_by, " COMMON_KEYS},
    {"move", op_move, "from, to, " COMMON_KEYS},
    {"path", op_path, "from, to, goals, exact, partial, range, sight, eye_height, " COST_KEYS},
    {"reach", op_reach, "from, to, range, sight, eye_height, " COST_KEYS},
    {"random", op_random, "at, within, count, seed, " COST_KEYS},
    {"fly", op_fly, "from, to, medium, band, " COMMON_KEYS},
    {"add", op_add, "layer, material, " SHAPE_KEYS},
    {"carve", op_carve, "layer, " SHAPE_KEYS},
    {"raise", op_raise, "by, edge, material, " SHAPE_KEYS},
    {"flatten", op_flatten, "to, edge, material, " SHAPE_KEYS},
    {"gate", op_gate, "open_to, layer, material, " SHAPE_KEYS},
    {"zone", op_zone, "name, " SHAPE_KEYS},
    {"link", op_link, "name, from, to, both_ways, " COMMON_KEYS},
    {"link_gate", op_link_gate, "name, open_to, " COMMON_KEYS},
    {"change", op_change, "id, at, yaw, on, open_to, " COMMON_KEYS},
    {"remove", op_remove, "id, " BUILD_KEYS},
    {"reset", op_reset, COMMON_KEYS},
    {"hash", op_hash, COMMON_KEYS},
    {"place", op_place, "piece, " PLACING_KEYS},
    {"move_piece", op_move_piece, "id, " PLACING_KEYS},
    {"break", op_break, "id, " BUILD_KEYS},
    {"undo", op_undo, "force, " BUILD_KEYS},
    {"redo", op_redo, "force, " BUILD_KEYS},
    {"aim", op_aim, "piece, id, from, to, yaw, snap, force, " COMMON_KEYS},
    {"pick", op_pick, "from, to, " COMMON_KEYS},
    {"piece", op_piece, "id, " COMMON_KEYS},
    {"pieces", op_pieces, "after, count, " COMMON_KEYS},
    {"catalog", op_catalog, "after, count, " COMMON_KEYS},
    {"capture", op_capture, "ids, at, " COMMON_KEYS},
    {"place_blueprint", op_place_blueprint, "parts, " PLACING_KEYS},
    {"plot", op_plot, "owner, " SHAPE_KEYS},
    {"plots", op_plots, COMMON_KEYS},
    {"builder", op_builder, "owner, rules, keep_open, " COMMON_KEYS},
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

static const operation *find_operation(request *asked) {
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

static bool turn_to_instance(op_context *context, request *asked) {
    uint64_t factions = 1;
    context->instance_number = 0;
    if (!request_get_whole(asked, "instance", REQUEST_WHOLE_MAX, &context->instance_number) ||
        !request_get_whole(asked, "factions", UINT32_MAX, &factions))
        return false;
    context->factions = (uint32_t)factions;
    context->instance = instances_find(&context->instances, context->instance_number);
    vxs_query_set_factions(context->query, context->factions);
    if (context->instance)
        vxs_query_use_instance(context->query, context->instance);
    else
        vxs_query_use_world(context->query, context->world);
    return true;
}

static json_t *dispatch(responder *self, request *asked) {
    if (!json_is_object(asked->json)) {
        request_refuse(asked, "a request must be an object, such as {\"op\": \"floor\", \"at\": [0, 1, 0]}");
        return NULL;
    }
    const operation *op = find_operation(asked);
    if (!op || !request_check_keys(asked, op->name, op->keys) || !turn_to_instance(&self->context, asked) ||
        !request_read_agent(asked, self->context.frame))
        return NULL;
    return op->answer(&self->context, asked);
}

static bool parse(request *asked, const char *text, size_t size) {
    if (size > REQUEST_BYTES_MAX)
        return request_refuse(asked, "a request may be at most %d bytes long", REQUEST_BYTES_MAX);
    json_error_t error;
    asked->json = json_loadb(text, size, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &error);
    if (asked->json)
        return true;
    if (json_error_code(&error) == json_error_invalid_utf8)
        return request_refuse(asked, "a request must be UTF-8: %s", error.text);
    request_refuse(asked, "not JSON at column %d: %s", error.column, error.text);
    // The parser's text may quote half a character, which cannot go into a reply.
    return request_refuse(asked, "not JSON at column %d", error.column);
}

char *responder_answer(responder *self, const char *text, size_t size) {
    request asked = {0};
    json_t *reply = parse(&asked, text, size) ? dispatch(self, &asked) : NULL;
    if (!reply) {
        request_refuse(&asked, "out of memory");
        reply = json_pack("{sO}", "error", asked.fault);
    }
    char *line = reply_format(reply, json_object_get(asked.json, "tag"));
    json_decref(reply);
    json_decref(asked.fault);
    json_decref(asked.json);
    return line;
}
