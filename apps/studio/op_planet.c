// The requests of a page that visits planets. The page generates them, so only what decides them crosses the socket.
#include "studio/state.h"

#include <inttypes.h>

static vxs_status pack_planet(const char *path, json_t *reply, vxs_error *error) {
    vxs_planet *planet = NULL;
    blob *file = NULL;
    vxs_status status = vxs_planet_open(path, &planet, error);
    if (status == VXS_OK)
        status = vxs_planet_save(planet, blob_append, &file, error);
    if (status == VXS_OK)
        json_object_set_new(reply, "planet", base64_of(file->bytes, file->size));
    blob_release(file);
    vxs_planet_destroy(planet);
    return status;
}

static vxs_status pack_system(const char *path, json_t *reply, vxs_error *error) {
    vxs_system system = {.size = sizeof system};
    const vxs_status status = vxs_system_read(path, &system, error);
    if (status == VXS_OK)
        json_object_set_new(reply, "system", base64_of(&system, sizeof system));
    return status;
}

/// An artist's JSON is never written over.
static bool is_savable(const char *path) {
    return vxs_planet_file_get_kind(path) == VXS_PLANET_FILE_SAVED;
}

json_t *read_planet(const studio *self, const document *file, vxs_error *error) {
    const char *path = self->options.path;
    json_t *reply =
        must(json_pack("{so sb}", "seed", json_sprintf("%" PRIu64, self->options.seed), "savable", is_savable(path)));
    if (!file->file_stamp)
        return reply;
    const bool is_system = vxs_planet_file_get_kind(path) == VXS_PLANET_FILE_SYSTEM;
    if ((is_system ? pack_system : pack_planet)(path, reply, error) == VXS_OK)
        return reply;
    json_decref(reply);
    return NULL;
}

static json_t *save_over(studio *self, task *doing, const blob *file) {
    const char *path = self->options.path;
    const document old = document_read(path, KIND_PLANET);
    if (!save_may_replace(self, doing, &old))
        return NULL;
    if (!is_savable(path))
        return task_fail_with_code(doing, NULL, "only a .vxp is saved to; download the planet, and open that");
    if (!old.is_writable)
        return task_fail_with_code(doing, NULL, "the file is read-only");
    vxs_error error;
    if (vxs_file_write(path, file->bytes, file->size, &error) != VXS_OK)
        return task_fail(doing, &error);
    doing->saved = stamp_of_bytes(file);
    return json_pack("{ss}", "stamp", doing->saved.text);
}

json_t *save_planet(studio *self, task *doing) {
    blob *file = base64_take(doing, "planet");
    if (!file)
        return NULL;
    vxs_planet *planet = NULL;
    vxs_error error;
    json_t *reply = vxs_planet_load(file->bytes, file->size, NULL, &planet, &error) == VXS_OK
                        ? save_over(self, doing, file)
                        : task_fail(doing, &error);
    vxs_planet_destroy(planet);
    blob_release(file);
    return reply;
}
