// From the caller's defs to a catalog.
#include "base/hash.h"
#include "base/jobs.h"
#include "base/label.h"
#include "base/options.h"
#include "base/status.h"
#include "base/text.h"
#include "building/limits.h"
#include "instance/catalog.h"
#include "instance/record.h"
#include "world/world.h"

static bool is_name(const char *text) {
    return text && *text && vxsi_text_is_sound(text, VXSI_NAME_LIMIT);
}

static bool is_length(double value) {
    return value >= 0 && __builtin_isfinite(value);
}

static const char *find_def_fault(const vxs_piece_def *def) {
    if (!is_name(def->name) || (def->broken && !is_name(def->broken)))
        return "its name, and that of its broken form, must have 1 to 255 bytes of UTF-8";
    if (def->flags > (VXS_PIECE_HOLLOW | VXS_PIECE_PASSABLE))
        return "a flag is none of vxs_piece_flag";
    if (!vxsi_text_is_sound(def->animation, VXSI_PIECE_TEXT_LIMIT) ||
        !vxsi_text_is_sound(def->model, VXSI_PIECE_TEXT_LIMIT))
        return "its animation and its model may have at most 4,095 bytes of UTF-8";
    if ((def->edit_count && !def->edits) || (def->socket_count && !def->sockets))
        return "an array that it counts is NULL";
    return is_length(def->sink) ? NULL : "its sink must be 0 or more";
}

static const char *find_socket_fault(const vxsi_grid *grid, const vxs_socket *socket) {
    vxsi_position at;
    if (!is_name(socket->type))
        return "needs a type of 1 to 255 bytes of UTF-8";
    if (!vxsi_position_from_point(grid, socket->at, &at) || !__builtin_isfinite(socket->facing))
        return "has a place or a facing that is not a number, or out of range";
    if (socket->turn_step != 0 && !(socket->turn_step >= 1 && socket->turn_step <= 360))
        return "must have a turn step of 1 to 360 degrees, or 0";
    if (!is_length(socket->slack))
        return "must have a slack of 0 or more";
    return socket->side > VXS_SOCKET_SEAT ? "has a side that is none of vxs_socket_side" : NULL;
}

static vxs_status check_def(const vxsi_grid *grid, const vxs_piece_def *def, vxs_error *error) {
    const char *fault = find_def_fault(def);
    if (fault)
        return vxsi_fail(error, VXS_INVALID, "%s", fault);
    if (def->edit_count > VXSI_PIECE_EDIT_LIMIT || def->socket_count > VXSI_SOCKET_LIMIT)
        return vxsi_fail(error, VXS_TOO_LARGE, "it may have at most %d edits and %d sockets", VXSI_PIECE_EDIT_LIMIT,
                         VXSI_SOCKET_LIMIT);
    for (uint32_t index = 0; index < def->socket_count; index++) {
        fault = find_socket_fault(grid, &def->sockets[index]);
        if (fault)
            return vxsi_fail(error, VXS_INVALID, "socket %u %s", index, fault);
    }
    return VXS_OK;
}

static size_t measure_def(const vxs_piece_def *def) {
    size_t bytes = def->socket_count * (sizeof(vxsi_socket) + sizeof(vxs_socket)) +
                   def->edit_count * sizeof(vxs_hand_edit) + vxsi_text_bytes(def->name) + vxsi_text_bytes(def->broken) +
                   vxsi_text_bytes(def->animation) + vxsi_text_bytes(def->model);
    for (uint32_t index = 0; index < def->socket_count; index++)
        bytes += vxsi_text_bytes(def->sockets[index].type);
    for (uint32_t index = 0; index < def->edit_count; index++)
        bytes += vxsi_text_bytes(def->edits[index].name);
    return bytes;
}

/// From an index into the geometry's materials to one into the prefab's. One that is out of range stays so.
static uint32_t rank_material(const vxs_geometry *geometry, const vxs_prefab *prefab, uint32_t index) {
    if (index >= geometry->material_count)
        return index;
    const vxs_material *found = bsearch(&geometry->materials[index], prefab->materials, prefab->material_count,
                                        sizeof *found, vxsi_materials_compare);
    return (uint32_t)(found - prefab->materials);
}

