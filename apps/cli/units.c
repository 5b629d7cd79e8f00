#include "cli/units.h"

#include "cli/text.h"

#include <math.h>
#include <stdio.h>

/// Where a corner lies along the frame's x and its other axis in plan.
static void find_in_plan(const vxs_mesh *mesh, uint32_t frame, size_t corner, double place[2]) {
    const double *at = mesh->positions64 + 3 * (size_t)mesh->indices[corner];
    for (size_t axis = 0; axis < 2; axis++) {
        const double *row = mesh->transform + axis * (frame == VXS_FRAME_UNREAL ? 4 : 8);
        place[axis] = (row[0] * at[0] + row[1] * at[1] + row[2] * at[2]) / vxs_frame_get_metre(frame);
    }
}

/// Terrain that is really so wide is drawn more finely. A scene file's meshes all have indices and a transform.
void warn_if_vast(const char *path, const vxs_scene *scene) {
    const double vast = 16e6, field = 1000, most_triangles = 1e7; // The first two in square metres.
    const vxs_geometry *geometry = &scene->geometry;
    double area = 0, triangles = 0;
    for (uint32_t index = 0; index < geometry->mesh_count; index++)
        triangles += geometry->meshes[index].triangle_count;
    for (uint32_t index = 0; index < geometry->mesh_count && triangles < most_triangles; index++) {
        for (size_t triangle = 0; triangle < geometry->meshes[index].triangle_count; triangle++) {
            double at[3][2];
            for (size_t corner = 0; corner < 3; corner++)
                find_in_plan(&geometry->meshes[index], scene->options->frame, 3 * triangle + corner, at[corner]);
            area +=
                fabs((at[1][0] - at[0][0]) * (at[2][1] - at[0][1]) - (at[1][1] - at[0][1]) * (at[2][0] - at[0][0])) / 2;
        }
    }
    if (area >= vast && area >= field * triangles && isfinite(area))
        fprintf(stderr,
                "voxspan: warning: %s covers %.0f square km. If it is modelled in centimetres, add --scale 0.01.\n",
                path, area / 1e6);
}

/// Read as metres, even one room in centimetres is as tall as a skyscraper, and its triangles as large as fields.
/// Real terrain of that height is drawn more finely.
void warn_if_tall(const char *path, const vxs_bake_report *report) {
    const vxs_world_info *info = &report->world;
    const vxs_point min = vxs_point_convert(info->min, info->frame, VXS_FRAME_GLTF),
                    max = vxs_point_convert(info->max, info->frame, VXS_FRAME_GLTF);
    const double room = 200, field = 100, cell = info->cell / vxs_frame_get_metre(info->frame);
    if (max.y - min.y >= room && fmax(fabs(max.x - min.x), max.z - min.z) >= room &&
        (double)info->columns * cell * cell >= field * (double)report->triangles)
        fprintf(stderr, "voxspan: warning: %s measures %s. If it is modelled in centimetres, add --scale 0.01.\n", path,
                phrase_extent(info).text);
}
