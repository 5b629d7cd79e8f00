/// Systems, descriptions, planets and their meshes on disk. See docs/planets.md.
#ifndef VOXSPAN_HOST_PLANET_FILE_H
#define VOXSPAN_HOST_PLANET_FILE_H

#include "voxspan/host/volume_file.h"
#include "voxspan/planet.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum vxs_planet_file_kind {
    VXS_PLANET_FILE_NONE = 0,
    VXS_PLANET_FILE_SYSTEM = 1,      ///< JSON with the "kind" of "system".
    VXS_PLANET_FILE_DESCRIPTION = 2, ///< JSON with the "kind" of "planet".
    VXS_PLANET_FILE_SAVED = 3,       ///< What `vxs_planet_save` writes.
} vxs_planet_file_kind;

/// A `vxs_planet_file_kind`. It looks no further than it must, so the file may yet be broken. A name that ends in .vxp
/// is always that of a saved planet.
VXS_API uint32_t vxs_planet_file_get_kind(const char *path);

/// These read and check JSON; see docs/cli.md. A key that is left out is as the generator has it for that seed and
/// style. A message names the line and the key. Set the `size` of `system` or `def` first.
VXS_API vxs_status vxs_system_read(const char *path, vxs_system *system, vxs_error *error);
VXS_API vxs_status vxs_planet_def_read(const char *path, vxs_planet_def *def, vxs_error *error);

/// These check a value and write it, as atomically as `vxs_world_write`, so that it reads back exactly. A NULL `path`
/// is standard output.
VXS_API vxs_status vxs_system_write(const vxs_system *system, const char *path, vxs_error *error);
VXS_API vxs_status vxs_planet_def_write(const vxs_planet_def *def, const char *path, vxs_error *error);

/// Opens a saved planet, or makes one from a description's file.
VXS_API vxs_status vxs_planet_open(const char *path, vxs_planet **planet, vxs_error *error);

/// `vxs_planet_save` to a file, as atomically as `vxs_world_write`.
VXS_API vxs_status vxs_planet_write(const vxs_planet *planet, const char *path, vxs_error *error);

/// Zero means the default.
typedef struct vxs_planet_export_options {
    uint32_t size;           ///< sizeof(vxs_planet_export_options)
    uint32_t vertex_colours; ///< Not 0: an OBJ has its colours on its vertices, and no MTL file. A GLB always has.
    double detail;           ///< As in `vxs_planet_mesh_options`.
} vxs_planet_export_options;

/// Writes the ground of `vxs_planet_mesh` as one closed mesh, atomically, to a name that ends in .obj or .glb.
/// VXS_TOO_LARGE past 12,288 tracts or 2^25 triangles. Its .mtl is as in `vxs_volume_export`. `options` and `info` may
/// be NULL.
VXS_API vxs_status vxs_planet_export(const vxs_planet *planet, vxs_point viewer, const char *path,
                                     const vxs_planet_export_options *options, const vxs_runtime *runtime,
                                     vxs_export_info *info, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
