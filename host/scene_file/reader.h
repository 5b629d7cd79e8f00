// Reading a scene's or a catalog's file. Each call returns false or NULL once it has reported why.
//
// A value is first checked against the schema, so the parts that convert it need not look at types.
#ifndef VXSI_SCENE_READER_H
#define VXSI_SCENE_READER_H

#include "import/model.h"

#include <jansson.h>
#include <stdatomic.h>

/// What was read from a mesh's or a heightmap's file. A desk and the scenes that were opened at it share it.
typedef struct vxsi_asset {
    atomic_uint holds;
    vxs_mesh_file *model;
    vxs_heightmap map; ///< As `vxs_heightmap_read` leaves it.
    vxsi_trail trail;  ///< Empty without a desk.
} vxsi_asset;

enum { VXSI_SCENE_LISTS = VXS_LIST_LINKS + 1 };

struct vxs_scene_file {
    vxs_scene scene;
    vxs_bake_options options;
    vxs_agent agent;
    vxs_abilities abilities;
    double base;
    vxsi_list assets;                    ///< vxsi_asset *
    vxsi_list sources[VXSI_SCENE_LISTS]; ///< vxs_item_source
    vxsi_list meshes, usages, materials; ///< Each holds what the scene's array of that name does.
    vxsi_list heightmaps, zones, edits, links, landmarks, volumes;
    vxsi_list opened_volumes; ///< vxs_volume *
    vxsi_blocks blocks;       ///< All else that those point at.
};

/// One call of `vxs_scene_file_open` or `vxs_catalog_open`.
typedef struct vxsi_scene_reader {
    const char *path;
    vxs_draft draft;
    vxs_desk *desk;       ///< May be NULL.
    vxs_item_source item; ///< The one that is being read. Its text ends with its line.
    const char *source;   ///< The file that is being read: the scene's, or one that it names.
    char place[200];      ///< Where in that, such as "meshes[3].scale" or "line 12".
    vxs_error error;
    vxs_scene_file *file;
    double scale;
    bool takes_volumes; ///< A catalog does not.
    json_t *schema;
    json_t *owner;        ///< The part of that for the object whose lists are being read.
    json_t *material_ids; ///< From name to index.
    json_t *model_ids;    ///< From path to an index into `kits`.
    vxsi_list kits;       ///< One for each mesh file; see meshes.c.
    vxsi_list rules;      ///< vxs_mesh_rule
    vxsi_blocks scratch;  ///< Freed when the call ends.
} vxsi_scene_reader;

/// End it even if this fails.
bool vxsi_scene_begin(vxsi_scene_reader *reader, vxs_desk *desk, vxs_draft draft);

/// Frees all but `reader->file`.
void vxsi_scene_end(vxsi_scene_reader *reader);

/// Reports a fault at the reader's place, and returns false.
__attribute__((format(printf, 3, 4))) bool vxsi_scene_fail(vxsi_scene_reader *reader, vxs_status status,
                                                           const char *format, ...);

/// Reports it if `memory` is NULL.
void *vxsi_scene_checked(vxsi_scene_reader *reader, void *memory);

/// A zeroed item at the end of a list.
void *vxsi_scene_append(vxsi_scene_reader *reader, vxsi_list *list, size_t item_size);

/// Text that lasts as long as the scene.
__attribute__((format(printf, 2, 3))) const char *vxsi_scene_keep_text(vxsi_scene_reader *reader, const char *format,
                                                                       ...);

/// The path of a file that the scene names. The caller passes it to free().
char *vxsi_scene_resolve(vxsi_scene_reader *reader, const char *name);

/// Finds or adds a material. NULL is "default".
bool vxsi_scene_material(vxsi_scene_reader *reader, const char *name, uint32_t *material);

// desk.c

/// Each draft lies between these two. A NULL `desk` is ignored.
void vxsi_desk_begin(vxs_desk *desk);
void vxsi_desk_end(vxs_desk *desk, bool is_read);

