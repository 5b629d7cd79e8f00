#include "generate/storage.h"
#include "import/dye.h"
#include "options.h"

vxs_status vxs_volume_from_mesh_file(const char *path, const vxs_voxelize_options *options,
                                     const vxs_volume_options *storage, vxs_volume **volume, vxs_lost_colours *lost,
                                     vxs_error *error) {
    *volume = NULL;
    vxs_voxelize_options known = {0};
    vxs_mesh_file *model = NULL;
    vxs_status status = vxsi_options_take(vxs_voxelize_options, &known, options, path, error);
    status = status ? status : vxsi_model_read_dyed(path, &model, error);
    if (status) {
        vxsi_storage_abandon(storage);
        return status;
    }
    known.colour = vxsi_model_colour_at;
    known.user = model;
    vxs_error cause;
    status = vxs_volume_from_geometry(vxs_mesh_file_get_geometry(model), &known, storage, volume, &cause);
    if (lost)
        *lost = model->lost_colours;
    vxs_mesh_file_destroy(model);
    return status ? vxsi_fail_file(error, status, path, "%s", cause.message) : VXS_OK;
}
