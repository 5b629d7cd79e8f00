// The ops that describe pieces, their types and plots.
#include "requests/build_ops.h"
#include "requests/reply.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *reply_set(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *reply_piece(const vxs_piece *piece) {
    json_t *id = piece->id.generation ? reply_id(piece->id) : NULL;
    if (piece->id.generation && !id)
        return NULL;
    return json_pack("{so* ss* so so sf sI}", "id", id, "piece", piece->type, "at", reply_point(piece->at), "smooth",
                     reply_point(piece->smooth), "yaw", piece->yaw, "owner", (json_int_t)piece->owner);
}

json_t *reply_changes(const vxs_outcome *outcome) {
    static const char *const kinds[] = {"placed", "moved", "removed", "broke", "fell"};
    json_t *list = json_array();
    for (uint32_t index = 0; index < outcome->change_count; index++) {
        const vxs_change *change = &outcome->changes[index];
        json_t *item = reply_set(reply_piece(&change->piece), "change", json_string(kinds[change->kind]));
        list =
            reply_append(list, change->animation ? reply_set(item, "animation", json_string(change->animation)) : item);
    }
    return list;
}

bool op_require_catalog(const op_context *context, request *asked) {
    return context->instances.catalog ||
           request_refuse(asked, "there are no pieces to build with: start with --catalog FILE");
}

bool op_get_piece(const op_context *context, request *asked, vxs_piece *piece) {
    vxs_object id;
    return op_get_object(context, asked, &id) &&
           (vxs_piece_get(context->instance, id, piece) || request_refuse(asked, "that id is no piece's"));
}

json_t *op_piece(op_context *context, request *asked) {
    vxs_piece piece;
    return op_get_piece(context, asked, &piece) ? reply_piece(&piece) : NULL;
}

json_t *op_pieces(op_context *context, request *asked) {
    uint64_t after, count;
    if (!request_get_page(asked, &after, &count))
        return NULL;
    vxs_object id = {(uint32_t)(after % (1U << REPLY_SLOT_BITS)), (uint32_t)(after >> REPLY_SLOT_BITS)}, last = id;
    json_t *list = json_array();
    for (vxs_piece piece; context->instance && vxs_object_next(context->instance, &id);) {
        if (!vxs_piece_get(context->instance, id, &piece))
            continue;
        if (json_array_size(list) == count)
            return json_pack("{so so}", "pieces", list, "next", reply_id(last));
        list = reply_append(list, reply_piece(&piece));
        last = id;
    }
    return json_pack("{so}", "pieces", list);
}

static json_t *reply_type(const vxs_piece_type *type) {
    static const char *const sides[] = {"either", "plug", "seat"};
    const vxs_piece_def *def = type->def;
    json_t *sockets = json_array();
    for (uint32_t index = 0; index < def->socket_count; index++) {
        const vxs_socket *socket = &def->sockets[index];
        sockets =
            reply_append(sockets, json_pack("{ss so sf sf sf ss}", "type", socket->type, "at", reply_point(socket->at),
                                            "facing", socket->facing, "turn_step", socket->turn_step, "slack",
                                            socket->slack, "side", sides[socket->side]));
    }
    return json_pack("{ss so so so sb sf ss* ss* ss*}", "name", def->name, "min", reply_point(type->min), "max",
                     reply_point(type->max), "sockets", sockets, "passable", (def->flags & VXS_PIECE_PASSABLE) != 0,
                     "sink", def->sink, "broken", def->broken, "animation", def->animation, "model", def->model);
}

json_t *op_catalog(op_context *context, request *asked) {
    uint64_t index, count;
    if (!op_require_catalog(context, asked) || !request_get_page(asked, &index, &count))
        return NULL;
    const vxs_catalog_info info = vxs_catalog_get_info(context->instances.catalog);
    json_t *list = json_array();
    for (; index < info.types && count; index++, count--) {
        const vxs_piece_type type = vxs_catalog_get(context->instances.catalog, (uint32_t)index);
        list = reply_append(list, reply_type(&type));
    }
    json_t *reply = json_pack("{so so}", "pieces", list, "hash", json_sprintf("%016" PRIx64, info.hash));
    return index < info.types ? reply_set(reply, "next", json_integer((json_int_t)index)) : reply;
}

static bool get_ids(const op_context *context, request *asked, const json_t *list, vxs_object *ids) {
    for (size_t index = 0; index < json_array_size(list); index++) {
        const json_t *item = json_array_get(list, index);
        const double id = json_is_number(item) ? json_number_value(item) : -1;
        if (!(id >= 0 && id <= (double)REQUEST_WHOLE_MAX && id == floor(id)))
            return request_refuse(asked, "ids[%zu] must be a piece's id", index);
        if (!op_find_object(context, asked, (uint64_t)id, &ids[index]))
            return false;
    }
    return json_array_size(list) || request_refuse(asked, "'ids' must list one or more pieces");
}

json_t *op_capture(op_context *context, request *asked) {
    const json_t *list = json_object_get(asked->json, "ids");
    uint32_t count = (uint32_t)json_array_size(list);
    vxs_object *ids = calloc((size_t)count + 1, sizeof *ids);
    vxs_point origin;
    vxs_blueprint *blueprint = NULL;
    vxs_error error;
    if (ids && get_ids(context, asked, list, ids) && request_get_point(asked, "at", &origin) &&
        vxs_blueprint_capture(context->instance, ids, count, origin, &blueprint, &error) != VXS_OK)
        request_refuse(asked, "%s", error.message);
    free(ids);
    if (!blueprint)
        return NULL;
    const vxs_part *parts = vxs_blueprint_get_parts(blueprint, &count);
    json_t *items = json_array();
    for (const vxs_part *part = parts; part < parts + count; part++)
        items = reply_append(
            items, json_pack("{ss so sf}", "piece", part->type, "at", reply_point(part->at), "yaw", part->yaw));
    vxs_blueprint_destroy(blueprint);
    return json_pack("{so}", "parts", items);
}

/// A height without a limit is null.
static json_t *reply_corner(vxs_point corner) {
    json_t *list = json_array();
    const double numbers[] = {corner.x, corner.y, corner.z};
    for (int axis = 0; axis < 3; axis++)
        list = reply_append(list, isinf(numbers[axis]) ? json_null() : json_real(numbers[axis]));
    return list;
}

static json_t *reply_plot(uint64_t owner, vxs_point min, vxs_point max) {
    return json_pack("{sI so so}", "owner", (json_int_t)owner, "min", reply_corner(min), "max", reply_corner(max));
}

json_t *op_plots(op_context *context, request *asked) {
    (void)asked;
    json_t *list = json_array();
    vxs_zone_info own;
    for (uint32_t index = 0; (own = vxs_world_get_zone(context->world, index)).zone.name; index++)
        if (strcmp(own.zone.name, VXS_PLOT) == 0)
            list = reply_append(list, reply_plot(own.zone.data, own.min, own.max));
    for (vxs_object id = {0}; context->instance && vxs_object_next(context->instance, &id);) {
        vxs_object_def def = {.size = sizeof def};
        vxs_object_get(context->instance, id, &def);
        if (def.role != VXS_ROLE_ZONE || def.off || strcmp(def.zone.name, VXS_PLOT) != 0)
            continue;
        json_t *plot = reply_set(reply_plot(def.zone.data, def.min, def.max), "id", reply_id(id));
        plot = reply_set(plot, "shape", json_string(def.shape == VXS_SHAPE_CYLINDER ? "cylinder" : "box"));
        list = reply_append(list, reply_set(plot, "yaw", json_real(def.yaw)));
    }
    return json_pack("{so}", "plots", list);
}
