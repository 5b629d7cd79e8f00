// The ops that go through a builder.
#include "requests/build_ops.h"

#include "requests/reply.h"

#include <stdlib.h>

/// One call of a builder.
typedef struct attempt {
    vxs_builder *builder;
    uint32_t flags; ///< A sum of `vxs_build_flag`.
    vxs_outcome outcome;
    vxs_error error;
} attempt;

static vxs_status find_builder(op_context *context, attempt *call) {
    const builder_choice *chosen = &context->builders.chosen;
    vxs_search *search = NULL;
    if (!op_make_instance(context, &call->error))
        return call->error.status;
    if (chosen->keep_open_count) {
        vxs_abilities walks = {.size = sizeof walks};
        vxs_abilities_get_default(context->frame, &walks);
        walks.jump_height = walks.swim_speed = 0;
        const vxs_status status =
            graph_cache_get(&context->graphs, &chosen->agent, &walks, context->instance, &search, &call->error);
        if (status != VXS_OK)
            return status;
    }
    return builders_get(&context->builders, context->instance_number, context->instance, search, &call->builder,
                        &call->error);
}

static bool begin(op_context *context, request *asked, attempt *call) {
    bool force = false, dry_run = false;
    if (!op_require_catalog(context, asked) || !request_get_switch(asked, "force", &force) ||
        !request_get_switch(asked, "dry_run", &dry_run))
        return false;
    *call = (attempt){.builder = context->builder,
                      .flags = (force ? VXS_BUILD_FORCE : 0U) | (dry_run ? VXS_BUILD_DRY_RUN : 0U)};
    return call->builder || find_builder(context, call) == VXS_OK || request_refuse(asked, "%s", call->error.message);
}

static json_t *reply_refusal(const vxs_outcome *outcome, json_t *reply) {
    json_t *with = json_array();
    for (uint32_t index = 0; index < outcome->with_count; index++)
        with = reply_append(with, reply_id(outcome->with[index]));
    return reply_set(reply_set(reply, "refused", json_string(vxs_refusal_name(outcome->refusal))), "with", with);
}

/// With the outcome's piece, if `has_pose`. Only what is or would be done has an id.
static json_t *finish(op_context *context, request *asked, attempt *call, vxs_status status, bool has_pose) {
    vxs_outcome *outcome = &call->outcome;
    if (status != VXS_OK && status != VXS_REFUSED) {
        request_refuse(asked, "%s", call->error.message);
        return NULL;
    }
    if (status == VXS_REFUSED)
        outcome->piece.id = (vxs_object){0};
    else if (!(call->flags & VXS_BUILD_DRY_RUN))
        context->outcome = *outcome;
    json_t *reply =
        has_pose && outcome->refusal != VXS_REFUSAL_NO_SURFACE ? reply_piece(&outcome->piece) : json_object();
    if (outcome->joined.generation)
        reply = reply_set(reply, "joined", reply_id(outcome->joined));
    return status == VXS_REFUSED ? reply_refusal(outcome, reply) : reply_set(reply, "changes", reply_changes(outcome));
}

/// `yaw` is the default.
static bool get_placing(request *asked, const attempt *call, double yaw, vxs_placing *placing) {
    *placing = (vxs_placing){.size = sizeof *placing, .flags = call->flags, .yaw = yaw};
    return request_get_point(asked, "at", &placing->at) && request_get_number(asked, "yaw", &placing->yaw) &&
           request_get_number(asked, "snap", &placing->snap);
}

static bool get_type(request *asked, const char **type) {
    return request_require(asked, "piece") && request_get_text(asked, "piece", type);
}

json_t *op_place(op_context *context, request *asked) {
    attempt call;
    const char *type = NULL;
    vxs_placing placing;
    if (!begin(context, asked, &call) || !get_type(asked, &type) || !get_placing(asked, &call, 0, &placing))
        return NULL;
    return finish(context, asked, &call, vxs_piece_place(call.builder, type, &placing, &call.outcome, &call.error),
                  true);
}

