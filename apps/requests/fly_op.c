#include "requests/ops.h"
#include "requests/reply.h"

#include <math.h>

static bool get_medium(request *asked, uint32_t *medium) {
    const char *name = "air";
    return request_get_text(asked, "medium", &name) &&
           (reply_find_medium(name, medium) || request_refuse(asked, "'medium' must be air, water or both"));
}

/// An end that is null has no limit.
static bool get_band(request *asked, vxs_flight_options *options) {
    if (!request_has(asked, "band"))
        return true;
    const json_t *band = json_object_get(asked->json, "band");
    const json_t *bottom = json_array_get(band, 0), *top = json_array_get(band, 1);
    options->bottom = json_is_number(bottom) ? json_number_value(bottom) : json_is_null(bottom) ? -INFINITY : NAN;
    options->top = json_is_number(top) ? json_number_value(top) : json_is_null(top) ? INFINITY : NAN;
    return (json_array_size(band) == 2 && options->bottom < options->top) ||
           request_refuse(asked, "'band' must be two heights, the lower first, such as [0, 30] or [null, 30]");
}

json_t *op_fly(op_context *context, request *asked) {
    vxs_segment ends;
    vxs_flight_options options = {sizeof options, .agent = &asked->agent, .factions = context->factions};
    if (!request_get_point(asked, "from", &ends.from) || !request_get_point(asked, "to", &ends.to) ||
        !get_medium(asked, &options.medium) || !get_band(asked, &options))
        return NULL;
    if (!context->flier && vxs_flier_create(context->world, &context->flier, NULL) != VXS_OK)
        return NULL;
    if (context->instance)
        vxs_flier_use_instance(context->flier, context->instance);
    else
        vxs_flier_use_world(context->flier, context->world);
    vxs_flight flight;
    vxs_error error;
    if (vxs_flight_begin(context->flier, ends.from, ends.to, &options, &error) != VXS_OK) {
        request_refuse(asked, "%s", error.message);
        return NULL;
    }
    vxs_status status;
    do
        status = vxs_flight_resume(context->flier, context->effort ? context->effort : UINT32_MAX, &flight);
    while (status == VXS_IN_PROGRESS && !context->effort);
    if (status == VXS_OK || status == VXS_UNREACHABLE)
        return reply_flight(status, &flight);
    if (status == VXS_IN_PROGRESS)
        op_refuse_effort(context, asked);
    else
        request_refuse(asked, "%s", flight.reason);
    return NULL;
}
