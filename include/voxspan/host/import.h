/// Mesh files and heightmaps. See docs/importing.md.
#ifndef VOXSPAN_HOST_IMPORT_H
#define VOXSPAN_HOST_IMPORT_H

#include "voxspan/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The triangles of a mesh file, placed by its nodes, in metres with y up.
typedef struct vxs_mesh_file vxs_mesh_file;

/// Whether a name ends, in any letter case, as that of a file which `vxs_mesh_file_open` reads.
VXS_API bool vxs_file_is_mesh(const char *path);

/// Reads OBJ, glTF, GLB, FBX and the other formats of docs/importing.md, chosen by the extension of `path`.
/// Any thread may call it. A file without triangles is VXS_INVALID.
VXS_API vxs_status vxs_mesh_file_open(const char *path, vxs_mesh_file **model, vxs_error *error);
VXS_API void vxs_mesh_file_destroy(vxs_mesh_file *model);

/// Ready for `vxs_world_bake`. It lives as long as the file. Its meshes have `positions64` and `indices`,
/// which instances share, and bear the names of their nodes.
VXS_API const vxs_geometry *vxs_mesh_file_get_geometry(const vxs_mesh_file *model);

/// Says what becomes of the parts of meshes. All zero applies to every part, and changes nothing.
typedef struct vxs_mesh_rule {
    const char *match;    ///< A glob, in any letter case, which one of the part's names must fit. NULL: any part.
    double smaller_than;  ///< Not 0: the part's longest side must be under this.
    const char *material; ///< NULL: as it was.
    uint32_t layer;       ///< A `vxs_layer`. 0: as it was.
    int8_t skip;          ///< 1: leave it out. -1: keep it. 0: as it was.
    int8_t solid_below;   ///< Likewise; see `vxs_usage`.
} vxs_mesh_rule;

/// Changes the last four fields of `outcome` by each rule that applies to a part, in order. `names` are those of its
/// node, of that one's parents and of its material; any may be NULL. Returns how many rules applied.
VXS_API uint32_t vxs_mesh_rules_apply(const vxs_mesh_rule *rules, uint32_t rule_count, const char *const *names,
                                      uint32_t name_count, double size, vxs_mesh_rule *outcome);

/// Zero means the default.
typedef struct vxs_heightmap_options {
    uint32_t size;          ///< sizeof(vxs_heightmap_options)
    uint32_t columns, rows; ///< Of a RAW file. Default: it is square.
    uint32_t big_endian;    ///< Not 0: a RAW file has each sample's high byte first.
    uint32_t flip;          ///< Not 0: the file's last row becomes the first.
} vxs_heightmap_options;

/// Reads a grey PNG or a RAW file, of 16 or 8 bits. It sets `samples`, `columns` and `rows`; samples of 8 bits are
/// multiplied by 257, and so is `hole`. `options` may be NULL.
VXS_API vxs_status vxs_heightmap_read(const char *path, const vxs_heightmap_options *options, vxs_heightmap *map,
                                      vxs_error *error);

/// Frees the samples that were read.
VXS_API void vxs_heightmap_release(vxs_heightmap *map);

#ifdef __cplusplus
}
#endif
#endif
