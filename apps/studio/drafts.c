// Opening a page's text as if it lay in the file.
#include "studio/state.h"

#include <string.h>

static vxs_draft sit_down(studio *self, const task *doing) {
    pthread_mutex_lock(&self->desk_lock);
    return (vxs_draft){self->options.path, doing->text->bytes, doing->text->size};
}

static void stand_up(studio *self, task *doing) {
    watch_list *named = &doing->named;
    for (vxs_stamped_file file; (file = vxs_desk_get_file(self->desk, (uint32_t)named->count)).path;) {
        named->files = grow(named->files, &named->capacity, named->count + 1, sizeof *named->files);
        named->files[named->count++] = (named_file){must(strdup(file.path)), file.stamp};
    }
    pthread_mutex_unlock(&self->desk_lock);
}

vxs_scene_file *draft_open_scene(studio *self, task *doing) {
    vxs_scene_file *opened;
    vxs_error error;
    if (vxs_desk_open_scene(self->desk, sit_down(self, doing), &opened, &error) != VXS_OK)
        task_fail(doing, &error);
    stand_up(self, doing);
    return opened;
}

/// The page then edits in the very numbers that the text has.
static uint32_t peek_frame(const blob *text) {
    json_t *json = json_loadb(text->bytes, text->size, 0, NULL);
    const char *name = json_string_value(json_object_get(json, "frame"));
    const uint32_t frame = !name                         ? VXS_FRAME_GLTF
                           : strcmp(name, "unity") == 0  ? VXS_FRAME_UNITY
                           : strcmp(name, "unreal") == 0 ? VXS_FRAME_UNREAL
                                                         : VXS_FRAME_GLTF;
    json_decref(json);
    return frame;
}

bool draft_open_catalog(studio *self, task *doing, vxs_world **grid, vxs_catalog **catalog) {
    const uint32_t frame = peek_frame(doing->text);
    const double metre = vxs_frame_get_metre(frame);
    const vxs_bake_options options = {sizeof options, .cell = self->options.cell * metre,
                                      .height_step = self->options.height_step * metre, .frame = frame};
    const vxs_runtime runtime = task_get_runtime(self, doing);
    vxs_error error;
    *catalog = NULL;
    if (vxs_world_bake(&(vxs_geometry){0}, &options, NULL, grid, &error) != VXS_OK)
        return task_fail(doing, &error);
    const vxs_status status =
        vxs_desk_open_catalog(self->desk, sit_down(self, doing), *grid, &runtime, catalog, &error);
    stand_up(self, doing);
    return status == VXS_OK || task_fail(doing, &error);
}
