// A creature rests, is given a short route in the patch that it is on, walks that, and rests again. Between routes it
// goes over to a nearer patch, and so it gets anywhere.
#include "fauna/fauna.h"

#include <math.h>

// All in metres.
static const double range = 28;   ///< Of its roaming, from its home.
static const double leg = 24;     ///< The furthest that one route is aimed.
static const double margin = 5;   ///< Routes keep so far from the edge of their patch.
static const double arrival = 1;  ///< From where it was sent.
static const double headroom = 4; ///< A goal is the first floor under so much above where it is thought to be.

static const double turning = 6; ///< The share of the way to its heading that it turns in a second.

enum { SETBACKS_MOST = 6 };

static void rest(const vxs_fauna *fauna, vxsi_beast *beast, double least_seconds, double most_seconds) {
    const double seconds = least_seconds + (most_seconds - least_seconds) * vxsi_fauna_draw(&beast->random);
    beast->route_count = 0;
    beast->rest = (uint32_t)(seconds * fauna->options.tick_rate);
}

static double plan_distance(vxs_point a, vxs_point b) {
    return vxsi_point_distance(vxsi_point_times(vxsi_point_unit(b), vxsi_point_length(a)), a);
}

static void suffer_setback(const vxs_fauna *fauna, vxsi_beast *beast) {
    if (beast->is_sent && ++beast->setbacks > SETBACKS_MOST)
        beast->is_sent = false, beast->home = beast->body.at;
    rest(fauna, beast, 0.1, 0.6);
}

static void follow(vxs_fauna *fauna, vxsi_beast *beast, const vxs_profile *profile) {
    const vxs_path path = {.points = beast->route, .count = beast->route_count};
    const vxs_point before = beast->body.at;
    const vxs_status status = vxs_traveller_follow(fauna->land, profile, &beast->body, &path, &beast->next, NULL);
    // What has been dug or built since may bar the route, and its careful steps then stop short.
    beast->stalled = plan_distance(before, beast->body.at) > 1e-5 ? 0 : beast->stalled + 1;
    if (status == VXS_OK) {
        beast->is_sent &= plan_distance(beast->body.at, beast->home) > 2 * arrival;
        rest(fauna, beast, beast->is_sent ? 0 : 1, beast->is_sent ? 0 : 8);
    } else if (status != VXS_IN_PROGRESS || beast->stalled > fauna->options.tick_rate) {
        suffer_setback(fauna, beast);
    }
}

static void show(const vxs_fauna *fauna, const vxsi_beast *beast, vxs_creature *creature) {
    const double seconds = 1.0 / fauna->options.tick_rate, gone = plan_distance(creature->at, beast->body.drawn);
    const vxs_point up = vxsi_point_unit(beast->body.at), way = vxsi_point_less(beast->body.drawn, creature->at);
    vxs_point facing = creature->facing;
    if (beast->route_count && gone > 1e-4) {
        const vxs_point heading = vxsi_point_unit(vxsi_point_less(way, vxsi_point_times(up, vxsi_point_dot(way, up))));
        const vxs_point left = vxsi_point_cross(up, facing);
        // It turns on the spot toward what is behind it.
        const vxs_point toward = vxsi_point_dot(heading, facing) > 0
                                     ? heading
                                     : vxsi_point_times(left, vxsi_point_dot(heading, left) < 0 ? -1 : 1);
        facing = vxsi_point_add(facing, vxsi_point_times(toward, turning * seconds));
    }
    creature->facing = vxsi_point_unit(vxsi_point_less(facing, vxsi_point_times(up, vxsi_point_dot(facing, up))));
    creature->at = beast->body.drawn;
    creature->speed = gone / seconds, creature->walked += gone, creature->age += seconds;
    creature->anchor = beast->body.anchor;
}

void vxsi_beast_step(vxs_fauna *fauna, size_t index) {
    vxsi_beast *beast = &fauna->beasts.items[index];
    vxs_creature *creature = &fauna->creatures.items[index];
    const vxs_profile *profile = fauna->profiles[creature->species];
    if (beast->route_count) {
        follow(fauna, beast, profile);
    } else {
        vxs_traveller_step(fauna->land, profile, &beast->body, (vxs_point){0}, 0, NULL, NULL);
        beast->rest -= beast->rest > 0;
    }
    show(fauna, beast, creature);
}

void vxsi_errand_drop(vxs_fauna *fauna) {
    vxs_search_destroy(fauna->errand.search);
    fauna->errand = (vxsi_errand){0};
}

/// On the chart. One that has been set back tries wider of its mark.
static vxs_point choose_goal(vxsi_beast *beast, const vxs_patch *patch, vxs_point from) {
    const vxs_point toward =
        vxs_chart_turn_from_planet(&patch->chart, beast->body.at, vxsi_point_less(beast->home, beast->body.at));
    vxs_point way = vxsi_point_add(toward, vxsi_fauna_draw_offset(&beast->random, beast->is_sent ? 0 : range));
    way = vxsi_point_times(way, leg / fmax(sqrt(way.x * way.x + way.z * way.z), leg));
    if (beast->is_sent)
        way = vxsi_point_add(way, vxsi_fauna_draw_offset(&beast->random, 4.0 * beast->setbacks));
    const double most = VXS_PATCH_SIDE / 2.0 - margin - 1;
    vxs_point goal = {fmin(fmax(from.x + way.x, -most), most), from.y + fmin(fmax(way.y, -leg), leg),
                      fmin(fmax(from.z + way.z, -most), most)};
    // Under a hill there is no floor near by, and its top is tried next.
    vxs_floor floor;
    for (int reach = 1; reach <= 4; reach *= 4)
        if (vxs_floor_find_below(patch->query, (vxs_point){goal.x, goal.y + reach * headroom, goal.z}, &floor) ==
                VXS_OK &&
            floor.point.y > goal.y - 4 * headroom)
            return floor.point;
    return goal;
}

