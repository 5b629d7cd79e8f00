#include "requests/reply.h"

#include "voxspan/building.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *reply_layer_name(uint32_t layer) {
    return layer == VXS_LAYER_WATER ? "water" : layer == VXS_LAYER_AIR_WALL ? "air_wall" : "ground";
}

const char *reply_rule_name(uint32_t rule) {
    return rule == VXS_RULE_SUPPORT    ? "support"
           : rule == VXS_RULE_OWNERS   ? "owners"
           : rule == VXS_RULE_OWN_PLOT ? "own_plot"
                                       : NULL;
}

uint32_t reply_find_rule(const char *name) {
    for (uint32_t rule = 1; name && reply_rule_name(rule); rule <<= 1)
        if (strcmp(name, reply_rule_name(rule)) == 0)
            return rule;
    return 0;
}

bool reply_find_medium(const char *name, uint32_t *medium) {
    static const char *const names[] = {
        [VXS_MEDIUM_AIR] = "air", [VXS_MEDIUM_WATER] = "water", [VXS_MEDIUM_BOTH] = "both"};
    for (*medium = 0; *medium < sizeof names / sizeof *names; ++*medium)
        if (strcmp(name, names[*medium]) == 0)
            return true;
    return false;
}

json_t *reply_id(vxs_object object) {
    return json_integer((json_int_t)((uint64_t)object.generation << REPLY_SLOT_BITS | object.slot));
}

json_t *reply_point(vxs_point point) {
    // Adding zero turns -0 into 0.
    return json_pack("[fff]", point.x + 0.0, point.y + 0.0, point.z + 0.0);
}

json_t *reply_append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *reply_points(const vxs_point *points, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t index = 0; index < count; index++)
        list = reply_append(list, reply_point(points[index]));
    return list;
}

const char *reply_leg_name(uint32_t kind) {
    static const char *const names[] = {"walk", "drop", "jump", "link", "swim"};
    return names[kind];
}

json_t *reply_path(vxs_status status, const vxs_path *path) {
    const char *name = status == VXS_OK ? "complete" : status == VXS_PARTIAL ? "partial" : "unreachable";
    json_t *legs = json_array(), *links = json_array();
    for (uint32_t index = 0; index + 1 < path->count; index++) {
        const vxs_leg *leg = &path->legs[index];
        legs = reply_append(legs, json_string(reply_leg_name(leg->kind)));
        if (leg->link)
            links = reply_append(links, json_pack("{si ss}", "segment", (int)index, "name", leg->link));
    }
    return json_pack("{ss so sf so so ss*}", "status", name, "points", reply_points(path->points, path->count),
                     "length", path->length, "legs", legs, "links", links, "reason", path->reason);
}

json_t *reply_flight(vxs_status status, const vxs_flight *flight) {
    return json_pack("{ss so sf ss*}", "status", status == VXS_OK ? "complete" : "unreachable", "points",
                     reply_points(flight->points, flight->count), "length", flight->length, "reason", flight->reason);
}

const char *reply_note_name(uint32_t kind) {
    static const char *const names[] = {"closed_opening", "steep_stairs", "stale_edit", "loose_link", "filled"};
    return names[kind];
}

const char *reply_origin_name(uint32_t kind) {
    static const char *const names[] = {"mesh", "heightmap", "edit", "volume"};
    return names[kind];
}

const char *reply_origin_label(const vxs_scene *scene, const vxs_origin *origin) {
    const char *name = origin->kind == VXS_ORIGIN_MESH     ? scene->geometry.meshes[origin->index].name
                       : origin->kind == VXS_ORIGIN_EDIT   ? scene->edits[origin->index].name
                       : origin->kind == VXS_ORIGIN_VOLUME ? scene->volumes[origin->index].name
                                                           : scene->heightmaps[origin->index].name;
    return name ? name : "(unnamed)";
}

json_t *reply_origins(const vxs_scene *scene, const vxs_origin *origins, uint32_t count) {
    json_t *list = json_array();
    for (const vxs_origin *origin = origins; origin < origins + count; origin++)
        list = reply_append(list,
                            json_pack("{ss ss sf sf}", "kind", reply_origin_name(origin->kind), "name",
                                      reply_origin_label(scene, origin), "bottom", origin->bottom, "top", origin->top));
    return list;
}

char *reply_format(const json_t *reply, const json_t *tag) {
    // Fifteen digits print 0.35 as 0.35, and still tell any two positions of the grid apart. A tag keeps all its own.
    char *line = json_dumps(reply, JSON_REAL_PRECISION(15));
    if (!line || !tag)
        return line;
    char *echo = json_dumps(tag, JSON_ENCODE_ANY);
    size_t size = strlen(line) + (echo ? strlen(echo) : 0) + sizeof ", \"tag\": ";
    char *tagged = echo ? malloc(size) : NULL;
    if (tagged)
        snprintf(tagged, size, "%.*s, \"tag\": %s}", (int)strlen(line) - 1, line, echo);
    free(echo);
    free(line);
    return tagged;
}
