/// Volumes and their meshes on disk. See docs/vox.md.
#ifndef VOXSPAN_HOST_VOLUME_FILE_H
#define VOXSPAN_HOST_VOLUME_FILE_H

#include "voxspan/remesh.h"
#include "voxspan/vox.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Whether a name ends in .vox or .vxv, in any letter case.
VXS_API bool vxs_file_is_volume(const char *path);

/// Reads a .vox, known by its name or its start, or else a volume's own file; see `vxs_vox_load` and `vxs_volume_load`.
/// The second kind has one frame, and keeps its transparency. `options` and `info` may be NULL.
VXS_API vxs_status vxs_volume_open(const char *path, const vxs_vox_options *options, vxs_volume **volume,
                                   vxs_vox_info *info, vxs_error *error);

/// Writes a .vox if the name ends so, and else the volume's own file, .vxv. After a failure or a crash, `path` is as
/// it was.
VXS_API vxs_status vxs_volume_write(const vxs_volume *volume, const char *path, vxs_error *error);

/// A pager on a file without a name, which so goes with the process. Give it to one volume, or call its `close`.
/// A NULL `directory` is TMPDIR, or else /var/tmp.
VXS_API vxs_status vxs_pager_open(const char *directory, vxs_pager *pager, vxs_error *error);

/// Zero means the default.
typedef struct vxs_volume_export_options {
    uint32_t size;           ///< sizeof(vxs_volume_export_options)
    uint32_t style;          ///< VXS_MESH_CUBES, VXS_MESH_DUAL or VXS_MESH_MARCHING.
    uint32_t faceted;        ///< Not 0: a smooth surface is shaded flat.
    uint32_t shaded;         ///< Not 0: cubes have ambient occlusion in their vertex colours.
    uint32_t level;          ///< Of detail; see `vxs_voxels_read_level`. The mesh keeps its size.
    uint32_t vertex_colours; ///< Not 0: an OBJ has colours on its vertices, and no .mtl beside it. So has a shaded one.
    double scale;            ///< The side of a voxel. Default: 1.
    vxs_point origin;        ///< Where the volume's origin lies in the mesh.
    vxs_progress progress;   ///< It can cancel until the file is being written.
} vxs_volume_export_options;

typedef struct vxs_export_info {
    uint64_t vertices, triangles;
} vxs_export_info;

/// Writes the volume's mesh, atomically, as .obj or .glb by the name. A volume without a surface is VXS_INVALID.
/// An .mtl in the way is VXS_IO, unless an export to this name left it so. `options` and `info` may be NULL.
VXS_API vxs_status vxs_volume_export(const vxs_volume *volume, const char *path,
                                     const vxs_volume_export_options *options, vxs_export_info *info, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
