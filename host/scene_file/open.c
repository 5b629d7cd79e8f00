// The public calls of a scene file, and the keys that apply to all of it.
#include "import/words.h"
#include "options.h"
#include "scene_file/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void read_settings(const json_t *json, vxs_scene_file *file) {
    static const char *const fills[] = {"sealed", "unwalked", "nothing", NULL};
    vxs_bake_options *options = &file->options;
    options->frame = options->frame ? options->frame : vxsi_json_frame(json);
    options->region = options->region ? options->region : (uint32_t)vxsi_json_number(json, "region", 0);
    options->cell = options->cell != 0 ? options->cell : vxsi_json_number(json, "cell", 0);
    options->height_step = options->height_step != 0 ? options->height_step : vxsi_json_number(json, "height_step", 0);
    file->base = vxsi_json_number(json, "base", NAN);
    file->scene.fill = vxsi_json_choice(json, "fill", fills);
    const json_t *agent = json_object_get(json, "agent");
    vxs_agent usual = {.size = sizeof usual};
    vxs_agent_get_default(options->frame, &usual);
    file->agent = (vxs_agent){sizeof usual,
                              (uint32_t)vxsi_json_number(agent, "avoid", 0),
                              vxsi_json_number(agent, "radius", usual.radius),
                              vxsi_json_number(agent, "height", usual.height),
                              vxsi_json_number(agent, "climb", usual.climb),
                              vxsi_json_number(agent, "slope", usual.slope),
                              vxsi_json_number(agent, "drop", usual.drop)};
    file->abilities.size = sizeof file->abilities;
    vxs_abilities_get_default(options->frame, &file->abilities);
    file->abilities.jump_height = vxsi_json_number(agent, "jump", file->abilities.jump_height);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const vxs_landmark *)a)->name, ((const vxs_landmark *)b)->name);
}

/// Sorted by name: tools reorder an object's keys, and that must not change the world.
static bool read_points(vxsi_scene_reader *reader, json_t *points) {
    const vxsi_list *marks = &reader->file->landmarks;
    const size_t first = marks->count;
    for (void *at = json_object_iter(points); at; at = json_object_iter_next(points, at))
        if (!vxsi_scene_add_landmark(reader, json_object_iter_key(at), json_object_iter_value(at), false))
            return false;
    if (marks->count > first)
        qsort((vxs_landmark *)marks->items + first, marks->count - first, sizeof(vxs_landmark), compare_names);
    return true;
}

static bool read_flags(vxsi_scene_reader *reader, json_t *flags) {
    vxs_material *materials = reader->file->materials.items;
    for (void *at = json_object_iter(flags); at; at = json_object_iter_next(flags, at)) {
        const json_t *known = json_object_get(reader->material_ids, json_object_iter_key(at));
        if (!known)
            return vxsi_scene_fail(reader, VXS_INVALID,
                                   "flags: nothing in the scene has the material \"%.255s\"; take it out, and 'voxspan "
                                   "info' lists those there are",
                                   json_object_iter_key(at));
        materials[json_integer_value(known)].flags = (uint16_t)json_number_value(json_object_iter_value(at));
    }
    return true;
}

static bool note_source(vxsi_scene_reader *reader, vxs_scene_list list) {
    if (!reader->desk)
        return true;
    vxs_item_source *source = vxsi_scene_append(reader, &reader->file->sources[list], sizeof *source);
    if (!source)
        return false;
    *source = reader->item;
    if (source->file)
        source->text = vxsi_scene_keep_text(reader, "%.*s", (int)strcspn(source->text, "\n"), source->text);
    return !source->file || source->text;
}

static bool read_zone(vxsi_scene_reader *reader, json_t *item) {
    return vxsi_scene_read_zone(reader, item) && note_source(reader, VXS_LIST_ZONES);
}

static bool read_edit(vxsi_scene_reader *reader, json_t *item) {
    return vxsi_scene_read_edit(reader, item) && note_source(reader, VXS_LIST_EDITS);
}

static bool read_link(vxsi_scene_reader *reader, json_t *item) {
    return vxsi_scene_read_link(reader, item) && note_source(reader, VXS_LIST_LINKS);
}

static bool read_scene(vxsi_scene_reader *reader, json_t *json) {
    read_settings(json, reader->file);
    return vxsi_scene_each(reader, json, "rules", vxsi_scene_read_rule) &&
           vxsi_scene_each(reader, json, "zones", read_zone) && vxsi_scene_each(reader, json, "edits", read_edit) &&
           vxsi_scene_each(reader, json, "links", read_link) &&
           vxsi_scene_each(reader, json, "spawns", vxsi_scene_read_spawn) &&
           read_points(reader, json_object_get(json, "points")) &&
           vxsi_scene_each(reader, json, "meshes", vxsi_scene_read_mesh) &&
           vxsi_scene_each(reader, json, "heightmaps", vxsi_scene_read_heightmap) &&
           read_flags(reader, json_object_get(json, "flags"));
}

