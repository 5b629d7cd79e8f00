// The parts of a scene that are not meshes.
#include "scene_file/reader.h"

#include <stdlib.h>
#include <string.h>

static double *keep_numbers(vxsi_scene_reader *reader, size_t count) {
    return vxsi_scene_checked(reader, vxsi_blocks_add(&reader->file->blocks, count, sizeof(double)));
}

static const char *keep_name(vxsi_scene_reader *reader, const char *name) {
    return vxsi_scene_keep_text(reader, "%s", name ? name : "");
}

bool vxsi_scene_read_heightmap(vxsi_scene_reader *reader, json_t *item) {
    const double metre = vxs_frame_get_metre(reader->file->options.frame);
    vxs_heightmap *map = vxsi_scene_append(reader, &reader->file->heightmaps, sizeof *map);
    if (!map)
        return false;
    *map = (vxs_heightmap){.name = keep_name(reader, vxsi_json_text(item, "file")),
                           .spacing = {metre, metre},
                           .hole = (uint16_t)vxsi_json_number(item, "hole", 0),
                           .has_holes = json_object_get(item, "hole")};
    double size[2] = {0};
    vxsi_json_numbers(json_object_get(item, "origin"), map->origin, 2);
    vxsi_json_numbers(json_object_get(item, "spacing"), map->spacing, 2);
    vxsi_json_numbers(json_object_get(item, "heights"), map->heights, 2);
    vxsi_json_numbers(json_object_get(item, "size"), size, 2);
    const vxs_heightmap_options options = {sizeof options, (uint32_t)size[0], (uint32_t)size[1],
                                           json_is_true(json_object_get(item, "big_endian")),
                                           json_is_true(json_object_get(item, "flip"))};
    char *path = map->name ? vxsi_scene_resolve(reader, map->name) : NULL;
    const bool is_read = path && vxsi_scene_fetch_heightmap(reader, path, &options, map);
    free(path);
    return is_read && vxsi_scene_material(reader, vxsi_json_text(item, "material"), &map->material);
}

bool vxsi_scene_add_landmark(vxsi_scene_reader *reader, const char *name, const json_t *at, bool is_spawn) {
    vxs_landmark *mark = vxsi_scene_append(reader, &reader->file->landmarks, sizeof *mark);
    if (mark)
        *mark = (vxs_landmark){keep_name(reader, name), vxsi_json_point(at), is_spawn};
    return mark && mark->name;
}

bool vxsi_scene_read_spawn(vxsi_scene_reader *reader, json_t *item) {
    return vxsi_scene_add_landmark(reader, vxsi_json_text(item, "name"),
                                   json_is_array(item) ? item : json_object_get(item, "at"), true);
}

static bool read_zone_data(vxsi_scene_reader *reader, const json_t *data, vxs_zone *zone) {
    if (!data)
        return true;
    char *text = vxsi_scene_checked(
        reader, json_dumps(data, JSON_ENCODE_ANY | JSON_COMPACT | JSON_SORT_KEYS | JSON_REAL_PRECISION(15)));
    zone->data = (uint64_t)json_integer_value(data);
    zone->text = text ? keep_name(reader, text) : NULL;
    free(text);
    return zone->text;
}

bool vxsi_scene_read_zone(vxsi_scene_reader *reader, json_t *item) {
    const json_t *polygon = json_object_get(item, "polygon"), *cells = json_object_get(item, "cells");
    const json_t *heights = json_object_get(item, "heights");
    if (!polygon && !cells)
        return vxsi_scene_fail(reader, VXS_INVALID, "add the key \"polygon\" or \"cells\"");
    const size_t corners = json_array_size(polygon), patches = json_array_size(cells);
    vxs_zone_def *def = vxsi_scene_append(reader, &reader->file->zones, sizeof *def);
    double *numbers = keep_numbers(reader, 2 + 2 * corners + 4 * patches);
    if (!def || !numbers)
        return false;
    *def = (vxs_zone_def){{.name = keep_name(reader, vxsi_json_text(item, "name"))},
                          numbers + 2,
                          numbers + 2 + 2 * corners,
                          heights ? numbers : NULL,
                          (uint32_t)corners,
                          (uint32_t)patches};
    vxsi_json_numbers(heights, numbers, 2);
    for (size_t index = 0; index < corners; index++)
        vxsi_json_numbers(json_array_get(polygon, index), numbers + 2 + 2 * index, 2);
    for (size_t index = 0; index < patches; index++) {
        const json_t *patch = json_array_get(cells, index);
        double *box = numbers + 2 + 2 * corners + 4 * index;
        if (json_array_size(patch) == 3)
            return vxsi_scene_fail(
                reader, VXS_INVALID,
                "cells[%zu] has three numbers; give a point in plan, or two corners, without heights", index);
        vxsi_json_numbers(patch, box + 2, 2);
        vxsi_json_numbers(patch, box, 4);
    }
    return def->zone.name && read_zone_data(reader, json_object_get(item, "data"), &def->zone);
}

static const char *find_edit_fault(const json_t *item, uint32_t op) {
    const bool has_material = json_object_get(item, "material"), has_amount = json_object_get(item, "amount");
    if (has_amount != (op == VXS_HAND_RAISE))
        return has_amount ? "only \"raise\" takes an \"amount\"" : "add the key \"amount\": how far to raise";
    if (op == VXS_HAND_REPAINT && !has_material)
        return "add the key \"material\": what to repaint with";
    if (op == VXS_HAND_RAISE && vxsi_json_layer(item) > VXS_LAYER_GROUND)
        return "only ground can be raised; take out the \"layer\"";
    return has_material && (op == VXS_HAND_CARVE || op == VXS_HAND_RAISE)
               ? "only \"add\" and \"repaint\" take a \"material\""
               : NULL;
}

/// Its name says where it is written, for the warnings.
bool vxsi_scene_read_edit(vxsi_scene_reader *reader, json_t *item) {
    static const char *const ops[] = {"add", "carve", "raise", "repaint", NULL};
    const uint32_t op = vxsi_json_choice(item, "op", ops);
    const char *fault = find_edit_fault(item, op), *name = vxsi_json_text(item, "name"),
               *slash = strrchr(reader->source, '/');
    if (fault)
        return vxsi_scene_fail(reader, VXS_INVALID, "%s", fault);
    vxs_hand_edit *edit = vxsi_scene_append(reader, &reader->file->edits, sizeof *edit);
    if (!edit)
        return false;
    *edit = (vxs_hand_edit){op,
                            vxsi_json_layer(item),
                            vxsi_json_point(json_object_get(item, "min")),
                            vxsi_json_point(json_object_get(item, "max")),
                            vxsi_json_number(item, "amount", 0),
                            0,
                            vxsi_scene_keep_text(reader, "%s%s%s, %s", name ? name : "", name ? " in " : "",
                                                 slash ? slash + 1 : reader->source, reader->place)};
    return edit->name && (op == VXS_HAND_CARVE || op == VXS_HAND_RAISE ||
                          vxsi_scene_material(reader, vxsi_json_text(item, "material"), &edit->material));
}

bool vxsi_scene_read_link(vxsi_scene_reader *reader, json_t *item) {
    vxs_link *link = vxsi_scene_append(reader, &reader->file->links, sizeof *link);
    if (link)
        *link =
            (vxs_link){keep_name(reader, vxsi_json_text(item, "name")), vxsi_json_point(json_object_get(item, "from")),
                       vxsi_json_point(json_object_get(item, "to")), json_is_true(json_object_get(item, "both_ways"))};
    return link && link->name;
}
