#include "requests/ops.h"

#include "requests/reply.h"

#include <stdlib.h>

static json_t *refuse(request *asked, const char *cause) {
    request_refuse(asked, "%s", cause);
    return NULL;
}

static json_t *refuse_query(const op_context *context, request *asked) {
    return refuse(asked, vxs_query_get_cause(context->query));
}

static const char *material_name(const op_context *context, uint32_t material) {
    return vxs_query_get_material(context->query, material).name;
}

static bool get_segment(request *asked, vxs_segment *segment) {
    return request_get_point(asked, "from", &segment->from) && request_get_point(asked, "to", &segment->to);
}

json_t *op_column(op_context *context, request *asked) {
    vxs_point at;
    uint32_t count;
    if (!request_get_point(asked, "at", &at))
        return NULL;
    if (vxs_column_get(context->query, at, NULL, 0, &count) != VXS_OK)
        return refuse_query(context, asked);
    vxs_span *spans = calloc((size_t)count + 1, sizeof *spans);
    if (!spans)
        return NULL;
    vxs_column_get(context->query, at, spans, count, &count);
    json_t *list = json_array();
    for (const vxs_span *span = spans; span < spans + count; span++)
        list = reply_append(list, json_pack("{sf sf ss ss si}", "bottom", span->bottom, "top", span->top, "layer",
                                            reply_layer_name(span->layer), "material",
                                            material_name(context, span->material), "slope", span->flattest_slope));
    free(spans);
    return json_pack("{so}", "spans", list);
}

static json_t *list_zones(const op_context *context, vxs_point at) {
    uint32_t count;
    vxs_zones_find(context->query, at, NULL, 0, &count);
    vxs_zone *zones = calloc((size_t)count + 1, sizeof *zones);
    if (!zones)
        return NULL;
    vxs_zones_find(context->query, at, zones, count, &count);
    json_t *names = json_array();
    for (uint32_t index = 0; index < count; index++)
        names = reply_append(names, json_string(zones[index].name));
    free(zones);
    return names;
}

json_t *op_floor(op_context *context, request *asked) {
    vxs_point at;
    vxs_floor below;
    if (!request_get_point(asked, "at", &at))
        return NULL;
    vxs_status status = vxs_floor_find_below(context->query, at, &below);
    if (status == VXS_NO_FLOOR)
        return json_pack("{sn sn s[]}", "y", "material", "zones");
    if (status != VXS_OK)
        return refuse_query(context, asked);
    return json_pack("{sf ss so}", "y", context->frame == VXS_FRAME_UNREAL ? below.point.z : below.point.y, "material",
                     material_name(context, below.material), "zones", list_zones(context, below.point));
}

json_t *op_nearest(op_context *context, request *asked) {
    vxs_point at;
    double within = 10 * vxs_frame_get_metre(context->frame);
    vxs_floor nearest;
    if (!request_get_point(asked, "at", &at) || !request_get_number(asked, "within", &within))
        return NULL;
    vxs_status status = vxs_floor_find_nearest(context->query, &asked->agent, at, within, &nearest);
    if (status == VXS_NO_FLOOR)
        return json_pack("{sn sn}", "point", "material");
    if (status != VXS_OK)
        return refuse_query(context, asked);
    return json_pack("{so ss}", "point", reply_point(nearest.point), "material",
                     material_name(context, nearest.material));
}

json_t *op_ray(op_context *context, request *asked) {
    vxs_segment ray;
    uint32_t layers = VXS_LAYER_GROUND;
    vxs_hit hit;
    if (!get_segment(asked, &ray) || !request_get_layers(asked, "blocked_by", &layers))
        return NULL;
    if (vxs_ray_cast(context->query, ray.from, ray.to, layers, &hit) != VXS_OK)
        return refuse_query(context, asked);
    if (!hit.hit)
        return json_pack("{sb}", "hit", false);
    return json_pack("{sb sf so so sb ss ss}", "hit", true, "distance", hit.distance, "point", reply_point(hit.point),
                     "normal", reply_point(hit.normal), "inside", hit.inside, "layer", reply_layer_name(hit.layer),
                     "material", material_name(context, hit.material));
}

json_t *op_sight(op_context *context, request *asked) {
    vxs_segment ray;
    uint32_t layers = VXS_LAYER_GROUND;
    bool clear;
    if (!get_segment(asked, &ray) || !request_get_layers(asked, "blocked_by", &layers))
        return NULL;
    if (vxs_sight_check(context->query, ray.from, ray.to, layers, &clear) != VXS_OK)
        return refuse_query(context, asked);
    return json_pack("{sb}", "clear", clear);
}

/// Makes the move: once to count the zones that it crosses, and again if there are any.
static json_t *list_crossings(const op_context *context, const vxs_agent *agent, vxs_segment step, vxs_move *move) {
    vxs_crossing_log log = {0};
    vxs_query_log_crossings(context->query, &log);
    vxs_move_check(context->query, agent, step.from, step.to, move);
    const uint32_t count = log.count;
    vxs_crossing *crossings = count ? calloc(count, sizeof *crossings) : NULL;
    if (crossings) {
        log = (vxs_crossing_log){crossings, count, 0};
        vxs_move_check(context->query, agent, step.from, step.to, move);
    }
    vxs_query_log_crossings(context->query, NULL);
    if (count && !crossings)
        return NULL;
    json_t *list = json_array();
    for (uint32_t index = 0; index < count; index++)
        list = reply_append(
            list, json_pack("{ss sb}", "zone", crossings[index].zone.name, "entered", crossings[index].entered));
    free(crossings);
    return list;
}

json_t *op_move(op_context *context, request *asked) {
    vxs_segment step;
    vxs_move move;
    if (!get_segment(asked, &step))
        return NULL;
    json_t *crossed = list_crossings(context, &asked->agent, step, &move);
    if (move.status == VXS_NO_FLOOR)
        return json_pack("{sb so so ss}", "arrived", false, "point", reply_point(step.from), "crossed", crossed,
                         "reason", "there is no floor within 2 m of the start");
    if (move.status != VXS_OK) {
        json_decref(crossed);
        return refuse_query(context, asked);
    }
    return json_pack("{sb so ss so}", "arrived", move.arrived, "point", reply_point(move.point), "material",
                     material_name(context, move.material), "crossed", crossed);
}
