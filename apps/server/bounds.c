// The library takes larger arguments than a server can afford between two ticks.
#include "server/call.h"

#include <math.h>

enum {
    NARROW_CELLS = 4,
    RADIUS_CELLS = 16,
    LENGTH_CELLS = 4096,
    WITHIN_CELLS = 256,
    SHAPE_CELLS = 512,
    COUNT_MAX = 1000,
    PARTS_MAX = 256,
    PARTS_CELLS = 128
};

/// A value of the wrong type passes, for its op to refuse.
static double get_number(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

/// The longer side in plan of the box between two points.
static double get_side(const call *self, vxs_point a, vxs_point b) {
    return fmax(fabs(b.x - a.x), self->site->world.frame == VXS_FRAME_UNREAL ? fabs(b.y - a.y) : fabs(b.z - a.z));
}

static double get_extent(const call *self, const char *first_key, const char *second_key) {
    vxs_point a, b;
    if (json_unpack(self->asked.json, "{s[FFF] s[FFF]}", first_key, &a.x, &a.y, &a.z, second_key, &b.x, &b.y, &b.z) !=
        0)
        return 0;
    return get_side(self, a, b);
}

/// How far the farthest of a blueprint's parts lies from its first, along an axis in plan.
static double get_spread(const call *self) {
    const json_t *parts = json_object_get(self->asked.json, "parts");
    vxs_point first = {0}, at;
    double spread = 0;
    for (size_t index = 0; json_unpack(json_array_get(parts, index), "{s[FFF]}", "at", &at.x, &at.y, &at.z) == 0;
         index++) {
        first = index ? first : at;
        spread = fmax(spread, get_side(self, first, at));
    }
    return spread;
}

static double get_radius(const call *self) {
    return get_number(json_object_get(self->asked.json, "agent"), "radius");
}

bool call_is_wide_move(const call *self) {
    return call_is_op(self, "move") && get_radius(self) > NARROW_CELLS * self->site->world.cell;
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
    vxs_agent usual = {.size = sizeof usual};
    vxs_agent_get_default(self->site->world.frame, &usual);
    return check(self, "an agent's radius", get_radius(self), fmax(RADIUS_CELLS * cell, usual.radius)) &&
           check(self, "'within'", get_number(asked, "within"), WITHIN_CELLS * cell) &&
           check(self, "'count'", get_number(asked, "count"), COUNT_MAX) &&
           check(self, "the number of 'parts'", (double)json_array_size(json_object_get(asked, "parts")), PARTS_MAX) &&
           check(self, "the way from the first of 'parts' to another along an axis", get_spread(self),
                 PARTS_CELLS * cell) &&
           check(self, "the number of 'ids'", (double)json_array_size(json_object_get(asked, "ids")), PARTS_MAX) &&
           check(self, "the way from 'min' to 'max' along an axis", get_extent(self, "min", "max"),
                 SHAPE_CELLS * cell) &&
           (effect != OP_READS || check(self, "the way from 'from' to 'to' along an axis",
                                        get_extent(self, "from", "to"), LENGTH_CELLS * cell));
}