static bool read_file(vxsi_scene_reader *reader) {
    if (!reader->draft.text && !vxsi_has_extension(reader->path, "json")) {
        read_settings(NULL, reader->file);
        return vxsi_scene_add_model(reader, reader->path);
    }
    json_t *json = vxsi_scene_load(reader, vxs_scene_get_schema());
    const bool is_read = json && read_scene(reader, json);
    json_decref(json);
    return is_read;
}

static void finish(vxs_scene_file *file) {
    file->scene = (vxs_scene){
        .size = sizeof file->scene,
        .fill = file->scene.fill,
        .options = &file->options,
        .geometry = {file->meshes.items, file->materials.items, (uint32_t)file->meshes.count,
                     (uint32_t)file->materials.count},
        .usages = file->usages.items,
        .heightmaps = file->heightmaps.items,
        .zones = file->zones.items,
        .edits = file->edits.items,
        .links = file->links.items,
        .landmarks = file->landmarks.items,
        .heightmap_count = (uint32_t)file->heightmaps.count,
        .zone_count = (uint32_t)file->zones.count,
        .edit_count = (uint32_t)file->edits.count,
        .link_count = (uint32_t)file->links.count,
        .landmark_count = (uint32_t)file->landmarks.count,
        .base = isnan(file->base) ? NULL : &file->base,
        .agent = &file->agent,
        .abilities = &file->abilities,
        .volumes = file->volumes.items,
        .volume_count = (uint32_t)file->volumes.count,
    };
}

static vxs_status open_scene(vxs_desk *desk, vxs_draft draft, const vxs_bake_options *overrides, vxs_scene_file **file,
                             vxs_error *error) {
    *file = NULL;
    vxs_bake_options known = {0};
    if (vxsi_options_take(vxs_bake_options, &known, overrides, draft.path, error))
        return VXS_INVALID;
    if (!(known.scale >= 0))
        return vxsi_fail_file(error, VXS_INVALID, draft.path, "overrides.scale must be 0 or more");
    vxsi_scene_reader reader;
    bool is_read = vxsi_scene_begin(&reader, desk, draft);
    if (is_read) {
        reader.takes_volumes = true;
        reader.scale = known.scale > 0 ? known.scale : 1;
        reader.file->options = known;
        reader.file->options.scale = 0;
        is_read = read_file(&reader);
        finish(reader.file);
    }
    vxsi_scene_end(&reader);
    if (is_read) {
        *file = reader.file;
        return VXS_OK;
    }
    vxs_scene_file_destroy(reader.file);
    if (error)
        *error = reader.error;
    return reader.error.status;
}

vxs_status vxs_scene_file_open(const char *path, const vxs_bake_options *overrides, vxs_scene_file **file,
                               vxs_error *error) {
    return open_scene(NULL, (vxs_draft){.path = path}, overrides, file, error);
}

vxs_status vxs_desk_open_scene(vxs_desk *desk, vxs_draft draft, vxs_scene_file **file, vxs_error *error) {
    return open_scene(desk, draft, NULL, file, error);
}

vxs_item_source vxs_scene_file_get_source(const vxs_scene_file *file, uint32_t list, uint32_t index) {
    return list < VXSI_SCENE_LISTS && index < file->sources[list].count
               ? ((const vxs_item_source *)file->sources[list].items)[index]
               : (vxs_item_source){0};
}

const vxs_scene *vxs_scene_file_get_scene(const vxs_scene_file *file) {
    return &file->scene;
}

void vxs_scene_file_destroy(vxs_scene_file *file) {
    if (!file)
        return;
    for (size_t index = 0; index < file->assets.count; index++)
        vxsi_asset_release(((vxsi_asset **)file->assets.items)[index]);
    for (size_t index = 0; index < file->opened_volumes.count; index++)
        vxs_volume_destroy(((vxs_volume **)file->opened_volumes.items)[index]);
    for (size_t list = 0; list < VXSI_SCENE_LISTS; list++)
        free(file->sources[list].items);
    const vxsi_list lists[] = {file->assets,     file->meshes,  file->usages,        file->materials,
                               file->heightmaps, file->zones,   file->edits,         file->links,
                               file->landmarks,  file->volumes, file->opened_volumes};
    for (size_t index = 0; index < sizeof lists / sizeof *lists; index++)
        free(lists[index].items);
    vxsi_blocks_free(&file->blocks);
    free(file);
}