/// Tells the desk, if there is one, of a list's file that is about to be read.
bool vxsi_scene_note_file(vxsi_scene_reader *reader, const char *path);

/// These read a file, or take what the desk has of it. The scene's file then holds that.
const vxs_mesh_file *vxsi_scene_fetch_model(vxsi_scene_reader *reader, const char *path);
bool vxsi_scene_fetch_heightmap(vxsi_scene_reader *reader, const char *path, const vxs_heightmap_options *options,
                                vxs_heightmap *map);

/// NULL is ignored.
void vxsi_asset_release(vxsi_asset *asset);

// json.c

/// Parses text of `reader->source` that starts on that line.
json_t *vxsi_scene_parse(vxsi_scene_reader *reader, const char *text, size_t size, size_t line);

/// Parses the reader's file, and checks it against the text of a schema. The caller releases it.
json_t *vxsi_scene_load(vxsi_scene_reader *reader, const char *schema);

typedef bool vxsi_item_reader(vxsi_scene_reader *reader, json_t *item);

/// Reads each item of an array. A string among them names a file with one on each line.
bool vxsi_scene_each(vxsi_scene_reader *reader, json_t *object, const char *key, vxsi_item_reader *read);

// These keep the caller's value, or return the default, if the key is absent.

const char *vxsi_json_text(const json_t *object, const char *key);
double vxsi_json_number(const json_t *object, const char *key, double usual);

/// Up to `count` numbers of an array; a lone number stands for all of them.
void vxsi_json_numbers(const json_t *value, double *numbers, size_t count);
vxs_point vxsi_json_point(const json_t *value);

/// The place of its text among `names`, which end with NULL; 0 if the key is absent.
uint32_t vxsi_json_choice(const json_t *object, const char *key, const char *const *names);
uint32_t vxsi_json_layer(const json_t *object);
uint32_t vxsi_json_frame(const json_t *object);

// schema.c

/// Checks a value against a part of the schema.
bool vxsi_scene_validate(vxsi_scene_reader *reader, json_t *value, json_t *schema);

// volumes.c

enum { VXSI_KIT_SWATCHES = sizeof(vxs_palette) / sizeof(vxs_swatch) };

typedef struct vxsi_volume_kit {
    const vxs_volume *volume; ///< The scene's file holds it.
    bool is_used[VXSI_KIT_SWATCHES];
} vxsi_volume_kit;

/// It lasts until the reader ends.
const vxsi_volume_kit *vxsi_scene_open_volume(vxsi_scene_reader *reader, const char *path);

/// The rules work on `usual` for each swatch. `label` may be NULL.
bool vxsi_scene_place_volume(vxsi_scene_reader *reader, const vxsi_volume_kit *kit, const vxsi_affine *transform,
                             vxs_mesh_rule usual, const char *label);

// meshes.c and items.c

vxsi_item_reader vxsi_scene_read_rule, vxsi_scene_read_mesh, vxsi_scene_read_heightmap, vxsi_scene_read_spawn,
    vxsi_scene_read_zone, vxsi_scene_read_edit, vxsi_scene_read_link;

/// Adds the whole of a mesh or volume file, as it is.
bool vxsi_scene_add_model(vxsi_scene_reader *reader, const char *path);

/// Adds the mesh or volume file of that name, as the keys of `item` place it.
bool vxsi_scene_place_model(vxsi_scene_reader *reader, const char *name, const json_t *item);

/// Forgets what the rules made of the mesh files, but not the files.
void vxsi_scene_empty_kits(vxsi_scene_reader *reader);

/// From one `vxs_frame` to another, times `scale`.
vxsi_affine vxsi_scene_convert(uint32_t from, uint32_t to, double scale);

bool vxsi_scene_add_landmark(vxsi_scene_reader *reader, const char *name, const json_t *at, bool is_spawn);

#endif
