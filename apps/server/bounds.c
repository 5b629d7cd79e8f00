// The library takes larger arguments than a server can afford between two ticks.
#include "server/call.h"

#include <math.h>

enum {
    RADIUS_CELLS = 16,
    LENGTH_CELLS = 4096,
    WITHIN_CELLS = 256,
    SHAPE_CELLS = 512,
    COUNT_MAX = 1000,
    PARTS_MAX = 256
};

/// A value of the wrong type passes, for its op to refuse.
static double get_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

/// The longer side in plan of the box between two points.
static double get_extent(const call *self, const char *first_key, const char *second_key) {
    vxs_point a, b;
    if (json_unpack(self->asked.json, "{s[FFF] s[FFF]}", first_key, &a.x, &a.y, &a.z, second_key, &b.x, &b.y, &b.z) !=
        0)
        return 0;
    return fmax(fabs(b.x - a.x), self->site->world.frame == VXS_FRAME_UNREAL ? fabs(b.y - a.y) : fabs(b.z - a.z));
}

static bool check(call *self, const char *what, double value, double most) {
    if (value <= most)
        return true;
    self->code = "limit";
    return request_refuse(&self->asked, "on this server %s may be at most %g", what, most);
}

bool call_check_bounds(call *self, op_effect effect) {
    const json_t *asked = self->asked.json;
    const double cell = self->site->world.cell;
    const double usual_radius = vxs_agent_get_default(self->site->world.frame).radius;
    return check(self, "an agent's radius", get_number(json_object_get(asked, "agent"), "radius"),
                 fmax(RADIUS_CELLS * cell, usual_radius)) &&
           check(self, "'within'", get_number(asked, "within"), WITHIN_CELLS * cell) &&
           check(self, "'count'", get_number(asked, "count"), COUNT_MAX) &&
           check(self, "the number of 'parts'", (double)json_array_size(json_object_get(asked, "parts")), PARTS_MAX) &&
           check(self, "the number of 'ids'", (double)json_array_size(json_object_get(asked, "ids")), PARTS_MAX) &&
           check(self, "the way from 'min' to 'max' along an axis", get_extent(self, "min", "max"),
                 SHAPE_CELLS * cell) &&
           (effect != OP_READS || check(self, "the way from 'from' to 'to' along an axis",
                                        get_extent(self, "from", "to"), LENGTH_CELLS * cell));
}
