// A saved catalog is its defs and no spans, so it loads for any grid. docs/format.md specifies it.
#include "base/jobs.h"
#include "base/status.h"
#include "building/limits.h"
#include "instance/catalog.h"
#include "instance/wire.h"
#include "world/world.h"

static const vxsi_envelope envelope = {"VXSC", 1, "saved catalog"};

static void put_type(vxsi_sink *sink, const vxsi_type *type) {
    const vxs_piece_def *def = &type->def;
    vxsi_put_name(sink, def->name);
    vxsi_put_name(sink, def->broken);
    vxsi_put_name(sink, def->animation);
    vxsi_put_name(sink, def->model);
    vxsi_put_count(sink, def->flags);
    vxsi_put_real(sink, def->sink);
    vxsi_put_prefab(sink, type->prefab);
    vxsi_put_count(sink, def->edit_count);
    vxsi_put_count(sink, def->socket_count);
    for (const vxs_hand_edit *edit = def->edits; edit < def->edits + def->edit_count; edit++) {
        vxsi_put_count(sink, edit->op);
        vxsi_put_count(sink, edit->layer);
        vxsi_put_count(sink, edit->material);
        vxsi_put_point(sink, edit->min);
        vxsi_put_point(sink, edit->max);
        vxsi_put_real(sink, edit->amount);
        vxsi_put_name(sink, edit->name);
    }
    for (const vxs_socket *socket = def->sockets; socket < def->sockets + def->socket_count; socket++) {
        vxsi_put_name(sink, socket->type);
        vxsi_put_count(sink, socket->side);
        vxsi_put_point(sink, socket->at);
        vxsi_put_real(sink, socket->facing);
        vxsi_put_real(sink, socket->turn_step);
        vxsi_put_real(sink, socket->slack);
    }
}

vxs_status vxs_catalog_save(const vxs_catalog *catalog, vxs_writer *write, void *user, vxs_error *error) {
    vxsi_sink sink = {.allocator = &catalog->allocator};
    vxsi_wire_begin(&sink, &envelope);
    vxsi_put_count(&sink, catalog->grid.frame);
    vxsi_put_count(&sink, catalog->info.types);
    for (uint32_t index = 0; index < catalog->info.types; index++)
        put_type(&sink, &catalog->types[index]);
    return vxsi_wire_send(&sink, &envelope, write, user, error);
}

/// What a def that was read points at, besides the bytes.
typedef struct holding {
    vxs_prefab *prefab;
    vxs_hand_edit *edits; // Its sockets follow them.
} holding;

static void take_parts(vxsi_source *body, vxs_hand_edit *edits, vxs_piece_def *def) {
    vxs_socket *sockets = (vxs_socket *)(edits + def->edit_count);
    def->edits = edits;
    def->sockets = sockets;
    for (vxs_hand_edit *edit = edits; edit < edits + def->edit_count; edit++) {
        edit->op = vxsi_take_count(body);
        edit->layer = vxsi_take_count(body);
        edit->material = vxsi_take_count(body);
        edit->min = vxsi_take_point(body);
        edit->max = vxsi_take_point(body);
        edit->amount = vxsi_take_real(body);
        edit->name = vxsi_take_name(body);
    }
    for (vxs_socket *socket = sockets; socket < sockets + def->socket_count; socket++) {
        socket->type = vxsi_take_name(body);
        socket->side = vxsi_take_count(body);
        socket->at = vxsi_take_point(body);
        socket->facing = vxsi_take_real(body);
        socket->turn_step = vxsi_take_real(body);
        socket->slack = vxsi_take_real(body);
    }
}

static vxs_status take_def(const vxs_allocator *allocator, vxsi_source *body, vxs_piece_def *def, holding *held,
                           vxs_error *error) {
    *def = (vxs_piece_def){.size = sizeof *def, .name = vxsi_take_name(body)};
    def->broken = vxsi_take_name(body);
    def->animation = vxsi_take_name(body);
    def->model = vxsi_take_name(body);
    def->flags = vxsi_take_count(body);
    def->sink = vxsi_take_real(body);
    const vxs_status status = vxsi_take_prefab(allocator, &envelope, body, &held->prefab, error);
    if (status != VXS_OK)
        return status;
    def->geometry = (vxs_geometry){&held->prefab->mesh, held->prefab->materials, 1, held->prefab->material_count};
    def->edit_count = vxsi_take_count(body);
    def->socket_count = vxsi_take_count(body);
    if (def->edit_count > VXSI_PIECE_EDIT_LIMIT || def->socket_count > VXSI_SOCKET_LIMIT)
        return vxsi_wire_fail(&envelope, error);
    held->edits =
        vxsi_allocate(allocator, def->edit_count * sizeof(vxs_hand_edit) + def->socket_count * sizeof(vxs_socket), 1);
    if (!held->edits)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    take_parts(body, held->edits, def);
    return body->failed ? vxsi_wire_fail(&envelope, error) : VXS_OK;
}

vxs_status vxs_catalog_load(const vxs_world *world, const void *bytes, size_t size, const vxs_runtime *runtime,
                            vxs_catalog **catalog, vxs_error *error) {
    *catalog = NULL;
    vxs_runtime lent;
    vxsi_source body;
    vxs_status status = vxsi_runtime_read(runtime, &lent, error);
    if (status == VXS_OK)
        status = vxsi_wire_open(&envelope, bytes, size, &body, error);
    if (status != VXS_OK)
        return status;
    const uint32_t frame = vxsi_take_count(&body), count = vxsi_take_count(&body);
    if (body.failed || count > VXSI_TYPE_LIMIT || count > body.left)
        return vxsi_wire_fail(&envelope, error);
    if (frame != world->view.grid.frame)
        return vxsi_fail(error, VXS_INVALID, "the catalog was made for another frame than the world's");
    vxs_piece_def *defs = vxsi_allocate_zeroed(&lent.allocator, count, sizeof *defs + sizeof(holding));
    if (!defs)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    holding *held = (holding *)(defs + count);
    for (uint32_t index = 0; status == VXS_OK && index < count; index++)
        status = take_def(&lent.allocator, &body, &defs[index], &held[index], error);
    if (status == VXS_OK)
        status = vxsi_source_is_spent(&body) ? vxs_catalog_create(world, defs, count, runtime, catalog, error)
                                             : vxsi_wire_fail(&envelope, error);
    for (uint32_t index = 0; index < count; index++) {
        vxs_prefab_destroy(held[index].prefab);
        vxsi_release(&lent.allocator, held[index].edits);
    }
    vxsi_release(&lent.allocator, defs);
    return status;
}
