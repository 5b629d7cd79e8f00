// Saving, which is all that the studio writes.
#include "studio/state.h"

#include <string.h>

static bool would_open(studio *self, task *doing) {
    if (doing->kind == KIND_SCENE) {
        vxs_scene_file *scene = draft_open_scene(self, doing);
        const bool is_sound = scene;
        vxs_scene_file_destroy(scene);
        return is_sound;
    }
    vxs_world *grid;
    vxs_catalog *catalog;
    const bool is_sound = draft_open_catalog(self, doing, &grid, &catalog);
    vxs_catalog_destroy(catalog);
    vxs_world_destroy(grid);
    return is_sound;
}

bool save_may_replace(const studio *self, task *doing, const document *old) {
    const char *expected = NULL;
    if (!request_get_text(&doing->asked, "stamp", &expected))
        return false;
    return (strcmp(old->stamp.text, expected) == 0 && vxs_file_get_stamp(self->options.path) == old->file_stamp) ||
           task_fail_with_code(doing, "changed", "the file has changed on disk since it was read");
}

json_t *op_save(studio *self, task *doing) {
    if (doing->kind == KIND_VOLUME)
        return save_volume(self, doing);
    if (doing->kind == KIND_PLANET)
        return save_planet(self, doing);
    if (!would_open(self, doing))
        return NULL;
    const document old = document_read(self->options.path, doing->kind);
    blob_release(old.text);
    if (!save_may_replace(self, doing, &old))
        return NULL;
    if (old.error.status && !old.is_writable)
        return task_fail(doing, &old.error);
    blob *bytes = blob_make(BYTE_ORDER_MARK, old.has_mark ? strlen(BYTE_ORDER_MARK) : 0);
    blob_append(&bytes, doing->text->bytes, doing->text->size);
    vxs_error error;
    const bool is_written = vxs_file_write(self->options.path, bytes->bytes, bytes->size, &error) == VXS_OK;
    if (is_written)
        doing->saved = stamp_of_bytes(bytes);
    blob_release(bytes);
    return is_written ? json_pack("{ss}", "stamp", doing->saved.text) : task_fail(doing, &error);
}