static bool keep_def(const vxs_catalog *catalog, const vxs_piece_def *given, vxsi_type *type) {
    type->bytes = measure_def(given);
    type->sockets = vxsi_allocate(&catalog->allocator, type->bytes, 1);
    if (!type->sockets)
        return false;
    vxs_socket *sockets = (vxs_socket *)(type->sockets + given->socket_count);
    vxs_hand_edit *edits = (vxs_hand_edit *)(sockets + given->socket_count);
    char *text = (char *)(edits + given->edit_count);
    for (uint32_t index = 0; index < given->socket_count; index++) {
        const vxs_socket socket = sockets[index] = given->sockets[index];
        sockets[index].type = vxsi_text_copy(socket.type, &text);
        type->sockets[index] = (vxsi_socket){vxsi_swap_axes(&catalog->grid, socket.at),
                                             vxsi_hash_name(socket.type, 0),
                                             socket.turn_step,
                                             socket.slack,
                                             vxsi_turn_from_degrees(vxsi_swap_yaw(&catalog->grid, socket.facing)),
                                             socket.side};
    }
    for (uint32_t index = 0; index < given->edit_count; index++) {
        const vxs_hand_edit edit = edits[index] = given->edits[index];
        const bool paints = edit.op == VXS_HAND_ADD || edit.op == VXS_HAND_REPAINT;
        edits[index].material = paints ? rank_material(&given->geometry, type->prefab, edit.material) : 0;
        edits[index].name = vxsi_text_copy(edit.name, &text);
    }
    type->def = *given;
    type->def.geometry = (vxs_geometry){&type->prefab->mesh, type->prefab->materials, 1, type->prefab->material_count};
    type->def.sockets = sockets;
    type->def.edits = edits;
    type->def.name = vxsi_text_copy(given->name, &text);
    type->def.broken = vxsi_text_copy(given->broken, &text);
    type->def.animation = vxsi_text_copy(given->animation, &text);
    type->def.model = vxsi_text_copy(given->model, &text);
    return true;
}

static uint64_t hash_spans(const vxsi_type *type) {
    uint64_t hash = vxsi_hash_mix(type->prefab->hash, type->def.flags);
    for (const vxs_hand_edit *edit = type->def.edits; edit < type->def.edits + type->def.edit_count; edit++) {
        const double fields[] = {edit->op,    edit->layer, edit->material, edit->amount, edit->min.x,
                                 edit->min.y, edit->min.z, edit->max.x,    edit->max.y,  edit->max.z};
        hash = XXH3_64bits_withSeed(fields, sizeof fields, hash);
    }
    return hash;
}

static uint64_t hash_def(const vxsi_type *type) {
    const vxs_piece_def *def = &type->def;
    uint64_t hash = XXH3_64bits_withSeed(&def->sink, sizeof def->sink, type->hash);
    const char *texts[] = {def->name, def->broken, def->animation, def->model};
    for (size_t index = 0; index < sizeof texts / sizeof *texts; index++)
        hash = vxsi_hash_mix(hash, vxsi_hash_name(texts[index], 0));
    for (const vxs_socket *socket = def->sockets; socket < def->sockets + def->socket_count; socket++) {
        const double fields[] = {socket->at.x,      socket->at.y,  socket->at.z, socket->facing,
                                 socket->turn_step, socket->slack, socket->side};
        hash = XXH3_64bits_withSeed(fields, sizeof fields, vxsi_hash_name(socket->type, hash));
    }
    return hash;
}

/// In cells, to the middle of the nearest column that has spans.
static double measure_overhang(const vxsi_mould *mould, double x, double z) {
    double least = __builtin_inf();
    for (int32_t row = mould->cells.min_z; row <= mould->cells.max_z; row++) {
        const double south = (row + 0.5 - z) * (row + 0.5 - z);
        for (int32_t column = mould->cells.min_x; south < least && column <= mould->cells.max_x; column++) {
            uint32_t count;
            vxsi_mould_spans(mould, column, row, &count);
            least = count ? __builtin_fmin(least, south + (column + 0.5 - x) * (column + 0.5 - x)) : least;
        }
    }
    return __builtin_sqrt(least);
}

static vxs_status bake_type(const vxs_catalog *catalog, vxsi_type *type, vxs_error *error) {
    const vxsi_grid *grid = &catalog->grid;
    const vxs_status status = vxsi_mould_bake(&catalog->allocator, grid, type, 0, &type->quarters[0], error);
    if (status != VXS_OK)
        return status;
    for (uint32_t index = 0; index < type->def.socket_count; index++) {
        const vxs_point at = type->sockets[index].at;
        const double cells = measure_overhang(type->quarters[0], at.x / grid->cell, at.z / grid->cell);
        if (cells > VXSI_SNAP_CELLS_LIMIT)
            return vxsi_fail(error, VXS_INVALID,
                             "socket %u lies %g %s from it, and may lie at most %d cells away; is it in the same unit?",
                             index, cells * grid->cell, vxsi_grid_unit(grid), VXSI_SNAP_CELLS_LIMIT);
        type->overhang = __builtin_fmax(type->overhang, cells * grid->cell);
    }
    for (uint32_t quarter = 0; quarter < 4; quarter++) {
        if (quarter)
            type->quarters[quarter] = vxsi_mould_turn(&catalog->allocator, type->quarters[0], quarter);
        if (!type->quarters[quarter])
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
        type->bytes += type->quarters[quarter]->bytes;
    }
    return VXS_OK;
}