static bool get_part(request *keys, vxs_part *part) {
    if (!json_is_object(keys->json))
        return request_refuse(keys, "a part must be an object, such as {\"piece\": \"wall\", \"at\": [0, 0, 0]}");
    return request_check_keys(keys, "a part", "piece, at, yaw") && get_type(keys, &part->type) &&
           request_get_point(keys, "at", &part->at) && request_get_number(keys, "yaw", &part->yaw);
}

/// The caller destroys it.
static vxs_blueprint *get_blueprint(request *asked) {
    const json_t *list = json_object_get(asked->json, "parts");
    const size_t count = json_array_size(list);
    vxs_part *parts = count ? calloc(count, sizeof *parts) : NULL;
    if (!count)
        request_refuse(asked, "'parts' must list one or more pieces, as 'capture' replies them");
    request keys = {0};
    size_t index = 0;
    while (parts && (keys.json = json_array_get(list, index)) && get_part(&keys, &parts[index]))
        index++;
    vxs_blueprint *blueprint = NULL;
    vxs_error error;
    if (keys.fault)
        request_refuse(asked, "parts[%zu]: %s", index, json_string_value(keys.fault));
    else if (parts && index == count &&
             vxs_blueprint_create(parts, (uint32_t)count, NULL, &blueprint, &error) != VXS_OK)
        request_refuse(asked, "%s", error.message);
    json_decref(keys.fault);
    free(parts);
    return blueprint;
}

json_t *op_place_blueprint(op_context *context, request *asked) {
    attempt call;
    vxs_placing placing;
    if (!begin(context, asked, &call) || !get_placing(asked, &call, 0, &placing))
        return NULL;
    vxs_blueprint *blueprint = get_blueprint(asked);
    if (!blueprint)
        return NULL;
    const vxs_status status = vxs_blueprint_place(call.builder, blueprint, &placing, &call.outcome, &call.error);
    vxs_blueprint_destroy(blueprint);
    return finish(context, asked, &call, status, true);
}

json_t *op_move_piece(op_context *context, request *asked) {
    attempt call;
    vxs_piece piece;
    vxs_placing placing;
    if (!begin(context, asked, &call) || !op_get_piece(context, asked, &piece) ||
        !get_placing(asked, &call, piece.yaw, &placing))
        return NULL;
    return finish(context, asked, &call, vxs_piece_move(call.builder, piece.id, &placing, &call.outcome, &call.error),
                  true);
}

json_t *op_remove_piece(op_context *context, request *asked) {
    attempt call;
    vxs_piece piece;
    if (!begin(context, asked, &call) || !op_get_piece(context, asked, &piece))
        return NULL;
    const vxs_status status = vxs_piece_remove(call.builder, piece.id, call.flags, &call.outcome, &call.error);
    json_t *reply = finish(context, asked, &call, status, false);
    return status == VXS_OK ? reply_set(reply, "removed", json_true()) : reply;
}

json_t *op_break(op_context *context, request *asked) {
    attempt call;
    vxs_piece piece;
    if (!begin(context, asked, &call) || !op_get_piece(context, asked, &piece))
        return NULL;
    const vxs_status status = vxs_piece_break(call.builder, piece.id, call.flags, &call.outcome, &call.error);
    return finish(context, asked, &call, status, status == VXS_OK);
}

json_t *op_undo(op_context *context, request *asked) {
    attempt call;
    if (!begin(context, asked, &call))
        return NULL;
    return finish(context, asked, &call, vxs_builder_undo(call.builder, call.flags, &call.outcome, &call.error), false);
}

json_t *op_redo(op_context *context, request *asked) {
    attempt call;
    if (!begin(context, asked, &call))
        return NULL;
    return finish(context, asked, &call, vxs_builder_redo(call.builder, call.flags, &call.outcome, &call.error), false);
}

static bool get_aim(const op_context *context, request *asked, vxs_aim *aim) {
    vxs_piece moving = {0};
    const bool is_moving = request_has(asked, "id");
    if (is_moving == request_has(asked, "piece"))
        return request_refuse(asked, "aim takes either 'piece', to place one, or 'id', to move one");
    if (!(is_moving ? op_get_piece(context, asked, &moving) : get_type(asked, &aim->type)))
        return false;
    aim->moving = moving.id;
    aim->yaw = moving.yaw;
    return request_get_point(asked, "from", &aim->from) && request_get_point(asked, "to", &aim->to) &&
           request_get_number(asked, "yaw", &aim->yaw) && request_get_number(asked, "snap", &aim->snap);
}

