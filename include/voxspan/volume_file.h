/// Volumes and their meshes on disk, in libvoxspan-host. See docs/vox.md. Every error message names its file.
#ifndef VOXSPAN_VOLUME_FILE_H
#define VOXSPAN_VOLUME_FILE_H

#include "voxspan/voxspan.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Whether a name ends in .vox or .vxv, in any letter case.
VXS_API bool vxs_path_names_volume(const char *path);

/// Reads a .vox, known by its name or its start, or else a volume's own file; see `vxs_vox_load` and `vxs_volume_load`.
/// The second kind has one frame, and keeps its transparency. `options` and `info` may be NULL.
VXS_API vxs_status vxs_volume_open(const char *path, const vxs_vox_options *options, vxs_volume **volume,
                                   vxs_vox_info *info, vxs_error *error);

/// Writes a .vox if the name ends so, and else the volume's own file, .vxv. After a failure or a crash, `path` is as
/// it was.
VXS_API vxs_status vxs_volume_write_file(const vxs_volume *volume, const char *path, vxs_error *error);

/// A pager on a file without a name, which so goes with the process. Give it to one volume, or call its `close`.
/// A NULL `directory` is TMPDIR, or else /var/tmp.
VXS_API vxs_status vxs_pager_open(const char *directory, vxs_pager *pager, vxs_error *error);

typedef enum vxs_export_look {
    VXS_EXPORT_CUBES = 0,
    VXS_EXPORT_DUAL = 1,     ///< Smooth, by dual contouring.
    VXS_EXPORT_MARCHING = 2, ///< Smooth, by marching cubes.
} vxs_export_look;

/// Zero means the default.
typedef struct vxs_export_options {
    uint32_t size;           ///< sizeof(vxs_export_options)
    uint32_t look;           ///< A `vxs_export_look`.
    uint32_t faceted;        ///< Not 0: a smooth surface is shaded flat.
    uint32_t shaded;         ///< Not 0: cubes have ambient occlusion in their vertex colours.
    uint32_t level;          ///< Of detail; see `vxs_volume_read_level`. The mesh keeps its size.
    uint32_t vertex_colours; ///< Not 0: an OBJ has colours on its vertices, and no .mtl beside it. So has a shaded one.
    double scale;            ///< The side of a voxel. Default: 1.
    vxs_point origin;        ///< Where the volume's origin lies in the mesh.
    vxs_progress progress;   ///< It can cancel until the file is being written.
} vxs_export_options;

typedef struct vxs_export_info {
    uint64_t vertices, triangles;
} vxs_export_info;

/// Writes the volume's mesh, atomically, as .obj or .glb by the name. A volume without a surface is VXS_INVALID.
/// `options` and `info` may be NULL.
VXS_API vxs_status vxs_volume_export(const vxs_volume *volume, const char *path, const vxs_export_options *options,
                                     vxs_export_info *info, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
