// The requests of a page that sculpts. Volumes cross the socket as their own files, in base 64.
#include "studio/state.h"
#include "voxspan/host.h"

#include <string.h>
#include <strings.h>

enum { VOX_VOXEL_BYTES = 4 };

/// Takes the volume. NULL if it fails.
static json_t *pack_volume(vxs_volume *volume, vxs_error *error) {
    blob *file = NULL;
    bool is_packed = vxs_volume_save(volume, blob_append, &file, error) == VXS_OK;
    vxs_volume_destroy(volume);
    if (is_packed && file->size > STUDIO_VOLUME_BYTES_MAX)
        is_packed =
            fail_with(error, "the studio takes volumes of up to %d MiB as a .vxv", STUDIO_VOLUME_BYTES_MAX >> 20);
    json_t *reply = is_packed ? must(json_pack("{so}", "volume", base64_of(file->bytes, file->size))) : NULL;
    blob_release(file);
    return reply;
}

/// NULL once it has refused the request.
static vxs_volume *take_volume(task *doing) {
    blob *file = base64_take(doing, "volume");
    vxs_volume *volume = NULL;
    vxs_error error;
    if (file && vxs_volume_load(file->bytes, file->size, NULL, &volume, &error) != VXS_OK)
        task_fail(doing, &error);
    blob_release(file);
    return volume;
}

/// A missing file is an empty volume.
static vxs_status open_file(const char *path, const document *file, vxs_volume **volume, vxs_vox_info *info,
                            vxs_error *error) {
    *volume = NULL;
    *error = file->error;
    if (file->error.status)
        return file->error.status;
    const vxs_vox_options options = {sizeof options, .transparent = 1};
    return file->file_stamp ? vxs_volume_open(path, &options, volume, info, error)
                            : vxs_volume_create(NULL, volume, error);
}

json_t *read_volume(const studio *self, const document *file, vxs_error *error) {
    vxs_volume *volume;
    return open_file(self->options.path, file, &volume, NULL, error) == VXS_OK ? pack_volume(volume, error) : NULL;
}

json_t *op_text(studio *self, task *doing) {
    (void)self;
    request *asked = &doing->asked;
    const char *text = NULL;
    uint64_t height = 0, depth = 0, material = 0;
    if (!request_require(asked, "text") || !request_get_text(asked, "text", &text) ||
        !request_get_whole(asked, "height", UINT32_MAX, &height) ||
        !request_get_whole(asked, "depth", UINT32_MAX, &depth) ||
        !request_get_whole(asked, "material", UINT8_MAX, &material))
        return NULL;
    const vxs_text_options options = {sizeof options, .height = (uint32_t)height, .depth = (uint32_t)depth,
                                      .material = (uint32_t)material};
    vxs_volume *letters;
    vxs_error error;
    json_t *reply =
        vxs_volume_from_text(text, &options, NULL, &letters, &error) == VXS_OK ? pack_volume(letters, &error) : NULL;
    return reply ? reply : task_fail(doing, &error);
}

static bool names_vox(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ".vox") == 0;
}

/// What the file has and the volume has not, and what the file could not hold.
static uint32_t find_losses(const char *path, const document *old, const vxs_volume *volume) {
    vxs_volume *before;
    vxs_vox_info info = {0};
    vxs_error error;
    const uint32_t own = open_file(path, old, &before, &info, &error) == VXS_OK ? info.losses : 0;
    vxs_volume_destroy(before);
    return own | (names_vox(path) ? vxs_vox_get_losses(volume) : 0);
}

/// The stamp is that of the bytes written: the file may already be another program's again.
static vxs_status write_volume(const char *path, const vxs_volume *volume, stamp *written, vxs_error *error) {
    if (names_vox(path) && vxs_volume_get_info(volume).voxels > DOCUMENT_HASHED_BYTES_MAX / VOX_VOXEL_BYTES) {
        // Too large to hold, and to be known by its bytes.
        const vxs_status status = vxs_volume_write(volume, path, error);
        *written = document_read(path, KIND_VOLUME).stamp;
        return status;
    }
    blob *file = NULL;
    vxs_status status = names_vox(path) ? vxs_vox_save(&volume, 1, NULL, blob_append, &file, error)
                                        : vxs_volume_save(volume, blob_append, &file, error);
    if (status == VXS_OK)
        status = vxs_file_write(path, file->bytes, file->size, error);
    if (status == VXS_OK)
        *written = stamp_of_bytes(file);
    blob_release(file);
    return status;
}

static json_t *save_over(studio *self, task *doing, const vxs_volume *volume) {
    const char *path = self->options.path;
    uint64_t accepted = 0;
    if (!request_get_whole(&doing->asked, "accepted", UINT32_MAX, &accepted))
        return NULL;
    const document old = document_read(path, KIND_VOLUME);
    const uint32_t losses = find_losses(path, &old, volume);
    if (!save_may_replace(self, doing, &old))
        return NULL;
    if (!old.is_writable)
        return task_fail_with_code(doing, NULL, "the file is read-only");
    if (losses & ~accepted)
        return json_pack("{si}", "losses", (int)losses);
    stamp written;
    vxs_error error;
    if (write_volume(path, volume, &written, &error) != VXS_OK)
        return task_fail(doing, &error);
    doing->saved = written;
    return json_pack("{ss}", "stamp", written.text);
}

json_t *save_volume(studio *self, task *doing) {
    vxs_volume *volume = take_volume(doing);
    json_t *reply = volume ? save_over(self, doing, volume) : NULL;
    vxs_volume_destroy(volume);
    return reply;
}
