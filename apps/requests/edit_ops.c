// The ops that change an instance.
#include "requests/build_ops.h"
#include "requests/reply.h"

#include <inttypes.h>
#include <string.h>

static json_t *refuse_edit(request *asked, const vxs_error *error) {
    request_refuse(asked, "%s", error->message);
    return NULL;
}

bool op_find_object(const op_context *context, request *asked, uint64_t id, vxs_object *object) {
    return (request_split_id(id, object) && context->instance &&
            vxs_object_get(context->instance, *object, &(vxs_object_def){.size = sizeof(vxs_object_def)})) ||
           request_refuse(asked, "the id %" PRIu64 " is not live in instance %" PRIu64, id, context->instance_number);
}

bool op_get_object(const op_context *context, request *asked, vxs_object *object) {
    uint64_t id = 0;
    return request_require(asked, "id") && request_get_whole(asked, "id", REQUEST_WHOLE_MAX, &id) &&
           op_find_object(context, asked, id, object);
}

static bool get_shape(request *asked, vxs_object_def *def) {
    const char *shape = "box";
    if (!request_get_point(asked, "min", &def->min) || !request_get_point(asked, "max", &def->max) ||
        !request_get_number(asked, "yaw", &def->yaw) || !request_get_text(asked, "shape", &shape))
        return false;
    def->shape = strcmp(shape, "cylinder") == 0 ? VXS_SHAPE_CYLINDER : VXS_SHAPE_BOX;
    return def->shape != VXS_SHAPE_BOX || strcmp(shape, "box") == 0 ||
           request_refuse(asked, "'shape' must be \"box\" or \"cylinder\"");
}

bool op_make_instance(op_context *context, vxs_error *error) {
    return context->instance || instances_add(&context->instances, context->world, context->instance_number,
                                              &context->instance, error) == VXS_OK;
}

static json_t *reply_added(op_context *context, request *asked, const vxs_object_def *def) {
    vxs_error error;
    vxs_object object;
    if (!op_make_instance(context, &error) || vxs_object_add(context->instance, def, &object, &error) != VXS_OK)
        return refuse_edit(asked, &error);
    return json_pack("{so}", "id", reply_id(object));
}

/// Reads whichever of the keys of objects the op has let through, and adds the object.
static json_t *add_object(op_context *context, request *asked, vxs_role role, const char *amount_key) {
    vxs_object_def def = {.size = sizeof def, .role = role};
    uint64_t open_to = VXS_GATE_SHUT;
    if (!get_shape(asked, &def) || !request_get_layer(asked, "layer", &def.layer) ||
        !request_get_text(asked, "material", &def.material.name) || !request_get_text(asked, "name", &def.zone.name) ||
        !request_get_number(asked, "edge", &def.edge) || !request_get_whole(asked, "open_to", UINT32_MAX, &open_to) ||
        (amount_key && !(request_require(asked, amount_key) && request_get_number(asked, amount_key, &def.amount))))
        return NULL;
    def.open_to = (uint32_t)open_to;
    return reply_added(context, asked, &def);
}

json_t *op_add(op_context *context, request *asked) {
    return add_object(context, asked, VXS_ROLE_SOLID, NULL);
}

json_t *op_carve(op_context *context, request *asked) {
    return add_object(context, asked, VXS_ROLE_CARVE, NULL);
}

json_t *op_raise(op_context *context, request *asked) {
    return add_object(context, asked, VXS_ROLE_RAISE, "amount");
}

json_t *op_flatten(op_context *context, request *asked) {
    return add_object(context, asked, VXS_ROLE_FLATTEN, "height");
}

json_t *op_gate(op_context *context, request *asked) {
    return add_object(context, asked, VXS_ROLE_GATE, NULL);
}

json_t *op_zone(op_context *context, request *asked) {
    return add_object(context, asked, VXS_ROLE_ZONE, NULL);
}

