#include "requests/reply.h"
#include "studio/state.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/// NULL if the item is in the scene's own text.
static json_t *describe_source(vxs_item_source source) {
    return source.file ? json_sprintf("%s, line %u", source.file, source.line) : NULL;
}

static json_t *list_included(const vxs_scene_file *file, vxs_scene_list list, uint32_t count) {
    json_t *items = json_array();
    for (uint32_t index = 0; index < count; index++) {
        const vxs_item_source source = vxs_scene_file_get_source(file, list, index);
        if (!source.file)
            continue;
        json_t *item = json_loads(source.text, 0, NULL);
        json_object_set_new(item, "source", describe_source(source));
        items = reply_append(items, item);
    }
    return items;
}

/// Says which edit or link a note is about.
static void name_item(const vxs_scene_file *file, const vxs_note *note, json_t *described) {
    const vxs_scene *scene = vxs_scene_file_get_scene(file);
    const bool is_edit = note->kind == VXS_NOTE_STALE_EDIT;
    const vxs_item_source source =
        vxs_scene_file_get_source(file, is_edit ? VXS_LIST_EDITS : VXS_LIST_LINKS, note->index);
    const char *name = is_edit ? scene->edits[note->index].name : scene->links[note->index].name;
    json_object_set_new(described, "name",
                        *name         ? json_string(name)
                        : source.file ? describe_source(source)
                                      : json_sprintf("links[%u]", source.entry));
    json_object_set_new(described, source.file ? "source" : "entry",
                        source.file ? describe_source(source) : json_integer(source.entry));
}

static json_t *list_notes(const vxs_scene_file *file, const vxs_bake_report *report) {
    json_t *notes = json_array();
    for (uint32_t index = 0; index < report->note_count; index++) {
        const vxs_note *note = &report->notes[index];
        json_t *described =
            json_pack("{ss so so so sf sI ss}", "kind", reply_note_name(note->kind), "at", reply_point(note->at), "min",
                      reply_point(note->min), "max", reply_point(note->max), "amount", note->amount, "index",
                      (json_int_t)note->index, "name", "");
        if (note->kind == VXS_NOTE_STALE_EDIT || note->kind == VXS_NOTE_LOOSE_LINK)
            name_item(file, note, described);
        notes = reply_append(notes, described);
    }
    return notes;
}

/// The library's messages about a bake name no file.
static bool fail_in_file(const studio *self, task *doing, const char *cause) {
    return request_refuse(&doing->asked, "%s: %s", self->options.path, cause);
}

static bool bake_scene(studio *self, task *doing, result *made, vxs_bake_report *report) {
    const vxs_runtime runtime = task_get_runtime(self, doing);
    vxs_error error;
    made->scene = draft_open_scene(self, doing);
    if (!made->scene)
        return false;
    if (vxs_baker_run(self->baker, vxs_scene_file_get_scene(made->scene), &runtime, &error) != VXS_OK ||
        vxs_baker_save_world(self->baker, &runtime, blob_append, &made->world, &error) != VXS_OK)
        return fail_in_file(self, doing, error.message);
    *report = vxs_baker_get_report(self->baker);
    return true;
}

static bool bake_catalog(studio *self, task *doing, result *made, vxs_bake_report *report) {
    vxs_world *grid;
    vxs_catalog *catalog;
    vxs_error error;
    const bool is_baked = draft_open_catalog(self, doing, &grid, &catalog) &&
                          ((vxs_world_save(grid, NULL, NULL, blob_append, &made->world, &error) == VXS_OK &&
                            vxs_catalog_save(catalog, blob_append, &made->catalog, &error) == VXS_OK) ||
                           fail_in_file(self, doing, error.message));
    if (is_baked) {
        report->world = vxs_world_get_info(grid);
        made->catalog_hash = stamp_of_number(vxs_catalog_get_info(catalog).hash);
    }
    vxs_catalog_destroy(catalog);
    vxs_world_destroy(grid);
    return is_baked;
}

/// It checks the head alone. The page checks each region as it streams it.
static bool read_world(const studio *self, task *doing, result *made, vxs_bake_report *report) {
    made->world = blob_of_file(self->options.path, STUDIO_WORLD_BYTES_MAX);
    if (!made->world)
        return fail_in_file(self, doing, errno == EFBIG ? "the studio opens worlds of up to 1 GiB" : strerror(errno));
    const vxs_stream_source source = {sizeof source, .head = made->world->bytes, .head_size = made->world->size,
                                      .file_size = made->world->size};
    const vxs_stream_options options = {sizeof options, .budget_bytes = STUDIO_WORLD_BYTES_MAX};
    vxs_stream *stream;
    vxs_error error;
    if (vxs_stream_create(&source, &options, NULL, &stream, &error) != VXS_OK)
        return fail_in_file(self, doing, error.message);
    report->world = vxs_world_get_info(vxs_stream_get_world(stream));
    report->regions = report->world.regions;
    vxs_stream_destroy(stream);
    return true;
}

json_t *op_bake(studio *self, task *doing) {
    const int64_t start = clock_now();
    result *made = result_hold(must(calloc(1, sizeof *made)));
    vxs_bake_report report = {0};
    if (!(doing->kind == KIND_WORLD     ? read_world(self, doing, made, &report)
          : doing->kind == KIND_CATALOG ? bake_catalog(self, doing, made, &report)
                                        : bake_scene(self, doing, made, &report))) {
        result_release(made);
        return NULL;
    }
    doing->result = made;
    made->world_hash = stamp_of_number(report.world.hash);
    const vxs_scene_file *file = made->scene;
    const vxs_scene scene = file ? *vxs_scene_file_get_scene(file) : (vxs_scene){0};
    return json_pack(
        "{ss ss* sI so s{so so so} sI sI sf}", "world", made->world_hash.text, "catalog",
        made->catalog ? made->catalog_hash.text : NULL, "size", (json_int_t)made->world->size, "notes",
        list_notes(file, &report), "included", "zones", list_included(file, VXS_LIST_ZONES, scene.zone_count), "edits",
        list_included(file, VXS_LIST_EDITS, scene.edit_count), "links",
        list_included(file, VXS_LIST_LINKS, scene.link_count), "regions", (json_int_t)report.regions, "rasterised",
        (json_int_t)report.rasterised, "milliseconds", (double)(clock_now() - start) / MILLISECOND);
}
