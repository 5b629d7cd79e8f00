/// libvoxspan-host: all that touches the system. Paths are UTF-8, and every error message names its file.
#ifndef VOXSPAN_HOST_H
#define VOXSPAN_HOST_H

#include "voxspan/volume_file.h"
#include "voxspan/voxspan.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Threads for callers that have no job system of their own.
typedef struct vxs_pool vxs_pool;

/// `threads` counts the calling thread, and is at most 256. 0 means one for each processor.
VXS_API vxs_status vxs_pool_create(uint32_t threads, vxs_pool **pool, vxs_error *error);
VXS_API void vxs_pool_destroy(vxs_pool *pool);

/// For `vxs_runtime.jobs`. Calls from several threads take turns; a job must not call on its own pool.
VXS_API vxs_jobs vxs_pool_get_jobs(vxs_pool *pool);

/// Reads and checks a whole world file; see `vxs_world_load`.
VXS_API vxs_status vxs_world_open(const char *path, const vxs_runtime *runtime, vxs_world **world, vxs_error *error);

/// The same, but a file that was saved as `mappable` is queried from a read-only mapping, whose pages all processes
/// share; see `vxs_world_borrow`. While the world lives, replace that file only by renaming, as `vxs_world_write` does.
VXS_API vxs_status vxs_world_map(const char *path, const vxs_borrow_options *options, const vxs_runtime *runtime,
                                 vxs_world **world, vxs_error *error);

/// Streams a world file, which stays open; see `vxs_stream_create`.
VXS_API vxs_status vxs_stream_open(const char *path, const vxs_stream_options *options, const vxs_runtime *runtime,
                                   vxs_stream **stream, vxs_error *error);

/// Writes a world file atomically: after a failure or a crash, `path` is as it was. A link is followed, an old file's
/// permissions are kept, and a device or a pipe is written in place.
VXS_API vxs_status vxs_world_write(const vxs_world *world, const char *path, const vxs_save_options *options,
                                   const vxs_runtime *runtime, vxs_error *error);

/// `vxs_instance_load` from a file, and `vxs_instance_save` to one, as atomically.
VXS_API vxs_status vxs_instance_read(vxs_instance *instance, const char *path, const vxs_prefab_list *known,
                                     vxs_error *error);
VXS_API vxs_status vxs_instance_write(const vxs_instance *instance, const char *path, const vxs_prefab_list *known,
                                      vxs_error *error);

/// The triangles of a mesh file, placed by its nodes, in metres with y up.
typedef struct vxs_model vxs_model;

/// Reads OBJ, glTF, GLB, FBX and the other formats of docs/importing.md, chosen by the extension of `path`.
/// Any thread may call it. A file without triangles is VXS_INVALID.
VXS_API vxs_status vxs_model_open(const char *path, vxs_model **model, vxs_error *error);
VXS_API void vxs_model_destroy(vxs_model *model);

/// Ready for `vxs_world_bake`. It lives as long as the model. Its meshes have `positions64` and `indices`,
/// which instances share, and bear the names of their nodes.
VXS_API const vxs_geometry *vxs_model_get_geometry(const vxs_model *model);

/// Says what becomes of the parts of meshes. All zero applies to every part, and changes nothing.
typedef struct vxs_rule {
    const char *match;    ///< A glob, in any letter case, which one of the part's names must fit. NULL: any part.
    double smaller_than;  ///< Not 0: the part's longest side must be under this.
    const char *material; ///< NULL: as it was.
    uint32_t layer;       ///< A `vxs_layer`. 0: as it was.
    int8_t skip;          ///< 1: leave it out. -1: keep it. 0: as it was.
    int8_t solid_below;   ///< Likewise; see `vxs_usage`.
} vxs_rule;

/// Changes the last four fields of `outcome` by each rule that applies to a part, in order. `names` are those of its
/// node, of that one's parents and of its material; any may be NULL. Returns how many rules applied.
VXS_API uint32_t vxs_rules_apply(const vxs_rule *rules, uint32_t rule_count, const char *const *names,
                                 uint32_t name_count, double size, vxs_rule *outcome);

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
/// Fails with VXS_TOO_LARGE past 2^25 triangles. `options` and `info` may be NULL.
VXS_API vxs_status vxs_planet_export(const vxs_planet *planet, vxs_point viewer, const char *path,
                                     const vxs_planet_export_options *options, const vxs_runtime *runtime,
                                     vxs_export_info *info, vxs_error *error);

/// A number that changes whenever a file is written or replaced. 0 if there is no such file. It waits a few
/// milliseconds for one that has only just changed, as the next change might else bear the same time.
VXS_API uint64_t vxs_file_get_stamp(const char *path);

/// Writes any file as atomically as `vxs_world_write`.
VXS_API vxs_status vxs_file_write(const char *path, const void *bytes, size_t size, vxs_error *error);

/// `vxs_baker_save_world` and `vxs_baker_save_cache` to files, as atomically as `vxs_world_write`.
VXS_API vxs_status vxs_baker_write_world(const vxs_baker *baker, const char *path, const vxs_runtime *runtime,
                                         vxs_error *error);
VXS_API vxs_status vxs_baker_write_cache(const vxs_baker *baker, const char *path, vxs_error *error);

/// `vxs_baker_load_cache` from those two files.
VXS_API vxs_status vxs_baker_read_cache(vxs_baker *baker, const char *cache_path, const char *world_path,
                                        vxs_error *error);

/// Writes `height` rows of `width` pixels of three bytes (red, green, blue) as a PNG file, atomically.
/// A side has at most 16384 pixels.
VXS_API vxs_status vxs_picture_write(const uint8_t *pixels, uint32_t width, uint32_t height, const char *path,
                                     vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