static vxs_status make_type(vxs_catalog *catalog, const vxs_piece_def *def, vxsi_type *type, vxs_error *error) {
    const vxs_runtime runtime = {.size = sizeof runtime, .allocator = catalog->allocator};
    const vxs_prefab_options options = {sizeof options, def->flags & VXS_PIECE_HOLLOW};
    vxs_status status = check_def(&catalog->grid, def, error);
    if (status == VXS_OK)
        status = vxs_prefab_create(&def->geometry, &options, &runtime, &type->prefab, error);
    if (status == VXS_OK)
        status =
            keep_def(catalog, def, type) ? bake_type(catalog, type, error) : vxsi_fail_plainly(error, VXS_NO_MEMORY);
    if (status != VXS_OK)
        return status;
    type->hash = hash_spans(type);
    catalog->info.hash += hash_def(type);
    catalog->info.memory_bytes += type->bytes + type->prefab->mesh.vertex_count * sizeof(double[3]);
    catalog->overhang = __builtin_fmax(catalog->overhang, type->overhang);
    return catalog->info.memory_bytes > VXSI_CATALOG_BYTES_LIMIT
               ? vxsi_fail(error, VXS_TOO_LARGE, "with it the catalog takes more than %d MiB",
                           VXSI_CATALOG_BYTES_LIMIT >> 20)
               : VXS_OK;
}

typedef struct maker {
    vxs_catalog *catalog;
    const vxs_piece_def *defs;
    vxs_error *error;
} maker;

static vxs_status make_next(void *data, uint32_t index, uint32_t worker) {
    (void)worker;
    const maker *self = data;
    // A caller that was built for another version has defs of another length.
    const vxs_piece_def *given = (const void *)((const char *)self->defs + (size_t)index * self->defs->size);
    vxs_piece_def def = {0};
    if (!vxsi_options_read(&def, sizeof def, given) || given->size != self->defs->size)
        return vxsi_fail(self->error, VXS_INVALID, "the size of def %u must be sizeof(vxs_piece_def)", index);
    vxs_error cause;
    self->catalog->by_name[index] = &self->catalog->types[index];
    const vxs_status status = make_type(self->catalog, &def, &self->catalog->types[index], &cause);
    return status == VXS_OK ? VXS_OK
                            : vxsi_fail(self->error, status, "%s: %.700s", vxsi_label_of("piece", def.name, index).text,
                                        cause.message);
}

static int compare_types(const void *a, const void *b) {
    return strcmp((*(const vxsi_type *const *)a)->def.name, (*(const vxsi_type *const *)b)->def.name);
}

static vxs_status join_names(vxs_catalog *catalog, vxs_error *error) {
    qsort(catalog->by_name, catalog->info.types, sizeof(vxsi_type *), compare_types);
    for (uint32_t index = 0; index < catalog->info.types; index++) {
        if (index && !compare_types(&catalog->by_name[index - 1], &catalog->by_name[index]))
            return vxsi_fail(error, VXS_INVALID, "two pieces are named \"%s\"", catalog->by_name[index]->def.name);
        vxsi_type *type = &catalog->types[index];
        type->broken = vxsi_catalog_find(catalog, type->def.broken);
        if (type->def.broken && !type->broken)
            return vxsi_fail(error, VXS_INVALID, "piece \"%s\": its broken form \"%s\" is not in the catalog",
                             type->def.name, type->def.broken);
    }
    return VXS_OK;
}

vxs_status vxs_catalog_create(const vxs_world *world, const vxs_piece_def *defs, uint32_t count,
                              const vxs_runtime *runtime, vxs_catalog **catalog, vxs_error *error) {
    *catalog = NULL;
    vxs_runtime lent;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status != VXS_OK)
        return status;
    if (!defs || !count || count > VXSI_TYPE_LIMIT)
        return vxsi_fail(error, count > VXSI_TYPE_LIMIT ? VXS_TOO_LARGE : VXS_INVALID, "a catalog has 1 to %d pieces",
                         VXSI_TYPE_LIMIT);
    const size_t bytes = sizeof(vxs_catalog) + count * (sizeof(vxsi_type) + sizeof(vxsi_type *));
    vxs_catalog *made = vxsi_allocate_zeroed(&lent.allocator, bytes, 1);
    if (!made)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *made = (vxs_catalog){{1}, lent.allocator, world->view.grid, {0, bytes, count}, .types = (vxsi_type *)(made + 1)};
    made->by_name = (const vxsi_type **)(made->types + count);
    // A piece bakes in well under a millisecond, so one worker does them all, in order.
    lent.jobs = (vxs_jobs){.workers = 1};
    status = vxsi_run_tasks(&lent, make_next, &(maker){made, defs, error}, count, (vxsi_stage){0, 1});
    if (status == VXS_CANCELLED)
        vxsi_fail_plainly(error, status);
    if (status == VXS_OK)
        status = join_names(made, error);
    if (status == VXS_OK)
        *catalog = made;
    else
        vxs_catalog_destroy(made);
    return status;
}
