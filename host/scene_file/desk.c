// Meshes and heightmaps that are kept from one draft to the next.
#include "scene_file/reader.h"

#include <stdlib.h>

typedef struct kept_asset {
    vxsi_asset *asset; // NULL once it is dropped.
    uint64_t draft;    // The latest that named it.
} kept_asset;

/// So many drafts in a row may fail before what they do not name is dropped: most fail before they name anything.
enum { PATIENCE = 16 };

struct vxs_desk {
    json_t *places; // From a file and how it is read, to an index into `kept`.
    vxsi_list kept;
    vxsi_trail trail;
    uint64_t draft;
};

vxs_status vxs_desk_create(vxs_desk **desk, vxs_error *error) {
    *desk = calloc(1, sizeof **desk);
    if (*desk && ((*desk)->places = json_object()))
        return VXS_OK;
    free(*desk);
    *desk = NULL;
    return vxsi_fail_file(error, VXS_NO_MEMORY, NULL, "out of memory");
}

void vxs_desk_destroy(vxs_desk *desk) {
    if (!desk)
        return;
    for (size_t index = 0; index < desk->kept.count; index++)
        vxsi_asset_release(((kept_asset *)desk->kept.items)[index].asset);
    json_decref(desk->places);
    free(desk->kept.items);
    vxsi_trail_clear(&desk->trail);
    free(desk);
}

vxs_stamped_file vxs_desk_get_file(const vxs_desk *desk, uint32_t index) {
    const vxsi_list *files = &desk->trail.files;
    return index < files->count ? ((const vxs_stamped_file *)files->items)[index] : (vxs_stamped_file){0};
}

void vxsi_desk_begin(vxs_desk *desk) {
    if (!desk)
        return;
    vxsi_trail_clear(&desk->trail);
    desk->draft++;
}

static void drop(kept_asset *kept) {
    vxsi_asset_release(kept->asset);
    kept->asset = NULL;
}

void vxsi_desk_end(vxs_desk *desk, bool is_read) {
    for (size_t index = 0; desk && index < desk->kept.count; index++) {
        kept_asset *kept = (kept_asset *)desk->kept.items + index;
        if (desk->draft - kept->draft > (is_read ? 0 : PATIENCE))
            drop(kept);
    }
}

void vxsi_asset_release(vxsi_asset *asset) {
    if (!asset || atomic_fetch_sub_explicit(&asset->holds, 1, memory_order_acq_rel) != 1)
        return;
    vxs_mesh_file_destroy(asset->model);
    vxs_heightmap_release(&asset->map);
    vxsi_trail_clear(&asset->trail);
    free(asset);
}

static vxsi_asset *hold(vxsi_asset *asset) {
    atomic_fetch_add_explicit(&asset->holds, 1, memory_order_relaxed);
    return asset;
}

bool vxsi_scene_note_file(vxsi_scene_reader *reader, const char *path) {
    return !reader->desk || vxsi_trail_add(&reader->desk->trail, path) || vxsi_scene_checked(reader, NULL);
}

/// What is to be read: a mesh, unless it has `options`.
typedef struct order {
    const char *path;
    const vxs_heightmap_options *options;
    vxs_heightmap map;
} order;

/// Its asset is NULL unless that can be used as it is.
static kept_asset *find_place(vxsi_scene_reader *reader, const order *wanted) {
    vxs_desk *desk = reader->desk;
    const vxs_heightmap_options how = wanted->options ? *wanted->options : (vxs_heightmap_options){0};
    const char *key =
        vxsi_scene_keep_text(reader, "%u %u %u %u %u %d %d %s", how.size, how.columns, how.rows, how.big_endian,
                             how.flip, wanted->map.has_holes, wanted->map.hole, wanted->path);
    if (!key)
        return NULL;
    const json_t *known = json_object_get(desk->places, key);
    const size_t index = known ? (size_t)json_integer_value(known) : desk->kept.count;
    if (!known && !vxsi_scene_append(reader, &desk->kept, sizeof(kept_asset)))
        return NULL;
    if (!known && json_object_set_new_nocheck(desk->places, key, json_integer((json_int_t)index)))
        return vxsi_scene_checked(reader, NULL);
    kept_asset *kept = (kept_asset *)desk->kept.items + index;
    if (kept->asset && !vxsi_trail_is_fresh(&kept->asset->trail))
        drop(kept);
    kept->draft = desk->draft;
    return kept;
}

static bool read_asset(vxsi_scene_reader *reader, const order *wanted, vxsi_asset *asset) {
    vxsi_trail *trail = reader->desk ? &asset->trail : NULL;
    asset->map = wanted->map;
    if (wanted->options && !vxsi_trail_add(trail, wanted->path))
        return vxsi_scene_checked(reader, NULL);
    const vxs_status status = wanted->options
                                  ? vxs_heightmap_read(wanted->path, wanted->options, &asset->map, &reader->error)
                                  : vxsi_model_read(wanted->path, trail, &asset->model, &reader->error);
    if (status && *reader->place)
        vxsi_scene_fail(reader, status, "%s", reader->error.message);
    return !status;
}

static const vxsi_asset *fetch(vxsi_scene_reader *reader, const order *wanted) {
    vxsi_asset **held = vxsi_scene_append(reader, &reader->file->assets, sizeof(vxsi_asset *));
    kept_asset *kept = held && reader->desk ? find_place(reader, wanted) : NULL;
    if (!held || (reader->desk && !kept))
        return NULL;
    const bool is_kept = kept && kept->asset;
    vxsi_asset *asset = is_kept ? kept->asset : vxsi_scene_checked(reader, calloc(1, sizeof *asset));
    if (!asset)
        return NULL;
    *held = hold(asset);
    const bool is_read = is_kept || read_asset(reader, wanted, asset);
    if (kept && is_read && !is_kept)
        kept->asset = hold(asset);
    if (kept && !vxsi_trail_join(&reader->desk->trail, &asset->trail))
        return vxsi_scene_checked(reader, NULL);
    return is_read ? asset : NULL;
}

const vxs_mesh_file *vxsi_scene_fetch_model(vxsi_scene_reader *reader, const char *path) {
    const vxsi_asset *asset = fetch(reader, &(order){.path = path});
    return asset ? asset->model : NULL;
}

bool vxsi_scene_fetch_heightmap(vxsi_scene_reader *reader, const char *path, const vxs_heightmap_options *options,
                                vxs_heightmap *map) {
    const vxsi_asset *asset = fetch(reader, &(order){path, options, {.hole = map->hole, .has_holes = map->has_holes}});
    if (!asset)
        return false;
    map->samples = asset->map.samples;
    map->columns = asset->map.columns;
    map->rows = asset->map.rows;
    map->hole = asset->map.hole;
    return true;
}
