#include "export/coarsen.h"
#include "export/skin.h"
#include "message.h"
#include "options.h"
#include "system/glob.h"

#include <math.h>

enum { MOST_LEVEL = 20 };

static vxs_status gather(vxsi_skin *skin, const vxs_volume *volume, const vxs_volume_export_options *options,
                         vxs_error *error) {
    const vxs_remesh_options meshing = {
        .size = sizeof meshing, .style = options->style, .shaded = options->shaded, .faceted = options->faceted};
    if (!options->level)
        return vxsi_skin_gather(skin, volume, &meshing, error);
    vxs_volume *coarse = NULL;
    // Coarsening takes time by the coarse surface, which is at least that of a cube of as many voxels.
    vxs_status status = vxsi_skin_expect(ldexp((double)vxs_volume_get_info(volume).voxels, -3 * (int)options->level),
                                         VXS_MESH_CUBES, error);
    status = status ? status : vxs_volume_create(NULL, &coarse, error);
    status = status ? status : vxsi_volume_coarsen(volume, options->level, options->progress, coarse, error);
    status = status ? status : vxsi_skin_gather(skin, coarse, &meshing, error);
    vxs_volume_destroy(coarse);
    return status;
}

static const char *find_fault(const vxs_volume_export_options *options) {
    if (options->style != VXS_MESH_CUBES && options->style != VXS_MESH_DUAL && options->style != VXS_MESH_MARCHING)
        return "options.style must be VXS_MESH_CUBES, VXS_MESH_DUAL or VXS_MESH_MARCHING";
    if (options->level > MOST_LEVEL)
        return "the level must be from 0 to 20";
    if (!(options->scale >= 1e-6 && options->scale <= 1e6))
        return "the scale must be from 1e-6 to 1e6";
    if (!(fabs(options->origin.x) <= 1e7 && fabs(options->origin.y) <= 1e7 && fabs(options->origin.z) <= 1e7))
        return "the origin must be within 1e7 of 0";
    return NULL;
}

vxs_status vxs_volume_export(const vxs_volume *volume, const char *path, const vxs_volume_export_options *options,
                             vxs_export_info *info, vxs_error *error) {
    vxs_volume_export_options known = {0};
    if (vxsi_options_take(vxs_volume_export_options, &known, options, path, error))
        return VXS_INVALID;
    known.scale = known.scale == 0 ? 1 : known.scale;
    const bool is_obj = vxsi_glob_fits("*.obj", path);
    const char *fault =
        is_obj || vxsi_glob_fits("*.glb", path) ? find_fault(&known) : "the name must end in .obj or .glb";
    if (fault)
        return vxsi_fail_file(error, VXS_INVALID, path, "%s", fault);
    vxsi_skin skin = {.palette = vxs_volume_get_palette(volume),
                      .origin = known.origin,
                      .scale = known.scale * (1 << known.level),
                      .has_colours = !is_obj || known.vertex_colours || known.shaded,
                      .has_normals_apart = is_obj,
                      .progress = known.progress,
                      .name = "volume"};
    vxs_status status = vxsi_skin_check_library(&skin, path, error);
    if (status)
        return status;
    vxs_error cause;
    status = gather(&skin, volume, &known, &cause);
    if (status)
        vxsi_report(error, status, path, "%s", cause.message);
    else
        status = (is_obj ? vxsi_skin_write_obj : vxsi_skin_write_glb)(&skin, path, error);
    if (!status && known.progress.report)
        (void)known.progress.report(known.progress.user, 1);
    if (!status && info)
        *info = (vxs_export_info){skin.vertices.vertices.count, skin.triangle_count};
    vxsi_skin_free(&skin);
    return status;
}