static bool begin(vxs_fauna *fauna, size_t index, const vxs_patch *patch) {
    static const vxs_cost on_foot[] = {{NULL, INFINITY, VXS_COST_JUMP}, {NULL, INFINITY, VXS_COST_SWIM}};
    vxsi_beast *beast = &fauna->beasts.items[index];
    const vxs_creature *creature = &fauna->creatures.items[index];
    const vxs_point from = vxs_character_get_point(fauna->profiles[creature->species], &beast->body.character);
    vxs_query_use_instance(patch->query, patch->instance);
    const vxs_point goal = choose_goal(beast, patch, from);
    const vxs_path_options options = {sizeof options, beast->is_sent ? VXS_PATH_PARTIAL : 0,
                                      .cost_count = fauna->land->gait.has_profile ? 2 : 0, .costs = on_foot,
                                      .range = beast->is_sent ? arrival : 0};
    fauna->errand = (vxsi_errand){NULL, creature->id, patch->edition, beast->body.character};
    if (vxs_search_create(patch->graph, &fauna->errand.search, NULL) != VXS_OK)
        return false;
    vxs_search_use_instance(fauna->errand.search, patch->instance);
    const vxs_status status = vxs_path_begin(fauna->errand.search, from, &goal, 1, &options, NULL);
    if (status != VXS_OK) {
        vxsi_errand_drop(fauna);
        suffer_setback(fauna, beast);
    }
    return status != VXS_NO_MEMORY;
}

static bool begin_next(vxs_fauna *fauna) {
    for (size_t tried = 0; tried < fauna->beasts.count; tried++) {
        const size_t index = fauna->turn++ % fauna->beasts.count;
        const vxsi_beast *beast = &fauna->beasts.items[index];
        vxs_patch patch;
        if (!beast->route_count && !beast->rest && beast->body.character.mode == VXS_MODE_WALKING &&
            vxs_land_get(fauna->land, beast->body.anchor, &patch) == VXS_OK && patch.graph)
            return begin(fauna, index, &patch);
    }
    return true;
}

/// Whether a stretch of a path leads into the sea, as far as a look each metre tells.
static bool wades(const vxs_fauna *fauna, const vxs_patch *patch, vxs_point from, vxs_point to) {
    const int looks = (int)vxsi_point_distance(from, to) + 1;
    vxs_floor floor = {.point = from};
    for (int look = 1; fauna->land->planet->terrain->def.has_sea && look <= looks; look++) {
        const vxs_point on = vxsi_point_add(from, vxsi_point_times(vxsi_point_less(to, from), (double)look / looks));
        if (vxs_floor_find_below(patch->query, (vxs_point){on.x, floor.point.y + 1.5, on.z}, &floor) != VXS_OK ||
            vxsi_fauna_is_wet(fauna, floor.point))
            return !vxsi_fauna_is_wet(fauna, from);
    }
    return false;
}

/// As much of the path as fits, and keeps off the patch's edge and out of the sea.
static void take_route(const vxs_fauna *fauna, vxsi_beast *beast, const vxs_patch *patch, const vxs_path *path) {
    uint32_t count = 0;
    vxs_query_use_instance(patch->query, patch->instance);
    for (; count < path->count && count < VXSI_ROUTE_POINTS; count++) {
        const vxs_point point = beast->route[count] = path->points[count];
        if (count && (vxsi_patch_margin(point) < margin || wades(fauna, patch, path->points[count - 1], point)))
            break;
    }
    if (count < 2) {
        suffer_setback(fauna, beast);
        return;
    }
    const double left = plan_distance(vxs_chart_to_planet(&patch->chart, beast->route[count - 1]), beast->home);
    if (beast->is_sent && left < beast->nearest - arrival)
        beast->nearest = left, beast->setbacks = 0;
    else if (beast->is_sent)
        suffer_setback(fauna, beast);
    beast->route_count = count, beast->next = beast->stalled = 0;
}

bool vxsi_errand_work(vxs_fauna *fauna) {
    if (!fauna->errand.search && !begin_next(fauna))
        return false;
    const size_t index = fauna->errand.search ? vxsi_fauna_find(fauna, fauna->errand.id) : fauna->beasts.count;
    vxsi_beast *beast = index < fauna->beasts.count ? &fauna->beasts.items[index] : NULL;
    vxs_patch patch;
    vxs_status status = VXS_CANCELLED;
    // It may have gone, fallen, or had its patch replaced.
    if (beast && vxs_land_get(fauna->land, beast->body.anchor, &patch) == VXS_OK &&
        patch.edition == fauna->errand.edition &&
        memcmp(&beast->body.character, &fauna->errand.from, offsetof(vxs_character, velocity)) == 0) {
        vxs_path path;
        status = vxs_path_resume(fauna->errand.search, fauna->options.budget, &path);
        if (status == VXS_OK || status == VXS_PARTIAL)
            take_route(fauna, beast, &patch, &path);
        else if (status != VXS_IN_PROGRESS)
            suffer_setback(fauna, beast);
    }
    if (status != VXS_IN_PROGRESS)
        vxsi_errand_drop(fauna);
    return status != VXS_NO_MEMORY;
}
