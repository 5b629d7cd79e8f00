#include "message.h"
#include "system/file.h"

#include <stdlib.h>

vxs_status vxs_instance_read(vxs_instance *instance, const char *path, const vxs_prefab_list *known, vxs_error *error) {
    vxsi_contents contents;
    vxs_status status = vxsi_contents_read(path, SIZE_MAX, &contents, error);
    if (status)
        return status;
    vxs_error cause;
    status = vxs_instance_load(instance, contents.bytes, contents.size, known, &cause);
    free(contents.bytes);
    return status ? vxsi_fail_file(error, status, path, "%s", cause.message) : VXS_OK;
}

vxs_status vxs_instance_write(const vxs_instance *instance, const char *path, const vxs_prefab_list *known,
                              vxs_error *error) {
    vxsi_output output;
    const vxs_status status = vxsi_output_open(&output, path, error);
    if (status)
        return status;
    vxs_error cause;
    return vxsi_output_end(&output, vxs_instance_save(instance, known, vxsi_output_write, &output, &cause), &cause,
                           error);
}