json_t *op_aim(op_context *context, request *asked) {
    attempt call;
    vxs_aim aim = {.size = sizeof aim};
    vxs_placing placing = {.size = sizeof placing};
    if (!begin(context, asked, &call) || !get_aim(context, asked, &aim))
        return NULL;
    aim.flags = call.flags;
    call.flags |= VXS_BUILD_DRY_RUN;
    const vxs_status status = vxs_piece_aim(call.builder, &aim, &placing, &call.outcome, &call.error);
    json_t *reply = finish(context, asked, &call, status, true);
    if (!reply || call.outcome.refusal == VXS_REFUSAL_NO_SURFACE)
        return reply;
    return reply_set(reply, "placing",
                     json_pack("{so sf sf sb}", "at", reply_point(placing.at), "yaw", placing.yaw, "snap", placing.snap,
                               "force", (placing.flags & VXS_BUILD_FORCE) != 0));
}

json_t *op_pick(op_context *context, request *asked) {
    attempt call;
    vxs_segment ray;
    vxs_pick pick;
    if (!begin(context, asked, &call) || !request_get_point(asked, "from", &ray.from) ||
        !request_get_point(asked, "to", &ray.to))
        return NULL;
    if (vxs_piece_pick(call.builder, ray.from, ray.to, &pick, &call.error) != VXS_OK) {
        request_refuse(asked, "%s", call.error.message);
        return NULL;
    }
    if (!pick.piece.type)
        return json_pack("{sb}", "hit", false);
    json_t *reply = reply_set(reply_piece(&pick.piece), "hit", json_true());
    return reply_set(reply_set(reply, "point", reply_point(pick.point)), "distance", json_real(pick.distance));
}

static bool get_rules(request *asked, uint32_t *rules) {
    const json_t *names = json_object_get(asked->json, "rules");
    bool valid = json_is_array(names);
    *rules = 0;
    for (size_t index = 0; index < json_array_size(names); index++) {
        const uint32_t rule = reply_find_rule(json_string_value(json_array_get(names, index)));
        valid = valid && rule;
        *rules |= rule;
    }
    return valid || request_refuse(asked, "'rules' must list any of \"support\", \"owners\", \"own_plot\"");
}

static bool get_ways(request *asked, builder_choice *choice) {
    const json_t *pairs = json_object_get(asked->json, "keep_open");
    bool valid = json_is_array(pairs) && json_array_size(pairs) <= KEEP_OPEN_MAX;
    choice->agent = asked->agent;
    choice->keep_open_count = (uint32_t)json_array_size(pairs);
    for (uint32_t index = 0; valid && index < choice->keep_open_count; index++) {
        vxs_point *from = &choice->keep_open[index].from, *to = &choice->keep_open[index].to;
        valid = json_unpack(json_array_get(pairs, index), "[[FFF!][FFF!]!]", &from->x, &from->y, &from->z, &to->x,
                            &to->y, &to->z) == 0;
    }
    return valid ||
           request_refuse(asked, "'keep_open' must list at most %d pairs of points, each [[x, y, z], [x, y, z]]",
                          KEEP_OPEN_MAX);
}

json_t *op_builder(op_context *context, request *asked) {
    const builder_choice before = context->builders.chosen;
    builder_choice *choice = &context->builders.chosen;
    if (context->builder) {
        request_refuse(asked, "the server chooses the owner and the rules");
        return NULL;
    }
    if (request_get_whole(asked, "owner", REQUEST_WHOLE_MAX, &choice->owner) &&
        (!request_has(asked, "rules") || get_rules(asked, &choice->rules)) &&
        (!request_has(asked, "keep_open") || get_ways(asked, choice)) && begin(context, asked, &(attempt){0}))
        return json_pack("{sI}", "owner", (json_int_t)choice->owner);
    *choice = before;
    return NULL;
}