json_t *op_plot(op_context *context, request *asked) {
    vxs_object_def def = {.size = sizeof def, .role = VXS_ROLE_ZONE, .zone.name = VXS_PLOT};
    if (!get_shape(asked, &def) || !request_require(asked, "owner") ||
        !request_get_whole(asked, "owner", REQUEST_WHOLE_MAX, &def.zone.data))
        return NULL;
    return reply_added(context, asked, &def);
}

json_t *op_link(op_context *context, request *asked) {
    vxs_object_def def = {.size = sizeof def, .role = VXS_ROLE_LINK};
    if (!request_get_text(asked, "name", &def.link.name) || !request_get_point(asked, "from", &def.link.from) ||
        !request_get_point(asked, "to", &def.link.to) || !request_get_switch(asked, "both_ways", &def.link.both_ways))
        return NULL;
    return reply_added(context, asked, &def);
}

json_t *op_link_gate(op_context *context, request *asked) {
    const char *name = NULL;
    uint64_t open_to = VXS_GATE_SHUT;
    vxs_error error;
    if (!request_get_text(asked, "name", &name) || !request_get_whole(asked, "open_to", UINT32_MAX, &open_to))
        return NULL;
    if (!op_make_instance(context, &error) ||
        vxs_link_set(context->instance, name, (uint32_t)open_to, &error) != VXS_OK)
        return refuse_edit(asked, &error);
    return json_pack("{sb}", "changed", true);
}

json_t *op_change(op_context *context, request *asked) {
    vxs_object object;
    vxs_object_def def = {.size = sizeof def};
    if (!op_get_object(context, asked, &object))
        return NULL;
    vxs_object_get(context->instance, object, &def);
    if (def.shape == VXS_SHAPE_PIECE) {
        request_refuse(asked, "that is a piece: use 'move_piece'");
        return NULL;
    }
    bool is_on = !def.off;
    uint64_t open_to = def.open_to;
    if ((request_has(asked, "at") && !request_get_point(asked, "at", &def.at)) ||
        !request_get_number(asked, "yaw", &def.yaw) || !request_get_switch(asked, "on", &is_on) ||
        !request_get_whole(asked, "open_to", UINT32_MAX, &open_to))
        return NULL;
    vxs_edit edits[3];
    size_t count = 0;
    if (request_has(asked, "at") || request_has(asked, "yaw"))
        edits[count++] = (vxs_edit){VXS_EDIT_MOVE, .object = object, .at = def.at, .yaw = def.yaw};
    if (request_has(asked, "on"))
        edits[count++] = (vxs_edit){VXS_EDIT_SWITCH, is_on, .object = object};
    if (request_has(asked, "open_to"))
        edits[count++] = (vxs_edit){VXS_EDIT_GATE, (uint32_t)open_to, .object = object};
    vxs_error error;
    if (vxs_instance_edit(context->instance, edits, count, &error) != VXS_OK)
        return refuse_edit(asked, &error);
    return json_pack("{sb}", "changed", count > 0);
}

json_t *op_remove(op_context *context, request *asked) {
    vxs_object object;
    vxs_error error;
    if (!op_get_object(context, asked, &object))
        return NULL;
    if (vxs_piece_get(context->instance, object, &(vxs_piece){0}))
        return op_remove_piece(context, asked);
    bool is_dry_run = false;
    if (!request_get_switch(asked, "dry_run", &is_dry_run))
        return NULL;
    if (!is_dry_run && vxs_object_remove(context->instance, object, &error) != VXS_OK)
        return refuse_edit(asked, &error);
    return json_pack("{sb}", "removed", true);
}

json_t *op_reset(op_context *context, request *asked) {
    (void)asked;
    builders_remove(&context->builders, context->instance_number);
    instances_remove(&context->instances, context->instance_number);
    return json_pack("{sb}", "reset", true);
}

json_t *op_hash(op_context *context, request *asked) {
    (void)asked;
    const uint64_t changes = context->instance ? vxs_instance_get_info(context->instance).hash : 0;
    return json_pack("{so}", "hash", json_sprintf("%016" PRIx64, vxs_world_get_info(context->world).hash + changes));
}
