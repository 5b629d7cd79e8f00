/// The JSON files of scenes and catalogs. See docs/scenes.md and docs/catalogs.md.
#ifndef VOXSPAN_HOST_SCENE_FILE_H
#define VOXSPAN_HOST_SCENE_FILE_H

#include "voxspan/catalog.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A scene's file, and all the files that it names.
typedef struct vxs_scene_file vxs_scene_file;

/// Reads a scene whose name ends in .json; see docs/scenes.md. Any other file is read as a scene of that one mesh or
/// volume. The fields of `overrides` that are not 0 win over the scene's own, and its `scale` applies to each mesh
/// before it is placed. It may be NULL.
VXS_API vxs_status vxs_scene_file_open(const char *path, const vxs_bake_options *overrides, vxs_scene_file **file,
                                       vxs_error *error);
VXS_API void vxs_scene_file_destroy(vxs_scene_file *file);

/// Ready for `vxs_scene_bake` or `vxs_baker_run`. It lives as long as the file.
VXS_API const vxs_scene *vxs_scene_file_get_scene(const vxs_scene_file *file);

/// The JSON Schema that scene files are checked against, for editors. A string constant.
VXS_API const char *vxs_scene_get_schema(void);

/// Reads a catalog's file and its meshes, see docs/catalogs.md, and calls `vxs_catalog_create`.
VXS_API vxs_status vxs_catalog_open(const char *path, const vxs_world *world, const vxs_runtime *runtime,
                                    vxs_catalog **catalog, vxs_error *error);

/// The JSON Schema that catalogs' files are checked against. A string constant.
VXS_API const char *vxs_catalog_get_schema(void);

/// For editors, which open draft after draft of one file. It keeps the meshes and heightmaps that the latest draft
/// named, and reads one again only if it has changed on disk. One thread at a time may use it.
typedef struct vxs_desk vxs_desk;

VXS_API vxs_status vxs_desk_create(vxs_desk **desk, vxs_error *error);

/// What was opened through it lives on, and any thread may destroy that. NULL is ignored.
VXS_API void vxs_desk_destroy(vxs_desk *desk);

/// The text of a scene or a catalog, as if it lay at `path`.
typedef struct vxs_draft {
    const char *path;
    const char *text; ///< NULL: the file is read.
    size_t size;
} vxs_draft;

/// As `vxs_scene_file_open` and `vxs_catalog_open`.
VXS_API vxs_status vxs_desk_open_scene(vxs_desk *desk, vxs_draft draft, vxs_scene_file **file, vxs_error *error);
VXS_API vxs_status vxs_desk_open_catalog(vxs_desk *desk, vxs_draft draft, const vxs_world *world,
                                         const vxs_runtime *runtime, vxs_catalog **catalog, vxs_error *error);

typedef struct vxs_stamped_file {
    const char *path;
    uint64_t stamp; ///< From just before it was read.
} vxs_stamped_file;

/// The files that the latest draft named, glTF buffers included, each once. If it failed, they end with the one that is
/// missing or broken. Past the last, `path` is NULL. It lasts until the next draft.
VXS_API vxs_stamped_file vxs_desk_get_file(const vxs_desk *desk, uint32_t index);

typedef enum vxs_scene_list { VXS_LIST_ZONES = 0, VXS_LIST_EDITS = 1, VXS_LIST_LINKS = 2 } vxs_scene_list;

/// Where an item of a scene is written. Its text lives as long as the scene's file.
typedef struct vxs_item_source {
    uint32_t entry;   ///< The place in the scene's own array of the item, or of the name of its file.
    uint32_t line;    ///< In that file, from 1.
    const char *file; ///< As the scene names it. NULL if the item is in the scene's own text,
    const char *text; ///< and else this is the line.
} vxs_item_source;

/// Of item `index` of a `vxs_scene_list`. All zero past the last, and unless the scene was opened at a desk.
VXS_API vxs_item_source vxs_scene_file_get_source(const vxs_scene_file *file, uint32_t list, uint32_t index);

#ifdef __cplusplus
}
#endif
#endif
