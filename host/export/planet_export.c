#include "export/skin.h"
#include "message.h"
#include "options.h"
#include "system/glob.h"

#include <string.h>

// Tracts can be counted before they are made. So many of the roughest generated ground fill a skin.
enum { MOST_TRACTS = 12288 };

static void mix_palettes(const vxs_planet_def *def, vxs_palette *colours, vxs_palette *accents) {
    for (uint32_t index = 0; index < def->ground_count; index++) {
        const vxs_ground *ground = &def->grounds[index];
        vxs_swatch *swatch = &colours->swatches[index + 1];
        *swatch = (vxs_swatch){.rgba = {ground->colour[0], ground->colour[1], ground->colour[2], 255},
                               .roughness = 1,
                               .emission = (float)ground->emission};
        _Static_assert(sizeof ground->name <= sizeof swatch->name, "a swatch holds a ground's name");
        memcpy(swatch->name, ground->name, sizeof ground->name);
        memcpy(accents->swatches[index + 1].rgba, ground->accent, sizeof ground->accent);
    }
}

static vxsi_skin_vertex corner_of(const vxs_tract *tract, uint32_t index) {
    const vxs_ground_vertex *from = &tract->vertices[tract->indices[index]];
    const double metre = VXS_PLANET_METRE;
    return (vxsi_skin_vertex){{from->position[0] / metre, from->position[1] / metre, from->position[2] / metre},
                              {from->normal[0], from->normal[1], from->normal[2]},
                              from->light,
                              {from->materials[0], from->materials[1]},
                              from->blend,
                              from->tint};
}

static bool add_tract(void *user, const vxs_tract *tract) {
    vxsi_skin *skin = user;
    for (uint32_t first = 0; !skin->status && first < tract->index_count; first += 3)
        vxsi_skin_add(skin, (vxsi_skin_vertex[]){corner_of(tract, first), corner_of(tract, first + 1),
                                                 corner_of(tract, first + 2)});
    return !skin->status;
}

vxs_status vxs_planet_export(const vxs_planet *planet, vxs_point viewer, const char *path,
                             const vxs_planet_export_options *options, const vxs_runtime *runtime,
                             vxs_export_info *info, vxs_error *error) {
    vxs_planet_export_options known = {0};
    if (vxsi_options_take(vxs_planet_export_options, &known, options, path, error))
        return VXS_INVALID;
    const bool is_obj = vxsi_glob_fits("*.obj", path);
    if (!is_obj && !vxsi_glob_fits("*.glb", path))
        return vxsi_fail_file(error, VXS_INVALID, path, "the name must end in .obj or .glb");
    vxs_palette colours = {0}, accents = {0};
    mix_palettes(vxs_planet_get_def(planet), &colours, &accents);
    vxsi_skin skin = {.palette = &colours,
                      .scale = 1,
                      .has_colours = !is_obj || known.vertex_colours,
                      .has_normals_apart = is_obj,
                      .name = "planet",
                      .accents = &accents,
                      .focus = (const double[]){viewer.x, viewer.y, viewer.z}};
    vxs_status status = vxsi_skin_check_library(&skin, path, error);
    if (status)
        return status;
    const vxs_planet_mesh_options meshing = {.size = sizeof meshing, .detail = known.detail, .tracts_max = MOST_TRACTS};
    vxs_error cause;
    status = vxs_planet_mesh(planet, viewer, &meshing, runtime, add_tract, &skin, &cause);
    if (skin.status)
        status = vxsi_fail_file(error, skin.status, path, "%s",
                                skin.status == VXS_TOO_LARGE ? "the mesh has too many triangles; choose less detail"
                                                             : "out of memory");
    else if (status)
        vxsi_report(error, status, path, "%s", cause.message);
    else
        status = (is_obj ? vxsi_skin_write_obj : vxsi_skin_write_glb)(&skin, path, error);
    if (!status && info)
        *info = (vxs_export_info){skin.vertices.vertices.count, skin.triangle_count};
    vxsi_skin_free(&skin);
    return status;
}
