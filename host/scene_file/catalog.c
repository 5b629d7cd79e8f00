// A catalog's file. Each piece is read as a small scene in the file's frame, and then taken to the world's.
#include "scene_file/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct catalog_reader {
    vxsi_scene_reader scene; // First, so that a reader of items can find the rest.
    uint32_t from, to;       // The frames of the file and of the world.
    size_t common_rules;
    json_t *flags, *unused_flags;
    vxsi_list defs, sockets;
} catalog_reader;

static catalog_reader *catalog_of(vxsi_scene_reader *reader) {
    return (catalog_reader *)reader;
}

static double convert_length(const catalog_reader *self, double length) {
    return self->from == self->to ? length : length * vxs_frame_get_metre(self->to) / vxs_frame_get_metre(self->from);
}

/// To glTF's frame or from it, which is the same mirroring.
static double mirror_facing(double facing, uint32_t frame) {
    return frame == VXS_FRAME_UNITY ? 180 - facing : frame == VXS_FRAME_UNREAL ? -facing : facing;
}

static double convert_facing(const catalog_reader *self, double facing) {
    const double turned =
        fmod(self->from == self->to ? facing : mirror_facing(mirror_facing(facing, self->from), self->to), 360);
    return turned < 0 ? turned + 360 : fabs(turned);
}

static bool read_socket(vxsi_scene_reader *reader, json_t *item) {
    static const char *const sides[] = {"either", "plug", "seat", NULL};
    catalog_reader *self = catalog_of(reader);
    vxs_socket *socket = vxsi_scene_append(reader, &self->sockets, sizeof *socket);
    if (socket)
        *socket = (vxs_socket){vxsi_json_text(item, "type"),
                               vxs_point_convert(vxsi_json_point(json_object_get(item, "at")), self->from, self->to),
                               convert_facing(self, vxsi_json_number(item, "facing", 0)),
                               vxsi_json_number(item, "turn_step", 0),
                               convert_length(self, vxsi_json_number(item, "slack", 0)),
                               vxsi_json_choice(item, "side", sides)};
    return socket;
}

static void convert_edit(const catalog_reader *self, vxs_hand_edit *edit) {
    edit->min = vxs_point_convert(edit->min, self->from, self->to);
    edit->max = vxs_point_convert(edit->max, self->from, self->to);
    edit->amount = convert_length(self, edit->amount);
    if ((self->from == VXS_FRAME_UNITY) != (self->to == VXS_FRAME_UNITY)) {
        const double mirrored = edit->min.x;
        edit->min.x = edit->max.x;
        edit->max.x = mirrored;
    }
}

static void convert_shape(catalog_reader *self) {
    const vxs_scene_file *file = self->scene.file;
    const vxsi_affine conversion = vxsi_scene_convert(self->from, self->to, 1);
    for (size_t index = 0; index < file->meshes.count; index++) {
        vxsi_affine *transform = (vxsi_affine *)((vxs_mesh *)file->meshes.items)[index].transform;
        *transform = vxsi_affine_multiply(&conversion, transform);
    }
    for (size_t index = 0; index < file->edits.count; index++)
        convert_edit(self, (vxs_hand_edit *)file->edits.items + index);
}

static void flag_materials(catalog_reader *self) {
    const vxsi_list *materials = &self->scene.file->materials;
    for (size_t index = 0; index < materials->count; index++) {
        vxs_material *material = (vxs_material *)materials->items + index;
        material->flags = (uint16_t)vxsi_json_number(self->flags, material->name, 0);
        json_object_del(self->unused_flags, material->name);
    }
}

/// Empties a list for the next piece, and returns a copy of its items.
static const void *take(vxsi_scene_reader *reader, vxsi_list *list, size_t item_size, uint32_t *count) {
    void *items = vxsi_scene_checked(reader, vxsi_blocks_add(&reader->file->blocks, list->count, item_size));
    if (items && list->count)
        memcpy(items, list->items, list->count * item_size);
    *count = (uint32_t)list->count;
    list->count = 0;
    return items;
}

static bool read_shape(vxsi_scene_reader *reader, json_t *item) {
    reader->rules.count = catalog_of(reader)->common_rules;
    json_object_clear(reader->material_ids);
    const bool is_read = vxsi_scene_each(reader, item, "rules", vxsi_scene_read_rule) &&
                         vxsi_scene_place_model(reader, vxsi_json_text(item, "mesh"), item) &&
                         vxsi_scene_each(reader, item, "edits", vxsi_scene_read_edit);
    vxsi_scene_empty_kits(reader);
    return is_read &&
           (reader->file->meshes.count ||
            vxsi_scene_fail(reader, VXS_INVALID, "nothing is left of its mesh; look at its rules and scale"));
}

