#include "message.h"
#include "system/file.h"

#include <stdlib.h>

vxs_status vxs_world_open(const char *path, const vxs_runtime *runtime, vxs_world **world, vxs_error *error) {
    *world = NULL;
    vxsi_contents contents;
    vxs_status status = vxsi_contents_read(path, SIZE_MAX, &contents, error);
    if (status)
        return status;
    vxs_error cause;
    status = vxs_world_load(contents.bytes, contents.size, runtime, world, &cause);
    free(contents.bytes);
    return status ? vxsi_fail_file(error, status, path, "%s", cause.message) : VXS_OK;
}

vxs_status vxs_world_write(const vxs_world *world, const char *path, const vxs_save_options *options,
                           const vxs_runtime *runtime, vxs_error *error) {
    vxsi_output output;
    vxs_status status = vxsi_output_open(&output, path, error);
    if (status)
        return status;
    vxs_error cause;
    status = vxs_world_save(world, options, runtime, vxsi_output_write, &output, &cause);
    if (!status || output.failure) // The output knows best why a write failed.
        return vxsi_output_commit(&output, error);
    vxsi_output_discard(&output);
    return vxsi_fail_file(error, status, path, "%s", cause.message);
}
