#include "generate/storage.h"
#include "message.h"
#include "options.h"
#include "system/file.h"
#include "system/glob.h"

#include <stdlib.h>
#include <string.h>

bool vxs_file_is_volume(const char *path) {
    return vxsi_glob_fits("*.vox", path) || vxsi_glob_fits("*.vxv", path);
}

static vxs_status load_own(vxsi_contents contents, const vxs_vox_options *options, vxs_volume **volume,
                           vxs_vox_info *info, vxs_error *error) {
    const vxs_status status = vxs_volume_load(contents.bytes, contents.size, options->storage, volume, error);
    if (status)
        return status;
    if (options->frame) {
        vxs_volume_destroy(*volume);
        *volume = NULL;
        return vxsi_fail_file(error, VXS_INVALID, NULL, "there is no frame %u: the last is 0", options->frame);
    }
    if (info)
        *info = (vxs_vox_info){.frames = 1, .models = 1};
    return VXS_OK;
}

vxs_status vxs_volume_open(const char *path, const vxs_vox_options *options, vxs_volume **volume, vxs_vox_info *info,
                           vxs_error *error) {
    *volume = NULL;
    vxs_vox_options known = {0};
    if (vxsi_options_take(vxs_vox_options, &known, options, path, error))
        return VXS_INVALID;
    vxsi_contents contents;
    vxs_status status = vxsi_contents_read(path, SIZE_MAX, &contents, error);
    if (status) {
        vxsi_storage_abandon(known.storage);
        return status;
    }
    vxs_error cause;
    const bool is_vox = !strncmp(contents.bytes, "VOX ", 4) || vxsi_glob_fits("*.vox", path);
    status = is_vox ? vxs_vox_load(contents.bytes, contents.size, &known, volume, info, &cause)
                    : load_own(contents, &known, volume, info, &cause);
    free(contents.bytes);
    return status ? vxsi_fail_file(error, status, path, "%s", cause.message) : VXS_OK;
}

vxs_status vxs_volume_write(const vxs_volume *volume, const char *path, vxs_error *error) {
    vxsi_output output;
    vxs_status status = vxsi_output_open(&output, path, error);
    if (status)
        return status;
    vxs_error cause;
    status = vxsi_glob_fits("*.vox", path) ? vxs_vox_save(&volume, 1, NULL, vxsi_output_write, &output, &cause)
                                           : vxs_volume_save(volume, vxsi_output_write, &output, &cause);
    return vxsi_output_end(&output, status, &cause, error);
}