/// Names are printed and typed.
static bool check_name(vxsi_scene_reader *reader, const char *name) {
    for (; *name; name++)
        if ((unsigned char)*name < ' ' || *name == '\x7F')
            return vxsi_scene_fail(reader, VXS_INVALID,
                                   "its name has a line break, a tab or another control character");
    return true;
}

static bool read_piece(vxsi_scene_reader *reader, json_t *item) {
    catalog_reader *self = catalog_of(reader);
    vxs_scene_file *file = reader->file;
    vxs_piece_def *def = vxsi_scene_append(reader, &self->defs, sizeof *def);
    if (!def || !check_name(reader, vxsi_json_text(item, "name")) || !read_shape(reader, item) ||
        !vxsi_scene_each(reader, item, "sockets", read_socket))
        return false;
    convert_shape(self);
    flag_materials(self);
    *def = (vxs_piece_def){.size = sizeof *def,
                           .flags = (json_is_true(json_object_get(item, "hollow")) ? VXS_PIECE_HOLLOW : 0U) |
                                    (json_is_true(json_object_get(item, "passable")) ? VXS_PIECE_PASSABLE : 0U),
                           .name = vxsi_json_text(item, "name"),
                           .broken = vxsi_json_text(item, "broken"),
                           .animation = vxsi_json_text(item, "animation"),
                           .model = vxsi_json_text(item, "model"),
                           .sink = convert_length(self, vxsi_json_number(item, "sink", 0))};
    vxs_geometry *geometry = &def->geometry;
    geometry->meshes = take(reader, &file->meshes, sizeof(vxs_mesh), &geometry->mesh_count);
    geometry->materials = take(reader, &file->materials, sizeof(vxs_material), &geometry->material_count);
    def->edits = take(reader, &file->edits, sizeof(vxs_hand_edit), &def->edit_count);
    def->sockets = take(reader, &self->sockets, sizeof(vxs_socket), &def->socket_count);
    return geometry->meshes && geometry->materials && def->edits && def->sockets;
}

/// The defs point into `json`.
static bool read_catalog(catalog_reader *self, json_t *json) {
    vxsi_scene_reader *reader = &self->scene;
    reader->file->options.frame = self->from = vxsi_json_frame(json);
    reader->owner = json_object_get(json_object_get(reader->schema, "definitions"), "piece");
    self->flags = json_object_get(json, "flags");
    self->unused_flags = vxsi_scene_checked(reader, self->flags ? json_copy(self->flags) : json_object());
    if (!self->unused_flags || !vxsi_scene_each(reader, json, "rules", vxsi_scene_read_rule))
        return false;
    self->common_rules = reader->rules.count;
    if (!vxsi_scene_each(reader, json, "pieces", read_piece))
        return false;
    const char *unused = json_object_iter_key(json_object_iter(self->unused_flags));
    return !unused ||
           vxsi_scene_fail(reader, VXS_INVALID, "flags: no piece has the material \"%.255s\"; take it out", unused);
}

vxs_status vxs_desk_open_catalog(vxs_desk *desk, vxs_draft draft, const vxs_world *world, const vxs_runtime *runtime,
                                 vxs_catalog **catalog, vxs_error *error) {
    *catalog = NULL;
    catalog_reader self = {.to = vxs_world_get_info(world).frame};
    vxsi_scene_reader *reader = &self.scene;
    json_t *json = vxsi_scene_begin(reader, desk, draft) ? vxsi_scene_load(reader, vxs_catalog_get_schema()) : NULL;
    if (json && read_catalog(&self, json) &&
        vxs_catalog_create(world, self.defs.items, (uint32_t)self.defs.count, runtime, catalog, &reader->error) !=
            VXS_OK)
        vxsi_scene_fail(reader, reader->error.status, "%s", reader->error.message);
    json_decref(json);
    json_decref(self.unused_flags);
    free(self.defs.items);
    free(self.sockets.items);
    vxsi_scene_end(reader);
    vxs_scene_file_destroy(reader->file);
    if (!*catalog && error)
        *error = reader->error;
    return *catalog ? VXS_OK : reader->error.status;
}

vxs_status vxs_catalog_open(const char *path, const vxs_world *world, const vxs_runtime *runtime, vxs_catalog **catalog,
                            vxs_error *error) {
    return vxs_desk_open_catalog(NULL, (vxs_draft){.path = path}, world, runtime, catalog, error);
}
